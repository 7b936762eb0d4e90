use crate::common::{BASE, Site};

#[test]
fn flags_win_over_the_file() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    site.configure(&format!(
        "base_url = '{BASE}'\nmax_pages = 1\nmarkdown = true\n"
    ));
    let listing = site.listing(site.run(&["build"]), BASE);
    assert_eq!(listing.paths(), ["index.md"]);
    assert!(listing.stderr.contains("from llms.toml"));
    assert_eq!(
        site.build(&["--max-pages", "2", "--markdown=false"])
            .paths(),
        ["", "a.html"]
    );
}

#[test]
fn the_opening_text_can_be_given() {
    let site = Site::with_pages(&[]);
    site.configure("title = 'My pots'\nsummary = '1. Made by hand'\nintro = 'Ask *first*.'\n")
        .build(&[]);
    assert!(
        site.read("llms.txt")
            .starts_with("# My pots\n\n> 1\\. Made by hand\n\nAsk *first*.\n\n## Pages\n")
    );
    for intro in ["## Mine", "Mine\\n---", "```"] {
        site.configure(&format!("intro = \"{intro}\""))
            .try_build(&[])
            .ends(2, &["`intro`"]);
    }
}

#[test]
fn globs_match_files_urls_and_folders() {
    let site = Site::with_pages(&[
        "a.html",
        "shop/index.html",
        "shop/mugs/index.html",
        "shop/old.html",
    ]);
    for (keys, expected) in [
        ("exclude = ['shop/**']", &["", "a.html"][..]),
        ("exclude = ['/shop/']", &["", "a.html"]),
        (
            "exclude = ['**/old.html', 'a']",
            &["", "shop/", "shop/mugs/"],
        ),
        (
            "include = ['shop/*']\nexclude = ['shop/old.html']",
            &["shop/", "shop/mugs/"],
        ),
    ] {
        assert_eq!(site.configure(keys).build(&[]).sorted(), expected, "{keys}");
    }
}

#[test]
fn a_glob_that_matches_nothing_draws_a_warning() {
    let site = Site::with_pages(&["a.html"]);
    site.configure("exclude = ['drafs/**']")
        .try_build(&[])
        .ends(0, &["warning: The glob \"drafs/**\" in exclude"]);
    site.configure("exclude = ['a[']")
        .try_build(&[])
        .ends(2, &["broken glob"]);
}

#[test]
fn a_content_selector_that_matches_nothing_draws_a_warning() {
    let site = Site::with_pages(&["a.html"]);
    site.configure("content_selector = '.post'")
        .try_build(&[])
        .ends(0, &["\".post\" matches nothing"]);
    assert!(
        !site
            .configure("content_selector = 'main'")
            .build(&[])
            .stderr
            .contains("warning")
    );
}

#[test]
fn a_mistake_in_the_file_names_its_line_and_the_nearest_key() {
    let site = Site::with_pages(&[]);
    site.configure("title = 'Pots'\nmax_dept = 2\n")
        .try_build(&[])
        .ends(2, &["llms.toml:2", "max_depth"]);
    site.configure("\n\nmax_depth = 'two'\n")
        .try_build(&[])
        .ends(2, &["llms.toml:3"]);
    site.try_build(&["--config", "missing.toml"])
        .ends(2, &["missing.toml"]);
    assert!(!site.has("llms.txt"));
}

#[test]
fn paths_in_a_config_file_start_at_its_folder() {
    let site = Site::with_pages(&[]);
    site.add(
        "../conf/site.toml",
        format!("dir = '../public'\nout = 'made'\nbase_url = '{BASE}'"),
    );
    site.run(&["build", "--config", "conf/site.toml"])
        .ends(0, &["from conf/site.toml"]);
    assert!(site.has("../conf/made/llms.txt"));
}

#[test]
fn every_flag_has_a_key_in_the_example_file() {
    let example = include_str!("../../llms.toml.example");
    let help = Site::new().run(&["build", "--help"]).stdout;
    let flags = help.lines().filter_map(|line| {
        line.trim()
            .trim_start_matches(|c| c != ' ' && line.trim().as_bytes().get(1) != Some(&b'-'))
            .trim()
            .strip_prefix("--")
    });
    let keys: Vec<String> = flags
        .map(|flag| flag.split([' ', '[']).next().unwrap().replace('-', "_"))
        .collect();
    assert!(keys.len() > 20, "{keys:?}");
    for key in keys
        .iter()
        .filter(|key| !["help", "config"].contains(&key.as_str()))
    {
        assert!(example.contains(&format!("{key} = ")), "{key}");
    }
}
