//! Where style alone parts two words that touch in the markup.

use super::Content;
use crate::html::class_flags::ClassFlag;
use crate::html::{Declaration, Flow, Node, Tag};

impl<'a> Content<'a> {
    /// Whether a browser shows a gap between two siblings that have no white space between them.
    pub fn are_apart(&self, before: Node<'a>, after: Node<'a>) -> bool {
        let is_spaced = before.as_text().is_some_and(|text| {
            !text.ends_with(|c: char| c.is_alphanumeric() || ".:!?".contains(c))
        }) || after
            .as_text()
            .is_some_and(|text| !text.starts_with(char::is_alphanumeric));
        // An initial is set as a box too.
        let is_initial = |node: Node<'a>| {
            self.weight(node).total() == 1 && node.raw_text().starts_with(char::is_alphabetic)
        };
        let Some(parent) = after.parent().filter(|_| !is_spaced && !is_initial(before)) else {
            return false;
        };
        let is_named_box = |node: Node<'a>| {
            use Tag::*;
            matches!(node.tag(), Span | A | Time | Small | Label)
                && matches!(parent.tag(), Div | Li | A | Header | Footer | Summary)
                && !node.class().is_empty()
                && self.weight(node).total() > 1
        };
        (is_named_box(before) && is_named_box(after))
            || self.flow(before).is_block
            || self.flow(after).is_block
            || self.flow(parent).is_row
    }

    /// How a node is laid out, by its own style, the site's sheets, or its tag and classes.
    pub fn flow(&self, node: Node<'a>) -> Flow {
        if node.is(Tag::Text) {
            return Flow::default();
        }
        let inline = Declaration::on(node).find(|it| !it.is_visibility);
        let in_sheets = || Some(self.cascade.as_ref()?.layout_rule(node)?.declaration);
        inline.or_else(in_sheets).map_or(
            Flow {
                is_block: node.tag().is_block() || node.has(ClassFlag::Block),
                is_row: node.has(ClassFlag::Row),
            },
            |declaration| declaration.flow,
        )
    }
}
