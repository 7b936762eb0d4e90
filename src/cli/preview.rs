//! `llmsgen preview`.

use anyhow::Result;

use super::args::PreviewArgs;
use super::terminal::{Terminal, to_stdout};

pub fn run(args: &PreviewArgs) -> Result<()> {
    let config = args.site.config()?;
    let (terminal, flags) = (Terminal::new(&config), args.site.clone());
    let load = Box::new(move || {
        let mut config = flags.config()?;
        // Like --port, these flags are about this run, and stay out of a saved llms.toml.
        config.quiet &= !flags.place.quiet;
        config.verbose &= !flags.place.verbose;
        Ok(config)
    });
    let config_path = args.site.place.file();
    crate::preview::serve(load, config_path, args.port.or(config.port), |address| {
        terminal.say("Open this address in a browser. Ctrl+C stops it.");
        to_stdout(&format!("{address}\n"))
    })
}
