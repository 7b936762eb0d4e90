//! Settles each page's date, from all the places where the site may state it.

use foldhash::HashMap;

use super::{Feed, Page};
use crate::project::{Declarations, Kind};
use crate::text::{Date, Readings};

/// No author gives this many pages one time to the second.
const STAMPED_PAGES: usize = 2;
/// Nor one day to most of a site of at least this many pages.
const FEWEST_PAGES: usize = 4;

pub fn settle(pages: &mut [Page], feeds: &[Feed], project: &Declarations) {
    let in_feeds = feeds.iter().rev().flat_map(|feed| &feed.entries);
    let in_feeds: HashMap<_, _> = in_feeds
        .filter_map(|&(page, date)| Some((page, date?)))
        .collect();
    let day_comes_first = day_comes_first(pages);
    let read = |shown: Readings| match day_comes_first {
        true => shown.day_first.or(shown.month_first),
        false => shown.month_first.or(shown.day_first),
    };
    for (id, page) in pages.iter_mut().enumerate() {
        let shown = page.facts.dateline.and_then(read);
        let declared = page
            .facts
            .head
            .published
            .and_then(read)
            .or(in_feeds.get(&id).copied());
        page.date = agreed(declared, shown);
    }
    // Lists that disagree about a page do not show its date.
    let mut in_lists: HashMap<usize, Option<Date>> = HashMap::default();
    for &(page, shown) in pages.iter().flat_map(|list| &list.facts.dated_links) {
        let known = in_lists.entry(page).or_insert(read(shown));
        *known = known.filter(|&date| Some(date) == read(shown));
    }
    for (page, date) in in_lists {
        pages[page].date = pages[page].date.or(date);
    }
    let built = day_of_build(pages);
    let latest = pages.iter().filter_map(|page| page.date).max();
    for (id, page) in pages.iter_mut().enumerate() {
        // Jekyll's markup gives the time of the build to a page whose source has no date.
        let is_stamped = page.date == latest
            && page.facts.dateline.is_none()
            && (project.page(id)).is_some_and(|declared| declared.kind == Kind::Page);
        let stated = page
            .date
            .filter(|date| !is_stamped && !built.is_some_and(|built| built.dates(*date)));
        let in_source = project.page(id).and_then(|declared| declared.date);
        page.date = in_source
            .or(agreed(stated, Date::find_iso(&page.file)))
            .filter(|_| page.is_real());
    }
}

/// Markup often gives a time in UTC, where the page shows the author's day.
fn agreed(declared: Option<Date>, shown: Option<Date>) -> Option<Date> {
    let is_shifted = |shown: &Date| {
        declared.is_some_and(|declared| {
            declared.is_near(*shown) && declared.without_time() != shown.without_time()
        })
    };
    shown.filter(is_shifted).or(declared).or(shown)
}

/// Whether the site writes 1 December as `01/12`. Dates such as `25/12` tell, or else the language.
fn day_comes_first(pages: &[Page]) -> bool {
    let (mut certain, mut likely) = (0_i64, 0_i64);
    let stated = pages.iter().flat_map(|page| {
        let dates = [page.facts.dateline, page.facts.head.published]
            .into_iter()
            .flatten();
        dates.map(move |date| (page, date))
    });
    for (
        page,
        Readings {
            day_first,
            month_first,
        },
    ) in stated.filter(|(_, date)| date.day_first != date.month_first)
    {
        certain += i64::from(month_first.is_none()) - i64::from(day_first.is_none());
        likely += if is_american(page) { -1 } else { 1 };
    }
    if likely == 0 && certain == 0 {
        // Only lists show the dates.
        return pages
            .iter()
            .any(|page| !page.facts.dated_links.is_empty() && !is_american(page));
    }
    (certain, likely) > (0, 0)
}

fn is_american(page: &Page) -> bool {
    matches!(
        page.facts.language.as_deref(),
        None | Some("en" | "en-us" | "en-ph")
    )
}

/// What a generator gave the pages that have no date of their own.
#[derive(Clone, Copy)]
enum Built {
    At(Date),
    On(Date),
}

impl Built {
    fn dates(self, date: Date) -> bool {
        match self {
            Self::At(moment) => date == moment,
            Self::On(day) => date.without_time() == day,
        }
    }
}

/// The clock is not asked, as the output must not depend on it. The build is the site's latest
/// date, where many pages share that.
fn day_of_build(pages: &[Page]) -> Option<Built> {
    let real = || pages.iter().filter(|page| page.is_real());
    let latest = real().filter_map(|page| page.date).max()?;
    let dated =
        |built: Built| real().filter(move |page| page.date.is_some_and(|date| built.dates(date)));
    let (day, moment) = (Built::On(latest.without_time()), Built::At(latest));
    let on_day = dated(day).count();
    // A list may take the time of its newest post.
    let shows_stamped = |page: &Page| {
        let (facts, shape) = (&page.facts, &page.facts.shape);
        let mut stamped = facts
            .links
            .near_content()
            .map(|post| &pages[post])
            .filter(|post| post.date == Some(latest));
        stamped.any(|post| {
            shape.teasers + shape.link_text > shape.prose
                || post.facts.paragraphs.first() == facts.paragraphs.first()
        })
    };
    let mut stamped = dated(moment)
        .filter(|page| page.facts.shape.prose + page.facts.shape.code > 0 && !shows_stamped(page))
        .map(|page| (&page.facts.language, &page.facts.shape.fingerprint));
    let first = stamped.next();
    // A translation or a copy has its original's time.
    let others = stamped
        .filter(|other| first.is_some_and(|first| other.0 == first.0 && other.1 != first.1))
        .count();
    let is_everywhere = on_day >= FEWEST_PAGES && 4 * on_day > 3 * real().count();
    if is_everywhere {
        return Some(day);
    }
    (latest.is_exact() && others + 1 >= STAMPED_PAGES).then_some(moment)
}
