//! Keeps what the settings in force leave out from coming back with an imported llms.txt.

use crate::config::{Config, PageOverride, Settings, folded};
use crate::curate::Reason;
use crate::diagnostics::error::Result;
use crate::extract::PageId;
use crate::plan::Plan;

pub fn is_dropped(config: &Config, section: &str) -> bool {
    let mut edits = config.detected.iter();
    edits.any(|(name, edit)| edit.drop == Some(true) && folded(name) == folded(section))
}

/// Whether the owner's settings leave the page out, and not llmsgen's own judgement.
pub fn is_ruled_out(plan: &Plan, page: PageId) -> bool {
    let config = &plan.settings.config;
    let reason = plan.outline.exclusions[page].as_ref().map(|out| out.reason);
    let (include, file) = (&plan.settings.include, &plan.site.pages[page].file);
    let is_dropped =
        |(name, table): (&String, &PageOverride)| table.drop && plan.site.find(name) == Some(page);
    match reason {
        None => false,
        Some(Reason::Dropped | Reason::TooDeep | Reason::OverMaxPages) => true,
        Some(Reason::Unlinked) if config.list_unlinked == Some(false) => true,
        Some(Reason::Unlinked) if config.max_depth.is_some() => true,
        Some(_) => (!include.includes(file)) || config.pages.iter().any(is_dropped),
    }
}

/// New sections regroup the other pages, and one may slip out from under a dropped section's name.
pub fn drop_returning_pages(plan: &Plan, config: &mut Config) -> Result<()> {
    let settings = Settings::new(config)?;
    let outline = plan.curate(&settings)?;
    for page in plan.site.ids() {
        if outline.exclusions[page].is_none() && is_ruled_out(plan, page) {
            table_of(plan, config, page).drop = true;
        }
    }
    Ok(())
}

/// A page's `[page]` table, under the name that the owner gave it, if there is one.
pub fn table_of<'c>(plan: &Plan, config: &'c mut Config, page: PageId) -> &'c mut PageOverride {
    let mut names = plan.settings.config.pages.keys();
    let name = names.find(|name| plan.site.find(name) == Some(page));
    let name = name.unwrap_or(&plan.site.pages[page].file);
    config.pages.entry(name.clone()).or_default()
}
