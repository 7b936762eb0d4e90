//! Puts the TOML parser's errors in a user's terms, with a fix.

use crate::config::Config;
use crate::diagnostics::error::{Error, ErrorKind};
use crate::util::lines::line_at;

/// Serde's names for what it expected, and ours.
const EXPECTED: [(&str, &str); 9] = [
    ("usize", "a whole number, 0 or more"),
    ("u16", "a whole number up to 65535"),
    ("a boolean", "true or false, without quotes"),
    ("a string", "text in quotes"),
    ("path string", "a path in quotes"),
    ("a sequence", "a list in brackets, such as [\"a\", \"b\"]"),
    ("a map", "tables, such as [page.\"about.html\"]"),
    ("struct", "a table of keys"),
    ("string or table", "one of its names, in quotes"),
];

pub fn explain(error: &toml::de::Error, text: &str) -> Error {
    let before = error.span().and_then(|span| text.get(..span.start));
    let line_start = before.map_or(0, |before| before.rfind('\n').map_or(0, |at| at + 1));
    let line = text[line_start..]
        .lines()
        .next()
        .unwrap_or_default()
        .trim_ascii();
    let (cause, fix) = cause_and_fix(error.message(), line);
    let error = Error::new(ErrorKind::Config, cause, fix);
    match before {
        Some(before) => error.at_line(line_at(text, before.len())),
        None => error,
    }
}

fn cause_and_fix(message: &str, line: &str) -> (String, String) {
    if let Some((key, valid)) = unknown_name(message, "field") {
        let fix = if top_level_keys().iter().any(|top| top == key) {
            format!(
                "Move `{key}` above the first [table]. The keys here are {}.",
                list(&valid)
            )
        } else {
            format!(
                "Did you mean `{}`? llms.toml.example shows every key.",
                nearest(key, &valid)
            )
        };
        return (format!("unknown key `{key}`"), fix);
    }
    if let Some((value, valid)) = unknown_name(message, "variant") {
        let fix = format!(
            "Did you mean `{}`? The values are {}.",
            nearest(value, &valid),
            list(&valid)
        );
        return (format!("unknown value `{value}`"), fix);
    }
    if let Some(key) = message.strip_prefix("missing field ") {
        return (
            format!("this table has no {key}"),
            format!("Add {key} to it."),
        );
    }
    let line: String = line.chars().take(80).collect();
    if line.starts_with("[section]") {
        return (
            "sections are a list of tables".into(),
            "Write [[section]], with double brackets.".into(),
        );
    }
    match EXPECTED
        .iter()
        .find(|(serde_name, _)| wanted(message).starts_with(serde_name))
    {
        Some((_, expected)) => (
            format!("wrong type of value in `{line}`"),
            format!("Expected {expected}."),
        ),
        None => (
            format!("invalid TOML in `{line}`: {}", message.trim()),
            syntax_fix(&line),
        ),
    }
}

/// Text that was pasted from a web page or a word processor can look right and not be.
fn syntax_fix(line: &str) -> String {
    let is_unseen =
        |c: &char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    match line.chars().find(is_unseen) {
        Some(c) => format!("The line holds the invisible character U+{:04X}. Type it again with plain spaces.", u32::from(c)),
        None if line.starts_with("```") => "Remove the Markdown fence around the settings.".into(),
        None => "Correct the line. Text needs quotes, straight ones, and a backslash needs 'single' ones.".into(),
    }
}

/// What a message about a value's type says was expected.
fn wanted(message: &str) -> &str {
    match message.rsplit_once(", expected ") {
        Some((found, wanted)) if found.starts_with("invalid ") => wanted,
        _ => message.strip_prefix("wanted ").unwrap_or_default(),
    }
}

/// The name and the valid names in "unknown field `a`, expected one of `b`, `c`".
fn unknown_name<'a>(message: &'a str, kind: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let rest = message.strip_prefix(&format!("unknown {kind} `"))?;
    let (name, valid) = rest.rsplit_once("`, expected ")?;
    Some((name, valid.split('`').skip(1).step_by(2).collect()))
}

/// The keys of [`Config`], as serde lists them, so that there is no second list to keep true.
pub fn top_level_keys() -> Vec<String> {
    let Err(error) = toml::from_str::<Config>("'?' = 0") else {
        return Vec::new();
    };
    let (_, keys) = unknown_name(error.message(), "field").unwrap_or_default();
    keys.into_iter().map(str::to_owned).collect()
}

pub fn nearest<'a>(name: &str, valid: &[&'a str]) -> &'a str {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let name = plain(name);
    let likeness = |other: &str| {
        let other = &plain(other);
        strsim::jaro_winkler(&name, other) + strsim::normalized_damerau_levenshtein(&name, other)
    };
    let best = valid
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.copied().unwrap_or_default()
}

fn list(names: &[&str]) -> String {
    format!("`{}`", names.join("`, `"))
}
