//! The `.gz`, `.br` and `.zst` twins of our files, which hosts serve in their place.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use rayon::prelude::*;
use ruzstd::decoding::StreamingDecoder;

use super::changes::change_to;
use super::manifest::Hash;
use super::own_files::OwnFiles;
use super::page_text::opens_like_ours;
use super::store::Store;
use super::{Change, FileChange};
use crate::util::limits;
use crate::util::paths::without_compression;

const BROTLI_BUFFER_BYTES: usize = 4096;

/// A file's content, unpacked if its name says that it is compressed.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    // Opening a FIFO would wait for ever.
    if !path.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let file = File::open(path)?;
    Ok(match path.extension().and_then(|ending| ending.to_str()) {
        Some("gz") => Box::new(MultiGzDecoder::new(file)),
        Some("br") => Box::new(brotli_decompressor::Decompressor::new(
            file,
            BROTLI_BUFFER_BYTES,
        )),
        Some("zst") => {
            Box::new(StreamingDecoder::new(BufReader::new(file)).map_err(io::Error::other)?)
        }
        _ => Box::new(file),
    })
}

/// As much of the first `most` bytes as can be read, without a byte order mark or carriage returns.
pub fn read_unpacked(path: &Path, most: usize) -> String {
    let mut bytes = Vec::new();
    let _ = open(path).and_then(|text| text.take(most as u64).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(&bytes);
    text.trim_start_matches('\u{feff}').replace('\r', "")
}

/// The twins that hold an old text of ours. `files`, sorted, are what the run wrote, kept or removed.
pub fn stale(own: &OwnFiles<'_>, store: &Store, files: &[FileChange]) -> Vec<String> {
    let hash_of = |file: &str| {
        let text = open(&own.folder.join(file)).ok()?;
        Hash::of_reader(text.take(limits::UNPACKED_BYTES)).ok()
    };
    let is_stale = |twin: &&String| {
        let Some(plain) = without_compression(twin) else {
            return false;
        };
        let differs = |from: Option<Hash>| from.is_none() || from != hash_of(twin);
        match change_to(plain, files) {
            Some(Change::Removed) => true,
            Some(Change::Updated) => differs(store.written_hash(plain)),
            // The site may publish a file of its own in compressed form alone.
            Some(Change::Created | Change::Unchanged) => {
                differs(store.written_hash(plain))
                    && (opens_like_ours(plain, &own.opening(twin)) || own.is_ours(twin))
            }
            Some(Change::Kept) | None => own.is_ours(twin) && differs(hash_of(plain)),
        }
    };
    own.texts.par_iter().filter(is_stale).cloned().collect()
}
