//! Assembles each edition's index from its listed pages.

use foldhash::HashMap;

use super::configured::{self, OPTIONAL, fixed_group};
use super::editions::{Edition, Editions};
use super::file_names::FileNames;
use super::hierarchy::{Hierarchy, NodeId, folder_label};
use super::homonyms::Homonyms;
use super::junk::is_legal;
use super::order::Order;
use super::render::{Header, Line, push_link};
use super::split::{Index, Splitter, index_line};
use super::tree::{Grower, Item};
use super::{CONFIGURED, Entry, sections};
use crate::config::Settings;
use crate::error::Result;
use crate::extract::{PageId, one_line};
use crate::site::Site;
use crate::site::paths::slug_of;

/// What an edition calls itself.
pub struct Masthead {
    pub name: Option<String>,
    pub summary: Option<String>,
}

/// An edition that has listed pages.
#[derive(Debug)]
pub struct Volume {
    pub title: String,
    pub summary: Option<String>,
    pub index_path: String,
    pub full_path: String,
    /// In the order of the index.
    pub pages: Vec<PageId>,
}

pub struct Assembler<'s> {
    pub site: &'s Site,
    pub settings: &'s Settings,
    pub editions: &'s Editions,
    pub hierarchy: &'s Hierarchy,
    pub entries: &'s [Entry],
    /// By edition.
    pub mastheads: &'s [Masthead],
}

type Part<'s> = (&'s Edition, Volume);

impl Assembler<'_> {
    pub fn assemble(&self) -> Result<(Vec<Index>, Vec<Volume>)> {
        let mut names = FileNames::default();
        let mut parts = self.parts(&mut names);
        let order = Order::new(self.site, self.hierarchy);
        let label = |node| self.label(node);
        let grower = Grower {
            hierarchy: self.hierarchy,
            order: &order,
            label: &label,
            line: &|page| self.line(page),
        };
        let is_fixed = |page: PageId| {
            self.entries[page]
                .title
                .as_ref()
                .is_none_or(|title| title.source == CONFIGURED)
        };
        let homonyms = Homonyms {
            site: self.site,
            hierarchy: self.hierarchy,
            label: &label,
            is_fixed: &is_fixed,
        };
        let mut citations = vec![0; self.site.pages.len()];
        for cited in self
            .site
            .pages
            .iter()
            .flat_map(|page| page.facts.links.in_content())
        {
            citations[cited] += 1;
        }

        let mut indexes = Vec::new();
        for (position, linked) in linked_parts(&parts).iter().enumerate() {
            let items = self.items(&parts, position, linked, &grower)?;
            let items: Vec<&Item> = items.iter().collect();
            let (edition, volume) = &parts[position];
            let first_index = indexes.len();
            let mut splitter = Splitter {
                site: self.site,
                homonyms: &homonyms,
                words: edition.words(),
                site_name: &volume.title,
                most: self.settings.max_index_chars,
                citations: &citations,
                names: &mut names,
                indexes: &mut indexes,
            };
            splitter.lay_out(
                volume.index_path.clone(),
                &self.header(&parts[position], position == 0),
                edition.words().pages,
                &items,
            );
            parts[position].1.pages = match &indexes[first_index..] {
                [whole] => whole
                    .sections
                    .iter()
                    .flat_map(|section| &section.lines)
                    .filter_map(|line| line.page)
                    .collect(),
                _ => {
                    let items = sections::draft(&items, edition.words().pages, true)
                        .into_iter()
                        .flat_map(|section| section.items);
                    items
                        .flat_map(Item::lines)
                        .filter_map(|line| line.page)
                        .collect()
                }
            };
        }
        Ok((
            indexes,
            parts.into_iter().map(|(_, volume)| volume).collect(),
        ))
    }

    /// The editions with listed pages. The first of them is the root, wherever its pages lie.
    fn parts(&self, names: &mut FileNames) -> Vec<Part<'_>> {
        let config = &self.settings.config;
        let given_title = config
            .title
            .as_deref()
            .map(one_line)
            .filter(|title| !title.is_empty());
        let site_name = self
            .mastheads
            .iter()
            .find_map(|masthead| masthead.name.as_deref());
        let mut parts: Vec<Part<'_>> = Vec::new();
        for (edition, masthead) in self.editions.all.iter().zip(self.mastheads) {
            let pages: Vec<PageId> = edition
                .pages
                .iter()
                .copied()
                .filter(|&page| self.entries[page].left_out.is_none())
                .collect();
            if pages.is_empty() {
                continue;
            }
            let is_root = parts.is_empty();
            let name = given_title
                .as_deref()
                .or(masthead.name.as_deref())
                .or(site_name)
                .unwrap_or(self.site.addresses.base.host());
            let summary = config
                .summary
                .as_deref()
                .filter(|_| is_root)
                .map(one_line)
                .or(masthead.summary.clone());
            let folder = if is_root { "" } else { &edition.folder };
            let tag = format!(
                "{} v{}",
                edition.language,
                edition.version.as_deref().unwrap_or("")
            );
            let tag = tag.trim_end_matches(" v");
            let volume = Volume {
                title: if is_root || name.contains(&edition.label()) {
                    name.to_owned()
                } else {
                    format!("{name} ({})", edition.label())
                },
                summary: summary.filter(|summary| !summary.is_empty()),
                index_path: names.claim(folder, "llms", tag, true),
                full_path: names.claim(folder, "llms-full", tag, true),
                pages,
            };
            parts.push((edition, volume));
        }
        parts
    }

    fn header(&self, (edition, volume): &Part<'_>, is_root: bool) -> Header {
        let config = &self.settings.config;
        let base = &self.site.addresses.base;
        let given_intro = config
            .intro
            .as_deref()
            .map(str::trim)
            .filter(|intro| is_root && !intro.is_empty());
        let mut intro = given_intro.map_or_else(
            || base.join(if is_root { "" } else { &edition.folder }),
            |intro| intro.replace("\r\n", "\n"),
        );
        let is_in_full = |&page: &PageId| self.settings.is_in_full(&self.site.pages[page].file);
        if volume.pages.iter().any(is_in_full) {
            intro.push_str(if edition.words().code == "en" {
                "\n\nThe full text of these pages: "
            } else {
                "\n\n"
            });
            push_link(&mut intro, "llms-full.txt", &base.join(&volume.full_path));
        }
        Header {
            title: volume.title.clone(),
            summary: volume.summary.clone(),
            intro,
        }
    }

    /// Configured sections, then the site's own, then links to other editions, then `Optional`.
    fn items(
        &self,
        parts: &[Part<'_>],
        position: usize,
        linked: &[usize],
        grower: &Grower<'_>,
    ) -> Result<Vec<Item>> {
        let (edition, volume) = &parts[position];
        let mut by_section = vec![Vec::new(); self.settings.config.sections.len()];
        let (mut legal, mut rest) = (Vec::new(), Vec::new());
        for &page in &volume.pages {
            match configured::section_of(self.site, self.settings, page) {
                Some(section) => by_section[section].push(page),
                None if edition.home != Some(page)
                    && is_legal(&self.site.pages[page], self.entries[page].title_text()) =>
                {
                    legal.push(page)
                }
                None => rest.push(page),
            }
        }
        let in_order = |pages: &[PageId]| {
            let tree = grower.grow(pages, edition.home);
            tree.iter()
                .flat_map(Item::lines)
                .cloned()
                .collect::<Vec<_>>()
        };
        let (mut items, mut optional) =
            configured::groups(self.site, self.settings, position == 0, |section| {
                in_order(&by_section[section])
            })?;
        items.extend(grower.grow(&rest, edition.home));

        let (mut versions, mut languages) = (Vec::new(), Vec::new());
        for (other, volume) in linked.iter().map(|&other| &parts[other]) {
            let line = index_line(
                self.site,
                edition.words(),
                &other.label(),
                &volume.index_path,
                volume.pages.len(),
            );
            match other.language == edition.language {
                true => versions.push(line),
                false => languages.push(line),
            }
        }
        optional.extend(in_order(&legal));
        items.extend(fixed_group(edition.words().versions, versions));
        items.extend(fixed_group(edition.words().languages, languages));
        items.extend(fixed_group(OPTIONAL, optional));
        Ok(items)
    }

    fn line(&self, page: PageId) -> Line {
        let entry = &self.entries[page];
        let copy = entry
            .copy
            .as_ref()
            .filter(|_| self.settings.config.markdown);
        Line {
            title: entry
                .title
                .as_ref()
                .map_or_else(|| self.site.url(page), |title| title.text.clone()),
            url: copy.map_or_else(
                || self.site.url(page),
                |copy| self.site.addresses.base.join(copy),
            ),
            note: entry
                .description
                .as_ref()
                .map(|description| description.text.clone())
                .unwrap_or_default(),
            page: Some(page),
        }
    }

    /// A group's name in the navigation, else its page's title, else its folder's name.
    fn label(&self, node: NodeId) -> String {
        let title = self.entries.get(node).map_or("", |entry| {
            entry.part_name.as_deref().unwrap_or(entry.title_text())
        });
        match self.hierarchy.nodes[node]
            .label
            .as_deref()
            .unwrap_or(title)
            .trim_end_matches([':', ' '])
        {
            "" => folder_label(
                self.site
                    .pages
                    .get(node)
                    .map_or("", |page| slug_of(&page.file)),
            ),
            // Readers skip a section of this name, which the site did not ask for.
            OPTIONAL => format!("{OPTIONAL} …"),
            label => label.to_owned(),
        }
    }
}

/// By part, the parts that its index links to: the root to each language's first edition, and that
/// one to the language's others.
fn linked_parts(parts: &[Part<'_>]) -> Vec<Vec<usize>> {
    let mut linked = vec![Vec::new(); parts.len()];
    let mut firsts: HashMap<&str, usize> = HashMap::default();
    for (position, (edition, _)) in parts.iter().enumerate() {
        let first = *firsts.entry(&edition.language).or_insert(position);
        if position > 0 {
            linked[if first == position { 0 } else { first }].push(position);
        }
    }
    linked
}
