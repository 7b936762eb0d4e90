//! The lines of one `.htaccess` to its directives.

use foldhash::HashMap;

use super::authorization::{self, AllowDeny, Needs, Requirements, names_get};
use super::redirects::{self, Rewrites};
use super::scope::{Gate, Merging, Precedence, Scope};
use super::{Directives, MOST_DEPTH, expression};
use crate::access::hosts::condition::Condition;
use crate::access::hosts::files::RuleFile;
use crate::access::hosts::folder_files::Place;
use crate::access::hosts::indexed::Indexed;
use crate::access::hosts::pattern::Pattern;
use crate::access::hosts::rule::{Effect, Rule, Source};
use crate::access::hosts::template::{Part, Template, variable};
use crate::access::hosts::truth::Truth;
use crate::access::hosts::{Context, robots_header};
use crate::extract::Refusal;

/// A section that has begun and not ended. The file itself is the outermost.
#[derive(Default)]
struct Section {
    /// The position of the scope that its lines belong to.
    scope: usize,
    requirements: Requirements,
    /// Those of the `<If>` and each `<ElseIf>` that an `<Else>` here would follow.
    earlier_cases: Vec<Condition>,
}

struct Parser<'p> {
    place: &'p Place,
    context: &'p Context<'p>,
    scopes: Vec<(Scope, AllowDeny)>,
    section: Section,
    outer: Vec<Section>,
    variables: HashMap<String, Vec<(Condition, bool)>>,
    redirects: Vec<Rule>,
    rewrites: Option<Rewrites>,
    is_rewriting_off: bool,
    inherits: bool,
}

/// One line's words.
struct Line<'l> {
    lower: &'l [&'l str],
    written: &'l [&'l str],
    text: &'l str,
    source: Source,
}

pub fn directives(file: &RuleFile, place: &Place, context: &Context<'_>) -> Directives {
    let whole = Scope::new(Condition::Fixed(place.is_read), Precedence::Folder);
    let mut parser = Parser {
        place,
        context,
        scopes: vec![(whole, AllowDeny::default())],
        section: Section::default(),
        outer: Vec::new(),
        variables: HashMap::default(),
        redirects: Vec::new(),
        rewrites: None,
        is_rewriting_off: false,
        inherits: false,
    };
    let mut joined = String::new();
    for (line, text) in file.lines() {
        joined += text.strip_suffix('\\').unwrap_or(text);
        match text.ends_with('\\') {
            true => joined.push(' '),
            false => parser.take(&std::mem::take(&mut joined), Source::line(&file.name, line)),
        }
    }
    parser.finish()
}

impl Parser<'_> {
    fn take(&mut self, text: &str, source: Source) {
        let tag = text.strip_prefix('<').map(|tag| tag.trim_end_matches('>'));
        let text = tag.unwrap_or(text);
        let (written, in_lower_case) = (words(text), text.to_ascii_lowercase());
        let line = Line {
            lower: &words(&in_lower_case),
            written: &written,
            text,
            source,
        };
        match tag {
            Some(tag) if tag.starts_with('/') => self.close(),
            Some(_) => self.open(&line),
            None => self.directive(line),
        }
    }

    fn finish(mut self) -> Directives {
        while !self.outer.is_empty() {
            self.close();
        }
        self.scopes[0].0.require = self.section.requirements.into_gate();
        let scopes = self.scopes.into_iter().map(|(scope, hosts)| Scope {
            hosts: hosts.into_gate(),
            ..scope
        });
        let scopes = scopes.filter(Scope::says_anything).collect();
        let variables = self.variables.into_iter().map(|(name, mut lines)| {
            // A list of unwanted robots has thousands of lines that say the same here.
            lines.dedup_by(|a, b| {
                a.1 == b.1
                    && matches!((&a.0, &b.0), (Condition::Fixed(a), Condition::Fixed(b)) if a == b)
            });
            (
                name,
                Indexed::new(lines, |(condition, _)| condition.required()),
            )
        });
        let running = |all: Rewrites| all.rules.into_iter().filter(|_| !self.is_rewriting_off);
        Directives {
            scopes: Indexed::new(scopes, |scope| scope.condition.required()),
            variables: variables.collect(),
            redirects: self.redirects.into_iter().collect(),
            rewrites: self.rewrites.map(|all| running(all).collect()),
            inherits: self.inherits,
        }
    }

    fn open(&mut self, line: &Line<'_>) {
        let last = line.written.last().copied().unwrap_or("");
        let name = |source: String| {
            Condition::matches(Template(vec![Part::FileName]), Pattern::new(source, false))
        };
        let fixed = |truth| Some((Condition::Fixed(truth), Precedence::Folder));
        let condition = match line.lower {
            ["files", "~", ..] | ["filesmatch", ..] => Some((name(last.into()), Precedence::Files)),
            ["files", ..] => Some((
                name(expression::from_wildcards(last, ".")),
                Precedence::Files,
            )),
            ["if" | "elseif" | "else", ..] => Some((self.next_case(line), Precedence::If)),
            [name @ ("limit" | "limitexcept"), methods @ ..]
                if names_get(methods) != (*name == "limit") =>
            {
                fixed(Truth::No)
            }
            // These hold the rules for Apache 2.2.
            ["ifmodule", "!mod_authz_core.c" | "!authz_core_module"]
            | ["ifversion", "<", "2.3" | "2.4"] => fixed(Truth::No),
            ["ifmodule", module] if module.starts_with('!') => fixed(Truth::Few),
            ["ifdefine" | "iffile", ..] => fixed(Truth::Maybe),
            _ => None,
        };
        let scope = condition.map_or(self.section.scope, |(condition, precedence)| {
            self.add_scope(condition, precedence)
        });
        let needs = match line.lower {
            ["requireall"] => Needs::All,
            ["requireany"] => Needs::Any,
            ["requirenone"] => Needs::None,
            _ if self.section.requirements.needs == Needs::All => Needs::All,
            _ => Needs::Any,
        };
        let mut inner = Section::default();
        (inner.scope, inner.requirements.needs) = (scope, needs);
        self.outer.push(std::mem::replace(&mut self.section, inner));
    }

    /// The condition of an `<If>`, an `<ElseIf>` or an `<Else>`.
    fn next_case(&mut self, line: &Line<'_>) -> Condition {
        let own = match line.lower[0] {
            "else" => Condition::ALWAYS,
            _ => expression::parse(&argument(line.text, 1), self.context.base),
        };
        let earlier = &mut self.section.earlier_cases;
        if line.lower[0] == "if" {
            earlier.clear();
        }
        if earlier.len() > MOST_DEPTH {
            return Condition::all([own, Condition::Fixed(Truth::Unreadable)]);
        }
        let none_before = Condition::any(earlier.iter().cloned()).not();
        earlier.push(own.clone());
        Condition::all([own, none_before])
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else {
            return;
        };
        let inner = std::mem::replace(&mut self.section, outer);
        let mut gate = inner.requirements.into_gate();
        if let Some(gate) = gate.as_mut().filter(|_| self.outer.len() > MOST_DEPTH) {
            gate.is_shut = Condition::Fixed(Truth::Unreadable);
        }
        match inner.scope == self.section.scope {
            true => self.section.requirements.gates.extend(gate),
            false => self.scopes[inner.scope].0.require = gate,
        }
    }

    /// `condition`, within the sections that are open.
    fn within(&self, condition: Condition) -> Condition {
        match self.outer.len() > MOST_DEPTH {
            true => Condition::Fixed(Truth::Unreadable),
            false => Condition::all([
                self.scopes[self.section.scope].0.condition.clone(),
                condition,
            ]),
        }
    }

    fn add_scope(&mut self, condition: Condition, precedence: Precedence) -> usize {
        let precedence = precedence.max(self.scopes[self.section.scope].0.precedence);
        let scope = Scope::new(self.within(condition), precedence);
        self.scopes.push((scope, AllowDeny::default()));
        self.scopes.len() - 1
    }

    fn directive(&mut self, line: Line<'_>) {
        let (base, rest) = (self.context.base, line.written.get(1..).unwrap_or(&[]));
        let (scope, hosts) = &mut self.scopes[self.section.scope];
        match line.lower {
            ["require", words @ ..] => {
                let expression =
                    argument(line.text, 2 + usize::from(words.first() == Some(&"not")));
                (self.section.requirements).add(words, &expression, line.source, base)
            }
            ["authmerging", "and", ..] => scope.merging = Merging::And,
            ["authmerging", "or", ..] => scope.merging = Merging::Or,
            ["order", _, ..] | ["allow" | "deny", "from", ..] => hosts.add(line.lower, line.source),
            ["satisfy", how, ..] => scope.satisfies_any = Some(*how == "any"),
            ["header", ..] => self.header(line),
            [name, ..] if name.starts_with("setenv") || name.starts_with("browsermatch") => {
                self.set_variables(&line)
            }
            [name, ..] if name.starts_with("redirect") => {
                if let Some((condition, action)) =
                    redirects::alias(*name == "redirectmatch", rest, base)
                {
                    self.redirects.push(Rule {
                        condition: self.within(condition),
                        action,
                        source: line.source,
                    });
                }
            }
            [name, ..] if name.starts_with("rewrite") => self.rewrite(line),
            _ => {}
        }
    }

    fn rewrite(&mut self, line: Line<'_>) {
        let (base, scope) = (self.context.base, self.within(Condition::ALWAYS));
        let (rewrites, rest) = (self.rewrites.get_or_insert_default(), &line.written[1..]);
        match line.lower {
            ["rewriteengine", state, ..] => self.is_rewriting_off = *state == "off",
            ["rewriteoptions", option, ..] => self.inherits |= option.starts_with("inherit"),
            ["rewritecond", ..] => rewrites.add_condition(rest, base),
            ["rewriterule", ..] => {
                for (name, condition) in
                    rewrites.add_rule(rest, &scope, line.source, self.place, base)
                {
                    self.set_variable(&name, condition);
                }
            }
            _ => {}
        }
    }

    fn set_variables(&mut self, line: &Line<'_>) {
        let (base, name) = (self.context.base, line.lower[0]);
        let test = |attribute: &str, source: &str| {
            let pattern = Pattern::new(source, name.ends_with("nocase"));
            Condition::matches(Template(variable(attribute, base)), pattern)
        };
        let (condition, settings) = match (name.trim_end_matches("nocase"), &line.written[1..]) {
            ("setenv", [variable, ..]) => (Condition::ALWAYS, std::slice::from_ref(variable)),
            ("setenvifexpr", [text, rest @ ..]) => (expression::parse(text, base), rest),
            ("setenvif", [attribute, source, rest @ ..]) => (test(attribute, source), rest),
            ("browsermatch", [source, rest @ ..]) => (test("User-Agent", source), rest),
            _ => return,
        };
        for setting in settings {
            let name = setting.split('=').next().unwrap_or("");
            self.set_variable(name, self.within(condition.clone()));
        }
    }

    /// A `!` before the name unsets it.
    fn set_variable(&mut self, name: &str, condition: Condition) {
        let key = name.trim_start_matches('!').to_ascii_lowercase();
        let lines = self.variables.entry(key).or_default();
        lines.push((condition, !name.starts_with('!')));
    }

    /// `Header [always] action X-Robots-Tag [value] [env=name|expr=test]`
    fn header(&mut self, line: Line<'_>) {
        let is_always = line.lower.get(1) == Some(&"always");
        let at = 1 + usize::from(is_always || line.lower.get(1) == Some(&"onsuccess"));
        let Some([action, name, ..]) = line.lower.get(at..) else {
            return;
        };
        if name.trim_end_matches(':') != "x-robots-tag" {
            return;
        }
        let rest = line.written.get(at + 2..).unwrap_or(&[]);
        let refusal = rest
            .first()
            .and_then(|value| robots_header::refusal(value, self.context.agents));
        let refusal = match *action {
            "unset" => None,
            "set" => refusal,
            _ if refusal.is_none() || action.starts_with("edit") => return,
            _ => refusal,
        };
        let condition = match rest.last().and_then(|last| last.split_once('=')) {
            Some(("expr", text)) => expression::parse(text.trim_matches('"'), self.context.base),
            Some(("env", name)) => authorization::variable(name.trim_start_matches('!'))
                .negated_if(name.starts_with('!')),
            _ => Condition::ALWAYS,
        };
        // Each line is a scope, as they apply in their order.
        let scope = self.add_scope(condition, Precedence::Folder);
        self.scopes[scope].0.robots_headers[usize::from(is_always)] = Some(Gate {
            is_shut: Condition::Fixed(refusal.is_some().into()),
            effect: Effect::Header(refusal.unwrap_or(Refusal::Noindex)),
            source: line.source,
        });
    }
}

/// All of a line after its first words, without the quotes around it.
fn argument(text: &str, words_before: usize) -> String {
    let is_in_word = |c: char| !c.is_whitespace();
    let rest = (0..words_before).fold(text, |rest, _| rest.trim_start_matches(is_in_word).trim());
    let quoted = rest
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    quoted.unwrap_or(rest).replace("\\\"", "\"")
}

/// Splits at white space, but not after a backslash nor inside quotes, which it takes off.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        let is_quoted = matches!(first, '"' | '\'');
        text = &text.trim_start()[usize::from(is_quoted)..];
        let (mut is_escaped, mut is_in_value) = (false, false);
        let is_end = |c: char| {
            let was_escaped = is_escaped;
            is_escaped = c == '\\' && !was_escaped;
            // As in `expr="…"`.
            is_in_value ^= !is_quoted && c == '"' && text.starts_with("expr=");
            !was_escaped
                && !is_in_value
                && if is_quoted {
                    c == first
                } else {
                    c.is_whitespace()
                }
        };
        let (word, rest) = text.split_once(is_end).unwrap_or((text, ""));
        words.push(word);
        text = rest;
    }
    words
}
