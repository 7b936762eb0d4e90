//! Reads the files that links name, and nothing outside the site's folders.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::finding::Finding;
use super::index::{Index, read_index};
use super::rules;
use crate::config::Settings;
use crate::html::charset::decode_plain;
use crate::limits;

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

pub fn read_start(real: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(real)?
        .take(most as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads the index called `name`, whose real path is `real`.
pub fn load_index(name: &str, real: &Path) -> Result<Index, Finding> {
    let unreadable = |message| rules::UNREADABLE_INDEX.at(name, None, message);
    let bytes = read_start(real, limits::PAGE_BYTES + 1)
        .map_err(|error| unreadable(format!("The file cannot be read: {error}.")))?;
    if bytes.len() > limits::PAGE_BYTES {
        return Err(unreadable(format!(
            "The file is past {}.",
            limits::Limit::PageBytes
        )));
    }
    let text = decode_plain(&bytes);
    let mut index = read_index(name, &text);
    if !bytes.ends_with(text.as_bytes()) {
        let message = "The file is not UTF-8, which is what its readers expect.";
        index.findings.push(rules::ENCODING.at(name, None, message));
    }
    Ok(index)
}
