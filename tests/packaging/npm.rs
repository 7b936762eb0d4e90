//! The npm packages, packed and then installed where there is no Rust.

use std::process::Command;

use crate::common::manual::manual_block;
use crate::common::{BASE, Run, Site, page};
use crate::{BINARY, PROJECT, VERSION, path_of_only};

struct Project {
    site: Site,
    path: String,
}

impl Project {
    /// `packages` are among `launcher`, `binary` and `lone`, a launcher for this platform alone.
    fn with(packages: &[&str]) -> Option<Self> {
        let site = Site::with_pages(&["a.html"]);
        let path = path_of_only(&site, "node npm npx sh")?;
        let project = Self { site, path };
        let target = format!(
            "require('{PROJECT}/npm/platforms.json')[process.platform + '-' + process.arch]"
        );
        let target = project.succeed("node", &["-p", &target]);
        let stage = format!("{PROJECT}/npm/stage.mjs");
        project.succeed("node", &[&stage, "launcher"]);
        project.succeed("node", &[&stage, "lone", target.trim()]);
        project.succeed("node", &[&stage, "binary", target.trim(), BINARY]);
        project.site.add("../package.json", "{}");
        let mut install = vec!["install".to_owned()];
        for package in packages {
            let tarball = project.succeed("npm", &["pack", &format!("./{package}")]);
            install.push(format!("./{}", tarball.trim()));
        }
        for staged in ["launcher", "lone", "binary"] {
            std::fs::remove_dir_all(project.site.root().join(staged)).unwrap();
        }
        Run::of(project.command("npm").args(install)).ends(0, &[]);
        Some(project)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.site.root()).env_clear();
        command.env("HOME", self.site.root()).envs([
            ("PATH", self.path.as_str()),
            ("npm_config_offline", "true"),
            ("npm_config_audit", "false"),
            ("npm_config_update_notifier", "false"),
        ]);
        command
    }

    fn run(&self, program: &str, args: &[&str]) -> Run {
        Run::of(self.command(program).args(args))
    }

    #[track_caller]
    fn succeed(&self, program: &str, args: &[&str]) -> String {
        self.run(program, args).ends(0, &[]).stdout.clone()
    }
}

const LAUNCHER: &str = "node_modules/.bin/llmsgen";

#[test]
fn the_installed_packages_build_a_site_and_pass_everything_through() {
    let Some(project) = Project::with(&["launcher", "binary"]) else {
        return;
    };
    let site = &project.site;
    let version = project.succeed("npx", &["llmsgen", "--version"]);
    assert_eq!(version, format!("llmsgen {VERSION}\n"));
    let manifest = site.read("../node_modules/llmsgen/package.json");
    assert!(
        manifest.contains(&format!("\"version\": \"{VERSION}\""))
            && !manifest.contains("scripts\"")
    );

    let run = project.run("npx", &["llmsgen", "build", "public", "--base-url", BASE]);
    assert_eq!(site.listing(run, BASE).sorted(), ["", "a.html"]);
    project
        .run("node", &[LAUNCHER, "build", "a b$c*"])
        .ends(1, &["a b$c*: there is no such folder"]);
    project
        .run("node", &[LAUNCHER, "build", "--no-such-flag"])
        .ends(2, &[]);

    let line = manual_block("postbuild");
    site.add(
        "../package.json",
        format!("{{\"scripts\": {{\"build\": \"true\", {line}}}}}"),
    );
    site.add("../dist/index.html", page("Pots").canonical(BASE));
    project.succeed("npm", &["run", "build"]);
    assert!(site.has("../dist/index.md"));

    #[cfg(feature = "preview")]
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        assert_eq!(signal_that_ends_preview(&project, name), Some(number));
    }
}

/// Signals the launcher alone, and sees that the binary ends too.
#[cfg(feature = "preview")]
fn signal_that_ends_preview(project: &Project, signal: &str) -> Option<i32> {
    use std::io::BufRead;
    use std::os::unix::process::ExitStatusExt;

    let mut command = project.command("node");
    command.args([
        LAUNCHER,
        "preview",
        "public",
        "-q",
        "--port",
        "0",
        "--base-url",
        BASE,
    ]);
    let mut launcher = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufReader::new(launcher.stdout.take().unwrap()).lines();
    let url = lines.next().unwrap().unwrap();
    let address = url.split('/').nth(2).unwrap();
    assert!(std::net::TcpStream::connect(address).is_ok());
    project.succeed("sh", &["-c", &format!("kill -{signal} {}", launcher.id())]);
    let status = launcher.wait().unwrap();
    assert!(std::net::TcpStream::connect(address).is_err());
    status.signal()
}

#[test]
fn packages_made_by_hand_install_from_a_lock_file() {
    if let Some(project) = Project::with(&["lone", "binary"]) {
        project.succeed("npm", &["ci"]);
        assert!(
            project
                .succeed("node", &[LAUNCHER, "--version"])
                .contains(VERSION)
        );
    }
}

#[test]
fn a_missing_binary_and_an_unknown_platform_are_explained() {
    let Some(project) = Project::with(&["launcher"]) else {
        return;
    };
    project
        .run("node", &[LAUNCHER])
        .ends(1, &["@llmsgen/", "--omit=optional"]);
    let elsewhere = "Object.defineProperty(process, 'platform', { value: 'aix' })";
    project.site.add("../aix.cjs", elsewhere);
    project
        .run("node", &["-r", "./aix.cjs", LAUNCHER])
        .ends(1, &["no binary for aix-", "linux-x64", "cargo install"]);
}
