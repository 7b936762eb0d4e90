//! Where a link leads.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::config::BaseUrl;
use crate::extract::PageId;
use crate::output::{Build, Files, source_of_copy};
use crate::site::read_start;
use crate::util::limits::OPENING_BYTES;

pub enum Target {
    /// A page, or its Markdown copy.
    Page(PageId),
    /// Any other file, by its path in the site and its real one.
    File(String, PathBuf),
    /// A file that the build writes.
    Planned,
    /// A Markdown copy of a page that is gone.
    OrphanCopy,
    Missing,
    /// Beside the base on its host, though it would lead to something under the base.
    OutsideBase,
    /// On a development server, or at a private address.
    Local,
    Elsewhere,
}

pub struct Targets<'a> {
    build: Build<'a>,
    files: &'a Files,
    pages_by_copy: HashMap<&'a str, PageId>,
    planned: HashSet<&'a String>,
}

impl<'a> Targets<'a> {
    pub fn new(build: Build<'a>, files: &'a Files) -> Self {
        let copies = build.outline.copies.iter().enumerate();
        let copies = copies.filter_map(|(page, copy)| Some((copy.as_deref()?, page)));
        Self {
            build,
            files,
            pages_by_copy: copies.collect(),
            planned: HashSet::default(),
        }
    }

    /// As [`Targets::new`], but the build's files count as written.
    pub fn after_build(build: Build<'a>, files: &'a Files) -> Self {
        Self {
            planned: build.outline.output_paths(&build.settings.config).collect(),
            ..Self::new(build, files)
        }
    }

    pub fn of(&self, url: &Url) -> Target {
        let base = &self.build.site.addresses.base;
        if let Some(path) = base.path_under(url) {
            return self.at(path);
        }
        let path = percent_decode_str(url.path().trim_start_matches('/')).decode_utf8_lossy();
        let host = BaseUrl::parse(&url.origin().ascii_serialization());
        if host.is_ok_and(|host| host.is_local()) {
            Target::Local
        } else if base.shares_host(url)
            && !path.is_empty()
            && !matches!(self.at(path.into()), Target::Missing)
        {
            Target::OutsideBase
        } else {
            Target::Elsewhere
        }
    }

    fn at(&self, path: String) -> Target {
        if self.planned.contains(&path) {
            return Target::Planned;
        }
        let table = &self.build.site.addresses.table;
        let Some(real) = self.files.find(&path) else {
            return table.page(&path).map_or(Target::Missing, Target::Page);
        };
        let page = match path.strip_suffix(".md") {
            None => table.page(&path),
            Some(_) if let Some(&page) = self.pages_by_copy.get(path.as_str()) => Some(page),
            Some(stem) => match self.source_of_copy(&real) {
                Some(source) => {
                    return table.page(&source).map_or(Target::OrphanCopy, Target::Page);
                }
                None => table.page(stem),
            },
        };
        page.map_or(Target::File(path, real), Target::Page)
    }

    /// The path of the page that one of llmsgen's copies says it was made from.
    fn source_of_copy(&self, real: &Path) -> Option<String> {
        let opening = read_start(real, OPENING_BYTES).ok()?;
        let opening = String::from_utf8_lossy(&opening);
        let (source, _) = source_of_copy(&opening)?;
        self.build
            .site
            .addresses
            .base
            .path_under(&Url::parse(source).ok()?)
    }
}
