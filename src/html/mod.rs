//! Bytes to one tree: charset, parser, entities.

pub mod added;
mod attributes;
pub mod charset;
pub mod class_flags;
mod class_hash;
mod compose;
mod context;
mod element_filter;
mod fast;
mod nesting;
#[cfg(any(test, fuzzing))]
pub mod outline;
mod selector;
mod standard;
mod start_tag;
mod strings;
mod style_sheet;
mod tag;
mod text_kind;
mod tree;
mod writer;

#[cfg(test)]
mod tests;

pub use charset::{CharsetSource, decode, is_binary};
pub use class_hash::{ClassExtents, ClassHash};
pub use element_filter::ElementFilter;
pub use selector::Selector;
pub use style_sheet::{Declaration, Flow, StyleRule, StyleSheet};
pub use tag::Tag;
pub(crate) use tag::tag_among;
pub use text_kind::TextKind;
pub use tree::{Document, Node};

use crate::util::limits::{Limit, PAGE_NODES};
use crate::util::lines::with_line_feeds;

/// Parses a page into the tree that a browser would show, in no-quirks mode with scripts off.
pub fn parse(source: String) -> Result<Document, Limit> {
    let mut source = with_unix_newlines(source);
    let mut parsed = fast::parse(&source);
    // The fast parser gives up at React's comments, which spares all other pages a search for them.
    if parsed.is_err()
        && let Some(marked) = compose::with_boundaries(&source)
    {
        (parsed, source) = (fast::parse(&marked), marked);
    }
    compose::compose(match parsed {
        Ok(document) if document.node_count() > PAGE_NODES => return Err(Limit::PageNodes),
        Ok(document) => document.with_source(source),
        Err(nesting::Unusual) => standard::parse(&source)?,
    })
}

fn with_unix_newlines(source: String) -> String {
    match memchr::memchr(b'\r', source.as_bytes()) {
        Some(_) => with_line_feeds(&source),
        None => source,
    }
}
