//! The pages that the generator's project withholds: drafts, and those that front matter excludes.

use super::hold::Hold;
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::site::Site;

/// With `lists_drafts` a draft is a page like any other, so the build must still lead to it.
pub fn hold(site: &Site, page: PageId, lists_drafts: bool) -> Option<Hold> {
    let mut all = std::iter::once(page)
        .chain(site.real_page(page))
        .filter_map(|it| site.declared.withheld(it));
    let withheld = all.find(|withheld| !(lists_drafts && withheld.is_draft()))?;
    Some(Hold::Withheld(withheld.clone()))
}

pub fn notice(site: &Site, holds: &[Vec<Hold>]) -> Option<Warning> {
    let pages = site.pages.iter().zip(holds);
    let drafts = pages.filter(|(_, holds)| holds.iter().any(Hold::is_draft));
    let message = "Held back pages whose sources are drafts, are dated in the future or have expired. The folder still has them, so clear it before you build the site. If they are there on purpose, pass --list-drafts.";
    let files = drafts.map(|(page, _)| page.file.clone()).collect();
    Warning::about(Code::DraftHeldBack, message, files)
}
