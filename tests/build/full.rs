//! The full file's opening, its size and its budget.

use llmsgen::{estimate_tokens, rounded_tokens};

use crate::common::{Site, page, prose};

fn long(title: &str, paragraphs: usize) -> crate::common::Html {
    let paragraph = |number| format!("<p>{}</p>", prose(&format!("{title} {number}")));
    page(title).body(&(0..paragraphs).map(paragraph).collect::<String>())
}

fn pottery() -> Site {
    let site = Site::new();
    let links = [
        "privacy.html",
        "guide/huge.html",
        "guide/a.html",
        "guide/b.html",
    ];
    site.add(
        "index.html",
        page("Pots").described("All about stoneware.").links(&links),
    )
    .add("privacy.html", long("Privacy policy", 8))
    .add("guide/huge.html", long("Huge", 90))
    .add("guide/a.html", long("Wedging", 8).links(&["deep.html"]))
    .add("guide/deep.html", long("Deep", 8))
    .add("guide/b.html", long("Centring", 8));
    site
}

fn sources(full: &str) -> Vec<&str> {
    let lines = full
        .lines()
        .filter_map(|line| line.strip_prefix("Source: <https://pots.test/"));
    lines.map(|rest| rest.trim_end_matches('>')).collect()
}

#[test]
fn it_opens_with_the_name_the_summary_and_the_contents() {
    let site = pottery();
    site.build(&["--full"]);
    let full = site.read("llms-full.txt");
    let opening = "# Pots\n\n> All about stoneware.\n\nIndex: <https://pots.test/llms.txt>\n\n## ";
    assert!(full.starts_with(opening), "{full}");
    let contents = full.split("\n# ").next().unwrap().lines();
    let contents =
        contents.filter_map(|line| line.split_once("](https://pots.test/")?.1.strip_suffix(')'));
    assert_eq!(Vec::from_iter(contents), sources(&full));
}

#[test]
fn the_index_gives_each_full_files_size_whether_or_not_it_is_written() {
    let site = pottery();
    site.configure("full = true\nmarkdown = true\ndetected.Guide.full = true");
    let printed = site.try_build(&["--stdout"]).ends(0, &[]).stdout.clone();
    site.try_build(&[]).ends(
        0,
        &[
            "Estimated tokens: llms.txt ",
            "largest copies guide/huge.md ",
        ],
    );
    assert_eq!(site.read("llms.txt"), printed);
    for file in ["llms-full.txt", "llms-full-guide.txt"] {
        let size = rounded_tokens(estimate_tokens(&site.read(file)));
        assert!(
            printed.contains(&format!("/{file}) (~{size} tokens)")),
            "{size}: {printed}"
        );
    }
    site.try_build(&["--check"]).ends(0, &[]);

    // With other sizes and no manifest, the files are still known as ours.
    std::fs::remove_file(site.public().join(".llmsgen-manifest.json")).unwrap();
    site.add("guide/huge.html", long("Huge", 180));
    site.try_build(&["--strict"]).ends(0, &[]);
    assert_ne!(site.read("llms.txt"), printed);
}

#[test]
fn a_budget_leaves_out_whole_pages_the_least_important_first_and_says_so() {
    let site = pottery();
    let mut kept = Vec::new();
    for budget in (1000..3200).step_by(200) {
        let flags = [
            "--full",
            "--strict",
            "--full-max-tokens",
            &budget.to_string(),
        ];
        site.try_build(&flags)
            .ends(0, &["to stay within full_max_tokens"]);
        let full = site.read("llms-full.txt");
        assert!(
            estimate_tokens(&full) * 115 <= budget * 100 + 500,
            "{budget}"
        );
        let pages = sources(&full);
        assert!(full.contains(&format!(
            " tokens: {}. The index lists them.",
            6 - pages.len()
        )));
        let new: Vec<String> = pages
            .iter()
            .map(|it| it.to_string())
            .filter(|it| !kept.contains(it))
            .collect();
        kept.extend(new);
        assert_eq!(kept.len(), pages.len());
    }
    assert_eq!(
        kept,
        [
            "",
            "guide/a.html",
            "guide/b.html",
            "guide/deep.html",
            "privacy.html"
        ]
    );
    assert!(site.read("llms.txt").contains("guide/huge.html"));
}
