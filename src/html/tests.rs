//! Holds the two parsers to one tree, from which the same facts and Markdown follow.

use super::outline::{fast_outline, outline, standard_outline};
use super::*;

fn body(source: &str) -> String {
    parse(source.to_owned())
        .unwrap()
        .body()
        .children()
        .map(outline)
        .collect()
}

#[test]
fn minified_and_old_markup_takes_the_fast_path() {
    for source in [
        "<!doctype html><title>A &amp; B</title><a href=/a/ class=x>A</a><a href=/b/>B</a>",
        "<script>for(i=0;i<n;i++)x='<a href=\"/b\">'</script><p>1 < 2<ul><li>a<li>b</ul>",
        "<HTML LANG=en><BODY><P>a<BR>b<IMG SRC='x'><TABLE><TR><TD>1<TD>2<TR><TH>3</TABLE>",
        "<?xml version='1.0'?><html><head><meta a='b'/></head><body><br/><a id='x'/>y</a>",
        "<dl><dt>a<dd><p>b<dt>c</dl><svg><title>i</title><path d='1'/></svg><pre>\nx</pre>",
        "<noscript><meta http-equiv=refresh content='0; url=/a'></noscript>a<!-- <b> -->b",
        "<p><a name=x><a href=/a/>A</a></a> b<blockquote>c</blockquote><figcaption>d</figcaption>.",
        "<p>&eacute;t&eacute; &nbsp;&NotEqualTilde; &notit; &amp &#233; &; a&b;c</p>",
    ] {
        assert_eq!(fast_outline(source), standard_outline(source), "{source}");
    }
}

#[test]
fn entities_are_decoded_once() {
    assert_eq!(
        body("<a href='&#x2F;a?b&copy=1'>&amp;lt; &copy</a>"),
        r#"<a href="/a?b&copy=1">"&lt; ©"</>"#
    );
}

#[test]
fn misnested_markup_is_repaired_as_a_browser_does() {
    assert_eq!(body("<p><b>a<p>b"), r#"<p><b>"a"</></><p><b>"b"</></>"#);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert_eq!(
        parse("<div>".repeat(100_000)).err(),
        Some(Limit::NestingDepth)
    );
    assert!(parse("<div>".repeat(500)).is_ok());
}

#[test]
fn a_value_may_hold_many_tags() {
    let source = format!("<p title='{}'>a", "<b> ".repeat(10_000));
    assert_eq!(fast_outline(&source), standard_outline(&source));
}

#[test]
fn both_parsers_agree_on_tag_soup() {
    let names = "a b blockquote body br button caption code col colgroup dd div dl dt em form h1 h2 \
        head hr html img li main math meta my-tab noscript ol option P p path pre script section \
        select span style summary svg table tbody td template textarea th title tr ul";
    let names: Vec<&str> = names.split_whitespace().collect();
    let attributes = [
        "",
        "",
        "",
        "/",
        " /",
        " a=b/",
        " class=\"x y\"",
        " ID='a>b'",
        " href=/a/ hidden",
        " a=1 a=2",
        "\ta=b\tc=d",
        " a = \"&amp;&lt\"b=''",
        " class",
        " class=\"a\" href=\"b>\"",
        " href=\"&lt;\"",
        " id=\"\"",
        "\n  class=\"a\"  id='b'\ndata-c=\"d\" \n",
    ];
    let texts = [
        "text",
        " ",
        "\n",
        "a < b",
        "&amp;",
        "&#10;",
        "&lt;a&gt;&quot;&#39;&amp;lt;&ltx&copy;&",
        "é",
        "<!-- <p> -->",
        "<!-->",
        "<?x?>",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut fast_pages = 0;
    for _ in 0..20_000 {
        let mut source = String::new();
        let mut opened = Vec::new();
        for _ in 0..random.usize(1..12) {
            let name = names[random.usize(..names.len())];
            source += &match random.u8(..8) {
                0..=2 => {
                    opened.push(name);
                    format!("<{name}{}>", attributes[random.usize(..attributes.len())])
                }
                3 | 4 => format!("</{}>", opened.pop().unwrap_or(name)),
                5 => format!("</{name}>"),
                _ => texts[random.usize(..texts.len())].to_owned(),
            };
        }
        if let Some(fast) = fast_outline(&source) {
            fast_pages += 1;
            assert_eq!(Some(fast), standard_outline(&source), "{source:?}");
        }
    }
    assert!(
        fast_pages > 5_000,
        "only {fast_pages} pages took the fast path"
    );
}

#[test]
fn odd_attributes_are_read_as_written() {
    for source in [
        "<div [hidden]=a @class=b #id x.y=1 href=/a/>a",
        "<div/hidden a@b é=1 A=2 a=3 class class=b>",
        "<a\n  title = 'a > b'\n  href=a\tid=b/>",
    ] {
        let fast = fast_outline(source);
        assert!(fast.is_some(), "{source}");
        assert_eq!(fast, standard_outline(source), "{source}");
    }
}

#[test]
fn rare_markup_is_read_right_or_left_to_the_standard_parser() {
    for source in [
        "\u{feff}a",
        "<a =b c>",
        "<select><p><option>",
        "<optgroup><optgroup>",
        "<rt><rt>",
        "<xmp></xmp a='>'>",
        "<li><search><li>",
        "<ruby><p><rt>",
    ] {
        let fast = fast_outline(source);
        assert!(
            fast.is_none() || fast == standard_outline(source),
            "{source}"
        );
    }
}
