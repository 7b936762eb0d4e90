//! Edits to single pages and to folders.

use llmsgen::{PageOverride, PageReport, Plan, Reason};

use super::{Editor, Outcome, is_ordered, is_same_name};
use crate::preview::globs::{glob_of, set_glob, table_name};
use crate::preview::problem::Problem;

const DUPLICATES_NAMED: usize = 3;

fn is(file: &str, is_it: impl Fn(PageReport) -> bool) -> impl Fn(&Plan) -> bool {
    move |plan| plan.page(file).is_ok_and(&is_it)
}

/// Whether a file is the page at `path`, or lies in the folder there.
fn is_in(path: &str, file: &str) -> bool {
    file == path || (path.ends_with('/') && file.starts_with(path))
}

impl Editor<'_> {
    /// The name of a page's table. Any name but a page's file is refused, as the library would try
    /// it as a path.
    fn table_of(&mut self, file: &str) -> Result<String, Problem> {
        let configs = [self.config.clone(), self.own.clone()];
        let plan = self.plan()?;
        match plan.pages().any(|page| page.file == file) {
            true => Ok((configs.iter().find_map(|it| table_name(plan, it, file)))
                .unwrap_or(file)
                .to_owned()),
            false => Err(gone(file)),
        }
    }

    /// Gives a key the value that the owner's has, or none, or else `value`.
    fn set_key(
        &mut self,
        file: &str,
        key: impl Fn(&mut PageOverride) -> &mut Option<String>,
        value: Option<&str>,
        is_it: impl Fn(PageReport) -> bool,
    ) -> Outcome {
        let name = self.table_of(file)?;
        let own = key(&mut self.own.pages.get(&name).cloned().unwrap_or_default()).take();
        let with = |value| self.with(|it| *key(it.pages.entry(name.clone()).or_default()) = value);
        let ways = [own, None, value.map(str::to_owned)].map(with);
        self.choose(ways.into(), is(file, is_it))?;
        Ok(())
    }

    /// An emptied title gives the detected one back.
    pub(super) fn set_page_title(&mut self, file: &str, text: &str) -> Outcome {
        let typed = Some(text).filter(|text| !text.is_empty());
        self.set_key(
            file,
            |it| &mut it.title,
            typed,
            |page| page.title.as_deref() == Some(text),
        )
    }

    pub(super) fn describe(&mut self, file: &str, text: &str) -> Outcome {
        let is_it = |page: PageReport| page.description.unwrap_or_default() == text;
        self.set_key(file, |it| &mut it.description, Some(text), is_it)
    }

    /// With no `section`, the page goes where llmsgen puts it.
    pub(super) fn move_page(&mut self, file: &str, section: &str) -> Outcome {
        let name = self.table_of(file)?;
        let own = self.own.pages.get(&name).and_then(|it| it.section.clone());
        let is_own = own.as_ref().is_some_and(|own| is_same_name(own, section));
        let typed = Some(section.to_owned()).filter(|name| !name.is_empty());
        let is_its_own = |plan: &Plan| {
            let mut named = plan
                .sections()
                .iter()
                .filter(|it| is_same_name(&it.detected, section));
            named.any(|it| plan.files_of(it).any(|own| own == file))
        };
        let left = (self.config.pages.get(&name)).and_then(|it| it.section.clone());
        let with =
            |value| self.with(|it| it.pages.entry(name.clone()).or_default().section = value);
        let ways = if is_own {
            vec![with(own)]
        } else {
            vec![with(None), with(typed)]
        };
        self.choose(ways, is_its_own)?;
        left.map_or(Ok(()), |left| self.forget_if_gone(&left))
    }

    /// A section that only moved pages made goes with the last of them, and so do its edits.
    fn forget_if_gone(&mut self, section: &str) -> Outcome {
        let is_it = |name: &String| is_same_name(name, section);
        let is_target = (self.config.pages.values()).any(|it| it.section.iter().any(is_it));
        if is_target || self.plan()?.sections().iter().any(|it| is_it(&it.detected)) {
            return Ok(());
        }
        let (own, config) = (self.own, &mut self.config);
        let is_ordered = is_ordered(own, section);
        let has_table = own.section_edits().any(|(name, _)| is_it(name));
        let editions = config.editions.values_mut();
        let places = editions.map(|it| (&mut it.section_order, &mut it.detected));
        for (order, tables) in places.chain([(&mut config.section_order, &mut config.detected)]) {
            order.retain(|name| is_ordered || !is_it(name));
            tables.retain(|name, _| has_table || !is_it(name));
        }
        Ok(())
    }

    /// An unticked page is dropped once the sections are formed, so that no other page or section
    /// changes with it.
    pub(super) fn tick(&mut self, file: &str, on: bool) -> Outcome {
        let (name, glob, own) = (self.table_of(file)?, glob_of(file), self.own);
        let before = self.config.clone();
        let marked = |is_kept: bool, is_excluded: bool, is_dropped: bool| {
            self.with(|config| {
                set_glob(&mut config.keep, &glob, is_kept);
                set_glob(&mut config.exclude, &glob, is_excluded);
                config.pages.entry(name.clone()).or_default().drop = is_dropped;
            })
        };
        let is_dropped = own.pages.get(&name).is_some_and(|it| it.drop);
        let was_kept = own.keep.contains(&glob);
        let mut ways = vec![marked(was_kept, own.exclude.contains(&glob), is_dropped)];
        match on {
            true => ways.extend([marked(was_kept, false, false), marked(true, false, false)]),
            false => ways.extend([marked(false, false, false), marked(was_kept, false, true)]),
        }
        if !self.choose(ways, is(file, |page| page.listed == on))? {
            self.config = before;
            let why = self
                .plan()?
                .page(file)
                .map(|page| page.why)
                .unwrap_or_default();
            self.remark = Some(format!("A tick cannot list {file}. {why}"));
        }
        Ok(())
    }

    /// The duplicates go along, as they would be listed in its place, and come back with it.
    pub(super) fn hold_back(&mut self, path: &str, on: bool) -> Outcome {
        if !self.plan()?.pages().any(|page| is_in(path, &page.file)) {
            return Err(gone(path));
        }
        let (before, own) = (self.config.exclude.clone(), self.own);
        if !on {
            // Only a page that is not held back shows whose duplicate it is.
            let is_inside = |glob: &String| glob.starts_with(glob_of(path).trim_end_matches("**"));
            (self.config.exclude).retain(|glob| {
                *glob != glob_of(path) && (own.exclude.contains(glob) || is_inside(glob))
            });
        }
        let is_duplicate = |page: &PageReport| {
            let original = page
                .original
                .as_ref()
                .filter(|_| page.reason == Some(Reason::Duplicate));
            original.is_some_and(|original| is_in(path, original)) && !is_in(path, &page.file)
        };
        let duplicates: Vec<String> = self
            .plan()?
            .pages()
            .filter(is_duplicate)
            .map(|it| it.file)
            .collect();
        self.config.exclude = before;
        for path in duplicates.iter().map(String::as_str).chain([path]) {
            set_glob(&mut self.config.exclude, &glob_of(path), on);
        }
        if on && !duplicates.is_empty() {
            let mut named = Vec::from_iter(duplicates.iter().take(DUPLICATES_NAMED).cloned());
            named.extend((duplicates.len() > DUPLICATES_NAMED).then(|| "…".to_owned()));
            let named = named.join(", ");
            self.remark = Some(format!("Also held back what repeats it: {named}"));
        }
        Ok(())
    }
}

fn gone(path: &str) -> Problem {
    Problem::general(format!(
        "The site no longer has {path}, so nothing was changed."
    ))
}
