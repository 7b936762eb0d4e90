//! Where Jekyll writes a page, and the lists that its plugins add.

use super::{POSTS, Place};
use crate::project::declared::Kind;
use crate::project::model::{Project, Source};
use crate::project::permalink::{Pattern, expand};
use crate::project::value::{Layers, Value};
use crate::util::paths::{folder_of, name_of, without_extension};

/// A post's path, by the name of its style.
const STYLES: [(&str, &str); 5] = [
    ("date", "/:categories/:year/:month/:day/:title.html"),
    ("pretty", "/:categories/:year/:month/:day/:title/"),
    ("ordinal", "/:categories/:year/:y_day/:title.html"),
    (
        "weekdate",
        "/:categories/:year/W:week/:short_day/:title.html",
    ),
    ("none", "/:categories/:title.html"),
];

pub fn path(
    config: &Value,
    place: &Place<'_>,
    source: &Source,
    keys: &Layers<'_>,
) -> Option<String> {
    let stem = without_extension(place.inside);
    let of_collection = |name| config.get("collections").get(name).get("permalink").text();
    let pattern = keys
        .get(&["permalink"])
        .text()
        .or_else(|| match place.collection {
            Some(POSTS) => of_collection(POSTS)
                .or(config.get("permalink").text())
                .or(Some("date")),
            Some(name) => of_collection(name).or(Some("/:collection/:path.html")),
            None => None,
        });
    let Some(pattern) = pattern else {
        // GitHub Pages makes a README the index of its folder.
        let is_index = name_of(stem).eq_ignore_ascii_case("readme") && !keys.own().is_set();
        let stem = if is_index {
            &format!("{}index", folder_of(stem))
        } else {
            stem
        };
        return Some(format!("{stem}.html"));
    };
    let style = STYLES.iter().find(|(name, _)| *name == pattern);
    let token = |token: &str, _: &str| {
        let text = match (token, place.collection) {
            ("path", None) => folder_of(stem),
            ("path", _) => stem,
            ("basename" | "name", _) => name_of(stem),
            ("title" | "slug", _) => &source.slug,
            ("collection", name) => name.unwrap_or(""),
            ("output_ext", _) => ".html",
            ("categories" | "slugified_categories", _) => return Some(categories(place, keys)),
            _ => return source.date?.token(token),
        };
        Some(text.to_owned())
    };
    let path = expand(style.map_or(pattern, |(_, pattern)| pattern), token)?;
    Some(path.strip_suffix("/index").unwrap_or(&path).to_owned())
}

/// The folders above `_posts`, then those of the front matter, each once.
fn categories(place: &Place<'_>, keys: &Layers<'_>) -> String {
    let named = match keys.get(&["categories"]) {
        Value::Text(words) => words.split_whitespace().collect(),
        list => Vec::from_iter(list.texts()),
    };
    let all = place
        .above
        .split('/')
        .chain(named)
        .chain(keys.get(&["category"]).texts());
    let mut seen = foldhash::HashSet::default();
    let once = all
        .map(str::to_lowercase)
        .filter(|name| seen.insert(name.clone()));
    once.collect::<Vec<_>>().join("/")
}

/// Those of jekyll-archives, jekyll-paginate and jekyll-paginate-v2.
pub fn add_lists(config: &Value, project: &mut Project) {
    const ARCHIVES: [(&str, &str, &str); 5] = [
        ("tags", "tag", "/tag/:name"),
        ("categories", "category", "/category/:name"),
        ("year", "year", "/:year"),
        ("month", "month", "/:year/:month"),
        ("day", "day", "/:year/:month/:day"),
    ];
    let (archives, autopages) = (config.get("jekyll-archives"), config.get("autopages"));
    for (plural, singular, default) in ARCHIVES {
        let is_archived = archives
            .get("enabled")
            .texts()
            .any(|it| it == plural || it == "all");
        let permalink = if is_archived {
            archives.get("permalinks").get(singular)
        } else if autopages.get("enabled").is_true() && plural != singular {
            autopages.get(plural).get("permalink")
        } else {
            continue;
        };
        let pattern = Pattern::new(permalink.text().unwrap_or(default));
        project.lists.push((pattern, Kind::Term, 0));
    }
    let written = [
        config.get("paginate_path"),
        config.get("pagination").get("permalink"),
    ];
    for path in written
        .iter()
        .filter_map(|it| it.text())
        .chain(["page:num", "page/:num"])
    {
        // What stands before `page` is the list's own path.
        let path = path.trim_end_matches("index.html").trim_matches('/');
        let names: Vec<&str> = path.split('/').collect();
        let own = 1 + usize::from(name_of(path).starts_with(':'));
        if path.contains(":num") {
            let end = names[names.len().saturating_sub(own)..].join("/");
            project.later_pages.push(Pattern::new(&end));
        }
    }
}
