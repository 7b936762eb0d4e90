//! Replacing a file so that readers see the old one or the new one, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::diagnostics::error::{Error, Result};
use crate::util::paths::draft_name;

/// Replaces a file and keeps its permissions. A symlink is replaced itself, not written through.
/// Returns whether its owner and group could be kept too.
pub fn replace_atomically(path: &Path, bytes: &[u8]) -> Result<bool> {
    let mut draft = TemporaryFile::create(path)?;
    let mut has_kept_owner = true;
    if let Ok(original) = fs::metadata(path)
        && original.is_file()
    {
        // The owner comes first, as changing it clears some permissions.
        has_kept_owner = keep_owner(&draft.file, &original);
        // A file system that refuses this has no permissions to keep.
        let _ = draft.file.set_permissions(original.permissions());
    }
    draft.push(bytes)?;
    draft.commit().map(|()| has_kept_owner)
}

#[cfg(unix)]
fn keep_owner(file: &File, original: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    let (user, group) = (original.uid(), original.gid());
    if file
        .metadata()
        .is_ok_and(|new| (new.uid(), new.gid()) == (user, group))
    {
        return true;
    }
    // Any member may give a file to a group, but only root to another user.
    let has_group = fchown(file, None, Some(group)).is_ok();
    fchown(file, Some(user), None).is_ok() && has_group
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) -> bool {
    true
}

/// A file's next content, in a temporary file beside it. Dropping it removes that file.
pub struct TemporaryFile {
    // Declared first, so that it is closed before it is removed.
    file: File,
    temporary: Cleanup,
    target: PathBuf,
}

impl TemporaryFile {
    pub fn create(target: &Path) -> Result<TemporaryFile> {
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
        Ok(TemporaryFile {
            file,
            temporary: Cleanup {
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
        let TemporaryFile {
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

struct Cleanup {
    path: PathBuf,
    renamed: bool,
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        if !self.renamed {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The same in every run, so that leftovers can be found, and short whatever the target's name.
fn temporary_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    target.with_file_name(draft_name(xxh3_64(name)))
}
