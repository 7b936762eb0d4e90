//! Each page's description.

use foldhash::HashMap;

use super::affixes::segments;
use super::{Origin, Sourced};
use crate::access::Access;
use crate::curate::editions::Edition;
use crate::curate::{Exclusions, Reason};
use crate::extract::{Facts, PageId};
use crate::site::Site;
use crate::text::{DESCRIPTION_CHARS, cut, ends_sentence, length, letters};
use crate::util::tally::tally;

/// Text on this many pages describes none of them.
const REPEATED: usize = 3;
const SUMMARY_CHARS: usize = 400;
/// Texts that begin with this much alike are one, and a teaser is of one of a page's first links.
const TEASER_CHARS: usize = 60;
const TEASERS_COMPARED: usize = 12;
/// What may stand between a title and the site's name.
const SEPARATOR_CHARS: usize = 8;

/// The descriptions of one edition.
pub struct Descriptions<'s> {
    site: &'s Site,
    access: &'s Access,
    home: Option<PageId>,
    /// The site's description in the project's config.
    configured: Option<&'s str>,
    /// What the site says of itself: in its config, and in the description and title of its home page.
    taglines: Vec<&'s str>,
    declared_uses: HashMap<&'s str, usize>,
    meta_uses: HashMap<&'s str, usize>,
    lead_uses: HashMap<&'s str, usize>,
    /// How many pages fill their heading into each form of words, as in "Reference for …".
    form_uses: HashMap<(&'s str, &'s str), usize>,
}

impl<'s> Descriptions<'s> {
    pub fn learn(
        site: &'s Site,
        access: &'s Access,
        edition: &Edition,
        exclusions: &Exclusions,
    ) -> Self {
        let reason = |page: PageId| exclusions[page].as_ref().map(|left_out| left_out.reason);
        // Copies and continuations borrow a page's description, which does not make it the site's.
        let borrows = |page: PageId| {
            matches!(
                reason(page),
                Some(Reason::Duplicate | Reason::Pagination | Reason::Print | Reason::Redirect)
            )
        };
        let pages = || edition.pages.iter().copied();
        let metas = pages()
            .filter(|&page| !borrows(page))
            .map(|page| site.pages[page].facts.head.description.as_str());
        let leads = pages()
            .filter(|&page| reason(page).is_none())
            .flat_map(|page| &site.pages[page].facts.opening.leads);
        let forms = pages().filter_map(|page| form_of(&site.pages[page].facts));
        let (lead_uses, (meta_uses, form_uses)) = rayon::join(
            // Collected first, so that `tally` knows how much room to make.
            || tally(leads.map(String::as_str).collect::<Vec<_>>().into_iter()),
            || (tally(metas), tally(forms)),
        );
        let language = site.declared.language_at(edition.home);
        let configured = language.and_then(|language| language.description.as_deref());
        let home = edition.home.map(|home| &site.pages[home].facts.head);
        let in_title = home.iter().flat_map(|head| segments(&head.title));
        let taglines = (home.map(|head| head.description.as_str()).into_iter())
            .chain(configured)
            .chain(in_title)
            .collect();
        Self {
            site,
            access,
            home: edition.home,
            configured,
            taglines,
            declared_uses: tally(pages().filter_map(|page| declared(site, page))),
            meta_uses,
            lead_uses,
            form_uses,
        }
    }

    pub fn of(&self, page: PageId, title: &str) -> Option<Sourced> {
        let facts = &self.site.pages[page].facts;
        if let Some(text) = self.of_source(page, title) {
            return Some(Origin::FrontMatter.gave(cut(text, DESCRIPTION_CHARS)));
        }
        let meta = facts.head.description.as_str();
        let is_the_sites = self.home != Some(page) && self.is_tagline(meta, facts, title);
        let is_repeated = is_the_sites
            || self
                .meta_uses
                .get(meta)
                .is_some_and(|&uses| uses >= REPEATED);
        let from_meta = || {
            let is_teaser = self.home == Some(page) && self.is_teaser(meta, facts);
            let is_usable = is_written(facts)
                && !echoes(meta, facts, title)
                && !is_teaser
                && !self.is_held_back(page, meta);
            is_usable.then(|| Origin::MetaDescription.gave(cut(meta, DESCRIPTION_CHARS)))
        };
        let is_form = form_of(facts)
            .and_then(|form| self.form_uses.get(&form))
            .is_some_and(|&uses| uses >= REPEATED);
        if is_repeated && self.home != Some(page) {
            self.lead(page, title)
        } else if is_repeated || is_form {
            self.lead(page, title).or_else(from_meta)
        } else {
            from_meta().or_else(|| self.lead(page, title))
        }
    }

    /// The home page's description, which may well stand on every page, and in its title.
    pub fn summary(&self, home: PageId, title: &str) -> Option<String> {
        let facts = &self.site.pages[home].facts;
        let meta = &facts.head.description;
        let is_borrowed = self.is_teaser(meta, facts) || self.is_held_back(home, meta);
        let is_usable = is_written(facts) && letters(meta) != letters(title) && !is_borrowed;
        let configured = self
            .configured
            .filter(|text| letters(text) != letters(title));
        let written = (is_usable.then_some(meta.as_str()))
            .or(self.of_source(home, title))
            .or(configured);
        let written = written.map(|text| cut(text, SUMMARY_CHARS));
        written.or_else(|| Some(self.lead(home, title)?.text))
    }

    /// What its front matter says, unless an archetype gave many pages the same.
    fn of_source(&self, page: PageId, title: &str) -> Option<&'s str> {
        let facts = &self.site.pages[page].facts;
        let is_own = |text: &&str| {
            self.declared_uses
                .get(text)
                .is_none_or(|&uses| uses < REPEATED)
                && !is_one_word(text)
                && !echoes(text, facts, title)
        };
        declared(self.site, page).filter(is_own)
    }

    /// Whether a text is only what the site says of itself, with the page's title and the site's
    /// name around it or not.
    fn is_tagline(&self, text: &str, facts: &Facts, title: &str) -> bool {
        let most = length(title).max(length(&facts.head.title))
            + length(&facts.head.site_name)
            + 2 * SEPARATOR_CHARS;
        self.taglines.iter().any(|&tagline| {
            let is_added_to = || {
                let rest = text.replacen(tagline.trim_end_matches('.'), "", 1);
                length(tagline) >= TEASER_CHARS / 3
                    && rest.len() < text.len()
                    && length(&rest) <= most
            };
            text == tagline || is_added_to()
        })
    }

    /// Whether a text on a page that lists others is how one of those describes or opens itself.
    fn is_teaser(&self, text: &str, facts: &Facts) -> bool {
        let opens_alike = |theirs: &str| {
            let same = text
                .chars()
                .zip(theirs.chars())
                .take_while(|(a, b)| a == b)
                .count();
            same >= TEASER_CHARS
                || (!theirs.is_empty()
                    && (text == theirs || (same > TEASER_CHARS / 2 && text.starts_with(theirs))))
        };
        let is_theirs = |other: &Facts| {
            let meta = &other.head.description;
            let is_own = *meta != facts.head.description
                && self
                    .meta_uses
                    .get(meta.as_str())
                    .is_none_or(|&uses| uses < REPEATED);
            // Of two pages that open alike, the one that the other links to is the original.
            let opens = other
                .opening
                .leads
                .first()
                .is_some_and(|lead| opens_alike(lead));
            (is_own && opens_alike(meta))
                || (opens && other.links.in_content().len() < facts.links.in_content().len())
        };
        let mut linked = facts.links.in_content().take(TEASERS_COMPARED);
        linked.any(|page| is_theirs(&self.site.pages[page].facts))
    }

    /// Whether a text on a page is an excerpt of one that is held back.
    fn is_held_back(&self, page: PageId, text: &str) -> bool {
        !self
            .access
            .excerpts
            .origins(self.site, page, text)
            .is_empty()
    }

    fn lead(&self, page: PageId, title: &str) -> Option<Sourced> {
        let facts = &self.site.pages[page].facts;
        let is_own = |lead: &&String| {
            self.lead_uses
                .get(lead.as_str())
                .is_none_or(|&uses| uses < REPEATED)
                && !echoes(lead, facts, title)
                && !self.is_teaser(lead, facts)
                && !self.is_held_back(page, lead)
        };
        let lead = facts.opening.leads.iter().find(is_own)?;
        Some(Origin::Opening.gave(lead.clone()))
    }
}

fn declared(site: &Site, page: PageId) -> Option<&str> {
    site.declared.page(page)?.description.as_deref()
}

fn is_one_word(text: &str) -> bool {
    text.is_ascii() && !text.contains(' ') && !text.ends_with('.')
}

/// What stands before and after the page's name in its meta description.
fn form_of(facts: &Facts) -> Option<(&str, &str)> {
    let names = [&facts.head.title, &facts.heading].into_iter();
    let description = &facts.head.description;
    let mut names = names.filter(|name| (1..=description.len()).contains(&name.len()));
    names.find_map(|name| description.split_once(name.as_str()))
}

/// Whether an author wrote the meta description, where a generator may leave an excerpt, template
/// code, markup or a single stray word.
fn is_written(facts: &Facts) -> bool {
    let meta = &facts.head.description;
    // A dump of the page runs on from its heading into the next block.
    let runs_on = meta
        .strip_prefix(&facts.heading)
        .and_then(|rest| rest.strip_prefix(' '));
    let is_dump = !ends_sentence(meta)
        && runs_on.is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_uppercase() || c.is_numeric())
                && length(rest) > TEASER_CHARS / 2
        });
    !(is_one_word(meta)
        || is_dump
        || ["{{", "{%", "<p>", "<p ", "<div"]
            .iter()
            .any(|code| meta.starts_with(code))
        || facts.opening.meta_is_excerpt)
}

/// Whether the text says no more than the page's title, with the site's name or without.
fn echoes(text: &str, facts: &Facts, title: &str) -> bool {
    let titles = [title, &facts.head.title, &facts.heading];
    let most = length(&facts.head.site_name) + SEPARATOR_CHARS;
    if titles
        .iter()
        .all(|title| length(text) > length(title) + most)
    {
        return false;
    }
    let text = letters(text);
    let with_name = letters(title) + &letters(&facts.head.site_name);
    text == with_name
        || titles[..2]
            .iter()
            .any(|title| letters(title).contains(&text))
        || (text == letters(&facts.heading) && text.contains(&letters(title)))
}
