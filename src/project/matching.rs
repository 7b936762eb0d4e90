//! Pairs a project's sources with the built pages.
//!
//! A source's path names its page, and the page confirms that by its title or its words. Where the
//! path names none, as a plugin or a flag may move pages, the title and the words find it.

use foldhash::HashMap;
use rayon::prelude::*;

use super::authorship::runs_in;
use super::declared::Kind;
use super::front_matter;
use super::model::{Project, Source};
use super::permalink::key;
use crate::extract::PageId;
use crate::text::{length, letters};
use crate::util::paths::name_of;

/// A body with fewer letters than this says nothing against a page.
const LEAST_BODY: usize = 24;
/// How many pairs are compared word by word, to tell a project from another with the same titles.
const SAMPLE: usize = 12;
/// How many pages of one path or title are tried for a source.
const CANDIDATES: usize = 16;

/// What a page shows of itself.
pub struct BuiltPage<'p> {
    pub file: &'p str,
    /// False for a redirect stub, and for a page that could not be read.
    pub is_real: bool,
    pub title: &'p str,
    pub heading: &'p str,
    /// Its first sentences.
    pub leads: &'p [String],
}

/// Whether a page's first sentences are in a source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Words {
    Differ,
    Unknown,
    Agree,
}

#[derive(Debug, Clone, Copy)]
pub struct Match {
    pub source: usize,
    pub is_by_path: bool,
    /// Whether the page shows the source's title.
    pub has_title: bool,
    /// Not compared where the path and the title are enough.
    words: Words,
}

impl Match {
    pub fn is_confirmed(&self) -> bool {
        self.has_title || self.has_words()
    }

    pub fn has_words(&self) -> bool {
        self.words == Words::Agree
    }

    /// Whether the source was rewritten since the build, or is another project's.
    pub fn is_contradicted(&self) -> bool {
        !self.has_title && self.words == Words::Differ
    }
}

pub struct Matches {
    /// By page: the key of its path in the project's output folder.
    pub keys: Vec<Option<String>>,
    /// By page.
    pub sources: Vec<Option<Match>>,
    /// By source.
    pub pages: Vec<Option<PageId>>,
    /// Further pages that show a withheld source, such as one at its former address.
    pub repeats: Vec<(PageId, usize)>,
    /// Whether this project built the site.
    pub is_own: bool,
}

struct Matcher<'m> {
    project: &'m Project,
    pages: &'m [BuiltPage<'m>],
}

impl Matches {
    pub fn find(project: &Project, pages: &[BuiltPage<'_>]) -> Self {
        let key_of = |page: &BuiltPage<'_>| {
            let path = project.offset.in_output(page.file);
            path.filter(|_| page.is_real).map(|path| key(&path))
        };
        let mut matches = Self {
            keys: pages.par_iter().map(key_of).collect(),
            sources: vec![None; pages.len()],
            pages: vec![None; project.sources.len()],
            repeats: Vec::new(),
            is_own: false,
        };
        let matcher = Matcher { project, pages };
        matcher.by_path(&mut matches);
        matcher.by_name(&mut matches);
        matches.is_own = matcher.is_own(&matches);
        matches
    }

    pub fn confirmed(&self) -> usize {
        self.sources
            .iter()
            .flatten()
            .filter(|it| it.is_confirmed())
            .count()
    }

    /// Of pages that share a key, the one that has a source.
    pub fn pages_by_key(&self) -> HashMap<&str, PageId> {
        let mut pages = HashMap::default();
        for (page, key) in self.keys.iter().enumerate() {
            if let Some(key) = key
                .as_deref()
                .filter(|it| self.sources[page].is_some() || !pages.contains_key(it))
            {
                pages.insert(key, page);
            }
        }
        pages
    }

    /// Whether both were still free.
    fn pair(&mut self, page: PageId, found: Match) -> bool {
        let is_free = self.sources[page].is_none() && self.pages[found.source].is_none();
        if is_free {
            (self.sources[page], self.pages[found.source]) = (Some(found), Some(page));
        }
        is_free
    }
}

impl Matcher<'_> {
    fn by_path(&self, matches: &mut Matches) {
        let sources = &self.project.sources;
        let keys: Vec<Option<String>> = sources.par_iter().map(Source::key).collect();
        // For each path, the pages that are there and the number of sources that claim it.
        let mut paths: HashMap<&str, (Vec<PageId>, usize)> = HashMap::default();
        for (page, key) in matches.keys.iter().enumerate() {
            if let Some(key) = key {
                paths.entry(key).or_default().0.push(page);
            }
        }
        for key in keys.iter().flatten() {
            paths.entry(key).and_modify(|(_, claims)| *claims += 1);
        }
        let candidates = |(at, key): (usize, &Option<String>)| {
            let (pages, claims) = paths.get(key.as_deref()?)?;
            let is_contested = pages.len() > 1 || *claims > 1;
            let compared = pages
                .iter()
                .take(CANDIDATES)
                .map(move |&page| (page, self.compare(at, page, true, is_contested)));
            // A page that stands where an unrendered source would is left from an earlier build.
            Some(compared.filter(move |(_, it)| !sources[at].is_unrendered || it.is_confirmed()))
        };
        let found = keys.par_iter().enumerate().filter_map(candidates);
        let mut found: Vec<(PageId, Match)> = found.flatten_iter().collect();
        // Where two sources fit a page alike, an exclusion is obeyed, and a draft was not built.
        found.sort_by_cached_key(|&(page, it)| {
            let source = &sources[it.source];
            let caution = source
                .gravest()
                .map_or(1, |it| if it.is_draft() { 0 } else { 2 });
            let path = source.path.as_deref().unwrap_or("").trim_matches('/');
            let is_exact = self.pages[page].file.starts_with(path);
            std::cmp::Reverse((
                it.words,
                it.has_title,
                !source.file.is_empty(),
                caution,
                is_exact,
            ))
        });
        for (page, it) in found {
            let is_twin = matches.pages[it.source].is_some() && matches.sources[page].is_none();
            if !matches.pair(page, it) && is_twin && it.is_confirmed() {
                matches.repeats.push((page, it.source));
            }
        }
        let sources = &matches.sources;
        matches.repeats.retain(|&(page, _)| sources[page].is_none());
    }

    fn by_name(&self, matches: &mut Matches) {
        let sources = &self.project.sources;
        let is_sought = |&at: &usize| {
            let source = &sources[at];
            let is_missing = matches.pages[at].is_none() && !source.is_unrendered;
            !source.file.is_empty() && (is_missing || source.gravest().is_some())
        };
        let sought: Vec<usize> = (0..sources.len()).filter(is_sought).collect();
        if sought.is_empty() {
            return;
        }
        let mut by_name: HashMap<String, Vec<PageId>> = HashMap::default();
        for (id, page) in self.pages.iter().enumerate().filter(|(_, it)| it.is_real) {
            let is_list = |key: &String| self.project.list_at(key).is_some();
            if matches.sources[id]
                .is_some_and(|it| it.is_confirmed() || sources[it.source].kind == Kind::Home)
                || matches.keys[id].as_ref().is_some_and(is_list)
            {
                continue;
            }
            let parts = page
                .title
                .split(['|', '·', '•', '–', '—', '»'])
                .flat_map(|it| it.split(" - "));
            let names = parts.chain([page.title, page.heading]).map(letters);
            for name in names
                .chain([slug_key(page.file)])
                .filter(|name| !name.is_empty())
            {
                let pages = by_name.entry(name).or_default();
                pages.extend((pages.last() != Some(&id)).then_some(id));
            }
        }
        let candidates = |&at: &usize| {
            let (source, slug) = (&sources[at], key(&sources[at].slug));
            let named = |name: &str| by_name.get(name).map_or(&[][..], Vec::as_slice);
            let (titled, slugged) = (named(&letters(name_in_page(source))), named(&slug));
            let pages = slugged
                .iter()
                .take(CANDIDATES)
                .chain(titled.iter().take(CANDIDATES));
            let compared = pages.map(|&page| (page, self.compare(at, page, false, true)));
            let is_likely = |(page, it): &(PageId, Match)| match it.words {
                Words::Agree => true,
                Words::Unknown => it.has_title && (titled.len() == 1 || slugged.contains(page)),
                Words::Differ => false,
            };
            compared.filter(is_likely).collect::<Vec<_>>()
        };
        let mut found: Vec<(PageId, Match)> = sought.par_iter().flat_map_iter(candidates).collect();
        found.sort_by_key(|(_, it)| {
            let is_draft = sources[it.source].gravest().is_some_and(|it| it.is_draft());
            std::cmp::Reverse((it.words, it.has_title, !is_draft))
        });
        for (page, it) in found {
            let is_open = matches.sources[page].is_none_or(|other| !other.is_confirmed());
            // A title alone does not show that a second page is the same.
            if !matches.pair(page, it) && is_open && it.words == Words::Agree {
                matches.repeats.push((page, it.source));
            }
        }
    }

    fn compare(&self, source: usize, page: PageId, is_by_path: bool, is_in_doubt: bool) -> Match {
        let (name, page) = (
            name_in_page(&self.project.sources[source]),
            &self.pages[page],
        );
        let has_title = !name.is_empty() && (page.heading == name || shows_title(page, name));
        let words = match has_title && !is_in_doubt {
            true => Words::Unknown,
            false => self.words(source, page),
        };
        Match {
            source,
            is_by_path,
            has_title,
            words,
        }
    }

    /// Reads the source again, as few are compared and none is kept.
    fn words(&self, source: usize, page: &BuiltPage<'_>) -> Words {
        let file = &self.project.sources[source].file;
        match page.leads.is_empty() || file.is_empty() {
            true => Words::Unknown,
            false => {
                (self.project.folder.text(file)).map_or(Words::Unknown, |it| words(&it, page.leads))
            }
        }
    }

    /// Sites share titles such as "About", so some pages must have the project's words too.
    fn is_own(&self, matches: &Matches) -> bool {
        let pairs = matches.sources.iter().zip(self.pages);
        let pairs: Vec<(Match, &BuiltPage<'_>)> = pairs
            .filter_map(|(it, page)| Some(((*it)?, page)))
            .collect();
        let contradicted = pairs.iter().filter(|(it, _)| it.is_contradicted()).count();
        let confirmed: Vec<_> = pairs.iter().filter(|(it, _)| it.is_confirmed()).collect();
        let sample = confirmed
            .iter()
            .step_by(confirmed.len().div_ceil(SAMPLE).max(1));
        let mut differing = 0;
        for (it, page) in sample {
            match self.words(it.source, page) {
                Words::Agree => return 2 * confirmed.len() >= contradicted,
                Words::Differ => differing += 1,
                Words::Unknown => {}
            }
        }
        let is_expected =
            |it: &&Source| !it.file.is_empty() && !it.is_unrendered && it.gravest().is_none();
        let expected = self.project.sources.iter().filter(is_expected).count();
        differing < 2 && confirmed.len() > contradicted && 2 * confirmed.len() >= expected
    }
}

fn name_in_page(source: &Source) -> &str {
    source
        .title
        .as_ref()
        .or(source.heading.as_ref())
        .map_or("", String::as_str)
}

fn slug_key(file: &str) -> String {
    name_of(&key(file)).to_owned()
}

/// A `<title>` may add the names of the site and of a section, but not run on in the same words.
fn shows_title(page: &BuiltPage<'_>, title: &str) -> bool {
    let title = letters(title);
    let is_word = |c: char| c.is_alphanumeric() || c == ' ';
    let marks = page.title.match_indices(|c| !is_word(c)).map(|(at, _)| at);
    let starts: Vec<usize> = std::iter::once(0).chain(marks).take(CANDIDATES).collect();
    let is_part = |(at, &start): (usize, &usize)| {
        let mut ends = starts[at + 1..].iter().copied().chain([page.title.len()]);
        ends.any(|end| letters(&page.title[start..end]) == title)
    };
    !title.is_empty() && (letters(page.heading) == title || starts.iter().enumerate().any(is_part))
}

/// The front matter counts too, as a home page often has its text there.
fn words(source: &str, leads: &[String]) -> Words {
    let text = letters(source);
    let (mut is_any_compared, mut is_any_found) = (false, false);
    for lead in leads {
        let (found, all) = runs_in(&text, lead);
        if found > 0 && 3 * found >= 2 * all {
            return Words::Agree;
        }
        is_any_compared |= all > 0;
        is_any_found |= found > 0 && 3 * found >= all;
    }
    let has_body = length(&letters(front_matter::split(source).body)) >= LEAST_BODY;
    match is_any_compared && has_body && !is_any_found {
        true => Words::Differ,
        false => Words::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_a_whole_part_of_the_pages() {
        let shows = |title, own| {
            let page = BuiltPage {
                file: "a.html",
                is_real: true,
                title,
                heading: "",
                leads: &[],
            };
            shows_title(&page, own)
        };
        assert!(shows("Docs: What’s new? | Acme", "What's new"));
        assert!(shows("Acme - *Ash* glazes", "Ash glazes"));
        assert!(!shows("Ash glazes | Acme", "Ash") && !shows("Acme", "!"));
    }

    #[test]
    fn words_agree_across_markup() {
        let leads =
            ["Wedge the clay until no air is left, then weigh it and cover it well.".into()];
        let marked =
            "Wedge the *clay* until no air is left, then weigh it and [cover](/c) it well.";
        assert_eq!(words(marked, &leads), Words::Agree);
        assert_eq!(
            words("Contracts are with both of the lawyers now.", &leads),
            Words::Differ
        );
        assert_eq!(
            words("---\ntitle: A list of all our pots\n---\n", &leads),
            Words::Unknown
        );
    }
}
