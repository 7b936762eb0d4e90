//! Short hashes of class names, by which most style rules are ruled out without reading a string.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::{Document, Node};

const BITS: usize = 10;
const VALUES: usize = 1 << BITS;
/// How many hashes an element keeps. Those of further classes are worked out when asked for.
const KEPT: usize = 3;
const HAS_MORE: u32 = 1 << 31;

/// Never 0, which stands for no class.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ClassHash(usize);

/// The hashes of the first classes in a list.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ClassHashes(u32);

/// A set of classes that may seem to hold others too.
pub(super) struct ClassSet([bool; VALUES]);

/// By class, the nodes of a page from its first element to the end of its last, or more.
pub struct ClassExtents([(u32, u32); VALUES]);

impl ClassHash {
    pub fn of(class: &str) -> Self {
        Self(1 + (xxh3_64(class.as_bytes()) % (VALUES as u64 - 1)) as usize)
    }

    /// `false` if the element lacks the class.
    #[inline]
    pub fn may_be_on(self, element: Node<'_>) -> bool {
        any_hash(element, |hash| hash == self)
    }
}

impl ClassHashes {
    pub const NONE: Self = Self(0);

    pub fn of(list: &str) -> Self {
        let mut hashes = list.split_ascii_whitespace().map(ClassHash::of);
        let kept = hashes.by_ref().take(KEPT);
        let packed = kept.fold(0, |all, hash| all << BITS | hash.0 as u32);
        Self(packed | hashes.next().map_or(0, |_| HAS_MORE))
    }
}

impl Default for ClassSet {
    fn default() -> Self {
        Self([false; VALUES])
    }
}

impl ClassExtents {
    pub fn of(document: &Document) -> Self {
        let mut extents = [(u32::MAX, 0); VALUES];
        for element in document.nodes(0..document.node_count()) {
            let mut add = |hash: ClassHash| {
                let (start, end) = &mut extents[hash.0 % VALUES];
                *start = (*start).min(element.index() as u32);
                *end = (*end).max(element.end() as u32);
                false
            };
            let ClassHashes(mut packed) = element.class_flags().hashes;
            if packed & HAS_MORE != 0 {
                any_further(element, &mut add);
                packed &= !HAS_MORE;
            }
            while packed != 0 {
                add(ClassHash(packed as usize % VALUES));
                packed >>= BITS;
            }
        }
        Self(extents)
    }

    /// `None` if the page lacks the class, even if it has another with the same hash.
    pub fn get_checked(&self, document: &Document, class: &str) -> Option<Range<usize>> {
        let hash = ClassHash::of(class);
        let has_it = |node: Node<'_>| hash.may_be_on(node) && node.has_class(class);
        Some(self.get(hash)).filter(|it| !it.is_empty() && document.nodes(it.clone()).any(has_it))
    }

    /// Empty if the page lacks the class.
    #[inline]
    pub fn get(&self, hash: ClassHash) -> Range<usize> {
        let (start, end) = self.0[hash.0 % VALUES];
        start as usize..end as usize
    }
}

impl ClassSet {
    #[inline]
    pub fn insert(&mut self, hash: ClassHash) {
        self.0[hash.0 % VALUES] = true;
    }

    /// `false` if the element has none of these classes.
    #[inline(always)]
    pub fn may_meet(&self, element: Node<'_>) -> bool {
        any_hash(element, |hash| self.0[hash.0 % VALUES])
    }
}

/// Tests all kept hashes, empty ones too, as a branch on their number is often mispredicted.
#[inline(always)]
fn any_hash(element: Node<'_>, mut test: impl FnMut(ClassHash) -> bool) -> bool {
    let ClassHashes(packed) = element.class_flags().hashes;
    let kept = |at: usize| ClassHash((packed as usize >> (at * BITS)) % VALUES);
    (0..KEPT).fold(false, |any, at| any | test(kept(at)))
        || (packed & HAS_MORE != 0 && any_further(element, &mut test))
}

#[inline(never)]
fn any_further(element: Node<'_>, test: &mut dyn FnMut(ClassHash) -> bool) -> bool {
    element.classes().skip(KEPT).map(ClassHash::of).any(test)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::html::{Tag, parse};

    #[test]
    fn every_class_is_found_wherever_it_stands_in_its_list() {
        let document = parse("<p class='a b c d  e'>One<b>two</b>".into()).unwrap();
        let first = |tag| document.body().descendants_among([tag]).next().unwrap();
        let page = ClassExtents::of(&document);
        for hash in ["a", "b", "c", "d", "e"].map(ClassHash::of) {
            let mut only = ClassSet::default();
            only.insert(hash);
            assert!(
                page.get(hash).contains(&first(Tag::B).index()) && hash.may_be_on(first(Tag::P))
            );
            assert!(only.may_meet(first(Tag::P)) && !only.may_meet(first(Tag::B)));
        }
        assert!(page.get(ClassHash::of("f")).is_empty());
    }
}
