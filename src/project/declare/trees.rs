//! Each language's contents and menus, with pages in place of sources and addresses.

use foldhash::{HashMap, HashSet};

use crate::extract::PageId;
use crate::project::declared::{Declared, Kind, Language, NavItem};
use crate::project::matching::Matches;
use crate::project::model::{self, MenuItem, Project, Target};
use crate::project::permalink::key;
use crate::text::scan::path_of;
use crate::util::limits::DATA_DEPTH;
use crate::util::paths::without_extension;

struct Trees<'t> {
    project: &'t Project,
    matches: &'t Matches,
    declared: &'t [Option<Declared>],
    resolve: &'t dyn Fn(&str) -> Option<PageId>,
    /// The sources under each section, or at the top of each language, in order.
    children: HashMap<(usize, Option<usize>), Vec<usize>>,
    by_key: HashMap<&'t str, PageId>,
}

pub fn languages(
    project: &Project,
    matches: &Matches,
    declared: &[Option<Declared>],
    resolve: &dyn Fn(&str) -> Option<PageId>,
) -> Vec<Language> {
    let sources = &project.sources;
    let mut children: HashMap<_, Vec<usize>> = HashMap::default();
    for (at, source) in sources
        .iter()
        .enumerate()
        .filter(|(_, it)| it.rank.is_some())
    {
        children
            .entry((source.language, source.parent))
            .or_default()
            .push(at);
    }
    for siblings in children.values_mut() {
        siblings.sort_by_key(|&at| &sources[at].rank);
    }
    let trees = Trees {
        project,
        matches,
        declared,
        resolve,
        children,
        by_key: matches.pages_by_key(),
    };
    let languages = project.languages.iter().zip(0..);
    languages
        .map(|(language, at)| trees.language(language, at))
        .collect()
}

pub fn pages_in_menus(languages: &[Language]) -> HashSet<PageId> {
    let menus = languages.iter().flat_map(|language| &language.menus);
    let mut waiting: Vec<&NavItem> = menus.flatten().collect();
    let mut pages = HashSet::default();
    while let Some(entry) = waiting.pop() {
        pages.extend(entry.page);
        waiting.extend(&entry.children);
    }
    pages
}

impl Trees<'_> {
    fn language(&self, language: &model::Language, at: usize) -> Language {
        let menus = language
            .menus
            .iter()
            .map(|items| self.menu(items, language));
        Language {
            code: language.code.to_lowercase().replace('_', "-"),
            home: self.by_key.get(&*key(&language.prefix)).copied(),
            title: language.title.clone(),
            description: language.description.clone(),
            contents: self.contents(at, None, 0),
            menus: menus.filter(|entries| !entries.is_empty()).collect(),
        }
    }

    fn contents(&self, language: usize, parent: Option<usize>, depth: usize) -> Vec<NavItem> {
        let children = self
            .children
            .get(&(language, parent))
            .filter(|_| depth < DATA_DEPTH);
        let of_source = |&at: &usize| {
            let children = self.contents(language, Some(at), depth + 1);
            NavItem::new(self.label(at), self.matches.pages[at], children)
        };
        children
            .into_iter()
            .flatten()
            .filter_map(of_source)
            .collect()
    }

    /// Empty where the name is private, or is not the one that the built page has.
    fn label(&self, at: usize) -> String {
        let source = &self.project.sources[at];
        let found = self.matches.pages[at].and_then(|page| self.matches.sources[page]);
        let is_usable = source
            .gravest()
            .is_none_or(|withheld| withheld.is_unlisted())
            && found.map_or(source.kind == Kind::Section, |found| {
                !found.is_contradicted()
            });
        source
            .label()
            .filter(|_| is_usable)
            .cloned()
            .unwrap_or_default()
    }

    fn menu(&self, items: &[MenuItem], language: &model::Language) -> Vec<NavItem> {
        let of_item = |item: &MenuItem| {
            let page = match &item.target {
                Target::Nothing => None,
                Target::Source(at) => self.matches.pages[*at],
                Target::Written(address) => self.page_at(address, language),
            };
            // A menu that the languages share may name a page that this one lacks.
            let is_its = |declared: &Declared| {
                self.project.languages[declared.language].code == language.code
            };
            let page = page.filter(|&page| self.declared[page].as_ref().is_none_or(is_its));
            let source = page.and_then(|page| self.matches.sources[page]);
            let label = match source.filter(|_| item.label.is_empty()) {
                Some(found) => self.label(found.source),
                None => item.label.clone(),
            };
            NavItem::new(label, page, self.menu(&item.children, language))
        };
        items.iter().filter_map(of_item).collect()
    }

    /// A menu gives a path from the language's folder or the site's, a URL, or a source's file.
    fn page_at(&self, address: &str, language: &model::Language) -> Option<PageId> {
        let address = address.trim_start_matches("$BASE_URL");
        if address.contains(':') || address.starts_with("//") {
            return (self.resolve)(address);
        }
        let path = Some(path_of(address)).filter(|path| !path.is_empty())?;
        let path = &*percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let at = |prefix: &str| self.by_key.get(&*key(&format!("{prefix}{path}"))).copied();
        let by_file = || {
            let file = path.trim_start_matches(['@', '/']);
            let is_its = |own: &String| {
                own.strip_suffix(file)
                    .is_some_and(|top| ["", "content/"].contains(&top))
            };
            let mut sources = self.declared.iter().map(|it| it.as_ref()?.source.as_ref());
            (without_extension(file) != file)
                .then(|| sources.position(|own| own.is_some_and(is_its)))?
        };
        (at(&language.prefix).or_else(|| at("")))
            .or_else(|| (self.resolve)(address))
            .or_else(by_file)
    }
}
