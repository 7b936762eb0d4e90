//! Lays a tree out as one index or, past the size limit, as nested ones.

use std::cmp::Reverse;

use super::file_names::FileNames;
use super::homonyms::tell_apart;
use super::pieces::{opened, runs, years};
use super::pointer::pointer;
use super::render::{Header, Section, push_link, render};
use super::sections::{Draft, draft};
use crate::config::BaseUrl;
use crate::index::contents::{Item, Link, Page, Source};
use crate::text::cut;
use crate::util::paths::{common_folder, folder_of, slug_of};
use crate::vocab::Words;

/// The room allowed for a link to a nested index with its section's heading, bar the URL.
const LINK_CHARS: usize = 230;
const LABEL_CHARS: usize = 40;

#[derive(Debug)]
pub struct Index {
    /// Relative to the output folder.
    pub path: String,
    pub text: String,
    /// Each one's name and pages.
    pub sections: Vec<(String, Vec<(usize, Source)>)>,
}

pub struct Splitter<'s> {
    pub base: &'s BaseUrl,
    pub words: &'static Words,
    pub site_name: &'s str,
    pub most: usize,
    pub names: &'s mut FileNames,
    /// Each index before those nested in it.
    pub indexes: &'s mut Vec<Index>,
}

/// Items that go into a nested index.
#[derive(Clone)]
struct Piece<'t> {
    label: String,
    items: Vec<&'t Item>,
    path: String,
}

/// A section, and the nested indexes that take it over; none if it stays whole.
type Planned<'t> = (Draft<'t>, Vec<Piece<'t>>);

impl Splitter<'_> {
    pub fn lay_out(&mut self, path: String, header: &Header, loose_name: &str, items: &[&Item]) {
        if let Some(index) = self.whole(&path, header, loose_name, items) {
            return self.indexes.push(index);
        }
        let room = self
            .most
            .saturating_sub(render(header, &[]).chars().count());
        let planned = self.plan(&path, loose_name, items, room);
        let kept = || planned.iter().filter(|(_, pieces)| pieces.is_empty());
        let whole: usize = kept().map(|(draft, _)| draft.chars()).sum();
        let parted = planned.len() - kept().count();
        let mut share = (room * 17 / 20).saturating_sub(whole) / parted.max(1);
        let (index, nested) = loop {
            let (index, nested) = self.index(&path, header, &planned, share);
            if share == 0 || self.fits(&index) {
                break (index, nested);
            }
            share = share * 2 / 3;
        };
        self.indexes.push(index);

        for (name, piece) in nested {
            let header = self.nested_header(&piece.label, header, &path);
            self.lay_out(piece.path, &header, name, &piece.items);
        }
    }

    /// The one index that holds all the items, if they fit.
    pub fn whole(
        &self,
        path: &str,
        header: &Header,
        loose_name: &str,
        items: &[&Item],
    ) -> Option<Index> {
        let links: usize = items.iter().map(|item| item.count()).sum();
        if links > 1 && items.iter().map(|item| item.chars()).sum::<usize>() > self.most {
            return None;
        }
        let drafts = draft(items, loose_name, true).into_iter();
        let whole: Vec<_> = drafts.map(|draft| (draft, Vec::new())).collect();
        let (index, _) = self.index(path, header, &whole, 0);
        (links <= 1 || self.fits(&index)).then_some(index)
    }

    /// It leads back to the index around it.
    pub fn nested_header(&self, label: &str, outer: &Header, outer_path: &str) -> Header {
        let (mut intro, back) = (String::new(), cut(&outer.title, 2 * LABEL_CHARS));
        push_link(&mut intro, &back, &self.base.join(outer_path));
        Header {
            title: format!("{}: {label}", self.site_name),
            summary: None,
            intro,
        }
    }

    fn fits(&self, index: &Index) -> bool {
        index.text.chars().count() <= self.most
    }

    /// Keeps the smallest sections whole, and gives the others nested indexes.
    fn plan<'t>(
        &mut self,
        path: &str,
        loose_name: &str,
        items: &[&'t Item],
        room: usize,
    ) -> Vec<Planned<'t>> {
        let most_links =
            (room * 2 / 3 / (LINK_CHARS + path.len() + self.base.as_str().len())).max(2);
        let mut drafts = draft(items, loose_name, false);
        if drafts.len() > most_links {
            drafts = vec![Draft {
                name: loose_name.to_owned(),
                within: Vec::new(),
                items: items.to_vec(),
            }];
        }
        let mut sizes: Vec<(usize, usize)> = drafts.iter().map(Draft::chars).zip(0..).collect();
        sizes.sort_unstable();
        sizes.pop();
        let room_for_whole = (room * 3 / 5).saturating_sub(drafts.len() * LINK_CHARS);
        let mut is_whole = vec![false; drafts.len()];
        let mut spent = 0;
        for (chars, position) in sizes {
            spent += chars;
            is_whole[position] = spent <= room_for_whole;
        }
        let parted = is_whole.iter().filter(|is_whole| !**is_whole).count();
        let parted_chars = drafts
            .iter()
            .zip(&is_whole)
            .filter(|(_, is_whole)| !**is_whole);
        let parted_chars: usize = parted_chars.map(|(draft, _)| draft.chars()).sum();
        let least = if drafts.len() == 1 { 2 } else { 1 };
        let plan = |(draft, is_whole): (Draft<'t>, bool)| {
            // Each section gets one link, and of the others its share by size.
            let most = 1 + most_links.saturating_sub(parted) * draft.chars() / parted_chars.max(1);
            let pieces = (!is_whole).then(|| self.pieces(path, &draft, least, most));
            (draft, pieces.unwrap_or_default())
        };
        drafts.into_iter().zip(is_whole).map(plan).collect()
    }

    /// A blog goes by year, and any other section in runs that need no further index, as agents
    /// seldom follow two. Where those would be too many, a section of groups is one piece.
    fn pieces<'t>(
        &mut self,
        outer: &str,
        draft: &Draft<'t>,
        least: usize,
        most: usize,
    ) -> Vec<Piece<'t>> {
        let Draft { name, items, .. } = draft;
        let (folder, is_inside) = folder_within(outer, items);
        let years = Some(years(items))
            .filter(|years| is_blog(items) && (least..=most).contains(&years.len()));
        let by_year = years.into_iter().flatten().map(|(year, items)| {
            let label = format!("{name} {year}");
            Piece {
                path: self.names.claim(folder, "llms", &label, false),
                label,
                items,
            }
        });
        let pieces: Vec<_> = by_year.collect();
        if !pieces.is_empty() {
            return pieces;
        }
        let is_flat = items.iter().all(|item| item.count() == 1);
        let (room, most_runs) = (
            self.most * 9 / 10,
            if is_flat || least > 1 { most } else { 1 },
        );
        let fitting = Some(runs(&opened(items, room), room, least, usize::MAX));
        let fitting = fitting.filter(|runs| runs.len() <= most.max(least));
        let runs = fitting.unwrap_or_else(|| runs(items, room, least, most_runs));
        let is_one = runs.len() == 1;
        let piece = |items: Vec<&'t Item>| {
            let short = |item: &Item| cut(item.name(), LABEL_CHARS);
            let first_page = items
                .first()
                .and_then(|item| item.first_link()?.page.as_ref());
            let start = first_page.map_or("", |page| slug_of(&page.file));
            // An llms.txt speaks for its whole folder, so a part of a folder gets another name.
            let (label, stem) = match items.as_slice() {
                [Item::Group(only)] if !is_one => (only.name.clone(), only.name.clone()),
                [only] if !is_one => (short(only), format!("{name} {start}")),
                [first, .., last] if !is_one => (
                    format!("{} – {}", short(first), short(last)),
                    format!("{name} {start}"),
                ),
                _ => (name.clone(), name.clone()),
            };
            let own = folder_of_pages(&items);
            let is_own =
                is_inside && (is_one || (own != folder && matches!(items[..], [Item::Group(_)])));
            let path = self
                .names
                .claim(if is_own { own } else { folder }, "llms", &stem, is_own);
            Piece { label, items, path }
        };
        runs.into_iter().map(piece).collect()
    }

    /// `share` is the room, in each parted section, for its most important pages. Also returns the
    /// nested indexes that it links to, each with its section's name.
    fn index<'p, 't>(
        &self,
        path: &str,
        header: &Header,
        planned: &'p [Planned<'t>],
        share: usize,
    ) -> (Index, Vec<(&'p str, Piece<'t>)>) {
        let (mut sections, mut nested) = (Vec::<Section>::new(), Vec::new());
        for (draft, pieces) in planned {
            let mut pieces = pieces.clone();
            let mut links = match (pieces.is_empty(), is_blog(&draft.items)) {
                (true, _) => draft
                    .items
                    .iter()
                    .flat_map(|item| item.links())
                    .cloned()
                    .collect(),
                (false, true) => take_newest(&mut pieces, share),
                (false, false) => highlights(&draft.items, share),
            };
            for piece in pieces {
                let (url, about) = (self.base.join(&piece.path), piece.about(draft));
                let pages = piece.items.iter().map(|item| item.count()).sum();
                links.push(pointer(
                    &piece.label,
                    url,
                    about,
                    &piece.items,
                    pages,
                    self.words,
                ));
                nested.push((draft.name.as_str(), piece));
            }
            // The reference parser loses the first of two sections with one name.
            match sections
                .iter_mut()
                .find(|section| section.name == draft.name)
            {
                Some(section) => section.links.extend(links),
                None => sections.push(Section {
                    name: draft.name.clone(),
                    links,
                }),
            }
        }
        for section in &mut sections {
            tell_apart(&section.name, &mut section.links);
        }
        let placed = |section: &Section| {
            let pages = section.links.iter().filter_map(|link| link.page.as_ref());
            (
                section.name.clone(),
                pages.map(|page| (page.id, page.source)).collect(),
            )
        };
        let index = Index {
            path: path.to_owned(),
            text: render(header, &sections),
            sections: sections.iter().map(placed).collect(),
        };
        (index, nested)
    }
}

impl<'t> Piece<'t> {
    /// The description of the page that heads it, if it is a whole group with one.
    fn about(&self, draft: &Draft<'_>) -> Option<&'t str> {
        let is_group =
            self.items.len() == draft.items.len() || matches!(self.items[..], [Item::Group(_)]);
        let first = self.items.first()?.first_link().filter(|_| is_group)?;
        let heads_it = first.page.as_ref()?.heads_group
            && (self.items.len() == 1 || matches!(self.items[0], Item::Link(_)));
        heads_it.then_some(&first.note)
    }
}

/// The folder of the items' pages if that lies in the folder of the index `outer`, and else the
/// latter. Also tells which it is.
pub fn folder_within<'f>(outer: &'f str, items: &[&'f Item]) -> (&'f str, bool) {
    match folder_of_pages(items) {
        folder if folder.starts_with(folder_of(outer)) => (folder, true),
        _ => (folder_of(outer), false),
    }
}

fn folder_of_pages<'t>(items: &[&'t Item]) -> &'t str {
    let pages = items.iter().flat_map(|&item| item.pages());
    common_folder(pages.map(|page| page.file.as_str()))
}

fn is_blog(items: &[&Item]) -> bool {
    let is_post = |item: &&&Item| matches!(item, Item::Link(link) if link.date().is_some());
    2 * items.iter().filter(is_post).count() > items.len()
}

/// Takes a blog's first posts out of its pieces.
fn take_newest(pieces: &mut Vec<Piece<'_>>, share: usize) -> Vec<Link> {
    let (mut links, mut spent) = (Vec::new(), 0);
    for piece in pieces.iter_mut() {
        let fits = |item: &&&Item| {
            spent += item.chars();
            spent <= share
        };
        let taken = piece.items.iter().take_while(fits).count();
        links.extend(piece.items.drain(..taken).flat_map(Item::links).cloned());
    }
    pieces.retain(|piece| !piece.items.is_empty());
    links
}

/// The pages at a section's top level; if they are too many, those nearest the home page and most
/// linked to.
fn highlights(items: &[&Item], share: usize) -> Vec<Link> {
    let top: Vec<&Link> = items.iter().filter_map(|item| item.first_link()).collect();
    let mut chosen: Vec<usize> = (0..top.len()).collect();
    let standing = |page: &Page| (page.depth, Reverse(page.citations));
    chosen.sort_by_key(|&at| (at > 0, top[at].page.as_deref().map(standing)));
    let mut spent = 0;
    chosen.retain(|&at| {
        spent += top[at].chars();
        spent <= share
    });
    chosen.sort_unstable();
    chosen.into_iter().map(|at| top[at].clone()).collect()
}
