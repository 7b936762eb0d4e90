//! Where llms.toml and the pages' own tags and front matter want pages and sections to go.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Editions, Exclusions, Reason};
use crate::config::{EditionEdit, Globs, PageOverride, SectionEdit, folded, nearest};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::index::contents::{Contents, Item, OPTIONAL, Source};
use crate::index::{Edited, Edits, Move};
use crate::site::{Page, Site};

/// The settings that move, rename and drop.
pub struct Wishes<'s> {
    pub sections: &'s BTreeMap<String, SectionEdit>,
    pub section_order: &'s [String],
    pub editions: &'s BTreeMap<String, EditionEdit>,
    pub pages: &'s BTreeMap<String, PageOverride>,
    /// Each edited section's name, with the globs of the pages by which it is known.
    pub anchors: Vec<(&'s String, &'s Globs)>,
    /// By `[[section]]`.
    pub section_globs: &'s [Globs],
    /// By page.
    pub is_kept: &'s [bool],
}

pub fn edits<'s>(site: &'s Site, wishes: &Wishes<'s>) -> Edits<'s> {
    let rules = wishes.sections.iter();
    let mut edits = Edits {
        sections: rules.map(|(name, rule)| (name.as_str(), rule)).collect(),
        order: wishes.section_order,
        editions: (wishes.editions.iter())
            .map(|(name, edit)| (name.as_str(), edit))
            .collect(),
        kept: site.ids().filter(|&id| wishes.is_kept[id]).collect(),
        ..Edits::default()
    };
    for &(name, globs) in wishes.anchors.iter().filter(|(_, globs)| !globs.is_empty()) {
        let is_meant = |&page: &PageId| globs.first_match(&site.pages[page].file).is_some();
        let pages: HashSet<PageId> = site.ids().filter(is_meant).collect();
        edits
            .anchors
            .extend((!pages.is_empty()).then_some((name.as_str(), pages)));
    }
    for id in site.ids() {
        if let Some(name) = section_by_tag(site, id, wishes.section_globs) {
            edits.moves.insert(id, Move::To(name, Source::PageTag));
        }
    }
    for (name, table) in wishes.pages {
        let section = table.section.as_deref().map(str::trim);
        edits.targets.extend(section);
        let to = match section.filter(|section| !section.is_empty()) {
            _ if table.drop => Move::Drop,
            Some(section) => Move::To(section, Source::Settings),
            None => continue,
        };
        edits.moves.extend(site.find(name).map(|page| (page, to)));
    }
    edits
}

/// A `[[section]]` that matches the page wins.
fn section_by_tag<'s>(site: &'s Site, id: PageId, configured: &[Globs]) -> Option<&'s str> {
    let page = &site.pages[id];
    let tags = (page.facts.head.llms.as_deref()).map(|it| (it.is_optional, &it.section));
    let keys = site
        .declared
        .llms(id)
        .map(|it| (it.is_optional, &it.section));
    let name = (tags.into_iter().chain(keys)).find_map(|(is_optional, section)| {
        is_optional.then_some(OPTIONAL).or(section.as_deref())
    })?;
    (!configured
        .iter()
        .any(|globs| globs.first_match(&page.file).is_some()))
    .then_some(name)
}

pub fn leave_out_dropped(
    edited: &Edited,
    exclusions: &mut Exclusions,
    copies: &mut [Option<String>],
) {
    for (page, section) in &edited.dropped {
        let why = match section {
            Some(name) => format!("Its section, \"{name}\", has `drop` set in llms.toml"),
            None => "Its [page] table has `drop` set in llms.toml".to_owned(),
        };
        (exclusions[*page], copies[*page]) = (Some(Reason::Dropped.because(why)), None);
    }
}

/// An edition has no llms-full.txt if all its pages for that were dropped.
pub fn retract_full(is_in_full: impl Fn(&str) -> bool, contents: &mut Contents) {
    for edition in contents
        .editions
        .iter_mut()
        .filter(|edition| edition.has_full)
    {
        let links = edition.items.iter().flat_map(Item::links);
        let mut pages = links.chain(&edition.optional).flat_map(|link| &link.page);
        edition.has_full = pages.any(|page| is_in_full(&page.file));
    }
}

/// Selection came first, and warned of unlinked pages that may have been dropped since.
pub fn retract_unlinked(site: &Site, exclusions: &Exclusions, warnings: &mut Vec<Warning>) {
    let table = &site.addresses.table;
    let is_listed = |file: &String| {
        table
            .page(file)
            .is_none_or(|page| exclusions[page].is_none())
    };
    warnings.retain_mut(|warning| {
        if warning.code != Code::UnlinkedListed.into_str() {
            return true;
        }
        warning.files.retain(is_listed);
        !warning.files.is_empty()
    });
}

pub fn warnings(site: &Site, edited: &Edited) -> Vec<Warning> {
    let sections = edited.sections.iter();
    let names: Vec<&str> = sections.map(|section| section.detected.as_str()).collect();
    let unknown = edited.unknown.iter().filter(|_| !names.is_empty());
    let unknown = unknown.map(|name| {
        let message = format!(
            "llms.toml names the section \"{name}\", which the index does not have. Did you mean \"{}\"?",
            nearest(name, &names)
        );
        Warning::new(Code::UnknownSection, message)
    });
    let is_mistaken = |page: &&Page| {
        let tags = page.facts.head.llms.as_ref();
        tags.is_some_and(|tags| tags.has_mistake)
    };
    let mistaken = site.pages.iter().filter(is_mistaken);
    let message = "A meta tag for llms is not understood. Where it may mean exclude, its page was held back. `llms` takes exclude, optional or keep, and the others are llms:title, llms:description and llms:section.";
    let files = mistaken.map(|page| page.file.clone()).collect();
    let mistaken = Warning::about(Code::UnknownTag, message, files);
    unknown.chain(mistaken).collect()
}

/// A language or version counts even if none of its pages is listed.
pub fn unknown_editions(
    editions: &Editions,
    tables: &BTreeMap<String, EditionEdit>,
) -> Vec<Warning> {
    let name = |language: &str, version: Option<&str>| {
        folded(&format!("{language} {}", version.unwrap_or("")))
    };
    let names = editions.all.iter();
    let names = Vec::from_iter(names.map(|it| name(&it.language, it.version.as_deref())));
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let warning = |table: &String| {
        let message = format!(
            "llms.toml names the edition \"{table}\", but the site has no such language or version. Did you mean \"{}\"?",
            nearest(table, &names)
        );
        Warning::new(Code::UnknownSection, message)
    };
    let unknown = tables
        .keys()
        .filter(|table| !names.contains(&folded(table).as_str()));
    unknown.map(warning).collect()
}
