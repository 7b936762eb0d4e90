//! Reads a page's menus as outlines, whatever markup they are made of.

use std::borrow::Cow;
use std::cell::{LazyCell, OnceCell};
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use xxhash_rust::xxh3::xxh3_64;

use super::breadcrumbs::is_breadcrumbs;
use super::labels::{has_words, is_caption, label_of};
use super::links::{PageId, ResolvedLinks};
use crate::extract::content::Content;
use crate::extract::sizes::BOX_NODES;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag, TextKind};
use crate::vocab::classes;

const TOP_BAR_LINKS: usize = 24;

/// The entries of one menu that lead to the site's pages, and the groups around them.
#[derive(Debug, PartialEq, Eq)]
pub struct Menu {
    /// Of the labels and the pages. It comes first, to tell menus apart in one step.
    hash: u64,
    /// In reading order, each group before its entries.
    pub items: Box<[MenuItem]>,
    /// All in one string, as a site may have millions of items.
    labels: Box<str>,
    /// Whether it is a list in the page's content, not in its theme.
    pub is_content: bool,
}

impl Hash for Menu {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct MenuItem {
    /// 0 at the top.
    pub level: u16,
    label_bytes: u16,
    label_start: u32,
    /// One more than the page's number.
    page: Option<NonZeroU32>,
}

/// An item while its menu is being read.
pub struct MenuRow<'t> {
    pub level: u16,
    pub page: Option<PageId>,
    pub label: Cow<'t, str>,
}

impl Menu {
    pub fn new(rows: &[MenuRow<'_>], is_content: bool) -> Self {
        let mut labels = String::with_capacity(rows.iter().map(|row| row.label.len()).sum());
        let items = rows.iter().map(|row| {
            let label_start = labels.len() as u32;
            let label = &row.label[..row.label.floor_char_boundary(u16::MAX.into())];
            labels.push_str(label);
            MenuItem {
                level: row.level,
                label_bytes: label.len() as u16,
                label_start,
                page: row.page.and_then(|page| NonZeroU32::new(page as u32 + 1)),
            }
        });
        let items: Box<[MenuItem]> = items.collect();
        let pages = items.iter().filter_map(MenuItem::page);
        let pages = pages.fold(0, |all: u64, page| {
            all.wrapping_mul(31).wrapping_add(page as u64)
        });
        Self {
            hash: xxh3_64(labels.as_bytes()) ^ pages,
            items,
            labels: labels.into(),
            is_content,
        }
    }

    /// Kept only for groups and near the top, to save memory.
    pub fn label(&self, item: &MenuItem) -> &str {
        let start = item.label_start as usize;
        let span = start..start + usize::from(item.label_bytes);
        self.labels.get(span).unwrap_or("")
    }
}

impl MenuItem {
    pub fn page(&self) -> Option<PageId> {
        self.page.map(|page| page.get() as PageId - 1)
    }
}

/// One menu for each part of the page around the content; with `lists_too`, one for the content.
pub fn read(content: &Content<'_>, links: &ResolvedLinks, lists_too: bool) -> Vec<Menu> {
    let root = content.root;
    let mut regions: Vec<Node<'_>> = root
        .ancestors()
        .filter(|outer| !outer.is(Tag::Html))
        .flat_map(|outer| outer.children().filter(|part| !part.contains(root)))
        .filter(|part| links.count_in(*part) >= 2)
        .collect();
    let is_in_code = |part: &Node<'_>| {
        let mut around = part.ancestors().take_while(|outer| *outer != root);
        around.any(|outer| outer.is(Tag::Pre))
    };
    let dropped = content.dropped_parts();
    regions.extend(dropped.filter(|part| links.count_in(*part) >= 2 && !is_in_code(part)));
    regions.sort_by_key(|region| region.index());

    let read = |region, content| MenuWalker { links, content }.menu(region);
    let around = regions.into_iter().map(|region| read(region, None));
    let within = lists_too.then(|| read(root, Some(content)));
    around.chain(within).flatten().collect()
}

struct MenuEntry<'a> {
    /// The node whose text is the label.
    node: Node<'a>,
    is_link: bool,
    page: Option<PageId>,
    children: Vec<MenuEntry<'a>>,
}

/// What a piece of markup amounts to.
enum Part<'a> {
    Nothing,
    One(MenuEntry<'a>),
    List(Vec<MenuEntry<'a>>),
}

struct MenuWalker<'r, 'a> {
    links: &'r ResolvedLinks,
    /// Set when reading the content, where only headings and lists count.
    content: Option<&'r Content<'a>>,
}

impl<'a> MenuWalker<'_, 'a> {
    fn menu(&self, region: Node<'a>) -> Option<Menu> {
        let entries = match self.part(region) {
            Part::Nothing => return None,
            Part::One(entry) => vec![entry],
            Part::List(entries) => entries,
        };
        let mut items = Vec::with_capacity(self.links.count_in(region));
        // A top bar's links name the site's parts, however deep its boxes nest.
        let labelled_levels = if self.links.count_in(region) <= TOP_BAR_LINKS {
            u16::MAX
        } else {
            1
        };
        flatten(entries, 0, labelled_levels, &mut items);
        // A lone group around everything is the menu's own caption.
        while items.len() > 1
            && items[1..].iter().all(|item| item.level > 0)
            && items[0].page.is_none()
        {
            for item in &mut items[1..] {
                item.level -= 1;
            }
            items.remove(0);
        }
        let pages = items.iter().filter(|item| item.page.is_some()).count();
        (pages >= 2).then(|| Menu::new(&items, self.content.is_some()))
    }

    /// Most of a long menu is items that are a link and no more.
    #[inline(always)]
    fn part(&self, node: Node<'a>) -> Part<'a> {
        match node.tag() {
            Tag::Text if !has_words(node) => Part::Nothing,
            Tag::Li if self.links.count_in(node) > 0 => self.container(node),
            _ => self.any_part(node),
        }
    }

    #[inline(never)]
    fn any_part(&self, node: Node<'a>) -> Part<'a> {
        let label = |node| {
            Part::One(MenuEntry {
                node,
                is_link: false,
                page: None,
                children: Vec::new(),
            })
        };
        if self.is_skipped(node) {
            return Part::Nothing;
        }
        match node.tag() {
            Tag::A if node.has_href() => self.link(node),
            tag if tag.is_heading() && self.links.count_in(node) == 0 && has_words(node) => {
                label(node)
            }
            Tag::Ul | Tag::Ol | Tag::Dl | Tag::Menu => Part::List(self.entries(node, false).0),
            _ if self.links.count_in(node) == 0
                && !node
                    .descendants()
                    .any(|inner| inner.attr("href").is_some_and(|href| href != "#")) =>
            {
                let in_item =
                    node.is(Tag::Li) || node.ancestors().take(3).any(|outer| outer.is(Tag::Li));
                let is_label = in_item
                    || node.tag().is_heading()
                    || (self.content.is_none() && is_caption(node));
                match node
                    .descendants()
                    .find(|inner| self.is_link_to_itself(*inner))
                {
                    Some(_) => self.container(node),
                    None if is_label && has_words(node) => label(node),
                    None => Part::Nothing,
                }
            }
            _ => self.container(node),
        }
    }

    #[inline(always)]
    fn container(&self, node: Node<'a>) -> Part<'a> {
        let is_only_link = |child: &Node<'_>| child.is(Tag::A) && child.end() == node.end();
        if let Some(link) = node.first_child().filter(is_only_link)
            && link.has_href()
            && !node.is(Tag::Dd)
        {
            return self.link(link);
        }
        self.group(node)
    }

    #[inline(never)]
    fn group(&self, node: Node<'a>) -> Part<'a> {
        let (mut entries, has_list) = self.entries(node, node.is(Tag::Li));
        match entries.len() {
            0 => Part::Nothing,
            1 if !has_list && !node.is(Tag::Dd) => entries.pop().map_or(Part::Nothing, Part::One),
            _ => Part::List(entries),
        }
    }

    fn is_skipped(&self, node: Node<'a>) -> bool {
        match node.tag() {
            Tag::Script
            | Tag::Style
            | Tag::Svg
            | Tag::Select
            | Tag::Form
            | Tag::Footer
            | Tag::Img
            | Tag::Input
            | Tag::Kbd
            | Tag::Search => true,
            Tag::P if self.content.is_some() => !node.ancestors().any(|outer| outer.is(Tag::Li)),
            Tag::Text | Tag::A | Tag::Li | Tag::Span => false,
            _ => {
                self.content.is_some_and(|content| {
                    content.is_dropped(node) || content.heading == Some(node)
                }) || is_breadcrumbs(node)
                    || node.has(ClassFlag::NoMenu)
                    || (node.has(ClassFlag::Search) && self.links.count_in(node) == 0)
                    || node.attr("id") == Some(classes::FOOTER)
            }
        }
    }

    #[inline(always)]
    fn link(&self, node: Node<'a>) -> Part<'a> {
        let page = match self.links.target(node) {
            Some(target) => (!target.has_fragment).then_some(target.page),
            None => self.is_link_to_itself(node).then_some(self.links.this_page),
        };
        let is_toggle = page.is_none() && node.has_dummy_href();
        match has_words(node) {
            true => Part::One(MenuEntry {
                node,
                is_link: !is_toggle,
                page,
                children: Vec::new(),
            }),
            false => Part::Nothing,
        }
    }

    /// Some themes link the current page to `#`, which others use for a group's toggle.
    fn is_link_to_itself(&self, node: Node<'_>) -> bool {
        node.is(Tag::A)
            && matches!(node.attr("href"), Some("#" | ""))
            && (node.has_class(classes::CURRENT) || node.attr("aria-current") == Some("page"))
    }

    /// Joins the parts inside `node`, and tells whether a list stands among them with no label.
    fn entries(&self, node: Node<'a>, mut first_takes_all: bool) -> (Vec<MenuEntry<'a>>, bool) {
        let expected = if is_list(node) && !first_takes_all {
            self.links.count_in(node)
        } else {
            0
        };
        let mut entries: Vec<MenuEntry<'a>> = Vec::with_capacity(expected.min(BOX_NODES));
        let mut has_list = false;
        // Whether the last entry takes a list that follows it, and whether it takes single links.
        let (mut takes_list, mut takes_links) = (false, false);
        // Each is worked out once, as a node may have any number of children.
        let has_two_parts = LazyCell::new(|| has_at_most_two_parts(node));
        let mut first_label = OnceCell::new();
        for child in node
            .children()
            .filter(|child| child.text_kind() != TextKind::Blank)
        {
            match (self.part(child), entries.last_mut()) {
                (Part::Nothing, _) => {
                    takes_links &= !(child.is(Tag::Hr) || child.has(ClassFlag::Divider))
                }
                (Part::One(entry), Some(last)) if first_takes_all => match last.page {
                    None if !last.is_link
                        && last.children.is_empty()
                        && entry.children.is_empty()
                        && entry.is_link
                        && !last.node.tag().is_block()
                        && !child.tag().is_block() =>
                    {
                        (*last, first_label) = (entry, OnceCell::new())
                    }
                    _ if !entry.is_link
                        && label_of(entry.node)
                            == *first_label.get_or_init(|| label_of(last.node)) =>
                    {
                        last.children.extend(entry.children)
                    }
                    _ => last.children.push(entry),
                },
                (Part::One(entry), Some(last))
                    if takes_links && (entry.is_link || !entry.children.is_empty()) =>
                {
                    last.children.push(entry);
                    takes_list = false;
                }
                (Part::One(entry), _) => {
                    // A link to another site, such as a logo's, heads nothing.
                    takes_list =
                        entry.children.is_empty() && (!entry.is_link || entry.page.is_some());
                    takes_links =
                        takes_list && !entry.is_link && !child.is(Tag::Text) && !is_folded(child);
                    entries.push(entry);
                }
                // A link's list is a real one, or all else that is there; more is a row of boxes.
                (Part::List(list), Some(last))
                    if first_takes_all
                        || (takes_list && (!last.is_link || is_list(child) || *has_two_parts)) =>
                {
                    append(&mut last.children, list);
                    (takes_list, takes_links) = (false, false);
                }
                (Part::List(list), _) => {
                    // An item that opens with a list has no label, and only wraps its parts.
                    first_takes_all &= !is_list(child);
                    append(&mut entries, list);
                    has_list = true;
                    (takes_list, takes_links) = (false, false);
                }
            }
        }
        (entries, has_list)
    }
}

/// Most lists are added to none, and then need no copying.
fn append<'a>(entries: &mut Vec<MenuEntry<'a>>, more: Vec<MenuEntry<'a>>) {
    match entries.is_empty() {
        true => *entries = more,
        false => entries.extend(more),
    }
}

/// Appends the entries that lead to a page, with the groups around them.
fn flatten<'a>(
    entries: Vec<MenuEntry<'a>>,
    level: u16,
    labelled_levels: u16,
    items: &mut Vec<MenuRow<'a>>,
) {
    // A folded group may show nothing but its caption, which looks like that of an open one.
    let looks = |entry: &MenuEntry<'a>| (entry.node.tag(), entry.node.class());
    let open = entries
        .iter()
        .find(|entry| level == 0 && !entry.is_link && !entry.children.is_empty());
    let open = open.map(looks).filter(|(_, class)| !class.is_empty());
    for entry in entries {
        let is_folded = !entry.is_link && (open == Some(looks(&entry)) || is_folded(entry.node));
        let at = items.len();
        items.push(MenuRow {
            level,
            page: entry.page,
            label: Cow::Borrowed(""),
        });
        if !entry.children.is_empty() {
            flatten(entry.children, level + 1, labelled_levels, items);
        }
        let is_group = items.len() > at + 1;
        if !is_group && !is_folded && entry.page.is_none() {
            items.pop();
        } else if is_group || level <= labelled_levels {
            items[at].label = label_of(entry.node);
        }
    }
}

/// The item of a group whose entries are not in the page. What follows is not inside it.
fn is_folded(item: Node<'_>) -> bool {
    let mut opening = std::iter::once(item).chain(item.descendants().take(4));
    item.is(Tag::Li) && opening.any(|node| node.attr("aria-expanded") == Some("false"))
}

fn is_list(node: Node<'_>) -> bool {
    matches!(node.tag(), Tag::Ul | Tag::Ol | Tag::Dl | Tag::Dd | Tag::Li)
}

fn has_at_most_two_parts(node: Node<'_>) -> bool {
    let mut parts = node.children().filter(|child| has_words(*child));
    parts.nth(2).is_none()
}
