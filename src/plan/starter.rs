//! The llms.toml that `init` writes.

use std::mem::swap;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::Plan;
use crate::config::{Config, Settings, glob_for};
use crate::index::BASE_LINE;
use crate::index::contents::OPTIONAL;
use crate::util::paths::folders_around;

/// A section of more pages than this is shown by its folder, not page by page.
const PAGES_SPELLED_OUT: usize = 12;

#[rustfmt::skip]
const SUGGESTED: [(&str, &str, &str); 5] = [
    ("exclude", "[]", "Globs for private pages, such as \"drafts/**\". They are held back from every output."),
    ("keep", "[]", "Globs for pages to list though llmsgen leaves them out. A page that is held back stays so."),
    ("list_unlinked", "false", "Leave out pages that no link leads to, even if a sitemap, feed or search index names them."),
    ("markdown", "true", "Write a Markdown copy of each listed page, and link the index to the copies."),
    ("full", "true", "Write llms-full.txt, the text of all listed pages."),
];

impl Plan {
    /// A commented llms.toml that builds the same indexes as this plan.
    pub fn starter_config(&self) -> String {
        self.starter_config_in(Path::new(""))
    }

    /// As [`Plan::starter_config`], for a file in another folder than the working directory.
    pub fn starter_config_in(&self, folder: &Path) -> String {
        let config = Config {
            dir: Some(self.settings.dir.clone()),
            force: false,
            dry_run: false,
            stdout: false,
            ..self.settings.config.clone()
        };
        commented(self, config.relative_to(folder))
    }
}

/// What was detected stays in comments, so that the index follows the site as it changes.
fn commented(plan: &Plan, mut settled: Config) -> String {
    let mut text = String::from(
        "# Settings for llmsgen. Flags win over this file, and every key is optional.\n\
         # A key that is commented out has no effect. Uncomment it, and edit it as you wish.\n\n",
    );
    // Keys that are uncommented later must stand above any table.
    let mut tables = Config::default();
    swap(&mut tables.sections, &mut settled.sections);
    swap(&mut tables.detected, &mut settled.detected);
    swap(&mut tables.button, &mut settled.button);
    swap(&mut tables.editions, &mut settled.editions);
    swap(&mut tables.pages, &mut settled.pages);
    let plain = settled.to_toml();
    text += &plain;
    let mut suggest = |key: &str, value: &str, about: &str| {
        if !plain
            .lines()
            .any(|line| line.starts_with(&format!("{key} =")))
        {
            text += &format!("\n# {about}\n# {key} = {value}\n");
        }
    };
    let about_base = format!(
        "The site's address, now detected from {}. Once set here, it no longer follows the site.",
        plan.base_source()
    );
    suggest("base_url", &quoted(plan.base_url()), &about_base);
    if let Some(root) = plan.outline.edition_files.first() {
        let summary = root.summary.as_deref().unwrap_or("");
        suggest(
            "title",
            &quoted(&root.title),
            "The title of llms.txt. Unset, it follows the site.",
        );
        suggest(
            "summary",
            &quoted(summary),
            "The summary below the title. Unset, it follows the site.",
        );
    }
    let about_intro = "The paragraph after the summary, in Markdown.";
    let intro = format!("{BASE_LINE}{}", plan.base_url());
    suggest("intro", &quoted(&intro), about_intro);
    for (key, value, about) in SUGGESTED {
        suggest(key, value, about);
    }
    if tables == Config::default() {
        return text + &sections_by_name(plan) + &detected_sections(plan);
    }
    format!("{text}\n{}", tables.to_toml())
}

fn sections_by_name(plan: &Plan) -> String {
    let mut seen = HashSet::default();
    let names = plan.sections().iter().map(|section| &section.detected);
    let names = names.filter(|name| *name != OPTIONAL && seen.insert(name.to_lowercase()));
    let names: Vec<String> = names.map(|name| quoted(name)).collect();
    let mut text = String::new();
    if plan.settings.config.section_order.is_empty() {
        text += "\n# The order of the sections. \"...\" stands for those that are not named.\n";
        text += &format!("# section_order = [{}]\n", names.join(", "));
    }
    text += "\n# Change a section by its name. New pages still join it. Besides `name`, it takes\n\
             # `optional = true` (list it under Optional), `drop = true` (leave its pages out),\n\
             # `first = 5` (show five links) and `full = true` (write its text to a file of its own).\n";
    for name in names {
        text += &format!("# detected.{name} = {{ name = {name} }}\n");
    }
    text
}

fn detected_sections(plan: &Plan) -> String {
    let mut text = String::from(
        "\n# Or choose a section's pages yourself. Uncommented ones go first, in this order.\n",
    );
    let sections = whole_sections(plan);
    // By folder: the one section that all its pages are in, and how many they are.
    let mut owners: HashMap<&str, (Option<usize>, usize)> = HashMap::default();
    for (section, (_, files)) in sections.iter().enumerate() {
        for folder in files.iter().flat_map(|file| folders_around(file)) {
            let (owner, pages) = owners.entry(folder).or_insert((Some(section), 0));
            (*owner, *pages) = (owner.filter(|owner| *owner == section), *pages + 1);
        }
    }
    for (name, files) in sections.iter().filter(|(_, files)| !files.is_empty()) {
        let is_whole = |folder: &&str| {
            let (owner, pages) = owners[folder];
            files.len() > PAGES_SPELLED_OUT && !folder.is_empty() && owner.is_some() && pages > 1
        };
        let glob = |file: &&str| match folders_around(file).filter(is_whole).last() {
            Some(folder) => format!("{}**", glob_for(folder)),
            None => glob_for(file),
        };
        let mut seen = HashSet::default();
        let globs = files
            .iter()
            .map(glob)
            .filter(|glob| seen.insert(glob.clone()));
        let globs: Vec<String> = globs.map(|glob| quoted(&glob)).collect();
        text += &format!(
            "\n# [[section]]\n# name = {}\n# include = [{}]\n",
            quoted(name),
            globs.join(", ")
        );
    }
    text
}

/// The root's sections with all their pages' files, as they are before the index is split.
fn whole_sections(plan: &Plan) -> Vec<(String, Vec<&str>)> {
    let unlimited = Config {
        max_index_chars: Some(usize::MAX / 1000),
        ..plan.settings.config.clone()
    };
    let unsplit = Settings::new(&unlimited).and_then(|settings| plan.curate(&settings));
    let root = unsplit.as_ref().unwrap_or(&plan.outline).indexes.first();
    let file = |&(page, _): &(usize, _)| plan.site.pages[page].file.as_str();
    let sections = root.into_iter().flat_map(|root| &root.sections);
    sections
        .map(|(name, pages)| (name.clone(), pages.iter().map(file).collect()))
        .collect()
}

/// A JSON string is a TOML string too, and is always one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007f")
}
