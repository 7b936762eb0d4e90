use rayon::prelude::*;
use tempfile::{TempDir, tempdir};

use super::Change::*;
use super::*;

fn open(out: &TempDir) -> Store {
    Store::open(out.path(), false).unwrap()
}

/// One whole run: what each write did, and what was removed.
fn run(out: &TempDir, files: &[(&str, &str)]) -> (Vec<Change>, Vec<String>) {
    let store = open(out);
    let write = |(path, text): &(&str, &str)| store.write(path, text.as_bytes(), false).unwrap();
    (files.iter().map(write).collect(), store.finish().unwrap())
}

/// Ends a run as a kill does: the lock is freed and nothing is tidied.
fn kill(mut store: Store) {
    store.lock = None;
    std::mem::forget(store);
}

fn listing(out: &TempDir) -> Vec<String> {
    let entries = walkdir::WalkDir::new(out)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let name = |path: &Path| {
        path.strip_prefix(out)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    };
    entries.map(|entry| name(entry.unwrap().path())).collect()
}

fn read(out: &TempDir, path: &str) -> String {
    fs::read_to_string(out.path().join(path)).unwrap()
}

fn plant(out: &TempDir, path: &str, text: &str) {
    fs::write(out.path().join(path), text).unwrap();
}

#[test]
fn creates_updates_and_removes_its_own_files_and_folders() {
    let out = tempdir().unwrap();
    fs::create_dir(out.path().join("theirs")).unwrap();
    let first = [("llms.txt", "1"), ("a/b/c.md", "2"), ("theirs/d.md", "3")];
    assert_eq!(run(&out, &first), (vec![Created; 3], vec![]));
    let second = [("llms.txt", "new"), first[1]];
    assert_eq!(
        run(&out, &second),
        (vec![Updated, Unchanged], vec!["theirs/d.md".into()])
    );
    assert_eq!(read(&out, "llms.txt"), "new");
    assert_eq!(run(&out, &[]).1, ["a/b/c.md", "llms.txt"]);
    assert_eq!(listing(&out), ["theirs"]);
}

#[test]
fn the_manifest_has_a_fixed_form() {
    let out = tempdir().unwrap();
    run(&out, &[("a/b.md", "\r")]);
    let expected = r#"{"version":1,"files":{"a/b.md":"2d06800538d394c2"},"folders":["a"]}"#;
    assert_eq!(read(&out, MANIFEST).replace([' ', '\n'], ""), expected);
}

#[test]
fn a_rebuild_rewrites_nothing_even_after_git_changed_the_line_ends() {
    let out = tempdir().unwrap();
    run(&out, &[("a.md", "a\n")]);
    let manifest = read(&out, MANIFEST).replace('\n', "\r\n");
    plant(&out, MANIFEST, &manifest);
    plant(&out, "a.md", "a\r\n");
    assert_eq!(run(&out, &[("a.md", "a\n")]).0, [Unchanged]);
    assert_eq!(
        (read(&out, "a.md"), read(&out, MANIFEST)),
        ("a\r\n".into(), manifest)
    );
    assert_eq!(run(&out, &[("a.md", "b\n")]).0, [Updated]);
}

#[test]
fn foreign_and_edited_files_stay_unless_forced() {
    let out = tempdir().unwrap();
    run(&out, &[("edited.md", "ours")]);
    plant(&out, "edited.md", "mine");
    plant(&out, "llms.txt", "mine");
    plant(&out, "same.md", "ours");
    let files = [("llms.txt", "ours"), ("same.md", "ours")];
    assert_eq!(run(&out, &files), (vec![Kept, Unchanged], vec![]));
    assert_eq!(
        [read(&out, "edited.md"), read(&out, "llms.txt")],
        ["mine"; 2]
    );

    let store = open(&out);
    let owners = ["llms.txt", "same.md", "no/such.md"].map(|path| store.owner(path));
    assert_eq!(owners, [Owner::Foreign, Owner::Ours, Owner::Absent]);
    assert_eq!(store.write("llms.txt", b"ours", true).unwrap(), Updated);
    assert_eq!(read(&out, "llms.txt"), "ours");
}

#[test]
fn a_dry_run_tells_the_same_and_touches_nothing() {
    let out = tempdir().unwrap();
    run(&out, &[("a.md", "1"), ("old.md", "1")]);
    let store = Store::open(out.path(), true).unwrap();
    assert_eq!(store.write("a.md", b"2", false).unwrap(), Updated);
    assert_eq!(
        store
            .stream("new/llms-full.txt")
            .unwrap()
            .finish(false)
            .unwrap(),
        Created
    );
    assert_eq!(store.finish().unwrap(), ["old.md"]);
    let store = Store::open(&out.path().join("missing"), true).unwrap();
    assert_eq!(store.write("a.md", b"2", false).unwrap(), Created);
    store.finish().unwrap();
    assert_eq!(listing(&out), [MANIFEST, "a.md", "old.md"]);
    assert_eq!(read(&out, "a.md"), "1");
}

#[test]
fn a_stream_is_a_write_in_pieces() {
    let out = tempdir().unwrap();
    for (end, change, text) in [
        ("b", Created, "ab"),
        ("b", Unchanged, "ab"),
        ("c", Updated, "ac"),
    ] {
        let store = open(&out);
        let mut stream = store.stream("llms-full.txt").unwrap();
        stream.push(b"a").unwrap();
        stream.push(end.as_bytes()).unwrap();
        assert_eq!(stream.finish(false).unwrap(), change);
        drop(store.stream("dropped/llms-full.txt").unwrap());
        store.finish().unwrap();
        assert_eq!(read(&out, "llms-full.txt"), text);
        assert_eq!(listing(&out), [MANIFEST, "llms-full.txt"]);
    }
}

#[test]
fn a_run_after_killed_ones_ends_as_a_clean_run_does() {
    let (clean, out) = (tempdir().unwrap(), tempdir().unwrap());
    let files = [("llms.txt", "last"), ("a/b.md", "last")];
    run(&clean, &files);
    run(&out, &[("llms.txt", "first")]);
    for text in [b"second", b"third!"] {
        let store = open(&out);
        for path in ["llms.txt", "a/b.md", "gone/c.md"] {
            assert_ne!(store.write(path, text, false).unwrap(), Kept);
        }
        std::mem::forget(store.stream("fr/llms-full.txt").unwrap());
        kill(store);
        let cut_short = read(&out, ".llmsgen-journal") + "\n{\"file\":[\"a";
        plant(&out, ".llmsgen-journal", &cut_short);
    }
    assert_eq!(
        run(&out, &files),
        (vec![Updated; 2], vec!["gone/c.md".into()])
    );
    assert_eq!(listing(&out), listing(&clean));
    assert_eq!(read(&out, MANIFEST), read(&clean, MANIFEST));
}

#[test]
fn a_kill_does_not_make_a_users_file_ours() {
    let out = tempdir().unwrap();
    let store = open(&out);
    store.write("llms.txt", b"ours", false).unwrap();
    kill(store);
    plant(&out, "llms.txt", "mine");
    assert_eq!(run(&out, &[("llms.txt", "ours")]), (vec![Kept], vec![]));
    assert_eq!(listing(&out), ["llms.txt"]);
}

#[test]
fn a_failed_run_removes_nothing_and_forgets_nothing() {
    let out = tempdir().unwrap();
    run(&out, &[("a.md", "1")]);
    open(&out).write("b.md", b"2", false).unwrap();
    assert_eq!(listing(&out), [MANIFEST, "a.md", "b.md"]);
    assert_eq!(run(&out, &[]).1, ["a.md", "b.md"]);
}

#[test]
fn a_bad_manifest_removes_nothing() {
    let parent = tempdir().unwrap();
    let out = TempDir::new_in(&parent).unwrap();
    plant(&parent, "a.md", "");
    plant(&out, "index.html", "");
    fs::create_dir(out.path().join("empty")).unwrap();
    let hash = Hash::of(b"");
    let outside = parent.path().join("a.md").display().to_string();
    let hostile = serde_json::json!({
        "version": 1,
        "files": { "../a.md": hash, outside: hash, "index.html": hash },
        "folders": ["empty", ".."],
    });
    for manifest in [&hostile.to_string(), "{\"version\": 1, \"fil", "[]", ""] {
        plant(&out, MANIFEST, manifest);
        let store = open(&out);
        assert_eq!(store.warnings().len(), 1);
        assert!(store.write("../a.md", b"x", true).is_err());
        assert_eq!(store.finish().unwrap(), [""; 0]);
        assert_eq!(listing(&out), ["empty", "index.html"]);
        assert_eq!(read(&parent, "a.md"), "");
    }
    plant(&out, MANIFEST, "{\"version\": 2}");
    let error = Store::open(out.path(), false).err().unwrap();
    assert!(error.to_string().contains("Upgrade llmsgen"));
}

#[test]
fn runs_take_turns_and_threads_share_one() {
    let out = tempdir().unwrap();
    let pool = || {
        rayon::ThreadPoolBuilder::new()
            .num_threads(4)
            .build()
            .unwrap()
    };
    let build = |name: &str| {
        let store = open(&out);
        let write = |n| {
            store
                .write(&format!("{}/x/{name}{n}.md", n % 7), b"text", false)
                .unwrap()
        };
        assert!(pool().install(|| (0..100).into_par_iter().all(|n| write(n) == Created)));
        store.finish().unwrap().len()
    };
    let removed = std::thread::scope(|scope| {
        let other = scope.spawn(|| build("a"));
        build("b") + other.join().unwrap()
    });
    assert_eq!((removed, run(&out, &[]).1.len()), (100, 100));
    assert_eq!(listing(&out), [""; 0]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn never_goes_through_a_symlink() {
        let (out, outside) = (tempdir().unwrap(), tempdir().unwrap());
        run(&out, &[("away/a.md", "kept")]);
        fs::remove_dir_all(out.path().join("away")).unwrap();
        plant(&outside, "a.md", "kept");
        symlink(&outside, out.path().join("away")).unwrap();
        for name in ["llms.txt", ".llmsgen-journal"] {
            symlink(outside.path().join("a.md"), out.path().join(name)).unwrap();
        }
        let store = open(&out);
        for path in ["llms.txt", "away/b.md", "away/new/c.md"] {
            assert_eq!(store.write(path, b"x", false).unwrap(), Kept);
            assert_eq!(store.stream(path).unwrap().finish(false).unwrap(), Kept);
        }
        assert!(store.write("away/new/c.md", b"x", true).is_err());
        assert_eq!(store.write("llms.txt", b"x", true).unwrap(), Updated);
        assert_eq!(store.finish().unwrap(), [""; 0]);
        assert_eq!(listing(&outside), ["a.md"]);
        assert_eq!(read(&outside, "a.md"), "kept");
    }

    #[test]
    fn an_old_name_for_a_live_file_is_not_removed() {
        let out = tempdir().unwrap();
        run(&out, &[("latest/a.md", "1")]);
        fs::rename(out.path().join("latest"), out.path().join("v1")).unwrap();
        symlink("v1", out.path().join("latest")).unwrap();
        assert_eq!(run(&out, &[("v1/a.md", "1")]), (vec![Unchanged], vec![]));
        assert_eq!(read(&out, "v1/a.md"), "1");
    }

    #[test]
    fn replacing_a_page_keeps_its_permissions_and_clears_an_abandoned_draft() {
        let out = tempdir().unwrap();
        let page = out.path().join("a.html");
        plant(&out, "a.html", "old");
        fs::set_permissions(&page, fs::Permissions::from_mode(0o440)).unwrap();
        std::mem::forget(TemporaryFile::create(&page).unwrap());
        replace_atomically(&page, b"new").unwrap();
        assert_eq!(
            fs::metadata(&page).unwrap().permissions().mode() & 0o777,
            0o440
        );
        assert_eq!(
            (read(&out, "a.html"), listing(&out)),
            ("new".into(), vec!["a.html".into()])
        );
    }
}
