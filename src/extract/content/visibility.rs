//! Whether an element's own attributes hide it.

use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};

#[inline]
pub fn is_hidden(node: Node<'_>) -> bool {
    node.has(ClassFlag::Hidden)
        || node.attr("hidden").is_some_and(|how| how != "until-found")
        || (node.attr("aria-hidden") == Some("true") && !is_shown_anyway(node))
        || style_hides(node)
}

/// `aria-hidden` spares a screen reader the title of a labelled box, and the page behind a dialog.
fn is_shown_anyway(node: Node<'_>) -> bool {
    let is_labelled = |parent: Node<'_>| parent.attr("aria-label").is_some();
    let holds_page = || {
        let mut frames = node
            .document()
            .body()
            .descendants_among([Tag::Main, Tag::H1])
            .take(2);
        node.descendants_among([Tag::H1]).next().is_some()
            && frames.all(|it| node.contains(it) || it.contains(node))
    };
    (node.is(Tag::P) && node.parent().is_some_and(is_labelled)) || holds_page()
}

pub fn style_hides(node: Node<'_>) -> bool {
    node.style().any(|(property, value)| match property {
        "display" => value.starts_with("none"),
        "visibility" => value.starts_with("hidden"),
        _ => false,
    })
}
