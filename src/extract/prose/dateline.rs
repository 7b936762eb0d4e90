//! Finds the date that a page shows its reader: by its title, or else at its foot.

use std::ops::Range;

use crate::extract::content::Content;
use crate::extract::nav::links::ResolvedLinks;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag, TextKind};
use crate::text::scan::find_byte;
use crate::text::{Date, Readings, ends_sentence, has_word, holds_phrase, length};
use crate::vocab::{Phrase, classes};

/// How many nodes a page's header may have before its heading, and how many are searched in all.
const NODES_ABOVE: usize = 48;
const NODES_SEARCHED: usize = 240;
/// Longer text is prose. A byline stands before much of that.
const DATELINE_CHARS: usize = 90;
const PROSE_ABOVE: usize = 400;
/// The most nodes that one date is spread over.
const DATE_NODES: usize = 16;
/// A page that shows more dates than when it was written and changed is a list or a log.
const MOST_DATES: usize = 2;

pub fn read(content: &Content<'_>, links: &ResolvedLinks) -> Option<Readings> {
    let root = content.root;
    let start = content.heading.map_or(root.index(), |heading| {
        let headers = heading.ancestors().take(3).map(Node::index);
        headers
            .filter(|start| heading.index() - start <= NODES_ABOVE)
            .last()
            .unwrap_or(heading.index())
    });
    let above = dates_in(content, start..root.end().max(start), PROSE_ABOVE, |_| true);
    if !above.is_empty() {
        return (above.len() <= MOST_DATES).then_some(above[0]);
    }
    let article = root
        .ancestors()
        .take(3)
        .find(|outer| outer.is(Tag::Article));
    let end = article.unwrap_or(root).end();
    let is_marked = |node: Node<'_>| {
        let mut around = std::iter::once(node).chain(node.ancestors().take(3));
        let names_date = |outer: Node<'_>| outer.is(Tag::Time) || outer.has(ClassFlag::Date);
        // A card of another post has that post's date.
        let is_card = |outer: Node<'_>| {
            (outer.is(Tag::A) && links.leads_away(outer))
                || (outer.is(Tag::Article)
                    && !outer.contains(root)
                    && content
                        .heading
                        .is_none_or(|heading| !outer.contains(heading)))
        };
        around.any(names_date) && !node.ancestors().take(5).any(is_card)
    };
    let foot = end.saturating_sub(NODES_ABOVE * 2).max(root.index());
    match dates_in(content, foot..end, usize::MAX, is_marked)[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The different dates of publication among the first nodes of a range.
fn dates_in(
    content: &Content<'_>,
    nodes: Range<usize>,
    most_prose: usize,
    is_wanted: impl Fn(Node<'_>) -> bool,
) -> Vec<Readings> {
    let document = content.root.document();
    let mut dates = Vec::new();
    let (mut next, mut prose, mut label) = (nodes.start, 0, "");
    for _ in 0..NODES_SEARCHED {
        if next >= nodes.end || prose > most_prose {
            break;
        }
        let node = document.node(next);
        next += 1;
        let text = match node.text_kind() {
            TextKind::Blank => continue,
            TextKind::Other if node.is(Tag::Text) => node.trimmed_text().trim(),
            _ => node.trimmed_text(),
        };
        let date = match node.tag() {
            Tag::Pre
            | Tag::Code
            | Tag::Script
            | Tag::Style
            | Tag::Svg
            | Tag::Table
            | Tag::Select => {
                next = node.end();
                continue;
            }
            Tag::Time => node
                .attr("datetime")
                .and_then(Date::from_iso)
                .map(Readings::from),
            Tag::Text if text.is_empty() => continue,
            Tag::Text
                if text.len() > DATELINE_CHARS
                    && let chars = length(text)
                    && chars > DATELINE_CHARS =>
            {
                prose += chars;
                None
            }
            Tag::Text => written(node, text),
            _ => None,
        };
        if let Some(date) = date {
            next = next.max(node.end());
            let is_new = !dates.iter().any(|known| days(*known) == days(date));
            if is_new
                && is_wanted(node)
                && !is_of_a_change(node, label)
                && !is_in_title(content, node)
            {
                dates.push(date);
            }
            label = "";
        } else if text.contains(char::is_alphabetic) {
            label = text;
        }
    }
    dates
}

fn days(readings: Readings) -> [Option<Date>; 2] {
    [readings.day_first, readings.month_first].map(|date| date.map(Date::without_time))
}

/// The date in a text node, or in the boxes for day, month and year that it is one of.
fn written(node: Node<'_>, text: &str) -> Option<Readings> {
    let is_digits = |four: &[u8; 4]| four.iter().all(u8::is_ascii_digit);
    let first_digit = find_byte(text.as_bytes(), |byte| byte.is_within(b'0'..=b'9'))?;
    let year = text.as_bytes()[first_digit..]
        .array_windows()
        .any(is_digits);
    let is_in_prose = || ends_sentence(text) && text.split(' ').count() > 8;
    if !year || is_in_prose() {
        return None;
    }
    Date::readings(text).or_else(|| {
        let boxes = node.ancestors().take(2);
        let outer = boxes
            .filter(|outer| outer.end() - outer.index() <= DATE_NODES)
            .last()?;
        let texts: Vec<&str> = outer
            .descendants()
            .filter_map(Node::as_text)
            .map(str::trim)
            .collect();
        Date::readings(&Some(texts.join(" ")).filter(|line| length(line) <= DATELINE_CHARS)?)
    })
}

/// A date in a heading is its subject, unless that heading holds nothing else or sets it apart.
fn is_in_title(content: &Content<'_>, node: Node<'_>) -> bool {
    node.is(Tag::Text)
        && node.parent().is_some_and(|parent| {
            let is_plain = parent.class().is_empty() || content.heading == Some(parent);
            parent.tag().is_heading() && is_plain && parent.tag().heading_level() <= Some(3)
        })
}

/// `label` is the text before the node.
fn is_of_a_change(node: Node<'_>, label: &str) -> bool {
    let text = node.as_text().unwrap_or("");
    let before_date = &text[..text.find(|c: char| c.is_ascii_digit()).unwrap_or(0)];
    let label = if length(label) <= DATELINE_CHARS / 2 {
        label
    } else {
        ""
    };
    let words = format!("{label} {before_date}").to_lowercase();
    let names_change = |outer: Node<'_>| {
        outer.attr("itemprop") == Some("dateModified") || has_word(outer.class(), classes::CHANGED)
    };
    let element = node.parent().filter(|_| node.is(Tag::Text)).unwrap_or(node);
    let is_published =
        has_word(element.class(), classes::PUBLISHED) || element.attr("pubdate").is_some();
    !is_published && (names_change(element) || holds_phrase(&words, Phrase::Updated))
}
