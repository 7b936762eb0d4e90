//! A change does what was meant and no more, and the page tells what follows from it.

use serde_json::json;

use crate::common::{Site, page, redirect};
use crate::pottery;
use crate::running::Preview;
use crate::webdriver::{Browser, DOWN, ENTER, SELECT_ALL, UP};

fn manual() -> Site {
    let names: Vec<String> = (100..300).map(|n| format!("part/{n}.html")).collect();
    Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

fn tick_box(number: usize) -> String {
    format!("[name='tick part/{number}.html']")
}

#[test]
fn rows_stay_under_the_pointer_and_no_click_is_lost_to_a_redraw() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = manual();
    // The first tick brings a bar, and takes its row out of those that match.
    let preview = Preview::of(&site);
    browser.open(&preview.address);
    browser.type_into("#outcome", "Listed");
    let places = [100, 101, 102].map(|number| browser.middle_of(&tick_box(number)));

    browser.pointer(places[0], &["pointerDown", "pointerUp"]);
    assert_eq!(browser.texts("#by-reason .label"), ["By your choice"]);
    browser.pointer(places[1], &["pointerDown", "pointerUp"]);
    browser.pointer(places[2], &["pointerDown"]);
    browser.evaluate(&format!(
        "document.querySelector({}).click()",
        json!(tick_box(150))
    ));
    browser.pointer(places[2], &["pointerUp"]);

    let gone = [100, 101, 102, 150].map(|number| format!("part/{number}.html"));
    assert_eq!(browser.texts("#rows .out button small"), gone);
    assert_eq!(browser.texts("#status"), ["197 of 201 pages listed"]);
}

#[test]
fn a_redraw_leaves_the_focus_and_the_text_of_the_field_being_typed_in() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = pottery();
    let without_base = Preview::with_args(&site, &[]);
    browser.open(&without_base.address);
    browser.type_into("#max_pages", "1");
    browser.press(&["2"]);
    assert_eq!(browser.evaluate("document.activeElement.value"), "12");

    let preview = Preview::of(&site);
    browser.open(&preview.address);
    browser.type_into("[name='name Pages']", &format!("{SELECT_ALL}A"));
    for key in [" ", "b"] {
        browser.press(&[key]);
    }
    assert_eq!(browser.texts("#index-viewer h4"), ["A b"]);
}

#[test]
fn the_summary_stays_when_the_home_page_goes() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = pottery();
    let preview = Preview::of(&site);
    browser.open(&preview.address);
    let opening = || browser.texts("#index-viewer :is(h3, blockquote)");
    let before = opening();
    assert_eq!(before.len(), 2);

    browser.click("[name='tick index.html']");
    assert_eq!(browser.texts("#status"), ["3 of 4 pages listed"]);
    assert_eq!(opening(), before);
    browser.click("[name='tick index.html']");
    assert_eq!(browser.texts("#rows .badge"), ["Listed"; 4]);
}

#[test]
fn no_duplicate_takes_the_place_of_a_page_that_goes() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = Site::with_pages(&["clay.html", "old/clay.html"]);
    site.add("clay.html", page("Clay"))
        .add("old/clay.html", page("Clay"));
    let preview = Preview::of(&site);
    browser.open(&preview.address);

    browser.click("[name='tick clay.html']");
    assert_eq!(browser.texts("#index-viewer li a"), ["Pots"]);
    browser.tick("clay.html");
    browser.click("[name='open clay.html']");
    browser.click("[name='hold clay.html']");
    assert_eq!(browser.texts("#index-viewer li a"), ["Pots"]);
    assert_eq!(
        browser.texts("#said"),
        ["Also held back what repeats it: old/clay.html"]
    );
    browser.wait_for("#said:empty");
    browser.click("[name='hold clay.html']");
    assert!(browser.has("#discard[aria-disabled=true]"));
    let badges = browser.texts("#rows .badge");
    assert_eq!(badges, ["Listed", "Listed", "Left out"]);
}

#[test]
fn an_index_that_links_to_unwritten_files_says_so_and_notices_show() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = manual();
    site.configure("max_index_chars = 4000")
        .add("robots.txt", "User-agent: GPTBot\nDisallow: /");
    let preview = Preview::of(&site);
    browser.open(&preview.address);
    let said = || browser.texts("#unwritten:not([hidden])").concat();
    assert!(said().contains("links to other indexes that only llmsgen build writes"));
    browser.type_into("#max_pages", "3");
    assert_eq!(said(), "");
    browser.click("#markdown");
    assert!(said().contains("links to Markdown copies that"));

    assert_eq!(browser.texts("#notice-count"), ["1 notice"]);
    assert!(browser.texts("#notice-list")[0].contains("GPTBot"));
}

#[test]
fn the_open_pages_details_follow_a_change() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = pottery();
    let preview = Preview::of(&site);
    browser.open(&preview.address);
    let facts = || browser.texts("#facts").concat();

    // The page is opened before the answer to the change has come.
    browser.evaluate(
        "['#markdown', '[name=\"open clay.html\"]'].map((s) => document.querySelector(s).click())",
    );
    browser.wait_for("#copy-viewer .prose");
    assert!(facts().contains("clay.md"), "{}", facts());
    browser.type_into("#page-title", &format!("{SELECT_ALL}Mud"));
    assert_eq!(browser.texts("#detail-title, #copy-viewer h3"), ["Mud"; 2]);
    assert!(facts().contains("Mud from llms.toml"));
    browser.click("#page-listed");
    assert!(facts().contains("Left out. Its [page] table has `drop` set"));
}

#[test]
fn arrow_keys_keep_their_column_and_the_focus_stays_in_view() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let names: Vec<String> = (10..40)
        .flat_map(|n| ["a", "b"].map(|it| format!("s{n}/{it}.html")))
        .collect();
    let site = Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>());
    site.add("s10/b.html", redirect("a.html"));
    let preview = Preview::of(&site);
    browser.open(&preview.address);
    let is_focus_seen = || {
        let script = "(({x, y, width, height}) => document.activeElement.contains(\
            document.elementFromPoint(x + width / 2, y + height / 2)))\
            (document.activeElement.getBoundingClientRect())";
        browser.evaluate(script) == json!(true)
    };

    // The redirect's row has no box.
    browser.type_into("#search", "s1");
    browser.type_into("[name='tick s10/a.html']", DOWN);
    assert!(browser.has("[name='open s10/b.html']:focus"));
    browser.press(&[DOWN]);
    assert!(browser.has("[name='tick s11/a.html']:focus"));
    for key in [DOWN, UP] {
        browser.press(&[key; 17]);
        assert!(is_focus_seen());
    }
    browser.type_into("[name='down S11']", ENTER);
    browser.press(&[ENTER; 20]);
    assert!(browser.has("[name='down S11']:focus") && is_focus_seen());
}

#[test]
fn the_advice_fits_when_every_page_is_unticked_or_the_scheme_is_doubled() {
    let Some(browser) = Browser::start() else {
        return;
    };
    let site = pottery();
    site.add("robots.txt", "User-agent: *\nDisallow: /ash");
    let preview = Preview::of(&site);
    browser.open(&preview.address);
    for file in ["index.html", "clay.html", "glaze.html"] {
        browser.tick(file);
    }
    assert!(browser.texts("#errors")[0].contains("is unticked"));
    assert!(!browser.has("[aria-invalid=true]"));

    browser.retype("#base_url", "https://https://pots.test");
    assert!(browser.texts("#base_url-note")[0].contains("scheme twice"));
    assert!(browser.has("#save[aria-disabled=true]"));
}
