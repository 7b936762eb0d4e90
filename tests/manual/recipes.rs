//! The recipes for hosts and for publishing, run as far as they can be without those services.

use std::process::Command;

use serde_json::Value;

use crate::common::manual::{TOP, manual_block};
use crate::common::{Run, edit, installed};
use crate::terminal::Terminal;

const HOSTED: &str = "https://hosted.test/club";

/// A Hugo project that, like many themes, is noindex unless it is built for production.
fn hugo() -> Option<Terminal> {
    let terminal = Terminal::in_site("hugo")?;
    let noindex = "{{ if or (not hugo.IsProduction) (ne (getenv \"HUGO_ENV\") \"production\") }}\
        <meta name=robots content=noindex>{{ end }}</head>";
    edit(
        &terminal.site,
        "layouts/_default/baseof.html",
        "</head>",
        noindex,
    );
    Some(terminal)
}

fn yaml(text: &str) -> Value {
    serde_norway::from_str(text).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// Runs a recipe's command under its variables. One that downloads a generator is not run.
#[track_caller]
fn run(terminal: &Terminal, command: &str, variables: &Value) {
    if !command.starts_with("curl ") {
        let variables = variables.as_object().into_iter().flatten();
        let variables = variables.map(|(name, value)| (name, text(value)));
        Run::of(terminal.command(command).envs(variables)).ends(0, &[]);
    }
}

/// Asserts that the index in `folder` links to copies under `base`, and then removes the folder.
#[track_caller]
fn assert_deployed(terminal: &Terminal, folder: &str, base: &str) {
    let index = terminal.read(&format!("{folder}/llms.txt"));
    assert!(index.contains(&format!("]({base}/index.md)")), "{index}");
    assert!(terminal.path(folder).join("index.md").exists());
    std::fs::remove_dir_all(terminal.path(folder)).unwrap();
}

#[test]
fn the_readme_builds_hugo_for_production() {
    if let Some(terminal) = hugo() {
        terminal.succeed(&manual_block("hugo"));
        assert_deployed(&terminal, "public", "https://bees.test/club");
    }
}

/// llmsgen's folder, where `cargo build` gives a script that runs the binary under test.
fn source_folder() -> Option<Terminal> {
    installed(&["npm"])?;
    let terminal = Terminal::in_site("kiln")?;
    std::os::unix::fs::symlink(format!("{TOP}/npm"), terminal.path("npm")).unwrap();
    let binary = env!("CARGO_BIN_EXE_llmsgen");
    terminal.save("built", &format!("#!/bin/sh\nexec '{binary}' \"$@\"\n"));
    terminal.stand_in(
        "cargo",
        "mkdir -p target/release && cp built target/release/llmsgen",
    );
    Some(terminal)
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn each_host_builds_with_the_packages_that_were_packed_by_hand() {
    let (Some(source), Some(terminal)) = (source_folder(), hugo()) else {
        return;
    };
    source.succeed(&manual_block("pack"));
    source.succeed(&format!("cp ./*.tgz '{}'", terminal.path("").display()));
    terminal.save("package.json", "{}");
    // Only the installed package may do the work.
    terminal.stand_in("llmsgen", "exit 1");
    let installing = terminal.succeed(&manual_block("install-packed"));
    assert!(installing.ends_with(concat!("llmsgen ", env!("CARGO_PKG_VERSION"), "\n")));

    let mut job = yaml(&manual_block("gitlab"))["pages"].take();
    job["variables"]["CI_PAGES_URL"] = HOSTED.into();
    for line in job["script"].as_array().unwrap() {
        run(&terminal, text(line), &job["variables"]);
    }
    assert_deployed(&terminal, text(&job["artifacts"]["paths"][0]), HOSTED);

    let netlify: Value = toml::from_str(&manual_block("netlify")).unwrap();
    let mut variables = netlify["build"]["environment"].clone();
    assert!(variables["HUGO_VERSION"].is_string());
    variables["DEPLOY_PRIME_URL"] = HOSTED.into();
    for (context, base) in [
        (&netlify["build"], "https://bees.test/club"),
        (&netlify["context"]["deploy-preview"], HOSTED),
    ] {
        run(&terminal, text(&context["command"]), &variables);
        assert!(terminal.site.has("_headers"));
        assert_deployed(&terminal, text(&netlify["build"]["publish"]), base);
    }

    terminal.succeed(&manual_block("cloudflare"));
    assert!(terminal.site.has("_headers"));
    assert_deployed(&terminal, "public", "https://example.org");

    let vercel: Value = serde_json::from_str(&manual_block("vercel")).unwrap();
    terminal.succeed(text(&vercel["buildCommand"]));
    assert_deployed(
        &terminal,
        text(&vercel["outputDirectory"]),
        "https://bees.test/club",
    );
}

/// The workflow for Hugo, with another generator's steps and folder.
fn workflow_with(steps: &str, folder: &str) -> String {
    let workflow = manual_block("github");
    let (before, rest) = workflow.split_once("      - name: Install Hugo").unwrap();
    let after = &rest[rest.find("      - uses: OWNER/").unwrap()..];
    format!("{before}{steps}{}", after.replace("public", folder))
}

/// Lints a workflow for GitHub Pages, and runs its steps as a runner would.
fn deploy(terminal: &Terminal, workflow: &str) {
    if let Some(actionlint) = installed(&["actionlint"]) {
        terminal.save(".pages.yml", workflow);
        Run::of(Command::new(actionlint).arg(terminal.path(".pages.yml"))).ends(0, &[]);
    }
    terminal.stand_in("sudo", "exec \"$@\"");
    let workflow = yaml(&workflow.replace("${{ steps.pages.outputs.base_url }}", HOSTED));
    let mut uploaded = "nothing";
    for step in workflow["jobs"]["pages"]["steps"].as_array().unwrap() {
        let with = &step["with"];
        match text(&step["uses"]).split('@').next().unwrap() {
            "" => run(terminal, text(&step["run"]), &step["env"]),
            "OWNER/llmsgen" => {
                let inputs = serde_json::json!({
                    "INPUT_COMMAND": "build",
                    "INPUT_DIR": with["dir"],
                    "INPUT_BASE_URL": with["base-url"],
                    "INPUT_ARGS": with["args"],
                });
                run(
                    terminal,
                    &format!("bash '{TOP}/.github/action.sh'"),
                    &inputs,
                );
            }
            "actions/jekyll-build-pages" => _ = terminal.succeed("jekyll build"),
            "actions/upload-pages-artifact" => uploaded = text(&with["path"]),
            "actions/checkout" | "actions/configure-pages" | "actions/deploy-pages" => {}
            other => panic!("nothing stands in for {other}"),
        }
    }
    assert_deployed(terminal, uploaded, HOSTED);
}

#[test]
fn the_github_workflow_deploys_each_generator() {
    let zola = workflow_with(&manual_block("github-zola"), "public");
    let jekyll = workflow_with(&manual_block("github-jekyll"), "_site");
    for (terminal, workflow) in [
        (hugo(), manual_block("github")),
        (Terminal::in_site("zola"), zola),
        (Terminal::in_site("jekyll"), jekyll),
    ] {
        terminal.inspect(|terminal| deploy(terminal, &workflow));
    }
}

#[test]
fn the_first_release_to_npm_publishes_and_trusts_the_launcher_last() {
    let Some(terminal) = source_folder() else {
        return;
    };
    terminal.succeed(
        "node npm/stage.mjs launcher && node npm/stage.mjs binary aarch64-apple-darwin built
         npm pack ./launcher ./binary",
    );
    terminal.stand_in("gh", "true");
    terminal.stand_in("npm", "echo \"$1 $2 $3\"");
    let version = env!("CARGO_PKG_VERSION");
    let commands = manual_block("first-publish").replace("0.1.0", version);
    assert_eq!(
        terminal.succeed(&commands),
        format!(
            "login  \n\
             publish ./llmsgen-darwin-arm64-{version}.tgz --access\n\
             trust github @llmsgen/darwin-arm64\n\
             publish ./llmsgen-{version}.tgz --access\n\
             trust github llmsgen\n"
        )
    );
}
