//! Flags, printing and exit codes. Uses only the library's public API.

mod annotations;
mod args;
mod build;
mod check;
mod explain;
mod host;
mod init;
mod job;
mod outdated;
#[cfg(feature = "preview")]
mod preview;
mod report;
mod review;
mod summary;
mod terminal;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches};
use llmsgen::ErrorKind;

use args::{CleanArgs, Cli, Command};
use terminal::Terminal;

const FAILED_JOB: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Settings that the library accepts, but the command cannot follow.
#[derive(Debug)]
struct Misuse(&'static str);

impl std::fmt::Display for Misuse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Misuse {}

pub fn run() -> ExitCode {
    let matches = command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match &cli.command {
        Command::Build(args) => build::run(args),
        Command::Check(args) => check::run(args),
        Command::Completions { shell } => completions(*shell),
        Command::Explain(args) => explain::run(args),
        #[cfg(feature = "preview")]
        Command::Preview(args) => preview::run(args),
        Command::Init(args) => init::run(args),
        Command::Host(args) => host::run(args),
        Command::Clean(args) => clean(args),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    terminal::to_stderr(&format!("error: {error:#}"));
    let is_usage = kind_of(&error) == ErrorKind::Config;
    ExitCode::from(if is_usage { BAD_USAGE } else { FAILED_JOB })
}

fn command() -> clap::Command {
    args::with_switches(Cli::command())
}

fn kind_of(error: &anyhow::Error) -> ErrorKind {
    match error.downcast_ref::<llmsgen::Error>() {
        Some(error) => error.kind(),
        None if error.is::<Misuse>() => ErrorKind::Config,
        None => ErrorKind::Io,
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Straight to standard output, clap_complete would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "llmsgen", &mut script);
    terminal::to_stdout(&String::from_utf8_lossy(&script)).context("cannot print the script")
}

fn clean(args: &CleanArgs) -> Result<()> {
    let config = args.config()?;
    let terminal = Terminal::new(&config);
    let removed = llmsgen::clean(&config)?;
    terminal.warn(&removed.warnings);
    let out = config
        .out
        .as_deref()
        .or(config.dir.as_deref())
        .unwrap_or(Path::new(""));
    summary::files(&terminal, &removed, out, summary::RESTORED, config.dry_run);
    if removed.files.is_empty() {
        terminal.say("Found nothing that llmsgen wrote.");
    }
    Ok(())
}
