//! `llmsgen build --check`: the files that a build would change.

use llmsgen::{Change, FileChange, FileKind, Plan};

use super::report::{Outdated, Report};

const DIFFS_SHOWN: usize = 5;
/// Unless `-v`.
const FILES_SHOWN: usize = 20;

/// Indexes come first, as they tell most.
pub fn find(plan: &Plan, files: &[FileChange]) -> Vec<Outdated> {
    let mut files: Vec<&FileChange> = files.iter().collect();
    files.sort_by_key(|file| {
        (
            file.path != "llms.txt",
            file.kind != FileKind::Index,
            file.kind == FileKind::Full,
        )
    });
    let mut diffs = 0;
    let describe = |file: &FileChange| {
        let message = match (file.change, file.kind) {
            (Change::Created, _) => "It is missing.",
            (Change::Removed, FileKind::Config) => "It would publish the settings.",
            (Change::Removed, _) => "It is left over from an earlier build.",
            (Change::Updated, FileKind::Page) => {
                "Its links, hint or button are not what a build would leave."
            }
            (Change::Updated, _) => "It differs from what a build would write.",
            _ => return None,
        };
        let diff = (diffs < DIFFS_SHOWN).then(|| plan.diff(file)).flatten();
        diffs += usize::from(diff.is_some());
        Some(Outdated {
            path: file.path.clone(),
            message,
            diff,
        })
    };
    files.into_iter().filter_map(describe).collect()
}

pub fn text(report: &Report, verbose: bool) -> String {
    let shown = if verbose { usize::MAX } else { FILES_SHOWN };
    let mut text = String::new();
    for file in report.outdated.iter().take(shown) {
        text += &format!(
            "{}: {}\n",
            report.in_out(&file.path).display(),
            file.message
        );
        text.extend(file.diff.as_deref());
    }
    if report.outdated.len() > shown {
        text += &format!(
            "… and {} more, which -v names.\n",
            report.outdated.len() - shown
        );
    }
    text
}
