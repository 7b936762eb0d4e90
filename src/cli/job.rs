//! Runs a command that ends in a report.

use std::io;

use anyhow::{Context, Result};
use llmsgen::{Config, Format};

use super::report::{Failure, Report};
use super::terminal::to_stdout;
use super::{annotations, review};

/// Runs a job that fills a report, then prints the report in its format, however the job ended.
/// `flag` is the format to fall back on if the settings cannot be loaded.
pub fn run(
    command: &'static str,
    config: llmsgen::Result<Config>,
    flag: Option<Format>,
    job: impl FnOnce(&Config, &mut Report) -> Result<()>,
) -> Result<()> {
    let (mut report, flag) = (Report::new(command), flag.unwrap_or_default());
    let (format, strict, prints_index) = config.as_ref().map_or((flag, false, false), |config| {
        (config.format, config.strict, config.stdout)
    });
    let ended = config
        .map_err(Into::into)
        .and_then(|config| job(&config, &mut report));
    report.error = ended.as_ref().err().map(Failure::of);
    let ended = ended.and_then(|()| report.verdict(strict));
    report.ok = ended.is_ok();
    let printed = match format {
        Format::Json => serde_json::to_string_pretty(&report)
            .map_err(io::Error::from)
            .and_then(|json| to_stdout(&(json + "\n"))),
        Format::Github => annotations::print(&report, strict, prints_index)
            .and_then(|()| review::add_to_job_summary(&report)),
        Format::Markdown => to_stdout(&review::markdown(&report)),
        _ => Ok(()),
    };
    ended.and(printed.context("cannot print the report"))
}
