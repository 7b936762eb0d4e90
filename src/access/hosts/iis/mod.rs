//! web.config of IIS: who may fetch a path, its redirects, and its headers.

mod rewrite;
mod xml;

use super::condition::Condition;
use super::files::Folders;
use super::folder_files::{self, Place};
use super::pattern::{Pattern, escape};
use super::rule::{Action, Rule, RuleList, Source};
use super::template::{Part, Template};
use super::{Context, robots_header};
use crate::diagnostics::error::Result;
use xml::Element;

/// The settings for one folder or file: a whole web.config, or one `<location>` in it.
struct Scope<'s> {
    file: &'s str,
    settings: &'s Element,
    place: Place,
}

/// What a scope says of a matter in which the innermost scope that says anything decides.
type Setting = for<'e> fn(&'e Element) -> Option<(&'e Element, Action)>;

const SETTINGS: [Setting; 6] = [allowed, denied, asp_net, anonymous, addresses, redirect];

pub fn read(files: &[String], folders: &Folders, context: &Context<'_>) -> Result<Vec<RuleList>> {
    let files = folder_files::read("web.config", files, folders, context)?;
    let trees = files.iter().map(|(file, _)| Element::parse(file));
    let trees: Vec<Element> = trees.collect::<Result<_>>()?;
    let mut scopes = Vec::new();
    for ((file, place), tree) in files.iter().zip(&trees) {
        let locations = tree.find("configuration/location");
        for settings in tree.find("configuration").into_iter().chain(locations) {
            scopes.extend(within(place, settings.get("path")).map(|place| Scope {
                file: &file.name,
                settings,
                place,
            }));
        }
    }
    scopes.sort_by_key(|scope| scope.place.folder.len());

    let innermost_first = |setting: Setting| {
        let said = |scope: &Scope<'_>| {
            let (element, action) = setting(scope.settings)?;
            Some(scope.rule(element, Condition::ALWAYS, action))
        };
        scopes.iter().rev().filter_map(said).collect()
    };
    let mut lists = Vec::from(SETTINGS.map(innermost_first));
    let each = |rules: fn(&Scope<'_>, &Context<'_>) -> Vec<Rule>| {
        (scopes.iter().flat_map(|scope| rules(scope, context))).collect()
    };
    lists.extend([each(filters), each(headers), each(rewrite::rules)]);
    Ok(lists)
}

/// The place of a `<location>`, unless that lies outside the site.
fn within(place: &Place, path: &str) -> Option<Place> {
    let path = path.replace('\\', "/");
    let names = path
        .split('/')
        .filter(|name| !matches!(*name, "" | "." | "~"));
    let path: String = names.map(|name| format!("{name}/")).collect();
    let after = |text: &str, start: &str| {
        let (head, rest) = text.split_at_checked(start.len())?;
        head.eq_ignore_ascii_case(start).then(|| rest.to_owned())
    };
    let (folder, above) = match after(&path, &place.above) {
        Some(rest) => (format!("{}{rest}", place.folder), String::new()),
        None => (String::new(), after(&place.above, &path)?),
    };
    let is_read = place.is_read;
    Some(Place {
        folder,
        above,
        is_read,
    })
}

impl Scope<'_> {
    fn rule(&self, element: &Element, condition: Condition, action: Action) -> Rule {
        let within = match self.place.folder.strip_suffix('/') {
            Some(path) => Condition::matches(
                Template(vec![Part::Address(0)]),
                Pattern::new(format!("^{}(?:/|$)", escape(path)), true),
            ),
            None => Condition::ALWAYS,
        };
        Rule {
            condition: Condition::all([Condition::Fixed(self.place.is_read), within, condition]),
            action,
            source: Source::line(self.file, element.line),
        }
    }
}

/// Whether a rule of authorization is about a visitor with no account who asks for a page.
fn is_about_anyone(rule: &Element) -> bool {
    let mut users = rule.get("users").split(',').map(str::trim);
    let verbs = rule.get("verbs").to_ascii_uppercase();
    users.any(|user| matches!(user, "*" | "?"))
        && (verbs.is_empty() || verbs == "*" || verbs.contains("GET"))
}

fn gate(element: &Element, is_open: bool) -> (&Element, Action) {
    match is_open {
        true => (element, Action::Serve),
        false => (element, Action::Refuse),
    }
}

/// The last line that adds a rule of this kind for anyone, or takes such rules away; and which it does.
fn last_authorization<'e>(scope: &'e Element, kind: &str) -> Option<(&'e Element, bool)> {
    let lists = scope.find("system.webserver/security/authorization");
    let lines = lists.into_iter().flat_map(|list| &list.children);
    lines.rev().find_map(|line| match line.name.as_str() {
        "add" if line.has("accesstype", kind) && is_about_anyone(line) => Some((line, true)),
        "remove" if line.has("users", "*") || (kind == "deny" && is_about_anyone(line)) => {
            Some((line, false))
        }
        "clear" => Some((line, false)),
        _ => None,
    })
}

/// IIS needs a rule that allows the visitor, as the one that every site inherits does.
fn allowed(scope: &Element) -> Option<(&Element, Action)> {
    last_authorization(scope, "allow").map(|(line, is_added)| gate(line, is_added))
}

/// A rule that denies beats any that allows.
fn denied(scope: &Element) -> Option<(&Element, Action)> {
    last_authorization(scope, "deny").map(|(line, is_added)| gate(line, !is_added))
}

/// In ASP.NET's own list, the first rule that fits decides.
fn asp_net(scope: &Element) -> Option<(&Element, Action)> {
    let lists = scope.find("system.web/authorization").into_iter();
    let rule = (lists.flat_map(|list| &list.children)).find(|rule| is_about_anyone(rule))?;
    Some(gate(rule, rule.name == "allow"))
}

fn anonymous(scope: &Element) -> Option<(&Element, Action)> {
    let path = "system.webserver/security/authentication/anonymousauthentication";
    switch(scope, path, "enabled").map(|(element, is_on)| gate(element, is_on))
}

fn addresses(scope: &Element) -> Option<(&Element, Action)> {
    let path = "system.webserver/security/ipsecurity";
    switch(scope, path, "allowunlisted").map(|(element, is_on)| gate(element, is_on))
}

/// One with wildcards redirects only those, and is among the [`filters`].
fn redirect(scope: &Element) -> Option<(&Element, Action)> {
    let (element, is_on) = switch(scope, "system.webserver/httpredirect", "enabled")?;
    let target = Template::with_placeholders(element.get("destination"), &[]);
    Some(match is_on && element.find("add").is_empty() {
        true => (element, Action::Redirect(target)),
        false => (element, Action::Serve),
    })
}

fn switch<'e>(scope: &'e Element, path: &str, name: &str) -> Option<(&'e Element, bool)> {
    let mut elements = scope.find(path).into_iter();
    let element = elements.find(|element| !element.get(name).is_empty())?;
    Some((element, element.has(name, "true")))
}

/// The lists that name paths by a part of them.
fn filters(scope: &Scope<'_>, _: &Context<'_>) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (list, key, [start, end]) in [
        (
            "security/requestfiltering/hiddensegments",
            "segment",
            ["/", "(?:/|$)"],
        ),
        (
            "security/requestfiltering/denyurlsequences",
            "sequence",
            ["", ""],
        ),
        (
            "security/requestfiltering/fileextensions",
            "fileextension",
            ["", "$"],
        ),
        ("httpredirect", "wildcard", ["", "$"]),
    ] {
        let lists = scope.settings.find(&format!("system.webserver/{list}"));
        let lists = lists
            .into_iter()
            .filter(|list| !list.has("enabled", "false"));
        for entry in lists.flat_map(|list| list.find("add")) {
            if entry.get(key).is_empty() || entry.has("allowed", "true") {
                continue;
            }
            let part = escape(entry.get(key)).replace(r"\*", ".*");
            let path = Condition::path(Pattern::new(format!("{start}{part}{end}"), true));
            let action = match entry.get("destination") {
                "" => Action::Refuse,
                target => Action::Redirect(Template::with_placeholders(target, &[])),
            };
            rules.push(scope.rule(entry, path, action));
        }
    }
    rules
}

fn headers(scope: &Scope<'_>, context: &Context<'_>) -> Vec<Rule> {
    let lists = (scope.settings).find("system.webserver/httpprotocol/customheaders");
    let lines = lists.into_iter().flat_map(|list| &list.children);
    let rule = |line: &Element| {
        let action = match line.name.as_str() {
            "add" => robots_header::action(line.get("name"), line.get("value"), context.agents)?,
            "remove" if !line.has("name", "x-robots-tag") => return None,
            _ => Action::RemoveHeader,
        };
        Some(scope.rule(line, Condition::ALWAYS, action))
    };
    lines.filter_map(rule).collect()
}
