//! The functions that read the Accept header on Netlify and Cloudflare, each as one file.

use serde_json::json;

use super::{HostRules, Layout, PREFERS_MARKDOWN, not_found};

const IMPORT: &str = "import { negotiate } from \"./negotiate.js\";\n";
/// It stands for the site's own values, so that the files can be checked as they are.
const SITE: &str =
    r#"const SITE = { prefix: "/", indexes: [], accept: "", htmlOnly: [], notFound: "" };"#;

/// `entry` is the host's own script, which imports the shared one.
pub fn rules(entry: &str, layout: &Layout) -> HostRules {
    let html_only = layout.html_only.iter();
    let folders = layout.index_folders.iter().rev().map(String::as_str);
    let indexes = folders.chain([""]).flat_map(|folder| {
        let index = layout.url_path(&format!("{folder}llms.txt"));
        (layout.spellings(folder).into_iter()).map(move |path| [path, index.clone()])
    });
    let site = json!({
        "prefix": layout.prefix,
        "indexes": indexes.collect::<Vec<_>>(),
        "accept": PREFERS_MARKDOWN,
        "htmlOnly": html_only.flat_map(|path| layout.spellings(path)).collect::<Vec<_>>(),
        "notFound": not_found("{index}"),
    });
    // Cloudflare takes every export for a handler.
    let shared = include_str!("js/negotiate.js")
        .replacen("export async", "async", 1)
        .replacen(SITE, &format!("const SITE = {site:#};"), 1);
    HostRules::of(entry.replacen(IMPORT, &shared, 1))
}
