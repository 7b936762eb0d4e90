//! `llmsgen check`, on hand-written indexes and on what `build` writes.

mod common;

use common::{BASE, Site, page, redirect};

/// Its items begin on line 7, and the next line is 9.
const GOOD: &str = "# Pots\n\n> Clay.\n\n## Pages\n\n- [Home](https://pots.test/): Start.\n- [A](a.html): About A.\n";
const NONE: [&str; 0] = [];

/// Each finding as "code file:line", with `!` before an error, which must decide the exit code.
fn findings(site: &Site, flags: &[&str]) -> Vec<String> {
    let run = site.run(&[&["check", "public", "--format", "json"], flags].concat());
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(report["error"].is_null(), "{}", run.stderr);
    let brief = |finding: &serde_json::Value| {
        let mark = if finding["severity"] == "error" {
            "!"
        } else {
            ""
        };
        format!(
            "{mark}{} {}:{}",
            finding["code"], finding["file"], finding["line"]
        )
        .replace('"', "")
        .replace(":null", "")
    };
    let found: Vec<String> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect();
    run.ends(
        i32::from(found.iter().any(|finding| finding.starts_with('!'))),
        &[],
    );
    found
}

fn judge(site: &Site, index: &str) -> Vec<String> {
    findings(site.add("llms.txt", index), &["--base-url", BASE])
}

#[test]
fn any_encoding_and_line_end_is_read() {
    let site = Site::with_pages(&["a.html"]);
    let dead = format!("{GOOD}- [Café](gone.html): Gone.\n");
    for text in [
        dead.clone(),
        format!("\u{feff}{}", dead.replace('\n', "\r\n")),
        dead.replace('\n', "\r"),
    ] {
        assert_eq!(judge(&site, &text), ["!dead-link llms.txt:9"]);
    }
    let utf16: Vec<u8> = format!("\u{feff}{dead}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        utf16,
        encoding_rs::WINDOWS_1252.encode(&dead).0.into_owned(),
    ] {
        assert_eq!(
            findings(site.add_bytes("llms.txt", &bytes), &["--base-url", BASE]),
            ["encoding llms.txt", "!dead-link llms.txt:9"]
        );
    }
}

#[test]
fn broken_structure_is_found_on_its_line() {
    let site = Site::with_pages(&["a.html"]);
    for (added, found) in [
        ("# Again", "extra-title"),
        ("## Pages\n- [X](https://x.test/): X.", "!duplicate-section"),
        ("- [X](a b.html): X.", "!bad-url"),
        ("- Closed on Mondays", "item-without-link"),
        ("- [X](https://): X.", "!bad-url"),
        ("- [X](): X.", "!bad-url"),
        ("### Deeper", "sub-heading"),
        ("```\n- [X](gone.html)\n```", "text-in-section"),
        ("## Later", "empty-section"),
        ("- [X](https://x.test/) - X.", "item-form"),
        ("- [X](https://x.test/)", "missing-description"),
        ("- [X](https://x.test/): CafÃ©.", "mojibake"),
        ("- [X](/a): X.", "duplicate-link"),
        ("- [X](http://localhost:1313/x): X.", "local-link"),
    ] {
        assert_eq!(
            judge(&site, &format!("{GOOD}{added}\n")),
            [format!("{found} llms.txt:9")],
            "{added}"
        );
    }
    assert_eq!(
        judge(&site, &GOOD.replace("# Pots", "")),
        ["!missing-title llms.txt:3"]
    );
    assert_eq!(
        judge(&site, &GOOD.replace("> Clay.", "")),
        ["missing-summary llms.txt"]
    );
    assert_eq!(
        judge(&site, &GOOD.replace("Clay.", &"Clay. ".repeat(9000))),
        ["size llms.txt"]
    );
    assert!(judge(&site, "").contains(&"!missing-title llms.txt:1".into()));
    assert_eq!(
        judge(
            &site,
            &format!("{GOOD}- [Part](a.html#part): A.\n## Optional\n* [Mail](mailto:a@x.test)\n")
        ),
        NONE
    );
}

#[test]
fn a_link_is_judged_as_the_page_or_file_that_it_leads_to() {
    let site = Site::with_pages(&["a.html"]);
    site.add("robots.txt", "User-agent: *\nDisallow: /secret")
        .add("secret.html", page("Secret"));
    site.add(
        "shy/index.html",
        page("Shy").head("<meta name=robots content=noindex>"),
    );
    site.add("old.html", redirect("a.html"))
        .add("../outside.pdf", "x")
        .add("price list.pdf", "x");
    site.add("shy.md", "# Shy")
        .add("secret.html.md", "# Secret");
    site.add(
        "lost.md",
        format!("# Lost\n\n> Source: <{BASE}lost.html> · Index: <{BASE}llms.txt>\n"),
    );
    for (href, found) in [
        ("secret.html", "!blocked-link"),
        ("secret.html.md", "!blocked-link"),
        ("/shy/", "!noindex-link"),
        ("shy.md", "!noindex-link"),
        ("old.html", "redirect-link"),
        ("a.md", "!dead-link"),
        ("lost.md", "!orphan-copy"),
        ("..%2Foutside.pdf", "!dead-link"),
    ] {
        assert_eq!(
            judge(&site, &format!("{GOOD}- [X]({href}): X.\n")),
            [format!("{found} llms.txt:9")],
            "{href}"
        );
    }
    assert_eq!(
        judge(&site, &format!("{GOOD}- [X](price%20list.pdf): X.\n")),
        NONE
    );
    assert_eq!(
        judge(site.add("a.md", "# A"), &GOOD.replace("a.html", "a.md")),
        NONE
    );
    assert_eq!(
        judge(site.add("b.html", page("B")).searchable(), GOOD),
        ["unlisted-page llms.txt"]
    );
}

#[test]
fn a_link_to_a_page_that_the_owner_holds_back_is_an_error() {
    for (settings, head, found) in [
        (
            "exclude = ['a.html']",
            "",
            &["!held-back-link llms.txt:8"][..],
        ),
        (
            "",
            "<meta name=llms content=exclude>",
            &["!held-back-link llms.txt:8"],
        ),
        ("page.'a.html'.drop = true", "", &[]),
    ] {
        let site = Site::with_pages(&["a.html"]);
        site.configure(settings).add("a.html", page("A").head(head));
        assert_eq!(judge(&site, GOOD), found, "{settings}{head}");
    }
}

#[test]
fn nested_indexes_are_followed_once_and_full_texts_are_not() {
    let site = Site::with_pages(&["a.html", "docs/b.html"]);
    let nested = "# Docs\n## Docs\n- [B](b.html): B.\n- [A](../a.html): A.\n- [Up](../llms.txt): Up.\n- [Me](llms.txt): Me.\n- [C](c.html): C.\n";
    site.add("docs/llms.txt", nested)
        .add("llms-small.txt", "# One\n## Part\nProse.\n# Two\n");
    let root = format!("{GOOD}- [Docs](docs/llms.txt): More.\n- [Small](llms-small.txt): All.\n");
    assert_eq!(judge(&site, &root), ["!dead-link docs/llms.txt:7"]);
}

#[cfg(unix)]
#[test]
fn no_symlink_leads_out_of_the_folder() {
    let site = Site::with_pages(&["a.html"]);
    site.add("../private/llms.txt", "Private.");
    std::os::unix::fs::symlink("../private", site.public().join("docs")).unwrap();
    assert_eq!(
        judge(&site, &format!("{GOOD}- [Docs](docs/llms.txt): More.\n")),
        ["!dead-link llms.txt:9"]
    );
}

#[test]
fn links_are_never_passed_unjudged_for_want_of_the_right_base() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    assert_eq!(findings(&site, &[]), ["!missing-index llms.txt"]);
    assert_eq!(
        findings(
            site.add(
                "llms.txt",
                "# Pots\n> Clay.\n## All\n- [A](/a): A.\n- [B](b): B.\n- [H](./): H."
            ),
            &[]
        ),
        NONE
    );
    site.add("llms.txt", GOOD.replace("test/", "test/gone/"))
        .run(&["check"])
        .ends(1, &["found no base URL"]);
    site.run(&["build", "--force", "--base-url", "https://old.test/shop/"])
        .ends(0, &[]);
    assert!(findings(&site, &["--base-url", BASE]).contains(&"!wrong-base llms.txt".into()));

    std::fs::remove_file(site.public().join("b.html")).unwrap();
    let has = |code: &str| {
        findings(&site, &[])
            .iter()
            .any(|finding| finding.starts_with(code))
    };
    assert!(has("!dead-link") && !has("other-base"));
    site.add("a.html", page("A").canonical(&format!("{BASE}a.html")));
    assert!(has("!wrong-base"));

    site.add("llms.txt", GOOD.replace("(a.html", "(/a.html"));
    assert!(
        findings(&site, &["--base-url", "https://pots.test/shop/"])
            .contains(&"outside-base llms.txt:8".into())
    );
}

#[test]
fn all_that_build_writes_passes() {
    let names: Vec<String> = (0..60)
        .map(|n| format!("part {}/é ({n})/index.html", n % 3))
        .collect();
    let site = Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>());
    site.add(
        "fr/index.html",
        page("Poterie [1] *").lang("fr").links(&["a.html"]),
    )
    .add("fr/a.html", page("Émail").lang("fr"));
    site.add("api.json", "{}").configure(
        "max_index_chars = 1500\nintro = 'See [the API](api.json).'\n\
         [[section]]\nname = 'More'\nlinks = [{ title = 'API', url = '/api.json' }]",
    );
    for flags in [
        &["--bom"][..],
        &["--markdown", "--copy-names", "folder"],
        &["--markdown", "--full", "--inject"],
    ] {
        site.try_build(flags).ends(0, &["nested index"]);
        let mut found = findings(&site, &[]);
        found.retain(|finding| !finding.starts_with("missing-"));
        assert_eq!(found, NONE, "{flags:?}");
    }
    site.run(&["clean"]).ends(0, &[]);
    site.try_build(&["--markdown", "--out", "texts"])
        .ends(0, &[]);
    site.run(&["check", "--out", "texts"])
        .ends(0, &["0 errors"]);
}

#[test]
fn a_huge_index_gives_a_short_report() {
    let site = Site::with_pages(&["a.html"]);
    site.add(
        "llms.txt",
        GOOD.to_owned() + &"- [A](a.html): A.\n".repeat(20_000),
    );
    let run = site.run(&["check", "--base-url", BASE]);
    run.ends(0, &["20001 warnings"]);
    assert!(
        run.stdout.lines().count() < 20 && run.stdout.contains("19990 more"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_link_that_the_settings_ask_for_fails_where_it_leads_nowhere() {
    let site = Site::with_pages(&["a.html", "shy.html"]);
    site.add(
        "shy.html",
        page("Shy").head("<meta name=robots content=noindex>"),
    )
    .add("api.json", "{}");
    let link = |url: &str| {
        format!("[[section]]\nname = 'API'\nlinks = [{{ title = 'API', url = '{url}' }}]")
    };
    let dead = [
        "gone.json",
        "/gone.json",
        "https://pots.test/gone.json?v=2#top",
        "a.md",
        "shy.html",
    ];
    let intro = "intro = 'See [the API](gone.json).'".to_owned();
    for settings in dead.map(link).into_iter().chain([intro]) {
        site.configure(&settings);
        site.try_build(&[])
            .ends(0, &["llms.toml asks for this link"]);
        site.try_build(&["--strict"]).ends(1, &[]);
        site.run(&["check", "--base-url", BASE]).ends(1, &[]);
    }
    site.try_build(&["--strict", "--allow", "dead-link"])
        .ends(0, &[]);
    for url in [
        "api.json?v=2",
        "/a#top",
        "a.md",
        "llms-full.txt",
        "https://api.test/",
    ] {
        site.configure(&link(url));
        site.try_build(&["--strict", "--dry-run", "--markdown", "--full"])
            .ends(0, &[]);
    }
}

#[test]
fn a_link_to_a_copy_that_the_host_refuses_is_an_error() {
    let site = Site::with_pages(&["a.html"]);
    site.add("a.md", "# A")
        .add(".htaccess", "<Files *.md>\nRequire all denied\n</Files>");
    assert_eq!(judge(&site, GOOD), NONE);
    let found = judge(&site, &GOOD.replace("a.html", "a.md"));
    assert!(
        found.len() == 1 && found[0].starts_with("!protected-link"),
        "{found:?}"
    );
}
