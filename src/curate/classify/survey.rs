//! What the pages of an edition show together, which no single page does.

use foldhash::{HashMap, HashSet};

use crate::curate::chronology::{has_other_order, is_newest_first};
use crate::curate::nav::{Navigation, SiteMenu};
use crate::curate::scope::Scope;
use crate::curate::wording::segments;
use crate::extract::PageId;
use crate::index::contents::Source;
use crate::site::Page;
use crate::text::is_phrase;
use crate::util::paths::{folder_of, name_of, route_of};
use crate::util::tally::tally;
use crate::vocab::Phrase;

// Characters of a page's own prose.
pub const ONE_LINE: u32 = 60;
pub const FEW_LINES: u32 = 200;
pub const ONE_PARAGRAPH: u32 = 500;
/// How many of a page's links are followed to see what it lists.
pub const LINKS_COMPARED: usize = 16;
/// A box of recent posts holds at most this many.
const BOX_ITEMS: usize = 10;

pub struct Survey<'e, 's> {
    pub scope: &'e Scope<'s>,
    /// Whether most pages have the theme's text, and whether links or the sitemap reach most.
    /// Only then does it say something of a page that it is not so.
    pub has_theme: bool,
    pub is_linked: bool,
    pub has_sitemap: bool,
    /// The parts of the home page's title, which name the site and not a page.
    pub site_names: Vec<&'s str>,
    pub title_uses: HashMap<&'s str, usize>,
    /// For the hash of each first paragraph, the shortest page that it opens.
    pub openers: HashMap<u64, PageId>,
    pub home_paragraphs: HashSet<u64>,
    folders: HashMap<&'s str, Folder>,
    /// By page: how many pages link to it.
    pub linked_from: Vec<u32>,
    pub in_menu: HashSet<PageId>,
    /// In a menu that is a table of contents, and no mere bar or box.
    pub in_contents: HashSet<PageId>,
    /// Dated pages that a menu holds as chapters: most of their folder, and not by date.
    pub chapters: HashSet<PageId>,
    /// Dated pages that some list shows newest first.
    pub in_dated_list: HashSet<PageId>,
    /// Dated pages that their folder's page shows in another order.
    pub in_other_order: HashSet<PageId>,
    pub in_feed: HashSet<PageId>,
}

/// Counts of the pages right in one folder.
#[derive(Default, Clone, Copy)]
pub struct Folder {
    pub pages: usize,
    pub dated: usize,
    pub terms: usize,
    /// These two count at any depth.
    pub linked: usize,
    pub fragments: usize,
    pub all: usize,
}

impl<'e, 's> Survey<'e, 's> {
    pub fn new(scope: &'e Scope<'s>, navigation: &Navigation<'_>) -> Self {
        let pages = || scope.pages.iter().map(|&page| scope.page(page));
        let holds_for_most = |test: &dyn Fn(&Page) -> bool| {
            2 * pages().filter(|page| test(page)).count() > scope.pages.len()
        };
        let home = scope.home().map(|home| &scope.page(home).facts);
        let entries = scope.site.feeds.iter().flat_map(|feed| &feed.entries);
        let mut survey = Self {
            scope,
            has_theme: holds_for_most(&|page| page.facts.shape.has_theme),
            is_linked: holds_for_most(&|page| page.reach.is_some()),
            has_sitemap: holds_for_most(&|page| page.in_sitemap),
            site_names: home
                .map(|home| segments(&home.head.title))
                .unwrap_or_default(),
            title_uses: tally(pages().map(|page| page.facts.head.title.as_str())),
            openers: HashMap::default(),
            home_paragraphs: home
                .iter()
                .flat_map(|home| &home.paragraphs)
                .copied()
                .collect(),
            folders: HashMap::default(),
            linked_from: vec![0; scope.site.pages.len()],
            in_menu: HashSet::default(),
            in_contents: HashSet::default(),
            chapters: HashSet::default(),
            in_dated_list: HashSet::default(),
            in_other_order: HashSet::default(),
            in_feed: entries.map(|&(page, _)| page).collect(),
        };
        let all = scope.editions.all[scope.edition].pages.iter();
        for &page in all.filter(|&&page| scope.reason(page).is_none()) {
            survey.count(page);
            survey.read_list(page);
        }
        let menus = navigation.menus_of(scope);
        for menu in menus.iter().filter(|menu| menu.source != Source::HomeList) {
            survey.read_menu(menu);
        }
        survey
    }

    pub fn folder(&self, folder: &str) -> Folder {
        self.folders.get(folder).copied().unwrap_or_default()
    }

    /// The folder of a page's peers: its own, or the nearest around it that is no year or month.
    pub fn named_folder(&self, page: PageId) -> &'s str {
        self.scope.named_folders(page).next().unwrap_or("")
    }

    fn count(&mut self, id: PageId) {
        let (scope, page) = (self.scope, self.scope.page(id));
        (page.facts.links.all()).for_each(|linked| self.linked_from[linked] += 1);
        if let Some(&first) = page.facts.paragraphs.first() {
            let opener = self.openers.entry(first).or_insert(id);
            if page.facts.paragraphs.len() < scope.page(*opener).facts.paragraphs.len() {
                *opener = id;
            }
        }
        if scope.editions.is_top(id) {
            return;
        }
        let (is_term, shape) = (self.looks_like_term(id), &page.facts.shape);
        let folder = self.folders.entry(self.named_folder(id)).or_default();
        folder.pages += 1;
        folder.dated += usize::from(page.date.is_some());
        folder.terms += usize::from(is_term);
        if let Some(top) = top_folder(scope, id) {
            let top = self.folders.entry(top).or_default();
            top.all += 1;
            top.linked += usize::from(page.reach.is_some());
            top.fragments += usize::from(
                !shape.has_head || (self.has_theme && !shape.has_theme && shape.prose < FEW_LINES),
            );
        }
    }

    /// Whether a page is little but links out of its folder, as that of a tag is in any language.
    fn looks_like_term(&self, id: PageId) -> bool {
        let (scope, page) = (self.scope, self.scope.page(id));
        let (shape, folder) = (&page.facts.shape, scope.folder(id));
        let is_bare = shape.code == 0 && shape.prose - shape.prose_in_items < ONE_LINE;
        let is_named = is_taxonomy_name(name_of(folder));
        let leads_out = || {
            page.facts
                .links
                .in_content()
                .any(|other| !scope.page(other).file.starts_with(folder))
        };
        !scope.editions.is_root(folder)
            && ((is_named && is_bare && !shape.has_media)
                || ((is_named
                    || (is_bare
                        && shape.scraps < FEW_LINES + shape.link_text + shape.teasers
                        && leads_out()))
                    && self.is_linked_back(id)))
    }

    /// Whether most pages that this one lists, outside its folder, link to it beside their text, as
    /// posts do to their tags.
    pub fn is_linked_back(&self, id: PageId) -> bool {
        let (scope, folder) = (self.scope, self.scope.folder(id));
        let is_outside = |other: &PageId| {
            !scope.editions.is_top(*other)
                && scope.folder(*other) != folder
                && scope.page_of(folder) != Some(*other)
                && !scope
                    .page(*other)
                    .file
                    .starts_with(route_of(&scope.page(id).file))
                && !scope
                    .folders(*other)
                    .any(|around| is_taxonomy_name(name_of(around)))
        };
        let links = &scope.page(id).facts.links;
        let near = links.near_content().take(LINKS_COMPARED);
        let mut listed: Vec<PageId> = near.filter(is_outside).collect();
        // The link of a list's only post may have been taken for the page's heading.
        if listed.is_empty() && is_taxonomy_name(name_of(folder)) {
            let dated = links
                .all()
                .filter(|&other| scope.page(other).date.is_some());
            listed.extend(dated.take(LINKS_COMPARED).filter(is_outside));
        }
        let links_back = |other: &Page| match other.date {
            Some(_) => other.facts.links.all().any(|back| back == id),
            None => other.facts.links.near_content().any(|back| back == id),
        };
        let (mut back, mut all) = (0, 0);
        for other in listed {
            back += usize::from(links_back(scope.page(other)));
            all += 1;
        }
        back > 0 && 2 * back >= all
    }

    fn read_list(&mut self, id: PageId) {
        let (scope, facts) = (self.scope, &self.scope.page(id).facts);
        let is_dated = |&page: &PageId| {
            scope.page(page).date.is_some() && scope.has(page) && !self.heads_folder(page)
        };
        let dated: Vec<PageId> = facts.links.in_content().filter(is_dated).collect();
        let is_list = scope.editions.is_top(id)
            || scope.page(id).date.is_none()
            || facts.shape.prose < ONE_PARAGRAPH;
        if is_list
            && (is_newest_first(scope.site, &dated)
                || (dated.len() <= 2 && facts.shape.teasers > 0))
        {
            self.in_dated_list.extend(&dated);
        } else if self.heads_folder(id) {
            let inside = route_of(&scope.page(id).file);
            let own: Vec<PageId> = dated
                .into_iter()
                .filter(|&page| scope.page(page).file.starts_with(inside))
                .collect();
            if has_other_order(scope.site, &own) {
                self.in_other_order.extend(own);
            }
        }
    }

    fn read_menu(&mut self, menu: &SiteMenu<'_>) {
        let scope = self.scope;
        let is_dated = |page: &PageId| scope.page(*page).date.is_some();
        let mut pages = Vec::new();
        for siblings in menu.sibling_sets() {
            let linked = siblings.iter().filter_map(|&at| menu.items[at].page);
            let linked: Vec<PageId> = linked.collect();
            let dated: Vec<PageId> = linked.iter().copied().filter(is_dated).collect();
            // A box of recent posts gives them no place.
            let is_box = dated.len() > 2
                && is_newest_first(scope.site, &dated)
                && dated.iter().all(|page| self.in_dated_list.contains(page));
            pages.extend(
                linked
                    .into_iter()
                    .filter(|page| !(is_box && is_dated(page))),
            );
        }
        self.in_menu.extend(&pages);
        if 2 * pages.len() >= menu.owners.len() {
            self.in_contents.extend(&pages);
        }
        let mut by_folder: HashMap<&str, Vec<PageId>> = HashMap::default();
        for page in menu
            .pages()
            .filter(|&page| is_dated(&page) && !self.heads_folder(page))
        {
            by_folder
                .entry(self.named_folder(page))
                .or_default()
                .push(page);
        }
        for (folder, held) in by_folder {
            // A box may well hold all of a small blog, in any order.
            let may_be_box = held.len() <= BOX_ITEMS
                && menu.owners.len() > held.len() + 2
                && held.iter().all(|page| self.in_dated_list.contains(page));
            let is_blog = may_be_box || (held.len() > 3 && is_newest_first(scope.site, &held));
            if 3 * held.len() >= 2 * self.folder(folder).dated && !is_blog {
                self.chapters.extend(held);
            }
        }
    }

    /// Whether other pages lie in the folder that this one stands for.
    pub fn heads_folder(&self, page: PageId) -> bool {
        self.scope.size_below(page) > 0
    }
}

/// The outermost folder around a page's file.
pub fn top_folder<'s>(scope: &Scope<'s>, page: PageId) -> Option<&'s str> {
    let own =
        Some(folder_of(&scope.page(page).file)).filter(|folder| !scope.editions.is_root(folder));
    scope.folders(page).last().or(own)
}

pub fn is_taxonomy_name(name: &str) -> bool {
    let mut endings = Phrase::TaxonomyEnding.all().iter();
    is_phrase(name, Phrase::Taxonomy) || endings.any(|end| name.ends_with(end))
}
