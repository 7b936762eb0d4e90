//! What the parser sees of a text in passing, which spares later steps the reading of most.

use crate::text::is_plain_line;
use crate::text::scan::trimmed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    /// Only ASCII white space.
    Blank,
    /// ASCII words with single spaces between them, and none around.
    Line,
    /// Other ASCII text that is more than white space.
    Ascii,
    /// Any other text, one that was joined from unlike pieces, and every element.
    Other,
}

impl TextKind {
    pub(super) fn of(text: &str) -> Self {
        match trimmed(text).len() {
            0 => Self::Blank,
            length if length == text.len() && is_plain_line(text) => Self::Line,
            _ => Self::Other,
        }
    }
}
