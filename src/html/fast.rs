//! The fast parser: `tl` reads the attributes of start tags, and [`Nesting`] places the tags.
//!
//! `tl` misreads script bodies and ignores end tags that it does not expect, so it is shown one
//! start tag at a time, and text, end tags and comments are told apart here. Anything
//! unaccounted for hands the page to the standard parser.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::attributes::{self, lower_case};
use super::compose;
use super::nesting::{Nesting, Unusual};
use super::tree::Span;
use super::{Document, Tag, TextKind};
use crate::text::scan::{Bytes, find_byte, find_pair, has_byte, split_at_byte};
use crate::util::limits::PAGE_NODES;

/// Stops early once past [`PAGE_NODES`], which the caller must check.
pub(super) fn parse(source: &str) -> Result<Document, Unusual> {
    if memchr(0, source.as_bytes()).is_some() {
        return Err(Unusual);
    }
    let mut reader = TagScanner {
        source,
        nesting: Nesting::new(source),
        unescaped: String::new(),
    };
    reader.read()?;
    Ok(reader.nesting.finish())
}

/// Each step takes the position of its markup, and returns that of the next.
struct TagScanner<'s> {
    source: &'s str,
    nesting: Nesting<'s>,
    /// Reused, as highlighted code has an entity in many a token.
    unescaped: String,
}

impl<'s> TagScanner<'s> {
    fn read(&mut self) -> Result<(), Unusual> {
        let bytes = self.source.as_bytes();
        let mut at = 0;
        while self.nesting.node_count() <= PAGE_NODES {
            if let Some((length, kind)) = usual_text(&bytes[at..]) {
                self.nesting.text_at(Span::of(at..at + length), kind)?;
                at += length;
            }
            at = match &bytes[at..] {
                [] => break,
                rest @ [b'<', b'/', ..] => match self.nesting.close_current(rest) {
                    Some(length) => at + length,
                    None => self.end_tag(at)?,
                },
                [b'<', first, ..] if first.is_ascii_alphabetic() => self.start_tag(at)?,
                _ => self.other_markup(at)?,
            };
        }
        Ok(())
    }

    #[inline(never)]
    fn other_markup(&mut self, start: usize) -> Result<usize, Unusual> {
        let bytes = self.source.as_bytes();
        match &bytes[start..] {
            [b'<', b'!', b'-', b'-', ..] => {
                let end = self.find(b"-->", start + 2)?;
                let comment = &self.source[start..end + 3];
                match comment.contains("--!>") || comment == compose::PENDING {
                    true => Err(Unusual),
                    false => Ok(end + 3),
                }
            }
            [b'<', b'!', b'[', b'C', ..] => Err(Unusual),
            [b'<', b'!' | b'?', ..] => Ok(self.find(b">", start)? + 1),
            _ => {
                let end =
                    memchr(b'<', &bytes[start + 1..]).map_or(bytes.len(), |at| start + 1 + at);
                self.unescaped.clear();
                push_unescaped(&mut self.unescaped, &self.source[start..end]);
                self.nesting.text(&self.unescaped).map(|()| end)
            }
        }
    }

    #[inline(always)]
    fn start_tag(&mut self, start: usize) -> Result<usize, Unusual> {
        let bytes = self.source.as_bytes();
        let (tag, name_end) = match Tag::at_start_of(&bytes[start + 1..]) {
            Some((tag, length)) => (self.nesting.open(tag, tag.name())?, start + 1 + length),
            None => self.open_any(start + 1)?,
        };
        let mut element = self.nesting.tree().start_tag().ok_or(Unusual)?;
        let (close, is_self_closing) = match attributes::read_usual(&mut element, name_end) {
            Some(ending) => ending,
            None => self.any_attributes(start..name_end)?,
        };
        match is_self_closing | tag.opens_oddly() {
            true => self.after_start_tag(tag, close + 1, is_self_closing),
            false => Ok(close + 1),
        }
    }

    #[inline(never)]
    fn after_start_tag(
        &mut self,
        tag: Tag,
        mut at: usize,
        is_self_closing: bool,
    ) -> Result<usize, Unusual> {
        self.nesting.opened(is_self_closing);
        if matches!(tag, Tag::Pre | Tag::Listing | Tag::Textarea) {
            let mut newlines = ["\n", "&#10;", "&#xA;", "&#xa;"].into_iter();
            let first = newlines.find(|form| self.source[at..].starts_with(form));
            at += first.map_or(0, str::len);
        }
        match tag.holds_raw_text() {
            true => self.raw_text(tag, at),
            false => Ok(at),
        }
    }

    /// Opens an element whatever its name, and returns where that ends.
    #[inline(never)]
    fn open_any(&mut self, name_start: usize) -> Result<(Tag, usize), Unusual> {
        let end = name_end(self.source.as_bytes(), name_start);
        let name = lower_case(&self.source[name_start..end]);
        Ok((self.nesting.open(Tag::from_name(&name), &name)?, end))
    }

    /// As [`attributes::read_usual`], however the tag is written. `opening` spans its `<` and name.
    #[inline(never)]
    fn any_attributes(&mut self, opening: Range<usize>) -> Result<(usize, bool), Unusual> {
        let mut element = self.nesting.tree().start_tag().ok_or(Unusual)?;
        element.clear();
        let add = |name: &str, value: &str| match has_byte(value, b'&') {
            true => element.add(name, &htmlize::unescape_attribute(value)),
            false => element.add(name, value),
        };
        let end = attributes::read(self.source, opening, add)?;
        let rest = &self.source.as_bytes()[end..];
        let close = memchr(b'>', rest).ok_or(Unusual)?;
        Ok((end + close, rest[..close].ends_with(b"/")))
    }

    /// Reads the body of a script, a title or the like, up to its end tag.
    fn raw_text(&mut self, tag: Tag, start: usize) -> Result<usize, Unusual> {
        let rest = &self.source[start..];
        let bytes = rest.as_bytes();
        let end = memchr::memchr_iter(b'<', bytes)
            .find(|&at| {
                let name = bytes.get(at + 2..at + 2 + tag.name().len());
                name.is_some_and(|name| name.eq_ignore_ascii_case(tag.name().as_bytes()))
                    && bytes[at + 1] == b'/'
                    && name_end(bytes, at + 2) == at + 2 + tag.name().len()
            })
            .ok_or(Unusual)?;
        let body = &rest[..end];
        // After `<!--` and `<script`, the first end tag does not end a script.
        if tag == Tag::Script
            && body.contains("<!--")
            && body.to_ascii_lowercase().contains("<script")
        {
            return Err(Unusual);
        }
        match tag {
            Tag::Title | Tag::Textarea => self.nesting.raw_text(&htmlize::unescape(body)),
            _ => self.nesting.raw_text(body),
        }
        // An end tag with attributes may hold a `>` before its last.
        let after_name = bytes[end + 2 + tag.name().len()..].trim_ascii_start();
        Ok(self.source.len() - after_name.strip_prefix(b">").ok_or(Unusual)?.len())
    }

    #[inline(never)]
    fn end_tag(&mut self, start: usize) -> Result<usize, Unusual> {
        let (bytes, start) = (self.source.as_bytes(), start + "</".len());
        let end = name_end(bytes, start);
        let rest = bytes[end..].trim_ascii_start();
        if !rest.starts_with(b">") || !bytes[start].is_ascii_alphabetic() {
            return Err(Unusual);
        }
        let next = bytes.len() - rest.len() + 1;
        let name = lower_case(&self.source[start..end]);
        if let [b'<', b'/', after @ ..] = &bytes[next..]
            && let Some(length) = after.iter().take(8).position(|byte| *byte == b'>')
            && (self.nesting).close_crossed(&name, &self.source[next + 2..][..length])
        {
            return Ok(next + length + "</>".len());
        }
        self.nesting.close(&name).map(|()| next)
    }

    fn find(&self, needle: &[u8], from: usize) -> Result<usize, Unusual> {
        memmem::find(&self.source.as_bytes()[from..], needle)
            .map(|at| from + at)
            .ok_or(Unusual)
    }
}

/// Takes the usual entities and whole names in place, and leaves any other text to `htmlize`.
fn push_unescaped(out: &mut String, mut text: &str) {
    const USUAL: [(&str, &str); 5] = [
        ("lt;", "<"),
        ("gt;", ">"),
        ("amp;", "&"),
        ("quot;", "\""),
        ("#39;", "'"),
    ];
    while let Some((before, after)) = split_at_byte(text, b'&') {
        let usual = USUAL
            .iter()
            .find_map(|&(name, meaning)| Some((meaning, after.strip_prefix(name)?)));
        let named = || {
            let (_, rest) = split_at_byte(after, b';')?;
            let entity = &text.as_bytes()[before.len()..text.len() - rest.len()];
            Some((str::from_utf8(htmlize::ENTITIES.get(entity)?).ok()?, rest))
        };
        let Some((meaning, rest)) = usual.or_else(named) else {
            return out.push_str(&htmlize::unescape(text));
        };
        out.extend([before, meaning]);
        text = rest;
    }
    out.push_str(text);
}

/// The length and the kind of a text that opens `markup`, has no entity, and ends at a `<`.
#[inline(always)]
fn usual_text(markup: &[u8]) -> Option<(usize, TextKind)> {
    let ends_text = |byte: Bytes| byte.is_any(b"<&");
    let (length, kind) = match markup.first()? {
        b'<' => return None,
        b'\n' | b' ' if markup.get(1) == Some(&b'<') => return Some((1, TextKind::Blank)),
        ..=b' ' => (find_byte(markup, |byte| !byte.is_white())?, TextKind::Blank),
        _ => {
            let stops = |byte, next: Bytes| {
                let is_last_space = Bytes::is(byte, b' ') & next.is(b'<');
                ends_text(byte) | byte.ends_plain_line(next) | is_last_space
            };
            (find_pair(markup, stops)?, TextKind::Line)
        }
    };
    if markup[length] == b'<' {
        return Some((length, kind));
    }
    let ends_ascii = |byte: Bytes| ends_text(byte) | !byte.is_within(b'\t'..=b'~') | byte.is(0x0b);
    let length = length + find_byte(&markup[length..], ends_ascii)?;
    if markup[length] == b'<' {
        return Some((length, TextKind::Ascii));
    }
    let length = length + find_byte(&markup[length..], ends_text)?;
    (markup[length] == b'<').then_some((length, TextKind::Other))
}

#[inline]
fn name_end(bytes: &[u8], start: usize) -> usize {
    let ends_name = |byte: &u8| matches!(byte, b'>' | b'/') || byte.is_ascii_whitespace();
    bytes[start..]
        .iter()
        .position(ends_name)
        .map_or(bytes.len(), |length| start + length)
}
