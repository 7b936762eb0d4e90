//! Chooses, for each page, the menu that says best where it stands.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use crate::extract::{Menu, PageId};
use crate::site::paths::{folder_of, parent_of};
use crate::site::{Site, is_contents_page};

/// A menu that this many pages share is the site's, though it may not hold them.
const SHARED: usize = 3;

/// A menu of the site, with its tree spelled out.
pub struct SiteMenu<'s> {
    pub menu: &'s Menu,
    /// By item: the group that it is in.
    pub parents: Vec<Option<u32>>,
    /// By item: its place among its siblings.
    pub ordinals: Vec<u32>,
    /// The folder that most of its pages are in.
    pub scope: &'s str,
    /// Shared by the menus that differ only in which groups are unfolded. Larger menus are first.
    pub rank: usize,
    pub is_tree: bool,
    /// Whether it is a list in a home page's content, which counts only when nothing else does.
    pub is_weak: bool,
}

/// An item of one of the site's menus.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub menu: usize,
    pub item: usize,
    /// Whether the menu stands on the page itself, where its groups are unfolded.
    pub is_own: bool,
}

pub struct Menus<'s> {
    pub all: Vec<SiteMenu<'s>>,
    /// By page.
    pub spots: Vec<Option<Spot>>,
}

impl<'s> Menus<'s> {
    /// `stands_for` gives the page that a reader of a link ends up with.
    pub fn choose(site: &'s Site, stands_for: impl Fn(PageId) -> PageId) -> Self {
        let stands_for: Vec<PageId> = site.ids().map(stands_for).collect();
        let dates: Vec<_> = site.pages.iter().map(|page| page.date).collect();
        let mut menus = Self {
            all: Vec::new(),
            spots: vec![None; site.pages.len()],
        };
        let mut scores = vec![None; site.pages.len()];
        for (menu, owners) in distinct_menus(site) {
            let pages = || menu.items.iter().filter_map(|item| item.page());
            let is_owner = |page: PageId| owners.binary_search(&page).is_ok();
            let is_contents = owners
                .iter()
                .take(SHARED)
                .any(|&owner| is_contents_page(&site.pages[owner].file));
            let is_sites =
                menu.is_content || is_contents || owners.len() >= SHARED || pages().any(is_owner);
            if !is_sites || lists_recent_posts(pages().filter_map(|page| dates[page])) {
                continue;
            }
            let is_weak = menu.is_content && !is_contents;
            for (position, item) in menu.items.iter().enumerate() {
                let Some(linked) = item.page() else { continue };
                let is_own = is_owner(linked) && !menu.is_content;
                let score = Some((
                    !is_weak,
                    item.level > 0 && is_own,
                    item.level > 0,
                    is_own,
                    menu.items.len(),
                    item.level,
                ));
                let is_group = menu
                    .items
                    .get(position + 1)
                    .is_some_and(|next| next.level > item.level);
                for page in [linked, if is_group { linked } else { stands_for[linked] }] {
                    if score > scores[page] {
                        scores[page] = score;
                        menus.spots[page] = Some(Spot {
                            menu: menus.all.len(),
                            item: position,
                            is_own,
                        });
                    }
                }
            }
            menus.all.push(SiteMenu::new(site, menu, is_weak));
        }
        menus.rank();
        menus
    }

    fn rank(&mut self) {
        let top_labels = |menu: &'s Menu| {
            menu.items
                .iter()
                .filter(|item| item.level == 0)
                .map(|item| &*item.label)
                .collect::<Vec<_>>()
        };
        let mut by_size: Vec<usize> = (0..self.all.len()).collect();
        by_size.sort_by_key(|&menu| {
            (
                self.all[menu].is_weak,
                Reverse(self.all[menu].menu.items.len()),
            )
        });
        let mut ranks: HashMap<Vec<&str>, usize> = HashMap::default();
        for menu in by_size {
            let next = ranks.len();
            self.all[menu].rank = *ranks.entry(top_labels(self.all[menu].menu)).or_insert(next);
        }
    }
}

impl<'s> SiteMenu<'s> {
    fn new(site: &'s Site, menu: &'s Menu, is_weak: bool) -> Self {
        let mut parents = Vec::with_capacity(menu.items.len());
        let mut ordinals: Vec<u32> = Vec::with_capacity(menu.items.len());
        // The latest item at each level.
        let mut open: Vec<usize> = Vec::new();
        for (position, item) in menu.items.iter().enumerate() {
            ordinals.push(
                open.get(item.level as usize)
                    .map_or(0, |&sibling| ordinals[sibling] + 1),
            );
            open.truncate(item.level as usize);
            parents.push(open.last().map(|&parent| parent as u32));
            open.push(position);
        }
        let nested = parents.iter().flatten().count();
        let mut pages: Vec<PageId> = menu.items.iter().filter_map(|item| item.page()).collect();
        pages.sort_unstable();
        Self {
            menu,
            parents,
            ordinals,
            scope: main_folder(site, &pages),
            rank: 0,
            is_tree: nested >= 2,
            is_weak,
        }
    }
}

/// Each menu once, with the sorted pages that carry it, the home page's first.
fn distinct_menus(site: &Site) -> Vec<(&Menu, Vec<PageId>)> {
    let mut positions: HashMap<*const Menu, usize> = HashMap::default();
    let mut menus: Vec<(&Menu, Vec<PageId>)> = Vec::new();
    for (id, page) in site
        .pages
        .iter()
        .enumerate()
        .filter(|(_, page)| page.blocked_by.is_none())
    {
        for menu in &page.facts.menus {
            let position = *positions.entry(Arc::as_ptr(menu)).or_insert(menus.len());
            if position == menus.len() {
                menus.push((menu, Vec::new()));
            }
            menus[position].1.push(id);
        }
    }
    menus.sort_by_cached_key(|(_, owners)| {
        owners.iter().map(|&owner| site.pages[owner].rank()).min()
    });
    menus
}

/// "Recent posts" names no section, and holds only a few of the posts.
fn lists_recent_posts<D: Ord>(dates: impl Iterator<Item = D>) -> bool {
    let dates: Vec<D> = dates.collect();
    dates.len() >= 3 && dates.first() > dates.last() && dates.is_sorted_by(|a, b| a >= b)
}

/// The deepest folder that holds three in four of the pages. They are sorted, so it holds the median.
fn main_folder<'s>(site: &'s Site, pages: &[PageId]) -> &'s str {
    let file = |page: &PageId| site.pages[*page].file.as_str();
    let mut folder = pages
        .get(pages.len() / 2)
        .map_or("", |median| folder_of(file(median)));
    loop {
        let start = pages.partition_point(|page| file(page) < folder);
        let inside = pages[start..].partition_point(|page| file(page).starts_with(folder));
        if 4 * inside >= 3 * pages.len() {
            return folder;
        }
        folder = parent_of(folder);
    }
}
