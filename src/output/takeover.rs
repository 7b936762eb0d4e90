//! Takes over from the llms.txt and Markdown files that a generator renders from templates.
//!
//! Such a file is not hand-written, so ours may replace it. It knows nothing of the pages that are
//! held back, so one that is not replaced is removed if it may show any of those.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;

use super::changes::change_to;
use super::compressed::read_unpacked;
use super::own_files::{Build, OwnFiles};
use super::page_text::opens_like_ours;
use super::store::{Owner, Store};
use super::{Change, FileChange, FileKind};
use crate::diagnostics::warning::{Code, Warning};
use crate::project::{Kind, Rendered};
use crate::util::limits::PAGE_BYTES;

/// The generator's files in the site's folder.
#[derive(Default)]
pub struct Takeover {
    /// All that are as the generator rendered them.
    rendered: BTreeSet<String>,
    /// Those whose names this run writes.
    replaced: BTreeSet<String>,
    /// Those that may show a page which is held back.
    private: BTreeSet<String>,
    /// The indexes among those, if the owner has asked that the site's own stay.
    spared: BTreeSet<String>,
}

impl Takeover {
    /// `own` is about the site's folder.
    pub fn new(own: &OwnFiles<'_>, build: Build<'_>) -> Self {
        let mut takeover = Self::default();
        let rendered = build.site.declared.rendered.iter();
        let mut rendered = rendered.filter(|it| !is_ours(own, &it.file)).peekable();
        let Some(names) = rendered.peek().map(|_| held_back_names(build)) else {
            return takeover;
        };
        for it in rendered {
            takeover.rendered.insert(it.file.clone());
            if own.is_planned(&it.file) {
                takeover.replaced.insert(it.file.clone());
            }
            if may_show_held_page(it, build, names.as_ref()) {
                let is_index = FileKind::of(&it.file) == FileKind::Index;
                match is_index && build.settings.config.no_index {
                    true => takeover.spared.insert(it.file.clone()),
                    false => takeover.private.insert(it.file.clone()),
                };
            }
        }
        takeover
    }

    /// Under `--out` the site's folder is only read, so nothing is taken over.
    pub fn in_place(own: &OwnFiles<'_>, build: Build<'_>) -> Self {
        match build.settings.is_in_place {
            true => Self::new(own, build),
            false => Self::default(),
        }
    }

    pub fn is_rendered(&self, file: &str) -> bool {
        self.rendered.contains(file)
    }

    pub fn is_private(&self, file: &str) -> bool {
        self.private.contains(file)
    }

    /// As [`Takeover::claim`], for a run that writes nothing.
    pub fn claim_private(&mut self, store: &mut Store) {
        self.replaced.clear();
        self.claim(store);
    }

    /// Has the store count the files as ours, so that it replaces or removes them.
    pub fn claim(&mut self, store: &mut Store) {
        // An index with an `intro` does not open like ours, but the manifest knows it.
        for list in [&mut self.replaced, &mut self.private, &mut self.spared] {
            list.retain(|file| store.owner(file) == Owner::Foreign);
        }
        self.claimed().for_each(|file| store.adopt(file));
    }

    fn claimed(&self) -> impl Iterator<Item = &String> {
        self.replaced.union(&self.private)
    }

    /// The claimed files that the run did replace or remove. `files` are sorted.
    pub fn taken(&self, files: &[FileChange]) -> Vec<String> {
        let is_taken = |file: &&String| {
            matches!(
                change_to(file, files),
                Some(Change::Updated | Change::Removed)
            )
        };
        self.claimed().filter(is_taken).cloned().collect()
    }

    pub fn warning(&self) -> Option<Warning> {
        let message = "The generator rendered these indexes, and they may name pages that are held back. They were kept for --no-index: remove that flag to have them replaced.";
        Warning::about(
            Code::Leftover,
            message,
            self.spared.iter().cloned().collect(),
        )
    }
}

fn is_ours(own: &OwnFiles<'_>, file: &str) -> bool {
    FileKind::of(file) != FileKind::Index && opens_like_ours(file, &own.opening(file))
}

/// Finds the headings and the paths of the pages that are held back. `None` if there are none.
fn held_back_names(Build { site, outline, .. }: Build<'_>) -> Option<AhoCorasick> {
    let is_held = |&page: &usize| outline.access.is_held_back(page) && site.pages[page].is_real();
    let names = site.ids().filter(is_held).flat_map(|page| {
        let title = site.declared.page(page).and_then(|it| it.title.as_deref());
        [
            title.unwrap_or(&site.pages[page].facts.heading),
            site.public_path(page),
        ]
    });
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    AhoCorasick::new(&names).ok().filter(|_| !names.is_empty())
}

fn may_show_held_page(rendered: &Rendered, build: Build<'_>, names: Option<&AhoCorasick>) -> bool {
    let (site, access) = (build.site, &build.outline.access);
    let names_one = || {
        let text = || read_unpacked(&site.dir.join(&rendered.file), PAGE_BYTES);
        names.is_some_and(|names| names.is_match(&text()))
    };
    let has_source = |page| {
        site.declared
            .page(page)
            .is_some_and(|it| it.source.is_some())
    };
    match (FileKind::of(&rendered.file), rendered.page) {
        (FileKind::Markdown, None) => rendered.is_withheld,
        (FileKind::Markdown, Some(page)) => {
            let kind = site.declared.page(page).map(|it| it.kind);
            let may_list = !matches!(kind, Some(Kind::Page | Kind::Post));
            access.is_held_back(page) || (may_list && names_one())
        }
        // A template may print a page's text without its name.
        _ => {
            site.ids()
                .any(|page| access.is_held_back(page) && has_source(page))
                || names_one()
        }
    }
}
