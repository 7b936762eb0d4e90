//! The strings of a tree that is being written.

use super::tree::Span;

/// The source, and the strings that differ from it.
pub(super) struct Strings<'s> {
    pub source: &'s str,
    pub decoded: String,
}

impl<'s> Strings<'s> {
    pub fn new(source: &'s str) -> Self {
        Self {
            source,
            decoded: String::new(),
        }
    }

    /// Copies the text, unless it is a slice of the source.
    #[inline]
    pub fn span(&mut self, text: &str) -> Span {
        match offset_in(self.source, text.as_bytes()) {
            Some(start) => Span::of(start..start + text.len()),
            None => self.copy(text),
        }
    }

    /// A span that starts past the end of the source is in `decoded`.
    #[inline]
    pub fn text(&self, span: Span) -> &str {
        match (span.start as usize).checked_sub(self.source.len()) {
            None => self.source.get(span.range()),
            Some(start) => self.decoded.get(start..start + span.len as usize),
        }
        .unwrap_or("")
    }

    fn copy(&mut self, text: &str) -> Span {
        let start = self.end();
        self.decoded.push_str(text);
        Span::of(start..self.end())
    }

    fn end(&self) -> usize {
        self.source.len() + self.decoded.len()
    }

    /// `second` is the newest span. A text that keeps growing is not copied again.
    pub fn join(&mut self, first: Span, second: Span) -> Span {
        let tail = self.text(second).to_owned();
        if let Some(start) = (second.start as usize).checked_sub(self.source.len()) {
            self.decoded.truncate(start);
        }
        let mut joined = first;
        if (first.start as usize) < self.source.len() || first.range().end != self.end() {
            let head = self.text(first).to_owned();
            joined = self.copy(&head);
        }
        joined.len += self.copy(&tail).len;
        joined
    }
}

/// Where `part` starts in `whole`, if it is a slice of it.
#[inline]
pub(super) fn offset_in(whole: &str, part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    (offset < whole.len()).then_some(offset)
}
