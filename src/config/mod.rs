//! Flags, llms.toml and detection, turned into checked settings.

pub mod deploy;
mod file;
pub mod generator;
mod keys;

pub use keys::{Config, CopyNames, Format, Link, Order, PageOverride, Section};
