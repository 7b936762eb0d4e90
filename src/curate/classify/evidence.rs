//! One page, with the measures that several signs share.

use foldhash::HashSet;

use super::survey::{LINKS_COMPARED, ONE_LINE, ONE_PARAGRAPH, Survey, is_taxonomy_name};
use crate::curate::scope::Scope;
use crate::curate::wording::segments;
use crate::extract::{Facts, PageId, Shape};
use crate::project::Kind;
use crate::site::Page;
use crate::text::{Date, is_phrase, length};
use crate::util::paths::{folder_of, name_of, route_of, slug_of};
use crate::vocab::{Phrase, names};

/// A page that repeats this many others is the site in one, whatever its headings.
const MANY_GATHERED: usize = 10;

pub struct Evidence<'e> {
    pub survey: &'e Survey<'e, 'e>,
    pub scope: &'e Scope<'e>,
    pub id: PageId,
    pub page: &'e Page,
    pub facts: &'e Facts,
    pub shape: &'e Shape,
    pub route: &'e str,
    pub slug: &'e str,
    /// The part of its `<title>` that is its own.
    pub title: &'e str,
    /// How many pages its content links to.
    pub links: usize,
    /// Characters of its own prose, and of other pages' titles and excerpts.
    pub own: u32,
    pub of_others: u32,
    pub opens_with_excerpt: bool,
}

impl<'e> Evidence<'e> {
    pub fn new(survey: &'e Survey<'e, 'e>, id: PageId) -> Self {
        let (scope, page) = (survey.scope, survey.scope.page(id));
        let (facts, shape) = (&page.facts, &page.facts.shape);
        // A logo's link makes no list.
        let leads_home = |other| scope.editions.is_top(other);
        let links = match facts.links.in_content().all(leads_home) {
            true => 0,
            false => facts.links.in_content().len(),
        };
        let opening = facts.paragraphs.first();
        let opens_alike = |other| {
            !scope.is_held_back(other) && scope.page(other).facts.paragraphs.first() == opening
        };
        let has_intro = shape.teasers > 0 && shape.introduction >= ONE_LINE;
        let opens_with_excerpt = opening.is_some()
            && !has_intro
            && facts
                .links
                .in_content()
                .take(LINKS_COMPARED)
                .any(opens_alike);
        // Long text below a single linked heading is the page's own, unless the other page has it too.
        let is_guide = links <= 1 && !opens_with_excerpt && shape.teasers > ONE_PARAGRAPH;
        let below_heading = if is_guide { shape.teasers } else { 0 };
        let mut titles = segments(&facts.head.title).into_iter();
        Self {
            survey,
            scope,
            id,
            page,
            facts,
            shape,
            route: route_of(&page.file),
            slug: slug_of(&page.file),
            title: titles
                .find(|part| !survey.site_names.contains(part))
                .unwrap_or(&facts.heading),
            links,
            own: shape.prose - shape.prose_in_items + below_heading,
            of_others: shape.link_text + shape.teasers - below_heading,
            opens_with_excerpt,
        }
    }

    pub fn is_called(&self, kind: Phrase) -> bool {
        is_phrase(self.slug, kind) || self.is_titled(kind)
    }

    pub fn is_titled(&self, kind: Phrase) -> bool {
        is_phrase(self.title, kind) || is_phrase(&self.facts.heading, kind)
    }

    /// A site with no folders writes `tag_clay.html`.
    pub fn has_taxonomy_prefix(&self) -> bool {
        let parts = self.slug.split_once(['_', '-']);
        parts.is_some_and(|(prefix, _)| is_phrase(prefix, Phrase::Taxonomy))
    }

    pub fn is_at_top(&self) -> bool {
        self.scope.editions.is_root(folder_of(self.route))
    }

    /// The name of the folder that it is in.
    pub fn folder_name(&self) -> &str {
        name_of(folder_of(self.route))
    }

    pub fn is_in_folder(&self, is_named: impl Fn(&str) -> bool) -> bool {
        folder_of(&self.page.file).split('/').any(is_named)
    }

    pub fn is_under(&self, kind: Phrase) -> bool {
        (self.scope.folders(self.id)).any(|folder| is_phrase(name_of(folder), kind))
    }

    pub fn is_declared(&self, kind: Kind) -> bool {
        (self.scope.site.declared.page(self.id)).is_some_and(|declared| declared.kind == kind)
    }

    /// Whether most of its first links, leaving aside those to tags, lead to such pages.
    pub fn lists(&self, is_such: impl Fn(&Page) -> bool) -> bool {
        // A row of links that many lists share may have been taken for the theme's.
        let count = if self.links > 0 {
            self.links
        } else {
            usize::MAX
        };
        let linked = self
            .facts
            .links
            .near_content()
            .take(count.min(4 * LINKS_COMPARED));
        let linked = linked.filter(|&other| !self.is_tag_or_home(other));
        let (such, all) = linked.fold((0, 0), |(such, all), other| {
            (such + usize::from(is_such(self.scope.page(other))), all + 1)
        });
        2 * such > all
    }

    /// Whether it lists the pages below it, or most of another folder.
    pub fn lists_folder(&self) -> bool {
        let is_below = |other: &Page| {
            other
                .file
                .strip_prefix(self.route)
                .is_some_and(|rest| rest.starts_with('/'))
        };
        let lists_other = |folder: &str| {
            2 * self.links > self.scope.size_of(folder)
                && !self.page.file.starts_with(folder)
                && self.lists(|other| other.file.starts_with(folder))
        };
        let first = self.facts.links.in_content().next();
        first.is_some_and(|first| {
            self.lists(is_below) || self.scope.folders(first).next().is_some_and(lists_other)
        })
    }

    pub fn is_tag_or_home(&self, other: PageId) -> bool {
        self.scope.editions.is_top(other)
            || (self.scope.folders(other).next()).is_some_and(|folder| {
                is_taxonomy_name(name_of(folder)) && !self.page.file.starts_with(folder)
            })
    }

    pub fn says_nothing(&self) -> bool {
        let words = self.shape.prose + self.shape.scraps;
        // A theme may set the title in a plain box.
        let is_only_title = self.facts.heading.is_empty() && words <= length(self.title) as u32;
        (words == 0 || is_only_title)
            && self.shape.code + self.of_others + self.own.min(self.shape.teasers) == 0
    }

    /// Its path without the number that it ends in, as `blog/page` for `blog/page/2`.
    pub fn before_number(&self) -> Option<&str> {
        let stem = self.route.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.len() < self.route.len()).then(|| stem.trim_end_matches(['/', '-', '_']))
    }

    pub fn has_page_number(&self) -> bool {
        (self.before_number())
            .is_some_and(|stem| &stem[folder_of(stem).len()..] == names::PAGINATION)
    }

    /// Whether it is numbered, and has the title of the page that would be number one.
    pub fn continues_list(&self) -> bool {
        let has_its_title = |path: &str| {
            let first = self
                .scope
                .site
                .addresses
                .table
                .page(path)
                .filter(|&first| first != self.id);
            first.is_some_and(|first| {
                self.scope.page(first).facts.head.title == self.facts.head.title
            })
        };
        (self.before_number()).is_some_and(|stem| {
            self.of_others > 0 && (has_its_title(stem) || has_its_title(folder_of(stem)))
        })
    }

    /// Whether its path ends in a year, or in a month as `2024/05/` does.
    pub fn is_period(&self) -> bool {
        let is_year = self.links > 0
            && self
                .slug
                .parse()
                .is_ok_and(|year: u16| (1990..2100).contains(&year));
        let mut names = self.route.rsplit('/');
        let mut is_number = |digits: usize| {
            (names.next()).is_some_and(|name| name.len() == digits && name.parse::<u16>().is_ok())
        };
        (is_number(2) && is_number(4)) || is_year
    }

    /// Whether one name in its path is a whole date and holds other pages too, as a version does.
    pub fn is_in_dated_folder(&self) -> bool {
        let mut folders = self.scope.folders(self.id);
        folders.any(|folder| {
            Date::find_iso(name_of(folder)).is_some() && self.scope.size_of(folder) > 1
        })
    }

    /// How many shorter pages open with one of its paragraphs.
    pub fn gathered(&self) -> usize {
        let paragraphs = &self.facts.paragraphs;
        if paragraphs.len() < 2 {
            return 0;
        }
        let opened = paragraphs
            .iter()
            .filter_map(|hash| self.survey.openers.get(hash));
        let is_part =
            |other: &&PageId| self.scope.page(**other).facts.paragraphs.len() < paragraphs.len();
        opened.filter(is_part).collect::<HashSet<_>>().len()
    }

    /// Whether it holds many others, or much of a small site under headings that part it.
    pub fn gathers_many(&self) -> bool {
        let least = match self.shape.parts {
            0 | 1 => MANY_GATHERED,
            _ => (self.survey.openers.len() / 3).clamp(3, MANY_GATHERED),
        };
        let gathered = self.gathered();
        gathered >= least && 2 * gathered >= self.shape.parts as usize
    }
}
