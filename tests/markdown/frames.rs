//! What a template's frame holds goes, in any language, and what only one page says stays.

use super::{converts, keeps};
use crate::common::{Site, page, prose};

#[test]
fn the_slots_around_the_text_go_whatever_their_language_and_names() {
    keeps(
        "<div>{menu}</div><div class=a><h1>{title}</h1><div class=b>約 4 分</div><div class=c><p>{prose}</p></div>\
         <div class=d>この記事「<a href={name}.html>{title}</a>」は自由に引用できます。</div>\
         <div class=e><h3><a href={next}.html>About {next}</a></h3><p>A few words to tempt a reader of {name}.</p></div></div>",
        "{prose}",
    );
}

#[test]
fn a_subtitle_in_a_slot_stays() {
    keeps(
        "<div>{menu}</div><article><header><h1>{title}</h1><p class=x>Where {name} grows best</p></header><div class=y><p>{prose}</p></div></article>",
        "Where index grows best\n\n{prose}",
    );
}

#[test]
fn a_note_in_an_aside_and_an_introduction_outside_main_stay() {
    keeps(
        "<div>{menu}</div><div><p>Before the main part, a sentence that is about {name} and about nothing else.</p></div>\
         <main><h1>{title}</h1><p>{prose}</p><aside><p>Mind the roots of {name}.</p></aside></main>",
        "Before the main part, a sentence that is about index and about nothing else.\n\n{prose}\n\nMind the roots of index.",
    );
}

#[test]
fn a_logo_a_date_of_change_and_a_copyright_note_go() {
    keeps(
        "<div>{menu}</div><main><img src=/logo.png><h1>{title}</h1><p>Última actualización: 2023-04-27 | <a href=https://git.example/{name}>Editar</a></p>\
         <p>{prose}</p><aside class=copyright role=note>© 2018 The Woodland Trust</aside></main>",
        "{prose}",
    );
}

#[test]
fn contents_with_whole_addresses_go_with_their_caption() {
    keeps(
        "<div>{menu}</div><main><h1>{title}</h1><h4>Dans cette page</h4><ul><li><a href=/{name}.html#bark-{name}>Bark {name}</a><li><a href=/{name}.html#leaf-{name}>Leaf {name}</a></ul>\
         <h2 id=bark-{name}>Bark {name}</h2><p>{prose}</p><h2 id=leaf-{name}>Leaf {name}</h2></main>",
        "## Bark index\n\n{prose}\n\n## Leaf index",
    );
}

#[test]
fn the_heading_is_the_one_that_says_what_the_title_does() {
    let site = Site::new();
    site.add("index.html", format!("<title>Coppicing | Woods</title><div><h3>Coppicing</h3><h1>First cut</h1><p>{}</p></div>", prose("a")));
    site.build(&["--markdown"]);
    let copy = site.read("index.md");
    assert!(
        copy.starts_with("# Coppicing") && copy.contains("\n## First cut\n"),
        "{copy}"
    );
}

#[test]
fn an_article_of_comments_is_not_the_content() {
    keeps(
        "<div>{menu}</div><main><div><a href=https://a.example/{name}>Friends of {name}</a></div><article id=comments><p>Nobody has yet said a word on {name}.</p></article></main>",
        "[Friends of index](https://a.example/index)",
    );
}

#[test]
fn a_card_that_is_one_link_keeps_it_on_its_title() {
    converts(
        "<a href=https://a.example/><span>🌳</span><h2>Oak</h2><p>Slow and sure.</p></a>",
        "🌳\n\n## [Oak](https://a.example/)\n\nSlow and sure.",
    );
}

#[test]
fn folded_streamed_and_shadow_text_stays() {
    let text = "The rest of the story, which a click unfolds.";
    converts(&format!("<div class='more hide'>{text}</div>"), text);
    converts(
        &format!("<x-facts><template shadowrootmode=open><p>{text}</p></template></x-facts>"),
        text,
    );
    keeps(
        "<main><h1>{title}</h1><p>{prose}</p><template id=B:0></template><p>Loading</p></main><div hidden id=S:0><p>Prices of {name}.</p></div>",
        "{prose}\n\nPrices of index.",
    );
}

#[test]
fn boxes_in_a_row_are_words_apart_and_an_icon_link_keeps_its_address() {
    converts(
        "<div class=flex><span>Ash</span><span>Elm</span></div>",
        "Ash Elm",
    );
    converts(
        "<p>Write to <a href=mailto:a@b.example><i class=fa-envelope></i></a></p>",
        "Write to [a@b.example](mailto:a@b.example)",
    );
    converts(
        "<p>Write by <a href=mailto:%61@%62.example title=email><i class=fa-envelope></i></a></p>",
        "Write by [email](mailto:%61@%62.example \"email\")",
    );
}

#[test]
fn a_box_styled_as_code_is_fenced_and_a_tab_with_an_empty_link_keeps_its_label() {
    converts(
        "<div style='white-space: pre'>a = 1\n  b = 2</div>",
        "```\na = 1\n  b = 2\n```",
    );
    converts(
        "<ul role=tablist><li><a role=tab href=''>Saw</a><li><a role=tab href=''>Axe</a></ul><div role=tabpanel>Pull.</div><div role=tabpanel>Swing.</div>",
        "**Saw**\n\nPull.\n\n**Axe**\n\nSwing.",
    );
}

#[test]
fn a_link_to_a_custom_id_still_arrives() {
    converts(
        "<h2 id=felling>How to cut</h2>",
        "<a id=\"felling\"></a>\n\n## How to cut",
    );
}

#[test]
fn the_quote_gives_date_and_author_as_plain_text() {
    let site = Site::with_pages(&["a.html"]);
    site.add("a.html", page("Ash").head("<meta name=author content='*Jo* Wood'><meta property=article:published_time content=2024-05-06>"));
    site.build(&["--markdown"]);
    let copy = site.read("a.md");
    assert!(
        copy.contains("\n> Date: 2024-05-06 · Author: \\*Jo\\* Wood\n"),
        "{copy}"
    );
}

#[test]
fn lost_text_is_explained_and_the_suggested_selector_brings_it_back() {
    let site = Site::with_pages(&["a.html"]);
    let kept = ["p", "q"]
        .map(|seed| format!("<p>{}</p>", prose(seed)))
        .concat();
    let lost = ["x", "y", "z"]
        .map(|seed| format!("<p>{}</p>", prose(seed)))
        .concat();
    site.add(
        "a.html",
        page("Ash")
            .body(&kept)
            .chrome(&format!("<div class=sidebar>{lost}</div>")),
    );
    site.try_build(&["--markdown"]).ends(
        0,
        &[
            "lost-text",
            "a.html",
            "content_selector = \"div.sidebar, main\"",
        ],
    );
    let explained = site
        .run(&[
            "explain",
            "a.html",
            "public",
            "--base-url",
            crate::common::BASE,
        ])
        .stdout;
    assert!(
        explained.contains(&format!("marked as the theme's: {}", &prose("x")[..40])),
        "{explained}"
    );
    site.configure("content_selector = \"div.sidebar, main\"")
        .build(&["--markdown"]);
    assert!(site.read("a.md").contains(&prose("y")));
}

#[test]
fn a_copy_that_agents_would_cut_short_is_named() {
    let site = Site::with_pages(&["a.html"]);
    site.add(
        "a.html",
        page("Ash").prose(&"Rings upon rings. ".repeat(6000)),
    );
    site.try_build(&["--markdown"])
        .ends(0, &["long-copy", "a.md"]);
}

#[test]
fn a_toggle_before_the_heading_and_folded_contents_go() {
    let site = Site::new();
    site.add("index.html", format!(
        "<title>Elm</title><main><a href=#>navigation</a><h1>Elm</h1><h2 id=in-brief>In brief</h2><details><summary>Open</summary>\
         <ul><li><a href=#bark>Bark</a><li><a href=#leaf>Leaf</a></ul></details><h2 id=bark>Bark</h2><p>{}</p><h2 id=leaf>Leaf</h2></main>", prose("a")));
    assert_eq!(
        super::copy_of_home(&site),
        format!("## Bark\n\n{}\n\n## Leaf", prose("a"))
    );
}

#[test]
fn the_caption_goes_with_contents_that_lie_in_a_box() {
    converts(
        "<div><h2>Contents</h2><div><nav><a href=#a>Ash</a></nav></div></div><h2>Ash</h2>",
        "## Ash",
    );
}

#[test]
fn a_list_of_pages_that_the_theme_appends_goes() {
    keeps(
        "<div>{menu}</div><main><h1>{title}</h1><h2 id={name}>Bark of {name}</h2><p>{prose}</p><p>{prose}</p>\
         <h3>From the same wood</h3><ul><li><a href={next}.html>About {next}</a><li><a href={name}.html>{title}</a></ul></main>",
        "## Bark of index\n\n{prose}\n\n{prose}",
    );
}

#[test]
fn a_pager_goes_though_its_title_is_outside_the_link() {
    keeps(
        "<div>{menu}</div><main><h1>{title}</h1><p>{prose}</p><p><a href={next}.html>下一篇</a> All on the {next}</p></main>",
        "{prose}",
    );
}

#[test]
fn a_sentence_with_a_link_to_a_tag_stays() {
    keeps(
        "<div>{menu}</div><main><h1>{title}</h1><p>{prose}</p><p>See <a href=https://git.example/releases/tag/{name}>the release of {name}</a>.</p></main>",
        "{prose}\n\nSee [the release of index](https://git.example/releases/tag/index).",
    );
}

#[test]
fn paragraphs_that_a_line_unfolds_stay() {
    converts(
        "<div><div onclick=show()>New here?</div><div style='display: none'><p>Wear gloves.</p></div></div>",
        "New here?\n\nWear gloves.",
    );
}
