//! An outline to files: indexes, copies, the manifest and atomic writes.
