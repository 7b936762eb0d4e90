//! Notes that stand in the sentence, beside their marks. A theme floats them into the margin, or
//! shows them at a click.

use super::found::{Body, Notes};
use super::signs;
use crate::extract::Content;
use crate::extract::sizes::{NEIGHBOURS, WIDGET_NODES};
use crate::html::{Node, Tag};
use crate::markdown::names;
use crate::markdown::replacements::Replacements;
use crate::text::letters;

pub fn find<'a>(content: &Content<'a>, notes: &mut Notes<'a>, replaced: &mut Replacements<'a>) {
    let mut end = 0;
    // A note with no name of its own follows one of these.
    let has_marks = content
        .root
        .descendants_among([Tag::Sup, Tag::Label])
        .next()
        .is_some();
    let nodes = content.root.descendants_among([
        Tag::Span,
        Tag::Small,
        Tag::Cite,
        Tag::Other,
        Tag::Sup,
        Tag::A,
        Tag::Button,
    ]);
    let may_be_note =
        |node: &Node<'a>| has_marks || signs::is_named(*node) || node.attr("role").is_some();
    for node in content.only_kept(nodes.filter(may_be_note)) {
        if node.index() < end
            || content.weight(node).total() == 0
            || notes.holding(node).is_some()
            || notes.marked_by(node).is_some()
        {
            continue;
        }
        if let Some(text) =
            note_in_attribute(content, node).filter(|_| !is_followed_by_note(content, node))
        {
            notes.add(Body::Text(text), &[node]);
        } else if is_note(content, node) {
            add(content, node, notes, replaced);
        } else {
            continue;
        }
        end = node.end();
    }
}

fn add<'a>(
    content: &Content<'a>,
    note: Node<'a>,
    notes: &mut Notes<'a>,
    replaced: &mut Replacements<'a>,
) {
    let marks = Vec::from_iter(marks_before(content, note));
    let inside_marks = marks
        .iter()
        .flat_map(|mark| mark.descendants().chain([*mark]));
    if let Some(listed) = inside_marks
        .into_iter()
        .find_map(|mark| notes.marked_by(mark))
    {
        // The theme shows one note in the margin of a wide screen, and in a list on a narrow one.
        let words = |node: &Node<'a>| letters(&content.line(*node)).replace(char::is_numeric, "");
        if String::from_iter(notes.nodes(listed).iter().map(words)).contains(&words(&note)) {
            return replaced.omit(note);
        }
    } else {
        marks.iter().for_each(|mark| replaced.omit(*mark));
    }
    if let Some(number) = opening_sign(content, note) {
        signs::drop_number(content.descendants(note), &number, replaced);
    }
    notes.add(Body::Nodes(vec![note]), &[note]);
}

/// Whether an element is the innermost that is called a note, or opens with the number before it.
fn is_note<'a>(content: &Content<'a>, node: Node<'a>) -> bool {
    let is_named = |node: Node<'a>| {
        !matches!(node.tag(), Tag::A | Tag::Sup | Tag::Label | Tag::Button)
            && (signs::is_named(node) || node.attr("role") == Some("note"))
            && has_words(content, node)
    };
    let is_toggled = || {
        let mut before = node
            .earlier_siblings()
            .take(NEIGHBOURS)
            .filter(|it| !it.is_blank());
        before
            .next()
            .is_some_and(|input| input.attr("type") == Some("checkbox"))
            && before
                .next()
                .is_some_and(|label| label.is(Tag::Label) && !has_words(content, label))
    };
    let repeats_mark = || {
        let mark = node
            .previous_sibling()
            .filter(|mark| mark.is(Tag::Sup) || mark.is(Tag::Label));
        mark.and_then(|mark| signs::text_of(content, mark))
            .is_some_and(|sign| opening_sign(content, node) == Some(sign))
    };
    let is_note = match is_named(node) {
        true => !content.descendants(node).take(WIDGET_NODES).any(is_named),
        false => {
            !node.is(Tag::Sup)
                && !node.is(Tag::A)
                && (is_toggled() || repeats_mark())
                && has_words(content, node)
        }
    };
    // In a list of notes, the text of each may be called a note too.
    let follows_words = || {
        let line = std::iter::once(node)
            .chain(node.ancestors().take_while(|outer| !outer.tag().is_block()));
        let mut before = line.flat_map(|it| it.earlier_siblings().take(NEIGHBOURS));
        before.any(|it| !it.tag().is_block() && has_words(content, it))
    };
    is_note && follows_words()
}

fn is_followed_by_note<'a>(content: &Content<'a>, mark: Node<'a>) -> bool {
    mark.later_siblings()
        .take(2)
        .any(|next| !next.is(Tag::Text) && is_note(content, next))
}

/// Whether a node has more than a mark's text.
fn has_words<'a>(content: &Content<'a>, node: Node<'a>) -> bool {
    let is_link = |inner: Node<'a>| inner.is(Tag::Sup) || inner.links_within_page();
    signs::text_of(content, node).is_none_or(|text| {
        text.contains(char::is_alphabetic) && !node.only_child().is_some_and(is_link)
    })
}

/// The signs and empty toggles right before a note, or before a wrapper of it.
fn marks_before<'a>(content: &Content<'a>, note: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let wrappers = note
        .ancestors()
        .take(2)
        .take_while(|outer| !outer.tag().is_block() && signs::is_named(*outer));
    std::iter::once(note).chain(wrappers).flat_map(move |node| {
        // A number in plain text is the mark only if a wrapper sets it apart from the sentence.
        let is_wrapped = node.parent().is_some_and(|outer| !outer.tag().is_block());
        let is_mark = move |before: &Node<'a>| {
            let can_be = matches!(
                before.tag(),
                Tag::Sup | Tag::Label | Tag::Input | Tag::A | Tag::Button
            ) || signs::is_named(*before)
                || is_wrapped;
            can_be
                && !before
                    .descendants()
                    .chain([*before])
                    .take(NEIGHBOURS)
                    .any(|it| it.is(Tag::Img))
                && signs::text_of(content, *before).is_some_and(|text| {
                    signs::is_sign(&text) || (text.is_empty() && !before.is(Tag::Text))
                })
        };
        node.earlier_siblings()
            .take(NEIGHBOURS)
            .filter(|before| !before.is_blank())
            .take_while(is_mark)
    })
}

fn opening_sign<'a>(content: &Content<'a>, note: Node<'a>) -> Option<String> {
    let first = content
        .descendants(note)
        .take(NEIGHBOURS)
        .find(|it| !it.trimmed_text().is_empty())?;
    signs::text_of(content, first).filter(|text| signs::is_sign(text))
}

/// The note that a mark shows as its tooltip.
fn note_in_attribute<'a>(content: &Content<'a>, mark: Node<'a>) -> Option<&'a str> {
    if !mark.is(Tag::Sup) && !signs::is_named(mark) {
        return None;
    }
    let mut texts = names::NOTE_ATTRIBUTES
        .iter()
        .filter_map(|name| mark.attr(name));
    let text = texts.find(|text| text.contains(' ') && !text.contains('<'))?;
    let leads_away = mark
        .descendants()
        .take(2)
        .chain([mark])
        .any(|it| it.attr("href").is_some_and(|href| href != "#"));
    signs::text_of(content, mark)
        .filter(|sign| !leads_away && signs::is_sign(sign))
        .map(|_| text)
}
