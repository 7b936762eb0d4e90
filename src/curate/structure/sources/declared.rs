//! The sections and menus that the project declares, as groups.

use crate::curate::scope::Scope;
use crate::curate::structure::proposal::{Key, Proposal};
use crate::extract::PageId;
use crate::index::contents::Source;
use crate::project::NavItem;

/// Posts are left to the source that knows their lists.
pub fn propose<'s>(
    scope: &Scope<'s>,
    entries: &'s [NavItem],
    source: Source,
    is_post: &dyn Fn(PageId) -> bool,
) -> Proposal<'s> {
    let mut proposal = Proposal::new(source);
    let mut waiting = vec![(None, entries)];
    while let Some((parent, entries)) = waiting.pop() {
        let mut order = Vec::new();
        for entry in entries
            .iter()
            .filter(|entry| holds_document(scope, entry, is_post))
        {
            let page = entry.page.filter(|&page| !scope.editions.is_top(page));
            // A menu's word for a section comes before its title, so only a group with no page is named here.
            let (key, name) = match page {
                Some(page) if source == Source::Sections || scope.is_held_back(page) => {
                    (Key::Page(page), "")
                }
                Some(page) => (Key::Page(page), entry.label.as_str()),
                None if entry.children.is_empty() || entry.label.is_empty() => {
                    waiting.push((parent, &entry.children));
                    continue;
                }
                None => (Key::Name, entry.label.as_str()),
            };
            let at = proposal.add(parent, key, name);
            proposal.entries[at].is_rooted = false;
            waiting.push((Some(at), &entry.children));
            order.push(at);
        }
        // With no weights, the order is the generator's default, which a template may not follow.
        let has_weight = |entry: &NavItem| {
            let declared = entry.page.and_then(|page| scope.site.declared.page(page));
            declared.is_some_and(|declared| declared.weight.is_some())
        };
        if source != Source::Sections || entries.iter().any(has_weight) {
            proposal.orders.push(order);
        }
    }
    proposal
}

fn holds_document(scope: &Scope<'_>, entry: &NavItem, is_post: &dyn Fn(PageId) -> bool) -> bool {
    entry
        .page
        .is_some_and(|page| scope.has(page) && !is_post(page))
        || (entry.children.iter()).any(|child| holds_document(scope, child, is_post))
}
