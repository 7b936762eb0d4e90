//! Pages to an outline. Each step takes plain data and returns plain data; none touches the disk.

mod chronology;
mod classify;
mod copy_names;
mod documents;
mod editions;
mod inner_sites;
mod nav;
mod owner;
mod reason;
mod scope;
mod select;
mod short_copies;
mod structure;
mod tables;
mod unused;
mod wording;

pub use classify::{Roles, Verdict};
pub use editions::Editions;
pub use reason::{Exclusions, LeftOut, Reason};
pub use wording::{Origin, Sourced, Wording};

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::access::{Access, Rules};
use crate::config::{Config, Settings};
use crate::diagnostics::error::Result;
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::index::contents::{Contents, Source};
use crate::index::{self, EditionFiles, Index, TopSection};
use crate::site::Site;
use documents::{Documents, Drawn};
use nav::Navigation;
use scope::Scope;
use short_copies::ShortCopy;

/// All that was decided about a site.
#[derive(Debug)]
pub struct Outline {
    pub access: Access,
    pub editions: Editions,
    pub roles: Roles,
    pub exclusions: Exclusions,
    pub wording: Wording,
    /// By page: if it is listed, the path that its Markdown copy has or would have.
    pub copies: Vec<Option<String>>,
    /// By page: a second path for its copy, under `copy_names = "both"`.
    pub twins: Vec<Option<String>>,
    /// By page, under `markdown`, for some that are not listed.
    pub short_copies: BTreeMap<PageId, ShortCopy>,
    pub drawn: Drawn,
    /// The root index is first. There is none if no page is listed.
    pub indexes: Vec<Index>,
    pub edition_files: Vec<EditionFiles>,
    pub sections: Vec<TopSection>,
    /// By page: the innermost index that lists it, its section there, and what put it there.
    pub places: Vec<Option<(usize, usize, Source)>>,
    pub warnings: Vec<Warning>,
}

impl Outline {
    /// Every path of every Markdown copy.
    pub fn copy_paths(&self) -> impl Iterator<Item = &String> {
        let short = self.short_copies.values().flat_map(|copy| &copy.paths);
        self.copies.iter().chain(&self.twins).flatten().chain(short)
    }

    /// Every path of one page's copy, whole or short. Links lead to the first.
    pub fn copy_paths_of(&self, page: PageId) -> impl Iterator<Item = &String> {
        let short = self
            .short_copies
            .get(&page)
            .into_iter()
            .flat_map(|copy| &copy.paths);
        self.copies[page]
            .iter()
            .chain(&self.twins[page])
            .chain(short)
    }

    pub fn copy_of(&self, page: PageId) -> Option<&String> {
        self.copy_paths_of(page).next()
    }

    /// The page whose text a reader of this one ends up with.
    pub fn original(&self, site: &Site, page: PageId) -> PageId {
        let target = site.after_redirects(page);
        let left_out = self.exclusions[target].as_ref();
        left_out.and_then(|out| out.original).unwrap_or(target)
    }

    /// The indexes, full files and copies that a build writes, less a full file's further parts.
    pub fn output_paths(&self, config: &Config) -> impl Iterator<Item = &String> {
        let indexes = self.indexes.iter().map(|index| &index.path);
        let full = self.edition_files.iter().map(|edition| &edition.full_path);
        let sections = self
            .edition_files
            .iter()
            .flat_map(|edition| &edition.full_sections);
        let (has_index, has_full, has_copies) = (!config.no_index, config.full, config.markdown);
        (indexes.filter(move |_| has_index))
            .chain(full.filter(move |_| has_full))
            .chain(sections.map(|section| &section.path))
            .chain(self.copy_paths().filter(move |_| has_copies))
    }
}

pub fn curate(site: &Site, rules: &Rules, settings: &Settings) -> Result<Outline> {
    let config = &settings.config;
    let (base, most) = (&site.addresses.base, settings.max_index_chars);
    let (editions, access) = rayon::join(|| Editions::find(site), || rules.apply(site, settings));
    let choice = choice(site, settings);
    let barred = select::barred(site, &access, &choice);
    let is_public = |page: usize| access.vouchers[page].is_some() || choice.is_kept[page];
    let public = Scope::all(site, &editions, &barred, is_public);
    let navigation: Vec<_> = public.par_iter().map(Navigation::read).collect();
    let roles = classify::classify(site, &public, &navigation);
    let (mut exclusions, mut warnings) =
        select::select(site, &editions, &access, &roles, &choice, barred.clone());
    let find_words = || {
        let mut wording = Wording::of_titles(site, &editions, &exclusions);
        wording.describe(site, &access, &editions, &exclusions);
        wording.overrule(site, &config.pages, &exclusions);
        wording
    };
    let name_copies = || copy_names::assign(site, config.copy_names, &exclusions);
    let (wording, mut copies) = rayon::join(find_words, name_copies);
    let layout = structure::Layout {
        title: config.title.as_deref(),
        summary: config.summary.as_deref(),
        intro: config.intro.as_deref(),
        sections: &config.sections,
        section_globs: &settings.section_globs,
        is_kept: &choice.is_kept,
        is_in_full: &|file| settings.is_in_full(file),
        links_to_copies: config.markdown,
    };
    let listed = Scope::all(site, &editions, &exclusions, |_| true);
    let mut contents =
        structure::arrange(&listed, &navigation, &roles, &wording, &copies, &layout)?;
    if let Some(root) = contents.editions.first_mut() {
        root.items
            .extend(inner_sites::sections(site, &access, &exclusions));
    }
    let edits = owner::edits(site, &wishes(settings, &choice.is_kept));
    let edited = index::edit(&mut contents, &edits, base, most);
    owner::leave_out_dropped(&edited, &mut exclusions, &mut copies);
    owner::retract_unlinked(site, &exclusions, &mut warnings);
    owner::retract_full(layout.is_in_full, &mut contents);
    let documents = Documents {
        site,
        access: &access,
        editions: &editions,
        exclusions: &exclusions,
        wording: &wording,
        include: &settings.include,
    };
    documents.add_to(&mut contents);
    let drawn = documents.drawn();
    let (indexes, edition_files) = index::lay_out(&contents, base, most, &site.extras.folders);

    warnings.extend(access.warnings.iter().cloned());
    warnings.extend(unused::pages(site, config.pages.keys()));
    warnings.extend((settings.choosing_globs()).flat_map(|globs| unused::globs(site, globs)));
    warnings.extend(unused::content_selector(
        site,
        config.content_selector.as_deref(),
    ));
    warnings.extend(owner::warnings(site, &edited));
    warnings.extend(owner::unknown_editions(&editions, &config.editions));
    warnings.extend(unsure_of_sections(&contents).filter(|_| config.sections.is_empty()));
    warnings.extend(oversized(&indexes, most));
    let mut outline = Outline {
        places: places(&indexes, site.pages.len()),
        access,
        editions,
        roles,
        exclusions,
        wording,
        twins: copy_names::twins(site, config.copy_names, &copies),
        copies,
        short_copies: BTreeMap::new(),
        drawn,
        indexes,
        edition_files,
        sections: edited.sections,
        warnings,
    };
    if config.markdown && !outline.indexes.is_empty() {
        outline.short_copies =
            short_copies::find(site, rules, config.copy_names, &settings.include, &outline);
    }
    Ok(outline)
}

fn choice<'s>(site: &Site, settings: &'s Settings) -> select::Choice<'s> {
    select::Choice {
        include: &settings.include,
        is_kept: site
            .pages
            .iter()
            .map(|page| page.is_kept(settings))
            .collect(),
        list_unlinked: settings.config.list_unlinked,
        max_depth: settings.config.max_depth,
        max_pages: settings.config.max_pages,
    }
}

fn wishes<'s>(settings: &'s Settings, is_kept: &'s [bool]) -> owner::Wishes<'s> {
    let config = &settings.config;
    let edited = config.section_edits().map(|(name, _)| name);
    owner::Wishes {
        sections: &config.detected,
        section_order: &config.section_order,
        editions: &config.editions,
        pages: &config.pages,
        anchors: edited.zip(&settings.anchor_globs).collect(),
        section_globs: &settings.section_globs,
        is_kept,
    }
}

fn unsure_of_sections(contents: &Contents) -> Option<Warning> {
    let is_close = contents.editions.first()?.is_close_call;
    let message = "Unsure of the sections, as the pages can be grouped in two ways. Check them with `llmsgen preview`, or settle them with `[[section]]`.";
    is_close.then(|| Warning::new(Code::Unsure, message))
}

fn oversized(indexes: &[Index], most: usize) -> Option<Warning> {
    let is_over = |index: &&Index| index.text.chars().count() > most;
    let paths = indexes
        .iter()
        .filter(is_over)
        .map(|index| index.path.clone());
    let message = "An index is larger than max_index_chars, as its opening text and a few links already are. Raise the key, or shorten `intro`.";
    Warning::about(Code::IndexSize, message, paths.collect())
}

fn places(indexes: &[Index], pages: usize) -> Vec<Option<(usize, usize, Source)>> {
    let mut places = vec![None; pages];
    for (at, index) in indexes.iter().enumerate() {
        for (section, (_, pages)) in index.sections.iter().enumerate() {
            for &(page, source) in pages {
                places[page] = Some((at, section, source));
            }
        }
    }
    places
}
