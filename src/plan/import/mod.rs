//! Turns a hand-written llms.txt into settings.

mod document;
mod exclusions;

use std::path::Path;

use foldhash::HashMap;
use url::Url;

use super::Plan;
use crate::config::{Config, Link, Order, Section, check_intro, folded, glob_for};
use crate::curate::{LeftOut, Reason};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::extract::PageId;
use crate::html::decode;
use crate::index::BASE_LINE;
use crate::output::Files;
use crate::site::Page;
use crate::util::lines::with_line_feeds;
use crate::util::paths::{folder_of, route_of};
use crate::util::tally::tally;
use document::{Document, ListedLink};
use exclusions::{drop_returning_pages, is_dropped, is_ruled_out, table_of};

/// What [`Plan::import`] made of an llms.txt.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// The plan's settings, with all that could be carried over.
    pub config: Config,
    /// What could not, each with its line and in words for people.
    pub lost: Vec<(usize, String)>,
}

impl Plan {
    /// Settings that say what the hand-written llms.txt at `path` does, and list new pages too.
    pub fn import(&self, path: &Path) -> Result<Imported> {
        let failure = |kind, cause: String| {
            Error::new(kind, cause, "Name the llms.txt to start from.").in_file(path)
        };
        let bytes = std::fs::read(path)
            .map_err(|error| failure(ErrorKind::Io, format!("cannot read it: {error}")))?;
        let text = with_line_feeds(&decode(&bytes).text);
        let document = Document::read(text.trim_start_matches('\u{feff}'));
        if document.title.is_none() && document.sections.is_empty() {
            let cause = "it has neither a # title nor a ## section, so it is no llms.txt";
            return Err(failure(ErrorKind::Config, cause.into()));
        }
        let mut importer = Importer {
            plan: self,
            files: Files::new(&self.settings),
            config: self.settings.config.clone(),
            lost: document.lost,
            sections: HashMap::default(),
        };
        let config = &mut importer.config;
        config.title = document.title.or(config.title.take());
        config.summary = document.summary.or(config.summary.take());
        // A page goes to the first section that matches it, so the dropped ones stay in front.
        let sections = std::mem::take(&mut config.sections).into_iter();
        let (dropped, mut earlier): (Vec<_>, Vec<_>) =
            sections.partition(|section| is_dropped(config, &section.name));
        config.sections = dropped;
        importer.take_intro(&document.intro.join("\n\n"));
        for (name, entries) in document.sections {
            earlier.retain(|section| folded(&section.name) != folded(&name));
            importer.take_section(name, entries);
        }
        importer.follow_folders();
        let (mut config, mut lost) = (importer.config, importer.lost);
        config.sections.extend(earlier);
        drop_returning_pages(self, &mut config)?;
        lost.sort_by_key(|(line, _)| *line);
        Ok(Imported { config, lost })
    }
}

struct Importer<'p> {
    plan: &'p Plan,
    files: Files,
    config: Config,
    lost: Vec<(usize, String)>,
    /// By page: the position of the section that lists it.
    sections: HashMap<PageId, usize>,
}

enum Target {
    Page(PageId),
    /// With the address to write for it.
    Other(String),
}

impl Importer<'_> {
    fn take_intro(&mut self, intro: &str) {
        // llmsgen writes this line by itself, with the address that the site has then.
        let is_base_line = intro.starts_with(BASE_LINE) && intro.split_whitespace().count() == 3;
        if check_intro(intro).is_err() {
            let what = "The introduction, as it holds a heading or an unclosed block";
            self.lost.push((1, what.into()));
        } else if !intro.is_empty() && !is_base_line {
            self.config.intro = Some(intro.to_owned());
        }
    }

    fn take_section(&mut self, name: String, entries: Vec<ListedLink>) {
        let mut section = Section {
            name,
            order: Order::Include,
            ..Section::default()
        };
        // The links that so far stand after the last page, as they will in the index.
        let mut trailing: Vec<(usize, String)> = Vec::new();
        for entry in entries {
            match self.target(&entry.url) {
                Err(why) => (self.lost).push((entry.line, format!("{}: {why}", entry.url))),
                Ok(Target::Page(page)) => {
                    let file = &self.plan.site.pages[page].file;
                    section.include.push(glob_for(file));
                    self.take_page(page, entry);
                    self.lost.append(&mut trailing);
                }
                Ok(Target::Other(url)) => {
                    let title = Some(entry.title).filter(|title| !title.is_empty());
                    let title = title.unwrap_or_else(|| entry.url.clone());
                    let what = format!("The place of \"{title}\", which now follows the pages");
                    trailing.push((entry.line, what));
                    section.links.push(Link {
                        title,
                        url,
                        description: Some(entry.note).filter(|note| !note.is_empty()),
                    });
                }
            }
        }
        self.config.sections.push(section);
    }

    /// Only the words that differ from the site's are fixed, so that the others follow it.
    fn take_page(&mut self, id: PageId, entry: ListedLink) {
        let (page, outline) = (&self.plan.site.pages[id], &self.plan.outline);
        self.sections.insert(id, self.config.sections.len());
        if outline.exclusions[id].is_some() {
            self.config.keep.push(glob_for(&page.file));
        }
        // The index itself puts a post's date there.
        let undated = page.date.and_then(|date| {
            let rest = entry.note.strip_prefix(&date.to_string())?;
            rest.strip_prefix(". ").or(rest.is_empty().then_some(""))
        });
        let note = undated.unwrap_or(&entry.note).to_owned();
        let own = outline.wording.descriptions[id].as_ref();
        let is_new = |text: &String, own: &str| !text.is_empty() && text != own;
        let title = Some(entry.title).filter(|title| is_new(title, outline.wording.title(id)));
        let note = Some(note).filter(|note| is_new(note, own.map_or("", |own| &own.text)));
        if title.is_some() || note.is_some() {
            let table = table_of(self.plan, &mut self.config, id);
            table.title = title.or(table.title.take());
            table.description = note.or(table.description.take());
        }
    }

    /// A link to a part of a page, or to a page that is listed already, stays a plain link.
    fn target(&self, href: &str) -> std::result::Result<Target, String> {
        let (site, outline) = (&self.plan.site, &self.plan.outline);
        let base = &site.addresses.base;
        let url: Url =
            (base.url().join(href)).map_err(|error| format!("It is broken ({error})"))?;
        let Some(path) = base.path_under(&url) else {
            return Ok(Target::Other(url.into()));
        };
        let within = url.as_str().strip_prefix(base.as_str());
        let within = within.filter(|rest| !rest.contains(':') && !rest.starts_with('/'));
        let other = within.map(|rest| if rest.is_empty() { "./" } else { rest });
        let other = Target::Other(other.unwrap_or(url.as_str()).to_owned());
        let page = site.addresses.table.page_or_original(&path);
        let Some(page) = page.map(|page| site.after_redirects(page)) else {
            let is_ours = outline.indexes.iter().any(|index| index.path == path);
            return match self.files.find(&path) {
                _ if is_ours || path == "llms-full.txt" => {
                    Err("llmsgen links to its own files by itself".into())
                }
                Some(_) => Ok(other),
                None => Err("The site has no such page or file".into()),
            };
        };
        let is_part = url.fragment().is_some() || url.query().is_some();
        match &outline.exclusions[page] {
            Some(out) if out.reason.bars() || is_ruled_out(self.plan, page) => Err(out.why.clone()),
            Some(out) if out.reason == Reason::OtherSite => Ok(other),
            _ if is_part || self.sections.contains_key(&page) => Ok(other),
            _ => Ok(Target::Page(page)),
        }
    }

    /// A section that has most of a folder, and shares it with no other, takes its new pages.
    fn follow_folders(&mut self) {
        let (site, exclusions) = (&self.plan.site, &self.plan.outline.exclusions);
        let folder = |page: PageId| folder_of(route_of(&site.pages[page].file));
        let listed = site.ids().filter(|&page| exclusions[page].is_none());
        let sizes = tally(listed.map(folder));
        let named = self.sections.iter();
        let mut shares = Vec::from_iter(tally(named.map(|(&page, &at)| (folder(page), at))));
        shares.sort_unstable();
        for &((folder, section), count) in &shares {
            let is_rival = |(&page, &at): (&PageId, &usize)| {
                at != section && site.pages[page].file.starts_with(folder)
            };
            let is_most = count > 1 && 2 * count >= sizes.get(folder).copied().unwrap_or(0);
            let is_own = !folder.is_empty() && !self.sections.iter().any(is_rival);
            // The glob would take the pages of a dropped section, and those that it gets later.
            let is_dropped = |(page, exclusion): (&Page, &Option<LeftOut>)| {
                let reason = exclusion.as_ref().map(|out| out.reason);
                reason == Some(Reason::Dropped) && page.file.starts_with(folder)
            };
            if is_most && is_own && !site.pages.iter().zip(exclusions).any(is_dropped) {
                let glob = format!("{}**", glob_for(folder));
                self.config.sections[section].include.push(glob);
            }
        }
    }
}
