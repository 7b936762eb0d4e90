//! Hugo's menus, from the config and from front matter.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::project::menus::{Menus, target};
use crate::project::model::{MenuItem, Rank, Source, Target};
use crate::project::plain_text::of_title;
use crate::project::value::Value;
use crate::util::limits::DATA_DEPTH;

/// The entries of one language's menus, by the menu's name.
#[derive(Default)]
pub struct MenuBuilder(BTreeMap<String, Vec<RankedItem>>);

struct RankedItem {
    /// What its children call it.
    identifier: String,
    parent: String,
    rank: Rank,
    item: MenuItem,
}

impl MenuBuilder {
    /// `find` gives the source that a `pageRef` names.
    pub fn add_configured(&mut self, menus: &Value, find: impl Fn(&str) -> Option<usize>) {
        for (menu, entries) in menus.entries() {
            for entry in entries.items() {
                let source = entry.get("pageRef").text().and_then(&find);
                let written = || target(entry.first(&["url", "pageRef"]));
                let target = source.map_or_else(written, Target::Source);
                self.add(menu, entry, target, None);
            }
        }
    }

    /// A page joins menus by a name, a list of names, or a table of entries.
    pub fn add_page(&mut self, menus: &Value, at: usize, source: &Source) {
        let named = menus.texts().map(|menu| (menu, &Value::Null));
        let tables = menus.items().iter().flat_map(Value::entries);
        for (menu, entry) in named.chain(tables.map(|(menu, entry)| (menu.as_str(), entry))) {
            self.add(menu, entry, Target::Source(at), Some(source));
        }
    }

    /// Adds a top section under `sectionPagesMenu`, unless the menu has it.
    pub fn add_section(&mut self, menu: &str, at: usize, source: &Source) {
        let mut entries = self.0.get(&menu.to_lowercase()).into_iter().flatten();
        if !entries.any(|it| it.item.target == Target::Source(at) || it.identifier == source.slug) {
            let entry = Value::Text(source.slug.clone()).under("identifier");
            self.add(menu, &entry, Target::Source(at), Some(source));
        }
    }

    fn add(&mut self, menu: &str, entry: &Value, target: Target, page: Option<&Source>) {
        let label = of_title(entry.first(&["name", "title"]));
        let name = label.as_ref().or(page.and_then(Source::label));
        let name = name.map_or("", String::as_str);
        let weight = entry.get("weight").number().filter(|weight| *weight != 0.0);
        let text = |key: &str| entry.get(key).text();
        self.0
            .entry(menu.to_lowercase())
            .or_default()
            .push(RankedItem {
                identifier: text("identifier").unwrap_or(name).to_owned(),
                parent: text("parent").unwrap_or("").to_owned(),
                rank: Rank::new(weight.or(page.and_then(|page| page.weight)), None, name),
                item: MenuItem {
                    label: label.unwrap_or_default(),
                    target,
                    children: Vec::new(),
                },
            });
    }

    pub fn into_menus(self) -> Menus {
        self.0.into_values().map(tree).collect()
    }
}

/// Hugo makes an entry for a parent that has none.
fn tree(mut entries: Vec<RankedItem>) -> Vec<MenuItem> {
    entries.sort_by(|a, b| a.rank.cmp(&b.rank));
    let known: foldhash::HashSet<String> = entries.iter().map(|it| it.identifier.clone()).collect();
    let mut implied: Vec<String> = entries.iter().map(|it| it.parent.clone()).collect();
    implied.retain(|parent| !parent.is_empty() && !known.contains(parent));
    implied.sort_unstable();
    implied.dedup();
    let mut by_parent: HashMap<String, Vec<(String, MenuItem)>> = HashMap::default();
    for entry in entries {
        by_parent
            .entry(entry.parent)
            .or_default()
            .push((entry.identifier, entry.item));
    }
    for label in implied {
        let item = MenuItem {
            label: label.clone(),
            ..MenuItem::default()
        };
        by_parent
            .entry(String::new())
            .or_default()
            .push((label, item));
    }
    take_children(&mut by_parent, "", 0)
}

fn take_children(
    by_parent: &mut HashMap<String, Vec<(String, MenuItem)>>,
    parent: &str,
    depth: usize,
) -> Vec<MenuItem> {
    let children = by_parent.remove(parent).filter(|_| depth < DATA_DEPTH);
    let with_children = |(identifier, item): (String, MenuItem)| MenuItem {
        children: take_children(by_parent, &identifier, depth + 1),
        ..item
    };
    children.into_iter().flatten().map(with_children).collect()
}
