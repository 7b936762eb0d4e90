//! Escapes text that would be read as Markdown where it stands, and no other.

use std::cell::LazyCell;
use std::ops::Range;

use super::emphasis::{Edit, Flanks, Pair, Stress};
use crate::text::scan::{Bytes, find_pair};

/// Where a paragraph goes.
#[derive(Clone, Copy)]
pub enum Place<'p> {
    /// On lines of its own; each but the first opens with `prefix`.
    Lines {
        prefix: &'p str,
    },
    Heading,
    Cell,
}

/// `suspects` are the places in `line` of text characters that can be inline markup.
pub fn inline(line: &str, suspects: &[usize], pairs: &[Pair], edits: &mut Vec<Edit>) {
    if suspects.is_empty() {
        return;
    }
    let bytes = line.as_bytes();
    let last_angle = LazyCell::new(|| memchr::memrchr(b'>', bytes));
    let has_backticks = LazyCell::new(|| memchr::memchr_iter(b'`', bytes).nth(1).is_some());
    for &at in suspects {
        let rest = &bytes[at + 1..];
        let next = rest.first().copied().unwrap_or(b' ');
        let is_markup = match bytes[at] {
            b'\\' => next.is_ascii_punctuation(),
            b'`' => *has_backticks,
            b']' => next == b'(',
            b'[' => is_footnote_label(rest),
            b'<' => opens_tag(next) && (*last_angle > Some(at) || !edits.is_empty()),
            b'&' => is_entity(rest),
            _ => false,
        };
        if is_markup {
            edits.push(Edit::backslash(at));
        }
    }
    let has_strike = pairs.iter().any(|pair| pair.stress == Stress::Strike);
    let has_stars = pairs.iter().any(|pair| pair.stress != Stress::Strike);
    let has_underscores = edits.iter().any(|edit| edit.insert == "_");
    for (delimiter, is_in_use) in [
        (b'*', has_stars),
        (b'_', has_underscores),
        (b'~', has_strike),
    ] {
        delimiters(line, suspects, delimiter, is_in_use, edits);
    }
}

/// Escapes each run of `delimiter` that has another to pair with.
fn delimiters(
    line: &str,
    suspects: &[usize],
    delimiter: u8,
    is_in_use: bool,
    edits: &mut Vec<Edit>,
) {
    let bytes = line.as_bytes();
    let runs = || {
        suspects
            .chunk_by(|&a, &b| a + 1 == b && bytes[a] == bytes[b])
            .filter(|run| bytes[run[0]] == delimiter)
            .map(|run| run[0]..run[0] + run.len())
            .map(|run: Range<usize>| (Flanks::of(line, run.clone()), run))
    };
    let first_opener = runs()
        .find(|(flanks, _)| flanks.opens)
        .map(|(_, run)| run.start);
    if first_opener.is_none() && !is_in_use {
        return;
    }
    let last_closer = runs()
        .rfind(|(flanks, _)| flanks.closes)
        .map(|(_, run)| run.start);
    for (flanks, run) in runs() {
        let opens = flanks.opens && (is_in_use || last_closer > Some(run.start));
        let closes = flanks.closes && (is_in_use || first_opener.is_some_and(|at| at < run.start));
        if opens || closes {
            edits.extend(run.map(Edit::backslash));
        }
    }
}

fn opens_tag(next: u8) -> bool {
    next.is_ascii_alphanumeric() || matches!(next, b'/' | b'!' | b'?')
}

fn is_footnote_label(rest: &[u8]) -> bool {
    rest.strip_prefix(b"^").is_some_and(|label| {
        let digits = label
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        digits > 0 && label.get(digits) == Some(&b']')
    })
}

/// `rest` follows an ampersand.
pub fn is_entity(rest: &[u8]) -> bool {
    let name = rest.strip_prefix(b"#").unwrap_or(rest);
    let len = name
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .count();
    len > 0 && name.get(len) == Some(&b';')
}

/// A link's text may hold brackets only in pairs that make no link themselves.
pub fn unpaired_brackets(line: &str, suspects: &[usize], edits: &mut Vec<Edit>) {
    let bytes = line.as_bytes();
    let brackets = || {
        suspects
            .iter()
            .copied()
            .filter(|&at| matches!(bytes[at], b'[' | b']'))
    };
    let depth = brackets().try_fold(0_usize, |depth, at| match bytes[at] {
        b'[' => (!is_footnote_label(&bytes[at + 1..])).then_some(depth + 1),
        _ => depth
            .checked_sub(1)
            .filter(|_| bytes.get(at + 1) != Some(&b'(')),
    });
    if depth != Some(0) {
        edits.extend(brackets().map(Edit::backslash));
    }
}

/// Escapes what is markup only at the start of a line, at the end of a heading, or in a cell.
/// `breaks` are the places of the line breaks.
pub fn for_place(
    line: &str,
    breaks: &[usize],
    suspects: &[usize],
    place: Place<'_>,
    edits: &mut Vec<Edit>,
) {
    match place {
        Place::Lines { .. } => {
            let mut start = 0;
            for end in breaks.iter().copied().chain([line.len()]) {
                let part = &line[start..end];
                let is_text = suspects.binary_search(&start).is_ok();
                if let Some(offset) = block_marker(part, is_text, start == 0) {
                    // The rest of a run would be markup of another kind.
                    let bytes = &part.as_bytes()[offset..];
                    let run = bytes
                        .iter()
                        .take_while(|&&byte| byte == bytes[0] && b"*_~".contains(&byte));
                    let at = start + offset;
                    let further =
                        (at + 1..at + run.count()).filter(|at| suspects.binary_search(at).is_ok());
                    edits.extend(std::iter::once(at).chain(further).map(Edit::backslash));
                }
                start = end + 1;
            }
        }
        Place::Heading => {
            let text = line.trim_end_matches('#');
            if text.len() < line.len() && (text.is_empty() || text.ends_with([' ', '\n'])) {
                edits.push(Edit::backslash(text.len()));
            }
        }
        Place::Cell => {
            edits.extend(memchr::memchr_iter(b'|', line.as_bytes()).map(Edit::backslash))
        }
    }
}

/// The place of the character that would make `line` something other than a paragraph's line.
/// `is_text` tells that a first character that can be our own markup is not.
fn block_marker(line: &str, is_text: bool, is_first: bool) -> Option<usize> {
    let bytes = line.as_bytes();
    let first = *bytes.first()?;
    let ends_word = |at: usize| bytes.get(at).is_none_or(|&byte| byte == b' ');
    let is_only = |set: &[u8]| bytes.iter().all(|byte| set.contains(byte));
    let run = bytes.iter().take_while(|&&byte| byte == first).count();
    let is_marker = match first {
        b'0'..=b'9' => {
            let digits = bytes
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            let is_item = digits <= 9 && matches!(bytes.get(digits), Some(b'.' | b')'));
            let interrupts = is_first || line[..digits].trim_start_matches('0') == "1";
            return (is_item && ends_word(digits + 1) && interrupts).then_some(digits);
        }
        b'#' => run <= 6 && ends_word(run),
        b'>' => true,
        b'+' => ends_word(1),
        b'-' => ends_word(1) || is_only(b"-|: "),
        b'=' => !is_first && is_only(b"="),
        b'|' | b':' => !is_first && is_only(b"-|: "),
        b'*' => is_text && (ends_word(1) || is_only(b"* ")),
        b'_' => is_text && is_only(b"_ ") && line.len() >= 3,
        b'~' => is_text && run >= 3,
        b'<' => is_text && bytes.get(1).copied().is_some_and(opens_tag),
        b'[' if is_text && is_first => {
            let is_box = ["[ ]", "[x]", "[X]"]
                .iter()
                .any(|start| line.starts_with(start));
            (is_box && ends_word(3))
                || line
                    .split_once(']')
                    .is_some_and(|(_, rest)| rest.starts_with(':'))
        }
        _ => false,
    };
    is_marker.then_some(0)
}

pub fn apply(
    line: &str,
    breaks: &[usize],
    edits: &mut Vec<Edit>,
    place: Place<'_>,
    out: &mut String,
) {
    let line_break = match place {
        Place::Lines { prefix } => ["  \n", prefix],
        Place::Heading => [" ", ""],
        Place::Cell => ["<br>", ""],
    };
    edits.extend(breaks.iter().map(|&at| Edit {
        at,
        remove: 1,
        insert: "\n",
    }));
    if edits.is_empty() {
        return out.push_str(line);
    }
    edits.sort_unstable();
    edits.dedup();
    let mut done = 0;
    for edit in edits {
        out.push_str(line.get(done..edit.at).unwrap_or(""));
        match edit.insert {
            "\n" => out.extend(line_break),
            insert => out.push_str(insert),
        }
        done = edit.at + edit.remove;
    }
    out.push_str(line.get(done..).unwrap_or(""));
}

/// How much of the text is words that cannot be markup, with single spaces between them.
#[inline]
pub fn plain_length(text: &[u8]) -> usize {
    let stops = |byte: Bytes, next: Bytes| {
        // Controls, and the first bytes of invisible characters.
        let may_be_unseen = byte.is_within(0..=0x1f) | byte.is_any(b"\xc2\xe2\xef");
        // The ranges take in `^` and DEL, as they are quicker to test than their members.
        let may_be_markup =
            byte.is_within(b'['..=b'`') | byte.is_within(b'~'..=0x7f) | byte.is_any(b"*<&");
        may_be_unseen | may_be_markup | (byte.is(b' ') & next.is(b' '))
    };
    let length = find_pair(text, stops).unwrap_or(text.len());
    // More white space may follow a last space.
    length - usize::from(text[..length].last() == Some(&b' '))
}
