//! Names the files that are written. No two names differ only in case, as some file systems
//! would make them one file.

use foldhash::{HashMap, HashSet};

use crate::config::CopyNames;
use crate::extract::PageId;
use crate::site::Site;
use crate::site::paths::{folder_of, without_extension};

#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
    /// By name, the last number tried after it, so that many namesakes take linear time.
    numbers: HashMap<String, usize>,
}

impl FileNames {
    /// `{stem}.txt` in the folder if `is_plain` and that is free, else a name made from the label.
    pub fn claim(&mut self, folder: &str, stem: &str, label: &str, is_plain: bool) -> String {
        // A nested index must not pass for llms-full.txt, nor for a numbered part of it.
        let is_usable = |word: &&str| {
            (1..24).contains(&word.len()) && !word.to_ascii_lowercase().contains("full")
        };
        let words: Vec<&str> = label
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(is_usable)
            .take(4)
            .collect();
        let slug = if words.is_empty() {
            "part".to_owned()
        } else {
            words.join("-").to_ascii_lowercase()
        };
        let plain = is_plain.then(|| format!("{folder}{stem}.txt"));
        let named = format!("{folder}{stem}-{slug}");
        let names = plain.into_iter().chain([format!("{named}.txt")]);
        self.first_free(names, &format!("{named}-"), ".txt")
    }

    /// The first free one of `names`, or else of `{start}2{end}`, `{start}3{end}` and so on.
    fn first_free(
        &mut self,
        mut names: impl Iterator<Item = String>,
        start: &str,
        end: &str,
    ) -> String {
        if let Some(name) = names.find(|name| self.taken.insert(name.to_lowercase())) {
            return name;
        }
        let number = self.numbers.entry(start.to_lowercase()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{start}{number}{end}");
            if self.taken.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
}

/// By page: the path of its Markdown copy, if it is listed.
pub fn copies(
    site: &Site,
    style: CopyNames,
    is_listed: impl Fn(PageId) -> bool,
) -> Vec<Option<String>> {
    let mut copies = vec![None; site.pages.len()];
    let mut names = FileNames::default();
    let moves_up = |page: PageId| {
        let folder = folder_of(&site.pages[page].file);
        style == CopyNames::Folder
            && !folder.is_empty()
            && site.addresses.table.index_of(folder) == Some(page)
    };
    let mut pages: Vec<PageId> = site.ids().filter(|&page| is_listed(page)).collect();
    // `guide.html` has the first claim to `guide.md`.
    pages.sort_by_cached_key(|&page| (moves_up(page), !site.pages[page].file.ends_with(".html")));
    for page in pages {
        let file = &site.pages[page].file;
        let by_folder =
            moves_up(page).then(|| format!("{}.md", folder_of(file).trim_end_matches('/')));
        let usual = [without_extension(file), file]
            .into_iter()
            .map(|stem| format!("{stem}.md"));
        copies[page] = Some(names.first_free(
            by_folder.into_iter().chain(usual),
            &format!("{file}."),
            ".md",
        ));
    }
    copies
}
