//! Printing. Results go to standard output; the summary, warnings and errors to standard error.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use llmsgen::{Config, Progress, Warning};

/// Shorter runs show no progress bar, as it would only flicker.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Terminal {
    pub verbose: bool,
    quiet: bool,
    /// Warnings that fail the run are printed even under `-q`.
    strict: bool,
    bar: ProgressBar,
    started: Instant,
}

impl Terminal {
    pub fn new(config: &Config) -> Self {
        // indicatif draws nothing unless standard error is a terminal.
        let target = if config.quiet {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} pages")
            .unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(None, target).with_style(style);
        Self {
            verbose: config.verbose && !config.quiet,
            quiet: config.quiet,
            strict: config.strict,
            bar,
            started: Instant::now(),
        }
    }

    pub fn progress(&self, progress: Progress) {
        if progress.done.is_multiple_of(16) && self.started.elapsed() > PATIENCE {
            self.bar.set_message(progress.step);
            self.bar.set_length(progress.total as u64);
            self.bar.set_position(progress.done as u64);
        }
    }

    /// A line of the summary, unless `-q`.
    pub fn say(&self, text: &str) {
        self.bar.finish_and_clear();
        if !self.quiet {
            to_stderr(text);
        }
    }

    pub fn warn(&self, warnings: &[Warning]) {
        for warning in warnings.iter().filter(|_| !self.quiet || self.strict) {
            self.bar.finish_and_clear();
            to_stderr(&self.describe("warning", warning));
        }
    }

    pub fn notify(&self, notices: &[Warning]) {
        for notice in notices {
            self.say(&self.describe("notice", notice));
        }
    }

    /// The code ends the message, so that it can be given to `--allow`.
    fn describe(&self, level: &str, warning: &Warning) -> String {
        let mut coded = warning.clone();
        coded.message += &format!(" [{}]", warning.code);
        match self.verbose && coded.files.len() > 1 {
            true => format!("{level}: {}\n  {}", coded.message, coded.files.join("\n  ")),
            false => format!("{level}: {coded}"),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A closed pipe is no failure: the reader has all that it wants.
pub fn to_stdout(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// There is nowhere to report a failure of this.
pub fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(format!("{}\n", printable(text)).as_bytes());
}

/// A site's text must not be able to drive the terminal, nor a CI runner that reads the log: those
/// obey lines that begin with `::` or hold `##[`.
pub fn printable(text: &str) -> String {
    let text = text
        .replace('\t', "    ")
        .replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
        .replace("##[", "## [");
    let guard = |line: &str| match line.trim_start().starts_with("::") {
        true => "|",
        false => "",
    };
    let lines = text.split_inclusive('\n');
    lines.flat_map(|line| [guard(line), line]).collect()
}

/// "1 page", "2 pages".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
