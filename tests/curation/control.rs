use crate::common::{Site, page};

#[test]
fn configured_sections_come_first_in_their_order_with_their_links() {
    let site = Site::with_pages(&[
        "a/y.html",
        "a/x.html",
        "b/one.html",
        "b/two.html",
        "old.html",
        "rest.html",
    ]);
    site.configure(
        r#"
        [[section]]
        name = "Old"
        include = ["old.html"]
        optional = true

        [[section]]
        name = "First"
        include = ["b/two.html", "b/**"]
        order = "include"
        links = [{ title = "Price list", url = "/prices (1).pdf", description = "As a PDF." }]

        [[section]]
        name = "Second"
        include = ["a/**", "b/**"]
        order = "title"
        "#,
    );
    let expected = [
        (
            "First",
            vec!["b/two.html", "b/one.html", "prices%20%281%29.pdf"],
        ),
        ("Second", vec!["a/x.html", "a/y.html"]),
        ("Pages", vec!["", "rest.html"]),
        ("Optional", vec!["old.html"]),
    ];
    assert_eq!(site.build(&[]).sections(), expected);
}

#[test]
fn a_pages_words_can_be_replaced() {
    let site = Site::with_pages(&["a/index.html", "b.html"]);
    site.configure("[page.'/a/']\ntitle = 'Mine'\n[page.'b.html']\ndescription = ''\n[page.'c.html']\ntitle = 'Lost'");
    let listing = site.build(&[]);
    assert_eq!(
        (
            listing.get("a/").title.as_str(),
            listing.get("b.html").note.as_str()
        ),
        ("Mine", "")
    );
    assert!(listing.stderr.contains("names no page") && listing.stderr.contains("c.html"));
}

#[test]
fn keep_forces_in_what_the_defaults_drop() {
    let site = Site::with_pages(&[]);
    site.add("404.html", page("Lost"))
        .add("app.html", page("App").prose(""));
    assert_eq!(site.build(&[]).sorted(), [""]);
    assert_eq!(
        site.configure("keep = ['app.html']")
            .build(&["--max-depth", "0"])
            .sorted(),
        ["", "app.html"]
    );
}
