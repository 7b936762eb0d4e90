//! The listed pages of one edition as a tree of named groups, in reading order.

use foldhash::{HashMap, HashSet};

use super::hierarchy::{Hierarchy, NodeId};
use super::order::Order;
use super::render::Line;
use crate::extract::PageId;

#[derive(Debug)]
pub enum Item {
    Line(Line),
    Group(Group),
}

#[derive(Debug)]
pub struct Group {
    pub label: String,
    pub items: Vec<Item>,
    pub kind: Kind,
    /// The links in it, at any depth.
    pub links: usize,
    /// The characters of those links' lines.
    pub chars: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A folder, or a step of a trail.
    Plain,
    /// A group in a menu.
    Menu,
    /// One section whatever its size, as a configured one is.
    Fixed,
    /// A part of the site with a menu of its own, whose groups are sections.
    Part,
}

impl Group {
    pub fn new(label: String, items: Vec<Item>, kind: Kind) -> Self {
        let (links, chars) = (
            items.iter().map(Item::links).sum(),
            items.iter().map(Item::chars).sum(),
        );
        Self {
            label,
            items,
            kind,
            links,
            chars,
        }
    }
}

impl Item {
    pub fn links(&self) -> usize {
        match self {
            Self::Line(_) => 1,
            Self::Group(group) => group.links,
        }
    }

    pub fn chars(&self) -> usize {
        match self {
            Self::Line(line) => line.chars(),
            Self::Group(group) => group.chars,
        }
    }

    pub fn label(&self) -> &str {
        match self {
            Self::Line(line) => &line.title,
            Self::Group(group) => &group.label,
        }
    }

    /// For a group, this usually is the group's own page.
    pub fn first_line(&self) -> Option<&Line> {
        match self {
            Self::Line(line) => Some(line),
            Self::Group(group) => group.items.first()?.first_line(),
        }
    }

    pub fn lines(&self) -> Vec<&Line> {
        match self {
            Self::Line(line) => vec![line],
            Self::Group(group) => group.items.iter().flat_map(Self::lines).collect(),
        }
    }
}

/// Builds trees for one site.
pub struct Grower<'s> {
    pub hierarchy: &'s Hierarchy,
    pub order: &'s Order<'s>,
    pub label: &'s dyn Fn(NodeId) -> String,
    pub line: &'s dyn Fn(PageId) -> Line,
}

/// A page, and the groups that it has yet to enter.
type Pending<'t> = (PageId, &'t [NodeId]);

struct Member {
    node: NodeId,
    first: PageId,
    item: Item,
}

impl Grower<'_> {
    pub fn grow(&self, pages: &[PageId], home: Option<PageId>) -> Vec<Item> {
        let mut trails: Vec<Vec<NodeId>> = pages
            .iter()
            .map(|&page| self.hierarchy.trail(page))
            .collect();
        let groups: HashSet<NodeId> = trails.iter().flatten().copied().collect();
        for (trail, page) in trails
            .iter_mut()
            .zip(pages)
            .filter(|(_, page)| groups.contains(page))
        {
            trail.push(*page);
        }
        let pending = pages.iter().copied().zip(trails.iter().map(Vec::as_slice));
        self.members(home, pending.collect())
            .into_iter()
            .map(|member| member.item)
            .collect()
    }

    fn members(&self, group: Option<NodeId>, pending: Vec<Pending<'_>>) -> Vec<Member> {
        let mut members = Vec::new();
        // A menu's group and a folder of the same name are one.
        let mut by_label: HashMap<String, usize> = HashMap::default();
        let mut by_node: HashMap<NodeId, usize> = HashMap::default();
        let mut inner: Vec<(NodeId, String, Vec<Pending<'_>>)> = Vec::new();
        let is_in_menu = |node: NodeId| self.hierarchy.nodes[node].position.is_some();
        for (page, trail) in pending {
            let Some((&node, rest)) = trail.split_first() else {
                members.push(Member {
                    node: page,
                    first: page,
                    item: Item::Line((self.line)(page)),
                });
                continue;
            };
            let position = *by_node.entry(node).or_insert_with(|| {
                let label = (self.label)(node);
                *by_label.entry(label.to_lowercase()).or_insert_with(|| {
                    inner.push((node, label, Vec::new()));
                    inner.len() - 1
                })
            });
            if is_in_menu(node) && !is_in_menu(inner[position].0) {
                inner[position].0 = node;
            }
            inner[position].2.push((page, rest));
        }
        for (node, label, pending) in inner {
            let inside = self.members(Some(node), pending);
            let Some(first) = inside.first().map(|member| member.first) else {
                continue;
            };
            let items = inside.into_iter().map(|member| member.item).collect();
            let kind = match &self.hierarchy.nodes[node] {
                known if known.has_menu => Kind::Part,
                known if known.is_menu_group => Kind::Menu,
                _ => Kind::Plain,
            };
            members.push(Member {
                node,
                first,
                item: Item::Group(Group::new(label, items, kind)),
            });
        }
        self.order
            .sort(group, &mut members, |member| (member.node, member.first));
        members
    }
}
