//! The few lines that end a run.

use std::collections::BTreeMap;
use std::path::Path;

use llmsgen::{Change, FileChange, FileKind, PageChanges, Plan, Reason, Written, rounded_tokens};

use super::terminal::{Terminal, count};

const LARGEST_COPIES: usize = 3;

type Tally = BTreeMap<Reason, usize>;

/// What is said of the files that changed: after a run, and after a dry one.
pub type Verbs = (&'static str, &'static str);
pub const WROTE: Verbs = ("Wrote", "Would write");
pub const RESTORED: Verbs = ("Restored", "Would restore");

pub fn pages(terminal: &Terminal, plan: &Plan, base_source: &str) {
    let (mut left_out, mut held_back) = (Tally::new(), Tally::new());
    for reason in plan.reasons() {
        let tally = if reason.holds_back() {
            &mut held_back
        } else {
            &mut left_out
        };
        *tally.entry(reason).or_default() += 1;
    }
    for page in plan.pages().take_while(|_| terminal.verbose) {
        let about = page.section.as_ref().unwrap_or(&page.why);
        terminal.say(&format!("{:9} {}: {about}", page.outcome(), page.file));
    }
    let read = plan.pages().len();
    terminal.say(&format!(
        "Read {} in {}, with base URL {} from {base_source}.",
        count(read, "page", "pages"),
        plan.dir().display(),
        plan.base_url()
    ));
    plan.sources_note().inspect(|note| terminal.say(note));
    let listed = read - left_out.values().chain(held_back.values()).sum::<usize>();
    terminal.say(&match by_reason(&left_out) {
        Some(reasons) => format!("Listed {listed}, left out {reasons}."),
        None if listed == read => format!("Listed all {read}."),
        None => format!("Listed {listed}."),
    });
    by_reason(&held_back).inspect(|reasons| terminal.say(&format!("Held back {reasons}.")));
    plan.sections_note()
        .iter()
        .for_each(|line| terminal.say(line));
}

/// As "3: 2 redirect, 1 error page", or nothing if there are no pages.
fn by_reason(tally: &Tally) -> Option<String> {
    let mut reasons = Vec::from_iter(tally);
    reasons.sort_by_key(|&(_, pages)| std::cmp::Reverse(pages));
    let part = |(reason, pages)| format!("{pages} {reason}");
    let parts = Vec::from_iter(reasons.into_iter().map(part));
    let all: usize = tally.values().sum();
    (all > 0).then(|| format!("{all}: {}", parts.join(", ")))
}

pub fn changes(terminal: &Terminal, PageChanges { added, removed, .. }: &PageChanges) {
    for (sign, files) in [('+', added), ('-', removed)] {
        let files = files.iter().filter(|_| terminal.verbose);
        files.for_each(|file| terminal.say(&format!("{sign} {file}")));
    }
    terminal.say(&format!(
        "Since the earlier output: {} added, {} removed.",
        count(added.len(), "page", "pages"),
        removed.len()
    ));
}

pub fn files(terminal: &Terminal, written: &Written, out: &Path, verbs: Verbs, dry_run: bool) {
    taken_over(terminal, written, dry_run);
    for (changes, done, would) in [
        (&[Change::Created, Change::Updated][..], verbs.0, verbs.1),
        (&[Change::Unchanged], "Up to date:", "Up to date:"),
        (
            &[Change::Kept],
            "Kept the site's own",
            "Would keep the site's own",
        ),
        (&[Change::Removed], "Removed", "Would remove"),
    ] {
        let verb = if dry_run { would } else { done };
        let files: Vec<&FileChange> = written
            .files
            .iter()
            .filter(|file| changes.contains(&file.change))
            .collect();
        for file in files.iter().filter(|_| terminal.verbose) {
            terminal.say(&format!("{verb} {}", out.join(&file.path).display()));
        }
        if !files.is_empty() {
            terminal.say(&format!("{verb} {}.", describe(&files, out)));
        }
    }
    tokens(&written.files).inspect(|line| terminal.say(line));
}

/// The sizes that an agent has to plan with, in a line.
pub fn tokens(files: &[FileChange]) -> Option<String> {
    let shown = |file: &FileChange| format!("{} {}", file.path, rounded_tokens(file.tokens));
    let is_top = |file: &&FileChange| ["llms.txt", "llms-full.txt"].contains(&file.path.as_str());
    let measured = || files.iter().filter(|file| file.tokens > 0);
    let mut parts: Vec<String> = measured().rev().filter(is_top).map(shown).collect();
    let mut copies = Vec::from_iter(measured().filter(|file| file.kind == FileKind::Markdown));
    copies.sort_by_key(|file| std::cmp::Reverse(file.tokens));
    let largest = Vec::from_iter(copies.into_iter().take(LARGEST_COPIES).map(shown));
    parts.extend((!largest.is_empty()).then(|| format!("largest copies {}", largest.join("; "))));
    (!parts.is_empty()).then(|| format!("Estimated tokens: {}.", parts.join("; ")))
}

fn taken_over(terminal: &Terminal, written: &Written, dry_run: bool) {
    let is_removed = |file: &&FileChange| {
        file.change == Change::Removed && written.taken_over.binary_search(&file.path).is_ok()
    };
    let removed = match written.files.iter().filter(is_removed).count() {
        0 => String::new(),
        some => format!(": {some} may show pages that are held back, and must go"),
    };
    if !written.taken_over.is_empty() {
        terminal.say(&format!(
            "{} over {} that the generator renders from templates{removed}.",
            if dry_run { "Would take" } else { "Took" },
            count(written.taken_over.len(), "file", "files"),
        ));
    }
}

/// The root index, llms-full.txt, the host's files and the settings by name, and the rest by number.
fn describe(files: &[&FileChange], out: &Path) -> String {
    let is_named = |file: &&&FileChange| {
        matches!(
            file.kind,
            FileKind::HostRules | FileKind::Config | FileKind::Script
        ) || ["llms.txt", "llms-full.txt"].contains(&file.path.as_str())
    };
    let named = files
        .iter()
        .rev()
        .filter(is_named)
        .map(|file| match file.bytes {
            0 => out.join(&file.path).display().to_string(),
            bytes => format!("{} ({})", out.join(&file.path).display(), size(bytes)),
        });
    let kinds = [
        (FileKind::Index, "nested index", "nested indexes"),
        (
            FileKind::Full,
            "further llms-full file",
            "further llms-full files",
        ),
        (FileKind::Markdown, "Markdown file", "Markdown files"),
        (FileKind::Compressed, "compressed file", "compressed files"),
        (FileKind::Page, "edited page", "edited pages"),
    ];
    let counted = kinds.into_iter().filter_map(|(kind, one, many)| {
        let number = files
            .iter()
            .filter(|file| file.kind == kind && !is_named(file))
            .count();
        (number > 0).then(|| count(number, one, many))
    });
    named.chain(counted).collect::<Vec<_>>().join(", ")
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
