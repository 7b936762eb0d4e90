//! One menu of the site: what stays the same in it from page to page, and so no switcher, pager
//! or related link.

use foldhash::HashMap;

use super::merge::{Merged, Node};
use crate::curate::scope::Scope;
use crate::extract::{Menu, PageId};
use crate::index::contents::Source;
use crate::text::{is_phrase, letters};
use crate::util::tally::tally;
use crate::vocab::{Phrase, Words};

/// One page in this many is too few to show the whole site's menu.
const RARE: usize = 10;
/// A menu that this many pages share is the site's, though it may not hold them.
const SHARED: usize = 3;

#[derive(Clone)]
pub struct SiteMenu<'s> {
    pub source: Source,
    /// In reading order, each group before its items. A page stands in it once.
    pub items: Vec<Item<'s>>,
    /// The sorted pages that carry it; none, if it comes from a file of its own.
    pub owners: Vec<PageId>,
    /// Whether a page that carries it stands in it, among several others.
    holds_owner: bool,
}

#[derive(Clone, Copy)]
pub struct Item<'s> {
    pub label: &'s str,
    /// The page that it links to, and the one that it stands for in the menu.
    pub linked: Option<PageId>,
    pub page: Option<PageId>,
    pub parent: Option<usize>,
    pub is_group: bool,
    /// Equal for the items that some page shows together, so that they have an order.
    pub run: Option<usize>,
}

impl<'s> SiteMenu<'s> {
    pub fn new(scope: &Scope<'s>, merged: Merged<'s>, source: Source) -> Self {
        let mut menu = Self {
            source,
            items: Vec::new(),
            owners: Vec::new(),
            holds_owner: merged.nodes.len() > SHARED + 1
                && merged.nodes.iter().any(|node| node.is_own),
        };
        menu.add_children(scope, &merged.nodes, 0, None);
        menu.keep_each_page_once();
        menu.owners = merged.owners;
        menu
    }

    /// A menu that has one form, and that no page carries.
    pub fn of_list(scope: &Scope<'s>, list: &'s Menu, source: Source) -> Self {
        Self::new(scope, Merged::alone(scope, list), source)
    }

    /// The menu with only the pages of `scope` as its owners, unless too few of them show it.
    pub fn shown_in(&self, scope: &Scope<'_>) -> Option<Self> {
        let owners: Vec<PageId> = self
            .owners
            .iter()
            .copied()
            .filter(|&page| scope.has(page))
            .collect();
        let is_shared =
            owners.len() >= SHARED.min(scope.pages.len()) || (self.holds_owner && owners.len() > 1);
        let source = match self.source {
            Source::Menu if is_shared => Source::Menu,
            Source::Menu => scope
                .home()
                .filter(|home| owners.contains(home))
                .and(Some(Source::HomeList))?,
            source => source,
        };
        let items = self.items.iter().map(|item| Item {
            page: item.page.map(|page| scope.target(page)),
            ..*item
        });
        Some(Self {
            source,
            items: items.collect(),
            owners,
            ..*self
        })
    }

    fn add_children(
        &mut self,
        scope: &Scope<'s>,
        nodes: &[Node<'s>],
        at: usize,
        parent: Option<usize>,
    ) {
        let outer = &nodes[at];
        let is_foreign = |node: &Node<'_>| {
            node.page
                .is_some_and(|page| !scope.is_in_edition(scope.target(page)))
        };
        let foreign = outer
            .children
            .iter()
            .filter(|&&child| is_foreign(&nodes[child]))
            .count();
        // A switcher lists the other languages or versions, and may list the page's own.
        let is_switcher = at > 0 && foreign > 0 && foreign + 1 >= outer.children.len();
        // Related pages are ranked anew on each page, so their order says nothing.
        let out_of_turn = outer.children.iter().map(|&child| nodes[child].out_of_turn);
        let has_order = 2 * out_of_turn.sum::<usize>() <= outer.unfolded;
        let language = &scope.editions.all[scope.edition].language;
        for &child in outer.children.iter().filter(|_| !is_switcher) {
            let node = &nodes[child];
            let is_usual = 2 * node.shown > outer.unfolded || outer.unfolded == 0;
            // An item that only its own page shows is a switcher's link, unless it is in an unfolded group.
            let is_placed = node.is_own && (node.shown >= 2 || 2 * outer.shown <= nodes[0].shown);
            let is_local_group = !node.children.is_empty() && node.shown >= 2;
            let is_caption = node.page.is_none() || node.label.starts_with(char::is_lowercase);
            if !(is_usual || is_placed || is_local_group || 2 * node.shown == outer.unfolded)
                || (scope.editions.all.len() > 1 && names_language(node.label, language))
                || is_phrase(
                    node.label,
                    if is_caption {
                        Phrase::PointerCaption
                    } else {
                        Phrase::Neighbour
                    },
                )
            {
                continue;
            }
            let linked = node.page.filter(|_| !is_foreign(node));
            // Past the logo, a drop-down's toggle may lead home for want of a page of its own.
            let is_toggle = |&page: &PageId| {
                scope.editions.is_top(page)
                    && !node.children.is_empty()
                    && !self.items.is_empty()
                    && !node.label.is_empty()
                    && !is_phrase(node.label, Phrase::Home)
            };
            let is_toggle = linked.as_ref().is_some_and(is_toggle);
            let linked = linked.filter(|_| !is_toggle);
            let page = linked.map(|page| scope.target(page));
            let names_nothing = is_phrase(node.label, Phrase::MenuCaption) || is_badge(node.label);
            if page.is_none() && ((node.page.is_some() && !is_toggle) || names_nothing) {
                self.add_children(scope, nodes, child, parent);
                continue;
            }
            let position = self.items.len();
            let run = has_order.then_some(if is_usual { 0 } else { node.form + 1 });
            self.items.push(Item {
                label: node.label,
                linked,
                page,
                parent,
                is_group: false,
                run,
            });
            // What follows a logo is not inside the home page.
            let is_logo = page.is_some_and(|page| scope.editions.is_top(page));
            self.add_children(
                scope,
                nodes,
                child,
                if is_logo { parent } else { Some(position) },
            );
            self.items[position].is_group = !is_logo && self.items.len() > position + 1;
        }
    }

    /// A page belongs to a group before the top, and to any group before a box that only repeats.
    /// Failing that, it belongs to the top group that names it most often.
    fn keep_each_page_once(&mut self) {
        let counts = tally(self.items.iter().filter_map(|item| item.page));
        let mut has_own = vec![false; self.items.len()];
        let sizes = tally(self.items.iter().filter_map(|item| item.parent));
        for (at, item) in self.items.iter().enumerate() {
            if let Some(parent) = item.parent {
                has_own[parent] |= sizes.get(&at) > Some(&1)
                    || item.page.map_or(item.is_group, |page| counts[&page] == 1);
            }
        }
        let top = |at: usize| std::iter::successors(Some(at), |&at| self.items[at].parent).last();
        let pages = self.items.iter().enumerate();
        let under_top = tally(pages.filter_map(|(at, item)| Some((item.page?, top(at)))));
        let mut best: HashMap<PageId, (_, usize)> = HashMap::default();
        for (at, item) in self.items.iter().enumerate() {
            let Some(page) = item.page else { continue };
            // A group's link may just lead to the first page inside it.
            let leads_inside = item
                .parent
                .is_some_and(|parent| self.items[parent].page == Some(page));
            let claim = (
                leads_inside || item.parent.is_some_and(|parent| has_own[parent]),
                item.parent.is_none(),
                under_top[&(page, top(at))],
            );
            let known = best.entry(page).or_insert((claim, at));
            if claim > known.0
                || std::iter::successors(item.parent, |&up| self.items[up].parent)
                    .any(|up| up == known.1)
            {
                *known = (claim, at);
            }
        }
        for (at, item) in self.items.iter_mut().enumerate() {
            item.page = item.page.filter(|page| best[page].1 == at);
        }
    }

    /// Whether only a few pages show it, and the home page does not.
    pub fn is_local(&self, scope: &Scope<'_>) -> bool {
        let is_on_home = scope
            .home()
            .is_some_and(|home| self.owners.binary_search(&home).is_ok());
        !self.owners.is_empty() && !is_on_home && RARE * self.owners.len() < scope.pages.len()
    }

    pub fn pages(&self) -> impl Iterator<Item = PageId> {
        self.items.iter().filter_map(|item| item.page)
    }

    /// The positions of the items in each group, and at the top.
    pub fn sibling_sets(&self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.items.len() + 1];
        for (at, item) in self.items.iter().enumerate() {
            sets[item.parent.map_or(0, |parent| parent + 1)].push(at);
        }
        sets
    }
}

/// Whether a label is a language's name or code, as "English", "EN" or "en-US".
fn names_language(label: &str, language: &str) -> bool {
    let is_same = |name: &str| !name.is_empty() && letters(name) == letters(label);
    let code = label.split(['-', '_']).next().filter(|_| label.len() <= 5);
    is_same(language)
        || code == Some(language)
        || Words::known(language).is_some_and(|words| is_same(&words.name))
}

/// A version's number beside a logo, or a sign.
fn is_badge(label: &str) -> bool {
    let bare = label.trim_start_matches(['v', 'V']);
    !bare.contains(char::is_alphabetic) && (bare.contains('.') || !bare.contains(char::is_numeric))
}
