//! How much of each subtree's text is the page's own, the theme's, or links.

use std::ops::{AddAssign, Sub};

use super::markup::Verdict;
use super::theme::{self, Theme};
use crate::html::{Document, Node, Tag, TextKind};

/// Characters of trimmed text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Weight {
    /// Not the theme's, and not in a link.
    pub own: u32,
    /// Not the theme's, and in a link or the sign between two.
    pub links: u32,
    pub theme: u32,
}

impl Weight {
    pub fn total(self) -> u32 {
        self.own + self.links + self.theme
    }
}

impl AddAssign for Weight {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.own += other.own;
        self.links += other.links;
        self.theme += other.theme;
    }
}

impl Sub for Weight {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            own: self.own - other.own,
            links: self.links - other.links,
            theme: self.theme - other.theme,
        }
    }
}

/// The result of one pass over a page's body.
pub struct Weights {
    /// The weight of all nodes before each index.
    before: Vec<Weight>,
    /// The elements that are not `Plain`, in document order. Nothing inside `Unread` is judged.
    pub verdicts: Vec<(usize, Verdict)>,
    /// `<main>`, `<article>` and their like, in document order.
    pub landmarks: Vec<usize>,
    pub headings: Vec<usize>,
    code_blocks: Vec<usize>,
}

impl Weights {
    #[inline(never)]
    pub fn measure<'a>(
        document: &'a Document,
        theme: &Theme,
        mut judge: impl FnMut(Node<'a>) -> Verdict,
    ) -> Self {
        let body = document.body();
        let mut weights = Self {
            before: vec![Weight::default(); document.node_count() + 1],
            verdicts: Vec::with_capacity(document.node_count() / 16),
            landmarks: Vec::new(),
            headings: Vec::with_capacity(document.node_count() / 32),
            code_blocks: Vec::new(),
        };
        let mut sum = Weight::default();
        let mut paths = vec![0; document.node_count()];
        let (mut link_end, mut heading_end) = (0, 0);
        let mut index = body.index() + 1;
        while index < body.end() {
            weights.before[index] = sum;
            let node = document.node(index);
            index += 1;
            if node.text_kind() == TextKind::Blank {
                continue;
            }
            let outer = paths[node.parent_index()];
            if node.is(Tag::Text) {
                let (text, length) = (node.trimmed_bytes(), node.trimmed_length() as u32);
                let is_in_link = node.index() < link_end
                    || (length == 1 && matches!(node.trimmed_text(), "|" | "·" | "•" | "»" | "›"));
                match theme.has(outer, text) {
                    true => sum.theme += length,
                    false if is_in_link => sum.links += length,
                    false => sum.own += length,
                }
                continue;
            }
            let verdict = judge(node);
            if verdict != Verdict::Plain {
                weights.verdicts.push((node.index(), verdict));
            }
            match node.tag() {
                _ if !verdict.has_text() => index = weights.pass_over(node, sum),
                // The classes of highlighted code say nothing about chrome.
                Tag::Pre => {
                    weights.code_blocks.push(node.index());
                    sum.own += node.descendants().map(Node::text_length).sum::<usize>() as u32;
                    index = weights.pass_over(node, sum);
                }
                // A heading that links to itself is not a link away.
                Tag::A
                    if node.has_href()
                        && (node.index() >= heading_end || !node.links_within_page()) =>
                {
                    link_end = link_end.max(node.end())
                }
                tag if tag.is_heading() => {
                    weights.headings.push(node.index());
                    heading_end = node.end();
                }
                _ if is_main(node) || node.is(Tag::Article) => weights.landmarks.push(node.index()),
                _ => {}
            }
            paths[node.index()] = theme::path_hash(outer, node);
        }
        weights.before[body.end()..].fill(sum);
        weights
    }

    /// All inside `node` weighs nothing. Returns the index after it.
    fn pass_over(&mut self, node: Node<'_>, sum: Weight) -> usize {
        self.before[node.index() + 1..node.end()].fill(sum);
        node.end()
    }

    /// Inside a `<pre>`, only the whole block has a weight.
    #[inline]
    pub fn of(&self, node: Node<'_>) -> Weight {
        self.between(node.index(), node.end())
    }

    /// The weight of the nodes from one index up to another.
    #[inline]
    pub fn between(&self, start: usize, end: usize) -> Weight {
        self.before[end] - self.before[start]
    }

    pub fn has_code(&self, node: Node<'_>) -> bool {
        self.has_code_between(node.index(), node.end())
    }

    pub fn has_code_between(&self, start: usize, end: usize) -> bool {
        let next = self.code_blocks.partition_point(|&index| index < start);
        self.code_blocks.get(next).is_some_and(|&index| index < end)
    }
}

#[inline(always)]
pub fn is_main(node: Node<'_>) -> bool {
    node.is(Tag::Main) || (node.attr("role") == Some("main") && node.tag().is_block())
}
