//! The sections that llms.toml asks for.

use std::cmp::Reverse;

use super::render::Line;
use super::tree::{Group, Item, Kind};
use crate::config::{Link, Order, Settings, safe_in_link};
use crate::error::{Error, ErrorKind, Result};
use crate::extract::{PageId, one_line};
use crate::site::Site;

pub const OPTIONAL: &str = "Optional";

/// The position of the first `[[section]]` that takes a page.
pub fn section_of(site: &Site, settings: &Settings, page: PageId) -> Option<usize> {
    settings
        .section_globs
        .iter()
        .position(|globs| globs.first_match(&site.pages[page].file).is_some())
}

/// The configured groups, and the lines that they add to `## Optional`.
/// `lines` gives a section's pages in the site's order.
pub fn groups(
    site: &Site,
    settings: &Settings,
    with_links: bool,
    lines: impl Fn(usize) -> Vec<Line>,
) -> Result<(Vec<Item>, Vec<Line>)> {
    let (mut groups, mut optional) = (Vec::new(), Vec::new());
    for (position, section) in settings.config.sections.iter().enumerate() {
        let mut lines = lines(position);
        let page = |line: &Line| line.page.map(|page| &site.pages[page]);
        match section.order {
            Order::Site => {}
            Order::Include => lines.sort_by_cached_key(|line| {
                settings.section_globs[position].first_match(&page(line)?.file)
            }),
            Order::Title => lines.sort_by_cached_key(|line| line.title.to_lowercase()),
            Order::Path => lines.sort_by_key(|line| line.page),
            Order::Date => lines.sort_by_key(|line| Reverse(page(line).and_then(|page| page.date))),
        }
        for link in section.links.iter().filter(|_| with_links) {
            lines.push(link_line(site, link)?);
        }
        let name = one_line(&section.name);
        if section.optional || name.eq_ignore_ascii_case(OPTIONAL) {
            optional.extend(lines);
        } else {
            groups.extend(fixed_group(&name, lines));
        }
    }
    Ok((groups, optional))
}

/// Nothing, if there are no lines.
pub fn fixed_group(name: &str, lines: Vec<Line>) -> Option<Item> {
    let items: Vec<Item> = lines.into_iter().map(Item::Line).collect();
    (!items.is_empty()).then(|| Item::Group(Group::new(name.to_owned(), items, Kind::Fixed)))
}

fn link_line(site: &Site, link: &Link) -> Result<Line> {
    let base = &site.addresses.base;
    let written = link.url.trim();
    let has_sub_path = written.starts_with("//") || written.starts_with(base.plain_path());
    let url = base
        .url()
        .join(if has_sub_path {
            written
        } else {
            written.trim_start_matches('/')
        })
        .map_err(|error| {
            let cause = format!(
                "the link \"{}\" has a broken url, \"{written}\": {error}",
                link.title
            );
            Error::new(
                ErrorKind::Config,
                cause,
                "Write a whole URL, or a path under the base URL.",
            )
        })?;
    Ok(Line {
        title: one_line(&link.title),
        url: safe_in_link(url.as_str()),
        note: one_line(link.description.as_deref().unwrap_or("")),
        page: None,
    })
}
