//! Decides which pages are listed.

mod duplicates;

use rayon::prelude::*;

use super::classify::{ONE_LINE, Role, Roles};
use super::editions::Editions;
use super::reason::{Exclusions, LeftOut, Reason};
use crate::access::{Access, Hold, Voucher};
use crate::config::Globs;
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::{PageId, Redirect};
use crate::site::{Page, Site};

/// The settings that choose among the pages.
pub struct Choice<'s> {
    pub include: &'s Globs,
    /// By page: whether the owner forces it in.
    pub is_kept: Vec<bool>,
    pub list_unlinked: Option<bool>,
    pub max_depth: Option<usize>,
    pub max_pages: Option<usize>,
}

/// The pages that are barred whatever else applies. Nothing of them may reach any output.
pub fn barred(site: &Site, access: &Access, choice: &Choice<'_>) -> Exclusions {
    let pages = site.ids().into_par_iter();
    let exclusion = |page| bar(site, access, page).or_else(|| of_other_site(site, choice, page));
    pages.map(exclusion).collect()
}

fn of_other_site(site: &Site, choice: &Choice<'_>, page: PageId) -> Option<LeftOut> {
    let page = &site.pages[page];
    let folder = &site.inner_sites[page.inner_site?].folder;
    Some(not_included(choice, page).unwrap_or_else(|| {
        Reason::OtherSite.because(format!(
            "{folder} has a manifest of its own, so it is another site. `llmsgen clean` on that folder makes it a part of this one"
        ))
    }))
}

fn not_included(choice: &Choice<'_>, page: &Page) -> Option<LeftOut> {
    (!choice.include.includes(&page.file))
        .then(|| Reason::NotIncluded.because("It matches nothing in `include`"))
}

fn bar(site: &Site, access: &Access, id: PageId) -> Option<LeftOut> {
    let page = &site.pages[id];
    let also_as = |real: &String| format!(". A symlink makes it the same page as {real}");
    let linked = || page.real_file.as_ref().map_or(String::new(), also_as);
    if let Some(hold) = &access.holds[id] {
        let reason = match hold.cause() {
            cause if cause.is_noindex_or_noai() => Reason::Noindex,
            Hold::Robots(_) | Hold::RobotsForAi(..) => Reason::Blocked,
            Hold::Ignored | Hold::ExcludeTag | Hold::UnclearTag => Reason::Ignored,
            Hold::Excluded(_) | Hold::Withheld(_) => Reason::Excluded,
            _ => Reason::Protected,
        };
        return Some(reason.because(format!("{hold}{}", linked())));
    }
    if let Some(fault) = &page.fault {
        return Some(Reason::Unreadable.because(format!("It {fault}")));
    }
    Some(Reason::Redirect.because(match page.facts.redirect? {
        Redirect::To(target) => format!("It redirects to {}", site.pages[target].file),
        Redirect::Elsewhere => "It redirects to no page of this site".to_owned(),
    }))
}

/// Why each page is left out, if it is. `exclusions` has the barred pages.
pub fn select(
    site: &Site,
    editions: &Editions,
    access: &Access,
    roles: &Roles,
    choice: &Choice<'_>,
    mut exclusions: Exclusions,
) -> (Exclusions, Vec<Warning>) {
    let is_kept = &choice.is_kept;
    let undecided = |exclusions: &Exclusions| -> Vec<PageId> {
        let is_open = |&page: &PageId| exclusions[page].is_none() && !is_kept[page];
        site.ids().filter(is_open).collect()
    };
    for page in undecided(&exclusions) {
        exclusions[page] =
            not_included(choice, &site.pages[page]).or_else(|| roles[page]?.role.left_out());
    }
    let open = undecided(&exclusions);
    for &page in &open {
        exclusions[page] = out_of_reach(site, access, choice, page);
    }
    let may_go = |page: PageId| !is_kept[page] && !editions.is_front(page);
    for (copy, left_out) in
        duplicates::find(site, editions, |page| exclusions[page].is_none(), may_go)
    {
        exclusions[copy] = Some(left_out);
    }
    for home in unused_languages(site, editions, &exclusions) {
        let why = "It is the empty home page of a language that has no other";
        exclusions[home] = (!is_kept[home]).then(|| Reason::Empty.because(why));
    }
    if let Some(most) = choice.max_pages {
        let mut listed = undecided(&exclusions);
        let shallowness = |page: &Page| (page.rank(), page.file.matches('/').count());
        listed.sort_by_cached_key(|&page| shallowness(&site.pages[page]));
        for &page in listed.iter().skip(most) {
            exclusions[page] = Some(
                Reason::OverMaxPages
                    .because(format!("It is not among the {most} shallowest pages")),
            );
        }
    }
    let mut warnings = unlinked_warnings(site, access, choice, &open, &exclusions);
    warnings.extend(close_calls(site, access, roles, choice, &exclusions));
    (exclusions, warnings)
}

/// The public pages that are in or out by their role alone, and only just.
fn close_calls(
    site: &Site,
    access: &Access,
    roles: &Roles,
    choice: &Choice<'_>,
    exclusions: &Exclusions,
) -> Option<Warning> {
    let is_close = |&page: &PageId| {
        let reason = |out: &LeftOut| out.reason;
        let decides = |role: Role| {
            exclusions[page].as_ref().map(reason) == role.left_out().as_ref().map(reason)
        };
        !choice.is_kept[page]
            && access.vouchers[page].is_some()
            && roles[page].is_some_and(|it| it.is_close_call && decides(it.role))
    };
    let files = site
        .ids()
        .filter(is_close)
        .map(|page| site.pages[page].file.clone());
    let message = "Unsure whether these pages are worth listing. Name each in `keep` or `exclude` to settle it.";
    Warning::about(Code::Unsure, message, files.collect())
}

/// The home pages of the languages that are set up, but in which nothing is written.
fn unused_languages(site: &Site, editions: &Editions, exclusions: &Exclusions) -> Vec<PageId> {
    let unused = editions.all.iter().skip(1).filter_map(|edition| {
        let home = edition.home.filter(|&home| exclusions[home].is_none())?;
        let shape = &site.pages[home].facts.shape;
        let mut others = edition.pages.iter().filter(|&&page| page != home);
        let is_bare = shape.prose + shape.code == 0 && shape.scraps < ONE_LINE;
        (is_bare && others.all(|&page| exclusions[page].is_some())).then_some(home)
    });
    unused.collect()
}

fn out_of_reach(
    site: &Site,
    access: &Access,
    choice: &Choice<'_>,
    page: PageId,
) -> Option<LeftOut> {
    let unlinked =
        |and: &str| Some(Reason::Unlinked.because(format!("No link leads to it, {and}")));
    match (site.pages[page].reach, choice.max_depth) {
        (Some(reach), Some(most)) if reach.depth > most => Some(Reason::TooDeep.because(format!(
            "Its depth is {}, and `max_depth` is {most}",
            reach.depth
        ))),
        (None, Some(_)) if site.index.is_some() => unlinked("so it has no depth for `max_depth`"),
        _ if access.vouchers[page].is_some() => None,
        _ if choice.list_unlinked == Some(false) => unlinked("and llms.toml leaves such pages out"),
        _ => unlinked("and no sitemap, feed, menu data or search index names it"),
    }
}

/// Neither advises `list_unlinked`, which would publish more pages than a warning can name.
fn unlinked_warnings(
    site: &Site,
    access: &Access,
    choice: &Choice<'_>,
    open: &[PageId],
    exclusions: &Exclusions,
) -> Vec<Warning> {
    let reason = |page: PageId| exclusions[page].as_ref().map(|out| out.reason);
    let files = |is_meant: &dyn Fn(PageId) -> bool| {
        let pages = open
            .iter()
            .filter(|&&page| is_meant(page) && choice.list_unlinked.is_none());
        pages.map(|&page| site.pages[page].file.clone()).collect()
    };
    let assumed = files(&|page| {
        site.index.is_some()
            && reason(page).is_none()
            && access.vouchers[page] == Some(Voucher::Assumed)
    });
    let listed = "Listed pages that no link leads to, as a script seems to draw the menu and the site has no sitemap. Give it one, or name any that are private in `exclude`.";
    let left_out = match choice.max_depth {
        Some(_) => {
            "Left out pages that no link leads to, as they have no depth. Name them in `keep` to list them, or in `exclude`."
        }
        None => {
            "Left out pages that nothing leads to, as drafts or deleted pages. Clear the folder before you build the site. To list one, link to it or name it in `keep`."
        }
    };
    let unlinked = files(&|page| reason(page) == Some(Reason::Unlinked));
    let warnings = [
        Warning::about(Code::UnlinkedListed, listed, assumed),
        Warning::about(Code::UnlinkedLeftOut, left_out, unlinked),
    ];
    warnings.into_iter().flatten().collect()
}
