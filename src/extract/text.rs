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

fn push_collapsed(line: &mut String, text: &str) {
    for c in text.chars() {
        if c.is_whitespace() {
            if !line.is_empty() && !line.ends_with(' ') {
                line.push(' ');
            }
        } else if !c.is_control() && !matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}' | '\u{2060}') {
            line.push(c);
        }
    }
}

/// The text of `nodes`, which are in document order. Stops soon after `most` bytes.
pub fn line_of<'a>(nodes: impl Iterator<Item = Node<'a>>, most: usize) -> String {
    let mut line = String::new();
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
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
