//! A file to include in nginx's `server` block, or in the `location` that serves the pages.
//!
//! nginx picks access rules by the path, and a subrequest skips them. So a copy is chosen only
//! after nginx has picked the page's rules, and is sent from a location that has the same ones.

use super::escape::{alternatives, byte_pattern};
use super::layout::link_to_index;
use super::{HostRules, Layout, PREFERS_MARKDOWN, fill, not_found};
use crate::config::encode_path;

/// nginx refuses a longer parameter.
const MOST_BYTES: usize = 4000;
const MOST_MOVES: usize = 100_000;
/// The folder of the nearest llms.txt.
const FOLDER: &str = "${llmsgen_folder}";

/// Each location that sends a file: its name, its type, and a line of its own.
const SENDERS: [(&str, &str, &str); 3] = [
    (
        "copy",
        "text/markdown",
        "expires -1; # Even with no `Vary`, a cache must not give this to a browser.",
    ),
    ("markdown", "text/markdown", "set $llmsgen_robots noindex;"),
    ("text", "text/plain", "# llms.txt and its like."),
];

pub fn for_server(layout: &Layout) -> HostRules {
    rules(layout, include_str!("text/nginx.conf"), ".llmsgen-server/")
}

pub fn for_location(layout: &Layout) -> HostRules {
    let template = include_str!("text/nginx-location.conf");
    rules(layout, template, ".llmsgen-location/")
}

/// `folder` holds the internal locations. If both files shared it, a server that includes both
/// would send a location's pages under the server's rules.
fn rules(layout: &Layout, template: &str, folder: &str) -> HostRules {
    let prefix = byte_pattern(&layout.prefix);
    let internal = escaped(&format!("{}{folder}", layout.prefix));
    let mut text = fill(
        template,
        &[
            ("missing", &missing(layout, &prefix, folder, &internal)),
            ("wanted", &wanted(&prefix)),
            ("choice", &choice(layout, &prefix, folder)),
            ("folder", folder),
            ("internal", &internal),
        ],
    );
    for (kind, media_type, extra) in SENDERS {
        text += &fill(
            include_str!("text/nginx-sender.conf"),
            &[
                ("internal", &internal),
                ("kind", kind),
                ("type", media_type),
                ("extra", extra),
            ],
        );
    }
    let link = link_to_index(&layout.index_in(FOLDER));
    text += &fill(include_str!("text/nginx-end.conf"), &[("link", &link)]);
    let mut rules = HostRules::of(text);
    let moves = layout.moves.iter().map(|(old, new)| {
        let from = escaped(&format!("{}{old}", layout.prefix));
        let to = layout.url_path(new);
        let rule = format!("location = \"{from}\" {{ absolute_redirect off; return 301 {to}; }}\n");
        (old.as_str(), rule)
    });
    rules.add_moves(moves, MOST_MOVES, MOST_BYTES);
    rules
}

/// The lines that find the nearest index, and answer for a missing page.
fn missing(layout: &Layout, prefix: &str, folder: &str, internal: &str) -> String {
    // After an `error_page`, only `$request_uri` still has the path, and it is not decoded.
    let as_sent = |path: &str| byte_pattern(&encode_path(path));
    let folders: Vec<String> = (layout.index_folders.iter().rev())
        .map(|folder| as_sent(folder) + "|")
        .collect();
    let text = not_found(&layout.index_in(FOLDER)).replace('\n', r"\n");
    fill(
        include_str!("text/nginx-missing.conf"),
        &[
            ("sent_prefix", &as_sent(&layout.prefix)),
            ("folders", &folders.concat()),
            ("accept", &accept()),
            ("prefix", prefix),
            ("folder", folder),
            ("internal", internal),
            ("text", &text),
        ],
    )
}

/// For a place after the start of a text.
fn accept() -> String {
    PREFERS_MARKDOWN.replacen("(?:^|,)", "(?:.*,)?", 1)
}

/// Matches the method, the path and on a second line the Accept header: of a request for one of our
/// files, or for a page as Markdown.
fn wanted(prefix: &str) -> String {
    let accept = accept();
    let ours = r"(?:.*\.md|(?:.*/)?llms[^/]*\.txt)\n.*$";
    format!(r"(?:GET|HEAD) (?<llmsgen_base>{prefix})(?:{ours}|.*\.html?\n(?i){accept})")
}

fn choice(layout: &Layout, prefix: &str, folder: &str) -> String {
    let line = |paths| {
        format!(
            "    if ($llmsgen_uri ~ \"^{prefix}(?:{paths})$\") {{ set $llmsgen_found \"\"; }}\n"
        )
    };
    let html_only = layout.html_only_on_servers();
    let html_only = alternatives(html_only, byte_pattern);
    let html_only: String = html_only.into_iter().map(line).collect();
    fill(
        include_str!("text/nginx-choice.conf"),
        &[
            ("prefix", prefix),
            ("folder", folder),
            ("html_only", &html_only),
        ],
    )
}

/// For a place between double quotes.
fn escaped(path: &str) -> String {
    (path.replace('\\', r"\\").replace('"', "\\\"")).replace('\n', r"\n")
}
