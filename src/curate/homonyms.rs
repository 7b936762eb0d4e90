//! Tells apart the pages that have one title in a section, with the site's own words.

use foldhash::{HashMap, HashSet};

use super::hierarchy::{Hierarchy, NodeId};
use super::render::Line;
use crate::extract::{PageId, cut, letters, one_line};
use crate::site::Site;
use crate::site::paths::slug_of;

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
        let ways: [Way<'_>; 7] = [
            &|page, title| self.by_ancestor(page, title, section, 0),
            &|page, _| {
                Some(cut(&pages[page].facts.heading, 200)).filter(|heading| !heading.is_empty())
            },
            &|page, title| self.by_ancestor(page, title, section, 1),
            &|page, title| self.by_ancestor(page, title, section, 2),
            &|page, title| Some(format!("{title} ({})", pages[page].date?)),
            &|page, title| {
                let slug = one_line(slug_of(&pages[page].file));
                (!slug.is_empty() && letters(&slug) != letters(title))
                    .then(|| format!("{title} ({slug})"))
            },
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
        let labels = self.hierarchy.trail(page).into_iter().rev().map(self.label);
        let label = labels
            .take_while(|label| !section.ends_with(label))
            .nth(steps)?;
        (label != title).then(|| format!("{label}: {title}"))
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
