//! `llmsgen build`.

use anyhow::{Context, Result, bail};
use llmsgen::{Config, Format, Plan};

use super::args::BuildArgs;
use super::report::Report;
use super::terminal::{Terminal, printable, to_stdout};
use super::{Misuse, outdated, summary};

pub fn run(args: &BuildArgs) -> Result<()> {
    let job = |config: &Config, report: &mut Report| build(args, config, report);
    super::job::run("build", args.config(), args.reporting.format, job)
}

fn build(args: &BuildArgs, config: &Config, report: &mut Report) -> Result<()> {
    if config.check && config.stdout {
        bail!(Misuse(
            "--check compares the files on disk, so it cannot go with --stdout\n  Remove one of them."
        ));
    }
    if config.format == Format::Markdown && config.stdout {
        bail!(Misuse(
            "--format markdown and --stdout both print to standard output\n  Remove one of them."
        ));
    }
    let terminal = Terminal::new(config);
    let mut plan = Plan::for_writing(config, |progress| {
        crate::allocator::adapt(config, progress);
        terminal.progress(progress)
    })?;
    let since = config
        .since
        .as_deref()
        .map(|earlier| plan.changes_since(earlier));
    let past_limits = plan.host_limit_warnings();
    terminal.warn(&past_limits);
    let written = match config.stdout {
        true => plan.ensure_not_empty().map(|()| None),
        false => plan
            .write_with_progress(|progress| terminal.progress(progress))
            .map(Some),
    };
    let base_source = args.site.base_source(config, plan.base_source());
    // The warnings and the pages' outcomes may well explain a failure.
    describe(&plan, config, &base_source, report);
    if let Ok(Some(written)) = &written {
        report.warnings.extend_from_slice(&written.warnings);
    }
    terminal.warn(&report.warnings);
    report.warnings.extend(past_limits);
    terminal.notify(&report.notices);
    let written = written?;
    // It fails only now, so that a page which was held back still loses its copy.
    report.since = since.transpose()?;

    summary::pages(&terminal, &plan, &base_source);
    if let Some(changes) = &report.since {
        summary::changes(&terminal, changes);
    }
    match &written {
        Some(written) => summary::files(
            &terminal,
            written,
            plan.out(),
            summary::WROTE,
            config.dry_run,
        ),
        None if config.format == Format::Json => {
            report.llms_txt = plan.indexes().next().map(|(_, text)| text.to_owned())
        }
        None => print_root_index(&terminal, &plan)?,
    }
    report.files = written.map_or(Vec::new(), |written| written.files);
    if config.check {
        report.outdated = outdated::find(&plan, &report.files);
        if config.format == Format::Text {
            to_stdout(&printable(&outdated::text(report, terminal.verbose)))
                .context("cannot print the diff")?;
        }
    } else if !config.markdown && !config.full && !config.stdout && plan.indexes().len() > 0 {
        terminal.say("Tip: --markdown adds a clean Markdown copy of each page, and --full adds llms-full.txt.");
    }
    // Freeing a large site takes longer than ending the process does.
    std::mem::forget(plan);
    Ok(())
}

fn describe(plan: &Plan, config: &Config, base_source: &str, report: &mut Report) {
    report.dir = Some(plan.dir().to_owned());
    report.out = Some(plan.out().to_owned());
    report.base_url = Some(plan.base_url().to_owned());
    report.base_source = Some(base_source.to_owned());
    (report.warnings, report.notices) = (plan.warnings(), plan.notices());
    if config.format != Format::Text {
        report.indexes = plan.indexes().map(|(path, _)| path.to_owned()).collect();
        report.pages = plan.pages().collect();
    }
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
