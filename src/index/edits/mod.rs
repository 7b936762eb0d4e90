//! The owner's changes to the sections, which name them as the index does.
//!
//! Headings exist only once the tree is flattened, so the changes apply to the flat sections, and
//! those are then fixed. No change can alter which other sections there are.

mod anchors;
mod inner_groups;
mod parts;

use foldhash::{HashMap, HashSet};

use super::sections::Draft;
use super::top_sections;
use crate::config::{BaseUrl, EditionEdit, SectionEdit, folded};
use crate::index::contents::{Contents, EditionContents, OPTIONAL, Source};
use crate::text::one_line;
use parts::{Part, Parts};

/// In `section_order`, the place of the sections that it does not name.
const OTHERS: &str = "...";

#[derive(Debug, Default)]
pub struct Edits<'c> {
    pub sections: Vec<(&'c str, &'c SectionEdit)>,
    pub order: &'c [String],
    pub editions: Vec<(&'c str, &'c EditionEdit)>,
    /// The sections whose tables name their pages, each with those.
    pub anchors: Vec<(&'c str, HashSet<usize>)>,
    /// By page.
    pub moves: HashMap<usize, Move<'c>>,
    /// The sections that pages were moved to, which may all have been dropped since.
    pub targets: Vec<&'c str>,
    /// The pages that stay when their section is dropped.
    pub kept: HashSet<usize>,
}

#[derive(Debug, Clone, Copy)]
pub enum Move<'c> {
    To(&'c str, Source),
    Drop,
}

#[derive(Debug, Default)]
pub struct Edited {
    /// Each page that is no longer listed, with the section that took it along, if one did.
    pub dropped: Vec<(usize, Option<String>)>,
    pub sections: Vec<TopSection>,
    /// The names that were given and match nothing.
    pub unknown: Vec<String>,
}

/// A section of the top index of a language or version, as settings can address it.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct TopSection {
    /// The name by which `[detected]`, `section_order` and a page's `section` know it.
    pub detected: String,
    /// Its heading, unless it is optional.
    pub name: String,
    /// The language of its index, if the site names any.
    pub language: Option<String>,
    /// The version of its index, unless that is the current one.
    pub version: Option<String>,
    /// The name by which `[edition]` knows its index.
    pub edition: String,
    /// How many links it has or would have, with those in nested indexes.
    pub links: usize,
    /// Whether its links go under `## Optional`.
    pub optional: bool,
    /// Whether its pages are left out.
    pub dropped: bool,
    /// Its pages before any were moved.
    #[serde(skip)]
    pub(crate) pages: Vec<usize>,
}

pub fn edit(contents: &mut Contents, edits: &Edits<'_>, base: &BaseUrl, most: usize) -> Edited {
    let mut edited = Edited::default();
    // An anchored section, or one that pages were moved to, is no mistake though it is empty now.
    let anchored = edits.anchors.iter().map(|(name, _)| *name);
    let mut known: HashSet<String> = anchored
        .chain(edits.targets.iter().copied())
        .map(folded)
        .collect();
    let editions = contents.editions.iter();
    let present: Vec<&EditionEdit> = editions.filter_map(|it| edits.of_edition(it)).collect();
    contents
        .editions
        .iter_mut()
        .for_each(|edition| edits.reword(edition));
    let parts_of = |(at, edition)| {
        let drafts = top_sections(edition, at == 0, base, most, Part::of);
        Parts::new(drafts, edits, edits.of_edition(edition))
    };
    let all: Vec<Parts<'_>> = contents.editions.iter().enumerate().map(parts_of).collect();
    let inner = inner_groups::unmatched_names(edits, &all);
    for (edition, mut parts) in contents.editions.iter_mut().zip(all) {
        parts.reach_inner_groups(&inner);
        parts.gather_anchored();
        parts.move_pages(&mut edited.dropped);
        parts.take_rules();
        parts.sort();
        let listed = parts.all.iter().filter(|part| part.links() > 0);
        edited
            .sections
            .extend(listed.map(|part| part.report(edition)));
        known.extend(parts.used.iter().cloned());
        if parts.has_moved || !parts.used.is_empty() {
            parts.settle(edition, &mut edited.dropped);
        }
    }
    let is_empty =
        |edition: &EditionContents| edition.items.is_empty() && edition.optional.is_empty();
    let others = contents.editions.split_off(contents.editions.len().min(1));
    let others = others.into_iter().filter(|edition| !is_empty(edition));
    contents.editions.extend(others);
    // An emptied root stays only to lead to the others.
    if contents.editions.iter().all(is_empty) {
        contents.editions.clear();
    }
    let unknown = edits
        .names(&present)
        .filter(|name| known.insert(folded(name)));
    edited.unknown = unknown.map(str::to_owned).collect();
    edited
}

/// What `[edition]` calls an edition: its language, its version, or both.
pub fn edition_of(edition: &EditionContents) -> String {
    let version = edition.version.as_deref().unwrap_or("");
    format!("{} {version}", edition.language).trim().to_owned()
}

impl<'c> Edits<'c> {
    fn of_edition(&self, edition: &EditionContents) -> Option<&'c EditionEdit> {
        let name = folded(&edition_of(edition));
        let mut editions = self.editions.iter();
        editions.find_map(|(own, edit)| (folded(own) == name).then_some(*edit))
    }

    /// An empty title says nothing, and an empty summary or intro removes the site's.
    fn reword(&self, edition: &mut EditionContents) {
        let Some(table) = self.of_edition(edition) else {
            return;
        };
        let given = |text: &String| Some(one_line(text)).filter(|text| !text.is_empty());
        if let Some(title) = table.title.as_ref().and_then(given) {
            edition.name = title;
        }
        if let Some(summary) = &table.summary {
            edition.summary = given(summary);
        }
        if let Some(intro) = table.intro.as_deref().map(str::trim) {
            edition.intro = (!intro.is_empty()).then(|| intro.replace("\r\n", "\n"));
        }
    }

    /// The names that have to match a section, given the tables of the editions that have an index.
    fn names<'n>(&'n self, editions: &'n [&EditionEdit]) -> impl Iterator<Item = &'n str> {
        let editions = || editions.iter();
        let orders = editions().flat_map(|edition| &edition.section_order);
        let order = self.order.iter().chain(orders).map(String::as_str);
        let of_editions = editions().flat_map(|edition| edition.detected.keys());
        let ruled =
            (self.sections.iter().map(|(name, _)| *name)).chain(of_editions.map(String::as_str));
        ruled.chain(order.filter(|name| *name != OTHERS))
    }
}

fn is_optional(name: &str) -> bool {
    name.eq_ignore_ascii_case(OPTIONAL)
}

impl Part {
    fn of(draft: &Draft<'_>) -> Self {
        let items = draft.items.iter().copied().cloned().collect();
        Self::new(&draft.name, draft.within.clone(), items)
    }

    fn report(&self, edition: &EditionContents) -> TopSection {
        TopSection {
            detected: self.detected.clone(),
            name: self.name.clone(),
            language: Some(edition.language.clone()).filter(|tag| !tag.is_empty()),
            version: edition.version.clone(),
            edition: edition_of(edition),
            pages: self.pages.clone(),
            links: self.links(),
            optional: self.is_optional,
            dropped: self.dropped_with.is_some(),
        }
    }
}
