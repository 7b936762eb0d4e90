//! Keeps the discovery links and the button in the site's own pages up to date.

use std::path::Path;

use rayon::prelude::*;

use super::button::Button;
use super::store::replace_atomically;
use super::{Change, FileChange, FileKind, Written, inject};
use crate::diagnostics::error::{Error, Result};
use crate::diagnostics::warning::{Code, Warning};

/// What to add to a page.
pub struct Additions {
    /// Its Markdown copy, if it has one.
    pub copy: Option<String>,
    /// The index that lists it, if its head is to have links.
    pub in_head: Option<String>,
    /// llms.txt, if its body is to have the hint.
    pub in_body: Option<String>,
    pub button: Option<Button>,
}

/// Whether an address in a page leads to a file of the site that is not there.
type IsDead<'d> = &'d (dyn Fn(&str, &str) -> bool + Sync);

/// Sets each page's links, or with `None` takes ours out.
pub fn update_all(
    dir: &Path,
    pages: &[(&str, Option<Additions>)],
    is_dead: IsDead<'_>,
    dry_run: bool,
) -> Result<Written> {
    let edits = pages
        .par_iter()
        .map(|(file, added)| update(dir, file, added.as_ref(), is_dead, dry_run));
    let (mut written, mut taken_over) = (Written::default(), Vec::new());
    for edit in edits.collect::<Vec<_>>() {
        if let Some((change, has_kept_owner)) = edit? {
            taken_over.extend((!has_kept_owner).then(|| change.path.clone()));
            written.files.push(change);
        }
    }
    let message = "Editing these pages changed their owner or group, which this user may not give back. Run llmsgen as their owner.";
    written
        .warnings
        .extend(Warning::about(Code::PageOwner, message, taken_over));
    Ok(written)
}

/// What changed, and whether the page has kept its owner.
fn update(
    dir: &Path,
    file: &str,
    added: Option<&Additions>,
    is_dead: IsDead<'_>,
    dry_run: bool,
) -> Result<Option<(FileChange, bool)>> {
    let path = dir.join(file);
    // Editing through a symlink would edit another page, and replacing it would undo the link.
    if path
        .ancestors()
        .take_while(|part| *part != dir)
        .any(Path::is_symlink)
    {
        return Ok(None);
    }
    let before = std::fs::read(&path).map_err(|error| Error::io("read", &path, &error))?;
    let copy = added.and_then(|added| added.copy.as_deref());
    let mut after = match added.and_then(|added| added.in_head.as_ref()) {
        Some(index) => inject::inject(&before, copy, index, |href| is_dead(file, href)),
        None => inject::strip(&before),
    };
    if let Some(button) = added.and_then(|added| added.button.as_ref()) {
        after = button.add_to(after);
    }
    if let Some(index) = added.and_then(|added| added.in_body.as_ref()) {
        after = inject::hint::add(after, copy, index);
    }
    let (change, has_kept_owner) = match after == before {
        true => (Change::Unchanged, true),
        false => (
            Change::Updated,
            dry_run || replace_atomically(&path, &after)?,
        ),
    };
    let change = FileChange {
        kind: FileKind::Page,
        ..FileChange::new(file, change, after.len(), 0)
    };
    Ok((added.is_some() || after != before).then_some((change, has_kept_owner)))
}
