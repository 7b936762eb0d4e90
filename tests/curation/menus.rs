use crate::common::{Site, page};

fn items(names: &[&str]) -> String {
    names
        .iter()
        .map(|name| format!("<li><a href=/{name}.html>{name}</a>"))
        .collect()
}

fn group(name: &str, pages: &[&str]) -> String {
    format!("<li><span>{name}</span><ul>{}</ul>", items(pages))
}

fn site_with(pages: &[&str], chrome: impl Fn(&str) -> String) -> Site {
    let site = Site::new();
    for name in pages.iter().chain(&["index"]) {
        site.add(&format!("{name}.html"), page(name).chrome(&chrome(name)));
    }
    site
}

fn names(site: &Site) -> Vec<String> {
    site.build(&[])
        .sections()
        .into_iter()
        .map(|(name, _)| name.to_owned())
        .collect()
}

#[test]
fn groups_keep_their_names_and_places_without_ornaments_even_with_one_page() {
    let groups = [
        group("🔥 Firing ›", &["a", "b"]),
        group("Tools (1)", &["c"]),
        group("Glazes <i class=nav-count>2</i>", &["d", "e"]),
        group("Cone 6", &["f"]),
    ];
    let site = site_with(&["a", "b", "c", "d", "e", "f"], |_| {
        format!("<nav><ul>{}</ul></nav>", groups.concat())
    });
    assert_eq!(
        names(&site),
        ["Pages", "Firing", "Tools", "Glazes", "Cone 6"]
    );
    assert!(
        site.build(&[])
            .stderr
            .contains("Sections from the site's menus (100% of pages).")
    );
}

#[test]
fn a_switcher_and_a_badge_are_no_groups() {
    let site = site_with(&["a", "b", "c"], |name| {
        let switcher = format!(
            "<li><a href=#>Ausgaben</a><ul><li><a href=https://old.test/>1.0</a><li><a href=/{name}.html>2.0</a></ul>"
        );
        format!(
            "<nav><a href=/>Pots</a><small>2.0.1</small><div><ul>{}{switcher}</ul></div></nav>",
            items(&["c", "a", "b"])
        )
    });
    assert_eq!(
        site.build(&[]).sections(),
        [("Pages", vec!["", "c.html", "a.html", "b.html"])]
    );
}

#[test]
fn a_folded_group_keeps_its_place() {
    let groups = [("Wheel", ["c", "d"]), ("Kiln", ["a", "b"])];
    let site = site_with(&["a", "b", "c", "d"], |current| {
        let shown = groups.map(|(name, pages)| match pages.contains(&current) {
            true => format!("<p class=part>{name}</p><ul>{}</ul>", items(&pages)),
            false => format!("<p class=part>{name}</p><hr>"),
        });
        format!("<aside><a href=/>Pots</a>{}</aside>", shown.concat())
    });
    assert_eq!(names(site.searchable()), ["Pages", "Wheel", "Kiln"]);
}

#[test]
fn pages_that_are_not_listed_lend_neither_menu_nor_name() {
    let site = site_with(&["a", "b", "c", "d", "e"], |_| String::new());
    let menu = format!(
        "<nav><ul>{}{}</ul></nav>",
        group("Rejects", &["a", "b"]),
        group("Seconds", &["c", "d"])
    );
    for number in 0..12 {
        let html = page(&format!("{number} | Test log")).head("<meta name=robots content=noindex>");
        site.add(&format!("t{number}.html"), html.chrome(&menu));
    }
    site.add("index.html", page("Pots"));
    assert_eq!(names(&site), ["Pages"]);
    assert!(site.read("llms.txt").starts_with("# Pots\n"));
}

#[test]
fn a_held_back_page_names_no_group() {
    let menu = format!(
        "<nav><ul><li><a href=/plan.html>Takeover</a><ul>{}</ul>{}</ul></nav>",
        items(&["a", "b"]),
        group("Kilns", &["c", "d"])
    );
    let site = site_with(&["a", "b", "c", "d", "plan"], |_| menu.clone());
    assert!(names(&site).contains(&"Takeover".into()));
    assert_eq!(
        names(site.configure("exclude = ['plan.html']")),
        ["Pages", "Kilns"]
    );
}

#[test]
fn a_list_page_names_the_folder_that_it_lists() {
    let bar = "<nav><a href=/>Home</a> <a href=/shown.html>Exhibitions</a></nav>";
    let site = site_with(&["x/a", "x/b"], |_| bar.into());
    let list = format!("<ul>{}</ul>", items(&["x/b", "x/a"]));
    site.add(
        "shown.html",
        page("All of them").chrome(bar).prose("").body(&list),
    );
    assert_eq!(
        site.build(&[]).sections()[1],
        ("Exhibitions", vec!["x/b.html", "x/a.html"])
    );
}

#[test]
fn the_summary_says_when_folders_stood_in_for_a_menu() {
    let pages: Vec<String> = (0..12).map(|n| format!("f{}/p{n}", n % 2)).collect();
    let pages: Vec<&str> = pages.iter().map(String::as_str).collect();
    let said = |chrome: &str| {
        site_with(&pages, |_| chrome.into())
            .searchable()
            .build(&[])
            .stderr
    };
    let with_menu = said(&format!(
        "<nav><ul>{}</ul></nav>",
        items(&["index", "f0/p0"])
    ));
    assert!(
        with_menu.contains("Sections from folders (100% of pages).")
            && with_menu.contains("llmsgen preview")
    );
    assert!(!said("").contains("llmsgen preview"));
}

#[test]
fn a_short_flat_menu_of_the_whole_site_is_not_broken_up_by_folders() {
    let pages = ["a", "b", "x/c", "x/d", "e", "f", "x/g", "h"];
    let site = site_with(&pages, |_| format!("<nav><ul>{}</ul></nav>", items(&pages)));
    assert_eq!(names(&site), ["Pages"]);
    assert_eq!(
        site.build(&[]).paths()[1..],
        pages.map(|name| format!("{name}.html"))
    );
}

#[test]
fn a_page_that_the_sidebar_it_shows_does_not_hold_is_optional() {
    let menu = format!(
        "<nav><ul>{}{}</ul></nav>",
        group("Wheel", &["a", "b"]),
        group("Kiln", &["c", "d"])
    );
    let site = site_with(&["a", "b", "c", "d", "lost"], |_| menu.clone());
    assert_eq!(
        site.searchable().build(&[]).get("lost.html").section,
        "Optional"
    );
}

#[test]
fn a_sidebar_with_no_folder_is_named_by_the_bars_link_into_it() {
    let parts = [["clay", "ball", "fire"], ["glaze", "ash", "salt"]];
    let site = site_with(&parts.concat(), |current| {
        let side = parts.iter().find(|part| part.contains(&current));
        let side = side.map_or(String::new(), |part| {
            format!("<aside><ul>{}</ul></aside>", items(part))
        });
        format!(
            "<nav><a href=/>Pots</a> <a href=/clay.html>Bodies</a> <a href=/glaze.html>Surfaces</a></nav>{side}"
        )
    });
    assert_eq!(
        site.build(&[]).sections()[1..],
        [
            ("Bodies", vec!["clay.html", "ball.html", "fire.html"]),
            ("Surfaces", vec!["glaze.html", "ash.html", "salt.html"]),
        ]
    );
}

#[test]
fn the_name_of_an_icon_is_no_part_of_a_label() {
    let site = site_with(&["a", "b", "c", "d"], |_| {
        let wheel = group("<i class=material-icons>settings</i> Wheel", &["a", "b"]);
        format!("<nav><ul>{wheel}{}</ul></nav>", group("Kiln", &["c", "d"]))
    });
    assert_eq!(names(&site), ["Pages", "Wheel", "Kiln"]);
}

#[test]
fn a_folders_page_sorts_it_under_its_headings() {
    let parts = [
        ("Throwing", ["docs/f", "docs/b", "docs/d"]),
        ("Firing", ["docs/e", "docs/a", "docs/c"]),
    ];
    let site = Site::new();
    let lists = parts.map(|(name, pages)| format!("<h2>{name}</h2><ul>{}</ul>", items(&pages)));
    site.add("index.html", page("Pots").links(&["docs/"])).add(
        "docs/index.html",
        page("Docs").prose("").body(&lists.concat()),
    );
    for name in parts.iter().flat_map(|(_, pages)| pages) {
        site.add(&format!("{name}.html"), page(name));
    }
    assert_eq!(
        site.build(&[]).sections()[1..],
        [
            (
                "Throwing",
                vec!["docs/f.html", "docs/b.html", "docs/d.html"]
            ),
            ("Firing", vec!["docs/e.html", "docs/a.html", "docs/c.html"]),
        ]
    );
}

#[test]
fn a_menu_on_the_home_page_alone_names_the_folders() {
    let site = Site::new();
    let menu = "<nav><a href=/about.html>Me</a> <a href=/recipe/>Recipe box</a></nav>";
    site.add("index.html", page("Pots").chrome(menu))
        .add("about.html", page("About"))
        .add(
            "recipe/index.html",
            page("Recipes").links(&["a.html", "b.html"]),
        )
        .add("recipe/a.html", page("Ash"))
        .add("recipe/b.html", page("Bone"));
    assert_eq!(names(&site), ["Pages", "Recipe box"]);
}

#[test]
fn the_options_of_a_switch_name_no_group() {
    let site = site_with(&["a", "b", "c", "d"], |_| {
        format!(
            "<nav><div><a href=#>dark</a> <a href=#>light</a></div><ul>{}</ul><ul>{}</ul></nav>",
            items(&["a", "b"]),
            group("Kiln", &["c", "d"])
        )
    });
    assert_eq!(names(&site), ["Pages", "Kiln"]);
}

#[test]
fn a_drop_down_whose_toggle_leads_home_is_a_group() {
    let site = site_with(&["a", "b", "c"], |_| {
        format!(
            "<nav><ul>{}<li><a href=/>Lessons</a><ul>{}</ul></ul></nav>",
            items(&["a"]),
            items(&["c", "b"])
        )
    });
    assert_eq!(
        site.build(&[]).sections()[1],
        ("Lessons", vec!["c.html", "b.html"])
    );
}

#[test]
fn a_sidebar_is_named_by_the_tab_that_opens_it_though_that_page_only_lists() {
    let parts = [("clay", ["a", "b", "c"]), ("glaze", ["d", "e", "f"])];
    let bar = "<nav><a href=/>Pots</a> <a href=/clay.html>Bodies</a> <a href=/glaze.html>Surfaces</a></nav>";
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(bar));
    for (tab, pages) in parts {
        let chrome = format!("{bar}<aside><ul>{}</ul></aside>", items(&pages));
        site.add(
            &format!("{tab}.html"),
            page(tab)
                .chrome(&chrome)
                .prose("")
                .links(&pages.map(|name| format!("{name}.html"))),
        );
        for name in pages {
            site.add(&format!("{name}.html"), page(name).chrome(&chrome));
        }
    }
    assert_eq!(names(&site), ["Pages", "Bodies", "Surfaces"]);
}

#[test]
fn a_page_in_the_bar_gathers_its_long_list_though_it_has_prose_too() {
    let lessons = [
        "wedging", "centring", "opening", "pulling", "shaping", "trimming", "drying", "signing",
    ];
    let bar = "<nav><a href=/>Pots</a> <a href=/course.html>Course</a></nav>";
    let site = site_with(&lessons, |_| bar.into());
    site.add("course.html", page("Learn to throw").prose("Eight evenings at the wheel, from a ball of clay to a bowl that you can eat your breakfast from.").chrome(bar).body(&format!("<ul>{}</ul>", items(&lessons))));
    let listing = site.build(&[]);
    let (name, pages) = &listing.sections()[1];
    assert_eq!(
        (*name, &pages[..3]),
        (
            "Course",
            &["course.html", "wedging.html", "centring.html"][..]
        )
    );
}

#[test]
fn a_home_page_that_lists_whole_folders_names_and_orders_them() {
    let site = Site::new();
    let groups = group("At the wheel", &["w/b", "w/a"]) + &group("In the kiln", &["k/d", "k/c"]);
    site.add(
        "index.html",
        page("Pots").body(&format!("<ul>{groups}</ul>")),
    );
    for name in ["w/a", "w/b", "k/c", "k/d"] {
        site.add(&format!("{name}.html"), page(name));
    }
    assert_eq!(
        site.build(&[]).sections()[1..],
        [
            ("At the wheel", vec!["w/b.html", "w/a.html"]),
            ("In the kiln", vec!["k/d.html", "k/c.html"]),
        ]
    );
}

#[test]
fn a_folded_group_does_not_take_in_the_next() {
    let site = site_with(&["a", "b", "c", "d"], |name| {
        let group = |label: &str, pages: [&str; 2]| match pages.contains(&name) {
            true => format!(
                "<li><div class=t aria-expanded=true>{label}</div><ul>{}</ul>",
                items(&pages)
            ),
            false => format!("<li><div class=t aria-expanded=false>{label}</div>"),
        };
        format!(
            "<nav><ul><li><a href=/>Home</a>{}{}</ul></nav>",
            group("Clay", ["a", "b"]),
            group("Fire", ["c", "d"])
        )
    });
    site.add("index.html", page("Pots").links(&["a.html", "c.html"]));
    let listing = site.build(&[]);
    assert_eq!(listing.get("b.html").section, "Clay");
    assert_eq!(listing.get("c.html").section, "Fire");
}

#[test]
fn two_drop_downs_that_both_lead_home_stay_two() {
    let site = site_with(&["a", "b", "c", "d"], |_| {
        format!(
            "<nav><ul><li><a href=/>Home</a><li><a href=/>Clay</a><ul>{}</ul><li><a href=/>Fire</a><ul>{}</ul></ul></nav>",
            items(&["a", "b"]),
            items(&["c", "d"])
        )
    });
    assert_eq!(names(&site), ["Pages", "Clay", "Fire"]);
}

#[test]
fn a_folders_page_joins_the_group_of_its_folder_though_the_menu_lacks_it() {
    let pages = [
        "d/index",
        "d/clay/index",
        "d/clay/x",
        "d/clay/y",
        "d/fire/x",
        "d/fire/y",
    ];
    let site = site_with(&pages, |name| {
        let trail = match name {
            "d/clay/index" => {
                "<nav class=breadcrumbs><a href=/>Home</a> / <a href=/d/>Manual</a> / <span>Clay</span></nav>"
            }
            _ => "",
        };
        format!(
            "<nav><ul>{}{}</ul></nav>{trail}",
            group("Bodies", &pages[2..4]),
            group("Kilns", &pages[4..])
        )
    });
    site.add("index.html", page("Pots").links(&["d/", "d/clay/"]));
    assert_eq!(site.build(&[]).get("d/clay/").section, "Bodies");
}

#[test]
fn a_books_first_chapter_does_not_name_it() {
    let chapters = ["book/a", "book/b", "book/c", "book/d", "book/e", "book/f"];
    let others = ["v", "w", "x", "y"];
    let pages = [&["book/index"], &chapters[..], &others[..]].concat();
    for sidebar in [
        items(&chapters),
        group("Later", &chapters[..3]) + &items(&chapters[3..]),
    ] {
        let site = site_with(&pages, |name| match name.starts_with("book/") {
            true => format!("<nav><ul><li><a href=/book/>1 Preface</a>{sidebar}</ul></nav>"),
            false => format!(
                "<nav><ul><li><a href=/book/>Handouts</a>{}</ul></nav>",
                items(&others)
            ),
        });
        assert_eq!(site.build(&[]).get("book/f.html").section, "Handouts");
    }
}

#[test]
fn an_item_that_only_wraps_lists_puts_none_under_the_first() {
    let parts = [items(&["a"]), group("Firing", &["b", "c"]), items(&["d"])];
    for list in ["ul", "ol"] {
        let parts = parts
            .clone()
            .map(|part| format!("<{list}>{part}</{list}>"))
            .concat();
        let site = site_with(&["a", "b", "c", "d"], |_| {
            format!("<nav><ul><li>{parts}</ul></nav>")
        });
        assert_eq!(names(&site), ["Pages", "Firing"]);
    }
}

#[test]
fn a_box_on_one_page_makes_no_section() {
    let groups = [
        group("More from us", &["a", "b"]),
        group("Tools named here", &["c", "d"]),
    ];
    let bar = format!("<nav><ul>{}</ul></nav>", items(&["a", "b", "c", "d"]));
    let site = site_with(&["a", "b", "c", "d"], |name| match name {
        "a" => format!("{bar}<aside><ul>{}</ul></aside>", groups.concat()),
        _ => bar.clone(),
    });
    assert_eq!(names(&site), ["Pages"]);
}
