//! What the form and the ticks give, and that `build` agrees.

use serde_json::{Value, json};

use crate::common::{BASE, Site, page, redirect};
use crate::pottery;
use crate::running::{Preview, files_with, text};

/// Saves the offered llms.toml, builds with it alone, and compares each index.
#[track_caller]
fn assert_build_agrees(site: &Site, plan: &Value, config_path: &str) {
    site.add(&format!("../{config_path}"), text(&plan["site"]["toml"]));
    site.run(&["build", "--config", config_path]).ends(0, &[]);
    let indexes = plan["site"]["indexes"].as_array().unwrap();
    assert!(!indexes.is_empty());
    for index in indexes {
        assert_eq!(site.read(text(&index["path"])), text(&index["text"]));
    }
}

/// The field of each problem.
fn wrong_fields(plan: &Value) -> Value {
    let problems = plan["problems"].as_array().unwrap().iter();
    problems.map(|problem| problem["field"].clone()).collect()
}

#[test]
fn the_offered_settings_keep_the_other_keys_and_none_of_this_run() {
    let site = pottery();
    site.configure("title = 'Mine'\nbom = true\nmax_depth = 0\nexclude = ['drafts/**']\n[page.'clay.html']\ntitle = 'Mud'");
    let preview = Preview::of(&site);
    assert_eq!(
        files_with(&preview.untouched_plan(), "listed"),
        ["index.html"]
    );

    let plan = preview.plan(
        json!({ "max_depth": "", "markdown": true }),
        json!({ "ash.html": "exclude" }),
    );
    let offered: toml::Table = text(&plan["site"]["toml"]).parse().unwrap();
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
        let plan = Preview::with_args(&site, &args).untouched_plan();
        assert_build_agrees(&site, &plan, "settings/llms.toml");
    }
}

#[test]
fn a_mark_touches_one_file_whatever_its_name() {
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
        let plan = preview.plan(json!({}), json!({ name: "exclude" }));
        assert_eq!(files_with(&plan, "reason"), [name]);
        assert!(files_with(&plan, "lock").is_empty(), "{name}");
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
    let plan = preview.untouched_plan();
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
        .map(|file| (file, "keep"));
    let forced = preview.plan(json!({}), all_kept.collect());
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
        ("base_url", " ", "No base URL"),
    ] {
        let plan = preview.plan(json!({ field: typed }), json!({}));
        assert_eq!(wrong_fields(&plan), json!([field]), "{typed}");
        assert!(
            text(&plan["problems"][0]["message"]).contains(words),
            "{plan}"
        );
        assert!(plan["site"].is_null());
    }
    let both = preview.plan(json!({ "max_pages": "x", "max_depth": "y" }), json!({}));
    assert_eq!(wrong_fields(&both), json!(["max_pages", "max_depth"]));
}

#[test]
fn with_nothing_to_list_the_pages_show_and_the_cause_is_named() {
    let site = pottery();
    site.add("robots.txt", "User-agent: *\nDisallow: /");
    let preview = Preview::of(&site);
    let blocked = preview.untouched_plan();
    assert_eq!(wrong_fields(&blocked), json!(["robots"]));
    assert_eq!(files_with(&blocked, "reason").len(), 4);

    let shallow = json!({ "robots": false, "max_depth": "0" });
    assert_eq!(
        wrong_fields(&preview.plan(shallow.clone(), json!({}))),
        json!([])
    );
    let homeless = preview.plan(shallow, json!({ "index.html": "exclude" }));
    assert_eq!(wrong_fields(&homeless), json!(["max_depth"]));
}

#[test]
fn a_rebuilt_site_shows_and_one_that_is_being_rebuilt_is_survived() {
    let site = pottery();
    let preview = Preview::of(&site);
    assert_eq!(files_with(&preview.untouched_plan(), "listed").len(), 4);

    std::fs::remove_dir_all(site.public()).unwrap();
    let gone = preview.untouched_plan();
    assert_eq!(wrong_fields(&gone), json!([null]));
    assert!(text(&gone["problems"][0]["message"]).contains("no such folder"));

    site.add("index.html", page("Pots").links(&["jugs.html"]))
        .add("jugs.html", page("Jugs"));
    assert_eq!(
        files_with(&preview.untouched_plan(), "listed"),
        ["index.html", "jugs.html"]
    );
}

#[test]
fn a_page_is_explained_under_the_choices_that_come_with_the_question() {
    let site = pottery();
    let preview = Preview::of(&site);
    preview.untouched_plan();
    let choices = preview.choices(json!({ "max_depth": "1" }), json!({}));
    let detail = preview.answer(
        "POST /api/page",
        &json!({ "choices": choices, "file": "ash.html" }),
    );
    assert_eq!(detail["page"]["reason"], "too-deep");
    assert_eq!(
        detail["chain"],
        json!(["index.html", "glaze.html", "ash.html"])
    );
}
