//! Our block in the `_headers` of Netlify and Cloudflare, after the owner's lines.
//!
//! Where rules overlap, Netlify takes a header from the last, so ours repeat the owner's values.
//! Cloudflare joins them, but its Pages forget a rule if a later one has the very same path.

mod owners;

use super::escape::rule_path;
use super::{COPY_TYPE, HostRules, INDEX_TYPE, Layout, early_hints};
use crate::config::Host;
use crate::diagnostics::warning::{Code, Warning};
use owners::Owners;

const CLOUDFLARE_RULES: usize = 100;
const MOST_LINE_BYTES: usize = 2000;
/// Netlify states no limit. This keeps the file to about a megabyte.
const NETLIFY_RULES: usize = 5000;

struct Rule {
    path: String,
    headers: Vec<(&'static str, String)>,
}

/// `indexes` are the paths of our `.txt` files.
pub fn rules(host: Host, layout: &Layout, indexes: &[&str], owners: &str) -> HostRules {
    let owners = Owners::parse(owners, &layout.host);
    let would_replace = host == Host::Cloudflare && early_hints::are_used(layout);
    let mut everywhere = Vec::from_iter((!would_replace).then(|| ("Link", layout.index_link(""))));
    everywhere.extend(layout.has_copies.then(|| ("Vary", "Accept".to_owned())));
    let (wanted, most) = match host {
        Host::Cloudflare => (cloudflare(layout, &owners, everywhere), CLOUDFLARE_RULES),
        _ => (netlify(layout, &owners, everywhere, indexes), NETLIFY_RULES),
    };
    let (mut room, mut left_out) = (most.saturating_sub(owners.rules.len()), Vec::new());
    let mut text = String::new();
    for Rule { path, headers } in wanted.into_iter().filter(|rule| !rule.headers.is_empty()) {
        let lines = headers.iter();
        let lines: String = lines
            .map(|(name, value)| format!("  {name}: {value}\n"))
            .collect();
        let rule = format!("{path}\n{lines}");
        let is_taken = host == Host::Cloudflare && owners.has_rule_for(&path);
        if room == 0 || is_taken || rule.lines().any(|line| line.len() > MOST_LINE_BYTES) {
            left_out.push(path);
        } else {
            room -= 1;
            text += &rule;
        }
    }
    if host == Host::Cloudflare && !would_replace {
        text.extend(cloudflare_inner_indexes(layout, &owners).take(room));
    }
    let message = format!(
        "Left rules out of _headers, the least important first, as the host takes {most}, one for a path, with {MOST_LINE_BYTES} bytes to a line. Merge or remove some of your own."
    );
    let mut rules = HostRules::of(text);
    (rules.warnings).extend(Warning::about(Code::HostLimit, message, left_out));
    rules
}

/// It knows the types of our files. A rule for them would also label the page for a missing file.
fn cloudflare(
    layout: &Layout,
    owners: &Owners<'_>,
    everywhere: Vec<(&'static str, String)>,
) -> Vec<Rule> {
    // A placeholder before the wildcard spells the same paths in another way, but for `/`.
    let mut paths = vec!["/*".to_owned()];
    if owners.has_rule_for("/*") {
        let home = match owners.has_rule_for("/") {
            true => format!("https://{}/", layout.host),
            false => "/".to_owned(),
        };
        paths = vec!["/:llmsgen*".to_owned(), home];
    }
    let rule = |path| Rule {
        path,
        headers: everywhere.clone(),
    };
    let mut rules: Vec<Rule> = paths.into_iter().map(rule).collect();
    if layout.addresses.iter().any(|page| page.ends_with(".md")) {
        rules.extend(canonical_links(layout).map(|(path, link)| Rule {
            path: rule_path(&path),
            headers: vec![("Link", link)],
        }));
    } else if layout.has_copies {
        let is_taken = owners.has_rule_for("/*.md");
        rules.push(Rule {
            path: if is_taken { "/:llmsgen*.md" } else { "/*.md" }.to_owned(),
            headers: vec![("X-Robots-Tag", "noindex".into())],
        });
    }
    rules
}

/// Each rule has to take off the `Link` of those before it, which would take the owner's too.
fn cloudflare_inner_indexes(layout: &Layout, owners: &Owners<'_>) -> impl Iterator<Item = String> {
    let has_link = owners.rules.iter().any(|it| it.value("Link").is_some());
    let rules = inner_indexes(layout).filter(move |(path, link)| {
        !has_link && !owners.has_rule_for(path) && path.len() + link.len() < MOST_LINE_BYTES
    });
    rules.map(|(path, link)| format!("{path}\n  ! Link\n  Link: {link}\n"))
}

/// The pattern for each folder with an llms.txt of its own, and the `Link` to that.
fn inner_indexes(layout: &Layout) -> impl Iterator<Item = (String, String)> {
    layout.index_folders.iter().flat_map(|folder| {
        let paths = layout.spellings(folder).into_iter();
        paths.map(|path| (rule_path(&path) + "*", layout.index_link(folder)))
    })
}

fn netlify(
    layout: &Layout,
    owners: &Owners<'_>,
    everywhere: Vec<(&'static str, String)>,
    indexes: &[&str],
) -> Vec<Rule> {
    let mut rules = vec![Rule {
        path: "/*".into(),
        headers: everywhere.clone(),
    }];
    rules.extend(inner_indexes(layout).map(|(path, link)| Rule {
        path,
        headers: vec![("Link", link)],
    }));
    for theirs in &owners.rules {
        let path = theirs.path.strip_prefix(&layout.prefix);
        let link = layout.index_link(path.unwrap_or(theirs.path.trim_start_matches('/')));
        let join = |(name, ours): &(&'static str, String)| {
            let ours = if *name == "Link" { &link } else { ours };
            Some((*name, format!("{}, {ours}", theirs.value(name)?)))
        };
        rules.push(Rule {
            path: theirs.path.to_owned(),
            headers: everywhere.iter().filter_map(join).collect(),
        });
    }
    rules.retain(|rule| !rule.headers.is_empty());
    let typed = |path: &str, kind: &str| {
        let is_free = owners.value_at(path, "Content-Type").is_none();
        Rule {
            path: rule_path(path),
            headers: Vec::from_iter(is_free.then(|| ("Content-Type", kind.to_owned()))),
        }
    };
    let indexes = indexes.iter().flat_map(|index| layout.spellings(index));
    rules.extend(indexes.map(|path| typed(&path, INDEX_TYPE)));

    // Its parser takes the dot of `/*.md` for any character, so that would catch `/systemd/` too.
    let is_caught = |page: &String| page.trim_end_matches('/').to_lowercase().ends_with("md");
    let is_too_many =
        owners.rules.len() + rules.len() + canonical_links(layout).count() > NETLIFY_RULES;
    if is_too_many && !layout.addresses.iter().any(is_caught) {
        let mut rule = typed("/any/index.md", COPY_TYPE);
        let robots = owners.joined_at("/any/index.md", "X-Robots-Tag", "noindex");
        rule.headers.push(("X-Robots-Tag", robots));
        rule.path = "/*.md".into();
        rules.push(rule);
    } else {
        rules.extend(canonical_links(layout).map(|(path, link)| {
            let mut rule = typed(&path, COPY_TYPE);
            let inside = path.strip_prefix(&layout.prefix).unwrap_or(&path[1..]);
            let links = format!("{link}, {}", layout.index_link(inside));
            rule.headers
                .push(("Link", owners.joined_at(&path, "Link", &links)));
            rule
        }));
    }
    rules
}

/// Each path of each copy, with the `Link` that names its page as the original.
fn canonical_links(layout: &Layout) -> impl Iterator<Item = (String, String)> {
    layout.copies.iter().flat_map(|(copy, page)| {
        let link = format!(
            "<{}>; rel=\"canonical\"",
            page.replace(":splat", "%3Asplat")
        );
        let paths = layout.spellings(copy).into_iter();
        paths.map(move |path| (path, link.clone()))
    })
}
