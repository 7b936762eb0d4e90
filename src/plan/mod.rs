//! The whole job, from settings to files. Every command is a view of one [`Plan`].

mod check;
mod diagnostics;
mod diff;
mod earlier;
mod host_limits;
mod import;
mod left_out;
mod page_report;
mod sections;
mod sections_note;
mod sizes;
mod starter;

use std::collections::BTreeMap;
use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use check::{Checked, check};
pub use earlier::PageChanges;
pub use import::Imported;
pub use page_report::PageReport;
pub use sections::Edition;
pub use sizes::FileSize;

use crate::access::{self, Hold};
use crate::config::{BaseUrl, Config, Host, Settings};
use crate::curate::{LeftOut, Outline, Reason, curate};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::progress::{Observer, Progress};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::index::TopSection;
use crate::output::full::{self, Full};
use crate::output::hosts::{self, HostRules, Layout};
use crate::output::{self, Build, Drafts, Outcome, PageText, Writer, Written};
use crate::site::{OpenPage, Site};

/// Several steps recurse once for each level of a page's nesting.
const STACK_BYTES: usize = 16 * 1024 * 1024;

/// A site that has been read and curated. Nothing is written until [`Plan::write`].
#[derive(Debug)]
pub struct Plan {
    settings: Settings,
    site: Site,
    rules: access::Rules,
    outline: Outline,
    full: Vec<Full>,
    drafts: Drafts,
    pool: ThreadPool,
}

impl Plan {
    /// Reads the site that `config` names, and decides what its indexes will say.
    pub fn new(config: &Config) -> Result<Self> {
        Self::with_progress(config, |_| {})
    }

    /// Like [`Plan::new`], and calls `observer` from worker threads after each page.
    pub fn with_progress(config: &Config, observer: impl Fn(Progress) + Sync) -> Result<Self> {
        Self::read(config, &observer, false)
    }

    /// Like [`Plan::with_progress`], and drafts the Markdown while it has each page open, so that
    /// [`Plan::write`] need not parse them again. Until then, [`Plan::indexes`] may lack the sizes
    /// of the full files.
    pub fn for_writing(config: &Config, observer: impl Fn(Progress) + Sync) -> Result<Self> {
        Self::read(config, &observer, !config.stdout)
    }

    fn read(config: &Config, observer: Observer<'_>, is_for_writing: bool) -> Result<Self> {
        let settings = Settings::new(config)?;
        let pool = thread_pool(config)?;
        let drafts = Drafts::default();
        let wants_text = settings.wants_full_files() || (is_for_writing && config.markdown);
        let visit = |page: OpenPage<'_>| {
            if wants_text {
                drafts.offer(page)
            }
        };
        let mut site = pool.install(|| Site::read(&settings, observer, &visit))?;
        let rules = pool.install(|| access::Rules::read(&mut site, &settings))?;
        let outline = pool.install(|| curate(&site, &rules, &settings))?;
        let mut plan = Self {
            settings,
            site,
            rules,
            outline,
            full: Vec::new(),
            drafts,
            pool,
        };
        plan.plan_full_files(!is_for_writing);
        Ok(plan)
    }

    /// Takes other settings, and decides again. The site is read again only if they change what a
    /// page says or who may read it: the folder, the base URL, the selectors, or the settings
    /// for robots, noindex, drafts and sources.
    ///
    /// After an error the plan is as it was.
    pub fn revise(&mut self, config: &Config) -> Result<()> {
        let settings = Settings::new(config)?;
        if !settings.reads_as(&self.settings) {
            *self = Self::new(config)?;
            return Ok(());
        }
        self.outline = self.curate(&settings)?;
        self.site.dir.clone_from(&settings.dir);
        self.settings = settings;
        self.plan_full_files(true);
        Ok(())
    }

    /// Writes the indexes and all else that the settings ask for, and removes what earlier runs
    /// wrote and this one does not. Under `dry_run` it only reports what it would do.
    ///
    /// A page that can no longer be read is left out, so the plan itself may change. If the
    /// run is refused, it still removes its files that hold a page which is no longer listed.
    pub fn write(&mut self) -> Result<Written> {
        self.write_with_progress(|_| {})
    }

    /// Like [`Plan::write`], and calls `observer` from worker threads after each page.
    pub fn write_with_progress(&mut self, observer: impl Fn(Progress) + Sync) -> Result<Written> {
        let written = output::remove_published_config(&self.settings).and_then(|removed| {
            let mut written = self.write_outputs(&observer)?;
            written.files.extend(removed);
            written.files.sort_by(|a, b| a.path.cmp(&b.path));
            Ok(written)
        });
        if written
            .as_ref()
            .is_err_and(|error| error.kind() != ErrorKind::Io)
        {
            self.pool.install(|| output::withdraw(self.build()))?;
        }
        written
    }

    fn write_outputs(&mut self, observer: Observer<'_>) -> Result<Written> {
        loop {
            self.ensure_not_empty()?;
            diagnostics::ensure_outputs_are_served(self)?;
            let write = || Writer::write(self.build(), &self.full, &self.drafts, observer);
            match self.pool.install(write)? {
                Outcome::Done(mut written, sizes) => {
                    self.note_sizes(sizes.into_iter().map(Some));
                    written.warnings = self.settings.config.without_allowed(written.warnings);
                    return Ok(written);
                }
                Outcome::Lost(pages) => pages
                    .into_iter()
                    .for_each(|(page, fault)| self.site.pages[page].fault = Some(fault)),
            }
            self.outline = self.curate(&self.settings)?;
            self.plan_full_files(false);
        }
    }

    fn build(&self) -> Build<'_> {
        Build {
            site: &self.site,
            settings: &self.settings,
            outline: &self.outline,
        }
    }

    /// The site's folder.
    pub fn dir(&self) -> &Path {
        &self.settings.dir
    }

    /// The folder that is written to.
    pub fn out(&self) -> &Path {
        &self.settings.out
    }

    /// The base URL, with its last slash.
    pub fn base_url(&self) -> &str {
        self.site.addresses.base.as_str()
    }

    /// Where the base URL came from, in words that follow "from".
    pub fn base_source(&self) -> &str {
        &self.site.base_source
    }

    /// The path and the text of each index, llms.txt first. There is none if no page is listed.
    /// A byte order mark is added only when writing.
    pub fn indexes(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.outline
            .indexes
            .iter()
            .map(|index| (index.path.as_str(), index.text.as_str()))
    }

    /// Every page, listed or not, sorted by file.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = PageReport> {
        self.site.ids().map(|page| PageReport::of(self, page))
    }

    /// The [`PageReport::reason`] of each page that is not listed. Quicker than [`Plan::pages`].
    pub fn reasons(&self) -> impl Iterator<Item = Reason> {
        self.outline
            .exclusions
            .iter()
            .flatten()
            .map(|left_out| left_out.reason)
    }

    /// The title and the summary of llms.txt, as plain text. `None` if no page is listed.
    pub fn opening(&self) -> Option<(&str, Option<&str>)> {
        let root = self.outline.edition_files.first()?;
        Some((&root.title, root.summary.as_deref()))
    }

    /// The sections of each language's and version's top index, in order, dropped ones included.
    pub fn sections(&self) -> &[TopSection] {
        &self.outline.sections
    }

    /// One page, named by its file, its path or its URL.
    pub fn page(&self, name: &str) -> Result<PageReport> {
        Ok(PageReport::of(self, self.find(name)?))
    }

    /// The files on a shortest chain of links from the home page to a page, both included.
    /// Empty if no link leads to it.
    pub fn chain(&self, name: &str) -> Result<Vec<&str>> {
        let pages = &self.site.pages;
        let last = Some(self.find(name)?).filter(|&page| pages[page].reach.is_some());
        let back = std::iter::successors(last, |&page| pages[page].reach?.via);
        let mut chain: Vec<&str> = back.map(|page| pages[page].file.as_str()).collect();
        chain.reverse();
        Ok(chain)
    }

    /// A page's Markdown copy, as `markdown` would write it. The page need not be listed.
    pub fn markdown(&self, name: &str) -> Result<String> {
        let (page, site, outline) = (self.find(name)?, &self.site, &self.outline);
        let read = || PageText::read(site, outline, page, true);
        let text = self.pool.install(read).map_err(|fault| {
            let (cause, fix) = (
                format!("this page {fault}"),
                "Fix the page, or name it in `exclude`.",
            );
            Error::new(ErrorKind::Io, cause, fix).in_file(self.dir().join(&site.pages[page].file))
        })?;
        let index = output::index_url(site, &self.settings, outline, page);
        Ok(text.as_copy("", &index).0)
    }

    /// The warnings from reading and curating the site, one for each cause.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.outline.warnings.clone();
        warnings.extend(diagnostics::warnings(self));
        warnings.extend(crate::check::configured_link_warnings(
            self.build(),
            &self.rules,
        ));
        if self.outline.indexes.is_empty() && self.settings.config.allow_empty {
            warnings.push(Warning::new(
                Code::NothingListed,
                format!("Wrote no index, as {}", self.why_empty()),
            ));
        }
        warnings.retain(|it| !it.is_notice());
        [
            self.reading_warnings(),
            self.settings.config.without_allowed(warnings),
        ]
        .concat()
    }

    /// What the owner should know, though nothing is wrong with the result.
    pub fn notices(&self) -> Vec<Warning> {
        let mut notices = [
            &self.site.warnings(),
            self.rules.warnings(),
            &self.outline.warnings,
        ]
        .concat();
        notices.extend(full::budget_notice(self.build(), &self.full));
        notices.retain(Warning::is_notice);
        self.settings.config.without_allowed(notices)
    }

    fn reading_warnings(&self) -> Vec<Warning> {
        let config = &self.settings.config;
        let legacy = config.file.iter().filter(|_| config.is_legacy).map(|file| {
            let message = "is not Unicode, so it was read as Windows-1252. Save it as UTF-8.";
            Warning::new(Code::ConfigCharset, format!("{} {message}", file.display()))
        });
        let warnings =
            (legacy.chain(self.site.warnings())).chain(self.rules.warnings().iter().cloned());
        config.without_allowed(warnings.filter(|it| !it.is_notice()).collect())
    }

    /// Which project was read and how many pages were matched to its sources, in a line for people.
    pub fn sources_note(&self) -> Option<&str> {
        self.site.declared.note.as_deref()
    }

    /// Fails if no page is listed, unless `allow_empty` is set.
    pub fn ensure_not_empty(&self) -> Result<()> {
        if !self.outline.indexes.is_empty() || self.settings.config.allow_empty {
            return Ok(());
        }
        let is_blocked = |hold: &Hold| matches!(hold, Hold::Robots(_));
        let fix = match self.outline.access.holds.iter().flatten().any(is_blocked) {
            _ if diagnostics::is_mostly_noindex(self) => diagnostics::DEVELOPMENT_BUILD,
            true => {
                "Change the rule, or pass --no-robots. For a preview deploy that blocks everything, pass --allow-empty."
            }
            false => {
                "`llmsgen explain PAGE` tells more, and `keep` in llms.toml forces pages in. Pass --allow-empty to make this a warning."
            }
        };
        Err(Error::new(ErrorKind::NothingToList, self.why_empty(), fix).in_file(self.dir()))
    }

    /// The outline that the site, as it was read, has under these settings.
    fn curate(&self, settings: &Settings) -> Result<Outline> {
        (self.pool).install(|| curate(&self.site, &self.rules, settings))
    }

    fn why_empty(&self) -> String {
        let mut reasons: BTreeMap<Reason, (usize, PageId, &LeftOut)> = BTreeMap::new();
        for (page, exclusion) in self.outline.exclusions.iter().enumerate() {
            if let Some(left_out) = exclusion {
                reasons
                    .entry(left_out.reason)
                    .or_insert((0, page, left_out))
                    .0 += 1;
            }
        }
        let lines = reasons.iter().map(|(reason, (count, page, left_out))| {
            format!(
                "\n  {count} {reason}, such as {}: {}.",
                self.site.pages[*page].file, left_out.why
            )
        });
        format!("no page is left to list.{}", lines.collect::<String>())
    }

    fn find(&self, name: &str) -> Result<PageId> {
        self.site.find(name).ok_or_else(|| {
            let nearest = self
                .site
                .pages
                .iter()
                .min_by_key(|page| strsim::levenshtein(name, &page.file));
            let example = nearest.map_or("index.html", |page| &page.file);
            let fix = format!("Name a page by its URL or by its file, such as {example}.");
            let cause = format!("the site has no page \"{name}\"");
            Error::new(ErrorKind::NoSuchPage, cause, fix).in_file(self.dir())
        })
    }
}

/// Removes all that llmsgen wrote: indexes, copies, discovery links, host rules and the manifest.
/// A file that was edited since is kept.
pub fn clean(config: &Config) -> Result<Written> {
    let out = match &config.out {
        Some(out) => out.clone(),
        None => Settings::new(config)?.out,
    };
    let base = (config.base_url.as_deref()).and_then(|url| BaseUrl::parse(url).ok());
    let clean = || output::clean(&out, base.as_ref(), config.dry_run);
    let mut removed = thread_pool(config)?.install(clean)?;
    removed.warnings = config.without_allowed(removed.warnings);
    Ok(removed)
}

/// The rules that make `host` serve the site's Markdown copies, whether or not `config` asks for copies.
pub fn host_rules(host: Host, config: &Config) -> Result<HostRules> {
    if let Some(answer) = hosts::without_rules(host) {
        return Ok(answer);
    }
    let plan = Plan::new(&Config {
        markdown: true,
        host: Some(host).filter(|host| matches!(host, Host::Netlify | Host::Cloudflare)),
        ..config.clone()
    })?;
    plan.ensure_not_empty()?;
    let layout = Layout::new(&plan.site, &plan.settings, &plan.outline);
    let mut rules = hosts::to_install(host, &layout);
    rules.warnings = config.without_allowed(rules.warnings);
    Ok(rules)
}

fn thread_pool(config: &Config) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(config.threads.unwrap_or(0))
        .stack_size(STACK_BYTES)
        .build();
    pool.map_err(|error| {
        let cause = format!("cannot start threads: {error}");
        Error::new(ErrorKind::Io, cause, "Ask for fewer with --threads.")
    })
}
