//! An outline to files: indexes, copies, the manifest and atomic writes.

pub mod inject;
mod manifest;
pub mod store;
