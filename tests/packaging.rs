//! The GitHub Action's step, run as a runner would run it.
#![cfg(unix)]

mod common;

use std::path::Path;
use std::process::Command;

use common::{BASE, Run, Site};

fn action(site: &Site, [command, dir, base_url, args]: [&str; 4]) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_llmsgen")).parent().unwrap();
    Run::of(
        Command::new("bash")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/.github/action.sh"))
            .current_dir(site.root())
            .env_clear()
            .env(
                "PATH",
                format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()),
            )
            .envs([
                ("INPUT_COMMAND", command),
                ("INPUT_DIR", dir),
                ("INPUT_BASE_URL", base_url),
                ("INPUT_ARGS", args),
            ]),
    )
}

#[test]
fn the_action_builds_and_then_annotates_a_dead_link() {
    let site = Site::with_pages(&["a.html"]);
    action(&site, ["build", "", BASE, "--markdown\n--full"]).ends(0, &[]);
    assert!(site.has("llms-full.txt"));
    std::fs::remove_file(site.public().join("a.md")).unwrap();
    let run = action(&site, ["check", "public", "", ""]);
    assert!(
        run.ends(1, &[])
            .stdout
            .starts_with("::error file=public/llms.txt,line="),
        "{}",
        run.stdout
    );
}

#[test]
fn the_shell_reads_no_input_as_code() {
    let site = Site::with_pages(&["a.html"]);
    action(&site, ["build", "$(echo public)", BASE, ""])
        .ends(1, &["$(echo public): there is no such folder"]);
    action(&site, ["build", "", BASE, "pub*"]).ends(1, &["pub*: there is no such folder"]);
    action(&site, ["clean", "", "", ""]).ends(2, &[]);
}
