//! Finds the projects that may have built a site, and tells their generators by their configs.

use std::path::{Path, PathBuf};

use super::folder::{Document, Folder};
use super::hugo;
use crate::config::Environment;
use crate::util::limits::PROJECT_DEPTH;
use crate::util::paths::both_ends;

/// Where a repository keeps its site's project, if that is not the root.
const INNER_FOLDERS: [&str; 8] = [
    "docs", "doc", "site", "website", "www", "web", "src", "blog",
];

/// Each with its config.
pub enum Generator {
    Hugo(hugo::Config),
    Zola(Document),
    Jekyll(Document),
}

/// Those above the site, nearest first, then those in the working folder and beside the site.
pub fn projects(site_dir: &Path, environment: Environment) -> Vec<(Folder, Generator)> {
    let above = folders_above(site_dir);
    let roots = std::env::current_dir().into_iter();
    let roots: Vec<PathBuf> = roots.chain(above.first().cloned()).collect();
    let inner = (roots.iter()).flat_map(|root| INNER_FOLDERS.map(|name| root.join(name)));
    let site = site_dir.canonicalize().unwrap_or_default();
    let mut found = in_folders(
        above.into_iter().chain(roots.clone()).chain(inner),
        environment,
    );
    // Generators copy a stray config into the site.
    found.retain(|(folder, _)| !folder.real.starts_with(&site));
    found
}

/// Nearest first.
pub fn folders_above(site_dir: &Path) -> Vec<PathBuf> {
    let ends = Vec::from_iter(both_ends(site_dir));
    let above = ends
        .iter()
        .flat_map(|end| end.ancestors().skip(1).take(PROJECT_DEPTH));
    above.map(Path::to_owned).collect()
}

/// A folder may hold several, as one does whose site has moved to another generator.
pub fn in_folders(
    paths: impl IntoIterator<Item = PathBuf>,
    environment: Environment,
) -> Vec<(Folder, Generator)> {
    let working = std::env::current_dir().unwrap_or_default();
    let (mut seen, mut found) = (Vec::new(), Vec::new());
    for path in paths {
        let shown = match path.strip_prefix(&working) {
            Ok(inside) if inside.as_os_str().is_empty() => Path::new("."),
            inside => inside.unwrap_or(&path),
        };
        let Some(folder) = Folder::new(shown).filter(|it| !seen.contains(&it.real)) else {
            continue;
        };
        seen.push(folder.real.clone());
        let generators = [
            hugo::Config::read(&folder, environment).map(Generator::Hugo),
            zola_config(&folder).map(Generator::Zola),
            jekyll_config(&folder).map(Generator::Jekyll),
        ];
        let generators = generators.into_iter().flatten();
        found.extend(generators.filter_map(|generator| Some((Folder::new(shown)?, generator))));
    }
    found
}

/// Hugo uses the name config.toml too, but only Zola has `base_url`, and requires it.
fn zola_config(folder: &Folder) -> Option<Document> {
    let config = folder.first_data(["zola.toml", "config.toml"])?;
    (config.file == "zola.toml" || hugo::is_zolas(folder, &config)).then_some(config)
}

/// Jekyll needs no config. Hexo's has the same name, and says where its sources are.
fn jekyll_config(folder: &Folder) -> Option<Document> {
    let by_gems = || {
        let gems = folder
            .inside("Gemfile")
            .filter(|it| folder.real.join(it).is_file())?;
        let gems = folder.text(&gems).ok()?;
        (gems.contains("jekyll") || gems.contains("github-pages")).then(Document::default)
    };
    let config = folder.first_data(["_config.yml", "_config.yaml", "_config.toml"]);
    (config.or_else(by_gems)).filter(|config| !config.keys.get("source_dir").is_set())
}
