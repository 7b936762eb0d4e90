//! Reads the menus that scripts draw from a data file, as nested titles and links. Nothing is run.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::Addresses;
use super::load::text_of;
use crate::extract::{Menu, MenuRow, PageId};
use crate::project::NavItem;
use crate::text::{Literal, TITLE_CHARS, cut, has_word, one_line, sentence_case};
use crate::util::limits::DATA_DEPTH;
use crate::util::paths::{folder_of, folders_around, without_extension};
use crate::vocab::names;

/// `files` are sorted.
pub fn read(dir: &Path, files: &[String], addresses: &Addresses) -> Vec<Menu> {
    let is_menu = |file: &&String| {
        let name = &file[folder_of(file).len()..];
        (name.ends_with(".js") || name.ends_with(".json")) && has_word(name, names::MENU_FILES)
    };
    let mut roots: Vec<&String> = files.iter().filter(is_menu).collect();
    // The outermost includes the others.
    roots.sort_by_key(|file| file.matches('/').count());
    let mut reader = MenuFiles {
        dir,
        files,
        addresses,
        opened: HashSet::default(),
    };
    let menus = roots.into_iter().map(|file| {
        let mut items = Vec::new();
        flatten(reader.file(file, 0), 0, &mut items);
        Menu::new(&items, false)
    });
    menus.filter(|menu| menu.items.len() >= 2).collect()
}

fn entry(title: &str, page: Option<PageId>, children: Vec<NavItem>) -> Option<NavItem> {
    let title = cut(&one_line(&htmlize::unescape(title)), TITLE_CHARS);
    NavItem::new(title, page, children)
}

fn flatten(entries: Vec<NavItem>, level: u16, items: &mut Vec<MenuRow<'_>>) {
    for entry in entries {
        items.push(MenuRow {
            level,
            page: entry.page,
            label: entry.label.into(),
        });
        flatten(entry.children, level + 1, items);
    }
}

struct MenuFiles<'r> {
    dir: &'r Path,
    files: &'r [String],
    addresses: &'r Addresses,
    /// Each file is read once, which also ends a loop.
    opened: HashSet<&'r str>,
}

/// One file while it is read.
struct Data<'d> {
    file: &'d str,
    /// The entries that others name as their children by id, until they have been read there.
    by_id: HashMap<&'d str, Option<&'d Literal>>,
}

impl<'r> MenuFiles<'r> {
    fn file(&mut self, file: &'r str, depth: usize) -> Vec<NavItem> {
        let text = self
            .opened
            .insert(file)
            .then(|| text_of(&self.dir.join(file)));
        let Some(root) = text.flatten().and_then(|text| Literal::first_in(&text)) else {
            return Vec::new();
        };
        let (mut by_id, mut named) = (HashMap::default(), HashSet::default());
        note_ids(&root, &mut by_id, &mut named);
        by_id.retain(|id, _| named.contains(id));
        self.entries(&root, &mut Data { file, by_id }, depth)
    }

    /// The entries in the data file that `name` stands for, beside `from`.
    fn branch(&mut self, name: &str, from: &str, depth: usize) -> Vec<NavItem> {
        let stem = [folder_of(from), without_extension(name)].concat();
        let files = self.files;
        let found = [".json", ".js"]
            .iter()
            .find_map(|ending| files.binary_search(&format!("{stem}{ending}")).ok());
        found.map_or(Vec::new(), |at| self.file(&files[at], depth))
    }

    /// Links start at the file's folder, or at one around it.
    fn page(&self, link: &str, file: &str) -> Option<PageId> {
        let mut folders = folders_around(file).filter(|_| !link.contains('#'));
        let target = folders.find_map(|folder| self.addresses.resolver(folder, None).page(link));
        target.map(|target| target.page)
    }

    fn entries<'d>(
        &mut self,
        value: &'d Literal,
        data: &mut Data<'d>,
        depth: usize,
    ) -> Vec<NavItem> {
        if depth > DATA_DEPTH
            || value
                .field("id")
                .is_some_and(|id| data.by_id.contains_key(id))
        {
            return Vec::new();
        }
        match value {
            Literal::Map(_) => self.of_map(value, data, depth + 1),
            Literal::List(items) => self.of_list(items, data, depth + 1),
            Literal::Text(id) => match data.by_id.get_mut(id.as_str()).and_then(Option::take) {
                Some(named) => self.of_map(named, data, depth + 1),
                None => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn of_list<'d>(
        &mut self,
        items: &'d [Literal],
        data: &mut Data<'d>,
        depth: usize,
    ) -> Vec<NavItem> {
        // An entry may be a row of its title, its link and its children.
        if let [Literal::Text(title), link, children] = items
            && !data.by_id.contains_key(title.as_str())
        {
            let children = match children.text() {
                Some(name) => self.branch(name, data.file, depth),
                None => self.entries(children, data, depth),
            };
            let page = link.text().and_then(|link| self.page(link, data.file));
            return Vec::from_iter(entry(title, page, children));
        }
        let mut all = Vec::new();
        for run in items.chunk_by(|a, b| a.field(names::GROUP_KEY) == b.field(names::GROUP_KEY)) {
            let entries = run
                .iter()
                .flat_map(|item| self.entries(item, data, depth))
                .collect();
            match run[0]
                .field(names::GROUP_KEY)
                .filter(|name| !name.is_empty())
            {
                Some(name) => all.extend(entry(name, None, entries)),
                None => all.extend(entries),
            }
        }
        all
    }

    fn of_map<'d>(&mut self, map: &'d Literal, data: &mut Data<'d>, depth: usize) -> Vec<NavItem> {
        if map.field(names::ANCHOR_KEY).is_some() {
            return Vec::new();
        }
        let inner = map
            .fields()
            .iter()
            .filter(|(_, value)| value.text().is_none());
        let mut parts: Vec<(&String, Vec<NavItem>)> = inner
            .map(|(key, value)| (key, self.entries(value, data, depth)))
            .collect();
        parts.retain(|(_, entries)| !entries.is_empty());
        let Some(title) = names::TITLE_KEYS.iter().find_map(|key| map.field(key)) else {
            // Several lists side by side are named by their keys.
            return match parts.len() {
                1 => parts.swap_remove(0).1,
                _ => parts
                    .into_iter()
                    .filter_map(|(key, entries)| entry(&sentence_case(key), None, entries))
                    .collect(),
            };
        };
        let mut children: Vec<NavItem> =
            parts.into_iter().flat_map(|(_, entries)| entries).collect();
        if let Some(name) = map.field(names::BRANCH_KEY) {
            children.extend(self.branch(name, data.file, depth));
        }
        let link = names::LINK_KEYS.iter().find_map(|key| map.field(key));
        let page = link.and_then(|link| self.page(link, data.file));
        Vec::from_iter(entry(title, page, children))
    }
}

/// Gathers the maps that have an id, and the texts in lists, which may name those.
fn note_ids<'d>(
    value: &'d Literal,
    entries: &mut HashMap<&'d str, Option<&'d Literal>>,
    named: &mut HashSet<&'d str>,
) {
    entries.extend(value.field("id").map(|id| (id, Some(value))));
    named.extend(value.items().iter().filter_map(Literal::text));
    let fields = value.fields().iter().map(|(_, inner)| inner);
    for inner in fields.chain(value.items()) {
        note_ids(inner, entries, named);
    }
}
