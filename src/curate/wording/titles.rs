//! Each page's title.

use foldhash::HashMap;

use super::affixes::{Affixes, segments};
use super::{Origin, Sourced, site_name};
use crate::curate::Exclusions;
use crate::curate::editions::Edition;
use crate::extract::PageId;
use crate::site::{Page, Site};
use crate::text::{TITLE_CHARS, cut, is_phrase, letters};
use crate::util::paths::{folder_of, folders_around, parent_of};
use crate::util::tally::tally;
use crate::vocab::Phrase;

/// With fewer listed pages, those left out help to show what the titles share.
const ENOUGH_VOTERS: usize = 5;

/// The titles of one edition.
pub struct Titles<'s> {
    site: &'s Site,
    home: Option<PageId>,
    affixes: Affixes<'s>,
    /// How many pages have each `<title>`, and how many each heading.
    title_uses: HashMap<&'s str, usize>,
    heading_uses: HashMap<&'s str, usize>,
    pages: usize,
    pub site_name: Option<String>,
}

impl<'s> Titles<'s> {
    /// Only the pages that `exclusions` has not left out vote.
    pub fn learn(site: &'s Site, edition: &Edition, exclusions: &Exclusions) -> Self {
        let is_open = |page: PageId| {
            exclusions[page]
                .as_ref()
                .is_none_or(|out| !out.reason.bars())
        };
        let listed = edition
            .pages
            .iter()
            .filter(|&&page| exclusions[page].is_none())
            .count();
        let votes = |&&page: &&PageId| {
            exclusions[page].is_none() || (listed < ENOUGH_VOTERS && is_open(page))
        };
        let pages: Vec<&Page> = edition
            .pages
            .iter()
            .filter(votes)
            .map(|&page| &site.pages[page])
            .collect();
        let titles = || pages.iter().map(|page| page.facts.head.title.as_str());
        let headings = pages.iter().map(|page| page.facts.heading.as_str());
        let (mut affixes, (title_uses, heading_uses)) = rayon::join(
            || Affixes::count(titles()),
            || (tally(titles()), tally(headings)),
        );
        let home = edition.home.filter(|&home| is_open(home));
        let feeds = site
            .feeds
            .iter()
            .filter(|feed| edition.pages.binary_search(&feed.entries[0].0).is_ok());
        let feed = feeds.min_by_key(|feed| feed.depth);
        let names = site_name::find(
            &pages,
            home.map(|home| &site.pages[home].facts),
            &affixes,
            feed,
            (site.declared.language_at(edition.home)).and_then(|it| it.title.as_deref()),
        );
        names.iter().for_each(|name| affixes.add_name(name));
        let site_name = names.first();
        if let Some(name) = site_name {
            affixes.note_joined(name, titles());
        }
        Self {
            site,
            home: edition.home,
            affixes,
            title_uses,
            heading_uses,
            pages: pages.len(),
            site_name: site_name.map(|name| cut(name, TITLE_CHARS)),
        }
    }

    /// For the index page of a book or the like inside the site, that part's name.
    pub fn part_name(&self, page: PageId) -> Option<String> {
        let table = &self.site.addresses.table;
        let folder = folder_of(&self.site.pages[page].file);
        let signature = |page: PageId| {
            self.affixes
                .signature(&self.site.pages[page].facts.head.title)
        };
        let name = Some(page)
            .filter(|_| table.index_of(folder) == Some(page))
            .and_then(signature)?;
        let mut outer = folders_around(parent_of(folder)).filter_map(|outer| table.index_of(outer));
        outer
            .all(|index| signature(index) != Some(name))
            .then(|| cut(name, TITLE_CHARS))
    }

    /// `None` for a page with no title of its own.
    pub fn of(&self, page: PageId) -> Option<Sourced> {
        let facts = &self.site.pages[page].facts;
        let (whole, heading) = (
            facts.head.title.as_str(),
            without_anchor_marks(&facts.heading),
        );
        let is_everywhere = |uses: &HashMap<&str, usize>, text: &str| {
            let uses = uses.get(text).copied().unwrap_or(0);
            self.home != Some(page)
                && uses >= 2
                && (uses == self.pages || (uses >= 3 && 2 * uses > self.pages))
        };
        let mut title = without_anchor_marks(self.affixes.strip(whole, heading));
        // A home page titled "Acme | Tools for makers" is "Acme", not its tagline.
        if self.home == Some(page) && !is_phrase(title, Phrase::Home) {
            title = segments(whole)
                .first()
                .filter(|first| self.affixes.is_name(first))
                .unwrap_or(&title);
        }
        let has_title = !title.is_empty()
            && !is_phrase(title, Phrase::NoTitle)
            && !is_everywhere(&self.title_uses, whole);
        let has_heading = !heading.is_empty() && !is_everywhere(&self.heading_uses, &facts.heading);
        let has_this_title = |other: PageId| self.site.pages[other].facts.head.title == whole;
        let is_only_site_name = self.home != Some(page)
            && (self.affixes.is_name(title) || self.home.is_some_and(has_this_title))
            && letters(title) != letters(heading);
        // The page shows this title, so it tells where the theme's additions begin.
        let declared = self
            .site
            .declared
            .page(page)
            .and_then(|it| it.title.as_deref());
        let shown = if has_title && !is_only_site_name {
            title
        } else {
            heading
        };
        let is_better = |own: &&str| self.home != Some(page) && letters(own) != letters(shown);
        if let Some(own) = declared.filter(is_better) {
            // The heading has the title's Markdown rendered.
            let own = if letters(own) == letters(heading) {
                heading
            } else {
                own
            };
            return Some(Origin::FrontMatter.gave(cut(own, TITLE_CHARS)));
        }
        let (text, origin) = match (has_title && !is_only_site_name, has_heading) {
            (true, _) if title == whole => (title, Origin::Title),
            (true, _) => (title, Origin::TitleWithoutAffix),
            (_, true) => (heading, Origin::Heading),
            _ if self.home == Some(page) => (self.site_name.as_deref()?, Origin::Title),
            _ => return None,
        };
        Some(origin.gave(cut(text, TITLE_CHARS)))
    }
}

/// A `#` counts only beside a space, as in "Usage #" but not "C#".
fn without_anchor_marks(title: &str) -> &str {
    let title = title
        .trim_end_matches(['¶', '§', '🔗', '\u{f0c1}', ' '])
        .trim_start_matches(['¶', '🔗', ' ']);
    let title = title.strip_suffix(" #").unwrap_or(title);
    title.strip_prefix("# ").unwrap_or(title)
}
