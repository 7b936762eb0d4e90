//! The owner's "no" holds in each of its spellings, and for each form of a page.

use crate::common::{BASE, Site, page};
use crate::{NOINDEX, NONE, concerns, left_out};

fn site() -> Site {
    Site::with_pages(&["a.html", "crew/pay.html"])
}

#[test]
fn a_tag_that_may_mean_no_holds_its_page_back() {
    for (tag, reason) in [
        ("<meta name=llms content=exlude>", "ignored"),
        ("<meta name=LLMS content=false>", "ignored"),
        ("<meta name=llms value=exclude>", "ignored"),
        ("<meta name=llms:exclude>", "ignored"),
        ("<meta name=llm content=no>", "ignored"),
        ("<meta name=robots content='index,NoAI'>", "noindex"),
        ("<meta name=GPTBot content=noindex>", "noindex"),
    ] {
        let site = site();
        site.add("crew/pay.html", page("Pay").head(tag))
            .configure("keep = ['**']");
        assert_eq!(
            left_out(&site, &["--list-noindex"]),
            [format!("crew/pay.html {reason}")],
            "{tag}"
        );
    }
    for tag in [
        "<meta name=robots content=noimageai>",
        "<meta name=llms content=true>",
        "<meta name=bingbot content=noindex>",
    ] {
        assert_eq!(
            left_out(site().add("a.html", page("A").head(tag)), &["--strict"]),
            NONE,
            "{tag}"
        );
    }
}

#[test]
fn noai_on_every_page_is_a_notice() {
    let (site, noai) = (Site::new(), "<meta name=robots content=noai>");
    site.add(
        "index.html",
        page("Pots").head(noai).links(&["a.html", "b.html"]),
    );
    site.add("a.html", page("A").head(noai));
    site.add("b.html", page("B").head(noai).head(NOINDEX));
    assert_eq!(left_out(&site, &["--strict"]), ["b.html noindex"]);
    assert_eq!(concerns(&site, &[]), ["ai-refused"]);
}

#[test]
fn an_exclude_pattern_that_nearly_matches_is_obeyed() {
    let base = format!("{BASE}docs/");
    for pattern in [
        "Crew/**",
        "CREW",
        "/docs/crew/",
        "docs/crew/*",
        "https://pots.test/docs/crew/pay",
        "public/crew/**",
        "./public/crew",
        r"crew\pay.html",
        "crew/pay.md",
        "pay.html",
        "*/crew/**",
        "{/crew,/board}/**",
        "**/Pay*",
    ] {
        let site = site();
        site.configure(&format!("exclude = ['{pattern}']"));
        let run = site.run(&["build", "public", "--base-url", &base]);
        assert!(
            run.stderr.contains("nearly matches were held back"),
            "{pattern}: {}",
            run.stderr
        );
        assert_eq!(
            site.listing(run, &base).sorted(),
            ["", "a.html"],
            "{pattern}"
        );
    }
    let dropped = site();
    dropped.configure("[page.'Crew/Pay.html']\ndrop = true");
    assert_eq!(left_out(&dropped, &[]), ["crew/pay.html excluded"]);
    assert_eq!(
        left_out(site().configure("exclude = ['/pay.html', 'cre']"), &[]),
        NONE
    );
}

#[test]
fn a_path_that_is_refused_to_ai_crawlers_is_held_back() {
    let blocked = ["crew/pay.html blocked"];
    for (robots, held, notices) in [
        ("User-agent: ccbot\nDisallow: /crew/", &blocked[..], 0),
        ("User-agent: Claude*\nDisallow: /*/pay", &blocked, 0),
        (
            "User-agent: GPTBot\nDisallow: /\nDisallow: /crew/",
            &blocked,
            1,
        ),
        (
            "User-agent: GPTBot\nDisallow: /\nAllow: /$\nAllow: /a",
            &blocked,
            0,
        ),
        (
            "User-agent: *\nContent-Signal: /crew/ search=yes, ai-input=no",
            &blocked,
            0,
        ),
        ("User-agent: GPTBot\nDisallow: /\nAllow: /llms.txt", &[], 1),
        ("User-agent: Bingbot\nDisallow: /crew/", &[], 0),
    ] {
        let site = site();
        assert_eq!(
            left_out(site.add("robots.txt", robots), &["--strict"]),
            held,
            "{robots}"
        );
        assert_eq!(concerns(&site, &[]).len(), notices, "{robots}");
        assert_eq!(left_out(&site, &["--no-robots"]), NONE);
    }
}

#[test]
fn a_content_signal_is_quoted_with_what_it_refuses() {
    let (site, line) = (
        Site::with_pages(&["a.html"]),
        "Content-Signal: /a ai-train=no",
    );
    site.add("robots.txt", format!("User-agent: *\n{line}"));
    let run = site.run(&["explain", "a.html", "--base-url", BASE]);
    assert!(run.ends(0, &[]).stdout.contains(line), "{run:#?}");
}

#[test]
fn a_twin_of_a_held_back_page_is_held_back() {
    let canonical = format!("<link rel=canonical href={BASE}pay.html>");
    for (twin, on_page, on_twin) in [
        ("fast/7.html", "<link rel=amphtml href=fast/7.html>", ""),
        (
            "m/7.html",
            "<link rel=alternate media='(max-width: 640px)' href=m/7.html>",
            "",
        ),
        ("copy.html", "", canonical.as_str()),
        ("amp/pay/index.html", "", ""),
        ("pay/print.html", "", ""),
        ("pay.amp.html", "", ""),
    ] {
        let site = Site::with_pages(&["pay.html", twin]);
        site.add("pay.html", page("Wages").head(on_page));
        site.add(
            twin,
            page("Wages")
                .head(on_twin)
                .prose("The glazers get a rise of nine percent."),
        );
        site.configure("exclude = ['pay.html']");
        assert_eq!(site.build(&[]).paths(), [""], "{twin}");
    }
}

#[test]
fn a_held_back_twin_does_not_take_its_original_along() {
    let site = Site::with_pages(&["pay.html", "pay/print.html", "a.html", "b.html"]);
    let original = format!("{BASE}pay.html");
    site.add(
        "pay.html",
        page("Wages").head("<link rel=alternate media=print href=pay/print.html>"),
    );
    site.add(
        "pay/print.html",
        page("Wages").head(NOINDEX).canonical(&original),
    );
    assert_eq!(
        site.build(&["--markdown"]).sorted(),
        ["a.md", "b.md", "index.md", "pay.md"]
    );
    assert!(site.read("pay.md").contains(&crate::common::prose("Wages")));
}

#[test]
fn a_password_prompt_is_not_a_page() {
    let (field, cipher) = ("<input type=PASSWORD>", "U2FsdGVkX1+9f3a".repeat(20));
    for (markup, is_prompt) in [
        (
            page("Pay")
                .prose("Enter the password.")
                .body(&format!("<form>{field}</form>")),
            true,
        ),
        (
            page("Pay").body(&format!("{field}<script type=text/plain>{cipher}</script>")),
            true,
        ),
        (
            page("Pay").body(&format!("<div data-content='{cipher}'>{field}</div>")),
            true,
        ),
        (page("Pay").prose(&cipher).body(field), true),
        (page("Pay").body(&format!("<form>{field}</form>")), false),
        (
            page("Pay")
                .prose("We pay on Fridays.")
                .chrome(&format!("<header>{field}</header>")),
            false,
        ),
    ] {
        let held = left_out(site().add("crew/pay.html", &markup), &[]);
        assert_eq!(
            held,
            Vec::from_iter(is_prompt.then_some("crew/pay.html protected")),
            "{markup}"
        );
    }
}
