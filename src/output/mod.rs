//! An outline to files: indexes, copies, the manifest and atomic writes.

mod aliases;
mod batches;
mod changes;
mod copy_warnings;
mod discovery;
mod drafts;
mod full;
mod host_files;
mod inject;
mod leftovers;
mod manifest;
mod page_links;
mod page_text;
mod published;
mod store;
mod withheld;
mod writer;

use std::path::Path;

pub use changes::{Change, FileChange, FileKind, Written};
pub use drafts::Drafts;
pub use page_text::{PageText, is_published_markdown};
pub use published::{Files, read_start};
pub use writer::{Outcome, Writer, index_url};

use crate::error::Result;
use crate::site::Extras;
use crate::warning::{Code, Warning};
use store::Store;

/// Removes every file that llmsgen wrote in `out`, its blocks of rules, and its links in the `pages`.
pub fn clean(out: &Path, pages: &[String], extras: &Extras, dry_run: bool) -> Result<Written> {
    let store = Store::open(out, dry_run)?;
    let edits: Vec<_> = pages.iter().map(|page| (page.as_str(), None)).collect();
    let mut written = discovery::update_all(out, &edits, dry_run)?;
    written.add(host_files::update(out, None, dry_run)?);
    finish(store, out, extras, written)
}

/// Removes what earlier runs wrote and this one did not, and names what it cannot be sure of.
fn finish(store: Store, out: &Path, extras: &Extras, mut written: Written) -> Result<Written> {
    let warning = |message: &String| Warning::new(Code::OutputFolder, message);
    let removal = |path: &String| FileChange::new(path, Change::Removed, 0);
    written
        .warnings
        .extend(store.warnings().iter().map(warning));
    store.remove_drafts(&extras.drafts)?;
    let unwritten = store.unwritten();
    written.files.extend(store.finish()?.iter().map(removal));
    written.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    let leftovers = leftovers::warning(out, &extras.texts, &unwritten, &written.files);
    written.warnings.extend(leftovers);
    Ok(written)
}
