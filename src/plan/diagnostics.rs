//! Signs that a plan, though it can be written, is not what its owner expects.

use std::path::{Path, PathBuf};

use super::Plan;
use crate::access::{Effect, Hold};
use crate::curate::Reason;
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::{PageId, Refusal};
use crate::site::Page;

pub const DEVELOPMENT_BUILD: &str = "Many themes mark every page noindex in a development build, so build the site for production: with HUGO_ENV=production, JEKYLL_ENV=production or the like. If the site is noindex on purpose, pass --list-noindex.";

pub fn warnings(plan: &Plan) -> impl Iterator<Item = Warning> {
    let concerns = [
        shells,
        mostly_noindex,
        noindex_in_content,
        blocked_outputs,
        doubtful_outputs,
        out_inside_site,
    ];
    let is_empty = plan.outline.indexes.is_empty();
    concerns
        .into_iter()
        .filter_map(move |concern| concern(plan))
        .filter(move |warning| {
            // The failure to list anything already says so.
            !(is_empty && warning.code == Code::MostlyNoindex.into_str())
        })
}

/// Whether the home page, if there is one, and most others are noindex.
pub fn is_mostly_noindex(plan: &Plan) -> bool {
    let is_noindex = |page: &PageId| match &plan.outline.access.holds[*page] {
        Some(Hold::Host { effect, .. }) => *effect == Effect::Header(Refusal::Noindex),
        hold => *hold == Some(Hold::NoindexTag),
    };
    let real = || {
        plan.site
            .ids()
            .filter(|&page| plan.site.pages[page].is_real())
    };
    plan.site.home().is_none_or(|home| is_noindex(&home))
        && 2 * real().filter(is_noindex).count() > real().count()
}

fn mostly_noindex(plan: &Plan) -> Option<Warning> {
    let message = format!("Held back most pages as noindex. {DEVELOPMENT_BUILD}");
    is_mostly_noindex(plan).then(|| Warning::new(Code::MostlyNoindex, message))
}

fn shells(plan: &Plan) -> Option<Warning> {
    let is_empty = |id: PageId| reason(plan, id) == Some(Reason::Empty);
    // Where the theme is in the markup and only the content is missing, it takes every page but
    // the home page, which is listed whatever it holds.
    let empty = plan.site.ids().filter(|&id| is_empty(id)).count();
    let listed = plan
        .outline
        .exclusions
        .iter()
        .filter(|exclusion| exclusion.is_none())
        .count();
    let is_all_empty = listed <= 1 && empty > listed;
    let files = files_where(plan, |id, page| {
        let head = &page.facts.head;
        let is_wanted = page.reach.is_some() || page.in_sitemap;
        let is_bare = head.is_blank && (reason(plan, id).is_none() || (is_empty(id) && is_wanted));
        let leads_on = plan.outline.drawn.contains_key(&id);
        head.loads_scripts && !leads_on && (is_bare || (is_all_empty && is_empty(id)))
    });
    let message = "These pages are empty shells that scripts fill, and llmsgen runs no script. Have the generator prerender them, or name them in `exclude`.";
    Warning::about(Code::ScriptShell, message, files)
}

fn noindex_in_content(plan: &Plan) -> Option<Warning> {
    let files = files_where(plan, |id, page| {
        plan.outline.access.holds[id] == Some(Hold::NoindexTag)
            && page.facts.head.is_noindex_embedded
            && plan.settings.exclude.first_match(&page.file).is_none()
    });
    let message = "Held back pages with a noindex tag inside their content, which search engines obey too. Remove it if it came with pasted markup, and else move it to the head.";
    Warning::about(Code::NoindexInContent, message, files)
}

/// The files of the plan that a host's rule keeps readers from, each with that rule.
fn closed_outputs(plan: &Plan) -> impl Iterator<Item = (&String, Hold)> {
    (plan.outline.output_paths(&plan.settings.config))
        .filter_map(|path| Some((path, plan.rules.closing_rule(path)?)))
}

/// Fails if the host refuses any file that the plan writes, as links to that would be dead.
pub fn ensure_outputs_are_served(plan: &Plan) -> Result<()> {
    let Some((path, hold)) = closed_outputs(plan).find(|(_, hold)| hold.is_sure_refusal()) else {
        return Ok(());
    };
    let cause = format!("nobody could read this file. {hold}");
    let fix = match path.ends_with(".md") {
        true => {
            "Change that rule so that it lets llmsgen's files through, or build without --markdown."
        }
        false => "Change that rule so that it lets llmsgen's files through.",
    };
    Err(Error::new(ErrorKind::HostRule, cause, fix).in_file(plan.out().join(path)))
}

fn doubtful_outputs(plan: &Plan) -> Option<Warning> {
    let closed = closed_outputs(plan).filter(|(_, hold)| !hold.is_sure_refusal());
    let (files, holds): (Vec<_>, Vec<_>) = closed.map(|(path, hold)| (path.clone(), hold)).unzip();
    let message = format!(
        "A rule of the host covers files that llmsgen writes, such as {}. {}. Change it so that it lets them through.",
        files.first()?,
        holds.first()?
    );
    Warning::about(Code::BlockedOutput, message, files)
}

fn blocked_outputs(plan: &Plan) -> Option<Warning> {
    let (files, rules): (Vec<_>, Vec<_>) = (plan.outline.output_paths(&plan.settings.config))
        .filter_map(|path| Some((path.clone(), plan.rules.blocking_rule(path)?)))
        .unzip();
    let rule = rules.first()?;
    let message = format!(
        "robots.txt blocks files that llmsgen writes, as on line {}, \"{}\", so crawlers cannot fetch them. Add an Allow rule for them.",
        rule.line, rule.text
    );
    Warning::about(Code::BlockedOutput, message, files)
}

fn out_inside_site(plan: &Plan) -> Option<Warning> {
    let settings = &plan.settings;
    let links_to_outputs = settings.wants_text() || plan.outline.indexes.len() > 1;
    if settings.is_in_place || !links_to_outputs {
        return None;
    }
    let message = format!(
        "--out {} is inside the site's folder, but links to llmsgen's files assume that they are served at {}. Remove --out, or write to a folder that is published over the site's.",
        settings.out.display(),
        plan.base_url()
    );
    let is_inside = nearest_existing(&settings.out)?.starts_with(settings.dir.canonicalize().ok()?);
    is_inside.then(|| Warning::new(Code::OutInsideSite, message))
}

/// The real path of a folder, or of the one that it would be created under.
fn nearest_existing(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors()
        .find_map(|folder| folder.canonicalize().ok())
}

fn reason(plan: &Plan, page: PageId) -> Option<Reason> {
    plan.outline.exclusions[page].as_ref().map(|out| out.reason)
}

fn files_where(plan: &Plan, is_wanted: impl Fn(PageId, &Page) -> bool) -> Vec<String> {
    let pages = plan.site.pages.iter().enumerate();
    let wanted = pages.filter(|(id, page)| is_wanted(*id, page));
    wanted.map(|(_, page)| page.file.clone()).collect()
}
