//! Where paths really lead, so that nothing outside the output folder is touched.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use foldhash::HashMap;

use super::journal::{Intent, Journal};
use super::locked;
use crate::util::paths::folder_paths;

pub enum Place {
    /// The real path, with no symlink among its folders.
    Inside(PathBuf),
    /// A folder on the way does not exist yet.
    Missing,
    /// A folder on the way is a file, or a symlink that leads out or nowhere.
    Blocked,
}

pub struct Folders {
    /// The output folder's real path, unless it does not exist.
    root: Option<PathBuf>,
    resolved: Mutex<HashMap<String, PathBuf>>,
    created: Mutex<BTreeSet<String>>,
}

impl Folders {
    /// `created` are the folders that earlier runs made.
    pub fn new(out: &Path, created: BTreeSet<String>) -> Folders {
        Folders {
            root: out.canonicalize().ok(),
            resolved: Mutex::default(),
            created: Mutex::new(created),
        }
    }

    /// Where a file or folder is, or would be. Its own last name is not resolved.
    pub fn place(&self, path: &str) -> Place {
        let (parent, name) = split(path);
        match self.resolve(parent) {
            Place::Inside(parent) => Place::Inside(parent.join(name)),
            other => other,
        }
    }

    /// As [`Folders::place`], after creating the missing folders.
    pub fn make_place(&self, path: &str, journal: &Journal) -> io::Result<PathBuf> {
        let (parent, name) = split(path);
        if !parent.is_empty() && matches!(self.resolve(parent), Place::Missing) {
            let folder = self.make_place(parent, journal)?;
            journal.note(&Intent::Folder(parent.to_owned()))?;
            locked(&self.created).insert(parent.to_owned());
            match fs::create_dir(folder) {
                // Another thread may have been first.
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
        }
        match self.resolve(parent) {
            Place::Inside(parent) => Ok(parent.join(name)),
            _ => Err(blocked_error()),
        }
    }

    /// Removes the empty ones among the created folders that lie above any of `files`.
    pub fn remove_empty<'a>(&self, files: impl Iterator<Item = &'a String>) {
        // In reverse order, a folder comes after those inside it.
        for folder in self.created_above(files).iter().rev() {
            if let Place::Inside(path) = self.place(folder)
                && fs::symlink_metadata(&path).is_ok_and(|metadata| metadata.is_dir())
            {
                let _ = fs::remove_dir(path);
                // A file may take the folder's name.
                locked(&self.resolved).remove(folder);
            }
        }
    }

    pub fn created_above<'a>(&self, files: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
        let created = locked(&self.created);
        files
            .flat_map(|file| folder_paths(file))
            .filter(|folder| created.contains(*folder))
            .map(str::to_owned)
            .collect()
    }

    fn resolve(&self, folder: &str) -> Place {
        let Some(mut path) = self.root.clone() else {
            return Place::Missing;
        };
        let steps = folder_paths(folder).chain([folder]);
        for step in steps.filter(|step| !step.is_empty()) {
            if let Some(known) = locked(&self.resolved).get(step) {
                path.clone_from(known);
                continue;
            }
            match self.enter(path.join(split(step).1)) {
                Place::Inside(inner) => path = inner,
                other => return other,
            }
            locked(&self.resolved).insert(step.to_owned(), path.clone());
        }
        Place::Inside(path)
    }

    fn enter(&self, folder: PathBuf) -> Place {
        let is_inside = |real: &PathBuf| {
            self.root
                .as_ref()
                .is_some_and(|root| real.starts_with(root))
        };
        match fs::symlink_metadata(&folder) {
            Ok(metadata) if metadata.is_dir() => Place::Inside(folder),
            Ok(_) => {
                let real = folder
                    .canonicalize()
                    .ok()
                    .filter(|real| is_inside(real) && real.is_dir());
                real.map_or(Place::Blocked, Place::Inside)
            }
            // Whatever the cause, the attempt to create it will name it.
            Err(_) => Place::Missing,
        }
    }
}

/// Why a path that is [`Place::Blocked`] cannot be written.
pub fn blocked_error() -> io::Error {
    io::Error::other("a folder on its path is a file, or a symlink out of the output folder")
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}
