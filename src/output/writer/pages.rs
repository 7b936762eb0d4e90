//! Writes the pages' texts: their Markdown copies and llms-full.txt.

use foldhash::HashSet;
use rayon::prelude::*;

use super::full_file::FullFile;
use super::{Writer, index_url};
use crate::diagnostics::error::Result;
use crate::diagnostics::progress::{Meter, Observer};
use crate::diagnostics::warning::{Code, Warning};
use crate::extract::PageId;
use crate::output::batches::in_batches;
use crate::output::drafts::Draft;
use crate::output::page_text::{PageText, is_published_markdown};
use crate::output::store::foreign_file_error;
use crate::output::{Change, FileChange, Written, copy_warnings};
use crate::site::Fault;
use crate::text::estimate_tokens;

/// A page that could not be read.
type Loss = (PageId, Fault);

/// What came of one copy.
struct Copied {
    file: FileChange,
    /// Whether a kept file looks like an old copy of ours.
    is_stale: bool,
    is_long: bool,
}

impl Writer<'_> {
    pub(super) fn write_pages(
        &self,
        written: &mut Written,
        sizes: &mut [usize],
        observer: Observer<'_>,
    ) -> Result<Vec<Loss>> {
        let config = &self.settings.config;
        let editions = if config.markdown || config.full {
            self.outline.edition_files.as_slice()
        } else {
            &[]
        };
        let pages = editions.iter().flat_map(|edition| &edition.pages).copied();
        let meter = Meter::new(observer, "Writing", pages.clone().count());
        let (mut lost, mut copies, mut oversized) = (Vec::new(), Vec::new(), Vec::new());
        for edition in editions {
            let at = (self.full.iter()).position(|it| it.path == edition.full_path);
            let planned = at.map(|at| &self.full[at]);
            let planned = planned.filter(|it| !self.aliases.contains(&it.path));
            let in_full: HashSet<PageId> =
                planned.iter().flat_map(|it| &it.pages).copied().collect();
            let mut full = FullFile::new(self, &edition.full_path);
            if let Some(planned) = planned {
                full.push(&[&planned.opening], estimate_tokens(&planned.opening))?;
            }
            // Copies are written while their text is at hand. Only the full file needs an order.
            let make = |page| {
                meter.advance();
                let (paths, is_in_full) = (self.copy_paths(page), in_full.contains(&page));
                if paths.is_empty() && !is_in_full {
                    return Ok((Ok(Vec::new()), None));
                }
                let text = self.text_of(page, self.drafts.take(page))?;
                Ok((
                    self.write_copies(page, &text, &paths),
                    is_in_full.then_some(text),
                ))
            };
            in_batches(self.site, &edition.pages, make, |made| {
                match made {
                    Ok((copied, text)) => {
                        copies.extend(copied?);
                        text.map_or(Ok(()), |text| full.push_page(&text))?;
                    }
                    Err(loss) => lost.push(loss),
                }
                Ok(())
            })?;
            full.close()?;
            at.into_iter().for_each(|at| sizes[at] = full.tokens);
            oversized.extend(full.went_over.then(|| edition.full_path.clone()));
            written.files.append(&mut full.finished);
        }
        copies.extend(self.write_short_copies()?);
        let paths = |is_meant: fn(&&Copied) -> bool| -> Vec<String> {
            copies
                .iter()
                .filter(is_meant)
                .map(|copy| copy.file.path.clone())
                .collect()
        };
        let kept = "Kept Markdown files that llmsgen wrote, as they were edited since. They may be out of date: --force replaces them.";
        let too_large = "A single page is larger than full_max_bytes, and has a part of llms-full.txt to itself. Raise the key, or add the page to full_exclude.";
        let warnings = [
            Warning::about(Code::StaleCopy, kept, paths(|copy| copy.is_stale)),
            Warning::about(Code::FullSize, too_large, oversized),
            copy_warnings::lost_text(self.site, pages),
            copy_warnings::long_copies(paths(|copy| copy.is_long)),
        ];
        written.warnings.extend(warnings.into_iter().flatten());
        written
            .files
            .extend(copies.into_iter().map(|copy| copy.file));
        Ok(lost)
    }

    pub(super) fn write_full_sections(
        &self,
        written: &mut Written,
        sizes: &mut [usize],
    ) -> Result<Vec<Loss>> {
        let mut lost = Vec::new();
        let is_whole = |path: &String| {
            self.outline
                .edition_files
                .iter()
                .any(|it| it.full_path == *path)
        };
        for (section, size) in self
            .full
            .iter()
            .zip(sizes)
            .filter(|(it, _)| !is_whole(&it.path))
        {
            let mut full = FullFile::new(self, &section.path);
            full.push(&[&section.opening], estimate_tokens(&section.opening))?;
            let read = |page| self.text_of(page, None);
            in_batches(self.site, &section.pages, read, |text| {
                match text {
                    Ok(text) => full.push_page(&text)?,
                    Err(loss) => lost.push(loss),
                }
                Ok(())
            })?;
            full.close()?;
            *size = full.tokens;
            written.files.append(&mut full.finished);
        }
        Ok(lost)
    }

    fn text_of(&self, page: PageId, draft: Option<Draft>) -> std::result::Result<PageText, Loss> {
        let address = |to| self.destinations.get(to);
        PageText::new(self.site, self.outline, page, draft, address).map_err(|fault| (page, fault))
    }

    fn write_short_copies(&self) -> Result<Vec<Copied>> {
        let written = self.outline.short_copies.par_iter().map(|(&page, copy)| {
            let text = PageText::short(self.site, self.outline, page, &copy.pages);
            self.write_copies(page, &text, &self.copy_paths(page))
        });
        // In order, so that the same error comes first on any number of threads.
        let written: Result<Vec<_>> = written.collect::<Vec<_>>().into_iter().collect();
        Ok(written?.into_iter().flatten().collect())
    }

    fn copy_paths(&self, page: PageId) -> Vec<&str> {
        let paths = self.outline.copy_paths_of(page).map(String::as_str);
        let is_due = |path: &&str| self.settings.config.markdown && !self.aliases.contains(*path);
        paths.filter(is_due).collect()
    }

    fn write_copies(&self, page: PageId, text: &PageText, paths: &[&str]) -> Result<Vec<Copied>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let index = index_url(self.site, self.settings, self.outline, page);
        let (text, tokens) = text.as_copy(self.byte_order_mark(), &index);
        // One name is enough to warn of.
        let mut is_long = copy_warnings::is_long(&text);
        let copy = |path: &&str| {
            let (change, is_stale) = self.write_copy(path, &text)?;
            Ok(Copied {
                file: FileChange::new(path, change, text.len(), tokens),
                is_stale,
                is_long: change != Change::Kept && std::mem::take(&mut is_long),
            })
        };
        paths.iter().map(copy).collect()
    }

    /// A `.md` that the generator published is kept, even under `--force` or with `--out`, unless
    /// it is from a template or `replace_markdown` is set. Also tells whether a kept file looks like an old copy of ours.
    fn write_copy(&self, path: &str, text: &str) -> Result<(Change, bool)> {
        let is_published =
            || self.site.has_markdown && is_published_markdown(&self.site.dir.join(path));
        let replaces = self.settings.config.replace_markdown || self.site.declared.renders(path);
        if !(replaces || self.settings.is_in_place) && is_published() {
            return Ok((Change::Kept, false));
        }
        let target = self.settings.out.join(path);
        match self
            .store
            .write(path, text.as_bytes(), replaces && target.is_file())?
        {
            Change::Kept if is_published_markdown(&target) => Ok((Change::Kept, false)),
            Change::Kept if self.settings.config.force => {
                Ok((self.store.write(path, text.as_bytes(), true)?, false))
            }
            Change::Kept if target.is_file() => Ok((Change::Kept, true)),
            // A folder or a dangling symlink is in the way, and the index would link to it.
            Change::Kept => Err(foreign_file_error(&target)),
            change => Ok((change, false)),
        }
    }
}
