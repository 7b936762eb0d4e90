//! Gives each page one role, from its signs and one table of weights.
//!
//! A role's score is its `bias` plus its weight for each sign that the page has. A document scores
//! nothing, so a page is one unless the signs speak for another role. The highest score wins.

mod evidence;
mod role;
mod signs;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

pub use role::Role;
pub use survey::{FEW_LINES, ONE_LINE};

use super::nav::Navigation;
use super::scope::Scope;
use super::tables::read_table;
use crate::extract::PageId;
use crate::site::Site;
use evidence::Evidence;
use signs::SIGNS;
use survey::Survey;

/// Scores are log odds, so a role that leads by less is under three times as likely.
const CLOSE_CALL: f32 = 1.0;
/// Fewer signs tell a post from a document, so a wider lead is still often wrong.
const HALF_POST: f32 = 1.5;

type Scores = [f32; Role::COUNT];
type Table = BTreeMap<String, BTreeMap<Role, f32>>;

/// The bias, and then the weights of each sign.
static WEIGHTS: LazyLock<(Scores, Vec<Scores>)> = LazyLock::new(|| {
    let table = table();
    let row = |name: &str| {
        let weight = |role: usize| table.get(name)?.get(&Role::VARIANTS[role]).copied();
        std::array::from_fn(|role| weight(role).unwrap_or(0.0))
    };
    (
        row("bias"),
        SIGNS.iter().map(|sign| row(sign.name)).collect(),
    )
});

fn table() -> Table {
    read_table!("src/curate/classify/weights.toml")
}

/// A page's role, and what it rests on.
#[derive(Debug, Clone, Copy)]
pub struct Verdict {
    pub role: Role,
    pub runner_up: Role,
    /// By how much its score passes the runner-up's.
    pub margin: f32,
    /// Whether it came close to a role that would list it, or leave it out, and that matters.
    pub is_close_call: bool,
    /// A bit for each of [`SIGNS`].
    signs: u128,
}

/// By page. `None` for one that is held back, and for a home page, which is listed whatever it holds.
pub type Roles = Vec<Option<Verdict>>;

/// `public` and `navigation` are by edition.
pub fn classify(site: &Site, public: &[Scope<'_>], navigation: &[Navigation<'_>]) -> Roles {
    let of_edition = |(scope, navigation): (&Scope<'_>, &Navigation<'_>)| {
        let survey = Survey::new(scope, navigation);
        let judged = scope.editions.all[scope.edition].pages.par_iter().copied();
        let judged =
            judged.filter(|&page| scope.reason(page).is_none() && !scope.editions.is_front(page));
        let judge = |page: PageId| {
            let evidence = Evidence::new(&survey, page);
            let signs = SIGNS
                .iter()
                .enumerate()
                .filter(|(_, sign)| (sign.holds)(&evidence));
            let mut verdict = Verdict::of(signs.fold(0, |all, (at, _)| all | 1 << at));
            // Little hangs on a section's own page, or on one without a sentence.
            verdict.is_close_call &= !survey.heads_folder(page) && evidence.own > 0;
            (page, verdict)
        };
        judged.map(judge).collect::<Vec<_>>()
    };
    let verdicts: Vec<_> = public.par_iter().zip(navigation).map(of_edition).collect();
    let mut roles = vec![None; site.pages.len()];
    for (page, verdict) in verdicts.into_iter().flatten() {
        roles[page] = Some(verdict);
    }
    roles
}

impl Verdict {
    fn of(signs: u128) -> Self {
        let (mut scores, weights) = (WEIGHTS.0, &WEIGHTS.1);
        for at in positions(signs) {
            (scores.iter_mut().zip(weights[at])).for_each(|(score, weight)| *score += weight);
        }
        let mut roles: [Role; Role::COUNT] = std::array::from_fn(|at| Role::VARIANTS[at]);
        roles.sort_by(|&a, &b| scores[b as usize].total_cmp(&scores[a as usize]));
        // What matters of a page that is left out is how near it came to being listed.
        let is_rival = |other: &&Role| roles[0].is_listed() || other.is_listed();
        let runner_up = *roles[1..].iter().find(is_rival).unwrap_or(&Role::Document);
        let other_side = roles
            .iter()
            .find(|it| it.is_listed() != roles[0].is_listed());
        let lead = |other: &Role| scores[roles[0] as usize] - scores[*other as usize];
        Self {
            role: roles[0],
            is_close_call: other_side.is_some_and(|other| lead(other) < CLOSE_CALL),
            runner_up,
            margin: lead(&runner_up),
            signs,
        }
    }

    /// Whether it may as well be a post as a document.
    pub fn is_half_post(&self) -> bool {
        self.role.is_listed() && self.runner_up.is_listed() && self.margin < HALF_POST
    }

    /// The names of the page's signs, as the table of weights has them.
    pub fn signs(&self) -> Vec<&'static str> {
        positions(self.signs).map(|at| SIGNS[at].name).collect()
    }

    /// In words, the signs that speak for the role against the runner-up, the strongest first.
    pub fn reasons(&self) -> Vec<&'static str> {
        let lead =
            |at: usize| WEIGHTS.1[at][self.role as usize] - WEIGHTS.1[at][self.runner_up as usize];
        let mut signs: Vec<usize> = positions(self.signs).filter(|&at| lead(at) > 0.0).collect();
        signs.sort_by(|&a, &b| lead(b).total_cmp(&lead(a)));
        signs.into_iter().map(|at| SIGNS[at].words).collect()
    }
}

fn positions(signs: u128) -> impl Iterator<Item = usize> {
    (0..SIGNS.len()).filter(move |at| signs >> at & 1 == 1)
}
