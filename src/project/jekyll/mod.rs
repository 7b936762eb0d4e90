//! Reads a Jekyll project.

mod contents;
mod defaults;
mod permalinks;

use std::path::Path;

use rayon::prelude::*;

use super::declared::{Cause, Kind};
use super::folder::{Document, Folder};
use super::menus;
use super::model::{Language, Project, Source};
use super::moment::Moment;
use super::plain_text::{of_markdown, of_title};
use super::value::{Layers, Value};
use crate::util::paths::{name_of, without_extension};
use contents::Placing;
use defaults::Defaults;

const POSTS: &str = "posts";
const EXTENSIONS: [&str; 11] = [
    "md", "markdown", "mkdown", "mkdn", "mkd", "html", "htm", "liquid", "textile", "adoc",
    "asciidoc",
];
/// Jekyll reads none of these, whatever `exclude` says.
const NEVER_READ: [&str; 5] = [
    "node_modules",
    "vendor/bundle",
    "vendor/cache",
    "vendor/gems",
    "vendor/ruby",
];

pub fn output(config: &Document) -> &str {
    config.keys.get("destination").text().unwrap_or("_site")
}

/// A source's place in the source folder.
struct Place<'p> {
    /// From the source folder, less the folder of all collections.
    file: &'p str,
    collection: Option<&'p str>,
    /// The folders above its collection's, which are a post's categories.
    above: &'p str,
    /// Its path in its collection's folder, or `file`.
    inside: &'p str,
    is_draft: bool,
}

struct SourceFolder<'r> {
    config: &'r Document,
    defaults: Defaults<'r>,
    /// The source folder in the project.
    root: &'r str,
    collections: Vec<&'r str>,
}

pub fn read(folder: Folder, config: Document, site_dir: &Path) -> Project {
    let mut project = Project::new("Jekyll", folder, output(&config), site_dir);
    let (folder, settings) = (&project.folder, &config.keys);
    let written_root = settings.get("source").text().unwrap_or(".");
    let root = folder.inside(written_root).unwrap_or_default();
    let named = settings.get("collections");
    let in_table = named.entries().iter().map(|(name, _)| name.as_str());
    let reader = SourceFolder {
        config: &config,
        defaults: Defaults::new(settings.get("defaults")),
        root: &root,
        collections: named.texts().chain(in_table).collect(),
    };
    let outputs = [folder.real.join(output(&config)), site_dir.to_owned()];
    let outputs = outputs.map(|path| path.canonicalize().ok());
    let is_output = |path: &str| outputs.contains(&Some(folder.real.join(path)));
    let is_wanted = |path: &str| reader.is_read(path) && !(path.ends_with('/') && is_output(path));
    let mut documents = folder.sources(&folder.files(written_root, is_wanted));
    documents.retain(|document| !reader.is_copied(document));
    let data = settings.get("data_dir").text().unwrap_or("_data");
    let data = menus::data_files(folder, &format!("{written_root}/{data}"));

    let (mut sources, placings): (Vec<_>, Vec<_>) =
        documents.par_iter().map(|it| reader.source(it)).unzip();
    contents::arrange(settings, &placings, &mut sources);
    project.sources = sources;
    project.withhold_below_sections(|_, _| false);
    project.note_broken(data.iter().chain([&config]));
    project.static_folders.push(written_root.to_owned());
    permalinks::add_lists(settings, &mut project);
    project.languages.push(Language {
        code: settings
            .first(&["lang", "locale"])
            .text()
            .unwrap_or("")
            .to_owned(),
        prefix: String::new(),
        title: of_title(settings.first(&["title", "name"])),
        description: settings.get("description").text().and_then(of_markdown),
        menus: [menus::in_data(&data), menus::in_settings(settings)].concat(),
    });
    project
}

impl<'r> SourceFolder<'r> {
    fn in_root<'p>(&self, path: &'p str) -> &'p str {
        path.strip_prefix(self.root)
            .unwrap_or(path)
            .trim_start_matches('/')
    }

    /// Whether a file or a folder may hold pages. What `exclude` names by a pattern is read all the
    /// same, as a source with no page does no harm.
    fn is_read(&self, path: &str) -> bool {
        let (inside, name) = (self.in_root(path).trim_end_matches('/'), name_of(path));
        let names = |key: &str| {
            self.config
                .keys
                .get(key)
                .texts()
                .map(|it| it.trim_matches('/'))
        };
        let is_included = names("include").any(|it| it == name || it == inside || it.contains('*'))
            || names("include").any(|it| {
                it.strip_prefix(inside)
                    .is_some_and(|rest| rest.starts_with('/'))
            });
        let is_special = name.strip_prefix('_').is_some_and(|name| {
            name == POSTS || name == "drafts" || self.collections.contains(&name)
        }) || names("collections_dir").any(|it| it == inside);
        let is_page = name.rsplit_once('.').is_some_and(|(_, own)| {
            let mut configured = names("markdown_ext").flat_map(|list| list.split(','));
            EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(own))
                || configured.any(|it| it.trim() == own)
        });
        let is_theme = ["_layouts", "_includes", ".git"].contains(&name);
        let is_excluded = names("exclude").chain(NEVER_READ).any(|it| it == inside);
        (is_page || path.ends_with('/'))
            && (!name.starts_with(['_', '.', '#', '~']) || is_special || (is_included && !is_theme))
            && (!is_excluded || names("include").any(|it| it == inside))
    }

    /// An HTML file with no front matter is copied. Markdown is too, but not by GitHub Pages.
    fn is_copied(&self, document: &Document) -> bool {
        !document.keys.is_set()
            && document.error.is_none()
            && document
                .file
                .rsplit('.')
                .next()
                .is_some_and(|it| it.starts_with("htm"))
            && self.place(&document.file).collection != Some(POSTS)
    }

    fn place<'p>(&self, file: &'p str) -> Place<'p> {
        let file = self.in_root(file);
        let all = self.config.keys.get("collections_dir").text().unwrap_or("");
        let in_all = file
            .strip_prefix(all.trim_matches('/'))
            .and_then(|it| it.strip_prefix('/'));
        let file = in_all.filter(|it| it.starts_with('_')).unwrap_or(file);
        let mut place = Place {
            file,
            collection: None,
            above: "",
            inside: file,
            is_draft: false,
        };
        let mut start = 0;
        for folder in file.split_inclusive('/') {
            let name = folder.strip_prefix('_').and_then(|it| it.strip_suffix('/'));
            place.is_draft = name == Some("drafts");
            place.collection = match name {
                Some(POSTS | "drafts") => Some(POSTS),
                name => name.filter(|name| start == 0 && self.collections.contains(name)),
            };
            if place.collection.is_some() {
                (place.above, place.inside) = (&file[..start], &file[start + folder.len()..]);
                break;
            }
            start += folder.len();
        }
        place
    }

    fn source<'d>(&self, document: &'d Document) -> (Source, Placing<'d>) {
        let (settings, place) = (&self.config.keys, self.place(&document.file));
        let mut keys = Layers::of(&document.file, &document.keys);
        let scope = if place.is_draft {
            "drafts"
        } else {
            place.collection.unwrap_or("pages")
        };
        let defaults = self.defaults.of(place.file, scope);
        keys.0
            .extend(defaults.map(|values| (self.config.file.as_str(), values)));

        let mut source = Source::new(document, &keys);
        let name = name_of(without_extension(place.inside));
        let dated = Moment::opening(name).filter(|_| place.collection.is_some());
        let undated = dated.and_then(|(_, rest)| rest.strip_prefix('-'));
        source.date = Moment::of(keys.get(&["date"])).or(dated.map(|(date, _)| date));
        source.slug = keys
            .get(&["slug"])
            .text()
            .or(undated)
            .unwrap_or(name)
            .to_owned();
        source.path = permalinks::path(settings, &place, &source, &keys);
        source.kind = match place.collection {
            _ if source.key().as_deref() == Some("") => Kind::Home,
            Some(POSTS) => Kind::Post,
            _ => Kind::Page,
        };
        let is_written = |name| {
            settings
                .get("collections")
                .get(name)
                .get("output")
                .is_true()
        };
        source.is_unrendered = place
            .collection
            .is_some_and(|name| name != POSTS && !is_written(name));
        // A Markdown file with no front matter may be a note that was never meant as a page.
        source.is_discreet |= !document.keys.is_set() && place.collection.is_none();

        source.withhold_if(Cause::Draft, &keys, &["published"], Value::is_false);
        // Jekyll ignores `draft`, but whoever writes it means it.
        source.withhold_if(Cause::Draft, &keys, &["draft"], Value::is_true);
        if place.is_draft {
            source.withhold(Cause::Draft, &document.file);
        }
        let is_future =
            place.collection.is_some() && source.date.is_some_and(|it| it.is_future(true));
        if is_future && !settings.get("future").is_true() {
            source.withhold(Cause::Future, &document.file);
        }
        let placing = Placing::read(
            settings,
            (place.collection, place.inside),
            &keys,
            &mut source,
        );
        (source, placing)
    }
}
