//! The command line.

mod overrides;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use llmsgen::{CopyNames, Format, Host};
use serde::de::DeserializeOwned;
use strum::VariantNames;

pub const CONFIG_FILE: &str = "llms.toml";

/// Makes a built static site readable by language models.
#[derive(Debug, Parser)]
#[command(
    name = "llmsgen",
    version,
    after_help = "Each flag of build, except --config, has a key of the same name in llms.toml. Turn a switch off with =false, as in --markdown=false."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write llms.txt into a built site's folder
    Build(BuildArgs),
    /// Check an llms.txt, whoever wrote it, against the format and the site
    Check(CheckArgs),
    /// Tell why a page is listed, left out or held back, and where its title, description and section came from
    Explain(ExplainArgs),
    /// See and edit the result in a browser
    #[cfg(feature = "preview")]
    Preview(PreviewArgs),
    /// Write a commented llms.toml from what is detected
    Init(InitArgs),
    /// Print the rules that make a host serve Markdown to agents that ask for it
    Host(HostArgs),
    /// Remove all that llmsgen wrote
    Clean(CleanArgs),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// Makes each optional boolean a switch that also takes `=false`, to override llms.toml.
pub fn with_switches(command: clap::Command) -> clap::Command {
    let as_switch = |arg: clap::Arg| {
        let takes_bool = arg.get_action().takes_values()
            && arg
                .get_possible_values()
                .iter()
                .any(|value| value.get_name() == "true");
        match takes_bool {
            true => arg
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true")
                .value_name("BOOL")
                .hide_possible_values(true),
            false => arg,
        }
    };
    command.mut_args(as_switch).mut_subcommands(with_switches)
}

/// Takes the names that llms.toml has for the values of an enum.
fn by_name<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| serde_json::from_value(name.into()))
}

/// Where the site and its settings are.
#[derive(Debug, Clone, Args)]
pub struct Place {
    /// The built site [default: the first of public, _site, dist, build, site and book]
    pub dir: Option<PathBuf>,
    /// Read settings from this file [default: llms.toml, if it is here]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Keep llms.txt and the other outputs in this folder, not the site's
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print each page or file
    #[arg(short, long)]
    pub verbose: bool,
    /// Print only errors
    #[arg(short, long, conflicts_with = "verbose")]
    pub quiet: bool,
}

/// The site, and what decides which of its pages are listed, and how.
#[derive(Debug, Clone, Args)]
pub struct SiteArgs {
    #[command(flatten)]
    pub place: Place,
    /// The address that the folder is served at [default: detected]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// List only pages at most N links from the home page
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// List only the N pages nearest the home page
    #[arg(long, value_name = "N")]
    max_pages: Option<usize>,
    /// List pages though they are noindex, for a site that is so on purpose
    #[arg(long)]
    list_noindex: Option<bool>,
    /// List pages though their sources are drafts, for a build that includes those on purpose
    #[arg(long)]
    list_drafts: Option<bool>,
    /// Do not read the Hugo, Zola or Jekyll project around the site
    #[arg(long)]
    no_sources: Option<bool>,
    /// Do not obey robots.txt
    #[arg(long)]
    no_robots: Option<bool>,
    /// Obey this agent's group of robots.txt in place of *
    #[arg(long, value_name = "NAME")]
    user_agent: Option<String>,
    /// Split an index that would be larger than N characters [default: 50000]
    #[arg(long, value_name = "N")]
    max_index_chars: Option<usize>,
    /// Write a Markdown copy of each listed page, and link the index to the copies
    #[arg(long)]
    markdown: Option<bool>,
    /// Name the copy of guide/index.html guide/index.md, guide.md or both [default: index]
    #[arg(long, value_name = "STYLE", value_parser = by_name::<CopyNames>())]
    copy_names: Option<CopyNames>,
    /// Write llms-full.txt, the text of all listed pages
    #[arg(long)]
    full: Option<bool>,
    /// Keep llms-full.txt within N tokens, by leaving out the least important pages
    #[arg(long, value_name = "N")]
    full_max_tokens: Option<usize>,
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

/// How a run tells what it found.
#[derive(Debug, Args)]
pub struct Reporting {
    /// Exit with 1 on warnings too
    #[arg(long)]
    strict: Option<bool>,
    /// Silence the warnings, notices and findings with this code, as well as those in llms.toml
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
    /// The form of the report on standard output [default: text]
    #[arg(long, value_parser = by_name::<Format>())]
    pub format: Option<Format>,
}

#[derive(Debug, Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    /// Write no llms.txt, so that the site's own can stay
    #[arg(long)]
    no_index: Option<bool>,
    /// Add links to its copy and its index to the head of each listed page
    #[arg(long)]
    inject: Option<bool>,
    /// Add a hidden sentence that leads agents to both, at the top of each listed page's body
    #[arg(long)]
    inject_hint: Option<bool>,
    /// Add a "Copy as Markdown" button to each listed page
    #[arg(long)]
    copy_button: Option<bool>,
    /// Keep rules that serve the copies in the folder, for netlify, cloudflare or apache
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = by_name::<Host>())]
    host: Option<Host>,
    /// Start each file with a byte order mark, for hosts that allow no headers
    #[arg(long)]
    bom: Option<bool>,
    /// Replace an index that llmsgen did not write
    #[arg(long)]
    force: Option<bool>,
    /// With nothing to list, warn and write no index, where the default is to fail
    #[arg(long)]
    allow_empty: Option<bool>,
    /// Print llms.txt and write nothing
    #[arg(long)]
    stdout: Option<bool>,
    /// Do everything but write
    #[arg(long)]
    dry_run: Option<bool>,
    /// Write nothing, and exit with 1 and a diff if the files on disk are out of date
    #[arg(long)]
    check: Option<bool>,
    /// Report the pages that were added and removed since this earlier output, or its llms.txt
    #[arg(long, value_name = "PATH")]
    since: Option<PathBuf>,
    #[command(flatten)]
    pub reporting: Reporting,
}

#[derive(Debug, Args)]
pub struct HostArgs {
    /// Where the site is served
    #[arg(value_parser = by_name::<Host>())]
    pub name: Host,
    #[command(flatten)]
    pub build: BuildArgs,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    /// With nothing to list, only warn that there is no llms.txt
    #[arg(long)]
    allow_empty: Option<bool>,
    #[command(flatten)]
    pub reporting: Reporting,
}

#[derive(Debug, Args)]
pub struct ExplainArgs {
    /// The page's file or URL
    pub page: String,
    #[command(flatten)]
    pub site: SiteArgs,
}

#[cfg(feature = "preview")]
#[derive(Debug, Args)]
pub struct PreviewArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    /// Listen on this port of 127.0.0.1, or on any free one if it is 0 [default: 3010]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
}

#[derive(Debug, Args)]
pub struct InitArgs {
    #[command(flatten)]
    pub site: SiteArgs,
    /// Carry over the title, summary, sections, order and wording of this hand-written llms.txt
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Rewrite an existing llms.toml. Its settings stay, and its comments go
    #[arg(long)]
    pub force: bool,
}

#[derive(Debug, Args)]
pub struct CleanArgs {
    #[command(flatten)]
    place: Place,
    /// Tell what would be removed, and remove nothing
    #[arg(long)]
    dry_run: Option<bool>,
}
