//! Times llmsgen beside the npm tool mdream and beside plain reading of the same files.
//!
//! `cargo bench -- SITE...` uses built sites; `cargo bench` generates two, one ten times the other.

mod generated;
mod peer;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const BASE: &str = "https://bench.example/";
const RUNS: usize = 3;
const GENERATED_PAGES: [usize; 2] = [1000, 10_000];
const COLUMNS: [&str; 6] = [
    "cat",
    "plain",
    "mdream",
    "all",
    "all, 1 thread",
    "with sources",
];

/// Seconds for each of [`COLUMNS`]; not a number where mdream could not be installed.
type Times = [f64; 6];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let mut sites: Vec<PathBuf> = arguments
        .iter()
        .filter(|argument| !argument.starts_with('-'))
        .map(PathBuf::from)
        .collect();
    let is_generated = sites.is_empty();
    for pages in GENERATED_PAGES.into_iter().filter(|_| is_generated) {
        sites.push(generated::site(scratch.path(), pages)?);
    }
    let peer = peer::install()
        .inspect_err(|error| eprintln!("Running without mdream: {error:#}"))
        .ok();

    println!(
        "Seconds, the best of {RUNS} runs into an empty folder. \"all\" is --markdown --full,\n\
         and only the last column reads the project around a site."
    );
    println!(
        "{}   pages      MB  site",
        COLUMNS.map(|column| format!("{column:>14}")).concat()
    );
    let mut rows: Vec<Times> = Vec::new();
    for site in &sites {
        let pages = pages_in(site)?;
        let bytes: u64 = pages
            .iter()
            .filter_map(|page| page.metadata().ok())
            .map(|page| page.len())
            .sum();
        let times = measure(site, &pages, peer.as_deref())?;
        println!(
            "{}{:8}{:8}  {}",
            cells(&times),
            pages.len(),
            bytes / 1_000_000,
            site.display()
        );
        rows.push(times);
    }
    let total: Times = std::array::from_fn(|column| rows.iter().map(|row| row[column]).sum());
    let [cat, plain, mdream, all, one_thread, _] = total;
    println!("{}{:18}total\n", cells(&total), "");
    println!(
        "A plain build takes {:.1} times as long as cat.",
        plain / cat
    );
    if peer.is_some() {
        println!(
            "With all outputs, llmsgen is {:.1} times as fast as mdream.",
            mdream / all
        );
    }
    println!(
        "All cores are {:.2} times as fast as one.",
        one_thread / all
    );
    if let ([small, large], true) = (rows.as_slice(), is_generated) {
        println!(
            "Ten times the pages takes {:.1} times as long, {:.1} with sources, and {:.1} with all outputs.",
            large[1] / small[1],
            large[5] / small[5],
            large[3] / small[3]
        );
        let added = 100.0 * (large[5] / large[1] - 1.0);
        println!("Reading the larger site's sources adds {added:.0}% to a plain build.");
    }
    Ok(())
}

fn measure(site: &Path, pages: &[PathBuf], peer: Option<&Path>) -> Result<Times> {
    let build = |flags: &[&str]| {
        best_time(|out| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_llmsgen"));
            command
                .arg("build")
                .arg(site)
                .args(["--base-url", BASE, "--no-robots", "-q", "--out"])
                .arg(out);
            run(command.args(flags))
        })
    };
    let cat = best_time(|_| {
        pages
            .chunks(1000)
            .try_for_each(|files| run(Command::new("cat").args(files)))
    })?;
    let mdream = peer.map(|peer| best_time(|out| run(&mut peer::command(peer, site, BASE, out))));
    Ok([
        cat,
        build(&["--no-sources"])?,
        mdream.transpose()?.unwrap_or(f64::NAN),
        build(&["--no-sources", "--markdown", "--full"])?,
        build(&["--no-sources", "--markdown", "--full", "--threads", "1"])?,
        build(&[])?,
    ])
}

/// `job` is given an empty folder to write to.
fn best_time(job: impl Fn(&Path) -> Result<()>) -> Result<f64> {
    (0..RUNS).try_fold(f64::INFINITY, |best, _| {
        let out = tempfile::tempdir()?;
        let start = Instant::now();
        job(out.path())?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .stdout(Stdio::null())
        .status()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed with {status}");
    Ok(())
}

/// The HTML files that are no symlinks, which is what `cat` and mdream read.
fn pages_in(site: &Path) -> Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(site)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let files = entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path);
    Ok(files
        .filter(|path| path.extension().is_some_and(|ending| ending == "html"))
        .collect())
}

fn cells(times: &Times) -> String {
    times.map(|seconds| format!("{seconds:14.3}")).concat()
}
