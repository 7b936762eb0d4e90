//! The menus that themes have their users write in data files and in config. Every theme invents
//! its own keys, so a menu is known by its shape: a list of names with addresses or further lists.

use super::folder::{Document, Folder};
use super::model::{MenuItem, Target};
use super::plain_text::of_title;
use super::value::{Format, Value};

/// A file or key whose name holds one of these may be a menu.
const MENU_WORDS: [&str; 6] = ["nav", "menu", "sidebar", "toc", "header_pages", "docs"];
const LABELS: [&str; 6] = ["title", "name", "text", "label", "section", "page"];
const ADDRESSES: [&str; 8] = [
    "url",
    "link",
    "href",
    "path",
    "permalink",
    "pageRef",
    "ref",
    "file",
];

pub type Menus = Vec<Vec<MenuItem>>;

fn may_be_menu(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    MENU_WORDS.iter().any(|word| name.contains(word))
}

/// The files below a data folder that are named like menus.
pub fn data_files(folder: &Folder, data: &str) -> Vec<Document> {
    let is_wanted = |path: &str| {
        let name = path.strip_prefix(data).unwrap_or(path);
        path.ends_with('/') || (Format::of_file(path).is_some() && may_be_menu(name))
    };
    let files = folder.files(data, is_wanted);
    files.iter().map(|file| folder.data(file)).collect()
}

pub fn in_data(files: &[Document]) -> Menus {
    files.iter().flat_map(|file| in_value(&file.keys)).collect()
}

/// Those under the keys of a table of settings.
pub fn in_settings(settings: &Value) -> Menus {
    let named = settings.entries().iter().filter(|it| may_be_menu(&it.0));
    named.flat_map(|(_, value)| in_value(value)).collect()
}

/// A value is one menu, or a table of menus by name.
pub fn in_value(value: &Value) -> Menus {
    let is_address = |(_, value): &(String, Value)| value.text().is_some();
    let is_titled = |(key, _): &(String, Value)| LABELS.contains(&key.as_str());
    let entries = value.entries();
    match entries.is_empty() || (entries.iter().any(is_address) && !entries.iter().any(is_titled)) {
        true => Vec::from_iter(Some(items(value)).filter(|items| !items.is_empty())),
        false => (entries.iter().filter(|entry| !is_address(entry)))
            .flat_map(|(_, inner)| in_value(inner))
            .collect(),
    }
}

/// A list of items, or a table from labels to addresses.
fn items(value: &Value) -> Vec<MenuItem> {
    let labelled = |(label, value): &(String, Value)| MenuItem {
        label: of_title(&Value::Text(label.clone())).unwrap_or_default(),
        target: target(value),
        children: items(value),
    };
    let of_item = |item: &Value| {
        let (label, address) = (item.first(&LABELS), item.first(&ADDRESSES));
        if matches!(item, Value::Table(_)) && !label.is_set() && !address.is_set() {
            return items(item);
        }
        let lists = item.entries().iter().map(|(_, value)| value);
        let lists = lists.filter(|value| matches!(value, Value::List(_)));
        vec![MenuItem {
            label: of_title(label).unwrap_or_default(),
            target: target(if address.is_set() { address } else { item }),
            children: lists.flat_map(items).collect(),
        }]
    };
    match value {
        Value::List(list) => {
            let mut list: Vec<&Value> = list.iter().collect();
            let weight = |item: &Value| item.get("weight").number().unwrap_or(f64::MAX);
            list.sort_by(|a, b| weight(a).total_cmp(&weight(b)));
            list.into_iter().flat_map(of_item).collect()
        }
        _ => value.entries().iter().map(labelled).collect(),
    }
}

pub fn target(address: &Value) -> Target {
    (address.text()).map_or(Target::Nothing, |text| Target::Written(text.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(items: &[MenuItem]) -> String {
        let item = |item: &MenuItem| match &item.target {
            Target::Written(address) => format!("{}={address}", item.label),
            _ => format!("{}({})", item.label, shown(&item.children)),
        };
        items.iter().map(item).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_themes_spelling_gives_the_same_menu() {
        for text in [
            "main: [{title: A, url: a}, {title: G, children: [{title: B, url: b}]}]",
            "[{text: A, link: a}, {section: G, links: [{name: B, href: b}]}]",
            "{A: a, G: [{B: b}]}",
            "{title: X, toc: [{page: A, url: a}, {title: G, subfolderitems: [{page: B, url: b}]}]}",
            "en: {top: [{name: G, weight: 2, sub: [{name: B, ref: b}]}, {name: A, weight: 1, ref: a}]}",
        ] {
            let menus = in_value(&Format::Yaml.parse(text).unwrap());
            let menus: Vec<String> = menus.iter().map(|items| shown(items)).collect();
            assert_eq!(menus, ["A=a G(B=b)"], "{text}");
        }
    }
}
