//! Finds the pages in a folder.

use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::diagnostics::error::{Error, Result};
use crate::diagnostics::warning::{Code, Warning};
use crate::util::paths::{
    BUTTON_SCRIPT, MANIFEST, climb, folder_of, folders_around, is_draft_name, is_output_name,
    relative_name, without_compression, without_page_ending,
};

#[derive(Debug, Default)]
pub struct Found {
    /// Relative, with `/` between folders, sorted.
    pub pages: Vec<String>,
    /// Sitemaps in sub-folders, as sites built once for each language or version have.
    pub inner_sitemaps: Vec<String>,
    pub symlinks: Symlinks,
    /// The `.css` files, sorted.
    pub style_sheets: Vec<String>,
    /// The `.htaccess` and web.config files, sorted.
    pub folder_rule_files: Vec<String>,
    /// The files whose names have no dot, sorted.
    pub without_extension: Vec<String>,
    pub extras: Extras,
    /// The sub-folders that hold a manifest, each with its last slash, sorted.
    pub manifest_folders: Vec<String>,
    /// The scripts, JSON and XML files, sorted. A few of them are feeds or menus.
    pub data_files: Vec<String>,
    pub has_markdown: bool,
    pub warnings: Vec<Warning>,
}

/// Each symlink that was followed, with where it leads, sorted.
#[derive(Debug, Default)]
pub struct Symlinks {
    pub files: Vec<(String, String)>,
    /// With their last slashes.
    pub folders: Vec<(String, String)>,
}

/// The files that earlier runs may have left, outside inner sites and linked folders.
#[derive(Debug, Default)]
pub struct Extras {
    /// Those named like our outputs, and their compressed twins, sorted.
    pub texts: Vec<String>,
    /// The temporary files of killed runs.
    pub drafts: Vec<String>,
    /// The folders named like our outputs, such as `guide.md`, wherever they are.
    pub folders: Vec<String>,
}

impl Symlinks {
    /// The path of a page's file, if that is not its own.
    pub fn real_file(&self, file: &str) -> Option<String> {
        fn target<'l>(links: &'l [(String, String)], name: &str) -> Option<&'l String> {
            let at = links.binary_search_by_key(&name, |(link, _)| link).ok()?;
            Some(&links[at].1)
        }
        let in_folder = |folder: &str| {
            Some(format!(
                "{}{}",
                target(&self.folders, folder)?,
                &file[folder.len()..]
            ))
        };
        (target(&self.files, file).cloned()).or_else(|| folders_around(file).find_map(in_folder))
    }
}

impl Found {
    /// Takes note of a file that is no page.
    fn add_other(&mut self, entry: &DirEntry, root: &Path, is_in_linked_folder: bool) {
        let Some(name) = entry.file_name().to_str() else {
            return;
        };
        self.has_markdown |= has_ending(name, "md");
        let is_plain =
            entry.file_type().is_file() && !entry.path_is_symlink() && !is_in_linked_folder;
        let list = match name {
            "sitemap.xml" if entry.depth() == 2 => &mut self.inner_sitemaps,
            _ if name == ".htaccess" || name.eq_ignore_ascii_case("web.config") => {
                &mut self.folder_rule_files
            }
            _ if has_ending(name, "css") => &mut self.style_sheets,
            MANIFEST if entry.depth() > 1 => {
                let folder =
                    relative_name(entry.path(), root).map(|file| folder_of(&file).to_owned());
                return self.manifest_folders.extend(folder);
            }
            _ if is_data_file(entry) && name != BUTTON_SCRIPT => &mut self.data_files,
            _ if !is_plain => return,
            _ if !name.contains('.') => &mut self.without_extension,
            _ if is_draft_name(name) => &mut self.extras.drafts,
            _ if is_output_name(without_compression(name).unwrap_or(name)) => {
                &mut self.extras.texts
            }
            _ => return,
        };
        list.extend(relative_name(entry.path(), root));
    }

    fn sort(&mut self) {
        self.symlinks.files.sort_unstable();
        self.symlinks.folders.sort_unstable();
        for list in [
            &mut self.pages,
            &mut self.data_files,
            &mut self.inner_sitemaps,
            &mut self.style_sheets,
            &mut self.folder_rule_files,
            &mut self.manifest_folders,
        ] {
            list.sort_unstable();
        }
        for list in [
            &mut self.without_extension,
            &mut self.extras.texts,
            &mut self.extras.drafts,
        ] {
            list.retain(|file| !is_under(&self.manifest_folders, file));
            list.sort_unstable();
        }
    }
}

/// Whether a file lies in one of `folders`, which are sorted.
pub fn is_under(folders: &[String], file: &str) -> bool {
    folders_around(file).any(|folder| {
        folders
            .binary_search_by_key(&folder, String::as_str)
            .is_ok()
    })
}

pub fn walk(root: &Path) -> Result<Found> {
    let real_root = root
        .canonicalize()
        .map_err(|error| Error::io("read the folder", root, &error))?;
    let shown = |path: &Path| {
        path.strip_prefix(root)
            .unwrap_or(path)
            .display()
            .to_string()
    };
    let (mut found, mut pages) = (Found::default(), Vec::new());
    let (mut not_followed, mut unreadable, mut bad_names, mut not_files) =
        (vec![], vec![], vec![], vec![]);
    // Links within a linked folder are not followed, or a few links could multiply without end.
    let mut linked_folder_depth = None;
    let mut entries = WalkDir::new(root).follow_links(true).into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) if entry.depth() == 0 => continue,
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(root);
                match error.io_error() {
                    Some(cause) if error.depth() == 0 => {
                        return Err(Error::io("read the folder", root, cause));
                    }
                    Some(_) if !path.is_symlink() => unreadable.push(shown(path)),
                    Some(_) if !is_page_name(&path.to_string_lossy()) => {}
                    _ => not_followed.push(shown(path)),
                }
                continue;
            }
        };
        linked_folder_depth = linked_folder_depth.filter(|&depth| entry.depth() > depth);
        if entry.file_type().is_dir() {
            if is_output_name(&entry.file_name().to_string_lossy().to_lowercase()) {
                (found.extras.folders).extend(relative_name(entry.path(), root));
            }
            let is_link = entry.path_is_symlink();
            if is_link && (linked_folder_depth.is_some() || real_name(&entry, &real_root).is_none())
            {
                not_followed.push(shown(entry.path()));
                entries.skip_current_dir();
            } else if entry.file_name() == ".git" {
                entries.skip_current_dir();
            } else if is_link {
                linked_folder_depth = Some(entry.depth());
                let as_folder = |name: String| if name.is_empty() { name } else { name + "/" };
                let link = relative_name(entry.path(), root).map(as_folder);
                found
                    .symlinks
                    .folders
                    .extend(link.zip(real_name(&entry, &real_root).map(as_folder)));
            }
        } else if is_page_name(&entry.file_name().to_string_lossy()) {
            pages.push(entry);
        } else {
            found.add_other(&entry, root, linked_folder_depth.is_some());
        }
    }
    let names = pages
        .par_iter()
        .map(|entry| relative_name(entry.path(), root));
    let names: Vec<Option<String>> = names.collect();
    // Asking the system where a symlink leads takes a call for each folder on its way.
    let mut real_pages: HashSet<&str> = HashSet::default();
    if found.symlinks.folders.is_empty() && pages.iter().any(DirEntry::path_is_symlink) {
        let real = (pages.iter().zip(&names)).filter(|(entry, _)| !entry.path_is_symlink());
        real_pages.extend(real.filter_map(|(_, name)| name.as_deref()));
    }
    let target_of = |(entry, name): (&DirEntry, &Option<String>)| {
        let named =
            || named_target(entry, name.as_ref()?).filter(|page| real_pages.contains(&**page));
        (entry.path_is_symlink()).then(|| named().or_else(|| real_name(entry, &real_root)))
    };
    let targets: Vec<_> = pages.par_iter().zip(&names).map(target_of).collect();
    for (entry, (name, target)) in pages.iter().zip(names.into_iter().zip(targets)) {
        match name {
            _ if target == Some(None) => not_followed.push(shown(entry.path())),
            _ if !entry.file_type().is_file() => not_files.push(shown(entry.path())),
            Some(name) => {
                let link = target.flatten().map(|target| (name.clone(), target));
                found.symlinks.files.extend(link);
                found.pages.push(name);
            }
            None => bad_names.push(shown(entry.path())),
        }
    }
    found.sort();
    let mut warn = |code, message, mut files: Vec<String>| {
        files.sort_unstable();
        found.warnings.extend(Warning::about(code, message, files));
    };
    let message = "Did not follow symlinks that loop, lead nowhere or leave the folder.";
    warn(Code::Symlink, message, not_followed);
    let message = "Skipped folders that cannot be read. Check their permissions.";
    warn(Code::UnreadableFolder, message, unreadable);
    let message = "Skipped files whose names are not UTF-8. Rename them.";
    warn(Code::FileName, message, bad_names);
    let message = "Skipped pipes, sockets or devices that are named like pages.";
    warn(Code::NotAFile, message, not_files);
    Ok(found)
}

fn is_data_file(entry: &DirEntry) -> bool {
    let ending = entry.path().extension().and_then(|ending| ending.to_str());
    matches!(ending, Some("js" | "json" | "xml" | "atom" | "rss"))
        && entry.file_type().is_file()
        && !entry.path_is_symlink()
}

fn is_page_name(name: &str) -> bool {
    without_page_ending(name).is_some()
}

fn has_ending(name: &str, ending: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

/// What a symlink leads to, if that is inside the folder.
fn real_name(link: &DirEntry, real_root: &Path) -> Option<String> {
    relative_name(&link.path().canonicalize().ok()?, real_root)
}

/// What the symlink `name` says it leads to, which holds if no other symlink is on the way.
fn named_target(link: &DirEntry, name: &str) -> Option<String> {
    let target = link.path().read_link().ok()?;
    let (folder, rest) = climb(folder_of(name), target.to_str()?)?;
    Some([folder, rest].concat())
}
