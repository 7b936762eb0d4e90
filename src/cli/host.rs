//! `llmsgen host`.

use anyhow::{Context, Result, bail};

use super::args::HostArgs;
use super::terminal::{Terminal, to_stdout};

pub fn run(args: &HostArgs) -> Result<()> {
    let config = args.build.config()?;
    let terminal = Terminal::new(&config);
    let rules = llmsgen::host_rules(args.name, &config)?;
    terminal.warn(&rules.warnings);
    to_stdout(&rules.text).context("cannot print the rules")?;
    terminal.say(&rules.advice);
    if config.strict && !rules.warnings.is_empty() {
        bail!("--strict makes the warnings above a failure");
    }
    Ok(())
}
