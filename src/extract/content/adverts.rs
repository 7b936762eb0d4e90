//! Drops the adverts that stand in the text, whatever their boxes are called.

use super::markup::is_plain_block;
use super::sizes::{BOX_NODES, EXCERPT_CHARS, LABEL_CHARS, NEIGHBOURS};
use super::theme::host_of;
use super::{Content, Rule};
use crate::html::{Node, Tag};
use crate::text::{is_phrase, opens_with};
use crate::vocab::{Phrase, constructs};

impl<'a> Content<'a> {
    pub(super) fn drop_adverts(&mut self) {
        let boxes = self.kept_among([
            Tag::Div,
            Tag::Aside,
            Tag::Section,
            Tag::Figure,
            Tag::P,
            Tag::Ins,
        ]);
        for advert in Vec::from_iter(boxes.filter(|node| self.is_advert(*node))) {
            self.leave_out(advert, Rule::Advert);
        }
    }

    /// An author's own paragraph may have a paid link, and a section may be about adverts.
    fn is_advert(&self, node: Node<'a>) -> bool {
        let chars = self.weight(node).total();
        if chars > EXCERPT_CHARS
            || node.end() - node.index() > BOX_NODES
            || is_plain_block(node)
            || self.holds_heading(node)
        {
            return false;
        }
        let is_label = |text: &str| {
            is_phrase(text, Phrase::Advert) && opens_with(text, Phrase::Advert).is_some()
        };
        let mut opening = node
            .descendants()
            .take(2 * NEIGHBOURS)
            .map(Node::trimmed_text);
        let has_label = opening
            .find(|text| !text.is_empty())
            .is_some_and(|text| is_label(text.trim_start_matches(['-', '–', '—', ' '])));
        let links = || node.descendants_among([Tag::A]);
        let is_paid =
            || links().next().is_some() && links().all(|link| link.attr_has("rel", "sponsored"));
        let leads_out = || links().any(|link| link.attr("href").and_then(host_of).is_some());
        // A label alone is followed by what a script fills in.
        let is_slot = || chars <= LABEL_CHARS && self.is_only_label(node, is_label);
        // A wrapper of the advert and of the text after it opens with the label too.
        let is_one_box = || {
            node.descendants_among([Tag::P]).nth(2).is_none()
                && !node
                    .descendants()
                    .any(|inner| inner.attr("id").is_some() && inner.tag().is_heading())
        };
        node.attr("aria-label").is_some_and(is_label)
            || constructs::ADVERT_ATTRIBUTES
                .iter()
                .any(|name| node.attr(name).is_some())
            || (has_label
                && (is_slot() || (leads_out() && is_one_box() && !self.opens_with_box(node))))
            || (matches!(node.tag(), Tag::Div | Tag::Aside)
                && is_paid()
                && self.weight(node).own <= 3 * LABEL_CHARS
                && is_one_box())
    }

    fn is_only_label(&self, node: Node<'a>, is_label: impl Fn(&str) -> bool) -> bool {
        is_label(self.line(node).trim_start_matches(['-', '–', '—', ' ']))
            && !node
                .descendants()
                .any(|inner| inner.tag().is_heading() || inner.is(Tag::Code))
    }

    /// Whether the first thing in a node is a box with more than a label.
    fn opens_with_box(&self, node: Node<'a>) -> bool {
        let first = node
            .children()
            .find(|child| self.weight(*child).total() > 0);
        first.is_some_and(|first| self.weight(first).total() > LABEL_CHARS)
    }
}
