//! Reads every page, in parallel, down to its facts.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::{HashMap, HashSet};

use super::budget::LARGE_BYTES;
use super::load::{Fault, Loaded, load};
use super::{Addresses, Page, Styles};
use crate::diagnostics::progress::Meter;
use crate::extract::{
    Content, ContentRules, Facts, Head, Menu, PageContext, PageId, ResolvedLinks,
};
use crate::util::limits::{BASE_HREF_BYTES, Limit};
use crate::util::paths::{folder_of, route_of, slug_of};
use crate::util::sync::locked;
use crate::vocab::names::CONTENTS_PAGES;

/// What a page counts for in a batch, however short it is.
const LEAST_PAGE_BYTES: usize = 2048;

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

/// One file, parsed.
struct Parsed<'p> {
    /// The pages that it is: its own, and then its symlinks.
    ids: &'p [PageId],
    loaded: Loaded,
    head: Head,
}

pub struct PageReader<'r> {
    pub dir: &'r Path,
    pub addresses: &'r Addresses,
    pub rules: &'r ContentRules,
    pub styles: &'r Styles,
    /// Pages that were parsed before.
    pub parsed: Mutex<HashMap<PageId, Loaded>>,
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
        let done = |id: PageId, mut page: Page| {
            page.facts.menus.iter_mut().for_each(share);
            meter.advance();
            pages[id].get_or_init(|| page)
        };
        let unread = Mutex::new(sharers.iter());
        let next_batch = || {
            // A large page ends a batch, so that a thread never holds two permits.
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < LARGE_BYTES {
                let Some(ids) = locked(&unread).next() else {
                    break;
                };
                match self.parse(ids, &files[ids[0]]) {
                    Ok(parsed) => {
                        bytes += parsed.loaded.length.max(LEAST_PAGE_BYTES);
                        batch.push(parsed);
                    }
                    Err(fault) => ids
                        .iter()
                        .for_each(|&id| _ = done(id, Page::unread(&fault))),
                }
            }
            Some(batch).filter(|batch| !batch.is_empty())
        };
        rayon::broadcast(|_| {
            std::iter::from_fn(next_batch).for_each(|batch| self.read(&batch, &files, done))
        });
        let pages = pages.into_iter().zip(files);
        pages
            .map(|(page, file)| Page {
                file,
                ..page.into_inner().unwrap_or_default()
            })
            .collect()
    }

    fn parse<'p>(&self, ids: &'p [PageId], file: &str) -> Result<Parsed<'p>, Fault> {
        let earlier = ids.iter().find_map(|id| locked(&self.parsed).remove(id));
        let loaded = earlier.map_or_else(|| load(&self.dir.join(file)), Ok)?;
        let mut head = Head::read(&loaded.document);
        head.has_our_links |= loaded.is_edited;
        match head.base_href.as_ref().map_or(0, String::len) > BASE_HREF_BYTES {
            true => Err(Fault::Past(Limit::BaseHrefBytes)),
            false => Ok(Parsed { ids, loaded, head }),
        }
    }

    /// Takes all pages of a batch through one step before the next, so that the step's code stays
    /// in the processor's cache.
    fn read<'p>(
        &self,
        batch: &[Parsed<'_>],
        files: &[String],
        done: impl Fn(PageId, Page) -> &'p Page,
    ) {
        let contents = batch.iter().map(|Parsed { ids, loaded, head }| {
            let document = &loaded.document;
            let sheets = self
                .styles
                .of(document, &files[ids[0]], head, self.addresses);
            Content::find(document, self.rules, head, &sheets)
        });
        let mut open = Vec::from_iter(batch.iter().zip(contents));
        open.retain(|(parsed, content)| self.read_facts(parsed, content, files, &done));
        for (Parsed { ids, head, .. }, content) in open {
            (self.visit)(OpenPage {
                id: ids[0],
                file: &files[ids[0]],
                head,
                content,
                addresses: self.addresses,
            });
        }
    }

    /// Reads one file as each of the pages that it is. Returns whether it is likely to be listed.
    fn read_facts<'p>(
        &self,
        Parsed { ids, loaded, head }: &Parsed<'_>,
        content: &Content<'_>,
        files: &[String],
        done: impl Fn(PageId, Page) -> &'p Page,
    ) -> bool {
        let document = &loaded.document;
        let mut is_promising = !head.noindex;
        let mut earlier: Option<(ResolvedLinks, &Facts)> = None;
        for &id in *ids {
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
            let facts = Facts::read(content, head.clone(), &context, |href| resolver.page(href));
            is_promising &= facts.redirect.is_none() && !facts.shape.is_long_list();
            let page = Page {
                charset: Some(loaded.charset),
                facts,
                ..Page::default()
            };
            let facts = &done(id, page).facts;
            earlier = (!may_list_contents).then_some((links, facts));
        }
        is_promising
    }
}
