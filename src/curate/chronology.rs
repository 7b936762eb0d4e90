//! Whether pages stand in the order of their dates, and which names only date or count them.

use crate::extract::PageId;
use crate::site::Site;
use crate::text::Date;

/// Whether a folder's name or a menu's label is only a year, a month or the number of a list's page.
/// It then names no part of the site.
pub fn is_year_or_page(name: &str) -> bool {
    name.parse::<u64>().is_ok()
}

/// A pinned post or two may be out of turn.
pub fn is_newest_first(site: &Site, pages: &[PageId]) -> bool {
    let (older, newer) = steps(site, pages);
    // Chapters written in one sitting have times in any order.
    let day = |page: Option<&PageId>| site.pages[*page?].date.map(Date::without_time);
    // Many posts of one day, as after an import, say nothing against a few that all go back in time.
    let is_steady = 2 * (older + 1) >= pages.len() || (newer == 0 && older > 2);
    day(pages.first()) != day(pages.last()) && older >= 1.max(4 * newer) && is_steady
}

/// Whether the order is plainly not that of a blog, as with the lessons of a course.
pub fn has_other_order(site: &Site, pages: &[PageId]) -> bool {
    let (_, newer) = steps(site, pages);
    newer >= 2 && 3 * newer >= pages.len()
}

/// How often the next page is older, and how often newer.
fn steps(site: &Site, pages: &[PageId]) -> (usize, usize) {
    let pairs = pages
        .windows(2)
        .map(|pair| site.pages[pair[0]].date.cmp(&site.pages[pair[1]].date));
    pairs.fold((0, 0), |(older, newer), order| {
        (
            older + usize::from(order.is_gt()),
            newer + usize::from(order.is_lt()),
        )
    })
}
