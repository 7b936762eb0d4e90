//! A first look at a fixed sample of pages, for what must be known before any page is read in full.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::budget::LARGE_BYTES;
use super::load::{Loaded, load};
use crate::extract::{Head, PageId, Theme, ThemeSample};
use crate::html::{Document, Tag};
use crate::text::is_phrase;
use crate::util::paths::{folder_of, slug_of};
use crate::util::sync::locked;
use crate::vocab::Phrase;
use crate::vocab::names::PAGINATION;

/// Pages drawn from the whole site.
const SAMPLE: usize = 32;
/// Further pages from each top folder, which may have a theme or a language of its own.
const SAMPLE_PER_FOLDER: usize = 6;
const FOLDERS_SAMPLED: usize = 24;
/// What is learned from a page is held until all are read, and is several times its size. So the
/// sample is thinned to this much HTML, though not to fewer than [`LEAST_SAMPLE`] pages.
const SAMPLE_BYTES: u64 = 12 * 1024 * 1024;
const LEAST_SAMPLE: usize = 5;

pub struct Survey {
    pub theme: Theme,
    /// The canonical links and og:urls of the sampled pages.
    pub own_urls: Vec<(PageId, String)>,
    /// The sampled pages that are not large, so that they need not be parsed again.
    pub parsed: Mutex<HashMap<PageId, Loaded>>,
}

pub fn survey(root: &Path, files: &[String], home: Option<PageId>) -> Survey {
    let parsed = Mutex::new(HashMap::default());
    let look = |page: PageId| {
        let loaded = load(&root.join(&files[page])).ok()?;
        let document = &loaded.document;
        let head = Head::read(document);
        let is_listed = !head.noindex && !is_utility(&files[page], &head, document);
        let urls = [head.canonical, head.og_url].into_iter().flatten();
        let urls = Vec::from_iter(urls.map(|url| (page, url)));
        let sample = || ThemeSample::of(document, slug_of(&files[page]));
        let seen = head
            .refresh
            .is_none()
            .then(|| ((sample(), is_listed), urls));
        if loaded.length < LARGE_BYTES {
            locked(&parsed).insert(page, loaded);
        }
        seen
    };
    let (mut samples, urls): (Vec<_>, Vec<_>) =
        without_large(root, files, sample(files, home), home)
            .into_par_iter()
            .with_max_len(1)
            .filter_map(look)
            .unzip();
    // A staging site says `noindex` on every page, and its owner may have them listed all the same.
    if samples.iter().any(|&(_, is_listed)| is_listed) {
        samples.retain(|&(_, is_listed)| is_listed);
    }
    Survey {
        theme: Theme::learn(samples.iter().map(|(sample, _)| sample)),
        own_urls: urls.concat(),
        parsed,
    }
}

/// Whether a page is plainly an error page, or a print view that repeats the text of several others.
fn is_utility(file: &str, head: &Head, document: &Document) -> bool {
    let mut names = folder_of(file).split('/').chain([slug_of(file)]);
    let is_gathering = || {
        document
            .body()
            .descendants_among([Tag::H1])
            .nth(1)
            .is_some()
    };
    is_phrase(slug_of(file), Phrase::NotFound)
        || is_phrase(&head.title, Phrase::NotFound)
        || (names.any(|name| is_phrase(name, Phrase::Print))
            && (file.starts_with('_') || is_gathering()))
}

fn sample(files: &[String], home: Option<PageId>) -> Vec<PageId> {
    // A blog may have more lists than posts, and it is the posts' template that matters.
    let is_list = |folder: &str| {
        folder.split('/').any(|name| {
            name == PAGINATION
                || (is_phrase(name, Phrase::Taxonomy) && !is_phrase(name, Phrase::Archive))
        })
    };
    let all: Vec<PageId> = (0..files.len()).collect();
    let all: Vec<PageId> = all
        .chunk_by(|&a, &b| folder_of(&files[a]) == folder_of(&files[b]))
        .filter(|pages| !is_list(folder_of(&files[pages[0]])))
        .flatten()
        .copied()
        .collect();
    let mut folders: BTreeMap<&str, Vec<PageId>> = BTreeMap::new();
    for (page, file) in files.iter().enumerate() {
        folders
            .entry(file.split_once('/').map_or("", |(top, _)| top))
            .or_default()
            .push(page);
    }
    let mut folders: Vec<Vec<PageId>> = folders.into_values().collect();
    folders.sort_by_key(|pages| std::cmp::Reverse(pages.len()));
    let by_folder = folders
        .iter()
        .take(FOLDERS_SAMPLED)
        .flat_map(|pages| draw(files, pages, SAMPLE_PER_FOLDER));
    let mut pages: Vec<PageId> = draw(files, &all, SAMPLE)
        .chain(by_folder)
        .chain(home)
        .collect();
    pages.sort_unstable();
    pages.dedup();
    pages
}

/// A huge page says no more about the theme than another, and is parsed again later. The home page
/// stays, as it may be the only one that names the site's address.
fn without_large(
    root: &Path,
    files: &[String],
    mut pages: Vec<PageId>,
    home: Option<PageId>,
) -> Vec<PageId> {
    const USUAL_BYTES: u64 = 100_000;
    let size = |page: &PageId| {
        root.join(&files[*page])
            .metadata()
            .map_or(0, |file| file.len())
    };
    let mut sizes: Vec<u64> = pages.iter().map(size).collect();
    sizes.sort_unstable();
    let most = USUAL_BYTES.max(3 * sizes.get(sizes.len() / 2).unwrap_or(&0));
    pages.retain(|page| Some(*page) != home && size(page) <= most);
    let bytes: u64 = sizes.iter().filter(|&&size| size <= most).sum();
    let room = (pages.len() as u64 * SAMPLE_BYTES / bytes.max(1)) as usize;
    let mut pages: Vec<PageId> = draw(files, &pages, room.max(LEAST_SAMPLE))
        .chain(home)
        .collect();
    pages.sort_unstable();
    pages
}

/// Picks pages by the hash of their path, so that a new page displaces at most one of them.
fn draw(files: &[String], pages: &[PageId], most: usize) -> impl Iterator<Item = PageId> + use<> {
    let hashed = |&page: &PageId| (xxh3_64(files[page].as_bytes()), page);
    let mut pages = Vec::from_iter(pages.iter().map(hashed));
    if most < pages.len() {
        pages.select_nth_unstable(most);
    }
    pages.into_iter().take(most).map(|(_, page)| page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_page_changes_the_sample_by_no_more_than_itself() {
        let files = Vec::from_iter((0..500).map(|number| format!("notes/{number:03}.html")));
        let names = |files: &[String]| {
            Vec::from_iter(sample(files, None).iter().map(|&at| files[at].clone()))
        };
        let (before, after) = (names(&files[1..]), names(&files));
        assert!(before.iter().filter(|name| !after.contains(name)).count() <= 1);
    }
}
