use std::fs;

use super::*;

fn site(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

fn urlset(url: &str) -> Vec<u8> {
    format!("<urlset><url><loc>{url}</loc></url></urlset>").into()
}

fn index(paths: &[&str]) -> Vec<u8> {
    let entry = |path| format!("<sitemap><loc>https://a.test{path}</loc></sitemap>");
    let entries: String = paths.iter().map(entry).collect();
    format!("<sitemapindex>{entries}</sitemapindex>").into()
}

#[test]
fn reads_page_locs_however_written() {
    let xml = "\u{FEFF}<?xml version='1.0'?><s:urlset><!-- <s:loc>/no</s:loc> -->
        <s:url><s:loc>\n https:&#x2F;&#47;a.test/é?a&amp;b&copy=1 </s:loc><image:loc>/no</image:loc>
        <image:image><s:loc>/no</s:loc></image:image></s:url>
        <s:url><s:loc><![CDATA[/b&amp;c]]></s:loc></s:url><s:url><s:loc/></s:url></s:urlset>";
    let utf16: Vec<u8> = xml.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [xml.as_bytes(), &utf16] {
        let sitemap = read(site(&[("sitemap.xml", bytes)]).path(), &[], &[]);
        assert_eq!(sitemap.urls, ["https://a.test/é?a&b&copy=1", "/b&amp;c"]);
        assert_eq!(sitemap.problems, [""; 0]);
    }
}

#[test]
fn follows_indexes_and_robots_under_a_sub_path_without_looping() {
    let root = site(&[
        (
            "sitemap.xml",
            &index(&["/docs/en/sitemap.xml.gz", "/docs/a%20b.xml"]),
        ),
        ("en/sitemap.xml", &urlset("/docs/en/")),
        (
            "a b.xml",
            &index(&["/docs/sitemap.xml", "/docs/en/sitemap.xml"]),
        ),
        ("list.txt", b"https://a.test/docs/x\r\n"),
    ]);
    let sitemap = read(root.path(), &["https://a.test/docs/list.txt".into()], &[]);
    assert_eq!(sitemap.urls, ["https://a.test/docs/x", "/docs/en/"]);
    assert_eq!(sitemap.problems, [""; 0]);
}

#[test]
fn a_lost_part_does_not_pass_for_another_file() {
    for name in ["sitemap.xml", "sitemap_index.xml"] {
        let root = site(&[
            ("sitemap.xml", &urlset("/")),
            (name, &index(&["/en/sitemap.xml", "/fr/sitemap.xml"])),
            ("en/sitemap.xml", &urlset("/en/")),
        ]);
        let lost =
            format!("{name} names https://a.test/fr/sitemap.xml, which is not in the folder");
        assert_eq!(read(root.path(), &[], &[]).problems, [lost]);
    }
}

#[test]
fn says_why_a_sitemap_cannot_be_trusted() {
    let cut_short = b"<urlset><url><loc>/a</loc></url>";
    for (name, bytes, problem) in [
        ("sitemap.xml", &cut_short[..], "is damaged: it is cut short"),
        ("sitemap.xml", b"", "is damaged: it has no <urlset>"),
        (
            "sitemap.xml",
            b"<html>",
            "is damaged: it opens with <html>, not <urlset>",
        ),
        (
            "sitemap.xml.gz",
            b"\x1F\x8B",
            "cannot be read: unexpected end of file",
        ),
    ] {
        let sitemap = read(site(&[(name, bytes)]).path(), &[], &[]);
        assert_eq!(sitemap.problems, [format!("{name} {problem}")]);
    }
}

#[test]
fn reads_nothing_outside_the_folder() {
    let parent = site(&[
        ("out.xml", &urlset("/secret")),
        ("site/sitemap.xml", &index(&["/..%2Fout.xml"])),
    ]);
    let root = parent.path().join("site");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../out.xml", root.join("sitemap_index.xml")).unwrap();
    let sitemap = read(&root, &[], &[]);
    assert_eq!((sitemap.urls.len(), sitemap.problems.len()), (0, 1));
}
