//! What must hold for any site, tried on seeded random ones.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{BASE, Site, page, parse_index, redirect};
use fastrand::Rng;
use llmsgen::{Config, Plan};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// What means something in Markdown, HTML or a URL, and a few letters to stand between.
const PIECES: &str = "a b Z 1 é 日本 🏺 [ ] ( ) ]( ! * ** _ __ ~ ~~ ` < > <b> <!-- & &amp; &#35; ; \
    \\ # ? % %20 %2F + = - . , : | \" ' $ @ {} ^ http:";

fn scrap(random: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut piece = |_| {
        let gap = [" ", "", ""][random.usize(..3)];
        [gap, pieces[random.usize(..pieces.len())]].concat()
    };
    (0..6).map(&mut piece).collect::<String>().trim().to_owned()
}

fn file_name(random: &mut Rng, number: usize) -> String {
    let mut name = || {
        let is_refused = |c: char| cfg!(windows) && "<>:\"\\|?*. ".contains(c);
        format!("{}x{number}", scrap(random).replace(is_refused, ""))
    };
    match number % 3 {
        0 => format!("{}.html", name()),
        1 => format!("{}/index.html", name()),
        _ => format!("{}/{}.htm", name(), name()),
    }
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
}

fn href(file: &str) -> String {
    let encoded = utf8_percent_encode(file, NON_ALPHANUMERIC).to_string();
    format!("/{}", encoded.replace("%2F", "/"))
}

/// Pages with odd names, titles and descriptions, as pairs of file and markup.
fn odd_pages(random: &mut Rng, count: usize) -> Vec<(String, String)> {
    let files: Vec<String> = (0..count).map(|n| file_name(random, n)).collect();
    let hrefs: Vec<String> = files.iter().map(|file| href(file)).collect();
    let mut pages = vec![("index.html".into(), page("Pots").links(&hrefs).to_string())];
    for (number, file) in files.into_iter().enumerate() {
        let title = format!("{}{number}{}", scrap(random), scrap(random));
        let description = format!("{} is no title {}", scrap(random), scrap(random));
        let markup = page(&escape_html(&title))
            .described(&escape_html(&description))
            .links(&[&hrefs[random.usize(..count)]]);
        pages.push((file, markup.to_string()));
    }
    pages
}

fn site_of(pages: &[(String, String)]) -> Site {
    let site = Site::new();
    for (file, markup) in pages {
        site.add(file, markup);
    }
    site
}

fn config(site: &Site) -> Config {
    let mut config = Config::default();
    config.dir = Some(site.public());
    config.base_url = Some(BASE.into());
    config.keep = vec!["**".into()];
    config
}

#[test]
fn any_title_description_and_file_name_parse_back_from_the_index() {
    for seed in 0..20 {
        let site = site_of(&odd_pages(&mut Rng::with_seed(seed), 40));
        let mut plan = Plan::new(&config(&site)).unwrap();
        plan.write().unwrap();
        let links = parse_index(&site.read("llms.txt"));
        let parsed: BTreeSet<_> = links
            .into_iter()
            .map(|link| (link.path, link.title, link.note))
            .collect();
        let planned: BTreeSet<_> = plan
            .pages()
            .map(|page| {
                let description = page.description.unwrap_or_default();
                (page.url, page.title.unwrap(), description)
            })
            .collect();
        let wrong: Vec<_> = parsed.symmetric_difference(&planned).collect();
        assert!(wrong.is_empty(), "seed {seed}: {wrong:#?}");
        assert_eq!(parsed.len(), 41);
        for (url, title, note) in parsed.iter().filter(|entry| entry.0 != BASE) {
            let source = site.read(&plan.page(url).unwrap().file);
            let is_whole = source.contains(&format!("content=\"{}\"", escape_html(note)));
            assert!(is_whole, "seed {seed}: {note:?} of {source}");
            let is_written = source.contains(&escape_html(title));
            assert!(is_written, "seed {seed}: {title:?} of {source}");
        }
        let checked = llmsgen::check(&config(&site)).unwrap();
        assert!(checked.passed(), "seed {seed}: {:#?}", checked.findings);
    }
}

#[test]
fn a_path_comes_back_from_its_url() {
    for seed in 100..110 {
        let site = site_of(&odd_pages(&mut Rng::with_seed(seed), 40));
        let mut config = config(&site);
        let base = [BASE, "https://pots.test/d%C3%A9j%C3%A0%20vu/"][seed as usize % 2];
        config.base_url = Some(base.into());
        let plan = Plan::new(&config).unwrap();
        for page in plan.pages() {
            assert_eq!(plan.page(&page.url).unwrap().file, page.file);
            // As a browser and a host would take it.
            let mut url = url::Url::parse(&page.url).unwrap();
            url.set_query(None);
            url.set_fragment(None);
            let path = percent_decode_str(url.as_str().strip_prefix(base).unwrap());
            let expected = page.file.trim_end_matches("index.html");
            assert_eq!(path.decode_utf8().unwrap(), expected, "seed {seed}");
        }
    }
}

enum Node {
    Page(Vec<usize>),
    Redirect(usize),
    Blocked(Vec<usize>),
}

/// Relaxes every edge until nothing changes. A link costs 1 and a redirect nothing.
fn naive_depths(nodes: &[Node]) -> Vec<Option<usize>> {
    let mut depths = vec![None; nodes.len()];
    depths[0] = Some(0);
    for _ in nodes {
        for (from, node) in nodes.iter().enumerate() {
            let (targets, depth) = match (node, depths[from]) {
                (Node::Page(links), Some(depth)) => (links.as_slice(), depth + 1),
                (Node::Redirect(to), Some(depth)) => (std::slice::from_ref(to), depth),
                _ => continue,
            };
            for &to in targets {
                depths[to] = Some(depths[to].map_or(depth, |known: usize| known.min(depth)));
            }
        }
    }
    depths
}

#[test]
fn depth_is_the_shortest_path() {
    const PAGES: usize = 30;
    let file = |number: usize| match number {
        0 => "index.html".to_owned(),
        _ => format!("d{}/p{number}.html", number % 3),
    };
    let mut deepest = None;
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut node = |number: usize| {
            let links: Vec<usize> = (0..3).map(|_| random.usize(..PAGES)).collect();
            match random.u8(..8) {
                0 if number > 0 => Node::Blocked(links),
                1 | 2 if links[0] != number => Node::Redirect(links[0]),
                _ => Node::Page(links),
            }
        };
        let nodes: Vec<Node> = (0..PAGES).map(&mut node).collect();
        let site = Site::new();
        let mut robots = String::from("User-agent: *\n");
        for (number, node) in nodes.iter().enumerate() {
            let name = file(number);
            let to = |&target: &usize| format!("/{}", file(target));
            let markup = match node {
                Node::Redirect(target) => redirect(&to(target)),
                Node::Page(links) | Node::Blocked(links) => {
                    let hrefs: Vec<String> = links.iter().map(to).collect();
                    page(&name).links(&hrefs).to_string()
                }
            };
            if matches!(node, Node::Blocked(_)) {
                robots += &format!("Disallow: /{name}\n");
            }
            site.add(&name, markup);
        }
        site.add("robots.txt", robots);
        let plan = Plan::new(&config(&site)).unwrap();
        let depth = |number| plan.page(&file(number)).unwrap().depth;
        let depths: Vec<_> = (0..PAGES).map(depth).collect();
        assert_eq!(depths, naive_depths(&nodes), "seed {seed}");
        deepest = deepest.max(depths.into_iter().flatten().max());
    }
    assert!(deepest >= Some(5), "the sites are too shallow to tell");
}

#[test]
fn output_depends_on_neither_threads_nor_the_order_of_files() {
    for seed in 200..203 {
        let mut random = Rng::with_seed(seed);
        let mut pages = odd_pages(&mut random, 60);
        // Ties, which an order could break: copies of one page, and a title that several share.
        for number in 0..6 {
            pages.push((format!("copy{number}/a.html"), pages[1].1.clone()));
            let namesake = page("Glaze").prose(&common::prose(&number.to_string()));
            pages.push((format!("copy{number}/b.html"), namesake.to_string()));
        }
        let outputs = ["1", "2", "7"].map(|threads| {
            random.shuffle(&mut pages);
            let site = site_of(&pages);
            site.configure("max_index_chars = 5000\nlist_unlinked = true");
            let run = site.try_build(&["--markdown", "--full", "--inject", "--threads", threads]);
            run.ends(0, &[]);
            let entries = walkdir::WalkDir::new(site.public()).into_iter().flatten();
            let files = entries.filter(|entry| entry.file_type().is_file());
            let read = |file: walkdir::DirEntry| {
                let name = file.path().strip_prefix(site.public()).unwrap().to_owned();
                (name, std::fs::read_to_string(file.path()).unwrap())
            };
            files.map(read).collect::<BTreeMap<_, _>>()
        });
        for other in &outputs[1..] {
            assert!(other.keys().eq(outputs[0].keys()), "seed {seed}");
            for (name, text) in other {
                assert_eq!(text, &outputs[0][name], "seed {seed}: {name:?}");
            }
        }
    }
}
