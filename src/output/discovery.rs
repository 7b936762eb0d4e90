//! Keeps the discovery links in the site's own pages up to date.

use std::path::Path;

use super::store::replace_atomically;
use super::{Change, FileChange, FileKind, inject};
use crate::error::{Error, Result};

/// Sets a page's links to its Markdown copy and its index, or with `None` takes ours out.
pub fn update(
    dir: &Path,
    file: &str,
    urls: Option<(Option<&str>, &str)>,
    dry_run: bool,
) -> Result<Option<FileChange>> {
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
    let after = match urls {
        Some((copy, index)) => inject::inject(&before, copy, index),
        None => inject::strip(&before),
    };
    if after != before && !dry_run {
        replace_atomically(&path, &after)?;
    }
    let change = if after == before {
        Change::Unchanged
    } else {
        Change::Updated
    };
    Ok((urls.is_some() || after != before).then(|| FileChange {
        path: file.to_owned(),
        kind: FileKind::Page,
        change,
        bytes: after.len(),
    }))
}
