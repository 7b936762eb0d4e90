//! Line ends and line numbers.

use pulldown_cmark::{Event, Parser};

/// With every line end as a line feed.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The line of a byte, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

/// Each event of a Markdown text, with its source and its line.
pub fn markdown_events(text: &str) -> impl Iterator<Item = (Event<'_>, &str, usize)> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    Parser::new(text)
        .into_offset_iter()
        .map(move |(event, range)| {
            let line = line_ends.partition_point(|&end| end < range.start) + 1;
            (event, text.get(range).unwrap_or(""), line)
        })
}
