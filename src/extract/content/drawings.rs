//! Tells an inline SVG that says something from an icon, and a picture for readers without scripts
//! from a counter's.

use super::sizes::NEIGHBOURS;
use super::visibility::is_hidden;
use crate::html::{Node, Tag};
use crate::text::has_word;
use crate::vocab::{classes, constructs};

/// An icon is narrower and lower, in pixels.
const ICON_PIXELS: f32 = 100.0;

/// Whether an `<svg>` is a figure, or stands for a word of a sentence.
pub fn says_something(svg: Node<'_>) -> bool {
    let around = || svg.ancestors().take(NEIGHBOURS / 2);
    let is_control = |outer: Node<'_>| {
        matches!(
            outer.tag(),
            Tag::A | Tag::Button | Tag::Summary | Tag::Label
        ) || outer.tag().is_heading()
    };
    if is_hidden(svg)
        || matches!(svg.attr("role"), Some("presentation" | "none"))
        || around().any(is_control)
    {
        return false;
    }
    is_figure(svg)
        || (is_between_words(svg)
            && (svg.attr("aria-label").is_some() || part(svg, "title").is_some()))
}

/// Whether an `<svg>` is large, or is set as a picture of its own.
pub fn is_figure(svg: Node<'_>) -> bool {
    let pixels = |text: &str| {
        text.trim_end_matches(['p', 'x', 't', '%'])
            .parse::<f32>()
            .ok()
    };
    let is_framed =
        |outer: Node<'_>| outer.is(Tag::Figure) || has_word(outer.class(), classes::DRAWN);
    let stated =
        ["width", "height"].map(|side| svg.attr(side).map(|size| pixels(size).unwrap_or(0.0)));
    let drawn = svg
        .attr("viewbox")
        .map(|view| Vec::from_iter(view.split([' ', ',']).filter_map(pixels)));
    !has_word(svg.class(), constructs::ICON_WORDS)
        && match (stated, drawn.as_deref()) {
            ([Some(size), _] | [_, Some(size)], _) => size >= ICON_PIXELS,
            // Icons are drawn on a square of any size.
            (_, Some(&[_, _, width, height])) => {
                width.max(height) >= ICON_PIXELS
                    && (part(svg, "desc").is_some()
                        || svg.ancestors().take(2).any(is_framed)
                        || (width != height
                            && svg.parent().is_some_and(|it| it.tag().is_block())
                            && !is_between_words(svg)))
            }
            _ => {
                part(svg, "desc").is_some()
                    || svg.attr("role") == Some("img")
                    || svg.ancestors().take(2).any(is_framed)
            }
        }
}

/// The `<title>` or the `<desc>` of an `<svg>`.
pub fn part<'a>(svg: Node<'a>, name: &str) -> Option<Node<'a>> {
    svg.children().find(|child| child.name() == name)
}

/// As the button in "press <button>Save</button> to go on".
pub fn is_between_words(node: Node<'_>) -> bool {
    node.previous_sibling().is_some_and(Node::is_words)
        && node.next_sibling().is_some_and(Node::is_words)
}

/// The image that is all of a `<noscript>`, if it has a description or a place kept for it.
pub fn picture_in(noscript: Node<'_>) -> Option<Node<'_>> {
    let image = noscript
        .is(Tag::Noscript)
        .then(|| noscript.descendants_among([Tag::Img]).next())??;
    let has_place = || {
        let beside = noscript
            .earlier_siblings()
            .take(2)
            .chain(noscript.later_siblings().take(2));
        let mut beside = beside.flat_map(|node| node.descendants().take(NEIGHBOURS).chain([node]));
        beside.any(|node| node.is(Tag::Img))
            || noscript
                .ancestors()
                .take(3)
                .any(|outer| matches!(outer.tag(), Tag::Figure | Tag::Picture))
    };
    let is_described = image.attr("alt").is_some_and(|alt| !alt.is_empty());
    (!noscript.descendants().any(Node::is_words) && (is_described || has_place())).then_some(image)
}
