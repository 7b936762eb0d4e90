//! A Hugo, Zola or Jekyll project's config and front matter, to what they declare about the site.
//!
//! `hugo`, `zola` and `jekyll` each read their generator's files into one [`Project`]. `matching`
//! pairs its sources with the built pages, and `declare` turns the pairs into [`Declarations`],
//! which no longer tell the generators apart.

mod authorship;
mod base_url;
mod declare;
mod declared;
mod find;
mod folder;
mod front_matter;
mod hugo;
mod jekyll;
mod llms_keys;
mod matching;
mod menus;
mod model;
mod moment;
mod permalink;
mod plain_text;
mod value;
mod zola;

use std::path::Path;

pub use base_url::{base_urls, multihost_folders};
pub use declared::{Declarations, Declared, Kind, NavItem, Rendered, Withheld};
pub use matching::BuiltPage;

use crate::config::process_environment;
use crate::diagnostics::error::Result;
use crate::extract::PageId;
use find::Generator;
use matching::Matches;
use model::Project;

/// The projects around a site, read. Nearly always there is one, or none.
#[derive(Default)]
pub struct Projects(Vec<Project>);

impl Projects {
    pub fn read(site_dir: &Path) -> Self {
        let read = |(folder, generator)| match generator {
            Generator::Hugo(config) => hugo::read(folder, config, site_dir),
            Generator::Zola(config) => zola::read(folder, config, site_dir),
            Generator::Jekyll(config) => jekyll::read(folder, config, site_dir),
        };
        let found = find::projects(site_dir, &process_environment);
        let mut projects: Vec<Project> = found.into_iter().map(read).collect();
        projects.iter_mut().for_each(Project::lift_loose_pages);
        Self(projects)
    }

    /// What the project that built these pages declares. Of any other project only one thing
    /// counts: that it withholds a page which is plainly its own.
    ///
    /// `texts` are the site's files that are named like our outputs, and `resolve` gives the page at a URL.
    pub fn declare(
        &self,
        pages: &[BuiltPage<'_>],
        texts: &[String],
        resolve: &dyn Fn(&str) -> Option<PageId>,
    ) -> Result<Declarations> {
        let matched = |project| (project, Matches::find(project, pages));
        let mut projects: Vec<(&Project, Matches)> = self.0.iter().map(matched).collect();
        projects.sort_by_key(|(_, it)| std::cmp::Reverse((it.is_own, it.confirmed())));
        let mut declarations = match projects.first() {
            Some((project, matches)) if matches.is_own => {
                declare::site(project, matches, pages, texts, resolve)?
            }
            other => declare::nothing(other.map(|(project, _)| *project)),
        };
        for (project, matches) in &projects {
            declare::withheld(project, matches, pages.len(), &mut declarations);
        }
        Ok(declarations)
    }
}

/// Reads a text as each kind of file that a project holds.
#[cfg(fuzzing)]
pub fn parse_in_every_way(text: &str) {
    let front = front_matter::split(text);
    assert!(text.ends_with(front.body));
    let formats = [
        value::Format::Yaml,
        value::Format::Toml,
        value::Format::Json,
    ];
    let documents = formats.into_iter().filter_map(|it| it.parse(text).ok());
    for value in documents.chain([front.keys]) {
        let keys = value::Layers::of("a.md", &value);
        let _ = llms_keys::read(&keys);
        menus::in_value(&value);
    }
    if let Some(moment) = moment::Moment::parse(text) {
        let _ = (moment.date(), moment.timestamp());
    }
    let plain = plain_text::of_markdown(text).unwrap_or_default();
    assert!(!plain.contains("{{") && !plain.contains('\n'), "{plain:?}");
    permalink::Pattern::new(text).matches(&permalink::key(text));
    permalink::expand(text, |_, _| Some(String::new()));
}
