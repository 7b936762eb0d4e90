//! What the page is told. `web/types.d.ts` mirrors these shapes.

use llmsgen::{Config, PageReport, Plan, Warning};
use serde::Serialize;

use super::choices::Form;
use super::marks::{self, Mark, Marks};
use super::problem::Problem;
use super::render;

#[derive(Serialize)]
pub struct Start {
    pub form: Form,
    pub config_path: String,
    /// Tells previews apart, so that a tab does not carry its choices from one to another.
    pub settings_hash: String,
}

#[derive(Serialize)]
pub struct Overview {
    pub problems: Vec<Problem>,
    /// `None` if the choices gave no plan.
    pub site: Option<SiteView>,
}

#[derive(Serialize)]
pub struct SiteView {
    dir: String,
    base_url: String,
    /// `None` if it was given, not detected.
    base_source: Option<String>,
    indexes: Vec<Index>,
    pages: Vec<Row>,
    warnings: Vec<Warning>,
    toml: String,
    /// A key of llms.toml under which `build` writes no index.
    withheld_by: Option<&'static str>,
}

#[derive(Serialize)]
struct Index {
    path: String,
    #[serde(flatten)]
    markdown: Markdown,
}

/// A file's text, exactly as `build` writes it, and its rendering.
#[derive(Serialize)]
struct Markdown {
    text: String,
    html: String,
}

#[derive(Serialize)]
struct Row {
    file: String,
    title: Option<String>,
    depth: Option<usize>,
    index: Option<String>,
    section: Option<String>,
    listed: bool,
    reason: Option<String>,
    why: String,
    mark: Mark,
    lock: Option<&'static str>,
}

/// What `explain` knows of a page, and its Markdown copy.
#[derive(Serialize)]
pub struct Detail {
    page: PageReport,
    chain: Vec<String>,
    lock: Option<&'static str>,
    copy: Option<Markdown>,
    copy_error: Option<String>,
}

impl SiteView {
    pub fn of(plan: &Plan, config: &Config, toml: String) -> Self {
        let marks = Marks::of(config);
        let index = |(path, text): (&str, &str)| Index {
            path: path.into(),
            markdown: Markdown::of(text, config),
        };
        let withholding = [
            ("no_index", config.no_index),
            ("dry_run", config.dry_run),
            ("stdout", config.stdout),
            ("check", config.check),
        ];
        Self {
            dir: plan.dir().display().to_string(),
            base_url: plan.base_url().into(),
            base_source: (config.base_url.is_none()).then(|| plan.base_source().into()),
            indexes: plan.indexes().map(index).collect(),
            pages: plan.pages().map(|page| Row::of(page, &marks)).collect(),
            warnings: plan.warnings(),
            toml,
            withheld_by: (withholding.into_iter()).find_map(|(key, is_set)| is_set.then_some(key)),
        }
    }
}

impl Markdown {
    fn of(text: &str, config: &Config) -> Self {
        let bom = if config.bom { "\u{feff}" } else { "" };
        Self {
            text: format!("{bom}{text}"),
            html: render::inert_html(text),
        }
    }
}

impl Row {
    fn of(page: PageReport, marks: &Marks<'_>) -> Self {
        let mark = marks.on(&page.file);
        Self {
            mark,
            lock: marks::lock(&page, mark),
            reason: page.reason.map(|reason| reason.to_string()),
            file: page.file,
            title: page.title,
            depth: page.depth,
            index: page.index,
            section: page.section,
            listed: page.listed,
            why: page.why,
        }
    }
}

impl Detail {
    pub fn of(plan: &Plan, config: &Config, file: &str) -> Option<Self> {
        // `Plan::page` would also try the name as a path on disk.
        let page = plan.pages().find(|page| page.file == file)?;
        let copy = plan.markdown(file);
        Some(Self {
            chain: (plan.chain(file).ok()?.into_iter().map(String::from)).collect(),
            lock: marks::lock(&page, Marks::of(config).on(file)),
            copy_error: copy.as_ref().err().map(ToString::to_string),
            copy: copy.ok().map(|text| Markdown::of(&text, config)),
            page,
        })
    }
}
