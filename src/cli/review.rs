//! A report as Markdown, for whoever reviews a deploy.

use std::io::{self, Write};

use llmsgen::{Reason, Warning};

use super::report::Report;
use super::summary;
use super::terminal::{count, printable};

/// GitHub drops a job's summary of over 1 MiB, and nobody reads so much.
const MOST_ITEMS: usize = 100;
const MOST_CHARS: usize = 400;
const FILES_NAMED: usize = 5;

/// Adds it to the summary of the GitHub Actions job, if this run is part of one.
pub fn add_to_job_summary(report: &Report) -> io::Result<()> {
    match std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        Some(path) => (std::fs::File::options()
            .create(true)
            .append(true)
            .open(path))?
        .write_all(markdown(report).as_bytes()),
        None => Ok(()),
    }
}

pub fn markdown(report: &Report) -> String {
    let mut text = format!(
        "## llmsgen {}\n\n",
        if report.ok { "passed" } else { "failed" }
    );
    if let Some(error) = &report.error {
        text += &format!("{}\n\n", plain(&error.message));
    }
    if !report.pages.is_empty() {
        let listed = report.pages.iter().filter(|page| page.listed).count();
        text += &format!(
            "Listed {listed} of {}.",
            count(report.pages.len(), "page", "pages")
        );
        text.extend(summary::tokens(&report.files).map(|line| format!(" {}", plain(&line))));
        text += "\n\n";
    }
    let page = |file: &String| {
        let at = report.pages.binary_search_by_key(&file, |page| &page.file);
        at.ok().map(|at| &report.pages[at])
    };
    if let Some(since) = &report.since {
        let title = |file| {
            page(file)
                .and_then(|page| page.title.as_deref())
                .unwrap_or("")
        };
        let why = |file| page(file).map_or("The site no longer has it.", |page| &page.why);
        if since.added.is_empty() && since.removed.is_empty() {
            text += "The index lists the same pages as the earlier one.\n\n";
        }
        text += &list(
            "Added",
            since.added.iter().map(|file| item(file, title(file))),
        );
        text += &list(
            "Removed",
            since.removed.iter().map(|file| item(file, why(file))),
        );
    }
    // By their files alone, as a summary may be public and their titles are not.
    let held = report.pages.iter().filter(|page| page.held_back);
    text += &list("Held back", held.map(|page| item(&page.file, &page.why)));
    let pages = report.pages.iter();
    let unlinked = pages.filter(|page| page.reason == Some(Reason::Unlinked));
    text += &list(
        "Left out as unlinked",
        unlinked.map(|page| code(&page.file)),
    );
    let findings = report.findings.iter().map(|it| {
        let line = it.line.map_or(String::new(), |line| format!(":{line}"));
        item(
            &format!("{}{line}", it.file),
            &format!("{} ({})", it.message, it.code),
        )
    });
    text += &list("Findings", findings);
    text += &list(
        "Out of date",
        report.outdated.iter().map(|it| item(&it.path, it.message)),
    );
    text += &list("Warnings", report.warnings.iter().map(warning));
    text + &list("Notices", report.notices.iter().map(warning))
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    let mut text = format!("### {heading} ({})\n\n", items.len());
    text.extend(
        items
            .iter()
            .take(MOST_ITEMS)
            .map(|item| format!("- {item}\n")),
    );
    match items.len() {
        0 => String::new(),
        1..=MOST_ITEMS => text + "\n",
        all => format!(
            "{text}- and {} more, which `--format json` names\n\n",
            all - MOST_ITEMS
        ),
    }
}

fn warning(warning: &Warning) -> String {
    let mut files = Vec::from_iter(warning.files.iter().take(FILES_NAMED).map(|it| code(it)));
    files.extend((warning.files.len() > FILES_NAMED).then(|| "…".to_owned()));
    let about = item(warning.code, &warning.message);
    format!("{about} {}", files.join(", "))
        .trim_end()
        .to_owned()
}

fn item(name: &str, about: &str) -> String {
    match about {
        "" => code(name),
        _ => format!("{}: {}", code(name), plain(about)),
    }
}

fn line(text: &str) -> String {
    let text = printable(text);
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    words.chars().take(MOST_CHARS).collect()
}

fn code(text: &str) -> String {
    let text = line(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = (
        "`".repeat(longest_run + 1),
        if longest_run > 0 { " " } else { "" },
    );
    format!("{fence}{gap}{text}{gap}{fence}")
}

/// A site's text as text: no link, image, tag, formula or mention.
fn plain(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' | '#' | '|' => {
            format!("\\{c}")
        }
        // No escape keeps GitHub from reading a mention, but a word joiner does.
        '@' => "@&#8288;".to_owned(),
        _ => c.to_string(),
    };
    line(text).chars().map(escape).collect()
}
