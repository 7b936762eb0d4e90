//! The parts of a path inside the site, which has `/` between its folders.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use crate::text::scan::rfind_byte;

/// The path of a file on disk from `root`, if it lies there and its name is Unicode.
pub fn relative_name(path: &Path, root: &Path) -> Option<String> {
    let name = path.strip_prefix(root).ok()?.to_str()?;
    Some(name.replace(MAIN_SEPARATOR, "/"))
}

/// A folder's absolute path as given, and its real one. If it is a symlink, its project may be
/// above either.
pub fn both_ends(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_plain = |end: &PathBuf| end.components().all(|part| part != Component::ParentDir);
    let ends = [std::path::absolute(folder), folder.canonicalize()];
    ends.into_iter().flatten().filter(is_plain)
}

/// The folder of a file, with its last slash; empty at the top.
pub fn folder_of(file: &str) -> &str {
    let slash = rfind_byte(file.as_bytes(), |byte| byte.is(b'/'));
    &file[..slash.map_or(0, |slash| slash + 1)]
}

/// The folder around a folder.
pub fn parent_of(folder: &str) -> &str {
    folder_of(folder.trim_end_matches('/'))
}

/// Leaves `folder` once for each `../` that opens `path`. `None` if that goes above the top.
#[inline]
pub fn climb<'f, 'p>(mut folder: &'f str, mut path: &'p str) -> Option<(&'f str, &'p str)> {
    while let Some(rest) = path.strip_prefix("../") {
        (folder, path) = (folder_of(folder.strip_suffix('/')?), rest);
    }
    Some((folder, path))
}

/// A folder's or a file's own name.
pub fn name_of(folder: &str) -> &str {
    folder[parent_of(folder).len()..].trim_end_matches('/')
}

/// The folders that hold a file, from its own up to the top.
pub fn folders_around(file: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(file)), |folder| {
        (!folder.is_empty()).then(|| parent_of(folder))
    })
}

/// The folders that hold a file, without their last slashes, from the outermost inwards.
pub fn folder_paths(file: &str) -> impl Iterator<Item = &str> {
    file.match_indices('/').map(|(slash, _)| &file[..slash])
}

pub fn without_extension(file: &str) -> &str {
    let last = rfind_byte(file.as_bytes(), |byte| byte.is_any(b"./"));
    let dot = last.filter(|&at| file.as_bytes()[at] == b'.');
    &file[..dot.unwrap_or(file.len())]
}

/// `None` unless it ends in `.html` or `.htm`, in any case.
pub fn without_page_ending(file: &str) -> Option<&str> {
    let (stem, ending) = file.rsplit_once('.')?;
    (ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm")).then_some(stem)
}

pub fn is_index_name(file: &str) -> bool {
    without_extension(file)[folder_of(file).len()..].eq_ignore_ascii_case("index")
}

/// The path that people know a page by: `a/b` for both `a/b.html` and `a/b/index.html`.
pub fn route_of(file: &str) -> &str {
    if is_index_name(file) {
        folder_of(file).trim_end_matches('/')
    } else {
        without_extension(file)
    }
}

/// The last segment of a page's route.
pub fn slug_of(file: &str) -> &str {
    let route = route_of(file);
    &route[folder_of(route).len()..]
}

/// The deepest folder that holds all the files or folders.
pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a str>) -> &'a str {
    let narrow = |mut common: &'a str, folder: &'a str| {
        while !folder.starts_with(common) {
            common = parent_of(common);
        }
        common
    };
    paths
        .into_iter()
        .map(folder_of)
        .reduce(narrow)
        .unwrap_or("")
}

pub const ROOT_INDEX: &str = "llms.txt";

/// The record of what llmsgen wrote, at the top of each folder that it builds.
pub const MANIFEST: &str = ".llmsgen-manifest.json";

/// The script of the "Copy as Markdown" button, at the top of the folder.
pub const BUTTON_SCRIPT: &str = "llmsgen-copy.js";

/// Whether a file's name is one that llmsgen could give to an index, a copy or its script.
pub fn is_output_name(name: &str) -> bool {
    name.ends_with(".md")
        || (name.starts_with("llms") && name.ends_with(".txt"))
        || name == BUTTON_SCRIPT
}

/// The temporary file in which the next content of a file with this hash of its name is written.
pub fn draft_name(hash: u64) -> String {
    format!(".llmsgen-{hash:016x}.tmp")
}

pub fn is_draft_name(name: &str) -> bool {
    let hex = name
        .strip_prefix(".llmsgen-")
        .and_then(|rest| rest.strip_suffix(".tmp"));
    let hash = hex.and_then(|hex| u64::from_str_radix(hex, 16).ok());
    hash.is_some_and(|hash| draft_name(hash) == name)
}

pub const COMPRESSED_ENDINGS: [&str; 3] = ["gz", "br", "zst"];

/// The file that this one is a compressed twin of, as hosts serve them.
pub fn without_compression(file: &str) -> Option<&str> {
    let (plain, ending) = file.rsplit_once('.')?;
    COMPRESSED_ENDINGS.contains(&ending).then_some(plain)
}
