//! What is known of one page.

use super::{Charset, Fault, Reach};
use crate::config::Settings;
use crate::extract::Facts;
use crate::text::Date;

/// One HTML file.
#[derive(Debug, Default)]
pub struct Page {
    /// Relative to the site's folder, with `/` between folders.
    pub file: String,
    /// Set if the page could not be read; its facts are then empty.
    pub fault: Option<Fault>,
    pub charset: Option<Charset>,
    pub facts: Facts,
    /// When it was published, if the site says.
    pub date: Option<Date>,
    /// The file that it is, if a symlink leads there.
    pub real_file: Option<String>,
    /// Whether the host or robots.txt keeps crawlers from it, so that its links do not count.
    pub is_closed: bool,
    /// Whether it is a folder's page, and the site spells its URL without the last slash.
    pub drops_slash: bool,
    /// The position among the inner sites of the one that it belongs to.
    pub inner_site: Option<usize>,
    /// Whether its source's `llms` key says keep.
    pub is_kept_by_source: bool,
    pub in_sitemap: bool,
    /// `None` if no link leads to it.
    pub reach: Option<Reach>,
}

impl Page {
    pub(super) fn unread(fault: &Fault) -> Self {
        Self {
            fault: Some(fault.clone()),
            ..Self::default()
        }
    }

    /// Whether it was read and is no redirect stub.
    pub fn is_real(&self) -> bool {
        self.fault.is_none() && self.facts.redirect.is_none()
    }

    /// Whether `keep`, its own tag or its source forces it in.
    pub fn is_kept(&self, settings: &Settings) -> bool {
        let tags = self.facts.head.llms.as_ref();
        tags.is_some_and(|tags| tags.is_kept)
            || self.is_kept_by_source
            || settings.keep.first_match(&self.file).is_some()
    }

    /// Its place in the breadth-first walk; unreached pages come last.
    pub fn rank(&self) -> usize {
        self.reach.map_or(usize::MAX, |reach| reach.rank)
    }
}
