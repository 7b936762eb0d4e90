//! A project as its generator's reader leaves it, before any source is paired with a page.

use std::path::Path;

use super::declared::{Cause, Kind, Withheld};
use super::folder::{Document, Folder};
use super::llms_keys::{self, LlmsKeys, Mistake};
use super::moment::Moment;
use super::permalink::{self, Pattern};
use super::plain_text::of_title;
use super::value::{Layers, SyntaxError, Value};

#[derive(Default)]
pub struct Project {
    pub generator: &'static str,
    pub folder: Folder,
    /// Whether its config says that it builds into the site's folder.
    pub is_beside_site: bool,
    /// The config and data files that do not parse.
    pub broken: Vec<Document>,
    pub sources: Vec<Source>,
    pub languages: Vec<Language>,
    /// The paths of the lists that the generator makes by itself, each with its language.
    pub lists: Vec<(Pattern, Kind, usize)>,
    /// What follows a list's path in those of its later pages.
    pub later_pages: Vec<Pattern>,
    /// The folders whose files are copied into the site as they are.
    pub static_folders: Vec<String>,
    /// What the pages that have no source may render beside their HTML.
    pub other_templates: Vec<Template>,
    /// Whether it has sources that are not files, or that lie where they are not read.
    pub has_other_sources: bool,
    /// The output folder as the site's folder sees it.
    pub offset: Offset,
}

impl Project {
    /// `output` is the folder that the config builds into.
    pub fn new(generator: &'static str, folder: Folder, output: &str, site_dir: &Path) -> Self {
        Self {
            generator,
            is_beside_site: folder.builds(output, site_dir),
            offset: Offset::between(&folder.real.join(output), site_dir).unwrap_or_default(),
            folder,
            ..Self::default()
        }
    }

    pub fn note_broken<'d>(&mut self, documents: impl IntoIterator<Item = &'d Document>) {
        let broken = documents.into_iter().filter(|it| it.error.is_some());
        self.broken.extend(broken.cloned());
    }

    /// The kind and the language of the list that the generator makes at a path, by its key.
    pub fn list_at(&self, key: &str) -> Option<(Kind, usize)> {
        let found = self.lists.iter().find(|(pattern, ..)| pattern.matches(key));
        found.map(|&(_, kind, language)| (kind, language))
    }

    /// The file in a static folder that is copied to this path in the output folder.
    pub fn static_file(&self, path: &str) -> Option<String> {
        let mut files = self
            .static_folders
            .iter()
            .map(|folder| format!("{folder}/{path}"));
        let file = files.find(|file| self.folder.has(file))?;
        Some(file.trim_start_matches("./").to_owned())
    }

    /// A nameless section whose pages are all built at the top, as `pages/about.md` at `about/`,
    /// only holds files. Its pages take its place.
    pub fn lift_loose_pages(&mut self) {
        let is_nameless =
            |it: &Source| it.link_title.is_none() && (it.file.is_empty() || it.title.is_none());
        let mut holds_files: Vec<bool> = self.sources.iter().map(is_nameless).collect();
        for source in &self.sources {
            let Some(section) = source.parent.filter(|&at| holds_files[at]) else {
                continue;
            };
            let depth = self.languages[source.language].prefix.matches('/').count();
            let is_at_top = source
                .key()
                .is_some_and(|key| key.matches('/').count() <= depth);
            holds_files[section] = is_at_top && source.kind == Kind::Page;
        }
        for source in &mut self.sources {
            source.parent = source.parent.filter(|&section| !holds_files[section]);
        }
    }

    /// Has each section pass on what it withholds for a cause that `covers` the pages below it.
    /// A page's own `llms` key wins over its section's.
    pub fn withhold_below_sections(&mut self, covers: impl Fn(&Source, Cause) -> bool) {
        for at in 0..self.sources.len() {
            let sources = &self.sources;
            let mut is_decided = sources[at].llms().is_some_and(|keys| keys.is_decided);
            let mut inherited = Vec::new();
            for section in std::iter::successors(sources[at].parent, |&it| sources[it].parent) {
                let section = &sources[section];
                let passes = |withheld: &&Withheld| match withheld.cause {
                    Cause::Excluded => {
                        !is_decided && section.llms().is_some_and(|keys| keys.covers_section)
                    }
                    Cause::Unparsed => true,
                    cause => covers(section, cause),
                };
                inherited.extend(section.withheld.iter().filter(passes).cloned());
                is_decided |= section.llms().is_some_and(|keys| keys.is_decided);
            }
            self.sources[at].inherited = inherited;
        }
    }
}

/// How a path in the output folder differs from one in the site's, where one lies inside the other.
#[derive(Debug, Default)]
pub struct Offset {
    /// The site's path in the output folder, as `fr` in a multihost build.
    site: String,
    /// The output folder's path in the site.
    output: String,
}

impl Offset {
    fn between(output: &Path, site: &Path) -> Option<Self> {
        let (output, site) = (output.canonicalize().ok()?, site.canonicalize().ok()?);
        let inside = |inner: &Path, outer| {
            let names = inner.strip_prefix(outer).into_iter().flatten();
            names.map(|name| format!("{}/", name.display())).collect()
        };
        Some(Self {
            site: inside(&site, &output),
            output: inside(&output, &site),
        })
    }

    /// The path in the output folder of a file of the site.
    pub fn in_output(&self, file: &str) -> Option<String> {
        Some([&self.site, file.strip_prefix(&self.output)?].concat())
    }

    /// The path in the site of one in the output folder.
    pub fn in_site(&self, path: &str) -> Option<String> {
        Some([&self.output, path.strip_prefix(&self.site)?].concat())
    }
}

/// An llms.txt or a Markdown file that the generator renders for a page, beside its HTML.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Template {
    /// A folder that stands before the page's path, or empty.
    pub folder: String,
    /// Its name in the page's folder, as `index.md`.
    pub file: String,
}

#[derive(Default)]
pub struct Language {
    pub code: String,
    /// Its folder in the output, with the last slash, or empty.
    pub prefix: String,
    pub title: Option<String>,
    pub description: Option<String>,
    /// The items at the top of each.
    pub menus: Vec<Vec<MenuItem>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct MenuItem {
    /// Empty if it takes the name of its page.
    pub label: String,
    pub target: Target,
    pub children: Vec<MenuItem>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Target {
    #[default]
    Nothing,
    /// A position among the project's sources.
    Source(usize),
    /// A URL, a path in the site or a source's file, as the owner wrote it.
    Written(String),
}

/// A page or a section that the project has, built or not.
#[derive(Debug, Default)]
pub struct Source {
    /// Relative to the project. Empty for a section that has no file.
    pub file: String,
    /// Where it is built, from the output folder. `None` if it is not, or that cannot be told.
    pub path: Option<String>,
    /// The name that its path is likely to end with.
    pub slug: String,
    /// Whether the generator writes no page for it, whatever it is asked.
    pub is_unrendered: bool,
    pub kind: Kind,
    pub language: usize,
    /// The section above it, but never the home page. These never form a circle.
    pub parent: Option<usize>,
    /// Its place among its siblings. `None` if the project declares no place for it.
    pub rank: Option<Rank>,
    pub title: Option<String>,
    /// Its body's heading, by which a page that has no title is known.
    pub heading: Option<String>,
    pub link_title: Option<String>,
    /// As Markdown.
    pub description: Option<String>,
    pub date: Option<Moment>,
    pub weight: Option<f64>,
    pub is_hidden_from_menu: bool,
    /// Whether it asks to stay out of sitemaps or searches, so that it alone shows no page public.
    pub is_discreet: bool,
    pub templates: Vec<Template>,
    pub llms: Option<Box<LlmsKeys>>,
    pub mistake: Option<Box<Mistake>>,
    pub error: Option<SyntaxError>,
    pub withheld: Vec<Withheld>,
    /// What the sections above it withhold.
    pub inherited: Vec<Withheld>,
}

impl Source {
    /// Reads the keys that mean the same to every generator and its themes.
    pub fn new(document: &Document, keys: &Layers<'_>) -> Self {
        const HIDDEN_FROM_MENU: [&str; 5] = [
            "nav_exclude",
            "toc_hide",
            "bookHidden",
            "geekdocHidden",
            "hidden",
        ];
        const DISCREET: [&str; 7] = [
            "hidden",
            "unlisted",
            "private",
            "noindex",
            "searchHidden",
            "search_exclude",
            "sitemap_exclude",
        ];
        let any = |names: &[&str]| names.iter().any(|name| keys.get(&[name]).is_true());
        let (own, sitemap) = (keys.own(), keys.get(&["sitemap"]));
        let mut descriptions = ["description", "summary", "excerpt"].into_iter();
        let mut source = Self {
            file: document.file.clone(),
            title: of_title(keys.get(&["title"])),
            heading: document.heading.clone(),
            link_title: of_title(own.first(&["linkTitle", "link_title", "menuTitle", "nav_title"])),
            description: descriptions.find_map(|key| Some(own.get(key).text()?.to_owned())),
            is_hidden_from_menu: any(&HIDDEN_FROM_MENU)
                || keys.get(&["sidebar"]).get("exclude").is_true(),
            is_discreet: any(&DISCREET) || sitemap.is_false() || sitemap.get("disable").is_true(),
            error: document.error.clone(),
            ..Self::default()
        };
        match llms_keys::read(keys) {
            Ok(llms) => source.llms = llms,
            Err(mistake) if source.error.is_none() => source.mistake = Some(Box::new(mistake)),
            Err(_) => {}
        }
        if let Some(file) = source.llms().and_then(|keys| keys.excluded_by.clone()) {
            source.withhold(Cause::Excluded, &file);
        }
        if document.may_withhold {
            source.withhold(Cause::Unparsed, &document.file);
        }
        source
    }

    pub fn llms(&self) -> Option<&LlmsKeys> {
        self.llms.as_deref()
    }

    pub fn withhold(&mut self, cause: Cause, file: &str) {
        let file = file.to_owned();
        self.withheld.push(Withheld { cause, file });
    }

    /// Withholds it if one of `names` has a value that `applies`.
    pub fn withhold_if(
        &mut self,
        cause: Cause,
        keys: &Layers<'_>,
        names: &[&str],
        applies: impl Fn(&Value) -> bool,
    ) {
        if let Some((file, _)) = keys.find(names).filter(|(_, value)| applies(value)) {
            self.withhold(cause, file);
        }
    }

    /// The gravest reason not to publish it.
    pub fn gravest(&self) -> Option<&Withheld> {
        let all = self.withheld.iter().chain(&self.inherited);
        all.min_by_key(|withheld| withheld.cause)
    }

    /// What menus call it.
    pub fn label(&self) -> Option<&String> {
        self.link_title.as_ref().or(self.title.as_ref())
    }

    pub fn key(&self) -> Option<String> {
        self.path.as_deref().map(permalink::key)
    }
}

/// Siblings are sorted by these in turn, and then by file.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    has_no_weight: bool,
    /// In thousandths.
    weight: i64,
    has_no_date: bool,
    age: i64,
    name: String,
}

impl Rank {
    /// The lightest is first, then the newest, then the first by name.
    pub fn new(weight: Option<f64>, date: Option<Moment>, name: &str) -> Self {
        Self {
            has_no_weight: weight.is_none(),
            weight: weight.map_or(0, |weight| (weight * 1000.0) as i64),
            has_no_date: date.is_none(),
            age: date.map_or(0, |date| -date.timestamp()),
            name: name.to_lowercase(),
        }
    }
}
