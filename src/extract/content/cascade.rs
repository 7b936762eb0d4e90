//! The rules of a page's style sheets that apply to its elements.

use std::sync::Arc;

use super::sheet::{RuleIndex, Sheet};
use crate::html::{ClassSet, Document, ElementFilter, Node, StyleRule};

/// A rule with its place in the cascade.
pub type Ranked<'r> = (&'r StyleRule, (bool, [u16; 3], usize, usize));

#[derive(Default)]
pub struct Cascade {
    sheets: Vec<Arc<Sheet>>,
    /// Most rules of a sheet are for other pages, and name a class that this one lacks.
    classes: ClassSet,
    hiding: ElementFilter,
    laying_out: ElementFilter,
}

impl Cascade {
    pub fn new(document: &Document, sheets: &[Arc<Sheet>]) -> Box<Self> {
        let mut cascade = Box::<Self>::default();
        if !sheets.is_empty() {
            (cascade.sheets, cascade.classes) = (sheets.to_vec(), ClassSet::of(document));
        }
        for sheet in sheets {
            let filters = [&mut cascade.hiding, &mut cascade.laying_out];
            for (filter, index) in filters.into_iter().zip([&sheet.hiding, &sheet.laying_out]) {
                let rules = index.all.iter().map(|&at| &sheet.rules[at]);
                rules
                    .filter(|rule| rule.may_apply_with(&cascade.classes))
                    .for_each(|rule| filter.add(rule));
            }
        }
        cascade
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
            if rule.may_apply_with(&self.classes) && rule.applies_to(element) {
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
