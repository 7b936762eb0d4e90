//! What each parser makes of a page, as text to compare. For tests and fuzzing.

use super::{Node, TextKind, fast, standard};

/// The tree as markup, with sorted attributes.
pub fn outline(node: Node<'_>) -> String {
    if let Some(text) = node.as_text() {
        let (told, exact) = (node.text_kind(), TextKind::of(text));
        let is_true = match told {
            TextKind::Other => exact != TextKind::Blank,
            TextKind::Ascii => exact != TextKind::Blank && text.is_ascii(),
            _ => told == exact,
        };
        assert!(is_true, "{text:?} is taken for {told:?}");
        return format!("{text:?}");
    }
    let mut attributes: Vec<_> = node.attributes().collect();
    attributes.extend(node.attr("class").map(|class| ("class", class)));
    attributes.sort();
    let attributes: String = attributes
        .iter()
        .map(|(k, v)| format!(" {k}={v:?}"))
        .collect();
    let children: String = node.children().map(outline).collect();
    format!("<{}{attributes}>{children}</>", node.name())
}

/// `None` if the page needs the standard parser.
pub fn fast_outline(source: &str) -> Option<String> {
    let document = fast::parse(source).ok()?;
    Some(outline(document.with_source(source.to_owned()).root()))
}

/// `None` if the page is past a limit.
pub fn standard_outline(source: &str) -> Option<String> {
    Some(outline(standard::parse(source).ok()?.root()))
}
