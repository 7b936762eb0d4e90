//! The paths by which a page's file can be addressed.

use foldhash::HashMap;

use crate::extract::PageId;

/// The folder of a file, with its last slash; empty at the top.
pub fn folder_of(file: &str) -> &str {
    &file[..file.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The folder around a folder.
pub fn parent_of(folder: &str) -> &str {
    folder_of(folder.trim_end_matches('/'))
}

/// A folder's own name.
pub fn name_of(folder: &str) -> &str {
    folder[parent_of(folder).len()..].trim_end_matches('/')
}

/// The folders that hold a file, from its own up to the top.
pub fn folders_around(file: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(file)), |folder| {
        (!folder.is_empty()).then(|| parent_of(folder))
    })
}

pub fn without_extension(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn is_index_name(file: &str) -> bool {
    without_extension(file)[folder_of(file).len()..].eq_ignore_ascii_case("index")
}

/// The path that people know a page by: `a/b` for both `a/b.html` and `a/b/index.html`.
pub fn route_of(file: &str) -> &str {
    if is_index_name(file) {
        folder_of(file).trim_end_matches('/')
    } else {
        without_extension(file)
    }
}

/// The last segment of a page's route.
pub fn slug_of(file: &str) -> &str {
    let route = route_of(file);
    &route[folder_of(route).len()..]
}

/// The deepest folder that holds all the files or folders.
pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a str>) -> &'a str {
    let narrow = |mut common: &'a str, folder: &'a str| {
        while !folder.starts_with(common) {
            common = parent_of(common);
        }
        common
    };
    paths
        .into_iter()
        .map(folder_of)
        .reduce(narrow)
        .unwrap_or("")
}

/// Finds a page by any of its paths, as a static host would.
#[derive(Debug, Default)]
pub struct PathTable {
    /// With each page, whether that path has the `.html`; `None` for a folder's index.
    pages: HashMap<Box<str>, (u32, Option<bool>)>,
}

impl PathTable {
    pub fn new(files: &[String]) -> Self {
        let mut table = Self::default();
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

    pub fn page(&self, path: &str) -> Option<PageId> {
        self.lookup(path).map(|(page, _)| page)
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
