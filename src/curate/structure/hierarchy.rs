//! The tree that proposals are joined into.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::order::weight_of;
use super::proposal::{Key, Offer, Placement, Proposal};
use crate::curate::nav::Labels;
use crate::curate::reason::Reason;
use crate::curate::scope::Scope;
use crate::curate::wording::Wording;
use crate::extract::PageId;
use crate::index::contents::{Kind, Source};
use crate::text::{is_phrase, sentence_case, without_ornaments};
use crate::util::paths::{name_of, slug_of};
use crate::vocab::Phrase;

/// Nothing is nested deeper.
const DEEPEST: usize = 16;
/// How many orders a node remembers its place in.
pub const ORDERS_KEPT: usize = 8;

pub type NodeId = usize;

/// A page, a group, or a page that heads a group.
pub struct Node<'s> {
    pub key: Key<'s>,
    pub parent: Option<NodeId>,
    /// What placed it; `None` until something has.
    pub source: Option<Source>,
    /// What first put anything in it.
    pub filled_by: Option<Source>,
    pub kind: Kind,
    name: &'s str,
    /// Orders that hold it, the most trusted first, each with its place there.
    pub places: Vec<(usize, usize)>,
}

pub struct Hierarchy<'s> {
    pub nodes: Vec<Node<'s>>,
    scope: &'s Scope<'s>,
    labels: &'s Labels<'s>,
    wording: &'s Wording,
    by_key: HashMap<Key<'s>, NodeId>,
    by_name: HashMap<(Option<NodeId>, String), NodeId>,
    /// The weight of each order that has been taken in.
    pub orders: Vec<usize>,
}

impl<'s> Hierarchy<'s> {
    /// The best offer leads, and each of the others places only what those before it missed.
    /// `ranked` has their positions, the best first.
    pub fn join(
        scope: &'s Scope<'s>,
        labels: &'s Labels<'s>,
        wording: &'s Wording,
        offers: &[Offer<'s>],
        ranked: &[usize],
    ) -> Self {
        let mut hierarchy = Self::new(scope, labels, wording);
        let mut nodes = vec![Vec::new(); offers.len()];
        for &at in ranked {
            nodes[at] = offers[at]
                .trees
                .iter()
                .map(|tree| hierarchy.adopt(tree))
                .collect();
            hierarchy.join_folder_pages();
        }
        // A top bar places no page and yet gives the best order, so orders go by trust alone.
        for (offer, nodes) in offers.iter().zip(&nodes) {
            for (tree, nodes) in offer.trees.iter().zip(nodes) {
                tree.orders.iter().for_each(|order| {
                    hierarchy.add_order(tree.source, order.iter().map(|&entry| nodes[entry]))
                });
            }
        }
        hierarchy
    }

    fn new(scope: &'s Scope<'s>, labels: &'s Labels<'s>, wording: &'s Wording) -> Self {
        let (by_key, by_name) = Default::default();
        let mut hierarchy = Self {
            nodes: Vec::new(),
            scope,
            labels,
            wording,
            by_key,
            by_name,
            orders: Vec::new(),
        };
        for &page in &scope.pages {
            let node = hierarchy.node(None, Key::Page(page), "");
            hierarchy.nodes[node].source = scope.editions.is_home(page).then_some(Source::Home);
        }
        hierarchy
    }

    /// The node of a listed page.
    pub fn of(&self, page: PageId) -> NodeId {
        self.by_key[&Key::Page(page)]
    }

    /// What a menu calls a listed page.
    pub fn label(&self, page: PageId) -> Option<&'s str> {
        let label = Some(self.nodes[self.of(page)].name).filter(|name| !name.is_empty());
        label.or(self.labels.to_page(page))
    }

    pub fn is_placed_by_menu_or_date(&self, page: PageId) -> bool {
        let source = self.nodes[self.of(page)].source;
        source.is_some_and(|source| source.is_menu() || source == Source::Posts)
    }

    fn is_loose(&self, page: PageId) -> bool {
        let node = &self.nodes[self.of(page)];
        node.source.is_none() && node.filled_by.is_none()
    }

    /// The groups around a node, the innermost first.
    pub fn above(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.nodes[node].parent, |&node| self.nodes[node].parent)
    }

    /// Places whatever the proposal holds that has no place yet. Returns the node of each entry.
    fn adopt(&mut self, proposal: &Proposal<'s>) -> Vec<NodeId> {
        let agreed = self.agreed_groups(proposal);
        // By entry: its own node, and the one that takes what is in it.
        let mut nodes: Vec<(NodeId, NodeId)> = Vec::with_capacity(proposal.entries.len());
        for (at, entry) in proposal.entries.iter().enumerate() {
            let parent = entry.parent.map(|parent| nodes[parent].1);
            let node = self.node(parent, entry.key, entry.name);
            let known = &mut self.nodes[node];
            // A trail or a list repeats a page's title, where a menu has the owner's word for it.
            let is_named_by_menu = matches!(entry.key, Key::Page(page) if !proposal.source.is_menu()
                && proposal.source != Source::Posts && self.labels.to_page(page).is_some());
            if known.name.is_empty() && !is_named_by_menu {
                known.name = entry.name;
            }
            if known.filled_by.is_none() {
                known.kind = entry.kind;
            }
            // A group that another source knows under its own name goes on under that one.
            let twin = agreed
                .get(&at)
                .copied()
                .filter(|_| known.filled_by.is_none());
            match twin {
                Some(twin) => self.place(node, Some(twin), Source::Neighbours),
                None if parent.is_some() || entry.is_rooted => {
                    let is_beside = entry
                        .parent
                        .is_some_and(|parent| nodes[parent].0 != nodes[parent].1);
                    self.place(
                        node,
                        parent,
                        if is_beside {
                            Source::Neighbours
                        } else {
                            proposal.source
                        },
                    )
                }
                None => {}
            }
            nodes.push((node, twin.unwrap_or(node)));
        }
        nodes.into_iter().map(|(node, _)| node).collect()
    }

    fn add_order(&mut self, source: Source, order: impl Iterator<Item = NodeId>) {
        for (place, node) in order.enumerate() {
            let places = &mut self.nodes[node].places;
            places.extend((places.len() < ORDERS_KEPT).then_some((self.orders.len(), place)));
        }
        self.orders.push(weight_of(source));
    }

    /// Puts a folder's own page in the group that holds all of that folder, and nothing else.
    fn join_folder_pages(&mut self) {
        let scope = self.scope;
        let mut folders: BTreeMap<NodeId, Vec<&str>> = BTreeMap::new();
        for &page in &scope.pages {
            let group = self.nodes[self.of(page)].parent;
            if let Some(group) = group.filter(|&group| self.nodes[group].key == Key::Name) {
                folders.entry(group).or_default().push(scope.folder(page));
            }
        }
        for (group, held) in folders {
            let is_whole = held.iter().all(|folder| *folder == held[0])
                && held.len() == scope.size_of(held[0]);
            let page = scope.page_of(held[0]).filter(|_| is_whole);
            if let Some(page) = page.filter(|&page| scope.has(page) && self.is_loose(page)) {
                self.place(self.of(page), Some(group), Source::Neighbours);
            }
        }
    }

    /// For each of a proposal's groups, the one in which most of its placed pages already stand.
    fn agreed_groups(&self, proposal: &Proposal<'s>) -> HashMap<usize, NodeId> {
        let mut votes: HashMap<(usize, Option<NodeId>), usize> = HashMap::default();
        let mut voters: HashMap<usize, usize> = HashMap::default();
        for entry in &proposal.entries {
            let known = self.by_key.get(&entry.key).map(|&node| &self.nodes[node]);
            if let (
                Placement {
                    parent: Some(group),
                    key: Key::Page(_),
                    ..
                },
                Some(known),
            ) = (entry, known)
                && known.source.is_some()
            {
                *votes.entry((*group, known.parent)).or_default() += 1;
                *voters.entry(*group).or_default() += 1;
            }
        }
        let won = votes
            .into_iter()
            .filter(|((group, _), votes)| 3 * votes > 2 * voters[group]);
        won.filter_map(|((group, node), _)| Some((group, node?)))
            .collect()
    }

    fn node(&mut self, parent: Option<NodeId>, key: Key<'s>, name: &str) -> NodeId {
        let key = match key {
            Key::Folder(folder) if self.by_key.contains_key(&Key::Around(folder)) => {
                Key::Around(folder)
            }
            Key::Folder(folder) => self.scope.page_of(folder).map_or(key, Key::Page),
            _ => key,
        };
        let next = self.nodes.len();
        let node = *match key {
            Key::Name => self
                .by_name
                .entry((parent, name.to_lowercase()))
                .or_insert(next),
            _ => self.by_key.entry(key).or_insert(next),
        };
        if node == next {
            self.nodes.push(Node {
                key,
                parent: None,
                source: None,
                filled_by: None,
                kind: Kind::Chapters,
                name: "",
                places: Vec::new(),
            });
        }
        node
    }

    fn place(&mut self, node: NodeId, parent: Option<NodeId>, source: Source) {
        let around = parent
            .into_iter()
            .flat_map(|parent| std::iter::once(parent).chain(self.above(parent)));
        let is_loop = around
            .enumerate()
            .any(|(depth, outer)| outer == node || depth == DEEPEST);
        let is_in_home =
            parent.is_some_and(|parent| self.nodes[parent].source == Some(Source::Home));
        if self.nodes[node].source.is_none() && !is_loop && !is_in_home {
            (self.nodes[node].parent, self.nodes[node].source) = (parent, Some(source));
            if let Some(parent) = parent {
                self.nodes[parent].filled_by.get_or_insert(source);
            }
        }
    }

    /// A group's name in the menu or list that leads to it, else its page's title, else its folder's
    /// name. `None` for a group that only a held-back page names.
    pub fn name(&self, node: NodeId) -> Option<String> {
        let Self {
            scope,
            labels,
            wording,
            ..
        } = self;
        let Node { key, name, .. } = self.nodes[node];
        let (label_in_menu, title, slug) = match key {
            Key::Name => ("", "", ""),
            Key::Folder(folder) | Key::Around(folder) => (
                labels.to_folder(scope, folder).unwrap_or(""),
                "",
                name_of(folder),
            ),
            Key::Page(page) => {
                let file = &scope.page(page).file;
                let folder = format!("{}/", crate::util::paths::route_of(file));
                if scope.is_held_back(page) {
                    return (scope.size_of(&folder) > 0).then(|| sentence_case(slug_of(file)));
                }
                let declared = scope.site.declared.page(page);
                let title = (declared.and_then(|it| it.link_title.as_deref()))
                    .or(wording.part_names[page].as_deref())
                    .unwrap_or(wording.title(page));
                let is_telling = !is_phrase(title, Phrase::Home) || is_phrase(title, Phrase::Posts);
                // Generators make a title of a folder's name by adding an "s", as in "Blogs".
                let is_made_up = title
                    .strip_suffix('s')
                    .is_some_and(|stem| is_phrase(stem, Phrase::Posts))
                    && !is_phrase(title, Phrase::Posts);
                let is_junk = matches!(
                    scope.reason(page),
                    Some(Reason::Duplicate | Reason::ErrorPage | Reason::Stray)
                );
                let is_telling =
                    is_telling && !is_made_up && !is_junk && !is_phrase(title, Phrase::NotFound);
                let label_in_menu = labels.to_page(page).or(labels.to_folder(scope, &folder));
                (
                    label_in_menu.unwrap_or(""),
                    if is_telling { title } else { "" },
                    slug_of(file),
                )
            }
        };
        let mut names = [name, label_in_menu, title]
            .into_iter()
            .map(without_ornaments);
        let name = names
            .find(|name| {
                !name.is_empty() && (key == Key::Name || !is_phrase(name, Phrase::HomeLink))
            })
            .map_or_else(|| sentence_case(slug), str::to_owned);
        Some(name).filter(|name| !name.is_empty())
    }
}
