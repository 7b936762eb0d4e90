//! Sections of which the top index shows only the first links.

use super::pointer::pointer;
use super::split::{Splitter, folder_within};
use crate::index::contents::{Group, Item, Link};

/// The nested index that holds the whole of such a section.
pub struct Whole<'t> {
    pub label: &'t str,
    pub path: String,
    pub items: Vec<&'t Item>,
}

impl Splitter<'_> {
    /// What stands for `item` in the index at `outer`, if that is not all of it.
    pub fn shorten<'t>(&mut self, outer: &str, item: &'t Item) -> Option<(Item, Whole<'t>)> {
        let Item::Group(Group {
            name,
            items,
            shortened: Some((label, first)),
            ..
        }) = item
        else {
            return None;
        };
        if item.count() <= *first {
            return None;
        }
        let (folder, is_inside) = folder_within(outer, &[item]);
        let path = self.names.claim(folder, "llms", label, is_inside);
        let items: Vec<&Item> = items.iter().collect();
        let mut links: Vec<Link> = item.links().into_iter().take(*first).cloned().collect();
        let url = self.base.join(&path);
        links.push(pointer(label, url, None, &items, item.count(), self.words));
        Some((Item::fixed(name, links)?, Whole { label, path, items }))
    }
}
