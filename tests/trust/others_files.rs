//! Leftovers, inner sites and the pages that `--inject` edits.

use std::fs;

use crate::common::{BASE, Site, page};
use crate::{NONE, concerns, gzip};

const ALL: [&str; 2] = ["--markdown", "--full"];

fn built() -> Site {
    let site = Site::with_pages(&["a.html", "b.html"]);
    site.add("notes.md", "# By hand")
        .add_bytes("changes.md.gz", &gzip("# By hand"));
    assert_eq!(concerns(&site, &ALL), NONE);
    site
}

#[test]
fn a_copy_that_the_owner_rewrote_is_kept_and_named() {
    let site = built();
    site.add("b.md", "# Rewritten");
    fs::remove_file(site.public().join("b.html")).unwrap();
    assert_eq!(concerns(&site, &ALL), ["leftover b.md"]);
    assert_eq!(site.read("b.md"), "# Rewritten");
}

#[test]
fn an_inner_site_is_linked_to_and_left_alone() {
    let site = Site::with_pages(&["a.html", "shop/index.html", "shop/jugs.html"]);
    site.add(
        "shop/index.html",
        page("The *shop*")
            .described("Seconds at half price.")
            .links(&["jugs.html"]),
    );
    let base = format!("{BASE}shop/");
    site.run(&[
        "build",
        "public/shop",
        "--base-url",
        &base,
        "--markdown",
        "--inject",
    ])
    .ends(0, &[]);
    let files = || {
        ["index.html", "jugs.html", "jugs.md", "llms.txt"]
            .map(|name| site.read(&format!("shop/{name}")))
    };
    let before = files();

    site.try_build(&["--markdown", "--inject", "--strict"])
        .ends(0, &["2 in another site"]);
    let link = format!("({base}llms.txt): Seconds at half price.\n");
    assert!(
        site.read("llms.txt").ends_with(&link),
        "{}",
        site.read("llms.txt")
    );
    site.run(&["check", "--base-url", BASE])
        .ends(0, &["2 indexes"]);
    site.add("robots.txt", "User-agent: *\nDisallow: /shop/")
        .build(&[]);
    assert!(!site.read("llms.txt").contains("shop"));
    assert!(!site.run(&["clean"]).ends(0, &[]).stderr.contains("warning"));
    assert_eq!(files(), before);
}

/// A live site with a draft, and a preview that has every kind of list and links to that draft.
fn with_preview(folder: &str) -> Site {
    let site = Site::with_pages(&["a.html"]);
    let home = page("Pots").head("<script src=menu.js></script>");
    site.add("index.html", home.links(&["a.html"]))
        .add("draft.html", page("Draft"));
    let (base, add) = (format!("{BASE}{folder}/"), |name: &str, text: String| {
        site.add(&format!("{folder}/{name}"), text);
    });
    let names = Vec::from_iter((0..9).map(|number| format!("p{number}.html")));
    for name in &names {
        add(name, page(name).links(&["/draft.html"]).to_string());
    }
    let home = page("Trial").head("<meta name=llms content=keep>");
    add("index.html", home.links(&names).to_string());
    add(
        "sitemap.xml",
        format!("<urlset><url><loc>{base}</loc></url></urlset>"),
    );
    add(
        "toc.js",
        "toc = [{title: 'A', url: 'p0.html'}, {title: 'B', url: 'p1.html'}]".into(),
    );
    site.run(&["build", &format!("public/{folder}"), "--base-url", &base])
        .ends(0, &[]);
    site
}

#[test]
fn an_inner_site_does_not_vouch_for_itself_or_for_the_outer_ones_drafts() {
    for folder in ["trial", "pr-preview/pr-12", "v2"] {
        let listing = with_preview(folder).build(&[]);
        assert_eq!(listing.indexes, ["llms.txt"], "{folder}");
        assert_eq!(listing.sorted(), ["", "a.html"], "{folder}");
    }
}

#[test]
fn an_inner_site_is_linked_to_if_the_outer_one_vouches_for_it_and_holds_nothing_of_it_back() {
    let sitemap = format!("<urlset><url><loc>{BASE}trial/</loc></url></urlset>");
    let link = page("A").links(&["trial/p3.html"]).to_string();
    for (file, text) in [
        ("a.html", link.as_str()),
        ("sitemap.xml", &sitemap),
        ("search.json", "[\"/trial/\"]"),
        ("../llms.toml", "keep = ['trial']"),
    ] {
        let listing = with_preview("trial").add(file, text).build(&[]);
        assert_eq!(listing.indexes, ["llms.txt", "trial/llms.txt"], "{file}");
    }
    for (file, text) in [
        ("robots.txt", "User-agent: *\nDisallow: /trial/llms.txt"),
        ("_redirects", "/trial/llms.txt /a.html 404!"),
        ("../llms.toml", "exclude = ['trial/index.html']"),
    ] {
        let site = with_preview("trial");
        let listing = site.add("a.html", &link).add(file, text).build(&[]);
        assert_eq!(listing.indexes, ["llms.txt"], "{file}");
    }
}

#[test]
fn the_draft_of_a_killed_run_is_cleared() {
    let (ours, theirs) = (
        "old/.llmsgen-0123456789abcdef.tmp",
        "old/.llmsgen-notes.tmp",
    );
    let site = Site::with_pages(&["a.html"]);
    site.add(ours, "<html")
        .add(theirs, "Mine")
        .try_build(&["--dry-run"])
        .ends(0, &[]);
    assert!(site.has(ours));
    site.build(&[]);
    assert!(!site.has(ours) && site.has(theirs));
}

#[cfg(unix)]
#[test]
fn inject_keeps_a_pages_owner_and_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let site = Site::with_pages(&["a.html"]);
    let path = site.public().join("a.html");
    // Only root can give it away. For others the owner to keep is their own.
    let _ = chown(&path, Some(4321), Some(8765));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o604)).unwrap();
    let standing = || {
        path.metadata()
            .map(|file| (file.uid(), file.gid(), file.mode()))
            .unwrap()
    };
    let before = standing();
    site.build(&["--inject", "--strict"]);
    assert!(site.read("a.html").contains("describedby"));
    assert_eq!(standing(), before);
}

#[test]
fn a_hand_written_index_can_stay() {
    let site = Site::with_pages(&["a.html"]);
    site.add("llms.txt", "# Mine\n\nBase URL: https://pots.test/\n");
    site.try_build(&ALL).ends(1, &["--no-index"]);
    assert_eq!(concerns(&site, &["--markdown", "--no-index"]), NONE);
}
