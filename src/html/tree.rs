//! The tree of a page: nodes in document order in one vector, with strings as spans of the source.

use std::ops::Range;

use super::Tag;

/// A parsed page. Its root is `<html>`; comments are gone and entities are decoded.
#[derive(Debug, Default)]
pub struct Document {
    pub(super) source: String,
    /// Strings that differ from the source. Their spans start past the source's end.
    pub(super) decoded: String,
    pub(super) slots: Vec<Slot>,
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
    pub parent: u32,
    /// One past the last descendant.
    pub end: u32,
    /// The text of a text node, or the name of an `Other` element.
    pub data: Span,
    /// Kept apart from the other attributes, as it is read far more often.
    pub class: Span,
    /// A run of `Document::attributes`.
    pub attributes: Span,
}

impl Span {
    /// A span that starts past the end of `source` is in `decoded`.
    #[inline]
    pub fn text<'t>(self, source: &'t str, decoded: &'t str) -> &'t str {
        match (self.start as usize).checked_sub(source.len()) {
            None => source.get(self.range()),
            Some(start) => decoded.get(start..start + self.len as usize),
        }
        .unwrap_or("")
    }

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
    pub fn node(&self, index: usize) -> Node<'_> {
        Node {
            document: self,
            index: index as u32,
        }
    }

    pub fn node_count(&self) -> usize {
        self.slots.len()
    }

    /// Quicker than [`Self::string`], which checks that it cuts between characters.
    #[inline]
    fn bytes(&self, span: Span) -> &[u8] {
        let range = span.range();
        match range.start.checked_sub(self.source.len()) {
            None => self.source.as_bytes().get(range),
            Some(start) => self
                .decoded
                .as_bytes()
                .get(start..start + span.len as usize),
        }
        .unwrap_or_default()
    }

    #[inline]
    fn string(&self, span: Span) -> &str {
        span.text(&self.source, &self.decoded)
    }
}

/// An element or a run of text. Two text nodes are never adjacent siblings.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "<{} class={:?}>#{}",
            self.name(),
            self.class(),
            self.index
        )
    }
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> &'a Slot {
        &self.document.slots[self.index as usize]
    }

    pub fn document(self) -> &'a Document {
        self.document
    }

    /// The position in document order.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The index after the last descendant: `index()..end()` is the whole subtree.
    #[inline]
    pub fn end(self) -> usize {
        self.slot().end as usize
    }

    /// Whether `other` is this node or inside it.
    #[inline]
    pub fn contains(self, other: Node<'_>) -> bool {
        (self.index()..self.end()).contains(&other.index())
    }

    #[inline]
    pub fn tag(self) -> Tag {
        self.slot().tag
    }

    #[inline]
    pub fn is(self, tag: Tag) -> bool {
        self.tag() == tag
    }

    /// The element's name in lower case; empty for text.
    pub fn name(self) -> &'a str {
        match self.tag() {
            Tag::Other => self.document.string(self.slot().data),
            tag => tag.name(),
        }
    }

    /// The text of a text node.
    #[inline]
    pub fn as_text(self) -> Option<&'a str> {
        self.is(Tag::Text)
            .then(|| self.document.string(self.slot().data))
    }

    #[inline]
    pub fn class(self) -> &'a str {
        let span = self.slot().class;
        if span.len == 0 {
            ""
        } else {
            self.document.string(span)
        }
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
        document.attributes[self.slot().attributes.range()]
            .iter()
            .map(|&(name, value)| (document.string(name), document.string(value)))
    }

    /// `name` is in lower case. An attribute with no value is empty.
    #[inline(always)]
    pub fn attr(self, name: &str) -> Option<&'a str> {
        if name == "class" {
            return Some(self.class()).filter(|class| !class.is_empty());
        }
        let document = self.document;
        document.attributes[self.slot().attributes.range()]
            .iter()
            .find(|(key, _)| {
                key.len as usize == name.len() && document.bytes(*key) == name.as_bytes()
            })
            .map(|&(_, value)| document.string(value))
    }

    /// Whether a space-separated attribute such as `rel` holds `token`, in any letter case.
    pub fn attr_has(self, name: &str, token: &str) -> bool {
        self.attr(name).is_some_and(|value| {
            value
                .split_ascii_whitespace()
                .any(|word| word.eq_ignore_ascii_case(token))
        })
    }

    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        (self.index != 0).then(|| self.document.node(self.slot().parent as usize))
    }

    /// From the parent up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    #[inline]
    pub fn first_child(self) -> Option<Node<'a>> {
        (self.index() + 1 < self.end()).then(|| self.document.node(self.index() + 1))
    }

    #[inline]
    pub fn next_sibling(self) -> Option<Node<'a>> {
        (self.end() < self.parent()?.end()).then(|| self.document.node(self.end()))
    }

    pub fn previous_sibling(self) -> Option<Node<'a>> {
        let parent = self.parent()?;
        let before = self.document.node(self.index() - 1);
        std::iter::once(before)
            .chain(before.ancestors())
            .take_while(|node| *node != parent)
            .find(|node| node.parent() == Some(parent))
    }

    /// From the nearest outwards.
    pub fn earlier_siblings(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.previous_sibling(), |node| node.previous_sibling())
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.next_sibling(), |node| node.next_sibling())
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let (document, end) = (self.document, self.end());
        std::iter::successors(self.first_child(), move |child| {
            (child.end() < end).then(|| document.node(child.end()))
        })
    }

    /// All nodes inside this one, in document order.
    #[inline]
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        let document = self.document;
        (self.index() + 1..self.end()).map(|index| document.node(index))
    }

    /// The nodes inside this one, in document order, less each that `skip` picks and all within it.
    #[inline]
    pub fn descendants_without(
        self,
        mut skip: impl FnMut(Node<'a>) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let (mut next, end) = (self.index() + 1, self.end());
        std::iter::from_fn(move || {
            while next < end {
                let node = self.document.node(next);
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
