//! A page's content to Markdown.

use crate::extract::Content;
use crate::limits::Limit;

/// Turns the addresses in a page into the ones that its Markdown holds.
pub trait Addresses {
    /// The absolute target of a link, or `None` if only the link's text should stay.
    fn link(&self, href: &str) -> Option<String>;
    /// The absolute address of an image or other media, or `None` if it has none worth keeping.
    fn media(&self, src: &str) -> Option<String>;
}

/// The content below the page's title, which the caller writes. Ends in one newline, or is empty.
pub fn convert(
    content: &Content<'_>,
    title: &str,
    addresses: &dyn Addresses,
) -> Result<String, Limit> {
    let _ = (title, addresses);
    Ok(content.line(content.root) + "\n")
}

/// Plain text as the text of a heading line.
pub fn escape_heading(text: &str) -> String {
    text.to_owned()
}
