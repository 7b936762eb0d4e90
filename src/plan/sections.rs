//! What settings need in order to address a language, a version or a section.

use foldhash::HashSet;
use serde::Serialize;

use super::Plan;
use crate::config::glob_for;
use crate::index::TopSection;
use crate::util::paths::folders_around;
use crate::util::tally::tally;

/// One language or version of the site, which has an index of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edition {
    /// The name by which `[edition]` knows it, as `fr`, `1.4` or `fr 1.4`.
    pub name: String,
    /// The title of its index, less the language or version that may be added to it.
    pub title: String,
    /// The `>` line of its index.
    pub summary: Option<String>,
    /// Its top index, relative to the output folder.
    pub index: String,
}

impl Plan {
    /// The languages and versions that have a listed page. That of llms.txt is first.
    pub fn editions(&self) -> Vec<Edition> {
        let edition = |files: &crate::index::EditionFiles| Edition {
            name: files.edition.clone(),
            title: files.name.clone(),
            summary: files.summary.clone(),
            index: files.index_path.clone(),
        };
        self.outline.edition_files.iter().map(edition).collect()
    }

    /// The files of a section's pages. Those that were moved count where they came from.
    pub fn files_of(&self, section: &TopSection) -> impl Iterator<Item = &str> {
        let pages = section
            .pages
            .iter()
            .filter_map(|&page| self.site.pages.get(page));
        pages.map(|page| page.file.as_str())
    }

    /// The fewest globs that match a section's pages and those of no other, for its
    /// [`pages`](crate::SectionEdit::pages).
    pub fn globs_of(&self, section: &TopSection) -> Vec<String> {
        let own: Vec<&str> = self.files_of(section).collect();
        let is_own: HashSet<&str> = own.iter().copied().collect();
        let listed = self
            .site
            .ids()
            .filter(|&page| self.outline.places[page].is_some());
        let listed = listed.map(|page| self.site.pages[page].file.as_str());
        let in_sections = self
            .sections()
            .iter()
            .flat_map(|other| self.files_of(other));
        let others = in_sections
            .chain(listed)
            .filter(|file| !is_own.contains(file));
        let shared: HashSet<&str> = others.flat_map(folders_around).chain([""]).collect();
        let top_folder = |file| {
            folders_around(file)
                .take_while(|it| !shared.contains(it))
                .last()
        };
        let sizes = tally(own.iter().copied().filter_map(top_folder));
        let glob = |file| match top_folder(file).filter(|it| sizes[it] > 1) {
            Some(folder) => glob_for(folder) + "**",
            None => glob_for(file),
        };
        let mut globs: Vec<String> = own.iter().copied().map(glob).collect();
        globs.sort_unstable();
        globs.dedup();
        globs
    }
}
