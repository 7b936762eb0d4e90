//! The dates that a list of posts shows beside its links. Some themes show them nowhere else.

use super::links::{PageId, ResolvedLinks};
use crate::extract::content::Content;
use crate::extract::sizes::{DATE_CHARS, WIDGET_NODES};
use crate::html::{Node, Tag, TextKind};
use crate::text::{Date, Readings, length};

/// Fewer dated items are no list of posts.
const LEAST_ITEMS: usize = 3;
/// How far above its link an item may begin.
const ITEM_DEPTH: usize = 4;

#[derive(Default)]
pub struct DatedList {
    pub links: Vec<(PageId, Readings)>,
    /// The node at which its first item begins.
    pub start: Option<usize>,
}

pub fn read(content: &Content<'_>, links: &ResolvedLinks) -> DatedList {
    let mut list = DatedList::default();
    let is_title = |link: &Node<'_>| {
        link.is(Tag::A) && content.weight(*link).links > 0 && links.leads_away(*link)
    };
    let mut item_end = 0;
    for link in content.descendants(content.root).filter(is_title) {
        let Some(target) = links
            .target(link)
            .filter(|target| !target.has_fragment && link.index() >= item_end)
        else {
            continue;
        };
        let boxes = std::iter::once(link).chain(link.ancestors().take(ITEM_DEPTH));
        let mut items = boxes
            .take_while(|item| item.end() - item.index() <= WIDGET_NODES && *item != content.root);
        let found = items.find_map(|item| Some((item, only_date(item)?)));
        // The box around several items has one date by chance, or as their heading.
        let is_one_item = |item: Node<'_>| {
            let titles = item.descendants().filter(is_title);
            let longest = titles.max_by_key(|title| content.weight(*title).links);
            longest.is_none_or(|title| links.target(title).is_some_and(|to| to.page == target.page))
        };
        if let Some((item, date)) = found.filter(|(item, _)| is_one_item(*item)) {
            list.links.push((target.page, date));
            list.start.get_or_insert(item.index());
            item_end = item.end();
        }
    }
    if list.links.len() < LEAST_ITEMS {
        DatedList::default()
    } else {
        list
    }
}

fn only_date(item: Node<'_>) -> Option<Readings> {
    let mut dates = item
        .descendants()
        .filter(|node| node.text_kind() != TextKind::Blank)
        .filter_map(|node| match node.as_text() {
            Some(text) => {
                Date::readings(Some(text.trim()).filter(|text| length(text) <= DATE_CHARS)?)
            }
            None if node.is(Tag::Time) => {
                Date::from_iso(node.attr("datetime")?).map(|date| date.without_time().into())
            }
            None => None,
        });
    let first = dates.next()?;
    dates
        .all(|other| [other.day_first, other.month_first].contains(&first.day_first))
        .then_some(first)
}
