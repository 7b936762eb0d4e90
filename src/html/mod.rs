//! Bytes to one tree: charset, parser, entities.
