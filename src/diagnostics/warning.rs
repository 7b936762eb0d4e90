//! What a run wants its user to know, though it went on.

use std::fmt;

use serde::Serialize;
use strum::VariantNames;

const PAGES_NAMED: usize = 3;

/// The cause of a warning or a notice. Its name, in kebab case, never changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Code {
    AccessRule,
    AiRefused,
    BlockedOutput,
    BrokenSource,
    Charset,
    ConfigCharset,
    DoubledPath,
    DraftHeldBack,
    FileName,
    FullBudget,
    FullSize,
    HostLimit,
    HostRule,
    IndexSize,
    Leftover,
    Limit,
    LongCopy,
    LostText,
    MostlyNoindex,
    NoExtension,
    NoIndexPage,
    NoindexInContent,
    NotAFile,
    NothingListed,
    OutInsideSite,
    OutputFolder,
    PageOwner,
    PerDeployBase,
    PlaceholderBase,
    PublishedConfig,
    RobotsCharset,
    RobotsRule,
    RobotsSpelling,
    ScriptShell,
    SiteNoindex,
    SiteProtected,
    Sitemap,
    StaleCopy,
    Symlink,
    UnknownPage,
    UnknownSection,
    UnknownTag,
    UnlinkedLeftOut,
    UnlinkedListed,
    UnreadSource,
    Unreadable,
    UnreadableFolder,
    Unsure,
    UnusedGlob,
    UnusedSelector,
}

/// These tell of something that was handled, and never fail a run.
const NOTICES: &[Code] = &[
    Code::AiRefused,
    Code::DraftHeldBack,
    Code::FullBudget,
    Code::RobotsSpelling,
    Code::SiteNoindex,
    Code::SiteProtected,
    Code::Unsure,
];

/// The names that `allow` takes.
pub fn all_codes() -> impl Iterator<Item = &'static str> {
    Code::VARIANTS.iter().chain(super::rules::CODES).copied()
}

/// One cause for concern, with all the files that it concerns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// A stable name for the cause, such as `unlinked-listed`.
    pub code: &'static str,
    /// The cause, and what to do about it.
    pub message: String,
    /// The files, relative to the site's folder.
    pub files: Vec<String>,
}

impl Warning {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            message: message.into(),
            files: Vec::new(),
        }
    }

    pub(crate) fn is_notice(&self) -> bool {
        NOTICES.iter().any(|notice| notice.into_str() == self.code)
    }

    /// Nothing, if there are no files.
    pub(crate) fn about(
        code: Code,
        message: impl Into<String>,
        files: Vec<String>,
    ) -> Option<Self> {
        (!files.is_empty()).then(|| Self {
            files,
            ..Self::new(code, message)
        })
    }
}

/// The message, then the number of files and the first few of them.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        match self.files.as_slice() {
            [] => Ok(()),
            [only] => write!(f, "\n  1 file: {only}"),
            files => write!(
                f,
                "\n  {} files: {}",
                files.len(),
                first_few(files, PAGES_NAMED)
            ),
        }
    }
}

/// As "a, b, …".
pub fn first_few(items: impl IntoIterator<Item: ToString>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut named = Vec::from_iter(items.by_ref().take(most).map(|item| item.to_string()));
    named.extend(items.next().map(|_| "…".to_owned()));
    named.join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_has_one_row_for_each_code() {
        let manual = include_str!("../../docs/check.md");
        for code in super::all_codes() {
            let rows = manual.matches(&format!("\n| `{code}` |")).count();
            assert_eq!(rows, 1, "docs/check.md needs one row for `{code}`");
        }
    }
}
