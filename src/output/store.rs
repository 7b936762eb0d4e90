//! The output folder: writes and removes only what is llmsgen's, and survives a kill at any point.

mod atomic;
mod folders;
mod journal;
mod lock;
mod stream;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use foldhash::HashMap;

use super::compressed::read_unpacked;
use super::manifest::{Hash, Manifest, is_output_path};
use super::page_text::opens_like_ours;
use super::{Change, FileKind};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::warning::{Code, Warning};
use crate::util::limits::OPENING_BYTES;
use crate::util::paths::{MANIFEST, folders_around};
use crate::util::sync::locked;
use atomic::TemporaryFile;
pub use atomic::replace_atomically;
use folders::{Folders, Place};
use journal::{Intent, Journal};
pub use stream::Stream;

/// Whose the file at a path is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Absent,
    Ours,
    Foreign,
}

/// What is at a path now.
enum Content {
    Nothing,
    File(Hash),
    /// A symlink, a folder, a FIFO, or a path that leads out of the output folder.
    Other,
}

/// One run's hold on the output folder. Paths are relative to it, and separated by `/`.
pub struct Store {
    out: PathBuf,
    dry_run: bool,
    warnings: Vec<Warning>,
    /// The paths that earlier runs wrote, or were about to.
    earlier_paths: BTreeSet<String>,
    /// By path in lower case, since a page renamed only in case finds its old copy on macOS.
    earlier_hashes: HashMap<String, Vec<Hash>>,
    /// The paths that this run has made a draft for.
    drafted: Mutex<Vec<String>>,
    written: Mutex<BTreeMap<String, Hash>>,
    folders: Folders,
    journal: Journal,
    lock: Option<File>,
}

impl Store {
    /// Waits until no other run is writing to `out`. A dry run neither waits nor touches anything.
    pub fn open(out: &Path, dry_run: bool) -> Result<Store> {
        let mut warnings = Vec::new();
        let mut lock = None;
        if !dry_run {
            fs::create_dir_all(out).map_err(|error| Error::io("create the folder", out, &error))?;
            // Some network file systems have no locks, which is no reason to fail a deploy.
            match lock::acquire(out) {
                Ok(handle) => lock = Some(handle),
                Err(error) => warnings.push(format!(
                    "{} cannot be locked ({error}), so do not run llmsgen on it twice at once.",
                    out.display()
                )),
            }
        }

        let manifest = Manifest::read(out, &mut warnings)?;
        let journal = Journal::new(out);
        let mut created_folders = manifest.folders;
        let mut earlier = Vec::from_iter(manifest.files);
        let mut interrupted = BTreeSet::new();
        for entry in journal.read()? {
            match entry {
                Intent::Folder(path) => _ = created_folders.insert(path),
                Intent::Draft(path) if is_output_path(&path) => _ = interrupted.insert(path),
                Intent::File(path, hash) if is_output_path(&path) => {
                    interrupted.insert(path.clone());
                    earlier.push((path, hash));
                }
                _ => {}
            }
        }

        let warning = |message| Warning::new(Code::OutputFolder, message);
        let mut store = Store {
            out: out.to_owned(),
            dry_run,
            warnings: warnings.into_iter().map(warning).collect(),
            earlier_paths: BTreeSet::new(),
            earlier_hashes: HashMap::default(),
            drafted: Mutex::default(),
            written: Mutex::default(),
            folders: Folders::new(out, created_folders),
            journal,
            lock,
        };
        if !dry_run {
            store.remove_abandoned_drafts(&interrupted);
        }
        store.earlier_paths = interrupted;
        for (path, hash) in earlier {
            store.record(path, hash);
        }
        Ok(store)
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// A file that equals what would be written is ours too, but only [`Store::write`] can tell.
    pub fn owner(&self, path: &str) -> Owner {
        if !is_output_path(path) {
            return Owner::Foreign;
        }
        match self.content(path) {
            Ok(Content::Nothing) => Owner::Absent,
            Ok(Content::File(hash)) if self.is_ours(path, hash) => Owner::Ours,
            _ => Owner::Foreign,
        }
    }

    /// Writes a file atomically, unless it is already right or is someone else's.
    /// `replace_foreign` replaces a symlink itself, never its target.
    pub fn write(&self, path: &str, bytes: &[u8], replace_foreign: bool) -> Result<Change> {
        check_path(path)?;
        let hash = Hash::of(bytes);
        self.put(path, hash, replace_foreign, || {
            let mut draft = self.draft(path, &Intent::File(path.to_owned(), hash))?;
            draft.push(bytes)?;
            draft.commit()
        })
    }

    /// The paths of earlier runs that this one has not written.
    pub fn unwritten(&self) -> Vec<String> {
        let written = locked(&self.written);
        let paths = self.earlier_paths.iter();
        paths
            .filter(|path| !written.contains_key(*path))
            .cloned()
            .collect()
    }

    /// Whether an earlier run recorded any file.
    pub fn has_records(&self) -> bool {
        !self.earlier_paths.is_empty()
    }

    pub fn has_record(&self, path: &str) -> bool {
        self.earlier_paths.contains(path)
    }

    /// Counts a file, as it is now, among those that earlier runs wrote.
    pub fn adopt(&mut self, path: &str) {
        if let Ok(Content::File(hash)) = self.content(path) {
            self.record(path.to_owned(), hash);
        }
    }

    pub fn written_hash(&self, path: &str) -> Option<Hash> {
        locked(&self.written).get(path).copied()
    }

    /// The chosen ones among the files that [`Store::finish`] would remove.
    pub fn stale(&self, is_chosen: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        Ok(self.stale_files(is_chosen)?.into_keys().collect())
    }

    /// Removes files, and the folders of our making that this leaves empty.
    pub fn remove(&self, paths: &[String]) -> Result<()> {
        if self.dry_run {
            return Ok(());
        }
        for path in paths {
            if let Place::Inside(path) = self.folders.place(path) {
                remove_if_present(&path)?;
            }
        }
        self.folders.remove_empty(paths.iter());
        Ok(())
    }

    /// Removes the files of earlier runs that this one did not write, and returns their paths.
    pub fn finish(self) -> Result<Vec<String>> {
        let stale = self.stale(|_| true)?;
        self.remove(&stale)?;
        if !self.dry_run {
            self.save(BTreeMap::new())?;
        }
        Ok(stale)
    }

    /// Ends a run that failed: the files of earlier runs stay, and stay on record.
    pub fn abandon(&self) -> Result<()> {
        self.save(self.stale_files(|_| true)?)
    }

    fn record(&mut self, path: String, hash: Hash) {
        let hashes = self.earlier_hashes.entry(path.to_lowercase());
        hashes.or_default().push(hash);
        self.earlier_paths.insert(path);
    }

    /// Decides what content with this hash would change, and calls `commit` if it is to be written.
    fn put(
        &self,
        path: &str,
        hash: Hash,
        replace_foreign: bool,
        commit: impl FnOnce() -> Result<()>,
    ) -> Result<Change> {
        let change = match self.content(path) {
            Ok(Content::Nothing) => Change::Created,
            Ok(Content::File(old)) if old == hash => Change::Unchanged,
            Ok(Content::File(old)) if self.is_ours(path, old) => Change::Updated,
            _ if replace_foreign => Change::Updated,
            // It may well be ours, and out of date.
            Err(error) if self.earlier_paths.contains(path) => return Err(error),
            _ => return Ok(Change::Kept),
        };
        if change != Change::Unchanged && !self.dry_run {
            commit()?;
        }
        locked(&self.written).insert(path.to_owned(), hash);
        Ok(change)
    }

    fn draft(&self, path: &str, intent: &Intent) -> Result<TemporaryFile> {
        self.journal.note(intent).map_err(self.write_error(path))?;
        locked(&self.drafted).push(path.to_owned());
        self.folders
            .make_place(path, &self.journal)
            .map_err(self.write_error(path))?;
        TemporaryFile::create(&self.out.join(path))
    }

    fn content(&self, path: &str) -> Result<Content> {
        let file = match self.folders.place(path) {
            Place::Inside(file) => file,
            Place::Missing => return Ok(Content::Nothing),
            Place::Blocked => return Ok(Content::Other),
        };
        let content = fs::symlink_metadata(&file).and_then(|metadata| match metadata.is_file() {
            true => Hash::of_file(&file).map(Content::File),
            false => Ok(Content::Other),
        });
        content.or_else(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => Ok(Content::Nothing),
            _ => Err(Error::io("read", &self.out.join(path), &error)),
        })
    }

    fn is_ours(&self, path: &str, hash: Hash) -> bool {
        let earlier = self.earlier_hashes.get(&path.to_lowercase());
        earlier.is_some_and(|hashes| hashes.contains(&hash))
            || locked(&self.written).get(path) == Some(&hash)
    }

    fn is_in_other_site(&self, path: &str) -> bool {
        let mut folders = folders_around(path).filter(|folder| !folder.is_empty());
        folders.any(|folder| self.out.join(folder).join(MANIFEST).exists())
    }

    /// The files of earlier runs that are still as they left them, and that this run did not write.
    fn stale_files(&self, is_chosen: impl Fn(&str) -> bool) -> Result<BTreeMap<String, Hash>> {
        let mut stale = BTreeMap::new();
        for path in self.unwritten().into_iter().filter(|path| is_chosen(path)) {
            if let Content::File(hash) = self.content(&path)?
                && self.is_ours(&path, hash)
                && !self.is_in_other_site(&path)
            {
                stale.insert(path, hash);
            }
        }
        // Through a symlinked folder, or where case does not count, an old name can be a live file.
        let real_path = |path: &String| self.out.join(path).canonicalize().ok();
        let stale_hashes: foldhash::HashSet<&Hash> = stale.values().collect();
        let written = locked(&self.written);
        let twins = written
            .iter()
            .filter(|(_, hash)| stale_hashes.contains(hash));
        let live: BTreeSet<PathBuf> = twins.filter_map(|(path, _)| real_path(path)).collect();
        stale.retain(|path, _| {
            live.is_empty() || real_path(path).is_none_or(|real| !live.contains(&real))
        });
        Ok(stale)
    }

    /// The records of the files that were edited and still open as ours do. Without its record, the
    /// next run would take such a file for ours, and replace it.
    fn edited_files(&self) -> impl Iterator<Item = (String, Hash)> {
        self.unwritten().into_iter().filter_map(|path| {
            let recorded = *self.earlier_hashes.get(&path.to_lowercase())?.first()?;
            let opening = || read_unpacked(&self.out.join(&path), OPENING_BYTES);
            let is_edited =
                matches!(self.content(&path), Ok(Content::File(now)) if !self.is_ours(&path, now));
            (is_edited
                && FileKind::of(&path) != FileKind::Index
                && opens_like_ours(&path, &opening()))
            .then_some((path, recorded))
        })
    }

    /// Saves a manifest of `files` and this run's own, which makes the journal needless.
    fn save(&self, mut files: BTreeMap<String, Hash>) -> Result<()> {
        files.extend(self.edited_files());
        files.append(&mut locked(&self.written).clone());
        let drafted = locked(&self.drafted);
        let touched = self.earlier_paths.iter().chain(drafted.iter());
        self.folders
            .remove_empty(touched.filter(|path| !files.contains_key(*path)));

        let path = self.out.join(MANIFEST);
        if files.is_empty() {
            remove_if_present(&path)?;
        } else {
            let mut manifest = Manifest::default();
            manifest.folders = self.folders.created_above(files.keys());
            manifest.files = files;
            let json = manifest.to_json();
            let saved = self.content(MANIFEST)?;
            if !matches!(saved, Content::File(hash) if hash == Hash::of(json.as_bytes())) {
                replace_atomically(&path, json.as_bytes())?;
            }
        }
        self.journal.remove()
    }

    fn remove_abandoned_drafts(&self, interrupted: &BTreeSet<String>) {
        for path in interrupted.iter().map(String::as_str).chain([MANIFEST]) {
            if let Place::Inside(target) = self.folders.place(path) {
                TemporaryFile::remove_abandoned(&target);
            }
        }
    }

    fn write_error(&self, path: &str) -> impl Fn(io::Error) -> Error {
        move |error| Error::io("write", &self.out.join(path), &error)
    }
}

impl Drop for Store {
    /// A run that failed removes no file, but leaves no journal to be published either.
    fn drop(&mut self) {
        if self.journal.is_started() {
            // If this fails too, the journal stays for the next run.
            let _ = self.abandon();
        }
        drop(self.lock.take());
    }
}

/// The refusal to replace someone else's file.
pub fn foreign_file_error(path: &Path) -> Error {
    if path.is_dir() && !path.is_symlink() {
        let fix = match path.ends_with("llms.txt") {
            true => {
                "Give the page or folder another name, or pass --no-index to write only the other files."
            }
            false => "Rename the folder, or remove it.",
        };
        let cause = "a folder has the name of this file";
        return Error::new(ErrorKind::ForeignFile, cause, fix).in_file(path);
    }
    let cause = "this file was not written by llmsgen, or was edited since, so it was not replaced";
    let or_keep = match path.ends_with("llms.txt") {
        true => ", or --no-index to keep it and write only the other files",
        false => "",
    };
    let fix = format!(
        "Pass --force to replace it{or_keep}. If llmsgen did write it, {MANIFEST} was lost: copy or commit that dot \
         file along with the output."
    );
    Error::new(ErrorKind::ForeignFile, cause, fix).in_file(path)
}

fn check_path(path: &str) -> Result<()> {
    if is_output_path(path) {
        return Ok(());
    }
    let cause = "cannot write: llmsgen writes only *.md and llms*.txt, inside the output folder";
    let fix = "Rename the page that it comes from, or name that in `exclude`.";
    Err(Error::new(ErrorKind::Io, cause, fix).in_file(path))
}

fn remove_if_present(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        // A read-only file system refuses even when there is nothing to remove.
        Err(error) if fs::symlink_metadata(path).is_ok() => Err(Error::io("remove", path, &error)),
        _ => Ok(()),
    }
}
