//! An outline to files: indexes, copies, the manifest and atomic writes.

mod aliases;
mod batches;
mod button;
mod changes;
mod compressed;
mod copy_warnings;
mod discovery;
mod drafts;
pub mod full;
pub mod hosts;
mod inject;
mod leftovers;
mod manifest;
mod own_files;
mod page_links;
mod page_text;
mod published;
mod published_config;
mod store;
mod takeover;
mod withheld;
mod writer;

use std::path::Path;

pub use changes::{Change, FileChange, FileKind, Written};
pub use drafts::Drafts;
pub use own_files::Build;
pub use page_text::{PageText, is_published_markdown, source_of_copy};
pub use published::Files;
pub use published_config::remove as remove_published_config;
pub use writer::{Outcome, Writer, index_url};

use crate::config::BaseUrl;
use crate::diagnostics::error::Result;
use crate::site::{Extras, own_files_in};
use own_files::OwnFiles;
use store::Store;
use takeover::Takeover;

/// Removes every file that llmsgen wrote in `out`, its blocks of rules, and its links in the pages.
pub fn clean(out: &Path, base: Option<&BaseUrl>, dry_run: bool) -> Result<Written> {
    let (pages, extras) = own_files_in(out)?;
    let mut store = Store::open(out, dry_run)?;
    let own = OwnFiles::new(out, &extras.texts, base, None);
    own.claim(&mut store);
    let edits: Vec<_> = pages.iter().map(|page| (page.as_str(), None)).collect();
    let mut written = discovery::update_all(out, &edits, &|_, _| false, dry_run)?;
    written.add(hosts::rule_files::update(out, None, dry_run)?);
    finish(store, &own, &Takeover::default(), &extras, written)
}

/// For a build that cannot write: removes only the files that hold a page which is not listed, as
/// the folder may be served all the same.
pub fn withdraw(build: Build<'_>) -> Result<()> {
    let out = &build.settings.out;
    if build.settings.config.dry_run || !out.is_dir() {
        return Ok(());
    }
    let mut store = Store::open(out, false)?;
    let (_, extras) = own_files_in(out)?;
    let own = OwnFiles::for_build(out, &extras.texts, build);
    own.claim(&mut store);
    let mut takeover = Takeover::in_place(&own, build);
    takeover.claim_private(&mut store);
    let private = store.stale(|path| takeover.is_private(path) || own.holds_unlisted_page(path))?;
    let mut written = Written::default();
    written.add_removed(&private);
    store.remove(&compressed::stale(&own, &store, &written.files))?;
    store.remove(&private)?;
    store.abandon()
}

/// Removes what earlier runs wrote and this one did not, and names what is now the owner's.
fn finish(
    store: Store,
    own: &OwnFiles<'_>,
    takeover: &Takeover,
    extras: &Extras,
    mut written: Written,
) -> Result<Written> {
    written.warnings.extend_from_slice(store.warnings());
    store.remove(&extras.drafts)?;
    written.add_removed(&store.stale(|_| true)?);
    // The twins go first, as a killed run would leave no record of them.
    let twins = compressed::stale(own, &store, &written.files);
    store.remove(&twins)?;
    written.add_removed(&twins);
    let unwritten = store.unwritten();
    store.finish()?;
    let leftovers = leftovers::warning(own, takeover, &unwritten, &written.files);
    written.warnings.extend(leftovers);
    Ok(written)
}
