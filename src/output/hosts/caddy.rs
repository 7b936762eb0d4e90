//! A file to import in the block that has Caddy's `file_server`.

use super::escape::{alternatives, char_pattern};
use super::layout::link_to_index;
use super::{HostRules, Layout, PREFERS_MARKDOWN, fill, not_found};

/// Each is tried in turn on every request.
const MOST_MOVES: usize = 2000;
const MOST_BYTES: usize = 8000;
/// For a page and both names of its copy, a path at which there is no file.
const NONE: &str = "/.llmsgen-none /.llmsgen-none /.llmsgen-none";
/// The URL path of the nearest llms.txt.
const INDEX: &str = "{llmsgen_index}";

pub fn rules(layout: &Layout) -> HostRules {
    let prefix = char_pattern(&layout.prefix);
    let row = |path: &str, value: &str| format!("\t~^{prefix}{}$ {value}\n", char_pattern(path));
    let html_only = layout.html_only_on_servers();
    // `handle_path` strips the prefix.
    let html_only = (alternatives(html_only, char_pattern).into_iter())
        .map(|paths| format!("\t~^(?:{prefix}|/)(?:{paths})$ {NONE}\n"));
    let moves = layout.moves.iter();
    let moves = moves.map(|(old, new)| (old.as_str(), row(old, &layout.url_path(new))));
    let indexes = layout.index_folders.iter().rev().map(|folder| {
        let index = layout.url_path(&format!("{folder}llms.txt"));
        format!("\t~^{prefix}{} {index}\n", char_pattern(folder))
    });
    let mut rules = HostRules::default();
    rules.add_moves(moves, MOST_MOVES, MOST_BYTES);
    rules.text = fill(
        include_str!("text/caddy.conf"),
        &[
            ("prefix", &prefix),
            ("html_only", &html_only.collect::<String>()),
            ("none", NONE),
            ("moves", &rules.text),
            ("accept", PREFERS_MARKDOWN),
            ("indexes", &indexes.collect::<String>()),
            ("top_index", &layout.url_path("llms.txt")),
            ("link", &link_to_index(INDEX)),
            ("not_found", &not_found(INDEX)),
        ],
    );
    rules
}
