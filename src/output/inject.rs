//! Discovery links in a page's head, added and taken out without changing any other byte.

pub mod hint;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16LE};
use memchr::memmem;

use crate::html::added;
use crate::html::charset::prescan::{self, Kind, Token};
use crate::html::charset::{LABEL_WINDOW, utf16_encoding};

const MARK: &str = "data-llmsgen";
/// How far into a page browsers look for its charset.
const BROWSER_LABEL_WINDOW: usize = 1024;
/// The links go before any other element. That includes `noscript` and `template`, whose content
/// parsers disagree about.
const PASSED_OVER: [&str; 8] = [
    "html", "head", "meta", "link", "base", "title", "style", "script",
];

/// The page with links to its Markdown copy and its index, in place of any that llmsgen added before.
/// A theme's link to Markdown stands for ours, unless it `is_dead`.
pub fn inject(
    page: &[u8],
    markdown_url: Option<&str>,
    index_url: &str,
    is_dead: impl Fn(&str) -> bool,
) -> Vec<u8> {
    let page = strip(page);
    let view = AsciiView::of(&page);
    let authors_links: Vec<Token> = prescan::tokens(&view.text)
        .take_while(|token| !token.opens("body"))
        .filter(|token| token.opens("link"))
        .collect();

    let is_live = |link: &Token| {
        let href = String::from_utf8_lossy(link.attribute("href").unwrap_or_default());
        !is_dead(&htmlize::unescape_attribute(href))
    };
    let mut tags = String::new();
    if let Some(url) = markdown_url
        && !authors_links
            .iter()
            .any(|link| leads_to_markdown(link) && is_live(link))
    {
        tags += &tag("rel=\"alternate\" type=\"text/markdown\"", url);
    }
    if !authors_links
        .iter()
        .any(|link| leads_to_index(link, index_url))
    {
        tags += &tag("rel=\"describedby\"", index_url);
    }
    let at = unless_it_hides_label(&view.text, head_end(&view.text), tags.len());
    view.with_inserted(at, &tags)
}

/// The page as it was before llmsgen added anything.
pub fn strip(page: &[u8]) -> Vec<u8> {
    let view = AsciiView::of(page);
    let Some(last_mark) = memmem::rfind(&view.text, MARK.as_bytes()) else {
        return page.to_vec();
    };
    let ours = prescan::tokens(&view.text)
        .take_while(|token| token.span.start < last_mark)
        .filter(|token| token.opens("link") && token.attribute(MARK).is_some());
    let mut original = Vec::with_capacity(page.len());
    let mut kept_from = 0;
    for tag in ours {
        original.extend_from_slice(&page[kept_from..view.offset(tag.span.start)]);
        kept_from = view.offset(tag.span.end);
    }
    original.extend_from_slice(&page[kept_from..]);
    let view = AsciiView::of(&original);
    let spans = added::spans(&view.text).into_iter();
    let spans: Vec<_> = spans
        .map(|span| view.offset(span.start)..view.offset(span.end))
        .collect();
    spans
        .into_iter()
        .for_each(|span| drop(original.drain(span)));
    original
}

/// Closed, and with a value for each attribute, as XHTML requires.
fn tag(relation: &str, url: &str) -> String {
    let url = htmlize::escape_attribute(url);
    format!("<link {relation} href=\"{url}\" {MARK}=\"\" />")
}

fn leads_to_markdown(link: &Token) -> bool {
    has_word(link, "rel", "alternate") && has_word(link, "type", "text/markdown")
}

/// `describedby` has other uses, so the target counts too.
fn leads_to_index(link: &Token, index_url: &str) -> bool {
    has_word(link, "rel", "describedby")
        && (has_word(link, "href", index_url)
            || link
                .attribute("href")
                .is_some_and(|href| href.ends_with(b"llms.txt")))
}

fn has_word(tag: &Token, attribute: &str, word: &str) -> bool {
    tag.attribute(attribute)
        .unwrap_or_default()
        .split(|byte| byte.is_ascii_whitespace() || *byte == b';')
        .any(|found| found.eq_ignore_ascii_case(word.as_bytes()))
}

/// `at`, or what comes after a charset label that `added` bytes there would hide.
fn unless_it_hides_label(text: &[u8], at: usize, added: usize) -> usize {
    let Some((_, label)) = prescan::meta_label(text, LABEL_WINDOW) else {
        return at;
    };
    let window = if label.end <= BROWSER_LABEL_WINDOW {
        BROWSER_LABEL_WINDOW
    } else {
        LABEL_WINDOW
    };
    let hides_label = label.start >= at && label.end + added > window;
    if hides_label { label.end } else { at }
}

fn head_end(text: &[u8]) -> usize {
    let opening = opening_length(text);
    let rest = &text[opening..];
    let is_in_head = |token: &Token| match token.kind {
        Kind::StartTag => PASSED_OVER.iter().any(|name| token.opens(name)),
        Kind::EndTag => token.closes("meta") || token.closes("link") || token.closes("base"),
        Kind::Text => rest[token.span.clone()].trim_ascii().is_empty(),
        Kind::Comment | Kind::Doctype => true,
        Kind::Unclosed => false,
    };
    let first_outside = prescan::tokens(rest).find(|token| !is_in_head(token));
    opening + first_outside.map_or(rest.len(), |token| token.span.start)
}

/// Through the doctype, `<html>` and `<head>`, with any stray output that stands before them.
fn opening_length(text: &[u8]) -> usize {
    let mut length = 0;
    for token in prescan::tokens(text) {
        if token.opens("head") {
            return token.span.end;
        } else if token.kind == Kind::Doctype || token.opens("html") {
            length = token.span.end;
        } else if token.kind == Kind::StartTag {
            break;
        }
    }
    length
}

/// A page with one byte for each code unit, in which only real ASCII looks like ASCII.
pub struct AsciiView<'a> {
    page: &'a [u8],
    pub text: Cow<'a, [u8]>,
    bom_length: usize,
    utf16: Option<&'static Encoding>,
}

impl<'a> AsciiView<'a> {
    const NOT_ASCII: u8 = 0xFF;

    pub fn of(page: &'a [u8]) -> Self {
        let bom_length = Encoding::for_bom(page).map_or(0, |(_, length)| length);
        let utf16 = utf16_encoding(page);
        let body = &page[bom_length..];
        let text = match utf16 {
            Some(encoding) => {
                let unit = if encoding == UTF_16LE {
                    u16::from_le_bytes
                } else {
                    u16::from_be_bytes
                };
                let narrow = |&pair| u8::try_from(unit(pair)).unwrap_or(Self::NOT_ASCII);
                body.as_chunks().0.iter().map(narrow).collect()
            }
            None => Self::mask_iso_2022(body),
        };
        Self {
            page,
            text,
            bom_length,
            utf16,
        }
    }

    /// From `ESC $` to the next escape, ISO-2022-JP spells its characters with `<`, `"` and the like.
    fn mask_iso_2022(page: &[u8]) -> Cow<'_, [u8]> {
        let mut text = Cow::from(page);
        for start in memmem::find_iter(page, b"\x1B$") {
            if let Some(length) = memchr::memchr(0x1B, &page[start + 1..]) {
                text.to_mut()[start..=start + length].fill(Self::NOT_ASCII);
            }
        }
        text
    }

    /// The place in the page of a place in `text`.
    fn offset(&self, position: usize) -> usize {
        self.bom_length + position * if self.utf16.is_some() { 2 } else { 1 }
    }

    /// The page, with ASCII put in at a place in `text`.
    pub fn with_inserted(&self, position: usize, ascii: &str) -> Vec<u8> {
        let (before, after) = self.page.split_at(self.offset(position));
        [before, &self.encode(ascii), after].concat()
    }

    fn encode(&self, ascii: &str) -> Vec<u8> {
        match self.utf16 {
            None => ascii.into(),
            Some(encoding) if encoding == UTF_16LE => {
                ascii.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(_) => ascii.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
