//! A project and its matches, to what they declare about the site.

mod problems;
mod rendered;
mod trees;

use rayon::prelude::*;

use super::declared::{Cause, Declarations, Declared, Kind, Withheld};
use super::matching::{BuiltPage, Match, Matches};
use super::model::{Project, Source};
use super::plain_text::of_markdown;
use crate::diagnostics::error::Result;
use crate::extract::PageId;

/// The sources are complete if no more than one page in this many is unexplained.
const UNEXPLAINED: usize = 5;

/// For a site that `project` did not build. That is worth a word only if its config says it did.
pub fn nothing(project: Option<&Project>) -> Declarations {
    let has_files = |project: &&Project| project.sources.iter().any(|it| !it.file.is_empty());
    let project = project
        .filter(|project| project.is_beside_site)
        .filter(has_files);
    Declarations {
        note: project.map(|it| {
            format!(
                "Passed over {}, as its sources are not those of these pages.",
                named(it)
            )
        }),
        ..Declarations::default()
    }
}

fn named(project: &Project) -> String {
    let (generator, folder) = (project.generator, &project.folder.path);
    match folder.to_str() {
        Some(".") => format!("the {generator} project in this folder"),
        _ => format!("the {generator} project in {}", folder.display()),
    }
}

pub fn site(
    project: &Project,
    matches: &Matches,
    pages: &[BuiltPage<'_>],
    texts: &[String],
    resolve: &dyn Fn(&str) -> Option<PageId>,
) -> Result<Declarations> {
    problems::stop_on_mistakes(project, matches)?;
    let of_source = |found: &Option<Match>| Some(declared(project, matches, (*found)?));
    let mut declared: Vec<Option<Declared>> = matches.sources.par_iter().map(of_source).collect();
    let with_files = declared
        .iter()
        .flatten()
        .filter(|it| it.source.is_some())
        .count();
    add_generated(project, matches, pages, &mut declared);

    let real = pages.iter().filter(|page| page.is_real).count();
    let unexplained = real - declared.iter().flatten().count();
    let is_all_read = !project.has_other_sources && project.folder.unread().is_empty();
    Ok(Declarations {
        is_complete: is_all_read && UNEXPLAINED * unexplained <= real,
        languages: trees::languages(project, matches, &declared, resolve),
        folder: project.folder.real.clone(),
        pages: declared,
        withheld: Vec::new(),
        rendered: rendered::find(project, matches, texts),
        note: Some(format!(
            "Read {}, and matched {with_files} of {real} pages to their sources.",
            named(project)
        )),
        warnings: problems::warnings(project, matches),
    })
}

fn declared(project: &Project, matches: &Matches, found: Match) -> Declared {
    let (sources, source) = (&project.sources, &project.sources[found.source]);
    // A home page often shows the site's name for its own.
    let is_known = found.is_confirmed() || (source.kind == Kind::Home && !found.is_contradicted());
    let has_words = is_known && source.error.is_none() && source.gravest().is_none_or(is_liftable);
    let mut above = std::iter::successors(source.parent, |&at| sources[at].parent);
    Declared {
        source: Some(source.file.clone()).filter(|file| !file.is_empty()),
        is_confirmed: found.is_confirmed(),
        kind: source.kind,
        language: source.language,
        title: source
            .title
            .clone()
            .filter(|_| has_words && found.has_title),
        link_title: source.link_title.clone().filter(|_| has_words),
        description: source
            .description
            .as_deref()
            .filter(|_| has_words)
            .and_then(of_markdown),
        date: source
            .date
            .and_then(|date| date.date())
            .filter(|_| !found.is_contradicted()),
        weight: source.weight,
        parent: above.find_map(|at| matches.pages[at]),
        is_hidden_from_menu: source.is_hidden_from_menu,
        is_public: found.is_by_path && found.is_confirmed() && is_plainly_public(source),
        llms: source.llms.clone().filter(|_| !found.is_contradicted()),
    }
}

/// Whether the owner can have such a page listed after all.
fn is_liftable(withheld: &Withheld) -> bool {
    withheld.cause > Cause::Unparsed
}

fn is_plainly_public(source: &Source) -> bool {
    source.gravest().is_none()
        && source.error.is_none()
        && !source.is_discreet
        && !source.is_unrendered
}

/// Explains the pages that have no source: copied files, taxonomies and the later pages of lists.
fn add_generated(
    project: &Project,
    matches: &Matches,
    pages: &[BuiltPage<'_>],
    declared: &mut [Option<Declared>],
) {
    let by_key = matches.pages_by_key();
    let explain = |page: PageId| {
        let key = matches.keys[page].as_deref()?;
        let path = project.offset.in_output(pages[page].file)?;
        if let Some(file) = project.static_file(&path) {
            return Some(Declared {
                source: Some(file),
                kind: Kind::Static,
                ..Declared::default()
            });
        }
        let firsts = || (project.later_pages.iter()).filter_map(|it| it.strip_from_end(key));
        let first = firsts().find_map(|first| by_key.get(first).copied());
        let (kind, language) = match firsts().next() {
            Some(_) => (Kind::LaterPage, language_at(project, pages[page].file)),
            None => project.list_at(key)?,
        };
        Some(Declared {
            kind,
            language,
            parent: first,
            ..Declared::default()
        })
    };
    let unexplained = declared
        .par_iter_mut()
        .enumerate()
        .filter(|(_, it)| it.is_none());
    unexplained.for_each(|(page, declared)| *declared = explain(page));
}

fn language_at(project: &Project, file: &str) -> usize {
    let path = project.offset.in_output(file).unwrap_or_default();
    let mut prefixes = project.languages.iter().map(|language| &language.prefix);
    prefixes
        .position(|prefix| !prefix.is_empty() && path.starts_with(prefix))
        .unwrap_or(0)
}

/// Notes what `project` withholds. In the site's own project a source's path is enough for that,
/// as a page that its owner has since rewritten and excluded is still excluded.
pub fn withheld(
    project: &Project,
    matches: &Matches,
    pages: usize,
    declarations: &mut Declarations,
) {
    let counts = |found: &Match| {
        matches.is_own || (found.is_by_path && found.is_confirmed()) || found.has_words()
    };
    let paired = matches.sources.iter().zip(0..);
    let paired = paired.filter_map(|(found, page)| Some((page, found.filter(counts)?.source)));
    let in_menus = trees::pages_in_menus(&declarations.languages);
    declarations.withheld.resize(pages, None);
    for (page, source) in paired.chain(matches.repeats.iter().copied()) {
        let source = &project.sources[source];
        // Owners keep a page such as "About" out of the lists of posts, and put it in a menu.
        let is_shown = in_menus.contains(&page) || source.llms().is_some_and(|keys| keys.is_kept);
        let withheld = source
            .gravest()
            .filter(|it| !(it.is_unlisted() && is_shown));
        let known = declarations.withheld[page].take();
        let both = known.into_iter().chain(withheld.cloned());
        declarations.withheld[page] = both.min_by_key(|it| it.cause);
    }
    for (page, declared) in declarations.pages.iter().enumerate() {
        let first = declared
            .as_ref()
            .filter(|it| it.kind == Kind::LaterPage)
            .and_then(|it| it.parent);
        if let Some(withheld) = first.and_then(|first| declarations.withheld[first].clone()) {
            declarations.withheld[page] = Some(withheld);
        }
    }
}
