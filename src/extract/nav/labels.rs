//! The words on the links and captions of menus and trails.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::links::ResolvedLinks;
use crate::extract::content::Content;
use crate::extract::content::markup::{self, Verdict};
use crate::extract::content::text::line_of;
use crate::extract::sizes::{BOX_NODES, LINE_CHARS};
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag, TextKind};
use crate::text::{is_plain_line, length};

const CAPTION_CHARS: usize = 50;
const ARROWS: [char; 12] = [' ', '»', '«', '›', '‹', '►', '▶', '▸', '▼', '▾', '→', '←'];

/// A link's or caption's text without its icons, numbers and hints for screen readers.
#[inline(always)]
pub fn label_of<'a>(node: Node<'a>) -> Cow<'a, str> {
    let text = only_child(node);
    let is_plain = match text.text_kind() {
        TextKind::Line => true,
        TextKind::Blank => false,
        _ => text.is(Tag::Text) && is_plain_line(text.trimmed_text()),
    };
    match is_plain && text.text_length() <= LINE_CHARS as usize {
        true => Cow::Borrowed(text.trimmed_text()),
        false => Cow::Owned(label_in_markup(node)),
    }
}

/// Most labels are one text, with no markup around it. Any other node is returned as it is.
#[inline]
fn only_child(node: Node<'_>) -> Node<'_> {
    match node.end() == node.index() + 2 {
        true => node.document().node(node.index() + 1),
        false => node,
    }
}

#[inline(never)]
fn label_in_markup(node: Node<'_>) -> String {
    let first_word = LazyCell::new(|| {
        node.descendants()
            .find(|it| it.is_words())
            .map_or(0, Node::index)
    });
    let is_unread = |inner: Node<'_>| {
        let is_count = || inner.has(ClassFlag::Count) && inner.index() > *first_word;
        !inner.is(Tag::Button)
            && !inner.is(Tag::Text)
            && (markup::judge(inner) == Verdict::Unread
                || is_count()
                || inner.has(ClassFlag::IconFont))
    };
    let label = line_of(
        std::iter::once(node).chain(node.descendants_without(is_unread)),
        LINE_CHARS as usize,
    );
    if length(&label) > LINE_CHARS as usize {
        String::new()
    } else {
        label.trim_matches(ARROWS).to_owned()
    }
}

/// The first line of a page's first link to itself, if that stands before its content's text.
pub fn brand(content: &Content<'_>, links: &ResolvedLinks) -> Option<String> {
    let nodes = content.root.document().body().descendants().take(BOX_NODES);
    let is_to_itself = |link: &Node<'_>| {
        links
            .target(*link)
            .is_some_and(|to| to.page == links.this_page && !to.has_fragment)
    };
    let label = |link: Node<'_>| {
        let first_line = link
            .descendants()
            .find(|inner| inner.tag().is_block() && has_words(*inner));
        Some(label_of(first_line.unwrap_or(link)).into_owned()).filter(|label| !label.is_empty())
    };
    // After a logo with no words may come another with them, or else the menu's items.
    let is_item = |link: &Node<'_>| link.parent().is_some_and(|outer| outer.is(Tag::Li));
    let mut links = nodes.filter(is_to_itself);
    let first = links.next();
    let second = links.next().filter(|link| !is_item(link));
    first.into_iter().chain(second).find_map(label)
}

/// A few words, not a tagline or the options of a switch.
pub fn is_caption(node: Node<'_>) -> bool {
    let label = label_of(node);
    let is_search_box = node.descendants().any(|inner| inner.is(Tag::Kbd));
    let is_switch = node
        .descendants()
        .filter(|inner| inner.is(Tag::A))
        .nth(1)
        .is_some();
    (1..=CAPTION_CHARS).contains(&label.chars().count())
        && !is_switch
        && !label.ends_with(['.', '!'])
        && !is_search_box
}

#[inline(always)]
pub fn has_words(node: Node<'_>) -> bool {
    match only_child(node) {
        text if text.is(Tag::Text) => is_wordy(text),
        _ => has_words_in_markup(node),
    }
}

#[inline]
fn is_wordy(text: Node<'_>) -> bool {
    text.as_text().is_some_and(|words| {
        text.text_kind() != TextKind::Blank && words.chars().any(char::is_alphanumeric)
    })
}

#[inline(never)]
fn has_words_in_markup(node: Node<'_>) -> bool {
    let is_icon = |inner: Node<'_>| inner.is(Tag::Svg) || inner.attr("aria-hidden") == Some("true");
    node.descendants_without(is_icon).any(is_wordy)
}
