//! llmsgen as the step after a real generator, and on the hosts that run it.

mod common;

use common::manual::manual_block;
use common::{Listing, Run, Site, edit, generate, project, project_of};

const HUGO_BASE: &str = "https://bees.test/club/";
const HUGO_PAGES: [&str; 8] = [
    "",
    "fr/",
    "fr/guide/hives/",
    "guide/feeding/",
    "guide/hives/",
    "news/harvest/",
    "news/show/",
    "news/swarm/",
];

/// Builds with nothing but `flags`, and holds the result to both checks.
fn deploy(site: &Site, flags: &[&str], base: &str) -> Listing {
    let listing = site.listing(site.run(&[&["build"], flags].concat()), base);
    site.run(&[&["build", "--check"], flags].concat())
        .ends(0, &[]);
    site.run(&["check"]).ends(0, &[base, "0 errors"]);
    listing
}

#[test]
fn hugo_lists_content_but_no_alias_pager_tag_or_private_page() {
    let Some(site) = project_of("hugo") else {
        return;
    };
    generate(&site, "hugo", &[]);
    for left_out in [
        "siting",
        "en",
        "news/page/1",
        "news/page/2",
        "tags/honey",
        "guide/keys",
        "guide/rota",
    ] {
        assert!(site.has(&format!("{left_out}/index.html")), "{left_out}");
    }
    let listing = deploy(&site, &["--strict"], HUGO_BASE);
    assert_eq!(listing.sorted(), HUGO_PAGES);
    assert_eq!(listing.get("fr/guide/hives/").index, "fr/llms.txt");
    let hives = listing.get("guide/hives/");
    assert_eq!(
        [&hives.section, &hives.title, &hives.note],
        ["Guide", "Placing a hive", "Where a colony does well."]
    );
}

#[test]
fn hugo_minify_changes_no_output() {
    let outputs = |args: &[&str]| {
        let site = project_of("hugo")?;
        generate(&site, "hugo", args);
        deploy(&site, &["--markdown", "--full", "--inject"], HUGO_BASE);
        assert!(
            site.read("guide/feeding/index.md")
                .contains("```toml\nsugar_kg = 2\nwater_l = 1\n```")
        );
        assert!(
            site.read("guide/hives/index.md")
                .contains(&format!("[syrup]({HUGO_BASE}guide/feeding/index.md)"))
        );
        Some(["llms.txt", "fr/llms.txt", "llms-full.txt"].map(|name| site.read(name)))
    };
    assert_eq!(outputs(&[]), outputs(&["--minify"]));
}

#[test]
fn hugo_leaves_a_deleted_page_behind_but_the_index_drops_it() {
    let Some(site) = project_of("hugo") else {
        return;
    };
    let flags = ["--markdown", "--full", "--inject"];
    generate(&site, "hugo", &["--minify"]);
    deploy(&site, &flags, HUGO_BASE);
    std::fs::remove_file(site.root().join("content/news/swarm.md")).unwrap();
    generate(&site, "hugo", &["--minify"]);
    assert!(site.has("news/swarm/index.html"));

    site.run(&[&["build", "--check"], &flags[..]].concat())
        .ends(1, &["out of date"]);
    let listing = deploy(&site, &flags, HUGO_BASE);
    assert_eq!(listing.sorted().len(), HUGO_PAGES.len() - 1);
    assert!(
        listing.stderr.contains("news/swarm/index.html"),
        "{}",
        listing.stderr
    );
    assert!(!site.has("news/swarm/index.md") && !site.read("llms-full.txt").contains("pear tree"));
    assert!(!site.read("news/swarm/index.html").contains("text/markdown"));
}

#[test]
fn hugo_base_comes_from_its_flag_or_else_its_config() {
    let Some(site) = project_of("hugo") else {
        return;
    };
    generate(&site, "hugo", &["--baseURL", "https://other.test/"]);
    assert!(
        deploy(&site, &[], "https://other.test/")
            .paths()
            .contains(&"guide/hives/")
    );

    let site = project("hugo");
    edit(&site, "hugo.toml", "[\"RSS\"]", "[\"RSS\", \"sitemap\"]");
    generate(&site, "hugo", &[]);
    let listing = deploy(&site, &[], HUGO_BASE);
    assert!(
        listing.stderr.contains("baseURL in hugo.toml"),
        "{}",
        listing.stderr
    );
    assert_eq!(listing.sorted(), HUGO_PAGES);
}

#[test]
fn hugo_multihost_is_built_once_for_each_language() {
    let Some(site) = project_of("hugo") else {
        return;
    };
    edit(
        &site,
        "hugo.toml",
        "weight = 1",
        "weight = 1\nbaseURL = \"https://bees.test/\"",
    );
    edit(
        &site,
        "hugo.toml",
        "weight = 2",
        "weight = 2\nbaseURL = \"https://abeilles.test/\"",
    );
    generate(&site, "hugo", &[]);
    site.run(&["build"])
        .ends(1, &["multihost", "once for each language folder"]);
    assert!(!site.has("llms.txt"));
    for (language, base) in [
        ("en", "https://bees.test/"),
        ("fr", "https://abeilles.test/"),
    ] {
        site.run(&["build", &format!("public/{language}")])
            .ends(0, &[base]);
        assert!(
            site.read(&format!("{language}/llms.txt"))
                .contains(&format!("({base}guide/hives/)"))
        );
    }
}

#[test]
fn jekyll_base_is_url_and_baseurl_and_each_build_starts_afresh() {
    let Some(site) = project_of("jekyll") else {
        return;
    };
    let read = |name: &str| std::fs::read_to_string(site.root().join("_site").join(name));
    let listed = || {
        generate(&site, "jekyll", &["build"]);
        assert!(read("llms.txt").is_err());
        site.run(&["build", "--markdown", "--strict"])
            .ends(0, &["url and baseurl in _config.yml"]);
        site.run(&["check", "--strict"]).ends(0, &[]);
        let links = common::parse_index(&read("llms.txt").unwrap());
        let mut paths: Vec<String> = links
            .iter()
            .map(|link| link.path.replace("https://rope.test/notes/", ""))
            .collect();
        paths.sort();
        paths
    };
    assert_eq!(
        listed(),
        [
            "2024/bowline/index.md",
            "2024/splice/index.md",
            "care.md",
            "index.md"
        ]
    );
    assert!(
        read("care.md")
            .unwrap()
            .contains("```sh\necho \"washed $(date)\" >> lines.log\n```")
    );
    std::fs::remove_file(site.root().join("_posts/2024-04-18-splice.md")).unwrap();
    assert_eq!(listed(), ["2024/bowline/index.md", "care.md", "index.md"]);
}

#[test]
fn zola_output_is_read_through_its_escaped_links_and_noscript_redirects() {
    let site = project("zola");
    let base = "https://moss.test/log/";
    assert_eq!(
        deploy(&site, &["--strict"], base).sorted(),
        ["", "walks/quarry/", "walks/weir/"]
    );
    std::fs::remove_file(site.public().join("sitemap.xml")).unwrap();
    let listing = deploy(&site, &["--markdown"], base);
    assert!(
        listing.stderr.contains("base_url in config.toml"),
        "{}",
        listing.stderr
    );
    assert!(
        site.read("walks/quarry/index.md")
            .contains("```csv\nledge,cushions\nsouth,41\n```")
    );
}

fn build_on_host(site: &Site, variables: &str) -> Run {
    let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
    Run::of(site.command(&["build"]).envs(pairs))
}

#[test]
fn each_host_gives_the_base_and_only_cloudflare_warns() {
    for variables in [
        "NETLIFY=true DEPLOY_URL=https://1.host.test URL=https://host.test",
        "CF_PAGES=1 CF_PAGES_URL=https://host.test",
        "VERCEL=1 VERCEL_URL=1.host.test VERCEL_PROJECT_PRODUCTION_URL=host.test",
        "CI_PAGES_URL=https://host.test",
        "READTHEDOCS=True READTHEDOCS_CANONICAL_URL=https://host.test/",
    ] {
        let site = Site::with_pages(&["a.html"]);
        let listing = site.listing(build_on_host(&site, variables), "https://host.test/");
        assert_eq!(listing.sorted(), ["", "a.html"], "{variables}");
        assert_eq!(
            listing.stderr.contains("one deployment"),
            variables.starts_with("CF_"),
            "{}",
            listing.stderr
        );
    }
}

#[test]
fn a_deploy_variable_comes_last_and_only_on_its_host() {
    build_on_host(&project("zola"), "NETLIFY=true URL=https://host.test")
        .ends(0, &["https://moss.test/log/"]);
    build_on_host(&Site::with_pages(&["a.html"]), "URL=https://host.test").ends(1, &["--base-url"]);
}

fn add_to_head(site: &Site, layout: &str, lines: &str) {
    edit(site, layout, "</head>", &format!("{lines}</head>"));
}

const FRONT_MATTER: &str =
    "llms_title: 'A \"short\" <one>'\nllms_description: Tips & more.\nllms_section: Picks\ntitle:";

#[track_caller]
fn assert_front_matter_is_obeyed(index: &str, [excluded, optional, worded]: [&str; 3]) {
    let links = common::parse_index(index);
    let link = |name: &str| links.iter().find(|link| link.path.contains(name));
    assert_eq!(link(excluded), None);
    assert_eq!(link(optional).unwrap().section, "Optional");
    let worded = link(worded).unwrap();
    assert_eq!(
        [&worded.title, &worded.note, &worded.section],
        ["A \"short\" <one>", "Tips & more.", "Picks"]
    );
}

#[test]
fn hugo_front_matter_decides_through_the_manuals_lines() {
    let Some(site) = project_of("hugo") else {
        return;
    };
    add_to_head(
        &site,
        "layouts/_default/baseof.html",
        &manual_block("hugo-tags"),
    );
    edit(
        &site,
        "content/news/swarm.md",
        "title:",
        "llms: exclude\ntitle:",
    );
    edit(
        &site,
        "content/news/show.md",
        "title:",
        "llms: [keep, optional]\ntitle:",
    );
    edit(&site, "content/guide/feeding.md", "title:", FRONT_MATTER);
    generate(&site, "hugo", &["--minify"]);
    deploy(&site, &["--strict", "--no-sources"], HUGO_BASE);
    assert_front_matter_is_obeyed(&site.read("llms.txt"), ["swarm", "show", "feeding"]);
}

#[test]
fn jekyll_front_matter_decides_through_the_manuals_lines() {
    let Some(site) = project_of("jekyll") else {
        return;
    };
    add_to_head(&site, "_layouts/default.html", &manual_block("jekyll-tags"));
    edit(
        &site,
        "_posts/2024-03-02-bowline.md",
        "title:",
        "llms: exclude\ntitle:",
    );
    edit(
        &site,
        "_posts/2024-04-18-splice.md",
        "title:",
        "llms: [keep, optional]\ntitle:",
    );
    edit(&site, "care.md", "title:", FRONT_MATTER);
    generate(&site, "jekyll", &["build"]);
    for flags in [
        &[][..],
        &["--no-sources", "--base-url", "https://rope.test/notes/"],
    ] {
        let index = site.run(&[&["build", "--stdout", "--strict"], flags].concat());
        assert_front_matter_is_obeyed(&index.ends(0, &[]).stdout, ["bowline", "splice", "care"]);
    }
}
