use crate::common::{BASE, Html, Site, page};

const BAR: &str =
    "<nav><a href=/>Home</a> <a href=/journal/>Kiln diary</a> <a href=/about/>About</a></nav>";

fn published(html: Html, when: &str) -> Html {
    html.head(&format!(
        "<meta property=article:published_time content={when}>"
    ))
}

fn section<'l>(listing: &'l crate::common::Listing, name: &str) -> Vec<&'l str> {
    let found = listing
        .sections()
        .into_iter()
        .find(|(section, _)| *section == name);
    found
        .unwrap_or_else(|| panic!("no {name} in {:?}", listing.sections()))
        .1
}

#[test]
fn posts_stand_together_under_the_menus_name_for_their_list() {
    let posts = ["wood/ash/", "celadon/", "p/tenmoku/", "2023/shino/"];
    let site = Site::new();
    let list = posts
        .map(|post| format!("<li><a href=/{post}>{post}</a>"))
        .concat();
    site.add("index.html", page("Pots").chrome(BAR))
        .add(
            "journal/index.html",
            page("All")
                .chrome(BAR)
                .prose("")
                .body(&format!("<ul>{list}</ul>")),
        )
        .add(
            "about/index.html",
            published(page("About").chrome(BAR), "2024-06-01"),
        );
    for (post, year) in posts.into_iter().zip((2023..2027).rev()) {
        let html = page(post)
            .chrome(BAR)
            .described(&format!("Notes from {year}, at some length."));
        site.add(
            &format!("{post}index.html"),
            published(html, &format!("{year}-02-03")),
        );
    }
    let listing = site.build(&[]);
    assert_eq!(
        listing.sections(),
        [
            ("Pages", vec!["", "about/"]),
            ("Kiln diary", posts.to_vec())
        ]
    );
    assert_eq!(
        listing.get("celadon/").note,
        "2025-02-03. Notes from 2025, at some length."
    );
    assert!(listing.get("about/").note.starts_with("The "));
    assert!(
        listing
            .stderr
            .contains("Sections from the dates of posts (100% of pages).")
    );
    let report = site.try_build(&["--format", "json"]).stdout;
    assert!(report.contains("\"description\": \"Notes from 2025"));
}

#[test]
fn a_feed_gives_dates_and_the_order_within_a_day() {
    let rss = |(name, day)| {
        format!(
            "<item><title>x</title><link>{BASE}log/{name}.html</link><pubDate>Mon, {day} Mar 2025 00:00:00 +0000</pubDate></item>"
        )
    };
    let atom = |(name, day)| {
        format!(
            "<entry><link href='{BASE}log/{name}.html'/><updated>2025-03-{day}T00:00:00Z</updated></entry>"
        )
    };
    let posts = [("b", 17), ("c", 10), ("a", 10)];
    for (file, feed) in [
        (
            "log/index.xml",
            format!(
                "<rss><channel><title>Pots</title>{}</channel></rss>",
                posts.map(rss).concat()
            ),
        ),
        (
            "atom.xml",
            format!("<feed><title>Pots</title>{}", posts.map(atom).concat()),
        ),
    ] {
        let site = Site::with_pages(&["log/a.html", "log/b.html", "log/c.html"]);
        let listing = site.add(file, feed).build(&[]);
        assert_eq!(
            section(&listing, "Log"),
            ["log/b.html", "log/c.html", "log/a.html"]
        );
        assert!(listing.get("log/a.html").note.starts_with("2025-03-10. "));
    }
}

#[test]
fn the_sites_other_dates_settle_whether_day_or_month_comes_first() {
    for (certain, wanted) in [("25/01/2024", "2024-04-03"), ("01/25/2024", "2024-03-04")] {
        let site = Site::with_pages(&["log/a.html", "log/b.html"]);
        site.add("log/a.html", page("A").body("<div>03/04/2024</div>"))
            .add(
                "log/b.html",
                page("B").body(&format!("<div>{certain}</div>")),
            );
        assert!(site.build(&[]).get("log/a.html").note.starts_with(wanted));
    }
}

#[test]
fn a_manuals_pages_stay_where_its_menu_has_them_undated() {
    let menu = "<nav><ul><li>Clay<ul><li><a href=/d/a.html>a</a><li><a href=/d/b.html>b</a></ul><li>Fire<ul><li><a href=/d/c.html>c</a><li><a href=/d/d.html>d</a></ul></ul></nav>";
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(menu));
    for (name, day) in [("a", 2), ("b", 4), ("c", 1), ("d", 3)] {
        site.add(
            &format!("d/{name}.html"),
            published(page(name).chrome(menu), &format!("2024-05-0{day}")),
        );
    }
    let listing = site.build(&[]);
    assert_eq!(section(&listing, "Clay"), ["d/a.html", "d/b.html"]);
    assert!(!site.read("llms.txt").contains("2024"));
}

#[test]
fn placeholders_changes_and_the_moment_of_the_build_are_no_dates() {
    let names = [
        "log/a.html",
        "log/b.html",
        "log/c.html",
        "log/d.html",
        "log/e.html",
    ];
    let site = Site::with_pages(&names);
    site.add(names[0], published(page("A"), "2026-08-09T10:11:12Z"))
        .add(names[1], published(page("B"), "2026-08-09T10:11:12Z"))
        .add(names[2], published(page("C"), "0001-01-01T00:00:00Z"))
        .add(
            names[3],
            page("D")
                .body("<div>Zuletzt aktualisiert: <time datetime=2025-01-01>1.1.</time></div>"),
        )
        .add(
            names[4],
            page("E").body("<div>Last updated 2 May 2025</div>"),
        );
    site.build(&[]);
    assert!(
        !site.read("llms.txt").contains("): 20"),
        "{}",
        site.read("llms.txt")
    );
}

#[test]
fn a_box_of_posts_is_no_group_in_any_language() {
    let aside = "<aside><h3>Viimeksi muokatut</h3><ul><li><a href=/log/b.html>b</a><li><a href=/log/e.html>e</a><li><a href=/log/a.html>a</a></ul><h3>Sivut</h3><ul><li><a href=/x.html>x</a><li><a href=/y.html>y</a></ul></aside>";
    let site = Site::new();
    for name in ["index", "x", "y"] {
        site.add(&format!("{name}.html"), page(name).chrome(aside));
    }
    for (name, day) in ["a", "b", "c", "d", "e"].into_iter().zip(1..) {
        site.add(
            &format!("log/{name}.html"),
            published(page(name).chrome(aside), &format!("2024-05-0{day}")),
        );
    }
    let listing = site.searchable().build(&[]);
    assert_eq!(
        section(&listing, "Log"),
        [
            "log/e.html",
            "log/d.html",
            "log/c.html",
            "log/b.html",
            "log/a.html"
        ]
    );
    assert!(!site.read("llms.txt").contains("Viimeksi"));
}

#[test]
fn a_list_that_passes_over_many_posts_is_a_blog_of_its_own() {
    let bar = "<nav><a href=/>Home</a> <a href=/tests.html>Test tiles</a> <a href=/all.html>Diary</a></nav>";
    let post = |n: &usize| format!("p{n}.html");
    let (tiles, others): (Vec<usize>, Vec<usize>) = (10..28).rev().partition(|n| n % 4 != 0);
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(bar));
    for (list, posts) in [("tests.html", &tiles), ("all.html", &others)] {
        site.add(
            list,
            page(list)
                .chrome(bar)
                .prose("")
                .links(&posts.iter().map(post).collect::<Vec<_>>()),
        );
        for n in posts {
            site.add(
                &post(n),
                published(page(&post(n)).chrome(bar), &format!("2025-01-{n}")),
            );
        }
    }
    let listing = site.build(&[]);
    assert_eq!(
        section(&listing, "Test tiles"),
        tiles.iter().map(post).collect::<Vec<_>>()
    );
    assert_eq!(
        section(&listing, "Diary"),
        others.iter().map(post).collect::<Vec<_>>()
    );
}

/// A site whose home page has these items, and whose bar leads to no list.
fn with_home_list(items: &str) -> Site {
    let site = Site::new();
    site.add("index.html", page("Pots").prose("").body(items));
    site
}

#[test]
fn a_list_gives_the_dates_that_its_posts_do_not_show() {
    let posts = [
        ("b", "3 May 2024"),
        ("c", "9 April 2023"),
        ("a", "1 March 2022"),
    ];
    let items = posts.map(|(name, day)| {
        format!("<div><span>{day}</span> <a href={name}.html>Firing {name}</a></div>")
    });
    let site = with_home_list(&items.concat());
    for (name, _) in posts {
        site.add(&format!("{name}.html"), page(name));
    }
    let listing = site.build(&[]);
    assert_eq!(section(&listing, "Posts"), ["b.html", "c.html", "a.html"]);
    assert!(listing.get("c.html").note.starts_with("2023-04-09."));
}

#[test]
fn a_date_may_stand_at_the_foot_of_a_long_post() {
    let site = with_home_list("<a href=a.html>Ash</a> <a href=b.html>Bone</a>");
    for (name, day) in [("a", "Fri Apr 14, 2017"), ("b", "Sat Jun 2, 2018")] {
        let text = format!("<p>{}</p>", crate::common::prose(name)).repeat(4);
        site.add(&format!("{name}.html"), format!("<title>{name}</title><article><h1>{name}</h1>{text}<span class=date>{day}</span></article>"));
    }
    assert_eq!(section(&site.build(&[]), "Posts"), ["b.html", "a.html"]);
}

#[test]
fn the_newest_post_keeps_a_date_that_its_list_repeats() {
    let site = with_home_list("<a href=a.html>Ash</a> <a href=b.html>Bone</a>");
    let newest = "2024-05-06T07:08:09";
    site.add("a.html", published(page("Ash"), newest))
        .add("b.html", published(page("Bone"), "2023-01-02"))
        .add(
            "2024/index.html",
            published(page("2024").prose("").links(&["/a.html"]), newest),
        );
    assert!(
        site.build(&[])
            .get("a.html")
            .note
            .starts_with("2024-05-06.")
    );
}

#[test]
fn the_largest_category_does_not_name_the_blog() {
    let posts = ["glaze/a", "glaze/b", "glaze/c", "wheel/d", "kiln/e"];
    let site = with_home_list(
        &posts
            .map(|post| format!("<p><a href={post}.html>On {post}</a></p>"))
            .concat(),
    );
    for (post, year) in posts.into_iter().zip((2019..2024).rev()) {
        site.add(
            &format!("{post}.html"),
            published(page(post), &format!("{year}-02-03")),
        );
    }
    assert_eq!(section(&site.build(&[]), "Posts").len(), 5);
}

#[test]
fn tags_and_later_pages_are_known_by_their_posts_in_any_markup() {
    let site =
        with_home_list("<a href=a.html>Ash</a> <a href=b.html>Bone</a> <a href=page/2/>Older</a>");
    let lists = ["tags/wood/", "tags/gas/", "page/2/"];
    for (name, when) in [("a", "2024-01-02"), ("b", "2023-01-02")] {
        site.add(
            &format!("{name}.html"),
            published(page(name).links(&lists), when),
        );
    }
    for list in lists {
        let excerpts =
            [list, "more", "most"].map(|seed| format!("<p>{}</p>", crate::common::prose(seed)));
        site.add(
            &format!("{list}index.html"),
            page(list).links(&["/a.html"]).body(&excerpts.concat()),
        );
    }
    assert_eq!(site.build(&[]).sorted(), ["", "a.html", "b.html"]);
}

#[test]
fn a_post_shown_whole_does_not_describe_the_home_page() {
    let whole = ["a", "b"].map(|name| {
        format!(
            "<article><h2>On {name}</h2><p>{}</p></article>",
            crate::common::prose(name)
        )
    });
    let site = with_home_list(&whole.concat());
    assert_eq!(site.build(&[]).get("").note, "");
}

#[test]
fn a_month_of_one_post_goes_and_an_error_page_names_no_blog() {
    let site = with_home_list(
        "<a href=items/a.html>Ash</a> <a href=items/b.html>Bone</a> <a href=2024/01/>January</a>",
    );
    site.add("items/a.html", published(page("Ash"), "2024-01-02"))
        .add("items/b.html", published(page("Bone"), "2023-01-02"))
        .add("items/index.html", page("404").prose(""))
        .add(
            "2024/01/index.html",
            page("January")
                .prose("")
                .body("<div>Articles - 34</div><div>2024</div><div>2024-01-02 00:00:00</div>")
                .links(&["/items/a.html"]),
        );
    assert_eq!(
        site.build(&[]).sections(),
        [
            ("Pages", vec![""]),
            ("Items", vec!["items/a.html", "items/b.html"])
        ]
    );
}

fn list_of(title: &str, bar: &str, posts: &[&str]) -> Html {
    let items = posts
        .iter()
        .map(|post| format!("<li><a href=/{post}>On the matter of {post}</a>"));
    page(title)
        .chrome(bar)
        .prose("")
        .body(&format!("<ul>{}</ul>", items.collect::<String>()))
}

/// Adds posts, one a day from the newest back.
fn add_posts(site: &Site, bar: &str, posts: &[&str]) {
    for (post, day) in posts.iter().zip((10..28).rev()) {
        let html = published(page(post).chrome(bar), &format!("2025-03-{day}"));
        site.add(&format!("{post}index.html"), html);
    }
}

#[test]
fn lists_in_the_menu_that_share_out_the_posts_are_their_sections() {
    let bar = "<nav><a href=/>Home</a> <a href=/on/glaze/>Glaze</a> <a href=/on/fire/>Fire</a> <a href=/on/clay/>Clay</a></nav>";
    let posts = ["a", "b", "c", "d", "e", "f"].map(|name| format!("2025/{name}/"));
    let posts = posts.each_ref().map(String::as_str);
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(bar));
    add_posts(&site, bar, &posts);
    for (name, posts) in ["glaze", "fire", "clay"].into_iter().zip(posts.chunks(2)) {
        site.add(&format!("on/{name}/index.html"), list_of(name, bar, posts));
    }
    let listing = site.build(&[]);
    for (name, posts) in ["Glaze", "Fire", "Clay"].into_iter().zip(posts.chunks(2)) {
        assert_eq!(section(&listing, name), posts);
    }
}

#[test]
fn the_later_pages_of_a_list_give_the_order_within_a_day() {
    let posts = ["p/a/", "p/b/", "p/c/", "p/z/", "p/m/", "p/y/"];
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(BAR).links(&["/p/m/"]))
        .add("about/index.html", page("About").chrome(BAR))
        .add(
            "journal/index.html",
            list_of("All", BAR, &posts[..3]).links(&["page/2/"]),
        )
        .add(
            "journal/page/2/index.html",
            list_of("All", BAR, &posts[3..]),
        );
    add_posts(&site, BAR, &posts[..3]);
    for post in &posts[3..] {
        let html = published(page(post).chrome(BAR), "2024-01-05");
        site.add(&format!("{post}index.html"), html);
    }
    assert_eq!(section(&site.build(&[]), "Kiln diary"), posts);
}

#[test]
fn neither_a_button_nor_the_list_of_categories_names_a_blog() {
    let posts = ["posts/a/", "posts/b/", "posts/c/"];
    for (label, list) in [("See all entries", "posts/"), ("Flokkar", "categories/")] {
        let bar = format!("<nav><a href=/>Home</a> <a href=/{list}>{label}</a></nav>");
        let site = Site::new();
        site.add("index.html", page("Pots").chrome(&bar))
            .add(&format!("{list}index.html"), list_of("Posts", &bar, &posts));
        add_posts(&site, &bar, &posts);
        assert_eq!(section(&site.build(&[]), "Posts"), posts, "{label}");
    }
}

#[test]
fn a_list_with_the_time_of_the_newest_post_does_not_make_that_the_builds() {
    let site = Site::with_pages(&["posts/new/index.html", "posts/old/index.html"]);
    let newest = "2025-03-02T10:20:30Z";
    site.add("posts/new/index.html", published(page("New"), newest))
        .add("posts/old/index.html", published(page("Old"), "2024-01-01"))
        .add(
            "categories/ash/index.html",
            published(page("Ash").prose(""), newest),
        );
    assert!(
        site.build(&[])
            .get("posts/new/")
            .note
            .starts_with("2025-03-02. ")
    );
}

#[test]
fn chapters_of_one_day_that_a_sidebar_holds_are_no_posts() {
    let items = |folder: &str| {
        let items =
            ["a", "b", "c"].map(|name| format!("<li><a href=/{folder}/{name}.html>{name}</a>"));
        items.concat()
    };
    let menu = format!(
        "<nav><ul><li>Clay bodies<ul>{}</ul><li>Firing<ul>{}</ul></ul></nav>",
        items("clay"),
        items("kiln")
    );
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(&menu));
    for (name, hour) in [("a", 15), ("b", 14), ("c", 13)] {
        let html = page(&format!("Clay {name}")).chrome(&menu);
        site.add(
            &format!("clay/{name}.html"),
            published(html, &format!("2025-03-02T{hour}:00:00Z")),
        )
        .add(
            &format!("kiln/{name}.html"),
            page(&format!("Kiln {name}")).chrome(&menu),
        );
    }
    let listing = site.build(&[]);
    assert_eq!(listing.get("clay/a.html").section, "Clay bodies");
    assert!(listing.get("clay/a.html").note.starts_with("The "));
}

#[test]
fn posts_of_one_day_stand_as_their_list_has_them() {
    let names = ["log/b.html", "log/c.html", "log/a.html"];
    let site = with_home_list("<a href=log/>Log</a>");
    site.add(
        "log/index.html",
        page("Log").prose("").links(&["b.html", "c.html", "a.html"]),
    );
    for name in names {
        site.add(name, published(page(name), "2024-05-06"));
    }
    assert_eq!(section(&site.build(&[]), "Log"), names);
}

#[test]
fn the_list_of_one_year_does_not_name_the_blog() {
    let names = ["blog/2024/c.html", "blog/2024/b.html", "blog/2024/a.html"];
    let bar = "<nav><a href=/about.html>About</a> <a href=/blog/2024/>2024</a></nav>";
    let site = Site::new();
    site.add("index.html", page("Pots").chrome(bar))
        .add("about.html", page("About").chrome(bar))
        .add(
            "blog/2024/index.html",
            page("2024")
                .chrome(bar)
                .prose("")
                .links(&["c.html", "b.html", "a.html"]),
        );
    for (name, day) in names.into_iter().zip([3, 2, 1]) {
        site.add(
            name,
            published(page(name).chrome(bar), &format!("2024-05-0{day}")),
        );
    }
    assert_eq!(section(&site.build(&[]), "Blog"), names);
}

/// A home page with the date of the newest post, and a list that shows the posts in this order.
fn blog_of(posts: &[(&str, &str)]) -> Site {
    let site = Site::new();
    let item = |(name, _): &(&str, &str)| format!("<li><a href=/{name}.html>On {name}</a>");
    let list = format!("<ul>{}</ul>", String::from_iter(posts.iter().map(item)));
    site.add(
        "index.html",
        published(page("Pots").chrome(BAR), "2026-05-01"),
    )
    .add(
        "journal/index.html",
        page("All").chrome(BAR).prose("").body(&list),
    );
    for &(name, date) in posts {
        site.add(
            &format!("{name}.html"),
            published(page(name).chrome(BAR), date),
        );
    }
    site
}

const POSTS: [(&str, &str); 3] = [
    ("journal/soda", "2026-05-01"),
    ("journal/ash", "2025-05-01"),
    ("journal/salt", "2024-05-01"),
];

#[test]
fn an_undated_post_stands_where_the_list_has_it() {
    for place in 0..=POSTS.len() {
        let mut posts = POSTS.to_vec();
        posts.insert(place, ("journal/raku", ""));
        let files = Vec::from_iter(posts.iter().map(|(name, _)| format!("{name}.html")));
        assert_eq!(section(&blog_of(&posts).build(&[]), "Kiln diary"), files);
    }
}

#[test]
fn dated_pages_at_the_top_that_no_list_shows_make_no_second_blog() {
    let site = blog_of(&POSTS);
    site.add("me.html", published(page("Me").chrome(BAR), "2023-01-01"))
        .add(
            "friends.html",
            published(page("Friends").chrome(BAR), "2022-01-01"),
        );
    assert_eq!(section(&site.searchable().build(&[]), "Pages").len(), 3);
}

#[test]
fn a_home_page_does_not_claim_the_date_of_its_newest_post() {
    let site = blog_of(&POSTS);
    site.build(&["--markdown"]);
    assert!(!site.read("index.md").contains("Date:"));
    assert!(site.read("journal/soda.md").contains("Date: 2026-05-01"));
}

#[test]
fn posts_of_one_day_leave_a_list_newest_first() {
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
    let dates =
        std::iter::repeat_n("2026-05-01", 7).chain(["2025-05-01", "2024-05-01", "2023-05-01"]);
    let listing = blog_of(&Vec::from_iter(names.into_iter().zip(dates))).build(&[]);
    assert_eq!(section(&listing, "Kiln diary").len(), names.len());
}

#[test]
fn numbered_lessons_keep_their_order_though_they_have_dates() {
    for joint in ["-", "_"] {
        let site = Site::new();
        let files =
            Vec::from_iter((1..=4).map(|number| format!("course/0{number}{joint}lesson.html")));
        site.add("index.html", page("Pots").links(&files[..1]));
        for (file, day) in files.iter().zip(1..) {
            site.add(file, published(page(file), &format!("2024-05-0{day}")));
        }
        assert_eq!(section(&site.searchable().build(&[]), "Course"), files);
    }
}

#[test]
fn pages_that_may_or_may_not_be_posts_are_a_doubt_about_the_sections() {
    assert!(!blog_of(&POSTS).build(&[]).stderr.contains("unsure"));
    let names = ["friends.html", "me.html", "tools.html"];
    let site = Site::with_pages(&names);
    for (name, year) in names.into_iter().zip(2020..) {
        site.add(name, published(page(name), &format!("{year}-01-01")));
    }
    let stderr = site.build(&[]).stderr;
    assert!(stderr.contains("Unsure of the sections"), "{stderr}");
    assert!(stderr.contains("`[[section]]`"), "{stderr}");
}
