use crate::common::{Site, page};

/// The `#` line, and the titles of pages whose `<title>` fills `pattern` with their heading.
fn titles(home: &str, pattern: &str) -> (String, Vec<String>) {
    let names = ["Install", "Glaze - a primer", "C#"];
    let site = Site::new();
    site.add(
        "index.html",
        page(home)
            .heading("Welcome")
            .links(&["0.html", "1.html", "2.html"]),
    );
    for (number, name) in names.into_iter().enumerate() {
        let heading = format!("{name}<a class=headerlink href=#h>¶</a>");
        site.add(
            &format!("{number}.html"),
            page(&pattern.replace("{}", name))
                .heading(&heading)
                .prose(&crate::common::prose(name)),
        );
    }
    let titles = site
        .build(&[])
        .links
        .into_iter()
        .skip(1)
        .map(|link| link.title)
        .collect();
    (
        site.read("llms.txt").lines().next().unwrap().to_owned(),
        titles,
    )
}

#[test]
fn what_repeats_leaves_the_titles_and_names_the_site() {
    for (home, pattern, name) in [
        ("Home | Acme", "{} | Acme", "# Acme"),
        ("Acme", "Acme - {}", "# Acme"),
        ("Acme", "Acme: {}", "# Acme"),
        (
            "Acme 2.1 documentation",
            "{} — Acme 2.1 documentation",
            "# Acme 2.1 documentation",
        ),
        (
            "Acme • Kilns for people who are in a hurry",
            "{} | Acme • Kilns for people who are in a hurry",
            "# Acme",
        ),
        ("Acme", "{} · Docs · Acme", "# Acme"),
        ("Acme", "Acme", "# Acme"),
        ("Welcome to Acme!", "", "# Acme"),
    ] {
        assert_eq!(
            titles(home, pattern),
            (
                name.to_owned(),
                vec!["Install".into(), "Glaze - a primer".into(), "C#".into()]
            ),
            "{pattern}"
        );
    }
}

#[test]
fn the_home_page_is_not_titled_by_its_tagline() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    site.add("index.html", page("Acme | Kilns in a hurry"))
        .add("a.html", page("A | Acme"))
        .add("b.html", page("B | Acme"));
    assert_eq!(site.build(&[]).get("").title, "Acme");
}

#[test]
fn a_book_inside_the_site_is_named_by_its_own_suffix() {
    let site = Site::new();
    site.add("index.html", page("Acme"));
    for number in 0..8 {
        site.add(
            &format!("p{number}.html"),
            page(&format!("Page {number} - Acme")),
        );
    }
    for name in ["index", "a", "b", "c", "d"] {
        site.add(
            &format!("book/{name}.html"),
            page(&format!("Part {name} - The Glaze Book")).heading(""),
        );
    }
    let listing = site.searchable().build(&[]);
    assert_eq!(
        (
            listing.get("book/a.html").title.as_str(),
            listing.get("book/a.html").section.as_str()
        ),
        ("Part a", "The Glaze Book")
    );
}

#[test]
fn pages_with_one_title_are_told_apart_by_their_parents() {
    let names = [
        "a.html",
        "b.html",
        "c.html",
        "d.html",
        "e.html",
        "f.html",
        "g/x.html",
        "g/mugs/index.html",
        "g/mugs/care.html",
        "g/jars/index.html",
        "g/jars/care.html",
    ];
    let site = Site::with_pages(&names);
    for (folder, title) in [("mugs", "Mugs"), ("jars", "Jars")] {
        site.add(&format!("g/{folder}/index.html"), page(title));
        site.add(&format!("g/{folder}/care.html"), page("Care").body(folder));
    }
    let listing = site.build(&[]);
    assert_eq!(
        [
            &listing.get("g/mugs/care.html").title,
            &listing.get("g/jars/care.html").title
        ],
        ["Mugs: Care", "Jars: Care"]
    );
}

#[test]
fn the_name_is_the_one_that_most_evidence_agrees_on() {
    let site = Site::new();
    let logo = "<header><a href=/>Kilnlog</a></header>";
    site.add(
        "index.html",
        page("Welcome — Kilnlog 2.1 manual").chrome(logo),
    );
    for name in ["a", "b", "c", "d"] {
        let declared = format!("<meta property=og:site_name content='Page {name}'>");
        site.add(
            &format!("{name}.html"),
            page(&format!("Page {name} — Kilnlog 2.1 manual"))
                .head(&declared)
                .chrome(logo),
        );
    }
    assert_eq!(site.searchable().build(&[]).get("d.html").title, "Page d");
    assert!(site.read("llms.txt").starts_with("# Kilnlog\n"));
}

#[test]
fn a_starters_name_and_description_give_way_to_the_owners() {
    let site = Site::new();
    for name in ["index", "a", "b"] {
        let html = page(&format!("{name} | My New Hugo Site"))
            .heading(name)
            .chrome("<a href=/>Slipware</a>");
        site.add(
            &format!("{name}.html"),
            html.described("Write an awesome description for your new site here."),
        );
    }
    site.build(&[]);
    let index = site.read("llms.txt");
    assert!(
        index.starts_with("# Slipware\n") && !index.contains("awesome"),
        "{index}"
    );
}

#[test]
fn the_sites_name_leaves_the_titles_whatever_joins_it_on() {
    for pattern in ["{}-Acme", "{} ·Acme", "Acme {}", "{}_Acme"] {
        let names = ["Ash", "Clay", "Slip", "Kiln", "Cone", "Rim"];
        let site = Site::new();
        site.add(
            "index.html",
            page("Acme").links(&names.map(|name| format!("{name}.html"))),
        );
        for name in names {
            site.add(
                &format!("{name}.html"),
                page(&pattern.replace("{}", name)).heading(name),
            );
        }
        assert_eq!(site.build(&[]).get("Slip.html").title, "Slip", "{pattern}");
    }
}

#[test]
fn an_address_is_no_name_and_is_readable_as_a_title() {
    let declared = "<meta property=og:site_name content=https://pots.test>";
    let site = Site::new();
    site.add(
        "index.html",
        page("Pots").head(declared).links(&["a.html", "陶器.html"]),
    )
    .add("a.html", page("Ash").head(declared))
    .add("陶器.html", page("").head(declared));
    let listing = site.build(&[]);
    assert!(site.read("llms.txt").starts_with("# Pots\n"));
    assert_eq!(listing.links[2].title, "https://pots.test/陶器.html");
}

#[test]
fn an_item_of_the_menu_is_not_the_logo() {
    let bar = "<a href=/><img src=logo.png></a><ul><li><a href=/>Who we are</a><li><a href=/a.html>Ash</a></ul>";
    let site = Site::with_pages(&["a.html"]);
    site.add("index.html", page("").chrome(bar));
    site.build(&[]);
    assert!(site.read("llms.txt").starts_with("# pots.test\n"));
}

#[test]
fn two_colons_join_on_the_sites_name_and_keep_a_namespace() {
    let titles = |title: fn(&str) -> String| {
        let site = Site::new();
        for name in ["index", "Kiln", "Glaze", "Wheel"] {
            site.add(&format!("{name}.html"), page(&title(name)).heading(""));
        }
        site.searchable().build(&[]).get("Kiln.html").title.clone()
    };
    assert_eq!(titles(|name| format!("{name}::Pots")), "Kiln");
    assert_eq!(titles(|name| format!("pots::{name}")), "pots::Kiln");
}

#[test]
fn an_untitled_home_page_has_the_sites_name() {
    let site = Site::new();
    site.add("index.html", page("").links(&["a.html", "b.html"]))
        .add("a.html", page("Kilns | Pots"))
        .add("b.html", page("Glazes | Pots"));
    site.build(&["--markdown"]);
    assert!(site.read("index.md").starts_with("# Pots\n"));
}
