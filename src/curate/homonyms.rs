//! Tells apart the pages that have one title in a section, with the site's own words.

use foldhash::{HashMap, HashSet};

use super::hierarchy::{Hierarchy, NodeId};
use super::render::Line;
use crate::extract::{PageId, cut, one_line};
use crate::site::Site;

pub struct Homonyms<'s> {
    pub site: &'s Site,
    pub hierarchy: &'s Hierarchy,
    pub label: &'s dyn Fn(NodeId) -> String,
    /// Whether the user gave the page's title, which then stays as it is.
    pub is_fixed: &'s dyn Fn(PageId) -> bool,
}

/// Gives a page, which has this title, a more telling one.
type Way<'w> = &'w dyn Fn(PageId, &str) -> Option<String>;

impl Homonyms<'_> {
    pub fn tell_apart(&self, section: &str, lines: &mut [Line]) {
        let pages = &self.site.pages;
        let ways: [Way<'_>; 5] = [
            &|page, title| self.by_ancestor(page, title, section, 0),
            &|page, _| {
                Some(cut(&pages[page].facts.heading, 200)).filter(|heading| !heading.is_empty())
            },
            &|page, title| self.by_ancestor(page, title, section, 1),
            &|page, title| Some(format!("{title} ({})", pages[page].date?)),
            &|page, title| {
                Some(format!(
                    "{title} (/{})",
                    one_line(self.site.public_path(page))
                ))
            },
        ];
        for way in ways {
            let clashes = clashes(lines);
            if clashes.is_empty() {
                return;
            }
            for clash in clashes {
                let retitle = |line: &Line| {
                    line.page
                        .filter(|&page| !(self.is_fixed)(page))
                        .and_then(|page| way(page, &line.title))
                };
                let titles: Vec<String> = clash
                    .iter()
                    .map(|&at| retitle(&lines[at]).unwrap_or_else(|| lines[at].title.clone()))
                    .collect();
                if titles.iter().collect::<HashSet<_>>().len() > 1 {
                    for (at, title) in clash.into_iter().zip(titles) {
                        lines[at].title = title;
                    }
                }
            }
        }
    }

    fn by_ancestor(
        &self,
        page: PageId,
        title: &str,
        section: &str,
        steps: usize,
    ) -> Option<String> {
        let label = (self.label)(*self.hierarchy.trail(page).iter().rev().nth(steps)?);
        (label != title && !section.ends_with(&label)).then(|| format!("{label}: {title}"))
    }
}

/// The positions of each set of lines with one title.
fn clashes(lines: &[Line]) -> Vec<Vec<usize>> {
    let mut by_title: HashMap<&str, Vec<usize>> = HashMap::default();
    for (at, line) in lines.iter().enumerate() {
        by_title.entry(&line.title).or_default().push(at);
    }
    by_title
        .into_values()
        .filter(|clash| clash.len() > 1)
        .collect()
}
