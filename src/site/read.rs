//! Reads every page, in parallel, down to its facts.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;

use super::load::{Fault, load};
use super::paths::{folder_of, route_of, slug_of};
use super::{Addresses, Page};
use crate::extract::{Content, ContentRules, Date, Facts, Head, Menu, PageContext, PageId};
use crate::limits::{BASE_HREF_BYTES, Limit};
use crate::progress::Meter;

/// Names of pages that are a site's table of contents.
const CONTENTS_PAGES: &[&str] = &["toc", "contents", "nav", "menu", "sidebar"];

pub fn is_contents_page(file: &str) -> bool {
    CONTENTS_PAGES.contains(&slug_of(file))
}

/// A page while its tree is in memory.
pub struct OpenPage<'p> {
    pub id: PageId,
    pub file: &'p str,
    pub head: &'p Head,
    pub content: Content<'p>,
    pub addresses: &'p Addresses,
}

/// Is shown each page that may be listed, so that it need not be parsed twice.
pub type Visitor<'v> = &'v (dyn Fn(OpenPage<'_>) + Sync);

pub struct Reader<'r> {
    pub dir: &'r Path,
    pub addresses: &'r Addresses,
    pub rules: &'r ContentRules,
    pub visit: Visitor<'r>,
}

impl Reader<'_> {
    pub fn read_all(&self, files: Vec<String>, meter: &Meter<'_>) -> Vec<Page> {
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
            let mut page = self.read(id, &file).unwrap_or_else(|fault| Page {
                fault: Some(fault),
                ..Page::default()
            });
            page.facts.menus.iter_mut().for_each(share);
            meter.advance();
            Page { file, ..page }
        };
        files
            .into_par_iter()
            .enumerate()
            .with_max_len(4)
            .map(read)
            .collect()
    }

    fn read(&self, id: PageId, file: &str) -> Result<Page, Fault> {
        let (document, charset) = load(&self.dir.join(file))?;
        let head = Head::read(&document);
        if head.base_href.as_ref().map_or(0, String::len) > BASE_HREF_BYTES {
            return Err(Fault::Past(Limit::BaseHrefBytes));
        }
        let content = Content::find(&document, self.rules);
        let mut resolver = self.addresses.resolver(file, head.base_href.as_deref());
        // The home page of a site, or of one of its languages or versions.
        let may_be_home = self.addresses.table.index_of(folder_of(file)) == Some(id)
            && !route_of(file).contains('/');
        let context = PageContext {
            id,
            may_list_contents: may_be_home || is_contents_page(file),
        };
        let facts = Facts::read(&content, head, &context, |href| resolver.page(href));
        if facts.redirect.is_none() && !facts.head.noindex {
            (self.visit)(OpenPage {
                id,
                file,
                head: &facts.head,
                content,
                addresses: self.addresses,
            });
        }
        Ok(Page {
            date: facts.date().or_else(|| Date::find_iso(file)),
            charset: Some(charset),
            facts,
            ..Page::default()
        })
    }
}
