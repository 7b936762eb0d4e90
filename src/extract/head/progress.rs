//! What a walk through a page has passed, which tells its own tags from those in its content.

use std::cell::OnceCell;

use crate::html::{Document, Node, Tag};
use crate::text::length;

/// A page with less text than this, in characters, says no more than "Loading, please wait".
const PLACEHOLDER_CHARS: usize = 30;

pub struct Progress<'a> {
    document: &'a Document,
    /// The characters that a reader would see, counted no further than a placeholder has.
    shown: usize,
    has_content: bool,
    /// Where the last element ends whose text is not shown.
    unshown_end: usize,
    pub loads_scripts: bool,
    pub has_scripts: bool,
    /// The indexes of the `<h1>` elements, ascending.
    headings: OnceCell<Vec<usize>>,
}

impl<'a> Progress<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            shown: 0,
            has_content: false,
            unshown_end: 0,
            loads_scripts: false,
            has_scripts: false,
            headings: OnceCell::new(),
        }
    }

    /// The next node that can tell anything. Once text has been shown, few can.
    pub fn next_from(&self, index: usize) -> Option<Node<'a>> {
        use Tag::*;
        let mut rest = index..self.document.node_count();
        match self.shown < PLACEHOLDER_CHARS {
            true => rest.next().map(|index| self.document.node(index)),
            false => (self
                .document
                .among(rest, [Title, Meta, Link, Base, Script, Template]))
            .next(),
        }
    }

    /// Takes the nodes in document order.
    #[inline]
    pub fn pass(&mut self, node: Node<'a>) {
        if node.is(Tag::Script) && !self.loads_scripts {
            self.loads_scripts = node.attr("src").is_some() || node.attr("type") == Some("module");
            self.has_scripts |= !node.attr("type").is_some_and(|kind| kind.ends_with("json"));
        }
        if self.shown >= PLACEHOLDER_CHARS || node.index() < self.unshown_end {
            return;
        }
        match node.tag() {
            Tag::Title | Tag::Script | Tag::Style | Tag::Noscript | Tag::Svg => {
                self.unshown_end = node.end()
            }
            Tag::Img | Tag::Video | Tag::Iframe | Tag::Frame | Tag::Form | Tag::H1 | Tag::H2 => {
                self.has_content = true
            }
            _ => self.shown += length(node.trimmed_text().trim()),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.shown < PLACEHOLDER_CHARS && !self.has_content
    }

    /// A stray tag moves the rest of a head to the top of the body, and frameworks send theirs late
    /// in a hidden box. Any other tag that follows text came with the content.
    pub fn is_in_content(&self, tag: Node<'a>) -> bool {
        let is_box = |node: &Node<'_>| {
            !matches!(
                node.tag(),
                Tag::Html | Tag::Head | Tag::Body | Tag::Noscript
            )
        };
        let outermost = || tag.ancestors().filter(is_box).last();
        self.shown > 0 && outermost().is_some_and(|node| node.attr("hidden").is_none())
    }

    /// Whether microdata describes the page, and not a person or a product that it mentions.
    pub fn is_about_page(&self, property: Node<'a>) -> bool {
        let Some(item) = property
            .ancestors()
            .find(|node| node.attr("itemscope").is_some())
        else {
            return true;
        };
        if matches!(item.tag(), Tag::Html | Tag::Head | Tag::Body | Tag::Main) {
            return true;
        }
        let headings = self.headings.get_or_init(|| {
            let all = self.document.root().descendants();
            all.filter(|node| node.is(Tag::H1))
                .map(Node::index)
                .collect()
        });
        let before = |end: usize| headings.partition_point(|&index| index < end);
        let holds_heading = before(item.end()) > before(item.index());
        holds_heading || (item.is(Tag::Article) && self.is_only_article(item))
    }

    /// Many themes put the heading above the article.
    fn is_only_article(&self, article: Node<'a>) -> bool {
        let before = article.earlier_siblings().find(|node| !node.is(Tag::Text));
        let after = article.later_siblings().find(|node| !node.is(Tag::Text));
        !(before.into_iter().chain(after).chain(article.ancestors()))
            .any(|node| node.is(Tag::Article))
    }
}
