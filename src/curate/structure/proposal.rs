//! A tree that one source offers for the site's pages.

use crate::extract::PageId;
use crate::index::contents::{Kind, Source};

/// The trees of one source, the best fitting first.
pub struct Offer<'s> {
    /// From 0 to 1.
    pub trust: f64,
    /// With less, the offer is not used at all.
    pub least_coverage: f64,
    pub trees: Vec<Proposal<'s>>,
}

pub struct Proposal<'s> {
    pub source: Source,
    /// Each group before what is in it.
    pub entries: Vec<Placement<'s>>,
    /// Runs of entries in reading order.
    pub orders: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
pub struct Placement<'s> {
    /// `None` at the top.
    pub parent: Option<usize>,
    pub key: Key<'s>,
    /// May be empty.
    pub name: &'s str,
    pub kind: Kind,
    /// Whether the source knows that nothing stands above an entry at its top.
    pub is_rooted: bool,
}

/// What makes the entries of two proposals one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'s> {
    Page(PageId),
    /// A folder, which is its index page if it has one.
    Folder(&'s str),
    /// A folder whose index page is only one of the pages in it.
    Around(&'s str),
    /// Its name, within its parent.
    Name,
}

impl<'s> Proposal<'s> {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            entries: Vec::new(),
            orders: Vec::new(),
        }
    }

    pub fn add(&mut self, parent: Option<usize>, key: Key<'s>, name: &'s str) -> usize {
        self.entries.push(Placement {
            parent,
            key,
            name,
            kind: Kind::Chapters,
            is_rooted: true,
        });
        self.entries.len() - 1
    }
}
