//! `build --check`, `--strict`, `--format` and completions.

mod common;

use common::{BASE, Run, Site, page};
use serde_json::{Value, json};

fn report(run: &Run) -> Value {
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&report["version"], &report["ok"]),
        (&json!(1), &json!(run.code == Some(0)))
    );
    report
}

fn snapshot(site: &Site) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(site.root())
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    entries
        .map(|entry| (entry.path().to_owned(), std::fs::read(entry.path()).ok()))
        .collect()
}

#[test]
fn build_check_names_each_outdated_file_and_writes_nothing() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    let flags = ["--check", "--markdown", "--full", "--inject"];
    site.try_build(&["--check", "--out", "texts"])
        .ends(1, &["1 file is out of date"]);
    assert!(!site.root().join("texts").exists());
    site.build(&flags[1..]);
    assert_eq!(site.try_build(&flags).ends(0, &[]).stdout, "");

    site.add("a.html", page("About a html").body("<h2>Fresh words</h2>"));
    std::fs::remove_file(site.public().join("b.html")).unwrap();
    let before = snapshot(&site);
    let run = site.try_build(&flags);
    run.ends(1, &["out of date"]);
    for words in [
        "llms.txt: It differs",
        "\n-- [About b html]",
        "a.md: It differs",
        "b.md: It is left over",
        "a.html: Its links, hint or button",
    ] {
        assert!(
            run.stdout.contains(words),
            "no {words:?} in:\n{}",
            run.stdout
        );
    }
    assert_eq!(
        run.stdout.matches("\n+## Fresh words\n").count(),
        2,
        "{}",
        run.stdout
    );
    assert_eq!(snapshot(&site), before);
    site.try_build(&["--check", "--stdout"])
        .ends(2, &["--stdout"]);
}

#[test]
fn build_check_needs_no_manifest_and_ignores_line_ends() {
    let site = Site::with_pages(&["a.html"]);
    site.build(&["--markdown"]);
    site.add("llms.txt", site.read("llms.txt").replace('\n', "\r\n"));
    let (manifest, _) = snapshot(&site)
        .into_iter()
        .find(|(path, bytes)| {
            bytes.is_some() && path.file_name().unwrap().to_string_lossy().starts_with('.')
        })
        .unwrap();
    std::fs::remove_file(manifest).unwrap();
    site.try_build(&["--check", "--markdown"]).ends(0, &[]);

    site.add(
        "a.md",
        site.read("a.md") + &format!("{}\n", "long ".repeat(200)).repeat(5000),
    );
    let run = site.try_build(&["--check", "--markdown"]);
    run.ends(1, &["1 file is out of date"]);
    assert!(
        run.stdout.len() < 15_000 && run.stdout.ends_with("… and more\n"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_diff_shows_a_change_at_the_end_of_a_long_paragraph() {
    let site = Site::with_pages(&["a.html"]);
    let ending = |word: &str| page("A").prose(&format!("{}{word}.", "Throw and trim. ".repeat(60)));
    site.add("a.html", ending("Dry")).build(&["--markdown"]);
    let run = site
        .add("a.html", ending("Fire"))
        .try_build(&["--markdown", "--check"]);
    assert!(
        run.ends(1, &[]).stdout.contains("trim. Dry.\n+…") && run.stdout.ends_with("trim. Fire.\n"),
        "{}",
        run.stdout
    );
}

#[test]
fn strict_fails_on_warnings_and_prints_them_even_when_quiet() {
    let site = Site::with_pages(&["a.html"]);
    site.try_build(&["--strict"]).ends(0, &[]);
    site.add("stray.html", page("Stray")).searchable();
    assert_eq!(site.run(&["check", "-q"]).ends(0, &[]).stdout, "");
    assert!(
        site.run(&["check", "-q", "--strict"])
            .ends(1, &["--strict"])
            .stdout
            .contains("stray.html")
    );
    site.add("draft.html", page("Draft"));
    assert_eq!(site.try_build(&["-q"]).ends(0, &[]).stderr, "");
    site.configure("strict = true")
        .try_build(&["-q"])
        .ends(1, &["draft.html", "1 warning"]);
    site.try_build(&["--strict=false"]).ends(0, &[]);
}

#[test]
fn json_gives_each_pages_outcome_for_both_commands() {
    let site = Site::with_pages(&["a.html"]);
    site.add(
        "a.html",
        page("A").head("<meta name=robots content=noindex>"),
    )
    .configure("format = 'json'");
    let (built, checked) = (report(&site.try_build(&[])), report(&site.run(&["check"])));
    assert_eq!(built["pages"], checked["pages"]);
    assert_eq!(
        [
            &built["pages"][0]["file"],
            &built["pages"][0]["reason"],
            &built["files"][0]["change"],
            &checked["base_url"]
        ],
        ["a.html", "noindex", "created", BASE]
    );
    assert_eq!(
        report(&site.try_build(&["--stdout"]))["llms_txt"],
        site.read("llms.txt")
    );
    let manual = include_str!("../docs/check.md");
    for field in [&built, &built["pages"][0], &built["files"][0]]
        .iter()
        .flat_map(|object| object.as_object().unwrap().keys())
    {
        assert!(manual.contains(&format!("`{field}`")), "{field}");
    }
}

#[test]
fn json_is_printed_when_the_job_fails() {
    let site = Site::with_pages(&["a.html"]);
    let failed = |code: i32, args: &[&str]| {
        report(
            site.run(&[args, &["--format", "json"]].concat())
                .ends(code, &["error: "]),
        )
    };
    assert_eq!(failed(1, &["check", "nowhere"])["error"]["kind"], "no-site");
    site.add("robots.txt", "User-agent: *\nDisallow: /");
    let blocked = failed(1, &["build", "--base-url", BASE]);
    assert_eq!(
        [&blocked["error"]["kind"], &blocked["pages"][0]["reason"]],
        ["nothing-to-list", "blocked"]
    );
    site.configure("\nstrict = 3");
    assert_eq!(failed(2, &["build"])["error"]["line"], 2);
}

#[test]
fn annotations_are_one_line_each_whatever_the_site_says() {
    let site = Site::with_pages(&["a.html"]);
    site.add(
        "../a,b/llms.txt",
        "# Pots\n## Pages\n- [X](100%25&#10;::error::x.html): X.\n",
    );
    let run = site.run(&[
        "check",
        "--out",
        "a,b",
        "--base-url",
        BASE,
        "--format",
        "github",
    ]);
    let first = "::error file=a%2Cb/llms.txt,line=3,title=llmsgen dead-link::The link to \"100%2525 ::error::x.html\"";
    assert!(run.ends(1, &[]).stdout.starts_with(first), "{}", run.stdout);
    assert!(
        run.stdout
            .lines()
            .skip(1)
            .all(|line| line.starts_with("::warning file=")),
        "{}",
        run.stdout
    );

    site.add("stray.html", page("Stray"));
    let run = site.try_build(&["--stdout", "--format", "github"]);
    run.ends(0, &["\n::warning title=llmsgen unlinked-left-out::"]);
    assert!(run.stdout.starts_with("# Pots") && !run.stdout.contains("::"));
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_pass_for_a_workflow_command() {
    let site = Site::with_pages(&["a.html"]);
    site.add("x\n::error::##[error].html", page("Stray"));
    let run = site.try_build(&["-v"]);
    run.ends(0, &["::error::"]);
    assert!(
        run.stderr
            .lines()
            .all(|line| !line.trim_start().starts_with("::") && !line.contains("##["))
    );
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            Site::new()
                .run(&["completions", shell])
                .ends(0, &[])
                .stdout
                .contains("base-url"),
            "{shell}"
        );
    }
}
