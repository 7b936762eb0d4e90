use crate::common::{Listing, Site};

/// Builds a site of these pages, and holds it to the limit with every page reachable.
fn split(names: &[String], most: usize) -> Listing {
    let site = Site::with_pages(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let listing = site
        .configure(&format!("max_index_chars = {most}"))
        .build(&[]);
    assert_eq!(listing.sorted().len(), names.len() + 1);
    assert_eq!(listing.links[0].path, "");
    for index in &listing.indexes {
        assert!(site.read(index).chars().count() <= most, "{index}");
    }
    listing
}

fn pages(folder: &str, count: usize) -> Vec<String> {
    (0..count)
        .map(|number| format!("{folder}p{number}.html"))
        .collect()
}

#[test]
fn the_largest_sections_move_to_indexes_in_their_folders() {
    let listing = split(
        &[pages("small/", 3), pages("big/", 20), pages("bigger/", 22)].concat(),
        5500,
    );
    assert_eq!(
        listing.indexes,
        ["llms.txt", "big/llms.txt", "bigger/llms.txt"]
    );
    assert_eq!(listing.get("small/p2.html").index, "llms.txt");
    assert!(
        listing
            .links
            .iter()
            .any(|link| link.path == "big/p0.html" && link.index == "llms.txt")
    );
}

#[test]
fn a_huge_flat_folder_is_split_at_any_depth() {
    assert!(split(&pages("", 300), 1000).indexes.len() > 50);
    assert_eq!(
        split(&pages("api/", 400), 50_000).indexes,
        ["llms.txt", "api/llms-api.txt", "api/llms-api-2.txt"]
    );
}

#[test]
fn more_sections_than_the_root_has_room_for_are_gathered() {
    let names: Vec<String> = (0..80)
        .flat_map(|folder| pages(&format!("full{folder}/"), 3))
        .collect();
    assert!(
        split(&names, 3000)
            .indexes
            .iter()
            .all(|index| !index.contains("llms-full"))
    );
}
