//! Tells the links, buttons and icons that only work the page from those whose words are content.

use super::drawings::is_between_words;
use super::note_marks;
use super::sizes::{LABEL_CHARS, NEIGHBOURS};
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::scan::has_byte;
use crate::text::{has_word, is_phrase, length};
use crate::vocab::{Phrase, classes, constructs};

/// Whether a button's words are part of the text: a word of a sentence, an accordion's question, an
/// item of a list or a tree, or the mark of a footnote.
pub fn button_has_content(button: Node<'_>) -> bool {
    let is_all_of = |outer: Node<'_>| {
        let is_list = |node: Node<'_>| {
            matches!(node.tag(), Tag::Ul | Tag::Ol) || node.attr("role") == Some("group")
        };
        let mut rest = outer
            .descendants_without(|node| node == button || is_list(node))
            .take(4 * NEIGHBOURS);
        !rest.any(Node::is_words)
    };
    let is_item = |node: Node<'_>| {
        matches!(node.tag(), Tag::Li | Tag::Dt)
            || node.tag().is_heading()
            || node.attr("role") == Some("treeitem")
    };
    let item = std::iter::once(button)
        .chain(button.ancestors().take(3))
        .find(|outer| is_item(*outer));
    let opens_next = || {
        let next = button
            .later_siblings()
            .take(2)
            .find(|next| !next.is_blank());
        button.attr("aria-expanded").is_some()
            && button.attr("aria-haspopup").is_none()
            && next.is_some_and(|next| {
                next.is(Tag::Div)
                    && next.descendants_among([Tag::A]).next().is_none()
                    && next.descendants().any(Node::is_words)
            })
    };
    is_between_words(button)
        || has_word(button.class(), classes::QUESTION)
        || (button.attr("role") != Some("tab") && (item.is_some_and(is_all_of) || opens_next()))
        || button.has(ClassFlag::Footnote)
        || note_marks::named_ids(button).next().is_some()
}

/// The word that an icon font draws as a picture, as in `<i class="material-icons">home</i>`.
pub fn ligature(icon: Node<'_>) -> Option<&str> {
    icon.first_child()?;
    let is_font = |rule: &str| rule.contains("font") && has_word(rule, constructs::ICON_FONT_WORDS);
    let is_icon = icon.has(ClassFlag::IconFont)
        || (icon.is(Tag::Other) && has_word(icon.name(), constructs::ICON_FONT_WORDS))
        || icon
            .attr("style")
            .is_some_and(|style| style.split(';').any(is_font));
    let word = is_icon.then(|| icon.only_child())??.trimmed_text();
    let is_in_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let is_private_glyph = |c: char| matches!(c, '\u{e000}'..='\u{f8ff}');
    let is_name = word.contains(char::is_alphabetic)
        && word.chars().all(is_in_name)
        && length(word) <= 2 * LABEL_CHARS as usize;
    (!matches!(icon.tag(), Tag::Code | Tag::A) && (is_name || word.starts_with(is_private_glyph)))
        .then_some(word)
}

/// Whether a link only works the page: it leads to a heading, to the top, or to source code.
#[inline]
pub fn is_mark(link: Node<'_>) -> bool {
    let within = link.attr("href").filter(|href| has_byte(href, b'#'));
    link.has(ClassFlag::SourceLink)
        || is_source_mark(link)
        || within.is_some_and(|href| is_anchor_mark(link, href) || leads_to_top(link, href))
}

/// The `[source]` beside a declaration.
fn is_source_mark(link: Node<'_>) -> bool {
    let text = || link.descendants().take(2).find_map(Node::as_text);
    link.has(ClassFlag::Source) && text().is_some_and(|text| text.starts_with('['))
}

fn leads_to_top(link: Node<'_>, href: &str) -> bool {
    let mut labels = link
        .descendants()
        .take(4)
        .filter_map(|node| node.as_text().or(node.attr("alt")));
    let stands_alone = |parent: Node<'_>| {
        let mut texts = parent
            .children()
            .take(8)
            .filter(|child| *child != link)
            .flat_map(|child| [Some(child), child.first_child()])
            .filter_map(|node| node?.as_text());
        matches!(parent.tag(), Tag::Div | Tag::P | Tag::Body)
            && texts.all(|text| !text.contains(char::is_alphanumeric))
    };
    href.starts_with('#')
        && link.parent().is_some_and(stands_alone)
        && labels.any(|label| is_phrase(label, Phrase::BackToTop))
}

/// A link to its own heading, with a sign or a stock phrase for text.
fn is_anchor_mark(link: Node<'_>, href: &str) -> bool {
    let is_named = link.has(ClassFlag::AnchorMark);
    if !is_named && !href.starts_with('#') {
        return false;
    }
    let has_words = |node: Node<'_>| {
        node.as_text()
            .is_some_and(|text| text.chars().any(char::is_alphanumeric))
    };
    let heading = link
        .ancestors()
        .take(3)
        .find(|node| node.tag().is_heading() || node.is(Tag::Dt));
    if !link.descendants().any(has_words) {
        return is_named || heading.is_some();
    }
    // Some themes wrap the whole heading in such a link.
    is_named
        && heading.is_some_and(|heading| {
            heading
                .descendants_without(|node| node == link)
                .take(64)
                .any(has_words)
        })
}
