//! How many tokens the outputs take.

use serde::Serialize;

use super::Plan;
use crate::index::note_size;
use crate::output::{FileKind, full};
use crate::text::estimate_tokens;

/// The estimated size of one output.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileSize {
    /// Relative to the output folder.
    pub path: String,
    /// An index, a full file or a Markdown copy.
    pub kind: FileKind,
    /// For a full file, those of all its parts.
    pub tokens: usize,
}

impl Plan {
    /// The size of each index, full file and listed page's copy, without writing any. This may
    /// read every page again; after [`Plan::write`], its result has the sizes.
    pub fn sizes(&self) -> Vec<FileSize> {
        let size = |kind, path: &str, tokens| FileSize {
            path: path.to_owned(),
            kind,
            tokens,
        };
        let indexes = self.indexes();
        let mut sizes = Vec::from_iter(
            indexes.map(|(path, text)| size(FileKind::Index, path, estimate_tokens(text))),
        );
        let is_copied =
            |&page: &usize| self.settings.config.markdown && self.outline.copies[page].is_some();
        let copied: Vec<usize> = self.site.ids().filter(is_copied).collect();
        let (build, drafts) = (self.build(), &self.drafts);
        let measure = || {
            (
                full::plan(build, drafts, true),
                full::measure(build, drafts, &copied),
            )
        };
        let (full, tokens) = self.pool.install(measure);
        sizes.extend(
            full.iter()
                .filter_map(|it| Some(size(FileKind::Full, &it.path, it.tokens?))),
        );
        let copy = |page: &usize| {
            Some(size(
                FileKind::Markdown,
                self.outline.copy_of(*page)?,
                tokens[page],
            ))
        };
        sizes.extend(copied.iter().filter_map(copy));
        sizes
    }

    /// Unless it `measures`, their sizes may stay unknown until they are written.
    pub(super) fn plan_full_files(&mut self, measures: bool) {
        self.full = (self.pool).install(|| full::plan(self.build(), &self.drafts, measures));
        self.note_sizes(Vec::from_iter(self.full.iter().map(|full| full.tokens)));
    }

    /// Puts the tokens of each full file into the index that links to it.
    pub(super) fn note_sizes(&mut self, sizes: impl IntoIterator<Item = Option<usize>>) {
        for (full, tokens) in self.full.iter().zip(sizes) {
            let url = self.site.addresses.base.join(&full.path);
            let Some(tokens) = tokens else { continue };
            for index in &mut self.outline.indexes {
                note_size(&mut index.text, &url, tokens);
            }
        }
    }
}
