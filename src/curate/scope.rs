//! Some pages of one edition, and the folders that they lie in.

use foldhash::HashMap;

use super::chronology::is_year_or_page;
use super::editions::Editions;
use super::reason::{Exclusions, Reason};
use crate::extract::PageId;
use crate::site::{Page, Site};
use crate::util::paths::{folder_of, folders_around, name_of, route_of};
use crate::util::tally::tally;

pub struct Scope<'s> {
    pub site: &'s Site,
    pub editions: &'s Editions,
    exclusions: &'s Exclusions,
    pub edition: usize,
    /// Sorted. Before selection these are the public pages, and after it the listed ones.
    pub pages: Vec<PageId>,
    /// How many of them each folder holds, at any depth.
    sizes: HashMap<&'s str, usize>,
    /// And how many directly.
    pub members: HashMap<&'s str, usize>,
}

impl<'s> Scope<'s> {
    /// One for each edition, of the pages that `exclusions` does not leave out and that `counts`.
    pub fn all(
        site: &'s Site,
        editions: &'s Editions,
        exclusions: &'s Exclusions,
        counts: impl Fn(PageId) -> bool,
    ) -> Vec<Self> {
        let scope = |edition: usize| {
            let mut pages = editions.all[edition].pages.clone();
            pages.retain(|&page| exclusions[page].is_none() && counts(page));
            let routes = || pages.iter().map(|&page| route_of(&site.pages[page].file));
            Self {
                site,
                editions,
                exclusions,
                edition,
                sizes: tally(routes().flat_map(folders_around)),
                members: tally(routes().map(folder_of)),
                pages,
            }
        };
        (0..editions.all.len()).map(scope).collect()
    }

    pub fn page(&self, page: PageId) -> &'s Page {
        &self.site.pages[page]
    }

    pub fn home(&self) -> Option<PageId> {
        self.editions.all[self.edition].home
    }

    pub fn is_in_edition(&self, page: PageId) -> bool {
        self.editions.index_of(page) == self.edition
    }

    pub fn has(&self, page: PageId) -> bool {
        self.pages.binary_search(&page).is_ok()
    }

    pub fn reason(&self, page: PageId) -> Option<Reason> {
        self.exclusions[page].as_ref().map(|out| out.reason)
    }

    /// Whether a page is held back, so that not even a menu's word for it may be shown.
    pub fn is_held_back(&self, page: PageId) -> bool {
        self.reason(page)
            .is_some_and(|reason| reason.bars() && reason != Reason::Redirect)
    }

    /// The page that a reader of a link ends up with, or the listed one that it repeats.
    pub fn target(&self, linked: PageId) -> PageId {
        let page = self.site.after_redirects(linked);
        self.exclusions[page]
            .as_ref()
            .and_then(|out| out.original)
            .unwrap_or(page)
    }

    /// The folder that a page is in as people see it: `a/` for `a/b/index.html`.
    pub fn folder(&self, page: PageId) -> &'s str {
        folder_of(route_of(&self.page(page).file))
    }

    /// The folders around a page up to its edition's top, the innermost first.
    pub fn folders(&self, page: PageId) -> impl Iterator<Item = &'s str> {
        folders_around(self.folder(page)).take_while(|folder| !self.editions.is_root(folder))
    }

    /// Those of them that are no year, month or page of a list.
    pub fn named_folders(&self, page: PageId) -> impl Iterator<Item = &'s str> {
        (self.folders(page)).filter(|folder| !is_year_or_page(name_of(folder)))
    }

    pub fn size_of(&self, folder: &str) -> usize {
        self.sizes.get(folder).copied().unwrap_or(0)
    }

    /// How many of the pages lie in the folder that this one stands for.
    pub fn size_below(&self, page: PageId) -> usize {
        self.size_of(&[route_of(&self.page(page).file), "/"].concat())
    }

    /// The page that stands for a folder: its index, or the file of its name beside it.
    pub fn page_of(&self, folder: &str) -> Option<PageId> {
        let page = self.site.addresses.table.page(folder)?;
        Some(page).filter(|&page| !self.editions.is_top(page))
    }
}
