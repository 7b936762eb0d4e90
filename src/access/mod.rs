//! Decides which pages may be published, from every kind of rule: the host's, robots.txt, the
//! page's own tags, its source, the owner's `exclude`, and whether anything leads to the page.

mod agents;
mod crawlers;
mod excerpts;
mod exclude_patterns;
mod hold;
mod hosts;
mod inner_sites;
mod notices;
mod robots;
mod sources;
mod tags;
mod twins;
mod vouching;

use rayon::prelude::*;

pub use excerpts::Excerpts;
pub use hold::Hold;
pub use hosts::{Effect, PathPattern, block};
#[cfg(fuzzing)]
pub use robots::Robots;
pub use robots::Rule;
pub use vouching::Voucher;

use crate::config::{BaseUrl, Settings};
use crate::diagnostics::error::Result;
use crate::diagnostics::warning::Warning;
use crate::extract::{PageId, Redirect, Refusal};
use crate::site::Site;
use agents::Agents;
use crawlers::Crawlers;
use exclude_patterns::ExcludePatterns;
use hosts::{Finding, Hosts, Truth};
use tags::Tags;

/// The rules that come with a site, and what they say of each page.
#[derive(Debug)]
pub struct Rules {
    crawlers: Crawlers,
    hosts: Hosts,
    /// By page, every rule that holds it back, the gravest first.
    holds: Vec<Vec<Hold>>,
    vouchers: Vec<Option<Voucher>>,
    warnings: Vec<Warning>,
}

/// Which pages may be published under some settings.
#[derive(Debug)]
pub struct Access {
    /// By page: what holds it back. Nothing of such a page may reach any output.
    pub holds: Vec<Option<Hold>>,
    /// By page: what shows that it is meant for the public. `None` for a draft or a deleted page.
    pub vouchers: Vec<Option<Voucher>>,
    /// By document: whether no rule of any kind touches it.
    pub open_documents: Vec<bool>,
    /// By inner site: whether its index may be linked to.
    pub open_inner_sites: Vec<bool>,
    /// The redirect stubs that `exclude` names, sorted. They hold no page back.
    pub excluded_stubs: Vec<PageId>,
    pub excerpts: Excerpts,
    pub warnings: Vec<Warning>,
}

impl Rules {
    /// Also gives the site's pages their depths, as the links of a closed page are not followed.
    pub fn read(site: &mut Site, settings: &Settings) -> Result<Self> {
        let config = &settings.config;
        let agents = Agents::new(config.user_agent.as_deref());
        let paths = site.addresses.bases().iter().map(BaseUrl::plain_path);
        let mut prefixes: Vec<String> = paths.chain(["/"]).map(str::to_owned).collect();
        prefixes.dedup();
        let mut rules = Self {
            hosts: Hosts::read(site, &prefixes, &agents, config.host)?,
            crawlers: Crawlers::new(site, prefixes, &agents, !config.no_robots),
            holds: Vec::new(),
            vouchers: Vec::new(),
            warnings: Vec::new(),
        };
        rules.follow_home_redirect(site);
        let by_rules = |page| rules.holds_by_files(site, page, !config.list_noindex);
        rules.holds = site.ids().into_par_iter().map(by_rules).collect();
        for (page, holds) in rules.holds.iter_mut().enumerate() {
            holds.extend(sources::hold(site, page, config.list_drafts));
        }
        for (page, holds) in site.pages.iter_mut().zip(&rules.holds) {
            page.is_closed = holds.iter().any(Hold::closes);
        }
        site.measure_depths();

        let tags = Tags::new(site, &agents, !config.list_noindex);
        for (page, holds) in site.pages.iter().zip(&mut rules.holds) {
            holds.extend(tags.hold(page));
        }
        rules.vouchers = vouching::by_site(site, |page| !rules.holds[page].is_empty());
        rules.warnings = rules.crawlers.warnings();
        rules.warnings.extend(tags.notice());
        rules.warnings.extend(sources::notice(site, &rules.holds));
        (rules.warnings).extend(notices::site_wide(&rules.hosts, !config.list_noindex));
        Ok(rules)
    }

    pub fn apply(&self, site: &Site, settings: &Settings) -> Access {
        let patterns = ExcludePatterns::new(site, settings);
        let hold = |id: PageId| {
            let page = &site.pages[id];
            let is_kept = || settings.keep.first_match(&page.file).is_some();
            let mut holds = self.holds[id].iter();
            let by_rule = holds.find(|hold| hold.is_certain() || !is_kept());
            by_rule.cloned().or_else(|| patterns.hold(page))
        };
        let mut holds: Vec<Option<Hold>> = site.ids().into_par_iter().map(hold).collect();
        twins::hold_back(site, &settings.keep, &mut holds);
        let mut warnings = patterns.warnings();
        warnings.extend(notices::doubts(site, &holds, &patterns));
        let is_excluded = |file: &str| patterns.pattern_for(file).is_some();
        let is_barred = |file: &str| is_excluded(file) || self.crawlers.refuse_file(file);
        let is_open = |file: &str| !is_barred(file) && self.hosts.findings(file, file).is_empty();
        let vouchers = vouching::with_owners_word(site, settings, &self.vouchers);
        // Owners mark indexes noindex only to keep them out of search results.
        let is_index_open = |file: &str| !is_barred(file) && self.closing_rule(file).is_none();
        let stubs = site.ids().filter(|&page| !site.pages[page].is_real());
        Access {
            open_documents: (site.documents.iter().map(|it| is_open(&it.file))).collect(),
            excluded_stubs: (stubs.filter(|&page| is_excluded(&site.pages[page].file))).collect(),
            open_inner_sites: inner_sites::open(
                site,
                &settings.keep,
                &vouchers,
                &holds,
                is_index_open,
            ),
            vouchers,
            excerpts: Excerpts::new(site, &holds),
            holds,
            warnings,
        }
    }

    /// Those about the rule files themselves, and the notices.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The rule of robots.txt that blocks a file of ours.
    pub fn blocking_rule(&self, path: &str) -> Option<&Rule> {
        self.crawlers.rule_on_path(path)
    }

    /// The host's rule that keeps readers from a file of ours.
    pub fn closing_rule(&self, path: &str) -> Option<Hold> {
        let findings = self.hosts.findings(path, path);
        findings.iter().map(Hold::of_finding).find(Hold::closes)
    }

    /// Where the host sends the home page's readers to another page, that is the home page.
    fn follow_home_redirect(&self, site: &mut Site) {
        let Some(index) = site.index else { return };
        let findings = self.hosts.findings(&site.pages[index].file, "");
        let sure = findings.first().filter(|found| found.truth == Truth::Yes);
        let target = sure.and_then(|found| site.find(found.target.as_ref()?));
        if let Some(target) = target.filter(|&target| target != index) {
            site.pages[index].facts.redirect = Some(Redirect::To(target));
        }
    }

    /// By the host's files and by robots.txt.
    fn holds_by_files(&self, site: &Site, id: PageId, obeys_noindex: bool) -> Vec<Hold> {
        let page = &site.pages[id];
        let mut findings = self.hosts.findings(&page.file, site.public_path(id));
        if let Some(real) = &page.real_file {
            findings.extend(self.hosts.findings(real, real));
        }
        // A redirect stub is often noindex or redirected too, which says nothing of where it leads.
        let counts = |found: &&Finding<'_>| match found.effect {
            Effect::Refused => true,
            Effect::Header(Refusal::Noindex) if !obeys_noindex => false,
            _ => page.is_real(),
        };
        let mut holds: Vec<Hold> = findings
            .iter()
            .filter(counts)
            .map(Hold::of_finding)
            .collect();
        holds.extend(self.crawlers.hold(site, id));
        holds.sort_by_key(|hold| (!hold.is_certain(), !hold.closes()));
        holds
    }
}

impl Access {
    pub fn is_held_back(&self, page: PageId) -> bool {
        self.holds[page].is_some()
    }
}
