//! The PDFs and API descriptions that the site's pages lead to.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::load::{read_start, read_text, text_of};
use super::{Addresses, Page};
use crate::extract::{PageId, data_files_in};
use crate::util::limits::SNIFFED_BYTES;

/// A script that only starts a viewer is short. The viewer itself is not.
const STARTER_BYTES: usize = 8192;

#[derive(Debug)]
pub struct Document {
    /// Relative to the site's folder.
    pub file: String,
    pub kind: DocumentKind,
    /// Each page that leads to it, with the link's words, or `None` if a script draws it there.
    pub mentions: Vec<(PageId, Option<String>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DocumentKind {
    OpenApi,
    AsyncApi,
    Pdf,
}

impl DocumentKind {
    /// The same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::OpenApi => "OpenAPI",
            Self::AsyncApi => "AsyncAPI",
            Self::Pdf => "PDF",
        }
    }
}

/// Sorted by file.
pub fn find(dir: &Path, pages: &[Page], addresses: &Addresses) -> Vec<Document> {
    let Ok(root) = dir.canonicalize() else {
        return Vec::new();
    };
    // A symlink could lead out of the site, or past a rule that closes the file's real folder.
    let plain_file = |file: &str| {
        let path = root.join(file);
        let is_plain = path.canonicalize().is_ok_and(|real| real == path);
        (is_plain && path.starts_with(&root) && path.is_file()).then_some(path)
    };
    let mut mentions: BTreeMap<String, Vec<_>> = BTreeMap::new();
    let mut scripts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let named_by = |script: &String| {
        let text = plain_file(script).and_then(|path| read_text(&path, STARTER_BYTES).ok());
        let text = text
            .filter(|text| text.len() < STARTER_BYTES)
            .unwrap_or_default();
        data_files_in(&text).map(str::to_owned).collect()
    };
    for (id, page) in pages.iter().enumerate() {
        for link in &page.facts.files {
            let mut resolver = addresses.resolver(&page.file, page.facts.head.base_href.as_deref());
            let mut resolve = |href: &str| resolver.path_in_site(href).map(str::to_owned);
            let files = match resolve(&link.href) {
                Some(script) if script.ends_with(".js") => {
                    let named = scripts.entry(script).or_insert_with_key(named_by);
                    named.iter().filter_map(|href| resolve(href)).collect()
                }
                file => Vec::from_iter(file),
            };
            for file in files {
                mentions
                    .entry(file)
                    .or_default()
                    .push((id, link.words.clone()));
            }
        }
    }
    let document = |(file, mentions): (String, _)| {
        Some(Document {
            kind: kind_of(&plain_file(&file)?)?,
            file,
            mentions,
        })
    };
    mentions.into_par_iter().filter_map(document).collect()
}

fn kind_of(path: &Path) -> Option<DocumentKind> {
    if path.extension()?.eq_ignore_ascii_case("pdf") {
        let opening = read_start(path, SNIFFED_BYTES).ok()?;
        return memchr::memmem::find(&opening, b"%PDF-").map(|_| DocumentKind::Pdf);
    }
    api_kind(&text_of(path)?)
}

/// By the key that gives the format's version, which has to be at the top level.
fn api_kind(text: &str) -> Option<DocumentKind> {
    let json: Option<BTreeMap<String, serde::de::IgnoredAny>> = serde_json::from_str(text).ok();
    let has = |key: &str| match &json {
        Some(json) => json.contains_key(key) && json.contains_key("info"),
        None => [key, "info"].iter().all(|key| {
            let mut keys = text.lines().filter_map(|line| line.split_once(':'));
            keys.any(|(own, _)| own.trim_matches(['"', '\'']) == *key)
        }),
    };
    match has("openapi") || has("swagger") {
        true => Some(DocumentKind::OpenApi),
        false => has("asyncapi").then_some(DocumentKind::AsyncApi),
    }
}

#[cfg(test)]
mod tests {
    use super::DocumentKind::*;

    #[test]
    fn only_keys_at_the_top_make_a_description() {
        for (text, kind) in [
            (r#"{"info":{},"paths":{},"openapi":"3.1.0"}"#, Some(OpenApi)),
            (
                "---\n# Ours\n'swagger': '2.0'\ninfo:\n  title: A",
                Some(OpenApi),
            ),
            ("asyncapi: 3.0.0\r\ninfo: {}", Some(AsyncApi)),
            (r#"{"info":1,"dependencies":{"openapi":"1"}}"#, None),
            ("info: a\nplugins:\n  openapi: true", None),
            ("openapi: true", None),
        ] {
            assert_eq!(super::api_kind(text), kind, "{text}");
        }
    }
}
