//! Resolves the addresses in a page to the site's files.

use percent_encoding::percent_decode_str;
use url::Url;

use super::PathTable;
use crate::config::BaseUrl;
use crate::extract::Target;
use crate::text::scan::{find_byte, find_pair, path_of, split_at_byte};
use crate::util::paths::{climb, folder_of};

/// The site's files, and the bases under which an address is the site's own.
#[derive(Debug)]
pub struct Addresses {
    pub table: PathTable,
    pub base: BaseUrl,
    /// `base` and any other that the site was built with, the longest path first.
    bases: Vec<BaseUrl>,
}

impl Addresses {
    pub fn new(table: PathTable, base: BaseUrl, built_with: Vec<BaseUrl>) -> Self {
        let mut bases = built_with;
        bases.push(base.clone());
        bases.sort_by_key(|base| std::cmp::Reverse(base.plain_path().len()));
        bases.dedup();
        Self { table, base, bases }
    }

    pub fn bases(&self) -> &[BaseUrl] {
        &self.bases
    }

    /// A resolver for the addresses in `file`, which has this `<base href>`.
    pub fn resolver(&self, file: &str, base_href: Option<&str>) -> Resolver<'_> {
        let mut resolver = Resolver {
            addresses: self,
            folder: Some([self.base.plain_path(), folder_of(file)].concat()),
            path: String::new(),
            plain_start: None,
        };
        if let Some(href) = base_href {
            let inside = resolver
                .path_in_site(href)
                .map(|path| folder_of(path).to_owned());
            resolver.folder = match inside {
                Some(folder) => Some(format!("{}{folder}", self.base.plain_path())),
                None if href.starts_with('/') && !href.starts_with("//") => {
                    Some(folder_of(href).to_owned())
                }
                None if href.starts_with('#') => resolver.folder,
                None => None,
            };
        }
        if let ([base], Some(folder)) = (self.bases(), &resolver.folder) {
            resolver.plain_start = folder
                .starts_with(base.plain_path())
                .then_some(base.plain_path().len());
        }
        resolver
    }
}

pub struct Resolver<'a> {
    addresses: &'a Addresses,
    /// What relative addresses start from; `None` if `<base>` names another host.
    folder: Option<String>,
    /// Where the base's path ends in `folder`, if that is under the only base.
    plain_start: Option<usize>,
    /// Reused, as a large site has millions of links.
    path: String,
}

impl Resolver<'_> {
    /// The page that an address leads to. An address within the same page leads to none.
    #[inline]
    pub fn page(&mut self, href: &str) -> Option<Target> {
        if href.is_empty() || href.starts_with('#') {
            return None;
        }
        let table = &self.addresses.table;
        let ((page, has_extension), fragment) = match self.plain_path(href) {
            Some((path, fragment)) => (table.lookup(path)?, fragment),
            None => (
                self.locate(href, |path| table.lookup(path))?,
                split_at_byte(href, b'#').map_or("", |(_, name)| name),
            ),
        };
        Some(Target {
            page,
            has_fragment: !fragment.is_empty(),
            has_extension,
        })
    }

    /// A shortcut for nearly all links: those that stay under the only base, and have nothing to
    /// decode or to tidy. Returns the path in the site's folder, and the fragment.
    #[inline]
    fn plain_path<'p, 'h: 'p>(&'p mut self, href: &'h str) -> Option<(&'p str, &'h str)> {
        let (base, own_folder) = self.folder.as_ref()?.split_at_checked(self.plain_start?)?;
        let (folder, rest) = match href.starts_with('/') {
            true => ("", href.strip_prefix(base)?),
            false => climb(own_folder, href)?,
        };
        let odd = find_pair(rest.as_bytes(), |byte, next| {
            byte.is_any(b"%\\#?:") | byte.is_within(0..=b' ') | (byte.is(b'/') & next.is_any(b"./"))
        });
        let (path, fragment) = match odd {
            _ if matches!(rest.as_bytes(), [b'.' | b'/', ..]) => return None,
            Some(at) => (&rest[..at], rest[at..].strip_prefix('#')?),
            None => (rest, ""),
        };
        if folder.is_empty() {
            return Some((path, fragment));
        }
        self.path.clear();
        self.path.extend([folder, path]);
        Some((&self.path, fragment))
    }

    /// The path that an address has inside the site's folder, whether or not a file is there.
    pub fn path_in_site(&mut self, href: &str) -> Option<&str> {
        let length = self.locate(href, |path| Some(path.len()))?;
        Some(&self.path[self.path.len() - length..])
    }

    /// Offers `find` the address's path under each base that it lies under.
    fn locate<T>(&mut self, href: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let href = path_of(href.trim_ascii());
        if href.is_empty() {
            return None;
        }
        let has_scheme = find_byte(href.as_bytes(), |byte| byte.is_any(b":/"))
            .is_some_and(|at| href.as_bytes()[at] == b':');
        let mut absolute = None;
        self.path.clear();
        if has_scheme || href.starts_with("//") {
            let url = self.own_host_url(href)?;
            push_segments(&mut self.path, url.path());
            absolute = Some(url);
        } else {
            let folder = self.folder.as_deref()?;
            if !href.starts_with('/') {
                self.path.push_str(folder);
            }
            push_segments(&mut self.path, href);
        }
        let is_relative = absolute.is_none() && !href.starts_with('/');
        let is_only = self.addresses.bases.len() == 1;
        self.addresses.bases.iter().find_map(|base| {
            let applies = match &absolute {
                Some(url) => base.shares_host(url),
                None => {
                    !is_relative || is_only || base.plain_path() == self.addresses.base.plain_path()
                }
            };
            let inside = self.path.strip_prefix(base.plain_path());
            let is_top = || base.plain_path().strip_suffix('/') == Some(&self.path);
            find(
                inside
                    .or_else(|| is_top().then_some(""))
                    .filter(|_| applies)?,
            )
        })
    }

    fn own_host_url(&self, href: &str) -> Option<Url> {
        // Most absolute links lead elsewhere, and parsing each would be slow.
        let (_, authority) = split_at_byte(split_at_byte(href, b'/')?.1, b'/')?;
        let authority = split_at_byte(authority, b'/').map_or(authority, |(it, _)| it);
        let might_match = |base: &BaseUrl| {
            let start = authority.get(..base.host().len());
            !authority.is_ascii()
                || start.is_some_and(|start| start.eq_ignore_ascii_case(base.host()))
        };
        self.addresses
            .bases
            .iter()
            .any(might_match)
            .then(|| self.addresses.base.url().join(href).ok())?
    }
}

/// Appends a URL path to a folder's, decoding it and applying `.` and `..`.
fn push_segments(path: &mut String, mut relative: &str) {
    if path.is_empty() {
        path.push('/');
    }
    while let Some(rest) = relative.strip_prefix("../") {
        leave_folder(path);
        relative = rest;
    }
    let relative = relative.strip_prefix('/').unwrap_or(relative);
    if is_plain_path(relative) {
        return path.push_str(relative);
    }
    let mut segments = relative.split(['/', '\\']).peekable();
    while let Some(segment) = segments.next() {
        match segment {
            "" | "." => {}
            ".." => leave_folder(path),
            _ => {
                path.push_str(&percent_decode_str(segment).decode_utf8_lossy());
                path.extend(segments.peek().map(|_| '/'));
            }
        }
    }
}

fn leave_folder(path: &mut String) {
    let slash = path.bytes().rev().skip(1).position(|byte| byte == b'/');
    path.truncate(slash.map_or(1, |back| path.len() - 1 - back));
}

/// Whether it has nothing to decode, and no segment that is empty or may be `.` or `..`.
fn is_plain_path(path: &str) -> bool {
    let odd = find_pair(path.as_bytes(), |byte, next| {
        byte.is_any(b"%\\") | (byte.is(b'/') & next.is_any(b"./"))
    });
    odd.is_none() && !path.starts_with(['.', '/'])
}
