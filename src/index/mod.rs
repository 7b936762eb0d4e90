//! Lays a site's contents out as sections, nested indexes and text.

pub mod contents;
mod edits;
mod file_names;
mod homonyms;
mod pieces;
mod pointer;
mod render;
mod sections;
mod shortened;
mod sizes;
mod split;

use std::cmp::Reverse;

use foldhash::HashMap;

pub use edits::{Edited, Edits, Move, TopSection, edit};
pub use file_names::FileNames;
pub use render::{Header, Section, push_list, render};
pub use sizes::{note_size, without_sizes};
pub use split::Index;

use crate::config::BaseUrl;
use crate::index::contents::{Contents, EditionContents, Item, OPTIONAL, Page};
use crate::vocab::Words;
use render::push_link;
use sections::Draft;
use split::Splitter;

/// How the paragraph after the summary opens, unless the owner gives one.
pub const BASE_LINE: &str = "Base URL: ";

/// What an edition is called, and what its files hold.
#[derive(Debug)]
pub struct EditionFiles {
    /// What `[edition]` calls it.
    pub edition: String,
    pub name: String,
    /// The name, with the language or the version where that is needed.
    pub title: String,
    pub summary: Option<String>,
    pub index_path: String,
    pub full_path: String,
    /// In the order of the index.
    pub pages: Vec<usize>,
    /// The same pages, the most important first.
    pub by_importance: Vec<usize>,
    pub full_sections: Vec<FullSection>,
}

/// The file that holds the text of one section's pages.
#[derive(Debug)]
pub struct FullSection {
    pub name: String,
    pub path: String,
    pub pages: Vec<usize>,
}

/// The indexes of at most `most` characters each, the root first, and the files of each edition.
/// None takes the name of one of the `folders`.
pub fn lay_out(
    contents: &Contents,
    base: &BaseUrl,
    most: usize,
    folders: &[String],
) -> (Vec<Index>, Vec<EditionFiles>) {
    let editions = &contents.editions;
    let mut names = FileNames::beside(folders);
    let name = |(at, edition)| name_files(edition, at == 0, &mut names);
    let mut files: Vec<EditionFiles> = editions.iter().enumerate().map(name).collect();
    let mut indexes = Vec::new();
    for (at, linked) in linked_editions(editions).into_iter().enumerate() {
        let (edition, first_index) = (&editions[at], indexes.len());
        let words = Words::of(&edition.language);
        let link = |&other: &usize| {
            let (edition, url) = (&editions[other], base.join(&files[other].index_path));
            // The owner's edits make a group of the loose pages, whose name tells nothing.
            let loose = &Words::of(&edition.language).pages;
            let items = edition.items.iter().flat_map(|item| match item {
                Item::Group(group) if group.name == *loose => &group.items[..],
                _ => std::slice::from_ref(item),
            });
            let items: Vec<&Item> = items.collect();
            pointer::pointer(
                &label(edition),
                url,
                None,
                &items,
                files[other].pages.len(),
                words,
            )
        };
        let is_version = |&other: &usize| editions[other].language == edition.language;
        let (versions, languages): (Vec<_>, Vec<_>) = linked.into_iter().partition(is_version);
        let closing = [
            Item::fixed(&words.versions, versions.iter().map(link).collect()),
            Item::fixed(&words.languages, languages.iter().map(link).collect()),
            Item::fixed(OPTIONAL, edition.optional.clone()),
        ];
        let mut items: Vec<&Item> = edition
            .items
            .iter()
            .chain(closing.iter().flatten())
            .collect();
        items.sort_by_key(|item| matches!(item, Item::Group(group) if group.name == OPTIONAL));
        let mut splitter = Splitter {
            base,
            words,
            site_name: &files[at].title,
            most: room_beside_sizes(edition, most),
            names: &mut names,
            indexes: &mut indexes,
        };
        let header = header(edition, &files[at], base);
        let path = &files[at].index_path;
        let shorten = |item| splitter.shorten(path, item);
        let short: Vec<_> = items.iter().copied().map(shorten).collect();
        let shown = (items.iter().zip(&short))
            .map(|(item, short)| short.as_ref().map_or(*item, |(short, _)| short));
        splitter.lay_out(path.clone(), &header, &words.pages, &Vec::from_iter(shown));
        for (_, whole) in short.into_iter().flatten() {
            let header = splitter.nested_header(whole.label, &header, path);
            splitter.lay_out(whole.path, &header, whole.label, &whole.items);
        }
        files[at].pages = match &indexes[first_index..] {
            [whole] => whole
                .sections
                .iter()
                .flat_map(|(_, pages)| pages)
                .map(|page| page.0)
                .collect(),
            _ => {
                let drafts = sections::draft(&items, &words.pages, true);
                let items = drafts.into_iter().flat_map(|section| section.items);
                items.flat_map(Item::pages).map(|page| page.id).collect()
            }
        };
    }
    (indexes, files)
}

/// What `take` makes of each section that an edition's top index would have.
fn top_sections<T>(
    edition: &EditionContents,
    is_root: bool,
    base: &BaseUrl,
    most: usize,
    take: impl Fn(&Draft<'_>) -> T,
) -> Vec<T> {
    let (mut names, words) = (FileNames::default(), Words::of(&edition.language));
    let files = name_files(edition, is_root, &mut names);
    let optional = Item::fixed(OPTIONAL, edition.optional.clone());
    let items: Vec<&Item> = edition.items.iter().chain(&optional).collect();
    let splitter = Splitter {
        base,
        words,
        site_name: &files.title,
        most: room_beside_sizes(edition, most),
        names: &mut names,
        indexes: &mut Vec::new(),
    };
    let header = header(edition, &files, base);
    let whole = splitter.whole(&files.index_path, &header, &words.pages, &items);
    let drafts = sections::draft(&items, &words.pages, whole.is_some());
    drafts.iter().map(take).collect()
}

/// The version, or else the language in its own words.
fn label(edition: &EditionContents) -> String {
    let tag = &edition.language;
    match (&edition.version, Words::known(tag)) {
        (Some(version), _) => version.clone(),
        (None, Some(words)) if Words::exactly(tag).is_some() => words.name.clone(),
        (None, Some(words)) => format!("{}, {tag}", words.name),
        (None, None) => tag.clone(),
    }
}

fn name_files(edition: &EditionContents, is_root: bool, names: &mut FileNames) -> EditionFiles {
    let tag = match &edition.version {
        Some(version) => format!("{} v{version}", edition.language),
        None => edition.language.clone(),
    };
    let links = edition
        .items
        .iter()
        .flat_map(Item::links)
        .chain(&edition.optional);
    EditionFiles {
        edition: edits::edition_of(edition),
        name: edition.name.clone(),
        title: match label(edition) {
            label if is_root || edition.name.contains(&label) => edition.name.clone(),
            label => format!("{} ({label})", edition.name),
        },
        summary: edition.summary.clone(),
        index_path: names.claim(&edition.folder, "llms", &tag, true),
        full_path: names.claim(&edition.folder, "llms-full", &tag, true),
        pages: links
            .filter_map(|link| Some(link.page.as_ref()?.id))
            .collect(),
        by_importance: by_importance(edition),
        full_sections: (edition.full_sections.iter())
            .map(|(name, pages)| FullSection {
                name: name.clone(),
                path: names.claim(&edition.folder, "llms-full", &file_label(name), false),
                pages: pages.clone(),
            })
            .collect(),
    }
}

/// What is optional comes last, and before that the posts, the newest first. Other pages go by
/// their distance from the home page, and then by their order.
fn by_importance(edition: &EditionContents) -> Vec<usize> {
    let is_optional = |item: &Item| matches!(item, Item::Group(group) if group.name == OPTIONAL);
    let items = edition.items.iter();
    let pages = items.flat_map(|item| item.pages().map(move |page| (is_optional(item), page)));
    let optional = edition
        .optional
        .iter()
        .filter_map(|link| Some((true, link.page.as_deref()?)));
    let mut pages: Vec<(bool, &Page)> = pages.chain(optional).collect();
    pages.sort_by_key(|&(is_optional, page)| {
        let posted = page.is_post.then_some(Reverse(page.date));
        (is_optional, posted, page.depth)
    });
    pages.into_iter().map(|(_, page)| page.id).collect()
}

fn room_beside_sizes(edition: &EditionContents, most: usize) -> usize {
    let links = usize::from(edition.has_full) + edition.full_sections.len();
    most.saturating_sub(links * sizes::SIZE_CHARS).max(most / 2)
}

/// A number at the end of a full file's name means a further part.
fn file_label(section: &str) -> String {
    match section.chars().rfind(|c| c.is_alphanumeric()) {
        Some(last) if last.is_ascii_digit() => format!("{section} section"),
        _ => section.to_owned(),
    }
}

fn header(edition: &EditionContents, files: &EditionFiles, base: &BaseUrl) -> Header {
    let base_line = || format!("{BASE_LINE}{}", base.join(&edition.folder));
    let mut intro = edition.intro.clone().unwrap_or_else(base_line);
    if edition.has_full {
        intro += &format!("\n\n{}", Words::of(&edition.language).full);
        push_link(&mut intro, "llms-full.txt", &base.join(&files.full_path));
    }
    for (at, FullSection { name, path, .. }) in files.full_sections.iter().enumerate() {
        intro += if at == 0 { "\n\n" } else { ", " };
        let title = format!("{name} (llms-full.txt)");
        push_link(&mut intro, &title, &base.join(path));
    }
    Header {
        title: files.title.clone(),
        summary: files.summary.clone(),
        intro,
    }
}

/// By edition, those that its index links to: the root to each language's first, and that one to
/// the language's others.
fn linked_editions(editions: &[EditionContents]) -> Vec<Vec<usize>> {
    let mut linked = vec![Vec::new(); editions.len()];
    let mut firsts: HashMap<&str, usize> = HashMap::default();
    for (position, edition) in editions.iter().enumerate() {
        let first = *firsts.entry(&edition.language).or_insert(position);
        if position > 0 {
            linked[if first == position { 0 } else { first }].push(position);
        }
    }
    linked
}
