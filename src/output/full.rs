//! What each full file holds: its opening, and the pages that fit its budget.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::drafts::Drafts;
use super::own_files::Build;
use super::page_links::destination;
use super::page_text::{INDEX_LINE_START, PageText};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::index::contents::Link;
use crate::index::{EditionFiles, Header, Section, render};
use crate::markdown::escape_line;
use crate::text::{estimate_tokens, rounded_tokens};

/// Longer contents name only the sections, and if those are too many, nothing.
const MOST_OPENING_BYTES: usize = 20_000;
/// In percent, how far a tokenizer's count may be above the estimate.
const TOLERANCE: usize = 15;

#[derive(Debug)]
pub struct Full {
    /// That of its first part.
    pub path: String,
    /// The site's name, summary and contents.
    pub opening: String,
    /// In the order of the index.
    pub pages: Vec<PageId>,
    over_budget: Vec<PageId>,
    /// `None` if its pages were not measured.
    pub tokens: Option<usize>,
}

/// Pages are converted to measure them only if `measures`, or if a budget needs it.
pub fn plan(build: Build<'_>, drafts: &Drafts, measures: bool) -> Vec<Full> {
    let Build {
        site,
        settings,
        outline,
    } = build;
    let budget = settings.config.full_max_tokens;
    let mut all = Vec::new();
    for edition in &outline.edition_files {
        let is_in = |&page: &PageId| settings.is_in_full(&site.pages[page].file);
        let whole: Vec<PageId> = edition.pages.iter().copied().filter(is_in).collect();
        let whole = (
            edition.full_path.clone(),
            edition.title.clone(),
            whole,
            budget,
        );
        let sections = edition.full_sections.iter().map(|section| {
            let title = format!("{}: {}", edition.title, section.name);
            (section.path.clone(), title, section.pages.clone(), None)
        });
        for (path, title, pages, budget) in std::iter::once(whole).chain(sections) {
            let opener = Opener {
                build,
                edition,
                title,
            };
            let tokens = (measures || budget.is_some()).then(|| measure(build, drafts, &pages));
            let mut full = Full {
                path,
                opening: opener.opening(&pages, 0),
                pages,
                over_budget: Vec::new(),
                tokens: None,
            };
            if let Some(tokens) = tokens {
                full.fit(&opener, &tokens, budget);
            }
            all.extend((full.pages.len() + full.over_budget.len() > 0).then_some(full));
        }
    }
    all
}

/// Names the pages that `full_max_tokens` keeps out.
pub fn budget_notice(build: Build<'_>, all: &[Full]) -> Option<Warning> {
    let message = "llms-full.txt lacks the least important pages, to stay within full_max_tokens. The index still lists them.";
    let pages = all.iter().flat_map(|full| &full.over_budget);
    let files = pages.map(|&page| build.site.pages[page].file.clone());
    Warning::about(Code::FullBudget, message, files.collect())
}

/// By page, its tokens in a full file. One that cannot be read has none; writing will find it out.
pub fn measure(build: Build<'_>, drafts: &Drafts, pages: &[PageId]) -> HashMap<PageId, usize> {
    let Build {
        site,
        settings,
        outline,
    } = build;
    let address = |to| {
        (site.ids().contains(&to)).then(|| destination(site, outline, to, settings.config.markdown))
    };
    let tokens = |&page: &PageId| {
        let text = PageText::new(site, outline, page, drafts.copy(page), address);
        (page, text.map_or(0, |text| text.tokens_in_full()))
    };
    pages.par_iter().map(tokens).collect()
}

impl Full {
    fn fit(&mut self, opener: &Opener<'_>, tokens: &HashMap<PageId, usize>, budget: Option<usize>) {
        let most = budget.map_or(usize::MAX, |budget| budget / (100 + TOLERANCE) * 100);
        let (all, mut room) = (self.pages.clone(), most);
        loop {
            let (opening, pages) = (estimate_tokens(&self.opening), self.pages.iter());
            let total = opening + pages.map(|page| tokens[page]).sum::<usize>();
            self.tokens = Some(total);
            if total <= most || self.pages.is_empty() {
                return;
            }
            // Fewer pages have a shorter opening, so the first try leaves it no room.
            let mut spent = 0;
            let ranked = opener.edition.by_importance.iter();
            let ranked = ranked.filter_map(|page| Some((*page, *tokens.get(page)?)));
            // A page that could never fit does not keep out those after it.
            let kept = ranked
                .filter(|&(_, size)| size <= room)
                .take_while(|(_, size)| {
                    spent += size;
                    spent <= room
                });
            let kept: HashMap<PageId, usize> = kept.collect();
            (self.pages, self.over_budget) = all.iter().partition(|page| kept.contains_key(page));
            self.opening = opener.opening(&self.pages, self.over_budget.len());
            let left = most.saturating_sub(estimate_tokens(&self.opening));
            room = left.min(room.saturating_sub(1));
        }
    }
}

struct Opener<'o> {
    build: Build<'o>,
    edition: &'o EditionFiles,
    title: String,
}

impl Opener<'_> {
    fn opening(&self, pages: &[PageId], left_out: usize) -> String {
        let Build { site, settings, .. } = self.build;
        let index = if settings.config.no_index {
            "llms.txt"
        } else {
            &self.edition.index_path
        };
        let mut intro = format!("{INDEX_LINE_START}{}>", site.addresses.base.join(index));
        if let Some(budget) = settings.config.full_max_tokens.filter(|_| left_out > 0) {
            intro += &format!(
                "\n\nPages left out to stay within about {} tokens: {left_out}. The index lists them.",
                rounded_tokens(budget)
            );
        }
        let header = Header {
            title: self.title.clone(),
            summary: self.edition.summary.clone(),
            intro,
        };
        let sections = self.sections(pages);
        let mut seen = HashSet::default();
        let names = sections.iter().filter(|it| seen.insert(&it.name));
        let names: String = names
            .map(|it| format!("- {}\n", escape_line(&it.name)))
            .collect();
        let bare = render(&header, &[]);
        let most = MOST_OPENING_BYTES.min(settings.full_max_bytes / 2);
        let forms = [render(&header, &sections), format!("{bare}\n{names}")];
        forms
            .into_iter()
            .find(|text| text.len() <= most)
            .unwrap_or(bare)
    }

    /// The pages under the headings that they have in the index.
    fn sections(&self, pages: &[PageId]) -> Vec<Section> {
        let Build { site, outline, .. } = self.build;
        let name = |page: PageId| {
            outline.places[page].map_or("", |(index, at, _)| &outline.indexes[index].sections[at].0)
        };
        let link = |&page: &PageId| Link {
            title: match outline.wording.title(page) {
                "" => site.url(page),
                title => title.to_owned(),
            },
            url: site.url(page),
            note: String::new(),
            page: None,
        };
        let section = |run: &[PageId]| Section {
            name: name(run[0]).to_owned(),
            links: run.iter().map(link).collect(),
        };
        pages
            .chunk_by(|&a, &b| name(a) == name(b))
            .map(section)
            .collect()
    }
}
