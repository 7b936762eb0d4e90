//! The numbers and signs that mark notes, and the brackets and back links that go with them.

use crate::extract::Content;
pub use crate::extract::note_marks::is_sign;
use crate::extract::sizes::{LABEL_CHARS, NEIGHBOURS, WIDGET_NODES};
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::markdown::names;
use crate::markdown::replacements::Replacements;
use crate::text::has_word;

const OPENERS: [char; 3] = ['[', '(', '^'];
const CLOSERS: [char; 4] = [']', ')', '.', ':'];
const ARROWS: [char; 6] = ['↩', '↑', '⤴', '⏎', '↵', '⬆'];

/// The words of a small element without brackets, as the `1` of `[1]`. `None` for a large one.
pub fn text_of<'a>(content: &Content<'a>, mark: Node<'a>) -> Option<String> {
    let is_small = mark.end() - mark.index() <= WIDGET_NODES / 4
        && content.weight(mark).total() <= LABEL_CHARS;
    let is_around = |c: char| c.is_whitespace() || OPENERS.contains(&c) || CLOSERS.contains(&c);
    is_small.then(|| content.line(mark).trim_matches(is_around).to_owned())
}

/// Whether a node holds no more than what stands between two marks.
pub fn is_punctuation(node: Node<'_>) -> bool {
    node.as_text().is_none_or(|text| {
        text.chars()
            .all(|c| c.is_whitespace() || "[](),".contains(c))
    })
}

/// Whether an element's own markup calls it a note or the mark of one.
#[inline(always)]
pub fn is_named(node: Node<'_>) -> bool {
    let names_note = |(name, value): (&str, &str)| match name {
        "role" | "rel" | "data-type" | "epub:type" => has_word(value, names::FOOTNOTE_WORDS),
        _ => name.starts_with("data-") && has_word(name, names::FOOTNOTE_WORDS),
    };
    node.has(ClassFlag::Footnote)
        || ((node.has_data() || node.may_have_any(["role", "rel", "epub:type"]))
            && node.attributes().any(names_note))
        || (node.is(Tag::Other) && has_word(node.name(), names::FOOTNOTE_WORDS))
}

/// The outermost inline element that holds a node and no other words.
pub fn with_wrappers<'a>(content: &Content<'a>, node: Node<'a>) -> Node<'a> {
    let chars = content.weight(node).total();
    let wraps =
        |outer: &Node<'a>| !outer.tag().is_block() && content.weight(*outer).total() == chars;
    node.ancestors()
        .take(NEIGHBOURS)
        .take_while(wraps)
        .last()
        .unwrap_or(node)
}

/// The texts on both sides of a node, if they hold square brackets around it.
pub fn brackets_around(node: Node<'_>) -> Option<[Node<'_>; 2]> {
    let (before, after) = node.previous_sibling().zip(node.next_sibling())?;
    (before.as_text()?.ends_with('[') && after.as_text()?.starts_with(']'))
        .then_some([before, after])
}

pub fn drop_brackets<'a>(node: Node<'a>, replaced: &mut Replacements<'a>) {
    if let Some([before, after]) = brackets_around(node) {
        replaced.trim(before, |text| text.strip_suffix('[').unwrap_or(text));
        replaced.trim(after, |text| text.strip_prefix(']').unwrap_or(text));
    }
}

/// Drops the number that opens a note, with its brackets. "1 cup of oats" has no such number.
pub fn drop_number<'a>(
    nodes: impl Iterator<Item = Node<'a>>,
    number: &str,
    replaced: &mut Replacements<'a>,
) {
    let mut opening = Vec::new();
    let mut has_passed = number.is_empty();
    for node in nodes.take(WIDGET_NODES) {
        let Some(mut text) = replaced.text_of(node) else {
            continue;
        };
        if !has_passed {
            text = text.trim_start_matches(|c: char| c.is_whitespace() || OPENERS.contains(&c));
            match text.strip_prefix(number).filter(|rest| {
                !number.contains(char::is_alphanumeric)
                    || rest.trim().is_empty()
                    || after_closers(rest).len() < rest.trim_start().len()
            }) {
                Some(rest) => (text, has_passed) = (rest, true),
                None if text.is_empty() => {}
                None => return,
            }
        }
        text = after_closers(text);
        opening.push((node, text));
        if !text.is_empty() {
            break;
        }
    }
    for (node, rest) in opening.into_iter().filter(|_| has_passed) {
        replaced.trim(node, |_| rest);
    }
}

/// The full stop of ".NET" or "1.5" closes nothing.
fn after_closers(text: &str) -> &str {
    let text = text.trim_start();
    let rest = text.trim_start_matches(CLOSERS);
    let is_closed = !rest.starts_with(|c: char| !c.is_whitespace()) || text.starts_with([']', ')']);
    if is_closed { rest.trim_start() } else { text }
}

/// Whether an element in a note only leads back to the mark, going by its name or its arrow.
pub fn is_back_link(node: Node<'_>) -> bool {
    let has_arrow = || {
        node.descendants()
            .take(NEIGHBOURS)
            .any(|inner| inner.trimmed_text().starts_with(ARROWS) || inner.trimmed_text() == "^")
    };
    node.attr("role") == Some("doc-backlink")
        || node.attr("data-footnote-backref").is_some()
        || (!node.tag().is_block() && has_word(node.class(), names::BACK_LINK_WORDS))
        || (node.is(Tag::A)
            && node.attr("href").is_some_and(|href| href.contains('#'))
            && has_arrow())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_goes_only_where_something_closes_it() {
        for (html, expected) in [
            ("1. Oak", "Oak"),
            ("[<a>1</a>] Oak", "Oak"),
            ("<sup>1</sup>.NET", ".NET"),
            ("1 cup", "1 cup"),
            ("1.5 litres", "1.5 litres"),
            ("[<a>Birch</a>]", "[Birch]"),
        ] {
            let document = crate::html::parse(html.to_owned()).unwrap();
            let mut replaced = Replacements::default();
            drop_number(document.body().descendants(), "1", &mut replaced);
            let rest = document
                .body()
                .descendants()
                .filter_map(|node| replaced.text_of(node));
            assert_eq!(String::from_iter(rest), expected);
        }
    }
}
