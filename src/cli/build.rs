//! `llmsgen build`.

use anyhow::{Context, Result};
use llmsgen::Plan;

use super::args::BuildArgs;
use super::summary;
use super::terminal::{Terminal, to_stdout};

pub fn run(args: &BuildArgs) -> Result<()> {
    let config = args.config()?;
    let terminal = Terminal::new(&config);
    let mut plan = Plan::with_progress(&config, |progress| terminal.progress(progress))?;
    let written = match config.stdout {
        true => plan.ensure_not_empty().map(|()| None),
        false => plan
            .write_with_progress(|progress| terminal.progress(progress))
            .map(Some),
    };
    // The warnings may well explain a failure.
    plan.warnings()
        .iter()
        .for_each(|warning| terminal.warn(warning));
    let written = written?;
    written
        .iter()
        .flat_map(|written| &written.warnings)
        .for_each(|warning| terminal.warn(warning));

    let base_source = if config.base_url.is_some() {
        args.given_base_source()
    } else {
        plan.base_source().to_owned()
    };
    summary::pages(&terminal, &plan, &base_source);
    match written {
        Some(written) => summary::files(&terminal, &written, plan.out(), config.dry_run),
        None => print_root_index(&terminal, &plan)?,
    }
    if !config.markdown && !config.full && !config.stdout && plan.indexes().len() > 0 {
        terminal.say("Tip: --markdown adds a clean Markdown copy of each page, and --full adds llms-full.txt.");
    }
    // Freeing a large site takes longer than ending the process does.
    std::mem::forget(plan);
    Ok(())
}

fn print_root_index(terminal: &Terminal, plan: &Plan) -> Result<()> {
    let mut indexes = plan.indexes();
    to_stdout(indexes.next().map_or("", |(_, text)| text)).context("cannot print llms.txt")?;
    if indexes.len() > 0 {
        terminal.say(&format!(
            "Printed llms.txt alone. It links to nested indexes ({}), which only a build writes.",
            indexes.len()
        ));
    }
    Ok(())
}
