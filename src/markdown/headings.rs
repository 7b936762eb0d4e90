//! Headings: one level below the page's title, and with nothing but their own text.

use super::emphasis::Stress;
use super::paragraph::Mark;
use super::preformatted::is_signature;
use super::{Converter, names};
use crate::extract::Content;
use crate::extract::sizes::DATE_CHARS;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::letters;

/// How many levels a page's headings move up, where its title is an `<h2>` above them all.
pub fn promotion(content: &Content<'_>) -> u8 {
    let Some((heading, level)) = content
        .heading
        .and_then(|node| Some((node, node.tag().heading_level()?)))
    else {
        return 0;
    };
    let is_above_all = level > 1
        && content
            .kept_among([Tag::H1, Tag::H2, Tag::H3, Tag::H4, Tag::H5, Tag::H6])
            .filter(|node| *node != heading)
            .filter_map(|node| node.tag().heading_level())
            .all(|other| other > level);
    if is_above_all { level - 1 } else { 0 }
}

impl<'a> Converter<'_, 'a> {
    pub(super) fn heading(&mut self, node: Node<'a>) {
        if self.out.is_flat() {
            return self.marked(Mark::Stress(Stress::Strong), |this| this.block(node));
        }
        let is_page_heading = self.content.heading == Some(node);
        if (is_page_heading || self.out.is_empty()) && self.repeats_title(node, is_page_heading) {
            return;
        }
        // An end tag was forgotten, and the heading has swallowed what follows.
        if node
            .elements()
            .any(|child| matches!(child.tag(), Tag::Pre | Tag::Table | Tag::Ul | Tag::Ol))
        {
            return self.block(node);
        }
        self.is_below_h1 |= node.is(Tag::H1) && !is_page_heading;
        let level = node.tag().heading_level().unwrap_or(1) + u8::from(self.is_below_h1);
        // A badge would read as a word of the heading, so it goes on the next line.
        let total = self.content.weight(node).total();
        let content = self.content;
        let is_badge = |child: &Node<'a>| {
            child.has(ClassFlag::Badge) && content.weight(*child).total() < total
        };
        if let Some(id) = self.custom_id(node).filter(|_| !self.out.is_empty()) {
            self.out.verbatim(&format!("<a id=\"{id}\"></a>"));
        }
        self.out.start_flat();
        let text = |this: &mut Self| match is_signature(node) {
            true => this.code_span(node),
            false => node
                .children()
                .filter(|child| !is_badge(child))
                .for_each(|child| this.node(child)),
        };
        match self.card.take_if(|(title, _)| *title == node) {
            Some((_, target)) => self.marked(Mark::Link(target), text),
            None => text(self),
        }
        self.out
            .end_heading(level.saturating_sub(self.promotion).clamp(2, 6));
        for badge in node
            .elements()
            .filter(|child| is_badge(child) && !is_signature(node))
        {
            self.marked(Mark::Stress(Stress::Emphasis), |this| this.node(badge));
            self.out.end_block();
        }
    }

    /// The id by which links reach a heading, if its text would not lead a reader there.
    fn custom_id(&self, heading: Node<'a>) -> Option<&'a str> {
        let section = heading.parent().filter(|outer| {
            let mut opening = outer
                .elements()
                .filter(|child| child.first_child().is_some());
            (outer.is(Tag::Section) || outer.has_class(names::SECTION))
                && opening.next() == Some(heading)
        });
        let id = heading.attr("id").or_else(|| section?.attr("id"))?;
        // Generators number the sections, and the second of two like headings.
        let words = |text: &str| {
            let mut words = letters(text).into_bytes();
            words.retain(|byte| !byte.is_ascii_digit());
            words
        };
        let is_plain = |c: char| c.is_alphanumeric() || "-_.:".contains(c);
        (!is_signature(heading)
            && !id.is_empty()
            && id.chars().all(is_plain)
            && words(id) != words(&self.content.line(heading)))
        .then_some(id)
    }

    /// Writes a card's title before the labels above it, which would read as the last card's.
    pub(super) fn title_before_labels(&mut self, card: Node<'a>) -> bool {
        let content = self.content;
        let title = card
            .elements()
            .take(3)
            .skip(1)
            .find(|child| child.tag().is_heading());
        let Some(title) = title.filter(|title| {
            content
                .title_link(*title)
                .is_some_and(|link| title.contains(link))
        }) else {
            return false;
        };
        let labels = || card.children().take_while(|child| *child != title);
        let chars: u32 = labels().map(|label| content.weight(label).total()).sum();
        if !(1..=DATE_CHARS as u32).contains(&chars)
            || labels().any(|label| label.tag().is_heading())
        {
            return false;
        }
        self.node(title);
        labels().for_each(|label| self.node(label));
        self.out.end_block();
        title.later_siblings().for_each(|child| self.node(child));
        self.out.end_block();
        true
    }

    /// Writes the heading of `section` first, if notes that float beside it come before it.
    pub(super) fn heading_before_floats(&mut self, section: Node<'a>) -> bool {
        let floats = section
            .elements()
            .next()
            .is_some_and(|first| first.has_class(names::BESIDE_HEADING) || first.is(Tag::A));
        let heading = section
            .elements()
            .take(4)
            .find(|child| child.tag().is_heading());
        let Some(heading) = heading.filter(|heading| floats && is_signature(*heading)) else {
            return false;
        };
        self.node(heading);
        section
            .children()
            .filter(|child| *child != heading)
            .for_each(|child| self.node(child));
        self.out.end_block();
        true
    }

    /// The title may say more than the page's own heading, to tell it from others.
    fn repeats_title(&self, heading: Node<'a>, may_be_part: bool) -> bool {
        let squeezed = |text: &str| -> String {
            let mut squeezed = String::with_capacity(text.len());
            for c in text.chars().filter(|c| !c.is_whitespace()) {
                match c.is_ascii() {
                    true => squeezed.push(c.to_ascii_lowercase()),
                    false => squeezed.extend(c.to_lowercase()),
                }
            }
            squeezed
        };
        let (title, text) = (squeezed(self.title), squeezed(&self.content.line(heading)));
        !text.is_empty() && (title == text || (may_be_part && title.contains(&text)))
    }
}
