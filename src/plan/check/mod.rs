//! The `check` command: a plan for the site, and the findings in its indexes. Nothing is written or fetched.

mod base;

use std::path::PathBuf;

use super::PageReport;
use crate::check::{Tally, audit, load_index};
use crate::config::{Config, Settings};
use crate::diagnostics::error::Result;
use crate::diagnostics::finding::{Finding, Severity};
use crate::diagnostics::rules;
use crate::diagnostics::warning::Warning;
use crate::output::Files;
use crate::util::paths::ROOT_INDEX;

/// What [`check`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Checked {
    /// The site's folder.
    pub dir: PathBuf,
    /// The folder that llms.txt was looked for in.
    pub out: PathBuf,
    /// The base URL that links were judged under, with its last slash.
    pub base_url: String,
    /// Where the base URL came from, in words that follow "from".
    pub base_source: String,
    /// The indexes that were read, relative to `out`, llms.txt first.
    pub indexes: Vec<String>,
    /// How many links they hold.
    pub links: usize,
    /// How many of those lead out of the site, and so were not judged.
    pub links_elsewhere: usize,
    /// Sorted by file and line.
    pub findings: Vec<Finding>,
    /// Warnings from reading the site.
    pub warnings: Vec<Warning>,
    /// What the owner should know, though nothing is wrong.
    pub notices: Vec<Warning>,
    /// What a build with the same settings would make of each page.
    pub pages: Vec<PageReport>,
}

impl Checked {
    /// Whether no finding is an error.
    pub fn passed(&self) -> bool {
        self.findings
            .iter()
            .all(|finding| finding.severity != Severity::Error)
    }
}

/// Judges a site's llms.txt, whoever wrote it, and the indexes nested in it.
///
/// A broken or missing index gives findings. Only wrong settings or an unreadable site give `Err`.
pub fn check(config: &Config) -> Result<Checked> {
    let settings = Settings::new(config)?;
    let files = Files::new(&settings);
    let root = match files.in_out(ROOT_INDEX) {
        Some(real) => load_index(ROOT_INDEX, &real),
        None if settings.out.join(ROOT_INDEX).symlink_metadata().is_ok() => {
            Err(rules::UNREADABLE_INDEX.at(
                ROOT_INDEX,
                None,
                "This is no plain file inside the folder.",
            ))
        }
        None => Err(rules::MISSING_INDEX.at(ROOT_INDEX, None, "There is no such file.")),
    };
    let (plan, quarrel) = base::plan_for(&settings, &files, root.as_ref().ok())?;
    let mut tally = match root {
        Ok(root) => audit(plan.build(), &plan.rules, &files, root),
        Err(mut finding) => {
            if finding.code == rules::MISSING_INDEX.code
                && config.allow_empty
                && plan.indexes().len() == 0
            {
                finding.severity = Severity::Warning;
            }
            Tally {
                findings: vec![finding],
                ..Tally::default()
            }
        }
    };
    let findings = &mut tally.findings;
    if let Some(quarrel) = quarrel {
        // Under a wrong base no page is listed, and saying so of each would bury the cause.
        if quarrel.severity == Severity::Error {
            findings.retain(|finding| finding.code != rules::UNLISTED_PAGE.code);
        }
        findings.insert(0, quarrel);
    }
    findings.retain(|finding| !config.allows(finding.code));
    findings.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    Ok(Checked {
        base_url: plan.base_url().to_owned(),
        base_source: plan.base_source().to_owned(),
        indexes: tally.indexes,
        links: tally.links,
        links_elsewhere: tally.links_elsewhere,
        findings: tally.findings,
        warnings: plan.reading_warnings(),
        notices: plan.notices(),
        pages: plan.pages().collect(),
        dir: settings.dir,
        out: settings.out,
    })
}
