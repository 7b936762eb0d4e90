use crate::common::{Html, Site, page};

const OPENING: &str = "Wedging drives the air out of the clay.";

fn description(html: Html) -> String {
    let site = Site::with_pages(&["a.html"]);
    site.add("a.html", html)
        .build(&[])
        .get("a.html")
        .note
        .clone()
}

#[test]
fn a_written_meta_description_wins() {
    assert_eq!(
        description(page("Wedging").described("How to wedge").prose(OPENING)),
        "How to wedge"
    );
}

#[test]
fn an_echo_an_excerpt_or_a_stray_word_gives_way_to_the_content() {
    let dump = format!("Wedging# Why# {OPENING} {}", "And more. ".repeat(40));
    for meta in [
        "Wedging",
        "wedging.",
        "Wedging drives the air…",
        "Wedging drives the",
        "Why",
        "placeholder",
        "{{ page.description }}",
        &dump,
    ] {
        assert_eq!(
            description(
                page("Wedging")
                    .described(meta)
                    .body("<h2>Why</h2>")
                    .prose(OPENING)
            ),
            OPENING,
            "{meta}"
        );
    }
}

#[test]
fn the_sites_description_and_its_boilerplate_describe_no_page() {
    let site = Site::new();
    for name in ["index", "a", "b", "c", "d", "e", "f"] {
        let notice = if name < "d" {
            "<p>This page is still being written by us.</p>"
        } else {
            ""
        };
        site.add(
            &format!("{name}.html"),
            page(name)
                .described("Pots for all.")
                .body(notice)
                .prose(&format!("This one is about {name}.")),
        );
    }
    assert_eq!(
        site.searchable().build(&[]).get("a.html").note,
        "This one is about a."
    );
    assert!(site.read("llms.txt").contains("\n> Pots for all.\n"));
}

#[test]
fn a_description_that_is_one_form_around_every_title_gives_way() {
    let site = Site::with_pages(&[]);
    for name in ["Mug", "Jar", "Jug"] {
        site.add(
            &format!("{name}.html"),
            page(name)
                .described(&format!("Reference for {name}"))
                .prose(&format!("A {name} holds things.")),
        );
    }
    assert_eq!(
        site.searchable().build(&[]).get("Jar.html").note,
        "A Jar holds things."
    );
}

#[test]
fn what_stands_before_the_real_content_is_passed_over() {
    for before in [
        "<nav><p>You are in the workshop section.</p></nav>",
        "<p>By Kit Marlow, in the studio</p>",
        "<p>12 March 2026 · Studio · 4 comments</p>",
        "<p>Posted on March 12, 2026.</p>",
        "<div class='admonition note'><p>This page covers an old version.</p></div>",
        "<p><strong>Warning:</strong> clay dust harms the lungs.</p>",
        "<ul><li><a href=#a>How to start out.</a><li><a href=#b>How to go on.</a></ul>",
        "<pre>wedge --turns 40 # takes a minute.</pre>",
        "<figure><img src=a.jpg><figcaption>A ball of clay on a table.</figcaption></figure>",
        "<p>Run this:</p>",
        "<p>Release v2.1.0. (What is new?)</p>",
    ] {
        assert_eq!(
            description(page("Wedging").body(before).prose(OPENING)),
            OPENING,
            "{before}"
        );
    }
}

#[test]
fn long_text_is_cut_at_a_sentence_or_else_a_word() {
    let first = "Use a soft clay, e.g. one from a new bag, as Dr. Ames does in v1.2 of her notes.";
    assert_eq!(
        description(page("A").prose(&format!("{first} Then {}.", "turn it ".repeat(20)))),
        first
    );
    assert_eq!(
        description(page("A").prose(&"turn over ".repeat(40))),
        format!("{}…", "turn over ".repeat(16).trim_end())
    );
    let sentence = "粘土をよく練って、中の空気を抜きます。";
    assert_eq!(
        description(page("A").prose(&sentence.repeat(20))),
        sentence.repeat(8)
    );
    assert_eq!(
        description(page("A").prose(&"練".repeat(300))),
        format!("{}…", "練".repeat(159))
    );
}

#[test]
fn none_is_better_than_a_wrong_one() {
    assert_eq!(
        description(
            page("Prices")
                .prose("")
                .body("<table><tr><th>Mug<td>12</table><pre>order --all now.</pre>")
        ),
        ""
    );
}

#[test]
fn teasers_bylines_and_licences_describe_nothing_but_a_subtitle_does() {
    let own =
        "Wedging drives the air out of the clay, and evens out its moisture before you throw.";
    let teaser = "Our second kiln was built from the bricks of the first one.";
    for before in [
        format!(
            "<div class=tile><a href=b.html>The second kiln</a><p>{teaser} And more.</p></div>"
        ),
        format!("<p>{teaser}</p><p><a href=b.html>Read on</a></p>"),
        "<p>Julkaistu 4. toukokuuta 2024 studion toimesta</p>".into(),
        "<p>Ce texte est mis à disposition sous licence libre, sans aucune garantie.</p>".into(),
    ] {
        let site = Site::with_pages(&["a.html", "b.html"]);
        site.add("a.html", page("Wedging").body(&before).prose(own))
            .add("b.html", page("The second kiln").described(teaser));
        assert_eq!(site.build(&[]).get("a.html").note, own, "{before}");
    }
    let site = Site::with_pages(&["a.html"]);
    site.add(
        "a.html",
        page("Wedging")
            .described("Knead before throwing")
            .body("<p class=lead>Knead before throwing</p>"),
    );
    assert_eq!(site.build(&[]).get("a.html").note, "Knead before throwing");
}

#[test]
fn dashes_and_quotes_that_were_escaped_twice_are_mended() {
    let site = Site::with_pages(&["a.html"]);
    site.add(
        "a.html",
        page("Ash").described("It&amp;rsquo;s ash &amp;mdash; nothing more."),
    );
    assert_eq!(
        site.build(&[]).get("a.html").note,
        "It’s ash — nothing more."
    );
}

#[test]
fn a_description_that_is_markup_gives_way_to_the_text() {
    for tag in ["p", "p class=lead", "div"] {
        let site = Site::with_pages(&["a.html"]);
        let words = "Wedge the clay until no air is left in it, and cover it well.";
        site.add(
            "a.html",
            page("Wedging")
                .prose(words)
                .described(&format!("&lt;{tag}&gt;{words}&lt;/p&gt;")),
        );
        assert_eq!(site.build(&[]).get("a.html").note, words);
    }
}
