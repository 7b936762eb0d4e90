//! Flags, printing and exit codes. Uses only the library's public API.

mod args;
mod build;
mod explain;
mod init;
mod summary;
mod terminal;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};
use llmsgen::ErrorKind;

use args::{CleanArgs, Cli, Command};
use terminal::Terminal;

const FAILED_JOB: u8 = 1;
const BAD_USAGE: u8 = 2;

pub fn run() -> ExitCode {
    let matches = args::with_switches(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match &cli.command {
        Command::Build(args) => build::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Init(args) => init::run(args),
        Command::Clean(args) => clean(args),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    terminal::to_stderr(&format!("error: {error:#}"));
    let is_usage = error
        .downcast_ref::<llmsgen::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::Config);
    ExitCode::from(if is_usage { BAD_USAGE } else { FAILED_JOB })
}

fn clean(args: &CleanArgs) -> Result<()> {
    let config = args.config()?;
    let terminal = Terminal::new(&config);
    let removed = llmsgen::clean(&config)?;
    removed
        .warnings
        .iter()
        .for_each(|warning| terminal.warn(warning));
    let out = config
        .out
        .as_deref()
        .or(config.dir.as_deref())
        .unwrap_or(Path::new(""));
    summary::files(&terminal, &removed, out, config.dry_run);
    if removed.files.is_empty() {
        terminal.say("Found nothing that llmsgen wrote.");
    }
    Ok(())
}
