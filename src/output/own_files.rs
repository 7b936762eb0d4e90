//! Tells llmsgen's files by their names and their text, for when the manifest does not.

mod index;

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use foldhash::HashSet;
use url::Url;

use super::page_text::{source_in_full, source_of_copy, source_of_full};
use super::store::{Owner, Store};
use super::{FileKind, button, compressed};
use crate::config::{BaseUrl, Settings};
use crate::curate::Outline;
use crate::index::BASE_LINE;
use crate::site::Site;
use crate::util::limits;
use crate::util::paths::{
    BUTTON_SCRIPT, ROOT_INDEX, folder_of, without_compression, without_page_ending,
};

/// A larger number at the end of a full file's name is a year or a date, and no part of ours.
const MOST_PARTS: u32 = 999;

/// A build's decisions. `clean` has none.
#[derive(Clone, Copy)]
pub struct Build<'b> {
    pub site: &'b Site,
    pub settings: &'b Settings,
    pub outline: &'b Outline,
}

/// What is known about a folder before anything in it changes.
pub struct OwnFiles<'o> {
    pub folder: &'o Path,
    /// The files named like outputs, and their compressed twins, sorted.
    pub texts: &'o [String],
    build: Option<Build<'o>>,
    /// The site's base URL, and those that earlier runs wrote under.
    bases: Vec<BaseUrl>,
    planned: HashSet<&'o str>,
    /// The nested indexes and full files that the folder's indexes link to.
    linked: HashSet<String>,
}

impl<'o> OwnFiles<'o> {
    pub fn for_build(folder: &'o Path, texts: &'o [String], build: Build<'o>) -> Self {
        Self::new(folder, texts, Some(&build.site.addresses.base), Some(build))
    }

    pub fn new(
        folder: &'o Path,
        texts: &'o [String],
        base: Option<&BaseUrl>,
        build: Option<Build<'o>>,
    ) -> Self {
        let planned = build.iter().flat_map(|build| {
            let paths = build.outline.output_paths(&build.settings.config);
            paths.map(String::as_str)
        });
        let mut own = Self {
            folder,
            texts,
            build,
            bases: base.into_iter().cloned().collect(),
            planned: planned.collect(),
            linked: HashSet::default(),
        };
        let (home, root) = (own.opening("index.md"), own.opening(ROOT_INDEX));
        let of_home = source_of_copy(&home).map(|(page, _)| page);
        let of_root = root.lines().find_map(|line| line.strip_prefix(BASE_LINE));
        let earlier = of_home.into_iter().chain(of_root);
        (own.bases).extend(earlier.filter_map(|url| BaseUrl::parse(url).ok()));
        let indexes = texts
            .iter()
            .filter(|path| FileKind::of(path) == FileKind::Index);
        own.linked = indexes
            .flat_map(|path| own.text_files_linked_from(path))
            .collect();
        own
    }

    /// Has the store take over the files that are ours though it has no record of them, and the
    /// edited ones that hold a page which is no longer listed.
    pub fn claim(&self, store: &mut Store) {
        let has_manifest = store.has_records();
        for path in (self.texts.iter()).filter(|path| without_compression(path).is_none()) {
            let kind = FileKind::of(path);
            let is_claimed = match store.has_record(path) {
                true if kind == FileKind::Index => false,
                true if kind == FileKind::Markdown && self.planned.contains(&**path) => false,
                true => {
                    store.owner(path) == Owner::Foreign
                        && self.is_ours(path)
                        && self.holds_unlisted_page(path)
                }
                // A manifest that lacks the top index shows that the owner has taken it over.
                false if path == ROOT_INDEX && has_manifest => false,
                false => self.is_ours(path),
            };
            if is_claimed {
                store.adopt(path);
            }
        }
    }

    /// Whether a file, compressed or not, has both our form and the name that we would give it.
    /// Under any other name, it is the owner who put it there.
    pub fn is_ours(&self, file: &str) -> bool {
        let path = without_compression(file).unwrap_or(file);
        match FileKind::of(path) {
            FileKind::Markdown => {
                let opening = self.opening(file);
                let pages = source_of_copy(&opening).map(|(page, _)| self.paths_of(page));
                (pages.into_iter().flatten()).any(|page| route(&page) == route_of_copy(path))
            }
            FileKind::Full => {
                let first = first_part(path);
                let opening = self.opening(file);
                let pages = source_of_full(&opening).map(|page| self.paths_of(page));
                pages.into_iter().flatten().any(|page| {
                    let folder = folder_of(path).trim_end_matches('/');
                    let is_usual = first.ends_with("llms-full.txt") && page.starts_with(folder);
                    is_usual || self.is_expected(&first)
                })
            }
            FileKind::Script => path == BUTTON_SCRIPT && button::is_script(&self.opening(file)),
            _ => {
                let writes_index = (self.build).is_none_or(|build| !build.settings.config.no_index);
                writes_index
                    && (path == ROOT_INDEX || self.is_expected(path))
                    && self.is_our_index(file)
            }
        }
    }

    /// Whether a file of ours has the text or the title of a page that the build does not list.
    pub fn holds_unlisted_page(&self, file: &str) -> bool {
        match FileKind::of(without_compression(file).unwrap_or(file)) {
            FileKind::Markdown => {
                source_of_copy(&self.opening(file)).is_some_and(|(page, _)| self.is_unlisted(page))
            }
            FileKind::Full => {
                let text = compressed::open(&self.folder.join(file));
                let most = limits::UNPACKED_BYTES;
                let lines = text.map(|text| BufReader::new(text.take(most)).lines());
                let mut lines = lines.into_iter().flatten().map_while(std::io::Result::ok);
                // The contents stand before the first page, and name those of further parts too.
                let mut is_in_contents = true;
                lines.any(|line| {
                    let source = source_in_full(&line);
                    is_in_contents &= source.is_none();
                    let named = index::Item::parse(&line).filter(|_| is_in_contents);
                    (source.or(named.map(|item| item.url)))
                        .is_some_and(|page| self.is_unlisted(page))
                })
            }
            _ => self.lists_unlisted_page(file),
        }
    }

    /// Whether a URL is that of a page which the build lists.
    pub fn is_listed(&self, url: &str) -> bool {
        let Some(Build { site, outline, .. }) = self.build else {
            return false;
        };
        let table = &site.addresses.table;
        let page = |path: String| {
            table
                .page(&path)
                .or_else(|| table.page(route_of_copy(&path)))
        };
        (self.paths_of(url).filter_map(page)).any(|page| outline.exclusions[page].is_none())
    }

    /// Whether a URL is in the site, and the build lists no page there.
    fn is_unlisted(&self, url: &str) -> bool {
        self.build.is_some() && self.paths_of(url).next().is_some() && !self.is_listed(url)
    }

    pub fn is_planned(&self, path: &str) -> bool {
        self.planned.contains(path)
    }

    fn is_expected(&self, path: &str) -> bool {
        self.is_planned(path) || self.linked.contains(path)
    }

    /// A URL's path in the folder, under each base that it may have been written with.
    fn paths_of(&self, url: &str) -> impl Iterator<Item = String> + use<'_, 'o> {
        let url = Url::parse(url).ok();
        (self.bases.iter()).filter_map(move |base| base.path_under(url.as_ref()?))
    }

    pub fn opening(&self, file: &str) -> String {
        self.read(file, limits::OPENING_BYTES)
    }

    /// Empty unless it is one of `texts`, which are plain files inside the folder.
    fn read(&self, file: &str, most: usize) -> String {
        match self.texts.binary_search_by_key(&file, String::as_str) {
            Ok(_) => compressed::read_unpacked(&self.folder.join(file), most),
            Err(_) => String::new(),
        }
    }
}

/// What all spellings of a page's path share: `a` for `a.html`, `a/` and `a/index.html`.
fn route(path: &str) -> &str {
    let path = without_page_ending(path).unwrap_or(path);
    let (folder, name) = path.split_at(folder_of(path).len());
    let path = if name.eq_ignore_ascii_case("index") {
        folder
    } else {
        path
    };
    path.trim_end_matches('/')
}

/// The route of the page whose copy may be called `a.md`, `a.html.md` or `a.html.2.md`.
fn route_of_copy(path: &str) -> &str {
    let stem = path.strip_suffix(".md").unwrap_or(path);
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let page = (unnumbered.strip_suffix('.')).filter(|page| without_page_ending(page).is_some());
    route(page.unwrap_or(stem))
}

/// `llms-full.txt` for `llms-full-2.txt`.
fn first_part(path: &str) -> String {
    let numbered = path.trim_end_matches(".txt").rsplit_once('-');
    match numbered.map(|(stem, number)| (stem, number.parse())) {
        Some((stem, Ok(2..=MOST_PARTS))) => format!("{stem}.txt"),
        _ => path.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_of_a_copy_has_its_pages_route() {
        for (copy, page) in [
            ("index.md", ""),
            ("index.html.md", ""),
            ("a/index.md", "a/"),
            ("a/index.md", "a"),
            ("a.md", "a/"),
            ("a.htm.md", "a.htm"),
            ("A.HTML.2.md", "A.HTML"),
            ("v1.2.md", "v1.2"),
            ("a.md.md", "a.md/"),
        ] {
            assert_eq!(route_of_copy(copy), route(page), "{copy}");
        }
        for copy in ["a.2.md", "old/a.md", "a-old.md"] {
            assert_ne!(route_of_copy(copy), route("a.html"), "{copy}");
        }
    }
}
