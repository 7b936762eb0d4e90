//! Runs each code block of the manual, or finds what else does.

use std::path::Path;

use crate::common::manual::{Block, TOP, manual_block, sections};
use crate::terminal::Terminal;

/// The blocks that nothing can run in CI. docs/testing.md tells the reader so.
const UNTESTED: [&str; 2] = ["fuzz", "zola-tags"];

/// `None` if the block is ours to run. Otherwise, whether what its fence names does run it.
fn is_run_elsewhere(block: &Block) -> Option<bool> {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap_or_default();
    if let Some(name) = block.get("test") {
        let call = format!("manual_block(\"{name}\")");
        let tests = walkdir::WalkDir::new(Path::new(TOP).join("tests"));
        let mut files = tests.into_iter().flatten();
        return Some(files.any(|file| read(file.path()).contains(&call)));
    }
    if block.get("ci").is_some() {
        let script = read(&Path::new(TOP).join(".ci/run"));
        return Some(block.text.lines().all(|line| {
            let command = format!("{} ", line.split(" #").next().unwrap().trim());
            (script.lines()).any(|run| format!("{run} ").starts_with(&command))
        }));
    }
    if block.language() == "rust" {
        let page = block.place.split(':').next().unwrap();
        let doc_test = format!("#[doc = include_str!(\"../docs/{page}\")]");
        return Some(read(&Path::new(TOP).join("src/lib.rs")).contains(&doc_test));
    }
    block.get("untested").map(|name| UNTESTED.contains(&name))
}

fn run(block: &Block, is_last: bool, terminal: &Terminal) -> Result<(), String> {
    match (block.language(), block.get("file")) {
        ("console", None) => terminal.replay(&block.text),
        ("sh", None) => {
            (block.text.lines()).try_for_each(|line| terminal.replay(&format!("$ {line}\n...")))
        }
        ("toml", None) => {
            terminal.save("llms.toml", &block.text);
            match is_last {
                true => terminal.replay("$ llmsgen build --strict -q"),
                false => Ok(()),
            }
        }
        (_, Some(file)) if !is_last => {
            terminal.save(file, &block.text);
            Ok(())
        }
        _ => Err("nothing runs this block. See docs/testing.md".into()),
    }
}

fn follow(section: &[Block]) -> Result<(), String> {
    let mut current = None;
    for (at, block) in section.iter().enumerate() {
        let outcome = match is_run_elsewhere(block) {
            Some(true) => Ok(()),
            Some(false) => Err(format!("what `{}` names does not run it", block.info)),
            None => {
                if current.is_none() || block.get("site").is_some() {
                    current = Some(Terminal::in_site(block.get("site").unwrap_or("kiln")));
                }
                let terminal = current.iter().flatten().next();
                terminal.map_or(Ok(()), |it| run(block, at + 1 == section.len(), it))
            }
        };
        outcome.map_err(|fault| format!("{}: {fault}", block.place))?;
    }
    Ok(())
}

#[test]
fn every_block_runs_and_prints_what_the_manual_shows() {
    let sections = sections();
    assert!(sections.iter().flatten().count() > 50);
    let faults = Vec::from_iter(sections.iter().filter_map(|it| follow(it).err()));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_block_that_nothing_runs_is_a_fault() {
    for info in [
        "",
        "bash",
        "yaml",
        "rust",
        "sh ci",
        "sh test=nobody",
        "sh untested=new",
        "sh file=unused.sh",
    ] {
        let block = Block {
            place: "guide.md:1".into(),
            info: info.into(),
            text: "llmsgen --version\n".into(),
        };
        assert!(follow(&[block]).is_err(), "{info}");
    }
}

#[test]
fn the_example_site_gives_the_index_that_the_readme_shows() {
    let terminal = Terminal::in_site("kiln").unwrap();
    let index = terminal.succeed("llmsgen build --stdout -q");
    assert_eq!(index, manual_block("index"));
}

#[test]
fn the_headers_for_nginx_are_those_that_its_rules_ask_for() {
    let terminal = Terminal::in_site("kiln").unwrap();
    let rules = terminal.succeed("llmsgen host nginx-location -q");
    let comments = rules.lines().filter_map(|line| line.strip_prefix("#     "));
    let headers = manual_block("nginx-headers");
    assert_eq!(Vec::from_iter(comments), Vec::from_iter(headers.lines()));
}
