//! All that is kept of a page once its tree is dropped.

use std::sync::Arc;

use super::content::Content;
use super::head::Head;
use super::nav::breadcrumbs::{self, Crumb};
use super::nav::files::{self, FileLink};
use super::nav::links::{Links, PageId, ResolvedLinks, Target};
use super::nav::menu::{self, Menu};
use super::nav::{dated_links, labels};
use super::prose::dateline;
use super::prose::lead::Opening;
use super::prose::lock::Lock;
use super::prose::shape::{self, Shape};
use crate::html::{Node, Tag};
use crate::text::Readings;

/// A page with this much text may be a whole book in one.
const BOOK_CHARS: u32 = 50_000;
/// How deep in a heading the link may lie that is all of it.
const HEADING_LINK_NODES: usize = 4;
/// How many nodes past the heading a trail may begin.
const CRUMBS_BELOW_HEADING: usize = 50;

#[derive(Debug, Default)]
pub struct Facts {
    pub head: Head,
    /// The content's own heading, without anchor marks.
    pub heading: String,
    /// In lower case, as `pt-br`.
    pub language: Option<String>,
    pub canonical: Option<PageId>,
    pub redirect: Option<Redirect>,
    /// The pages that it names as its AMP, print or mobile form.
    pub twins: Box<[PageId]>,
    pub translations: Box<[PageId]>,
    pub lock: Option<Lock>,
    pub links: Links,
    pub files: Box<[FileLink]>,
    pub menus: Vec<Arc<Menu>>,
    pub breadcrumbs: Vec<Crumb>,
    pub opening: Opening,
    /// The date that it shows its reader.
    pub dateline: Option<Readings>,
    /// On a list of posts, the date beside each.
    pub dated_links: Box<[(PageId, Readings)]>,
    /// On a home page, the words on its first link to itself: those of the logo.
    pub brand: String,
    pub shape: Shape,
    /// Whether the content selector picked its content.
    pub is_selected: bool,
    /// About how long its Markdown is.
    pub text_chars: u32,
    /// A content selector that would bring back its text, if much of that is not in its content.
    pub mending_selector: Option<String>,
    /// The mark of the first paragraph; for a page that may gather others, those of all.
    pub paragraphs: Box<[u64]>,
}

/// Where a redirect stub leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Redirect {
    To(PageId),
    Elsewhere,
}

/// What the site knows about a page before reading it.
pub struct PageContext<'c> {
    pub links: &'c ResolvedLinks,
    /// Whether lists in its content may be the site's table of contents.
    pub may_list_contents: bool,
    /// The facts of the same file at another address, if its text must read the same there.
    pub alike: Option<&'c Facts>,
}

impl Facts {
    pub fn read(
        content: &Content<'_>,
        mut head: Head,
        page: &PageContext<'_>,
        mut resolve: impl FnMut(&str) -> Option<Target>,
    ) -> Self {
        let document = content.root.document();
        let canonical = head
            .canonical
            .as_deref()
            .and_then(&mut resolve)
            .map(|target| target.page);
        let refresh = head
            .refresh
            .as_ref()
            .map(|refresh| (refresh.is_certain, resolve(&refresh.url)));
        let (links, alike) = (page.links, page.alike);
        let mut pages = |addresses: &mut Vec<String>| {
            let targets = std::mem::take(addresses)
                .into_iter()
                .filter_map(|href| resolve(&href));
            targets
                .map(|target| target.page)
                .filter(|&page| page != links.this_page)
                .collect()
        };
        let (twins, translations) = (pages(&mut head.twins), pages(&mut head.translations));

        let shape = alike.map_or_else(|| Shape::measure(content, links), |it| it.shape.clone());
        let redirect = match refresh {
            Some((false, _)) if shape.prose >= shape::AMPLE_PROSE => None,
            Some((_, Some(target))) => {
                (target.page != links.this_page).then_some(Redirect::To(target.page))
            }
            Some((_, None)) => Some(Redirect::Elsewhere),
            None => None,
        };
        let paragraphs_wanted = if shape.parts >= 2
            || page.may_list_contents
            || content.weight(content.root).own >= BOOK_CHARS
        {
            usize::MAX
        } else {
            1
        };
        // A row of excerpts is no table of contents.
        let lists_contents = (page.may_list_contents || shape.link_text > shape.prose)
            && shape.teasers <= shape.link_text;
        let crumbs_end = content.heading.map_or(content.root.end(), |heading| {
            heading.end() + CRUMBS_BELOW_HEADING
        });
        let dated = match shape.prose < shape::AMPLE_PROSE || page.may_list_contents {
            true => dated_links::read(content, links),
            false => Default::default(),
        };
        // What a home page says from its first post on is about its posts.
        let first_article = || {
            content
                .descendants(content.root)
                .find(|node| node.is(Tag::Article) && !content.holds_heading(*node))
                .filter(|_| shape.parts >= 2)
        };
        let posts_start = || dated.start.or_else(|| Some(first_article()?.index()));
        let own_end = page.may_list_contents.then(posts_start).flatten();
        // That of the first post in a list is not the list's.
        let is_own = |heading: &Node<'_>| {
            let mut inside = heading.descendants().take(HEADING_LINK_NODES);
            content.weight(*heading).own > 0 || !inside.any(|link| links.leads_away(link))
        };
        let (opening, paragraphs, dateline) = match alike {
            Some(it) => (it.opening.clone(), it.paragraphs.clone(), it.dateline),
            None => (
                Opening::read(content, links, &head.description, own_end),
                shape::paragraph_marks(content, links, paragraphs_wanted),
                dateline::read(content, links),
            ),
        };
        Self {
            heading: content
                .heading
                .filter(is_own)
                .map(|heading| content.line(heading))
                .unwrap_or_default(),
            language: language(content, &head),
            canonical,
            redirect,
            twins,
            translations,
            lock: Lock::of(content, &head, &shape),
            links: links.summarize(content),
            files: files::read(content, links, &head),
            menus: menu::read(content, links, lists_contents)
                .into_iter()
                .map(Arc::new)
                .collect(),
            breadcrumbs: breadcrumbs::read(document.body(), crumbs_end, links),
            opening,
            paragraphs,
            dateline,
            dated_links: dated.links.into(),
            brand: page
                .may_list_contents
                .then(|| labels::brand(content, links))
                .flatten()
                .unwrap_or_default(),
            is_selected: content.selected,
            text_chars: content.weight(content.root).total(),
            mending_selector: content.mending_selector(),
            shape,
            head,
        }
    }
}

/// The language of the content, which differs from the page's where a translation is missing.
fn language(content: &Content<'_>, head: &Head) -> Option<String> {
    let mut around = std::iter::once(content.root).chain(content.root.ancestors());
    let declared = around.find_map(|node| {
        node.attr("lang")
            .or(node.attr("xml:lang"))
            .filter(|tag| !tag.trim().is_empty())
    });
    let tag = declared
        .or(head.language.as_deref())?
        .trim()
        .to_ascii_lowercase()
        .replace('_', "-");
    let primary = tag.split('-').next()?;
    let is_tag = (2..=3).contains(&primary.len())
        && tag.len() <= 16
        && tag.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-');
    (is_tag && primary != "und").then_some(tag)
}
