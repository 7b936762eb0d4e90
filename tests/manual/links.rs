//! The links between the manual's pages.

use pulldown_cmark::{Event, Parser, Tag};

use crate::common::manual::pages;

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words
        .replace(' ', "-")
        .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

#[test]
fn each_link_within_the_manual_arrives() {
    let mut dead = Vec::new();
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, fragment) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let arrives = std::fs::read(target).is_ok_and(|bytes| {
                let text = String::from_utf8_lossy(&bytes);
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                fragment.is_empty() || headings.any(|heading| anchor(heading) == fragment)
            });
            if !arrives && !file.contains("://") {
                dead.push(format!("{dest_url} in {}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}
