//! The reduced tree of a sampled page, from which templates are learned.

use std::ops::Range;

use super::slot::{Slot, can_hold_text};
use crate::extract::content::markup::{self, Verdict, is_dateline, is_plain_block};
use crate::extract::content::sizes::LABEL_CHARS;
use crate::html::{Document, Node, Tag};
use crate::text::length;
use crate::text::scan::find_pair;

/// A theme stands around the text, so of a longer page only this many nodes at each end are sampled.
const EDGE_NODES: usize = 40_000;

/// The body's nodes that hold text or may, in document order. The first is the body.
#[derive(Debug, Default)]
pub struct SampledTree {
    pub nodes: Vec<SampledNode>,
    /// The hosts that the page links to.
    pub hosts: Vec<String>,
}

#[derive(Debug)]
pub struct SampledNode {
    /// For a text, that of the element around it.
    pub slot: Slot,
    pub parent: usize,
    /// One past its last descendant.
    pub end: usize,
    pub can_hold_text: bool,
    pub is_plain_block: bool,
    pub is_heading: bool,
    /// The length of a run of text or of a whole code block.
    pub chars: u32,
    /// The hash of such a text, if it may be a sentence of the author's.
    pub sentence: Option<u64>,
}

impl SampledTree {
    pub fn of(document: &Document) -> Self {
        let mut tree = Self::default();
        tree.nodes
            .reserve(document.node_count().min(2 * EDGE_NODES) / 2);
        tree.add(document.body(), 0, Slot::default(), false);
        tree.hosts.sort_unstable();
        tree.hosts.dedup();
        tree
    }

    /// `is_aside` says that the node is in a link, in the title or among readers' comments.
    fn add(&mut self, node: Node<'_>, parent: usize, slot: Slot, is_aside: bool) {
        let code = node.is(Tag::Pre).then(|| node.raw_text());
        let text = code.as_deref().unwrap_or(node.trimmed_text()).trim();
        if node.is(Tag::Text) && text.is_empty() {
            return;
        }
        let (at, chars) = (self.nodes.len(), length(text) as u32);
        let is_sentence = chars >= LABEL_CHARS && !is_aside && !is_dateline(text);
        self.nodes.push(SampledNode {
            slot,
            parent,
            end: at + 1,
            can_hold_text: can_hold_text(node),
            is_plain_block: is_plain_block(node),
            is_heading: node.tag().is_heading(),
            chars,
            sentence: is_sentence.then(|| slot.hash_of(text)),
        });
        for child in node
            .children()
            .filter(|child| code.is_none() && !is_far_inside(*child))
        {
            if child.is(Tag::Text) {
                self.add(child, at, slot, is_aside);
                continue;
            }
            let verdict = markup::judge(child);
            let href = child.attr("href").filter(|_| child.is(Tag::A));
            self.hosts.extend(href.and_then(host_of).map(str::to_owned));
            let is_aside = is_aside
                || href.is_some()
                || child.is(Tag::H1)
                || (verdict == Verdict::Chrome && markup::is_by_others(child));
            if verdict.has_text() {
                self.add(child, at, slot.enter(child), is_aside);
            }
        }
        self.nodes[at].end = self.nodes.len();
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let within = move |child: &usize| *child < self.nodes[parent].end;
        let first = Some(parent + 1).filter(within);
        std::iter::successors(first, move |&child| {
            Some(self.nodes[child].end).filter(within)
        })
    }

    /// A node and all inside it.
    pub fn span(&self, node: usize) -> Range<usize> {
        node..self.nodes[node].end
    }
}

/// `None` for an address on the same host.
pub fn host_of(href: &str) -> Option<&str> {
    let slashes = find_pair(href.as_bytes(), |byte, next| byte.is(b'/') & next.is(b'/'))?;
    let (scheme, rest) = (&href[..slashes], &href[slashes + "//".len()..]);
    let host = rest.split(['/', '?', '#']).next();
    host.filter(|_| scheme.is_empty() || scheme.ends_with(':'))
}

pub fn is_far_inside(node: Node<'_>) -> bool {
    node.index() > EDGE_NODES && node.end() + EDGE_NODES < node.document().node_count()
}
