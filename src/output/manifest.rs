//! The record of which files in the output folder llmsgen wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::util::paths::{MANIFEST, is_output_name, name_of};

const VERSION: u64 = 1;

/// Paths are relative to the output folder, and separated by `/`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct Manifest {
    version: u64,
    pub files: BTreeMap<String, Hash>,
    /// Those that llmsgen created.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub folders: BTreeSet<String>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            version: VERSION,
            files: BTreeMap::new(),
            folders: BTreeSet::new(),
        }
    }
}

impl Manifest {
    /// A missing manifest is empty. So is a damaged one, with a warning.
    pub fn read(out: &Path, warnings: &mut Vec<String>) -> Result<Manifest> {
        let path = out.join(MANIFEST);
        let Ok(metadata) = fs::symlink_metadata(&path) else {
            return Ok(Manifest::default());
        };
        let mut json = serde_json::Value::Null;
        if metadata.is_file() {
            let bytes = fs::read(&path).map_err(|error| Error::io("read", &path, &error))?;
            json = serde_json::from_slice(&bytes).unwrap_or_default();
        }
        if let Some(version) = json["version"]
            .as_u64()
            .filter(|&version| version > VERSION)
        {
            let cause = format!("a newer llmsgen wrote this manifest (format version {version})");
            let fix = "Upgrade llmsgen, or build into a fresh folder.";
            return Err(Error::new(ErrorKind::Io, cause, fix).in_file(path));
        }
        let parsed = Manifest::deserialize(json).ok();
        let Some(mut manifest) = parsed.filter(|manifest| manifest.version == VERSION) else {
            warnings.push(format!(
                "{MANIFEST} is damaged, so the files of earlier runs were told by their text."
            ));
            return Ok(Manifest::default());
        };
        if let Some(first) = manifest.files.keys().find(|path| !is_output_path(path)) {
            warnings.push(format!(
                "{MANIFEST} names files that llmsgen never writes, such as {first:?}. They were left alone."
            ));
            manifest.files.retain(|path, _| is_output_path(path));
        }
        Ok(manifest)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and numbers always serialise") + "\n"
    }
}

/// Whether llmsgen could have written this: a `*.md`, an `llms*.txt` or its script, inside the output folder.
pub fn is_output_path(path: &str) -> bool {
    // This also refuses what only Windows reads as a drive or a separator.
    let is_plain_name = |name: &str| {
        let first = Path::new(name).components().next();
        first == Some(Component::Normal(name.as_ref())) && !name.contains('\0')
    };
    path.split('/').all(is_plain_name) && is_output_name(name_of(path))
}

/// The 64-bit XXH3 of a file less its carriage returns, which git may add or remove.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hash(u64);

impl Hash {
    pub fn of(bytes: &[u8]) -> Hash {
        let mut hasher = Hasher::default();
        hasher.push(bytes);
        hasher.finish()
    }

    pub fn of_file(path: &Path) -> io::Result<Hash> {
        Self::of_reader(fs::File::open(path)?)
    }

    pub fn of_reader(mut file: impl Read) -> io::Result<Hash> {
        let mut hasher = Hasher::default();
        let mut buffer = [0; 32 * 1024];
        loop {
            match file.read(&mut buffer) {
                Ok(0) => return Ok(hasher.finish()),
                Ok(length) => hasher.push(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> String {
        format!("{:016x}", hash.0)
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> std::result::Result<Hash, Self::Error> {
        u64::from_str_radix(&hex, 16).map(Hash)
    }
}

/// Makes a [`Hash`](struct@Hash) from pieces.
#[derive(Default)]
pub struct Hasher(Xxh3Default);

impl Hasher {
    pub fn push(&mut self, bytes: &[u8]) {
        let mut start = 0;
        for carriage_return in memchr::memchr_iter(b'\r', bytes) {
            self.0.update(&bytes[start..carriage_return]);
            start = carriage_return + 1;
        }
        self.0.update(&bytes[start..]);
    }

    pub fn finish(&self) -> Hash {
        Hash(self.0.digest())
    }
}
