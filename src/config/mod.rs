//! Flags, llms.toml and detection, turned into checked settings.

mod keys;

pub use keys::{Config, CopyNames, Format, Link, Order, PageOverride, Section};
