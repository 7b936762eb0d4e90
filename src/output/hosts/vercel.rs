//! The `headers` and `redirects` of vercel.json.

use serde_json::{Value, json};

use super::escape::rule_path;
use super::layout::link_to_index;
use super::{COPY_TYPE, HostRules, INDEX_TYPE, Layout};

/// Half of Vercel's routes, which leaves the rest to the owner.
const MOST_MOVES: usize = 1024;
const MOST_BYTES: usize = 4000;

pub fn rules(layout: &Layout) -> HostRules {
    let spellings = |path: &str| layout.spellings(path).into_iter();
    let pages = layout.addresses.iter().filter(|path| path.ends_with(".md"));
    let but_pages: String = (pages.flat_map(|path| spellings(path)))
        .map(|path| format!("(?!{}$)", literal(&path[1..]).replace('.', r"\.")))
        .collect();
    let copy = [("Content-Type", COPY_TYPE), ("X-Robots-Tag", "noindex")];
    let inner = layout
        .index_folders
        .iter()
        .flat_map(|folder| spellings(folder).map(move |path| (literal(&path), folder.as_str())));
    // Of the rules that set one header, the last wins.
    let links = std::iter::once(("/".to_owned(), "")).chain(inner);
    let links = links.map(|(path, folder)| {
        rule(
            &format!("{path}(.*)"),
            &[("Link", &layout.index_link(folder))],
        )
    });
    let mut headers = if has_owners_link(layout) {
        Vec::new()
    } else {
        links.collect()
    };
    headers.extend([
        rule(&format!(r"/({but_pages}.*\.md)"), &copy),
        rule(
            r"/((?:.*/)?llms[^/]*\.txt)",
            &[("Content-Type", INDEX_TYPE)],
        ),
    ]);
    let moves = layout.moves.iter().flat_map(|(old, new)| {
        let to = rule_path(&format!("{}{new}", layout.prefix));
        spellings(old).map(move |from| {
            let rule = json!({ "source": literal(&from), "destination": to, "permanent": true });
            (old.as_str(), format!("{rule}\n"))
        })
    });
    let mut rules = HostRules::default();
    rules.add_moves(moves, MOST_MOVES, MOST_BYTES);
    let redirects: Vec<Value> = rules.text.lines().flat_map(str::parse).collect();
    // A file wins over a rewrite, so this hides none.
    let rewrites = json!([{ "source": "/(.*).html.md", "destination": "/$1.md" }]);
    rules.text = format!(
        "{:#}\n",
        json!({ "headers": headers, "redirects": redirects, "rewrites": rewrites })
    );
    rules
}

/// Whether the nearest vercel.json sets a `Link`, which ours could replace.
fn has_owners_link(layout: &Layout) -> bool {
    let is_owners = |header: &Value| {
        let key = header["key"].as_str().unwrap_or_default();
        let value = header["value"].as_str().unwrap_or_default();
        let is_ours = value.ends_with(&link_to_index("llms.txt")[1..]) && !value.contains(", ");
        key.eq_ignore_ascii_case("link") && !is_ours
    };
    let dir = layout.dir.canonicalize().unwrap_or_default();
    let mut files = dir.ancestors().map(|folder| folder.join("vercel.json"));
    let text = files
        .find(|file| file.is_file())
        .and_then(|file| std::fs::read(file).ok());
    let bytes = text.unwrap_or_default();
    let text = crate::html::decode(&bytes).text;
    let config: Value = text.parse().unwrap_or_default();
    let rules = config["headers"].as_array().into_iter().flatten();
    rules
        .filter_map(|rule| rule["headers"].as_array())
        .flatten()
        .any(is_owners)
}

fn rule(source: &str, headers: &[(&str, &str)]) -> Value {
    let header = |(key, value): &(&str, &str)| json!({ "key": key, "value": value });
    json!({ "source": source, "headers": headers.iter().map(header).collect::<Vec<_>>() })
}

fn literal(path: &str) -> String {
    rule_path(path).replace('+', r"\+")
}
