//! What the page is told. `web/types.d.ts` mirrors these shapes.

use std::collections::HashSet;

use llmsgen::{
    Config, Edition, FileKind, FileSize, PageReport, Plan, Reason, TopSection, Warning,
    estimate_tokens, rounded_tokens,
};
use serde::Serialize;

use super::globs::{glob_of, table_name};
use super::problem::Problem;
use super::render;

/// How many indexes, full files and copies have their sizes shown.
const SIZES_SHOWN: usize = 5;

/// All that the page shows. It keeps nothing of its own but the table's filter.
#[derive(Default, Serialize)]
pub struct View {
    /// What stands in the way of an llms.txt.
    pub problems: Vec<Problem>,
    /// Why some of the actions were not taken.
    pub refusals: Vec<Problem>,
    /// What the last action did, where that is not plain to see.
    pub remark: Option<String>,
    pub form: Form,
    /// The labels of the next steps.
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub config_path: String,
    /// The llms.toml that gives what is shown.
    pub toml: String,
    /// Whether that differs from the file on disk, if only by the command's flags.
    pub can_save: bool,
    pub has_unsaved: bool,
    /// Whether the unsaved changes would end with the server.
    pub is_at_risk: bool,
    /// `None` if the settings give no plan.
    pub site: Option<SiteView>,
    pub detail: Option<Detail>,
    /// If they were asked for: the paths and tokens of the largest outputs of each kind.
    pub sizes: Option<Vec<(String, String)>>,
}

#[derive(Default, Serialize)]
pub struct Form {
    base_url: String,
    max_pages: String,
    max_depth: String,
    robots: bool,
    markdown: bool,
}

impl Form {
    pub fn of(config: &Config) -> Self {
        let typed = |limit: Option<usize>| limit.map(|n| n.to_string()).unwrap_or_default();
        Self {
            base_url: config.base_url.clone().unwrap_or_default(),
            max_pages: typed(config.max_pages),
            max_depth: typed(config.max_depth),
            robots: !config.no_robots,
            markdown: config.markdown,
        }
    }
}

#[derive(Serialize)]
pub struct SiteView {
    dir: String,
    base_url: String,
    /// `None` if it was given, not detected.
    base_source: Option<String>,
    editions: Vec<Edition>,
    sections: Vec<TopSection>,
    indexes: Vec<Index>,
    /// The kinds of file that the indexes link to and only `build` writes.
    unwritten: Vec<&'static str>,
    pages: Vec<Row>,
    warnings: Vec<Warning>,
    notices: Vec<Warning>,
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
    tokens: String,
}

#[derive(Serialize)]
struct Row {
    file: String,
    title: Option<String>,
    depth: Option<usize>,
    index: Option<String>,
    section: Option<String>,
    listed: bool,
    outcome: &'static str,
    reason: Option<String>,
    why: String,
    is_kept: bool,
    /// Whether llms.toml names this very page.
    is_by_hand: bool,
    lock: Option<&'static str>,
    source: Option<String>,
    role: Option<&'static str>,
    /// The strongest that speaks for the role.
    role_reason: Option<&'static str>,
    /// The role that it may well have instead, unless the owner has decided.
    doubt: Option<&'static str>,
}

/// What `explain` knows of a page, and its Markdown copy.
#[derive(Serialize)]
pub struct Detail {
    page: PageReport,
    outcome: &'static str,
    chain: Vec<String>,
    lock: Option<&'static str>,
    /// The section that its `[page]` table names.
    moved_to: Option<String>,
    /// The page itself, and then the folders around it.
    holdable: Vec<Holdable>,
    copy: Option<Markdown>,
    copy_error: Option<String>,
}

/// A page or a folder that `exclude` may name.
#[derive(Serialize)]
struct Holdable {
    path: String,
    pages: usize,
    is_held_back: bool,
}

impl SiteView {
    pub fn of(plan: &Plan, config: &Config) -> Self {
        let tables = config.pages.keys().filter_map(|name| plan.page(name).ok());
        let with_tables: HashSet<String> = tables.map(|page| page.file).collect();
        let (warnings, notices) = (plan.warnings(), plan.notices());
        let unsure = warnings
            .iter()
            .chain(&notices)
            .filter(|it| it.code == "unsure");
        let unsure: HashSet<&String> = unsure.flat_map(|it| &it.files).collect();
        let row = |page: PageReport| {
            let has_table = with_tables.contains(&page.file);
            Row::of(has_table, unsure.contains(&page.file), page, config)
        };
        let has_full = config.full || config.section_edits().any(|(_, section)| section.full);
        let linked = [
            (plan.indexes().len() > 1).then_some("other indexes"),
            config.markdown.then_some("Markdown copies"),
            has_full.then_some("full-text files"),
        ];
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
            editions: plan.editions(),
            sections: plan.sections().to_vec(),
            unwritten: linked.into_iter().flatten().collect(),
            indexes: plan.indexes().map(index).collect(),
            pages: plan.pages().map(row).collect(),
            warnings,
            notices,
            withheld_by: (withholding.into_iter()).find_map(|(key, is_set)| is_set.then_some(key)),
        }
    }
}

/// llms.txt comes first, as the one that every agent reads.
pub fn largest(plan: &Plan) -> Vec<(String, String)> {
    let mut sizes = plan.sizes();
    sizes.sort_by_key(|it| (it.path != "llms.txt", std::cmp::Reverse(it.tokens)));
    let of_kind = |kind| (sizes.iter().filter(move |it| it.kind == kind)).take(SIZES_SHOWN);
    let row = |it: &FileSize| (it.path.clone(), rounded_tokens(it.tokens));
    let kinds = [FileKind::Index, FileKind::Full, FileKind::Markdown];
    kinds.into_iter().flat_map(of_kind).map(row).collect()
}

impl Markdown {
    fn of(text: &str, config: &Config) -> Self {
        let bom = if config.bom { "\u{feff}" } else { "" };
        Self {
            text: format!("{bom}{text}"),
            html: render::inert_html(text),
            tokens: rounded_tokens(estimate_tokens(text)),
        }
    }
}

impl Row {
    fn of(has_table: bool, is_unsure: bool, page: PageReport, config: &Config) -> Self {
        let glob = glob_of(&page.file);
        let is_kept = config.keep.contains(&glob);
        let is_by_hand = is_kept || has_table || config.exclude.contains(&glob);
        Self {
            is_kept,
            is_by_hand,
            doubt: page.runner_up.filter(|_| is_unsure && !is_by_hand),
            role: page.role,
            role_reason: page.role_reasons.first().copied(),
            lock: lock(&page, config),
            outcome: page.outcome(),
            reason: page.reason.map(|reason| reason.to_string()),
            source: page.source,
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

/// What would list a page that no tick can. `None` if its box works.
fn lock(page: &PageReport, config: &Config) -> Option<&'static str> {
    match page.reason? {
        Reason::Blocked => Some("To list it, change the rule or untick Obey robots.txt."),
        Reason::Noindex => Some("To list it, remove noindex or noai from the page."),
        Reason::Protected => Some("To list it, open it to the public."),
        Reason::Ignored => Some("To list it, remove that mark from the page."),
        Reason::OtherSite => Some("Its own site's index lists it."),
        Reason::Redirect => Some("A redirect has nothing to list."),
        Reason::Unreadable => Some("To list it, mend the file."),
        Reason::Excluded if !config.exclude.contains(&glob_of(&page.file)) => Some(
            "To list it, stop holding back its folder in its details, or change the glob or the source that holds it back.",
        ),
        _ => None,
    }
}

impl Detail {
    pub fn of(plan: &Plan, config: &Config, file: &str) -> Option<Self> {
        let pages: Vec<PageReport> = plan.pages().collect();
        // `Plan::page` would also try the name as a path on disk.
        let page = pages.iter().find(|page| page.file == file)?.clone();
        let holdable = |path: &str| Holdable {
            path: path.into(),
            pages: (pages.iter().filter(|page| page.file.starts_with(path))).count(),
            is_held_back: config.exclude.contains(&glob_of(path)),
        };
        let folders = file
            .rmatch_indices('/')
            .map(|(at, _)| holdable(&file[..=at]));
        let folders = folders.filter(|folder| folder.pages > 1 || folder.is_held_back);
        let table = table_name(plan, config, file).map(|name| &config.pages[name]);
        let copy = plan.markdown(file);
        Some(Self {
            chain: (plan.chain(file).ok()?.into_iter().map(String::from)).collect(),
            lock: lock(&page, config),
            outcome: page.outcome(),
            moved_to: table.and_then(|table| table.section.clone()),
            holdable: std::iter::once(holdable(file)).chain(folders).collect(),
            copy_error: copy.as_ref().err().map(ToString::to_string),
            copy: copy.ok().map(|text| Markdown::of(&text, config)),
            page,
        })
    }
}
