//! The page that lists a blog's posts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::curate::reason::Reason;
use crate::curate::scope::Scope;
use crate::curate::structure::sources::Evidence;
use crate::extract::PageId;
use crate::text::{is_phrase, letters};
use crate::util::paths::{name_of, route_of, slug_of};
use crate::vocab::Phrase;
use crate::vocab::names::PAGINATION;

/// A page that the menu leads to, and that shows posts.
struct List<'s> {
    page: PageId,
    label: &'s str,
    /// Sorted.
    posts: Vec<PageId>,
}

impl List<'_> {
    fn shows(&self, post: PageId) -> bool {
        self.posts.binary_search(&post).is_ok()
    }
}

/// The posts of each folder with their list, in several parts where several lists share them.
pub(super) fn share_out<'s>(
    evidence: &Evidence<'_, 's>,
    by_folder: BTreeMap<&'s str, Vec<PageId>>,
) -> Vec<(&'s str, Option<PageId>, Vec<PageId>)> {
    let (scope, lists) = (evidence.scope, lists_in_menu(evidence));
    let mut parts = Vec::new();
    for (folder, mut posts) in by_folder {
        let mut lists_left = by_subject(&lists, &posts);
        let by_subject = !lists_left.is_empty();
        let mut best = best_list(evidence, &lists, folder, &posts);
        if !by_subject {
            let selection = lists.iter().find(|list| {
                Some(list.page) == best
                    && best != scope.page_of(folder)
                    && passes_over(scope, list, &posts)
            });
            lists_left.extend(selection);
        }
        for list in lists_left {
            let shown = posts.extract_if(.., |post| list.shows(*post)).collect();
            parts.push((folder, Some(list.page), shown));
            best = best_list(evidence, &lists, folder, &posts);
        }
        parts.extend((!posts.is_empty()).then_some((folder, best, posts)));
    }
    parts
}

/// The pages that a list and its later pages lead to, in order, each once.
pub(super) fn shown_by(scope: &Scope<'_>, list: PageId) -> Vec<PageId> {
    let (table, file) = (&scope.site.addresses.table, &scope.page(list).file);
    let folder = match route_of(file) {
        "" => String::new(),
        route => format!("{route}/"),
    };
    let later = (2..).map_while(|number| {
        let mut forms = ["/", ""].into_iter();
        forms.find_map(|joint| table.page(&format!("{folder}{PAGINATION}{joint}{number}")))
    });
    let mut seen = HashSet::default();
    std::iter::once(list)
        .chain(later)
        .flat_map(|list| scope.page(list).facts.links.in_content())
        .map(|page| scope.target(page))
        .filter(|&page| seen.insert(page))
        .collect()
}

/// A list of tags is no blog's own.
fn lists_in_menu<'s>(evidence: &Evidence<'_, 's>) -> Vec<List<'s>> {
    let (scope, mut seen) = (evidence.scope, HashSet::default());
    let list = |&(page, label): &(PageId, &'s str)| {
        let names = [label, slug_of(&scope.page(page).file)];
        let is_called = |kind| names.iter().any(|name| is_phrase(name, kind));
        let is_of_terms =
            is_called(Phrase::Taxonomy) && !is_called(Phrase::Archive) && !is_called(Phrase::Posts);
        if scope.editions.is_top(page)
            || is_of_terms
            || (evidence.is_post)(page)
            || !seen.insert(page)
        {
            return None;
        }
        let mut posts = shown_by(scope, scope.target(page));
        posts.retain(|&post| scope.has(post) && (evidence.is_post)(post));
        posts.sort_unstable();
        let shape = &scope.page(scope.target(page)).facts.shape;
        // A page of prose may mention a few posts.
        let is_list = !scope.has(page)
            || 2 * (shape.teasers + shape.link_text) > shape.prose
            || posts.len() > 4;
        (is_list && !posts.is_empty()).then_some(List { page, label, posts })
    };
    evidence.labels.pages.iter().filter_map(list).collect()
}

/// The lists that share most of the posts out among them, if several do and none shows another's.
fn by_subject<'l, 's>(lists: &'l [List<'s>], posts: &[PageId]) -> Vec<&'l List<'s>> {
    let is_subject = |list: &&List<'_>| {
        !is_phrase(list.label, Phrase::Archive) && posts.iter().any(|&post| list.shows(post))
    };
    let subjects: Vec<&List<'_>> = lists.iter().filter(is_subject).collect();
    let shown_in = |&post: &PageId| subjects.iter().filter(|list| list.shows(post)).count();
    let counts: Vec<usize> = posts.iter().map(shown_in).collect();
    let is_shared = subjects.len() > 1
        && counts.iter().all(|&count| count <= 1)
        && 4 * counts.iter().sum::<usize>() >= 3 * posts.len();
    if is_shared { subjects } else { Vec::new() }
}

/// Whether a list lacks many posts that are newer than its oldest, as that of a series does.
fn passes_over(scope: &Scope<'_>, list: &List<'_>, posts: &[PageId]) -> bool {
    let (shown, others): (Vec<PageId>, Vec<PageId>) =
        posts.iter().partition(|&&post| list.shows(post));
    let oldest = shown.iter().filter_map(|&post| scope.page(post).date).min();
    let missing = others
        .iter()
        .filter(|&&post| scope.page(post).date > oldest)
        .count();
    missing > 2 && 10 * missing > shown.len()
}

/// The page that lists some posts of one folder best. The home page stands for any others.
fn best_list(
    evidence: &Evidence<'_, '_>,
    lists: &[List<'_>],
    folder: &str,
    posts: &[PageId],
) -> Option<PageId> {
    // In percent, like the share of the posts that a list shows and the share of it that they fill.
    const OWN_PAGE: usize = 160;
    const TELLING_NAME: usize = 50;
    let scope = evidence.scope;
    let own = scope
        .page_of(folder)
        .filter(|&page| scope.page(page).is_real());
    if let Some(own) = own.filter(|&own| evidence.labels.to_page(own).is_some()) {
        return Some(own);
    }
    let score = |list: &List<'_>| {
        let shown = posts.iter().filter(|&&post| list.shows(post)).count();
        let is_whole = !passes_over(scope, list, posts);
        // The page of a tag may have some of the newest by chance.
        let is_term = scope.reason(list.page) == Some(Reason::Taxonomy)
            && is_phrase(name_of(scope.folder(list.page)), Phrase::Taxonomy);
        let least = if is_term {
            posts.len()
        } else {
            posts.len().min(2)
        };
        if shown < least.max(1) || (!is_whole && 3 * shown < 2 * posts.len()) {
            return None;
        }
        let is_telling = is_phrase(list.label, Phrase::Posts)
            || (!folder.is_empty() && letters(list.label).starts_with(&letters(name_of(folder))));
        let recall = if is_whole {
            100
        } else {
            100 * shown / posts.len()
        };
        let score = match is_phrase(list.label, Phrase::Archive) {
            true => 1,
            false => {
                recall + 100 * shown / list.posts.len() + TELLING_NAME * usize::from(is_telling)
            }
        };
        Some((score, shown, Reverse(list.page)))
    };
    let own = own.map(|page| (OWN_PAGE, 0, Reverse(page)));
    let best = lists.iter().filter_map(score).chain(own).max();
    best.map(|(.., Reverse(page))| page).or(scope.home())
}
