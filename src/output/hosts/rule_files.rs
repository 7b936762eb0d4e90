//! Keeps our block in the host's rule files up to date.

use std::path::Path;

use super::{HostRules, Layout, RULE_FILES, for_file};
use crate::access::block::{self, Position};
use crate::config::Host;
use crate::diagnostics::error::{Error, ErrorKind, Result};
use crate::html::charset::utf16_encoding;
use crate::output::store::replace_atomically;
use crate::output::{Change, FileChange, FileKind, Written};

/// What a build with `host` makes its rules from.
pub struct Wanted<'w> {
    pub host: Host,
    pub layout: Layout,
    pub indexes: Vec<&'w str>,
    /// The site's folder, if the output goes elsewhere.
    pub site: Option<&'w Path>,
}

/// Sets the blocks that are wanted, and takes out any other.
pub fn update(out: &Path, wanted: Option<&Wanted<'_>>, dry_run: bool) -> Result<Written> {
    let mut written = Written::default();
    for file in RULE_FILES {
        let path = out.join(file);
        let before = read(&path)?;
        let mut after = owners_part(&path, before.as_deref())?;
        let mut has_block = false;
        if let Some(wanted) = wanted {
            let rules = rules_for(file, wanted, after.as_deref())?;
            written.warnings.extend(rules.warnings);
            has_block = !rules.text.is_empty();
            if has_block {
                after = Some(block::insert(after.as_deref(), &rules.text, position(file)));
            }
        }
        let change = match (&before, &after) {
            _ if before == after && !has_block => continue,
            _ if before == after => Change::Unchanged,
            (None, _) => Change::Created,
            (_, None) => Change::Removed,
            _ => Change::Updated,
        };
        if change != Change::Unchanged {
            refuse_unfit(&path, before.as_deref())?;
        }
        if change != Change::Unchanged && !dry_run {
            match &after {
                Some(bytes) => drop(replace_atomically(&path, bytes)?),
                None => std::fs::remove_file(&path)
                    .map_err(|error| Error::io("remove", &path, &error))?,
            }
        }
        written.files.push(FileChange {
            kind: FileKind::HostRules,
            ..FileChange::new(file, change, after.map_or(0, |bytes| bytes.len()), 0)
        });
    }
    Ok(written)
}

fn position(file: &str) -> Position {
    match file {
        "_redirects" => Position::First,
        _ => Position::Last,
    }
}

fn rules_for(file: &str, wanted: &Wanted<'_>, owners: Option<&[u8]>) -> Result<HostRules> {
    // A new file in the output folder will be laid over the site's, so it has to carry its lines.
    let mut carried = None;
    if let (None, Some(site)) = (owners, wanted.site) {
        let path = site.join(file);
        carried = owners_part(&path, read(&path)?.as_deref())?;
    }
    let bytes = owners.or(carried.as_deref()).unwrap_or_default();
    let text = crate::html::decode(bytes).text;
    let mut rules = for_file(file, wanted.host, &wanted.layout, &wanted.indexes, &text);
    if carried.is_some() && !rules.text.is_empty() {
        let lines: String = text.lines().flat_map(|line| [line, "\n"]).collect();
        match position(file) {
            Position::First => rules.text += &lines,
            Position::Last => rules.text.insert_str(0, &lines),
        }
    }
    Ok(rules)
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let bytes = path.is_file().then(|| std::fs::read(path)).transpose();
    bytes.map_err(|error| Error::io("read", path, &error))
}

fn owners_part(path: &Path, bytes: Option<&[u8]>) -> Result<Option<Vec<u8>>> {
    bytes.map_or(Ok(None), block::remove).map_err(|_| {
        let cause = "llmsgen's block has lost its `# BEGIN llmsgen` or its `# END llmsgen` line, so your own rules cannot be told from it";
        let fix = "Delete what is left of the block, and run again.";
        Error::new(ErrorKind::ForeignFile, cause, fix).in_file(path)
    })
}

fn refuse_unfit(path: &Path, bytes: Option<&[u8]>) -> Result<()> {
    let (cause, fix) = if path.is_symlink() || (path.exists() && !path.is_file()) {
        (
            "this is a link or a folder, and llmsgen edits only plain files",
            "Put a copy of the file in its place.",
        )
    } else if bytes.and_then(utf16_encoding).is_some() {
        (
            "this file is in UTF-16, which no host reads",
            "Save it as UTF-8.",
        )
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::ForeignFile, cause, fix).in_file(path))
}
