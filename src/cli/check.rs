//! `llmsgen check`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use llmsgen::{Config, Format, Severity};

use super::args::CheckArgs;
use super::report::Report;
use super::terminal::{Terminal, count, printable, to_stdout};

/// Of each code, unless `-v`.
const FINDINGS_SHOWN: usize = 10;

pub fn run(args: &CheckArgs) -> Result<()> {
    let job = |config: &Config, report: &mut Report| check(args, config, report);
    super::job::run("check", args.config(), args.reporting.format, job)
}

fn check(args: &CheckArgs, config: &Config, report: &mut Report) -> Result<()> {
    let terminal = Terminal::new(config);
    let checked = llmsgen::check(config)?;
    let base_source = args.site.base_source(config, &checked.base_source);
    let summary = format!(
        "Checked {} in {}, with base URL {} from {base_source}.",
        count(checked.links - checked.links_elsewhere, "link", "links"),
        count(checked.indexes.len(), "index", "indexes"),
        checked.base_url,
    );
    (report.dir, report.out) = (Some(checked.dir), Some(checked.out));
    (report.base_url, report.base_source) = (Some(checked.base_url), Some(base_source));
    (report.indexes, report.pages) = (checked.indexes, checked.pages);
    (report.findings, report.warnings) = (checked.findings, checked.warnings);
    report.notices = checked.notices;

    if config.format == Format::Text {
        to_stdout(&printable(&findings_text(config, report)))
            .context("cannot print the findings")?;
    }
    terminal.warn(&report.warnings);
    terminal.notify(&report.notices);
    let (errors, warnings) = report.errors_and_warnings();
    terminal.say(&format!(
        "{summary}\nFound {} and {}.",
        count(errors, "error", "errors"),
        count(warnings, "warning", "warnings")
    ));
    if checked.links_elsewhere > 0 {
        let links = count(
            checked.links_elsewhere,
            "link that leads",
            "links that lead",
        );
        terminal.say(&format!("Did not fetch {links} out of the site."));
    }
    Ok(())
}

/// Errors come last, where a log is read first. A run of like findings shares its fix.
fn findings_text(config: &Config, report: &Report) -> String {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in &report.findings {
        let is_error = finding.severity == Severity::Error;
        if is_error || config.strict || !config.quiet {
            groups
                .entry((is_error, finding.code, finding.fix))
                .or_default()
                .push(finding);
        }
    }
    let shown = if config.verbose {
        usize::MAX
    } else {
        FINDINGS_SHOWN
    };
    let mut text = String::new();
    for ((_, code, fix), findings) in groups {
        for finding in findings.iter().take(shown) {
            let line = finding
                .line
                .map_or(String::new(), |line| format!(":{line}"));
            let file = report.in_out(&finding.file);
            text += &format!(
                "{}{line}: {}[{code}]: {}\n",
                file.display(),
                finding.severity,
                finding.message
            );
        }
        if findings.len() > shown {
            text += &format!("  … and {} more, which -v shows.\n", findings.len() - shown);
        }
        text += &format!("  {fix}\n");
    }
    text
}
