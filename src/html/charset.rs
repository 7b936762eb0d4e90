//! A file's bytes to text.

pub mod prescan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

/// How far into a page its label is looked for. Browsers promise only 1,024 bytes.
pub const LABEL_WINDOW: usize = 4096;
/// Detection is slow, and settles long before this.
const DETECTION_BYTES: usize = 256 * 1024;

/// A page's text, without its byte order mark.
#[derive(Debug)]
pub struct Decoded<'b> {
    pub text: Cow<'b, str>,
    pub encoding: &'static Encoding,
    pub source: CharsetSource,
    /// Some bytes could not be decoded, and became U+FFFD.
    pub lossy: bool,
}

/// What decided a page's charset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CharsetSource {
    Bom,
    Meta,
    XmlDeclaration,
    ValidUtf8,
    Detected,
}

impl fmt::Display for CharsetSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bom => "from the byte order mark",
            Self::Meta => "from a meta tag",
            Self::XmlDeclaration => "from the XML declaration",
            Self::ValidUtf8 => "the bytes are valid UTF-8",
            Self::Detected => "detected from the bytes",
        })
    }
}

/// Decodes a page, or any other text file. Valid UTF-8 is not copied.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (encoding, source) = charset_of(bytes);
    let (text, lossy) = encoding.decode_with_bom_removal(bytes);
    Decoded {
        text,
        encoding,
        source,
        lossy,
    }
}

fn charset_of(bytes: &[u8]) -> (&'static Encoding, CharsetSource) {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding, CharsetSource::Bom);
    }
    if let Some(encoding) = utf16_encoding(bytes) {
        return (encoding, CharsetSource::Detected);
    }
    match label(bytes) {
        Some((labelled, _)) if is_mislabelled_utf8(bytes, labelled) => {
            (UTF_8, CharsetSource::ValidUtf8)
        }
        Some(label) => label,
        None => detect(bytes),
    }
}

/// Whether the file is not text at all, such as an image or an archive named `.html`.
pub fn is_binary(bytes: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 6] = [
        b"%PDF-",
        b"\x89PNG",
        b"\xFF\xD8\xFF",
        b"GIF8",
        b"\x1F\x8B",
        b"PK\x03\x04",
    ];
    if SIGNATURES.iter().any(|start| bytes.starts_with(start)) {
        return true;
    }
    if utf16_encoding(bytes).is_some() {
        return false;
    }
    // A tenth of random bytes are control codes. A real page may hold a stray few.
    let start = &bytes[..bytes.len().min(1024)];
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F);
    let is_markup = matches!(
        start.trim_ascii_start(),
        [b'<', b'!' | b'?' | b'h' | b'H', ..]
    );
    !is_markup && start.iter().filter(is_control).count() * 25 > start.len()
}

/// The kind of UTF-16 that the file is in, by its byte order mark or by an ASCII opening.
pub fn utf16_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match bytes {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        [a, 0, b, 0, c, 0, ..] if [a, b, c].iter().all(is_text) => Some(UTF_16LE),
        [0, a, 0, b, 0, c, ..] if [a, b, c].iter().all(is_text) => Some(UTF_16BE),
        _ => None,
    }
}

fn label(bytes: &[u8]) -> Option<(&'static Encoding, CharsetSource)> {
    if let Some((encoding, _)) = prescan::meta_label(bytes, LABEL_WINDOW) {
        return Some((encoding, CharsetSource::Meta));
    }
    Some((prescan::xml_label(bytes)?, CharsetSource::XmlDeclaration))
}

/// Old templates keep their label after the content has moved to UTF-8.
fn is_mislabelled_utf8(bytes: &[u8], labelled: &'static Encoding) -> bool {
    let fits_label = || {
        labelled
            .decode_without_bom_handling_and_without_replacement(bytes)
            .is_some()
    };
    labelled != UTF_8
        && !bytes.is_ascii()
        && is_utf8(bytes)
        && (labelled.is_single_byte() || !fits_label())
}

fn detect(bytes: &[u8]) -> (&'static Encoding, CharsetSource) {
    if is_utf8(bytes) {
        // The one legacy charset whose bytes are all ASCII.
        if memchr::memmem::find(bytes, b"\x1B$B").is_some() && bytes.is_ascii() {
            return (ISO_2022_JP, CharsetSource::Detected);
        }
        return (UTF_8, CharsetSource::ValidUtf8);
    }
    if is_mostly_utf8(bytes) {
        return (UTF_8, CharsetSource::Detected);
    }
    let end = bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + DETECTION_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    (
        detector.guess(None, Utf8Detection::Deny),
        CharsetSource::Detected,
    )
}

fn is_utf8(bytes: &[u8]) -> bool {
    Encoding::utf8_valid_up_to(bytes) == bytes.len()
}

/// Legacy text forms a UTF-8 sequence by chance far less often than it breaks one.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    valid > broken
}
