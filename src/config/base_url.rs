//! The address that the site's folder is served at.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::borrow::Cow;
use url::Url;

use crate::text::scan::{Bytes, find_byte};

/// All but what is safe both in a URL's path and in a Markdown link.
const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b'/')
    .remove(b'+')
    .remove(b',')
    .remove(b'@')
    .remove(b'=')
    .remove(b'!')
    .remove(b':');

/// An http or https URL that ends in a slash.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct BaseUrl {
    url: Url,
    /// The path, with nothing percent-encoded.
    plain_path: String,
}

impl BaseUrl {
    /// The error completes "the address …".
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let mut url =
            Url::parse(text.trim()).map_err(|_| "is not an absolute http or https URL")?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err("is not an absolute http or https URL");
        }
        // Pasting an address after `https://` gives one that parses, with `https` for its host.
        if text.matches("://").count() > 1 || matches!(url.host_str(), Some("http" | "https")) {
            return Err("has its scheme twice");
        }
        if url.query().is_some() || url.fragment().is_some() {
            return Err("has a query or a fragment");
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err("holds a user name or password, which would be published");
        }
        if url
            .host_str()
            .is_some_and(|host| host.contains(['(', ')', '{', '}', '$', '`', '"', '*', '&']))
        {
            return Err("has no valid host name");
        }
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let path = path.strip_suffix("/index.html").unwrap_or(&path);
        let plain_path = format!("{}/", path.trim_end_matches('/'));
        url.set_path(&encode_path(&plain_path));
        Ok(Self { url, plain_path })
    }

    pub fn as_str(&self) -> &str {
        self.url.as_str()
    }

    pub fn url(&self) -> &Url {
        &self.url
    }

    pub fn host(&self) -> &str {
        self.url.host_str().unwrap_or("")
    }

    /// Begins and ends with a slash.
    pub fn plain_path(&self) -> &str {
        &self.plain_path
    }

    /// The URL of a path inside the site's folder.
    pub fn join(&self, path: &str) -> String {
        [self.as_str(), &encoded(path, ESCAPED_IN_PATH)].concat()
    }

    /// Whether `url` is on the same host. Sites mix http and https, so the scheme is ignored.
    pub fn shares_host(&self, url: &Url) -> bool {
        matches!(url.scheme(), "http" | "https")
            && url.host_str() == self.url.host_str()
            && url.port() == self.url.port()
    }

    /// A URL's decoded path in the site's folder, if it lies under this base.
    pub fn path_under(&self, url: &Url) -> Option<String> {
        if !self.shares_host(url) {
            return None;
        }
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let is_top = self.plain_path().strip_suffix('/') == Some(&path);
        let inside = path
            .strip_prefix(self.plain_path())
            .or(is_top.then_some(""))?;
        Some(inside.trim_start_matches('/').to_owned())
    }
}

/// An address, valid or not, fit to be printed.
pub fn without_password(text: &str) -> String {
    match text.rsplit_once('@') {
        Some((before, after)) => format!(
            "{}…@{after}",
            &before[..before.find("://").map_or(0, |at| at + 3)]
        ),
        None => text.to_owned(),
    }
}

pub fn encode_path(path: &str) -> String {
    encoded(path, ESCAPED_IN_PATH).into_owned()
}

/// `escaped` has none of the characters that most addresses are made of.
fn encoded<'t>(text: &'t str, escaped: &'static AsciiSet) -> Cow<'t, str> {
    let is_usual = |byte: Bytes| {
        byte.is_within(b'a'..=b'z')
            | byte.is_within(b'A'..=b'Z')
            | byte.is_within(b'+'..=b':')
            | byte.is(b'_')
    };
    match find_byte(text.as_bytes(), |byte| !is_usual(byte)) {
        Some(_) => utf8_percent_encode(text, escaped).into(),
        None => text.into(),
    }
}

/// Percent-encodes what would end or change a Markdown link, in an otherwise finished URL.
pub fn safe_in_link(url: &str) -> Cow<'_, str> {
    const ESCAPED: &AsciiSet = &percent_encoding::CONTROLS
        .add(b' ')
        .add(b'(')
        .add(b')')
        .add(b'<')
        .add(b'>')
        .add(b'"')
        .add(b'`')
        .add(b'|')
        .add(b'\\');
    encoded(url, ESCAPED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_is_escaped_the_same_among_usual_ones_and_others() {
        for c in '\0'..='\u{ff}' {
            let (alone, beside) = (c.to_string(), format!("{c} "));
            assert_eq!(encode_path(&alone) + "%20", encode_path(&beside));
            assert_eq!(safe_in_link(&alone) + "%20", safe_in_link(&beside));
        }
    }
}
