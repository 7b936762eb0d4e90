//! Says where the sections came from, and when they are a guess.

use std::cmp::Reverse;

use super::Plan;
use crate::index::contents::Source;
use crate::util::tally::tally;

/// A source of fewer pages than one in this many goes unnamed.
const SLIGHT: usize = 20;
/// Folders are a fair guess for a site of no more pages than this.
const FEW_PAGES: usize = 8;

impl Plan {
    /// Where the sections came from, in a line or two for people; none if there is no group.
    pub fn sections_note(&self) -> Vec<String> {
        let sources = self.outline.places.iter().flatten().map(|place| place.2);
        let mut counts = Vec::from_iter(tally(sources.clone().filter_map(in_words)));
        let total: usize = counts.iter().map(|(_, count)| count).sum();
        counts.retain(|(_, count)| SLIGHT * count >= total);
        counts.sort_by_key(|&(name, count)| (Reverse(count), name));
        let Some(((first, count), others)) = counts.split_first() else {
            return Vec::new();
        };
        let mut line = format!("Sections from {first} ({}% of pages)", 100 * count / total);
        for (at, (name, _)) in (1..).zip(others) {
            line.extend([if at == others.len() { " and " } else { ", " }, name]);
        }
        let mut lines = vec![line + "."];
        let by_folder = sources.filter(|source| *source == Source::Folder).count();
        let pages = self.site.pages.iter();
        let with_menu = pages.filter(|page| !page.facts.menus.is_empty()).count();
        if 2 * by_folder > total && total > FEW_PAGES && with_menu > total / 2 {
            lines.push("Most pages are grouped by folder, as the site's menu does not place them. See the result with `llmsgen preview`.".into());
        }
        lines
    }
}

fn in_words(source: Source) -> Option<&'static str> {
    Some(match source {
        Source::Home | Source::Legal | Source::Orphan | Source::Loose => return None,
        Source::Settings => "llms.toml",
        Source::PageTag => "the pages' meta tags",
        Source::Posts => "the dates of posts",
        Source::Menu => "the site's menus",
        Source::MenuData => "the menu's data file",
        Source::ContentsPage => "the contents page",
        Source::DeclaredMenu => "the project's menus",
        Source::Sections => "the project's sections",
        Source::Breadcrumbs => "breadcrumbs",
        Source::UpLink => "links to the page above",
        Source::ListPage | Source::HomeList => "lists of pages",
        Source::Neighbours | Source::Folder => "folders",
    })
}
