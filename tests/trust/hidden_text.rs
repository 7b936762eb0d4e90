//! Words that the public does not see stay out of the copies: excerpts, paid parts and hidden text.

use crate::common::{Site, page, prose};
use crate::{NOINDEX, left_out, publishes};

const SECRET: &str =
    "A buyer from Lyon signs for the studio in June, and the glazers do not know yet.";
const MORE: &str = "The price that Lyon offers is twice what the bank had told us to expect.";

fn with_secret_page() -> Site {
    let site = Site::with_pages(&["a.html", "news/index.html", "news/sale.html"]);
    let text = format!("<p>{SECRET}</p><p>{MORE}</p>");
    site.add(
        "news/sale.html",
        page("Selling to Lyon").head(NOINDEX).body(&text),
    );
    site
}

#[test]
fn an_excerpt_of_a_held_back_page_goes_and_the_text_around_it_stays() {
    for excerpt in [
        format!("<p>{SECRET}</p><p><a href=/news/sale.html>Read more</a></p>"),
        format!("<h3>Selling to Lyon</h3><div>{}…</div>", &SECRET[..45]),
        format!(
            "<ul><li>3 May: {} [...] <a href=/news/sale.html>Continue reading</a></ul>",
            &SECRET[..60]
        ),
        format!("<blockquote><p>{SECRET}</p><p>{MORE}</p></blockquote>"),
        format!("<p>Selling to Lyon {SECRET} {MORE}</p>"),
        "<ul><li><a href=/news/sale.md>Selling to Lyon</a>: all the terms.</ul>".to_owned(),
    ] {
        for (list, copy) in [
            ("index.html", "index.md"),
            ("news/index.html", "news/index.md"),
        ] {
            let site = with_secret_page();
            let own = page("Lately")
                .body(&excerpt)
                .body("<h2>Visits</h2>")
                .links(&["/a.html", "/news/"]);
            assert!(!publishes(site.add(list, own), "Lyon"), "{list}: {excerpt}");
            assert!(
                site.read(copy).contains(&prose("Lately")),
                "{list}: {excerpt}"
            );
        }
    }
}

#[test]
fn a_description_that_quotes_a_held_back_page_goes() {
    let site = with_secret_page();
    site.add(
        "index.html",
        page("Pots").described(SECRET).links(&["a.html"]),
    );
    assert!(!publishes(&site, "Lyon"));
}

#[test]
fn a_page_keeps_the_words_that_a_held_back_list_or_version_took_from_it() {
    let site = Site::new();
    site.add(
        "index.html",
        page("Pots 2").prose(MORE).links(&["post.html", "v1/"]),
    );
    site.add("v1/index.html", page("Pots 1").head(NOINDEX).prose(MORE));
    site.add(
        "post.html",
        page("Post").prose(SECRET).links(&["clay.html"]),
    );
    site.add(
        "clay.html",
        page("Clay")
            .head(NOINDEX)
            .prose(SECRET)
            .links(&["post.html"]),
    );
    site.build(&["--markdown"]);
    assert!(site.read("post.md").contains(SECRET) && site.read("index.md").contains(MORE));
}

#[test]
fn a_paid_part_goes_and_a_paid_page_is_held_back() {
    let data = |json: &str| format!("<script type='application/ld+json'>{json}</script>");
    let story = page("Story").body(&format!(
        "<section class=paid><p>{SECRET}</p><p>{MORE}</p></section>"
    ));
    let site = Site::with_pages(&["story.html"]);
    for selector in [".paid", "paid", "main > section"] {
        let part = format!(
            r#"{{"@type":"WebPageElement","isAccessibleForFree":"False","cssSelector":"{selector}"}}"#
        );
        site.add(
            "story.html",
            story.clone().head(&data(&format!(
                r#"{{"@type":"Article","hasPart":[{part}]}}"#
            ))),
        );
        assert!(
            !publishes(&site, "Lyon") && site.read("story.md").contains(&prose("Story")),
            "{selector}"
        );
    }
    for mark in [
        data(r#"{"@type":"NewsArticle","isAccessibleForFree":false}"#),
        "<meta itemprop=isAccessibleForFree content=false>".into(),
    ] {
        assert_eq!(
            left_out(site.add("story.html", story.clone().head(&mark)), &[]),
            ["story.html protected"]
        );
    }
}

/// Whether `SECRET`, in the place of `@` in the markup, is published under this style sheet.
fn is_published(css: &str, markup: &str) -> bool {
    let site = Site::with_pages(&["guide/a.html"]);
    let page = page("A").head("<link rel=stylesheet href='../css/site.css?v=2'>");
    site.add("guide/a.html", page.body(&markup.replace('@', SECRET)));
    site.add("css/site.css", "@import 'parts/more.css';")
        .add("css/parts/more.css", css);
    let is_published = publishes(&site, "Lyon");
    assert!(site.read("guide/a.md").contains(&prose("A")), "{css}");
    is_published
}

#[test]
fn text_that_a_plain_style_rule_hides_goes() {
    for (css, markup) in [
        (".todo{display:none}", "<p class='big todo'>@</p>"),
        (
            "h6, #memo { visibility: hidden !important }",
            "<div id=memo><p>@</p></div>",
        ),
        (
            "main > div span.x{display:none}",
            "<div><p>Glazes differ. <span class=x>@</span></p></div>",
        ),
        (
            "@media screen{[data-crew]{display:none}}",
            "<p data-crew>@</p>",
        ),
        ("main{ins{display:none}}", "<p><ins>@</ins></p>"),
        (".todo{display:none}", "<p class='a b c d todo'>@</p>"),
        (
            ".memo p{display:none}",
            "<div class='a b c memo'><p>@</p></div>",
        ),
        (".flag + p{display:none}", "<hr class=flag><p>@</p>"),
        (
            ".flag ~ div p{display:none}",
            "<hr class=flag><br><div><p>@</p></div>",
        ),
        (
            "#memo p{display:none}",
            "<div id=memo><div><p>@</p></div></div>",
        ),
        (
            "#flag ~ div p{display:none}",
            "<hr id=flag><br><div><p>@</p></div>",
        ),
        (
            "#memo .x p{display:none}",
            "<div id=memo></div><hr><div id=memo><div class=x><p>@</p></div></div>",
        ),
        (
            "[data-crew] ul{display:none}",
            "<div data-crew><ul><li>@ <a href=/>Top</a></ul></div>",
        ),
        ("[id=memo]{display:none}", "<p id=memo>@</p>"),
        (
            ".big{display:block} .todo{display:none} p{display:block}",
            "<p class='big todo'>@</p>",
        ),
        (
            "main .todo{display:none} main .pic{display:block} .todo b{display:block}",
            "<p class=todo>@</p>",
        ),
        ("", "<style>.todo{display:none}</style><p class=todo>@</p>"),
        (
            ".todo{display:none}",
            "<div class=todo><p>@</p><p>@</p><p>@</p><p>@</p><p>@</p><p>@</p></div>",
        ),
    ] {
        assert!(!is_published(css, markup), "{css} {markup}");
    }
}

#[test]
fn text_that_a_reader_can_see_or_open_stays() {
    for (css, markup) in [
        ("@media print{.x{display:none}}", "<p class=x>@</p>"),
        (
            ".x{display:none} @media (min-width:40em){.x{display:block}}",
            "<p class=x>@</p>",
        ),
        (
            ".x{display:none} main .x{display:block}",
            "<p class=x>@</p>",
        ),
        (".x{display:none}", "<p class=x style='display:block'>@</p>"),
        (".x{display:none} .x.on{display:block}", "<p class=x>@</p>"),
        (
            ".x{display:none} #pick:checked ~ .x{display:flex}",
            "<div class=x>@</div>",
        ),
        (
            ".qa p{display:none} .qa:hover p{display:block}",
            "<div class=qa><p>@</p></div>",
        ),
        (
            ".x:not(.on){display:none} .js .x{display:none}",
            "<div class=js><p class=x>@</p></div>",
        ),
        (
            ".x{display:none} .active{display:block}",
            "<p class='x active'>Linux is simple.</p><p class=x>@</p>",
        ),
        (
            ".x{display:none}",
            "<button>Why?</button><div class=x>@</div>",
        ),
        (
            "#why{display:none}",
            "<p><span aria-controls=why>Why?</span></p><hr><div id=why>@</div>",
        ),
        (
            ".x{display:none}",
            "<p class=x>@</p><script>$('.x').show()</script>",
        ),
        (".x{display:none}", "<p class=x data-llms-only>@</p>"),
        (
            "main{visibility:hidden} .x::after{display:none}",
            "<p class=x>@</p>",
        ),
        (".mermaid{visibility:hidden}", "<pre class=mermaid>@</pre>"),
    ] {
        assert!(is_published(css, markup), "{css} {markup}");
    }
}
