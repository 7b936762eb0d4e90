//! The marks of footnotes, and the notes that they open.

use foldhash::HashSet;

use super::sizes::NEIGHBOURS;
use crate::html::{Document, Node, Tag};

/// Whether a text is such as `12`, `**` or `†`.
pub fn is_sign(text: &str) -> bool {
    (1..=3).contains(&text.chars().count())
        && text
            .chars()
            .all(|c| c.is_numeric() || "*∗†‡§⊕※".contains(c))
}

/// Beside those for data, the attributes in which a mark names its note.
const POINTERS: [&str; 4] = [
    "aria-describedby",
    "aria-details",
    "aria-controls",
    "popovertarget",
];

/// `false` if [`named_ids`] has none.
#[inline]
pub fn may_name_ids(mark: Node<'_>) -> bool {
    mark.has_data() || mark.may_have_any(POINTERS)
}

/// The ids that an element may point at without a link, if it is a sign right after a word.
pub fn named_ids(mark: Node<'_>) -> impl Iterator<Item = &str> {
    let points = |name: &str| name.starts_with("data-") || POINTERS.contains(&name);
    let ids = mark
        .attributes()
        .filter(move |(name, _)| points(name) && is_sign_after_word(mark));
    ids.map(|(_, id)| id.trim_start_matches('#'))
}

/// The ids that a page's marks name or link to. A reader can open those though they are hidden.
pub fn opened_ids(document: &Document) -> HashSet<&str> {
    let marks = document
        .body()
        .descendants_among([Tag::A, Tag::Sup, Tag::Span, Tag::Button]);
    let ids = marks
        .filter(|mark| mark.links_within_page() || may_name_ids(*mark))
        .flat_map(|mark| {
            let linked = mark.attr("href").and_then(|href| href.strip_prefix('#'));
            named_ids(mark).chain(linked.filter(|_| is_sign_after_word(mark)))
        });
    ids.collect()
}

fn is_sign_after_word(mark: Node<'_>) -> bool {
    let outer = mark
        .parent()
        .filter(|outer| outer.is(Tag::Sup))
        .unwrap_or(mark);
    mark.end() - mark.index() <= NEIGHBOURS
        && is_sign(mark.raw_text().trim_matches(['[', ']', ' ']))
        && outer.previous_sibling().is_some_and(Node::is_words)
}
