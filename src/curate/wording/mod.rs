//! The site's name, and each page's title and description: all in the site's own words.

mod affixes;
mod descriptions;
mod site_name;
mod sourced;
mod titles;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use affixes::segments;
pub use sourced::{Origin, Sourced};

use super::{Editions, Exclusions};
use crate::access::Access;
use crate::config::PageOverride;
use crate::extract::PageId;
use crate::site::Site;
use crate::text::one_line;
use descriptions::Descriptions;
use titles::Titles;

#[derive(Debug)]
pub struct Wording {
    /// By page. `None` if it has none of its own, or is barred.
    pub titles: Vec<Option<Sourced>>,
    /// By page: the name of the part of the site that it opens, where that has one of its own.
    pub part_names: Vec<Option<String>>,
    /// By page; only a listed one has any.
    pub descriptions: Vec<Option<Sourced>>,
    /// By edition.
    pub names: Vec<Option<String>>,
    pub summaries: Vec<Option<String>>,
}

impl Wording {
    pub fn of_titles(site: &Site, editions: &Editions, exclusions: &Exclusions) -> Self {
        let learn = |edition| Titles::learn(site, edition, exclusions);
        let learned: Vec<Titles<'_>> = editions.all.par_iter().map(learn).collect();
        let of = |page: PageId| match (&exclusions[page], &learned[editions.index_of(page)]) {
            (Some(out), _) if out.reason.bars() => (None, None),
            (_, titles) => (titles.of(page), titles.part_name(page)),
        };
        let (titles, part_names) = site.ids().into_par_iter().map(of).unzip();
        Self {
            titles,
            part_names,
            descriptions: Vec::new(),
            names: learned.into_iter().map(|titles| titles.site_name).collect(),
            summaries: Vec::new(),
        }
    }

    pub fn title(&self, page: PageId) -> &str {
        self.titles[page].as_ref().map_or("", |title| &title.text)
    }

    pub fn describe(
        &mut self,
        site: &Site,
        access: &Access,
        editions: &Editions,
        exclusions: &Exclusions,
    ) {
        let learn = |edition| Descriptions::learn(site, access, edition, exclusions);
        let learned: Vec<Descriptions<'_>> = editions.all.par_iter().map(learn).collect();
        let of = |page: PageId| {
            let descriptions = &learned[editions.index_of(page)];
            exclusions[page]
                .is_none()
                .then(|| descriptions.of(page, self.title(page)))?
        };
        self.descriptions = site.ids().into_par_iter().map(of).collect();
        let is_open = |&home: &PageId| {
            exclusions[home]
                .as_ref()
                .is_none_or(|out| !out.reason.bars())
        };
        let homes = editions
            .all
            .iter()
            .map(|edition| edition.home.filter(is_open));
        let summary = |(home, learned): (Option<_>, &Descriptions<'_>)| {
            learned.summary(home?, self.title(home?))
        };
        self.summaries = homes.zip(&learned).map(summary).collect();
    }

    /// Puts in the titles and descriptions that the pages' sources give, over them those of their
    /// tags, and over all those of llms.toml.
    pub fn overrule(
        &mut self,
        site: &Site,
        pages: &BTreeMap<String, PageOverride>,
        exclusions: &Exclusions,
    ) {
        for id in site.ids().filter(|&id| exclusions[id].is_none()) {
            let (keys, tags) = (site.declared.llms(id), &site.pages[id].facts.head.llms);
            let keys = keys.map(|it| (Origin::SourceKey, &it.title, &it.description));
            let tags = tags
                .as_ref()
                .map(|it| (Origin::PageTag, &it.title, &it.description));
            for (origin, title, description) in keys.into_iter().chain(tags) {
                let given = |text: &Option<String>| Some(origin.gave(text.clone()?));
                self.titles[id] = given(title).or(self.titles[id].take());
                self.descriptions[id] = given(description).or(self.descriptions[id].take());
            }
        }
        let given = |text: &str| {
            Some(Origin::Settings.gave(one_line(text))).filter(|given| !given.text.is_empty())
        };
        for (name, words) in pages {
            let Some(page) = site.find(name) else {
                continue;
            };
            if let Some(title) = words.title.as_deref().and_then(given) {
                self.titles[page] = Some(title);
            }
            if let Some(description) = &words.description {
                self.descriptions[page] = given(description);
            }
        }
    }
}
