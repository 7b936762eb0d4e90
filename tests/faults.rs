//! Odd files, failing disks and interrupted runs. Each ends in a right result or a clear error,
//! with the user's files untouched and nothing changed outside the output folder.
#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{BASE, Run, Site, page};
use llmsgen::{Config, Plan};

const BUILD: [&str; 6] = [
    "build",
    "public",
    "--base-url",
    BASE,
    "--markdown",
    "--full",
];
const MANIFEST: &str = ".llmsgen-manifest.json";
const JOURNAL: &str = ".llmsgen-journal";

/// Each path under a folder, with a file's bytes or a symlink's target.
type Snapshot = BTreeMap<PathBuf, String>;

fn snapshot(folder: &Path) -> Snapshot {
    let describe = |entry: walkdir::Result<walkdir::DirEntry>| {
        let entry = entry.unwrap();
        let content = match entry.file_type().is_file() {
            true => fs::read(entry.path()).unwrap().escape_ascii().to_string(),
            false => format!("{:?}", fs::read_link(entry.path()).ok()),
        };
        let path = entry.path().strip_prefix(folder).unwrap();
        (path.to_owned(), content)
    };
    let entries = walkdir::WalkDir::new(folder).into_iter();
    entries.map(describe).collect()
}

/// The paths that were added, changed or removed.
fn differences(before: &Snapshot, after: &Snapshot) -> Vec<PathBuf> {
    let changed = before
        .keys()
        .filter(|path| before.get(*path) != after.get(*path));
    let added = after.keys().filter(|path| !before.contains_key(*path));
    changed.chain(added).cloned().collect()
}

#[track_caller]
fn assert_same(expected: &Snapshot, site: &Site) {
    let differing = differences(expected, &snapshot(site.root()));
    assert!(differing.is_empty(), "{differing:?}");
}

/// Runs `act`, which may only add files, and only in the site's folder.
#[track_caller]
fn only_adding<T>(site: &Site, act: impl FnOnce() -> T) -> T {
    let before = snapshot(site.root());
    let result = act();
    for path in differences(&before, &snapshot(site.root())) {
        let is_allowed = path.starts_with("public") && !before.contains_key(&path);
        assert!(is_allowed, "{path:?} was touched");
        assert!(path.extension() != Some("tmp".as_ref()), "{path:?} is left");
    }
    result
}

#[track_caller]
fn build(site: &Site) -> Run {
    only_adding(site, || site.run(&BUILD))
}

fn small_site() -> Site {
    Site::with_pages(&["a.html", "guide/b.html"])
}

#[track_caller]
fn assert_lists_the_small_site(site: &Site, run: Run) {
    let listing = site.listing(run, BASE);
    assert_eq!(listing.sorted(), ["a.md", "guide/b.md", "index.md"]);
}

fn larger_site() -> Site {
    let names: Vec<String> = (0..40)
        .map(|n| format!("part{}/p{n}.html", n % 4))
        .collect();
    Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn run_tool(tool: &str, args: &[&Path]) {
    assert!(Command::new(tool).args(args).status().unwrap().success());
}

/// Builds while `path` has `mode`. Root, whom no mode stops, hands the site to another user.
fn build_with_mode(site: &Site, path: &str, mode: u32) -> Run {
    const NOBODY: u32 = 65534;
    // That user may have no way into the folder that holds the binary.
    let tools = tempfile::tempdir().unwrap();
    set_mode(tools.path(), 0o755);
    let binary = tools.path().join("llmsgen");
    run_tool("cp", &[env!("CARGO_BIN_EXE_llmsgen").as_ref(), &binary]);
    let mut command = Command::new(&binary);
    command.args(BUILD).current_dir(site.root()).env_clear();
    if binary.metadata().unwrap().uid() == 0 {
        for path in snapshot(site.root()).keys() {
            std::os::unix::fs::lchown(site.root().join(path), Some(NOBODY), None).unwrap();
        }
        command.uid(NOBODY).gid(NOBODY);
    }
    let path = site.public().join(path);
    only_adding(site, || {
        set_mode(&path, mode);
        let run = Run::of(&mut command);
        set_mode(&path, 0o755);
        run
    })
}

#[test]
fn binary_and_empty_pages_are_left_out() {
    let site = small_site();
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..5000).map(|_| random.u8(..)).collect();
    site.add_bytes("image.html", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .add_bytes("noise.html", &noise)
        .add_bytes("zeros.html", &[0; 4096])
        .add("empty.html", "");
    let links = ["a.html", "guide/b.html", "image.html", "empty.html"];
    site.add("index.html", page("Pots").links(&links));
    let run = build(&site);
    run.ends(0, &["binary data", "image.html"]);
    assert_lists_the_small_site(&site, run);
}

#[test]
fn a_fifo_is_never_opened() {
    let site = small_site();
    for name in ["pipe.html", "sitemap.xml", "CNAME", MANIFEST, JOURNAL] {
        run_tool("mkfifo", &[&site.public().join(name)]);
    }
    let run = site.run(&BUILD);
    run.ends(0, &["Skipped pipes", "pipe.html"]);
    assert_lists_the_small_site(&site, run);

    for name in ["llms.txt", "llms-full.txt", "a.md"] {
        let site = small_site();
        run_tool("mkfifo", &[&site.public().join(name)]);
        build(&site).ends(1, &[name, "not written by llmsgen"]);
    }
}

#[test]
fn an_unreadable_page_or_folder_is_skipped_with_a_warning() {
    for (path, warning) in [("old/c.html", "permission denied"), ("old", "folders")] {
        let site = small_site();
        site.add("old/c.html", page("Cones"));
        let run = build_with_mode(&site, path, 0o000);
        run.ends(0, &[path, warning]);
        assert_lists_the_small_site(&site, run);
    }
}

#[test]
fn a_robots_txt_that_cannot_be_read_stops_the_run() {
    let site = small_site();
    site.add("robots.txt", "User-agent: *\nDisallow: /guide/");
    build_with_mode(&site, "robots.txt", 0o000).ends(1, &["robots.txt", "--no-robots"]);

    let robots = site.public().join("robots.txt");
    fs::remove_file(&robots).unwrap();
    symlink("../moved/robots.txt", &robots).unwrap();
    build(&site).ends(1, &["robots.txt", "--no-robots"]);

    fs::remove_file(&robots).unwrap();
    run_tool("mkfifo", &[&robots]);
    build(&site).ends(1, &["robots.txt", "--no-robots"]);
    assert!(!site.has("llms.txt"));
}

#[test]
fn a_page_that_vanishes_mid_run_leaves_no_link_to_its_copy() {
    for step in ["Reading", "Writing"] {
        let site = larger_site();
        let mut config = Config::default();
        (config.dir, config.base_url) = (Some(site.public()), Some(BASE.into()));
        (config.markdown, config.full, config.threads) = (true, true, Some(1));
        let remove = |progress: llmsgen::Progress| {
            if progress.step == step {
                let _ = fs::remove_file(site.public().join("part3/p39.html"));
            }
        };
        let mut plan = Plan::with_progress(&config, remove).unwrap();
        // This uses up the text that was kept from the first read, as a large site would.
        plan.write().unwrap();
        plan.write_with_progress(remove).unwrap();
        let warnings = plan.warnings();
        let lost = warnings.iter().find(|warning| warning.code == "unreadable");
        assert_eq!(lost.unwrap().files, ["part3/p39.html"], "{step}");
        for (path, content) in snapshot(site.root()) {
            assert!(!content.contains("p39.md"), "{step}: {path:?}");
        }
        assert!(site.read("llms.txt").contains("p38.md"));
    }
}

/// Other systems' disks refuse such names.
#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_skipped_with_a_warning() {
    use std::os::unix::ffi::OsStrExt;

    let site = small_site();
    for name in [&b"caf\xe9.html"[..], b"caf\xe9/menu.html"] {
        let path = site.public().join(std::ffi::OsStr::from_bytes(name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, page("Café").to_string()).unwrap();
    }
    let run = build(&site);
    run.ends(0, &["not UTF-8", "caf"]);
    assert_lists_the_small_site(&site, run);
}

/// Other systems' disks hold only one of the two.
#[cfg(target_os = "linux")]
#[test]
fn pages_whose_names_differ_only_in_case_each_get_their_own_copy() {
    let site = Site::new();
    site.add(
        "index.html",
        page("Pots").links(&["Kiln.html", "kiln.html"]),
    )
    .add("Kiln.html", page("The type"))
    .add("kiln.html", page("The function"));
    let listing = site.listing(build(&site), BASE);
    assert_eq!(listing.sorted().len(), 3);
    for link in &listing.links {
        let heading = format!("# {}\n", link.title);
        assert!(link.path == "index.md" || site.read(&link.path).starts_with(&heading));
    }
}

#[test]
fn a_read_only_folder_is_a_clear_error() {
    for folder in ["", "guide"] {
        let site = small_site();
        build_with_mode(&site, folder, 0o555).ends(1, &["cannot write", "ermission denied"]);
        assert!(!site.has("llms.txt") && !site.has(JOURNAL));
    }
    let site = small_site();
    site.build(&["--markdown"]);
    let without_full = snapshot(site.root());
    build_with_mode(&site, "", 0o555).ends(1, &["llms-full.txt", "cannot write"]);
    assert_same(&without_full, &site);
}

#[test]
fn a_full_disk_keeps_the_old_index_and_the_next_run_recovers() {
    let edit = |site: &Site| _ = site.add("part0/p0.html", page("Raku"));
    let clean = larger_site();
    edit(&clean);
    build(&clean).ends(0, &[]);
    // A limit on the size of files fails writes as a full disk does, and needs no privilege.
    for blocks in [0, 1, 2, 8] {
        let site = larger_site();
        build(&site).ends(0, &[]);
        edit(&site);
        let before = ["llms.txt", "llms-full.txt"].map(|name| site.read(name));
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_llmsgen")]);
        command.args(BUILD).current_dir(site.root()).env_clear();
        Run::of(&mut command).ends(1, &["cannot write"]);
        assert_eq!(
            before,
            ["llms.txt", "llms-full.txt"].map(|name| site.read(name))
        );
        site.run(&BUILD).ends(0, &[]);
        assert_same(&snapshot(clean.root()), &site);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let site = small_site();
    let mut command = site.command(&["build", "public", "--base-url", BASE, "--stdout"]);
    command.stdout(fs::File::options().write(true).open("/dev/full").unwrap());
    Run::of(&mut command).ends(1, &["No space left"]);
}

#[test]
fn closed_pipes_change_neither_the_files_nor_the_exit_code() {
    let (site, clean) = (small_site(), small_site());
    build(&clean).ends(0, &[]);
    for (args, code) in [
        (&["build", "public", "--base-url", BASE, "--stdout"][..], 0),
        (&[&BUILD[..], &["-v", "--format", "json"]].concat(), 0),
        (&["check", "public", "--format", "github"], 0),
        (&["explain", "a.html", "--base-url", BASE], 0),
        (&["completions", "bash"], 0),
        (&["--help"], 0),
        (&["build", "missing"], 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = site.command(args);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(code), "{args:?}");
    }
    assert_same(&snapshot(clean.root()), &site);
}

#[test]
fn a_damaged_manifest_is_reported_and_made_anew() {
    let site = small_site();
    build(&site).ends(0, &[]);
    let (clean, manifest) = (snapshot(site.root()), site.read(MANIFEST));
    let nested = "[".repeat(100_000);
    for damage in ["", "\0\0", "[]", &manifest[..manifest.len() / 2], &nested] {
        site.add(MANIFEST, damage);
        site.run(&BUILD).ends(0, &[MANIFEST, "damaged"]);
        assert_same(&clean, &site);
    }
    site.add(MANIFEST, r#"{"version": 2}"#);
    build(&site).ends(1, &[MANIFEST, "a newer llmsgen"]);
}

#[test]
fn a_manifest_or_journal_that_names_other_files_removes_none_of_them() {
    for command in [&BUILD[..], &["clean", "public"]] {
        let site = small_site();
        build(&site).ends(0, &[]);
        // With the hash of a real copy, only its path tells that a file is not ours.
        let mut manifest: serde_json::Value = serde_json::from_str(&site.read(MANIFEST)).unwrap();
        let (copy, hash) = (site.read("a.md"), manifest["files"]["a.md"].clone());
        site.add("../notes/n.md", &copy).add("data.json", &copy);
        fs::create_dir(site.root().join("empty")).unwrap();
        symlink("../notes", site.public().join("notes")).unwrap();
        let absolute = site.root().join("notes/n.md").display().to_string();
        let mut journal = String::from("{\"folder\":\"../empty\"}\n");
        for path in [
            "../notes/n.md",
            "guide/../../notes/n.md",
            "notes/n.md",
            "../empty/n.md",
            "data.json",
            &absolute,
        ] {
            manifest["files"][path] = hash.clone();
            journal += &format!("{}\n", serde_json::json!({ "file": [path, hash] }));
        }
        manifest["folders"] = serde_json::json!(["../empty", "notes"]);
        site.add(MANIFEST, manifest).add(JOURNAL, journal);
        site.run(command).ends(0, &["never writes"]);
        assert_eq!(
            [site.read("notes/n.md"), site.read("data.json")],
            [&*copy; 2]
        );
        assert!(site.has("../empty"));
    }
}

#[test]
fn a_symlink_where_an_output_belongs_is_never_written_through() {
    for name in ["llms.txt", "llms-full.txt", "a.md", MANIFEST, JOURNAL] {
        for target in ["../mine.txt", "../missing.txt"] {
            let site = small_site();
            site.add("../mine.txt", "Mine");
            symlink(target, site.public().join(name)).unwrap();
            // A page's own Markdown may be published as a symlink.
            let is_published = (name, target) == ("a.md", "../mine.txt");
            match is_published || name.starts_with('.') {
                true => site.run(&BUILD).ends(0, &[]),
                false => build(&site).ends(1, &[name, "--force"]),
            };
            let forced = site.run(&[&BUILD[..], &["--force"]].concat());
            assert_lists_the_small_site(&site, forced);
            assert_eq!(
                site.public().join(name).is_symlink(),
                is_published,
                "{name}"
            );
            assert_eq!(site.read("../mine.txt"), "Mine");
            assert!(!site.has("../missing.txt"));
        }
    }
}

#[test]
fn a_symlinked_folder_does_not_lead_writes_out_of_the_output_folder() {
    let site = small_site();
    site.add("../mine/notes.md", "Mine").add("../out/.keep", "");
    symlink("../mine", site.root().join("out/guide")).unwrap();
    let before = snapshot(&site.root().join("mine"));
    site.try_build(&["--markdown", "--out", "out", "--force"])
        .ends(1, &["guide/b.md"]);
    assert_eq!(snapshot(&site.root().join("mine")), before);
}

#[test]
fn runs_at_once_end_as_one_run_does() {
    let args = [&BUILD[..], &["--inject", "-q"]].concat();
    let (site, clean) = (larger_site(), larger_site());
    clean.run(&args).ends(0, &[]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| _ = site.run(&args).ends(0, &[]));
        }
    });
    assert_same(&snapshot(clean.root()), &site);
}

#[test]
fn a_kill_at_any_moment_leaves_whole_files_and_the_next_run_recovers() {
    for flags in [&["--inject"][..], &["--out", "out"]] {
        let args = [&BUILD[..], flags].concat();
        let clean = larger_site();
        let fresh = snapshot(clean.root());
        clean.run(&args).ends(0, &[]);
        let done = snapshot(clean.root());
        let is_done = |site: &Site, path: &Path| match fs::read(site.root().join(path)) {
            Ok(bytes) => bytes.escape_ascii().to_string() == done[path],
            Err(_) => false,
        };
        // The kill comes as soon as one more file is seen, so at each stage of the writing in turn.
        for awaited in differences(&fresh, &done).iter().step_by(5) {
            let site = larger_site();
            let mut child = site.command(&args).stderr(Stdio::null()).spawn().unwrap();
            while !is_done(&site, awaited) && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            child.kill().unwrap();
            child.wait().unwrap();
            for (path, content) in snapshot(site.root()) {
                let is_whole = [&fresh, &done].map(|state| state.get(&path) == Some(&content));
                let is_scratch = path.to_string_lossy().contains(".llmsgen-");
                assert!(is_whole.contains(&true) || is_scratch, "{path:?}");
            }
            site.run(&args).ends(0, &[]);
            assert_same(&done, &site);
        }
    }
}
