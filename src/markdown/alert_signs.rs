//! The glyph or icon that opens an alert, and tells its kind.

use super::names;
use crate::extract::sizes::WIDGET_NODES;
use crate::html::{Node, Tag};
use crate::text::find_word;

#[derive(Clone, Copy)]
pub struct Sign<'a> {
    /// An icon, or the text that opens with the glyph.
    pub node: Node<'a>,
    pub kind: &'static str,
}

/// The sign that stands before the first word in a box.
pub fn opening(alert: Node<'_>) -> Option<Sign<'_>> {
    for node in alert
        .descendants()
        .take(WIDGET_NODES / 4)
        .filter(|node| !node.is_blank())
    {
        let kind = match node.tag() {
            Tag::Text => return kind_of_text(node.trimmed_text()).map(|kind| Sign { node, kind }),
            Tag::A | Tag::Button | Tag::Li | Tag::Tr | Tag::Pre | Tag::Figure | Tag::Code => {
                return None;
            }
            Tag::I | Tag::Span | Tag::Svg | Tag::Img | Tag::Other => kind_of_icon(node),
            _ => None,
        };
        if let Some(kind) = kind {
            return Some(Sign { node, kind });
        }
    }
    None
}

/// A text without the glyph that opens it.
pub fn after_glyph(text: &str) -> &str {
    let is_part =
        |c: char| c.is_whitespace() || c == '\u{fe0f}' || names::kind_of_glyph(c).is_some();
    text.trim_start_matches(is_part)
}

fn kind_of_text(text: &str) -> Option<&'static str> {
    names::kind_of_glyph(text.chars().next()?)
}

fn kind_of_icon(icon: Node<'_>) -> Option<&'static str> {
    let kind_in = |name: &str| kind_of_text(name).or_else(|| find_word(name, names::kind_of_icon));
    if let Some(word) = crate::extract::controls::ligature(icon) {
        return kind_in(word);
    }
    let has_words = || !icon.is(Tag::Svg) && icon.descendants().any(Node::is_words);
    // A picture whose description or file only mentions a warning is no icon.
    let is_name = |value: &&str| value.split([' ', '-', '_']).nth(2).is_none();
    let names = ["alt", "aria-label", "title", "src"]
        .into_iter()
        .filter_map(|name| icon.attr(name)?.rsplit('/').next())
        .filter(is_name);
    let of_icons = [
        "class",
        "data-icon",
        "data-lucide",
        "data-feather",
        "icon",
        "name",
        "href",
        "xlink:href",
    ];
    let mut names = of_icons
        .into_iter()
        .filter_map(|name| icon.attr(name))
        .chain(names);
    let is_picture = icon.is(Tag::Img) && icon.attr("alt").is_some_and(|alt| !is_name(&alt));
    names
        .find_map(kind_in)
        .filter(|_| !has_words() && !is_picture)
}
