//! Joins each tab to its panel: by a value that the two share, or else by their order.

use super::sizes::{NEIGHBOURS, WIDGET_NODES};
use super::visibility::is_hidden;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::has_word;
use crate::vocab::classes;
use crate::vocab::constructs::{self, Part};

/// A longer row is a menu or an index.
const MOST_TABS: usize = 48;

/// A tab, and its panel if the page has that.
pub type Tab<'a> = (Node<'a>, Option<Node<'a>>);

/// The tabs of a box that holds nothing else. Empty for any other node.
#[inline(always)]
pub fn in_strip(strip: Node<'_>) -> Vec<Tab<'_>> {
    let has_role = strip.attr("role") == Some("tablist");
    let is_declared = has_role || strip.has(ClassFlag::TabStrip);
    let is_row = matches!(
        strip.tag(),
        Tag::Div | Tag::Ul | Tag::Ol | Tag::Menu | Tag::Nav | Tag::Other
    );
    let tabs = (is_declared || is_row).then(|| controls_in(strip, has_role));
    let joined = tabs.flatten().map(|tabs| join(&tabs, strip, is_declared));
    let has_panel = |joined: &Vec<Tab<'_>>| joined.iter().any(|(_, panel)| panel.is_some());
    joined
        .filter(|joined| has_role || has_panel(joined))
        .unwrap_or_default()
}

/// The tabs that begin with this one, where no box wraps them apart from their panels.
pub fn in_run(first: Node<'_>) -> Vec<Tab<'_>> {
    let is_shown = |node: &Node<'_>| !node.is_blank() && !node.is(Tag::Input);
    let before = || first.earlier_siblings().take(NEIGHBOURS).find(is_shown);
    if !is_switch(first) || before().is_some_and(is_switch) {
        return Vec::new();
    }
    let run = std::iter::once(first).chain(first.later_siblings().filter(is_shown));
    let tabs = Vec::from_iter(run.take_while(|node| is_switch(*node)).take(MOST_TABS));
    join(&tabs, tabs[tabs.len() - 1], false)
}

/// Whether a tab before a box opens it.
pub fn has_tab(panel: Node<'_>) -> bool {
    let before = [Some(panel), panel.parent()].into_iter().flatten();
    let before = before.flat_map(|node| node.earlier_siblings().take(MOST_TABS));
    // A strip may be wrapped.
    let strips = before.flat_map(|node| {
        std::iter::successors(Some(node), |outer| outer.elements().next()).take(3)
    });
    let mut tabs = strips.flat_map(|node| in_strip(node).into_iter().chain(in_run(node)));
    tabs.any(|(_, own)| own == Some(panel))
}

/// Whether a box calls itself a panel.
pub fn is_panel(node: Node<'_>) -> bool {
    let is_named = |class| constructs::part(class) == Some(Part::TabPanel);
    node.attr("role") == Some("tabpanel")
        || (node.has(ClassFlag::Part) && node.classes().any(is_named))
        || (node.is(Tag::Other) && node.name().ends_with("-tab-panel"))
}

/// A control that cannot lead to another page.
pub fn is_switch(node: Node<'_>) -> bool {
    matches!(node.tag(), Tag::Label | Tag::Button)
        || node.attr("role") == Some("tab")
        || (node.is(Tag::Other) && node.name().ends_with("-tab"))
}

/// `None` if a box holds more than controls, or a link to another page.
#[inline(never)]
fn controls_in(strip: Node<'_>, has_role: bool) -> Option<Vec<Node<'_>>> {
    let is_control = |node: &Node<'_>| is_switch(*node) || node.is(Tag::A);
    let stays =
        |href: &str| href.is_empty() || href.starts_with('#') || href.starts_with("javascript:");
    let is_named = has_role || strip.has(ClassFlag::TabStrip);
    let row = strip
        .only_child()
        .filter(|list| list.is(Tag::Ul))
        .unwrap_or(strip);
    let mut tabs = Vec::new();
    for child in row.children().filter(|child| !child.is_blank()) {
        let is_content =
            |inner: Node<'_>| matches!(inner.tag(), Tag::Pre | Tag::Img | Tag::Table | Tag::Ul);
        let is_label = child.end() - child.index() <= WIDGET_NODES / 2
            && !is_panel(child)
            && (has_role || !child.descendants().any(is_content));
        let has_data = || child.has_data() || child.attr("onclick").is_some();
        let inner = || child.descendants().find(is_control);
        let tab = match child.tag() {
            _ if is_control(&child) => child,
            _ if !is_label || child.is(Tag::Text) => return None,
            Tag::Li => inner().or((is_named || has_data()).then_some(child))?,
            _ if child.descendants().all(|it| !it.is_words()) => {
                continue;
            }
            _ if has_data() && !child.descendants().any(|it| it.tag().is_block()) => child,
            _ => inner().filter(|_| has_role)?,
        };
        if !tab.attr("href").is_none_or(stays) || tabs.len() == MOST_TABS {
            return None;
        }
        tabs.push(tab);
    }
    Some(tabs)
}

/// `last` is the strip or the last tab. Controls that do not call themselves tabs are none unless
/// each has a panel, and something shows that the panels take turns.
fn join<'a>(tabs: &[Node<'a>], last: Node<'a>, is_declared: bool) -> Vec<Tab<'a>> {
    if tabs.len() < if is_declared { 1 } else { 2 } {
        return Vec::new();
    }
    let (beside, inside) = boxes_after(last, tabs.len());
    let by_key = [&beside, &inside].map(|boxes| joined_by_key(tabs, boxes));
    let count = |panels: &&Vec<Option<Node<'a>>>| panels.iter().flatten().count();
    let by_key = by_key
        .iter()
        .rev()
        .max_by_key(count)
        .cloned()
        .unwrap_or_default();
    let has_keys = by_key.iter().all(Option::is_some);
    let panels = match in_order(&beside, &inside, tabs.len()) {
        Some(panels) if !has_keys => panels.into_iter().map(Some).collect(),
        _ => by_key,
    };
    let is_radio = |tab: &Node<'a>| {
        let near = tab
            .earlier_siblings()
            .chain(last.earlier_siblings())
            .take(MOST_TABS);
        tab.is(Tag::Label)
            && near
                .chain(tab.children())
                .any(|input| input.attr("type") == Some("radio"))
    };
    let takes_turns = |panel: &Node<'a>| {
        let has_state = is_hidden(*panel) || has_word(panel.class(), classes::OPEN);
        is_panel(*panel) || (has_state && (has_keys || !panel.class().is_empty()))
    };
    let is_group = || {
        panels.iter().all(Option::is_some)
            && (panels.iter().flatten().any(takes_turns)
                || (has_keys && !tabs.iter().any(|tab| tab.is(Tag::A)))
                || tabs.iter().all(is_radio))
    };
    match is_declared || is_group() {
        true => tabs.iter().copied().zip(panels).collect(),
        false => Vec::new(),
    }
}

/// The boxes that follow a strip, or a wrapper of it, and those inside the first of them.
fn boxes_after<'a>(strip: Node<'a>, count: usize) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
    let is_box = |node: &Node<'a>| node.tag().is_block() || node.is(Tag::Other);
    let after =
        |from: Node<'a>| Vec::from_iter(from.later_siblings().take(4 * count + 4).filter(is_box));
    let mut rows = std::iter::once(strip)
        .chain(strip.ancestors().take(2))
        .map(after);
    let beside = rows.find(|boxes| !boxes.is_empty()).unwrap_or_default();
    let inside = beside
        .iter()
        .take(1)
        .flat_map(|first| first.elements().filter(is_box));
    let inside = inside.take(MOST_TABS + 1).collect();
    (beside, inside)
}

/// One box for each tab: those that are called panels, or a run of like boxes, or all in a wrapper.
fn in_order<'a>(beside: &[Node<'a>], inside: &[Node<'a>], count: usize) -> Option<Vec<Node<'a>>> {
    let named = |boxes: &[Node<'a>]| {
        Vec::from_iter(
            boxes
                .iter()
                .copied()
                .filter(|node| is_panel(*node))
                .take(count),
        )
    };
    let is_alike = |pair: &[Node<'a>]| {
        pair[0].is(pair[1].tag()) && pair[0].classes().next() == pair[1].classes().next()
    };
    let run = beside
        .get(..count)
        .filter(|run| count > 1 && run.windows(2).all(is_alike));
    let is_any_named = beside
        .iter()
        .take(count)
        .chain(inside)
        .any(|node| is_panel(*node));
    let choices = match is_any_named {
        true => [named(beside), named(inside)],
        false => [run.unwrap_or_default().to_vec(), inside.to_vec()],
    };
    choices.into_iter().find(|panels| panels.len() == count)
}

/// For each tab, the one box that shares a value with it and with no other tab.
fn joined_by_key<'a>(tabs: &[Node<'a>], boxes: &[Node<'a>]) -> Vec<Option<Node<'a>>> {
    let only = |nodes: &[Node<'a>], key: &str| {
        let mut holders = nodes
            .iter()
            .copied()
            .filter(|node| keys(*node).any(|own| own == key));
        holders.next().filter(|_| holders.next().is_none())
    };
    let panel_of = |tab: &Node<'a>| {
        keys(*tab).find_map(|key| only(boxes, key).filter(|_| only(tabs, key).is_some()))
    };
    tabs.iter().map(panel_of).collect()
}

/// The values by which an element may name another, or be named.
fn keys(node: Node<'_>) -> impl Iterator<Item = &str> {
    let keys = node
        .attributes()
        .take(2 * NEIGHBOURS)
        .filter_map(|(name, value)| match name {
            "onclick" => value.split(['\'', '"']).nth(1),
            "id" | "for" | "href" | "name" | "value" | "panel" | "aria-controls"
            | "aria-labelledby" => Some(value),
            _ => name.starts_with("data-").then_some(value),
        });
    keys.map(|key| key.trim_start_matches('#'))
        .filter(|key| !matches!(*key, "" | "true" | "false"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_strip(html: &str) -> bool {
        let document = crate::html::parse(html.to_owned()).unwrap();
        !in_strip(document.body().first_child().unwrap()).is_empty()
    }

    #[test]
    fn links_to_sections_are_tabs_only_if_the_sections_take_turns() {
        let html =
            "<ul><li><a href=#a>A</a><li><a href=#b>B</a></ul><div id=a>1</div><div id=b>2</div>";
        assert!(!is_strip(html));
        assert!(is_strip(&html.replace("id=b", "id=b hidden")));
    }

    #[test]
    fn two_buttons_do_not_open_any_hidden_box_after_them() {
        assert!(!is_strip(
            "<div><button>Buy</button><button>Ask</button></div><div>1</div><div hidden>2</div>"
        ));
    }
}
