//! The llms.toml that the page offers.

use std::path::{Path, PathBuf};

use llmsgen::Config;

/// The text of a file that gives `config` once it is saved at `path`.
pub fn text_for(config: &Config, path: &Path) -> String {
    let mut config = config.clone();
    let folder = path.parent().unwrap_or(Path::new(""));
    for setting in [&mut config.dir, &mut config.out].into_iter().flatten() {
        *setting = seen_from(folder, setting);
    }
    config.to_toml()
}

/// A path in a config file starts at that file's folder, not at the working directory.
fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    match path.strip_prefix(folder) {
        Ok(rest) if rest.as_os_str().is_empty() => ".".into(),
        Ok(rest) => rest.into(),
        Err(_) => std::path::absolute(path).unwrap_or_else(|_| path.into()),
    }
}
