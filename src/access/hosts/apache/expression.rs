//! Apache's expressions, as in `<If "%{REQUEST_URI} =~ m#^/a/# && %{HTTP_COOKIE} !~ /b/">`.

use super::MOST_DEPTH;
use crate::access::hosts::condition::Condition;
use crate::access::hosts::pattern::{Pattern, escape};
use crate::access::hosts::template::{Template, variable};
use crate::access::hosts::truth::Truth;
use crate::config::BaseUrl;

/// A test that cannot be read and names one of these may tell pages apart.
const ABOUT_THE_PAGE: [&str; 6] = [
    "URI",
    "FILENAME",
    "THE_REQUEST",
    "PATH",
    "CONTENT_TYPE",
    "ENV",
];

pub fn parse(text: &str, base: &BaseUrl) -> Condition {
    let mut parser = Parser { rest: text, base };
    match parser.any(0) {
        Some(condition) if parser.rest.trim().is_empty() => condition,
        _ => unknown(text),
    }
}

/// A regular expression for a name with `*`, `?` and `[…]`. Apache knows no `{a,b}`.
pub fn from_wildcards(glob: &str, any: &str) -> String {
    let mut is_in_class = false;
    let parts = glob.chars().map(|c| {
        is_in_class = (is_in_class || c == '[') && c != ']';
        match c {
            '!' if is_in_class => "^".to_owned(),
            _ if is_in_class || c == ']' => c.to_string(),
            '*' => format!("{any}*"),
            '?' => any.to_owned(),
            _ => escape(&c.to_string()),
        }
    });
    format!("^{}$", parts.collect::<String>())
}

struct Parser<'t> {
    rest: &'t str,
    base: &'t BaseUrl,
}

impl<'t> Parser<'t> {
    fn any(&mut self, depth: usize) -> Option<Condition> {
        let mut parts = vec![self.all(depth)?];
        while self.take(&["||", "or "]) {
            parts.push(self.all(depth)?);
        }
        Some(Condition::any(parts))
    }

    fn all(&mut self, depth: usize) -> Option<Condition> {
        let mut parts = vec![self.one(depth)?];
        while self.take(&["&&", "and "]) {
            parts.push(self.one(depth)?);
        }
        Some(Condition::all(parts))
    }

    fn one(&mut self, depth: usize) -> Option<Condition> {
        if depth > MOST_DEPTH {
            return None;
        } else if self.take(&["!", "not "]) {
            return self.one(depth + 1).map(Condition::not);
        } else if self.take(&["("]) {
            return self.any(depth + 1).filter(|_| self.take(&[")"]));
        }
        let (start, mut words) = (self.rest, Vec::new());
        while let Some(word) = self.word(words.last().copied()) {
            words.push(word);
        }
        let text = &start[..start.len() - self.rest.len()];
        Some(self.test(&words).unwrap_or_else(|| unknown(text)))
    }

    fn take(&mut self, signs: &[&str]) -> bool {
        let rest = self.rest.trim_start();
        let after = signs.iter().find_map(|sign| rest.strip_prefix(sign));
        self.rest = after.unwrap_or(rest);
        after.is_some()
    }

    /// The next operand or operator of a test, which is a pattern if `last` is `=~` or `!~`.
    fn word(&mut self, last: Option<&str>) -> Option<&'t str> {
        let rest = self.rest.trim_start();
        let through =
            |from: usize, end: char| Some(from + rest.get(from..)?.find(end)? + end.len_utf8());
        let end_of_run = |from: usize, is_part: fn(char) -> bool| {
            from + rest[from..]
                .find(|c| !is_part(c))
                .unwrap_or(rest.len() - from)
        };
        let end = match rest.chars().next()? {
            _ if matches!(last, Some("=~" | "!~")) => {
                let start = usize::from(rest.starts_with('m'));
                let delimiter = rest[start..].chars().next()?;
                let mut end = through(start + delimiter.len_utf8(), delimiter)?;
                while rest[..end - delimiter.len_utf8()].ends_with('\\') {
                    end = through(end, delimiter)?;
                }
                end_of_run(end, |c| c == 'i')
            }
            _ if ["&&", "||", ")", "and ", "or "]
                .iter()
                .any(|sign| rest.starts_with(sign)) =>
            {
                return None;
            }
            quote @ ('\'' | '"') => through(1, quote)?,
            '%' | '{' => through(1, '}')?,
            '=' | '!' | '<' | '>' => end_of_run(1, |c| matches!(c, '=' | '~')),
            first => match end_of_run(first.len_utf8(), |c| c.is_alphanumeric() || c == '_') {
                end if rest[end..].starts_with('(') => through(end, ')')?,
                end => end,
            },
        };
        self.rest = &rest[end..];
        Some(&rest[..end])
    }

    fn test(&self, words: &[&str]) -> Option<Condition> {
        let text = |word: &str| self.operand(word)?.fixed();
        let (subject, operator, pattern) = match *words {
            ["true"] => return Some(Condition::ALWAYS),
            ["false"] => return Some(Condition::NEVER),
            ["-R", _] | [_, "-ipmatch", _] => return Some(Condition::Fixed(Truth::Few)),
            [test @ ("-f" | "-s" | "-e" | "-d"), path] => {
                let (path, is_folder) = (self.operand(path)?, test == "-d");
                return Some(Condition::Exists { path, is_folder });
            }
            [test @ ("-z" | "-n"), subject] => (subject, test, Pattern::new("^$", false)),
            [subject, operator, operand] => {
                let pattern = match operator.trim_start_matches('-') {
                    "==" | "=" | "!=" => Pattern::exactly(&text(operand)?, false),
                    "=~" | "!~" => regex(operand)?,
                    "strmatch" => Pattern::new(from_wildcards(&text(operand)?, "."), false),
                    "strcmatch" => Pattern::new(from_wildcards(&text(operand)?, "."), true),
                    "fnmatch" => Pattern::new(from_wildcards(&text(operand)?, "[^/]"), false),
                    "in" => {
                        let items = operand.strip_prefix('{')?.trim_end_matches('}').split(',');
                        let items = items.map(|item| Some(escape(&text(item.trim())?)));
                        let items: Vec<String> = items.collect::<Option<_>>()?;
                        Pattern::new(format!("^(?:{})$", items.join("|")), false)
                    }
                    _ => return None,
                };
                (subject, operator, pattern)
            }
            _ => return None,
        };
        let matches = Condition::matches(self.operand(subject)?, pattern);
        Some(matches.negated_if(operator.starts_with('!') || operator == "-n"))
    }

    fn operand(&self, word: &str) -> Option<Template> {
        let call = word.strip_suffix(')').and_then(|call| call.split_once('('));
        match call {
            Some(("req" | "http" | "req_novary", name)) => Some(Template(variable(
                name.trim_matches(['\'', '"', ' ']),
                self.base,
            ))),
            _ if word.starts_with(['\'', '"', '%']) || word.parse::<u16>().is_ok() => Some(
                Template::of_apache(word.trim_matches(['\'', '"']), self.base),
            ),
            _ => None,
        }
    }
}

/// `/…/` or `m#…#`, with or without an `i` after it.
fn regex(word: &str) -> Option<Pattern> {
    let mut inner = word.strip_prefix('m').unwrap_or(word).chars();
    let delimiter = inner.next()?;
    let (source, flags) = inner.as_str().rsplit_once(delimiter)?;
    Some(Pattern::new(source, !flags.is_empty()))
}

fn unknown(text: &str) -> Condition {
    let text = text.to_ascii_uppercase();
    Condition::Fixed(
        match ABOUT_THE_PAGE.iter().any(|name| text.contains(name)) {
            true => Truth::Unreadable,
            false => Truth::Maybe,
        },
    )
}
