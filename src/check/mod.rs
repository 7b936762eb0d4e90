//! An index and a build's decisions to findings.

mod audit;
mod index;
mod mojibake;
mod targets;

pub use audit::{Tally, audit, configured_link_warnings, load_index};
pub use index::Index;
#[cfg(fuzzing)]
pub use index::read_index;
