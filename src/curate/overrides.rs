//! The titles and descriptions that llms.toml gives, and warnings for its keys that match nothing.

use super::{CONFIGURED, Entry, Sourced};
use crate::config::Settings;
use crate::extract::one_line;
use crate::site::Site;
use crate::warning::Warning;

pub fn apply(site: &Site, settings: &Settings, entries: &mut [Entry]) -> Vec<Warning> {
    let mut warnings = Vec::from_iter(replace_words(site, settings, entries));
    warnings.extend(unused_globs(site, settings));
    warnings.extend(unused_selector(site, settings));
    warnings
}

fn replace_words(site: &Site, settings: &Settings, entries: &mut [Entry]) -> Option<Warning> {
    let mut unknown = Vec::new();
    let given = |text: &str| {
        Some(Sourced {
            text: one_line(text),
            source: CONFIGURED,
        })
        .filter(|given| !given.text.is_empty())
    };
    for (name, words) in &settings.config.pages {
        let Some(page) = site.find(name) else {
            unknown.push(name.clone());
            continue;
        };
        if let Some(title) = words.title.as_deref().and_then(given) {
            entries[page].title = Some(title);
        }
        if let Some(description) = &words.description {
            entries[page].description = given(description);
        }
    }
    Warning::about(
        "unknown-page",
        "A [page] table in llms.toml names no page of the site. Name it by its file or URL.",
        unknown,
    )
}

fn unused_globs(site: &Site, settings: &Settings) -> Vec<Warning> {
    let files = || site.pages.iter().map(|page| page.file.as_str());
    let unused = settings.all_globs().flat_map(|globs| {
        globs
            .unused(files())
            .into_iter()
            .map(move |glob| (glob, &globs.key))
    });
    let message = |(glob, key)| {
        format!(
            "The glob \"{glob}\" in {key} matches no page. Globs start at the site's folder, as \"docs/**\" does."
        )
    };
    unused
        .map(|unused| Warning::new("unused-glob", message(unused)))
        .collect()
}

fn unused_selector(site: &Site, settings: &Settings) -> Option<Warning> {
    let selector = settings.config.content_selector.as_ref()?;
    let message = format!(
        "content_selector \"{selector}\" matches nothing on any page, so the content was detected."
    );
    (!site.pages.iter().any(|page| page.facts.is_selected))
        .then(|| Warning::new("unused-selector", message))
}
