//! Sites built to be slow or huge. Each is handled, or skipped at a limit that the warning names.
//!
//! No test reads the clock: the sizes are such that quadratic work would not end.

mod common;

use common::{Listing, Site, page, redirect};

/// The pattern many times over, with a count for each `@`.
fn numbered(pattern: &str, count: usize) -> String {
    let one = |number: usize| pattern.replace('@', &number.to_string());
    (0..count).map(one).collect()
}

/// Builds everything for a small site whose `odd.html` is the page given.
fn build_with(odd: impl ToString) -> (Site, Listing) {
    let site = Site::with_pages(&["a.html", "b.html", "odd.html"]);
    site.add("odd.html", odd);
    let listing = site.build(&["--markdown", "--full"]);
    (site, listing)
}

#[track_caller]
fn assert_skipped(odd: impl ToString, limit: &str) {
    let (_, listing) = build_with(odd);
    let warning = &listing.stderr;
    assert!(
        warning.contains(limit) && warning.contains("odd.html"),
        "{warning}"
    );
    assert_eq!(listing.sorted(), ["a.md", "b.md", "index.md"]);
}

/// The page is listed, and its copy runs to its last words.
#[track_caller]
fn assert_whole(odd: common::Html) -> Listing {
    const END: &str = "These are the last words of a page that is odd in some way.";
    let (site, listing) = build_with(odd.prose(END));
    assert!(!listing.stderr.contains("limit"), "{}", listing.stderr);
    assert!(site.read("odd.md").contains(END));
    listing
}

/// Markup that only the standard parser reads.
const MISNESTED: &str = "<b><div></b></div>";

#[test]
fn nesting_past_the_limit_skips_the_page() {
    for tags in [
        "<div>",
        "<b>",
        "<svg>",
        "<ul><li>",
        "<table><td>",
        "<p><b id=@></p>",
    ] {
        assert_skipped(
            page("Deep").body(&numbered(tags, 100_000)),
            "nesting limit of 512",
        );
    }
}

#[test]
fn nesting_up_to_the_limit_overflows_no_stack() {
    for (tags, times) in [
        ("<div>", 500),
        ("<span>", 500),
        ("<em>a<b>b", 250),
        ("<ul><li>a", 250),
        ("<dl><dt>a<dd>", 250),
        ("<details><summary>a</summary>", 500),
        ("<div class=admonition><p>a</p>", 500),
        ("<table><tr><td>a<td>", 125),
    ] {
        assert_whole(page("Deep").body(&tags.repeat(times)));
    }
    let formula = format!("<math>{}<mi>x</math>", "<msqrt>".repeat(500));
    assert_whole(page("Deep").body(&formula));
    let menu = "<ul><li><a href=a.html>A</a>".repeat(250);
    assert_whole(page("Deep").chrome(&format!("{MISNESTED}<nav>{menu}</nav>")));
}

#[test]
fn tags_that_never_close_are_read() {
    for tags in ["<p>x", "<a>x", "<li>x", "<td>x", "<b><p>x</b>", "<h2>x@"] {
        assert_whole(page("Open").body(&format!("<div>{}</div>", numbered(tags, 10_000))));
    }
}

#[test]
fn a_page_past_the_size_or_node_limit_is_skipped() {
    assert_skipped(
        "x".repeat(32 * 1024 * 1024 + 1),
        "page size limit of 32 MiB",
    );
    assert_skipped("<p>x".repeat(2_010_000), "4000000 nodes");
}

#[test]
fn too_many_attributes_skip_the_page() {
    let attributes = numbered(" a@=1", 100_000);
    for markup in [
        format!("<div{attributes}>"),
        format!("{MISNESTED}<div{attributes}>"),
        format!("<div></div{attributes}>"),
        format!("<div{attributes}"),
    ] {
        assert_skipped(page("Wide").body(&markup), "1000 attributes in a tag");
    }
    let script = format!("<script>i<n{attributes}</script>");
    let most = numbered(" a@=1", 1000);
    assert_whole(page("Wide").body(&format!("{MISNESTED}{script}<hr{most}>")));
}

#[test]
fn clones_of_a_misnested_tag_cannot_fill_the_memory() {
    let tag = format!("<p><b title={}>", "x".repeat(100_000));
    assert_skipped(
        page("Clones").body(&(tag + &"<p>x".repeat(100_000))),
        "128 MiB of attributes",
    );
}

#[test]
fn a_base_that_every_link_would_repeat_skips_the_page() {
    let base = format!("<base href=/{}/>", "a".repeat(100_000));
    assert_skipped(page("Base").head(&base), "2000 bytes in <base href>");
}

#[test]
fn a_huge_title_and_description_are_cut() {
    let odd = page(&"Kiln - log. ".repeat(50_000)).heading("Kiln");
    let listing = assert_whole(odd.described(&"a.".repeat(500_000)));
    let link = listing.get("odd.md");
    assert!(link.title.starts_with("Kiln") && link.title.len() <= 200);
    assert!(link.note.starts_with("a.a.") && link.note.chars().count() <= 160);
}

#[test]
fn menus_of_any_width_are_read() {
    let padding = "<i></i>".repeat(20_000);
    let (a, b) = ("<a href=a.html>A</a>", "<a href=b.html>B</a>");
    for menu in [
        format!(
            "<nav>{padding}{}</nav>",
            format!("{a}<div>{a}{b}</div>").repeat(10_000)
        ),
        format!(
            "<ul><li><a href=a.html>{padding}A</a>{}{b}</ul>",
            "<b>x</b>".repeat(20_000)
        ),
        format!("<nav class=breadcrumb>{}</nav>", b.repeat(20_000)),
    ] {
        assert_whole(page("Wide").chrome(&menu));
    }
}

#[test]
fn a_robots_txt_full_of_wildcards_is_obeyed_up_to_its_limit() {
    let name = format!("{}.html", "a".repeat(200));
    let site = Site::with_pages(&[&name, "first.html", "last.html"]);
    let rules = numbered(&format!("Disallow: /{}*@b\n", "*a".repeat(30)), 10_000);
    site.add(
        "robots.txt",
        format!("User-agent: *\nDisallow: /*irs*\n{rules}Disallow: /last"),
    );
    let listing = site.build(&[]);
    assert_eq!(listing.sorted(), ["", &name, "last.html"]);
    assert!(listing.stderr.contains("size limit of 500 KiB"));
}

#[test]
fn redirects_are_followed_up_to_their_limit() {
    for (hops, is_past) in [(20, false), (21, true), (500, true)] {
        let site = Site::with_pages(&["r0.html", "a.html"]);
        for hop in 0..hops {
            site.add(
                &format!("r{hop}.html"),
                redirect(&format!("r{}.html", hop + 1)),
            );
        }
        site.add(&format!("r{hops}.html"), page("The end"));
        let warnings = site.build(&[]).stderr;
        assert_eq!(
            warnings.contains("limit of 20 in a chain"),
            is_past,
            "{warnings}"
        );
    }
}

#[test]
fn the_smallest_indexes_still_list_every_page() {
    let flat = (0..300).map(|number| format!("flat/p{number}.html"));
    let deep = (1..60).map(|depth| format!("{}index.html", "d/".repeat(depth)));
    let versions = (0..100).map(|number| format!("v1.{number}/index.html"));
    let names: Vec<String> = flat.chain(deep).chain(versions).collect();
    let site = Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>());
    site.configure("max_index_chars = 1000\nkeep = ['**']");
    assert_eq!(site.build(&[]).sorted().len(), names.len() + 1);
}
