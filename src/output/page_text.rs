//! One page as Markdown, in the form of its copy or of its part of llms-full.txt.

use std::cell::LazyCell;

use super::FileKind;
use super::compressed::read_unpacked;
use super::drafts::{Draft, Listed};
use super::page_links::{destination, fill_in};
use super::withheld::{may_show, without_teasers};
use crate::curate::Outline;
use crate::extract::PageId;
use crate::index::contents::Link;
use crate::index::{BASE_LINE, push_list};
use crate::markdown;
use crate::site::{Fault, Page, Site};
use crate::text::{Date, estimate_tokens};
use crate::util::limits::OPENING_BYTES;
use crate::util::paths::{folder_of, is_index_name};

const SOURCE_LINE_START: &str = "> Source: <";
/// In a full file, the line after the title and the summary.
pub const INDEX_LINE_START: &str = "Index: <";
/// The title, the summary and the paragraph after it, with the blank lines between them.
const OPENING_LINES: usize = 5;

pub struct PageText {
    /// The `#` line's text, escaped.
    title: String,
    url: String,
    /// That of llms.txt.
    top_index: String,
    /// The date and the author, escaped. Empty if the site states neither.
    byline: String,
    pub body: String,
    body_tokens: usize,
}

impl PageText {
    /// With `to_copies`, links to listed pages lead to their Markdown copies.
    pub fn read(
        site: &Site,
        outline: &Outline,
        page: PageId,
        to_copies: bool,
    ) -> Result<Self, Fault> {
        if let Some(copy) = outline.short_copies.get(&page) {
            return Ok(Self::short(site, outline, page, &copy.pages));
        }
        let address = |linked| {
            site.ids()
                .contains(&linked)
                .then(|| destination(site, outline, linked, to_copies))
        };
        Self::new(site, outline, page, None, address)
    }

    /// Reads the page again unless `draft` will do. `address` says where a link to a page leads.
    pub fn new<A: AsRef<str>>(
        site: &Site,
        outline: &Outline,
        page: PageId,
        draft: Option<Draft>,
        address: impl Fn(PageId) -> Option<A>,
    ) -> Result<Self, Fault> {
        let url = site.url(page);
        let title = outline.wording.titles[page].as_ref();
        let listed = Listed {
            title: title.map_or(&url, |title| &title.text),
            is_configured: title.is_some_and(|title| title.origin.is_chosen()),
        };

        let source = LazyCell::new(|| site.declared.authorship(page));
        let is_authors = |line: &str| (*source).as_ref()?.is_authors(line);
        let is_wrong = |(line, is_kept): &(String, bool)| is_authors(line) == Some(!is_kept);
        let will_do = |draft: &Draft| {
            draft.suits(listed)
                && !may_show(site, &outline.access, page)
                && !draft.repeated.iter().any(is_wrong)
        };
        let draft = match draft.filter(will_do) {
            Some(draft) => draft,
            None => site
                .reopen(page, |mut open| {
                    open.content.settle_repeated(is_authors);
                    Draft::new(without_teasers(site, &outline.access, open), Some(listed))
                })?
                .map_err(Fault::Past)?,
        };

        let date = own_date(site, page).map(|date| format!("Date: {date}"));
        let author = draft.author.map(|name| format!("Author: {name}"));
        let byline: Vec<String> = date.into_iter().chain(author).collect();

        let mut body = fill_in(&draft.body, address);
        if let Some(drawn) = outline.drawn.get(&page) {
            body += if body.is_empty() { "" } else { "\n" };
            push_list(&mut body, drawn);
        }
        Ok(Self {
            byline: markdown::escape_line(&byline.join(" · ")),
            title: markdown::escape_heading(&draft.title),
            url,
            top_index: site.addresses.base.join("llms.txt"),
            body_tokens: estimate_tokens(&body),
            body,
        })
    }

    /// It has none of the page's text, which may quote pages that are held back.
    pub fn short(site: &Site, outline: &Outline, page: PageId, leads_to: &[PageId]) -> Self {
        let title = |page| match outline.wording.title(page) {
            "" => site.url(page),
            title => title.to_owned(),
        };
        let link = |&page: &PageId| Link {
            title: title(page),
            url: destination(site, outline, page, true),
            note: (outline.wording.descriptions[page].as_ref())
                .map_or(String::new(), |it| it.text.clone()),
            page: None,
        };
        let is_moved = !site.pages[page].is_real();
        let mut body = String::from(if is_moved {
            "This page has moved.\n\n"
        } else {
            ""
        });
        push_list(
            &mut body,
            outline.drawn.get(&page).map_or(&[], Vec::as_slice),
        );
        push_list(&mut body, &Vec::from_iter(leads_to.iter().map(link)));
        Self {
            title: markdown::escape_heading(&title(if is_moved {
                outline.original(site, page)
            } else {
                page
            })),
            url: site.url(page),
            top_index: site.addresses.base.join("llms.txt"),
            byline: String::new(),
            body_tokens: estimate_tokens(&body),
            body,
        }
    }

    /// With its tokens.
    pub fn as_copy(&self, byte_order_mark: &str, index_url: &str) -> (String, usize) {
        let head = self.head_of_copy(index_url);
        let tokens = estimate_tokens(&head) + self.body_tokens;
        ([byte_order_mark, &head, &self.body].concat(), tokens)
    }

    pub fn as_part_of_full(&self) -> String {
        self.head_in_full() + &self.body
    }

    pub fn tokens_in_full(&self) -> usize {
        estimate_tokens(&self.head_in_full()) + self.body_tokens
    }

    fn head_of_copy(&self, index_url: &str) -> String {
        let mut source = [SOURCE_LINE_START, &self.url, "> · Index: <", index_url, ">"].concat();
        // Agents know an index by that one name.
        if !index_url.ends_with("/llms.txt") {
            source += &format!("\n> All pages: <{}>", self.top_index);
        }
        self.head(source, "> ")
    }

    pub fn head_in_full(&self) -> String {
        self.head(format!("Source: <{}>", self.url), "")
    }

    fn head(&self, mut source: String, prefix: &str) -> String {
        if !self.byline.is_empty() {
            source.extend(["\n", prefix, &self.byline]);
        }
        let gap = if self.body.is_empty() { "" } else { "\n" };
        ["# ", &self.title, "\n\n", &source, "\n", gap].concat()
    }
}

/// A home page or a section's page often takes its date from a post below it.
fn own_date(site: &Site, page: PageId) -> Option<Date> {
    let Page { file, date, .. } = &site.pages[page];
    if !is_index_name(file) {
        return *date;
    }
    let (day, folder) = (date.map(Date::without_time)?, folder_of(file));
    let start = (site.pages).partition_point(|other| other.file.as_str() < folder);
    let mut below = (site.pages[start..].iter()).take_while(|it| it.file.starts_with(folder));
    let lends =
        |other: &Page| other.file != *file && other.date.map(Date::without_time) == Some(day);
    date.filter(|_| !below.any(lends))
}

/// The URLs of the page and of the index that a copy of ours names below its title.
pub fn source_of_copy(text: &str) -> Option<(&str, &str)> {
    let urls = line_below_title(text)?.strip_prefix(SOURCE_LINE_START)?;
    urls.strip_suffix('>')?.split_once("> · Index: <")
}

/// The URL of the index that a full file of ours names, or in a further part that of its first page.
pub fn source_of_full(text: &str) -> Option<&str> {
    let mut opening = text.lines().take(OPENING_LINES);
    let index = opening.find_map(|line| line.strip_prefix(INDEX_LINE_START)?.strip_suffix('>'));
    index.or_else(|| source_in_full(line_below_title(text)?))
}

/// The URL of a page, if this is the line of a full file that names it.
pub fn source_in_full(line: &str) -> Option<&str> {
    line.strip_prefix("Source: <")?.strip_suffix('>')
}

fn line_below_title(text: &str) -> Option<&str> {
    text.lines().nth(2).map(str::trim_end)
}

/// Whether a text opens as an output of this name does.
pub fn opens_like_ours(path: &str, text: &str) -> bool {
    match FileKind::of(path) {
        FileKind::Markdown => source_of_copy(text).is_some(),
        FileKind::Full => source_of_full(text).is_some(),
        // A nested index opens with a link to the one above it.
        _ => text.lines().take(OPENING_LINES).any(|line| {
            line.starts_with(BASE_LINE) || (line.starts_with('[') && line.ends_with(".txt)"))
        }),
    }
}

/// Whether there is a Markdown file that the generator published.
pub fn is_published_markdown(file: &std::path::Path) -> bool {
    file.is_file() && source_of_copy(&read_unpacked(file, OPENING_BYTES)).is_none()
}
