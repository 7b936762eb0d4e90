//! Warnings for the settings that match nothing.

use crate::config::Globs;
use crate::diagnostics::warning::{Code, Warning};
use crate::site::Site;

/// `names` are those of the `[page]` tables.
pub fn pages<'s>(site: &Site, names: impl Iterator<Item = &'s String>) -> Option<Warning> {
    let unknown = names.filter(|name| site.find(name).is_none());
    let message =
        "A [page] table in llms.toml names no page of the site. Name it by its file or URL.";
    Warning::about(Code::UnknownPage, message, unknown.cloned().collect())
}

pub fn globs(site: &Site, globs: &Globs) -> Vec<Warning> {
    let warning = |glob| {
        let key = &globs.key;
        let message = format!(
            "The glob \"{glob}\" in {key} matches no page. Globs start at the site's folder, as \"docs/**\" does."
        );
        Warning::new(Code::UnusedGlob, message)
    };
    globs
        .unused(site.files())
        .into_iter()
        .map(warning)
        .collect()
}

pub fn content_selector(site: &Site, selector: Option<&str>) -> Option<Warning> {
    let selector = selector.filter(|_| !site.pages.iter().any(|page| page.facts.is_selected))?;
    let message = format!(
        "content_selector \"{selector}\" matches nothing on any page, so the content was detected."
    );
    Some(Warning::new(Code::UnusedSelector, message))
}
