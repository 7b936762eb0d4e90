use crate::common::{Site, page};

#[test]
fn a_hand_written_index_is_replaced_only_by_force() {
    let site = Site::with_pages(&["a.html"]);
    site.add("llms.txt", "# By hand\n");
    site.try_build(&["--markdown"])
        .ends(1, &["llms.txt", "--force"]);
    assert_eq!(site.read("llms.txt"), "# By hand\n");
    assert!(!site.has("a.md"));
    site.build(&["--force"]);
    site.add("a.html", page("Renamed"));
    assert_eq!(site.build(&[]).get("a.html").title, "Renamed");
}

#[test]
fn our_index_is_the_users_once_edited_but_not_once_git_changes_its_line_ends() {
    let site = Site::with_pages(&["a.html"]);
    site.build(&[]);
    site.add("llms.txt", site.read("llms.txt").replace('\n', "\r\n"))
        .add("a.html", page("Renamed"));
    assert_eq!(site.build(&[]).get("a.html").title, "Renamed");
    site.add(
        "llms.txt",
        site.read("llms.txt") + "- [Mine](https://me.test/)\n",
    );
    site.try_build(&[]).ends(1, &["--force"]);
}

#[test]
fn out_stdout_and_dry_run_leave_the_site_alone() {
    let site = Site::with_pages(&["a.html"]);
    let printed = site.try_build(&["--stdout"]).stdout;
    site.try_build(&["--dry-run", "--markdown", "--out", "never"])
        .ends(0, &["Would write never/llms.txt"]);
    site.try_build(&["--out", "elsewhere/deep"])
        .ends(0, &["Wrote elsewhere/deep/llms.txt"]);
    assert_eq!(site.read("../elsewhere/deep/llms.txt"), printed);
    assert_eq!(std::fs::read_dir(site.public()).unwrap().count(), 2);
    assert!(!site.has("../never"));
}

#[test]
fn a_rebuild_of_an_unchanged_site_rewrites_no_file() {
    let site = Site::with_pages(&["a.html", "b/index.html"]);
    let flags = ["--markdown", "--full", "--inject"];
    site.build(&flags);
    let files = || {
        walkdir::WalkDir::new(site.public())
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
    };
    for file in files() {
        std::fs::File::options()
            .write(true)
            .open(file.path())
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    assert!(!site.build(&flags).stderr.contains("Wrote"));
    assert_eq!(files().count(), 9);
    for file in files() {
        assert_eq!(
            file.metadata().unwrap().modified().unwrap(),
            std::time::UNIX_EPOCH,
            "{file:?}"
        );
    }
}

#[test]
fn the_terminal_gets_a_summary_each_page_or_nothing() {
    let site = Site::with_pages(&["a.html"]);
    site.add("404.html", page("Lost"));
    let summary = site.try_build(&[]);
    summary.ends(
        0,
        &[
            "Read 3 pages in public",
            "Listed 2, left out 1: 1 error page.",
            "Wrote public/llms.txt",
            "--markdown",
        ],
    );
    assert_eq!(
        (summary.stderr.lines().count(), summary.stdout.as_str()),
        (5, "")
    );
    site.try_build(&["-v"]).ends(
        0,
        &[
            "Listed    a.html",
            "Left out  404.html: It is the page for an error",
        ],
    );
    assert_eq!(site.try_build(&["-q"]).stderr, "");
    site.try_build(&["--no-such-flag"]).ends(2, &[]);
    site.try_build(&["--max-pages", "0"])
        .ends(2, &["max_pages"]);
}

#[test]
fn every_report_tells_left_out_from_held_back() {
    let site = Site::with_pages(&["a.html", "b.html"]);
    site.add("orphan.html", page("Orphan"))
        .configure("exclude = ['a.html']\npage.'b.html'.drop = true");
    let run = site.try_build(&["-v", "--format", "json"]);
    run.ends(
        0,
        &[
            "Held back a.html",
            "Left out  b.html",
            "Listed 1, left out 2: 1 unlinked, 1 by your choice.\nHeld back 1: 1 private or draft.",
        ],
    );
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let held = [0, 1, 2, 3].map(|page| &report["pages"][page]["held_back"]);
    assert_eq!(held, [true, false, false, false]);
    let review = site.try_build(&["--format", "markdown"]).stdout;
    for part in [
        "### Held back (1)\n\n- `a.html`",
        "### Left out as unlinked (1)\n\n- `orphan.html`",
    ] {
        assert!(review.contains(part), "{review}");
    }
}
