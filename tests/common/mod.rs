//! Builds a tiny site in a temporary folder, runs the real binary on it and reads the result.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod manual;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

pub const BASE: &str = "https://pots.test/";

/// Three sentences that differ from seed to seed, so that no page looks empty or repeated.
pub fn prose(seed: &str) -> String {
    let words = [
        "clay", "glaze", "wheel", "kiln", "slip", "oxide", "rim", "bowl", "cone", "ash", "shelf",
        "handle", "spout", "jar",
    ];
    let mut random = fastrand::Rng::with_seed(seed.bytes().fold(7, |hash, byte| {
        hash.wrapping_mul(131).wrapping_add(u64::from(byte))
    }));
    let mut sentence = || {
        let rest: Vec<&str> = (0..13)
            .map(|_| words[random.usize(..words.len())])
            .collect();
        format!("The {}.", rest.join(" "))
    };
    [sentence(), sentence(), sentence()].join(" ")
}

/// A page's markup, built up piece by piece.
#[derive(Clone)]
pub struct Html {
    title: String,
    heading: String,
    lang: String,
    head: String,
    chrome: String,
    body: String,
    prose: String,
}

/// An ordinary page: a heading and a paragraph of its own inside `<main>`.
pub fn page(title: &str) -> Html {
    let (head, chrome, body) = Default::default();
    Html {
        title: title.into(),
        heading: title.into(),
        lang: "en".into(),
        head,
        chrome,
        body,
        prose: prose(title),
    }
}

impl Html {
    pub fn heading(self, heading: &str) -> Self {
        Self {
            heading: heading.into(),
            ..self
        }
    }

    pub fn lang(self, lang: &str) -> Self {
        Self {
            lang: lang.into(),
            ..self
        }
    }

    pub fn head(self, markup: &str) -> Self {
        Self {
            head: self.head + markup,
            ..self
        }
    }

    pub fn described(self, description: &str) -> Self {
        self.head(&format!(
            "<meta name=\"description\" content=\"{description}\">"
        ))
    }

    pub fn canonical(self, url: &str) -> Self {
        self.head(&format!("<link rel=\"canonical\" href=\"{url}\">"))
    }

    /// Markup before `<main>`.
    pub fn chrome(self, markup: &str) -> Self {
        Self {
            chrome: self.chrome + markup,
            ..self
        }
    }

    /// Markup between the heading and the paragraph.
    pub fn body(self, markup: &str) -> Self {
        Self {
            body: self.body + markup,
            ..self
        }
    }

    /// Replaces the paragraph's text; an empty one leaves it out.
    pub fn prose(self, text: &str) -> Self {
        Self {
            prose: text.into(),
            ..self
        }
    }

    pub fn links<S: AsRef<str>>(self, hrefs: &[S]) -> Self {
        let links: String = hrefs
            .iter()
            .map(|href| format!("<a href=\"{}\">more</a> ", href.as_ref()))
            .collect();
        self.body(&format!("<div>{links}</div>"))
    }
}

impl std::fmt::Display for Html {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            title,
            heading,
            lang,
            head,
            chrome,
            body,
            prose,
        } = self;
        write!(
            f,
            "<!doctype html>\n<html lang=\"{lang}\"><head><title>{title}</title>{head}</head>\n\
             <body>{chrome}<main><h1>{heading}</h1>\n{body}\n<p>{prose}</p></main></body></html>\n"
        )
    }
}

pub fn redirect(to: &str) -> String {
    format!(
        "<!doctype html><title>Moved</title><meta http-equiv=\"refresh\" content=\"0; url={to}\">"
    )
}

/// A working directory with a site in `public`.
pub struct Site {
    folder: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// One link of an index, as CommonMark reads it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Link {
    /// The URL, less [`BASE`].
    pub path: String,
    pub title: String,
    pub note: String,
    pub section: String,
    pub index: String,
}

/// The links to pages in llms.txt and the indexes nested in it, in order.
#[derive(Debug)]
pub struct Listing {
    pub links: Vec<Link>,
    pub indexes: Vec<String>,
    pub stderr: String,
}

impl Site {
    pub fn new() -> Self {
        let site = Self {
            folder: tempfile::tempdir().unwrap(),
        };
        std::fs::create_dir(site.public()).unwrap();
        site
    }

    /// A home page that links to an ordinary page for each name.
    pub fn with_pages(names: &[&str]) -> Self {
        let site = Self::new();
        site.add("index.html", page("Pots").links(names));
        for name in names {
            site.add(
                name,
                page(&format!("About {}", name.replace(['/', '.'], " "))),
            );
        }
        site
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn public(&self) -> PathBuf {
        self.root().join("public")
    }

    pub fn add(&self, name: &str, text: impl ToString) -> &Self {
        self.add_bytes(name, text.to_string().as_bytes())
    }

    pub fn add_bytes(&self, name: &str, bytes: &[u8]) -> &Self {
        let path = self.public().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    /// Adds a search index of the pages so far, which vouches for those that no link leads to.
    pub fn searchable(&self) -> &Self {
        let files = walkdir::WalkDir::new(self.public()).into_iter().flatten();
        let address = |file: walkdir::DirEntry| {
            let path = file.path().strip_prefix(self.public()).ok()?.to_str()?;
            Some(format!("./{}", utf8_percent_encode(path, NON_ALPHANUMERIC)).replace("%2F", "/"))
        };
        self.add(
            "search.json",
            serde_json::Value::from_iter(files.filter_map(address)),
        )
    }

    pub fn configure(&self, toml: &str) -> &Self {
        self.add("../llms.toml", toml)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.public().join(name))
            .unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.public().join(name).exists()
    }

    /// The binary, in the working directory, with no deploy variables set.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_llmsgen"));
        command.args(args).current_dir(self.root()).env_clear();
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Runs `build` with [`BASE`], whatever comes of it.
    pub fn try_build(&self, flags: &[&str]) -> Run {
        self.run(&[&["build", "public", "--base-url", BASE], flags].concat())
    }

    /// Runs `build` with [`BASE`], which must succeed.
    pub fn build(&self, flags: &[&str]) -> Listing {
        self.listing(self.try_build(flags), BASE)
    }

    /// Reads what a successful run wrote, with `base` taken off each URL.
    pub fn listing(&self, run: Run, base: &str) -> Listing {
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        let mut listing = Listing {
            links: Vec::new(),
            indexes: vec!["llms.txt".into()],
            stderr: run.stderr,
        };
        let mut next = 0;
        while let Some(index) = listing.indexes.get(next).cloned() {
            next += 1;
            for mut link in parse_index(&self.read(&index)) {
                link.path = link
                    .path
                    .strip_prefix(base)
                    .unwrap_or(&link.path)
                    .to_owned();
                link.index.clone_from(&index);
                match link.path.ends_with(".txt") {
                    true => listing.indexes.push(link.path),
                    false => listing.links.push(link),
                }
            }
        }
        listing
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let run = Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }

    /// Asserts the exit code, and that standard error holds each of `words`.
    #[track_caller]
    pub fn ends(&self, code: i32, words: &[&str]) -> &Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        for word in words {
            assert!(
                self.stderr.contains(word),
                "no {word:?} in:\n{}",
                self.stderr
            );
        }
        self
    }
}

impl Listing {
    pub fn paths(&self) -> Vec<&str> {
        self.links.iter().map(|link| link.path.as_str()).collect()
    }

    /// Each path once.
    pub fn sorted(&self) -> Vec<&str> {
        let mut paths = self.paths();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// Each section's name with its paths.
    pub fn sections(&self) -> Vec<(&str, Vec<&str>)> {
        let runs = self
            .links
            .chunk_by(|a, b| (&a.index, &a.section) == (&b.index, &b.section));
        runs.map(|run| {
            (
                run[0].section.as_str(),
                run.iter().map(|link| link.path.as_str()).collect(),
            )
        })
        .collect()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> &Link {
        let link = self.links.iter().rfind(|link| link.path == path);
        link.unwrap_or_else(|| panic!("{path} is not among {:?}", self.paths()))
    }
}

/// Panics at anything in a section but list items that hold one link and plain text.
pub fn parse_index(text: &str) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let mut section: Option<String> = None;
    let (mut in_heading, mut in_link, mut items) = (false, false, 0);
    for event in Parser::new(text.trim_start_matches('\u{feff}')) {
        match (event, section.as_mut()) {
            (
                Event::Start(Tag::Heading {
                    level: HeadingLevel::H2,
                    ..
                }),
                _,
            ) => (section, in_heading) = (Some(String::new()), true),
            (_, None) => {}
            (Event::End(TagEnd::Heading(_)), _) => in_heading = false,
            (Event::Text(text), Some(name)) if in_heading => name.push_str(&text),
            (Event::Start(Tag::Item), _) => items += 1,
            (Event::Start(Tag::Link { dest_url, .. }), Some(name)) => {
                links.push(Link {
                    path: dest_url.to_string(),
                    section: name.clone(),
                    ..Link::default()
                });
                in_link = true;
            }
            (Event::End(TagEnd::Link), _) => in_link = false,
            (Event::Text(text), _) => {
                let link = links.last_mut().expect("text before any link");
                *(if in_link {
                    &mut link.title
                } else {
                    &mut link.note
                }) += &text;
            }
            (Event::Start(Tag::List(None)) | Event::End(TagEnd::List(_) | TagEnd::Item), _) => {}
            (other, _) => panic!("{other:?} in a section of:\n{text}"),
        }
    }
    assert_eq!(items, links.len(), "not one link an item in:\n{text}");
    for link in &mut links {
        link.note = link
            .note
            .strip_prefix(": ")
            .unwrap_or(&link.note)
            .to_owned();
    }
    links
}

/// The first of a program's names that is on the PATH. Under .ci/run, there must be one.
pub fn installed(names: &[&str]) -> Option<PathBuf> {
    installed_in(names, &std::env::var_os("PATH").unwrap_or_default())
}

/// The same, in these folders.
pub fn installed_in(names: &[&str], folders: &std::ffi::OsStr) -> Option<PathBuf> {
    let found = names.iter().find_map(|name| {
        let mut paths = std::env::split_paths(folders).map(|folder| folder.join(name));
        paths.find(|path| path.is_file())
    });
    if found.is_none() {
        let absence = format!("{} is not installed", names[0]);
        assert!(
            std::env::var_os("LLMSGEN_REQUIRE_TOOLS").is_none(),
            "{absence}"
        );
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        // The harness hides what eprintln! prints in a test that passes.
        let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {absence}");
    }
    found
}

/// A working directory that holds a copy of a project in `fixtures`.
pub fn project(name: &str) -> Site {
    let site = Site::new();
    std::fs::remove_dir(site.public()).unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures")
        .join(name);
    for entry in walkdir::WalkDir::new(&source) {
        let entry = entry.unwrap();
        let target = site
            .root()
            .join(entry.path().strip_prefix(&source).unwrap());
        match entry.file_type().is_dir() {
            true => std::fs::create_dir_all(target).unwrap(),
            false => _ = std::fs::copy(entry.path(), target).unwrap(),
        }
    }
    site
}

/// The project named after `program`, unless that is not installed.
pub fn project_of(program: &str) -> Option<Site> {
    installed(&[program]).map(|_| project(program))
}

pub fn generate(site: &Site, program: &str, args: &[&str]) {
    let run = Run::of(Command::new(program).args(args).current_dir(site.root()));
    run.ends(0, &[]);
}

pub fn edit(site: &Site, file: &str, from: &str, to: &str) {
    let path = site.root().join(file);
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains(from), "no {from:?} in {file}");
    std::fs::write(path, text.replace(from, to)).unwrap();
}

/// The PATH, with the binary under test at its front.
pub fn path_with_binary() -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_llmsgen")).parent().unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}
