//! Cards: boxes that present another page by its title, often with a date, a picture or an excerpt.
//!
//! This is the only definition of a card. Copies drop the cards that a template adds, the measures
//! of a page count them apart from its prose, and those of held-back pages are withheld.

use std::ops::Range;

use super::link_line::{Line, Role, holds_block};
use super::markup::is_dateline;
use super::sizes::{BOX_NODES, EXCERPT_CHARS, LABEL_CHARS, LINE_CHARS, NEIGHBOURS};
use super::{Content, Rule};
use crate::html::{Node, Tag};

#[derive(Debug, Clone)]
pub struct Card<'a> {
    /// Leads to the page that the card presents.
    pub link: Node<'a>,
    /// One element, or a run of siblings where no element wraps the title and the excerpt.
    pub nodes: Range<usize>,
}

/// Tells whether a link or a heading stands for the same page as the card in question.
pub type IsSame<'f, 'a> = &'f dyn Fn(Node<'a>) -> bool;

impl<'a> Content<'a> {
    /// The cards that begin inside a range of nodes, in document order.
    pub fn cards_in(&self, nodes: Range<usize>) -> &[Card<'a>] {
        let before = |index| self.cards.partition_point(|card| card.nodes.start < index);
        &self.cards[before(nodes.start)..before(nodes.end)]
    }

    /// The card that a node lies in.
    pub fn card_at(&self, node: Node<'a>) -> Option<&Card<'a>> {
        let card = self.cards_in(0..node.index() + 1).last()?;
        // A post's own title may link to the post. On a list, the first title has others like it.
        let is_own_post = self
            .heading
            .is_some_and(|own| card.nodes.contains(&own.index()) && !self.has_linked_peer(own));
        (card.nodes.contains(&node.index()) && !is_own_post).then_some(card)
    }

    pub(super) fn find_cards(&self) -> Vec<Card<'a>> {
        let mut cards: Vec<Card<'a>> = Vec::new();
        for link in self.root.descendants_among([Tag::A]) {
            let end = cards.last().map_or(0, |last| last.nodes.end);
            if link.index() >= end {
                cards.extend(self.card_of(link).filter(|card| card.nodes.start >= end));
            }
        }
        cards
    }

    /// The card whose title is this link: a linked heading, an empty link that is stretched over a
    /// box, or a line of its own in one of several like boxes.
    fn card_of(&self, link: Node<'a>) -> Option<Card<'a>> {
        let is_cover = link.first_child().is_none();
        let heading = self.linked_heading(link);
        if heading.is_none() && !is_cover && !self.opens_twin_box(link) {
            return None;
        }
        let href = link.attr("href").filter(|href| !href.contains('#'))?;
        let is_same = |other: Node<'a>| match other.attr("href") {
            Some(other) => other.split('#').next() == Some(href),
            None => is_cover && other.parent().is_some_and(|it| it != self.root),
        };
        let nodes = self.card_around(link, &is_same)?;
        let first = link.document().node(nodes.start);
        let is_brief = self.weights.between(nodes.start, nodes.end).own <= EXCERPT_CHARS
            && !self.weights.has_code_between(nodes.start, nodes.end);
        // A list may show its posts in full. One linked heading in a guide makes no such list.
        let is_whole_post =
            heading.is_some_and(|heading| first.is(Tag::Article) || self.has_linked_peer(heading));
        let is_covered = !is_cover || link.parent() == Some(first) || is_item(first);
        ((is_brief || is_whole_post || (is_cover && (is_item(first) || has_twin(first))))
            && is_covered)
            .then_some(Card { link, nodes })
    }

    /// The heading in or around a link, if nearly all its words are the link's.
    fn linked_heading(&self, link: Node<'a>) -> Option<Node<'a>> {
        let heading = heading_of(link)?;
        let weight = self.weight(heading);
        let is_own_title = weight.own > 0 && Some(heading) == self.heading;
        (self.weight(link).total() > 0 && weight.own <= weight.total() / 4 && !is_own_title)
            .then_some(heading)
    }

    /// The link to another page that is all of a heading.
    pub fn title_link(&self, heading: Node<'a>) -> Option<Node<'a>> {
        let near = heading.descendants().take(NEIGHBOURS);
        near.chain(heading.ancestors().take(NEIGHBOURS))
            .filter(|link| link.is(Tag::A) && self.linked_heading(*link) == Some(heading))
            .find(|link| link.attr("href").is_some_and(|href| !href.contains('#')))
    }

    /// Whether the previous or the next heading of the same level is a link too.
    fn has_linked_peer(&self, heading: Node<'a>) -> bool {
        let all = &self.weights.headings;
        let (before, after) = all.split_at(all.partition_point(|&at| at < heading.index()));
        let is_linked = |indexes: &mut dyn Iterator<Item = &usize>| {
            let mut others = indexes
                .take(BOX_NODES)
                .map(|&at| heading.document().node(at));
            let peer = others.find(|other| other.is(heading.tag()));
            peer.is_some_and(|peer| self.title_link(peer).is_some())
        };
        is_linked(&mut before.iter().rev()) || is_linked(&mut after.iter().skip(1))
    }

    /// Whether a link is the first line of a small box that has further text, and a twin beside it.
    fn opens_twin_box(&self, link: Node<'a>) -> bool {
        if self.weight(link).links == 0 {
            return false;
        }
        let boxes = link.ancestors().take(NEIGHBOURS).take_while(|outer| {
            self.weights.between(outer.index(), link.index()).total() <= LABEL_CHARS
                && self.weight(*outer).own <= EXCERPT_CHARS
        });
        let mut boxes = boxes.filter(|outer| self.weights.between(link.end(), outer.end()).own > 0);
        let line_of = |node: Node<'a>| node.ancestors().find(|outer| outer.tag().is_block());
        let is_own_text = |node: &Node<'a>| node.is(Tag::Text) && self.weight(*node).own > 0;
        boxes
            .find(|outer| {
                matches!(outer.tag(), Tag::Article | Tag::Li | Tag::Div) && has_twin(*outer)
            })
            .and_then(|outer| {
                let rest = (link.end()..outer.end()).take(BOX_NODES);
                rest.map(|at| link.document().node(at)).find(is_own_text)
            })
            .is_some_and(|next| line_of(next) != line_of(link))
    }

    /// All that belongs to a title: the list item or the widest box that is about nothing else, or
    /// else what stands under its heading or term.
    pub fn card_around(&self, title: Node<'a>, is_same: IsSame<'_, 'a>) -> Option<Range<usize>> {
        let heading = heading_of(title);
        if heading.is_some_and(|heading| heading != title && title.contains(heading)) {
            let item = self.item_around(title, is_same);
            return item.or(Some(title.index()..title.end()));
        }
        let is_covered = |outer: Node<'a>| {
            title.first_child().is_none() && title.parent() == Some(outer) && has_twin(outer)
        };
        let adds_text = |outer: &Node<'a>| {
            let chars = self.weight(*outer).total();
            chars > self.weight(heading.unwrap_or(title)).total()
                && (heading.is_some() || chars <= EXCERPT_CHARS || is_covered(*outer))
                && !outer.is(Tag::Dt)
        };
        self.item_around(title, is_same).or_else(|| {
            let widest = self.boxes_around(title, is_same).filter(adds_text).last();
            let widest = widest.filter(|_| !holds_block(title));
            (widest.map(|outer| outer.index()..outer.end()))
                .or_else(|| Some(self.section_of(heading?, is_same)))
        })
    }

    /// The list item, table row or definition that is about a link and nothing else.
    pub fn item_around(&self, link: Node<'a>, is_same: IsSame<'_, 'a>) -> Option<Range<usize>> {
        let mut boxes = self.boxes_around(link, is_same);
        let item = boxes.find(|outer| is_item(*outer) || outer.is(Tag::Dt))?;
        let definitions = item
            .later_siblings()
            .take_while(|next| item.is(Tag::Dt) && matches!(next.tag(), Tag::Dd | Tag::Text));
        Some(item.index()..definitions.last().unwrap_or(item).end())
    }

    /// The elements around a title that are about nothing else, from the innermost.
    fn boxes_around(
        &self,
        title: Node<'a>,
        is_same: IsSame<'_, 'a>,
    ) -> impl Iterator<Item = Node<'a>> {
        // On a list with no heading of its own, the first card's title may have been taken for it.
        let own_heading = self
            .heading
            .filter(|own| !own.contains(title) && !title.contains(*own));
        let level = heading_of(title).and_then(|heading| heading.tag().heading_level());
        title
            .ancestors()
            .take(NEIGHBOURS)
            .take_while(move |&outer| {
                let is_other_heading = |node: Node<'a>| {
                    node.tag().heading_level().is_some_and(|other| {
                        let is_subheading = node.index() > title.index()
                            && level.is_some_and(|own| {
                                other > own || is_item(outer) || has_twin(outer)
                            });
                        !node.contains(title) && !is_subheading && !is_same(node)
                    })
                };
                let lead_in = self.weights.between(outer.index(), title.index()).total();
                let mut nodes = outer
                    .descendants_without(|node| node == title)
                    .take(BOX_NODES);
                !outer.contains(self.root)
                    && !outer.is(Tag::Main)
                    && own_heading.is_none_or(|own| !outer.contains(own))
                    && title.index() - outer.index() <= BOX_NODES
                    && (lead_in <= LINE_CHARS || self.weight(title).total() == 0)
                    && !nodes
                        .any(|node| is_other_heading(node) || self.is_rival(node, title, is_same))
            })
    }

    /// Whether a node is a link that has as good a claim as `title` to be the subject of a box.
    fn is_rival(&self, node: Node<'a>, title: Node<'a>, is_same: IsSame<'_, 'a>) -> bool {
        if !node.is(Tag::A) || !node.has_href() || node.links_within_page() || is_same(node) {
            return false;
        }
        let look = |link: Node<'a>| {
            let outer = link.parent();
            outer.map(|outer| (link.class(), outer.tag(), outer.class()))
        };
        let shares_item = node.parent() == title.parent() && title.parent().is_some_and(is_item);
        let has_claim = match (heading_of(node).is_some(), heading_of(title).is_some()) {
            (false, false) => {
                (look(node) == look(title) && !shares_item)
                    || self.weight(node).total()
                        > self
                            .weight(title)
                            .total()
                            .max(LABEL_CHARS * u32::from(title.first_child().is_none()))
            }
            (is_title, _) => is_title,
        };
        has_claim && Line::around(node).role() == Role::Alone
    }

    /// A heading and the siblings that stand under it.
    fn section_of(&self, heading: Node<'a>, is_same: IsSame<'_, 'a>) -> Range<usize> {
        let level = heading.tag().heading_level();
        let ends_section = |node: Node<'a>| {
            (node.tag().is_heading() && node.tag().heading_level() <= level)
                || self.is_rival(node, heading, is_same)
        };
        let goes_on = |node: &Node<'a>| {
            let mut inner = node.descendants().take(BOX_NODES).chain([*node]);
            !node.is(Tag::Hr) && !inner.any(ends_section)
        };
        let last = heading.later_siblings().take_while(goes_on).last();
        heading.index()..last.unwrap_or(heading).end()
    }

    /// Drops each "Read more": a short link after a card's heading that leads to the same page.
    pub(super) fn drop_prompts_in_cards(&mut self) {
        let cards = self.cards_in(self.root.index()..self.root.end()).iter();
        let prompts = cards
            .filter(|card| heading_of(card.link).is_some())
            .flat_map(|card| {
                let rest = card.link.end()..card.nodes.end;
                let links = card.link.document().among(rest, [Tag::A]);
                links.filter(|link| link.attr("href") == card.link.attr("href"))
            });
        let is_prompt = |link: &Node<'a>| {
            (1..=LABEL_CHARS).contains(&self.weight(*link).total())
                && heading_of(*link).is_none()
                && Line::around(*link).role() != Role::InSentence
                && !link.descendants().any(|inner| inner.is(Tag::Time))
                && !is_dateline(&self.line(*link))
        };
        for link in prompts.filter(is_prompt).collect::<Vec<_>>() {
            self.leave_out(link, Rule::Links);
        }
    }
}

fn is_item(node: Node<'_>) -> bool {
    matches!(node.tag(), Tag::Li | Tag::Article | Tag::Tr | Tag::Figure)
}

/// Whether the element beside a node has its tag and its classes, as if a loop had made both.
pub fn has_twin(node: Node<'_>) -> bool {
    let is_element = |other: &Node<'_>| !other.is(Tag::Text);
    let is_alike = |other: Node<'_>| other.is(node.tag()) && other.class() == node.class();
    !node.class().is_empty()
        && (node.later_siblings().find(is_element).is_some_and(is_alike)
            || node
                .earlier_siblings()
                .find(is_element)
                .is_some_and(is_alike))
}

/// The heading that a node is, lies in or holds.
pub fn heading_of(node: Node<'_>) -> Option<Node<'_>> {
    let is_heading = |near: &Node<'_>| near.tag().is_heading();
    let is_line = |outer: &Node<'_>| outer.tag().is_block() && !outer.is(Tag::Div);
    let line = Some(node)
        .filter(is_line)
        .or_else(|| node.ancestors().take(NEIGHBOURS).find(is_line));
    (line.filter(is_heading)).or_else(|| node.descendants().take(BOX_NODES).find(is_heading))
}

#[cfg(test)]
mod tests {
    use crate::extract::content::testing::{LONG, with_content};

    /// The text of each card in the page.
    fn cards(html: &str) -> Vec<String> {
        with_content(&format!("<h1>Trees</h1>{html}"), |content| {
            let text = |card: &super::Card<'_>| {
                let nodes = card
                    .nodes
                    .clone()
                    .map(|at| content.root.document().node(at));
                Vec::from_iter(nodes.filter_map(|node| node.as_text())).join(" ")
            };
            content.cards.iter().map(text).collect()
        })
    }

    #[test]
    fn a_card_is_its_title_with_all_that_is_about_it() {
        for card in [
            "<article><b>New</b><h2><a href=@>@</a></h2><p>Tall</p></article>",
            "<a href=@><b>New</b><h2>@</h2><p>Tall</p></a>",
            "<div><b>New</b><h2>@</h2><p>Tall</p><a href=@></a></div>",
            "<div class=x><b>New</b><div><a href=@>@</a></div><div>Tall</div></div>",
        ] {
            let html = card.replace('@', "Oak") + &card.replace('@', "Elm");
            assert_eq!(cards(&html), ["New Oak Tall", "New Elm Tall"], "{card}");
        }
    }

    #[test]
    fn a_long_section_under_one_linked_heading_is_no_card() {
        let section = format!("<h2><a href=oak>Oak</a></h2>{}", LONG.repeat(4));
        assert!(cards(&section).is_empty());
        assert_eq!(cards(&section.repeat(2)).len(), 2);
    }

    #[test]
    fn a_box_under_a_stretched_link_is_a_card_at_any_length() {
        let card = format!(
            "<div class=x><a href=oak></a><div>Oak</div>{}</div>",
            LONG.repeat(4)
        );
        assert_eq!(
            cards(&(card.clone() + &card.replace("oak", "elm"))).len(),
            2
        );
    }

    #[test]
    fn a_sentence_that_opens_with_a_link_is_no_card() {
        assert!(cards(&"<div class=x><a href=oak>Oak</a> is slow.</div>".repeat(2)).is_empty());
    }
}
