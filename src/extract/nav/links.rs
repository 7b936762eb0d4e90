//! A page's links to the site's pages, as page numbers.

use crate::extract::content::Content;
use crate::html::{Document, Node, Tag};
use crate::text::scan::path_of;

/// A page's position in the site's sorted list of files.
pub type PageId = usize;

/// The page that an address leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub page: PageId,
    pub has_fragment: bool,
    /// For a page that is not a folder's index: whether the address kept the `.html`.
    pub has_extension: Option<bool>,
}

#[derive(Debug, Default)]
pub struct Links {
    /// Each page linked to, once, in document order.
    all: Box<[u32]>,
    in_content: Box<[u32]>,
    /// Those that lie in the content's root, but in a part that is dropped.
    beside_content: Box<[u32]>,
    /// The addresses of the Markdown and text files that the content links to.
    pub to_markdown: Box<[String]>,
    pub next: Option<PageId>,
    pub up: Option<PageId>,
    /// Links without `.html`, less links with it.
    pub bare_votes: i32,
}

impl Links {
    pub fn all(&self) -> impl Iterator<Item = PageId> {
        self.all.iter().map(|&page| page as PageId)
    }

    /// Adds pages that a script links to.
    pub fn extend(&mut self, pages: impl Iterator<Item = PageId>) {
        self.all = self.all().chain(pages).map(|page| page as u32).collect();
    }

    pub fn in_content(&self) -> impl ExactSizeIterator<Item = PageId> {
        self.in_content.iter().map(|&page| page as PageId)
    }

    /// Those in the content's root, kept or dropped.
    pub fn near_content(&self) -> impl Iterator<Item = PageId> {
        let dropped = self.beside_content.iter().map(|&page| page as PageId);
        self.in_content().chain(dropped)
    }
}

/// The links of one tree, each resolved once.
pub struct ResolvedLinks {
    pub this_page: PageId,
    /// Node indexes, ascending.
    targets: Vec<(usize, Target)>,
    /// How many of those stand before each node, and before the end.
    before: Vec<u32>,
    /// Where the options of a `<select>` lead. They reach pages, but are no part of any text or menu.
    options: Vec<PageId>,
}

impl ResolvedLinks {
    pub fn new(
        document: &Document,
        this_page: PageId,
        mut resolve: impl FnMut(&str) -> Option<Target>,
    ) -> Self {
        let mut options = Vec::new();
        let linking = [Tag::A, Tag::Area, Tag::Option, Tag::Frame, Tag::Link];
        let resolved = document
            .root()
            .descendants_among(linking)
            .filter_map(|node| {
                let address = match node.tag() {
                    Tag::A | Tag::Area => node.attr("href"),
                    // A switcher's values are addresses, unlike the numbers and names of a form's.
                    Tag::Option => {
                        let address = node
                            .attr("value")
                            .filter(|value| value.contains('/') || value.contains(".htm"));
                        options.extend(address.and_then(&mut resolve).map(|target| target.page));
                        None
                    }
                    Tag::Frame => node.attr("src"),
                    Tag::Link if is_next(node) || is_up(node) => node.attr("href"),
                    _ => None,
                };
                Some((node.index(), resolve(address?)?))
            });
        let mut targets = Vec::with_capacity(document.node_count() / 8);
        targets.extend(resolved);
        let mut before = Vec::with_capacity(document.node_count() + 1);
        for (count, &(index, _)) in targets.iter().enumerate() {
            before.resize(index + 1, count as u32);
        }
        before.resize(document.node_count() + 1, targets.len() as u32);
        Self {
            this_page,
            targets,
            before,
            options,
        }
    }

    #[inline]
    pub fn target(&self, link: Node<'_>) -> Option<Target> {
        let &(index, target) = self.targets.get(self.before[link.index()] as usize)?;
        (index == link.index()).then_some(target)
    }

    pub fn leads_away(&self, link: Node<'_>) -> bool {
        self.target(link)
            .is_some_and(|target| target.page != self.this_page)
    }

    /// Whether the same links of one tree lead to the site's pages, and the same lead away.
    pub fn lead_alike(&self, other: &Self) -> bool {
        let pattern = |links: &Self, &(index, target): &(usize, Target)| {
            (index, target.page == links.this_page)
        };
        let ours = self.targets.iter().map(|link| pattern(self, link));
        ours.eq(other.targets.iter().map(|link| pattern(other, link)))
    }

    /// How many links to the site's pages a subtree holds.
    #[inline]
    pub fn count_in(&self, node: Node<'_>) -> usize {
        (self.before[node.end()] - self.before[node.index()]) as usize
    }

    pub fn summarize(&self, content: &Content<'_>) -> Links {
        let document = content.root.document();
        let mut links = Links::default();
        let mut all = Distinct::with_capacity(self.targets.len());
        let mut in_content = Distinct::with_capacity(self.count_in(content.root));
        let mut beside_content = Distinct::with_capacity(0);
        let mut dropped = content.dropped_parts().peekable();
        for &(index, target) in self
            .targets
            .iter()
            .filter(|(_, target)| target.page != self.this_page)
        {
            let node = document.node(index);
            let has_relation = node.may_have_any(["rel", "accesskey"]);
            if has_relation && links.next.is_none() && is_next(node) {
                links.next = Some(target.page);
            } else if has_relation && links.up.is_none() && is_up(node) {
                links.up = Some(target.page);
            }
            if node.is(Tag::Link) {
                continue;
            }
            links.bare_votes += target
                .has_extension
                .map_or(0, |kept| if kept { -1 } else { 1 });
            all.add(target.page);
            while dropped.next_if(|part| part.end() <= index).is_some() {}
            let is_kept = node.is(Tag::A)
                && node != content.root
                && dropped.peek().is_none_or(|part| !part.contains(node));
            match content.root.contains(node) {
                true if is_kept => in_content.add(target.page),
                true => beside_content.add(target.page),
                false => {}
            }
        }
        let options = self.options.iter().filter(|&&page| page != self.this_page);
        options.for_each(|&page| all.add(page));
        let addresses = content
            .kept_among([Tag::A])
            .filter(|link| self.target(*link).is_none());
        let addresses = addresses.filter_map(|link| link.attr("href").map(path_of));
        let is_markdown = |href: &&str| {
            [".md", ".txt", ".markdown"]
                .iter()
                .any(|end| href.ends_with(end))
        };
        Links {
            to_markdown: addresses.filter(is_markdown).map(str::to_owned).collect(),
            all: all.finish(),
            in_content: in_content.finish(),
            beside_content: beside_content.finish(),
            ..links
        }
    }
}

struct Distinct {
    /// A bit for each page.
    seen: Vec<u64>,
    pages: Vec<u32>,
}

impl Distinct {
    fn with_capacity(capacity: usize) -> Self {
        Self {
            seen: Vec::with_capacity(128),
            pages: Vec::with_capacity(capacity),
        }
    }

    #[inline]
    fn add(&mut self, page: PageId) {
        let (word, bit) = (page / 64, 1 << (page % 64));
        if word >= self.seen.len() {
            self.seen.resize(2 * word + 1, 0);
        }
        if self.seen[word] & bit == 0 {
            self.seen[word] |= bit;
            self.pages.push(page as u32);
        }
    }

    /// Copied, as a block that shrinks in place leaves a gap that is seldom filled.
    fn finish(&self) -> Box<[u32]> {
        self.pages.as_slice().into()
    }
}

fn is_next(link: Node<'_>) -> bool {
    link.attr_has("rel", "next") || link.attr_has("accesskey", "n")
}

fn is_up(link: Node<'_>) -> bool {
    link.attr_has("rel", "up") || link.attr_has("accesskey", "u")
}
