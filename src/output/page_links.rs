//! Makes the addresses in a page's Markdown absolute.
//!
//! Whether a link leads to a page or to its copy is known only once the whole site is curated. So
//! a page is first written with each page's number between two NULs, which no parsed text holds.

use std::cell::{OnceCell, RefCell};

use url::Url;

use crate::config::safe_in_link;
use crate::curate::Outline;
use crate::extract::PageId;
use crate::markdown;
use crate::site::{Addresses, OpenPage, Resolver, Site};
use crate::text::scan::{Bytes, find_pair, split_at_byte};

const MARK: &str = "\0";

pub struct PageLinks<'s> {
    addresses: &'s Addresses,
    page: PageId,
    resolver: RefCell<Resolver<'s>>,
    file: &'s str,
    base_href: Option<&'s str>,
    /// What relative addresses start from.
    base: OnceCell<Option<Url>>,
}

impl<'s> PageLinks<'s> {
    pub fn new(page: &OpenPage<'s>) -> Self {
        let base_href = page.head.base_href.as_deref();
        Self {
            addresses: page.addresses,
            page: page.id,
            resolver: RefCell::new(page.addresses.resolver(page.file, base_href)),
            file: page.file,
            base_href,
            base: OnceCell::new(),
        }
    }

    fn base(&self) -> Option<&Url> {
        let find = || {
            let own_url = Url::parse(&self.addresses.base.join(self.file)).ok()?;
            let stated = self.base_href.and_then(|href| own_url.join(href).ok());
            stated.or(Some(own_url))
        };
        self.base.get_or_init(find).as_ref()
    }

    /// Any address but a page's. One under the base that the site was built with moves to ours.
    fn absolute(&self, address: &str) -> Option<String> {
        if self.addresses.bases().len() == 1 && is_plain_url(address) {
            return Some(address.to_owned());
        }
        let mut url = self.base()?.join(address).ok()?;
        if matches!(
            url.scheme(),
            "javascript" | "vbscript" | "data" | "blob" | "about"
        ) {
            return None;
        }
        if self.addresses.bases().len() > 1
            && let Some(path) = self.resolver.borrow_mut().path_in_site(address)
            && let Ok(mut moved) = Url::parse(&self.addresses.base.join(path))
        {
            moved.set_query(url.query());
            moved.set_fragment(url.fragment());
            url = moved;
        }
        Some(safe_in_link(url.as_str()).into_owned())
    }
}

impl markdown::Addresses for PageLinks<'_> {
    fn link(&self, href: &str) -> Option<String> {
        let href = href.trim_ascii();
        let (before, fragment) = split_at_byte(href, b'#').unwrap_or((href, ""));
        let page = match self.resolver.borrow_mut().page(before) {
            _ if before.is_empty() && fragment.is_empty() => return None,
            _ if before.is_empty() => Some(self.page),
            target => target.map(|target| target.page),
        };
        let Some(page) = page else {
            return self.absolute(href);
        };
        let mut link = String::with_capacity(fragment.len() + 16);
        link.extend([MARK, itoa::Buffer::new().format(page), MARK]);
        if !fragment.is_empty() {
            link.extend(["#", &safe_in_link(fragment)]);
        }
        Some(link)
    }

    fn media(&self, src: &str) -> Option<String> {
        Some(src.trim_ascii())
            .filter(|src| !src.is_empty())
            .and_then(|src| self.absolute(src))
    }
}

/// Whether an address is an absolute URL that neither a parser nor [`safe_in_link`] would change.
fn is_plain_url(address: &str) -> bool {
    let after_scheme = address
        .strip_prefix("https://")
        .or(address.strip_prefix("http://"));
    let Some((host, path)) = after_scheme.and_then(|rest| split_at_byte(rest, b'/')) else {
        return false;
    };
    // A label that opens with a digit may be part of an IP address, and one with `--` Punycode.
    let is_label = |label: &[u8]| {
        label.first().is_some_and(u8::is_ascii_lowercase)
            && label
                .iter()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
            && label.get(2..4) != Some(b"--")
    };
    let is_odd = |byte: Bytes, next: Bytes| {
        let is_letter = byte.is_within(b'a'..=b'z') | byte.is_within(b'A'..=b'Z');
        !(is_letter | byte.is_within(b'+'..=b':') | byte.is_any(b"_~#?=&"))
            | (byte.is(b'/') & next.is(b'.'))
    };
    host.as_bytes().split(|byte| *byte == b'.').all(is_label)
        && !path.starts_with('.')
        && find_pair(path.as_bytes(), is_odd).is_none()
}

/// Where a link to a page leads. With `to_copies`, that is its copy, or that of the listed page
/// that it redirects to or repeats.
pub fn destination(site: &Site, outline: &Outline, page: PageId, to_copies: bool) -> String {
    match outline.copy_of(outline.original(site, page)) {
        Some(copy) if to_copies => site.addresses.base.join(copy),
        _ => site.url(page),
    }
}

/// Puts each page's address in the place of its number.
pub fn fill_in<A: AsRef<str>>(markdown: &str, address: impl Fn(PageId) -> Option<A>) -> String {
    let mut filled = String::with_capacity(markdown.len() * 5 / 4);
    let mut start = 0;
    let ends = memchr::memchr_iter(MARK.as_bytes()[0], markdown.as_bytes()).chain([markdown.len()]);
    for (position, end) in ends.enumerate() {
        let part = &markdown[start..end];
        start = end + 1;
        match Some(part)
            .filter(|_| position % 2 == 1)
            .and_then(|number| address(number.parse().ok()?))
        {
            Some(address) => filled.push_str(address.as_ref()),
            None => filled.push_str(part),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_url_is_as_a_parser_would_write_it() {
        let pieces = Vec::from_iter(
            "a b.org kiln x- xn--a 0x7f 1 A . .. / / / /./ %2e : :443 @ ? # = & ' ( é _ ~ +"
                .split(' '),
        );
        let mut random = fastrand::Rng::with_seed(3);
        let mut plain = 0;
        for _ in 0..50_000 {
            let rest = (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]);
            let address = format!("https://{}", String::from_iter(rest));
            if is_plain_url(&address) {
                assert_eq!(
                    safe_in_link(Url::parse(&address).unwrap().as_str()),
                    address
                );
                plain += 1;
            }
        }
        assert!(plain > 100, "{plain}");
    }
}
