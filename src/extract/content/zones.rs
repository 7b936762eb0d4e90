//! Divides a page into the author's text, its margins, and the slots that a template fills.

use std::ops::Range;

use super::Content;
use super::cards::has_twin;
use super::markup::{is_one_piece, is_plain_block};
use super::metadata::Writer;
use super::sizes::{LABEL_CHARS, NEIGHBOURS, PARAGRAPH_CHARS};
use super::theme::Layout;
use crate::html::{Node, Tag};
use crate::text::ends_sentence;

/// Where a block stands. The further from the text, the less it takes to drop it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    /// Between the author's first paragraph and the last, or right under a heading of the author's.
    Text,
    /// Before or after the text, where the author or the theme may have put it.
    Margin,
    /// In a place that most pages of the template fill.
    Slot,
}

pub struct Zones<'a> {
    /// From the first paragraph to the end of the last. Empty, and past all nodes, if there is none.
    pub text: Range<usize>,
    /// The elements that hold the first paragraph and the last.
    text_parents: [Option<Node<'a>>; 2],
    /// In document order.
    slots: Vec<Node<'a>>,
}

impl<'a> Zones<'a> {
    /// Whether a node is a sibling of the author's first or last paragraph.
    pub fn is_beside_text(&self, node: Node<'a>) -> bool {
        self.text_parents.contains(&node.parent())
    }
}

impl<'a> Content<'a> {
    pub(super) fn find_zones(&self) -> Zones<'a> {
        let slots = self
            .layout
            .as_ref()
            .map_or(Vec::new(), |layout| self.theme_slots(layout));
        let scope = self
            .text_box()
            .filter(|it| self.root.contains(*it))
            .unwrap_or(self.root);
        let ends = [false, true].map(|from_end| self.outer_paragraph(scope, &slots, from_end));
        // The box around a paragraph of the author's is the author's too, where it is in a template's
        // text box, or is a list, a table or one of several alike.
        let is_in_template = self.knows_theme && self.layout.is_some();
        let is_whole = |outer: &Node<'a>| {
            is_in_template || is_one_piece(*outer) || (self.knows_theme && has_twin(*outer))
        };
        let ends = ends.map(|line| {
            let inside = line?
                .ancestors()
                .take_while(|outer| *outer != scope && !self.holds_heading(*outer));
            inside.filter(is_whole).last().or(line)
        });
        let text = match ends {
            [Some(first), Some(last)] => first.index()..last.end(),
            _ => usize::MAX..usize::MAX,
        };
        Zones {
            text,
            text_parents: ends.map(|paragraph| paragraph?.parent()),
            slots,
        }
    }

    pub(super) fn zone(&self, node: Node<'a>, zones: &Zones<'a>) -> Zone {
        let is_own_heading = |before: Node<'a>| {
            before.tag().is_heading()
                && is_plain_block(before)
                && self.weight(before).own > 0
                && Some(before) != self.heading
                && (self.knows_theme || zones.is_beside_text(before))
        };
        if zones.text.start <= node.index() && node.end() <= zones.text.end
            || self.text_before(node).is_some_and(is_own_heading)
        {
            Zone::Text
        } else if holds(&zones.slots, node) {
            Zone::Slot
        } else {
            Zone::Margin
        }
    }

    /// The nearest earlier sibling that has any text.
    pub(super) fn text_before(&self, node: Node<'a>) -> Option<Node<'a>> {
        let mut earlier = node.earlier_siblings().take(NEIGHBOURS);
        earlier.find(|other| self.weight(*other).total() > 0)
    }

    /// Whether a node is inside the box that holds the author's text.
    pub(super) fn is_in_text_box(&self, node: Node<'a>) -> bool {
        self.text_box()
            .is_some_and(|it| it != node && it.contains(node))
    }

    /// Who is likely to have written a block. A template sets its facts in styled elements, and
    /// sets none in a box that it fills with the text alone.
    pub(super) fn writer_of(&self, node: Node<'a>) -> Writer {
        let is_text_alone = self.text_box().is_some_and(|it| !self.holds_heading(it));
        let is_in_text = self.is_in_text_box(node) || self.layout.is_none();
        match is_in_text && (is_plain_block(node) || (is_text_alone && self.knows_theme)) {
            true => Writer::Author,
            false => Writer::Template,
        }
    }

    /// The slots of the page, less a list of links that the page is there for.
    fn theme_slots(&self, layout: &Layout<'a>) -> Vec<Node<'a>> {
        let text = self.weight(layout.text_box);
        let is_subject = |slot: &Node<'a>| {
            let weight = self.weight(*slot);
            text.own < PARAGRAPH_CHARS
                && weight.own + weight.links > weight.theme.max(text.total())
                && slot.descendants_among([Tag::A]).nth(2).is_some()
                && (text.total() == 0 || !self.knows_theme)
        };
        Vec::from_iter(
            layout
                .slots
                .iter()
                .copied()
                .filter(|slot| !is_subject(slot)),
        )
    }

    /// The first or the last paragraph of the author's inside `parent`.
    fn outer_paragraph(
        &self,
        parent: Node<'a>,
        slots: &[Node<'a>],
        from_end: bool,
    ) -> Option<Node<'a>> {
        let search = |node: Node<'a>| {
            let is_skipped = self.weight(node).own == 0
                || self.is_dropped(node)
                || node.tag().is_heading()
                || holds(slots, node)
                || self.card_at(node).is_some();
            match () {
                _ if is_skipped => None,
                _ if node.is(Tag::Pre) => Some(node),
                _ if !node.is(Tag::P) && node.descendants().any(|inner| inner.tag().is_block()) => {
                    self.outer_paragraph(node, slots, from_end)
                }
                _ => self.is_paragraph(node).then_some(node),
            }
        };
        match from_end {
            true => Vec::from_iter(parent.children())
                .into_iter()
                .rev()
                .find_map(search),
            false => parent.children().find_map(search),
        }
    }

    /// Whether a line is the author's. Where no other page shows what is theme, only prose is sure to be.
    fn is_paragraph(&self, line: Node<'a>) -> bool {
        let weight = self.weight(line);
        let is_known_own = || {
            self.knows_theme
                && self.is_below_heading(line)
                && self.account_for(line).unexplained > 0
        };
        weight.own > weight.theme
            && (weight.own > 2 * LABEL_CHARS || is_known_own() || ends_sentence(&self.line(line)))
            && !self.is_metadata(line, self.writer_of(line))
            && !self.is_navigation(line)
    }
}

/// Whether a node is in one of `parts`, which are in document order.
fn holds(parts: &[Node<'_>], node: Node<'_>) -> bool {
    let after = parts.partition_point(|part| part.index() <= node.index());
    after > 0 && parts[after - 1].contains(node)
}
