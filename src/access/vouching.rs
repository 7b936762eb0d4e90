//! Whether a site shows a page to the public at all.
//!
//! Hugo and others never clear their folder, so a page that nothing leads to is likely to be a
//! draft from an earlier build, or a deleted page.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::config::Settings;
use crate::extract::{PageId, Redirect};
use crate::site::{Catalog, CatalogKind, Page, Site, is_contents_page};
use crate::text::is_among;
use crate::util::paths::{folder_of, folders_around, is_index_name, name_of, route_of};
use crate::vocab::names::{ERROR_PAGES, UNRELEASED, is_version_name};

/// Links reach next to nothing if they reach only the home page, or one page in this many.
const NEXT_TO_NOTHING: usize = 5;

/// What shows that a page is public.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voucher {
    /// A chain of links from the home page.
    Links,
    Sitemap,
    Catalog(CatalogKind),
    /// A page that is vouched for links to it, names it as a translation, or is its symlink's target.
    OtherPage,
    /// It is the home page of a language or a released version, in a site with no sitemap.
    Edition,
    /// The project has its source, in a site with no sitemap.
    Source,
    /// llms.toml names it, or sets `list_unlinked`.
    Owner,
    /// The site has nothing by which to tell.
    Assumed,
}

struct Search<'s> {
    site: &'s Site,
    vouchers: Vec<Option<Voucher>>,
}

/// By page.
pub fn by_site(site: &Site, is_held: impl Fn(PageId) -> bool) -> Vec<Option<Voucher>> {
    let mut search = Search {
        site,
        vouchers: vec![None; site.pages.len()],
    };
    let pages = || {
        site.ids()
            .filter(|&page| site.pages[page].is_real() && !is_held(page))
    };
    // An inner site may be a preview, so nothing is presumed of its pages.
    let is_own = |page: &PageId| site.pages[*page].inner_site.is_none();
    let own_pages = || pages().filter(is_own);
    let is_linked = |&page: &PageId| site.pages[page].reach.is_some();
    let is_in_sitemap = |&page: &PageId| site.pages[page].in_sitemap;
    search.add(site.ids().filter(is_linked), Voucher::Links);
    search.add(site.ids().filter(is_in_sitemap), Voucher::Sitemap);

    // Nothing ever leads to a 404 page, so the catalogs are not read for its sake.
    let is_open = |search: &Search<'_>, page: PageId| {
        search.vouchers[page].is_none() && !is_among(route_of(&site.pages[page].file), ERROR_PAGES)
    };
    let mut has_lists = pages().any(|page| is_in_sitemap(&page));
    // An owner who leaves a page out of the sitemap, and links to it nowhere, means to hide it.
    if !has_lists {
        let is_front = |&page: &PageId| opens_edition(site, page);
        let is_public = |&page: &PageId| site.declared.page(page).is_some_and(|it| it.is_public);
        search.add(own_pages().filter(is_front), Voucher::Edition);
        search.add(pages().filter(is_public), Voucher::Source);
        has_lists = site.declared.is_complete;
    }
    let mut unread: Vec<&Catalog> = site.catalogs.iter().collect();
    while pages().any(|page| is_open(&search, page)) {
        let (current, stale) = unread.iter().partition(|it| search.is_current(&it.file));
        let is_menu = |&page: &PageId| {
            let file = &site.pages[page].file;
            is_open(&search, page) && is_contents_page(file) && search.is_current(file)
        };
        let menus: Vec<PageId> = site.ids().filter(is_own).filter(is_menu).collect();
        let named = named_by(site, current);
        if named.is_empty() && menus.is_empty() {
            break;
        }
        search.add(menus.into_iter(), Voucher::Catalog(CatalogKind::MenuData));
        for (kind, pages) in named {
            has_lists |= pages.iter().any(|&page| site.home() != Some(page));
            search.add(pages.into_iter(), Voucher::Catalog(kind));
        }
        unread = stale;
    }

    let is_alias = |&page: &PageId| {
        site.real_page(page)
            .is_some_and(|real| search.vouchers[real].is_some())
    };
    let aliases: Vec<PageId> = site.ids().filter(is_alias).collect();
    search.add(aliases.into_iter(), Voucher::OtherPage);

    let is_reached = |page: &PageId| search.vouchers[*page].is_some();
    let reached = pages().filter(is_reached).count();
    let all = reached + own_pages().filter(|page| !is_reached(page)).count();
    let may_draw_menu = site.home().is_none_or(|home| {
        let home = &site.pages[home];
        home.facts.head.has_scripts || !home.is_real() || home.is_closed
    });
    if !has_lists && may_draw_menu && (reached <= 1 || NEXT_TO_NOTHING * reached <= all) {
        search.add(site.ids().filter(is_own), Voucher::Assumed);
    }
    search.vouchers
}

/// Readers come to such a page by a switcher that a script draws, and no draft has its place.
fn opens_edition(site: &Site, page: PageId) -> bool {
    let Page { file, facts, .. } = &site.pages[page];
    let name = name_of(folder_of(file));
    let primary = |tag: &str| tag.split(['-', '_']).next().map(str::to_ascii_lowercase);
    let is_translated = |linked: PageId| {
        let tail = site.pages[linked].file.strip_prefix(folder_of(file));
        linked != page && tail.is_some_and(|tail| site.addresses.table.page(tail).is_some())
    };
    let is_language = || {
        let of_home = site
            .home()
            .and_then(|home| site.pages[home].facts.language.as_ref());
        let own = facts.language.as_ref().filter(|&own| Some(own) != of_home);
        own.is_some_and(|own| primary(own) == primary(name) || facts.links.all().any(is_translated))
    };
    is_index_name(file) && (is_language() || (is_version_name(name) && !UNRELEASED.contains(&name)))
}

/// The site's `vouchers`, as `list_unlinked` and the pages that llms.toml names change them.
pub fn with_owners_word(
    site: &Site,
    settings: &Settings,
    vouchers: &[Option<Voucher>],
) -> Vec<Option<Voucher>> {
    let config = &settings.config;
    let mut vouchers = vouchers.to_vec();
    for voucher in vouchers
        .iter_mut()
        .filter(|it| **it != Some(Voucher::Links))
    {
        match (config.list_unlinked, *voucher) {
            (Some(false), _) if site.index.is_some() => *voucher = None,
            (Some(_), None | Some(Voucher::Assumed)) => *voucher = Some(Voucher::Owner),
            _ => {}
        }
    }
    let in_sections = config.sections.iter().flat_map(|section| &section.include);
    let names = config
        .pages
        .keys()
        .chain(&config.include)
        .chain(in_sections);
    let names = names.filter(|name| !name.contains('*') && config.list_unlinked.is_none());
    for page in names.filter_map(|name| site.find(name)) {
        if matches!(vouchers[page], None | Some(Voucher::Assumed)) {
            vouchers[page] = Some(Voucher::Owner);
        }
    }
    vouchers
}

/// The pages that these catalogs name. A build leaves the older forms of a fingerprinted file
/// behind, so of those only what all name counts.
fn named_by(site: &Site, catalogs: Vec<&Catalog>) -> Vec<(CatalogKind, Vec<PageId>)> {
    let read: Vec<_> = catalogs
        .par_iter()
        .map(|it| (*it, it.pages(site)))
        .collect();
    let (mut named, mut positions) = (Vec::<(_, Vec<PageId>)>::new(), HashMap::default());
    for (catalog, pages) in read {
        match *positions
            .entry(catalog.without_fingerprint())
            .or_insert(named.len())
        {
            new if new == named.len() => named.push((catalog.kind, pages)),
            known => named[known]
                .1
                .retain(|page| pages.binary_search(page).is_ok()),
        }
    }
    named
}

impl Search<'_> {
    /// Vouches for `pages`, and then for all that they lead to.
    fn add(&mut self, pages: impl Iterator<Item = PageId>, voucher: Voucher) {
        let mut waiting: Vec<PageId> = pages.filter(|&page| self.mark(page, voucher)).collect();
        while let Some(page) = waiting.pop() {
            let page = &self.site.pages[page];
            let (facts, links) = (&page.facts, &page.facts.links);
            let moved = match facts.redirect {
                Some(Redirect::To(target)) => Some(target),
                _ => None,
            };
            // The walk for depth has followed the plain links of the pages that it reached.
            let plain = page
                .reach
                .is_none()
                .then(|| links.all())
                .into_iter()
                .flatten();
            let others = (plain.chain(moved).chain(links.next))
                .chain(facts.canonical)
                .chain(facts.translations.iter().copied());
            let others = others.filter(|_| !page.is_closed);
            waiting.extend(others.filter(|&other| self.mark(other, Voucher::OtherPage)));
        }
    }

    /// Whether the page had no voucher before.
    fn mark(&mut self, page: PageId, voucher: Voucher) -> bool {
        let is_new = self.vouchers[page].is_none();
        self.vouchers[page].get_or_insert(voucher);
        is_new
    }

    /// A file in the folder of a left-over page, such as the feed of a draft's tag, is left over too.
    fn is_current(&self, file: &str) -> bool {
        let table = &self.site.addresses.table;
        let mut folders = folders_around(file).take_while(|folder| !folder.is_empty());
        match folders.find_map(|folder| Some((folder, table.index_of(folder)?))) {
            Some((folder, _)) if is_index_name(file) && folder != folder_of(file) => false,
            Some((_, page)) => self.vouchers[page].is_some(),
            None => !is_index_name(file) || file.matches('/').count() <= 1,
        }
    }
}
