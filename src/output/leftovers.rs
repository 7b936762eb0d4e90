//! What earlier runs left, and this one may not remove.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::changes::change_to;
use super::own_files::{Build, OwnFiles};
use super::page_text::{opens_like_ours, source_of_copy};
use super::takeover::Takeover;
use super::{Change, FileChange};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::warning::{Code, Warning};
use crate::util::paths::{ROOT_INDEX, without_compression};

/// Names the files that the owner edited or renamed, and that may hold pages which are not listed.
///
/// `earlier` are the files of earlier runs that this one did not write, and `files`, sorted, all
/// that it wrote, kept or removed.
pub fn warning(
    own: &OwnFiles<'_>,
    takeover: &Takeover,
    earlier: &[String],
    files: &[FileChange],
) -> Option<Warning> {
    let is_of_this_run = |path: &str| change_to(path, files).is_some();
    let is_left = |file: &&String| {
        let plain = without_compression(file).unwrap_or(file);
        let is_live = is_of_this_run(file) || is_of_this_run(plain);
        // The top index is one that its owner may have taken over.
        if plain == ROOT_INDEX || is_live || takeover.is_rendered(file) {
            return false;
        }
        let opening = own.opening(file);
        let is_harmless = source_of_copy(&opening).is_some_and(|(page, _)| own.is_listed(page));
        earlier.binary_search(file).is_ok() || (opens_like_ours(plain, &opening) && !is_harmless)
    };
    let mut left: Vec<String> = own.texts.iter().filter(is_left).cloned().collect();
    // Through a symlinked folder, or where case does not count, another name can be a live file.
    let real = |path: &str| own.folder.join(path).canonicalize().ok();
    let live = files
        .iter()
        .filter(|file| !left.is_empty() && file.change != Change::Removed);
    let live: BTreeSet<PathBuf> = live.filter_map(|file| real(&file.path)).collect();
    left.retain(|path| real(path).is_some_and(|real| !live.contains(&real)));
    let message = "An earlier run wrote these files, but they have since been edited, renamed or replaced, so they were kept. They may hold pages that are gone or held back: delete them if so.";
    Warning::about(Code::Leftover, message, left)
}

/// Under `--out` the site's folder is only read, so a private copy in it can only fail the run.
/// `files`, sorted, are published over it.
pub fn refuse_in_site(build: Build<'_>, files: &[FileChange]) -> Result<()> {
    let site = build.site;
    let own = OwnFiles::for_build(&site.dir, &site.extras.texts, build);
    let is_covered = |path: &str| change_to(path, files).is_some_and(Change::is_written);
    let takeover = Takeover::new(&own, build);
    let is_shown = |file: &&String| takeover.is_private(file) && !is_covered(file);
    if let Some(file) = own.texts.iter().find(is_shown) {
        let cause = "the generator rendered this file, and it may show a page that is held back";
        let fix = "With --out, llmsgen does not change the site's folder. Remove --out, or take this file's format out of the generator's `outputs`.";
        return Err(Error::new(ErrorKind::ForeignFile, cause, fix).in_file(site.dir.join(file)));
    }
    let is_private =
        |file: &&String| !is_covered(file) && own.is_ours(file) && own.holds_unlisted_page(file);
    let Some(file) = own.texts.iter().find(is_private) else {
        return Ok(());
    };
    let cause = "an earlier run wrote this file, and it holds a page that is gone or held back";
    let fix = format!(
        "With --out, llmsgen does not change the site's folder. Run `llmsgen clean --out {}` once.",
        site.dir.display()
    );
    Err(Error::new(ErrorKind::ForeignFile, cause, fix).in_file(site.dir.join(file)))
}
