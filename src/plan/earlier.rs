//! Which pages the index has gained and lost since an earlier output.

use std::collections::BTreeSet;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};
use serde::Serialize;
use url::Url;

use super::Plan;
use crate::config::BaseUrl;
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::extract::PageId;
use crate::index::BASE_LINE;
use crate::site::read_start;
use crate::util::limits::PAGE_BYTES;
use crate::util::paths::{ROOT_INDEX, folder_of, is_output_name};

/// How the listed pages differ from those of an earlier output. Both lists are sorted.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PageChanges {
    /// The files of the pages that are listed now, and were not.
    pub added: Vec<String>,
    /// The files of those that no longer are. A page that is gone has the path that it was linked by.
    pub removed: Vec<String>,
}

impl Plan {
    /// Compares with the indexes in the folder `earlier`, or with that llms.txt and those beside it.
    /// They may have another base URL. If they are the ones that [`Plan::write`] replaces, call
    /// this first.
    pub fn changes_since(&self, earlier: &Path) -> Result<PageChanges> {
        let root = if earlier.is_dir() {
            earlier.join(ROOT_INDEX)
        } else {
            earlier.to_owned()
        };
        let (mut waiting, stated) = links_in(&root)?;
        let base = stated.unwrap_or_else(|| self.likeliest_base(&waiting));
        let (mut before, mut gone) = (BTreeSet::new(), BTreeSet::new());
        let mut seen = BTreeSet::from([ROOT_INDEX.to_owned()]);
        let table = &self.site.addresses.table;
        while let Some(url) = waiting.pop() {
            let Some(path) = base
                .path_under(&url)
                .filter(|path| seen.insert(path.clone()))
            else {
                continue;
            };
            let name = &path[folder_of(&path).len()..];
            let is_text = name.ends_with(".txt") && is_output_name(name);
            // Another site's index lists pages that are not ours to compare.
            if is_text
                && !name.starts_with("llms-full")
                && !self.site.is_in_inner_site(&path)
                && !path.contains("..")
            {
                waiting.extend(links_in(&root.with_file_name(&path))?.0);
            } else if let Some(page) = table.page_or_original(&path) {
                before.insert(page);
            } else if !is_text && (name.ends_with(".md") || !self.site.dir.join(&path).is_file()) {
                gone.insert(path);
            }
        }
        let is_listed = |page: &PageId| self.outline.exclusions[*page].is_none();
        let file = |page: PageId| self.site.pages[page].file.clone();
        let added = self
            .site
            .ids()
            .filter(|page| is_listed(page) && !before.contains(page));
        gone.extend(
            before
                .iter()
                .copied()
                .filter(|page| !is_listed(page))
                .map(file),
        );
        Ok(PageChanges {
            added: added.map(file).collect(),
            removed: gone.into_iter().collect(),
        })
    }

    /// Of our base and the folders of the first link, the one under which most links lead to pages.
    fn likeliest_base(&self, links: &[Url]) -> BaseUrl {
        let (own, table) = (&self.site.addresses.base, &self.site.addresses.table);
        let first = links
            .iter()
            .find(|url| url.has_host())
            .map_or("", Url::as_str);
        let folders = first.match_indices('/').map(|(at, _)| &first[..=at]);
        let bases = folders.filter_map(|folder| BaseUrl::parse(folder).ok());
        let pages = |base: &BaseUrl| {
            let paths = links.iter().filter_map(|url| base.path_under(url));
            paths
                .filter(|path| table.page_or_original(path).is_some())
                .count()
        };
        bases
            .chain([own.clone()])
            .max_by_key(pages)
            .unwrap_or_else(|| own.clone())
    }
}

/// The links in an index's sections, and what its `Base URL:` line names.
fn links_in(index: &Path) -> Result<(Vec<Url>, Option<BaseUrl>)> {
    let bytes = read_start(index, PAGE_BYTES).map_err(|error| {
        let cause = format!("cannot read this index of the earlier output ({})", error.kind());
        let fix = "Give --since the folder of an earlier build, with its llms.txt and the indexes nested in it.";
        Error::new(ErrorKind::Io, cause, fix).in_file(index)
    })?;
    let text = crate::html::decode(&bytes).text;
    let (header, sections) = text.split_at(text.find("\n## ").unwrap_or(text.len()));
    if !header.trim_start().starts_with("# ") {
        let cause = "this is no llms.txt, as it has no title";
        let fix = "Give --since the folder of an earlier build, or its llms.txt.";
        return Err(Error::new(ErrorKind::Io, cause, fix).in_file(index));
    }
    let links = Parser::new(sections).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Url::parse(&dest_url).ok(),
        _ => None,
    });
    let base = header.lines().find_map(|line| line.strip_prefix(BASE_LINE));
    Ok((
        links.collect(),
        base.and_then(|url| BaseUrl::parse(url.trim()).ok()),
    ))
}
