//! Edits to the title, the summary and the sections of one language or version.

use llmsgen::{Config, EditionEdit, Plan, SectionEdit, TopSection};

use super::{Editor, Outcome, is_same_name, table};
use crate::preview::problem::Problem;

/// In `section_order`, the place of the sections that it does not name.
const OTHERS: &str = "...";
/// The section that always comes last.
const OPTIONAL: &str = "Optional";

/// The keys that stand both at the top of llms.toml and in an `[edition]` table.
struct Keys<'k> {
    title: &'k mut Option<String>,
    summary: &'k mut Option<String>,
    order: &'k mut Vec<String>,
    section: &'k mut SectionEdit,
}

/// Those at the top, or with `edition` those in its table. `own` gives the spelling of names.
fn keys<'k>(
    config: &'k mut Config,
    own: &Config,
    edition: Option<&str>,
    section: &str,
) -> Keys<'k> {
    macro_rules! keys_of {
        ($table:expr, $own:expr) => {
            Keys {
                title: &mut $table.title,
                summary: &mut $table.summary,
                order: &mut $table.section_order,
                section: table(&mut $table.detected, $own, section),
            }
        };
    }
    let Some(name) = edition else {
        return keys_of!(config, Some(&own.detected));
    };
    let edition: &mut EditionEdit = table(&mut config.editions, Some(&own.editions), name);
    let mut own = own
        .editions
        .iter()
        .filter(|(key, _)| is_same_name(key, name));
    keys_of!(edition, own.next().map(|(_, own)| &own.detected))
}

/// What the indexes of the other languages and versions have of their own.
fn of_others(plan: &Plan, edition: &str) -> impl PartialEq + use<> {
    let editions = plan.editions().into_iter().filter(|it| it.name != edition);
    let sections = plan.sections().iter().filter(|it| it.edition != edition);
    (
        Vec::from_iter(editions.map(|it| (it.title, it.summary))),
        Vec::from_iter(sections.map(|it| (it.name.clone(), it.optional, it.dropped))),
    )
}

fn sections_of<'p>(plan: &'p Plan, edition: &str) -> impl Iterator<Item = &'p TopSection> {
    plan.sections()
        .iter()
        .filter(move |it| it.edition == edition)
}

impl Editor<'_> {
    /// Gives a key the value that the owner's has, or else the first of `values` that brings about
    /// what is wanted. It is set at the top, unless that would change another edition too.
    fn set<T: Clone>(
        &mut self,
        (edition, section): (&str, &str),
        key: impl for<'k> Fn(Keys<'k>) -> &'k mut T,
        values: &[T],
        is_as_wanted: impl Fn(&Plan) -> bool,
    ) -> Outcome {
        let (own, plan) = (self.own, self.plan()?);
        if !plan.sections().iter().any(|it| it.edition == edition) {
            return Err(gone());
        }
        let is_alone = plan.sections().iter().all(|it| it.edition == edition);
        let others = of_others(plan, edition);
        let set =
            |config: &mut Config, scope, value: T| *key(keys(config, own, scope, section)) = value;
        let restore = |config: &mut Config, scope| {
            let value = key(keys(&mut own.clone(), own, scope, section)).clone();
            set(config, scope, value);
        };
        let inner = self.with(|config| restore(config, Some(edition)));
        let with = |scope, value: &T| {
            let mut config = inner.clone();
            set(&mut config, scope, value.clone());
            config
        };
        let mut both = inner.clone();
        restore(&mut both, None);
        let mut ways = vec![both, inner.clone()];
        ways.extend(values.iter().map(|value| with(None, value)));
        if !is_alone || own.editions.keys().any(|key| is_same_name(key, edition)) {
            ways.extend(values.iter().map(|value| with(Some(edition), value)));
        }
        self.choose(ways, |plan| {
            is_as_wanted(plan) && of_others(plan, edition) == others
        })?;
        Ok(())
    }

    /// An emptied title gives the detected one back.
    pub(super) fn set_title(&mut self, edition: &str, text: &str) -> Outcome {
        let is_it = |plan: &Plan| {
            plan.editions()
                .iter()
                .any(|it| it.name == edition && it.title == text)
        };
        self.set_name((edition, ""), |keys| keys.title, text, is_it)
    }

    pub(super) fn set_summary(&mut self, edition: &str, text: &str) -> Outcome {
        let is_it = |plan: &Plan| {
            let mut editions = plan.editions().into_iter();
            editions.any(|it| it.name == edition && it.summary.unwrap_or_default() == text)
        };
        self.set(
            (edition, ""),
            |keys| keys.summary,
            &[None, Some(text.to_owned())],
            is_it,
        )
    }

    pub(super) fn rename(&mut self, edition: &str, section: &str, text: &str) -> Outcome {
        let text = if text.is_empty() { section } else { text };
        let is_it = has(edition, section, |it| it.name == text);
        self.find(edition, section)?;
        self.set_name(
            (edition, section),
            |keys| &mut keys.section.name,
            text,
            is_it,
        )
    }

    fn set_name(
        &mut self,
        place: (&str, &str),
        key: impl for<'k> Fn(Keys<'k>) -> &'k mut Option<String>,
        text: &str,
        is_it: impl Fn(&Plan) -> bool,
    ) -> Outcome {
        let typed = (!text.is_empty()).then(|| Some(text.to_owned()));
        let values: Vec<_> = std::iter::once(None).chain(typed).collect();
        self.set(place, key, &values, is_it)
    }

    /// Sets a section's `drop` or `optional`, which the plan shows as `is_on`.
    pub(super) fn switch(
        &mut self,
        place @ (edition, section): (&str, &str),
        key: fn(&mut SectionEdit) -> &mut Option<bool>,
        is_on: fn(&TopSection) -> bool,
        on: bool,
    ) -> Outcome {
        let is_it = has(edition, section, |it| is_on(it) == on);
        self.find(edition, section)?;
        self.set(place, |keys| key(keys.section), &[None, Some(on)], is_it)
    }

    pub(super) fn move_section(&mut self, edition: &str, section: &str, is_up: bool) -> Outcome {
        let (mut sections, at) = self.find(edition, section)?;
        sections.retain(|it| it.name != OPTIONAL);
        let upper = at.checked_sub(usize::from(is_up));
        let Some(upper) = upper.filter(|upper| upper + 1 < sections.len()) else {
            return Ok(());
        };
        let (mut config, own) = (self.config.clone(), self.own);
        let order = Some(keys(&mut config, own, Some(edition), "").order.clone());
        let order = order
            .filter(|order| !order.is_empty())
            .unwrap_or(config.section_order);
        let swapped = swapped(&order, &sections, upper);
        sections.swap(upper, upper + 1);
        let wanted: Vec<String> = sections.iter().map(|it| it.detected.clone()).collect();
        let others = order
            .iter()
            .filter(|name| !sections.iter().any(|it| names(it, name)));
        let in_full = wanted.iter().chain(others).cloned().collect();
        let is_it = |plan: &Plan| {
            let placed = sections_of(plan, edition).filter(|it| it.name != OPTIONAL);
            placed.map(|it| &it.detected).eq(&wanted)
        };
        self.set((edition, ""), |keys| keys.order, &[swapped, in_full], is_it)
    }

    /// An edition's sections, and the position of one among them.
    fn find(&mut self, edition: &str, section: &str) -> Result<(Vec<TopSection>, usize), Problem> {
        let sections: Vec<TopSection> = sections_of(self.plan()?, edition).cloned().collect();
        let at = sections.iter().position(|it| it.detected == section);
        Ok((sections, at.ok_or_else(gone)?))
    }
}

fn gone() -> Problem {
    Problem::general("That part of the outline is no longer there, so nothing was changed.")
}

fn has(
    edition: &str,
    section: &str,
    is_it: impl Fn(&TopSection) -> bool,
) -> impl Fn(&Plan) -> bool {
    move |plan| sections_of(plan, edition).any(|it| it.detected == section && is_it(it))
}

/// `section_order` takes a section's old name or its new one.
fn names(section: &TopSection, name: &str) -> bool {
    is_same_name(&section.detected, name) || is_same_name(&section.name, name)
}

/// `order`, changed as little as it takes to swap the section at `upper` with the one below it.
fn swapped(order: &[String], sections: &[TopSection], upper: usize) -> Vec<String> {
    let mut order = order.to_vec();
    let place = |section: &TopSection| order.iter().position(|name| names(section, name));
    let (above, below) = (&sections[upper], &sections[upper + 1]);
    match (place(above), place(below)) {
        (Some(first), Some(second)) => order.swap(first, second),
        (Some(first), None) => order.insert(first, below.detected.clone()),
        (None, Some(second)) => order.insert(second + 1, above.detected.clone()),
        (None, None) => {
            let unnamed = sections[..upper].iter().filter(|it| place(it).is_none());
            let named: Vec<String> = unnamed
                .chain([below])
                .map(|it| it.detected.clone())
                .collect();
            let others = order
                .iter()
                .position(|name| name == OTHERS)
                .unwrap_or(order.len());
            order.splice(others..others, named);
        }
    }
    order
}
