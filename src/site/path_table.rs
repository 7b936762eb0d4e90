//! The paths by which a page's file can be addressed.

use foldhash::HashMap;

use crate::extract::PageId;
use crate::util::paths::{folder_of, is_index_name, route_of, without_extension};

/// Finds a page by any of its paths, as a static host would.
#[derive(Debug, Default)]
pub struct PathTable {
    /// With each page, whether that path has the `.html`; `None` for a folder's index.
    pages: HashMap<Box<str>, (u32, Option<bool>)>,
    page_count: usize,
}

impl PathTable {
    pub fn new(files: &[String]) -> Self {
        let mut table = Self {
            page_count: files.len(),
            ..Self::default()
        };
        table.pages.reserve(2 * files.len());
        // Where `index.html` and `index.htm` both exist, the folder is the former's.
        let mut by_rank: Vec<(usize, &str)> =
            files.iter().map(String::as_str).enumerate().collect();
        by_rank.sort_by_key(|(_, file)| {
            !(file.ends_with(".html") && (!is_index_name(file) || file.ends_with("index.html")))
        });
        let mut add = |path: &str, page: usize, has_extension| {
            table
                .pages
                .entry(path.into())
                .or_insert((page as u32, has_extension));
        };
        for &(page, file) in &by_rank {
            add(file, page, (!is_index_name(file)).then_some(true));
        }
        for &(page, file) in &by_rank {
            add(
                without_extension(file),
                page,
                (!is_index_name(file)).then_some(false),
            );
        }
        for &(page, file) in by_rank.iter().filter(|(_, file)| is_index_name(file)) {
            add(folder_of(file), page, None);
            add(route_of(file), page, None);
        }
        table
    }

    /// `path` is relative to the site's folder, and not percent-encoded.
    #[inline]
    pub fn lookup(&self, path: &str) -> Option<(PageId, Option<bool>)> {
        let found = self.pages.get(path).copied();
        let found = found.or_else(|| {
            self.pages
                .get(path.strip_suffix('/')?)
                .map(|&(page, _)| (page, None))
        });
        found.map(|(page, has_extension)| (page as PageId, has_extension))
    }

    pub fn page_count(&self) -> usize {
        self.page_count
    }

    pub fn page(&self, path: &str) -> Option<PageId> {
        self.lookup(path).map(|(page, _)| page)
    }

    /// The page at a path, or the one that a `.md` there is named after.
    pub fn page_or_original(&self, path: &str) -> Option<PageId> {
        self.page(path).or_else(|| {
            let stem = path.strip_suffix(".md")?;
            (self.page(&format!("{stem}.html"))).or_else(|| self.page(stem))
        })
    }

    /// The index page of a folder, which is given with its last slash.
    pub fn index_of(&self, folder: &str) -> Option<PageId> {
        self.pages.get(folder).map(|&(page, _)| page as PageId)
    }

    /// The path in a page's URL. `is_bare` says that the site leaves out `.html`.
    pub fn public_path<'a>(&self, page: PageId, file: &'a str, is_bare: bool) -> &'a str {
        let bare = file
            .strip_suffix(".html")
            .filter(|bare| is_bare && self.page(bare) == Some(page));
        match self.index_of(folder_of(file)) == Some(page) {
            true => folder_of(file),
            false => bare.unwrap_or(file),
        }
    }
}
