//! Finds the hosts' rule files, in the site's folder and in the project around it, and reads them.

use std::path::{Path, PathBuf};

use super::block;
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::site::read_start;
use crate::text::Literal;
use crate::util::limits::{HOST_RULES_BYTES, PROJECT_DEPTH};
use crate::util::lines::{line_at, with_line_feeds};
use crate::util::paths::both_ends;

/// The folders that may hold a host's settings for this site.
pub struct Folders {
    /// The site's own is first. With each, how a file in it is named in messages.
    all: Vec<(PathBuf, String)>,
}

pub struct RuleFile {
    pub path: PathBuf,
    /// Relative to the site's folder.
    pub name: String,
    /// Without llmsgen's own block, whose lines are blank.
    pub text: String,
}

impl Folders {
    /// The site's folder, those above it up to the top of its repository, and the working folder.
    pub fn around(dir: &Path) -> Self {
        let mut all: Vec<(PathBuf, String)> = Vec::new();
        let mut add = |folder: &Path, shown: String| {
            let new = folder.canonicalize().ok();
            let new = new.filter(|new| all.iter().all(|(known, _)| known != new));
            all.extend(new.map(|new| (new, shown)));
        };
        add(dir, String::new());
        for end in both_ends(dir) {
            for (up, folder) in (1..=PROJECT_DEPTH).zip(end.ancestors().skip(1)) {
                add(folder, "../".repeat(up));
                if folder.join(".git").exists() {
                    break;
                }
            }
        }
        add(Path::new("."), "./".to_owned());
        Self { all }
    }

    pub fn have(&self, name: &str) -> bool {
        (self.all.iter()).any(|(folder, _)| folder.join(name).exists())
    }

    /// Every file of this name, the nearest first.
    pub fn read(&self, name: &str) -> Result<Vec<RuleFile>> {
        let read = |(folder, shown): &(PathBuf, String)| {
            RuleFile::read(folder.join(name), format!("{shown}{name}")).transpose()
        };
        self.all.iter().filter_map(read).collect()
    }

    /// Every file of this name above the site, the nearest first, each with the path down to the site.
    pub fn read_above(&self, name: &str) -> Result<Vec<(RuleFile, String)>> {
        let down = |file: RuleFile| {
            let down = self.all.first()?.0.strip_prefix(file.path.parent()?).ok()?;
            let names = down.iter().map(|name| format!("{}/", name.display()));
            Some((file, names.collect::<String>())).filter(|(_, down)| !down.is_empty())
        };
        Ok(self.read(name)?.into_iter().filter_map(down).collect())
    }

    /// Whether a host's setting names another site's folder as the one to publish. One that is not
    /// there yet may be where this site is copied to.
    pub fn is_for_another_site(&self, file: &RuleFile, published: &str) -> bool {
        let named = file.path.with_file_name(published.trim_start_matches('/'));
        let site = self.all.first().map(|(site, _)| site);
        named.canonicalize().is_ok_and(|named| {
            site.is_some_and(|site| !site.starts_with(&named) && !named.starts_with(site))
        })
    }
}

impl RuleFile {
    /// A file that cannot be read whole is an error: guessing could publish private pages.
    pub fn read(path: PathBuf, name: String) -> Result<Option<Self>> {
        if !path.exists() || path.is_dir() {
            return Ok(None);
        }
        let bytes = read_start(&path, HOST_RULES_BYTES + 1)
            .map_err(|error| Error::io("read the rules that may protect pages", &path, &error))?;
        if bytes.len() > HOST_RULES_BYTES {
            let limit = HOST_RULES_BYTES >> 20;
            let cause = format!("its rules are past the limit of {limit} MiB");
            return Err(Error::new(ErrorKind::Io, cause, "Make the file shorter.").in_file(path));
        }
        let mut text = with_line_feeds(&crate::html::decode(&bytes).text);
        // All of a damaged block is read, as the owner's rules may be in it.
        let ours = block::find(text.as_bytes()).unwrap_or_default();
        for block in ours.into_iter().rev() {
            let blank = "\n".repeat(text[block.clone()].lines().count());
            text.replace_range(block, &blank);
        }
        Ok(Some(Self { path, name, text }))
    }

    /// With their numbers, trimmed, less blank ones and comments.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(self.text.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    /// JSON, with the comments and last commas that some hosts allow.
    pub fn json(&self) -> Result<Literal> {
        match self.text.trim() {
            "" => Ok(Literal::Other),
            _ => Literal::parse(&self.text).map_err(|error| {
                self.broken("JSON", error.position().map(|position| position.line + 1))
            }),
        }
    }

    pub fn toml(&self) -> Result<Literal> {
        toml::from_str(&self.text).map_err(|error: toml::de::Error| {
            let line = error.span().map(|span| line_at(&self.text, span.start));
            self.broken("TOML", line)
        })
    }

    /// The parser's own message is left out, as it may quote a password.
    pub fn broken(&self, format: &str, line: Option<usize>) -> Error {
        let cause =
            format!("this is not valid {format}, so the pages that it closes are not known");
        let fix = "Mend the file, or remove it if your host does not use it.";
        let error = Error::new(ErrorKind::HostRule, cause, fix).in_file(&self.path);
        line.into_iter().fold(error, Error::at_line)
    }
}
