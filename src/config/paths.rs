//! The settings that are paths. In a file they start at its folder, and else at the working directory.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use super::Config;

impl Config {
    /// These settings as a file in `folder` has to say them. A relative path stays relative, so
    /// that the file works in any clone of the project.
    pub fn relative_to(&self, folder: &Path) -> Config {
        let mut config = self.clone();
        for path in config.paths_mut() {
            *path = seen_from(folder, path);
        }
        config
    }

    pub(super) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        [&mut self.dir, &mut self.out, &mut self.since]
            .into_iter()
            .flatten()
    }
}

fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let way = match path.strip_prefix(folder) {
        Ok(rest) => rest.to_owned(),
        Err(_) if path.is_absolute() => path.to_owned(),
        Err(_) => (way_between(folder, path).or_else(|| std::path::absolute(path).ok()))
            .unwrap_or_else(|| path.to_owned()),
    };
    match way.to_str() {
        Some("") => ".".into(),
        Some(text) if way.is_relative() => text.replace(MAIN_SEPARATOR, "/").into(),
        _ => way,
    }
}

/// It starts at the real folder, as `..` leaves a symlink's target. `None` if they share no root.
fn way_between(folder: &Path, relative: &Path) -> Option<PathBuf> {
    let from = folder.canonicalize().ok()?;
    let mut to = Path::new(".").canonicalize().ok()?;
    for part in relative.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if to.file_name().is_some() && !to.is_symlink() => _ = to.pop(),
            _ => to.push(part),
        }
    }
    let (up, down) = (from.ancestors().enumerate())
        .find_map(|(up, shared)| Some((up, to.strip_prefix(shared).ok()?)))?;
    Some(
        std::iter::repeat_n(Component::ParentDir, up)
            .chain(down.components())
            .collect(),
    )
}
