//! Folders as groups.

use foldhash::HashMap;

use crate::curate::chronology::is_year_or_page;
use crate::curate::scope::Scope;
use crate::curate::structure::proposal::{Key, Proposal};
use crate::index::contents::Source;
use crate::util::paths::name_of;

pub fn propose<'s>(scope: &Scope<'s>) -> Proposal<'s> {
    let mut proposal = Proposal::new(Source::Folder);
    let mut known: HashMap<&str, usize> = HashMap::default();
    // A numbered folder may have something to say for itself.
    let is_group = |folder: &&str| {
        !is_year_or_page(name_of(folder))
            || scope.page_of(folder).is_some_and(|page| scope.has(page))
    };
    for &page in &scope.pages {
        let folders: Vec<&str> = scope.folders(page).filter(is_group).collect();
        let parent = folders.into_iter().rev().fold(None, |parent, folder| {
            Some(
                *known
                    .entry(folder)
                    .or_insert_with(|| proposal.add(parent, Key::Folder(folder), "")),
            )
        });
        if parent.is_some() {
            proposal.add(parent, Key::Page(page), "");
        }
    }
    proposal
}
