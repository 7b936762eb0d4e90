//! Learns a site's theme: the text that stands at the same place on most of its pages.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::html::{Document, Node, Tag};

/// Fewer pages than this can share text by chance.
const LEAST_PAGES: usize = 3;

#[derive(Debug, Default)]
pub struct Theme {
    marks: HashSet<u64>,
}

/// What one page tells about the theme.
#[derive(Debug)]
pub struct ThemeSample {
    /// Versions and copies of a page share a name, and count once.
    name: String,
    language: String,
    layout: u64,
    marks: Vec<u64>,
}

impl ThemeSample {
    pub fn of(document: &Document, name: &str) -> Self {
        let body = document.body();
        let mut places = vec![0; document.node_count()];
        let mut marks = Vec::new();
        let is_code =
            |node: Node<'_>| matches!(node.tag(), Tag::Pre | Tag::Script | Tag::Style | Tag::Svg);
        for node in body.descendants_without(is_code) {
            let outer = node.parent().map_or(0, |parent| places[parent.index()]);
            match node.as_text().map(str::trim_ascii) {
                Some("") => {}
                Some(text) => marks.push(mark(outer, text)),
                None => places[node.index()] = place(outer, node),
            }
        }
        marks.sort_unstable();
        marks.dedup();
        let frame = body.children().filter(|child| child.tag().is_block());
        Self {
            name: name.to_owned(),
            language: document
                .root()
                .attr("lang")
                .unwrap_or("")
                .to_ascii_lowercase(),
            layout: frame.fold(0, |layout, child| {
                place(layout ^ xxh3_64(child.class().as_bytes()), child)
            }),
            marks,
        }
    }
}

impl Theme {
    /// One site can have several themes and languages, so each group of like pages votes apart.
    pub fn learn<'a>(samples: impl IntoIterator<Item = &'a ThemeSample>) -> Self {
        let mut seen = HashSet::default();
        let mut groups: HashMap<_, Vec<&ThemeSample>> = HashMap::default();
        for sample in samples
            .into_iter()
            .filter(|sample| !sample.marks.is_empty())
        {
            if seen.insert((&sample.language, &sample.name)) {
                for layout in [None, Some(sample.layout)] {
                    groups
                        .entry((&sample.language, layout))
                        .or_default()
                        .push(sample);
                }
            }
        }
        let mut marks = HashSet::default();
        for group in groups.values() {
            let mut counts: HashMap<u64, usize> = HashMap::default();
            for &mark in group.iter().flat_map(|sample| &sample.marks) {
                *counts.entry(mark).or_default() += 1;
            }
            let needed = LEAST_PAGES.max(group.len().div_ceil(2));
            marks.extend(
                counts
                    .into_iter()
                    .filter(|&(_, count)| count >= needed)
                    .map(|(mark, _)| mark),
            );
        }
        Self { marks }
    }

    /// `text` is trimmed, and `place` is its parent's.
    #[inline]
    pub(super) fn has(&self, place: u64, text: &str) -> bool {
        self.marks.contains(&mark(place, text))
    }
}

/// An element's place is the chain of tags that leads to it from the body, whose place is 0.
#[inline]
pub(super) fn place(outer: u64, element: Node<'_>) -> u64 {
    (outer.rotate_left(5) ^ element.tag() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn mark(place: u64, text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), place)
}
