//! Drops what a template adds to an article that is its site's only page.

use super::cards::has_twin;
use super::markup::{self, is_one_piece, is_plain_block};
use super::sizes::{BOX_NODES, EXCERPT_CHARS, LABEL_CHARS, LINE_CHARS, NEIGHBOURS};
use super::theme::host_of;
use super::{Content, Rule, hrefs};
use crate::html::{Node, Tag};
use crate::text::scan::path_of;
use crate::text::{ends_sentence, has_word, opens_with};
use crate::util::tally::tally;
use crate::vocab::{Phrase, classes};

impl<'a> Content<'a> {
    /// `prose` gives the length of the prose in a node.
    pub(super) fn drop_additions(&mut self, text_box: Node<'a>, prose: impl Fn(Node<'a>) -> u32) {
        let is_text = |child: &Node<'a>| {
            prose(*child) > 0
                && (is_plain_block(*child) || !child.tag().is_block() || child.is(Tag::P))
        };
        let text = Vec::from_iter(self.children(text_box).filter(is_text));
        // Where the author's text is in boxes too, nothing tells its end.
        let is_flat = 3 * text.iter().map(|it| prose(*it)).sum::<u32>() > 2 * prose(text_box);
        let text_end = text
            .last()
            .filter(|_| is_flat)
            .map_or(text_box.end(), |last| last.end());
        let last_prose = self
            .descendants(text_box)
            .filter(|node| prose(*node) > 0)
            .last();
        let prose_end = last_prose.map_or(text_end, Node::end).min(text_end);
        let host = self.own_host();

        let mut added = Vec::new();
        let is_settled = |node: Node<'a>| {
            if self.is_dropped(node) || self.weight(node).total() == 0 || node.is(Tag::Pre) {
                return true;
            }
            let may_go = !self.holds_heading(node)
                && !node.contains(text_box)
                && node.end() - node.index() <= 4 * BOX_NODES;
            let is_box = node.tag().is_block()
                && !is_plain_block(node)
                && !is_one_piece(node)
                && !node.ancestors().take(NEIGHBOURS).any(is_one_piece);
            let is_line = node.tag().is_block()
                && !matches!(
                    node.tag(),
                    Tag::Li | Tag::Table | Tag::Tbody | Tag::Tr | Tag::Td
                );
            let is_added = may_go
                && (self.is_credit(node)
                    || (is_line
                        && (is_box || node.index() >= prose_end || self.opens_with_caption(node))
                        && self.points_to_pages(node, host))
                    || (is_box
                        && (self.is_row_of_cards(node)
                            || (node.parent() == Some(text_box)
                                && node.index() >= text_end
                                && self.asks_for_action(node)))))
                && !self.is_appendix(node);
            added.extend(is_added.then_some(node));
            is_added || markup::is_data_table(node) || markup::is_admonition(node)
        };
        self.root.descendants_without(is_settled).for_each(drop);
        for node in added {
            self.leave_out(node, Rule::Outside);
        }
    }

    fn is_row_of_cards(&self, node: Node<'a>) -> bool {
        !self.cards_in(node.index()..node.end()).is_empty()
            && self.weight(node).own <= EXCERPT_CHARS
            && self.is_teasers(node)
    }

    /// Whether a short box asks the reader to click or to type.
    fn asks_for_action(&self, node: Node<'a>) -> bool {
        let first = node
            .descendants_among([Tag::A, Tag::Button, Tag::Form])
            .next();
        first.is_some_and(|it| {
            it.attr("href")
                .is_none_or(|href| href == "#" || !href.contains('#'))
        }) && self.weight(node).own <= EXCERPT_CHARS
            && !(node.is(Tag::Section) && has_twin(node))
    }

    /// Whether a block is links to the site's other pages, with a label at most.
    fn points_to_pages(&self, node: Node<'a>, host: Option<&str>) -> bool {
        let is_page = |href: &str| {
            let name = path_of(href).rsplit('/').next();
            let extension = name
                .and_then(|name| name.rsplit_once('.'))
                .map(|(_, it)| it);
            !href.contains('#') && extension.is_none_or(|it| it.contains("htm") || it == "php")
        };
        let is_own =
            |href: &str| host_of(href).map_or(!href.contains(':'), |other| Some(other) == host);
        let weight = self.weight(node);
        weight.links > weight.own && hrefs(node).all(|href| is_own(href) && is_page(href))
    }

    fn opens_with_caption(&self, node: Node<'a>) -> bool {
        let mut texts = node.descendants().take(NEIGHBOURS).map(Node::trimmed_text);
        let first = texts.find(|text| !text.is_empty());
        first.is_some_and(|text| opens_with(text, Phrase::RelatedCaption).is_some())
    }

    /// Whether an element only says who took a picture.
    fn is_credit(&self, node: Node<'a>) -> bool {
        let is_labelled = || {
            let line = self.line(node);
            let name = opens_with(&line, Phrase::Credit);
            name.is_some_and(|name| {
                !ends_sentence(name)
                    && !name
                        .split_whitespace()
                        .any(|word| word.chars().all(char::is_lowercase))
            })
        };
        !node.is(Tag::Text)
            && self.weight(node).total() <= 2 * LABEL_CHARS
            && (has_word(node.class(), classes::CREDIT) || is_labelled())
    }

    /// The host that the page's menus link to, if they name one.
    fn own_host(&self) -> Option<&'a str> {
        let links = self.root.document().body().descendants_among([Tag::A]);
        let in_menus = links.filter(|link| !self.root.contains(*link) || !self.is_kept(*link));
        let counts = tally(in_menus.filter_map(|link| host_of(link.attr("href")?)));
        let commonest = counts
            .into_iter()
            .max_by_key(|&(host, count)| (count, host));
        commonest
            .filter(|&(_, count)| count > NEIGHBOURS)
            .map(|(host, _)| host)
    }

    /// Drops what is left at the very end: a copyright line, or a heading over nothing.
    pub(super) fn drop_leftovers(&mut self) {
        use Tag::*;
        let is_shown = |node: &Node<'a>| {
            (node.is(Text) && self.weight(*node).total() > 1)
                || matches!(node.tag(), Img | Pre | Iframe | Video | Svg | Script)
        };
        let shown = Vec::from_iter(self.descendants(self.root).filter(is_shown));
        let lines = shown
            .iter()
            .rev()
            .take(NEIGHBOURS)
            .map_while(|node| node.ancestors().find(|outer| outer.tag().is_block()));
        let is_leftover = |line: &Node<'a>| {
            let text = self.line(*line);
            let is_caption =
                line.tag().is_heading() && line.attr("id").is_none() && !text.ends_with('.');
            Some(*line) != self.heading
                && self.weight(*line).total() <= LINE_CHARS
                && (is_caption || markup::is_notice(&text))
        };
        for line in Vec::from_iter(lines.take_while(is_leftover)) {
            self.leave_out(line, Rule::Outside);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::extract::content::testing::{LONG, kept_alone, kept_among};

    /// What is kept after the text of an article.
    fn rest(html: &str) -> String {
        let text = kept_alone(&format!(
            "<h1>Hazel</h1><div>{}{html}</div>",
            LONG.repeat(4)
        ));
        text.rsplit("shoots again.")
            .next()
            .unwrap()
            .trim()
            .to_owned()
    }

    #[test]
    fn what_a_template_adds_goes() {
        for html in [
            "<div class=x><p>Join four thousand other foresters who get our letter each week.</p><button>Join</button></div>",
            "<h3>From the same wood</h3><ul><li><a href=/oak/>All on the oak</a></ul>",
            "<figure><img src=a.jpg><figcaption>Photo: Ada Birch</figcaption></figure>",
            "<p>© 2024 Woods Ltd</p>",
        ] {
            assert_eq!(rest(html), "", "{html}");
        }
    }

    #[test]
    fn a_card_stays_where_the_site_has_a_page_for_it() {
        let card =
            "<article><h2><a href=beech.html>Beech</a></h2><p>It casts deep shade.</p></article>";
        let page = |_, name: &str| format!("<h1>{name}</h1><div>{}{card}</div>", LONG.repeat(4));
        assert!(kept_among(2, page).ends_with("deep shade."));
    }

    #[test]
    fn what_an_author_adds_stays() {
        for (html, kept) in [
            (
                "<ul><li><a href=https://a.example/>A study</a></ul>",
                "A study",
            ),
            ("<p><a href=/plan.pdf>The plan</a></p>", "The plan"),
            ("<div class=x>Cut in winter.</div>", "Cut in winter."),
            (
                "<figure><img src=a.jpg><figcaption>Photo: the stool in May</figcaption></figure>",
                "Photo: the stool in May",
            ),
        ] {
            assert_eq!(rest(html), kept);
        }
    }
}
