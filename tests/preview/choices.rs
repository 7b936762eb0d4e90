//! What the form and the ticks give, and that `build` agrees.

use serde_json::{Value, json};

use crate::common::{BASE, Site, page, redirect};
use crate::pottery;
use crate::running::{Preview, assert_build_agrees, files_with, hold_back, setting, text, tick};

/// The field of each refusal and problem.
fn wrong_fields(view: &Value) -> Value {
    let all = ["refusals", "problems"].map(|key| view[key].as_array().unwrap());
    all.into_iter()
        .flatten()
        .map(|problem| problem["field"].clone())
        .collect()
}

#[test]
fn the_offered_settings_keep_the_other_keys_and_none_of_this_run() {
    let site = pottery();
    site.configure("title = 'Mine'\nbom = true\nmax_depth = 0\nexclude = ['drafts/**']\n[page.'clay.html']\ntitle = 'Mud'");
    let preview = Preview::of(&site);
    assert_eq!(
        files_with(&preview.command("read"), "listed"),
        ["index.html"]
    );

    preview.edit(&[
        setting("max_depth", ""),
        setting("markdown", "true"),
        hold_back("ash.html", true),
    ]);
    let plan = preview.command("save");
    let offered: toml::Table = site.read("../llms.toml").parse().unwrap();
    let expected = toml::toml! {
        dir = "public"
        base_url = BASE
        title = "Mine"
        exclude = ["drafts/**", "ash.html"]
        markdown = true
        bom = true
        [page."clay.html"]
        title = "Mud"
    };
    assert_eq!(offered, expected);
    assert_build_agrees(&site, &plan, "llms.toml");
    assert!(site.read("llms.txt").starts_with("\u{feff}# Mine"));
}

#[test]
fn the_offered_settings_work_from_the_folder_of_a_named_config() {
    for (settings, dir) in [("dir = '../public'", &[][..]), ("", &["public"])] {
        let site = pottery();
        site.add("../settings/llms.toml", settings);
        let args = [&["--config", "settings/llms.toml", "--base-url", BASE], dir].concat();
        let plan = Preview::with_args(&site, &args).command("save");
        assert_build_agrees(&site, &plan, "settings/llms.toml");
        assert!(site.read("../settings/llms.toml").contains("../public"));
    }
}

#[test]
fn holding_back_touches_one_file_whatever_its_name() {
    let mut odd = vec!["[ab].html", "{a,b}.html", "a/index.html", "index.html"];
    if cfg!(unix) {
        odd.extend(["*.html", "?.html", "a\\b.html"]);
    }
    let site = Site::new();
    site.configure("list_unlinked = true");
    for name in odd
        .iter()
        .chain(&["a.html", "b.html", "ab.html", "a/b.html"])
    {
        site.add(name, page(&format!("About {name}")));
    }
    let preview = Preview::of(&site);
    for name in odd {
        let plan = preview.edit(&[hold_back(name, true)]);
        assert_eq!(files_with(&plan, "reason"), [name]);
        assert!(files_with(&plan, "lock").is_empty(), "{name}");
        preview.command("undo");
    }
}

#[test]
fn exactly_the_pages_that_no_tick_can_list_are_locked() {
    let site = pottery();
    site.add("robots.txt", "User-agent: *\nDisallow: /blocked")
        .add("blocked.html", page("Blocked"))
        .add(
            "hidden.html",
            page("Hidden").head("<meta name=robots content=noindex>"),
        )
        .add("moved.html", redirect("clay.html"))
        .add_bytes("binary.html", &[0; 600])
        .add("drafts/mug.html", page("Mug"))
        .add("404.html", page("Not found"))
        .configure("include = ['index.html']\nexclude = ['drafts/**', 'clay.html']");
    let preview = Preview::of(&site);
    let plan = preview.command("read");
    assert_eq!(files_with(&plan, "listed"), ["index.html"]);
    let locked = files_with(&plan, "lock");
    assert_eq!(
        locked,
        [
            "binary.html",
            "blocked.html",
            "drafts/mug.html",
            "hidden.html",
            "moved.html"
        ]
    );

    let all_kept = files_with(&plan, "file")
        .into_iter()
        .map(|file| tick(file, true));
    preview.edit(&Vec::from_iter(all_kept));
    let forced = preview.command("save");
    assert_eq!(files_with(&forced, "reason"), locked);
    assert_build_agrees(&site, &forced, "llms.toml");
}

#[test]
fn a_wrong_value_is_told_beside_its_field() {
    let site = pottery();
    let preview = Preview::of(&site);
    for (field, typed, words) in [
        ("max_pages", "0", "from 1 up"),
        ("max_pages", "1.5", "whole number"),
        ("max_depth", "-1", "from 0 up"),
        ("max_depth", "99999999999999999999999", "too large"),
        ("base_url", "pots.test", "not an absolute"),
        ("base_url", "javascript:go()", "not an absolute"),
        ("base_url", "https://pots.test/?a", "has a query"),
        ("base_url", "https://https://pots.test", "scheme twice"),
        ("base_url", "https://http//pots.test", "scheme twice"),
        (
            "base_url",
            "https://pots.test/https://pots.test",
            "scheme twice",
        ),
        ("base_url", " ", "No base URL"),
    ] {
        let plan = preview.edit(&[setting(field, typed)]);
        assert_eq!(wrong_fields(&plan), json!([field]), "{typed}");
        assert!(
            text(&plan["refusals"][0]["message"]).contains(words),
            "{plan}"
        );
        assert_eq!(plan["has_unsaved"], false);
    }
    let both = preview.edit(&[setting("max_pages", "x"), setting("max_depth", "y")]);
    assert_eq!(wrong_fields(&both), json!(["max_pages", "max_depth"]));
}

#[test]
fn with_nothing_to_list_the_pages_show_and_the_cause_is_named() {
    let site = pottery();
    site.add("robots.txt", "User-agent: *\nDisallow: /");
    let preview = Preview::of(&site);
    let blocked = preview.command("read");
    assert_eq!(wrong_fields(&blocked), json!(["robots"]));
    assert_eq!(files_with(&blocked, "reason").len(), 4);

    let shallow = preview.edit(&[setting("robots", "false"), setting("max_depth", "0")]);
    assert_eq!(wrong_fields(&shallow), json!([]));
    let homeless = preview.edit(&[hold_back("index.html", true)]);
    assert_eq!(wrong_fields(&homeless), json!(["max_depth"]));
}

#[test]
fn a_rebuilt_site_shows_and_one_that_is_being_rebuilt_is_survived() {
    let site = pottery();
    let preview = Preview::of(&site);
    assert_eq!(files_with(&preview.command("read"), "listed").len(), 4);

    std::fs::remove_dir_all(site.public()).unwrap();
    let gone = preview.command("read");
    assert_eq!(wrong_fields(&gone), json!([null]));
    assert!(text(&gone["problems"][0]["message"]).contains("no such folder"));

    site.add("index.html", page("Pots").links(&["jugs.html"]))
        .add("jugs.html", page("Jugs"));
    assert_eq!(
        files_with(&preview.command("read"), "listed"),
        ["index.html", "jugs.html"]
    );
}

#[test]
fn a_page_is_explained_under_the_settings_that_are_shown() {
    let site = pottery();
    let preview = Preview::of(&site);
    preview.edit(&[setting("max_depth", "1")]);
    let detail = preview.answer(&json!({ "actions": [], "open": "ash.html" }))["detail"].take();
    assert_eq!(detail["page"]["reason"], "too-deep");
    assert_eq!(
        detail["chain"],
        json!(["index.html", "glaze.html", "ash.html"])
    );
}
