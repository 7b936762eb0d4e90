//! What a project declares about a built site, in terms that are the same for every generator.

use std::fmt;
use std::path::PathBuf;

use super::authorship::Authorship;
use super::folder::read_source;
use super::llms_keys::LlmsKeys;
use crate::diagnostics::warning::Warning;
use crate::extract::PageId;
use crate::text::Date;

/// All that the project says. It is empty for a site that has no project.
#[derive(Debug, Default)]
pub struct Declarations {
    /// The project's real path.
    pub(super) folder: PathBuf,
    /// By page, or empty.
    pub(super) pages: Vec<Option<Declared>>,
    /// By page, or empty.
    pub(super) withheld: Vec<Option<Withheld>>,
    /// Whether so many pages were matched that one with no [`Declared`] is most likely generated.
    pub is_complete: bool,
    /// The default language is first. A site in one language has one.
    pub languages: Vec<Language>,
    /// Sorted by file.
    pub rendered: Vec<Rendered>,
    /// For people: what was read, and how many pages were matched.
    pub note: Option<String>,
    pub warnings: Vec<Warning>,
}

impl Declarations {
    pub fn page(&self, page: PageId) -> Option<&Declared> {
        self.pages.get(page)?.as_ref()
    }

    /// Reads a page's source again, if the page has shown that it is of that source.
    pub fn authorship(&self, page: PageId) -> Option<Authorship> {
        let declared = self.page(page).filter(|it| it.is_confirmed)?;
        let source = read_source(&self.folder.join(declared.source.as_ref()?));
        source.ok().map(|text| Authorship::of(&text))
    }

    /// The owner's `llms` keys for a page.
    pub fn llms(&self, page: PageId) -> Option<&LlmsKeys> {
        self.page(page)?.llms.as_deref()
    }

    /// Why the project does not want a page published, if it does not.
    pub fn withheld(&self, page: PageId) -> Option<&Withheld> {
        self.withheld.get(page)?.as_ref()
    }

    /// Whether the generator renders a file at this path from a template.
    pub fn renders(&self, file: &str) -> bool {
        (self.rendered.binary_search_by_key(&file, |it| &it.file)).is_ok()
    }

    /// The language that has this home page, or else the only one.
    pub fn language_at(&self, home: Option<PageId>) -> Option<&Language> {
        match &self.languages[..] {
            [only] if only.home.is_none() => Some(only),
            all => all.iter().find(|it| home.is_some() && it.home == home),
        }
    }
}

/// What the project says about one page.
#[derive(Debug, Clone, Default)]
pub struct Declared {
    /// Relative to the project. `None` for a page that the generator makes by itself.
    pub source: Option<String>,
    /// Whether the page shows its source's title or words.
    pub(super) is_confirmed: bool,
    pub kind: Kind,
    /// The position of its language in [`Declarations::languages`].
    pub language: usize,
    /// The three texts are plain, and are set only if the page shows that it is of this source.
    pub title: Option<String>,
    /// Its name in menus, if that is another than its title.
    pub link_title: Option<String>,
    pub description: Option<String>,
    pub date: Option<Date>,
    /// Lower comes first.
    pub weight: Option<f64>,
    /// The nearest page above it, but never the home page. For a later page of a list, the first.
    pub parent: Option<PageId>,
    pub is_hidden_from_menu: bool,
    /// Whether its source shows it to be public, though no link may lead to it.
    pub is_public: bool,
    pub llms: Option<Box<LlmsKeys>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// Of the site or of a language.
    Home,
    /// It stands for the pages below it, and may have text of its own.
    Section,
    #[default]
    Page,
    /// A dated page in a section that is ordered by date.
    Post,
    /// The list of a taxonomy's terms, as `tags/`.
    Taxonomy,
    /// The pages of one term or period, as `tags/rust/`.
    Term,
    /// The second or a further page of a list.
    LaterPage,
    /// An HTML file that the generator only copies, and knows nothing about.
    Static,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Home => "a home page",
            Self::Section => "a section",
            Self::Page => "a page",
            Self::Post => "a post",
            Self::Taxonomy => "a list of a taxonomy's terms",
            Self::Term => "the list of a term",
            Self::LaterPage => "a later page of a list",
            Self::Static => "a file that is copied as it is",
        })
    }
}

/// What the project says about one language of the site.
#[derive(Debug, Default)]
pub struct Language {
    /// In lower case; empty if the project names none.
    pub code: String,
    pub home: Option<PageId>,
    pub title: Option<String>,
    pub description: Option<String>,
    /// The sections and pages below the home page, in the generator's order. It holds pages that
    /// are hidden from the menu, and lacks those for which the project declares no place.
    pub contents: Vec<NavItem>,
    /// The entries at the top of each menu.
    pub menus: Vec<Vec<NavItem>>,
}

/// A line of a menu or of the contents. It has a page, or children, or both.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NavItem {
    /// Empty if the project gives it no name, as for Jekyll's posts or a folder with no `_index.md`.
    pub label: String,
    pub page: Option<PageId>,
    pub children: Vec<NavItem>,
}

impl NavItem {
    /// `None` if it leads to no page.
    pub fn new(label: String, page: Option<PageId>, children: Vec<Self>) -> Option<Self> {
        (page.is_some() || !children.is_empty()).then_some(Self {
            label,
            page,
            children,
        })
    }
}

/// An llms.txt or a Markdown file that the generator renders from a template. What is at its path
/// now may be ours, from an earlier run.
#[derive(Debug)]
pub struct Rendered {
    /// Relative to the site's folder.
    pub file: String,
    /// The page that it was rendered for.
    pub page: Option<PageId>,
    /// Whether it is of a source that has no page, and that the project withholds.
    pub is_withheld: bool,
}

/// Why a project does not want a page published.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Withheld {
    pub cause: Cause,
    /// The file that says so, relative to the project.
    pub file: String,
}

/// The gravest is first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// An `llms` key.
    Excluded,
    /// Front matter that does not parse, and seems to hold an exclusion.
    Unparsed,
    Draft,
    Future,
    Expired,
    /// The generator is told to name it in no list.
    Unlisted,
}

impl Withheld {
    /// Whether a generator builds such a page only when it is asked to.
    pub fn is_draft(&self) -> bool {
        matches!(self.cause, Cause::Draft | Cause::Future | Cause::Expired)
    }

    pub fn is_unlisted(&self) -> bool {
        self.cause == Cause::Unlisted
    }
}

/// A sentence without its full stop.
impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = &self.file;
        match self.cause {
            Cause::Excluded => write!(f, "The llms key in {file} holds it back"),
            Cause::Unparsed => write!(f, "{file} cannot be read, and may mark it private"),
            Cause::Draft => write!(f, "{file} makes it a draft"),
            Cause::Future => write!(f, "{file} dates it in the future"),
            Cause::Expired => write!(f, "{file} says that it has expired"),
            Cause::Unlisted => write!(f, "{file} keeps it out of every list"),
        }
    }
}
