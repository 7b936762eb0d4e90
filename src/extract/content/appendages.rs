//! Drops what a template appends under a stock caption, such as "Related posts" or "Leave a reply".

use super::markup::{self, is_plain_block};
use super::sizes::{BOX_NODES, EXCERPT_CHARS, LABEL_CHARS, NEIGHBOURS, PARAGRAPH_CHARS};
use super::{Content, Rule};
use crate::html::{Node, Tag};
use crate::text::{is_phrase, letters, may_start_phrase, opens_with};
use crate::vocab::Phrase;

impl<'a> Content<'a> {
    pub(super) fn drop_appendages(&mut self) {
        use Tag::*;
        let captions = self.kept_among([H2, H3, H4, H5, H6, P, Div, Strong, Legend]);
        let captions = captions.filter(|node| self.is_stock_caption(*node));
        for node in Vec::from_iter(captions.flat_map(|caption| self.appendage(caption))) {
            self.leave_out(node, Rule::Links);
        }
    }

    fn is_stock_caption(&self, node: Node<'a>) -> bool {
        let is_line = || {
            node.tag().is_heading()
                || node
                    .only_child()
                    .is_some_and(|it| !it.tag().is_block() && !it.is(Tag::A))
        };
        let may_be_stock = || {
            let mut texts = self.descendants(node).map(Node::trimmed_text);
            texts
                .find(|text| !text.is_empty())
                .is_none_or(|start| may_start_phrase(start, Phrase::RelatedCaption))
        };
        if !(1..=2 * LABEL_CHARS).contains(&self.weight(node).total())
            || Some(node) == self.heading
            || !is_line()
            || !may_be_stock()
        {
            return false;
        }
        let mut text = self.line(node);
        text.retain(|c| !c.is_numeric());
        // A generator makes such an id for a heading that the author wrote.
        let is_authors = || {
            let mut ids = [Some(node), node.parent()]
                .into_iter()
                .flatten()
                .filter_map(|it| it.attr("id"));
            ids.any(|id| letters(id).trim_end_matches(char::is_numeric) == letters(&text))
        };
        // "More on this topic" goes on in many ways, but "Related" and "Share" open many a sentence.
        let is_opened = opens_with(&text, Phrase::RelatedCaption).is_some_and(|rest| {
            rest.starts_with([' ', ':'])
                && text[..text.len() - rest.len()].contains(' ')
                && !text.ends_with('.')
        });
        (is_opened || is_phrase(&text, Phrase::RelatedCaption))
            && !is_authors()
            && self.follows_text(node)
    }

    /// Whether a caption comes after what its page is for. On a home page, a list of posts is that.
    pub(super) fn follows_text(&self, node: Node<'a>) -> bool {
        let article = self
            .heading
            .and_then(|own| own.ancestors().find(|outer| outer.is(Tag::Article)));
        let mut texts = self.text_box().into_iter().chain(article);
        // "Recent posts" may follow the introduction on a home page, but "You may also like" does not.
        let is_stock =
            self.weight(node).theme > 0 || !is_phrase(&self.line(node), Phrase::PointerCaption);
        let is_templates = is_stock && texts.any(|text| text.end() <= node.index());
        let own = |start, end| self.weights.between(start, end).own;
        let start = self.root.index().min(node.index());
        let cards = self.cards_in(start..node.index()).iter().take(BOX_NODES);
        let in_cards: u32 = cards
            .map(|card| own(card.nodes.start, card.nodes.end))
            .sum();
        is_templates || own(start, node.index()) > in_cards + PARAGRAPH_CHARS
    }

    /// The box that a caption opens, or else the caption and the links under it.
    fn appendage(&self, caption: Node<'a>) -> Vec<Node<'a>> {
        let opens = |outer: &Node<'a>| {
            self.root.contains(*outer)
                && self.weights.between(outer.index(), caption.index()).total() == 0
        };
        let outer = caption
            .ancestors()
            .take(NEIGHBOURS)
            .take_while(|outer| {
                opens(outer)
                    && (self.weight(*outer).own <= EXCERPT_CHARS || self.is_teasers(*outer))
            })
            .last()
            .unwrap_or(caption);
        if matches!(outer.tag(), Tag::Li | Tag::Td | Tag::Th | Tag::Tr | Tag::Dt)
            || self.weights.has_code(outer)
        {
            return Vec::new();
        }
        if self.weight(outer).total() > self.weight(caption).total() {
            // An author may open a box of their own with "Related" or "Comments".
            let is_stock = !self.knows_theme && self.line(caption).contains(' ');
            let is_authors = markup::is_admonition(outer)
                || outer.is(Tag::P)
                || !(is_stock || self.is_teasers(outer));
            return Vec::from_iter((!is_authors).then_some(outer));
        }
        let goes_on = |node: &Node<'a>| {
            let is_authors_list = self.knows_theme
                && is_plain_block(*node)
                && is_plain_block(outer)
                && self.weight(*node).total() > 0;
            self.is_dropped(*node)
                || (self.is_teasers(*node) && !is_authors_list && !self.opens_section(*node))
        };
        let rest = Vec::from_iter(outer.later_siblings().take(BOX_NODES).take_while(goes_on));
        let is_last = rest.last().unwrap_or(&outer).next_sibling().is_none();
        match is_last || rest.iter().any(|node| self.weight(*node).total() > 0) {
            true => rest.into_iter().chain([outer]).collect(),
            false => Vec::new(),
        }
    }

    fn opens_section(&self, node: Node<'a>) -> bool {
        node.tag().is_heading() && self.card_at(node).is_none()
    }

    /// Whether a node has no more words of its own than dates and labels beside its links and cards.
    pub(super) fn is_teasers(&self, node: Node<'a>) -> bool {
        let account = self.account_for(node);
        let is_picture = account.links == 0
            && self
                .descendants(node)
                .chain([node])
                .any(|inner| inner.is(Tag::Img));
        account.unexplained <= account.links / 2 && !self.weights.has_code(node) && !is_picture
    }
}

#[cfg(test)]
mod tests {
    use crate::extract::content::testing::{LONG, kept_alone, kept_among};

    #[test]
    fn a_list_of_other_posts_goes_with_its_excerpts() {
        for appended in [
            "<section><div><h3>Related posts</h3></div><div><a href=@.html><b>On @</b> <i>3 min</i></a></div></section>",
            "<h2 class=x>You may also like</h2><div class=y><a href=@.html><h3>On @</h3><p>All that we know of the @.</p></a></div>",
            "<div><p class=x>Read next</p><p><a href=@.html>On @</a> · <time>3 May 2024</time></p></div>",
        ] {
            let page = |_, name: &str| {
                format!(
                    "<main><h1>{name}</h1>{}{}</main>",
                    LONG.repeat(2).replace("hazel", name),
                    appended.replace('@', name)
                )
            };
            for text in [kept_alone(&page(0, "oak")), kept_among(8, page)] {
                assert!(text.ends_with("shoots again."), "{text}");
            }
        }
    }

    #[test]
    fn related_posts_go_however_short_the_post_is() {
        let text = kept_among(8, |_, name| {
            format!(
                "<main><article><h1>{name}</h1><p>A {name} fell.</p></article><div class=x><h4 class=y>You may also like</h4>\
                 <article><h2><a href={name}-2.html>Planting the {name}</a></h2>{LONG}</article></div></main>"
            )
        });
        assert_eq!(text, "ash A ash fell.");
    }

    #[test]
    fn the_authors_own_section_of_that_name_stays() {
        let text = kept_alone(&format!(
            "<h1>Hazel</h1>{LONG}{LONG}<h2 id=related>Related</h2><p>The filbert is a close cousin.</p>"
        ));
        assert!(
            text.ends_with("Related The filbert is a close cousin."),
            "{text}"
        );
    }
}
