//! Fills a [`Document`] in document order. Both parsers write through it.

use super::class_flags::ClassFlags;
use super::context::Context;
use super::start_tag::StartTag;
use super::strings::Strings;
use super::tree::{Document, Slot, Span};
use super::{Tag, TextKind};
use crate::text::scan;
use crate::util::limits::NESTING_DEPTH;

/// The parsers stop at the limit, give or take a few implied elements.
const MOST_OPEN: usize = 2 * NESTING_DEPTH;

pub(super) struct TreeWriter<'s> {
    pub strings: Strings<'s>,
    slots: Vec<Slot>,
    attributes: Vec<(Span, Span)>,
    /// By depth. The first stands for the document around the root.
    open: [Open; MOST_OPEN],
    depth: usize,
    /// Whether nothing was opened or closed since the last text.
    is_in_text: bool,
}

/// An element that is not closed yet.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub tag: Tag,
    pub index: u32,
    /// That of its children.
    pub context: Context,
}

impl<'s> TreeWriter<'s> {
    /// Strings that are slices of `source` are not copied.
    pub fn new(source: &'s str) -> Self {
        let outside = Open {
            tag: Tag::Html,
            index: 0,
            context: Context::START,
        };
        Self {
            strings: Strings::new(source),
            slots: Vec::with_capacity(source.len() / 12),
            attributes: Vec::with_capacity(source.len() / 48),
            open: [outside; MOST_OPEN],
            depth: 0,
            is_in_text: false,
        }
    }

    /// Outermost first.
    #[inline]
    pub fn open_elements(&self) -> &[Open] {
        self.open.get(1..=self.depth).unwrap_or_default()
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The innermost open element.
    #[inline]
    pub fn current(&self) -> Open {
        self.open[self.depth % MOST_OPEN]
    }

    #[inline]
    pub fn node_count(&self) -> usize {
        self.slots.len()
    }

    /// That of the innermost open element, if it is an `Other`.
    pub fn current_name(&self) -> &str {
        let element = self.slots.get(self.current().index as usize);
        let name = element.map(|element| element.name_span(&self.attributes));
        self.strings.text(name.unwrap_or_default())
    }

    /// `name` is kept only for `Other`.
    #[inline(always)]
    pub fn open(&mut self, tag: Tag, name: &str) {
        if tag == Tag::Other {
            self.attributes
                .push((self.strings.span(name), Span::default()));
        }
        let context = self.current().context.inside(tag);
        let index = self.push(tag, Span::default(), TextKind::Other);
        self.depth += 1;
        self.open[self.depth % MOST_OPEN] = Open {
            tag,
            index,
            context,
        };
        self.is_in_text = false;
    }

    /// For the attributes of the element just opened.
    #[inline(always)]
    pub fn start_tag(&mut self) -> Option<StartTag<'_, 's>> {
        Some(StartTag {
            element: self.slots.last_mut()?,
            attributes: &mut self.attributes,
            strings: &mut self.strings,
        })
    }

    #[inline(always)]
    pub fn close(&mut self) {
        let (index, end) = (self.current().index as usize, self.slots.len() as u32);
        if let Some((element, depth)) = self.slots.get_mut(index).zip(self.depth.checked_sub(1)) {
            (element.end, self.depth, self.is_in_text) = (end, depth, false);
        }
    }

    pub fn text(&mut self, text: &str) {
        if !text.is_empty() {
            let span = self.strings.span(text);
            self.text_at(span, TextKind::of(text));
        }
    }

    /// `span` is not empty.
    #[inline(always)]
    pub fn text_at(&mut self, span: Span, kind: TextKind) {
        match std::mem::replace(&mut self.is_in_text, true) {
            true => self.extend_text(span, kind),
            false => _ = self.push(Tag::Text, span, kind),
        }
    }

    /// The document, still without its source.
    pub fn finish(&mut self) -> Document {
        while self.depth > 0 {
            self.close();
        }
        let tags = self.slots.iter().map(|slot| slot.tag as u8);
        Document {
            strings: std::mem::take(&mut self.strings.decoded),
            tags: tags.chain([0; scan::BLOCK]).collect(),
            slots: std::mem::take(&mut self.slots),
            attributes: std::mem::take(&mut self.attributes),
        }
    }

    /// Joins text to the last node, as when a comment stood between them.
    #[cold]
    fn extend_text(&mut self, more: Span, kind: TextKind) {
        if let Some(last) = self.slots.last_mut() {
            last.data = self.strings.join(last.data, more);
            if last.text_kind != kind {
                last.text_kind = TextKind::Other;
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, tag: Tag, data: Span, text_kind: TextKind) -> u32 {
        let index = self.slots.len() as u32;
        self.slots.push(Slot {
            tag,
            text_kind,
            index,
            parent: self.current().index,
            end: index + 1,
            data,
            flags: ClassFlags::default(),
            first_attribute: self.attributes.len() as u32,
            attribute_count: 0,
            name_bits: 0,
        });
        index
    }
}
