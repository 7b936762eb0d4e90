//! What the site's host does with a request for a page, by the rule files of every host at hand.
//!
//! Each host's file is read into lists of rules of one form. llmsgen need not know which host is
//! in use, as a page that any of them closes is held back.

mod apache;
mod azure;
pub mod block;
mod condition;
mod files;
mod firebase;
mod folder_files;
mod ignored;
mod iis;
mod indexed;
mod netlify;
mod pattern;
mod request;
mod robots_header;
mod rule;
mod template;
mod truth;
mod vercel;

use std::path::Path;

pub use netlify::PathPattern;
pub use rule::{Effect, Finding, Source};
pub use truth::Truth;

use super::agents::Agents;
use crate::config::{BaseUrl, Host};
use crate::diagnostics::error::Result;
use crate::site::Site;
use crate::util::paths::{folder_of, is_index_name, is_output_name, route_of, without_extension};
use apache::Htaccess;
use files::Folders;
use ignored::Ignored;
use request::{Request, Server};
use rule::RuleList;

/// A rule that holds for all of these holds for the whole site, our outputs too.
const WHOLE_SITE: [&str; 4] = ["index.html", "llms.txt", "llms-full.txt", "any/index.md"];

/// What the readers of rule files need to know.
struct Context<'c> {
    dir: &'c Path,
    base: &'c BaseUrl,
    agents: &'c Agents,
    host: Option<Host>,
}

#[derive(Debug)]
pub struct Hosts {
    server: Server,
    /// Those of hosted services, which serve `a.html` at `a` too.
    services: Vec<RuleList>,
    /// Those of IIS, which like Apache serves a file at its own path only.
    iis: Vec<RuleList>,
    apache: Htaccess,
    ignored: Vec<Ignored>,
    /// By prefix, the rules that hold for the whole site, and for whom they hold at least.
    site_wide: Vec<Vec<(Effect, Source, Truth)>>,
}

impl Hosts {
    pub fn read(
        site: &Site,
        prefixes: &[String],
        agents: &Agents,
        host: Option<Host>,
    ) -> Result<Self> {
        let (dir, base) = (&site.dir, &site.addresses.base);
        let context = Context {
            dir,
            base,
            agents,
            host,
        };
        let folders = Folders::around(dir);
        let (firebase, mut ignored) = firebase::read(&folders, &context)?;
        for file in folders.read(".assetsignore")? {
            let lines = file.lines();
            ignored.push(Ignored::new(
                lines.map(|(at, line)| (line, Source::line(&file.name, at))),
            ));
        }
        let mut services = azure::read(&folders, &context)?;
        services.extend(netlify::read(&folders, &context)?);
        services.extend(vercel::read(&folders, &context)?);
        services.push(firebase);
        let mut iis = iis::read(&site.folder_rule_files, &folders, &context)?;
        for lists in [&mut services, &mut iis] {
            lists.retain(|list| !list.is_empty());
        }
        let mut hosts = Self {
            server: Server {
                dir: dir.clone(),
                base: base.clone(),
                prefixes: prefixes.to_vec(),
            },
            services,
            iis,
            apache: Htaccess::read(&site.folder_rule_files, &folders, &context)?,
            ignored,
            site_wide: Vec::new(),
        };
        hosts.site_wide = prefixes.iter().map(|prefix| hosts.on_all(prefix)).collect();
        Ok(hosts)
    }

    /// The rules that hold for the whole site. They bar no page, as they cover what we write too.
    pub fn site_wide(&self) -> impl Iterator<Item = &(Effect, Source, Truth)> {
        self.site_wide.iter().flatten()
    }

    /// The other rules on a file, whose URL has `address` after the base. The surest comes first.
    pub fn findings(&self, file: &str, address: &str) -> Vec<Finding<'_>> {
        let mut findings = Vec::new();
        for (prefix, site_wide) in self.server.prefixes.iter().zip(&self.site_wide) {
            let is_site_wide = |found: &Finding<'_>| {
                let covers = |(_, source, truth): &(_, Source, Truth)| {
                    source == found.source && found.truth <= *truth
                };
                site_wide.iter().any(covers)
            };
            let found = self.on_file(prefix, file, address).into_iter();
            findings.extend(found.filter(|found| !is_site_wide(found)));
        }
        findings.sort_by_key(|found| (found.truth < Truth::Most, found.effect.clone()));
        findings
    }

    fn on_all(&self, prefix: &str) -> Vec<(Effect, Source, Truth)> {
        let [first, others @ ..] = WHOLE_SITE.map(|file| self.on_file(prefix, file, file));
        let on_all = |found: Finding<'_>| {
            let least = others.iter().try_fold(found.truth, |least, findings| {
                let same = findings.iter().find(|other| other.source == found.source)?;
                Some(least.and(same.truth)).filter(|least| *least != Truth::Unreadable)
            });
            Some((found.effect, found.source.clone(), least?))
        };
        first.into_iter().filter_map(on_all).collect()
    }

    fn on_file(&self, prefix: &str, file: &str, address: &str) -> Vec<Finding<'_>> {
        let mut findings: Vec<_> = (self.ignored.iter())
            .filter_map(|list| list.finding(file))
            .collect();
        if self.services.is_empty() && self.iis.is_empty() && self.apache.is_empty() {
            return findings;
        }
        let is_page = !is_output_name(&file[folder_of(file).len()..]);
        let folder = (is_page && is_index_name(file)).then(|| folder_of(file));
        let mut requests: Vec<Request<'_>> = Vec::new();
        let mut add = |address| {
            if requests.iter().all(|known| known.address != address) {
                requests.push(Request::new(&self.server, prefix, address, file));
            }
            requests.len()
        };
        let on_servers = [file, address, folder.unwrap_or(file)].map(&mut add)[2];
        if is_page {
            add(route_of(file));
            add(without_extension(file));
        }
        for list in &self.services {
            findings.extend(list.findings(&requests, &|_| Truth::No));
        }
        let requests = &requests[..on_servers];
        for list in &self.iis {
            findings.extend(list.findings(requests, &|_| Truth::No));
        }
        // Apache tries its rules again on the file that a folder's address stands for.
        findings.extend(requests.iter().flat_map(|it| self.apache.findings(it)));
        findings
    }
}
