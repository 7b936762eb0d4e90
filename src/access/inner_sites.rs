//! Whether the index of a site inside this one may be linked to. It may be a pull request's preview.

use super::{Hold, Voucher};
use crate::config::Globs;
use crate::site::Site;

/// By inner site: whether one of its pages is public, and neither its home page nor its index is
/// held back. A page's own `keep` tag does not count, as a preview has the live page's tags.
pub fn open(
    site: &Site,
    keep: &Globs,
    vouchers: &[Option<Voucher>],
    holds: &[Option<Hold>],
    is_index_open: impl Fn(&str) -> bool,
) -> Vec<bool> {
    let mut open = vec![false; site.inner_sites.len()];
    for (id, page) in site.pages.iter().enumerate() {
        if let Some(at) = page.inner_site.filter(|_| holds[id].is_none()) {
            open[at] |= vouchers[id].is_some() || keep.first_match(&page.file).is_some();
        }
    }
    for (inner, is_open) in site.inner_sites.iter().zip(&mut open) {
        let home = site.addresses.table.index_of(&inner.folder);
        *is_open &= home.is_none_or(|home| holds[site.after_redirects(home)].is_none())
            && is_index_open(&format!("{}llms.txt", inner.folder));
    }
    open
}
