//! Fills a [`Document`] in document order. Both parsers write through it.

use super::Tag;
use super::tree::{Document, Slot, Span};

pub(super) struct TreeWriter<'s> {
    source: &'s str,
    document: Document,
    /// The open elements, outermost first.
    open: Vec<(Tag, u32)>,
    /// By tag: how many are open.
    open_counts: [u16; 256],
}

impl<'s> TreeWriter<'s> {
    /// Strings that are slices of `source` are not copied.
    pub fn new(source: &'s str) -> Self {
        let mut document = Document::default();
        document.slots.reserve(source.len() / 16);
        document.attributes.reserve(source.len() / 64);
        Self {
            source,
            document,
            open: Vec::with_capacity(32),
            open_counts: [0; 256],
        }
    }

    /// The open elements with their node indexes, outermost first.
    #[inline]
    pub fn open_elements(&self) -> &[(Tag, u32)] {
        &self.open
    }

    #[inline]
    pub fn has_open(&self, tag: Tag) -> bool {
        self.open_counts[tag as usize] > 0
    }

    pub fn node_count(&self) -> usize {
        self.document.slots.len()
    }

    /// The name of an `Other` element.
    pub fn name_of(&self, index: u32) -> &str {
        self.string(self.document.slots[index as usize].data)
    }

    /// `name` is kept only for `Other`.
    #[inline]
    pub fn open(&mut self, tag: Tag, name: &str) {
        let data = if tag == Tag::Other {
            self.span(name)
        } else {
            Span::default()
        };
        let index = self.push(tag, data);
        self.open.push((tag, index));
        self.open_counts[tag as usize] += 1;
    }

    /// Adds an attribute to the innermost element, before any of its children are written.
    #[inline]
    pub fn attribute(&mut self, name: &str, value: &str) {
        let Some(&(_, index)) = self.open.last() else {
            return;
        };
        let value = self.span(value);
        if name == "class" {
            self.document.slots[index as usize].class = value;
        } else {
            let name = self.span(name);
            self.document.attributes.push((name, value));
            self.document.slots[index as usize].attributes.len += 1;
        }
    }

    #[inline]
    pub fn close(&mut self) {
        if let Some((tag, index)) = self.open.pop() {
            self.open_counts[tag as usize] -= 1;
            self.document.slots[index as usize].end = self.document.slots.len() as u32;
        }
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let parent = self.parent();
        match self.document.slots.last() {
            Some(last) if last.tag == Tag::Text && last.parent == parent => self.extend_text(text),
            _ => {
                let data = self.span(text);
                self.push(Tag::Text, data);
            }
        }
    }

    /// The document, still without its source.
    pub fn finish(mut self) -> Document {
        while !self.open.is_empty() {
            self.close();
        }
        self.document
    }

    /// Joins text to the last node, as when a comment stood between them.
    #[cold]
    fn extend_text(&mut self, text: &str) {
        let last = self.document.slots.len() - 1;
        let mut span = self.document.slots[last].data;
        let decoded_end = self.source.len() + self.document.decoded.len();
        if (span.start as usize) < self.source.len() || span.range().end != decoded_end {
            let earlier = self.string(span).to_owned();
            span = self.copy(&earlier);
        }
        span.len += self.copy(text).len;
        self.document.slots[last].data = span;
    }

    #[inline]
    fn parent(&self) -> u32 {
        self.open.last().map_or(0, |&(_, index)| index)
    }

    #[inline]
    fn push(&mut self, tag: Tag, data: Span) -> u32 {
        let index = self.document.slots.len() as u32;
        self.document.slots.push(Slot {
            tag,
            parent: self.parent(),
            end: index + 1,
            data,
            class: Span::default(),
            attributes: Span {
                start: self.document.attributes.len() as u32,
                len: 0,
            },
        });
        index
    }

    #[inline]
    fn span(&mut self, text: &str) -> Span {
        match offset_in(self.source, text.as_bytes()) {
            Some(start) => Span {
                start: start as u32,
                len: text.len() as u32,
            },
            None => self.copy(text),
        }
    }

    fn copy(&mut self, text: &str) -> Span {
        let start = self.source.len() + self.document.decoded.len();
        self.document.decoded.push_str(text);
        Span {
            start: start as u32,
            len: text.len() as u32,
        }
    }

    fn string(&self, span: Span) -> &str {
        span.text(self.source, &self.document.decoded)
    }
}

/// Where `part` starts in `whole`, if it is a slice of it.
#[inline]
pub(super) fn offset_in(whole: &str, part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    (offset < whole.len()).then_some(offset)
}
