//! The sizes that the rules of `extract` share. Text is measured by [`crate::text::length`].

/// A date, a count or a caption such as "Read more" is no longer. A sentence is seldom shorter.
pub const LABEL_CHARS: u32 = 30;
/// A date in full, or the label that stands before a title, is no longer.
pub const DATE_CHARS: usize = 40;
/// A byline, a title or a breadcrumb trail is no longer.
pub const LINE_CHARS: u32 = 120;
/// A box with this much text of its own says something, whatever its name or place.
pub const PARAGRAPH_CHARS: u32 = 2 * LINE_CHARS;
/// The excerpt on a card is no longer.
pub const EXCERPT_CHARS: u32 = 600;

/// How many siblings or ancestors of a node count as near it.
pub const NEIGHBOURS: usize = 8;
/// The most nodes in a small widget, such as a pager, an icon or a tab.
pub const WIDGET_NODES: usize = 64;
/// How many nodes are read to judge one box, so that any page takes linear time.
pub const BOX_NODES: usize = 400;
