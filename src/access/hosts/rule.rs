//! The form that every host's rules are read into: a list, tried from the top.

use std::fmt;

use super::condition::{Condition, IsSet};
use super::indexed::Indexed;
use super::request::Request;
use super::template::{Groups, Template};
use super::truth::Truth;
use crate::extract::Refusal;

/// Where a rule stands. Its text is not kept, as it may hold a password.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub file: String,
    /// As `line 3` or `redirects[2]`.
    pub place: String,
}

impl Source {
    pub fn new(file: &str, place: impl Into<String>) -> Self {
        let (file, place) = (file.to_owned(), place.into());
        Self { file, place }
    }

    pub fn line(file: &str, line: usize) -> Self {
        Self::new(file, format!("line {line}"))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.place, self.file)
    }
}

#[derive(Debug)]
pub enum Action {
    /// The file is sent, and no later rule is tried.
    Serve,
    /// With a password prompt or an error.
    Refuse,
    Redirect(Template),
    /// Another file answers, and no later rule is tried.
    Rewrite(Template),
    /// `X-Robots-Tag` is set.
    Header(Refusal),
    RemoveHeader,
}

impl Action {
    /// By the status that a rule answers with.
    pub fn of_status(status: u16, target: Template) -> Self {
        match status {
            ..300 => Self::Rewrite(target),
            300..400 => Self::Redirect(target),
            _ => Self::Refuse,
        }
    }
}

#[derive(Debug)]
pub struct Rule {
    pub condition: Condition,
    pub action: Action,
    pub source: Source,
}

impl Rule {
    /// One for each action.
    pub fn each(
        actions: impl IntoIterator<Item = Action>,
        condition: &Condition,
        source: &Source,
    ) -> impl Iterator<Item = Self> {
        actions.into_iter().map(|action| Self {
            condition: condition.clone(),
            action,
            source: source.clone(),
        })
    }
}

/// The one that says the most against publishing comes first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Refused,
    Redirected,
    Header(Refusal),
}

/// A rule that applies, or may apply, to one request.
#[derive(Debug, Clone)]
pub struct Finding<'r> {
    pub effect: Effect,
    pub source: &'r Source,
    pub truth: Truth,
    /// The path that a redirect leads to, if that is on the same site.
    pub target: Option<String>,
}

impl<'r> Finding<'r> {
    pub fn new(effect: Effect, source: &'r Source, truth: Truth) -> Self {
        let target = None;
        Self {
            effect,
            source,
            truth,
            target,
        }
    }
}

#[derive(Debug, Default)]
pub struct RuleList(Indexed<Rule>);

impl FromIterator<Rule> for RuleList {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        let rules = rules.into_iter().filter(|rule| !rule.condition.is_never());
        Self(Indexed::new(rules.collect(), |rule| {
            rule.condition.required()
        }))
    }
}

impl RuleList {
    pub fn is_empty(&self) -> bool {
        self.0.all().is_empty()
    }

    /// Takes a request for each address of one page. A rule on any of them holds for the page.
    ///
    /// A refusal does not end the list: it may cover the whole site, and hide a narrower one.
    pub fn findings(&self, requests: &[Request<'_>], is_set: IsSet<'_>) -> Vec<Finding<'_>> {
        let mut findings: Vec<Finding<'_>> = Vec::new();
        let rules = self.0.candidates(requests.iter().flat_map(Request::paths));
        for (rule, request) in rules.flat_map(|rule| requests.iter().map(move |it| (rule, it))) {
            let mut groups = Groups::default();
            let truth = rule.condition.test(request, is_set, &mut groups);
            let finding = |effect| Finding::new(effect, &rule.source, truth);
            match &rule.action {
                _ if truth == Truth::No => continue,
                Action::Refuse => findings.push(finding(Effect::Refused)),
                Action::Header(refusal) => findings.push(finding(Effect::Header(*refusal))),
                // To send a few visitors to their own country's or device's page closes nothing.
                Action::Redirect(target) | Action::Rewrite(target) if truth > Truth::Few => {
                    let target = target.fill(request, &groups);
                    findings.extend((!request.leads_here(&target)).then(|| Finding {
                        target: request.own_path(&target),
                        ..finding(Effect::Redirected)
                    }));
                }
                Action::RemoveHeader if truth == Truth::Yes => {
                    findings.retain(|finding| !matches!(finding.effect, Effect::Header(_)))
                }
                _ => {}
            }
            if truth == Truth::Yes && matches!(rule.action, Action::Serve | Action::Rewrite(_)) {
                break;
            }
        }
        findings
    }
}
