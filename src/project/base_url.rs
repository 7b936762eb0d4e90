//! The site's address, from the config of the generator that built it.

#[cfg(test)]
mod tests;

use std::path::Path;

use super::find::{self, Generator};
use super::folder::{Document, Folder};
use super::value::Value;
use super::{hugo, jekyll, zola};
use crate::config::{Candidate, Environment, process_environment};

/// The base URLs in the nearest Hugo, Zola or Jekyll project that builds into `site_dir`, in order
/// of precedence.
pub fn base_urls(site_dir: &Path) -> Vec<Candidate> {
    base_urls_in(site_dir, &process_environment)
}

/// The language folders, if `site_dir` is the root of a Hugo multihost build.
pub fn multihost_folders(site_dir: &Path) -> Option<Vec<String>> {
    multihost_folders_in(site_dir, &process_environment)
}

fn base_urls_in(site_dir: &Path, environment: Environment) -> Vec<Candidate> {
    let projects = find::in_folders(find::folders_above(site_dir), environment);
    let candidates = |(folder, generator): &(Folder, Generator)| match generator {
        Generator::Hugo(config) => of_hugo(folder, config, site_dir),
        Generator::Zola(config) if folder.builds(zola::output(config), site_dir) => {
            Vec::from_iter(candidate(config, config.keys.get("base_url"), "base_url"))
        }
        Generator::Jekyll(config) if folder.builds(jekyll::output(config), site_dir) => {
            Vec::from_iter(of_jekyll(config))
        }
        _ => Vec::new(),
    };
    let by_folder = projects.chunk_by(|(a, _), (b, _)| a.real == b.real);
    let mut found = by_folder.map(|projects| projects.iter().flat_map(candidates).collect());
    (found.find(|found: &Vec<_>| !found.is_empty())).unwrap_or_default()
}

fn multihost_folders_in(site_dir: &Path, environment: Environment) -> Option<Vec<String>> {
    let projects = find::in_folders(find::folders_above(site_dir), environment);
    projects.iter().find_map(|(folder, generator)| {
        let Generator::Hugo(config) = generator else {
            return None;
        };
        let mut folders = config.host_languages();
        folders.retain(|language| site_dir.join(language).is_dir());
        (!folders.is_empty() && folder.builds(config.output(), site_dir)).then_some(folders)
    })
}

fn candidate(config: &Document, url: &Value, key: &str) -> Option<Candidate> {
    let origin = format!("{key} in {}", config.file);
    Some(Candidate::new(url.text()?.to_owned(), origin))
}

fn of_hugo(folder: &Folder, config: &hugo::Config, site_dir: &Path) -> Vec<Candidate> {
    let real = site_dir.canonicalize().unwrap_or_default();
    let (layers, output) = (config.layers.iter(), config.output());
    let mut languages = config.host_languages().into_iter();
    if let Some(language) = languages.find(|name| real.ends_with(name))
        && (real.parent()).is_some_and(|root| folder.builds(output, root))
    {
        let key = format!("baseURL of language {language}");
        let of_layer = |layer: &Document| {
            let settings = layer.keys.get("languages").get(&language);
            candidate(layer, settings.get("baseURL"), &key)
        };
        return layers.filter_map(of_layer).collect();
    }
    if !folder.builds(output, site_dir) {
        return Vec::new();
    }
    let variable = (config.base_url_variable.clone())
        .map(|url| Candidate::new(url, "the HUGO_BASEURL variable".to_owned()));
    let in_files = layers.filter_map(|it| candidate(it, it.keys.get("baseURL"), "baseURL"));
    variable.into_iter().chain(in_files).collect()
}

fn of_jekyll(config: &Document) -> Option<Candidate> {
    let host = config.keys.get("url");
    let path = config.keys.get("baseurl").text().unwrap_or("");
    match path.trim_matches('/') {
        "" => candidate(config, host, "url"),
        path => {
            let url = format!("{}/{path}", host.text()?.trim_end_matches('/'));
            candidate(config, &Value::Text(url), "url and baseurl")
        }
    }
}
