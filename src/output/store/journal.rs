//! What a run is about to do, noted first, so that the next run can take over from a killed one.
//!
//! A path alone would not do: the user may put their own file there before that next run. So each
//! file is noted with its hash. A run that changes nothing makes no journal.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::locked;
use crate::diagnostics::error::{Error, Result};
use crate::output::manifest::Hash;

const FILE_NAME: &str = ".llmsgen-journal";

/// A line of the journal, in JSON.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Intent {
    /// This file is about to get a draft, whose content is not known yet.
    Draft(String),
    /// This file is about to be written.
    File(String, Hash),
    /// This folder is about to be created.
    Folder(String),
}

pub struct Journal {
    path: PathBuf,
    file: Mutex<Option<File>>,
}

impl Journal {
    pub fn new(out: &Path) -> Journal {
        Journal {
            path: out.join(FILE_NAME),
            file: Mutex::new(None),
        }
    }

    /// What killed runs noted. A line that was cut short is passed over, as its deed never began.
    pub fn read(&self) -> Result<Vec<Intent>> {
        if !self.is_regular_file() {
            return Ok(Vec::new());
        }
        let bytes = fs::read(&self.path).map_err(|error| Error::io("read", &self.path, &error))?;
        let lines = bytes.split(|&byte| byte == b'\n');
        Ok(lines
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect())
    }

    pub fn note(&self, entry: &Intent) -> io::Result<()> {
        // The line break comes first, to end a line that a kill cut short.
        let mut line = vec![b'\n'];
        serde_json::to_writer(&mut line, entry)?;
        match &mut *locked(&self.file) {
            Some(file) => file.write_all(&line),
            unopened => unopened.insert(self.open()?).write_all(&line),
        }
    }

    /// Whether this run has noted anything.
    pub fn is_started(&self) -> bool {
        locked(&self.file).is_some()
    }

    pub fn remove(&self) -> Result<()> {
        *locked(&self.file) = None;
        super::remove_if_present(&self.path)
    }

    fn open(&self) -> io::Result<File> {
        if self.is_regular_file() {
            return File::options().append(true).open(&self.path);
        }
        // A symlink here must not be written through.
        let _ = fs::remove_file(&self.path);
        File::create_new(&self.path)
    }

    fn is_regular_file(&self) -> bool {
        fs::symlink_metadata(&self.path).is_ok_and(|metadata| metadata.is_file())
    }
}
