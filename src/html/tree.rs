//! The tree of a page: nodes in document order in one vector, with strings as spans of the source.

use std::ops::Range;

use super::class_flags::{ClassFlag, ClassFlags};
use super::{Tag, TextKind};
use crate::text::length;
use crate::text::scan::{positions, trimmed};

/// A parsed page. Its root is `<html>`; comments are gone and entities are decoded.
#[derive(Debug, Default)]
pub struct Document {
    /// The source, and after it the strings that differ from it.
    pub(super) strings: String,
    pub(super) slots: Vec<Slot>,
    /// The slots' tags again, side by side, for quick searches. A block of padding follows.
    pub(super) tags: Vec<u8>,
    /// Each element's run of names and values. It opens with `href`, if there is one. An `Other`
    /// element's own name stands before its run.
    pub(super) attributes: Vec<(Span, Span)>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub tag: Tag,
    pub text_kind: TextKind,
    pub index: u32,
    pub parent: u32,
    /// One past the last descendant.
    pub end: u32,
    /// The text of a text node, or the class list of an element.
    pub data: Span,
    pub flags: ClassFlags,
    pub first_attribute: u32,
    pub attribute_count: u16,
    /// The [`name_bit`] of each attribute, which answers most questions about them.
    pub name_bits: u32,
}

impl Slot {
    #[inline]
    pub fn attributes(&self) -> Range<usize> {
        let start = self.first_attribute as usize;
        start..start + usize::from(self.attribute_count)
    }

    /// Where the name of an `Other` element is.
    pub fn name_span(&self, attributes: &[(Span, Span)]) -> Span {
        match self.tag {
            Tag::Other => attributes[self.first_attribute as usize - 1].0,
            _ => Span::default(),
        }
    }
}

/// The bit of `href`, which no other name has.
pub(super) const HREF_BIT: u32 = 1 << 14;
/// Set beside the own bit of each name that starts with `data-`.
pub(super) const DATA_BIT: u32 = 1 << 31;

/// Several names share a bit, but the commonest have one each.
#[inline(always)]
pub(super) fn name_bit(name: &[u8]) -> u32 {
    let byte = |byte: Option<&u8>| byte.map_or(0, |&byte| usize::from(byte));
    match 1 << ((byte(name.first()) + 3 * byte(name.last()) + 5 * name.len()) % 32) {
        _ if name == b"href" => HREF_BIT,
        HREF_BIT => HREF_BIT << 1,
        DATA_BIT => DATA_BIT >> 1,
        bit => bit,
    }
}

impl Span {
    #[inline]
    pub fn of(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            len: (range.end - range.start) as u32,
        }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl Document {
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// `<body>`, or the root of a page of frames.
    pub fn body(&self) -> Node<'_> {
        let root = self.root();
        root.children()
            .find(|child| child.is(Tag::Body))
            .unwrap_or(root)
    }

    /// The node with this [`Node::index`].
    #[inline]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node {
            document: self,
            slot: &self.slots[index],
        }
    }

    /// The nodes in a range of indexes.
    #[inline]
    pub fn nodes(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (self.slots[range].iter()).map(|slot| Node {
            document: self,
            slot,
        })
    }

    /// Puts the source before the strings that differ from it, which is where their spans expect it.
    pub(super) fn with_source(self, mut source: String) -> Self {
        source.reserve_exact(self.strings.len());
        source.push_str(&self.strings);
        Self {
            strings: source,
            ..self
        }
    }

    /// The elements of these kinds in a range of indexes, in document order.
    #[inline]
    pub fn among<const N: usize>(
        &self,
        range: Range<usize>,
        tags: [Tag; N],
    ) -> impl Iterator<Item = Node<'_>> {
        let wanted = tags.map(|tag| tag as u8);
        positions(&self.tags, range, move |tag| tag.is_any(&wanted)).map(|index| self.node(index))
    }

    /// The nodes in a range of indexes that no other in it contains.
    #[inline]
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = Node<'_>> {
        let (slots, mut next) = (&self.slots[..range.end], range.start);
        std::iter::from_fn(move || {
            let slot = slots.get(next)?;
            next = slot.end as usize;
            Some(Node {
                document: self,
                slot,
            })
        })
    }

    pub fn node_count(&self) -> usize {
        self.slots.len()
    }

    /// Quicker than [`Self::string`], which checks that it cuts between characters.
    #[inline]
    fn bytes(&self, span: Span) -> &[u8] {
        self.strings
            .as_bytes()
            .get(span.range())
            .unwrap_or_default()
    }

    #[inline(always)]
    fn string(&self, span: Span) -> &str {
        self.strings.get(span.range()).unwrap_or("")
    }
}

/// An element or a run of text. Two text nodes are never adjacent siblings.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    slot: &'a Slot,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index()
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "<{} class={:?}>#{}",
            self.name(),
            self.class(),
            self.index()
        )
    }
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn slot(self) -> &'a Slot {
        self.slot
    }

    pub fn document(self) -> &'a Document {
        self.document
    }

    /// The position in document order.
    #[inline]
    pub fn index(self) -> usize {
        self.slot.index as usize
    }

    /// The index after the last descendant: `index()..end()` is the whole subtree.
    #[inline]
    pub fn end(self) -> usize {
        self.slot.end as usize
    }

    /// Whether `other` is this node or inside it.
    #[inline]
    pub fn contains(self, other: Node<'_>) -> bool {
        (self.index()..self.end()).contains(&other.index())
    }

    #[inline]
    pub fn tag(self) -> Tag {
        self.slot.tag
    }

    #[inline]
    pub fn is(self, tag: Tag) -> bool {
        self.tag() == tag
    }

    /// The element's name in lower case; empty for text.
    pub fn name(self) -> &'a str {
        match self.tag() {
            Tag::Other => (self.document).string(self.slot.name_span(&self.document.attributes)),
            tag => tag.name(),
        }
    }

    /// The text of a text node.
    #[inline(always)]
    pub fn as_text(self) -> Option<&'a str> {
        self.is(Tag::Text)
            .then(|| self.document.string(self.slot.data))
    }

    #[inline]
    pub fn text_kind(self) -> TextKind {
        self.slot.text_kind
    }

    /// The text of a text node without the ASCII white space around it; empty for an element.
    #[inline(always)]
    pub fn trimmed_text(self) -> &'a str {
        match self.text_kind() {
            TextKind::Blank => "",
            TextKind::Line => self.document.string(self.slot.data),
            _ => self.as_text().map_or("", trimmed),
        }
    }

    /// Quicker than [`Self::trimmed_text`], which checks that it cuts between characters.
    #[inline(always)]
    pub fn trimmed_bytes(self) -> &'a [u8] {
        match self.text_kind() {
            TextKind::Line => self.document.bytes(self.slot.data),
            kind if kind == TextKind::Blank || !self.is(Tag::Text) => &[],
            _ => self.document.bytes(self.slot.data).trim_ascii(),
        }
    }

    /// The [`length`] of [`Self::trimmed_text`].
    #[inline(always)]
    pub fn trimmed_length(self) -> usize {
        match self.text_kind() {
            TextKind::Other if self.is(Tag::Text) => length(self.trimmed_text()),
            _ => self.trimmed_bytes().len(),
        }
    }

    /// The [`length`] of a text node, with all its white space; 0 for an element.
    #[inline]
    pub fn text_length(self) -> usize {
        match self.text_kind() {
            TextKind::Other => self.as_text().map_or(0, length),
            _ => self.slot.data.len as usize,
        }
    }

    #[inline]
    pub fn class(self) -> &'a str {
        let span = self.slot.data;
        if span.len == 0 || self.is(Tag::Text) {
            ""
        } else {
            self.document.string(span)
        }
    }

    #[inline]
    pub fn class_flags(self) -> ClassFlags {
        self.slot.flags
    }

    #[inline]
    pub fn has(self, wanted: ClassFlag) -> bool {
        self.class_flags().has(wanted)
    }

    pub fn classes(self) -> impl Iterator<Item = &'a str> {
        self.class().split_ascii_whitespace()
    }

    pub fn has_class(self, name: &str) -> bool {
        self.classes().any(|class| class == name)
    }

    /// Names and values of all attributes but `class`, in no fixed order.
    #[inline]
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let document = self.document;
        document.attributes[self.slot.attributes()]
            .iter()
            .map(|&(name, value)| (document.string(name), document.string(value)))
    }

    /// `name` is in lower case. An attribute with no value is empty.
    #[inline(always)]
    pub fn attr(self, name: &str) -> Option<&'a str> {
        if name == "class" {
            return Some(self.class()).filter(|class| !class.is_empty());
        }
        if !self.may_have_any([name]) {
            return None;
        }
        let document = self.document;
        if name == "href" {
            let (_, value) = document.attributes[self.slot.attributes().start];
            return Some(document.string(value));
        }
        document.attributes[self.slot.attributes()]
            .iter()
            .find(|(key, _)| {
                key.len as usize == name.len() && document.bytes(*key) == name.as_bytes()
            })
            .map(|&(_, value)| document.string(value))
    }

    /// Whether it has no class and no other attribute.
    #[inline]
    pub fn is_bare(self) -> bool {
        self.slot.attribute_count == 0 && self.class().is_empty()
    }

    #[inline]
    pub fn has_href(self) -> bool {
        self.slot.name_bits & HREF_BIT != 0
    }

    /// Whether the name of any attribute starts with `data-`.
    #[inline]
    pub fn has_data(self) -> bool {
        self.slot.name_bits & DATA_BIT != 0
    }

    /// Whether its `href` starts with `#`.
    #[inline(always)]
    pub fn links_within_page(self) -> bool {
        let href = || self.document.attributes[self.slot.attributes().start].1;
        self.has_href() && self.document.bytes(href()).starts_with(b"#")
    }

    /// `false` if the element has none of these attributes; `true` is no proof that it has.
    #[inline(always)]
    pub fn may_have_any<const N: usize>(self, names: [&str; N]) -> bool {
        // Unlike a `fold`, this loop is always worked out at compile time.
        let mut bits = 0;
        for name in names {
            bits |= name_bit(name.as_bytes());
        }
        self.slot.name_bits & bits != 0
    }

    /// Whether a space-separated attribute such as `rel` holds `token`, in any letter case.
    #[inline(always)]
    pub fn attr_has(self, name: &str, token: &str) -> bool {
        self.attr(name).is_some_and(|value| {
            value
                .split_ascii_whitespace()
                .any(|word| word.eq_ignore_ascii_case(token))
        })
    }

    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        (self.index() != 0).then(|| self.document.node(self.slot.parent as usize))
    }

    /// The root is its own parent.
    #[inline]
    pub fn parent_index(self) -> usize {
        self.slot.parent as usize
    }

    /// Unlike `successors`, takes no step before it is asked to.
    #[inline]
    fn steps(mut self, step: impl Fn(Self) -> Option<Self>) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            self = step(self)?;
            Some(self)
        })
    }

    /// From the parent up to the root.
    #[inline]
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        self.steps(Node::parent)
    }

    #[inline]
    pub fn first_child(self) -> Option<Node<'a>> {
        (self.index() + 1 < self.end()).then(|| self.document.node(self.index() + 1))
    }

    #[inline]
    pub fn next_sibling(self) -> Option<Node<'a>> {
        (self.end() < self.parent()?.end()).then(|| self.document.node(self.end()))
    }

    #[inline]
    pub fn previous_sibling(self) -> Option<Node<'a>> {
        let (slots, parent) = (&self.document.slots, self.slot.parent);
        let mut before = self
            .slot
            .index
            .checked_sub(1)
            .filter(|&before| before != parent)?;
        while slots[before as usize].parent != parent {
            before = slots[before as usize].parent;
        }
        Some(self.document.node(before as usize))
    }

    /// From the nearest outwards.
    pub fn earlier_siblings(self) -> impl Iterator<Item = Node<'a>> {
        self.steps(Node::previous_sibling)
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Node<'a>> {
        let end = self.parent().map_or(0, Node::end);
        self.document.outermost(self.end()..end)
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.document.outermost(self.index() + 1..self.end())
    }

    /// The children that are not text.
    pub fn elements(self) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(|child| !child.is(Tag::Text))
    }

    /// The one node inside this one, white space aside.
    #[inline]
    pub fn only_child(self) -> Option<Node<'a>> {
        let mut only = None;
        for child in self.children() {
            if !child.is_blank() && only.replace(child).is_some() {
                return None;
            }
        }
        only
    }

    /// Whether it is text with nothing but white space.
    #[inline]
    pub fn is_blank(self) -> bool {
        match self.text_kind() {
            TextKind::Other if self.is(Tag::Text) => self.trimmed_text().trim_start().is_empty(),
            kind => kind == TextKind::Blank,
        }
    }

    /// Whether it is text with more than white space.
    #[inline]
    pub fn is_words(self) -> bool {
        self.is(Tag::Text) && !self.is_blank()
    }

    /// Whether its `href` leads nowhere, and only makes it something to click.
    pub fn has_dummy_href(self) -> bool {
        (self.attr("href")).is_some_and(|href| href == "#" || href.starts_with("javascript:"))
    }

    /// The properties and values in its `style`, trimmed.
    pub fn style(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let declarations = self
            .attr("style")
            .into_iter()
            .flat_map(|style| style.split(';'));
        let pairs = declarations.filter_map(|declaration| declaration.split_once(':'));
        pairs.map(|(property, value)| (property.trim(), value.trim()))
    }

    /// All nodes inside this one, in document order.
    #[inline]
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        self.document.nodes(self.index() + 1..self.end())
    }

    /// The elements of these kinds inside this one, in document order.
    #[inline]
    pub fn descendants_among<const N: usize>(
        self,
        tags: [Tag; N],
    ) -> impl Iterator<Item = Node<'a>> {
        self.document.among(self.index() + 1..self.end(), tags)
    }

    /// The nodes inside this one, in document order, less each that `skip` picks and all within it.
    #[inline]
    pub fn descendants_without(
        self,
        mut skip: impl FnMut(Node<'a>) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let (slots, mut next) = (&self.document.slots[..self.end()], self.index() + 1);
        std::iter::from_fn(move || {
            while let Some(slot) = slots.get(next) {
                let node = Node { slot, ..self };
                if !skip(node) {
                    next += 1;
                    return Some(node);
                }
                next = node.end();
            }
            None
        })
    }

    /// All text in the subtree, as written.
    pub fn raw_text(self) -> String {
        std::iter::once(self)
            .chain(self.descendants())
            .filter_map(Node::as_text)
            .collect()
    }
}
