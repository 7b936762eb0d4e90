use crate::common::{BASE, Site, page};

#[test]
fn explain_takes_a_file_a_path_or_a_url() {
    let site = Site::with_pages(&["shop/index.html"]);
    site.add("shop/index.html", page("Shop").links(&["mugs.html"]))
        .add("shop/mugs.html", page("Mugs").described("All our mugs."));
    site.configure(&format!("base_url = '{BASE}'"));
    for name in [
        "shop/mugs.html",
        "public/shop/mugs.html",
        "/shop/mugs",
        "https://pots.test/shop/mugs.html#top",
    ] {
        let said = site.run(&["explain", name]).stdout;
        for words in [
            "Listed.",
            "2: index.html → shop/index.html → shop/mugs.html",
            "UTF-8",
            "from its <title>",
            "from its meta description",
            "from its folder",
        ] {
            assert!(said.contains(words), "{words} in {said}");
        }
    }
    site.run(&["explain", "shop/mug.html"])
        .ends(1, &["no page \"shop/mug.html\"", "shop/mugs.html"]);
    assert!(!site.has("llms.txt"));
}

#[test]
fn explain_names_the_rule_even_when_nothing_is_listed() {
    let site = Site::with_pages(&["a.html"]);
    site.add("robots.txt", "User-agent: *\nDisallow: /");
    let said = site
        .run(&["explain", "a.html", "public", "--base-url", BASE])
        .stdout;
    assert!(
        said.contains("Held back. robots.txt blocks it on line 2, \"Disallow: /\""),
        "{said}"
    );
}

#[test]
fn init_writes_a_config_that_builds_the_same_index_also_uncommented() {
    let site = Site::with_pages(&["shop/a [1].html", "shop/b.html", "c.html"]);
    site.add(
        "index.html",
        page("Pots \"R\" us").described("A \\ b.").links(&[
            "c.html",
            "shop/b.html",
            "shop/a [1].html",
        ]),
    );
    site.build(&[]);
    let before = site.read("llms.txt");
    site.run(&["init", "--base-url", BASE])
        .ends(0, &["Wrote llms.toml"]);
    assert_eq!(site.run(&["build", "--stdout"]).stdout, before);

    let starter = site.read("../llms.toml");
    let keys = [
        "# title =",
        "# summary =",
        "# intro =",
        "# [[section]]",
        "# name =",
        "# include =",
    ];
    let lines = starter.lines().map(|line| {
        if keys.iter().any(|key| line.starts_with(key)) {
            &line[2..]
        } else {
            line
        }
    });
    site.configure(&lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(site.run(&["build", "--stdout"]).stdout, before);
    site.run(&["init", "--base-url", BASE])
        .ends(1, &["llms.toml", "--force"]);
}

#[test]
fn init_names_the_build_that_reads_its_file() {
    let site = Site::with_pages(&["a.html"]);
    site.run(&["init", "--base-url", BASE, "--config", "other.toml"])
        .ends(0, &["`llmsgen build --config other.toml`"]);
    site.run(&["build", "--config", "other.toml"])
        .ends(0, &["Listed all 2"]);
}

#[test]
fn init_writes_paths_that_start_at_its_file_and_survive_a_clone() {
    let site = Site::with_pages(&["a.html"]);
    site.add("../conf/deep/.keep", "")
        .configure("out = 'conf/made'\nsince = './old'");
    let init = |file: &str| {
        site.run(&["init", "--base-url", BASE, "--force", "--config", file])
            .ends(0, &[]);
        let config = llmsgen::Config::from_toml(&site.read(&format!("../{file}"))).unwrap();
        [config.dir, config.out, config.since].map(|path| path.unwrap().display().to_string())
    };
    // The second run takes its settings from the file that the first wrote.
    for _ in 0..2 {
        assert_eq!(init("conf/a.toml"), ["../public", "made", "../old"]);
        assert_eq!(
            init("./conf/deep/a.toml"),
            ["../../public", "../made", "../../old"]
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("conf/deep", site.root().join("short")).unwrap();
        assert_eq!(init("short/b.toml")[0], "../../public");
    }
}

#[test]
fn clean_removes_all_that_was_written_and_nothing_else() {
    let site = Site::with_pages(&["a.html", "b.html", "c/index.html"]);
    let before = site.read("a.html");
    site.add("notes.md", "mine")
        .build(&["--markdown", "--full", "--inject"]);
    site.add("b.md", "edited");
    site.run(&["clean", "--dry-run"]).ends(0, &["Would remove"]);
    assert!(site.has("llms.txt"));
    site.run(&["clean"]).ends(0, &["Removed"]);
    let mut left: Vec<_> = std::fs::read_dir(site.public())
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    left.sort();
    assert_eq!(
        left,
        ["a.html", "b.html", "b.md", "c", "index.html", "notes.md"]
    );
    assert_eq!(site.read("a.html"), before);
    assert!(!site.has("c/index.md"));
}
