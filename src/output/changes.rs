//! What a run did to the files on disk.

use serde::Serialize;

use crate::diagnostics::warning::Warning;
use crate::util::paths::{BUTTON_SCRIPT, name_of, without_compression};

/// What a run did, or in a dry run would do.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// Every output file, changed or not, sorted by path.
    pub files: Vec<FileChange>,
    /// The paths among `files` that the generator had rendered from a template, and that were
    /// replaced or removed.
    pub taken_over: Vec<String>,
    /// Concerns that came up while writing.
    pub warnings: Vec<Warning>,
}

impl Written {
    pub(super) fn add(&mut self, more: Self) {
        self.files.extend(more.files);
        self.warnings.extend(more.warnings);
    }

    /// Also sorts the files.
    pub(super) fn add_removed(&mut self, paths: &[String]) {
        let removal = |path: &String| FileChange::new(path, Change::Removed, 0, 0);
        self.files.extend(paths.iter().map(removal));
        self.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    }
}

/// One output file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileChange {
    /// Relative to the output folder, with `/` between folders.
    pub path: String,
    /// What the file is.
    pub kind: FileKind,
    /// What happened to it.
    pub change: Change,
    /// Its new size; 0 if it was removed or kept.
    pub bytes: usize,
    /// For an index, a full file or a copy: about how many tokens it has. Else 0.
    pub tokens: usize,
}

/// The kinds of output file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FileKind {
    /// llms.txt, or an index nested in it.
    Index,
    /// llms-full.txt, or a part of it.
    Full,
    /// A page's Markdown copy.
    Markdown,
    /// One of the site's pages, whose discovery links or button were set or taken out.
    Page,
    /// `_headers`, `_redirects` or `.htaccess`, in which one block is llmsgen's.
    HostRules,
    /// A `.gz`, `.br` or `.zst` of one of llmsgen's files, which is removed once it is out of date.
    Compressed,
    /// A duplicate of llms.toml that a generator copied into the site, which is removed.
    Config,
    /// The script of the "Copy as Markdown" button.
    Script,
}

impl FileKind {
    /// The kind of an output, or of its compressed twin.
    pub(super) fn of(path: &str) -> Self {
        match name_of(path) {
            name if without_compression(name).is_some() => Self::Compressed,
            BUTTON_SCRIPT => Self::Script,
            name if name.ends_with(".md") => Self::Markdown,
            name if name.starts_with("llms-full") => Self::Full,
            _ => Self::Index,
        }
    }
}

/// What happened to an output file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Change {
    /// It is new.
    Created,
    /// Its content changed.
    Updated,
    /// It was already right, and was not touched.
    Unchanged,
    /// An earlier run wrote it, and it is no longer wanted.
    Removed,
    /// It is not llmsgen's, and stays as it is.
    Kept,
}

/// What happened to a path, if it is among `files`, which are sorted.
pub fn change_to(path: &str, files: &[FileChange]) -> Option<Change> {
    let at = files.binary_search_by_key(&path, |file| &file.path).ok()?;
    Some(files[at].change)
}

impl Change {
    /// Whether the file now holds what this run made.
    pub(crate) fn is_written(self) -> bool {
        !matches!(self, Self::Removed | Self::Kept)
    }
}

impl FileChange {
    pub(super) fn new(path: &str, change: Change, bytes: usize, tokens: usize) -> Self {
        let is_ours = change.is_written();
        let (bytes, tokens) = if is_ours { (bytes, tokens) } else { (0, 0) };
        Self {
            path: path.to_owned(),
            kind: FileKind::of(path),
            change,
            bytes,
            tokens,
        }
    }
}
