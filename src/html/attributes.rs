//! The attributes of one start tag, for the fast parser.
//!
//! `tl` passes over what it does not expect, so that `[hidden]` and `@hidden` read as `hidden`. It
//! is believed only where it accounts for every byte, and other tags go by the standard's rules.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr;

use super::charset::prescan::next_attribute;
use super::nesting::Unusual;
use super::start_tag::StartTag;
use super::strings::offset_in;
use super::tree::{HREF_BIT, Span, name_bit};
use crate::text::scan::{Bytes, Picks, find_byte};
use crate::util::limits::TAG_ATTRIBUTES;

const USUAL_ATTRIBUTES: usize = 16;

/// A shortcut for the tags that make up most of a generated page: those with a few attributes from
/// `at` on, all written ` name="value"`. Returns where the `>` is, and if `/` comes before.
#[inline(always)]
pub(super) fn read_usual(element: &mut StartTag<'_, '_>, mut at: usize) -> Option<(usize, bool)> {
    const CLASS: &[u8] = b" class=\"";
    const HREF: &[u8] = b" href=\"";
    let bytes = element.strings.source.as_bytes();
    for _ in 0..USUAL_ATTRIBUTES {
        let (name_length, quote, bit) = match &bytes[at..] {
            [b'>', ..] => return Some((at, false)),
            rest if rest.starts_with(CLASS) => {
                at = read_class(element, at + CLASS.len(), b'"')?;
                continue;
            }
            rest if rest.starts_with(HREF) => ("href".len(), b'"', HREF_BIT),
            [b' ', b'>', ..] => return Some((at + 1, false)),
            [b' ', b'/', b'>', ..] => return Some((at + 2, true)),
            [b'/', b'>', ..] => return Some((at + 1, true)),
            [b' ' | b'\n', b' ' | b'\n', ..] => {
                at += find_byte(&bytes[at + 1..], |byte| !byte.is_any(b" \n"))?;
                continue;
            }
            [b' ' | b'\n', rest @ ..] => match rest.split_at(find_byte(rest, ends_usual_name)?) {
                (b"class", [b'=', quote @ (b'"' | b'\''), ..]) => {
                    at = read_class(element, at + CLASS.len(), *quote)?;
                    continue;
                }
                (name @ [_, ..], [b'=', quote @ (b'"' | b'\''), ..]) => {
                    (name.len(), *quote, name_bit(name))
                }
                _ => return None,
            },
            _ => return None,
        };
        let name = at + 1..at + 1 + name_length;
        let start = name.end + "=\"".len();
        let (value, end) = match plain_value(bytes, start, quote) {
            Some(value) => (Span::of(value.clone()), value.end),
            None => value_with_entities(element, start, quote)?,
        };
        element.add_new(Span::of(name), value, bit).then_some(())?;
        at = end + 1;
    }
    None
}

#[inline(always)]
fn ends_usual_name(byte: Bytes) -> Picks {
    !(byte.is_within(b'a'..=b'z') | byte.is_within(b'0'..=b':') | byte.is(b'-'))
}

/// Returns where the attribute ends.
#[inline(always)]
fn read_class(element: &mut StartTag<'_, '_>, start: usize, quote: u8) -> Option<usize> {
    let list = plain_value(element.strings.source.as_bytes(), start, quote)?;
    element.add_class(list.clone()).then_some(list.end + 1)
}

#[inline(always)]
fn plain_value(bytes: &[u8], start: usize, quote: u8) -> Option<Range<usize>> {
    let rest = bytes.get(start..)?;
    let length = find_byte(rest, |byte| byte.is(quote) | byte.is(b'&'))?;
    (rest[length] == quote).then_some(start..start + length)
}

/// Also returns where the closing quote is.
#[inline(never)]
fn value_with_entities(
    element: &mut StartTag<'_, '_>,
    start: usize,
    quote: u8,
) -> Option<(Span, usize)> {
    let source = element.strings.source;
    let end = start + memchr(quote, &source.as_bytes()[start..])?;
    let value = htmlize::unescape_attribute(&source[start..end]);
    Some((element.strings.span(&value), end))
}

/// Gives `add` each name, in lower case, and its value as written. `opening` spans the `<` and the
/// tag's name. Returns where the attributes end: only white space and slashes remain before `>`.
pub(super) fn read(
    source: &str,
    opening: Range<usize>,
    mut add: impl FnMut(&str, &str),
) -> Result<usize, Unusual> {
    match read_plain(source, &opening, &mut add) {
        Some(end) => Ok(end),
        None => read_any(source, opening.end, add).ok_or(Unusual),
    }
}

fn read_plain(
    source: &str,
    opening: &Range<usize>,
    add: &mut impl FnMut(&str, &str),
) -> Option<usize> {
    let bytes = source.as_bytes();
    let close = opening.end + memchr(b'>', &bytes[opening.end..])?;
    let dom = tl::parse(&source[opening.start..=close], tl::ParserOptions::default()).ok()?;
    let found = dom.nodes().first()?.as_tag()?.attributes();
    let all = || {
        let usual = [("class", found.class()), ("id", found.id())].into_iter();
        let usual =
            usual.filter_map(|(name, value)| Some(Some((name, slice(source, value?.as_bytes())?))));
        let others = found.unstable_raw().iter().map(|(name, value)| {
            Some((
                slice(source, name.as_bytes())?,
                slice(source, value.as_ref()?.as_bytes())?,
            ))
        });
        usual.chain(others)
    };
    let (mut end, mut covered) = (opening.end, opening.end);
    for attribute in all() {
        let (name, value) = attribute?;
        let span = plain_span(source, name, value)?;
        end = end.max(span.end);
        covered += span.len();
    }
    let is_whole = covered == end && matches!(bytes.get(end..close)?, b"" | b" " | b"/" | b" /");
    (is_whole && found.len() <= TAG_ATTRIBUTES).then(|| {
        all().flatten().for_each(|(name, value)| add(name, value));
        end
    })
}

/// Where ` name="value"` or ` name=value` stands, if it is written just so.
fn plain_span(source: &str, name: &str, value: &str) -> Option<Range<usize>> {
    let start = offset_in(source, value.as_bytes())?;
    let before = &source.as_bytes()[..start];
    let quotes = usize::from(matches!(before.last()?, b'"' | b'\''));
    let before = before[..start - quotes].strip_suffix(b"=")?;
    let before = before.strip_suffix(name.as_bytes())?.strip_suffix(b" ")?;
    // `tl` takes only spaces and newlines for white space, and reads slashes into names.
    let is_misread = name.contains('/') || (quotes == 0 && value.contains(['\t', '\x0c']));
    (!is_misread).then_some(before.len()..start + value.len() + quotes)
}

fn read_any(source: &str, mut end: usize, mut add: impl FnMut(&str, &str)) -> Option<usize> {
    let mut rest = &source.as_bytes()[end..];
    let mut names: Vec<Cow<'_, str>> = Vec::new();
    while let Some((name, value)) = next_attribute(&mut rest) {
        if name.is_empty() || names.len() == TAG_ATTRIBUTES {
            return None;
        }
        let name = lower_case(slice(source, name)?);
        // Of two with one name, the first counts.
        if !names.contains(&name) {
            add(&name, slice(source, value).unwrap_or(""));
        }
        names.push(name);
        end = source.len() - rest.len();
    }
    Some(end)
}

#[inline]
fn slice<'s>(source: &'s str, part: &[u8]) -> Option<&'s str> {
    let start = offset_in(source, part)?;
    source.get(start..start + part.len())
}

#[inline]
pub(super) fn lower_case(name: &str) -> Cow<'_, str> {
    match name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => Cow::Owned(name.to_ascii_lowercase()),
        false => Cow::Borrowed(name),
    }
}
