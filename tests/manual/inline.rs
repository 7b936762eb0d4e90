//! The commands that the manual names inside its sentences and tables.

use pulldown_cmark::{Event, Parser};

use crate::common::manual::pages;
use crate::terminal::Terminal;

/// Most lack a site or hold a placeholder, so they are compared with `--help`. Those for hosts run.
#[test]
fn each_inline_command_and_its_flags_exist() {
    let terminal = Terminal::in_site("kiln").unwrap();
    terminal.succeed("mkdir -p netlify/edge-functions");
    let mut commands = Vec::new();
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
            if let Event::Code(code) = event {
                commands.extend(code.strip_prefix("llmsgen ").map(str::to_owned));
            }
        }
    }
    commands.retain(|command| !command.starts_with("COMMAND"));
    commands.sort();
    commands.dedup();
    assert!(commands.len() > 20, "{commands:?}");
    for command in commands {
        let words = Vec::from_iter(command.split(' '));
        let help = terminal.succeed(&format!("llmsgen {} --help", words[0]));
        for flag in words.iter().filter(|word| word.starts_with("--")) {
            assert!(help.split([' ', '[']).any(|it| it == *flag), "{command}");
        }
        if matches!(words[..], ["host", name, ..] if name != "NAME") {
            terminal.succeed(&format!("llmsgen {command}"));
        }
    }
}
