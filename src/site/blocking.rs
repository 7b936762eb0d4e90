//! Applies the folder's robots.txt to the site's pages.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::robots::{Robots, Rule};
use crate::config::{BaseUrl, encode_path};
use crate::error::{Error, Result};
use crate::limits;

/// A robots.txt that exists but cannot be read is an error: guessing could publish private pages.
pub fn read_robots(dir: &Path, user_agent: Option<&str>) -> Result<Robots> {
    let path = dir.join("robots.txt");
    let mut bytes = Vec::new();
    if path.symlink_metadata().is_ok() && !path.is_dir() {
        let read = open_plain_file(&path).and_then(|file| {
            file.take(2 * limits::ROBOTS_BYTES as u64)
                .read_to_end(&mut bytes)
        });
        read.map_err(|error| Error::io("read it (--no-robots ignores it)", &path, &error))?;
    }
    Ok(Robots::parse(&bytes, user_agent))
}

/// Opening a FIFO would wait for ever.
fn open_plain_file(path: &Path) -> io::Result<File> {
    match path.metadata()?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is a pipe, a socket or a device")),
    }
}

/// The rule that blocks a page, whether it was written with the base's sub-path or without.
pub fn blocking_rule<'r>(
    robots: &'r Robots,
    bases: &[BaseUrl],
    public_path: &str,
    file: &str,
) -> Option<&'r Rule> {
    let mut prefixes: Vec<&str> = bases.iter().map(BaseUrl::plain_path).chain(["/"]).collect();
    prefixes.dedup();
    let forms = |path: &str| {
        prefixes
            .iter()
            .map(|prefix| encode_path(&format!("{prefix}{path}")))
            .collect::<Vec<_>>()
    };
    let paths = forms(public_path);
    let by_url = paths
        .iter()
        .filter_map(|path| robots.blocking_rule(path))
        .find(|rule| {
            // `Disallow: /` matches every form, so an `Allow` written in just one of them overrides it.
            let blocks_all = rule
                .text
                .trim_end_matches('*')
                .split(':')
                .nth(1)
                .is_some_and(|pattern| pattern.trim() == "/");
            !(blocks_all && paths.iter().any(|path| robots.allows_explicitly(path)))
        });
    // On a site that drops `.html`, a rule may still name the file.
    let is_bare = !public_path.is_empty() && file.strip_suffix(".html") == Some(public_path);
    let by_file = || {
        forms(file)
            .iter()
            .filter_map(|path| robots.blocking_rule(path))
            .find(|rule| rule.text.contains(".html") && !rule.text.contains('*'))
    };
    by_url.or_else(|| is_bare.then(by_file)?)
}
