//! Has each section that an edit names say which pages it means, so that the edit outlasts other
//! edits and later builds, which may change the section's name or dissolve it.

use llmsgen::{Config, Plan, SectionEdit, TopSection};

use super::{Editor, is_ordered, is_same_name, table};
use crate::preview::action::Edit;
use crate::preview::difference::without_empty_tables;

/// Sections by their detected names, each with the globs for its pages.
pub type Anchors = Vec<(String, Vec<String>)>;

fn find<'c>(config: &'c Config, name: &str) -> impl Iterator<Item = &'c SectionEdit> {
    let tables = config
        .section_edits()
        .filter(move |(key, _)| is_same_name(key, name));
    tables.map(|(_, table)| table)
}

impl Editor<'_> {
    /// The sections that the edit names or may rename, and those that the settings put in order.
    pub(super) fn anchors_for(&mut self, edit: &Edit) -> Anchors {
        let config = self.config.clone();
        let Ok(plan) = self.plan() else {
            return Vec::new();
        };
        let is_named = |section: &TopSection| {
            is_ordered(&config, &section.detected)
                || find(&config, &section.detected).next().is_some()
        };
        let is_meant = |section: &&TopSection| match edit {
            Edit::SectionName {
                section: name,
                edition,
                ..
            }
            | Edit::SectionListed {
                section: name,
                edition,
                ..
            }
            | Edit::SectionOptional {
                section: name,
                edition,
                ..
            } => (&section.detected, &section.edition) == (name, edition),
            Edit::PageSection { text, .. } => {
                is_same_name(&section.detected, text) || is_named(section)
            }
            // A section is often named after its first page.
            Edit::PageTitle { file, .. } => plan.files_of(section).any(|own| own == file),
            Edit::Title { .. }
            | Edit::Summary { .. }
            | Edit::SectionPlace { .. }
            | Edit::PageDescription { .. } => false,
            Edit::Setting { .. } | Edit::PageListed { .. } | Edit::HeldBack { .. } => {
                is_named(section)
            }
        };
        let sections = plan.sections().iter().filter(is_meant);
        sections
            .map(|it| (it.detected.clone(), plan.globs_of(it)))
            .collect()
    }

    /// Adds the anchors, and takes out again each that neither an edit nor the plan needs.
    pub(super) fn settle_anchors(&mut self, anchors: Anchors) {
        let own = self.own;
        let unanchored = self.config.clone();
        for (name, globs) in anchors {
            let pages = &mut table(&mut self.config.detected, Some(&own.detected), &name).pages;
            let new: Vec<String> = globs.into_iter().filter(|it| !pages.contains(it)).collect();
            // What the owner wrote may say the same in other words.
            if find(own, &name).all(|it| it.pages.is_empty()) {
                pages.extend(new);
            }
        }
        // That of a section which is gone for now keeps its name known.
        let sections = self.plan().map(|plan| plan.sections().to_vec());
        let sections = sections.unwrap_or_default();
        let is_idle = |(name, it): &(&String, &SectionEdit)| {
            !it.pages.is_empty()
                && find(own, name).all(|it| it.pages.is_empty())
                && !self.is_edited(name)
                && (sections.iter().any(|it| is_same_name(&it.detected, name))
                    || !is_ordered(&self.config, name))
        };
        let idle: Vec<String> = self
            .config
            .detected
            .iter()
            .filter(is_idle)
            .map(|it| it.0.clone())
            .collect();
        self.config = without_empty_tables(self.config.clone());
        if idle.is_empty() {
            return;
        }
        let without = |config: &Config, names: &[String]| {
            let mut config = config.clone();
            for name in names {
                config
                    .detected
                    .entry(name.clone())
                    .or_default()
                    .pages
                    .clear();
            }
            without_empty_tables(config)
        };
        let Ok(wanted) = self.plan().map(outline) else {
            return self.config = without_empty_tables(unanchored);
        };
        // Nearly always none is needed, which one plan shows.
        for names in std::iter::once(&idle[..]).chain(idle.chunks(1)) {
            let fewer = without(&self.config, names);
            if fewer != self.config
                && self
                    .planner
                    .under(&fewer)
                    .is_ok_and(|it| outline(it) == wanted)
            {
                self.config = fewer;
            }
        }
    }

    /// Whether the user has changed a section, or moved a page to it.
    fn is_edited(&self, name: &str) -> bool {
        let changes = |config: &Config| {
            let tables = find(config, name).map(|it| (it.name.clone(), it.optional, it.drop));
            let is_target = |it: &String| is_same_name(it, name);
            let moved = config
                .pages
                .iter()
                .filter(|(_, it)| it.section.as_ref().is_some_and(is_target));
            (
                Vec::from_iter(tables.filter(|it| *it != (None, None, None))),
                Vec::from_iter(moved.map(|(page, _)| page.clone())),
            )
        };
        changes(&self.config) != changes(self.own)
    }
}

fn outline(plan: &Plan) -> (Vec<(String, usize)>, usize) {
    let sections = plan
        .sections()
        .iter()
        .map(|it| (it.detected.clone(), it.links));
    (sections.collect(), plan.warnings().len())
}
