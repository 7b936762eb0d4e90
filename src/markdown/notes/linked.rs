//! Notes that their marks link to, or name in an attribute.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::extent::{self, Start};
use super::found::Notes;
use super::signs;
use crate::extract::sizes::{BOX_NODES, NEIGHBOURS};
use crate::extract::{Content, holds_footnotes, note_marks};
use crate::html::{Node, Tag};
use crate::markdown::replacements::Replacements;
use crate::text::length;
use crate::text::scan::split_at_byte;

pub fn find<'a>(content: &Content<'a>, notes: &mut Notes<'a>, replaced: &mut Replacements<'a>) {
    let by_id = LazyCell::new(|| {
        let ids = |node: Node<'a>| {
            [
                node.attr("id"),
                node.attr("name").filter(|_| node.is(Tag::A)),
            ]
            .map(|id| id.zip(Some(node)))
        };
        let named = content
            .descendants(content.root)
            .filter(|node| node.may_have_any(["id", "name"]));
        HashMap::from_iter(named.flat_map(ids).flatten())
    });
    let target_of = |link: Node<'a>| {
        let (_, id) = split_at_byte(link.attr("href")?, b'#')?;
        let decoded = || by_id.get(&*percent_decode_str(id).decode_utf8_lossy());
        by_id.get(id).or_else(decoded).copied()
    };
    let leads_to = |link: Node<'a>, mark: Node<'a>| {
        target_of(link)
            .is_some_and(|target| target.index().abs_diff(mark.index()) <= NEIGHBOURS / 2)
    };

    let mut starts: BTreeMap<usize, Start<'a>> = BTreeMap::new();
    for link in content.kept_among([Tag::A]) {
        let Some(mark) = Mark::read(content, link) else {
            continue;
        };
        let Some(target) = target_of(link).filter(|target| target.index() >= link.end()) else {
            continue;
        };
        // "See equation 3" is a link with a number too.
        let is_answered = || {
            let block = std::iter::once(target)
                .chain(target.ancestors())
                .find(|it| it.tag().is_block());
            let mut links = block
                .into_iter()
                .flat_map(|block| block.descendants().take(BOX_NODES));
            links.any(|back| back.is(Tag::A) && leads_to(back, link))
        };
        let is_among_notes = || {
            link.links_within_page()
                && target
                    .ancestors()
                    .take(NEIGHBOURS / 2)
                    .chain([target])
                    .any(holds_footnotes)
        };
        if mark.is_evident || is_answered() || is_among_notes() {
            let start = || Start {
                node: target,
                marks: Vec::new(),
                number: mark.number,
            };
            starts
                .entry(target.index())
                .or_insert_with(start)
                .marks
                .push(link);
        }
    }
    let marks = content
        .root
        .descendants_among([Tag::A, Tag::Sup, Tag::Span, Tag::Button]);
    for mark in content.only_kept(marks.filter(|mark| note_marks::may_name_ids(*mark))) {
        let mut targets = note_marks::named_ids(mark).filter_map(|id| by_id.get(id).copied());
        let is_linked = |it: Node<'a>| it.attr("href").is_some_and(|href| href != "#");
        let target = targets.find(|target| {
            target.index() >= mark.end() && !mark.descendants().chain([mark]).any(is_linked)
        });
        if let Some((node, number)) =
            target.and_then(|it| Some((it, signs::text_of(content, mark)?)))
        {
            let start = Start {
                node,
                marks: vec![mark],
                number,
            };
            starts.entry(node.index()).or_insert(start);
        }
    }
    let starts = Vec::from_iter(starts.into_values());
    for part in extent::add_all(content, &starts, notes, replaced) {
        let is_marks_place = |place: Node<'a>| {
            let mut near = (place.index()..part.index())
                .take(NEIGHBOURS / 2)
                .map(|at| place.document().node(at));
            near.any(|mark| {
                notes
                    .marked_by(mark)
                    .is_some_and(|note| notes.holding(part) == Some(note))
            })
        };
        let back_links = part.descendants_among([Tag::A]).filter(|link| {
            signs::text_of(content, *link).is_some() && target_of(*link).is_some_and(is_marks_place)
        });
        back_links.for_each(|link| replaced.omit(link));
    }
}

/// A link that looks like the mark of a note.
struct Mark {
    number: String,
    /// Whether its look alone shows that it is one.
    is_evident: bool,
}

impl Mark {
    fn read<'a>(content: &Content<'a>, link: Node<'a>) -> Option<Self> {
        let (page, _) = split_at_byte(link.attr("href")?, b'#')?;
        // Nothing inside a block of code has a weight.
        let parent = link.parent().filter(|outer| {
            !outer.is(Tag::Pre) && (content.weight(*outer).total() > 0 || outer.is(Tag::Sup))
        })?;
        let layers = || {
            [
                Some(parent).filter(|it| !it.tag().is_block()),
                Some(link),
                link.elements().next(),
            ]
            .into_iter()
            .flatten()
        };
        let (is_raised, is_named) = (
            layers().any(|it| it.is(Tag::Sup)),
            layers().any(signs::is_named),
        );
        if !is_raised && !is_named && content.weight(link).total() as usize > "[123]".len() {
            return None;
        }
        let number = signs::text_of(content, link)?;
        let is_bracketed = content.line(link).starts_with('[')
            || signs::brackets_around(signs::with_wrappers(content, link)).is_some();
        let is_set_off =
            is_raised || is_bracketed || number.starts_with(|c: char| !c.is_ascii_digit());
        let is_mark = signs::is_sign(&number)
            || ((is_raised || is_bracketed)
                && (is_named
                    || length(&number) <= "viii".len()
                    || number.ends_with(char::is_numeric)))
            || (is_named && !number.contains(char::is_alphabetic));
        is_mark.then_some(Self {
            number,
            is_evident: is_named || (is_set_off && page.is_empty()),
        })
    }
}
