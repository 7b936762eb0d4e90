//! A page's content as Markdown, before the site is curated.

use std::sync::Mutex;

use foldhash::HashMap;

use super::page_links::PageLinks;
use crate::extract::{PageId, author};
use crate::html::Tag;
use crate::markdown;
use crate::site::OpenPage;
use crate::text::letters;
use crate::util::limits::Limit;
use crate::util::sync::locked;

/// Markdown made during the first read is kept up to this size. Other pages are read again.
const KEPT_BYTES: usize = 96 * 1024 * 1024;
/// Each page takes this much off that size, as the facts of a large site need the room.
const FACTS_BYTES: usize = 2048;

#[derive(Debug, Clone)]
pub struct Draft {
    heading: Option<Heading>,
    /// The `#` line's text, which the body does not repeat.
    pub title: String,
    pub author: Option<String>,
    /// With page numbers for the addresses of pages.
    pub body: String,
    /// The lines beside the text that other pages have too, and whether each is in the body.
    pub repeated: Vec<(String, bool)>,
}

/// The title that the index gives a page.
#[derive(Clone, Copy)]
pub struct Listed<'t> {
    pub title: &'t str,
    pub is_configured: bool,
}

/// The heading that opens a page's content.
#[derive(Debug, Clone)]
struct Heading {
    text: String,
    is_h1: bool,
    has_peers: bool,
}

impl Heading {
    /// Where each section of a page has an `<h1>`, the first is the title only if it says so.
    fn is_title(&self, title: &str) -> bool {
        let is_alike = || {
            let (heading, title) = (letters(&self.text), letters(title));
            heading.contains(&title) || title.contains(&heading)
        };
        !self.has_peers || is_alike()
    }
}

/// The author's own `<h1>` where there is one, else the index's title.
fn title_of<'t>(heading: Option<&'t Heading>, listed: Listed<'t>) -> &'t str {
    let is_written = |heading: &&Heading| {
        heading.is_h1
            && !heading.text.is_empty()
            && !listed.is_configured
            && heading.is_title(listed.title)
    };
    heading
        .filter(is_written)
        .map_or(listed.title, |heading| &heading.text)
}

impl Draft {
    /// Without `listed`, the title is guessed, and [`Draft::suits`] tells later if that held.
    pub fn new(page: OpenPage<'_>, listed: Option<Listed<'_>>) -> Result<Self, Limit> {
        let links = PageLinks::new(&page);
        let mut content = page.content;
        let heading = content.heading.map(|node| Heading {
            text: content.line(node),
            is_h1: node.is(Tag::H1),
            has_peers: node.is(Tag::H1) && content.kept_among([Tag::H1]).any(|other| other != node),
        });
        let in_title = heading
            .as_ref()
            .map(|heading| &heading.text)
            .filter(|text| page.head.title.contains(*text));
        let listed = listed.unwrap_or(Listed {
            title: in_title.unwrap_or(&page.head.title),
            is_configured: false,
        });
        let title = title_of(heading.as_ref(), listed).to_owned();
        let author = author(&content);
        content.heading = content.heading.filter(|_| {
            heading
                .as_ref()
                .is_some_and(|heading| heading.is_title(&title))
        });
        let body = markdown::convert(&content, &title, &links)?;
        Ok(Self {
            heading,
            title,
            author,
            body,
            repeated: content.repeated_lines(),
        })
    }

    pub fn suits(&self, listed: Listed<'_>) -> bool {
        self.title == title_of(self.heading.as_ref(), listed)
    }
}

/// Drafts that save a second read. Which are kept depends on timing; what is written does not.
#[derive(Debug, Default)]
pub struct Drafts(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    drafts: HashMap<PageId, Draft>,
    bytes: usize,
}

impl Drafts {
    pub fn offer(&self, page: OpenPage<'_>) {
        let id = page.id;
        let facts = FACTS_BYTES.saturating_mul(page.addresses.table.page_count());
        let room = KEPT_BYTES.saturating_sub(facts);
        if locked(&self.0).bytes < room
            && let Ok(mut draft) = Draft::new(page, None)
        {
            draft.body.shrink_to_fit();
            let mut kept = locked(&self.0);
            kept.bytes += draft.body.len();
            kept.drafts.insert(id, draft);
        }
    }

    pub fn copy(&self, page: PageId) -> Option<Draft> {
        locked(&self.0).drafts.get(&page).cloned()
    }

    pub fn take(&self, page: PageId) -> Option<Draft> {
        locked(&self.0).drafts.remove(&page)
    }
}
