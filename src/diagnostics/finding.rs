//! What a check finds.

use serde::Serialize;

/// Quoted text is cut here, as one line of an index can be any length.
const QUOTED_CHARS: usize = 200;

/// One fault in an index.
///
/// The codes are stable. The wording of `message` and `fix` may change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A stable name for the fault, such as `dead-link`.
    pub code: &'static str,
    /// Whether it fails the check.
    pub severity: Severity,
    /// The index, relative to the output folder, with `/` between folders.
    pub file: String,
    /// Counted from 1. `None` if the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: &'static str,
}

/// How much a [`Finding`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// The index works, but could serve its readers better.
    Warning,
    /// Readers are misled, or sent where the site does not want them.
    Error,
}

/// A kind of finding.
pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    pub fix: &'static str,
}

impl Rule {
    pub fn at(&self, file: &str, line: Option<usize>, message: impl Into<String>) -> Finding {
        Finding {
            code: self.code,
            severity: self.severity,
            file: file.to_owned(),
            line,
            message: message.into(),
            fix: self.fix,
        }
    }
}

/// Text from an index, fit for a message of one line.
pub fn quoted(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(QUOTED_CHARS).collect();
    let rest = if chars.next().is_some() { "…" } else { "" };
    format!("\"{start}{rest}\"")
}
