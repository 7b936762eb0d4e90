//! The run of text that a link stands in, which tells a sentence from an entry in a list.

use super::sizes::{BOX_NODES, DATE_CHARS, NEIGHBOURS};
use crate::html::{Node, Tag};
use crate::text::{ends_sentence, length, one_line, sentence_ends};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// With at most a date or a label before it, and a remark after it.
    Alone,
    /// At the end of a paragraph, as "Read more" is.
    AfterSentence,
    InSentence,
}

pub struct Line<'a> {
    /// The link, or the outermost inline element around it.
    own: Node<'a>,
    /// Each from the link outwards.
    before: Vec<Node<'a>>,
    after: Vec<Node<'a>>,
    block: Option<Node<'a>>,
}

impl<'a> Line<'a> {
    pub fn around(link: Node<'a>) -> Self {
        let is_only_child = |node: Node<'a>| {
            node.earlier_siblings().all(Node::is_blank) && node.later_siblings().all(Node::is_blank)
        };
        let wrapper = |node: &Node<'a>| {
            node.parent()
                .filter(|outer| !outer.tag().is_block() && is_only_child(*node))
        };
        let own = std::iter::successors(Some(link), wrapper)
            .take(NEIGHBOURS)
            .last()
            .unwrap_or(link);
        let is_inline =
            |node: &Node<'a>| !node.tag().is_block() && !node.is(Tag::Br) && !holds_block(*node);
        let reach = if holds_block(link) { 0 } else { 2 * NEIGHBOURS };
        Self {
            own,
            before: own
                .earlier_siblings()
                .take(reach)
                .take_while(is_inline)
                .collect(),
            after: own
                .later_siblings()
                .take(reach)
                .take_while(is_inline)
                .collect(),
            block: own
                .ancestors()
                .take(NEIGHBOURS)
                .find(|node| node.tag().is_block()),
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        let before = self.before.iter().rev();
        before.chain([&self.own]).chain(&self.after).copied()
    }

    pub fn has_other_links(&self) -> bool {
        self.before
            .iter()
            .chain(&self.after)
            .any(|node| holds_link(*node))
    }

    pub fn role(&self) -> Role {
        let before = unlinked_text(self.before.iter().rev());
        let after = unlinked_text(self.after.iter());
        let (has_before, has_after) = (has_letters(&before), has_letters(&after));
        let touching = |nodes: &[Node<'a>]| {
            nodes
                .first()
                .and_then(|node| node.as_text())
                .unwrap_or("")
                .trim()
        };
        let (left, right) = (touching(&self.before), touching(&self.after));

        let leads_on = left.ends_with(|c: char| c.is_alphabetic())
            && !is_date(left)
            && (left.contains(' ') || !left.is_ascii() || has_after);
        let goes_on = right
            .starts_with(|c: char| c == ',' || (c.is_alphabetic() && !c.is_uppercase()))
            && (sentence_ends(&after).next().is_some() || length(&after) > DATE_CHARS);
        let is_closed = has_before
            && sentence_ends(right)
                .next()
                .is_some_and(|end| !has_letters(&right[..end]));
        // A signature in a heading or a term names types by their links.
        let is_signature = self
            .block
            .is_some_and(|block| block.tag().is_heading() || block.is(Tag::Dt));
        let is_label = length(&before) <= DATE_CHARS && !has_after && !is_signature;
        if leads_on || goes_on || is_closed || self.is_cell_of_data() {
            Role::InSentence
        } else if has_before && !has_after && (ends_sentence(&before) || before.ends_with("…]")) {
            Role::AfterSentence
        } else if has_before && !is_date(&before) && !is_label {
            Role::InSentence
        } else {
            Role::Alone
        }
    }

    /// Whether it is in a table's row that is about something else, as a parameter's type is.
    fn is_cell_of_data(&self) -> bool {
        let cell = self.block.filter(|block| block.is(Tag::Td));
        cell.is_some_and(|cell| {
            let mut earlier = cell.earlier_siblings().take(NEIGHBOURS);
            earlier.any(|other| {
                let text = one_line(&text_of(other).collect::<String>());
                has_letters(&text) && !is_date(&text)
            })
        })
    }
}

fn holds_link(node: Node<'_>) -> bool {
    let mut near = [node]
        .into_iter()
        .chain(node.descendants().take(NEIGHBOURS));
    near.any(|inner| inner.is(Tag::A))
}

fn unlinked_text<'n, 'a: 'n>(nodes: impl Iterator<Item = &'n Node<'a>>) -> String {
    let unlinked = nodes.filter(|node| !holds_link(**node));
    one_line(&unlinked.flat_map(|node| text_of(*node)).collect::<String>())
}

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Whether a text is short, and has numbers and no more words than a weekday and a month.
fn is_date(text: &str) -> bool {
    let words = text
        .split_whitespace()
        .filter(|word| !word.contains(char::is_numeric) && has_letters(word));
    length(text) <= DATE_CHARS && text.contains(char::is_numeric) && words.count() <= 2
}

pub fn holds_block(node: Node<'_>) -> bool {
    node.descendants()
        .take(BOX_NODES)
        .any(|inner| inner.tag().is_block())
}

/// The texts in a node, hidden ones too.
pub fn text_of(node: Node<'_>) -> impl Iterator<Item = &str> {
    let is_no_text = |node: Node<'_>| matches!(node.tag(), Tag::Script | Tag::Style | Tag::Svg);
    let inner = node.descendants_without(is_no_text).take(BOX_NODES);
    std::iter::once(node).chain(inner).filter_map(Node::as_text)
}
