//! The owner's llms.toml, and the one that the page offers in its place.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use llmsgen::Config;

use super::difference::without_empty_tables;
use super::patch::patched;

#[derive(Clone)]
pub struct ConfigFile {
    pub path: PathBuf,
    /// Empty if there is no such file yet.
    pub text: String,
    /// What the file alone says, without the flags.
    config: Config,
}

impl ConfigFile {
    pub fn read(path: &Path) -> llmsgen::Result<Self> {
        let (text, config) = match path.exists() {
            true => (Config::text_of(path)?, Config::load(path)?),
            false => Default::default(),
        };
        let path = path.to_owned();
        Ok(Self { path, text, config })
    }

    /// The text of a file that gives `config` once it is saved in this one's place.
    pub fn text_for(&self, config: &Config) -> String {
        let plain = self.plain_text(config);
        let meaning = |text: &str| {
            let mut config = Config::from_toml(text).ok()?;
            // The owner's spelling of a path stays, and is not the one in `plain`.
            (config.dir, config.out, config.since) = (None, None, None);
            Some(without_empty_tables(config))
        };
        let with_layout = || {
            let before = self.plain_text(&self.config).parse().ok()?;
            let text = patched(&self.text, &before, &plain.parse().ok()?)?;
            (meaning(&text) == meaning(&plain)).then_some(text)
        };
        with_layout().unwrap_or(plain)
    }

    fn plain_text(&self, config: &Config) -> String {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        without_empty_tables(config.relative_to(folder)).to_toml()
    }
}

/// Writes a file whole or not at all. It keeps its permissions, and a symlink to it stays.
pub fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let Ok(real) = path.canonicalize() else {
        return std::fs::write(path, text);
    };
    let permissions = real.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(permissions)?;
    draft.persist(&real)?;
    Ok(())
}
