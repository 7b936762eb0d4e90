use crate::common::{BASE, Site, page};

fn site_with(robots: &str) -> Site {
    let site = Site::with_pages(&["open.html", "staff/a.html", "staff/b.html"]);
    site.add("robots.txt", robots);
    site
}

#[test]
fn only_the_chosen_group_applies() {
    let site = site_with(
        "\u{feff}User-agent: AhrefsBot\r\nDisallow: /open\r\n\r\nUSER-AGENT: *\r\ndisallow: /staff/\r\nAllow: /*b.html$\r\n",
    );
    assert_eq!(site.build(&[]).sorted(), ["", "open.html", "staff/b.html"]);
    assert_eq!(
        site.build(&["--user-agent", "ahrefsbot"]).sorted(),
        ["", "staff/a.html", "staff/b.html"]
    );
    assert_eq!(site.build(&["--no-robots"]).sorted().len(), 4);
}

#[test]
fn a_blocked_pages_links_are_not_followed() {
    let site = site_with("User-agent: *\nDisallow: /staff/\n");
    site.add("staff/a.html", page("Staff").links(&["/rota.html"]))
        .add("rota.html", page("Rota"));
    assert_eq!(
        site.build(&["--max-depth", "5"]).sorted(),
        ["", "open.html"]
    );
}

#[test]
fn under_a_sub_path_a_rule_blocks_with_it_or_without() {
    for rules in [
        "Disallow: /shop/staff/",
        "Disallow: /staff/",
        "Allow: /\nDisallow: /staff/",
        "Disallow: /\nAllow: /shop/\nDisallow: /shop/staff",
    ] {
        let site = site_with(&format!("User-agent: *\n{rules}\n"));
        let run = site.run(&["build", "--base-url", "https://pots.test/shop"]);
        assert_eq!(
            site.listing(run, BASE).sorted(),
            ["shop/", "shop/open.html"],
            "{rules}"
        );
    }
}

#[test]
fn a_rule_may_name_the_file_of_a_page_that_is_linked_without_html() {
    let site = site_with("User-agent: *\nDisallow: /staff/a.html\n");
    site.add(
        "index.html",
        page("Pots").links(&["open", "staff/a", "staff/b"]),
    );
    assert_eq!(site.build(&[]).sorted(), ["", "open", "staff/b"]);
}

#[test]
fn noindex_pages_are_left_out_and_their_links_followed() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    site.add(
        "a.html",
        page("A")
            .head("<meta name=ROBOTS content='NoIndex, follow'>")
            .links(&["c.html"]),
    );
    site.add(
        "b.html",
        page("B").head("<meta name=robots content='max-image-preview: none'>"),
    )
    .add("c.html", page("C"));
    assert_eq!(
        site.build(&["--max-depth", "2"]).sorted(),
        ["", "b.html", "c.html"]
    );
}

#[test]
fn blocking_everything_fails_with_the_rule_and_its_line() {
    let site = site_with("");
    site.build(&["--markdown"]);
    site.add("robots.txt", "# preview\nUser-agent: *\nDisallow: /\n");
    site.try_build(&[]).ends(
        1,
        &[
            "robots.txt blocks it on line 3, \"Disallow: /\"",
            "--allow-empty",
        ],
    );
    site.try_build(&["--allow-empty"])
        .ends(0, &["warning: Wrote no index", "Disallow: /"]);
    assert!(!site.has("llms.txt") && !site.has("open.md"));
}

#[cfg(unix)]
#[test]
fn a_symlink_is_blocked_by_a_target_whose_only_dot_is_in_its_folder() {
    let site = site_with("User-agent: *\nDisallow: /v1.2/\n");
    site.add("v1.2/rota", page("Rota"))
        .configure("keep = ['**']");
    std::os::unix::fs::symlink("v1.2/rota", site.public().join("rota.html")).unwrap();
    site.try_build(&[]).ends(0, &["1 blocked by robots.txt"]);
}
