//! Posts as blogs, wherever their URLs lie.

mod lists;
mod naming;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::Evidence;
use crate::curate::chronology::{is_newest_first, is_year_or_page};
use crate::curate::scope::Scope;
use crate::curate::structure::proposal::{Key, Proposal};
use crate::extract::PageId;
use crate::index::contents::{Kind, Source};
use crate::text::{Date, is_phrase};
use crate::util::paths::{folder_of, is_index_name, name_of};
use crate::util::tally::tally;
use crate::vocab::Phrase;
use lists::{share_out, shown_by};

#[derive(Default)]
struct Blog<'s> {
    posts: Vec<PageId>,
    /// The folder that holds most of them, and how many.
    folder: (usize, &'s str),
}

pub fn propose<'s>(evidence: &Evidence<'_, 's>) -> Proposal<'s> {
    let scope = evidence.scope;
    // The posts of several folders are one blog if they have one list.
    let mut blogs: BTreeMap<(Option<PageId>, &str), Blog<'s>> = BTreeMap::new();
    for (folder, list, posts) in share_out(evidence, by_folder(evidence)) {
        let blog = blogs
            .entry((list, if list.is_some() { "" } else { folder }))
            .or_default();
        blog.folder = blog.folder.max((posts.len(), folder));
        blog.posts.extend(posts);
    }

    let mut proposal = Proposal::new(Source::Posts);
    for (
        (list, _),
        Blog {
            mut posts,
            folder: (held, folder),
        },
    ) in blogs
    {
        // A blog's largest category does not name it.
        let is_whole = 4 * held > 3 * posts.len()
            || (2 * held > posts.len() && is_phrase(name_of(folder), Phrase::Posts));
        let folder = Some(folder).filter(|folder| !folder.is_empty() && is_whole);
        let (key, name) = naming::name(evidence, list, folder, &posts);
        let group = proposal.add(None, key, name);
        proposal.entries[group].kind = Kind::Posts;
        let list = list.or(folder.and_then(|folder| scope.page_of(folder)));
        sort(scope, list, &mut posts);
        if let (Some(list), Some(folder)) = (list, folder) {
            add_undated(evidence, list, folder, &mut posts);
        }
        let order = posts
            .into_iter()
            .map(|post| proposal.add(Some(group), Key::Page(post), ""))
            .collect();
        proposal.orders.push(order);
    }
    proposal
}

/// Sorted posts by the folder that is their blog's. Those that have none are under the empty one.
fn by_folder<'s>(evidence: &Evidence<'_, 's>) -> BTreeMap<&'s str, Vec<PageId>> {
    let &Evidence {
        scope,
        labels,
        is_post,
        ..
    } = evidence;
    let posts = scope.pages.iter().filter(|&&page| is_post(page));
    let posts: Vec<_> = posts.map(|&post| (post, folders_of(scope, post))).collect();
    let posts_in = tally(posts.iter().flat_map(|(_, folders)| folders).copied());
    let mut by_folder: BTreeMap<&str, Vec<PageId>> = BTreeMap::new();
    for (post, folders) in &posts {
        // The outermost that the menu leads to, else that has a page, else that holds posts.
        let claim = |&&folder: &&&'s str| {
            let is_of_posts = 2 * posts_in[folder] >= scope.size_of(folder);
            let is_in_menu = labels.to_folder(scope, folder).is_some();
            (
                is_of_posts,
                is_of_posts && is_in_menu,
                is_of_posts && (is_in_menu || scope.page_of(folder).is_some()),
            )
        };
        let folder = folders.iter().max_by_key(claim).copied();
        by_folder
            .entry(folder.unwrap_or(""))
            .or_default()
            .push(*post);
    }
    by_folder
}

/// The innermost first: those of the sections that the project puts a post in, else those in its
/// URL. A year or a month is none.
fn folders_of<'s>(scope: &Scope<'s>, post: PageId) -> Vec<&'s str> {
    let parent = |page: &PageId| scope.site.declared.page(*page)?.parent;
    let sections =
        std::iter::successors(parent(&post), parent).take(crate::util::limits::DATA_DEPTH);
    let files = sections.map(|section| scope.page(section).file.as_str());
    let is_named = |folder: &&str| !is_year_or_page(name_of(folder));
    let declared = files.filter(|file| is_index_name(file)).map(folder_of);
    let declared: Vec<&str> = declared.filter(is_named).collect();
    match declared.is_empty() {
        true => scope.named_folders(post).collect(),
        false => declared,
    }
}

/// Adds the other pages of the blog's folder that its list shows, each after the one before it there.
fn add_undated(evidence: &Evidence<'_, '_>, list: PageId, folder: &str, posts: &mut Vec<PageId>) {
    let scope = evidence.scope;
    let mut followers: HashMap<Option<PageId>, Vec<PageId>> = HashMap::default();
    let (known, mut last) = (HashSet::from_iter(posts.iter().copied()), None);
    for page in shown_by(scope, list) {
        let is_in_blog = scope.has(page) && scope.folder(page) == folder;
        if known.contains(&page) {
            last = Some(page);
        } else if is_in_blog && !(evidence.is_post)(page) && scope.size_below(page) == 0 {
            followers.entry(last).or_default().push(page);
        }
    }
    // More than the posts, and the folder is a manual with a few dated pages.
    if followers.values().flatten().count() < posts.len() {
        let leaders = std::iter::once(None).chain(posts.iter().copied().map(Some));
        let run = |post: Option<PageId>| {
            post.into_iter()
                .chain(followers.remove(&post).into_iter().flatten())
        };
        *posts = leaders.flat_map(run).collect();
    }
}

/// Newest first; within a day, as the list or else a feed has them.
fn sort(scope: &Scope<'_>, list: Option<PageId>, posts: &mut [PageId]) {
    let day_of = |page: PageId| scope.page(page).date.map(Date::without_time);
    let by_date = |list: PageId| {
        let mut shown = shown_by(scope, list);
        shown.retain(|&page| scope.has(page) && scope.page(page).date.is_some());
        let days = shown.chunk_by(|&a, &b| day_of(a) == day_of(b));
        let firsts: Vec<PageId> = days.map(|same| same[0]).collect();
        (firsts.len() == 1 || is_newest_first(scope.site, &firsts)).then_some(shown)
    };
    let in_list = list.into_iter().chain(scope.home()).find_map(by_date);
    let in_list: HashMap<PageId, usize> = in_list.into_iter().flatten().zip(0..).collect();
    let mut in_feed: HashMap<PageId, usize> = HashMap::default();
    let entries = scope.site.feeds.iter().flat_map(|feed| &feed.entries);
    for (&(page, _), at) in entries.zip(0..) {
        in_feed.entry(page).or_insert(at);
    }
    posts.sort_by_key(|&post| {
        let page = scope.page(post);
        let at = |order: &HashMap<PageId, usize>| order.get(&post).copied().unwrap_or(usize::MAX);
        (
            Reverse(day_of(post)),
            at(&in_list),
            at(&in_feed),
            Reverse(page.date),
            page.rank(),
            post,
        )
    });
}
