//! `--inject` and `--bom`.

mod common;

use common::{BASE, Site, page, prose};

const INJECT: [&str; 2] = ["--markdown", "--inject"];

fn bytes_of(site: &Site, name: &str) -> Vec<u8> {
    std::fs::read(site.public().join(name)).unwrap()
}

fn links() -> String {
    format!(
        "<link rel=\"alternate\" type=\"text/markdown\" href=\"{BASE}a.md\" data-llmsgen=\"\" />\
         <link rel=\"describedby\" href=\"{BASE}llms.txt\" data-llmsgen=\"\" />"
    )
}

/// `markup` has `@` where the links belong.
#[track_caller]
fn assert_round_trip(markup: &str, encode: impl Fn(&str) -> Vec<u8>) {
    let site = Site::with_pages(&["a.html"]);
    let before = encode(&markup.replace('@', ""));
    site.add_bytes("a.html", &before);
    for _ in 0..2 {
        site.build(&INJECT);
        assert_eq!(
            bytes_of(&site, "a.html"),
            encode(&markup.replace('@', &links())),
            "{markup}"
        );
    }
    site.run(&["clean"]).ends(0, &[]);
    assert_eq!(bytes_of(&site, "a.html"), before);
}

#[test]
fn no_other_byte_changes_in_any_charset() {
    for (charset, title) in [
        ("utf-8", "Vernis brûlé"),
        ("windows-1252", "Vernis brûlé"),
        ("shift_jis", "釉薬の表"),
        ("iso-2022-jp", "釉薬の表"),
    ] {
        let encoding = encoding_rs::Encoding::for_label(charset.as_bytes()).unwrap();
        let markup = page(title)
            .head(&format!("<meta charset={charset}>@"))
            .to_string();
        assert_round_trip(&markup.replace('\n', "\r\n"), |text| {
            encoding.encode(text).0.into_owned()
        });
    }
    let markup = format!("\u{feff}{}", page("釉薬").head("@"));
    assert_round_trip(&markup, |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    });
    assert_round_trip(&markup, |text| {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    });
}

#[test]
fn the_head_needs_no_tags() {
    for opening in [
        "<!doctype html><title>Ash</title>@",
        "@",
        "<HTML><HEAD><!-- </head> --><script>'</head>'</script>@<BODY>",
    ] {
        assert_round_trip(
            &format!("{opening}<h1>Ash</h1><p>{}</p>", prose("ash")),
            |text| text.into(),
        );
    }
}

#[test]
fn only_listed_pages_get_links_and_a_plain_build_takes_them_out() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    let before = ["a.html", "b.html"].map(|name| site.read(name));
    site.configure("exclude = [\"b.html\"]").build(&INJECT);
    assert!(site.read("a.html").contains(&links()));
    assert_eq!(site.read("b.html"), before[1]);

    site.build(&["--inject"]);
    assert!(site.read("a.html").contains("describedby") && !site.read("a.html").contains("a.md"));
    site.build(&[]);
    assert_eq!(site.read("a.html"), before[0]);
}

#[test]
fn a_byte_order_mark_opens_each_text_file_once_and_no_page() {
    let site = Site::with_pages(&["a.html"]);
    let read = || ["llms.txt", "llms-full.txt", "a.md"].map(|name| site.read(name));
    site.build(&["--markdown", "--full"]);
    let plain = read();
    site.build(&["--markdown", "--full", "--inject", "--bom"]);
    assert_eq!(read(), plain.clone().map(|text| format!("\u{feff}{text}")));
    assert!(site.read("a.html").starts_with("<!doctype"));
    site.build(&["--markdown", "--full"]);
    assert_eq!(read(), plain);
}
