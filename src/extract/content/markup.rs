//! What an element's own markup says about whether it is content.

use super::revealed::can_be_revealed;
use super::sizes::LINE_CHARS;
use super::visibility::is_hidden;
use super::{controls, drawings};
use crate::html::class_flags::{ClassFlag, hint_of};
use crate::html::{Node, Tag, tag_among};
use crate::text::{Date, find_word, has_word, holds_phrase, length, opens_with};
use crate::vocab::classes::{self, Hint};
use crate::vocab::{Phrase, constructs};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing speaks against it.
    Plain,
    /// Never read as text: scripts, controls, hidden text, anchor marks.
    Unread,
    /// An SVG that stays as a picture. What is inside it is not text.
    Drawing,
    /// Chrome, unless the page's content turns out to be inside it.
    Chrome,
    /// Chrome, unless it holds real prose.
    MaybeChrome,
}

impl Verdict {
    pub fn has_text(self) -> bool {
        !matches!(self, Self::Unread | Self::Drawing)
    }
}

#[inline(always)]
pub fn judge(node: Node<'_>) -> Verdict {
    match is_ordinary(node) {
        true => Verdict::Plain,
        false => judge_closely(node),
    }
}

/// Nine elements in ten have nothing that [`judge_closely`] looks for.
#[inline(always)]
#[rustfmt::skip]
fn is_ordinary(node: Node<'_>) -> bool {
    use ClassFlag::*;
    let is_ordinary_tag = tag_among!(
        node.tag(),
        A | B | Br | Code | Dd | Div | Dl | Dt | Em | I | Li | P | Span | Strong | Td | Th | Tr | Tt | Ul | Var
    );
    let is_telling = node.class_flags().has_any([Control, Hidden, Chrome, MaybeChrome, ForSomeMedia, SourceLink, Source, AnchorMark, IconFont])
        | node.may_have_any(["data-llms-ignore", "hidden", "aria-hidden", "style", "role", "id"]);
    is_ordinary_tag & !is_telling && !node.links_within_page()
}

fn judge_closely(node: Node<'_>) -> Verdict {
    use Tag::*;
    let tag = node.tag();
    match tag {
        Script if is_content_script(node) => {}
        Template if is_for_models(node) => {}
        Svg if node.attr("data-llms-ignore").is_none() && drawings::says_something(node) => {
            return Verdict::Drawing;
        }
        Script | Style | Template | Svg | Select | Textarea | Dialog | Noembed | Noframes
        | Title | Canvas | Rp => return Verdict::Unread,
        Button if !controls::button_has_content(node) => return Verdict::Unread,
        _ => {}
    }
    if node.attr("data-llms-ignore").is_some() {
        return Verdict::Unread;
    }
    if node.attr("data-llms-only").is_some() {
        return Verdict::Plain;
    }
    if node.has(ClassFlag::Control)
        || (is_hidden(node) && !can_be_revealed(node))
        || controls::ligature(node).is_some()
        || (tag == A && controls::is_mark(node))
    {
        return Verdict::Unread;
    }
    let role = node.attr("role").unwrap_or("");
    let id = || node.attr("id").unwrap_or("");
    match (tag, role) {
        (_, "note") if !is_named_chrome(node) => Verdict::Plain,
        (_, "tablist" | "tabpanel" | "main" | "doc-endnotes" | "doc-footnote") | (Main, _) => {
            Verdict::Plain
        }
        (Noscript, _) if drawings::picture_in(node).is_some() => Verdict::Plain,
        (_, "navigation" | "banner" | "contentinfo" | "search" | "dialog" | "menu" | "doc-toc")
        | (Search | Noscript, _) => Verdict::Chrome,
        (Nav | Aside | Footer, _) | (_, "complementary") => match node.class_flags().hint() {
            Some(Hint::Admonition) => Verdict::Plain,
            Some(Hint::Chrome) => Verdict::Chrome,
            _ if tag == Nav => Verdict::Chrome,
            _ if node
                .parent()
                .is_some_and(|outer| matches!(outer.tag(), Blockquote | Figure)) =>
            {
                Verdict::Plain
            }
            _ => Verdict::MaybeChrome,
        },
        (Form, _) => Verdict::MaybeChrome,
        (Article, _) if hint_of(id()) == Some(Hint::Chrome) && !id().contains(['-', '_']) => {
            Verdict::Chrome
        }
        (Header, _) if node.parent().is_some_and(|outer| outer.is(Body)) => Verdict::MaybeChrome,
        (Div, _) if node.has(ClassFlag::ForSomeMedia) => Verdict::MaybeChrome,
        (Div | Section | Header | Ul | Ol | P | Details | Table | Other, _) => {
            // The id of a section or a table says what it is about, as `date-formats` or `cookies` does.
            let id = || {
                if matches!(tag, Section | Table | P) {
                    ""
                } else {
                    id()
                }
            };
            match (node.class_flags().hint())
                .or_else(|| hint_of(id()).filter(|_| !names_a_subject(node, id())))
            {
                Some(Hint::Chrome) => Verdict::Chrome,
                Some(Hint::MaybeChrome) => Verdict::MaybeChrome,
                _ => Verdict::Plain,
            }
        }
        _ => Verdict::Plain,
    }
}

/// Whether a script holds a formula or a diagram, or embeds a page.
fn is_content_script(script: Node<'_>) -> bool {
    let kind = script.attr("type").unwrap_or("");
    kind.starts_with("math/tex")
        || find_word(kind, constructs::diagram_language).is_some()
        || script
            .attr("src")
            .and_then(constructs::page_of_script)
            .is_some()
}

/// Whether the author wrote it for the copy, however it is hidden from people.
pub fn is_for_models(node: Node<'_>) -> bool {
    node.attr("data-llms-only").is_some() && node.attr("data-llms-ignore").is_none()
}

/// Whether an id is made of a heading's words.
fn names_a_subject(node: Node<'_>, id: &str) -> bool {
    let heading = node
        .descendants()
        .take(8)
        .find(|inner| inner.tag().is_heading());
    let words = id.split(['-', '_', '.']).count();
    words > 3
        || heading.is_some_and(|heading| {
            words > 1
                || heading
                    .raw_text()
                    .to_lowercase()
                    .contains(&id.to_lowercase())
        })
}

/// Whether the author set the element apart as a note or warning.
pub fn is_admonition(node: Node<'_>) -> bool {
    node.class_flags()
        .has_any([ClassFlag::HintOfAdmonition, ClassFlag::KindOfAlert])
        || (matches!(node.attr("role"), Some("note" | "alert")) && !is_named_chrome(node))
}

pub fn opens_with_warning(node: Node<'_>) -> bool {
    let mut texts = node.descendants().filter_map(Node::as_text).map(str::trim);
    texts
        .find(|text| !text.is_empty())
        .is_some_and(|text| opens_with(text, Phrase::Warning).is_some())
}

pub fn is_tab_part(node: Node<'_>) -> bool {
    matches!(node.attr("role"), Some("tabpanel" | "tablist")) || node.has(ClassFlag::HintOfTab)
}

/// Whether a box is named for readers' comments or for adverts, whose words are not the author's.
pub fn is_by_others(node: Node<'_>) -> bool {
    [node.class(), node.attr("id").unwrap_or("")]
        .iter()
        .any(|names| has_word(names, classes::BY_OTHERS) || classes::names_an_advert(names))
}

/// Whether a class or an id, as against the element alone, speaks of chrome.
pub fn is_named_chrome(node: Node<'_>) -> bool {
    let hint = node
        .class_flags()
        .hint()
        .or_else(|| hint_of(node.attr("id")?));
    matches!(hint, Some(Hint::Chrome | Hint::MaybeChrome))
}

pub fn is_data_table(node: Node<'_>) -> bool {
    node.is(Tag::Table) && node.descendants().take(16).any(|cell| cell.is(Tag::Th))
}

/// Whether an element is marked as a footnote or as a list of them.
pub fn holds_footnotes(node: Node<'_>) -> bool {
    matches!(
        node.attr("role"),
        Some("doc-endnotes" | "doc-footnote" | "doc-bibliography")
    ) || [node.class(), node.attr("id").unwrap_or("")]
        .iter()
        .any(|names| has_word(names, classes::NOTES))
}

/// Whether a node is as Markdown would give it: text or a block of text, with no class of a theme's.
pub fn is_plain_block(node: Node<'_>) -> bool {
    use Tag::*;
    match node.tag() {
        Text | Pre => true,
        P | Ul | Ol | Dl | Table | Blockquote | Figure => node.class().is_empty(),
        H2 | H3 | H4 | H5 | H6 => node.class().is_empty() || node.attr("id").is_some(),
        _ => false,
    }
}

/// Whether a text is short and holds a date.
pub fn is_dateline(text: &str) -> bool {
    length(text) <= LINE_CHARS as usize && Date::find(text).is_some()
}

/// Whether a node stays or goes as a whole.
pub fn is_one_piece(node: Node<'_>) -> bool {
    use Tag::*;
    matches!(node.tag(), P | Pre | Ul | Ol | Dl | A | Figure | Blockquote)
        || node.tag().is_heading()
        || is_data_table(node)
        || is_admonition(node)
        || is_tab_part(node)
}

/// Whether a line gives the site's copyright or licence, or the date of its build.
pub fn is_notice(line: &str) -> bool {
    opens_with(line, Phrase::NoticeOpener).is_some()
        || opens_with(line, Phrase::BylineOpener).is_some()
        || line.contains('©')
        || holds_phrase(&line.to_lowercase(), Phrase::LicenceNotice)
}
