//! Turns what the user wants into the smallest change to the settings that brings it about.
//!
//! Each edit offers its ways in order, with that of llms.toml first, and the plan shows which is
//! the first to work. So an edit that is taken back by hand leaves no trace.

mod anchors;
mod pages;
mod sections;

use std::collections::BTreeMap;
use std::num::IntErrorKind;

use llmsgen::{Config, Plan};

use super::action::Edit;
use super::difference::without_empty_tables;
use super::planner::Planner;
use super::problem::{Field, Problem};

pub struct Editor<'e> {
    pub planner: &'e mut Planner,
    /// The settings as their owner last wrote them.
    pub own: &'e Config,
    /// Those that are being edited.
    pub config: Config,
    /// What the user should be told of the edit.
    pub remark: Option<String>,
}

type Outcome = Result<(), Problem>;

impl Editor<'_> {
    /// After an error the settings are not to be used.
    pub fn make(&mut self, edit: &Edit) -> Outcome {
        let anchors = self.anchors_for(edit);
        match edit {
            Edit::Setting { field, value } => self.set_field(*field, value.trim())?,
            Edit::Title { edition, text } => self.set_title(edition, &one_line(text))?,
            Edit::Summary { edition, text } => self.set_summary(edition, &one_line(text))?,
            Edit::SectionName {
                edition,
                section,
                text,
            } => self.rename(edition, section, &one_line(text))?,
            Edit::SectionListed {
                edition,
                section,
                on,
            } => self.switch((edition, section), |it| &mut it.drop, |it| it.dropped, !on)?,
            Edit::SectionOptional {
                edition,
                section,
                on,
            } => self.switch(
                (edition, section),
                |it| &mut it.optional,
                |it| it.optional,
                *on,
            )?,
            Edit::SectionPlace {
                edition,
                section,
                up,
            } => self.move_section(edition, section, *up)?,
            Edit::PageListed { file, on } => self.tick(file, *on)?,
            Edit::PageTitle { file, text } => self.set_page_title(file, &one_line(text))?,
            Edit::PageDescription { file, text } => self.describe(file, &one_line(text))?,
            Edit::PageSection { file, text } => self.move_page(file, &one_line(text))?,
            Edit::HeldBack { path, on } => self.hold_back(path, *on)?,
        }
        self.settle_anchors(anchors);
        Ok(())
    }

    fn plan(&mut self) -> Result<&Plan, Problem> {
        let plan = self.planner.under(&self.config);
        plan.map_err(|error| Problem::of_error(&error, false))
    }

    /// Takes the first of the `ways` under which the plan `is_as_wanted`, and tells whether there
    /// was one. If there was none, the last is taken.
    fn choose(
        &mut self,
        ways: Vec<Config>,
        is_as_wanted: impl Fn(&Plan) -> bool,
    ) -> Result<bool, Problem> {
        let mut tried = Vec::new();
        for way in ways.into_iter().map(without_empty_tables) {
            self.config = way;
            if !tried.contains(&self.config) && is_as_wanted(self.plan()?) {
                return Ok(true);
            }
            tried.push(self.config.clone());
        }
        Ok(false)
    }

    /// The settings that are being edited, with a change.
    fn with(&self, change: impl FnOnce(&mut Config)) -> Config {
        let mut config = self.config.clone();
        change(&mut config);
        config
    }

    fn set_field(&mut self, field: Field, typed: &str) -> Outcome {
        let config = &mut self.config;
        match field {
            Field::MaxPages => config.max_pages = limit(field, typed, 1)?,
            Field::MaxDepth => config.max_depth = limit(field, typed, 0)?,
            Field::Robots => config.no_robots = typed != "true",
            Field::Markdown => config.markdown = typed == "true",
            Field::BaseUrl => {
                config.base_url = Some(typed.to_owned()).filter(|url| !url.is_empty());
                (self.planner.under(config)).map_err(|error| Problem::of_error(&error, true))?;
            }
        }
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Names of sections and editions ignore capitals and spacing.
fn is_same_name(a: &str, b: &str) -> bool {
    one_line(a).to_lowercase() == one_line(b).to_lowercase()
}

/// Whether any `section_order` names a section.
fn is_ordered(config: &Config, section: &str) -> bool {
    let of_editions = config.editions.values().flat_map(|it| &it.section_order);
    (config.section_order.iter().chain(of_editions)).any(|name| is_same_name(name, section))
}

/// The table of this name, in the owner's spelling. It is made if there is none.
fn table<'t, T: Default>(
    tables: &'t mut BTreeMap<String, T>,
    own: Option<&BTreeMap<String, T>>,
    name: &str,
) -> &'t mut T {
    let mut keys = tables
        .keys()
        .chain(own.into_iter().flat_map(|own| own.keys()));
    let key = keys
        .find(|key| is_same_name(key, name))
        .map_or(name, String::as_str);
    tables.entry(key.to_owned()).or_default()
}

fn limit(field: Field, typed: &str, least: usize) -> Result<Option<usize>, Problem> {
    // TOML's integers are signed.
    let message = match typed.parse::<i64>() {
        Ok(number) if number >= least as i64 => return Ok(usize::try_from(number).ok()),
        Err(error) if *error.kind() == IntErrorKind::Empty => return Ok(None),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            "That is too large. Leave it empty for no limit.".into()
        }
        _ => format!("Enter a whole number from {least} up, or nothing for no limit."),
    };
    Err(Problem::beside(field, message))
}
