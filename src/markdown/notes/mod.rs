//! Footnotes: `[^1]` at each mark, and `[^1]:` before the note.
//!
//! A note is known by how it is joined to its mark: by a link (`linked`), by standing right beside
//! it (`inline`), or by its number alone (`numbered`).

mod extent;
mod found;
mod inline;
mod linked;
mod numbered;
mod signs;

pub use found::Notes;

use super::Converter;
use super::containers::Container;
use super::replacements::Replacements;
use crate::extract::Content;
use crate::html::{Node, Tag};

/// Finds a page's notes, and replaces their own numbers and back links with nothing.
pub fn find<'a>(content: &Content<'a>, replaced: &mut Replacements<'a>) -> Notes<'a> {
    let mut notes = Notes::default();
    linked::find(content, &mut notes, replaced);
    inline::find(content, &mut notes, replaced);
    numbered::find(content, &mut notes, replaced);
    notes
}

impl<'a> Converter<'_, 'a> {
    /// Writes `node` if it is a mark or a part of a note.
    #[inline]
    pub(super) fn note_part(&mut self, node: Node<'a>) -> bool {
        !self.notes.is_empty() && (self.note_in_place(node) || self.reference(node))
    }

    /// A note that is a block is written where it stands, and any other at the end.
    pub(super) fn note_in_place(&mut self, node: Node<'a>) -> bool {
        let Some(note) = self
            .notes
            .holding(node)
            .filter(|note| self.open_note != Some(*note))
        else {
            return false;
        };
        if self.notes.marked_by(node) == Some(note) {
            self.reference(node);
        } else if node.tag().is_block() && !self.out.is_flat() && self.open_note.is_none() {
            self.note(note);
        }
        true
    }

    pub(super) fn remaining_notes(&mut self) {
        for note in self.notes.in_order() {
            self.note(note);
        }
    }

    fn reference(&mut self, mark: Node<'a>) -> bool {
        // A `<sup>` may hold several marks, with brackets and commas.
        let is_mark = |node: Node<'a>| self.notes.marked_by(node).is_some();
        let is_group =
            mark.is(Tag::Sup) && mark.descendants_without(is_mark).all(signs::is_punctuation);
        if !is_group && !is_mark(mark) {
            return false;
        }
        let marks = std::iter::once(mark).chain(mark.descendants().take_while(|_| is_group));
        let marks = marks.filter(|mark| !self.content.is_dropped(*mark));
        let notes = marks.filter_map(|mark| self.notes.marked_by(mark));
        let notes = Vec::from_iter(notes.filter(|note| self.open_note != Some(*note)));
        for &note in &notes {
            self.out.inline.footnote_reference(&self.notes.label(note));
        }
        !notes.is_empty()
    }

    fn note(&mut self, note: usize) {
        let Some(body) = self.notes.take(note) else {
            return;
        };
        self.open_note = Some(note);
        let label = self.notes.label(note);
        self.within(Container::Footnote(label), |this| match body {
            found::Body::Text(text) => this.text(text),
            found::Body::Nodes(nodes) => match nodes[..] {
                // Its own markup only says that it is a note.
                [only] if only.first_child().is_some() && !only.is(Tag::Table) => {
                    this.children(only)
                }
                _ => nodes.into_iter().for_each(|node| this.node(node)),
            },
        });
        self.open_note = None;
    }
}
