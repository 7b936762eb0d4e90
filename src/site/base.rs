//! Finds the base URL.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::percent_decode_str;
use url::Url;

use super::PathTable;
use super::load::{read_start, read_text};
use crate::config::{BaseUrl, Candidate, deploy, without_password};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::util::limits;

const GIVE_BASE: &str = "Pass --base-url https://your.site/, or set base_url in llms.toml.";

pub struct Bases {
    pub base: BaseUrl,
    /// Where `base` came from, to follow "from".
    pub source: String,
    /// What the site's own absolute links may begin with.
    pub built_with: Vec<BaseUrl>,
    /// Whether it is a placeholder or comes from the host's variables, and so not from the site.
    pub is_tentative: bool,
    pub warning: Option<Warning>,
}

/// The URLs that the built site gives for its own pages.
pub struct Evidence<'a> {
    pub table: &'a PathTable,
    pub own_urls: &'a [(PageId, String)],
    pub sitemap_urls: &'a [String],
}

/// `configured` are those in the project's config.
pub fn find(
    given: Option<&BaseUrl>,
    dir: &Path,
    evidence: &Evidence<'_>,
    configured: Vec<Candidate>,
) -> Result<Bases> {
    let mut candidates = evidence.candidates();
    let mut from_site = candidates.len();
    candidates.extend(configured);
    let parse = |candidate: &Candidate| BaseUrl::parse(&candidate.url).ok();
    // A site may be built for one address and mention another on a few pages, such as reposts.
    let built_with = candidates[..from_site]
        .iter()
        .find_map(parse)
        .or_else(|| candidates.iter().find_map(parse));
    let built_with = built_with.into_iter().collect();
    if let Some(base) = given {
        return Ok(Bases {
            base: base.clone(),
            source: "the settings".into(),
            built_with,
            is_tentative: false,
            warning: None,
        });
    }

    let mut passed_over = Vec::new();
    if from_site > 0 && has_live_reload(dir) {
        let why = "as index.html loads a development server's livereload.js";
        let left = candidates.drain(..from_site);
        passed_over.extend(left.map(|left| passed(&left, why)));
        from_site = 0;
    }
    let from_project = candidates.len();
    let (deployed, cname) = (deploy::base_url(), cname(dir));
    candidates.extend(deployed.iter().chain(&cname).cloned());
    let usable = |candidate: &Option<Candidate>| {
        parse(candidate.as_ref()?).filter(|base| !base.is_local() && !base.is_placeholder())
    };
    let (deployed, cname) = (usable(&deployed), usable(&cname));

    let mut placeholder = None;
    for (at, candidate) in candidates.into_iter().enumerate() {
        match BaseUrl::parse(&candidate.url) {
            Err(fault) => passed_over.push(passed(&candidate, &format!("which {fault}"))),
            Ok(base) if base.is_local() => {
                let why = "which is a development server's or a private address";
                passed_over.push(passed(&candidate, why));
            }
            Ok(base) if base.is_placeholder() => {
                passed_over.push(passed(&candidate, "which is a template's placeholder"));
                placeholder = placeholder.or(Some((base, candidate.origin)));
            }
            Ok(base) => {
                let is_deployed =
                    (deployed.as_ref()).is_some_and(|at| at.domain() == base.domain());
                let is_lent = base.is_on_host_domain() || deploy::is_pages_domain(&base);
                // A CNAME is often left from an earlier host, so it yields to the pages' own
                // domain, and to one that both the config and the host name.
                let is_firm = !is_lent && (at < from_site || (at < from_project && is_deployed));
                if let Some(cname) =
                    cname.filter(|cname| !is_firm && cname.domain() != base.domain())
                {
                    return Err(two_addresses(dir, &cname, &base, &candidate.origin));
                }
                return Ok(Bases {
                    base,
                    warning: candidate.warning,
                    is_tentative: at >= from_project && is_deployed,
                    source: candidate.origin,
                    built_with,
                });
            }
        }
    }
    // A placeholder will do to try llmsgen on a new site, but is never worth deploying.
    if let Some((base, source)) = placeholder.filter(|_| !deploy::is_unattended()) {
        let message = format!(
            "The base URL {} from {source} looks like a template's placeholder. Pass --base-url with the site's real address.",
            base.as_str()
        );
        return Ok(Bases {
            base,
            source,
            built_with,
            is_tentative: true,
            warning: Some(Warning::new(Code::PlaceholderBase, message)),
        });
    }
    let cause = "found no base URL in the site's canonical links, its sitemap, its generator's config or a CNAME file";
    let cause = format!("{cause}{}", passed_over.concat());
    Err(Error::new(ErrorKind::NoBaseUrl, cause, GIVE_BASE).in_file(dir))
}

fn passed(candidate: &Candidate, why: &str) -> String {
    let url = without_password(&candidate.url);
    format!(
        "\n  Passed over \"{url}\" from {}, {why}.",
        candidate.origin
    )
}

fn two_addresses(dir: &Path, cname: &BaseUrl, other: &BaseUrl, origin: &str) -> Error {
    let cause = format!(
        "this file puts the site at {}, but the base URL from {origin} is {}",
        cname.as_str(),
        other.as_str()
    );
    let fix = format!("{GIVE_BASE} If the file is left from an earlier host, delete it.");
    Error::new(ErrorKind::NoBaseUrl, cause, fix).in_file(dir.join("CNAME"))
}

/// Whether the home page has the script that the servers of Hugo and Zola add, which names a port.
fn has_live_reload(dir: &Path) -> bool {
    const MENTIONS: usize = 16;
    let home = read_start(&dir.join("index.html"), limits::PAGE_BYTES).unwrap_or_default();
    let mut mentions = memchr::memmem::find_iter(&home, "/livereload.js?").take(MENTIONS);
    mentions.any(|at| {
        let start = memchr::memrchr(b'<', &home[..at]).unwrap_or(0);
        let end = memchr::memchr(b'>', &home[at..]).map_or(at, |length| at + length);
        let tag = &home[start..end];
        tag.starts_with(b"<script") && memchr::memmem::find(tag, b"port=").is_some()
    })
}

/// The custom domain of a site on GitHub Pages.
fn cname(dir: &Path) -> Option<Candidate> {
    const LONGEST_HOST: usize = 1024;
    let text = read_text(&dir.join("CNAME"), LONGEST_HOST).ok()?;
    let host = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    let host = host.split_once("://").map_or(host, |(_, host)| host);
    let url = format!("https://{}/", host.trim_end_matches(['/', '.']));
    Some(Candidate::new(url, "the CNAME file".into()))
}

impl Evidence<'_> {
    /// The base that most URLs agree on, if any.
    fn candidates(&self) -> Vec<Candidate> {
        let mut votes: BTreeMap<String, [usize; 2]> = BTreeMap::new();
        for (page, url) in self.own_urls {
            if let Some(base) = self.base_of(url, |found| found == *page) {
                votes.entry(base).or_default()[0] += 1;
            }
        }
        let step = self.sitemap_urls.len().div_ceil(limits::BASE_VOTES).max(1);
        for base in self
            .sitemap_urls
            .iter()
            .step_by(step)
            .filter_map(|url| self.base_of(url, |_| true))
        {
            votes.entry(base).or_default()[1] += 1;
        }
        let mut ranked: Vec<_> = votes.into_iter().collect();
        ranked.sort_by_key(|(base, [pages, sitemap])| {
            (std::cmp::Reverse(pages + sitemap), base.len())
        });
        // Runners-up count only behind an address that cannot be used, and with real support.
        let most = ranked
            .first()
            .map_or(0, |(_, [pages, sitemap])| pages + sitemap);
        ranked.retain(|(_, [pages, sitemap])| 4 * (pages + sitemap) >= most);
        let candidates = ranked.into_iter().take(3).map(|(url, [pages, sitemap])| {
            let origin = if pages >= sitemap {
                "the pages' canonical links and og:url"
            } else {
                "the sitemap"
            };
            Candidate::new(url, origin.into())
        });
        candidates.collect()
    }

    /// `url` less the longest tail that is the path of a wanted page.
    fn base_of(&self, url: &str, is_wanted: impl Fn(PageId) -> bool) -> Option<String> {
        let mut url = Url::parse(url).ok().filter(|url| !url.cannot_be_a_base())?;
        let path = url.path().to_owned();
        let tails = path
            .match_indices('/')
            .map(|(slash, _)| slash + 1)
            .chain([path.len()]);
        let cut = tails.into_iter().find(|&cut| {
            self.table
                .page(&percent_decode_str(&path[cut..]).decode_utf8_lossy())
                .is_some_and(&is_wanted)
        })?;
        url.set_path(&format!("{}/", path[..cut].trim_end_matches('/')));
        url.set_query(None);
        url.set_fragment(None);
        Some(url.into())
    }
}
