//! Learns a site's theme from a sample of its pages: the templates, and the text that repeats in them.

mod sampled;
mod slot;
mod templates;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use sampled::host_of;
pub use slot::path_hash;
pub use templates::Layout;

use super::markup::is_plain_block;
use super::sizes::LINE_CHARS;
use crate::html::{Document, Node, Tag};
use crate::text::length;
use sampled::{SampledTree, is_far_inside};
use slot::Slot;
use templates::{LEAST_PAGES, Templates};

/// An author may well put one paragraph or picture on fewer pages than this.
const MANY_PAGES: usize = 5;
const BUCKETS: usize = 1 << 14;

#[derive(Debug, Default)]
pub struct Theme {
    /// By [`text_hash`], each text that half of some group of pages have at the same path, and
    /// whether nearly all of the group have it.
    repeated: HashMap<u64, bool>,
    /// By [`bucket`]: whether any repeated text falls into it. This spares most texts the hashing.
    buckets: Vec<bool>,
    templates: Templates,
    /// The hosts that most pages link to, as they do to the site's own.
    hosts: HashSet<String>,
    /// How many different pages it was learned from.
    pages: usize,
}

/// What one page tells about the theme.
#[derive(Debug)]
pub struct ThemeSample {
    /// Equal for the versions and copies of a page, which count once.
    identity: u64,
    language: String,
    /// A hash of the tags and classes of the body's children.
    outline: u64,
    /// The hashes of its texts and pictures, each with whether an author may well repeat such a thing.
    texts: Vec<(u64, bool)>,
    tree: SampledTree,
}

/// The pages of one language that vote together.
#[derive(PartialEq, Eq, Hash)]
enum Group {
    All,
    Outline(u64),
    Template(Slot),
}

impl ThemeSample {
    /// `name` is that of the page's file, or of its folder for an index.
    pub fn of(document: &Document, name: &str) -> Self {
        let body = document.body();
        let mut paths = vec![0; document.node_count()];
        let mut texts = Vec::new();
        let is_code =
            |node: Node<'_>| matches!(node.tag(), Tag::Pre | Tag::Script | Tag::Style | Tag::Svg);
        for node in body.descendants_without(|node| is_code(node) || is_far_inside(node)) {
            let outer = paths[node.parent_index()];
            match node.is(Tag::Text).then(|| node.trimmed_text()) {
                Some("") => {}
                Some(text) => {
                    let is_prose = node.parent().is_some_and(is_plain_block)
                        && length(text) >= LINE_CHARS as usize;
                    texts.push((text_hash(outer, text.as_bytes()), is_prose))
                }
                None => {
                    paths[node.index()] = path_hash(outer, node);
                    texts.extend(
                        picture_name(node).map(|name| (text_hash(outer, name.as_bytes()), true)),
                    );
                }
            }
        }
        texts.sort_unstable();
        texts.dedup();
        let language = document.root().attr("lang").unwrap_or("");
        let blocks = body.children().filter(|child| child.tag().is_block());
        Self {
            identity: identity(document, name),
            language: language.to_ascii_lowercase(),
            outline: blocks.fold(0, |outline, child| {
                path_hash(outline ^ xxh3_64(child.class().as_bytes()), child)
            }),
            texts,
            tree: SampledTree::of(document),
        }
    }
}

/// A hash of a page's name, its first headings, and its title up to the site's name or version.
fn identity(document: &Document, name: &str) -> u64 {
    let first = |tag| {
        document
            .root()
            .descendants_among([tag])
            .next()
            .map(Node::raw_text)
    };
    let title = first(Tag::Title).unwrap_or_default();
    let title = title.split(['|', '—', '–', '·', ':']).next().unwrap_or("");
    let title = title.split(" - ").next().map(str::to_owned);
    let parts = [title, first(Tag::H1), first(Tag::H2)]
        .into_iter()
        .flatten();
    parts.fold(xxh3_64(name.as_bytes()), |seed, part| {
        let part = part.replace(|c: char| !c.is_alphanumeric(), "");
        xxh3_64_with_seed(part.as_bytes(), seed)
    })
}

impl Theme {
    /// One site can have several themes and languages, so each group of like pages votes apart.
    pub fn learn<'a>(samples: impl IntoIterator<Item = &'a ThemeSample>) -> Self {
        let mut samples: Vec<_> = samples.into_iter().collect();
        samples.retain(|sample| !sample.texts.is_empty());
        samples.sort_by_key(|sample| (sample.identity, &sample.language));
        samples.dedup_by_key(|sample| (sample.identity, &sample.language));
        let trees = Vec::from_iter(samples.iter().map(|sample| (sample.identity, &sample.tree)));
        let (templates, text_boxes) = Templates::learn(&trees);

        let mut groups: HashMap<_, Vec<&ThemeSample>> = HashMap::default();
        let mut hosts: HashMap<&String, usize> = HashMap::default();
        for (sample, text_box) in samples.iter().zip(text_boxes) {
            let kinds = [Group::All, Group::Outline(sample.outline)];
            for kind in kinds.into_iter().chain(text_box.map(Group::Template)) {
                let group = groups.entry((&sample.language, kind)).or_default();
                group.push(sample);
            }
            for host in &sample.tree.hosts {
                *hosts.entry(host).or_default() += 1;
            }
        }
        hosts.retain(|_, count| 2 * *count >= samples.len());
        let many = MANY_PAGES.min(samples.len());
        let repeated = groups
            .par_iter()
            .flat_map_iter(|(_, group)| repeated_in(group, many));
        let mut theme = Self {
            repeated: HashMap::default(),
            buckets: vec![false; BUCKETS],
            templates,
            hosts: hosts.into_keys().cloned().collect(),
            pages: samples.len(),
        };
        for (hash, is_everywhere) in repeated.collect::<Vec<_>>() {
            *theme.repeated.entry(hash).or_default() |= is_everywhere;
            theme.buckets[hash as usize % BUCKETS] = true;
        }
        theme
    }

    /// Whether the site has enough pages to compare.
    pub(super) fn is_known(&self) -> bool {
        self.pages >= LEAST_PAGES
    }

    pub(super) fn is_of_one_page(&self) -> bool {
        self.pages <= 1
    }

    pub(super) fn layout_of<'a>(&self, body: Node<'a>) -> Option<Layout<'a>> {
        self.templates.layout_of(body)
    }

    /// Whether a trimmed text repeats on other pages, in a parent with this [`path_hash`].
    #[inline(always)]
    pub(super) fn has(&self, path: u64, text: &[u8]) -> bool {
        self.buckets.get(bucket(path, text)) == Some(&true)
            && self.repeated.contains_key(&text_hash(path, text))
    }

    /// Whether a node is a picture that many pages have there, such as a logo.
    pub(super) fn has_picture(&self, node: Node<'_>) -> bool {
        picture_name(node)
            .zip(node.parent())
            .is_some_and(|(name, parent)| self.has(Slot::of(parent).path, name.as_bytes()))
    }

    /// Whether an element opens with text that nearly all pages of some group have there.
    pub(super) fn is_on_every_page(&self, element: Node<'_>) -> bool {
        let mut nodes = std::iter::once(element).chain(element.descendants());
        let first = nodes.find(|node| !node.trimmed_text().is_empty());
        let hash = |text: Node<'_>| {
            Some(text_hash(
                Slot::of(text.parent()?).path,
                text.trimmed_bytes(),
            ))
        };
        first
            .and_then(hash)
            .is_some_and(|hash| self.repeated.get(&hash) == Some(&true))
    }

    /// Whether a link leads to the site itself, or to another that its theme links to.
    pub(super) fn is_familiar(&self, href: &str) -> bool {
        host_of(href).is_none_or(|host| self.hosts.contains(host))
    }
}

/// The texts that half of a group's pages have, each with whether nearly all have it.
fn repeated_in(group: &[&ThemeSample], many: usize) -> impl Iterator<Item = (u64, bool)> + use<> {
    let mut counts: HashMap<(u64, bool), usize> = HashMap::default();
    for &text in group.iter().flat_map(|sample| &sample.texts) {
        *counts.entry(text).or_default() += 1;
    }
    let half = LEAST_PAGES.max(group.len().div_ceil(2));
    let nearly_all = (group.len() * 9).div_ceil(10).max(many);
    counts.retain(|&(_, may_be_authors), &mut count| {
        count >= half && (count >= many || !may_be_authors)
    });
    counts
        .into_iter()
        .map(move |((hash, _), count)| (hash, count >= nearly_all))
}

/// A picture's path, as it is from any folder. A bare name such as `cover.jpg` may be each page's
/// own, and a lazy image has only a placeholder there.
fn picture_name(node: Node<'_>) -> Option<&str> {
    let src = node
        .is(Tag::Img)
        .then(|| node.attr("src"))
        .flatten()
        .filter(|_| !node.has_data())?;
    (src.starts_with('/') || src.starts_with("../") || src.contains("://"))
        .then(|| src.trim_start_matches(['.', '/']))
}

/// Identifies a text at a path. Its last bits are the text's [`bucket`].
#[inline]
fn text_hash(path: u64, text: &[u8]) -> u64 {
    let hash = xxh3_64_with_seed(text, path);
    hash - hash % BUCKETS as u64 + bucket(path, text) as u64
}

/// A rough hash that needs only the text's length.
#[inline]
fn bucket(path: u64, text: &[u8]) -> usize {
    ((path >> 40) as usize + text.len()) % BUCKETS
}
