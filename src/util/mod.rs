//! Small pieces that know nothing of sites.

pub mod limits;
pub mod lines;
pub mod paths;
pub mod sync;
pub mod tally;
