//! The rules of a page's style sheets that apply to its elements.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::sheet::{RuleIndex, Sheet};
use crate::html::{ClassExtents, Document, ElementFilter, Node, StyleRule};

/// A rule with its place in the cascade.
pub type Ranked<'r> = (&'r StyleRule, (bool, [u16; 3], usize, usize));

pub struct Cascade {
    sheets: Vec<Arc<Sheet>>,
    /// Most rules of a sheet are for other pages, and name a class that this one lacks.
    classes: ClassExtents,
    hiding: ElementFilter,
    laying_out: ElementFilter,
}

impl Cascade {
    /// `None` for a page with no rules.
    pub fn new(document: &Document, sheets: &[Arc<Sheet>]) -> Option<Box<Self>> {
        sheets.first()?;
        let mut cascade = Box::new(Self {
            sheets: sheets.to_vec(),
            classes: ClassExtents::of(document),
            hiding: ElementFilter::default(),
            laying_out: ElementFilter::default(),
        });
        let (classes, ids) = (&cascade.classes, LazyCell::new(|| id_extents(document)));
        let extent = |name: &String| match name.split_at_checked(1) {
            Some(("#", id)) => ids.get(id).cloned().unwrap_or_default(),
            Some((".", class)) => classes.get_checked(document, class).unwrap_or_default(),
            _ => 0..usize::MAX,
        };
        for sheet in sheets {
            let filters = [&mut cascade.hiding, &mut cascade.laying_out];
            for (filter, index) in filters.into_iter().zip([&sheet.hiding, &sheet.laying_out]) {
                let is_absent = |class| classes.get(class).is_empty();
                let near = index
                    .all
                    .iter()
                    .filter(|(_, class)| !class.is_some_and(is_absent));
                for rule in near.map(|&(at, _)| &sheet.rules[at]) {
                    let mut reach = rule.reach(classes);
                    // A rule for a bare tag is tried on many elements, so it pays to look closer.
                    if !reach.is_empty() && rule.outline.names.is_empty() {
                        reach = rule.reach_within(rule.outline.outer_names.iter().map(extent));
                    }
                    filter.add(rule, reach);
                }
            }
        }
        Some(cascade)
    }

    /// `false` if [`Self::hiding_rule`] finds none, as holds for nearly all elements.
    #[inline(always)]
    pub fn may_hide(&self, element: Node<'_>) -> bool {
        self.hiding.may_pick(element)
    }

    /// The strongest of the rules that hide an element for good.
    pub fn hiding_rule(&self, element: Node<'_>) -> Option<Ranked<'_>> {
        let rules = self.applying(element, |sheet| &sheet.hiding);
        rules.into_iter().max_by_key(|it| it.1)
    }

    /// The strongest of the rules that give an element a `display` other than `none`.
    #[inline(always)]
    pub fn layout_rule(&self, element: Node<'_>) -> Option<&StyleRule> {
        let strongest = || {
            let rules = self
                .applying(element, |sheet| &sheet.laying_out)
                .into_iter();
            rules.max_by_key(|(_, (is_important, specificity, ..))| (*is_important, *specificity))
        };
        Some(self.laying_out.may_pick(element).then(strongest)??.0)
    }

    /// Whether `undoes` holds for a rule that may show the element, now or in some state.
    pub fn any_showing(&self, element: Node<'_>, undoes: impl Fn(Ranked<'_>) -> bool) -> bool {
        let mut is_found = false;
        self.visit(
            element,
            |sheet| &sheet.showing,
            |rule| is_found = is_found || undoes(rule),
        );
        is_found
    }

    #[inline(never)]
    fn applying(&self, element: Node<'_>, index: fn(&Sheet) -> &RuleIndex) -> Vec<Ranked<'_>> {
        let mut rules = Vec::new();
        self.visit(element, index, |ranked @ (rule, _)| {
            if rule.reach(&self.classes).contains(&element.index()) && rule.applies_to(element) {
                rules.push(ranked);
            }
        });
        rules
    }

    fn visit<'c>(
        &'c self,
        element: Node<'_>,
        index: fn(&Sheet) -> &RuleIndex,
        mut visit: impl FnMut(Ranked<'c>),
    ) {
        for (number, sheet) in self.sheets.iter().enumerate() {
            index(sheet).visit_candidates(element, &mut |at| {
                let rule = &sheet.rules[at];
                let (is_important, specificity) =
                    (rule.declaration.is_important, rule.outline.specificity);
                visit((rule, (is_important, specificity, number, at)));
            });
        }
    }
}

/// By id, the nodes from its first element to the end of its last.
fn id_extents(document: &Document) -> HashMap<&str, Range<usize>> {
    let mut extents = HashMap::default();
    for node in document.nodes(0..document.node_count()) {
        if let Some(id) = node.attr("id") {
            let extent = extents.entry(id).or_insert(node.index()..0);
            extent.end = extent.end.max(node.end());
        }
    }
    extents
}
