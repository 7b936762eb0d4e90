//! What an icon says, where it is all that a cell or a link holds.

use crate::extract::controls::ligature;
use crate::extract::sizes::WIDGET_NODES;
use crate::html::{Node, Tag};
use crate::vocab::classes::is_for_screen_readers;

/// The words that a screen reader or a tooltip gives for `holder` or an icon in it.
pub fn label<'a>(holder: Node<'a>) -> Option<&'a str> {
    let inside = holder.descendants_without(|node| node.attr("data-llms-ignore").is_some());
    let said = |node: Node<'a>| match node.tag() {
        Tag::Button => None,
        _ if node.name() == "title" || node.classes().any(is_for_screen_readers) => {
            node.first_child()?.as_text()
        }
        _ => node
            .attr("aria-label")
            .or(node.attr("title"))
            .or_else(|| ligature(node).filter(|word| word.is_ascii())),
    };
    let labels = inside
        .take(WIDGET_NODES / 2)
        .chain([holder])
        .filter_map(said);
    labels.map(str::trim).find(|label| !label.is_empty())
}
