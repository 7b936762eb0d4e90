//! Text-level elements: stress, code spans, links, images and other media.

use super::emphasis::Stress;
use super::paragraph::Mark;
use super::{Converter, icons, literals, names};
use crate::extract::sizes::WIDGET_NODES;
use crate::html::{Node, Tag};
use crate::text::scan::{Bytes, find_pair, split_at_byte};
use crate::text::{Date, has_word, letters, one_line};

impl<'a> Converter<'_, 'a> {
    pub(super) fn inline(&mut self, node: Node<'a>) {
        use Tag::*;

        use super::paragraph::Mark;
        let mark = match node.tag() {
            Em | I | Cite | Dfn | Var => Mark::Stress(Stress::Emphasis),
            Strong | B => Mark::Stress(Stress::Strong),
            Del | S | Strike => Mark::Stress(Stress::Strike),
            tag @ (Sub | Sup | Kbd | Ins | Ruby | Rt | Rtc | Tag::Mark) => Mark::Html(tag.name()),
            Code | Tt | Samp => return self.code_element(node),
            A => return self.link(node),
            Img | Image => return self.image(node),
            Iframe | Video | Audio | Embed | Object => return self.media(node),
            Br => return self.out.line_break(),
            Q => return self.quotation(node),
            Svg => return self.drawing(node),
            Abbr => return self.abbreviation(node),
            Script if self.diagram(node) || self.embedding_script(node) => return,
            Math | Script => {
                self.math(node);
                return;
            }
            Other if node.name() == "acronym" => return self.abbreviation(node),
            Other if node.name() == "amp-img" => return self.image(node),
            Other if has_word(node.name(), names::MATH_WORDS) && self.math(node) => return,
            _ => return self.children(node),
        };
        self.marked(mark, |this| this.children(node));
    }

    /// Says what an abbreviation stands for, the first time that the page's text does not.
    fn abbreviation(&mut self, node: Node<'a>) {
        self.children(node);
        let Some(meaning) = node
            .attr("title")
            .map(str::trim)
            .filter(|title| !title.is_empty())
        else {
            return;
        };
        let block = node.ancestors().find(|outer| outer.tag().is_block());
        let is_inside_word = (node.next_sibling().and_then(Node::as_text))
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        if !is_inside_word
            && !block.is_some_and(|block| block.tag().is_heading())
            && self.spelled_out.insert(meaning)
            && Date::find(meaning).is_none()
            && !block
                .is_some_and(|block| letters(&self.content.line(block)).contains(&letters(meaning)))
        {
            self.out.inline.text(&format!(" ({meaning})"));
        }
    }

    fn quotation(&mut self, node: Node<'a>) {
        self.out.inline.text("“");
        self.children(node);
        self.out.inline.text("”");
    }

    fn code_element(&mut self, code: Node<'a>) {
        let Some(first) = code.first_child() else {
            return;
        };
        if first.end() == code.end() && first.is(Tag::Text) && code.class().is_empty() {
            return self.code_span(code);
        }
        if code.descendants().any(|inner| inner.is(Tag::Pre)) {
            return self.children(code);
        }
        let fills_block = code.parent().is_some_and(|parent| {
            matches!(parent.tag(), Tag::P | Tag::Div | Tag::Blockquote)
                && parent.only_child() == Some(code)
        });
        let has_lines = code
            .elements()
            .any(|child| child.is(Tag::Br) || child.tag().is_block());
        if fills_block && has_lines && !self.out.is_flat() {
            return self.code_block(code);
        }
        let link = code
            .only_child()
            .filter(|link| link.is(Tag::A) && !self.content.is_dropped(*link));
        match link.and_then(|link| self.link_target(link)) {
            Some(target) => self.marked(Mark::Link(target), |this| this.code_span(code)),
            None => self.code_span(code),
        }
    }

    /// Spaces in code can be its point, so only those around a line's end are collapsed.
    pub(super) fn code_span(&mut self, code: Node<'a>) {
        let mut span = std::mem::take(&mut self.scratch);
        span.clear();
        for node in self.content.descendants(code) {
            match node.as_text() {
                Some(text) => span.push_str(text),
                None if node.is(Tag::Br) && !code.tag().is_heading() => {
                    self.code_words(&span);
                    self.out.inline.line_break();
                    span.clear();
                }
                None if node.tag().is_block() || node.is(Tag::Br) => span.push('\n'),
                None => {}
            }
        }
        self.code_words(&span);
        self.scratch = span;
    }

    fn code_words(&mut self, span: &str) {
        let inline = &mut self.out.inline;
        // A line's end, or a space that does not break.
        let is_break =
            |byte: Bytes, next: Bytes| byte.is_any(b"\n\r") | (byte.is(0xc2) & next.is(0xa0));
        if find_pair(span.as_bytes(), is_break).is_none() {
            return inline.code(span);
        }
        if span.starts_with(char::is_whitespace) {
            inline.space();
        }
        inline.code(&one_line(span));
        if span.ends_with(char::is_whitespace) {
            inline.space();
        }
    }

    fn link(&mut self, link: Node<'a>) {
        let Some(target) = self.link_target(link) else {
            return self.children(link);
        };
        // Of a card that is one link, the title carries it.
        let mut opening = self.content.descendants(link).take(WIDGET_NODES / 2);
        if let Some(title) = opening
            .find(|node| node.tag().is_heading())
            .filter(|_| !self.out.is_flat())
        {
            self.card = Some((title, target));
            return self.children(link);
        }
        let text = link.only_child().and_then(Node::as_text);
        let is_bare =
            text == Some(&target) && target.contains("://") && !target.contains(['>', '\\']);
        if is_bare && !self.out.inline.is_in_link() {
            return self.out.inline.verbatim(&format!("<{target}>"));
        }
        // Style sheets part a row of tags or buttons.
        if !link.class().is_empty()
            && link
                .previous_sibling()
                .is_some_and(|before| before.is(Tag::A) && before.class() == link.class())
        {
            self.out.inline.space();
        }
        // An empty link is stretched over a card, and only its label says where it leads.
        let label = link
            .attr("aria-label")
            .filter(|_| link.first_child().is_none())
            .or_else(|| self.label_of_icon_link(link));
        self.marked(Mark::Link(target), |this| match label {
            Some(label) => this.out.inline.text(label),
            None => this.children(link),
        });
    }

    /// What stands for an icon that leads out of the site: its label, or else its address.
    fn label_of_icon_link(&self, link: Node<'a>) -> Option<&'a str> {
        let is_shown = |inner: Node<'a>| inner.is(Tag::Img) || inner.is_words();
        let is_beside_title = |outer: Node<'a>| outer.tag().is_heading() || outer.is(Tag::Dt);
        if link.first_child().is_none()
            || self.content.descendants(link).any(is_shown)
            || link.ancestors().take(3).any(is_beside_title)
        {
            return None;
        }
        let (scheme, rest) = link.attr("href")?.trim().split_once(':')?;
        match scheme {
            // An address is escaped letter by letter to keep it from being read.
            "mailto" if rest.starts_with('%') => icons::label(link),
            "mailto" | "tel" => rest.split('?').next().filter(|address| !address.is_empty()),
            "http" | "https" => {
                icons::label(link).or(rest.trim_start_matches('/').split('/').next())
            }
            _ => None,
        }
    }

    fn link_target(&self, link: Node<'a>) -> Option<String> {
        let href = link.attr("href")?.trim();
        if href.is_empty() || href == "#" || is_link_to_own_heading(link, href) {
            return None;
        }
        // A generator that classes its links also titles them, with nothing that the text lacks.
        let title = link.attr("title").filter(|_| link.class().is_empty());
        let title = title.filter(|title| {
            !title.is_empty() && last_word(title) != last_word(&self.content.line(link))
        });
        Some(literals::target(self.addresses.link(href)?, title))
    }
}

/// A title that ends as its link's text does, like `struct std::fs::File`, only spells it out.
fn last_word(text: &str) -> Option<&str> {
    text.rsplit(|c: char| !c.is_alphanumeric())
        .find(|word| !word.is_empty())
}

/// Themes wrap a heading's text in a link to the heading, or back to the table of contents.
fn is_link_to_own_heading(link: Node<'_>, href: &str) -> bool {
    let Some((page, fragment)) = split_at_byte(href, b'#') else {
        return false;
    };
    let is_heading = |node: &Node<'_>| node.tag().is_heading();
    let heading = link
        .ancestors()
        .take(3)
        .find(is_heading)
        .or_else(|| link.only_child().filter(is_heading));
    heading.is_some_and(|heading| {
        page.is_empty()
            || [heading, link]
                .iter()
                .any(|node| node.attr("id") == Some(fragment))
    })
}
