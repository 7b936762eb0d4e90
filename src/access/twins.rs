//! The AMP, print and other forms of a page that is held back.

use super::hold::Hold;
use crate::config::Globs;
use crate::extract::{Facts, PageId};
use crate::site::Site;
use crate::text::is_phrase;
use crate::util::paths::route_of;
use crate::util::tally::tally;
use crate::vocab::Phrase;

/// More pages than this that name one as canonical do so by a template's mistake.
const MOST_TWINS: usize = 3;

/// A hold passes from an original to its twin, and never back: a print version is often noindex
/// only so that search engines prefer the page itself.
pub fn hold_back(site: &Site, keep: &Globs, holds: &mut [Option<Hold>]) {
    let is_held = |page: PageId| holds[page].is_some() && site.pages[page].is_real();
    if !site.ids().any(is_held) {
        return;
    }
    let canonical = |page: PageId| {
        site.pages[page]
            .facts
            .canonical
            .filter(|&other| other != page)
    };
    let claims = tally(site.ids().filter_map(canonical));
    // Owners block the numbered folders of a site, and `keep` an alias such as `latest`.
    let by_canonical = |page: PageId| {
        let original = canonical(page).filter(|&original| is_held(original))?;
        let (own, theirs) = (&site.pages[page].facts, &site.pages[original].facts);
        let is_alike = own.heading == theirs.heading && own.head.title == theirs.head.title
            || open_alike(own, theirs);
        let is_credible =
            is_alike || (claims[&original] <= MOST_TWINS && site.home() != Some(original));
        let is_opened = keep.first_match(&site.pages[page].file).is_some()
            || site.pages[page].real_file.is_some();
        (is_credible && !is_opened).then_some(original)
    };
    let mut pairs: Vec<(PageId, PageId)> = Vec::new();
    for page in site.ids() {
        if is_held(page) {
            // A twin's template may name the page itself as its other form.
            let declared = site.pages[page].facts.twins.iter();
            let declared = declared.filter(|&&twin| canonical(page) != Some(twin));
            pairs.extend(declared.map(|&twin| (twin, page)));
        } else {
            let original =
                by_canonical(page).or_else(|| by_path(site, page).find(|&it| is_held(it)));
            pairs.extend(original.map(|original| (page, original)));
        }
    }
    for (twin, original) in pairs {
        if let (None, Some(hold)) = (&holds[twin], holds[original].clone()) {
            holds[twin] = Some(Hold::Twin(
                site.pages[original].file.clone(),
                Box::new(hold),
            ));
        }
    }
}

fn open_alike(a: &Facts, b: &Facts) -> bool {
    !a.paragraphs.is_empty() && a.paragraphs.first() == b.paragraphs.first()
}

/// The pages of the same name that have this page's path less a mark, as in `amp/a/`, `a/print/`
/// and `a.amp.html`.
fn by_path(site: &Site, page: PageId) -> impl Iterator<Item = PageId> {
    let is_mark = |word: &str| word.eq_ignore_ascii_case("amp") || is_phrase(word, Phrase::Print);
    let names: Vec<&str> = route_of(&site.pages[page].file).split('/').collect();
    let unmarked = (0..names.len()).filter_map(move |at| {
        let rest = match names[at].rsplit_once(['.', '-', '_']) {
            _ if is_mark(names[at]) => None,
            Some((stem, mark)) if is_mark(mark) => Some(stem),
            _ => return None,
        };
        Some(
            [&names[..at], rest.as_slice(), &names[at + 1..]]
                .concat()
                .join("/"),
        )
    });
    let own = &site.pages[page].facts;
    let is_alike = move |other: &PageId| {
        let theirs = &site.pages[*other].facts;
        let name = if theirs.heading.is_empty() {
            &theirs.head.title
        } else {
            &theirs.heading
        };
        (!name.is_empty() && (own.heading.contains(name) || own.head.title.contains(name)))
            || open_alike(own, theirs)
    };
    unmarked
        .filter_map(|path| site.addresses.table.page(&path))
        .filter(is_alike)
}
