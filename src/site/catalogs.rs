//! The files in which a site names its own pages: feeds, menu data and search indexes.
//!
//! Each tool has a format of its own, so they are read only for the addresses in them.

use super::Site;
use super::load::bytes_of;
use crate::extract::PageId;
use crate::text::has_word;
use crate::text::scan::{find_byte, find_pair};
use crate::util::paths::{folder_of, folders_around, is_index_name};
use crate::vocab::names;

/// A longer text is no address.
const ADDRESS_BYTES: usize = 500;
/// The least that a build tool puts in a file's name to tell its versions apart.
const FINGERPRINT_DIGITS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CatalogKind {
    Feed,
    MenuData,
    SearchIndex,
}

#[derive(Debug)]
pub struct Catalog {
    pub file: String,
    pub kind: CatalogKind,
}

impl Catalog {
    /// The catalog that a script, a JSON or an XML file is, by its name.
    pub fn named(file: &str) -> Option<Self> {
        let name = &file[folder_of(file).len()..];
        let is_named = |words: &[&str]| {
            let path = file.to_ascii_lowercase();
            words.iter().any(|word| path.contains(word))
        };
        let kind = match name.rsplit_once('.')?.1 {
            _ if is_named(names::SEARCH_INDEXES) => CatalogKind::SearchIndex,
            _ if name.contains("sitemap") => return None,
            "xml" | "atom" | "rss" => CatalogKind::Feed,
            _ if has_word(name, names::MENU_FILES) || has_word(name, names::VERSION_LISTS) => {
                CatalogKind::MenuData
            }
            "json" if has_word(name, &["feed"]) => CatalogKind::Feed,
            "json" if is_index_name(name) || has_word(name, names::PAGE_LISTS) => {
                CatalogKind::SearchIndex
            }
            _ => return None,
        };
        let file = file.to_owned();
        Some(Self { file, kind })
    }

    /// Sorted.
    pub fn pages(&self, site: &Site) -> Vec<PageId> {
        let bytes = bytes_of(&site.dir.join(&self.file)).unwrap_or_default();
        let text = crate::html::decode(&bytes).text;
        // A plain word is as likely to be one that a search finds, except in a list of versions.
        let takes_words = has_word(&self.file, names::VERSION_LISTS);
        let is_address = |text: &&str| {
            let names_a_file = text.contains(".htm");
            text.len() <= ADDRESS_BYTES
                && (names_a_file
                    || (!text.contains(' ') && (takes_words || text.contains(['/', '#']))))
        };
        // An address starts at the file's folder, or at one around it.
        let resolvers = folders_around(&self.file).map(|it| site.addresses.resolver(it, None));
        let mut resolvers: Vec<_> = resolvers.collect();
        let texts = strings(&text, takes_words).map(str::trim);
        let pages = texts.filter(is_address).filter_map(|text| {
            let address = unescaped(text);
            (resolvers.iter_mut()).find_map(|resolver| Some(resolver.page(&address)?.page))
        });
        let mut pages: Vec<PageId> = pages.collect();
        pages.sort_unstable();
        pages.dedup();
        pages
    }

    /// Equal for `search.1f3a9c0e.json` and `search.77b0d2aa.json`.
    pub fn without_fingerprint(&self) -> String {
        let is_fingerprint = |part: &&str| {
            part.len() >= FINGERPRINT_DIGITS && part.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let parts = self.file.split(['.', '-', '_']);
        Vec::from_iter(parts.filter(|part| !is_fingerprint(part))).join(".")
    }
}

/// The texts between quotes or tags. Without `takes_words`, it passes over those that have no sign
/// of an address, as a search index has millions.
fn strings(mut text: &str, takes_words: bool) -> impl Iterator<Item = &str> {
    const ENDS: &[u8; 5] = b"\"'`<>";
    std::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let inside = match takes_words {
            true => find_byte(bytes, |byte| !byte.is_any(ENDS)),
            false => find_pair(bytes, |byte, next| {
                byte.is_any(b"/#") | (byte.is(b'.') & next.is(b'h'))
            }),
        }?;
        let start = bytes[..inside].iter().rposition(|byte| ENDS.contains(byte));
        let length = find_byte(&bytes[inside..], |byte| byte.is_any(ENDS));
        let (before, rest) = text.split_at(length.map_or(text.len(), |length| inside + length));
        text = rest;
        Some(&before[start.map_or(0, |at| at + 1)..])
    })
}

/// Without the escapes of JSON and of XML.
fn unescaped(text: &str) -> String {
    let text = text.trim_end_matches('\\');
    let text = text
        .strip_prefix("![CDATA[")
        .map_or(text, |rest| rest.trim_end_matches(']'));
    let from_json = text
        .contains('\\')
        .then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    (from_json.flatten()).unwrap_or_else(|| htmlize::unescape(text).into_owned())
}
