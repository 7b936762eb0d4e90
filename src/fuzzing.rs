//! The bodies of the targets in `fuzz/`. Each panics where an input breaks a promise.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};
use tempfile::TempDir;

use crate::access::Robots;
use crate::access::block::{self, Position};
use crate::check::read_index;
use crate::extract::{
    Content, ContentRules, Facts, Head, PageContext, ResolvedLinks, Target, Theme, ThemeSample,
};
use crate::html::outline::{fast_outline, standard_outline};
use crate::html::{self, charset};
use crate::markdown::{Addresses, convert};
use crate::site::robots_file::RobotsFile;
use crate::{Config, Host, Plan, Severity};

/// Bytes to text. What was decoded once must come through a second time unchanged.
pub fn decode(bytes: &[u8]) {
    html::is_binary(bytes);
    charset::prescan::meta_label(bytes, bytes.len());
    let decoded = html::decode(bytes);
    assert!(!decoded.lossy || decoded.text.contains('\u{fffd}'));
    let marked = format!("\u{feff}{}", decoded.text);
    let again = html::decode(marked.as_bytes());
    assert_eq!((again.text, again.lossy), (decoded.text, false));
}

/// Whatever page the fast parser accepts, it must read as the standard one does.
pub fn parsers(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes).replace('\r', "\n");
    if let Some(fast) = fast_outline(&source)
        && let Some(standard) = standard_outline(&source)
    {
        assert_eq!(fast, standard, "{source:?}");
    }
}

/// A page to its facts and its Markdown, in which the title must stay the only `#` heading.
pub fn markdown(bytes: &[u8]) {
    let Ok(document) = html::parse(String::from_utf8_lossy(bytes).into_owned()) else {
        return;
    };
    let rules = ContentRules {
        theme: Theme::learn([&ThemeSample::of(&document, "page.html")]),
        ..ContentRules::default()
    };
    let resolve = |href: &str| {
        (!href.contains(':')).then(|| Target {
            page: href.len() % 16,
            has_fragment: href.contains('#'),
            has_extension: Some(href.ends_with(".html")),
        })
    };
    let page = PageContext {
        links: &ResolvedLinks::new(&document, 0, resolve),
        may_list_contents: bytes.len().is_multiple_of(2),
        alike: None,
    };
    let content = Content::find(&document, &rules, &Head::read(&document), &[]);
    let facts = Facts::read(&content, Head::read(&document), &page, resolve);
    let Ok(text) = convert(&content, &facts.heading, &OneAddress) else {
        return;
    };
    // NUL marks the addresses that are filled in later.
    assert!(!text.contains('\0'), "{text:?}");
    assert!(text.is_empty() || text.ends_with('\n'), "{text:?}");
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES) {
        if let Event::Start(Tag::Heading { level, .. }) = event {
            assert_ne!(level, HeadingLevel::H1, "{text:?}");
        }
    }
}

struct OneAddress;

impl Addresses for OneAddress {
    fn link(&self, href: &str) -> Option<String> {
        (!href.is_empty()).then(|| "https://example.com/".to_owned())
    }

    fn media(&self, src: &str) -> Option<String> {
        self.link(src)
    }
}

/// A robots.txt, asked about the paths in its own lines.
pub fn robots(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for agent in [None, Some("GPTBot")] {
        let robots = Robots::new(&RobotsFile::parse(bytes), agent, &["example.com"]);
        let paths = text.lines().filter_map(|line| line.get(line.find('/')?..));
        for path in paths.take(16) {
            if let Some((verdict, rule)) = robots.deciding_rule(path) {
                assert!(rule.text.starts_with(&format!("{verdict:?}: ")));
            }
        }
    }
}

/// An llms.txt to its links and findings, each of which must name a line that is there.
pub fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let lines = 1..=text.matches(['\n', '\r']).count() + 1;
    let index = read_index("llms.txt", &text);
    let of_links = index.links.iter().map(|link| link.line);
    let of_findings = index.findings.iter().filter_map(|finding| finding.line);
    assert!(
        of_links
            .chain(of_findings)
            .all(|line| lines.contains(&line))
    );
}

/// The input as a front matter, and as each generator's config and menu data. Whatever those say,
/// no comment or shortcode may reach an index.
pub fn sources(bytes: &[u8]) {
    const FILES: [&str; 12] = [
        "hugo.toml",
        "config/_default/hugo.yaml",
        "config/_default/menus.yaml",
        "data/menu.yaml",
        "zola.toml",
        "_config.yml",
        "_data/navigation.yml",
        "_data/menu.json",
        "content/b/_index.md",
        "content/b/c.md",
        "_posts/2024-01-02-c.md",
        "b.md",
    ];
    crate::project::parse_in_every_way(&html::decode(bytes).text);
    let words = "All that there is to say about the first page.";
    for page in ["index.html", "b/index.html", "b/c/index.html"] {
        let html = format!("<title>A</title><p>{words}</p><a href=/b/>b</a><a href=/b/c/>c</a>");
        write(&format!("public/{page}"), html);
    }
    let source = format!("---\ntitle: A\n---\n{words} <!-- unpublished -->");
    write("content/_index.md", &source);
    write("index.md", &source);
    FILES.iter().for_each(|file| write(file, bytes));
    let Ok(plan) = Plan::new(&config()) else {
        return;
    };
    for (_, text) in plan.indexes() {
        assert!(!text.contains("<!--") && !text.contains("{{"), "{text}");
    }
}

/// A small site with the input as each of `files`. Whatever those say, its index must be well formed.
pub fn beside_site(files: &[&str], bytes: &[u8]) {
    if let Some(plan) = plan_with(files, bytes, &config()) {
        assert_well_formed(&plan, PAGES.len());
    }
}

/// The input as a PDF, as an API's description in either format, and as the script of its viewer.
pub fn documents(bytes: &[u8]) {
    const FILES: [&str; 4] = ["guide.pdf", "api.json", "api.yaml", "viewer.js"];
    LazyLock::force(&SITE);
    let links = ["guide.pdf", "api.json", "api.yaml", "a.html"];
    let links = links.map(|file| format!("<p>Read all about it in <a href={file}>our {file}</a>."));
    write(
        "public/index.html",
        format!("<title>A</title>{}", links.concat()),
    );
    write(
        "public/a.html",
        "<title>API</title><div id=ui></div><script src=viewer.js></script>",
    );
    if let Some(plan) = plan_with(&FILES, bytes, &config()) {
        assert_well_formed(&plan, PAGES.len() + FILES.len());
    }
}

/// The input as the llms.txt of an inner site, of an earlier output, and of `init --from`.
pub fn import(bytes: &[u8]) {
    let mut config = config();
    config.keep.push("**".into());
    write("public/b/.llmsgen-manifest.json", "{}");
    let Some(plan) = plan_with(&["b/llms.txt"], bytes, &config) else {
        return;
    };
    assert_well_formed(&plan, PAGES.len());
    let index = SITE.join("b/llms.txt");
    let _ = plan.changes_since(&index);
    if let Ok(imported) = plan.import(&index) {
        Config::from_toml(&imported.config.to_toml()).unwrap();
    }
}

/// The input as each file that a build finds in its way, and has to tell from its own or to edit.
pub fn rebuild(bytes: &[u8]) {
    const FILES: [&str; 12] = [
        "llms.txt",
        "b/llms.txt",
        "llms-full.txt",
        "index.md",
        "gone.md",
        "index.md.gz",
        "index.md.br",
        "index.md.zst",
        ".llmsgen-manifest.json",
        ".llmsgen-journal",
        "_headers",
        "_redirects",
    ];
    if block::find(bytes).is_ok_and(|blocks| blocks.is_empty()) {
        for position in [Position::First, Position::Last] {
            let with_block = block::insert(Some(bytes), "a\n", position);
            assert_eq!(block::remove(&with_block).unwrap().unwrap(), bytes);
        }
    }
    let config = Config {
        host: Some([Host::Netlify, Host::Cloudflare][bytes.len() % 2]),
        markdown: true,
        full: true,
        force: true,
        dry_run: true,
        ..config()
    };
    if let Some(mut plan) = plan_with(&FILES, bytes, &config) {
        let _ = plan.write();
    }
}

/// The input as llms.toml. What is accepted must be so again once it is written out.
pub fn settings(bytes: &[u8]) {
    let Ok(given) = Config::from_toml(&String::from_utf8_lossy(bytes)) else {
        return;
    };
    Config::from_toml(&given.to_toml()).unwrap();
    let config = Config {
        dir: Some(SITE.clone()),
        out: None,
        threads: Some(1),
        ..given
    };
    if let Ok(plan) = Plan::new(&config) {
        plan.warnings();
        Config::from_toml(&plan.starter_config()).unwrap();
    }
}

const PAGES: [&str; 4] = ["index.html", "a.html", "b/index.html", "b/c.html"];

/// A process runs one target, so no two targets share this folder.
static PROJECT: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

static SITE: LazyLock<PathBuf> = LazyLock::new(|| {
    for page in PAGES {
        let html = format!(
            "<title>{page}</title><link rel=stylesheet href=/site.css><p class=a>All that there is to say about {page}."
        );
        write(&format!("public/{page}"), html);
    }
    PROJECT.path().join("public")
});

fn write(file: &str, bytes: impl AsRef<[u8]>) {
    let path = PROJECT.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn config() -> Config {
    Config {
        dir: Some(PROJECT.path().join("public")),
        base_url: Some("https://example.com/".into()),
        threads: Some(1),
        ..Config::default()
    }
}

fn plan_with(files: &[&str], bytes: &[u8], config: &Config) -> Option<Plan> {
    for file in files {
        fs::write(SITE.join(file), bytes).unwrap();
    }
    Plan::new(config).ok()
}

fn assert_well_formed(plan: &Plan, most_links: usize) {
    plan.warnings();
    plan.notices();
    for (path, text) in plan.indexes() {
        let index = read_index(path, text);
        let mut findings = index.findings.iter();
        assert!(findings.all(|it| it.severity != Severity::Error), "{text}");
        assert!(index.links.len() <= most_links, "{text}");
    }
}
