//! Makes a built static site readable by language models.
//!
//! A [`Plan`] reads the site's folder and decides what its `llms.txt` will say; [`Plan::write`]
//! puts that on disk, with Markdown copies and `llms-full.txt` if the [`Config`] asks for them.
//! [`check()`] judges an `llms.txt` that is already there, whoever wrote it.
//! The library prints nothing: results, warnings and errors are values.
//!
//! ```
//! # fn main() -> llmsgen::Result<()> {
//! let mut config = llmsgen::Config::default();
//! config.dir = Some("fixtures/kiln".into());
//! config.dry_run = true;
//!
//! let mut plan = llmsgen::Plan::for_writing(&config, |_progress| {})?;
//! for page in plan.pages().filter(|page| !page.listed) {
//!     println!("{}: {}", page.file, page.why);
//! }
//! let written = plan.write()?;
//! assert!(written.files.iter().any(|file| file.path == "llms.txt"));
//! # Ok(())
//! # }
//! ```

mod access;
mod check;
mod config;
mod curate;
mod diagnostics;
mod extract;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod html;
mod index;
mod markdown;
mod output;
mod plan;
mod project;
mod site;
mod text;
mod util;
mod vocab;

/// Runs the manual's example as a doc test.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use config::{
    Button, ButtonPlace, ButtonWords, Config, CopyNames, EditionEdit, Format, Host, Link, Order,
    PageOverride, Section, SectionEdit,
};
pub use curate::Reason;
pub use diagnostics::error::{Error, ErrorKind, Result};
pub use diagnostics::finding::{Finding, Severity};
pub use diagnostics::progress::Progress;
pub use diagnostics::warning::Warning;
pub use index::TopSection;
pub use output::hosts::HostRules;
pub use output::{Change, FileChange, FileKind, Written};
pub use plan::{
    Checked, Edition, FileSize, Imported, PageChanges, PageReport, Plan, check, clean, host_rules,
};
pub use text::{estimate_tokens, rounded_tokens};
