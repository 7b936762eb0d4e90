//! Rules for the `.htaccess` at the top of the site's folder.

use super::escape::{alternatives, byte_pattern};
use super::layout::link_to_index;
use super::{HostRules, Layout, PREFERS_MARKDOWN, fill, not_found};
use crate::config::encode_path;
use crate::site::read_start;
use crate::util::limits::HOST_RULES_BYTES;

/// Apache reads the file again for every request.
const MOST_MOVES: usize = 1000;
/// A longer line makes every request fail.
const MOST_BYTES: usize = 8000;
/// True unless a rewrite rule, or an `Alias` for one file, led the URL to a file of another name.
const URL_NAMES_FILE: &str = r"'%{CONTEXT_PREFIX}|%{REQUEST_URI}|%{CONTEXT_DOCUMENT_ROOT}|%{REQUEST_FILENAME}' =~ m#^([^|]*?)/?[|]\1(/[^|]*)[|]([^|]*?)/?[|]\3\2$#";
/// Not true of a request for a redirect stub, which gets the short copy that it has.
const ASKS_FOR_COPY: &str = "<If \"%{IS_SUBREQ} == 'false' && %{REQUEST_URI} =~ m#[.]md$# && reqenv('REDIRECT_STATUS') != '200'\">\n";

pub fn rules(layout: &Layout) -> HostRules {
    let link = layout.index_link("").replace('%', "%%");
    let text = fill(include_str!("text/apache-index.conf"), &[("link", &link)]);
    let mut rules = HostRules::of(text);
    rules.text += &inner_indexes(layout);
    if !layout.has_copies {
        return rules;
    }
    rules.text += include_str!("text/apache-copies.conf");
    rules.text += &negotiation(layout);
    if !layout.moves.is_empty() {
        let moves = layout.moves.iter().filter_map(|(old, new)| {
            let from = quoted(&format!("{}{old}", layout.prefix))?;
            let rule = format!("Redirect 301 {from} {}\n", layout.url_path(new));
            Some((old.as_str(), rule))
        });
        rules.text += "<IfModule mod_alias.c>\n";
        rules.text += ASKS_FOR_COPY;
        rules.add_moves(moves, MOST_MOVES, MOST_BYTES);
        rules.text += "</If>\n</IfModule>\n";
    }
    rules
}

/// Notes the folder of the nearest llms.txt, and names that in the `Link` header.
fn inner_indexes(layout: &Layout) -> String {
    if layout.index_folders.is_empty() {
        return String::new();
    }
    let line = |folder: &String| {
        let path = byte_pattern(&format!(
            "{}{}",
            layout.prefix,
            folder.trim_end_matches('/')
        ));
        let value = encode_path(folder).replace('!', "%21");
        format!("SetEnvIf Request_URI \"^{path}(?:/|\\.md$)\" LLMSGEN_INDEX={value}\n")
    };
    let lines: String = layout.index_folders.iter().map(line).collect();
    let prefix = layout.url_path("").replace('%', "%%");
    let link = link_to_index(&format!("{prefix}%{{LLMSGEN_INDEX}}ellms.txt"));
    fill(
        include_str!("text/apache-inner-indexes.conf"),
        &[("folders", &lines), ("link", &link)],
    )
}

/// Nothing if the owner hands missing pages to a script or another URL, which may well have them.
fn missing(layout: &Layout) -> String {
    let owners = read_start(&layout.dir.join(".htaccess"), HOST_RULES_BYTES).unwrap_or_default();
    let owners = String::from_utf8_lossy(&owners).to_lowercase();
    let is_handed_on = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["errordocument", "404", target] => {
            let target = target.trim_matches(['"', '\'']);
            target.contains("://") || !(target.ends_with(".html") || target.ends_with(".htm"))
        }
        _ => false,
    };
    if owners.lines().any(is_handed_on) {
        return String::new();
    }
    let text = not_found(&layout.index_in("%{reqenv:LLMSGEN_INDEX}")).replace('\n', r"\n");
    fill(
        include_str!("text/apache-missing.conf"),
        &[("accept", PREFERS_MARKDOWN), ("text", &text)],
    )
}

fn negotiation(layout: &Layout) -> String {
    let prefix = byte_pattern(&layout.prefix);
    let section = |paths| {
        format!("<ElseIf \"%{{REQUEST_URI}} =~ m#^(?:{prefix}|/)(?:{paths})$#\">\n</ElseIf>\n")
    };
    let html_only = alternatives(layout.html_only_on_servers(), byte_pattern);
    let html_only: String = html_only.into_iter().map(section).collect();
    fill(
        include_str!("text/apache-negotiation.conf"),
        &[
            ("accept", PREFERS_MARKDOWN),
            ("html_only", &html_only),
            ("missing", &missing(layout)),
            ("prefix", &prefix),
            ("url_names_file", URL_NAMES_FILE),
        ],
    )
}

/// `None` for a path that Apache cannot be given: it has no escape for a line break or for `${`.
fn quoted(path: &str) -> Option<String> {
    let is_possible = !path.contains(char::is_control) && !path.contains("${");
    is_possible.then(|| format!("\"{}\"", path.replace('\\', r"\\").replace('"', "\\\"")))
}
