//! A project's folder. All its files are read through here, so that none outside it is.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::front_matter::{self, may_withhold};
use super::value::{Format, SyntaxError, Value};
use crate::html::decode;
use crate::util::limits::SOURCE_BYTES;
use crate::util::paths::relative_name;
use crate::util::sync::locked;

#[derive(Default)]
pub struct Folder {
    /// As it is shown to the user.
    pub path: PathBuf,
    pub real: PathBuf,
    /// The files and folders that were wanted, but lie outside the project or cannot be listed.
    unread: Mutex<BTreeSet<String>>,
}

/// A config or data file, or the front matter of a source.
#[derive(Debug, Clone, Default)]
pub struct Document {
    /// Relative to the project.
    pub file: String,
    pub keys: Value,
    pub error: Option<SyntaxError>,
    /// Whether it cannot be read, and may keep a page from being published.
    pub may_withhold: bool,
    /// A source's `#` heading, if its body opens with one.
    pub heading: Option<String>,
}

impl Folder {
    pub fn new(path: &Path) -> Option<Self> {
        Some(Self {
            real: path.canonicalize().ok()?,
            path: path.to_owned(),
            unread: Mutex::default(),
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.real.join(name).exists()
    }

    /// Whether `name` exists and lies inside. Unlike [`Folder::inside`], it notes nothing.
    pub fn holds(&self, name: &str) -> bool {
        (self.real.join(name).canonicalize()).is_ok_and(|real| real.starts_with(&self.real))
    }

    pub fn unread(&self) -> Vec<String> {
        locked(&self.unread).iter().cloned().collect()
    }

    /// `name` as a plain path from the project's root, if it exists and lies inside.
    pub fn inside(&self, name: &str) -> Option<String> {
        let path = self.real.join(name.replace('\\', "/"));
        let real = path.canonicalize().ok()?;
        if !real.starts_with(&self.real) {
            locked(&self.unread).insert(name.to_owned());
        }
        relative_name(&real, &self.real)
    }

    /// The files at or below `top`, sorted. `is_wanted` is asked about each path from the
    /// project's root, which for a folder has its last slash.
    pub fn files(&self, top: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let Some(top) = self.inside(top) else {
            return Vec::new();
        };
        let mut files = Vec::new();
        // Links within a linked folder are not followed, or a few could multiply without end.
        let mut linked_depth = None;
        let mut enters = |entry: &DirEntry| {
            let Some(name) = relative_name(entry.path(), &self.real) else {
                return false;
            };
            let (is_folder, is_link) = (entry.file_type().is_dir(), entry.path_is_symlink());
            linked_depth = linked_depth.filter(|&depth| entry.depth() > depth);
            let is_taken = match is_folder {
                true => entry.depth() == 0 || is_wanted(&format!("{name}/")),
                false => is_wanted(&name),
            };
            if !is_taken || (is_link && self.inside(&name).is_none()) {
                return false;
            }
            if is_folder && is_link && linked_depth.replace(entry.depth()).is_some() {
                locked(&self.unread).insert(name);
                return false;
            }
            files.extend(entry.file_type().is_file().then_some(name));
            true
        };
        let walk = WalkDir::new(self.real.join(top)).follow_links(true);
        for error in walk.into_iter().filter_entry(&mut enters) {
            let Err(error) = error else { continue };
            let folder = error.path().filter(|path| !path.is_symlink());
            let name = folder.and_then(|path| relative_name(path, &self.real));
            locked(&self.unread).extend(name);
        }
        files.sort_unstable();
        files
    }

    /// The text of a file that [`Folder::files`] or [`Folder::inside`] gave.
    pub fn text(&self, file: &str) -> io::Result<String> {
        read_source(&self.real.join(file))
    }

    /// The first of these YAML, TOML or JSON files that exists.
    pub fn first_data(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Option<Document> {
        let is_file = |name: &str| self.real.join(name).is_file() && self.inside(name).is_some();
        let name = names.into_iter().find(|name| is_file(name.as_ref()))?;
        Some(self.data(name.as_ref()))
    }

    pub fn data(&self, file: &str) -> Document {
        self.read(file, |text, document| {
            let format = Format::of_file(file).unwrap_or(Format::Yaml);
            match format.parse(text) {
                Ok(keys) => document.keys = keys,
                Err(error) => {
                    let text = text.to_lowercase();
                    let sets_keys = text.contains("cascade") || text.contains("defaults");
                    let mut lines = text.lines().filter(|line| !line.trim().starts_with('#'));
                    let is_sign = |line: &str| may_withhold(line) && !line.contains("publishdir");
                    document.may_withhold = sets_keys && lines.any(is_sign);
                    document.error = Some(error);
                }
            }
        })
    }

    /// The front matter of each file.
    pub fn sources(&self, files: &[String]) -> Vec<Document> {
        let source = |file: &String| {
            self.read(file, |text, document| {
                let front = front_matter::split(text);
                let first_line = front.body.trim_start().lines().next();
                let heading = first_line.and_then(|line| line.strip_prefix("# "));
                document.heading = heading.map(str::to_owned);
                (document.keys, document.error) = (front.keys, front.error);
                document.may_withhold = front.may_withhold;
            })
        };
        files.par_iter().map(source).collect()
    }

    fn read(&self, file: &str, fill: impl FnOnce(&str, &mut Document)) -> Document {
        let mut document = Document {
            file: file.to_owned(),
            ..Document::default()
        };
        match self.text(file) {
            Ok(text) => fill(&text, &mut document),
            Err(error) => {
                document.error = Some(SyntaxError::new(1, error.kind().to_string()));
                document.may_withhold = true;
            }
        }
        document
    }

    /// Whether a config with this output setting is the one for `built`. A config right beside the
    /// folder always counts, since a flag can override the setting.
    pub fn builds(&self, output: &str, built: &Path) -> bool {
        let given = std::path::absolute(built).ok();
        let real = built.canonicalize().ok();
        let parents = given.iter().chain(&real).filter_map(|it| it.parent());
        let mut parents = parents.filter_map(|parent| parent.canonicalize().ok());
        parents.any(|parent| parent == self.real)
            || (real.is_some() && self.real.join(output).canonicalize().ok() == real)
    }
}

/// Up to the limit on a source's size.
pub fn read_source(path: &Path) -> io::Result<String> {
    use io::Read;
    let mut file = std::fs::File::open(path)?;
    let length = file.metadata()?.len().min(SOURCE_BYTES as u64);
    let mut bytes = vec![0; length as usize];
    file.read_exact(&mut bytes)?;
    let text = decode(&bytes).text;
    // Old Mac editors end lines with a carriage return alone.
    Ok(match text.contains('\n') {
        true => text.into_owned(),
        false => text.replace('\r', "\n"),
    })
}
