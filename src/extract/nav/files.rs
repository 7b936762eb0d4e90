//! The files other than pages that a page links to, or that a script in it draws.

use super::links::ResolvedLinks;
use crate::extract::content::Content;
use crate::extract::head::Head;
use crate::html::{Node, Tag};
use crate::text::scan::path_of;
use crate::text::{TITLE_CHARS, cut, one_line};

/// A page with more text than this is more than a frame for what its script draws.
const MOST_FRAME_CHARS: u32 = 1000;
const DATA_ENDINGS: [&str; 3] = [".json", ".yaml", ".yml"];
const LINKED_ENDINGS: [&str; 4] = [".pdf", ".json", ".yaml", ".yml"];
/// A bundle of data in a script may name any number of files.
const MOST_DRAWN: usize = 32;

/// An address that may be that of a PDF or of an API's description.
#[derive(Debug)]
pub struct FileLink {
    pub href: String,
    /// The link's words. `None` if a script draws the file, or if this is that script.
    pub words: Option<String>,
}

pub fn read(content: &Content<'_>, links: &ResolvedLinks, head: &Head) -> Box<[FileLink]> {
    let is_to_page = |link| {
        links
            .target(link)
            .is_some_and(|to| to.has_extension == Some(true))
    };
    let others = content
        .kept_among([Tag::A])
        .filter(|link| !is_to_page(*link));
    let linked = others.filter_map(|link| {
        let href = link.attr("href")?;
        let is_wanted = has_ending(href, &LINKED_ENDINGS);
        is_wanted.then(|| FileLink {
            href: href.to_owned(),
            words: Some(cut(&words(content, link), TITLE_CHARS)),
        })
    });
    let mut files: Vec<FileLink> = linked.collect();
    if head.has_scripts && content.weight(content.root).total() < MOST_FRAME_CHARS {
        let nodes =
            (content.root.document().body()).descendants_among([Tag::Script, Tag::Div, Tag::Other]);
        let drawn = nodes.flat_map(|node| drawn_by(node, head.is_blank));
        files.extend(
            drawn
                .take(MOST_DRAWN)
                .map(|href| FileLink { href, words: None }),
        );
    }
    files.into()
}

fn words<'a>(content: &Content<'a>, link: Node<'a>) -> String {
    let label = || link.attr("aria-label").or(link.attr("title"));
    match content.line(link) {
        text if text.is_empty() => one_line(label().unwrap_or("")),
        text => text,
    }
}

/// Viewers take their file in an attribute, as `<redoc spec-url>` does, or from a script.
fn drawn_by(node: Node<'_>, is_page_blank: bool) -> Vec<String> {
    let values = node
        .attributes()
        .filter(|(name, _)| !matches!(*name, "class" | "id"));
    let is_wanted = |value: &&str| {
        has_ending(value, &DATA_ENDINGS) || (is_page_blank && has_ending(value, &[".js"]))
    };
    let values = values.map(|(_, value)| value).filter(is_wanted);
    let mut found: Vec<String> = values.map(str::to_owned).collect();
    if node.is(Tag::Script) {
        found.extend(data_files_in(&node.raw_text()).map(str::to_owned));
    }
    found
}

/// The strings of a script that name a JSON or YAML file.
pub fn data_files_in(script: &str) -> impl Iterator<Item = &str> {
    let pieces = script.split(['"', '\'', '`']);
    (pieces.filter(|piece| has_ending(piece, &DATA_ENDINGS))).take(MOST_DRAWN)
}

#[inline]
fn has_ending<const N: usize>(href: &str, endings: &[&str; N]) -> bool {
    let path = path_of(href).trim_end();
    let ends = |ending: &&str| {
        let start = path.len().saturating_sub(ending.len());
        path.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes())
    };
    endings.iter().any(ends)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_script_names_data_files_in_any_quotes() {
        let script = "ui({ url: 'a.JSON?v=2', urls: [`b.yml`, \"c.js\"] }); r.json()";
        assert!(super::data_files_in(script).eq(["a.JSON?v=2", "b.yml"]));
    }
}
