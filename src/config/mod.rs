//! Flags, llms.toml and detection, turned into checked settings.

mod base_url;
mod button;
mod candidate;
pub mod deploy;
mod file;
mod globs;
mod host_names;
mod keys;
mod paths;
mod settings;

pub use base_url::{BaseUrl, encode_path, safe_in_link, without_password};
pub use button::{Button, ButtonPlace, ButtonWords};
pub use candidate::{Candidate, Environment, process_environment};
pub use file::nearest;
pub use globs::{Globs, glob_for};
pub use keys::{
    Config, CopyNames, EditionEdit, Format, Host, Link, Order, PageOverride, Section, SectionEdit,
    folded,
};
pub use settings::{Settings, check_intro};
