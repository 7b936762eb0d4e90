//! Every setting, as the user gave it. The fields are the keys of llms.toml.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantNames};

use super::Button;
use crate::diagnostics::warning::Warning;
use crate::text::one_line;

/// What to build and how. Each field is a key of llms.toml, and the default needs no setting up.
///
/// Globs match a page's file or its URL path, relative to the site's folder.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The built site. Unset, the usual output folders are looked for in the working directory.
    pub dir: Option<PathBuf>,
    /// The address that the folder is served at. Unset, it is detected.
    pub base_url: Option<String>,
    /// Where to write. Unset, into the site's folder.
    pub out: Option<PathBuf>,

    /// The `#` line. Unset, the site's name.
    pub title: Option<String>,
    /// The `>` line. Unset, the home page's description.
    pub summary: Option<String>,
    /// Markdown for the paragraph after the summary. Unset, the `Base URL:` line.
    pub intro: Option<String>,
    /// Sections by name, in the order wanted. `"..."` stands for the others, which otherwise follow.
    pub section_order: Vec<String>,

    /// If not empty, only pages that match one of these globs are listed.
    pub include: Vec<String>,
    /// Pages that match one of these globs are held back from every output.
    pub exclude: Vec<String>,
    /// Pages that match are listed whatever else applies, unless they are held back.
    pub keep: Vec<String>,
    /// List only pages at most this many links from the home page.
    pub max_depth: Option<usize>,
    /// List only this many pages, the shallowest.
    pub max_pages: Option<usize>,
    /// Whether to list pages that no link reaches. Unset, the sitemap decides.
    pub list_unlinked: Option<bool>,
    /// List pages though they are `noindex`, for a site that is so on purpose.
    pub list_noindex: bool,
    /// List pages though their sources are drafts, for a build that includes those on purpose.
    pub list_drafts: bool,
    /// Do not read the config and front matter of the Hugo, Zola or Jekyll project around the site.
    pub no_sources: bool,
    /// Do not obey robots.txt.
    pub no_robots: bool,
    /// Obey this agent's group of robots.txt, if it has one, in place of `*`.
    pub user_agent: Option<String>,
    /// The most characters in one index. Unset, 50,000.
    pub max_index_chars: Option<usize>,

    /// Write a Markdown copy of each listed page, and link the index to the copies.
    pub markdown: bool,
    /// How the copy of a folder's index page is named.
    pub copy_names: CopyNames,
    /// Let copies replace Markdown files that the generator published.
    pub replace_markdown: bool,
    /// Write llms-full.txt.
    pub full: bool,
    /// The most bytes in one llms-full file. Unset, 20,000,000.
    pub full_max_bytes: Option<usize>,
    /// The most tokens in llms-full.txt, with all its parts. The least important pages stay out.
    pub full_max_tokens: Option<usize>,
    /// Listed pages that match one of these globs stay out of llms-full.txt.
    pub full_exclude: Vec<String>,
    /// A CSS selector for a page's main content. Where it matches nothing, the content is detected.
    pub content_selector: Option<String>,
    /// CSS selectors for what to drop from the content.
    pub drop_selectors: Vec<String>,
    /// Write no llms.txt, so that the site's own can stay.
    pub no_index: bool,
    /// Add discovery links to the head of each listed page.
    pub inject: bool,
    /// Add a hidden sentence for agents to the top of each listed page's body.
    pub inject_hint: bool,
    /// Add a "Copy as Markdown" button to each listed page. It needs `markdown`.
    pub copy_button: bool,
    /// Keep rules for this host in the folder: Netlify, Cloudflare or Apache.
    pub host: Option<Host>,
    /// Start each written file with a byte order mark.
    pub bom: bool,

    /// Replace an index that llmsgen did not write.
    pub force: bool,
    /// With nothing to list, warn and write no index, where the default is to fail.
    pub allow_empty: bool,
    /// The codes of the warnings, notices and findings to silence.
    pub allow: Vec<String>,
    /// Do everything but write.
    pub dry_run: bool,
    /// Worker threads. Unset, one for each core.
    pub threads: Option<usize>,

    /// For the command: print llms.txt and write nothing.
    pub stdout: bool,
    /// For the command: write nothing, and fail if the files on disk are out of date.
    pub check: bool,
    /// For the command: fail on warnings.
    pub strict: bool,
    /// For the command: the form of the report.
    pub format: Format,
    /// For the command: an earlier output, to tell which pages were added and removed since.
    pub since: Option<PathBuf>,
    /// For the command: print each page.
    pub verbose: bool,
    /// For the command: print only errors.
    pub quiet: bool,
    /// For the command: the port of `preview`. Unset, 3010.
    pub port: Option<u16>,

    /// Where the button of `copy_button` goes, and what it says.
    pub button: Button,
    /// Sections of the index, ahead of the detected ones.
    #[serde(rename = "section")]
    pub sections: Vec<Section>,
    /// Changes to sections, by the name that each has without them.
    pub detected: BTreeMap<String, SectionEdit>,
    /// Changes to one language or version, by its name, as `fr`, `1.4` or `fr 1.4`.
    #[serde(rename = "edition")]
    pub editions: BTreeMap<String, EditionEdit>,
    /// Changes to single pages, by file or URL.
    #[serde(rename = "page")]
    pub pages: BTreeMap<String, PageOverride>,

    /// The file that these came from.
    #[serde(skip)]
    pub(crate) file: Option<PathBuf>,
    /// Whether that file was not Unicode.
    #[serde(skip)]
    pub(crate) is_legacy: bool,
}

impl Config {
    /// Each `[detected]` table with its name, those of the editions too.
    pub fn section_edits(&self) -> impl Iterator<Item = (&String, &SectionEdit)> {
        let of_editions = self.editions.values().flat_map(|edition| &edition.detected);
        self.detected.iter().chain(of_editions)
    }

    /// Whether `allow` silences this code.
    pub(crate) fn allows(&self, code: &str) -> bool {
        self.allow.iter().any(|allowed| allowed == code)
    }

    pub(crate) fn without_allowed(&self, mut warnings: Vec<Warning>) -> Vec<Warning> {
        warnings.retain(|warning| !self.allows(warning.code));
        warnings
    }
}

/// What all spellings of a section's or an edition's name share.
pub fn folded(name: &str) -> String {
    one_line(name).to_lowercase()
}

/// How the Markdown copy of `guide/index.html` is named.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum CopyNames {
    /// `guide/index.md`
    #[default]
    Index,
    /// `guide.md`, unless `guide.html` needs that name.
    Folder,
    /// `guide/index.md`, and the same again as `guide.md` if that name is free.
    Both,
}

/// Where the site is served.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, VariantNames, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Host {
    /// Netlify.
    Netlify,
    /// Cloudflare Pages, or Workers with static assets.
    Cloudflare,
    /// Apache httpd 2.4.
    Apache,
    /// nginx, with rules for a `server` block.
    Nginx,
    /// nginx, with rules for the `location` that serves the pages.
    NginxLocation,
    /// Caddy 2.
    Caddy,
    /// Vercel.
    Vercel,
    /// GitHub Pages.
    Github,
    /// GitLab Pages.
    Gitlab,
}

/// The form of the command's report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Lines for people.
    #[default]
    Text,
    /// One versioned JSON document.
    Json,
    /// GitHub Actions annotations.
    Github,
    /// A summary for reviewers, as the Action writes it.
    Markdown,
}

/// A `[[section]]` table.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Section {
    /// The `##` heading.
    pub name: String,
    /// Globs for its pages. A page goes to the first section that matches it.
    #[serde(default)]
    pub include: Vec<String>,
    /// The order of its pages.
    #[serde(default)]
    pub order: Order,
    /// Put its links under `## Optional`.
    #[serde(default)]
    pub optional: bool,
    /// Further links, such as a PDF or an OpenAPI file.
    #[serde(default)]
    pub links: Vec<Link>,
}

/// The order of the pages in a [`Section`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// The site's own reading order.
    #[default]
    Site,
    /// The order of the `include` globs, then the site's.
    Include,
    /// By title.
    Title,
    /// By file path.
    Path,
    /// Newest first.
    Date,
}

/// A link in a [`Section`] to something that is not a page of the site.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {
    /// The link's text.
    pub title: String,
    /// Absolute, or relative to the base URL.
    pub url: String,
    /// What follows the link.
    pub description: Option<String>,
}

/// A `[detected."Name"]` table. It also holds for the sections split off from that one, such as
/// "Name: Part", in all that their own tables leave unset.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SectionEdit {
    /// Replaces its heading.
    pub name: Option<String>,
    /// Put its links under `## Optional`.
    pub optional: Option<bool>,
    /// Leave its pages out, except those that are kept.
    pub drop: Option<bool>,
    /// Show only this many of its links, and give the whole a nested index.
    pub first: Option<usize>,
    /// Write the text of its pages to a file of their own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub full: bool,
    /// Globs for its pages. If the site no longer yields a section of this name, they form it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<String>,
}

impl SectionEdit {
    /// These changes, with those of `lower` in all that they leave unset.
    pub(crate) fn over(&self, lower: &Self) -> Self {
        Self {
            name: self.name.clone().or(lower.name.clone()),
            optional: self.optional.or(lower.optional),
            drop: self.drop.or(lower.drop),
            first: self.first.or(lower.first),
            full: self.full || lower.full,
            pages: Vec::new(),
        }
    }
}

/// An `[edition."fr"]` table. Its keys win over those at the top, for one language or version.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EditionEdit {
    /// As [`Config::title`].
    pub title: Option<String>,
    /// As [`Config::summary`].
    pub summary: Option<String>,
    /// As [`Config::intro`].
    pub intro: Option<String>,
    /// As [`Config::section_order`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub section_order: Vec<String>,
    /// As [`Config::detected`].
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub detected: BTreeMap<String, SectionEdit>,
}

/// A `[page."path"]` table.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PageOverride {
    /// Replaces the page's title.
    pub title: Option<String>,
    /// Replaces the page's description. An empty one removes it.
    pub description: Option<String>,
    /// Moves the page to the end of this section, which is made if there is none.
    pub section: Option<String>,
    /// Leave the page out. Unlike `exclude`, this does not hold it back, so a home page still
    /// gives the summary.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drop: bool,
}
