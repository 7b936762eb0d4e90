//! Our block in the `_redirects` of Netlify and Cloudflare. It stands before the owner's lines, as
//! the first match wins and theirs often end in a rule for all that is missing.

use super::escape::rule_path;
use super::{HostRules, Layout};
use crate::access::PathPattern;
use crate::config::Host;

/// Netlify advises against more.
const NETLIFY_RULES: usize = 10_000;
const CLOUDFLARE_STATIC_RULES: usize = 2000;
const MOST_BYTES: usize = 1000;

pub fn rules(host: Host, layout: &Layout, owners: &str) -> HostRules {
    let lines = owners.lines().map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<Vec<&str>> = lines
        .map(|line| line.split_whitespace().collect())
        .collect();
    let is_fallback =
        |words: &[&str]| words[0].ends_with('*') && matches!(words.get(2), Some(&("200" | "404")));
    let claimed = lines.iter().filter(|words| !is_fallback(words));
    let claimed: Vec<_> = claimed
        .map(|words| PathPattern::new(words[0], &layout.host))
        .collect();
    let most = match host {
        Host::Cloudflare => CLOUDFLARE_STATIC_RULES,
        _ => NETLIFY_RULES,
    };
    let copies = layout.copies.iter();
    let copies: foldhash::HashSet<_> = copies
        .flat_map(|(copy, _)| layout.spellings(copy))
        .collect();
    let redirects = |(old, new): &(String, String), status: &str| -> Vec<String> {
        let to = rule_path(&format!("{}{new}", layout.prefix));
        let is_free = |from: &String| {
            !copies.contains(from) && !claimed.iter().any(|rule| rule.matches(from))
        };
        let paths = layout.spellings(old).into_iter().filter(is_free);
        (paths.map(|from| format!("{} {to} {status}\n", rule_path(&from)))).collect()
    };
    // On Netlify the short copy of a moved page would win over a rule that is not forced.
    let status = if host == Host::Netlify { "301!" } else { "301" };
    let moves = layout
        .moves
        .iter()
        .flat_map(|it| (redirects(it, status).into_iter()).map(|rule| (it.0.as_str(), rule)));
    let mut rules = HostRules::default();
    let room = most.saturating_sub(lines.len());
    rules.add_moves(moves, room, MOST_BYTES);
    // Netlify's patterns cannot match an ending, and its function sees only some requests.
    if host == Host::Netlify {
        let room = room - rules.text.lines().count();
        let long_names = layout.long_names.iter().flat_map(|it| redirects(it, "301"));
        rules.text.extend(
            long_names
                .filter(|rule| rule.len() <= MOST_BYTES)
                .take(room),
        );
    }
    rules
}
