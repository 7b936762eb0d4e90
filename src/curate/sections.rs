//! Flattens a tree of groups into the one level of sections that llms.txt has.

use super::tree::{Group, Item};

/// A larger group gives its own larger groups sections of their own.
const LONG_SECTION: usize = 25;
const LEAST_SUBSECTION: usize = 4;

/// A section whose items are still groups.
#[derive(Debug, Clone)]
pub struct Draft<'t> {
    pub name: String,
    pub items: Vec<&'t Item>,
}

impl Draft<'_> {
    pub fn links(&self) -> usize {
        self.items.iter().map(|item| item.links()).sum()
    }

    pub fn chars(&self) -> usize {
        self.name.chars().count() + self.items.iter().map(|item| item.chars()).sum::<usize>()
    }
}

/// Pages in no group go to a section called `loose_name`. `unfolds` lets long sections part.
pub fn draft<'t>(items: &[&'t Item], loose_name: &str, unfolds: bool) -> Vec<Draft<'t>> {
    let is_fixed = |item: &&&Item| matches!(item, Item::Group(group) if group.is_fixed);
    let start = items.iter().take_while(is_fixed).count();
    let end = items.len() - items[start..].iter().rev().take_while(is_fixed).count();
    let total = items[start..end].iter().map(|item| item.links()).sum();
    let mut drafter = Drafter {
        drafts: Vec::new(),
        total,
        unfolds,
        loose_name,
    };
    for part in [&items[..start], &items[start..end], &items[end..]] {
        drafter.add(part, loose_name, None, 2);
    }
    drafter.drafts
}

struct Drafter<'t, 'n> {
    drafts: Vec<Draft<'t>>,
    total: usize,
    unfolds: bool,
    loose_name: &'n str,
}

impl<'t> Drafter<'t, '_> {
    fn add(&mut self, items: &[&'t Item], name: &str, prefix: Option<&str>, least: usize) {
        let loose: Vec<&Item> = items
            .iter()
            .copied()
            .filter(|item| as_section(item, least).is_none())
            .collect();
        if !loose.is_empty() {
            self.drafts.push(Draft {
                name: name.to_owned(),
                items: loose,
            });
        }
        for group in items.iter().filter_map(|item| as_section(item, least)) {
            let name = prefix.map_or_else(
                || group.label.clone(),
                |prefix| format!("{prefix}: {}", group.label),
            );
            let inner: Vec<&Item> = group.items.iter().collect();
            let subgroups = |least| inner.iter().filter_map(move |item| as_section(item, least));
            let in_subgroups: usize = subgroups(2).map(|inner| inner.links).sum();
            // "Docs" around most of a site is a wrapper, and the groups inside it are the sections.
            let is_wrapper = prefix.is_none()
                && 10 * group.links >= 6 * self.total
                && 2 * in_subgroups > group.links;
            let is_long = self.unfolds
                && group.links > LONG_SECTION
                && subgroups(LEAST_SUBSECTION).next().is_some();
            let first = self.drafts.len();
            match (group.is_fixed, is_wrapper, is_long) {
                (false, true, _) => self.add(&inner, &name, None, 2),
                (false, _, true) => self.add(&inner, &name, Some(&group.label), LEAST_SUBSECTION),
                _ => self.drafts.push(Draft { name, items: inner }),
            }
            self.fold_lone_link(first, is_wrapper);
        }
    }

    /// A parted group's own page does not get a section to itself.
    fn fold_lone_link(&mut self, first: usize, is_wrapper: bool) {
        if self.drafts.len() > first + 1 && self.drafts[first].links() == 1 {
            let lone = self.drafts.remove(first).items;
            match self
                .drafts
                .iter_mut()
                .find(|draft| is_wrapper && draft.name == self.loose_name)
            {
                Some(loose) => loose.items.extend(lone),
                None => drop(self.drafts[first].items.splice(..0, lone)),
            }
        }
    }
}

fn as_section(item: &Item, least: usize) -> Option<&Group> {
    match item {
        Item::Group(group) if group.is_fixed || group.links >= least => Some(group),
        _ => None,
    }
}
