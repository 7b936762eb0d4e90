//! The owner's `exclude`. A pattern that nearly matches is obeyed, as its owner believes in it.

use percent_encoding::percent_decode_str;

use super::hold::Hold;
use crate::config::{Globs, Settings};
use crate::diagnostics::warning::{Code, Warning};
use crate::site::{Page, Site};

pub struct ExcludePatterns<'s> {
    settings: &'s Settings,
    /// Other spellings of the patterns, in lower case.
    near: Globs,
    /// For each of those, its pattern as it is written.
    written: Vec<&'s str>,
    /// The patterns that match no page as they are written, each with whether a spelling does.
    missing: Vec<(&'s str, bool)>,
}

impl<'s> ExcludePatterns<'s> {
    pub fn new(site: &Site, settings: &'s Settings) -> Self {
        let files = || site.files();
        let unused = settings.exclude.unused(files());
        let tables = settings.config.pages.iter();
        let dropped = tables.filter(|(name, table)| table.drop && site.find(name).is_none());
        let missing = unused
            .iter()
            .copied()
            .chain(dropped.map(|(name, _)| name.as_str()));

        // A name that is a page's or a folder's own means that one alone.
        let patterns = settings.exclude.patterns.iter();
        let wild = patterns.filter(|pattern| pattern.contains(['*', '?']));
        let in_any_case = wild.map(|pattern| (pattern.to_lowercase(), pattern.as_str()));
        let respelled = missing.flat_map(|pattern| {
            (spellings(pattern, site).into_iter()).map(move |form| (form, pattern))
        });
        let is_valid =
            |(form, _): &(String, &str)| Globs::new("", std::slice::from_ref(form)).is_ok();
        let (forms, written): (Vec<_>, Vec<_>) =
            in_any_case.chain(respelled).filter(is_valid).unzip();
        let near = Globs::new("exclude", &forms).unwrap_or_default();

        let lower: Vec<String> = (files()
            .filter(|_| !unused.is_empty())
            .map(str::to_lowercase))
        .collect();
        let matches = lower.iter().flat_map(|file| near.matching(file));
        let matched: foldhash::HashSet<&str> = matches.map(|form| written[form]).collect();
        Self {
            settings,
            missing: unused
                .iter()
                .map(|&pattern| (pattern, matched.contains(pattern)))
                .collect(),
            near,
            written,
        }
    }

    /// A pattern also holds for a symlink to what it matches, unless `keep` names that link.
    pub fn hold(&self, page: &Page) -> Option<Hold> {
        let keep = &self.settings.keep;
        let real = page
            .real_file
            .iter()
            .filter(|_| keep.first_match(&page.file).is_none());
        let mut files = std::iter::once(&page.file)
            .chain(real)
            .filter(|_| page.is_real());
        let pattern = files.find_map(|file| self.pattern_for(file))?.to_owned();
        Some(Hold::Excluded(pattern))
    }

    /// The pattern that matches a file, or nearly does.
    pub fn pattern_for(&self, file: &str) -> Option<&str> {
        let exclude = &self.settings.exclude;
        match exclude.first_match(file) {
            Some(at) => Some(&exclude.patterns[at]),
            None if self.near.is_empty() => None,
            None => Some(self.written[self.near.first_match(&file.to_lowercase())?]),
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let warning = |&(pattern, is_obeyed): &(&str, bool)| {
            let outcome = match is_obeyed {
                true => " as it is written, so the pages that it nearly matches were held back",
                false => "",
            };
            let message = format!(
                "The glob \"{pattern}\" in exclude matches no page{outcome}. Globs start at the site's folder, as \"docs/**\" does."
            );
            Warning::new(Code::UnusedGlob, message)
        };
        self.missing.iter().map(warning).collect()
    }
}

/// What a pattern may mean, if it was written as a URL, as a path from the project's root or on
/// Windows, for the page's Markdown, or as in .gitignore.
fn spellings(pattern: &str, site: &Site) -> Vec<String> {
    let text = percent_decode_str(pattern.trim())
        .decode_utf8_lossy()
        .to_lowercase();
    let text = text
        .replace('\\', "/")
        .replace("{/", "{")
        .replace(",/", ",");
    let path = match text.split_once("://") {
        Some((_, rest)) => &rest[rest.find('/').unwrap_or(rest.len())..],
        None => &text,
    };
    let is_anchored = path.starts_with(['/', '.']);
    let path = path.trim_start_matches("./").trim_matches('/');
    let path = path.strip_suffix(".md").unwrap_or(path);
    let bases = site.addresses.bases().iter();
    let bases = bases.map(|base| format!("{}{}", base.host(), base.plain_path()));
    let folder = site.dir.to_string_lossy().replace('\\', "/") + "/";
    let starts: Vec<String> = bases
        .chain([folder, "*/".into()])
        .map(|it| it.to_lowercase())
        .collect();
    // Any end of a base or of the site's folder may stand before the path.
    let ends = starts.iter().flat_map(|start| {
        let inner = start.match_indices('/').map(|(at, _)| &start[at + 1..]);
        inner.chain([start.as_str()])
    });
    let mut forms: Vec<String> = ends
        .filter_map(|end| Some(path.strip_prefix(end)?.to_owned()))
        .collect();
    if !is_anchored {
        forms.extend([format!("**/{path}"), format!("**/{path}/**")]);
    }
    forms.retain(|form| !form.is_empty() && !path.is_empty());
    forms
}
