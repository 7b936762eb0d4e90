//! One page's file to its tree.

use std::cell::RefCell;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::budget::Permit;
use crate::html::{self, CharsetSource, Document};
use crate::util::limits::{self, Limit};

/// Few pages are larger.
const BUFFER_BYTES: usize = 512 * 1024;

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

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.kind().to_string())
    }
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
    thread_local! {
        /// Holds each page's bytes in turn, as a new block would have to be cleared.
        static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_BYTES]);
    }
    let (mut file, length) = open(path)?.ok_or(Fault::Past(Limit::PageBytes))?;
    let _permit = Permit::wait_for(length);
    let (mut source, charset) =
        BUFFER.with_borrow_mut(|buffer| match buffer.get_mut(..length) {
            Some(bytes) => read_page(&mut file, bytes),
            None => read_page(&mut file, &mut vec![0; length]),
        })?;
    let added = html::added::spans(source.as_bytes());
    let is_edited = !added.is_empty();
    added.into_iter().for_each(|span| drop(source.drain(span)));
    Ok(Loaded {
        document: html::parse(source).map_err(Fault::Past)?,
        charset,
        is_edited,
        length,
        _permit,
    })
}

/// `bytes` has the file's length, so that one call reads it all.
fn read_page(file: &mut File, bytes: &mut [u8]) -> Result<(String, Charset), Fault> {
    file.read_exact(bytes)?;
    if html::is_binary(bytes) {
        return Err(Fault::Binary);
    }
    let decoded = html::decode(bytes);
    let charset = Charset {
        name: decoded.encoding.name(),
        source: decoded.source,
        lossy: decoded.lossy,
    };
    // The parser adds the texts that have entities.
    let mut source = String::with_capacity(decoded.text.len() / 8 * 9);
    source.push_str(&decoded.text);
    Ok((source, charset))
}

/// A file with its length. `None` if it is larger than a page may be.
fn open(path: &Path) -> std::io::Result<Option<(File, usize)>> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).ok();
    Ok(length
        .filter(|&it| it <= limits::PAGE_BYTES)
        .map(|length| (file, length)))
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
    Ok(html::decode(&read_start(path, most)?).text.into_owned())
}

/// The bytes of a feed or a data file. One that cannot be read only leaves us less to go by.
pub fn bytes_of(path: &Path) -> Option<Vec<u8>> {
    let (mut file, length) = open(path).ok()??;
    let mut bytes = vec![0; length];
    file.read_exact(&mut bytes).ok().map(|()| bytes)
}

/// As [`bytes_of`], decoded.
pub fn text_of(path: &Path) -> Option<String> {
    Some(html::decode(&bytes_of(path)?).text.into_owned())
}
