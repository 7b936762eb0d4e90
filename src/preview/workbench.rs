//! The saved settings, the user's steps over them, and what each action does to those.

use std::path::Path;

use llmsgen::{Config, ErrorKind};

use super::action::{Action, Batch, Edit};
use super::config_file::{ConfigFile, replace_file};
use super::difference::{Difference, without_empty_tables};
use super::editor::Editor;
use super::history::{Direction, History, HistoryFile};
use super::planner::Planner;
use super::problem::Problem;
use super::view::{Detail, Form, SiteView, View, largest};

/// Reads llms.toml, and lays the command's flags over it.
pub type Load = Box<dyn Fn() -> llmsgen::Result<Config> + Send + Sync>;

pub struct Workbench {
    load: Load,
    /// As it was on disk when last looked at.
    saved: Loaded,
    /// As its owner last wrote it. Each save starts from this text, so that an edit which is saved
    /// and then taken back leaves no trace.
    own: Loaded,
    history: History,
    history_file: HistoryFile,
    /// Whether the unsaved changes would outlast this process.
    is_history_kept: bool,
    planner: Planner,
}

/// llms.toml, and what it says under the command's flags.
#[derive(Clone)]
struct Loaded {
    file: ConfigFile,
    config: Config,
}

impl Loaded {
    fn read(load: &Load, path: &Path) -> llmsgen::Result<Self> {
        Ok(Self {
            file: ConfigFile::read(path)?,
            config: without_empty_tables(load()?),
        })
    }
}

impl Workbench {
    /// Fails as `build` would, except at what the page can mend.
    pub fn open(load: Load, config_path: &Path) -> llmsgen::Result<Self> {
        let (saved, mut planner) = (Loaded::read(&load, config_path)?, Planner::default());
        let site_dir = match planner.under(&saved.config) {
            Err(error) if error.kind() == ErrorKind::NoBaseUrl => {
                let mut config = saved.config.clone();
                config.base_url = Some("http://localhost/".to_owned());
                planner.under(&config)?.dir().to_owned()
            }
            plan => plan?.dir().to_owned(),
        };
        let history_file = HistoryFile::of(config_path, &site_dir);
        let history = history_file.read().filter(History::has_unsaved);
        if history.is_none() {
            history_file.remove();
        }
        Ok(Self {
            load,
            own: saved.clone(),
            saved,
            history: history.unwrap_or_default(),
            history_file,
            is_history_kept: true,
            planner,
        })
    }

    /// Does what the page asks, and tells it how things then stand.
    pub fn answer(&mut self, batch: Batch) -> View {
        let mut view = View::default();
        // Another preview of this project may have taken steps.
        if let Some(history) = self.history_file.read().filter(|_| self.is_history_kept) {
            self.history = history;
        }
        let on_disk = self.follow_file(&mut view);
        if !self.history.has_unsaved() {
            self.history.move_onto(&self.saved.file.text);
        }
        let changes_history = batch.actions.iter().any(|it| !matches!(it, Action::Read));
        for action in batch.actions {
            let outcome = match action {
                Action::Save if on_disk.is_err() => Ok(()),
                action => self.take(action, &mut view),
            };
            view.refusals.extend(outcome.err());
        }
        if changes_history {
            self.is_history_kept = self.history_file.write(&self.history);
        }
        self.describe(&mut view, batch.open.as_deref(), batch.sizes);
        if let Err(problem) = on_disk {
            view.problems.push(problem);
            view.can_save = false;
        }
        view
    }

    /// Takes up an llms.toml that was edited meanwhile. If it is broken, the earlier one holds.
    fn follow_file(&mut self, view: &mut View) -> Result<(), Problem> {
        let latest = Loaded::read(&self.load, &self.saved.file.path);
        let latest = latest.map_err(|error| Problem::of_error(&error, false))?;
        if latest.file.text != self.saved.file.text {
            let path = latest.file.path.display();
            view.remark = Some(match self.history.has_unsaved() {
                true => {
                    format!("{path} has changed on disk. Your unsaved changes are laid over it.")
                }
                false => format!("{path} has changed on disk, and was read again."),
            });
            (self.own, self.saved) = (latest.clone(), latest);
        }
        Ok(())
    }

    fn take(&mut self, action: Action, view: &mut View) -> Result<(), Problem> {
        let saved = &self.saved.config;
        let mut go = |direction, verb| {
            let label = self.history.go(direction, saved);
            view.remark = label.map(|label| format!("{verb} {label}."));
        };
        match action {
            Action::Undo => go(Direction::Undo, "Undid"),
            Action::Redo => go(Direction::Redo, "Redid"),
            Action::Discard => {
                (self.history).record(saved, saved, "discarding all changes".to_owned(), None);
                view.remark =
                    Some("Discarded the unsaved changes. Undo brings them back.".to_owned());
            }
            Action::Read => self.planner.forget(),
            Action::Edit { edit, typing } => self.edit(&edit, typing, view)?,
            Action::Save => view.remark = Some(self.save()?),
        }
        Ok(())
    }

    fn edit(
        &mut self,
        edit: &Edit,
        typing: Option<String>,
        view: &mut View,
    ) -> Result<(), Problem> {
        let mut editor = Editor {
            config: self.config(),
            planner: &mut self.planner,
            own: &self.own.config,
            remark: None,
        };
        editor.make(edit)?;
        view.remark = editor.remark.or(view.remark.take());
        (self.history).record(&self.saved.config, &editor.config, edit.label(), typing);
        Ok(())
    }

    /// Writes llms.toml, unless that has changed since the unsaved steps were taken.
    fn save(&mut self) -> Result<String, Problem> {
        let (config, path) = (self.config(), self.saved.file.path.clone());
        let (text, shown) = (self.own.file.text_for(&config), path.display());
        if self.history.move_onto(&self.saved.file.text) {
            return Err(Problem::general(format!(
                "Nothing was saved, as {shown} has changed on disk. This page now shows your changes on top of it. Save again to keep both, or discard yours."
            )));
        }
        if text == self.saved.file.text {
            return Ok(format!("{shown} is up to date."));
        }
        replace_file(&path, &text).map_err(|error| {
            Problem::general(format!(
                "Cannot write {shown}: {error}. Check its permissions, or download it."
            ))
        })?;
        let saved = Loaded::read(&self.load, &path);
        self.saved = saved.map_err(|error| Problem::of_error(&error, false))?;
        self.history.rebase(&self.saved.config, &config);
        self.history.move_onto(&text);
        Ok(format!("Saved {shown}."))
    }

    /// The settings that are shown.
    fn config(&self) -> Config {
        // From the owner's, so that its globs keep their order through any number of saves.
        let shown = self.history.over(&self.saved.config);
        Difference::between(&self.own.config, &shown).over(&self.own.config)
    }

    fn describe(&mut self, view: &mut View, open: Option<&str>, has_sizes: bool) {
        let config = self.config();
        view.toml = self.own.file.text_for(&config);
        view.config_path = self.saved.file.path.display().to_string();
        view.form = Form::of(&config);
        view.undo = self.history.next(Direction::Undo).map(str::to_owned);
        view.redo = self.history.next(Direction::Redo).map(str::to_owned);
        view.can_save = view.toml != self.saved.file.text;
        view.has_unsaved = view.can_save && self.history.has_unsaved();
        view.is_at_risk = view.has_unsaved && !self.is_history_kept;
        match self.planner.under(&config) {
            Ok(plan) => {
                view.problems.extend(Problem::of_empty(plan, &config));
                view.detail = open.and_then(|file| Detail::of(plan, &config, file));
                view.sizes = has_sizes.then(|| largest(plan));
                view.site = Some(SiteView::of(plan, &config));
            }
            Err(error) => view.problems.push(Problem::of_error(&error, false)),
        }
    }
}
