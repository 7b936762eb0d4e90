//! What `build` and `check` have to tell, and whether that fails the run.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use llmsgen::{ErrorKind, FileChange, Finding, PageChanges, PageReport, Severity, Warning};
use serde::{Serialize, Serializer};

use super::terminal::count;

/// Raised only if a field is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

/// Serialized, this is the document of `--format json`. docs/check.md describes it.
#[derive(Default, Serialize)]
pub struct Report {
    version: u32,
    command: &'static str,
    pub ok: bool,
    pub error: Option<Failure>,
    #[serde(serialize_with = "lossy")]
    pub dir: Option<PathBuf>,
    #[serde(serialize_with = "lossy")]
    pub out: Option<PathBuf>,
    pub base_url: Option<String>,
    pub base_source: Option<String>,
    pub indexes: Vec<String>,
    pub findings: Vec<Finding>,
    pub warnings: Vec<Warning>,
    pub notices: Vec<Warning>,
    pub outdated: Vec<Outdated>,
    pub files: Vec<FileChange>,
    pub pages: Vec<PageReport>,
    pub llms_txt: Option<String>,
    pub since: Option<PageChanges>,
}

/// What stopped the job.
#[derive(Serialize)]
pub struct Failure {
    kind: ErrorKind,
    #[serde(serialize_with = "lossy")]
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
}

/// A file that is not what a build would leave.
#[derive(Serialize)]
pub struct Outdated {
    pub path: String,
    pub message: &'static str,
    pub diff: Option<String>,
}

impl Report {
    pub fn new(command: &'static str) -> Self {
        Self {
            version: JSON_VERSION,
            command,
            ..Self::default()
        }
    }

    /// An output file's path from the working directory.
    pub fn in_out(&self, file: &str) -> PathBuf {
        self.out.as_deref().unwrap_or(Path::new("")).join(file)
    }

    pub fn errors_and_warnings(&self) -> (usize, usize) {
        let findings = self.findings.iter();
        let errors = findings.filter(|it| it.severity == Severity::Error).count();
        (errors, self.findings.len() - errors + self.warnings.len())
    }

    pub fn verdict(&self, strict: bool) -> Result<()> {
        let (errors, warnings) = self.errors_and_warnings();
        if errors > 0 {
            bail!("the check found {}", count(errors, "error", "errors"));
        }
        if !self.outdated.is_empty() {
            bail!(
                "{} out of date\n  Run the same command without --check. Add --force to replace a file that was edited by hand.",
                count(self.outdated.len(), "file is", "files are")
            );
        }
        if strict && warnings > 0 {
            let warnings = count(warnings, "warning", "warnings");
            bail!("--strict fails the run on {warnings}");
        }
        Ok(())
    }
}

impl Failure {
    pub fn of(error: &anyhow::Error) -> Self {
        let typed = error.downcast_ref::<llmsgen::Error>();
        Self {
            kind: super::kind_of(error),
            file: typed.and_then(|error| Some(error.path()?.to_owned())),
            line: typed.and_then(llmsgen::Error::line),
            message: format!("{error:#}"),
        }
    }
}

/// serde refuses a path that is not UTF-8, and the report must always be printed.
fn lossy<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref()
        .map(Path::to_string_lossy)
        .serialize(serializer)
}
