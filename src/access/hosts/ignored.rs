//! The files that a host's tool does not upload, by patterns in the form of .gitignore.

use std::path::PathBuf;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::rule::{Effect, Finding, Source};
use super::truth::Truth;
use crate::util::paths::folder_paths;

#[derive(Debug)]
pub struct Ignored {
    patterns: Gitignore,
    sources: Vec<Source>,
}

impl Ignored {
    /// A line that is no valid pattern ignores nothing, as in Git.
    pub fn new<'l>(lines: impl Iterator<Item = (&'l str, Source)>) -> Self {
        let (mut builder, mut sources) = (GitignoreBuilder::new(""), Vec::new());
        for (line, source) in lines {
            // A match gives back the path that its line came from, which here is the line's position.
            let position = PathBuf::from(sources.len().to_string());
            _ = builder.add_line(Some(position), line);
            sources.push(source);
        }
        let patterns = builder.build().unwrap_or_else(|_| Gitignore::empty());
        Self { patterns, sources }
    }

    pub fn finding(&self, file: &str) -> Option<Finding<'_>> {
        // Nothing in an ignored folder can be let in again.
        let folders = folder_paths(file).map(|folder| (folder, true));
        let mut matches = (folders.chain([(file, false)]))
            .map(|(path, is_folder)| self.patterns.matched(path, is_folder));
        let found = matches.find(|found| found.is_ignore())?;
        let position: usize = found.inner()?.from()?.to_str()?.parse().ok()?;
        Some(Finding::new(
            Effect::Refused,
            self.sources.get(position)?,
            Truth::Yes,
        ))
    }
}
