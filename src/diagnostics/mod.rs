//! What a run tells its user: errors, warnings, findings and progress. All are values, and none is printed here.

pub mod error;
pub mod finding;
pub mod progress;
pub mod rules;
pub mod warning;
