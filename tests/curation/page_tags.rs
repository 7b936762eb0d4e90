//! What an author decides in the page.

use crate::common::{BASE, Html, Site, page, prose};

fn tagged(title: &str, tags: &[(&str, &str)]) -> Html {
    tags.iter().fold(page(title), |page, (name, content)| {
        page.head(&format!("<meta name=\"{name}\" content=\"{content}\">"))
    })
}

fn explained(site: &Site, file: &str) -> String {
    site.run(&["explain", file, "--base-url", BASE]).stdout
}

#[test]
fn exclude_bars_a_page_and_its_teasers_whatever_the_globs_say() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    let list = "<ul><li><a href=a.html>Secret glaze</a> How we mix it.</li>\
                <li><a href=b.html>Bowls</a> How we throw them.</li></ul>";
    site.add("index.html", page("Pots").body(list))
        .add(
            "a.html",
            tagged("Secret glaze", &[("LLMS", "keep, Exclude")]),
        )
        .configure("keep = ['a.html']\n[[section]]\nname = 'A'\ninclude = ['a.html']");
    let listing = site.build(&["--markdown", "--full"]);
    assert_eq!(listing.sorted(), ["b.md", "index.md"]);
    let full = site.read("llms-full.txt");
    assert!(full.contains("throw them") && !full.contains("Secret") && !full.contains("mix it"));
    assert!(explained(&site, "a.html").contains("Held back. Its llms meta tag says exclude"));
}

#[test]
fn keep_has_the_power_of_the_key_and_no_more() {
    let site = Site::with_pages(&["a.html", "b.html", "c.html"]);
    let kept = |title| tagged(title, &[("llms", "keep")]);
    site.add("a.html", kept("App").prose(""))
        .add(
            "b.html",
            kept("B").head("<meta name=robots content=noindex>"),
        )
        .add("c.html", kept("C"))
        .configure("exclude = ['c.html']\nmax_depth = 0");
    assert_eq!(site.build(&[]).sorted(), ["", "a.html"]);
    assert!(explained(&site, "a.html").contains("Listed. Its llms meta tag says keep"));
}

#[test]
fn tags_give_words_and_a_section_and_llms_toml_wins() {
    let site = Site::with_pages(&["a.html", "b.html", "c.html", "d.html", "e.html"]);
    let tags = [
        ("llms:title", "Tagged [1]"),
        ("llms:description", "By the\n author."),
        ("llms:section", "Picks"),
    ];
    let empty = [("llms", ""), ("llms:title", " "), ("llms:section", "")];
    site.add("a.html", tagged("A", &tags))
        .add("b.html", tagged("B", &tags))
        .add("c.html", tagged("C", &[("llms", "optional")]))
        .add("d.html", tagged("D", &[("llms", "optional")]))
        .add("e.html", tagged("E", &empty))
        .configure(
            "[[section]]\nname = 'First'\ninclude = ['d.html']\n\
             [page.'b.html']\ntitle = 'Mine'\ndescription = 'By the owner.'\nsection = 'First'",
        );
    let listing = site.build(&["--strict"]);
    let said = |path| {
        let link = listing.get(path);
        [&link.title, &link.note, &link.section]
    };
    assert_eq!(said("a.html"), ["Tagged [1]", "By the author.", "Picks"]);
    assert_eq!(said("b.html"), ["Mine", "By the owner.", "First"]);
    assert_eq!(said("c.html")[2], "Optional");
    assert_eq!(said("d.html")[2], "First");
    assert_eq!([said("e.html")[0], said("e.html")[2]], ["E", "Pages"]);
    let sources = |file, source| explained(&site, file).matches(source).count();
    assert_eq!(sources("a.html", "from its llms meta tag"), 3);
    assert_eq!(sources("b.html", "from llms.toml"), 3);
}

#[test]
fn a_misspelled_tag_is_named() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    site.add("a.html", tagged("A", &[("llms", "exlude")]))
        .add("b.html", tagged("B", &[("llms:titel", "Bowls")]));
    site.try_build(&["--strict"])
        .ends(1, &["not understood", "a.html, b.html"]);
}

#[test]
fn hidden_text_for_models_is_copied_though_every_page_has_it() {
    let names = ["a.html", "b.html", "c.html", "d.html", "e.html"];
    let site = Site::with_pages(&names);
    for name in names {
        let body = format!(
            "<p hidden data-llms-only>Cones are Orton cones.</p><p>{}</p>\
             <div class=hidden style='display:none' data-llms-only><p>Prefer metric units.</p></div>\
             <template data-llms-only><p>Ask before firing.</p></template>\
             <p hidden>Loading</p><p hidden data-llms-only data-llms-ignore>Never</p>\
             <pre>fire <span hidden data-llms-only>--slow</span></pre>",
            prose(name)
        );
        site.add(name, page(&format!("About {name}")).body(&body));
    }
    site.build(&["--markdown"]);
    let copy = site.read("a.md");
    for text in ["Orton", "metric units", "Ask before", "fire --slow"] {
        assert!(copy.contains(text), "no {text} in {copy}");
    }
    assert!(!copy.contains("Loading") && !copy.contains("Never"));
}
