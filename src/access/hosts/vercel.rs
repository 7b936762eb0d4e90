//! vercel.json. Its `redirects` and `routes` come before the files, and its `rewrites` after them.

use super::condition::Condition;
use super::files::Folders;
use super::pattern::{Pattern, escape};
use super::rule::{Action, Rule, RuleList, Source};
use super::template::{Template, leading_name, variable};
use super::truth::Truth;
use super::{Context, robots_header};
use crate::diagnostics::error::Result;
use crate::text::Literal;

pub fn read(folders: &Folders, context: &Context<'_>) -> Result<[RuleList; 2]> {
    let (mut answers, mut headers) = (Vec::new(), Vec::new());
    for file in folders.read("vercel.json")? {
        let config = file.json()?;
        if folders.is_for_another_site(&file, config.field("outputDirectory").unwrap_or(".")) {
            continue;
        }
        for key in ["redirects", "headers", "routes"] {
            let entries = config.get(key).items().iter().enumerate();
            // The routes below `"handle": "filesystem"` are for missing files.
            for (at, entry) in entries.take_while(|(_, entry)| entry.field("handle").is_none()) {
                let Some((condition, names)) = condition(entry, context) else {
                    continue;
                };
                let source = Source::new(&file.name, format!("{key}[{at}]"));
                let set = robots_header::actions(entry.get("headers"), context.agents);
                headers.extend(Rule::each(set, &condition, &source));
                answers.extend(Rule::each(answer(key, entry, &names), &condition, &source));
            }
        }
    }
    Ok([answers, headers].map(RuleList::from_iter))
}

fn answer(key: &str, entry: &Literal, names: &[String]) -> Option<Action> {
    let mut headers = entry.get("headers").pairs();
    let location = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"));
    let address = (location.map(|(_, value)| value))
        .or(entry.field("destination"))
        .or(entry.field("dest"));
    let target = address.map(|address| Template::with_placeholders(address, names));
    let status = (entry.get("status").status()).or(entry.get("statusCode").status());
    let is_blocked = matches!(entry.get("mitigate").field("action"), Some("deny"));
    match (key, status, target) {
        ("headers", ..) => None,
        ("redirects", _, target) => target.map(Action::Redirect),
        (_, Some(400..), _) => Some(Action::Refuse),
        _ if is_blocked => Some(Action::Refuse),
        (_, status, Some(target)) => Some(Action::of_status(status.unwrap_or(200), target)),
        _ => (entry.get("continue").flag() != Some(true)).then_some(Action::Serve),
    }
}

/// With the names of the pattern's groups.
fn condition(entry: &Literal, context: &Context<'_>) -> Option<(Condition, Vec<String>)> {
    let (source, names) = match entry.field("src") {
        _ if !takes_get(entry) => return None,
        Some(source) => (format!("^(?:{source})$"), group_names(source)),
        None => path_to_regexp(entry.field("source")?),
    };
    let tests = |key| entry.get(key).items().iter().map(|test| has(test, context));
    let all = std::iter::once(Condition::path(Pattern::new(source, true)))
        .chain(tests("has"))
        .chain(tests("missing").map(Condition::not));
    Some((Condition::all(all), names))
}

pub fn takes_get(route: &Literal) -> bool {
    let methods = route.get("methods").texts();
    methods.is_empty() || methods.iter().any(|it| it.eq_ignore_ascii_case("get"))
}

fn has(test: &Literal, context: &Context<'_>) -> Condition {
    let name = match test.field("type") {
        Some("host") => "host",
        Some("header") => test.field("key").unwrap_or(""),
        _ => return Condition::NEVER,
    };
    let pattern = match (test.field("value"), test.get("value").field("eq")) {
        (Some(source), _) => Pattern::new(format!("^(?:{source})$"), true),
        (_, Some(text)) => Pattern::exactly(text, true),
        _ if test.get("value").fields().is_empty() => Pattern::new(".", false),
        _ => return Condition::Fixed(Truth::Maybe),
    };
    Condition::matches(Template(variable(name, context.base)), pattern)
}

/// The name of each group of a regular expression; empty for one that has none.
pub fn group_names(source: &str) -> Vec<String> {
    let groups = source.match_indices('(').filter_map(|(at, _)| {
        let rest = &source[at + 1..];
        let name = rest.strip_prefix("?<").or(rest.strip_prefix("?P<"));
        match name.map(leading_name).filter(|name| !name.is_empty()) {
            _ if source[..at].ends_with('\\') => None,
            None => (!rest.starts_with('?')).then(String::new),
            name => name.map(str::to_owned),
        }
    });
    groups.collect()
}

/// A regular expression and its groups' names for `/a/:slug`, `/a/:rest*`, `/:id(\d+)` or `/a/(.*)`.
fn path_to_regexp(mut path: &str) -> (String, Vec<String>) {
    let (mut source, mut names) = (String::new(), Vec::new());
    while let Some(first) = path.chars().next() {
        let name = path.strip_prefix(':').map_or("", leading_name);
        let rest = &path[name.len() + usize::from(!name.is_empty())..];
        let (own, rest) =
            in_parentheses(rest).map_or((None, rest), |(own, rest)| (Some(own), rest));
        if name.is_empty() && own.is_none() {
            let literal = path.strip_prefix('\\').and_then(|rest| rest.chars().next());
            source += &match (first, literal) {
                (_, Some(literal)) => escape(&literal.to_string()),
                ('{', _) => "(?:".to_owned(),
                ('}', _) => ")".to_owned(),
                ('?', _) => "?".to_owned(),
                ('*', _) if !source.ends_with(')') => ".*".to_owned(),
                _ => escape(&first.to_string()),
            };
            path = &path[first.len_utf8() + literal.map_or(0, char::len_utf8)..];
            continue;
        }
        let modifier = rest.chars().next().filter(|c| "*+?".contains(*c));
        let one = own.unwrap_or("[^/]+");
        let group = match modifier {
            Some('*' | '+') => format!("((?:{one})(?:/(?:{one}))*)"),
            _ => format!("({one})"),
        };
        // An optional part takes the slash before it along.
        source = match (modifier, source.strip_suffix('/')) {
            (Some('*' | '?'), Some(before)) => format!("{before}(?:/{group})?"),
            (Some('*' | '?'), None) => format!("{source}{group}?"),
            _ => source + &group,
        };
        names.push(name.to_owned());
        path = &rest[usize::from(modifier.is_some())..];
    }
    (format!("^{source}/?$"), names)
}

/// What stands in the parentheses that open a text, and what follows them.
fn in_parentheses(text: &str) -> Option<(&str, &str)> {
    let (inner, mut depth, mut is_escaped) = (text.strip_prefix('(')?, 1, false);
    let end = inner.find(|c| {
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        depth == 0
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form_of_source() {
        for (source, hit, miss) in [
            ("/crew/:rest*", "/crew", "/crews"),
            ("/crew/:rest+", "/crew/a/b/", "/crew"),
            ("/crew/:name", "/crew/a.html", "/crew/a/b"),
            ("/:lang(en|fr)?/pay", "/pay", "/de/pay"),
            ("/((?!open/).*)", "/shut/a", "/open/a"),
            ("/pay{-:year}?.html", "/pay-24.html", "/pay-24xhtml"),
            (r"/a\(b\)", "/a(b)", "/ab"),
        ] {
            let pattern = Pattern::new(path_to_regexp(source).0, true);
            assert!(pattern.is_match(hit) && !pattern.is_match(miss), "{source}");
        }
    }
}
