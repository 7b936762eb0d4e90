//! What the owner should know about the copies: text that they lack, and lengths that agents cut.

use std::collections::BTreeSet;

use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::site::Site;

/// Agents' fetch tools cut a page short at about this many characters.
const LONG_COPY_CHARS: usize = 100_000;
/// More selectors than this are no advice.
const SELECTORS_NAMED: usize = 6;

pub fn is_long(copy: &str) -> bool {
    copy.len() > LONG_COPY_CHARS && copy.chars().count() > LONG_COPY_CHARS
}

pub fn long_copies(copies: Vec<String>) -> Option<Warning> {
    let message = "Some Markdown copies have over 100,000 characters, which agents cut short. Split these pages, or leave parts out with drop_selectors.";
    Warning::about(Code::LongCopy, message, copies)
}

pub fn lost_text(site: &Site, pages: impl Iterator<Item = PageId>) -> Option<Warning> {
    let (mut files, mut selectors) = (Vec::new(), BTreeSet::new());
    for page in pages.map(|page| &site.pages[page]) {
        let Some(mend) = &page.facts.mending_selector else {
            continue;
        };
        files.push(page.file.clone());
        if selectors.len() < SELECTORS_NAMED {
            selectors.extend(mend.split(", "));
        }
    }
    let selector = Vec::from_iter(selectors).join(", ");
    let message = format!(
        "Much of some pages' own text is not in their Markdown. `llmsgen explain PAGE` shows what is not copied. To take it in, set content_selector = \"{selector}\" in llms.toml."
    );
    Warning::about(Code::LostText, message, files)
}
