//! Checked settings: what a [`Config`] means.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use super::file::nearest;
use super::{BaseUrl, Config, Globs, Host, SectionEdit, folded, without_password};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::warning::all_codes;
use crate::html::Selector;
use crate::text::one_line;

/// Where generators put their output, in the order tried.
const USUAL_FOLDERS: [&str; 6] = ["public", "_site", "dist", "build", "site", "book"];
const DEFAULT_INDEX_CHARS: usize = 50_000;
const DEFAULT_FULL_BYTES: usize = 20_000_000;
/// Below this, a header and a few links no longer fit.
const LEAST_SIZE: usize = 1000;
const MOST_THREADS: usize = 512;

#[derive(Debug)]
pub struct Settings {
    pub config: Config,
    pub dir: PathBuf,
    pub out: PathBuf,
    /// Whether `out` is the site's own folder.
    pub is_in_place: bool,
    pub base_url: Option<BaseUrl>,
    pub include: Globs,
    pub exclude: Globs,
    pub keep: Globs,
    pub full_exclude: Globs,
    /// The `include` globs of each `[[section]]`.
    pub section_globs: Vec<Globs>,
    /// The `pages` globs of each of [`Config::section_edits`].
    pub anchor_globs: Vec<Globs>,
    pub content_selector: Option<Selector>,
    pub drop_selectors: Vec<Selector>,
    pub button_selector: Option<Selector>,
    pub max_index_chars: usize,
    pub full_max_bytes: usize,
}

impl Settings {
    pub fn new(config: &Config) -> Result<Self> {
        check_range("max_pages", config.max_pages, 1, usize::MAX)?;
        check_range("threads", config.threads, 1, MOST_THREADS)?;
        let sizes = [
            ("max_index_chars", config.max_index_chars),
            ("full_max_bytes", config.full_max_bytes),
            ("full_max_tokens", config.full_max_tokens),
        ];
        for (key, size) in sizes {
            check_range(key, size, LEAST_SIZE, usize::MAX)?;
        }
        check_codes(&config.allow)?;
        check_host(config.host)?;
        check_sections(config)?;
        check_intro(config.intro.as_deref().unwrap_or(""))?;
        let base_url = config.base_url.as_deref().map(parse_base_url).transpose()?;
        let dir = site_folder(config)?;
        let section_globs = config.sections.iter().map(|section| {
            Globs::new(
                &format!("include of section \"{}\"", section.name),
                &section.include,
            )
        });
        let anchor_globs = (config.section_edits())
            .map(|(name, edit)| Globs::new(&format!("pages of section \"{name}\""), &edit.pages));
        let drop_selectors = config
            .drop_selectors
            .iter()
            .map(|text| selector("drop_selectors", text));
        let out = config.out.clone().unwrap_or_else(|| dir.clone());
        let is_in_place = is_same_folder(&out, &dir);
        check_page_edits(config, is_in_place)?;
        Ok(Self {
            out,
            is_in_place,
            dir,
            base_url,
            include: Globs::new("include", &config.include)?,
            exclude: Globs::new("exclude", &config.exclude)?,
            keep: Globs::new("keep", &config.keep)?,
            full_exclude: Globs::new("full_exclude", &config.full_exclude)?,
            section_globs: section_globs.collect::<Result<_>>()?,
            anchor_globs: anchor_globs.collect::<Result<_>>()?,
            content_selector: config
                .content_selector
                .as_deref()
                .map(|text| selector("content_selector", text))
                .transpose()?,
            drop_selectors: drop_selectors.collect::<Result<_>>()?,
            button_selector: (config.button.selector.as_deref())
                .map(|text| selector("button.selector", text))
                .transpose()?,
            max_index_chars: config.max_index_chars.unwrap_or(DEFAULT_INDEX_CHARS),
            full_max_bytes: config.full_max_bytes.unwrap_or(DEFAULT_FULL_BYTES),
            config: config.clone(),
        })
    }

    /// Whether a site that was read under `other` is the same under these.
    pub fn reads_as(&self, other: &Self) -> bool {
        let (a, b) = (&self.config, &other.config);
        is_same_folder(&self.dir, &other.dir)
            && (&a.base_url, &a.user_agent) == (&b.base_url, &b.user_agent)
            && (&a.content_selector, &a.drop_selectors) == (&b.content_selector, &b.drop_selectors)
            && (a.list_noindex, &a.out, a.host) == (b.list_noindex, &b.out, b.host)
            && (a.list_drafts, a.no_sources) == (b.list_drafts, b.no_sources)
            && (a.no_robots, a.allow_empty, a.threads) == (b.no_robots, b.allow_empty, b.threads)
    }

    /// Whether llms-full.txt is wanted, and holds this listed page.
    pub fn is_in_full(&self, file: &str) -> bool {
        self.config.full && self.full_exclude.first_match(file).is_none()
    }

    /// Whether any output holds the text of pages.
    pub fn wants_text(&self) -> bool {
        self.config.markdown || self.wants_full_files()
    }

    pub fn wants_full_files(&self) -> bool {
        self.config.full || self.config.section_edits().any(|(_, edit)| edit.full)
    }

    /// All but `exclude`.
    pub fn choosing_globs(&self) -> impl Iterator<Item = &Globs> {
        [&self.include, &self.keep, &self.full_exclude]
            .into_iter()
            .chain(&self.section_globs)
    }
}

fn is_same_folder(a: &Path, b: &Path) -> bool {
    a == b
        || a.canonicalize()
            .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

fn invalid(cause: String, fix: impl Into<String>) -> Error {
    Error::new(ErrorKind::Config, cause, fix)
}

fn parse_base_url(text: &str) -> Result<BaseUrl> {
    BaseUrl::parse(text).map_err(|fault| {
        invalid(
            format!("the base URL \"{}\" {fault}", without_password(text)),
            "Give --base-url, or base_url in llms.toml, the site's whole address, such as https://example.org/docs/.",
        )
    })
}

fn check_range(key: &str, value: Option<usize>, least: usize, most: usize) -> Result<()> {
    let (value, fix) = match value {
        Some(value) if value < least => (value, format!("Make it {least} or more.")),
        Some(value) if value > most => (value, format!("Make it {most} or less.")),
        _ => return Ok(()),
    };
    Err(invalid(format!("`{key}` is {value}"), fix))
}

fn check_codes(allowed: &[String]) -> Result<()> {
    let codes: Vec<&str> = all_codes().collect();
    match allowed.iter().find(|code| !codes.contains(&code.as_str())) {
        Some(code) => Err(invalid(
            format!("`allow` holds the unknown code `{code}`"),
            format!(
                "Did you mean `{}`? docs/check.md lists every code.",
                nearest(code, &codes)
            ),
        )),
        None => Ok(()),
    }
}

fn check_page_edits(config: &Config, is_in_place: bool) -> Result<()> {
    let flags = [
        ("--inject", config.inject),
        ("--inject-hint", config.inject_hint),
        ("--copy-button", config.copy_button),
    ];
    match flags.into_iter().find(|(_, is_on)| *is_on) {
        Some((flag, _)) if !is_in_place => Err(invalid(
            format!("{flag} edits the site's own pages, so it cannot go with --out"),
            "Remove one of them, or copy the site first and build in the copy.",
        )),
        _ if config.copy_button && !config.markdown => Err(invalid(
            "--copy-button offers each page's Markdown copy, and none is written".to_owned(),
            "Add --markdown.",
        )),
        _ => Ok(()),
    }
}

fn check_host(host: Option<Host>) -> Result<()> {
    let name = match host {
        None | Some(Host::Netlify | Host::Cloudflare | Host::Apache) => return Ok(()),
        Some(host) => host,
    };
    Err(invalid(
        format!("`host` is {name}, which reads no such rules from the published folder"),
        format!(
            "Remove it, and run `llmsgen host {name}` once. A build writes rules for netlify, cloudflare and apache."
        ),
    ))
}

fn check_section_edits(edits: &BTreeMap<String, SectionEdit>) -> Result<()> {
    let mut names = BTreeSet::new();
    for (detected, edit) in edits {
        let table = format!("[detected.\"{detected}\"]");
        if edit.name.as_deref().map(one_line).as_deref() == Some("") {
            let fix = "Give it the text of the heading, or set drop = true.";
            return Err(invalid(format!("{table} has an empty name"), fix));
        }
        if !names.insert(folded(detected)) {
            let cause = format!("{table} is there twice, as capitals and spacing do not count");
            return Err(invalid(cause, "Join the two tables."));
        }
    }
    Ok(())
}

fn check_sections(config: &Config) -> Result<()> {
    check_section_edits(&config.detected)?;
    for edition in config.editions.values() {
        check_section_edits(&edition.detected)?;
        check_intro(edition.intro.as_deref().unwrap_or(""))?;
    }
    for section in &config.sections {
        if section.name.trim().is_empty() {
            return Err(invalid(
                "a [[section]] has an empty name".into(),
                "Give it the text of its heading.",
            ));
        }
        if section
            .links
            .iter()
            .any(|link| link.title.trim().is_empty() || link.url.trim().is_empty())
        {
            let cause = format!(
                "a link of section \"{}\" has an empty title or url",
                section.name
            );
            return Err(invalid(cause, "Give each link both."));
        }
    }
    Ok(())
}

/// A heading would open a section, and an unclosed fence or comment would swallow the real ones.
pub fn check_intro(intro: &str) -> Result<()> {
    let probe = format!("{intro}\n\n## After\n");
    let headings = Parser::new(&probe)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })));
    let starts: Vec<usize> = headings.map(|(_, range)| range.start).collect();
    if starts == [intro.len() + 2] && !intro.lines().any(|line| line.starts_with("##")) {
        return Ok(());
    }
    let cause =
        "`intro` holds a heading or an unclosed block, which would break the index's structure";
    Err(invalid(
        cause.into(),
        "Keep it to paragraphs and lists, and use [[section]] for sections.",
    ))
}

fn selector(key: &str, text: &str) -> Result<Selector> {
    Selector::parse(text).map_err(|fault| {
        invalid(
            format!("`{key}` holds a CSS selector that cannot be used, \"{text}\": {fault}"),
            "Write selectors such as \"main .post\" or \"#sidebar\".",
        )
    })
}

fn site_folder(config: &Config) -> Result<PathBuf> {
    let no_site = |cause: String| {
        Error::new(
            ErrorKind::NoSite,
            cause,
            "Build the site first, then name its output folder: llmsgen build ./public",
        )
    };
    match &config.dir {
        Some(dir) if dir.is_dir() => Ok(dir.clone()),
        Some(dir) if dir.exists() => {
            Err(no_site("this is a file, not a folder".into()).in_file(dir))
        }
        Some(dir) => Err(no_site("there is no such folder".into()).in_file(dir)),
        None => find_site_folder().ok_or_else(|| {
            no_site(format!(
                "found none of the folders {} here",
                USUAL_FOLDERS.join(", ")
            ))
        }),
    }
}

/// In Astro and Vite projects `public` holds only assets, so a folder with a home page wins.
fn find_site_folder() -> Option<PathBuf> {
    let folders = || {
        USUAL_FOLDERS
            .iter()
            .map(Path::new)
            .filter(|folder| folder.is_dir())
    };
    let with_home = folders()
        .flat_map(|folder| [folder.to_owned(), folder.join("html")])
        .find(|folder| folder.join("index.html").is_file());
    with_home.or_else(|| folders().next().map(Path::to_owned))
}
