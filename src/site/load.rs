//! One page's file to its tree.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::budget::Permit;
use crate::html::{self, CharsetSource, Document};
use crate::util::limits::{self, Limit};

#[derive(Debug, Clone, Copy)]
pub struct Charset {
    pub name: &'static str,
    pub source: CharsetSource,
    /// Whether some bytes could not be decoded.
    pub lossy: bool,
}

/// Why a page cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Io(String),
    Binary,
    Past(Limit),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(cause) => write!(f, "cannot be read ({cause})"),
            Self::Binary => f.write_str("cannot be read (binary data, not HTML)"),
            Self::Past(limit) => write!(f, "went past {limit}"),
        }
    }
}

/// A parsed page.
pub struct Loaded {
    pub document: Document,
    pub charset: Charset,
    /// Whether it has our hint or button. The tree lacks them, so they cannot change any result.
    pub is_edited: bool,
    /// That of its file, in bytes.
    pub length: usize,
    _permit: Permit,
}

pub fn load(path: &Path) -> Result<Loaded, Fault> {
    let fault = |error: std::io::Error| Fault::Io(error.kind().to_string());
    let (file, length) = open(path)
        .map_err(fault)?
        .ok_or(Fault::Past(Limit::PageBytes))?;
    let _permit = Permit::wait_for(length);
    let bytes = read(file, length).map_err(fault)?;
    if html::is_binary(&bytes) {
        return Err(Fault::Binary);
    }
    let mut decoded = html::decode(bytes);
    let added = html::added::spans(decoded.text.as_bytes());
    let is_edited = !added.is_empty();
    added
        .into_iter()
        .for_each(|span| drop(decoded.text.drain(span)));
    let charset = Charset {
        name: decoded.encoding.name(),
        source: decoded.source,
        lossy: decoded.lossy,
    };
    let document = html::parse(decoded.text).map_err(Fault::Past)?;
    Ok(Loaded {
        document,
        charset,
        is_edited,
        length,
        _permit,
    })
}

/// A file with its length. `None` if it is larger than a page may be.
fn open(path: &Path) -> std::io::Result<Option<(File, usize)>> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).ok();
    Ok(length
        .filter(|&it| it <= limits::PAGE_BYTES)
        .map(|length| (file, length)))
}

fn read(mut file: File, length: usize) -> std::io::Result<Vec<u8>> {
    // One call reads it all, where `read_to_end` would make several.
    let mut bytes = vec![0; length];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The first `most` bytes of a file that is no page.
pub fn read_start(path: &Path, most: usize) -> std::io::Result<Vec<u8>> {
    // Opening a FIFO would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other("it is a pipe, a socket or a device"));
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(most as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As [`read_start`], decoded.
pub fn read_text(path: &Path, most: usize) -> std::io::Result<String> {
    Ok(html::decode(read_start(path, most)?).text)
}

/// The text of a feed or a data file. One that cannot be read only leaves us less to go by.
pub fn text_of(path: &Path) -> Option<String> {
    let (file, length) = open(path).ok()??;
    Some(html::decode(read(file, length).ok()?).text)
}
