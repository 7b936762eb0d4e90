//! One page's file to its tree.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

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

/// Also tells whether the page has our hint or button. The tree lacks them, so they cannot change any result.
pub fn load(path: &Path) -> Result<(Document, Charset, bool), Fault> {
    let bytes = read_at_most(path, limits::PAGE_BYTES)
        .map_err(|error| Fault::Io(error.kind().to_string()))?
        .ok_or(Fault::Past(Limit::PageBytes))?;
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
    Ok((document, charset, is_edited))
}

/// `None` if the file is larger.
fn read_at_most(path: &Path, most: usize) -> std::io::Result<Option<Vec<u8>>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > most as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    // A device has no length, and may have no end.
    if length > 0 {
        file.read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes))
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
    Some(html::decode(read_at_most(path, limits::PAGE_BYTES).ok()??).text)
}
