//! Notes and warnings: a quote that opens with its title in bold.

use super::alert_signs::{self, Sign};
use super::containers::Container;
use super::emphasis::Stress;
use super::paragraph::Mark;
use super::{Converter, names};
use crate::extract::sizes::{EXCERPT_CHARS, LABEL_CHARS, LINE_CHARS, NEIGHBOURS, WIDGET_NODES};
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::{ends_sentence, find_word, has_word};

impl<'a> Converter<'_, 'a> {
    pub(super) fn admonition(&mut self, node: Node<'a>) -> bool {
        use Tag::*;
        if !matches!(
            node.tag(),
            Div | Aside | Blockquote | P | Details | Section | Dl | Table | Other
        ) || is_plain(node)
            || self.content.holds_heading(node)
        {
            return false;
        }
        let stated = names::KIND_ATTRIBUTES
            .iter()
            .take_while(|_| node.attributes().next().is_some())
            .find_map(|name| names::admonition_kind(&node.attr(name)?.to_ascii_lowercase()));
        let is_named = node.has(ClassFlag::Admonition) || stated.is_some();
        if !(is_named || node.has(ClassFlag::KindOfAlert) || self.is_small_box(node)) {
            return false;
        }
        let sign = alert_signs::opening(node);
        // The inner boxes of an alert often repeat its class.
        let is_implied = || {
            !self.is_in_alert
                && self.content.weight(node).total() > 0
                && (node.has(ClassFlag::KindOfAlert)
                    || sign.is_some_and(|sign| self.is_box_of(sign, node)))
        };
        if !is_named && !is_implied() {
            return false;
        }
        let grave = |word: &str| names::admonition_kind(word).filter(|kind| names::is_grave(kind));
        let kinds = node.classes().filter_map(|class| {
            find_word(class, grave).or_else(|| find_word(class, names::admonition_kind))
        });
        let kind = kinds
            .chain(stated)
            .max_by_key(|kind| names::is_grave(kind))
            .or(sign.map(|sign| sign.kind));
        let title = self
            .title_of(node)
            .or_else(|| self.title_beside(sign?, node));
        if node.is(Table) && title.is_none() {
            return false;
        }
        match sign.map(|sign| sign.node) {
            Some(glyph) if glyph.is(Text) => self.replaced.trim(glyph, alert_signs::after_glyph),
            Some(icon) => self.replaced.omit(icon),
            None => {}
        }
        let was_in_alert = std::mem::replace(&mut self.is_in_alert, true);
        self.out.open(Container::Quote);
        self.admonition_title(node, title, kind, sign.is_some());
        // Asciidoctor and DocBook set the title and the text in the cells of a table.
        let mut index = node.index() + 1;
        while index < node.end() {
            let inner = node.document().node(index);
            index = inner.end();
            match title {
                // All before the title is its icon.
                Some(title) if inner == title || inner.end() <= title.index() => {}
                Some(title) if inner.contains(title) => index = inner.index() + 1,
                _ => self.node(inner),
            }
        }
        self.out.close();
        self.is_in_alert = was_in_alert;
        true
    }

    /// Whether a box with no name for it could be an alert by its sign alone.
    fn is_small_box(&self, node: Node<'a>) -> bool {
        matches!(
            node.tag(),
            Tag::Div | Tag::Aside | Tag::Blockquote | Tag::Other
        ) && self.content.weight(node).total() <= 2 * EXCERPT_CHARS
    }

    /// Whether a sign makes a box an alert: it stands apart at the box's start, before a sentence.
    fn is_box_of(&self, sign: Sign<'a>, node: Node<'a>) -> bool {
        let content = self.content;
        let Some(head) = node.children().find(|child| child.contains(sign.node)) else {
            return false;
        };
        let is_apart =
            content.weight(head).total() <= LABEL_CHARS && !ends_sentence(&content.line(head));
        let has_text = head.later_siblings().take(NEIGHBOURS).any(|rest| {
            content.weight(rest).total() > LABEL_CHARS || ends_sentence(&content.line(rest))
        });
        // A landing page sets a light bulb over one of its features.
        let is_feature = !names::is_grave(sign.kind)
            && node
                .descendants()
                .take(WIDGET_NODES)
                .any(|inner| inner.tag().is_heading());
        !head.tag().is_heading()
            && !is_feature
            && ((is_apart && has_text)
                || (head.is(Tag::Text)
                    && !node.class().is_empty()
                    && ends_sentence(&content.line(node))))
    }

    /// The short line that a sign opens, above the alert's text.
    fn title_beside(&self, sign: Sign<'a>, node: Node<'a>) -> Option<Node<'a>> {
        let head = node
            .children()
            .find(|child| child.contains(sign.node) && child.tag().is_block())?;
        let (chars, line) = (self.content.weight(head).total(), self.content.line(head));
        let is_title = chars <= LABEL_CHARS
            && chars < self.content.weight(node).total()
            && !ends_sentence(&line);
        (is_title && !alert_signs::after_glyph(&line).is_empty()).then_some(head)
    }

    fn admonition_title(
        &mut self,
        node: Node<'a>,
        title: Option<Node<'a>>,
        kind: Option<&str>,
        had_sign: bool,
    ) {
        let opening = title
            .map(|title| alert_signs::after_glyph(&self.content.line(title)).to_owned())
            .filter(|line| !line.is_empty());
        let says = |text: &str, kind: &str| text.to_lowercase().contains(&kind.to_lowercase());
        match (title, opening, kind) {
            (Some(title), Some(line), kind) => {
                self.marked(Mark::Stress(Stress::Strong), |this| {
                    // Colour alone told the reader that a box with a title of its own is a warning.
                    if let Some(kind) = kind.filter(|kind| {
                        names::is_grave(kind)
                            && !says(&line, kind)
                            && line.contains(' ')
                            && (had_sign || is_in_english(node))
                    }) {
                        this.out.inline.text(kind);
                        this.out.inline.text(": ");
                    }
                    this.children(title);
                });
                self.out.end_block();
            }
            (_, _, Some(kind)) => {
                let mut texts = self
                    .content
                    .descendants(node)
                    .filter_map(|inner| Some((inner, self.replaced.text_of(inner)?.trim_start())));
                let first = texts.find(|(_, text)| !text.is_empty());
                let text = first
                    .filter(|(first, _)| !is_own_label(*first))
                    .map(|(_, text)| text);
                if text.is_some_and(|text| !says(&text[..text.floor_char_boundary(24)], kind)) {
                    self.text_label(kind);
                }
            }
            _ => {}
        }
    }

    /// The element before the box's first text that is named as its title.
    fn title_of(&self, node: Node<'a>) -> Option<Node<'a>> {
        let is_frame = node.only_child().is_some_and(|table| {
            table.is(Tag::Table) && table.descendants().filter(|cell| cell.is(Tag::Th)).count() == 1
        });
        let is_named = |inner: Node<'a>| match inner.tag() {
            Tag::Summary | Tag::Dt => true,
            Tag::Th => is_frame,
            Tag::Td if node.is(Tag::Table) => has_word(inner.class(), names::ICON_WORDS),
            Tag::Figcaption => false,
            _ => has_word(inner.class(), names::TITLE_WORDS) && !inner.has(ClassFlag::CodeTitle),
        };
        let belongs_to_other = |inner: Node<'a>| {
            let mut around = inner.ancestors().take_while(|outer| *outer != node);
            around.any(|outer| {
                matches!(outer.tag(), Tag::A | Tag::Li | Tag::Figure | Tag::Pre)
                    || (outer.is(Tag::Dl) && inner.is(Tag::Dt))
            })
        };
        let opening = self.content.descendants(node).take(24);
        opening
            .take_while(|inner| !inner.is_words())
            .find(|&inner| {
                is_named(inner)
                    && !belongs_to_other(inner)
                    && (1..=LINE_CHARS).contains(&self.content.weight(inner).total())
            })
    }
}

/// Whether a box's first text is a title in bold: on a line of its own, or before a colon.
fn is_own_label(text: Node<'_>) -> bool {
    let bold = text
        .parent()
        .filter(|outer| matches!(outer.tag(), Tag::Strong | Tag::B));
    bold.is_some_and(|bold| {
        let next = bold.later_siblings().take(2).find(|next| !next.is_blank());
        text.as_text()
            .is_some_and(|text| text.trim_end().ends_with([':', '：']))
            || next.is_some_and(|next| next.tag().is_block())
    })
}

fn is_in_english(node: Node<'_>) -> bool {
    let language = node.ancestors().find_map(|outer| outer.attr("lang"));
    language.is_none_or(|tag| tag.is_empty() || tag.starts_with("en"))
}

/// Whether an element is as Markdown would give it. A glyph in such a one is the author's own.
fn is_plain(node: Node<'_>) -> bool {
    !matches!(node.tag(), Tag::Div | Tag::Aside | Tag::Other) && node.is_bare()
}
