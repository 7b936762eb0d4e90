//! Tells an index of ours from one that the owner wrote or reworded.
//!
//! An index carries no mark of its writer. So it counts as ours only if the site accounts for each
//! of its lines, and replacing it can lose none of the owner's words.

use std::cell::OnceCell;

use foldhash::HashSet;
use pulldown_cmark::{Event, Parser};

use super::{Build, OwnFiles, route_of_copy};
use crate::curate::Reason;
use crate::index::{BASE_LINE, without_sizes};
use crate::output::{FileKind, compressed};
use crate::util::limits::PAGE_BYTES;
use crate::util::paths::{ROOT_INDEX, folder_of, is_output_name, without_compression};

/// A line of the form `- [title](url): note`.
pub struct Item<'i> {
    title: &'i str,
    pub url: &'i str,
    note: &'i str,
}

impl<'i> Item<'i> {
    pub fn parse(line: &'i str) -> Option<Self> {
        let (title, rest) = line.strip_prefix("- [")?.split_once("](")?;
        let (url, rest) = rest.split_once(')')?;
        let note = rest.strip_prefix(": ").or(rest.is_empty().then_some(""))?;
        Some(Self { title, url, note })
    }
}

impl OwnFiles<'_> {
    pub(super) fn is_our_index(&self, file: &str) -> bool {
        let text = without_sizes(&self.read(file, PAGE_BYTES));
        let planned = self.build.iter().flat_map(|build| &build.outline.indexes);
        let judge = Judge {
            own: self,
            planned: planned.flat_map(|index| index.text.lines()).collect(),
            full_words: OnceCell::new(),
            is_root: without_compression(file).unwrap_or(file) == ROOT_INDEX,
        };
        let mut blocks = text.split("\n## ");
        let header = blocks.next().unwrap_or("");
        let sections: Vec<&str> = blocks.collect();
        // Any hand-written index can link to pages that are gone, so those alone prove nothing.
        let mut items = text.lines().filter_map(Item::parse);
        let has_live_link = items.any(|item| !self.is_unlisted_page(item.url));
        let is_proven = has_live_link || !judge.is_root || judge.planned.is_empty();
        is_proven
            && !sections.is_empty()
            && judge.is_our_header(header)
            && sections.iter().all(|section| judge.is_our_section(section))
    }

    pub(super) fn lists_unlisted_page(&self, file: &str) -> bool {
        let text = self.read(file, PAGE_BYTES);
        let mut items = text.lines().filter_map(Item::parse);
        items.any(|item| self.is_unlisted_page(item.url))
    }

    /// The paths of the indexes and full files that an index links to.
    pub(super) fn text_files_linked_from(&self, file: &str) -> Vec<String> {
        let text = self.read(file, PAGE_BYTES);
        let links = text.split("](").skip(1);
        let urls = links.filter_map(|rest| Some(rest.split_once(')')?.0));
        let urls = urls.filter(|url| is_text_file(url));
        urls.flat_map(|url| self.paths_of(url)).collect()
    }

    /// Not a PDF or the like, which the owner may have added to the index.
    fn is_unlisted_page(&self, url: &str) -> bool {
        let is_asset = |path: String| {
            let is_page = |build: Build<'_>| build.site.addresses.table.page(&path).is_some();
            self.build.is_some_and(|build| {
                build.site.dir.join(&path).is_file() && !is_page(build) && !self.is_ours(&path)
            })
        };
        !is_text_file(url) && self.is_unlisted(url) && !self.paths_of(url).any(is_asset)
    }
}

struct Judge<'j> {
    own: &'j OwnFiles<'j>,
    /// The lines of the indexes that the build writes.
    planned: HashSet<&'j str>,
    full_words: OnceCell<String>,
    is_root: bool,
}

impl Judge<'_> {
    fn is_our_header(&self, header: &str) -> bool {
        let mut lines = header.lines().filter(|line| !line.is_empty());
        let is_sites = |line: &str| {
            // Only the top index has a title and a summary that an owner is likely to choose.
            !self.is_root || self.planned.contains(line) || self.is_said("index.md", &[line])
        };
        let has_title = lines
            .next()
            .is_some_and(|line| line.starts_with("# ") && is_sites(line));
        let (summary, intro): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("> "));
        let is_ours = |line: &&str| {
            let is_base = (line.strip_prefix(BASE_LINE)).is_some_and(|url| !url.contains(' '));
            let link = line
                .strip_suffix(')')
                .and_then(|line| line.rsplit_once("]("));
            let leads_to_ours = link.is_some_and(|(before, url)| {
                is_text_file(url)
                    && (!self.is_root
                        || before.ends_with("llms-full.txt")
                        || before.ends_with("(llms-full.txt)"))
            });
            is_base || leads_to_ours || self.planned.contains(line)
        };
        has_title
            && summary.into_iter().all(is_sites)
            && !intro.is_empty()
            && intro.iter().all(is_ours)
    }

    fn is_our_section(&self, section: &str) -> bool {
        let mut lines = section.lines().filter(|line| !line.is_empty());
        let heading = format!("## {}", lines.next().unwrap_or(""));
        // A section whose pages change may be renamed or dissolved.
        let mut has_lost_page = false;
        let is_ours = |line: &str| {
            self.planned.contains(line)
                || Item::parse(line).is_some_and(|item| {
                    let is_lost = self.own.is_unlisted_page(item.url) && !self.is_addition(&item);
                    has_lost_page |= is_lost || is_text_file(item.url);
                    is_lost || self.is_our_item(&item)
                })
        };
        lines.all(is_ours)
            && (!self.is_root
                || self.own.build.is_none()
                || has_lost_page
                || self.planned.contains(&*heading))
    }

    /// Whether the page is there and public, so that the owner may have added what we leave out.
    fn is_addition(&self, item: &Item<'_>) -> bool {
        let Some(Build { site, outline, .. }) = self.own.build else {
            return false;
        };
        let paths = self.own.paths_of(item.url);
        let pages = paths.filter_map(|path| site.addresses.table.page(&path));
        let mut left_out = pages.filter_map(|page| outline.exclusions[page].as_ref());
        left_out.any(|out| !out.reason.bars() && out.reason != Reason::Unlinked)
    }

    fn is_our_item(&self, item: &Item<'_>) -> bool {
        let mut paths = self.own.paths_of(item.url);
        paths.any(|path| {
            let words = [item.title, item.note];
            is_text_file(&path)
                || self.is_planned_elsewhere(&path, item)
                || self.is_said(&path, &words)
        })
    }

    /// Whether the build gives the page the same words, under another base or with another ending.
    fn is_planned_elsewhere(&self, path: &str, item: &Item<'_>) -> bool {
        let Some(build) = self.own.build else {
            return false;
        };
        let page = build.site.addresses.table.page(route_of_copy(path));
        let copy = page.and_then(|page| build.outline.copies[page].as_ref());
        let urls = [
            page.map(|page| build.site.url(page)),
            copy.map(|copy| build.site.addresses.base.join(copy)),
        ];
        let colon = if item.note.is_empty() { "" } else { ": " };
        let line = |url| format!("- [{}]({url}){colon}{}", item.title, item.note);
        (urls.into_iter().flatten()).any(|url| self.planned.contains(&*line(url)))
    }

    /// Whether a page had each sentence of these texts, by our old copy of it or the old full file.
    /// A run that writes no index has nothing else to go by, and asks the page itself too.
    fn is_said(&self, path: &str, texts: &[&str]) -> bool {
        let own = self.own;
        let is_copy = FileKind::of(path) == FileKind::Markdown && own.is_ours(path);
        let copy = is_copy.then(|| shown_words(&own.read(path, PAGE_BYTES)));
        let known = copy.as_ref().unwrap_or_else(|| {
            let full = || match own.is_ours("llms-full.txt") {
                true => shown_words(&own.read("llms-full.txt", PAGE_BYTES)),
                false => String::new(),
            };
            self.full_words.get_or_init(full)
        });
        let page = (self.planned.is_empty()).then(|| self.page_words(route_of_copy(path)));
        // Brackets and a colon set off what tells two pages of one title apart, such as the path.
        let sentences = texts.iter().flat_map(|text| text.split(". "));
        let sentences = sentences.flat_map(|text| text.split(['(', ':']));
        let sentences = sentences.map(|text| words(&htmlize::unescape(text)));
        let mut sentences = sentences.filter(|sentence| !sentence.is_empty());
        sentences.all(|sentence| (page.iter().chain([known])).any(|all| all.contains(&sentence)))
    }

    fn page_words(&self, route: &str) -> String {
        let dir = (self.own.build).map_or(self.own.folder, |build| &build.site.dir);
        let files = [
            dir.join(format!("{route}.html")),
            dir.join(route).join("index.html"),
        ];
        let read = |file| compressed::read_unpacked(file, PAGE_BYTES);
        words(&htmlize::unescape(
            files
                .iter()
                .map(|file| read(file.as_path()))
                .collect::<String>(),
        ))
    }
}

fn is_text_file(url: &str) -> bool {
    url.ends_with(".txt") && is_output_name(&url[folder_of(url).len()..])
}

/// The [`words`] of Markdown, less the targets of its links.
fn shown_words(markdown: &str) -> String {
    let shown = Parser::new(markdown).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(words(&text)),
        _ => None,
    });
    shown.collect()
}

/// A text's letters and digits, which neither markup nor escapes change.
fn words(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}
