//! firebase.json. Its `redirects` come before the files, and what it ignores is never uploaded.

use super::condition::Condition;
use super::files::Folders;
use super::ignored::Ignored;
use super::pattern::{Pattern, escape};
use super::rule::{Action, Rule, RuleList, Source};
use super::template::{Template, leading_name};
use super::vercel::group_names;
use super::{Context, robots_header};
use crate::diagnostics::error::Result;
use crate::text::Literal;

pub fn read(folders: &Folders, context: &Context<'_>) -> Result<(RuleList, Vec<Ignored>)> {
    let (mut rules, mut ignored) = (Vec::new(), Vec::new());
    for file in folders.read("firebase.json")? {
        let config = file.json()?;
        let is_ours = |site: &&Literal| {
            !folders.is_for_another_site(&file, site.field("public").unwrap_or("."))
        };
        for site in config.get("hosting").one_or_many().iter().filter(is_ours) {
            let source = |key: &str, at: usize| Source::new(&file.name, format!("{key}[{at}]"));
            let globs = site.get("ignore").texts().into_iter().enumerate();
            ignored.push(Ignored::new(
                globs.map(|(at, glob)| (glob, source("ignore", at))),
            ));
            for key in ["redirects", "headers"] {
                for (at, entry) in site.get(key).items().iter().enumerate() {
                    let Some((condition, names)) = condition(entry) else {
                        continue;
                    };
                    let redirect = (entry.field("destination"))
                        .map(|to| Action::Redirect(Template::with_placeholders(to, &names)));
                    let set = robots_header::actions(entry.get("headers"), context.agents);
                    rules.extend(Rule::each(
                        set.chain(redirect),
                        &condition,
                        &source(key, at),
                    ));
                }
            }
        }
    }
    Ok((rules.into_iter().collect(), ignored))
}

/// With the names of the pattern's groups.
fn condition(entry: &Literal) -> Option<(Condition, Vec<String>)> {
    let path = |source| Condition::path(Pattern::new(source, false));
    if let Some(source) = entry.field("regex") {
        return Some((path(format!("^(?:{source})$")), group_names(source)));
    }
    let glob = entry.field("source").or(entry.field("glob"))?;
    let negated = glob.strip_prefix('!').filter(|rest| !rest.starts_with('('));
    let (source, names) = from_glob(negated.unwrap_or(glob));
    Some((path(source).negated_if(negated.is_some()), names))
}

/// A regular expression and its groups' names, for a glob with `{a,b}`, `@(a|b)` and `:name`.
fn from_glob(glob: &str) -> (String, Vec<String>) {
    let glob = format!("/{}", glob.trim_start_matches('/'));
    let (mut rest, mut source, mut names) = (glob.as_str(), String::new(), Vec::new());
    // What ends each group that is open.
    let mut ends: Vec<&str> = Vec::new();
    while let Some(first) = rest.chars().next() {
        let name = rest.strip_prefix(':').map_or("", leading_name);
        let (part, length) = match rest.as_bytes() {
            [b'/', b'*', b'*', ..] if !rest[3..].starts_with('.') => ("(?:/.*)?".into(), 3),
            [b'*', b'*', ..] => (".*".into(), 2),
            [kind @ (b'@' | b'?' | b'+' | b'*' | b'!'), b'(', ..] => {
                let (start, end) = match kind {
                    b'!' => ("(?!(?:", ")(?:[/.]|$))[^/]*"),
                    b'?' => ("(?:", ")?"),
                    b'+' => ("(?:", ")+"),
                    b'*' => ("(?:", ")*"),
                    _ => ("(?:", ")"),
                };
                ends.push(end);
                (start.into(), 2)
            }
            [b'{' | b'(', ..] => {
                ends.push(")");
                ("(?:".into(), 1)
            }
            [b'}' | b')', ..] if !ends.is_empty() => (ends.pop().unwrap_or("").into(), 1),
            [b',' | b'|', ..] if !ends.is_empty() => ("|".into(), 1),
            [b'*', ..] => ("[^/]*".into(), 1),
            [b'?', ..] => ("[^/]".into(), 1),
            [b'[', ..] if let Some(end) = rest.find(']') => {
                (rest[..=end].replace("[!", "[^"), end + 1)
            }
            [b':', ..] if !name.is_empty() => {
                names.push(name.to_owned());
                match rest[1 + name.len()..].starts_with(['*', '+']) {
                    true => ("(.*)".into(), 2 + name.len()),
                    false => ("([^/]+)".into(), 1 + name.len()),
                }
            }
            _ => (escape(&first.to_string()), first.len_utf8()),
        };
        source += &part;
        rest = &rest[length..];
    }
    (format!("^{source}/?$"), names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form_of_glob() {
        for (glob, hit, miss) in [
            ("/crew/**", "/crew/a/b.html", "/crews/a"),
            ("/crew{,/**}", "/crew", "/crews"),
            ("crew/*", "/crew/a.html", "/crew/a/b.html"),
            ("**/*.@(html|htm)", "/a.htm", "/a.md"),
            ("/crew/:rest*", "/crew/a/b", "/crews"),
            ("/crew/:name/pay", "/crew/mo/pay", "/crew/pay"),
            ("/!(open)/**", "/shut/a", "/open/a"),
            ("/v[0-2]/?", "/v1/a", "/v3/a"),
        ] {
            let pattern = Pattern::new(from_glob(glob).0, false);
            assert!(pattern.is_match(hit) && !pattern.is_match(miss), "{glob}");
        }
    }
}
