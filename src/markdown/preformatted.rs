//! Code that a browser shows line for line, though no `<pre>` holds it.

use super::grid::cells_of;
use super::names;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::has_word;

/// Whether a box keeps the line ends of its text, by its style or by being marked as code.
pub fn keeps_lines(node: Node<'_>) -> bool {
    let is_styled = || {
        node.style()
            .any(|rule| matches!(rule, ("white-space", "pre" | "pre-wrap")))
            || node.has(ClassFlag::Preformatted)
    };
    let has_language = || {
        names::LANGUAGE_ATTRIBUTES
            .iter()
            .any(|name| node.attr(name).is_some())
            || node.classes().any(|class| class.starts_with("language-"))
    };
    let stands_alone = || {
        node.parent()
            .is_some_and(|outer| matches!(outer.tag(), Tag::Div | Tag::Figure))
            && !node.previous_sibling().is_some_and(Node::is_words)
            && !node.next_sibling().is_some_and(Node::is_words)
    };
    let is_marked = match node.tag() {
        Tag::Div => is_styled() || (has_language() && has_word(node.class(), names::CODE_WORDS)),
        Tag::Code => stands_alone() && (is_styled() || has_language()),
        _ => false,
    };
    // A title bar has the same marks, and its text in elements of its own.
    let has_code = || {
        node.children().any(Node::is_words)
            || node.raw_text().trim().contains('\n')
                && !node.descendants().any(|inner| inner.is(Tag::Button))
    };
    is_marked
        && !node.descendants().any(|inner| inner.tag().is_block())
        && !has_word(node.class(), names::CAPTION_WORDS)
        && has_code()
}

/// Whether a box is code that is drawn as an editor does it, with one box for each line.
pub fn has_box_for_each_line(node: Node<'_>) -> bool {
    let Some(first) = node.elements().next().filter(|_| node.is(Tag::Div)) else {
        return false;
    };
    let is_named = |line: Node<'_>| {
        has_word(line.class(), names::LINE_WORDS) || line.attr("data-line").is_some()
    };
    let is_line = |line: Node<'_>| {
        line.is(first.tag())
            && line.classes().next() == first.classes().next()
            && !line.descendants().any(|inner| {
                matches!(
                    inner.tag(),
                    Tag::P | Tag::Pre | Tag::Table | Tag::Ul | Tag::Img
                ) || inner.tag().is_heading()
            })
    };
    let is_code = |outer: Node<'_>| {
        outer.attr("role") == Some("code")
            || outer.attr("data-language").is_some()
            || outer.classes().any(|class| class.starts_with("language-"))
    };
    let is_editor =
        |outer: Node<'_>| is_code(outer) || has_word(outer.class(), names::EDITOR_WORDS);
    let is_marked = || match is_named(first) {
        true => node.ancestors().take(2).chain([node, first]).any(is_editor),
        false => {
            first.is(Tag::Div)
                && is_editor(node)
                && (is_code(node)
                    || node.has(ClassFlag::Preformatted)
                    || has_word(node.class(), &["mono"]))
                && node.elements().nth(1).is_some()
        }
    };
    matches!(first.tag(), Tag::Div | Tag::Pre)
        && is_marked()
        && node.children().all(|line| line.is_blank() || is_line(line))
}

/// Whether each row of a table is a line number and a cell that is named as code.
pub fn is_listing(rows: &[Node<'_>]) -> bool {
    let is_line = |row: &Node<'_>| {
        let mut cells = cells_of(*row);
        matches!((cells.next(), cells.next(), cells.next()), (Some(number), Some(line), None)
            if is_gutter(number)
                && has_word(line.class(), names::CODE_WORDS)
                && !line.elements().any(|child| child.is(Tag::P)))
    };
    !rows.is_empty() && rows.iter().all(is_line)
}

/// Whether a text is the `In [3]:` or `[3]:` beside a notebook's cell.
pub fn is_notebook_prompt(text: &str) -> bool {
    let parts = text
        .trim()
        .strip_suffix("]:")
        .and_then(|text| text.split_once('['));
    parts.is_some_and(|(word, count)| {
        matches!(word.trim(), "" | "In" | "Out")
            && count.trim().bytes().all(|digit| digit.is_ascii_digit())
    })
}

/// Whether a node holds only digits, as a line number does.
pub fn is_numbers(node: Node<'_>) -> bool {
    let mut texts = node.descendants().filter_map(Node::as_text);
    texts.all(|text| {
        text.chars()
            .all(|c| c.is_ascii_digit() || c.is_whitespace())
    })
}

/// Whether a cell holds the line numbers of the cell beside it.
pub fn is_gutter(cell: Node<'_>) -> bool {
    cell.parent().is_some_and(|row| {
        let mut cells = row.elements();
        cells.next() == Some(cell) && cells.next().is_some() && is_numbers(cell)
    })
}

/// A declaration in an API reference: code, though set as a heading or a term.
pub fn is_signature(node: Node<'_>) -> bool {
    node.has(ClassFlag::Part)
        && node
            .classes()
            .any(|class| names::part(class) == Some(names::Part::Signature))
}
