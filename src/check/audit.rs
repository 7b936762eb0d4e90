//! Judges the links of an index, and of those nested in it, against the site.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use url::Url;

use super::index::{Index, Link, read_index};
use super::targets::{Target, Targets};
use crate::access::{Hold, Rules};
use crate::config::safe_in_link;
use crate::diagnostics::finding::{Finding, Rule, Severity, quoted};
use crate::diagnostics::rules;
use crate::diagnostics::warning::Warning;
use crate::extract::{PageId, Redirect};
use crate::html::decode;
use crate::output::{Build, Files};
use crate::site::read_start;
use crate::util::limits;
use crate::util::paths::{ROOT_INDEX, name_of};

const CONFIGURED_FIX: &str = "llms.toml asks for this link. Correct or remove it there, or set allow = [\"dead-link\"] if the host serves it from outside the folder.";

#[derive(Default)]
pub struct Tally {
    pub findings: Vec<Finding>,
    pub indexes: Vec<String>,
    pub links: usize,
    pub links_elsewhere: usize,
}

pub fn audit(build: Build<'_>, access: &Rules, files: &Files, root: Index) -> Tally {
    let mut audit = Audit::new(build, access, files, Targets::new(build, files));
    if !root.has_summary {
        audit.report(
            &rules::MISSING_SUMMARY,
            ROOT_INDEX,
            "No summary says what the site is.",
        );
    }
    audit.judge_index(ROOT_INDEX, root);
    while let Some((name, real, is_certain)) = audit.waiting.pop_front() {
        audit.follow(&name, &real, is_certain);
    }
    for (page, exclusion) in build.outline.exclusions.iter().enumerate() {
        if exclusion.is_none() && !audit.is_linked[page] {
            let message = format!(
                "No index lists the page {}.",
                quoted(&build.site.pages[page].file)
            );
            audit.report(&rules::UNLISTED_PAGE, ROOT_INDEX, message);
        }
    }
    audit.tally
}

/// What is wrong with the links that llms.toml puts in the index that a build writes.
pub fn configured_link_warnings(build: Build<'_>, access: &Rules) -> Vec<Warning> {
    if build.settings.config.no_index || configured_links(build).is_empty() {
        return Vec::new();
    }
    let files = Files::new(build.settings);
    let mut audit = Audit::new(build, access, &files, Targets::after_build(build, &files));
    for planned in &build.outline.indexes {
        let (name, text) = (planned.path.as_str(), &planned.text);
        let mut index = read_index(name, text);
        (index.links).retain(|link| audit.configured.contains(&link.href));
        audit.judge_index(name, index);
    }
    let leads_nowhere = |finding: &Finding| {
        let is_unreachable =
            [rules::LOCAL_LINK.code, rules::OUTSIDE_BASE.code].contains(&finding.code);
        finding.fix == CONFIGURED_FIX && (finding.severity == Severity::Error || is_unreachable)
    };
    let findings = audit.tally.findings.into_iter().filter(leads_nowhere);
    let warning = |finding: Finding| Warning {
        code: finding.code,
        message: format!("{} {}", finding.message, finding.fix),
        files: Vec::new(),
    };
    findings.map(warning).collect()
}

struct Audit<'a> {
    build: Build<'a>,
    access: &'a Rules,
    targets: Targets<'a>,
    configured: HashSet<String>,
    /// By page.
    is_linked: Vec<bool>,
    /// By real path, so that neither links nor symlinks can loop.
    seen: HashSet<PathBuf>,
    /// Each file's name and real path, and whether it is sure to be meant as an index.
    waiting: VecDeque<(String, PathBuf, bool)>,
    tally: Tally,
}

impl<'a> Audit<'a> {
    fn new(build: Build<'a>, access: &'a Rules, files: &Files, targets: Targets<'a>) -> Self {
        Self {
            build,
            access,
            targets,
            configured: configured_links(build),
            is_linked: vec![false; build.site.pages.len()],
            seen: files.in_out(ROOT_INDEX).into_iter().collect(),
            waiting: VecDeque::new(),
            tally: Tally::default(),
        }
    }

    fn report(&mut self, rule: &Rule, file: &str, message: impl Into<String>) {
        self.tally.findings.push(rule.at(file, None, message));
    }

    /// Other tools put whole pages in files such as llms-small.txt, and those are no indexes.
    fn follow(&mut self, name: &str, real: &Path, is_certain: bool) {
        let is_mostly_links = |index: &Index| {
            let entries = index.links.iter().filter(|link| link.is_entry).count();
            entries > index.prose
        };
        match load_index(name, real) {
            Ok(index) if is_certain || is_mostly_links(&index) => self.judge_index(name, index),
            Err(finding) if is_certain => self.tally.findings.push(finding),
            _ => {}
        }
    }

    fn judge_index(&mut self, name: &str, index: Index) {
        self.tally.indexes.push(name.to_owned());
        self.tally.findings.extend(index.findings);
        self.tally.links += index.links.len();
        let most = self.build.settings.max_index_chars;
        if index.chars > most {
            let message = format!(
                "The index has {} characters, and readers may stop after {most}.",
                index.chars
            );
            self.report(&rules::SIZE, name, message);
        }
        if !index.links.iter().any(|link| link.is_entry) {
            self.report(&rules::NO_LINKS, name, "No section lists a link.");
        }
        let own_url = || Url::parse(&self.build.site.addresses.base.join(name)).ok();
        let start = index.base.or_else(own_url);
        let mut first_lines = HashMap::default();
        for link in &index.links {
            let at = |rule: &Rule, fault: &str| {
                rule.at(
                    name,
                    Some(link.line),
                    format!("The link to {} {fault}.", quoted(&link.href)),
                )
            };
            let url = match Url::options().base_url(start.as_ref()).parse(&link.href) {
                Ok(url) if !link.href.trim().is_empty() => url,
                _ => {
                    let finding = at(&rules::BAD_URL, "is no valid URL");
                    self.push(finding, link);
                    continue;
                }
            };
            let target = self.targets.of(&url);
            let refusal = self.refusal_of_file(&url);
            let identity = match target {
                Target::Page(page) => format!("{page} {:?} {:?}", url.query(), url.fragment()),
                _ => url.into(),
            };
            if link.is_entry {
                match first_lines.get(&identity) {
                    Some(first) => self.push(
                        at(&rules::DUPLICATE_LINK, &format!("repeats line {first}")),
                        link,
                    ),
                    None => _ = first_lines.insert(identity, link.line),
                }
            }
            if let Some((rule, fault)) = self.judge_target(target, link).or(refusal) {
                self.push(at(rule, &fault), link);
            }
        }
    }

    /// A link that llms.toml asks for is mended there, and not by building again.
    fn push(&mut self, mut finding: Finding, link: &Link) {
        if self.configured.contains(&link.href) {
            finding.fix = CONFIGURED_FIX;
        }
        self.tally.findings.push(finding);
    }

    /// The fault, in words that follow "the link".
    fn judge_target(&mut self, target: Target, link: &Link) -> Option<(&'static Rule, String)> {
        let (rule, fault) = match target {
            Target::Page(page) => return self.judge_page(page),
            Target::File(path, real) => {
                let name = name_of(&path);
                let is_certain = name == ROOT_INDEX || link.text.ends_with("(llms.txt)");
                let may_be_index =
                    name.starts_with("llms") && name.ends_with(".txt") && !name.contains("full");
                if may_be_index && self.seen.insert(real.clone()) {
                    self.waiting.push_back((path, real, is_certain));
                }
                return None;
            }
            Target::Planned => return None,
            Target::Elsewhere => {
                self.tally.links_elsewhere += 1;
                return None;
            }
            Target::Missing => (&rules::DEAD_LINK, "leads to no file of the site"),
            Target::OrphanCopy => (
                &rules::ORPHAN_COPY,
                "leads to a copy of a page that is gone",
            ),
            Target::OutsideBase => (&rules::OUTSIDE_BASE, "lacks the base URL's path"),
            Target::Local => (
                &rules::LOCAL_LINK,
                "leads to a development server or a private address",
            ),
        };
        Some((rule, fault.to_owned()))
    }

    /// A host may refuse a copy or an index though it serves the page.
    fn refusal_of_file(&self, url: &Url) -> Option<(&'static Rule, String)> {
        let path = self.build.site.addresses.base.path_under(url)?;
        let path = Some(path).filter(|path| path.ends_with(".md") || path.ends_with(".txt"))?;
        let hold = self
            .access
            .closing_rule(&path)
            .filter(Hold::is_sure_refusal)?;
        let fault = format!("leads to a file that is closed to the public. {hold}");
        Some((&rules::PROTECTED_LINK, fault))
    }

    fn judge_page(&mut self, id: PageId) -> Option<(&'static Rule, String)> {
        let site = self.build.site;
        let reached = site.after_redirects(id);
        let left_out = self.build.outline.exclusions[reached].as_ref();
        self.is_linked[left_out
            .and_then(|left_out| left_out.original)
            .unwrap_or(reached)] = true;
        let holds = &self.build.outline.access.holds;
        if let Some(hold) = holds[id].as_ref().or(holds[reached].as_ref()) {
            return Some(judge_hold(hold.cause()));
        }
        let fault = match site.pages[id].facts.redirect? {
            Redirect::To(_) => format!("redirects to {}", site.url(reached)),
            Redirect::Elsewhere => "redirects to no page of this site".into(),
        };
        Some((&rules::REDIRECT_LINK, fault))
    }
}

fn judge_hold(hold: &Hold) -> (&'static Rule, String) {
    match hold {
        _ if hold.is_noindex_or_noai() => {
            let fault = "leads to a page that asks not to be indexed";
            (&rules::NOINDEX_LINK, fault.into())
        }
        Hold::Host { .. } | Hold::PasswordPrompt | Hold::Paywall => {
            let fault = format!("leads to a page that is closed to the public. {hold}");
            (&rules::PROTECTED_LINK, fault)
        }
        Hold::Robots(rule) | Hold::RobotsForAi(rule, _) => {
            let (line, text) = (rule.line, quoted(&rule.text));
            let fault = format!("is blocked by line {line} of robots.txt, {text}");
            (&rules::BLOCKED_LINK, fault)
        }
        _ => {
            let fault = format!("leads to a page that is held back. {hold}");
            (&rules::HELD_BACK_LINK, fault)
        }
    }
}

/// The links that `intro` and the `[[section]]` tables put in an index, as they stand there.
fn configured_links(build: Build<'_>) -> HashSet<String> {
    let config = &build.settings.config;
    let base = build.site.addresses.base.url();
    let written = config
        .sections
        .iter()
        .flat_map(|section| &section.links)
        .map(|link| link.url.trim());
    let in_sections = written
        .flat_map(|url| [url, url.trim_start_matches('/')])
        .filter_map(|url| Some(safe_in_link(base.join(url).ok()?.as_str()).into_owned()));
    let intros = config.editions.values().flat_map(|edition| &edition.intro);
    let in_intro =
        (config.intro.iter().chain(intros)).flat_map(|it| read_index(ROOT_INDEX, it).links);
    in_sections.chain(in_intro.map(|link| link.href)).collect()
}

/// Reads the index called `name`, whose real path is `real`.
pub fn load_index(name: &str, real: &Path) -> Result<Index, Finding> {
    let unreadable = |message| rules::UNREADABLE_INDEX.at(name, None, message);
    let bytes = read_start(real, limits::PAGE_BYTES + 1)
        .map_err(|error| unreadable(format!("The file cannot be read: {error}.")))?;
    if bytes.len() > limits::PAGE_BYTES {
        return Err(unreadable(format!(
            "The file is past {}.",
            limits::Limit::PageBytes
        )));
    }
    let text = decode(&bytes).text;
    let mut index = read_index(name, &text);
    if !bytes.ends_with(text.as_bytes()) {
        let message = "The file is not UTF-8, which is what its readers expect.";
        index.findings.push(rules::ENCODING.at(name, None, message));
    }
    Ok(index)
}
