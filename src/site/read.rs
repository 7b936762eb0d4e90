//! Reads every page, in parallel, down to its facts.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashSet;
use rayon::prelude::*;

use super::load::{Fault, load};
use super::{Addresses, Page, Styles};
use crate::diagnostics::progress::Meter;
use crate::extract::{
    Content, ContentRules, Facts, Head, Menu, PageContext, PageId, ResolvedLinks,
};
use crate::util::limits::{BASE_HREF_BYTES, Limit};
use crate::util::paths::{folder_of, route_of, slug_of};
use crate::util::sync::locked;
use crate::vocab::names::CONTENTS_PAGES;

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

/// Is shown each page that is likely to be listed, so that it need not be parsed twice.
pub type Visitor<'v> = &'v (dyn Fn(OpenPage<'_>) + Sync);

pub struct PageReader<'r> {
    pub dir: &'r Path,
    pub addresses: &'r Addresses,
    pub rules: &'r ContentRules,
    pub styles: &'r Styles,
    pub visit: Visitor<'r>,
}

impl PageReader<'_> {
    /// `links` pairs each symlink among the `files` with its target. The two share one parse.
    pub fn read_all(
        &self,
        files: Vec<String>,
        links: &[(String, String)],
        meter: &Meter<'_>,
    ) -> Vec<Page> {
        let id_of = |file: &String| files.binary_search(file).ok();
        let mut sharers: Vec<Vec<PageId>> = (0..files.len()).map(|id| vec![id]).collect();
        for (link, target) in links
            .iter()
            .filter_map(|(link, target)| id_of(link).zip(id_of(target)))
        {
            sharers[link].clear();
            sharers[target].push(link);
        }
        sharers.retain(|ids| !ids.is_empty());

        // Most pages carry the same menus, which are kept once.
        let menus: Mutex<HashSet<Arc<Menu>>> = Mutex::default();
        let share = |menu: &mut Arc<Menu>| {
            let mut known = locked(&menus);
            match known.get(menu) {
                Some(same) => *menu = Arc::clone(same),
                None => drop(known.insert(Arc::clone(menu))),
            }
        };
        let pages: Vec<OnceLock<Page>> = files.iter().map(|_| OnceLock::new()).collect();
        sharers.into_par_iter().with_max_len(4).for_each(|ids| {
            let done = |id: PageId, mut page: Page| {
                page.facts.menus.iter_mut().for_each(share);
                meter.advance();
                pages[id].get_or_init(|| page)
            };
            if let Err(fault) = self.read(&ids, &files, done) {
                let unread = || Page {
                    fault: Some(fault.clone()),
                    ..Page::default()
                };
                ids.iter().for_each(|&id| _ = done(id, unread()));
            }
        });
        let pages = pages.into_iter().zip(files);
        pages
            .map(|(page, file)| Page {
                file,
                ..page.into_inner().unwrap_or_default()
            })
            .collect()
    }

    /// Reads one file, as each of the pages that it is.
    fn read<'p>(
        &self,
        ids: &[PageId],
        files: &[String],
        done: impl Fn(PageId, Page) -> &'p Page,
    ) -> Result<(), Fault> {
        let loaded = load(&self.dir.join(&files[ids[0]]))?;
        let document = &loaded.document;
        let mut head = Head::read(document);
        head.has_our_links |= loaded.is_edited;
        if head.base_href.as_ref().map_or(0, String::len) > BASE_HREF_BYTES {
            return Err(Fault::Past(Limit::BaseHrefBytes));
        }
        let sheets = self
            .styles
            .of(document, &files[ids[0]], &head, self.addresses);
        let content = Content::find(document, self.rules, &head, &sheets);
        let mut is_promising = !head.noindex;
        let mut earlier: Option<(ResolvedLinks, &Facts)> = None;
        for &id in ids {
            let file = &files[id];
            let mut resolver = self.addresses.resolver(file, head.base_href.as_deref());
            // The home page of a site, or of one of its languages or versions.
            let may_be_home = self.addresses.table.index_of(folder_of(file)) == Some(id)
                && !route_of(file).contains('/');
            let may_list_contents = may_be_home || is_contents_page(file);
            let links = ResolvedLinks::new(document, id, |href| resolver.page(href));
            let alike = earlier.filter(|(other, _)| !may_list_contents && other.lead_alike(&links));
            let context = PageContext {
                links: &links,
                may_list_contents,
                alike: alike.map(|(_, facts)| facts),
            };
            let facts = Facts::read(&content, head.clone(), &context, |href| resolver.page(href));
            is_promising &= facts.redirect.is_none() && !facts.shape.is_long_list();
            let page = Page {
                charset: Some(loaded.charset),
                facts,
                ..Page::default()
            };
            let facts = &done(id, page).facts;
            earlier = (!may_list_contents).then_some((links, facts));
        }
        if is_promising {
            (self.visit)(OpenPage {
                id: ids[0],
                file: &files[ids[0]],
                head: &head,
                content,
                addresses: self.addresses,
            });
        }
        Ok(())
    }
}
