//! The rules of a page's style sheets that apply to its elements.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::HashSet;

use super::sheet::{RuleIndex, Sheet};
use crate::html::{ClassExtents, Document, ElementFilter, Node, Outline, StyleRule};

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
        let ids = LazyCell::new(|| {
            let nodes = document.nodes(0..document.node_count());
            HashSet::from_iter(nodes.filter_map(|node| node.attr("id")))
        });
        let classes = &cascade.classes;
        let is_on_page = |name: &String| match name.split_at_checked(1) {
            Some(("#", id)) => ids.contains(id),
            Some((".", class)) => classes.has(document, class),
            _ => true,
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
                    // A rule for a bare tag is tried on many elements, so it pays to be sure.
                    let (
                        reach,
                        Outline {
                            names, outer_names, ..
                        },
                    ) = (rule.reach(classes), &rule.outline);
                    if !reach.is_empty()
                        && (!names.is_empty() || outer_names.iter().all(is_on_page))
                    {
                        filter.add(rule, reach);
                    }
                }
            }
        }
        Some(cascade)
    }

    /// The strongest of the rules that hide an element for good.
    #[inline(always)]
    pub fn hiding_rule(&self, element: Node<'_>) -> Option<Ranked<'_>> {
        let strongest = || {
            self.applying(element, |sheet| &sheet.hiding)
                .into_iter()
                .max_by_key(|it| it.1)
        };
        self.hiding.may_pick(element).then(strongest)?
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
