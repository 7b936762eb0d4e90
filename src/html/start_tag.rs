//! Gives the element just opened its attributes.

use std::ops::Range;

use super::class_flags::ClassFlags;
use super::strings::Strings;
use super::tree::{DATA_BIT, HREF_BIT, Slot, Span, name_bit};

pub(super) struct StartTag<'w, 's> {
    pub element: &'w mut Slot,
    pub attributes: &'w mut Vec<(Span, Span)>,
    pub strings: &'w mut Strings<'s>,
}

impl StartTag<'_, '_> {
    pub fn add(&mut self, name: &str, value: &str) {
        let span = self.strings.span(value);
        if name == "class" {
            (self.element.data, self.element.flags) = (span, ClassFlags::of(value));
        } else {
            let (bit, name) = (name_bit(name.as_bytes()), self.strings.span(name));
            self.push(name, span, bit);
        }
    }

    /// Sets the class list to a part of the source. Returns `false` if there is one already.
    #[inline(always)]
    pub fn add_class(&mut self, list: Range<usize>) -> bool {
        // An empty class list has a place too.
        let is_first = self.element.data.start == 0;
        if is_first {
            self.element.flags = ClassFlags::of_part(self.strings.source, list.clone());
            self.element.data = Span::of(list);
        }
        is_first
    }

    /// Adds any other attribute, whose name is a part of the source and has this [`name_bit`].
    /// Returns `false`, and adds nothing, if the element has one of that name already.
    #[inline(always)]
    pub fn add_new(&mut self, name: Span, value: Span, bit: u32) -> bool {
        let is_first = self.element.name_bits & bit == 0 || !self.has(name);
        if is_first {
            self.push(name, value, bit);
        }
        is_first
    }

    #[cold]
    fn has(&self, name: Span) -> bool {
        let earlier = &self.attributes[self.element.attributes()];
        let text = |span| self.strings.text(span);
        earlier.iter().any(|&(other, _)| text(other) == text(name))
    }

    /// Takes back all that was added.
    pub fn clear(&mut self) {
        self.attributes.truncate(self.element.attributes().start);
        (self.element.data, self.element.flags) = Default::default();
        (self.element.attribute_count, self.element.name_bits) = (0, 0);
    }

    #[inline(always)]
    fn push(&mut self, name: Span, value: Span, bit: u32) {
        let Some(count) = self.element.attribute_count.checked_add(1) else {
            return;
        };
        self.attributes.push((name, value));
        if bit == HREF_BIT && count > 1 {
            let last = self.attributes.len() - 1;
            self.attributes.swap(self.element.attributes().start, last);
        }
        self.element.attribute_count = count;
        let is_data = name.len > 4 && self.strings.text(name).starts_with("data-");
        self.element.name_bits |= bit | if is_data { DATA_BIT } else { 0 };
    }
}
