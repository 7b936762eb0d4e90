//! Reads the files that are published, and nothing outside the site's folders.

use std::path::{Component, Path, PathBuf};

use crate::config::Settings;

/// The output folder laid over the site's, as they are published.
pub struct Files {
    /// Canonical. `None` if there is no such folder.
    out: Option<PathBuf>,
    site: Option<PathBuf>,
}

impl Files {
    pub fn new(settings: &Settings) -> Self {
        Self {
            out: settings.out.canonicalize().ok(),
            site: settings.dir.canonicalize().ok(),
        }
    }

    /// The real path of a plain file in the output folder.
    pub fn in_out(&self, path: &str) -> Option<PathBuf> {
        file_inside(self.out.as_deref()?, path)
    }

    /// The real path of a plain file in either folder.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        self.in_out(path)
            .or_else(|| file_inside(self.site.as_deref()?, path))
    }
}

fn file_inside(root: &Path, path: &str) -> Option<PathBuf> {
    let is_plain = Path::new(path)
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    let real = root.join(is_plain.then_some(path)?).canonicalize().ok()?;
    (real.starts_with(root) && real.is_file()).then_some(real)
}
