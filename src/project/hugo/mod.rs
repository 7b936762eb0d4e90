//! Reads a Hugo project.

mod cascade;
mod config;
mod content;
mod menus;
mod outputs;
mod permalinks;

use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;

pub use config::{Config, is_zolas};

use super::declared::{Cause, Kind};
use super::folder::Folder;
use super::menus::{data_files, in_data};
use super::model::{Language, Project, Rank, Source};
use super::moment::Moment;
use super::permalink::Pattern;
use super::plain_text::{of_markdown, of_title};
use super::value::{Layers, Value};
use crate::util::paths::{folders_around, name_of};
use cascade::Cascade;
use content::Item;
use outputs::Formats;
use permalinks::Permalinks;

/// Where each date is read from, unless `frontmatter` in the config says otherwise.
const DATE: [&str; 6] = [
    "date",
    "publishDate",
    "pubdate",
    "published",
    "lastmod",
    "modified",
];
const PUBLISH_DATE: [&str; 4] = ["publishDate", "pubdate", "published", "date"];
const EXPIRY_DATE: [&str; 2] = ["expiryDate", "unpublishdate"];

pub fn read(folder: Folder, config: Config, site_dir: &Path) -> Project {
    let mut project = Project::new("Hugo", folder, config.output(), site_dir);
    let codes = config.languages();
    let content = content::read(&project.folder, &config, &codes);
    let data = data_files(
        &project.folder,
        config.get("dataDir").text().unwrap_or("data"),
    );
    project.note_broken(config.layers.iter().chain(&data));
    project.has_other_sources = content.has_adapters;
    let themes = outputs::theme_folders(&project.folder, &config);
    let formats = Formats::read(&project.folder, &config, &themes);
    project.static_folders = static_folders(&config, &codes);
    (project.static_folders).extend(themes.iter().map(|theme| format!("{theme}/static")));

    let items = &content.items[..];
    let sites: Vec<LanguageSite<'_>> = (codes.iter().zip(0..))
        .map(|(code, at)| LanguageSite::new(&config, &formats, code, at, items))
        .collect();
    let source = |item: &Item| sites[item.language].source(item);
    project.sources = items.par_iter().map(source).collect();
    for site in &sites {
        site.mark_posts(&mut project.sources);
        site.add_lists(&mut project);
        let mut language = site.language(&project.sources);
        language.menus.extend(in_data(&data));
        project.languages.push(language);
    }
    // Before version 0.123 a draft section hid the pages below it, and since then it does not. Only
    // a build with drafts writes the section's own page, and then those below may be drafts too.
    let is_built = |section: &Source| {
        let path = section
            .path
            .as_deref()
            .map(|it| it.trim_matches('/').to_lowercase());
        let path = path.and_then(|path| project.offset.in_site(&format!("{path}/")));
        path.is_some_and(|path| {
            site_dir
                .join(path.replace(' ', "-"))
                .join("index.html")
                .exists()
        })
    };
    let drafts = project
        .sources
        .iter()
        .filter(|it| it.kind == Kind::Section && it.gravest().is_some());
    let built: foldhash::HashSet<String> = drafts
        .filter(|it| is_built(it))
        .map(|it| it.file.clone())
        .collect();
    project.withhold_below_sections(|section, cause| {
        cause != Cause::Unlisted && built.contains(&section.file)
    });
    project
}

fn static_folders(config: &Config, codes: &[String]) -> Vec<String> {
    let of_languages = codes
        .iter()
        .flat_map(|code| config.of_language(code, &["staticDir"]).texts());
    let mounts = config.get("module").get("mounts").items().iter();
    let mounts = mounts.filter(|mount| mount.get("target").text() == Some("static"));
    let named = of_languages.chain(mounts.filter_map(|mount| mount.get("source").text()));
    let mut folders: Vec<String> = named.chain(["static"]).map(str::to_owned).collect();
    folders.dedup();
    folders
}

/// Each with its position.
fn in_language(items: &[Item], language: usize) -> impl Iterator<Item = (&Item, usize)> {
    (items.iter().zip(0..)).filter(move |(item, _)| item.language == language)
}

/// One language of the project, which Hugo calls a site.
struct LanguageSite<'s> {
    config: &'s Config,
    formats: &'s Formats,
    code: &'s str,
    language: usize,
    prefix: String,
    items: &'s [Item],
    /// The position of each of its items, by its path in lower case.
    positions: HashMap<String, usize>,
    /// By the position of their section; the config's are under `None`.
    cascades: HashMap<Option<usize>, Vec<Cascade<'s>>>,
    taxonomies: Vec<&'s str>,
    permalinks: Permalinks<'s>,
}

impl<'s> LanguageSite<'s> {
    fn new(
        config: &'s Config,
        formats: &'s Formats,
        code: &'s str,
        language: usize,
        items: &'s [Item],
    ) -> Self {
        let environment = &config.environment;
        let own = || in_language(items, language);
        let mut cascades: HashMap<_, Vec<_>> = HashMap::default();
        for (Item { document, .. }, at) in own().filter(|(item, _)| item.is_branch) {
            let cascade = document.keys.get("cascade");
            cascades.insert(Some(at), Cascade::all(&document.file, cascade, environment));
        }
        for layer in &config.layers {
            for table in [layer.keys.get("languages").get(code), &layer.keys] {
                let found = Cascade::all(&layer.file, table.get("cascade"), environment);
                cascades.entry(None).or_default().extend(found);
            }
        }
        let taxonomies = match config.of_language(code, &["taxonomies"]) {
            Value::Null => vec!["tags", "categories"],
            table => table
                .entries()
                .iter()
                .filter_map(|(_, name)| name.text())
                .collect(),
        };
        let has_folder = language > 0
            || config.get("defaultContentLanguageInSubdir").is_true()
            || !config.host_languages().is_empty();
        Self {
            config,
            formats,
            code,
            language,
            prefix: if has_folder {
                format!("{code}/")
            } else {
                String::new()
            },
            items,
            positions: own()
                .map(|(item, at)| (item.path.to_lowercase(), at))
                .collect(),
            cascades,
            taxonomies,
            permalinks: Permalinks::new(
                config.of_language(code, &["permalinks"]),
                code,
                environment,
            ),
        }
    }

    fn setting(&self, key: &str) -> &'s Value {
        self.config.of_language(self.code, &[key])
    }

    /// A key of `params`, which a language adds to and does not replace.
    fn param(&self, key: &str) -> &'s Value {
        let tables = [self.setting("params"), self.config.get("params")];
        let mut values = tables.into_iter().map(|table| table.get(key));
        values
            .find(|value| value.is_set())
            .unwrap_or(self.setting(key))
    }

    /// The names of the formats in which the pages of a kind are rendered.
    fn outputs(&self, kind: &str) -> &'s Value {
        match self.setting("outputs").get(kind) {
            Value::Null => self.config.get("outputs").get(kind),
            own => own,
        }
    }

    /// The sections around an item, from the nearest to the home page. A section is around itself.
    fn sections(&self, item: &Item) -> Vec<usize> {
        let path = item.path.to_lowercase() + if item.is_branch { "/" } else { "" };
        let folders = folders_around(path.trim_start_matches('/'));
        let found = folders.filter_map(|it| self.positions.get(it.trim_end_matches('/')).copied());
        found.filter(|&at| self.items[at].is_branch).collect()
    }

    /// An item's kind, and Hugo's name for it.
    fn kind(&self, item: &Item) -> (Kind, &'static str) {
        let (top, rest) = item.path.split_once('/').unwrap_or((&item.path, ""));
        let is_taxonomy = self
            .taxonomies
            .iter()
            .any(|it| it.eq_ignore_ascii_case(top));
        match (item.is_branch, is_taxonomy) {
            (false, _) => (Kind::Page, "page"),
            _ if top.is_empty() => (Kind::Home, "home"),
            (_, false) => (Kind::Section, "section"),
            _ if rest.is_empty() => (Kind::Taxonomy, "taxonomy"),
            _ => (Kind::Term, "term"),
        }
    }

    fn source(&self, item: &'s Item) -> Source {
        let (document, sections) = (&item.document, self.sections(item));
        let (kind, kind_name) = self.kind(item);
        let mut keys = Layers::of(&document.file, &document.keys);
        let owners = sections.iter().copied().map(Some).chain([None]);
        let cascades = owners
            .filter_map(|owner| self.cascades.get(&owner))
            .flatten();
        let cascades = cascades.filter(|it| it.target.matches(&item.path, kind_name, self.code));
        keys.0
            .extend(cascades.map(|cascade| (cascade.file, cascade.keys)));

        let mut source = Source::new(document, &keys);
        (source.kind, source.language) = (kind, self.language);
        let mut above = sections.iter().copied().skip(usize::from(item.is_branch));
        source.parent = above.next().filter(|&at| !self.items[at].path.is_empty());
        source.weight = keys
            .get(&["weight"])
            .number()
            .filter(|weight| *weight != 0.0);

        let name = name_of(&item.path);
        let date = self.date(item, &keys, "date", &DATE);
        source.date = date.map(|(date, _)| date);
        let rest_of_name = date
            .and_then(|(_, rest)| rest)
            .filter(|rest| !rest.is_empty());
        let slug = keys.get(&["slug"]).text().filter(|_| !item.is_branch);
        source.slug = slug.or(rest_of_name).unwrap_or(name).to_owned();
        let nearest = sections.first().map_or("", |&at| &self.items[at].path);
        source.path =
            self.permalinks
                .path(item, &source, &keys, (kind_name, nearest, &self.prefix));

        let is_in_contents = matches!(kind, Kind::Page | Kind::Section);
        let label = source.label().map_or(name, String::as_str);
        source.rank = is_in_contents.then(|| Rank::new(source.weight, source.date, label));
        let outputs = keys.find(&["outputs"]).map(|(_, names)| names);
        source.templates = self
            .formats
            .templates(outputs.unwrap_or(self.outputs(kind_name)));
        self.withhold(item, &keys, &mut source);
        source
    }

    /// One of an item's dates. If it is from the file's name, the rest of that comes with it.
    fn date<'i>(
        &self,
        item: &'i Item,
        keys: &Layers<'_>,
        name: &str,
        defaults: &[&str],
    ) -> Option<(Moment, Option<&'i str>)> {
        let of_key = |key: &str| Some((Moment::of(keys.get(&[key]))?, None));
        let by_default = || defaults.iter().find_map(|key| of_key(key));
        let configured = self.config.get("frontmatter").get(name);
        if !configured.is_set() {
            return by_default();
        }
        configured.texts().find_map(|key| match key {
            ":default" => by_default(),
            ":filename" => Moment::opening(name_of(&item.path))
                .map(|(date, rest)| (date, Some(rest.trim_start_matches(['-', '_', ' '])))),
            _ if key.eq_ignore_ascii_case("publishDate") => {
                PUBLISH_DATE[..3].iter().find_map(|key| of_key(key))
            }
            _ => of_key(key),
        })
    }

    fn withhold(&self, item: &Item, keys: &Layers<'_>, source: &mut Source) {
        // Hugo builds the home page whatever its front matter says.
        if source.kind == Kind::Home {
            return;
        }
        source.withhold_if(Cause::Draft, keys, &["draft"], Value::is_true);
        source.withhold_if(Cause::Draft, keys, &["published"], Value::is_false);
        let build = keys.get(&["build", "_build"]);
        let is_never = |value: &Value| value.text() == Some("never") || value.is_false();
        let lists_nowhere = |build: &Value| is_never(build.get("list"));
        source.withhold_if(Cause::Unlisted, keys, &["build", "_build"], lists_nowhere);
        source.is_discreet |= build.get("list").text() == Some("local");
        source.is_unrendered = is_never(build.get("render"))
            || build.get("render").text() == Some("link")
            || keys.get(&["headless"]).is_true();

        let is_local = self.setting("timeZone").is_set();
        let date = |name, defaults| Some(self.date(item, keys, name, defaults)?.0);
        let published = date("publishDate", &PUBLISH_DATE).or(source.date);
        if published.is_some_and(|it| it.is_future(is_local))
            && !self.setting("buildFuture").is_true()
        {
            source.withhold(Cause::Future, &item.document.file);
        }
        // The year 1 is Go's way to say that there is no date.
        let expiry = date("expiryDate", &EXPIRY_DATE).filter(|it| it.year > 1);
        if expiry.is_some_and(|it| !it.is_future(false)) && !self.setting("buildExpired").is_true()
        {
            source.withhold(Cause::Expired, &item.document.file);
        }
    }

    /// A section holds posts if the config calls it a main one, or if dates order most of its pages.
    fn mark_posts(&self, sources: &mut [Source]) {
        let is_own_page =
            |source: &Source| source.language == self.language && source.kind == Kind::Page;
        let top = |at: usize| self.items[at].path.split_once('/').map(|(top, _)| top);
        let mut leads: HashMap<Option<&str>, isize> = HashMap::default();
        for (at, source) in sources.iter().enumerate().filter(|(_, it)| is_own_page(it)) {
            let is_by_date = source.date.is_some() && source.weight.is_none();
            *leads.entry(top(at)).or_default() += if is_by_date { 1 } else { -1 };
        }
        let main = self.param("mainSections");
        for (at, source) in sources
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| is_own_page(it))
        {
            let Some(section) = top(at) else { continue };
            let is_main = main.texts().any(|name| name.eq_ignore_ascii_case(section));
            let is_unweighted = source.weight.is_none();
            if source.date.is_some() && (leads[&top(at)] > 0 || (is_main && is_unweighted)) {
                source.kind = Kind::Post;
            }
        }
    }

    fn add_lists(&self, project: &mut Project) {
        for kind in ["taxonomy", "term", "section", "page"] {
            (project.other_templates).extend(self.formats.templates(self.outputs(kind)));
        }
        for name in &self.taxonomies {
            let term = format!("{name}/:term");
            for (path, kind, kind_name) in [
                (*name, Kind::Taxonomy, "taxonomy"),
                (&term, Kind::Term, "term"),
            ] {
                let pattern = self.permalinks.pattern(path, kind_name).unwrap_or(path);
                let pattern = pattern.replace(":sections", name).replace(":section", name);
                // A pattern that is all tokens would match any page.
                if !pattern.trim_start_matches('/').starts_with(':') {
                    // A term may have a slash in it.
                    let nested = (kind == Kind::Term).then_some("/:term");
                    for rest in std::iter::once("").chain(nested) {
                        let pattern = Pattern::new(&format!("{}{pattern}{rest}", self.prefix));
                        project.lists.push((pattern, kind, self.language));
                    }
                }
            }
        }
        let path = self.setting("pagination").get("path").text();
        let path = path
            .or(self.setting("paginatePath").text())
            .unwrap_or("page");
        project
            .later_pages
            .push(Pattern::new(&format!("{path}/:num")));
    }

    fn language(&self, sources: &[Source]) -> Language {
        let mut entries = menus::MenuBuilder::default();
        let find = |reference: &str| {
            let path = reference
                .split('#')
                .next()?
                .trim_matches('/')
                .to_lowercase();
            let path = path.strip_suffix(".md").unwrap_or(&path);
            let path = path
                .strip_suffix("_index")
                .or(path.strip_suffix("/index"))
                .unwrap_or(path);
            self.positions.get(path.trim_end_matches('/')).copied()
        };
        entries.add_configured(self.config.of_language(self.code, &["menus", "menu"]), find);
        let own = || in_language(self.items, self.language);
        for (item, at) in
            own().filter(|&(_, at)| sources[at].gravest().is_none_or(|it| !it.is_draft()))
        {
            entries.add_page(
                item.document.keys.first(&["menus", "menu"]),
                at,
                &sources[at],
            );
        }
        if let Some(menu) = self.setting("sectionPagesMenu").text() {
            let is_top =
                |at: usize| sources[at].kind == Kind::Section && sources[at].parent.is_none();
            for (_, at) in own().filter(|&(_, at)| is_top(at)) {
                entries.add_section(menu, at, &sources[at]);
            }
        }
        Language {
            code: self.code.to_owned(),
            prefix: self.prefix.clone(),
            title: of_title(self.setting("title")),
            description: self.param("description").text().and_then(of_markdown),
            menus: entries.into_menus(),
        }
    }
}
