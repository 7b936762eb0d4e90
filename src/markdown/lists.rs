//! Bulleted, numbered, task and definition lists.

use super::containers::Container;
use super::emphasis::Stress;
use super::paragraph::Mark;
use super::preformatted::is_signature;
use super::{Converter, names, numbering};
use crate::html::{Node, Tag};

/// Markdown reads no more than nine digits as an item's number.
const LAST_NUMBER: u32 = 999_999_999;

pub(super) const BULLET: Container = Container::Item {
    number: None,
    opening: None,
};

impl<'a> Converter<'_, 'a> {
    pub(super) fn list(&mut self, list: Node<'a>) {
        let number_in = |node: Node<'a>, name| node.attr(name)?.trim().parse::<u32>().ok();
        let items = || list.elements().filter(|item| item.is(Tag::Li));
        let is_reversed = list.attr("reversed").is_some();
        let start = list.is(Tag::Ol).then(|| {
            let start = items().next().and_then(|first| number_in(first, "value"));
            let usual = if is_reversed {
                items().count() as u32
            } else {
                1
            };
            start
                .or(number_in(list, "start"))
                .unwrap_or(usual)
                .min(LAST_NUMBER)
        });
        let is_tight = list
            .classes()
            .any(|class| names::TIGHT_LIST.contains(&class))
            || !items().any(|item| item.elements().any(|child| child.is(Tag::P)));
        // Markdown counts in digits only. The text may refer to a letter, so that follows a bullet.
        let style = start.and_then(|_| numbering::style(list));
        self.out.open(Container::List {
            start: start.filter(|_| style.is_none()),
            is_tight,
        });
        let mut next = start;
        let mut is_in_item = false;
        for child in self.content.children(list) {
            // Whatever stands between items, such as a misplaced sublist, belongs to the one before.
            if !child.is(Tag::Li) && !wraps_item(child) {
                self.node(child);
                continue;
            }
            if std::mem::take(&mut is_in_item) {
                self.out.close();
            }
            if self.note_in_place(child) {
                continue;
            }
            let number =
                next.map(|next| number_in(child, "value").unwrap_or(next).min(LAST_NUMBER));
            next = number.map(|number| {
                if is_reversed {
                    number.saturating_sub(1)
                } else {
                    number + 1
                }
            });
            self.out.open(Container::Item {
                number: number.filter(|_| style.is_none()),
                opening: (style.zip(number))
                    .map(|(style, number)| format!("{}.", numbering::spell(number, style)))
                    .or_else(|| check_box(child).map(str::to_owned)),
            });
            is_in_item = true;
            self.node(child);
        }
        if is_in_item {
            self.out.close();
        }
        self.out.close();
    }

    /// CommonMark has no definition lists. Items keep their nesting, and any block can be in one.
    pub(super) fn definitions(&mut self, list: Node<'a>) {
        let is_group =
            |node: Node<'a>| node.is(Tag::Div) && node.elements().any(|child| child.is(Tag::Dt));
        let content = self.content;
        let mut parts = Vec::with_capacity(8);
        for child in content.children(list).filter(|child| !child.is_blank()) {
            match is_group(child) {
                true => parts.extend(content.children(child).filter(|part| !part.is_blank())),
                false => parts.push(child),
            }
        }
        let is_tight = !parts
            .iter()
            .any(|part| part.is(Tag::Dd) && part.elements().any(|child| child.is(Tag::P)));
        self.out.open(Container::Terms { is_tight });
        let (mut is_in_item, mut follows_term) = (false, false);
        let has_definitions = parts.iter().any(|part| part.is(Tag::Dd));
        for part in parts {
            let is_term = part.is(Tag::Dt);
            let is_synonym = follows_term && has_definitions && !is_link(part);
            if is_term && !is_synonym && std::mem::take(&mut is_in_item) {
                self.out.close();
            }
            if self.note_in_place(part) {
                continue;
            }
            if is_term && !is_in_item {
                self.out.open(BULLET);
                is_in_item = true;
            }
            match part.tag() {
                Tag::Dt => self.term(part),
                Tag::Dd => {
                    self.children(part);
                    self.out.end_block();
                }
                _ => self.node(part),
            }
            follows_term = is_term;
        }
        if is_in_item {
            self.out.close();
        }
        self.out.close();
    }

    fn term(&mut self, term: Node<'a>) {
        if is_signature(term) {
            self.code_span(term);
        } else if is_link(term) {
            self.children(term);
        } else {
            self.marked(Mark::Stress(Stress::Strong), |this| this.children(term));
        }
        self.out.inline.line_break();
    }
}

/// Components put a link or a box around each item.
fn wraps_item(node: Node<'_>) -> bool {
    !matches!(node.tag(), Tag::Ul | Tag::Ol) && node.elements().any(|child| child.is(Tag::Li))
}

/// A term that opens with a link is an entry of a table of contents or an index.
fn is_link(term: Node<'_>) -> bool {
    let mut opening = term.descendants().take_while(|node| !node.is_words());
    opening.any(|node| node.is(Tag::A) && node.attr("href").is_some())
}

/// The check box that opens an item, as Markdown.
fn check_box(item: Node<'_>) -> Option<&'static str> {
    let mut opening = item
        .descendants()
        .take(8)
        .take_while(|node| !matches!(node.tag(), Tag::Ul | Tag::Ol) && !node.is_words());
    let input = opening.find(|node| node.is(Tag::Input) && node.attr_has("type", "checkbox"))?;
    Some(input.attr("checked").map_or("[ ]", |_| "[x]"))
}
