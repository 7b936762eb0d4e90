//! Writes all that one outline asks for.

mod full_file;
mod page_edits;
mod pages;

use foldhash::HashSet;
use rayon::prelude::*;

use super::full::Full;
use super::hosts::{Layout, rule_files};
use super::own_files::{Build, OwnFiles};
use super::page_links::destination;
use super::store::{Owner, Store, foreign_file_error};
use super::takeover::Takeover;
use super::{Change, Drafts, FileChange, Written, aliases, leftovers};
use crate::config::Settings;
use crate::curate::Outline;
use crate::diagnostics::error::Result;
use crate::diagnostics::progress::Observer;
use crate::extract::PageId;
use crate::index::{Index, note_size, without_sizes};
use crate::site::{Fault, Site, own_files_in};
use crate::text::estimate_tokens;
use crate::util::paths::folder_paths;

pub enum Outcome {
    /// With the tokens of each full file.
    Done(Written, Vec<usize>),
    /// Listed pages failed on their second read, so the outline is wrong and no index was written.
    Lost(Vec<(PageId, Fault)>),
}

pub struct Writer<'w> {
    site: &'w Site,
    settings: &'w Settings,
    store: &'w Store,
    outline: &'w Outline,
    drafts: &'w Drafts,
    full: &'w [Full],
    /// By page: where a link to it leads.
    destinations: Vec<String>,
    /// Paths that are another output's file under a second name.
    aliases: HashSet<String>,
}

/// The URL of the index that lists a page, or the first that its short copy leads to.
pub fn index_url(site: &Site, settings: &Settings, outline: &Outline, page: PageId) -> String {
    let onward = |page: &PageId| outline.short_copies.get(page)?.pages.first().copied();
    let page = std::iter::successors(Some(page), onward)
        .last()
        .unwrap_or(page);
    let index = outline.places[page].filter(|_| !settings.config.no_index);
    site.addresses
        .base
        .join(index.map_or("llms.txt", |(index, ..)| &outline.indexes[index].path))
}

impl Writer<'_> {
    /// The pages' files come first and the root index last, so that no link ever leads nowhere.
    pub fn write(
        build: Build<'_>,
        full: &[Full],
        drafts: &Drafts,
        observer: Observer<'_>,
    ) -> Result<Outcome> {
        let Build {
            site,
            settings,
            outline,
        } = build;
        let config = &settings.config;
        let dry_run = config.dry_run;
        let mut store = Store::open(&settings.out, dry_run)?;
        // In a dry run the folder need not exist.
        let walk = || own_files_in(&settings.out).unwrap_or_default().1;
        let walked = (!settings.is_in_place).then(walk);
        let extras = walked.as_ref().unwrap_or(&site.extras);
        let own = OwnFiles::for_build(&settings.out, &extras.texts, build);
        own.claim(&mut store);
        let mut takeover = Takeover::in_place(&own, build);
        takeover.claim(&mut store);
        let linked = site.ids().into_par_iter().filter(|_| settings.wants_text());
        let destinations = linked
            .map(|page| destination(site, outline, page, config.markdown))
            .collect();
        let mut writer = Writer {
            site,
            settings,
            store: &store,
            outline,
            drafts,
            full,
            destinations,
            aliases: HashSet::default(),
        };
        if site.has_linked_folders {
            writer.aliases = aliases::find(&settings.out, writer.paths());
        }
        writer.refuse_foreign_indexes()?;
        let mut written = Written::default();
        written.add_removed(&writer.make_way()?);
        let mut sizes = vec![0; full.len()];
        let mut lost = writer.write_pages(&mut written, &mut sizes, observer)?;
        lost.extend(writer.write_full_sections(&mut written, &mut sizes)?);
        if !lost.is_empty() {
            return Ok(Outcome::Lost(lost));
        }
        for index in writer.indexes().rev() {
            let mut text = [writer.byte_order_mark(), &index.text].concat();
            for (full, &tokens) in full.iter().zip(&sizes) {
                note_size(&mut text, &site.addresses.base.join(&full.path), tokens);
            }
            let change = store.write(&index.path, text.as_bytes(), settings.config.force)?;
            written.files.push(writer.insist(
                &index.path,
                change,
                text.len(),
                estimate_tokens(&text),
            )?);
        }
        written.add(writer.write_host_rules(&written.files)?);
        if settings.is_in_place {
            written.add(writer.edit_pages(&own)?);
        }
        let mut written = super::finish(store, &own, &takeover, extras, written)?;
        written.taken_over = takeover.taken(&written.files);
        written.warnings.extend(takeover.warning());
        if !settings.is_in_place {
            leftovers::refuse_in_site(build, &written.files)?;
        }
        Ok(Outcome::Done(written, sizes))
    }

    fn byte_order_mark(&self) -> &'static str {
        if self.settings.config.bom {
            "\u{feff}"
        } else {
            ""
        }
    }

    /// The change to a file that has to be ours.
    fn insist(
        &self,
        path: &str,
        change: Change,
        bytes: usize,
        tokens: usize,
    ) -> Result<FileChange> {
        match change {
            Change::Kept => Err(foreign_file_error(&self.settings.out.join(path))),
            _ => Ok(FileChange::new(path, change, bytes, tokens)),
        }
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        let indexes = self.outline.indexes.iter().map(|index| index.path.as_str());
        let full = self
            .outline
            .edition_files
            .iter()
            .map(|edition| edition.full_path.as_str());
        indexes
            .chain(full)
            .chain(self.outline.copy_paths().map(String::as_str))
    }

    /// The indexes to write, the root first.
    fn indexes(&self) -> impl DoubleEndedIterator<Item = &Index> {
        self.outline
            .indexes
            .iter()
            .filter(|index| !self.settings.config.no_index && !self.aliases.contains(&index.path))
    }

    /// Under `--out`, removes an old `guide.md` where `guide.md/index.md` is due, and the reverse.
    fn make_way(&self) -> Result<Vec<String>> {
        let config = &self.settings.config;
        if self.settings.is_in_place || config.dry_run {
            return Ok(Vec::new());
        }
        let files: HashSet<&str> = self
            .outline
            .output_paths(config)
            .map(String::as_str)
            .collect();
        let due: HashSet<&str> = files.iter().flat_map(|file| folder_paths(file)).collect();
        let clashes =
            |path: &str| due.contains(path) || folder_paths(path).any(|at| files.contains(at));
        let in_the_way = self.store.stale(clashes)?;
        self.store.remove(&in_the_way)?;
        Ok(in_the_way)
    }

    /// Fails before anything is written.
    fn refuse_foreign_indexes(&self) -> Result<()> {
        let config = &self.settings.config;
        for index in self.indexes().filter(|_| !config.force) {
            let path = self.settings.out.join(&index.path);
            let is_same = || {
                let text = std::fs::read_to_string(&path)
                    .unwrap_or_default()
                    .replace('\r', "");
                text.strip_prefix(self.byte_order_mark()).map(without_sizes)
                    == Some(without_sizes(&index.text))
            };
            if self.store.owner(&index.path) == Owner::Foreign && !(path.is_file() && is_same()) {
                return Err(foreign_file_error(&path));
            }
        }
        Ok(())
    }

    /// `files` are the indexes and copies of this run.
    fn write_host_rules(&self, files: &[FileChange]) -> Result<Written> {
        let (settings, outline) = (self.settings, self.outline);
        let texts = files.iter().map(|file| file.path.as_str());
        let mut indexes: Vec<&str> = texts.filter(|path| path.ends_with(".txt")).collect();
        indexes.push("llms.txt");
        indexes.sort_unstable_by_key(|path| (*path != "llms.txt", *path));
        indexes.dedup();
        let host = settings.config.host.filter(|_| !outline.indexes.is_empty());
        let wanted = host.map(|host| rule_files::Wanted {
            host,
            layout: Layout::new(self.site, settings, outline),
            indexes,
            site: (!settings.is_in_place).then_some(&settings.dir),
        });
        rule_files::update(&settings.out, wanted.as_ref(), settings.config.dry_run)
    }
}
