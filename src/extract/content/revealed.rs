//! Whether a reader can open what is hidden when the page loads.

use super::sizes::LABEL_CHARS;
use super::tabs;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::{has_word, length};
use crate::vocab::classes;

/// A panel of a tab group or an accordion is content even while it is hidden.
pub fn can_be_revealed(node: Node<'_>) -> bool {
    let is_named = |node: Node<'_>| has_word(node.class(), classes::REVEALED);
    let is_box = node.tag().is_block() || node.is(Tag::Other);
    matches!(node.attr("role"), Some("tabpanel" | "region"))
        || (is_box && (is_named(node) || node.parent().is_some_and(is_named)))
        || (node.is(Tag::Details) && node.attr("hidden").is_none())
        || is_folded_note(node)
        || is_folded_text(node)
        || (is_box && is_folded_box(node))
        || (is_box && is_other_sample(node))
        || (is_box && !node.is(Tag::P) && tabs::has_tab(node))
}

/// Text among paragraphs that a control beside it unfolds, as "Read more" does.
fn is_folded_text(node: Node<'_>) -> bool {
    let is_toggle = |other: Node<'_>| {
        other.is(Tag::Button) || other.attr("onclick").is_some() || other.has_dummy_href()
    };
    let beside = || {
        node.earlier_siblings()
            .take(3)
            .chain(node.later_siblings().take(3))
    };
    let has_toggle =
        || beside().any(|other| other.descendants().take(8).chain([other]).any(is_toggle));
    let is_paragraph = |other: Node<'_>| other.is(Tag::P) && other.class().is_empty();
    let mut texts = node.descendants().take(8).filter_map(Node::as_text);
    matches!(node.tag(), Tag::Div | Tag::P | Tag::Span | Tag::Section)
        && node.attr("aria-hidden").is_none()
        && !node.classes().any(classes::is_for_screen_readers)
        && (node.parent().is_some_and(is_paragraph) || beside().any(is_paragraph))
        && texts.any(|text| length(text.trim()) >= LABEL_CHARS as usize)
        && (has_word(node.class(), classes::FOLDED) || has_toggle())
}

/// Paragraphs under a line that unfolds them.
fn is_folded_box(node: Node<'_>) -> bool {
    let mut before = node.earlier_siblings().take(2);
    let line = before.find(|other| !other.is(Tag::Text));
    line.is_some_and(|line| line.attr("onclick").is_some() && !line.is(Tag::Button))
        && node
            .children()
            .any(|child| matches!(child.tag(), Tag::P | Tag::Pre))
}

/// Code in a box like the one before it is a further tab of that box.
fn is_other_sample(node: Node<'_>) -> bool {
    let has_code = |other: Node<'_>| other.descendants().take(16).any(|inner| inner.is(Tag::Pre));
    let name = node.classes().next();
    let mut before = node.earlier_siblings().take(2);
    name.is_some()
        && has_code(node)
        && before.any(|other| {
            other.classes().next() == name && has_code(other) && other.raw_text() != node.raw_text()
        })
}

/// A footnote that opens at a click on the mark before it.
fn is_folded_note(node: Node<'_>) -> bool {
    let is_mark = |before: Node<'_>| {
        matches!(before.tag(), Tag::Sup | Tag::A | Tag::Label | Tag::Button)
            || before.trimmed_text().parse::<u16>().is_ok()
    };
    (node.has(ClassFlag::Footnote) || matches!(node.attr("role"), Some("note" | "doc-footnote")))
        && !node.classes().any(classes::is_for_screen_readers)
        && node.earlier_siblings().take(3).any(is_mark)
}
