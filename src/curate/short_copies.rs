//! Markdown for the public URLs that have no text of their own: it only leads on.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Outline, Reason};
use crate::access::Rules;
use crate::config::{CopyNames, Globs};
use crate::extract::PageId;
use crate::index::FileNames;
use crate::site::Site;
use crate::util::paths::{folder_of, route_of, without_extension};

/// The index, which each copy names, has the rest.
const MOST_PAGES: usize = 200;

/// That of a section's list page, of a redirect stub, or of a page that only draws a description.
#[derive(Debug)]
pub struct ShortCopy {
    /// Never empty.
    pub paths: Vec<String>,
    /// The pages that it leads to, each of which has a copy.
    pub pages: Vec<PageId>,
}

/// By page. `outline` is complete but for these.
pub fn find(
    site: &Site,
    rules: &Rules,
    style: CopyNames,
    include: &Globs,
    outline: &Outline,
) -> BTreeMap<PageId, ShortCopy> {
    let mut names = FileNames::beside(&site.extras.folders);
    outline.copy_paths().for_each(|path| _ = names.take(path));
    let is_wanted =
        |path: &String| rules.closing_rule(path).is_none() && rules.blocking_rule(path).is_none();
    let mut copies = BTreeMap::new();
    let mut add = |copies: &mut BTreeMap<_, _>, page: PageId, pages: Vec<PageId>| {
        let mut paths = names_for(site, style, page);
        paths.retain(|path| is_wanted(path) && names.take(path));
        copies.extend((!paths.is_empty()).then_some((page, ShortCopy { paths, pages })));
    };
    let mut children: HashMap<&str, Vec<PageId>> = HashMap::default();
    for page in site.ids() {
        let parent = folder_of(route_of(&site.pages[page].file));
        children
            .entry(parent.trim_end_matches('/'))
            .or_default()
            .push(page);
    }
    // The deepest first, so that a list can lead to the lists under it.
    let mut lists: Vec<PageId> = site
        .ids()
        .filter(|&page| is_frame(site, include, outline, page))
        .collect();
    lists.sort_by_key(|&page| std::cmp::Reverse(route_of(&site.pages[page].file).len()));
    for list in lists {
        let route = route_of(&site.pages[list].file);
        let below = children.get(route).into_iter().flatten().copied();
        let linked = site.pages[list].facts.links.near_content();
        // A trail leads to the pages above.
        let is_above = |page: PageId| {
            let other = route_of(&site.pages[page].file);
            other.is_empty()
                || route
                    .strip_prefix(other)
                    .is_some_and(|rest| rest.starts_with('/'))
        };
        let mut seen = HashSet::default();
        let pages = (linked.chain(below).map(|page| outline.original(site, page)))
            .filter(|page| outline.copies[*page].is_some() || copies.contains_key(page))
            .filter(|&page| !is_above(page) && seen.insert(page));
        let pages: Vec<PageId> = pages.take(MOST_PAGES).collect();
        if !pages.is_empty() || outline.drawn.contains_key(&list) {
            add(&mut copies, list, pages);
        }
    }
    for stub in site.ids().filter(|&page| is_moved(site, outline, page)) {
        let target = outline.original(site, stub);
        let is_real = site.pages[target].is_real();
        if is_real && (outline.copies[target].is_some() || copies.contains_key(&target)) {
            add(&mut copies, stub, vec![target]);
        }
    }
    copies
}

/// Whether a public page is left out only as it holds nothing but links or a script.
fn is_frame(site: &Site, include: &Globs, outline: &Outline, page: PageId) -> bool {
    let reason = outline.exclusions[page].as_ref().map(|out| out.reason);
    (matches!(reason, Some(Reason::Listing | Reason::Empty))
        || (reason.is_some() && outline.drawn.contains_key(&page)))
        && !outline.access.is_held_back(page)
        && outline.access.vouchers[page].is_some()
        && include.includes(&site.pages[page].file)
}

/// Generators put a stub at `page/1/` below every list, and nothing links to that.
fn is_moved(site: &Site, outline: &Outline, id: PageId) -> bool {
    let page = &site.pages[id];
    page.facts.redirect.is_some()
        && !page.is_closed
        && page.inner_site.is_none()
        && !route_of(&page.file).ends_with("/1")
        && outline.access.excluded_stubs.binary_search(&id).is_err()
}

/// The names that the page's copy would have, less those that would pass for another page's.
fn names_for(site: &Site, style: CopyNames, page: PageId) -> Vec<String> {
    let file = &site.pages[page].file;
    let (usual, route) = (without_extension(file), route_of(file));
    let stems = match style {
        _ if route.is_empty() => vec![usual],
        CopyNames::Index => vec![usual],
        CopyNames::Folder => vec![route],
        CopyNames::Both => vec![usual, route],
    };
    let is_its = |stem: &&str| site.addresses.table.page(stem).is_none_or(|it| it == page);
    stems
        .into_iter()
        .filter(is_its)
        .map(|stem| format!("{stem}.md"))
        .collect()
}
