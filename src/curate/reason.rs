//! Why a page is not listed.

use std::fmt;

use serde::Serialize;

use crate::extract::PageId;

/// Why a page is left out or held back. The serialized names are stable; `Display` gives a few words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It could not be read, or went past a limit.
    Unreadable,
    /// robots.txt blocks it.
    Blocked,
    /// It only sends the reader elsewhere.
    Redirect,
    /// It asks not to be indexed, or not to be used by AI.
    Noindex,
    /// It matches `exclude`, or its source is a draft or says exclude.
    Excluded,
    /// It matches nothing in `include`.
    NotIncluded,
    /// It is a 404 page or the like.
    ErrorPage,
    /// It is a search form.
    Search,
    /// It holds many other pages, as for printing.
    Print,
    /// It continues a list of pages.
    Pagination,
    /// It lists the pages of a tag, category, author or period.
    Taxonomy,
    /// It holds only links to other pages, or excerpts of them.
    Listing,
    /// It shows a source file.
    SourceListing,
    /// It has no content.
    Empty,
    /// It is a fragment, a demo or a tool's file, and no page of the site.
    Stray,
    /// It belongs to the preview of a pull request.
    Preview,
    /// No link leads to it, and nothing else in the site names it.
    Unlinked,
    /// It is deeper than `max_depth`.
    TooDeep,
    /// Another listed page is its original.
    Duplicate,
    /// `max_pages` shallower pages are listed.
    OverMaxPages,
    /// Its folder has a manifest of its own, and so is another site.
    OtherSite,
    /// It is behind a password or a paywall, or the host refuses or redirects it.
    Protected,
    /// `data-llms-ignore` covers all of it, or its `llms` meta tag says exclude.
    Ignored,
    /// llms.toml has `drop = true` for it, or for its section.
    Dropped,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable => "unreadable",
            Self::Blocked => "blocked by robots.txt",
            Self::Redirect => "redirect",
            Self::Noindex => "noindex",
            Self::Excluded => "private or draft",
            Self::NotIncluded => "not in include",
            Self::ErrorPage => "error page",
            Self::Search => "search",
            Self::Print => "all-in-one page",
            Self::Pagination => "pagination",
            Self::Taxonomy => "tag or archive list",
            Self::Listing => "list of links",
            Self::SourceListing => "source listing",
            Self::Empty => "empty",
            Self::Stray => "stray file",
            Self::Preview => "preview",
            Self::Unlinked => "unlinked",
            Self::TooDeep => "too deep",
            Self::Duplicate => "duplicate",
            Self::Protected => "closed to the public",
            Self::Ignored => "private by a tag",
            Self::Dropped => "by your choice",
            Self::OtherSite => "in another site",
            Self::OverMaxPages => "over max-pages",
        })
    }
}

/// By page: why it is left out, or `None` if it is listed.
pub type Exclusions = Vec<Option<LeftOut>>;

/// A page's reason to be left out, with the particulars.
#[derive(Debug, Clone)]
pub struct LeftOut {
    pub reason: Reason,
    /// A sentence without its full stop.
    pub why: String,
    /// For a duplicate, the page that is listed in its place.
    pub original: Option<PageId>,
}

impl Reason {
    /// Whether the page is held back, as private. For any other reason it is only left out.
    pub fn holds_back(self) -> bool {
        matches!(
            self,
            Self::Blocked | Self::Noindex | Self::Excluded | Self::Protected | Self::Ignored
        )
    }

    /// Whether nothing of the page may reach any output.
    pub(crate) fn bars(self) -> bool {
        self.holds_back() || matches!(self, Self::Unreadable | Self::Redirect)
    }

    pub(crate) fn because(self, why: impl Into<String>) -> LeftOut {
        LeftOut {
            reason: self,
            why: why.into(),
            original: None,
        }
    }
}
