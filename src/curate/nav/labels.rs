//! What the site's top menus call the pages and folders that they lead to.

use foldhash::{HashMap, HashSet};

use super::menu::SiteMenu;
use crate::curate::chronology::is_year_or_page;
use crate::curate::scope::Scope;
use crate::extract::PageId;
use crate::index::contents::Source;
use crate::text::{is_phrase, length, letters, opens_with};
use crate::util::paths::{folder_of, folders_around, name_of, parent_of};
use crate::util::tally::tally;
use crate::vocab::Phrase;

/// A menu that holds half of the pages that show it, or of this many, is a table of contents. Its
/// inner items name no part of the site.
const BAR_ITEMS: usize = 40;

#[derive(Default)]
pub struct Labels<'s> {
    /// In the order of the menus, the most widely shown first.
    pub pages: Vec<(PageId, &'s str)>,
    by_page: HashMap<PageId, &'s str>,
    by_folder: HashMap<&'s str, &'s str>,
    /// The pages that the menu on the home page and most others leads to.
    in_bar: HashSet<PageId>,
}

impl<'s> Labels<'s> {
    pub fn read(scope: &Scope<'s>, menus: &[SiteMenu<'s>]) -> Self {
        let all = menus;
        let mut menus: Vec<_> = menus
            .iter()
            .filter(|menu| menu.source != Source::HomeList && !menu.is_local(scope))
            .collect();
        menus.sort_by_key(|menu| (std::cmp::Reverse(menu.owners.len()), menu.items.len()));
        // A link that opens a sidebar of several folders names all of that, not its own folder.
        let largest = menus.iter().max_by_key(|menu| menu.items.len());
        let mut in_largest: Vec<PageId> = largest.iter().flat_map(|menu| menu.pages()).collect();
        in_largest.sort_unstable();
        let sizes = tally(
            in_largest
                .iter()
                .flat_map(|&page| folders_around(&scope.page(page).file)),
        );
        let opens_more = |linked: PageId, folder: &str| {
            let inside = sizes.get(folder).copied().unwrap_or(0);
            inside > 1 && 2 * inside < in_largest.len() && in_largest.binary_search(&linked).is_ok()
        };
        let mut labels = Self::default();
        for menu in &menus {
            // For each folder, the menu's only way into it.
            let mut ways_in: HashMap<&str, Option<usize>> = HashMap::default();
            for (at, item) in menu.items.iter().enumerate() {
                let Some(linked) = item.linked else { continue };
                let folders = folders_around(&scope.page(linked).file);
                for folder in folders.take_while(|folder| !scope.editions.is_root(folder)) {
                    let is_same = |way: &usize| menu.items[*way].linked == item.linked;
                    ways_in
                        .entry(folder)
                        .and_modify(|way| *way = way.filter(is_same))
                        .or_insert(Some(at));
                }
            }
            let is_on_home = scope
                .home()
                .is_none_or(|home| menu.owners.binary_search(&home).is_ok());
            let is_bar = is_on_home && 3 * menu.owners.len() >= 2 * scope.pages.len();
            let names = |at: usize| {
                let item = &menu.items[at];
                let is_top = item.parent.is_none()
                    || 2 * menu.items.len() < menu.owners.len().max(BAR_ITEMS);
                let linked = item
                    .linked
                    .filter(|&page| is_top && !scope.is_held_back(page))?;
                (is_name(item.label) && (item.is_group || !is_first_chapter(scope, menu, linked)))
                    .then_some((linked, item.label))
            };
            for (linked, label) in (0..menu.items.len()).filter_map(names) {
                let page = if scope.editions.is_top(linked) {
                    scope.target(linked)
                } else {
                    linked
                };
                labels.by_page.entry(page).or_insert(label);
                labels.pages.push((page, label));
                if is_bar {
                    labels.in_bar.insert(page);
                }
            }
            for (folder, way) in ways_in {
                let index = scope
                    .page_of(folder)
                    .filter(|&index| scope.page(index).is_real());
                if let Some((linked, label)) = way.and_then(names)
                    && index.is_none()
                    && !opens_more(linked, folder)
                    && scope.editions.is_root(parent_of(folder))
                {
                    labels.by_folder.entry(folder).or_insert(label);
                }
            }
        }
        // A script may draw a menu that the project declares.
        let project = scope.site.declared.language_at(scope.home());
        let declared = project.iter().flat_map(|it| &it.menus).flatten();
        for entry in declared.filter(|entry| is_name(&entry.label)) {
            let is_new =
                |page: &PageId| !scope.is_held_back(*page) && !labels.by_page.contains_key(page);
            if let Some(page) = entry.page.filter(is_new) {
                labels.by_page.insert(page, &entry.label);
                labels.pages.push((page, &entry.label));
            }
        }
        // A home page may be the site's only menu.
        let on_home = all.iter().filter(|menu| menu.source == Source::HomeList);
        for item in on_home.flat_map(|menu| &menu.items) {
            let Some(linked) = item.linked.filter(|&page| !scope.is_held_back(page)) else {
                continue;
            };
            let folder = folder_of(&scope.page(linked).file);
            let heads_folder = scope.page_of(folder) == Some(linked) && scope.size_of(folder) > 0;
            let is_its_name = letters(item.label).starts_with(&letters(name_of(folder)))
                && length(item.label) <= 3 * length(name_of(folder));
            if heads_folder && is_its_name {
                labels.by_page.entry(linked).or_insert(item.label);
            }
        }
        labels
    }

    pub fn to_page(&self, page: PageId) -> Option<&'s str> {
        self.by_page.get(&page).copied()
    }

    /// The one page of a kind that the top bar leads to, with its word for it.
    pub fn way_into(&self, is_of_kind: impl Fn(PageId) -> bool) -> Option<(PageId, &'s str)> {
        let mut ways = self.in_bar.iter().filter(|&&page| is_of_kind(page));
        let &way = ways.next().filter(|_| ways.next().is_none())?;
        Some((way, self.to_page(way)?))
    }

    pub fn to_folder(&self, scope: &Scope<'s>, folder: &str) -> Option<&'s str> {
        let to_index = scope.page_of(folder).and_then(|index| self.to_page(index));
        to_index.or(self.by_folder.get(folder).copied())
    }
}

/// "More" and "2024" lead somewhere, but do not say what is there.
fn is_name(label: &str) -> bool {
    !label.is_empty()
        && !is_year_or_page(label)
        && opens_with(label, Phrase::MoreOpener).is_none()
        && !is_phrase(label, Phrase::More)
}

/// Whether a page is that of the one folder which shows a menu, and stands there among its chapters.
fn is_first_chapter(scope: &Scope<'_>, menu: &SiteMenu<'_>, page: PageId) -> bool {
    let folder = folder_of(&scope.page(page).file);
    let is_inside = |owner: Option<&PageId>| {
        owner.is_some_and(|&owner| scope.page(owner).file.starts_with(folder))
    };
    scope.page_of(folder) == Some(page)
        && is_inside(menu.owners.first())
        && is_inside(menu.owners.last())
        && menu.pages().count() >= menu.owners.len() / 2
}
