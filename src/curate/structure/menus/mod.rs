//! The site's menus, each as all its pages show it to be.

mod merge;
mod steady;

use std::sync::Arc;

use foldhash::HashMap;

pub use steady::SiteMenu;

use super::scene::Scene;
use crate::contents::Source;
use crate::curate::Reason;
use crate::extract::{Menu, PageId};
use crate::paths::{common_folder, route_of};
use crate::site::is_contents_page;
use merge::{Form, Merged, merge};

/// A menu that this many pages share is the site's, though it may not hold them.
const SHARED: usize = 3;
/// One that fewer share must hold its own page, among at least this many items.
const LEAST_OWN: usize = 4;
/// A page named "contents" has a pager and a header like any other; its list is longer.
const LEAST_CONTENTS: usize = 8;
/// A smaller folder is one section, whatever headings its list has.
const LEAST_SORTED: usize = 6;

/// Only listed pages lend their menus, and a contents page, which is there for that alone.
pub fn find<'s>(scene: &Scene<'s>) -> Vec<SiteMenu<'s>> {
    let alone = |menu: &'s Menu, source| SiteMenu::new(scene, Merged::alone(scene, menu), source);
    let mut menus = Vec::new();
    for merged in merge(scene, forms(scene)) {
        if merged.owners.len() >= SHARED.min(scene.listed.len())
            || (merged.nodes.len() > LEAST_OWN && merged.nodes.iter().any(|node| node.is_own))
        {
            menus.push(SiteMenu::new(scene, merged, Source::Menu));
        } else if scene
            .home()
            .is_some_and(|home| merged.owners.contains(&home))
        {
            menus.push(SiteMenu::new(scene, merged, Source::HomeList));
        }
    }
    for menu in &scene.site.data_menus {
        let mut pages = menu.items.iter().filter_map(|item| item.page());
        if pages.any(|page| scene.is_listed(page)) {
            menus.push(alone(menu, Source::MenuData));
        }
    }
    for &id in &scene.editions.all[scene.edition].pages {
        let page = scene.page(id);
        let is_contents = is_contents_page(&page.file)
            && page.facts.shape.prose <= page.facts.shape.link_text
            && (!scene.is_held_back(id) || scene.reason(id) == Some(Reason::Noindex));
        for menu in &page.facts.menus {
            if is_contents && (menu.is_content || menu.items.len() >= LEAST_CONTENTS) {
                menus.push(alone(menu, Source::ContentsPage));
            } else if menu.is_content && scene.home() == Some(id) && scene.is_listed(id) {
                menus.push(alone(menu, Source::HomeList));
            }
        }
    }
    menus.retain(|menu| menu.items.len() >= 2);
    menus
}

/// The lists under headings by which a folder's page, or the home page, sorts most of that folder.
pub fn on_folder_pages<'s>(scene: &Scene<'s>) -> Vec<SiteMenu<'s>> {
    let mut menus = Vec::new();
    for &id in &scene.editions.all[scene.edition].pages {
        let page = scene.page(id);
        let Some(list) = page.facts.menus.iter().find(|menu| menu.is_content) else {
            continue;
        };
        let is_home = scene.home() == Some(id);
        let linked = list.items.iter().filter_map(|item| item.page());
        let folder = match is_home {
            true => common_folder(
                linked
                    .filter(|&page| scene.is_listed(page))
                    .map(|page| scene.folder(page)),
            )
            .to_owned(),
            false => format!("{}/", route_of(&page.file)),
        };
        let size = scene.members.get(folder.as_str()).copied().unwrap_or(0);
        if size < LEAST_SORTED || scene.is_held_back(id) || scene.editions.is_root(&folder) {
            continue;
        }
        let menu = SiteMenu::new(scene, Merged::alone(scene, list), Source::ListPage);
        let is_heading = |at: usize| menu.items[at].linked.is_none();
        let grouped = menu
            .items
            .iter()
            .filter(|item| item.parent.is_some_and(is_heading));
        let inside = grouped
            .filter_map(|item| item.page)
            .filter(|&page| scene.is_listed(page) && scene.folder(page) == folder);
        if 3 * inside.count() >= 2 * size {
            menus.push(menu);
        }
    }
    menus
}

/// Each different menu around the content of listed pages; those nearest the home page first.
fn forms<'s>(scene: &Scene<'s>) -> Vec<Form<'s>> {
    let mut positions: HashMap<*const Menu, usize> = HashMap::default();
    let mut forms: Vec<(&Menu, Vec<PageId>)> = Vec::new();
    for &page in scene.listed {
        for menu in scene
            .page(page)
            .facts
            .menus
            .iter()
            .filter(|menu| !menu.is_content)
        {
            let position = *positions.entry(Arc::as_ptr(menu)).or_insert(forms.len());
            if position == forms.len() {
                forms.push((menu, Vec::new()));
            }
            forms[position].1.push(page);
        }
    }
    forms.iter_mut().for_each(|(_, owners)| owners.dedup());
    forms.sort_by_cached_key(|(_, owners)| {
        owners.iter().map(|&owner| scene.page(owner).rank()).min()
    });
    forms
}
