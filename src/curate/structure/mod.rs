//! Listed pages to the site's table of contents.

mod configured;
mod hierarchy;
mod legal;
mod order;
mod orphans;
mod proposal;
mod rank;
mod sources;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use percent_encoding::percent_decode_str;
use rayon::prelude::*;

use super::classify::{Role, Roles};
use super::nav::{Labels, Navigation};
use super::scope::Scope;
use super::wording::{Origin, Wording};
use crate::config::{Globs, Section};
use crate::diagnostics::error::Result;
use crate::extract::PageId;
use crate::index::contents::{Contents, EditionContents, Item, Link, Page, Qualifiers, Source};
use crate::text::{TITLE_CHARS, cut, one_line};
use hierarchy::Hierarchy;
use legal::is_legal;
use sources::Evidence;
use tree::TreeBuilder;

/// How many of the groups around a page may go into its title.
const QUALIFYING_GROUPS: usize = 3;

/// This many pages that may or may not be posts can make or unmake a section.
const HALF_POSTS: usize = 3;

/// The settings that shape the contents.
pub struct Layout<'s> {
    pub title: Option<&'s str>,
    pub summary: Option<&'s str>,
    pub intro: Option<&'s str>,
    pub sections: &'s [Section],
    /// By section.
    pub section_globs: &'s [Globs],
    /// By page.
    pub is_kept: &'s [bool],
    pub is_in_full: &'s (dyn Fn(&str) -> bool + Sync),
    pub links_to_copies: bool,
}

/// `listed` and `navigation` are by edition. `copies` are the paths of the pages' Markdown copies.
pub fn arrange(
    listed: &[Scope<'_>],
    navigation: &[Navigation<'_>],
    roles: &Roles,
    wording: &Wording,
    copies: &[Option<String>],
    layout: &Layout<'_>,
) -> Result<Contents> {
    let filled: Vec<&Scope<'_>> = listed
        .iter()
        .filter(|scope| !scope.pages.is_empty())
        .collect();
    let Some(&Scope { site, editions, .. }) = filled.first().copied() else {
        return Ok(Contents {
            editions: Vec::new(),
        });
    };
    let is_post = |page: PageId| roles[page].is_some_and(|verdict| verdict.role == Role::Post);
    let chains = order::chains(site);
    let mut citations = vec![0; site.pages.len()];
    for page in &site.pages {
        page.facts
            .links
            .in_content()
            .for_each(|cited| citations[cited] += 1);
    }
    let title = layout.title.map(one_line).filter(|title| !title.is_empty());
    let any_name = wording.names.iter().flatten().next();
    let contents_of = |scope: &&Scope<'_>| {
        let (at, pages) = (scope.edition, &scope.pages);
        let (edition, navigation) = (&editions.all[at], &navigation[at]);
        // The first is the root, wherever its pages lie.
        let is_root = at == filled[0].edition;
        let menus = &navigation.menus_of(scope);
        let labels = &Labels::read(scope, menus);
        let offers = sources::offers(&Evidence {
            scope,
            navigation,
            menus,
            labels,
            wording,
            is_post: &is_post,
        });
        let ranked = rank::rank(&offers, &peers(scope, is_post));
        let hierarchy = Hierarchy::join(scope, labels, wording, &offers, &ranked.order);
        let is_group = |node: &usize| hierarchy.nodes[*node].filled_by.is_some();
        let names = (0..hierarchy.nodes.len()).map(|node| {
            Some(node)
                .filter(is_group)
                .and_then(|node| hierarchy.name(node))
        });
        let arranger = Arranger {
            scope,
            wording,
            orphans: orphans::find(scope, menus, &hierarchy),
            hierarchy: &hierarchy,
            names: names.collect(),
            chains: &chains,
            layout,
            copies,
            citations: &citations,
        };
        let (items, optional) = arranger.items(is_root)?;
        let name = title.as_ref().or(wording.names[at].as_ref()).or(any_name);
        let summary = layout.summary.filter(|_| is_root).map(one_line);
        let half_posts =
            (pages.iter()).filter(|&&page| roles[page].is_some_and(|it| it.is_half_post()));
        let intro = layout.intro.unwrap_or("").trim();
        Ok(EditionContents {
            language: edition.language.clone(),
            version: edition.version.clone(),
            folder: if is_root { "" } else { &edition.folder }.to_owned(),
            name: name
                .map_or(site.addresses.base.host(), |name| name)
                .to_owned(),
            summary: summary
                .or(wording.summaries[at].clone())
                .filter(|text| !text.is_empty()),
            intro: (is_root && !intro.is_empty()).then(|| intro.replace("\r\n", "\n")),
            has_full: pages
                .iter()
                .any(|&page| (layout.is_in_full)(&site.pages[page].file)),
            full_sections: Vec::new(),
            items,
            optional,
            is_close_call: ranked.is_close_call || half_posts.count() >= HALF_POSTS,
        })
    };
    // Gathered first, so that the error is the first edition's on any number of threads.
    let all: Vec<Result<EditionContents>> = filled.par_iter().map(contents_of).collect();
    let editions = all.into_iter().collect::<Result<_>>()?;
    Ok(Contents { editions })
}

fn peers(scope: &Scope<'_>, is_post: impl Fn(PageId) -> bool) -> rank::Peers {
    let mut numbers = HashMap::default();
    let number = |&page: &PageId| {
        let next = numbers.len();
        (
            page,
            *numbers
                .entry((scope.folder(page), is_post(page)))
                .or_insert(next),
        )
    };
    scope.pages.iter().map(number).collect()
}

struct Arranger<'s> {
    scope: &'s Scope<'s>,
    wording: &'s Wording,
    orphans: HashSet<PageId>,
    layout: &'s Layout<'s>,
    copies: &'s [Option<String>],
    hierarchy: &'s Hierarchy<'s>,
    /// By node: its name, if it is a group.
    names: Vec<Option<String>>,
    chains: &'s [Option<(usize, usize)>],
    /// By page: how many pages' content links to it.
    citations: &'s [u32],
}

impl Arranger<'_> {
    /// The configured sections and then the site's own, and what is optional.
    fn items(&self, is_root: bool) -> Result<(Vec<Item>, Vec<Link>)> {
        let (site, layout, home) = (self.scope.site, self.layout, self.scope.home());
        let mut by_section = vec![Vec::new(); layout.sections.len()];
        let (mut legal, mut orphans, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        let is_legal = |&page: &PageId| {
            home != Some(page) && is_legal(&site.pages[page], self.wording.title(page))
        };
        let are_legal: Vec<bool> = self.scope.pages.par_iter().map(is_legal).collect();
        for (&page, is_legal) in self.scope.pages.iter().zip(are_legal) {
            match configured::section_of(site, layout, page) {
                Some(section) => by_section[section].push(page),
                None if is_legal => legal.push(page),
                None if self.orphans.contains(&page) && !layout.is_kept[page] => orphans.push(page),
                None => rest.push(page),
            }
        }
        let build = |pages: &[PageId], source: Option<Source>| {
            let builder = TreeBuilder {
                hierarchy: self.hierarchy,
                scope: self.scope,
                names: &self.names,
                chains: self.chains,
                link: &|page| self.link(page, source),
            };
            builder.build(pages)
        };
        let flat = |pages: &[PageId], source| -> Vec<Link> {
            let items = build(pages, Some(source));
            items.iter().flat_map(Item::links).cloned().collect()
        };
        let links_of = |section: usize| flat(&by_section[section], Source::Settings);
        let (mut items, mut optional) = configured::groups(site, layout, is_root, links_of)?;
        items.extend(build(&rest, None));
        optional.extend(flat(&orphans, Source::Orphan));
        optional.extend(flat(&legal, Source::Legal));
        Ok((items, optional))
    }

    fn link(&self, id: PageId, source: Option<Source>) -> Link {
        let (site, page) = (self.scope.site, self.scope.page(id));
        let (title, note) = (
            self.wording.titles[id].as_ref(),
            &self.wording.descriptions[id],
        );
        let copy = self.copies[id]
            .as_ref()
            .filter(|_| self.layout.links_to_copies);
        let node = self.hierarchy.of(id);
        let groups = self
            .hierarchy
            .above(node)
            .filter_map(|group| self.names[group].clone());
        let placed_by = self.hierarchy.nodes[node].source;
        let qualifiers = || Qualifiers {
            groups: groups.take(QUALIFYING_GROUPS).collect(),
            heading: cut(&page.facts.heading, TITLE_CHARS),
            path: site.public_path(id).to_owned(),
        };
        let readable_url = || {
            let url = site.url(id);
            one_line(&percent_decode_str(&url).decode_utf8_lossy())
        };
        let is_free = title.is_some_and(|title| title.origin != Origin::Settings);
        Link {
            title: title
                .map(|title| title.text.as_str())
                .or(self.hierarchy.label(id))
                .map_or_else(readable_url, str::to_owned),
            url: copy.map_or_else(|| site.url(id), |copy| site.addresses.base.join(copy)),
            note: note.as_ref().map_or("", |note| &note.text).to_owned(),
            page: Some(Arc::new(Page {
                id,
                file: page.file.clone(),
                source: source.or(placed_by).unwrap_or(Source::Loose),
                date: page.date,
                heads_group: self.names[node].is_some(),
                is_post: placed_by == Some(Source::Posts)
                    && self.hierarchy.nodes[node].parent.is_some(),
                depth: page.reach.map_or(usize::MAX, |reach| reach.depth),
                citations: self.citations[id],
                qualifiers: is_free.then(qualifiers),
            })),
        }
    }
}
