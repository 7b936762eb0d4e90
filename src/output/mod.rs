//! An outline to files: indexes, copies, the manifest and atomic writes.

mod aliases;
mod changes;
mod discovery;
mod drafts;
mod full;
mod in_order;
mod inject;
mod manifest;
mod page_links;
mod page_text;
mod store;
mod writer;

use std::path::Path;

use rayon::prelude::*;

pub use changes::{Change, FileChange, FileKind, Written};
pub use drafts::Drafts;

pub use page_text::PageText;
pub use writer::{Outcome, Writer, index_url};

use crate::error::Result;
use crate::warning::Warning;
use store::Store;

/// Removes every file that llmsgen wrote in `out`, and its links in the `pages` there.
pub fn clean(out: &Path, pages: &[String], dry_run: bool) -> Result<Written> {
    let store = Store::open(out, dry_run)?;
    let stripped = pages
        .par_iter()
        .map(|page| discovery::update(out, page, None, dry_run));
    let files = stripped
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    finish(
        store,
        Written {
            files,
            warnings: Vec::new(),
        },
    )
}

/// Removes what earlier runs wrote and this one did not.
fn finish(store: Store, mut written: Written) -> Result<Written> {
    written.warnings.extend(
        store
            .warnings()
            .iter()
            .map(|message| Warning::new("output-folder", message)),
    );
    written.files.extend(
        store
            .finish()?
            .iter()
            .map(|path| FileChange::new(path, Change::Removed, 0)),
    );
    written.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    Ok(written)
}
