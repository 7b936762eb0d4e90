use crate::common::{BASE, Html, Site, page, prose};

/// Why `explain` says that a page is out, beside two ordinary posts; `None` if it is in.
fn why_out(name: &str, html: Html) -> Option<String> {
    let site = Site::with_pages(&["posts/one.html", "posts/two.html", "posts/three.html"]);
    site.add(
        "index.html",
        page("Pots").links(&["posts/one.html", "posts/two.html", "posts/three.html"]),
    );
    site.add(name, html).searchable();
    let run = site.run(&["explain", name, "--base-url", BASE]);
    (run.ends(0, &[]).stdout.lines())
        .find_map(|line| (line.split_once("Left out. ")).or(line.split_once("Held back. ")))
        .map(|(_, why)| why.to_owned())
}

fn each_post(card: impl Fn(&str, &str) -> String) -> String {
    ["one", "two", "three"]
        .map(|name| {
            card(
                &format!("/posts/{name}.html"),
                &prose(&format!("About posts {name} html")),
            )
        })
        .concat()
}

fn links() -> String {
    each_post(|href, _| {
        format!("<li><time>March 2, 2026</time> <a href={href}>A post about pots</a></li>")
    })
}

#[test]
fn pages_that_nobody_wants_are_left_out() {
    let excerpts = each_post(|href, text| {
        format!(
            "<article><h2><a href={href}>Post</a></h2><p>{text}</p><h3>More</h3><p>{text}</p></article>"
        )
    });
    let overlaid = each_post(|href, _| {
        format!(
            "<article><h2>Post</h2><p>{}</p><a href={href}></a></article>",
            prose(href)
        )
    });
    let blurbs =
        each_post(|href, _| format!("<li><a href={href}>Post</a><p>{}</p></li>", prose(href)));
    let whole = each_post(|href, text| format!("<h1>{href}</h1><p>{text}</p>"));
    for (name, title, body, why) in [
        (
            "404.html",
            "Oops",
            "<p>We looked everywhere, and could not find it.</p>",
            "for an error",
        ),
        (
            "errors/missing.html",
            "Page not found",
            "<p>Sorry about that.</p>",
            "for an error",
        ),
        (
            "find.html",
            "Search",
            "<input type=search><p>Type a word to look through all of our pages.</p>",
            "search form",
        ),
        ("page/2/index.html", "Pots", &excerpts, "continues a list"),
        ("seite/2/index.html", "Mehr", &overlaid, "only links"),
        (
            "tags/glaze/index.html",
            "Glaze",
            &format!("<ul>{blurbs}</ul>"),
            "of a tag",
        ),
        (
            "blog-categories/unused/index.html",
            "Unused",
            "<a href=/blog-categories/unused/>Unused</a>",
            "of a tag",
        ),
        (
            "archive.html",
            "Archive",
            &format!("<ul>{}</ul>", links()),
            "of a tag",
        ),
        ("posts/index.html", "Posts", &excerpts, "only links"),
        (
            "genindex.html",
            "Index",
            &format!("<ul>{blurbs}</ul>"),
            "only links",
        ),
        (
            "everything.html",
            "Everything",
            &whole,
            "gathers other pages",
        ),
        (
            "_modules/pots.html",
            "pots",
            "<pre>def throw(clay):\n    return Bowl(clay)</pre>",
            "source file",
        ),
        ("shell.html", "Shell", "<div id=app></div>", "empty"),
    ] {
        let said = why_out(name, page(title).prose("").body(body));
        assert!(
            said.as_ref().is_some_and(|said| said.contains(why)),
            "{name}: {said:?}"
        );
    }
}

#[test]
fn pages_that_only_look_like_them_stay() {
    let outside = "<ul><li><a href=https://a.test/>Clay supplier</a><li><a href=https://b.test/>Kiln maker</a></ul>";
    for (name, html) in [
        ("guide/search.html", page("Search")),
        (
            "guide/tags/index.html",
            page("Tags").body(&format!("<ul>{}</ul>", links())),
        ),
        ("guide/tags/if.html", page("if")),
        ("guide/404.html", page("404 pages")),
        ("print.html", page("Printing on clay")),
        (
            "novel/page/2/index.html",
            page("Page two").links(&["/posts/one.html"]),
        ),
        ("friends.html", page("Friends").prose("").body(outside)),
        (
            "gallery.html",
            page("Gallery").prose("").body("<img src=a.jpg alt=''>"),
        ),
        (
            "const.MAX.html",
            page("MAX").prose("").body("<pre>#define MAX 1280</pre>"),
        ),
        (
            "snippet.html",
            page("Snippet").prose("").body("<pre>fire --cone 6</pre>"),
        ),
        ("contact.html", page("Contact").prose("Ring the bell.")),
    ] {
        assert_eq!(why_out(name, html), None, "{name}");
    }
}

#[test]
fn a_whole_book_under_one_heading_is_left_out() {
    let site = Site::with_pages(&[]);
    let mut book = String::new();
    for chapter in (0..12).map(|number| format!("c{number}")) {
        let text: String = (0..60)
            .map(|number| format!("<p>{}</p>", prose(&format!("{chapter} {number}"))))
            .collect();
        site.add(&format!("{chapter}.html"), page(&chapter).body(&text));
        book += &format!("<h2>{chapter}</h2>{text}");
    }
    let listing = site
        .add("all.html", page("All").body(&book))
        .searchable()
        .build(&[]);
    assert_eq!(
        (listing.links.len(), listing.paths().contains(&"all.html")),
        (13, false)
    );
}

#[test]
fn the_links_of_a_left_out_page_still_count_for_depth() {
    let site = Site::with_pages(&["posts/one.html", "posts/two.html", "posts/three.html"]);
    site.add("index.html", page("Pots").links(&["archive.html"]))
        .add("archive.html", page("Archive").prose("").body(&links()));
    assert_eq!(
        site.build(&["--max-depth", "2"]).paths(),
        ["", "posts/one.html", "posts/two.html", "posts/three.html"]
    );
}

#[test]
fn of_two_pages_with_one_content_the_better_url_stays() {
    let site = Site::with_pages(&[
        "mugs.html",
        "old/shop/mugs.html",
        "amp/cups.html",
        "cups.html",
    ]);
    site.add("mugs.html", page("Mugs"))
        .add("old/shop/mugs.html", page("Mugs"));
    site.add(
        "amp/cups.html",
        page("Cups, quickly").canonical("/cups.html"),
    );
    assert_eq!(site.build(&[]).sorted(), ["", "cups.html", "mugs.html"]);
}

#[test]
fn a_mistaken_canonical_link_drops_no_page() {
    let names = ["a.html", "b.html", "c.html", "d.html"];
    for canonical in [BASE, "/a.html", "/gone.html", "https://other.test/a.html"] {
        let site = Site::with_pages(&names);
        for name in names {
            site.add(name, page(name).canonical(canonical));
        }
        assert_eq!(site.build(&[]).links.len(), 5, "{canonical}");
    }
}

#[test]
fn legal_pages_are_optional_but_a_guide_to_privacy_is_not() {
    let site = Site::with_pages(&[
        "impressum.html",
        "legal/terms.html",
        "docs/config/privacy.html",
        "docs/config/other.html",
    ]);
    site.add("legal/terms.html", page("Terms of Service"))
        .add("docs/config/privacy.html", page("Privacy"));
    assert_eq!(
        site.build(&[]).sections().last().unwrap(),
        &("Optional", vec!["impressum.html", "legal/terms.html"])
    );
}

#[test]
fn strays_previews_placeholders_and_generated_lists_go() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    let members = "<p>Every member of the class is shown here, with a link.</p><ul><li>heat(): <a href=a.html#heat>Kiln</a><li>cool(): <a href=a.html#cool>Kiln</a></ul>";
    let cards = ["a", "b"].map(|name| {
        format!(
            "<div class=entry><a href=/{name}.html>About {name}</a><p>{}</p></div>",
            prose(&name.repeat(9))
        )
    });
    site.add(
        "bits/form.html",
        format!("<section><p>{}</p></section>", prose("form")),
    )
    .add("verify-8c1f.html", "site-verification: 8c1f")
    .add(".old/a.html", page("Old"))
    .add("pr-preview/pr-7/a.html", page("Under review"))
    .add("soon.html", page("Raku").prose("Coming soon!"))
    .add(
        "kiln-members.html",
        page("Kiln members").prose("").body(members),
    )
    .add(
        "page3/index.html",
        page("Older").prose("").body(&cards.concat()),
    )
    .add(
        "renamed.html",
        page("About a html").body("<div>Since rewritten</div>"),
    );
    for (tag, text) in [
        (
            "ash",
            "All that we have written on ash glazes is gathered on this one page, oldest last.",
        ),
        ("salt", ""),
        ("soda", ""),
    ] {
        site.add(
            &format!("tags/{tag}.html"),
            page(tag).prose(text).links(&["/a.html"]),
        );
    }
    site.add("tags/wood.html", page("Wood"));
    assert_eq!(site.build(&[]).sorted(), ["", "a.html", "b.html"]);
}

#[test]
fn a_guide_may_open_with_cards_or_be_named_like_an_index() {
    let site = Site::with_pages(&["a.html", "b.html", "cards.html", "functions.html"]);
    let cards = ["a", "b"].map(|name| {
        format!(
            "<div><h3><a href={name}.html>{name}</a></h3><p>{}</p></div>",
            prose(name)
        )
    });
    let steps = ["a", "b"].map(|name| {
        format!(
            "<li>{} See <a href={name}.html>{name}</a>.",
            prose(&name.repeat(3))
        )
    });
    site.add(
        "cards.html",
        page("Where to begin").body(&format!("<div>{}</div>", cards.concat())),
    )
    .add(
        "functions.html",
        page("Functions")
            .prose("")
            .body(&format!("<ol>{}</ol>", steps.concat())),
    );
    assert_eq!(
        site.build(&[]).sorted(),
        ["", "a.html", "b.html", "cards.html", "functions.html"]
    );
}

#[test]
fn unlinked_leftovers_go_where_links_reach_the_rest() {
    let names = ["a.html", "b.html", "c.html", "d.html", "e.html"];
    let site = Site::with_pages(&names);
    let part = format!("<p>{}</p>", prose("part"));
    site.add("index.html", page("Pots").body(&part).links(&names))
        .add("part.html", page("A part").prose(&prose("part")))
        .add("thank-you.html", page("We have your order"))
        .add("old.html", page("").heading("Old").prose(&prose("old")))
        .add("private.html", page("Unlinked, but a page"));
    assert_eq!(site.searchable().build(&[]).sorted()[6..], ["private.html"]);
}

#[test]
fn a_tags_page_goes_though_it_shows_a_post_whole_and_a_table_of_links_stays() {
    let site = Site::with_pages(&["a.html", "stub.html", "plan.html"]);
    for tag in ["ash", "salt", "soda"] {
        site.add(
            &format!("tag/{tag}.html"),
            page(tag).prose("").links(&["/a.html"]),
        );
    }
    let rows = "<table><tr><th>Week<th>Firing<th>Notes<tr><td>1<td>Bisque<td><a href=a.html>Read this</a><tr><td>2<td>Glaze<td><a href=stub.html>And this</a></table>";
    site.add(
        "tag/wood.html",
        page("Wood")
            .body("<pre>fire --wood</pre>")
            .links(&["/a.html"]),
    )
    .add(
        "stub.html",
        page("Stub").links(&["tag/ash.html", "tag/salt.html"]),
    )
    .add("plan.html", page("Plan").prose("").body(rows));
    assert_eq!(
        site.build(&[]).sorted(),
        ["", "a.html", "plan.html", "stub.html"]
    );
}

#[test]
fn scratch_files_go_and_so_does_an_unlinked_folder_of_strays() {
    let site = Site::with_pages(&["a.html", "hard-copy.html"]);
    site.add("Untitled3.html", page("One"))
        .add("guide_old/a.html", page("Two"))
        .add("lib/a.html", "<div>Loading</div>")
        .add("lib/b.html", "<div>Slide one</div>")
        .add("lib/demo.html", page("A demo"));
    assert_eq!(site.build(&[]).sorted(), ["", "a.html", "hard-copy.html"]);
}

#[test]
fn a_numbered_chapter_about_licences_is_not_optional() {
    let site = Site::with_pages(&["10-sharing.html", "11-licensing.html"]);
    site.add("11-licensing.html", page("Licensing"));
    assert_eq!(site.build(&[]).sections().len(), 1);
}

#[test]
fn a_tag_page_is_known_by_a_prefix_and_an_empty_taxonomy_by_its_few_words() {
    let rows = each_post(|href, text| format!("<tr><td><a href={href}>Post</a><td>{text}"));
    let table = format!(
        "<p>These pages have the tag of this page, which is clay.</p><table>{rows}</table>"
    );
    for (name, html) in [
        ("tag_clay.html", page("Clay").prose("").body(&table)),
        ("tags/index.html", page("Tags").prose("There are none.")),
    ] {
        let said = why_out(name, html);
        assert!(
            said.as_ref().is_some_and(|said| said.contains("of a tag")),
            "{name}: {said:?}"
        );
    }
}

#[test]
fn a_picture_with_no_title_and_the_answer_to_a_form_go() {
    let site = Site::with_pages(&["a.html", "b.html", "c.html", "d.html", "plot.html"]);
    site.add(
        "plot.html",
        "<head><title></title></head><img src=plot.png>",
    )
    .add("sent_ok.html", page("Thank you"));
    assert_eq!(
        site.build(&[]).sorted(),
        ["", "a.html", "b.html", "c.html", "d.html"]
    );
}

#[test]
fn a_search_box_in_the_menu_does_not_fill_an_empty_page() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    let menu = "<nav><a href=/>Home</a> <a href=/a.html>A</a><input></nav>";
    site.add(
        "b.html",
        format!("<title>Later</title>{menu}<h1>Later</h1><p>FIXME</p>"),
    );
    assert_eq!(site.build(&[]).sorted(), ["", "a.html"]);
}

#[test]
fn an_authors_page_stays_if_it_is_a_biography() {
    let people = ["author/ash/", "author/oak/", "author/elm/", "author/yew/"];
    let site = Site::with_pages(&["posts/one.html", "posts/two.html", "posts/three.html"]);
    site.add("index.html", page("Pots").links(&people));
    for (at, person) in people.into_iter().enumerate() {
        let story = if at == 0 {
            prose(person)
        } else {
            String::new()
        };
        let body = format!("<p>{story}</p><ul>{}</ul>", links());
        site.add(
            &format!("{person}index.html"),
            page(person).prose("").body(&body),
        );
    }
    let listing = site.build(&[]);
    let mut listed = listing.sorted();
    listed.retain(|path| path.starts_with("author/"));
    assert_eq!(listed, ["author/ash/"]);
}

#[test]
fn a_heading_that_links_home_and_an_introduction_to_excerpts_make_no_list() {
    let linked = page("Kit").heading("<a href=/>The long course in throwing pots</a>: Kit");
    assert_eq!(why_out("kit.html", linked), None);
    let excerpts =
        each_post(|href, text| format!("<li><h4><a href={href}>Post</a></h4><p>{text}</p>"));
    let aims = "<ul><li>Centre a ball of clay with your eyes shut<li>Pull a wall that is even from foot to rim</ul>";
    let lesson = page("Week one").prose("");
    assert_eq!(
        why_out(
            "week.html",
            lesson.body(&format!("{aims}<ol>{excerpts}</ol>"))
        ),
        None
    );
}

#[test]
fn pages_that_differ_only_in_where_their_link_leads_are_no_duplicates() {
    let site = Site::with_pages(&["a/plan.html", "b/plan.html"]);
    for name in ["a", "b"] {
        let link = format!("<a href=https://files.test/{name}.pdf>The drawing</a>");
        site.add(&format!("{name}/plan.html"), page("Plan").prose(&link));
    }
    assert_eq!(site.build(&[]).sorted(), ["", "a/plan.html", "b/plan.html"]);
}

#[test]
fn a_page_that_quotes_a_few_of_many_is_not_the_site_in_one() {
    let names: Vec<String> = (0..15).map(|number| format!("{number}.html")).collect();
    let mut names: Vec<&str> = names.iter().map(String::as_str).collect();
    names.push("summary.html");
    let site = Site::with_pages(&names);
    let quoted = (0..3).map(|number| {
        let text = prose(&format!("About {number} html"));
        format!("<h1>Part {number}</h1><p>{text}</p>")
    });
    site.add(
        "summary.html",
        page("Summary").body(&quoted.collect::<String>()),
    );
    assert!(site.build(&[]).paths().contains(&"summary.html"));
}

#[test]
fn a_post_of_a_few_words_is_no_list_of_its_authors() {
    let post = page("We won")
        .head("<meta property=article:published_time content=2025-03-02>")
        .body("By <a href=/posts/one.html>Ash Oakley</a>")
        .prose("Hooray!");
    assert_eq!(why_out("news/won.html", post), None);
}

#[test]
fn a_generators_page_for_want_of_a_template_goes() {
    let advice = "You see this page because no template was found to render the section.";
    let html = page("Zola").heading("Welcome to Zola!").prose(advice);
    assert!(why_out("2024/index.html", html).is_some_and(|why| why.contains("placeholder")));
}

#[test]
fn a_close_call_draws_a_notice_that_keep_settles() {
    // From bare links to links with a sentence, so that some come close under any weights.
    let parts = [
        "<p>Start with these.</p>",
        "<a href=https://a.test>Ash</a> <a href=https://b.test>Bone</a> <a href=https://c.test>Clay</a>",
        "<a href=d/a.html>Ash glaze</a> <a href=d/b.html>Bone china</a> <a href=d/c.html>Clay bodies</a>",
        "<img src=kiln.png>",
    ];
    let site = Site::with_pages(&["d/a.html", "d/b.html", "d/c.html", "e.html"]);
    for mix in 0..16 {
        let chosen = parts
            .iter()
            .enumerate()
            .filter(|(at, _)| mix >> at & 1 == 1);
        let body: String = chosen
            .map(|(_, part)| part.replace("</", &format!(" {mix}.</")))
            .collect();
        let body = format!("{body}<p><a href=e.html>Earthenware, part {mix}</a></p>");
        site.add(
            &format!("m{mix}.html"),
            page(&format!("Mix {mix}")).prose("").body(&body),
        );
    }
    let stderr = site.searchable().build(&["--strict"]).stderr;
    assert!(stderr.contains("[unsure]"), "{stderr}");
    site.configure("keep = [\"m*.html\"]");
    assert!(!site.build(&[]).stderr.contains("unsure"));
}

#[test]
fn a_tag_with_no_pages_and_the_answer_to_a_form_go_and_their_namesakes_stay() {
    let short = |title| page(title).prose("These pages have this tag:");
    for name in [
        "tag_ash.html",
        "category-kilns.html",
        "tags_salt/index.html",
    ] {
        assert!(why_out(name, short("Ash pages")).is_some(), "{name}");
    }
    assert_eq!(why_out("tag_ash.html", page("Tagging ash glazes")), None);
    for name in [
        "posts/submitted.html",
        "form/message-sent/index.html",
        "danke.html",
    ] {
        let answer = page("We have it")
            .prose("Your comment will be shown once we have read it through, mostly within a day.");
        assert!(why_out(name, answer).is_some(), "{name}");
    }
}

#[test]
fn chapters_called_page_one_and_two_are_no_later_pages() {
    for names in [
        ["page1", "page2"],
        ["page-2", "page-3"],
        ["page/2", "page/3"],
    ] {
        let files = names.map(|name| format!("kilns/{name}.html"));
        let links = files
            .clone()
            .map(|file| format!("<li><a href=/{file}>{file}</a>"))
            .concat();
        let menu = format!("<nav><ul><li><a href=/kilns/>Kilns</a><ul>{links}</ul></ul></nav>");
        let site = Site::new();
        for file in files
            .iter()
            .map(String::as_str)
            .chain(["index.html", "kilns/index.html"])
        {
            let text = page("")
                .heading(file)
                .prose(&prose(file))
                .links(&["/kilns/"]);
            site.add(file, text.chrome(&menu));
        }
        assert_eq!(site.build(&[]).paths().len(), 4, "{names:?}");
    }
}
