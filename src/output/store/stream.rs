//! Writing a file that is too large to hold in memory.

use super::atomic::TemporaryFile;
use super::folders::{Place, blocked_error};
use super::journal::Intent;
use super::{Change, Store, check_path};
use crate::diagnostics::error::Result;
use crate::output::manifest::Hasher;

/// A file that is being written. Dropped unfinished, it leaves the old file as it was.
pub struct Stream<'a> {
    store: &'a Store,
    path: String,
    hasher: Hasher,
    /// None in a dry run, and where the path may not be written to.
    draft: Option<TemporaryFile>,
}

impl Store {
    /// As [`Store::write`], in pieces.
    pub fn stream(&self, path: &str) -> Result<Stream<'_>> {
        check_path(path)?;
        let mut draft = None;
        if !self.dry_run && !matches!(self.folders.place(path), Place::Blocked) {
            draft = Some(self.draft(path, &Intent::Draft(path.to_owned()))?);
        }
        Ok(Stream {
            store: self,
            path: path.to_owned(),
            hasher: Hasher::default(),
            draft,
        })
    }
}

impl Stream<'_> {
    /// Each call is one write, so pieces should be about a page long.
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.hasher.push(bytes);
        self.draft
            .as_mut()
            .map_or(Ok(()), |draft| draft.push(bytes))
    }

    pub fn finish(self, replace_foreign: bool) -> Result<Change> {
        let (store, path, hash) = (self.store, &self.path, self.hasher.finish());
        store.put(path, hash, replace_foreign, || {
            let failure = store.write_error(path);
            (store.journal.note(&Intent::File(path.clone(), hash))).map_err(&failure)?;
            self.draft.ok_or_else(|| failure(blocked_error()))?.commit()
        })
    }
}
