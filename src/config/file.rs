//! Reading and writing llms.toml.

mod mistakes;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use encoding_rs::WINDOWS_1252;
use serde::Serialize;
use toml::{Table, Value};

pub use mistakes::nearest;

use super::{Config, Section};
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::html::charset::{decode, utf16_encoding};
use crate::util::lines::with_line_feeds;

impl Config {
    /// Reads an llms.toml. A relative path in it is taken from the file's own folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as [`Config::from_toml`].
    pub fn load(path: &Path) -> Result<Config> {
        let (text, is_legacy) = read(path)?;
        let mut config = Self::from_toml(&text).map_err(|error| error.in_file(path))?;
        (config.file, config.is_legacy) = (Some(path.to_owned()), is_legacy);
        if let Some(folder) = path.parent() {
            for setting in config.paths_mut() {
                *setting = folder.join(&setting);
            }
        }
        Ok(config)
    }

    /// The text of an llms.toml, decoded as [`Config::load`] does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn text_of(path: &Path) -> Result<String> {
        read(path).map(|(text, _)| text)
    }

    /// Parses the text of an llms.toml.
    ///
    /// # Errors
    ///
    /// Bad syntax, an unknown key and a wrong value are errors that carry their line. For a
    /// misspelled key or value, the message gives the nearest valid one.
    pub fn from_toml(text: &str) -> Result<Config> {
        // A multi-line `intro` must not depend on how git checked the file out.
        let text = with_line_feeds(text.trim_start_matches('\u{FEFF}'));
        toml::from_str(&text).map_err(|error| mistakes::explain(&error, &text))
    }

    /// The settings that differ from the defaults, as text that [`Config::from_toml`] reads back.
    pub fn to_toml(&self) -> String {
        let mut table = to_table(&self.within_toml_range());
        remove_defaults(&mut table, &to_table(&Config::default()));
        if let Some(Value::Array(sections)) = table.get_mut("section") {
            let mut defaults = to_table(&Section::default());
            defaults.remove("name");
            for section in sections.iter_mut().filter_map(Value::as_table_mut) {
                remove_defaults(section, &defaults);
            }
        }
        table.to_string()
    }

    /// TOML has only Unicode strings and signed integers.
    fn within_toml_range(&self) -> Config {
        let mut config = self.clone();
        for path in config.paths_mut() {
            *path = path.to_string_lossy().into_owned().into();
        }
        let counts = [
            &mut config.max_depth,
            &mut config.max_pages,
            &mut config.max_index_chars,
            &mut config.full_max_bytes,
            &mut config.full_max_tokens,
            &mut config.threads,
        ];
        let of_editions = config
            .editions
            .values_mut()
            .flat_map(|it| it.detected.values_mut());
        let firsts = (config.detected.values_mut().chain(of_editions)).map(|edit| &mut edit.first);
        for count in counts.into_iter().chain(firsts).flatten() {
            *count = (*count).min(usize::try_from(i64::MAX).unwrap_or(usize::MAX));
        }
        config
    }
}

/// Also tells whether the file is not Unicode.
fn read(path: &Path) -> Result<(String, bool)> {
    let bytes = fs::read(path).map_err(|error| {
        let cause = format!("cannot read the settings: {error}");
        let fix = "Check the path and its permissions.";
        Error::new(ErrorKind::Config, cause, fix).in_file(path)
    })?;
    // Releases have read such a file as Windows-1252, and detection would misread a short one.
    let is_legacy = str::from_utf8(&bytes).is_err() && utf16_encoding(&bytes).is_none();
    let text = match is_legacy {
        true => WINDOWS_1252.decode(&bytes).0.into_owned(),
        false => decode(&bytes).text.into_owned(),
    };
    Ok((text, is_legacy))
}

fn to_table(settings: &impl Serialize) -> Table {
    Table::try_from(settings).expect("settings within TOML's range always serialise")
}

fn remove_defaults(table: &mut Table, defaults: &Table) {
    table.retain(|key, value| defaults.get(key) != Some(value));
}
