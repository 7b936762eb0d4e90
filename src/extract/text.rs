//! A subtree's text as one line.

use super::Content;
use crate::html::{Node, Tag};

/// Collapses white space, and removes control and zero-width characters.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    push_collapsed(&mut line, text);
    line.truncate(line.trim_end().len());
    line
}

fn push_collapsed(line: &mut String, mut text: &str) {
    while !text.is_empty() {
        // Words with single spaces between them are copied at once.
        let bytes = text.as_bytes();
        let is_plain = |at: usize| {
            bytes[at].is_ascii_graphic() || (bytes[at] == b' ' && at > 0 && bytes[at - 1] != b' ')
        };
        let (plain, rest) = text.split_at(
            (0..bytes.len())
                .find(|&at| !is_plain(at))
                .unwrap_or(bytes.len()),
        );
        line.push_str(plain);
        let mut rest = rest.chars();
        match rest.next() {
            Some(c) if c.is_whitespace() => {
                line.extend((!line.is_empty() && !line.ends_with(' ')).then_some(' '))
            }
            Some(c)
                if !c.is_control()
                    && !matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}' | '\u{2060}') =>
            {
                line.push(c)
            }
            _ => {}
        }
        text = rest.as_str();
    }
}

/// The text of `nodes`, which are in document order. Stops soon after `most` bytes.
pub fn line_of<'a>(nodes: impl Iterator<Item = Node<'a>>, most: usize) -> String {
    let mut line = String::with_capacity(64);
    for node in nodes {
        match node.as_text() {
            Some(text) => push_collapsed(&mut line, &text[..text.ceil_char_boundary(4 * most)]),
            None if node.is(Tag::Br) || node.tag().is_block() => push_collapsed(&mut line, " "),
            None => {}
        }
        if line.len() > most {
            break;
        }
    }
    line.truncate(line.trim_end().len());
    line
}

impl<'a> Content<'a> {
    /// The text of `node` without its dropped parts, such as a heading without its anchor mark.
    pub fn line(&self, node: Node<'a>) -> String {
        const MOST: usize = 1000;
        line_of(self.descendants(node), MOST)
    }
}

/// Text reduced so that spacing, punctuation and case do not matter.
pub fn letters(text: &str) -> String {
    if text.is_ascii() {
        let mut letters = String::with_capacity(text.len());
        letters.extend(
            text.bytes()
                .filter(u8::is_ascii_alphanumeric)
                .map(|byte| char::from(byte.to_ascii_lowercase())),
        );
        return letters;
    }
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
