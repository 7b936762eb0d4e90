//! Sections that llms.toml addresses by name.

use crate::common::{BASE, Site, page};

const PAGES: [&str; 7] = [
    "bowls/a.html",
    "bowls/b.html",
    "jugs/a.html",
    "jugs/b.html",
    "jugs/c.html",
    "mugs/a.html",
    "mugs/b.html",
];

fn headings(site: &Site, index: &str) -> Vec<String> {
    let text = site.read(index);
    let headings = text.lines().filter_map(|line| line.strip_prefix("## "));
    headings.map(str::to_owned).collect()
}

/// `count` pages in each folder.
fn site_of(folders: &[&str], count: usize) -> Site {
    let in_folder = |folder| (0..count).map(move |n| format!("{folder}/{n:02}.html"));
    let names: Vec<String> = folders.iter().flat_map(in_folder).collect();
    Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn a_section_is_renamed_moved_and_made_optional_and_follows_the_site() {
    let site = Site::with_pages(&PAGES);
    site.configure(
        "list_unlinked = true\nsection_order = ['Cups', '...', 'Pages']\n\
         [detected.mugs]\nname = 'Cups'\n[detected.Bowls]\noptional = true",
    );
    site.add("mugs/new.html", page("New mug"));
    let expected = [
        ("Cups", vec!["mugs/a.html", "mugs/b.html", "mugs/new.html"]),
        ("Jugs", PAGES[2..5].to_vec()),
        ("Pages", vec![""]),
        ("Optional", PAGES[..2].to_vec()),
    ];
    assert_eq!(site.build(&["--strict"]).sections(), expected);
}

#[test]
fn a_dropped_section_has_no_links_or_copies_but_those_of_kept_pages() {
    let site = Site::with_pages(&PAGES);
    site.configure("keep = ['jugs/c.html']\ndetected.Jugs.drop = true\ndetected.Pages.drop = true");
    site.add("jugs/unlinked.html", page("Unlinked"))
        .searchable()
        .build(&["--markdown", "--full", "--strict"]);
    assert_eq!(headings(&site, "llms.txt"), ["Bowls", "Jugs", "Mugs"]);
    assert!(site.read("llms.txt").contains("\n> "));
    assert!(site.has("jugs/c.md") && !site.has("jugs/a.md"));
    for output in ["llms.txt", "llms-full.txt"] {
        assert!(!site.read(output).contains("jugs/a"), "{output}");
    }
    let told = site.run(&["explain", "jugs/a.html", "--base-url", BASE]);
    assert!(
        told.stdout
            .contains("Left out. Its section, \"Jugs\", has `drop` set")
    );
    site.run(&["check", "--strict", "--base-url", BASE])
        .ends(0, &[]);

    let lone = Site::with_pages(&[]);
    lone.configure("detected.Pages.drop = true");
    lone.searchable()
        .try_build(&[])
        .ends(1, &["no page is left", "`drop`"]);
}

#[test]
fn a_shortened_section_is_whole_in_a_nested_index() {
    let site = Site::with_pages(&PAGES);
    site.configure(
        "detected.Jugs.first = 1\ndetected.Mugs.first = 2\n\
         detected.Bowls = { first = 0, optional = true }",
    );
    let listing = site.build(&["--strict"]);
    assert_eq!(
        listing.indexes,
        ["llms.txt", "jugs/llms.txt", "bowls/llms.txt"]
    );
    let in_index = |index: &str| -> Vec<&str> {
        let links = listing.links.iter().filter(|link| link.index == index);
        links.map(|link| link.path.as_str()).collect()
    };
    assert_eq!(
        in_index("llms.txt"),
        ["", "jugs/a.html", "mugs/a.html", "mugs/b.html"]
    );
    assert_eq!(in_index("jugs/llms.txt"), PAGES[2..5]);
    assert_eq!(
        headings(&site, "llms.txt"),
        ["Pages", "Jugs", "Mugs", "Optional"]
    );
    site.run(&["check", "--strict", "--base-url", BASE])
        .ends(0, &[]);
}

#[test]
fn a_section_gets_a_full_file_of_its_own() {
    let site = Site::with_pages(&PAGES);
    site.configure("detected.Jugs.full = true\ndetected.Mugs = { full = true, name = '2' }");
    site.build(&["--strict"]);
    let full = site.read("llms-full-jugs.txt");
    assert_eq!(full.matches("\nSource: <").count(), 3);
    assert!(full.starts_with("# Pots: Jugs\n") && !site.has("llms-full.txt"));
    let index = site.read("llms.txt");
    assert!(index.contains(&format!("({BASE}llms-full-jugs.txt)")));
    assert!(site.has("llms-full-2-section.txt"));
    site.run(&["check", "--strict", "--base-url", BASE])
        .ends(0, &[]);
    site.configure("").build(&[]);
    assert!(!site.has("llms-full-jugs.txt"));
}

#[test]
fn a_page_moves_to_a_detected_a_renamed_or_a_new_section() {
    let site = Site::with_pages(&PAGES);
    site.configure(
        "detected.Mugs.name = 'Cups'\n[page]\n'bowls/a.html'.section = 'cups'\n\
         'bowls/b.html'.section = 'Seconds'\n'jugs/a.html'.section = 'Mugs'\n\
         'jugs/b.html'.section = 'Optional'\n'index.html'.drop = true",
    );
    let expected = [
        ("Jugs", vec!["jugs/c.html"]),
        (
            "Cups",
            vec!["mugs/a.html", "mugs/b.html", "bowls/a.html", "jugs/a.html"],
        ),
        ("Seconds", vec!["bowls/b.html"]),
        ("Optional", vec!["jugs/b.html"]),
    ];
    assert_eq!(site.build(&["--strict"]).sections(), expected);
}

#[test]
fn a_name_covers_the_sections_split_off_from_it() {
    let folders = ["kilns", "kilns/gas", "kilns/wood", "clay", "slip", "wheel"];
    let site = site_of(&folders, 10);
    site.build(&[]);
    assert!(headings(&site, "llms.txt").contains(&"Kilns: Gas".into()));

    site.configure(
        "section_order = ['Fire']\ndetected.Kilns.name = 'Fire'\ndetected.'Kilns: Wood'.drop = true",
    );
    site.build(&["--strict"]);
    assert_eq!(
        headings(&site, "llms.txt")[..3],
        ["Fire", "Fire: Gas", "Pages"]
    );
    let listing = site.configure("detected.Kilns.drop = true").build(&[]);
    assert_eq!(listing.links.len(), 31);
}

#[test]
fn the_headings_of_a_split_index_and_of_its_nested_ones_are_names_too() {
    let folders = [
        "kilns/gas",
        "kilns/wood",
        "kilns/pit",
        "clay",
        "slip",
        "ash",
    ];
    let site = site_of(&folders, 10);
    site.configure(
        "max_index_chars = 5000\ndetected.Kilns.name = 'Fire'\ndetected.Gas.name = 'Propane'\n\
         detected.'Kilns: Wood'.drop = true",
    );
    let listing = site.build(&["--strict"]);
    assert!(headings(&site, "llms.txt").contains(&"Fire".into()));
    assert_eq!(listing.get("kilns/gas/05.html").section, "Propane");
    assert_eq!(listing.sorted().len(), 51);
}

#[test]
fn a_name_that_matches_nothing_draws_the_nearest() {
    let site = Site::with_pages(&PAGES);
    site.configure("section_order = ['Bowl']\ndetected.Jgus.drop = true");
    site.try_build(&["--strict"]).ends(
        1,
        &[
            "\"Jgus\", which the index does not have. Did you mean \"Jugs\"?",
            "Did you mean \"Bowls\"?",
        ],
    );
    site.configure("detected.Jugs.name = ' '");
    site.try_build(&[]).ends(2, &["empty name"]);
}

#[test]
fn what_init_suggests_changes_nothing_until_it_is_edited() {
    let site = Site::with_pages(&PAGES);
    site.build(&[]);
    let before = site.read("llms.txt");
    site.run(&["init", "--base-url", BASE]).ends(0, &[]);
    let live = (site.read("../llms.toml"))
        .replace("# detected.", "detected.")
        .replace("# section_order", "section_order");
    site.configure(&live).build(&["--strict"]);
    assert_eq!(site.read("llms.txt"), before);
    site.configure(&live.replace("name = \"Jugs\" }", "name = \"Ewers\" }"))
        .build(&["--strict"]);
    assert_eq!(site.read("llms.txt"), before.replace("## Jugs", "## Ewers"));
}
