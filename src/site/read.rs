//! Reads every page, in parallel, down to its facts.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;

use super::load::load;
use super::paths::{folder_of, route_of, slug_of};
use super::{Addresses, Page};
use crate::extract::{ContentRules, Date, Facts, Head, Menu, PageContext, PageId};
use crate::progress::Meter;

/// Names of pages that are a site's table of contents.
const CONTENTS_PAGES: &[&str] = &["toc", "contents", "nav", "menu", "sidebar"];

pub fn is_contents_page(file: &str) -> bool {
    CONTENTS_PAGES.contains(&slug_of(file))
}

pub fn read_pages(
    dir: &Path,
    files: Vec<String>,
    addresses: &Addresses,
    rules: &ContentRules,
    meter: &Meter<'_>,
) -> Vec<Page> {
    // Most pages carry the same menus, which are kept once.
    let menus: Mutex<HashSet<Arc<Menu>>> = Mutex::default();
    let share = |menu: &mut Arc<Menu>| {
        let mut known = menus.lock().unwrap_or_else(PoisonError::into_inner);
        match known.get(menu) {
            Some(same) => *menu = Arc::clone(same),
            None => drop(known.insert(Arc::clone(menu))),
        }
    };
    let read = |(id, file): (PageId, String)| {
        let mut page = Page::default();
        match load(&dir.join(&file)) {
            Ok((document, charset)) => {
                let head = Head::read(&document);
                let mut resolver = addresses.resolver(&file, head.base_href.as_deref());
                // The home page of a site, or of one of its languages or versions.
                let may_be_home = addresses.table.index_of(folder_of(&file)) == Some(id)
                    && !route_of(&file).contains('/');
                let context = PageContext {
                    id,
                    rules,
                    may_list_contents: may_be_home || is_contents_page(&file),
                };
                page.facts = Facts::read(&document, head, &context, |href| resolver.page(href));
                page.facts.menus.iter_mut().for_each(share);
                page.date = page.facts.date().or_else(|| Date::find_iso(&file));
                page.charset = Some(charset);
            }
            Err(fault) => page.fault = Some(fault),
        }
        meter.advance();
        Page { file, ..page }
    };
    files
        .into_par_iter()
        .enumerate()
        .with_max_len(8)
        .map(read)
        .collect()
}
