//! Finds a page's main content. Descriptions and Markdown copies both start from it.

use super::chrome::{self, Verdict};
use super::theme::Theme;
use super::weights::{Weight, Weights, is_main};
use crate::html::{Document, Node, Selector, Tag};

/// The own text, in bytes, that makes a box with a chrome-like name count as content.
const REAL_PROSE: u32 = 300;
/// The own text, in bytes, that a piece of the theme may hold, such as a date or the page's title.
const INCIDENTAL: u32 = 120;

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
    /// By node index. Only the top of a dropped subtree is marked.
    dropped: Vec<bool>,
    weights: Weights,
}

impl<'a> Content<'a> {
    pub fn find(document: &'a Document, rules: &ContentRules) -> Self {
        let mut drops: Vec<_> = rules.drop.iter().map(Selector::matcher).collect();
        let picks = rules
            .content
            .as_ref()
            .map_or(Vec::new(), |selector| picks(document, selector));
        let leads_to_pick = |node: Node<'_>| {
            let next = picks.partition_point(|pick| pick.index() < node.index());
            picks.get(next).is_some_and(|pick| node.contains(*pick))
        };
        let judge = |node: Node<'_>| {
            if drops.iter_mut().any(|matches| matches(node)) {
                Verdict::Unread
            } else if leads_to_pick(node) && node.attr("data-llms-ignore").is_none() {
                Verdict::Plain
            } else {
                chrome::judge(node)
            }
        };
        let mut content = Self {
            root: document.body(),
            heading: None,
            selected: false,
            dropped: vec![false; document.node_count()],
            weights: Weights::measure(document, &rules.theme, judge),
        };
        if !picks.is_empty() {
            content.keep_only(&picks);
            return content;
        }
        content.drop_named_chrome();
        content.heading = content.own_h1();
        content.root = content.narrow();
        content.drop_theme_at_edges();
        content.drop_contents_lists();
        content.heading = content.heading_in_root().or(content.heading);
        content
    }

    /// Whether `node` is the top of a subtree that is not content.
    #[inline]
    pub fn is_dropped(&self, node: Node<'_>) -> bool {
        self.dropped[node.index()]
    }

    pub fn children(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        node.children().filter(|child| !self.is_dropped(*child))
    }

    pub fn descendants(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        node.descendants_without(|inner| self.is_dropped(inner))
    }

    /// The weight of a subtree, with its dropped parts.
    pub fn weight(&self, node: Node<'_>) -> Weight {
        self.weights.of(node)
    }

    fn is_kept(&self, node: Node<'_>) -> bool {
        !self.is_dropped(node) && !node.ancestors().any(|outer| self.is_dropped(outer))
    }

    fn kept(&self, indexes: &[usize]) -> impl Iterator<Item = Node<'a>> {
        let document = self.root.document();
        indexes
            .iter()
            .map(|&index| document.node(index))
            .filter(|node| self.is_kept(*node))
    }

    fn keep_only(&mut self, picks: &[Node<'a>]) {
        let (Some(&first), Some(&last)) = (picks.first(), picks.last()) else {
            return;
        };
        self.selected = true;
        for &(index, verdict) in &self.weights.verdicts {
            self.dropped[index] = verdict == Verdict::Unread;
        }
        // The root is a parent, so that a picked list or table is converted as one.
        let around = first.ancestors().find(|outer| outer.contains(last));
        self.root = around
            .filter(|outer| self.root.contains(*outer))
            .unwrap_or(self.root);
        if first == self.root {
            self.heading = self.heading_in_root();
            return;
        }
        if !self.is_kept(self.root) {
            self.root
                .children()
                .for_each(|child| self.dropped[child.index()] = true);
        }
        let mut picks = picks.iter().peekable();
        let mut index = self.root.index() + 1;
        while index < self.root.end() {
            let node = self.root.document().node(index);
            index = node.end();
            match picks.peek() {
                Some(pick) if **pick == node => _ = picks.next(),
                Some(pick) if node.contains(**pick) => index = node.index() + 1,
                _ => self.dropped[node.index()] = true,
            }
        }
        self.heading = self.heading_in_root();
    }

    fn drop_named_chrome(&mut self) {
        let document = self.root.document();
        let page = self.weight(self.root).own;
        let mains = self
            .weights
            .landmarks
            .iter()
            .map(|&index| document.node(index));
        let main = mains
            .filter(|node| is_main(*node))
            .max_by_key(|node| self.weight(*node).total());
        let h1s = self
            .weights
            .headings
            .iter()
            .map(|&index| document.node(index));
        let h1 = h1s
            .filter(|node| node.is(Tag::H1))
            .find(|node| self.weight(*node).own > 0);
        for &(index, verdict) in &self.weights.verdicts {
            let node = document.node(index);
            let own = self.weights.of(node).own;
            let is_beside_main =
                main.is_some_and(|main| !main.contains(node) && !node.contains(main));
            let holds_content = main.is_some_and(|main| node.contains(main))
                || (!is_beside_main && own > INCIDENTAL && own > page / 2)
                || (!is_beside_main
                    && !node.is(Tag::Nav)
                    && h1.is_some_and(|h1| node.contains(h1)));
            self.dropped[index] = match verdict {
                Verdict::Unread => true,
                Verdict::Chrome => !holds_content,
                Verdict::Trim => !holds_content && own < REAL_PROSE,
                Verdict::Plain => false,
            };
        }
    }

    /// A logo is the same on every page, or a link away from this one.
    fn own_h1(&self) -> Option<Node<'a>> {
        let mut h1s = self
            .kept(&self.weights.headings)
            .filter(|node| node.is(Tag::H1));
        h1s.find(|h1| self.weight(*h1).own > 0)
    }

    fn heading_in_root(&self) -> Option<Node<'a>> {
        let mut headings = self
            .kept(&self.weights.headings)
            .filter(|node| self.root.contains(*node) && self.weight(*node).total() > 0)
            .peekable();
        let first = *headings.peek()?;
        let is_own = |node: &Node<'_>| self.weight(*node).theme < self.weight(*node).total();
        headings
            .find(|node| node.is(Tag::H1) && is_own(node))
            .or_else(|| {
                let mut before = self
                    .descendants(self.root)
                    .take_while(|node| *node != first);
                let opens = !before.any(|node| node.is(Tag::Text) && self.weight(node).own > 0);
                (opens && (first.is(Tag::H1) || self.heading.is_none())).then_some(first)
            })
    }

    /// The smallest element that holds the content: a landmark, or else found by its text.
    fn narrow(&self) -> Node<'a> {
        let body = self.root;
        let landmarks = || self.kept(&self.weights.landmarks);
        let heaviest = |a: Node<'a>, b: Node<'a>| {
            if self.weight(b).own > self.weight(a).own {
                b
            } else {
                a
            }
        };
        let main = landmarks()
            .filter(|node| is_main(*node))
            .reduce(heaviest)
            .filter(|main| 3 * self.kept_own(*main) >= self.kept_own(body));
        let scope = main.unwrap_or(body);
        let heading = self.heading.filter(|heading| scope.contains(*heading));
        let article = landmarks()
            .filter(|node| node.is(Tag::Article) && scope.contains(*node))
            .reduce(heaviest)
            .filter(|article| heading.is_none_or(|heading| article.contains(heading)))
            .filter(|article| 4 * self.kept_own(*article) >= 3 * self.kept_own(scope));
        article
            .or(main)
            .or_else(|| self.around_own_text(body))
            .unwrap_or(body)
    }

    /// The widest element around the page's own text that takes in no further theme.
    fn around_own_text(&self, scope: Node<'a>) -> Option<Node<'a>> {
        let (first, last) = self.own_text_span(scope, |_| false)?;
        let mut root = first.ancestors().find(|outer| outer.contains(last))?;
        while let Some(parent) = root.parent().filter(|parent| scope.contains(*parent)) {
            let is_container =
                matches!(root.tag(), Tag::Div | Tag::Section | Tag::Article | Tag::Td);
            if is_container && self.weight(parent).theme > self.weight(root).theme {
                break;
            }
            root = parent;
        }
        Some(root)
    }

    /// The first and last node of own text in `scope`, outside the theme's blocks.
    fn own_text_span(
        &self,
        scope: Node<'a>,
        skip: impl Fn(Node<'a>) -> bool,
    ) -> Option<(Node<'a>, Node<'a>)> {
        let page = self.weight(scope).own;
        let mut texts = scope
            .descendants_without(|node| {
                self.is_dropped(node) || skip(node) || self.is_theme(node, page)
            })
            .filter(|node| {
                matches!(node.tag(), Tag::Text | Tag::Pre) && self.weight(*node).own > 0
            });
        let first = texts.next()?;
        Some((first, texts.last().unwrap_or(first)))
    }

    fn kept_own(&self, node: Node<'a>) -> u32 {
        let mut own = self.weight(node).own;
        let mut counted_to = node.index() + 1;
        for &(index, _) in &self.weights.verdicts {
            if self.dropped[index] && (counted_to..node.end()).contains(&index) {
                let inner = node.document().node(index);
                own -= self.weight(inner).own;
                counted_to = inner.end();
            }
        }
        own
    }

    /// Whether a node is mostly the theme's text. `page` is the own text of all around it.
    fn is_theme(&self, node: Node<'_>, page: u32) -> bool {
        let weight = self.weight(node);
        weight.theme > weight.own + weight.links
            && weight.own <= INCIDENTAL.min(page / 2)
            && self.heading.is_none_or(|heading| !node.contains(heading))
    }

    /// What repeats between the page's own paragraphs is the author's; at either end, the theme's.
    fn drop_theme_at_edges(&mut self) {
        let heading = self.heading;
        let span = self.own_text_span(self.root, |node| Some(node) == heading);
        let (first, last) = span.map_or((usize::MAX, usize::MAX), |(a, b)| (a.index(), b.index()));
        let page = self.weight(self.root).own;
        let mut index = self.root.index() + 1;
        while index < self.root.end() {
            let node = self.root.document().node(index);
            let is_inside = first <= index && node.end() <= last;
            let is_edge = node.end() <= first || index > last;
            let is_block = node.tag().is_block();
            index = node.end();
            if is_inside || self.is_dropped(node) || Some(node) == heading {
                continue;
            }
            if is_edge && self.is_theme(node, page) && (is_block || !self.is_in_line_of_text(node))
            {
                self.dropped[node.index()] = !self.is_authored(node, node.end() <= first);
            } else if !matches!(node.tag(), Tag::P | Tag::Pre | Tag::Ul | Tag::Ol | Tag::Dl)
                && !is_data_table(node)
                && !chrome::is_admonition(node)
            {
                index = node.index() + 1;
            }
        }
    }

    fn is_in_line_of_text(&self, node: Node<'a>) -> bool {
        let has_text = |other: Option<Node<'a>>| {
            other.is_some_and(|other| {
                let weight = self.weight(other);
                !other.tag().is_block() && weight.own + weight.links > 0
            })
        };
        has_text(node.previous_sibling()) || has_text(node.next_sibling())
    }

    /// Whether a repeated block looks like something that an author repeats on purpose.
    fn is_authored(&self, node: Node<'a>, is_leading: bool) -> bool {
        let follows_heading = self
            .heading
            .is_none_or(|heading| heading.index() < node.index());
        let is_flow = match node.tag() {
            Tag::P | Tag::Ul | Tag::Ol | Tag::Dl => node.class().is_empty(),
            tag => tag.is_heading(),
        };
        let heads_own_links = node.tag().is_heading()
            && std::iter::successors(node.next_sibling(), |next| next.next_sibling())
                .find(|next| self.weight(*next).total() > 0)
                .is_some_and(|next| !self.is_dropped(next) && self.weight(next).links > 0);
        node.is(Tag::Blockquote)
            || chrome::is_admonition(node)
            || chrome::opens_with_warning(node)
            || heads_own_links
            || (is_leading && follows_heading && is_flow)
    }

    /// Drops each list of links to the page's own headings that stands before its second heading.
    fn drop_contents_lists(&mut self) {
        let in_root = self
            .kept(&self.weights.headings)
            .filter(|node| self.root.contains(*node));
        let end = in_root.map(Node::index).nth(2).unwrap_or(self.root.end());
        let lists: Vec<usize> = self
            .descendants(self.root)
            .take_while(|node| node.index() < end)
            .filter(|node| matches!(node.tag(), Tag::Ul | Tag::Ol) && self.is_contents_list(*node))
            .map(Node::index)
            .collect();
        for index in lists {
            self.dropped[index] = true;
        }
    }

    fn is_contents_list(&self, list: Node<'a>) -> bool {
        let weight = self.weight(list);
        let mut hrefs = list
            .descendants()
            .filter(|node| node.is(Tag::A))
            .filter_map(|link| link.attr("href"));
        list.parent().is_some_and(|parent| !parent.is(Tag::Li))
            && weight.own * 10 <= weight.total()
            && hrefs
                .by_ref()
                .take(2)
                .filter(|href| href.starts_with('#'))
                .count()
                == 2
            && hrefs.all(|href| href.starts_with('#'))
    }
}

fn is_data_table(node: Node<'_>) -> bool {
    node.is(Tag::Table) && node.descendants().take(16).any(|cell| cell.is(Tag::Th))
}

/// The outermost matches, in document order.
fn picks<'a>(document: &'a Document, selector: &Selector) -> Vec<Node<'a>> {
    let mut matches = selector.matcher();
    let body = document.body();
    if matches(document.root()) || matches(body) {
        return vec![body];
    }
    let mut picks = Vec::new();
    let is_pick = |node| matches(node).then(|| picks.push(node)).is_some();
    body.descendants_without(is_pick).for_each(drop);
    picks
}
