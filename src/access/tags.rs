//! What a page says against itself.

use super::agents::Agents;
use super::hold::Hold;
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::Lock;
use crate::site::{Page, Site};

pub struct Tags<'t> {
    agents: &'t Agents,
    obeys_noindex: bool,
    /// The names of the meta tags that refuse AI on every linked page. They come from the template,
    /// and single no page out.
    site_wide: Vec<&'t str>,
}

impl<'t> Tags<'t> {
    pub fn new(site: &'t Site, agents: &'t Agents, obeys_noindex: bool) -> Self {
        let mut tags = Self {
            agents,
            obeys_noindex,
            site_wide: Vec::new(),
        };
        let is_shown =
            |page: &&Page| page.is_real() && (page.reach.is_some() || site.index.is_none());
        let mut pages = site.pages.iter().filter(is_shown);
        let mut names = (pages.next()).map_or(Vec::new(), |page| tags.refusing(page).collect());
        for page in pages {
            names.retain(|name| tags.refusing(page).any(|other| other == *name));
        }
        tags.site_wide = names;
        tags
    }

    pub fn hold(&self, page: &Page) -> Option<Hold> {
        // A redirect stub is often noindex itself, which says nothing of where it leads.
        let head = page.is_real().then_some(&page.facts.head)?;
        let tags = head.llms.as_deref();
        let refusing = self
            .refusing(page)
            .find(|name| !self.site_wide.contains(name));
        let by_lock = page.facts.lock.map(|lock| match lock {
            Lock::Password => Hold::PasswordPrompt,
            Lock::Paywall => Hold::Paywall,
        });
        (head.is_ignored.then_some(Hold::Ignored))
            .or(tags.and_then(|it| it.is_excluded.then_some(Hold::ExcludeTag)))
            .or(tags.and_then(|it| it.may_exclude.then_some(Hold::UnclearTag)))
            .or(refusing.map(|name| Hold::NoaiTag(name.to_owned())))
            .or((head.noindex && self.obeys_noindex).then_some(Hold::NoindexTag))
            .or(by_lock)
    }

    pub fn notice(&self) -> Option<Warning> {
        let message = format!(
            "A meta tag for {} refuses AI on every page, while llms.txt offers the site to language models. Make sure that both are meant.",
            self.site_wide.first()?
        );
        Some(Warning::new(Code::AiRefused, message))
    }

    /// The names of a page's meta tags that refuse it to AI.
    fn refusing<'p>(&self, page: &'p Page) -> impl Iterator<Item = &'p str> + use<'p, 't> {
        let (tags, agents) = (page.facts.head.refusals.iter(), self.agents);
        let ours = tags.filter(move |(name, refusal)| agents.refusal(name, *refusal).is_some());
        ours.map(|(name, _)| name.as_str())
    }
}
