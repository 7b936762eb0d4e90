//! Signs that a folder is not what it was taken for.

use std::path::Path;

use super::Page;
use super::load::read_text;
use crate::config::{BaseUrl, Settings};
use crate::diagnostics::warning::{Code, Warning};
use crate::util::limits::SNIFFED_BYTES;

/// In percent, the pages that a folder holds if it, and not the one around it, is the site.
const NEARLY_ALL: usize = 80;

/// The HTML among `files`, which have no extension. `pages` are sorted.
pub fn pages_without_extension(
    settings: &Settings,
    files: &[String],
    pages: &[String],
) -> Option<Warning> {
    let is_html = |path: &Path| {
        let text = read_text(path, SNIFFED_BYTES).ok()?;
        let text = text.trim_start().to_ascii_lowercase();
        Some(text.starts_with('<') && (text.contains("<!doctype html") || text.contains("<html")))
    };
    let is_missed = |file: &&String| {
        let as_page = format!("{file}.html");
        pages.binary_search(&as_page).is_err()
            && settings.exclude.first_match(&as_page).is_none()
            && is_html(&settings.dir.join(file)) == Some(true)
    };
    let message = "Skipped HTML files that have no extension. Run llmsgen before the step that takes it off, or name them *.html.";
    Warning::about(
        Code::NoExtension,
        message,
        files.iter().filter(is_missed).cloned().collect(),
    )
}

/// Where the folder already holds the end of the base's path, every URL would repeat it.
pub fn doubled_sub_path(
    dir: &Path,
    pages: &[Page],
    base: &BaseUrl,
    built_with: Option<&BaseUrl>,
) -> Option<Warning> {
    let path = base.plain_path();
    if built_with.is_some_and(|built| built.plain_path() == path) {
        return None;
    }
    let real = || pages.iter().filter(|page| page.is_real());
    let cuts = path
        .match_indices('/')
        .map(|(slash, _)| path.split_at(slash + 1));
    let (top, folder) = cuts
        .filter(|(_, folder)| !folder.is_empty())
        .find(|(top, folder)| {
            let inside = real().filter(|page| page.file.starts_with(folder)).count();
            let site_says_so = built_with
                .is_some_and(|built| built.plain_path() == *top && built.host() == base.host());
            inside > 0 && (site_says_so || 100 * inside >= NEARLY_ALL * real().count())
        })?;
    let message = format!(
        "The base URL ends in {folder}, and the pages lie in a folder of that name, so their URLs begin {}. Name the folder {}, or pass --base-url {}{top}.",
        base.join(folder),
        dir.join(folder.trim_end_matches('/')).display(),
        base.url().origin().ascii_serialization()
    );
    Some(Warning::new(Code::DoubledPath, message))
}
