//! What a plan tells about one page.

use serde::Serialize;

use super::Plan;
use crate::access::Voucher;
use crate::curate::{Origin, Reason, Sourced, Verdict};
use crate::extract::PageId;
use crate::index::contents::Source;
use crate::project::Declared;
use crate::site::CatalogKind;

/// A page's exclusion, and where all that is said of it came from.
///
/// The `…_source` fields and `why` are for people; their wording may change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PageReport {
    /// Relative to the site's folder, with `/` between folders.
    pub file: String,
    /// The page's own address.
    pub url: String,
    /// Whether an index lists it.
    pub listed: bool,
    /// Whether it is held back, as private. A page that is neither listed nor held back is left out.
    pub held_back: bool,
    /// Why it is left out or held back, if it is.
    pub reason: Option<Reason>,
    /// Why it has that outcome, in a sentence.
    pub why: String,
    /// What it was judged to be: `document`, `post`, `list`, `taxonomy`, `later-page`, `error`,
    /// `search`, `print`, `source`, `empty`, `preview` or `stray`. `None` for a home page, and for
    /// one that is held back.
    pub role: Option<&'static str>,
    /// The role that came second. For a page that its role leaves out, the best that would list it.
    pub runner_up: Option<&'static str>,
    /// By how much the role's score passes the runner-up's, in tenths. Under 10 is a close call.
    pub margin: Option<u32>,
    /// What speaks for the role, in words, the strongest first.
    pub role_reasons: Vec<&'static str>,
    /// The names of all its signs. They may change with any release.
    pub signs: Vec<&'static str>,
    /// For a duplicate, the file of the page that it repeats.
    pub original: Option<String>,
    /// Whether it is the home page of the site, or of a language or version.
    pub is_home: bool,
    /// The fewest links from the home page; `None` if none lead to it.
    pub depth: Option<usize>,
    /// `None` if it has no title of its own, or is held back.
    pub title: Option<String>,
    /// Where the title came from.
    pub title_source: Option<&'static str>,
    /// What follows its link.
    pub description: Option<String>,
    /// Where the description came from.
    pub description_source: Option<&'static str>,
    /// The innermost index that lists it, relative to the output folder.
    pub index: Option<String>,
    /// Its section in that index.
    pub section: Option<String>,
    /// Where the section came from.
    pub section_source: Option<&'static str>,
    /// The language that it is filed under, if the site names any.
    pub language: Option<String>,
    /// Its version of the docs, unless that is the current one.
    pub version: Option<String>,
    /// The encoding that it was decoded from.
    pub charset: Option<&'static str>,
    /// How that encoding was found.
    pub charset_source: Option<String>,
    /// Its Markdown copy, relative to the output folder, if copies are asked for.
    pub markdown: Option<String>,
    /// The file that the generator built it from, relative to the project.
    pub source: Option<String>,
    /// What the project declares about it, for people.
    pub declared: Option<String>,
}

impl PageReport {
    /// `Listed`, `Left out` or `Held back`, for people.
    pub fn outcome(&self) -> &'static str {
        match (self.listed, self.held_back) {
            (true, _) => "Listed",
            (false, false) => "Left out",
            (false, true) => "Held back",
        }
    }

    pub(super) fn of(plan: &Plan, id: PageId) -> Self {
        let (page, outline) = (&plan.site.pages[id], &plan.outline);
        let (edition, exclusion) = (outline.editions.of(id), &outline.exclusions[id]);
        let (title, description) = (
            &outline.wording.titles[id],
            &outline.wording.descriptions[id],
        );
        let index =
            outline.places[id].map(|(index, section, _)| (&outline.indexes[index], section));
        let text = |words: &Option<Sourced>| words.as_ref().map(|words| words.text.clone());
        let source =
            |words: &Option<Sourced>| words.as_ref().map(|words| origin_in_words(words.origin));
        let declared = plan.site.declared.page(id);
        let verdict = outline.roles[id].as_ref();
        let why = match exclusion {
            Some(left_out) => &left_out.why,
            None if plan.settings.keep.first_match(&page.file).is_some() => {
                "It matches a glob in `keep`"
            }
            None if page.is_kept_by_source => "The llms key of its source says keep",
            None if page.is_kept(&plan.settings) => "Its llms meta tag says keep",
            None if edition.home == Some(id) => "It is the home page",
            None => voucher_in_words(outline.access.vouchers[id]),
        };
        Self {
            file: page.file.clone(),
            url: plan.site.url(id),
            listed: exclusion.is_none(),
            held_back: exclusion.as_ref().is_some_and(|it| it.reason.holds_back()),
            reason: exclusion.as_ref().map(|left_out| left_out.reason),
            why: format!("{why}."),
            role: verdict.map(|it| it.role.into()),
            runner_up: verdict.map(|it| it.runner_up.into()),
            margin: verdict.map(|it| (10.0 * it.margin).round() as u32),
            role_reasons: verdict.map(Verdict::reasons).unwrap_or_default(),
            signs: verdict.map(Verdict::signs).unwrap_or_default(),
            original: (exclusion.as_ref().and_then(|left_out| left_out.original))
                .map(|original| plan.site.pages[original].file.clone()),
            is_home: edition.home == Some(id),
            depth: page.reach.map(|reach| reach.depth),
            title: text(title),
            title_source: source(title),
            description: text(description),
            description_source: source(description),
            index: index.map(|(index, _)| index.path.clone()),
            section: index.map(|(index, section)| index.sections[section].0.clone()),
            section_source: outline.places[id].map(|(.., source)| source_in_words(source)),
            language: Some(edition.language.clone()).filter(|language| !language.is_empty()),
            version: edition.version.clone(),
            charset: page.charset.map(|charset| charset.name),
            charset_source: page.charset.map(|charset| charset.source.to_string()),
            markdown: outline
                .copy_of(id)
                .cloned()
                .filter(|_| plan.settings.config.markdown),
            source: declared.and_then(|declared| declared.source.clone()),
            declared: declared.map(|declared| declared_in_words(plan, declared)),
        }
    }
}

/// As "a post, dated 2024-03-05, under blog/index.html".
fn declared_in_words(plan: &Plan, declared: &Declared) -> String {
    let keys = declared.llms.as_deref();
    let facts = [
        Some(declared.kind.to_string()),
        declared.date.map(|date| format!("dated {date}")),
        declared
            .weight
            .map(|weight| format!("with weight {weight}")),
        (declared.parent).map(|parent| format!("under {}", plan.site.pages[parent].file)),
        (declared.is_hidden_from_menu).then(|| "hidden from the menu".to_owned()),
        keys.filter(|keys| keys.is_optional)
            .map(|_| "optional".to_owned()),
        keys.and_then(|keys| Some(format!("in the section \"{}\"", keys.section.as_ref()?))),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn voucher_in_words(voucher: Option<Voucher>) -> &'static str {
    match voucher {
        Some(Voucher::Links) => "It has content of its own, and links lead to it",
        Some(Voucher::Sitemap) => "It has content of its own, and the sitemap names it",
        Some(Voucher::Catalog(CatalogKind::Feed)) => {
            "It has content of its own, and a feed names it"
        }
        Some(Voucher::Catalog(CatalogKind::MenuData)) => {
            "It has content of its own, and the menu's data names it"
        }
        Some(Voucher::Catalog(CatalogKind::SearchIndex)) => {
            "It has content of its own, and the search index names it"
        }
        Some(Voucher::OtherPage) => "It has content of its own, and a public page names it",
        Some(Voucher::Source) => "No link leads to it, but the project has its source",
        Some(Voucher::Edition) => "It is the home page of a language or a version",
        Some(Voucher::Owner) => "No link leads to it, but llms.toml asks for it",
        Some(Voucher::Assumed) | None => "It has content of its own, though no link leads to it",
    }
}

fn origin_in_words(origin: Origin) -> &'static str {
    match origin {
        Origin::Settings => "llms.toml",
        Origin::PageTag => "its llms meta tag",
        Origin::SourceKey => "the llms keys of its source",
        Origin::FrontMatter => "its source's front matter",
        Origin::Title => "its <title>",
        Origin::TitleWithoutAffix => "its <title>, less what repeats across the site",
        Origin::Heading => "its heading",
        Origin::MetaDescription => "its meta description",
        Origin::Opening => "the opening of its content",
    }
}

fn source_in_words(source: Source) -> &'static str {
    match source {
        Source::Settings => "llms.toml",
        Source::PageTag => "its llms meta tag or front matter",
        Source::Home => "its being the home page",
        Source::Legal => "its being a legal page",
        Source::MenuData => "the data file of the site's menu",
        Source::ContentsPage => "the site's contents page",
        Source::ListPage => "the page that lists it",
        Source::Orphan => "its being in no menu, with no link to it",
        Source::Menu => "the site's menu",
        Source::DeclaredMenu => "a menu that the project declares",
        Source::Sections => "its section in the project",
        Source::Breadcrumbs => "its breadcrumbs",
        Source::UpLink => "its link to the page above",
        Source::Neighbours => "the pages beside it",
        Source::Posts => "its date",
        Source::HomeList => "a list on the home page",
        Source::Folder => "its folder",
        Source::Loose => "its being in no group",
    }
}
