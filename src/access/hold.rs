//! What holds a page back.

use std::fmt;

use super::hosts::{Effect, Finding, Source, Truth};
use super::robots::Rule;
use crate::extract::Refusal;
use crate::project::Withheld;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hold {
    Host {
        effect: Effect,
        source: Source,
        /// False if it depends on what only the server knows.
        is_certain: bool,
    },
    Robots(Rule),
    /// robots.txt refuses it to this AI crawler.
    RobotsForAi(Rule, &'static str),
    PasswordPrompt,
    Paywall,
    NoindexTag,
    /// A meta tag of this name refuses AI: `robots` by `noai`, or a crawler's own.
    NoaiTag(String),
    /// `data-llms-ignore` on the whole page.
    Ignored,
    /// `<meta name="llms" content="exclude">`.
    ExcludeTag,
    /// A tag for llms that is not understood, and may mean the same.
    UnclearTag,
    /// This pattern in `exclude`.
    Excluded(String),
    /// The project's front matter or config.
    Withheld(Withheld),
    /// It is another form of this file, which that holds back.
    Twin(String, Box<Hold>),
}

impl Hold {
    pub(super) fn of_finding(found: &Finding<'_>) -> Self {
        Self::Host {
            effect: found.effect.clone(),
            source: found.source.clone(),
            is_certain: found.truth >= Truth::Most,
        }
    }

    /// For a twin, what holds its original back.
    pub fn cause(&self) -> &Self {
        match self {
            Self::Twin(_, hold) => hold.cause(),
            _ => self,
        }
    }

    /// Whether a crawler cannot read the page, so that its links do not count.
    pub(super) fn closes(&self) -> bool {
        match self {
            Self::Host { effect, .. } => !matches!(effect, Effect::Header(_)),
            _ => matches!(self, Self::Robots(_)) || self.is_draft(),
        }
    }

    pub fn is_sure_refusal(&self) -> bool {
        matches!(self, Self::Host { effect, .. } if *effect == Effect::Refused) && self.is_certain()
    }

    pub fn is_noindex_or_noai(&self) -> bool {
        match self {
            Self::Host { effect, .. } => matches!(effect, Effect::Header(_)),
            _ => matches!(self, Self::NoindexTag | Self::NoaiTag(_)),
        }
    }

    /// One that is not can be lifted by `keep`.
    pub fn is_certain(&self) -> bool {
        match self {
            Self::Host { is_certain, .. } => *is_certain,
            Self::Withheld(withheld) => !withheld.is_unlisted(),
            _ => true,
        }
    }

    /// Whether its source is a draft, is dated in the future or has expired.
    pub fn is_draft(&self) -> bool {
        matches!(self, Self::Withheld(withheld) if withheld.is_draft())
    }
}

/// A sentence without its full stop. A host's rule is never quoted, as it may hold a password.
impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host {
                effect,
                source,
                is_certain,
            } => {
                let (verb, what) = match effect {
                    Effect::Refused => ("refuse", "it, or ask for a password"),
                    Effect::Redirected => ("send", "its readers elsewhere"),
                    Effect::Header(Refusal::Noindex) => ("mark", "it noindex in X-Robots-Tag"),
                    Effect::Header(Refusal::Noai) => ("refuse", "it to AI in X-Robots-Tag"),
                };
                let modal = if *is_certain { "will" } else { "may" };
                write!(f, "The host {modal} {verb} {what}, by {source}")
            }
            Self::Robots(Rule { line, text, .. }) => {
                write!(f, "robots.txt blocks it on line {line}, \"{text}\"")
            }
            Self::RobotsForAi(Rule { line, text, .. }, agent) => {
                write!(
                    f,
                    "robots.txt refuses it to {agent} on line {line}, \"{text}\""
                )
            }
            Self::PasswordPrompt => f.write_str("It only asks for a password"),
            Self::Paywall => f.write_str("Its structured data says that it is not free to read"),
            Self::NoindexTag => f.write_str("Its robots meta tag says noindex"),
            Self::NoaiTag(name) => write!(f, "Its meta tag for {name} refuses it to AI"),
            Self::Ignored => f.write_str("Its <html> or <body> has data-llms-ignore"),
            Self::ExcludeTag => f.write_str("Its llms meta tag says exclude"),
            Self::UnclearTag => {
                f.write_str("Its llms meta tag is not understood, and may mean exclude")
            }
            Self::Excluded(glob) => write!(f, "It matches \"{glob}\" in `exclude`"),
            Self::Withheld(withheld) => withheld.fmt(f),
            Self::Twin(file, hold) => write!(f, "It is another form of {file}. {hold}"),
        }
    }
}
