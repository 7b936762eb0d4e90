//! Replacing a file so that readers see the old one or the new one, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};

/// Replaces a file and keeps its permissions. A symlink is replaced itself, not written through.
pub fn replace_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = Draft::create(path)?;
    if let Ok(original) = fs::metadata(path)
        && original.is_file()
    {
        // A file system that refuses this has no permissions to keep.
        let _ = draft.file.set_permissions(original.permissions());
    }
    draft.push(bytes)?;
    draft.commit()
}

/// A file's next content, in a temporary file beside it. Dropping it removes that file.
pub struct Draft {
    // Declared first, so that it is closed before it is removed.
    file: File,
    temporary: Temporary,
    target: PathBuf,
}

impl Draft {
    pub fn create(target: &Path) -> Result<Draft> {
        let path = temporary_path(target);
        // `create_new` never follows a symlink.
        let file = File::create_new(&path).or_else(|error| {
            if error.kind() != io::ErrorKind::AlreadyExists {
                return Err(error);
            }
            fs::remove_file(&path)?;
            File::create_new(&path)
        });
        let file = file.map_err(|error| Error::io("write", target, &error))?;
        Ok(Draft {
            file,
            temporary: Temporary {
                path,
                renamed: false,
            },
            target: target.to_owned(),
        })
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.file
            .write_all(bytes)
            .map_err(|error| Error::io("write", &self.target, &error))
    }

    pub fn commit(self) -> Result<()> {
        let Draft {
            file,
            mut temporary,
            target,
        } = self;
        drop(file);
        fs::rename(&temporary.path, &target)
            .map_err(|error| Error::io("write", &target, &error))?;
        temporary.renamed = true;
        Ok(())
    }

    /// Removes the draft of `target` that a killed run may have left.
    pub fn remove_abandoned(target: &Path) {
        let _ = fs::remove_file(temporary_path(target));
    }
}

struct Temporary {
    path: PathBuf,
    renamed: bool,
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if !self.renamed {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The same in every run, so that leftovers can be found, and short whatever the target's name.
fn temporary_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    target.with_file_name(format!(".llmsgen-{:016x}.tmp", xxh3_64(name)))
}
