//! The base URL to judge an index under: the site's, and the index's own only where that gives none.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::check::Index;
use crate::config::{BaseUrl, Config, Settings};
use crate::diagnostics::error::{ErrorKind, Result};
use crate::diagnostics::finding::Finding;
use crate::diagnostics::rules;
use crate::output::Files;
use crate::plan::Plan;
use crate::site::PathTable;
use crate::util::limits::BASE_VOTES;
use crate::util::paths::ROOT_INDEX;

/// The most folders in a base URL's path.
const BASE_DEPTH: usize = 16;
/// Relative links lead to the same files under any base. This host is reserved, and never real.
const STAND_IN: &str = "https://unknown.invalid/";

/// The site under its base, and any quarrel between that and the index.
///
/// Under a wrong base every link would pass unjudged, as one to another host.
pub fn plan_for(
    settings: &Settings,
    files: &Files,
    index: Option<&Index>,
) -> Result<(Plan, Option<Finding>)> {
    let links = index.map_or(&[][..], |index| &index.links);
    let stated = index.and_then(|index| index.base.as_ref());
    let urls: Vec<Url> = links
        .iter()
        .filter_map(|link| Url::options().base_url(stated).parse(&link.href).ok())
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .collect();
    let under = |base: &str, source: &str| -> Result<Plan> {
        let config = Config {
            base_url: Some(base.into()),
            ..settings.config.clone()
        };
        let mut plan = Plan::new(&config)?;
        plan.site.base_source = source.into();
        Ok(plan)
    };
    let under_own = |base: &BaseUrl| under(base.as_str(), "the index's own links");

    let plan = match Plan::new(&settings.config) {
        Err(error) if error.kind() == ErrorKind::NoBaseUrl => {
            let pool = crate::plan::thread_pool(&settings.config)?;
            let pages = pool.install(|| crate::site::pages_in(&settings.dir))?;
            // Any URL at all could be a home page's, so that counts only where there is no other.
            let is_alone = pages.len() == 1 || links.len() == 1;
            let lone_home = || BaseUrl::parse(urls.first().filter(|_| is_alone)?.as_str()).ok();
            let plan = match vote(&urls, &PathTable::new(&pages), files)
                .or_else(|| BaseUrl::parse(stated?.as_str()).ok())
                .or_else(lone_home)
            {
                Some(base) => under_own(&base)?,
                None if urls.is_empty() => under(STAND_IN, "nowhere, as no link needs one")?,
                None => return Err(error),
            };
            return Ok((plan, None));
        }
        plan => plan?,
    };

    let (base, table) = (&plan.site.addresses.base, &plan.site.addresses.table);
    let mut paths = urls.iter().filter_map(|url| base.path_under(url));
    if paths.any(|path| table.page(&path).is_some() || files.find(&path).is_some()) {
        return Ok((plan, None));
    }
    let Some(own) = vote(&urls, table, files) else {
        return Ok((plan, None));
    };
    let message = format!(
        "The links are under {}, but the base URL from {} is {}.",
        own.as_str(),
        plan.base_source(),
        base.as_str()
    );
    if !plan.site.is_base_tentative {
        return Ok((plan, Some(rules::WRONG_BASE.at(ROOT_INDEX, None, message))));
    }
    let quarrel = (!base.is_placeholder()).then(|| rules::OTHER_BASE.at(ROOT_INDEX, None, message));
    Ok((under_own(&own)?, quarrel))
}

/// The base under which most URLs name a page or a file of the site.
fn vote(urls: &[Url], table: &PathTable, files: &Files) -> Option<BaseUrl> {
    let mut votes: BTreeMap<BaseUrl, usize> = BTreeMap::new();
    for url in urls.iter().step_by(urls.len().div_ceil(BASE_VOTES).max(1)) {
        let path = url.path();
        let mut cuts = path
            .match_indices('/')
            .map(|(slash, _)| slash + 1)
            .take(BASE_DEPTH);
        let cut = cuts.find(|&cut| {
            let tail = percent_decode_str(&path[cut..]).decode_utf8_lossy();
            !tail.is_empty() && (table.page(&tail).is_some() || files.find(&tail).is_some())
        });
        let origin = url.origin().ascii_serialization();
        if let Some(Ok(base)) = cut.map(|cut| BaseUrl::parse(&format!("{origin}{}", &path[..cut])))
        {
            *votes.entry(base).or_default() += 1;
        }
    }
    let winner = votes
        .into_iter()
        .min_by_key(|(base, count)| (Reverse(*count), base.as_str().len()));
    winner.map(|(base, _)| base)
}
