//! `llmsgen init`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use llmsgen::Plan;

use super::args::InitArgs;
use super::terminal::Terminal;

pub fn run(args: &InitArgs) -> Result<()> {
    let path = args.site.place.file();
    if !args.force && (path.exists() || path.is_symlink()) {
        bail!(
            "{}: this file is already there\n  Pass --force to write it anew with its settings, or name another with --config.",
            path.display()
        );
    }
    let mut config = args.config()?;
    let mut plan = Plan::new(&config)?;
    let mut lost = Vec::new();
    if let Some(from) = &args.from {
        let imported = plan.import(from)?;
        let line = |(line, what)| format!("  {}:{line}: {what}", from.display());
        (config, lost) = (
            imported.config,
            imported.lost.into_iter().map(line).collect(),
        );
        plan.revise(&config)?;
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let write = || -> std::io::Result<()> {
        let mut draft = tempfile::Builder::new().make_in(Path::new(".").join(folder), |path| {
            std::fs::File::create_new(path)
        })?;
        draft.write_all(plan.starter_config_in(folder).as_bytes())?;
        draft
            .persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().with_context(|| format!("{}: cannot write", path.display()))?;
    config.quiet |= args.site.place.quiet;
    let terminal = Terminal::new(&config);
    if !lost.is_empty() {
        terminal.say(&format!("Not carried over:\n{}", lost.join("\n")));
    }
    let flag = match &args.site.place.config {
        Some(path) => format!(" --config {}", path.display()),
        None => String::new(),
    };
    terminal.say(&format!(
        "Wrote {}. Edit it, then run `llmsgen build{flag}`.",
        path.display()
    ));
    if args.from.is_some() && plan.out().join("llms.txt").exists() {
        terminal.say(
            "First take the hand-written llms.txt out of the site, or build with --force to replace it.",
        );
    }
    Ok(())
}
