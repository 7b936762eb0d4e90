//! One listed page as Markdown, from a second read of its file.

use std::cell::RefCell;

use url::Url;

use crate::config::safe_in_link;
use crate::curate::{CONFIGURED, Outline};
use crate::extract::{Content, Head, PageId, letters};
use crate::html::{Node, Tag};
use crate::markdown::{self, Addresses};
use crate::site::{Fault, Resolver, Site, load};

pub struct PageText {
    /// The `#` line's text, escaped.
    title: String,
    url: String,
    body: String,
}

impl PageText {
    /// With `to_copies`, links to listed pages lead to their Markdown copies.
    pub fn read(
        site: &Site,
        outline: &Outline,
        page: PageId,
        to_copies: bool,
    ) -> Result<Self, Fault> {
        let file = &site.pages[page].file;
        let (document, _) = load(&site.dir.join(file))?;
        let mut content = Content::find(&document, &site.rules);
        let url = site.url(page);
        let listed_title = outline.entries[page].title.as_ref();
        let title = listed_title.map_or(url.as_str(), |title| &title.text);
        content.heading = content
            .heading
            .filter(|heading| is_page_title(&content, *heading, title));
        let written = content
            .heading
            .filter(|heading| heading.is(Tag::H1))
            .map(|heading| content.line(heading));
        let is_overridden = listed_title.is_some_and(|title| title.source == CONFIGURED);
        let title = written
            .as_deref()
            .filter(|written| !is_overridden && !written.is_empty())
            .unwrap_or(title);

        let links = PageLinks::new(site, outline, page, &site.pages[page].facts.head, to_copies);
        let body = markdown::convert(&content, title, &links).map_err(Fault::Past)?;
        Ok(Self {
            title: markdown::escape_heading(title),
            url,
            body,
        })
    }

    pub fn as_copy(&self, index_url: &str) -> String {
        self.under(&format!(
            "{SOURCE_LINE_START}{}> · Index: <{index_url}>",
            self.url
        ))
    }

    pub fn as_part_of_full(&self) -> String {
        self.under(&format!("Source: <{}>", self.url))
    }

    fn under(&self, source_line: &str) -> String {
        let gap = if self.body.is_empty() { "" } else { "\n" };
        [
            "# ",
            &self.title,
            "\n\n",
            source_line,
            "\n",
            gap,
            &self.body,
        ]
        .concat()
    }
}

const SOURCE_LINE_START: &str = "> Source: <";

/// Whether a Markdown file opens as our copies do.
pub fn looks_like_a_copy(text: &str) -> bool {
    text.lines()
        .nth(2)
        .is_some_and(|line| line.starts_with(SOURCE_LINE_START) && line.contains("> · Index: <"))
}

/// Where each section of a page has an `<h1>`, the first is the title only if it says so.
fn is_page_title<'a>(content: &Content<'a>, heading: Node<'a>, title: &str) -> bool {
    let is_one_of_many = || {
        content
            .descendants(content.root)
            .any(|node| node.is(Tag::H1) && node != heading)
    };
    let (heading_letters, title) = (letters(&content.line(heading)), letters(title));
    !heading.is(Tag::H1)
        || heading_letters.contains(&title)
        || title.contains(&heading_letters)
        || !is_one_of_many()
}

/// Makes the addresses in one page absolute.
struct PageLinks<'s> {
    site: &'s Site,
    outline: &'s Outline,
    to_copies: bool,
    resolver: RefCell<Resolver<'s>>,
    /// What relative addresses start from.
    base: Option<Url>,
    /// Where a link to a part of this page leads.
    own_address: String,
}

impl<'s> PageLinks<'s> {
    fn new(
        site: &'s Site,
        outline: &'s Outline,
        page: PageId,
        head: &Head,
        to_copies: bool,
    ) -> Self {
        let own_url = Url::parse(&site.url(page)).ok();
        let base = head
            .base_href
            .as_ref()
            .and_then(|href| own_url.as_ref()?.join(href).ok())
            .or(own_url);
        let resolver = RefCell::new(
            site.addresses
                .resolver(&site.pages[page].file, head.base_href.as_deref()),
        );
        let mut links = Self {
            site,
            outline,
            to_copies,
            resolver,
            base,
            own_address: String::new(),
        };
        links.own_address = links.address_of(page);
        links
    }

    fn address_of(&self, page: PageId) -> String {
        let reached = self.site.after_redirects(page);
        let entry = &self.outline.entries[reached];
        let original = entry
            .left_out
            .as_ref()
            .and_then(|left_out| left_out.original);
        match original
            .map_or(entry, |original| &self.outline.entries[original])
            .copy
            .as_ref()
        {
            Some(copy) if self.to_copies => self.site.addresses.base.join(copy),
            _ => self.site.url(page),
        }
    }

    /// Any address but a page's. One under the base that the site was built with moves to ours.
    fn absolute(&self, address: &str) -> Option<String> {
        let mut url = self.base.as_ref()?.join(address).ok()?;
        if matches!(
            url.scheme(),
            "javascript" | "vbscript" | "data" | "blob" | "about"
        ) {
            return None;
        }
        if self.site.addresses.bases().len() > 1
            && let Some(path) = self.resolver.borrow_mut().path_in_site(address)
            && let Ok(mut moved) = Url::parse(&self.site.addresses.base.join(path))
        {
            moved.set_query(url.query());
            moved.set_fragment(url.fragment());
            url = moved;
        }
        Some(safe_in_link(url.as_str()))
    }
}

impl Addresses for PageLinks<'_> {
    fn link(&self, href: &str) -> Option<String> {
        let href = href.trim_ascii();
        let (before, fragment) = href.split_once('#').unwrap_or((href, ""));
        let target = self.resolver.borrow_mut().page(before);
        let mut address = match target {
            _ if before.is_empty() && fragment.is_empty() => return None,
            _ if before.is_empty() => self.own_address.clone(),
            Some(target) if self.to_copies || !before.contains('?') => self.address_of(target.page),
            _ => return self.absolute(href),
        };
        if !fragment.is_empty() {
            address.push('#');
            address += &safe_in_link(fragment);
        }
        Some(address)
    }

    fn media(&self, src: &str) -> Option<String> {
        Some(src.trim_ascii())
            .filter(|src| !src.is_empty())
            .and_then(|src| self.absolute(src))
    }
}
