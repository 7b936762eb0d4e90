//! Boxes whose element, role, class or id calls them chrome, such as `<nav>` or `class="share"`.
//!
//! Authors use such words too. So a name only sets a box aside while the text is looked for, and
//! what the box holds and where it stands have the last word.

use super::cards::has_twin;
use super::markup::{self, Verdict};
use super::metadata::Writer;
use super::sizes::{EXCERPT_CHARS, LINE_CHARS, PARAGRAPH_CHARS};
use super::weights::is_main;
use super::zones::{Zone, Zones};
use super::{Content, Rule, hrefs};
use crate::html::{Node, Tag};
use crate::text::has_word;
use crate::vocab::classes::{self, CONTENTS};

impl<'a> Content<'a> {
    /// Drops each named box, unless the page's text or heading may be inside it.
    pub(super) fn set_named_boxes_aside(&mut self) {
        let document = self.root.document();
        let nodes = |indexes: &[usize]| Vec::from_iter(indexes.iter().map(|&at| document.node(at)));
        let mains = nodes(&self.weights.landmarks)
            .into_iter()
            .filter(|it| is_main(*it));
        let main = mains.max_by_key(|main| self.weight(*main).total());
        let is_in_main = |node: Node<'a>| main.is_none_or(|main| main.contains(node));
        let mut h1s = nodes(&self.weights.headings);
        h1s.retain(|node| node.is(Tag::H1) && self.weight(*node).own > 0);
        let h1 = h1s
            .iter()
            .find(|h1| is_in_main(**h1))
            .or(h1s.first())
            .copied();
        let page = self.weight(self.root).own;
        let text_box = self.named_text_box();
        for &(index, verdict) in &self.weights.verdicts {
            let node = document.node(index);
            let own = self.weight(node).own;
            let holds = |inner: Option<Node<'a>>| inner.is_some_and(|inner| node.contains(inner));
            let is_by_others = || markup::is_by_others(node);
            let is_beside_text = || {
                let has_text_elsewhere =
                    text_box.is_some_and(|text| !node.contains(text) && !text.contains(node));
                ((self.layout.is_some() || h1.is_some() || page - own > LINE_CHARS)
                    && is_by_others())
                    || has_text_elsewhere
            };
            // A template may show code too, such as how to cite the page.
            let is_templates = verdict == Verdict::Chrome
                && self.text_box().is_some_and(|text| !text.contains(node));
            let may_hold_text = || {
                (own > LINE_CHARS.max(page / 2) && !is_beside_text())
                    || (self.weights.has_code(node)
                        && !(node.is(Tag::Nav) || is_templates || is_by_others()))
            };
            let stays = match verdict {
                Verdict::Chrome | Verdict::MaybeChrome => {
                    holds(main)
                        || holds(self.text_box())
                        || (holds(h1) && !node.is(Tag::Nav))
                        || (is_in_main(node) && may_hold_text())
                        || (verdict == Verdict::MaybeChrome && self.is_prose_box(node))
                        || self.is_misnamed(node)
                        || holds(text_box)
                }
                _ => true,
            };
            if !stays {
                self.dropped.add(index, Rule::Named);
            }
        }
    }

    /// Whether a box with a doubtful name has the author's prose. With no other page to compare, a
    /// long text in a sidebar, a footer or a form to write in is the theme's too.
    fn is_prose_box(&self, node: Node<'a>) -> bool {
        let is_themes = || match node.tag() {
            Tag::Section => {
                !has_twin(node) && node.attr("id").is_none() && markup::is_named_chrome(node)
            }
            Tag::Form => node
                .descendants()
                .any(|field| field.is(Tag::Textarea) || field.attr("type") == Some("email")),
            _ => markup::is_named_chrome(node),
        };
        self.weight(node).own >= PARAGRAPH_CHARS && (self.knows_theme || !is_themes())
    }

    /// Whether a box that is called a table of contents or an advert is long prose instead.
    fn is_misnamed(&self, node: Node<'a>) -> bool {
        let (weight, id) = (self.weight(node), node.attr("id").unwrap_or(""));
        let is_advert = || {
            [id, node.class()]
                .iter()
                .any(|names| classes::names_an_advert(names) || has_word(names, classes::ADVERTS))
        };
        8 * weight.links < weight.own
            && ((weight.own >= PARAGRAPH_CHARS && has_word(id, CONTENTS))
                || (weight.own > EXCERPT_CHARS && is_advert()))
    }

    /// Takes back the named boxes that turn out to be the author's.
    pub(super) fn restore_authors_boxes(&mut self, zones: &Zones<'a>) {
        // A table of contents names each of its levels.
        let mut contents_end = 0;
        for &(index, verdict) in &self.weights.verdicts {
            let node = self.root.document().node(index);
            if self.dropped.rule(index) != Some(Rule::Named) || !self.root.contains(node) {
                continue;
            }
            if self.lists_pages_of_chapter(node) {
                contents_end = contents_end.max(node.end());
            }
            if index < contents_end || self.is_authors_box(node, verdict, zones) {
                self.dropped.set(index, None);
            }
        }
    }

    fn is_authors_box(&self, node: Node<'a>, verdict: Verdict, zones: &Zones<'a>) -> bool {
        let weight = self.weight(node);
        let is_attribution = || {
            self.text_before(node)
                .is_some_and(|it| it.is(Tag::Blockquote))
        };
        let has_own_words = weight.own > weight.links + weight.theme
            || (weight.own > 0 && weight.theme == 0 && is_attribution());
        let has_own_links = weight.links > weight.theme && verdict == Verdict::MaybeChrome;
        if !(has_own_words || has_own_links || markup::is_data_table(node))
            || markup::is_by_others(node)
            || node.is(Tag::Noscript)
            || (verdict == Verdict::Chrome && !self.knows_theme && markup::is_named_chrome(node))
        {
            return false;
        }
        let links_to_pages = || hrefs(node).any(|href| !href.starts_with('#'));
        match self.zone(node, zones) {
            Zone::Text => {
                has_own_words || !has_own_links || (links_to_pages() && self.is_trusted(node))
            }
            Zone::Slot => false,
            Zone::Margin if self.card_at(node).is_some() => has_own_words,
            Zone::Margin if self.is_metadata(node, Writer::Template) => false,
            // A template that adds a box to one page adds it to most, and so makes it a slot.
            Zone::Margin if self.knows_theme && self.is_in_text_box(node) => {
                let is_text_alone = self.text_box().is_some_and(|it| !self.holds_heading(it));
                has_own_words || !has_own_links || (is_text_alone && links_to_pages())
            }
            Zone::Margin => {
                let is_aside = matches!(node.tag(), Tag::Aside | Tag::Details | Tag::Table)
                    && (!node.is(Tag::Aside) || !markup::is_named_chrome(node));
                !has_own_links && ((is_aside && zones.is_beside_text(node)) || is_attribution())
            }
        }
    }

    fn is_trusted(&self, node: Node<'a>) -> bool {
        self.knows_theme
            || self
                .text_before(node)
                .is_some_and(|it| it.tag().is_heading())
    }

    /// Whether a box is a table of contents of other pages. A chapter may hold nothing else.
    fn lists_pages_of_chapter(&self, node: Node<'a>) -> bool {
        let weight = self.weight(node);
        matches!(node.tag(), Tag::Div | Tag::Ul | Tag::Ol)
            && weight.links > weight.theme
            && self
                .heading
                .is_some_and(|heading| heading.index() < node.index())
            && has_word(node.class(), CONTENTS)
            && hrefs(node).next().is_some_and(|href| !href.contains('#'))
    }
}
