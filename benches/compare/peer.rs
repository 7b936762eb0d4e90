//! Installs and runs mdream, the closest tool to llmsgen.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

const VERSION: &str = "1.7.2";

/// Returns the folder that holds its `node_modules`.
pub fn install() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mdream-{VERSION}"));
    // On an older Node.js, npm skips the native engine unless it is named.
    let engine = cfg!(all(target_os = "linux", target_arch = "x86_64"))
        .then_some("@mdream/rust-linux-x64-gnu");
    let packages = ["mdream", "@mdream/js"]
        .into_iter()
        .chain(engine)
        .map(|name| format!("{name}@{VERSION}"));
    if !folder.join("node_modules/mdream").is_dir() {
        super::run(
            Command::new("npm")
                .args(["install", "--silent", "--prefix"])
                .arg(&folder)
                .args(packages),
        )?;
    }
    // Node.js looks for packages beside the script.
    std::fs::write(folder.join("job.mjs"), include_str!("job.mjs"))?;
    Ok(folder)
}

pub fn command(folder: &Path, site: &Path, base: &str, out: &Path) -> Command {
    let mut command = Command::new("node");
    command
        .arg(folder.join("job.mjs"))
        .arg(site)
        .arg(base)
        .arg(out);
    command
}
