//! Reads the site's RSS and Atom feeds, for its posts' dates and order.

use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rayon::prelude::*;

use super::Addresses;
use super::load::text_of;
use crate::extract::PageId;
use crate::text::{Date, TITLE_CHARS, cut, is_phrase, one_line};
use crate::util::paths::{folder_of, without_extension};
use crate::vocab::{Phrase, names};

/// How deep a feed may lie, as in `de/posts/`. Deeper ones are those of tags.
const FOLDER_DEPTH: usize = 2;

#[derive(Debug, Default)]
pub struct Feed {
    pub title: String,
    /// How many folders it lies in.
    pub depth: usize,
    /// The pages that it names, in its order.
    pub entries: Vec<(PageId, Option<Date>)>,
}

/// What has been read of one `<item>` or `<entry>`.
#[derive(Default)]
struct FeedItem {
    link: String,
    published: Option<Date>,
    updated: Option<Date>,
}

/// The feeds among `files` that name any page. One that is damaged counts as far as it goes.
pub fn read(dir: &Path, files: &[String], addresses: &Addresses) -> Vec<Feed> {
    let feeds = files.par_iter().filter(|file| is_feed_name(file));
    let feeds = feeds.filter_map(|file| Some(parse(&text_of(&dir.join(file))?, file, addresses)));
    feeds.filter(|feed| !feed.entries.is_empty()).collect()
}

fn is_feed_name(file: &str) -> bool {
    let (folder, stem) = (folder_of(file), without_extension(file));
    let name = &stem[folder.len()..];
    (file.ends_with(".xml") && names::FEEDS.contains(&name)
        || names::FEED_ENDINGS.contains(&&file[stem.len()..]))
        && folder.matches('/').count() <= FOLDER_DEPTH
        && !folder
            .split('/')
            .any(|name| is_phrase(name, Phrase::Taxonomy))
}

fn parse(xml: &str, file: &str, addresses: &Addresses) -> Feed {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let mut resolver = addresses.resolver(file, None);
    let (mut feed, mut entry) = (Feed::default(), None::<FeedItem>);
    feed.depth = file.matches('/').count();
    loop {
        let tag = match reader.read_event() {
            Ok(Event::Start(tag)) => tag,
            Ok(Event::End(tag)) if matches!(tag.name().into_inner(), "item" | "entry") => {
                let FeedItem {
                    link,
                    published,
                    updated,
                } = entry.take().unwrap_or_default();
                let page = resolver.page(&link).filter(|target| !target.has_fragment);
                feed.entries
                    .extend(page.map(|target| (target.page, published.or(updated))));
                continue;
            }
            Ok(Event::Eof) | Err(_) => return feed,
            Ok(_) => continue,
        };
        let mut text = || {
            let raw = reader
                .read_text(tag.name())
                .map(|text| text.into_inner())
                .unwrap_or_default();
            let inner = raw
                .trim()
                .trim_start_matches("<![CDATA[")
                .trim_end_matches("]]>");
            one_line(&htmlize::unescape(inner))
        };
        match (tag.name().into_inner(), &mut entry) {
            ("item" | "entry", _) => entry = Some(FeedItem::default()),
            ("title", None) if feed.title.is_empty() => feed.title = cut(&text(), TITLE_CHARS),
            ("link", Some(entry))
                if attribute(&tag, "rel").is_none_or(|rel| rel == "alternate") =>
            {
                entry.link = attribute(&tag, "href").unwrap_or_else(text)
            }
            ("pubDate" | "published" | "dc:date", Some(entry)) => {
                entry.published = Date::find(&text())
            }
            ("updated", Some(entry)) => entry.updated = Date::find(&text()),
            // What an entry's text holds is not the feed's.
            (_, Some(_)) => drop(reader.read_to_end(tag.name())),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(htmlize::unescape_attribute(&*value).into_owned())
}
