//! Pages to an outline: what is out, titles, descriptions, sections and splitting.

mod affixes;
mod configured;
mod descriptions;
mod duplicates;
mod editions;
mod fates;
mod file_names;
mod hierarchy;
mod homonyms;
mod indexes;
mod junk;
mod languages;
mod menus;
mod order;
mod overrides;
mod reason;
mod render;
mod sections;
mod site_menu;
mod split;
mod titles;
mod tree;
mod versions;
mod words;

use rayon::prelude::*;

pub use editions::Editions;
pub use indexes::Volume;
pub use reason::{LeftOut, Reason};
pub use split::Index;

use crate::config::Settings;
use crate::error::Result;
use crate::extract::PageId;
use crate::site::Site;
use crate::warning::Warning;
use descriptions::Descriptions;
use editions::Edition;
use fates::Fates;
use hierarchy::Hierarchy;
use indexes::{Assembler, Masthead};
use titles::Titles;

pub const CONFIGURED: &str = "llms.toml";

/// Words of the site, and where they were found.
#[derive(Debug, Clone)]
pub struct Sourced {
    pub text: String,
    pub source: &'static str,
}

/// What was decided about one page.
#[derive(Debug, Default)]
pub struct Entry {
    /// `None` if it is listed.
    pub left_out: Option<LeftOut>,
    /// `None` if it has none of its own, or is barred.
    pub title: Option<Sourced>,
    pub description: Option<Sourced>,
    /// The name of the part of the site that it opens, where that part has one of its own.
    pub part_name: Option<String>,
    /// For a listed page, the path that its Markdown copy has or would have.
    pub copy: Option<String>,
    /// The positions of the innermost index that lists it, and of its section there.
    pub place: Option<(usize, usize)>,
    pub section_source: &'static str,
}

impl Entry {
    pub fn title_text(&self) -> &str {
        self.title.as_ref().map_or("", |title| &title.text)
    }
}

#[derive(Debug)]
pub struct Outline {
    /// By page.
    pub entries: Vec<Entry>,
    /// The root index is first. There is none if no page is listed.
    pub indexes: Vec<Index>,
    pub volumes: Vec<Volume>,
    pub editions: Editions,
    pub warnings: Vec<Warning>,
}

pub fn curate(site: &Site, settings: &Settings) -> Result<Outline> {
    let editions = Editions::find(site);
    let mut fates: Fates = site
        .ids()
        .into_par_iter()
        .map(|page| fates::barred(site, settings, page))
        .collect();
    let is_barred: Vec<bool> = fates.iter().map(Option::is_some).collect();
    let titles: Vec<Titles<'_>> = editions
        .all
        .par_iter()
        .map(|edition| Titles::learn(site, edition, |page| is_barred[page]))
        .collect();
    let titled = |page: PageId| {
        let titles = Some(&titles[editions.index_of(page)]).filter(|_| !is_barred[page]);
        Entry {
            title: titles.and_then(|titles| titles.of(page)),
            part_name: titles.and_then(|titles| titles.part_name(page)),
            ..Entry::default()
        }
    };
    let mut entries: Vec<Entry> = site.ids().into_par_iter().map(titled).collect();
    let mut warnings = fates::decide(
        site,
        settings,
        &editions,
        |page| entries[page].title_text(),
        &mut fates,
    );

    let original = |page: PageId| {
        fates[page]
            .as_ref()
            .and_then(|left_out| left_out.original)
            .unwrap_or(page)
    };
    let (hierarchy, (summaries, copies)) = rayon::join(
        || Hierarchy::build(site, &editions, original),
        || {
            (
                describe(site, &editions, &fates, &is_barred, &mut entries),
                file_names::copies(site, settings.config.copy_names, |page| {
                    fates[page].is_none()
                }),
            )
        },
    );
    for ((entry, left_out), copy) in entries.iter_mut().zip(fates).zip(copies) {
        (entry.left_out, entry.copy) = (left_out, copy);
    }
    warnings.extend(overrides::apply(site, settings, &mut entries));

    let mastheads: Vec<Masthead> = titles
        .into_iter()
        .zip(summaries)
        .map(|(titles, summary)| Masthead {
            name: titles.site_name,
            summary,
        })
        .collect();
    let assembler = Assembler {
        site,
        settings,
        editions: &editions,
        hierarchy: &hierarchy,
        entries: &entries,
        mastheads: &mastheads,
    };
    let (indexes, volumes) = assembler.assemble()?;
    note_places(site, settings, &hierarchy, &indexes, &mut entries);
    warnings.extend(oversized(&indexes, settings.max_index_chars));
    Ok(Outline {
        entries,
        indexes,
        volumes,
        editions,
        warnings,
    })
}

/// Gives each listed page its description, and returns each edition's summary.
fn describe(
    site: &Site,
    editions: &Editions,
    fates: &Fates,
    is_barred: &[bool],
    entries: &mut [Entry],
) -> Vec<Option<String>> {
    let descriptions: Vec<Descriptions<'_>> = editions
        .all
        .par_iter()
        .map(|edition| Descriptions::learn(site, edition, fates))
        .collect();
    entries
        .par_iter_mut()
        .enumerate()
        .filter(|(page, _)| fates[*page].is_none())
        .for_each(|(page, entry)| {
            entry.description = descriptions[editions.index_of(page)].of(page, entry.title_text());
        });
    let summary = |(edition, descriptions): (&Edition, &Descriptions<'_>)| {
        let home = edition.home.filter(|&home| !is_barred[home])?;
        descriptions.summary(home, entries[home].title_text())
    };
    editions
        .all
        .iter()
        .zip(&descriptions)
        .map(summary)
        .collect()
}

fn oversized(indexes: &[Index], most: usize) -> Option<Warning> {
    let paths = indexes
        .iter()
        .filter(|index| index.text.chars().count() > most)
        .map(|index| index.path.clone());
    let message = "An index is larger than max_index_chars, as its opening text and a few links already are. Raise the key, or shorten `intro`.";
    Warning::about("index-size", message, paths.collect())
}

fn note_places(
    site: &Site,
    settings: &Settings,
    hierarchy: &Hierarchy,
    indexes: &[Index],
    entries: &mut [Entry],
) {
    for (index_position, index) in indexes.iter().enumerate() {
        for (section_position, section) in index.sections.iter().enumerate() {
            for page in section.lines.iter().filter_map(|line| line.page) {
                entries[page].place = Some((index_position, section_position));
                entries[page].section_source = match configured::section_of(site, settings, page) {
                    Some(_) => CONFIGURED,
                    None if section.name == configured::OPTIONAL => "its being a legal page",
                    None => hierarchy.nodes[page].source,
                };
            }
        }
    }
}
