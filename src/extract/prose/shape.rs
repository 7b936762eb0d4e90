//! Measures what a page's content is made of, so that curation can tell what the page is.

use xxhash_rust::xxh3::xxh3_64;

use super::passages::{Passage, Passages, Setting};
use crate::extract::content::Content;
use crate::extract::nav::links::ResolvedLinks;
use crate::extract::sizes::LABEL_CHARS;
use crate::html::{Node, Tag};
use crate::text::{ends_sentence, first_chars, length};

/// With this much prose a page is plainly content, and measuring stops.
pub const AMPLE_PROSE: u32 = 1500;

/// Sizes are characters.
#[derive(Debug, Clone, Default)]
pub struct Shape {
    /// The page's own sentences.
    pub prose: u32,
    /// The part of `prose` that is in items and rows which open with a link to another page.
    pub prose_in_items: u32,
    /// The part of `prose` that comes before any such item, and before any teaser.
    pub introduction: u32,
    /// Text in scraps too short to be prose, and text that the theme repeats. No headings.
    pub scraps: u32,
    pub code: u32,
    pub link_text: u32,
    /// Titles and excerpts of other pages.
    pub teasers: u32,
    /// Links in the content that leave the site.
    pub outside_links: u32,
    /// Whether the page has any of the theme's text, and anything in its head.
    pub has_theme: bool,
    pub has_head: bool,
    /// Headings of one letter, as an alphabetical index has.
    pub initials: u32,
    /// Whether it has a table with three or more headed columns.
    pub has_data_table: bool,
    pub has_media: bool,
    pub has_input: bool,
    /// How many `<h1>` or `<article>` elements the content holds, whichever is more.
    pub parts: u32,
    /// Equal for pages with the same content.
    pub fingerprint: u64,
}

impl Shape {
    pub fn measure(content: &Content<'_>, links: &ResolvedLinks) -> Self {
        let mut shape = Self::default();
        for passage in Passages::new(content, links) {
            shape.add(&passage, content);
            if shape.prose >= AMPLE_PROSE {
                break;
            }
        }
        let (mut titles, mut articles) = (0, 0);
        content.nodes().for_each(|node| {
            match node.tag() {
                Tag::Text => shape.absorb(node.trimmed_bytes()),
                Tag::H1 => titles += 1,
                Tag::Th => {
                    shape.has_data_table |= node
                        .later_siblings()
                        .take(5)
                        .filter(|cell| cell.is(Tag::Th))
                        .count()
                        >= 2
                }
                Tag::Article => articles += 1,
                Tag::Img | Tag::Video | Tag::Audio | Tag::Iframe | Tag::Embed | Tag::Object => {
                    shape.has_media = true;
                    shape.absorb_name(node.attr("src"));
                }
                Tag::A if shape.prose < AMPLE_PROSE && leaves_site(node, links) => {
                    shape.outside_links += 1;
                    // Such a link may be all that the page is for.
                    shape.absorb_name(node.attr("href").filter(|_| shape.prose == 0));
                }
                _ => {}
            }
        });
        let document = content.root.document();
        shape.has_theme = content.weight(document.body()).theme > 0;
        shape.has_head = document
            .root()
            .children()
            .any(|head| head.is(Tag::Head) && head.first_child().is_some());
        shape.parts = titles.max(articles);
        shape.has_input = shape.prose < AMPLE_PROSE
            && content
                .root
                .descendants_among([Tag::Input])
                .any(|input| !input.ancestors().any(|outer| outer.is(Tag::Nav)));
        shape
    }

    /// Whether it is a long run of links, such as an index of terms, which is seldom listed.
    pub fn is_long_list(&self) -> bool {
        self.prose < AMPLE_PROSE && self.link_text > 10 * AMPLE_PROSE
    }

    fn add<'a>(&mut self, passage: &Passage<'a>, content: &Content<'a>) {
        let weight = passage.weight;
        let is_short_sentence = || {
            passage.setting == Setting::Body
                && weight.own >= LABEL_CHARS / 3
                && ends_sentence(&passage.text(content, 1000))
        };
        match passage.setting {
            Setting::Teaser => self.teasers += weight.total(),
            Setting::Code => self.code += weight.total(),
            Setting::Heading => self.initials += u32::from(weight.total() == 1),
            _ if (weight.own >= LABEL_CHARS && weight.own * 2 >= weight.links)
                || is_short_sentence() =>
            {
                self.prose += weight.total();
                self.prose_in_items += if passage.is_about_link {
                    weight.total()
                } else {
                    0
                };
                if self.teasers + self.prose_in_items == 0 {
                    self.introduction = self.prose;
                }
            }
            _ => {
                self.link_text += weight.links;
                self.scraps += weight.own + weight.theme;
            }
        }
    }

    /// Only an address's last name is the same from any folder.
    fn absorb_name(&mut self, address: Option<&str>) {
        let name = address.and_then(|address| address.rsplit('/').next());
        self.absorb(name.unwrap_or("").as_bytes());
    }

    #[inline]
    fn absorb(&mut self, text: &[u8]) {
        if !text.is_empty() {
            let mixed = self.fingerprint.rotate_left(23) ^ xxh3_64(text);
            self.fingerprint = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}

/// Marks of a page's paragraphs, by which a page that gathers others is known.
pub fn paragraph_marks(content: &Content<'_>, links: &ResolvedLinks, most: usize) -> Box<[u64]> {
    const OPENING_CHARS: usize = 80;
    const LEAST_CHARS: u32 = 2 * LABEL_CHARS;
    let mut end = 0;
    let root = Some(content.root).filter(|root| root.is(Tag::P));
    (root.into_iter().chain(content.kept_among([Tag::P])))
        .filter(|block| content.weight(*block).own >= LEAST_CHARS)
        .filter(|block| {
            let is_outermost = block.index() >= end;
            end = end.max(block.end());
            is_outermost
        })
        .flat_map(|block| Passages::within(block, content, links))
        .filter(|passage| passage.block.is(Tag::P) && passage.weight.own >= LEAST_CHARS)
        .map(|passage| {
            let mut text = passage.text(content, OPENING_CHARS);
            // In some scripts a character counts for three, so that was too few.
            if length(&text) >= OPENING_CHARS && text.chars().count() <= OPENING_CHARS {
                text = passage.text(content, 3 * OPENING_CHARS);
            }
            xxh3_64(first_chars(&text, OPENING_CHARS).as_bytes())
        })
        .take(most)
        .collect()
}

fn leaves_site(link: Node<'_>, links: &ResolvedLinks) -> bool {
    link.attr("href")
        .is_some_and(|href| !href.starts_with('#') && !href.ends_with(".xml"))
        && links.target(link).is_none()
}
