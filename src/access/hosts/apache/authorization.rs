//! Whom the `Require` lines, and the older `Order`, `Allow` and `Deny`, turn away.

use super::expression;
use super::scope::Gate;
use crate::access::hosts::condition::Condition;
use crate::access::hosts::rule::{Effect, Source};
use crate::config::BaseUrl;

/// The `Require` lines and inner groups of one section.
#[derive(Default)]
pub struct Requirements {
    pub gates: Vec<Gate>,
    pub needs: Needs,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Needs {
    #[default]
    Any,
    All,
    None,
}

/// The `Order`, `Allow` and `Deny` lines of one scope.
#[derive(Default)]
pub struct AllowDeny {
    /// Under `Order allow,deny`, what is not allowed is denied.
    denies_last: bool,
    allowed: Vec<Condition>,
    denied: Vec<Condition>,
    /// The line that denies all, else the first.
    source: Option<Source>,
}

impl Requirements {
    /// Takes the words after `Require`, in lower case, and its last as it is written.
    pub fn add(&mut self, words: &[&str], expression: &str, source: Source, base: &BaseUrl) {
        let is_negated = words.first() == Some(&"not");
        let is_met = match &words[usize::from(is_negated)..] {
            ["all", "granted", ..] => Condition::ALWAYS,
            ["method", methods @ ..] => Condition::Fixed(names_get(methods).into()),
            ["env", names @ ..] => Condition::any(names.iter().map(|name| variable(name))),
            ["expr", ..] => expression::parse(expression, base),
            _ => Condition::NEVER,
        };
        self.gates
            .push(refusal(is_met.negated_if(!is_negated), source));
    }

    pub fn into_gate(self) -> Option<Gate> {
        let is_strict = |gate: &&Gate| !gate.is_shut.is_never();
        let named = self.gates.iter().find(is_strict).or(self.gates.first())?;
        let (source, each) = (named.source.clone(), self.gates.into_iter());
        let each = each.map(|gate| gate.is_shut);
        let is_shut = match self.needs {
            Needs::Any => Condition::all(each),
            Needs::All => Condition::any(each),
            Needs::None => Condition::all(each).not(),
        };
        Some(refusal(is_shut, source))
    }
}

impl AllowDeny {
    /// Takes a line's words, in lower case.
    pub fn add(&mut self, words: &[&str], source: Source) {
        let whom = words
            .iter()
            .skip(2)
            .map(|one| match one.strip_prefix("env=") {
                Some(name) => {
                    variable(name.trim_start_matches('!')).negated_if(name.starts_with('!'))
                }
                None => Condition::Fixed((*one == "all").into()),
            });
        match words {
            ["order", order, ..] => self.denies_last = !order.starts_with("deny"),
            ["allow", ..] => self.allowed.extend(whom),
            _ => self.denied.extend(whom),
        }
        if self.source.is_none() || words == ["deny", "from", "all"] {
            self.source = Some(source);
        }
    }

    pub fn into_gate(self) -> Option<Gate> {
        let both = [
            Condition::any(self.denied),
            Condition::any(self.allowed).not(),
        ];
        let is_shut = match self.denies_last {
            true => Condition::any(both),
            false => Condition::all(both),
        };
        Some(refusal(is_shut, self.source?))
    }
}

/// To Apache, HEAD is GET.
pub fn names_get(methods: &[&str]) -> bool {
    methods.contains(&"get") || methods.contains(&"head")
}

pub fn variable(name: &str) -> Condition {
    Condition::Variable(name.to_ascii_lowercase())
}

fn refusal(is_shut: Condition, source: Source) -> Gate {
    let effect = Effect::Refused;
    Gate {
        is_shut,
        effect,
        source,
    }
}
