//! Finds the text that the site's style sheets hide, and that no reader can open.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::cascade::{Cascade, Ranked};
use super::{markup, revealed};
use crate::html::{Declaration, Document, Node, StyleRule, Tag};
use crate::text::has_word;
use crate::vocab::classes;

/// How many siblings on each side are looked at for a control, or for the open one of several panels.
const NEIGHBOURS: usize = 12;

/// The style sheets of one page.
pub struct Hidden<'h> {
    document: &'h Document,
    cascade: &'h Cascade,
    /// The ids and classes that the page's controls and scripts name.
    targets: OnceCell<HashSet<&'h str>>,
}

impl<'h> Hidden<'h> {
    pub fn new(document: &'h Document, cascade: &'h Cascade) -> Self {
        Self {
            document,
            cascade,
            targets: OnceCell::new(),
        }
    }

    #[inline(always)]
    pub fn covers(&self, element: Node<'h>) -> bool {
        self.cascade.may_hide(element) && self.stays_hidden(element)
    }

    #[inline(never)]
    fn stays_hidden(&self, element: Node<'h>) -> bool {
        // The levels of a menu meet many rules, so they are told first.
        let is_menu =
            matches!(element.tag(), Tag::Ul | Tag::Ol | Tag::Li) && is_mostly_links(element);
        !is_menu
            && self.cascade.hiding_rule(element).is_some_and(|hiding| {
                is_plain_text(element)
                    && !self.is_undone(element, hiding)
                    && !self.can_be_opened(element, hiding.0)
            })
    }

    /// Whether another rule shows the element: now, or on some screen or in some state.
    fn is_undone(&self, element: Node<'h>, (hiding, rank): Ranked<'_>) -> bool {
        let shows = |declaration: &Declaration| {
            !declaration.hides
                && declaration.is_visibility == hiding.declaration.is_visibility
                && declaration.is_important >= hiding.declaration.is_important
        };
        let is_own = |name: &String| match name.split_at_checked(1) {
            Some((".", class)) => element.has_class(class),
            Some(("#", id)) => element.attr("id") == Some(id),
            Some((_, attribute)) => element.attr(attribute).is_some(),
            None => false,
        };
        let undoes = |(rule, own_rank): Ranked<'_>| {
            let outline = &rule.outline;
            if !shows(&rule.declaration)
                || outline
                    .tag
                    .as_ref()
                    .is_some_and(|tag| tag != element.name())
            {
                return false;
            }
            let is_named = outline.names.iter().any(is_own);
            if !is_named
                && !outline
                    .names
                    .iter()
                    .all(|name| has_word(name, classes::OPEN))
            {
                return false;
            }
            let shares_box = || {
                outline
                    .outer_names
                    .iter()
                    .any(|it| hiding.outline.outer_names.contains(it))
            };
            match rule.applies_to(element) {
                true => own_rank > rank,
                false => is_named || shares_box(),
            }
        };
        Declaration::on(element).any(|it| shows(&it)) || self.cascade.any_showing(element, undoes)
    }

    /// Whether a script shows it, as far as the markup tells.
    fn can_be_opened(&self, element: Node<'h>, hiding: &StyleRule) -> bool {
        let is_element = |node: &Node<'h>| !node.is(Tag::Text);
        let before = || {
            element
                .earlier_siblings()
                .take(NEIGHBOURS)
                .filter(is_element)
        };
        let is_open_twin = |other: Node<'h>| {
            let is_open = has_word(other.class(), classes::OPEN)
                || Declaration::on(other).any(|it| !it.hides);
            is_open && hiding.applies_to(other)
        };
        let targets = || self.targets.get_or_init(|| targets(self.document));
        revealed::can_be_revealed(element)
            || before().next().is_some_and(|it| {
                it.descendants()
                    .take(NEIGHBOURS)
                    .chain([it])
                    .any(is_control)
            })
            || before()
                .chain(element.later_siblings().take(NEIGHBOURS))
                .any(is_open_twin)
            || (element.classes().chain(element.attr("id"))).any(|name| targets().contains(name))
    }
}

/// Sheets also hide menus until they are opened, whole pages until they have loaded, and the source
/// of what a script draws. None of those is hidden from readers for good.
fn is_plain_text(element: Node<'_>) -> bool {
    let is_frame =
        |node: Node<'_>| matches!(node.tag(), Tag::H1 | Tag::Main) || markup::is_for_models(node);
    let is_source = |node: Node<'_>| node.is(Tag::Math) || has_word(node.class(), classes::DRAWN);
    let is_menu =
        || element.descendants_among([Tag::A]).nth(1).is_some() && is_mostly_links(element);
    element.descendants().any(|node| node.trimmed_length() > 0)
        && !is_menu()
        && !element.descendants().chain([element]).any(is_frame)
        && !element
            .ancestors()
            .take(NEIGHBOURS)
            .chain([element])
            .any(|it| !it.is(Tag::Body) && !it.is(Tag::Html) && is_source(it))
}

fn is_mostly_links(element: Node<'_>) -> bool {
    let (mut in_links, mut all, mut link_end) = (0, 0, 0);
    for node in element.descendants() {
        let chars = node.trimmed_length();
        link_end = link_end.max(if node.is(Tag::A) { node.end() } else { 0 });
        in_links += if node.index() < link_end { chars } else { 0 };
        all += chars;
    }
    2 * in_links > all
}

fn is_control(node: Node<'_>) -> bool {
    matches!(node.tag(), Tag::Button | Tag::Summary | Tag::Input)
        || ["onclick", "aria-expanded", "data-toggle", "data-bs-toggle"]
            .iter()
            .any(|name| node.attr(name).is_some())
        || node.attr("role") == Some("button")
        || node.has_dummy_href()
        || has_word(node.class(), classes::TOGGLE)
}

/// The names that controls point at, and that scripts look up as `'.name'` or `…ById('name')`.
fn targets(document: &Document) -> HashSet<&str> {
    let is_gap = |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_');
    let mut targets = HashSet::default();
    let scripts = document.root().descendants_among([Tag::Script]);
    for script in scripts.filter_map(|script| script.first_child()?.as_text()) {
        for at in memchr::memchr2_iter(b'\'', b'"', script.as_bytes()) {
            let (before, after) = (&script[..at], &script[at + 1..]);
            let is_looked_up = before.ends_with("ById(") || before.ends_with("ClassName(");
            let text = after
                .strip_prefix(['.', '#'])
                .or(is_looked_up.then_some(after));
            targets.extend(text.and_then(|text| text.split(is_gap).next()));
        }
    }
    for node in document.root().descendants() {
        for (attribute, value) in node.attributes() {
            if matches!(
                attribute,
                "aria-controls" | "aria-describedby" | "onclick" | "popovertarget"
            ) || value.starts_with('#')
                || (attribute.starts_with("data-") && has_word(attribute, classes::POINTING))
            {
                targets.extend(value.split(is_gap));
            }
        }
    }
    targets
}
