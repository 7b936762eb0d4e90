//! How a file on disk differs from what a build would write.

use similar::{DiffTag, TextDiff};

use super::Plan;
use crate::output::{Change, FileChange, FileKind, Files, PageText};
use crate::site::read_text;
use crate::util::limits;

const CONTEXT_LINES: usize = 2;
/// Diffing is quadratic at worst, so it sees only this many lines from the first that differs.
const COMPARED_LINES: usize = 2000;
const SHOWN_LINES: usize = 40;
const SHOWN_CHARS: usize = 300;

impl Plan {
    /// For a file that a dry run would update, the first lines that would change, as a diff for
    /// people. `None` for any other file, for a page, and for an llms-full.txt that is in parts.
    pub fn diff(&self, file: &FileChange) -> Option<String> {
        if file.change != Change::Updated || file.bytes > limits::PAGE_BYTES {
            return None;
        }
        let new = self.pool.install(|| planned_text(self, file))?;
        let path = Files::new(&self.settings).in_out(&file.path)?;
        let old = read_text(&path, limits::PAGE_BYTES).ok()?;
        Some(first_changes(&old, &new)).filter(|changes| !changes.is_empty())
    }
}

fn planned_text(plan: &Plan, file: &FileChange) -> Option<String> {
    let (site, outline) = (&plan.site, &plan.outline);
    match file.kind {
        FileKind::Index => plan
            .indexes()
            .find(|(path, _)| *path == file.path)
            .map(|(_, text)| text.to_owned()),
        FileKind::Markdown => {
            let is_its = |&page: &usize| outline.copy_paths_of(page).any(|it| *it == file.path);
            let page = site.ids().find(is_its)?;
            plan.markdown(&site.pages[page].file).ok()
        }
        FileKind::Full => {
            let full = plan.full.iter().find(|full| full.path == file.path)?;
            let mut text = full.opening.clone();
            for &page in &full.pages {
                let page =
                    PageText::read(site, outline, page, plan.settings.config.markdown).ok()?;
                text.extend(["\n", &page.as_part_of_full()]);
                // Only a file that is split into parts is shorter than its pages.
                if text.len() > file.bytes {
                    return None;
                }
            }
            Some(text)
        }
        _ => None,
    }
}

fn first_changes(old: &str, new: &str) -> String {
    let same = old
        .lines()
        .zip(new.lines())
        .take_while(|(old, new)| old == new)
        .count();
    let skipped = same.saturating_sub(CONTEXT_LINES);
    let [old, new] = [old, new].map(|text| {
        text.lines()
            .skip(skipped)
            .take(COMPARED_LINES)
            .collect::<Vec<_>>()
    });
    let is_cut = old.len().max(new.len()) == COMPARED_LINES;
    let diff = TextDiff::from_slices(&old, &new);
    let mut lines = Vec::new();
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        let start = hunk.first().map_or(0, |first| first.old_range().start);
        // Near the cut, lines would seem to come and go only because the window ends.
        if is_cut && start > COMPARED_LINES / 2 {
            break;
        }
        lines.push(format!("@@ line {} @@", skipped + start + 1));
        for operation in &hunk {
            let (tag, old_range, new_range) = operation.as_tag_tuple();
            let (old, new) = (&old[old_range], &new[new_range]);
            match tag {
                DiffTag::Equal => lines.extend(marked(' ', old, &[])),
                _ => lines.extend(marked('-', old, new).chain(marked('+', new, old))),
            }
        }
    }
    if lines.len() > SHOWN_LINES {
        lines.truncate(SHOWN_LINES);
        lines.push("… and more".into());
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A long line is cut to the part where it differs from its counterpart.
fn marked(mark: char, lines: &[&str], counterparts: &[&str]) -> impl Iterator<Item = String> {
    lines.iter().enumerate().map(move |(position, line)| {
        let other = counterparts.get(position).unwrap_or(&"");
        let same = line
            .chars()
            .zip(other.chars())
            .take_while(|(a, b)| a == b)
            .count();
        let skipped = same.saturating_sub(SHOWN_CHARS / 2);
        let mut chars = line.chars().skip(skipped);
        let shown: String = chars.by_ref().take(SHOWN_CHARS).collect();
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        format!(
            "{mark}{}{shown}{}",
            dots(skipped > 0),
            dots(chars.next().is_some())
        )
    })
}
