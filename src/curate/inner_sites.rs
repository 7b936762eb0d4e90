//! Links to the indexes of the other sites in the folder.

use std::collections::BTreeSet;

use super::{Exclusions, Reason};
use crate::access::Access;
use crate::index::contents::{Item, Link};
use crate::site::Site;

/// A section for each open site that has an index, and a page that `include` lets in.
pub fn sections(site: &Site, access: &Access, exclusions: &Exclusions) -> Vec<Item> {
    let is_public = |&page: &usize| {
        let reason = exclusions[page].as_ref().map(|out| out.reason);
        reason == Some(Reason::OtherSite)
    };
    let public = site.ids().filter(is_public);
    let public: BTreeSet<usize> = public
        .filter_map(|page| site.pages[page].inner_site)
        .filter(|&at| access.open_inner_sites[at])
        .collect();
    let section = |at: usize| {
        let inner = &site.inner_sites[at];
        let index = inner.index.as_ref()?;
        let path = format!("{}llms.txt", inner.folder);
        let link = Link {
            title: format!("{} (llms.txt)", index.title),
            url: site.addresses.base.join(&path),
            note: index.summary.clone(),
            page: None,
        };
        Item::fixed(&index.title, vec![link])
    };
    public.into_iter().filter_map(section).collect()
}
