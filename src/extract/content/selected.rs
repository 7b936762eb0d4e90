//! The owner's selectors, which overrule detection.

use super::dropped::Dropped;
use super::{Content, Rule};

use crate::html::{Document, Node, Selector};

/// The nodes that the selectors match, each with the selector's rule.
pub fn unwanted<'s>(
    document: &Document,
    selectors: impl Iterator<Item = (&'s Selector, Rule)>,
) -> Dropped {
    let mut unwanted = Dropped::new(document.node_count());
    for (selector, rule) in selectors {
        let mut matches = selector.matcher();
        let body = document.body();
        let is_all_paid = rule == Rule::Paywall && (matches(body) || matches(document.root()));
        for node in body
            .descendants()
            .filter(|node| is_all_paid || matches(*node))
        {
            unwanted.set(node.index(), Some(rule));
        }
    }
    unwanted
}

/// The outermost matches of the content selector, in document order.
pub struct Picks<'a>(Vec<Node<'a>>);

impl<'a> Picks<'a> {
    pub fn of(document: &'a Document, selector: Option<&Selector>) -> Self {
        let mut picks = Vec::new();
        if let Some(mut matches) = selector.map(Selector::matcher) {
            let body = document.body();
            if matches(document.root()) || matches(body) {
                return Self(vec![body]);
            }
            let is_pick = |node| matches(node).then(|| picks.push(node)).is_some();
            body.descendants_without(is_pick).for_each(drop);
        }
        Self(picks)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `node` is a pick or holds one.
    pub fn are_within(&self, node: Node<'_>) -> bool {
        let next = self.0.partition_point(|pick| pick.index() < node.index());
        self.0.get(next).is_some_and(|pick| node.contains(*pick))
    }
}

impl<'a> Content<'a> {
    pub(super) fn keep_only(&mut self, picks: &Picks<'a>) {
        if picks.0.first() != Some(&self.root) {
            self.drop_all_but(&picks.0, Rule::Selector);
        }
        if let [only] = picks.0[..]
            && only.tag().is_block()
            && self.is_kept(only)
        {
            self.root = only;
        }
    }
}
