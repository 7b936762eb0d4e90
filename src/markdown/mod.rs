//! A page's content to Markdown.
//!
//! [`Converter`] walks the content once; each construct adds its methods to it in a file of its
//! own. It tells a [`Writer`] what it meets, and only the writer knows how Markdown is laid out.

mod admonitions;
mod alert_signs;
mod blocks;
mod code;
mod code_info;
mod containers;
mod drawings;
mod emphasis;
mod escape;
mod grid;
mod headings;
mod icons;
mod inlines;
mod layout_tables;
mod lists;
mod literals;
mod math;
mod mathml;
mod media;
mod notes;
mod numbering;
mod paragraph;
mod preformatted;
mod replacements;
mod tables;
mod tabs;
mod tex_sources;
mod writer;

#[cfg(test)]
mod round_trip;

use foldhash::{HashMap, HashSet};

use crate::extract::Content;
use crate::html::Node;
use crate::util::limits::Limit;
use crate::vocab::constructs as names;
use escape::Place;
use notes::Notes;
use paragraph::Paragraph;
use replacements::Replacements;
use writer::Writer;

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
    let mut replaced = Replacements::default();
    let mut converter = Converter {
        content,
        title,
        addresses,
        out: Writer::new(title, content.weight(content.root).total() as usize * 3 / 2),
        is_below_h1: false,
        promotion: headings::promotion(content),
        code_title: None,
        card: None,
        tab_labels: HashMap::default(),
        notes: notes::find(content, &mut replaced),
        open_note: None,
        replaced,
        is_in_alert: false,
        spelled_out: HashSet::default(),
        spread: grid::Spread::default(),
        loads_math: math::is_loaded_by(content.root.document()),
        passed: None,
        scratch: String::new(),
    };
    converter.root();
    converter.remaining_notes();
    match converter.passed {
        Some(limit) => Err(limit),
        None => Ok(converter.out.finish()),
    }
}

/// Plain text as the text of a heading line.
pub fn escape_heading(text: &str) -> String {
    let mut paragraph = Paragraph::default();
    let mut line = String::new();
    paragraph.text(text);
    paragraph.drain_into(&mut line, Place::Heading);
    line
}

/// Plain text as a line of a paragraph that has begun.
pub fn escape_line(text: &str) -> String {
    let mut paragraph = Paragraph::default();
    let mut line = String::new();
    paragraph.text(text);
    paragraph.drain_into(&mut line, Place::Lines { prefix: "" });
    line
}

struct Converter<'c, 'a> {
    content: &'c Content<'a>,
    title: &'c str,
    addresses: &'c dyn Addresses,
    out: Writer<'c>,
    /// Once a second `<h1>` has come, all headings move one level down.
    is_below_h1: bool,
    promotion: u8,
    /// The file name that stood above the next code block.
    code_title: Option<String>,
    /// The heading in the link that is being written, and the link's target.
    card: Option<(Node<'a>, String)>,
    /// By the index of the tab's panel.
    tab_labels: HashMap<usize, String>,
    notes: Notes<'a>,
    open_note: Option<usize>,
    replaced: Replacements<'a>,
    is_in_alert: bool,
    /// The meanings of the abbreviations that have come up.
    spelled_out: HashSet<&'a str>,
    spread: grid::Spread,
    loads_math: bool,
    passed: Option<Limit>,
    scratch: String,
}
