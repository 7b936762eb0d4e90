//! The style sheets of each page. Each is parsed once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::load::text_of;
use super::{Addresses, Resolver};
use crate::extract::{Head, Sheet};
use crate::html::{Document, Node, StyleSheet, Tag};
use crate::util::sync::locked;

/// The most `<style>` elements that are remembered, as some sites write another for every page.
const MOST_KEPT: usize = 256;
/// The most sheets of one page, with those that they import.
const MOST_SHEETS: usize = 64;

/// A sheet that has any rule that hides or shows, and the files that it imports.
type Parsed = (Option<Arc<Sheet>>, Vec<usize>);

#[derive(Debug)]
pub struct Styles {
    dir: PathBuf,
    /// Sorted. Each is parsed as it is, and as under a media query.
    files: Vec<(String, [OnceLock<Parsed>; 2])>,
    /// By the hash of their text.
    inline: Mutex<HashMap<u64, Option<Arc<Sheet>>>>,
}

impl Styles {
    /// `files` are sorted.
    pub fn new(dir: &Path, files: Vec<String>) -> Self {
        Self {
            dir: dir.to_owned(),
            files: Vec::from_iter(files.into_iter().map(|file| (file, Default::default()))),
            inline: Mutex::default(),
        }
    }

    /// Those of a page, in the order of the cascade.
    pub fn of(
        &self,
        document: &Document,
        file: &str,
        head: &Head,
        addresses: &Addresses,
    ) -> Vec<Arc<Sheet>> {
        let mut page = PageSheets {
            styles: self,
            addresses,
            opened: Vec::new(),
            sheets: Vec::new(),
        };
        let mut resolver = addresses.resolver(file, head.base_href.as_deref());
        let mut locate = |href: &str| self.locate(href, &mut resolver);
        for node in document.root().descendants_among([Tag::Link, Tag::Style]) {
            // A sheet for readers without scripts, or for a template, is not the page's.
            if node
                .parent()
                .is_some_and(|outer| matches!(outer.tag(), Tag::Noscript | Tag::Template))
            {
                continue;
            }
            // A sheet that loads late is `media="print"` until then.
            let media = node
                .attr("media")
                .filter(|_| node.attr("onload").is_none())
                .unwrap_or("");
            if let Some(css) = node.first_child().and_then(Node::as_text) {
                let (sheet, imports) = self.inline(css, media);
                (imports.iter().filter_map(|href| locate(href)))
                    .for_each(|at| page.open(at, false));
                page.sheets.extend(sheet);
            } else if node.attr_has("rel", "stylesheet") || node.attr("as") == Some("style") {
                let is_conditional = node.attr_has("rel", "alternate")
                    || node.attr("disabled").is_some()
                    || !StyleSheet::is_for_every_screen(media);
                (node.attr("href").and_then(&mut locate).into_iter())
                    .for_each(|at| page.open(at, is_conditional));
            }
        }
        page.sheets
    }

    fn locate(&self, href: &str, resolver: &mut Resolver<'_>) -> Option<usize> {
        let path = resolver.path_in_site(href)?;
        self.files
            .binary_search_by_key(&path, |(file, _)| file)
            .ok()
    }

    /// With the addresses that it imports, which differ from page to page.
    fn inline(&self, css: &str, media: &str) -> (Option<Arc<Sheet>>, Vec<String>) {
        let key = xxh3_64_with_seed(css.as_bytes(), xxh3_64(media.as_bytes()));
        if let Some(known) = locked(&self.inline).get(&key) {
            return (known.clone(), Vec::new());
        }
        let (sheet, imports) = parse(css, !StyleSheet::is_for_every_screen(media));
        let mut kept = locked(&self.inline);
        if imports.is_empty() && kept.len() < MOST_KEPT {
            kept.insert(key, sheet.clone());
        }
        (sheet, imports)
    }
}

struct PageSheets<'p> {
    styles: &'p Styles,
    addresses: &'p Addresses,
    /// Each file counts once, which also ends a loop of imports.
    opened: Vec<usize>,
    sheets: Vec<Arc<Sheet>>,
}

impl PageSheets<'_> {
    fn open(&mut self, at: usize, is_conditional: bool) {
        if self.opened.contains(&at) || self.opened.len() >= MOST_SHEETS {
            return;
        }
        self.opened.push(at);
        let (styles, addresses) = (self.styles, self.addresses);
        let (file, parsed) = &styles.files[at];
        let (sheet, imports) = parsed[usize::from(is_conditional)].get_or_init(|| {
            let css = text_of(&styles.dir.join(file)).unwrap_or_default();
            let (sheet, imports) = parse(&css, is_conditional);
            let mut resolver = addresses.resolver(file, None);
            let imports = imports
                .iter()
                .filter_map(|href| styles.locate(href, &mut resolver));
            (sheet, imports.collect())
        });
        imports
            .iter()
            .for_each(|&import| self.open(import, is_conditional));
        self.sheets.extend(sheet.clone());
    }
}

fn parse(css: &str, is_conditional: bool) -> (Option<Arc<Sheet>>, Vec<String>) {
    let mut sheet = StyleSheet::parse(css, is_conditional);
    let imports = std::mem::take(&mut sheet.imports);
    (
        (!sheet.rules.is_empty()).then(|| Arc::new(Sheet::new(sheet))),
        imports,
    )
}
