//! `_redirects` and `_headers`, which Netlify, Cloudflare and GitLab read, and netlify.toml.

use percent_encoding::percent_decode_str;

use super::condition::Condition;
use super::files::{Folders, RuleFile};
use super::pattern::{Pattern, escape};
use super::rule::{Action, Rule, RuleList, Source};
use super::template::{Template, leading_name};
use super::truth::Truth;
use super::{Context, robots_header};
use crate::config::Host;
use crate::diagnostics::error::Result;
use crate::text::Literal;

#[rustfmt::skip]
const CLOUDFLARE_FILES: [&str; 6] = [
    "wrangler.toml", "wrangler.json", "wrangler.jsonc", "_worker.js", "_routes.json", ".assetsignore",
];

/// The paths that a rule applies to.
#[derive(Debug)]
pub struct PathPattern {
    /// `None` if it is for another host.
    pattern: Option<Pattern>,
    /// Those of the pattern's groups.
    names: Vec<String>,
}

/// One redirect, from either kind of file.
#[derive(Default)]
struct Redirect<'t> {
    from: &'t str,
    to: &'t str,
    status: Option<u16>,
    is_forced: bool,
    /// The names of its conditions, with `query` for any parameter that the address must have.
    conditions: Vec<&'t str>,
}

impl PathPattern {
    /// `target` is a path or a URL, as written in the file.
    pub fn new(target: &str, host: &str) -> Self {
        let (mut path, mut names) = (target, Vec::new());
        let mut is_ours = !target.is_empty();
        if let Some(url) = without_scheme(target) {
            let (named, rest) = url.split_at(url.find('/').unwrap_or(url.len()));
            let named = wildcards(named, "([^.]+)", &mut Vec::new());
            (path, is_ours) = (
                rest,
                Pattern::new(format!("^{named}$"), true).is_match(host),
            );
        }
        let path = percent_decode_str(path).decode_utf8_lossy();
        let path = path.trim_matches('/');
        // `/a/*` covers `/a` too, and a last slash does not count.
        let source = match path.strip_suffix("/*") {
            Some(stem) => {
                let stem = wildcards(stem, "([^/]+)", &mut names);
                names.push("splat".to_owned());
                format!("^/{stem}(?:/(.*))?$")
            }
            None => format!("^/{}/?$", wildcards(path, "([^/]+)", &mut names)),
        };
        let pattern = is_ours.then(|| Pattern::new(source, true));
        Self { pattern, names }
    }

    /// Takes a path that is not percent-encoded.
    pub fn matches(&self, path: &str) -> bool {
        (self.pattern.as_ref()).is_some_and(|pattern| pattern.is_match(path))
    }

    fn into_condition(self) -> Condition {
        self.pattern.map_or(Condition::NEVER, Condition::path)
    }
}

fn without_scheme(url: &str) -> Option<&str> {
    url.strip_prefix("https://").or(url.strip_prefix("http://"))
}

/// A regular expression in which `*` is anything, and a `:name` is `placeholder`.
fn wildcards(mut text: &str, placeholder: &str, names: &mut Vec<String>) -> String {
    let mut source = String::new();
    while let Some(at) = text.find(['*', ':']) {
        source += &escape(&text[..at]);
        let (group, name, length) = match (&text[at..=at], leading_name(&text[at + 1..])) {
            ("*", _) => ("(.*)", Some("splat"), 0),
            (_, "") => (":", None, 0),
            (_, name) => (placeholder, Some(name), name.len()),
        };
        source += group;
        names.extend(name.map(str::to_owned));
        text = &text[at + 1 + length..];
    }
    source + &escape(text)
}

pub fn read(folders: &Folders, context: &Context<'_>) -> Result<[RuleList; 2]> {
    let (files, mut configs) = (folders.read("_redirects")?, Vec::new());
    for file in folders.read("netlify.toml")? {
        let config = file.toml()?;
        let build = config.get("build");
        let folder = |key| build.field(key).unwrap_or(".");
        let published = format!("./{}/{}", folder("base"), folder("publish"));
        if !folders.is_for_another_site(&file, &published) {
            configs.push((file, config));
        }
    }

    // Netlify tries `_redirects` first.
    let mut redirects: Vec<(Redirect<'_>, Source)> = Vec::new();
    for file in &files {
        let lines = file.lines();
        redirects
            .extend(lines.map(|(at, line)| (Redirect::parse(line), Source::line(&file.name, at))));
    }
    for (file, config) in &configs {
        for (at, table) in config.get("redirects").items().iter().enumerate() {
            let source = Source::new(&file.name, format!("redirects[{at}]"));
            redirects.push((Redirect::of_table(table), source));
        }
    }
    let is_netlifys = |(redirect, _): &(Redirect<'_>, _)| redirect.is_forced;
    let beats_files = match context.host {
        Some(Host::Cloudflare) => Truth::Yes,
        Some(_) => Truth::No,
        None => guess_at_cloudflare(folders, context, redirects.iter().any(is_netlifys)),
    };
    let redirects = redirects.into_iter().filter_map(|(redirect, source)| {
        let beats_files = beats_files.and(source.file.ends_with("_redirects").into());
        redirect.into_rule(source, beats_files, context.base.host())
    });

    let mut headers = Vec::new();
    for file in folders.read("_headers")? {
        headers.extend(header_lines(&file, context));
    }
    for (file, config) in &configs {
        headers.extend(header_tables(file, config, context));
    }
    Ok([redirects.collect(), headers.into_iter().collect()])
}

/// On Cloudflare every redirect beats a file, and on Netlify and GitLab only a forced one does.
fn guess_at_cloudflare(folders: &Folders, context: &Context<'_>, has_forced_rule: bool) -> Truth {
    let shows = |files: &[&str], variables: &[&str], domains: &[&str]| {
        files.iter().any(|name| folders.have(name))
            || variables
                .iter()
                .any(|name| std::env::var_os(name).is_some())
            || domains.iter().any(|end| context.base.host().ends_with(end))
    };
    let (variables, domains) = (["CF_PAGES", "WORKERS_CI"], [".pages.dev", ".workers.dev"]);
    if shows(&CLOUDFLARE_FILES, &variables, &domains) {
        return Truth::Yes;
    }
    let (variables, domains) = (["NETLIFY", "CI_PAGES_URL"], [".netlify.app", ".gitlab.io"]);
    match has_forced_rule || shows(&["netlify.toml", ".netlify"], &variables, &domains) {
        true => Truth::No,
        false => Truth::Maybe,
    }
}

impl<'t> Redirect<'t> {
    /// `from [parameter=:value …] to [status[!]] [Condition=value …]`, where `to` may be missing.
    fn parse(line: &'t str) -> Self {
        let mut words = line.split_whitespace();
        let mut redirect = Self {
            from: words.next().unwrap_or(""),
            ..Self::default()
        };
        for word in words.take_while(|word| !word.starts_with('#')) {
            let is_first = redirect.to.is_empty() && redirect.status.is_none();
            let is_address = word.starts_with('/') || without_scheme(word).is_some();
            match (word.trim_end_matches('!').parse(), word.split_once('=')) {
                (Ok(status), _) => redirect.status = Some(status),
                (_, Some((name, _))) if !is_address => {
                    let is_query = is_first && !name.eq_ignore_ascii_case("role");
                    redirect
                        .conditions
                        .push(if is_query { "query" } else { name })
                }
                _ if is_first => redirect.to = word,
                _ => {}
            }
            redirect.is_forced |= word.ends_with('!') && !is_address;
        }
        redirect
    }

    fn of_table(table: &'t Literal) -> Self {
        let either = |keys: [&str; 2]| keys.iter().find_map(|key| table.field(key)).unwrap_or("");
        let conditions = table.get("conditions").fields().iter();
        let has_query = ["query", "params", "parameters"]
            .iter()
            .any(|key| !table.get(key).fields().is_empty());
        Self {
            from: either(["from", "origin"]),
            to: either(["to", "destination"]),
            status: table.get("status").status(),
            is_forced: table.get("force").flag() == Some(true),
            conditions: (conditions.map(|(name, _)| name.as_str()))
                .chain(has_query.then_some("query"))
                .collect(),
        }
    }

    /// `beats_files` is whether this host obeys an unforced rule where a file is.
    fn into_rule(self, source: Source, beats_files: Truth, host: &str) -> Option<Rule> {
        let path = PathPattern::new(self.from, host);
        let is_role = |name: &&str| name.eq_ignore_ascii_case("role");
        let status = self.status.unwrap_or(301);
        let target = Template::with_placeholders(self.to, &path.names);
        let is_to_itself = self.to.is_empty() || self.to.replace(":splat", "*") == self.from;
        // Such a rule works only because files beat it: Cloudflare would loop, or ignores it.
        let is_fallback = || {
            path.matches(&self.to.replace(":splat", "x"))
                && (beats_files != Truth::Yes || self.to.ends_with("/index.html"))
        };
        let (action, applies) = match status {
            _ if self.conditions.iter().any(is_role) => (Action::Refuse, Truth::Yes),
            200 if is_to_itself => (Action::Serve, Truth::Yes),
            _ if self.is_forced => (Action::of_status(status, target), Truth::Yes),
            400.. => return None,
            _ if beats_files == Truth::No || is_fallback() => return None,
            200 if beats_files != Truth::Yes => return None,
            _ => (Action::of_status(status, target), beats_files),
        };
        let condition = |name: &&str| match name.to_ascii_lowercase().as_str() {
            "role" | "sign" | "signed" => Truth::Yes,
            // A first visit by a crawler brings none of these.
            "query" | "cookie" | "language" => Truth::No,
            _ => Truth::Few,
        };
        let applies = self
            .conditions
            .iter()
            .map(condition)
            .fold(applies, Truth::and);
        Some(Rule {
            condition: Condition::all([path.into_condition(), Condition::Fixed(applies)]),
            action,
            source,
        })
    }
}

fn header_lines(file: &RuleFile, context: &Context<'_>) -> Vec<Rule> {
    let (mut rules, mut target) = (Vec::new(), "");
    for (at, line) in file.lines() {
        if line.starts_with(['/', '*']) || without_scheme(line).is_some() {
            target = line;
            continue;
        }
        let (name, value) = line.split_once(':').unwrap_or((line, ""));
        let source = Source::line(&file.name, at);
        rules.extend(header(target, name, value, source, context));
    }
    rules
}

fn header_tables(file: &RuleFile, config: &Literal, context: &Context<'_>) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (at, table) in config.get("headers").items().iter().enumerate() {
        for (name, value) in table.get("values").fields() {
            let source = Source::new(&file.name, format!("headers[{at}]"));
            let (target, value) = (table.field("for").unwrap_or(""), value.texts().join(","));
            rules.extend(header(target, name, &value, source, context));
        }
    }
    rules
}

fn header(
    target: &str,
    name: &str,
    value: &str,
    source: Source,
    context: &Context<'_>,
) -> Option<Rule> {
    let action = match name.replace(' ', "").to_ascii_lowercase().as_str() {
        "basic-auth" => Action::Refuse,
        "!x-robots-tag" => Action::RemoveHeader,
        _ => robots_header::action(name, value, context.agents)?,
    };
    Some(Rule {
        condition: PathPattern::new(target, context.base.host()).into_condition(),
        action,
        source,
    })
}
