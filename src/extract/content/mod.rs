//! Finds a page's main content. Descriptions and Markdown copies both start from it.
//!
//! Text that stands on one page only is the author's, and goes only for a positive reason: it is
//! hidden, it is a card of another page, or it is a known fact about the page. The theme is what
//! repeats in the same place on the pages of one template. [`Content::find`] lists the steps.

mod additions;
mod adverts;
mod appendages;
pub mod cards;
mod cascade;
mod contents_lists;
pub mod controls;
pub mod drawings;
mod dropped;
mod guessed_layout;
mod heading;
mod hidden;
mod left_out;
pub mod link_line;
mod margins;
pub mod markup;
mod metadata;
mod named;
pub mod note_marks;
mod revealed;
mod root;
mod selected;
pub mod sheet;
pub mod sizes;
mod spacing;
pub mod tabs;
#[cfg(test)]
pub mod testing;
pub mod text;
pub mod theme;
pub mod visibility;
pub mod weights;
mod zones;

pub use left_out::Rule;

use std::cell::LazyCell;
use std::sync::Arc;

use crate::extract::head::Head;
use crate::html::{Document, Node, Selector, Tag};
use cards::Card;
use cascade::Cascade;
use dropped::Dropped;
use hidden::Hidden;
use markup::Verdict;
use sheet::Sheet;
use theme::{Layout, Theme};
use weights::{Weight, Weights};

/// What tells content from chrome on one site.
#[derive(Debug, Default)]
pub struct ContentRules {
    pub theme: Theme,
    /// All that this picks is content. On a page where it picks nothing, the content is detected.
    pub content: Option<Selector>,
    pub drop: Vec<Selector>,
}

/// A subtree of a page, less the parts that are dropped.
pub struct Content<'a> {
    pub root: Node<'a>,
    /// The page's own `<h1>`, or the heading that opens the content. It may lie outside `root`.
    pub heading: Option<Node<'a>>,
    /// Whether the content selector picked the content.
    pub selected: bool,
    dropped: Dropped,
    /// Whether the site has enough pages to tell by comparing them what its theme is.
    knows_theme: bool,
    /// `None` if the sample had too few pages like this one.
    layout: Option<Layout<'a>>,
    cards: Vec<Card<'a>>,
    /// The blocks beside the text that other pages have too. The author or the theme may repeat them.
    repeated: Vec<Node<'a>>,
    weights: Weights,
    cascade: Option<Box<Cascade>>,
}

impl<'a> Content<'a> {
    pub fn find(
        document: &'a Document,
        rules: &ContentRules,
        head: &Head,
        sheets: &[Arc<Sheet>],
    ) -> Self {
        let paid = head.paywall.iter().flat_map(|paywall| &paywall.parts);
        let unwanted = rules.drop.iter().map(|selector| (selector, Rule::Selector));
        let dropped =
            selected::unwanted(document, unwanted.chain(paid.map(|it| (it, Rule::Paywall))));
        let cascade = Cascade::new(document, sheets);
        let hidden = cascade.as_ref().map(|it| Hidden::new(document, it));
        let picks = selected::Picks::of(document, rules.content.as_ref());
        let opened = LazyCell::new(|| note_marks::opened_ids(document));
        let is_opened_note = |node: Node<'_>| {
            matches!(node.tag(), Tag::Aside | Tag::Div | Tag::Span | Tag::P)
                && node.attr("data-llms-ignore").is_none()
                && node.attr("id").is_some_and(|id| opened.contains(id))
        };
        let judge = |node: Node<'a>| {
            if dropped.rule(node.index()).is_some() {
                Verdict::Unread
            } else if picks.are_within(node) && node.attr("data-llms-ignore").is_none() {
                Verdict::Plain
            } else {
                let verdict = markup::judge(node);
                let is_hidden =
                    verdict != Verdict::Unread && hidden.as_ref().is_some_and(|it| it.covers(node));
                let verdict = if is_hidden { Verdict::Unread } else { verdict };
                if verdict != Verdict::Plain && is_opened_note(node) {
                    Verdict::Plain
                } else {
                    verdict
                }
            }
        };
        let mut content = Self {
            root: document.body(),
            heading: None,
            selected: !picks.is_empty(),
            weights: Weights::measure(document, &rules.theme, judge),
            dropped,
            knows_theme: rules.theme.is_known(),
            layout: None,
            cards: Vec::new(),
            repeated: Vec::new(),
            cascade,
        };
        content.drop_unread();
        if content.selected {
            content.keep_only(&picks);
            content.heading = content.heading_in_root();
            content.cards = content.find_cards();
        } else {
            content.detect(&rules.theme);
        }
        content
    }

    fn detect(&mut self, theme: &Theme) {
        self.layout = theme.layout_of(self.root);
        self.set_named_boxes_aside();
        let like_title = self.heading_like_title();
        self.heading = self.heading_in_page(like_title);
        self.cards = self.find_cards();
        self.root = self.narrow();
        self.heading = self.heading_of_content(like_title);
        self.take_in_missed_text();
        if !self.knows_theme {
            self.guess_layout(theme);
        }
        self.drop_appendages();
        let zones = self.find_zones();
        self.restore_authors_boxes(&zones);
        self.drop_adverts();
        self.drop_margins(theme, &zones);
        self.drop_contents_lists();
        self.drop_emptied_headings();
        self.drop_prompts_in_cards();
        if !self.knows_theme && self.layout.is_some() {
            self.drop_leftovers();
        }
    }

    fn drop_unread(&mut self) {
        for &(index, verdict) in &self.weights.verdicts {
            let node = self.root.document().node(index);
            if verdict == Verdict::Unread {
                self.dropped.add(index, Rule::Unread);
            } else if verdict == Verdict::Drawing {
                for child in node.children() {
                    self.dropped.add(child.index(), Rule::Unread);
                }
            }
        }
    }

    /// The element that the page's template puts the author's text into.
    fn text_box(&self) -> Option<Node<'a>> {
        self.layout.as_ref().map(|layout| layout.text_box)
    }

    /// Whether `node` is the top of a subtree that is not content.
    #[inline]
    pub fn is_dropped(&self, node: Node<'_>) -> bool {
        self.dropped.rule(node.index()).is_some()
    }

    /// Whether the owner wants a node left out. Words that are read from a dropped part, such as a
    /// tab's label, must not come from such a node.
    pub fn is_unwanted(&self, node: Node<'_>) -> bool {
        let rule = self.dropped.rule(node.index());
        matches!(rule, Some(Rule::Selector | Rule::Paywall | Rule::Withheld))
            || node.attr("data-llms-ignore").is_some()
    }

    /// The first reason given stands.
    fn leave_out(&mut self, node: Node<'_>, rule: Rule) {
        if !markup::is_for_models(node) {
            self.dropped.add(node.index(), rule);
        }
    }

    /// Drops a subtree that shows a page which the owner holds back.
    pub fn withhold(&mut self, node: Node<'a>) {
        self.dropped.set(node.index(), Some(Rule::Withheld));
        self.heading = self.heading.filter(|heading| !node.contains(*heading));
    }

    pub fn children(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        node.children().filter(|child| !self.is_dropped(*child))
    }

    pub fn descendants(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        node.descendants_without(|inner| self.is_dropped(inner))
    }

    /// The content's elements of these kinds, in document order.
    #[inline(always)]
    pub fn kept_among<const N: usize>(&self, tags: [Tag; N]) -> impl Iterator<Item = Node<'a>> {
        self.only_kept(self.root.descendants_among(tags))
    }

    /// `nodes` are inside the root, in document order, so one pass over the dropped parts will do.
    #[inline(always)]
    pub fn only_kept(
        &self,
        nodes: impl Iterator<Item = Node<'a>>,
    ) -> impl Iterator<Item = Node<'a>> {
        let mut parts = self.dropped_parts().map(|part| part.index()..part.end());
        let mut part = 0..0;
        nodes.filter(move |node| {
            while part.end <= node.index() {
                part = parts.next().unwrap_or(usize::MAX..usize::MAX);
            }
            node.index() < part.start
        })
    }

    /// As [`Self::descendants`] of the root, with no test of each node.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        let (document, end) = (self.root.document(), self.root.end());
        let gaps = self.dropped_parts().map(|part| (part.index(), part.end()));
        let mut start = self.root.index() + 1;
        gaps.chain([(end, end)])
            .flat_map(move |(end, next)| document.nodes(std::mem::replace(&mut start, next)..end))
    }

    /// The outermost dropped subtrees in the root, in document order.
    pub fn dropped_parts(&self) -> impl Iterator<Item = Node<'a>> {
        self.dropped_within(self.root)
    }

    fn dropped_within(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let mut index = node.index() + 1;
        std::iter::from_fn(move || {
            let part = node
                .document()
                .node(self.dropped.first_in(index..node.end())?);
            index = part.end();
            Some(part)
        })
    }

    /// The weight of a subtree, with its dropped parts.
    #[inline]
    pub fn weight(&self, node: Node<'_>) -> Weight {
        self.weights.of(node)
    }

    pub fn is_kept(&self, node: Node<'_>) -> bool {
        !self.is_dropped(node) && !node.ancestors().any(|outer| self.is_dropped(outer))
    }

    fn kept(&self, indexes: &[usize]) -> impl Iterator<Item = Node<'a>> {
        let document = self.root.document();
        let nodes = indexes.iter().map(|&index| document.node(index));
        nodes.filter(|node| self.is_kept(*node))
    }

    /// `parts` are in the root, in document order, and none holds another.
    fn drop_all_but(&mut self, parts: &[Node<'a>], rule: Rule) {
        let mut parts = parts.iter().copied().peekable();
        let mut index = self.root.index() + 1;
        while index < self.root.end() {
            let node = self.root.document().node(index);
            index = node.end();
            match parts.peek() {
                Some(&part) if part == node => _ = parts.next(),
                Some(&part) if node.contains(part) => index = node.index() + 1,
                _ => self.leave_out(node, rule),
            }
        }
    }

    pub fn holds_heading(&self, node: Node<'_>) -> bool {
        self.heading.is_some_and(|heading| node.contains(heading))
    }

    fn is_below_heading(&self, node: Node<'_>) -> bool {
        self.heading
            .is_none_or(|heading| heading.end() <= node.index())
    }

    /// All headings of the page, dropped ones too.
    fn headings(&self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        let document = self.root.document();
        self.weights
            .headings
            .iter()
            .map(|&index| document.node(index))
    }

    /// The weight of a subtree without its dropped parts.
    fn kept_weight(&self, node: Node<'a>) -> Weight {
        self.dropped_within(node)
            .fold(self.weight(node), |weight, part| weight - self.weight(part))
    }
}

/// The addresses of the links inside a node.
fn hrefs<'a>(node: Node<'a>) -> impl Iterator<Item = &'a str> {
    node.descendants_among([Tag::A])
        .filter_map(|link| link.attr("href"))
}
