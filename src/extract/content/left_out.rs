//! What the content lacks of its page, and why.

use super::Content;
use super::sizes::LINE_CHARS;
use crate::extract::content::markup;
use crate::extract::content::text::line_of;
use crate::html::{Node, Tag};

/// Less lost prose than this, in characters, is not worth a warning.
const MUCH_TEXT: u32 = 500;

/// Why a part of a page is not content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// The owner's selectors.
    Selector,
    /// The page's structured data says that it is for subscribers.
    Paywall,
    /// Hidden, or a control.
    Unread,
    /// Its element, role, class or id.
    Named,
    /// It is labelled or linked as an advert.
    Advert,
    /// It gives the page's date, author, tags or reading time.
    Metadata,
    /// Other pages have the same text there.
    Repeated,
    /// A trail, a pager, or other links around the text.
    Links,
    /// A list of the page's own headings, or of its children.
    Contents,
    /// It shows a page that the owner holds back.
    Withheld,
    /// It is not in the element that holds the content.
    Outside,
}

impl<'a> Content<'a> {
    /// The outermost nodes that are not content, in document order.
    fn parts_left_out(&self) -> Vec<(Node<'a>, Rule)> {
        let mut parts = Vec::new();
        let is_left_out = |node: Node<'a>| {
            let is_outside =
                !node.contains(self.root) && !self.root.contains(node) && !self.holds_heading(node);
            let rule = self
                .dropped
                .rule(node.index())
                .or(is_outside.then_some(Rule::Outside));
            parts.extend(rule.map(|rule| (node, rule)));
            rule.is_some() || Some(node) == self.heading
        };
        let body = self.root.document().body();
        body.descendants_without(is_left_out).for_each(drop);
        parts
    }

    /// Each text that is left out, up to about `most` characters of it.
    pub fn texts_left_out(&self, most: usize) -> Vec<(Rule, String)> {
        let is_no_text = |node: Node<'_>| {
            matches!(
                node.tag(),
                Tag::Script | Tag::Style | Tag::Svg | Tag::Template
            )
        };
        let parts = self.parts_left_out().into_iter();
        parts
            .filter(|(node, _)| !is_no_text(*node))
            .map(|(node, rule)| {
                let nodes = std::iter::once(node).chain(node.descendants_without(is_no_text));
                (rule, line_of(nodes, most))
            })
            .filter(|(_, text)| text.contains(char::is_alphanumeric))
            .collect()
    }

    /// If much of the page's own prose is left out for its name or place alone, a content selector
    /// that takes it in.
    pub fn mending_selector(&self) -> Option<String> {
        let (body, kept) = (self.root.document().body(), self.kept_own(self.root));
        let is_much = |lost: u32| lost >= MUCH_TEXT.max(kept / 2);
        if self.selected || !is_much(self.weight(body).own.saturating_sub(kept)) {
            return None;
        }
        let mut lost = self.parts_left_out();
        lost.retain(|&(node, rule)| {
            let weight = self.weight(node);
            matches!(rule, Rule::Named | Rule::Outside)
                && weight.own > LINE_CHARS.max(2 * (weight.links + weight.theme))
                && !node.is(Tag::Noscript)
                && !node
                    .descendants()
                    .take(8)
                    .chain([node])
                    .any(markup::is_by_others)
                && self.cards_in(node.index()..node.end()).is_empty()
        });
        if !is_much(lost.iter().map(|(node, _)| self.weight(*node).own).sum()) {
            return None;
        }
        let text = self.text_box().unwrap_or(self.root);
        let boxes = lost.iter().map(|(node, _)| *node);
        let boxes = (text != body).then_some(text).into_iter().chain(boxes);
        let mut selectors: Vec<String> = boxes.map(selector_of).collect();
        selectors.sort();
        selectors.dedup();
        Some(selectors.join(", "))
    }
}

fn selector_of(node: Node<'_>) -> String {
    let is_plain = |name: &&str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let tag = Some(node.name()).filter(is_plain).unwrap_or("*");
    match (
        node.classes().find(is_plain),
        node.attr("id").filter(is_plain),
        node.parent(),
    ) {
        (.., Some(parent)) if node.is(Tag::Text) => selector_of(parent),
        _ if matches!(node.tag(), Tag::Body | Tag::Main) => tag.to_owned(),
        (Some(class), ..) => format!("{tag}.{class}"),
        (_, Some(id), _) => format!("#{id}"),
        (.., Some(parent)) => format!("{} > {tag}", selector_of(parent)),
        _ => tag.to_owned(),
    }
}
