//! Drops what the theme sets before and after the author's text.
//!
//! A block goes for what it holds, never for its place alone: authors are regular too, and may open
//! every page with a callout. So one word that no rule accounts for keeps the whole line.

use super::cards::{has_twin, heading_of};
use super::markup::{self, is_one_piece, is_plain_block};
use super::metadata::Writer;
use super::sizes::{BOX_NODES, LABEL_CHARS, LINE_CHARS, NEIGHBOURS, WIDGET_NODES};
use super::theme::Theme;
use super::zones::{Zone, Zones};
use super::{Content, Rule, hrefs};
use crate::html::{Node, Tag};
use crate::text::{ends_sentence, is_phrase};
use crate::vocab::Phrase;

/// What a block holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// No text, though it may have pictures.
    Wordless,
    /// Text that other pages have in the same place.
    Repeated,
    /// The page's date, author, tags or reading time.
    Metadata,
    /// A menu, a breadcrumb trail, or links to the previous and the next page.
    Navigation,
    /// Other links to the site's pages, or their cards.
    Links,
    /// Anything else.
    Authored,
}

struct Margins<'m, 'a> {
    content: &'m Content<'a>,
    theme: &'m Theme,
    zones: &'m Zones<'a>,
    dropped: Vec<(Node<'a>, Rule)>,
    repeated: Vec<Node<'a>>,
}

impl<'a> Margins<'_, 'a> {
    fn reason_to_drop(&self, block: Node<'a>, kind: Kind, zone: Zone) -> Option<Rule> {
        match (kind, zone) {
            (_, Zone::Text) | (Kind::Authored, _) | (Kind::Links, Zone::Margin) => None,
            (Kind::Metadata, _) => Some(Rule::Metadata),
            (Kind::Navigation | Kind::Links, _) => Some(Rule::Links),
            (Kind::Repeated, _) => (!self.is_repeated_by_author(block)).then_some(Rule::Repeated),
            (Kind::Wordless, _) => self.is_ornament(block, zone).then_some(Rule::Repeated),
        }
    }

    /// Judges the children of an element that is not dropped as a whole.
    fn judge_children(&mut self, parent: Node<'a>, mut is_under_caption: bool) {
        let (content, text) = (self.content, &self.zones.text);
        let is_inherited = is_under_caption;
        let is_in_text = |node: &Node<'a>| text.start <= node.index() && node.end() <= text.end;
        for block in content.children(parent).filter(|child| !is_in_text(child)) {
            let is_empty = block.first_child().is_none() && content.weight(block).total() == 0;
            if Some(block) == content.heading
                || (is_empty && !matches!(block.tag(), Tag::Img | Tag::Hr))
            {
                continue;
            }
            let holds_text = block.index() < text.end && text.start < block.end();
            if holds_text
                || content.holds_heading(block)
                || content.text_box().is_some_and(|it| block.contains(it))
            {
                if !is_one_piece(block) && (holds_text || content.card_at(block).is_none()) {
                    self.judge_children(block, false);
                }
                continue;
            }
            let is_inside_card = content
                .card_at(block)
                .is_some_and(|card| card.nodes.start < parent.index() + 1);
            if is_inside_card || self.is_part_of_line(block) {
                continue;
            }
            if block.tag().is_heading() {
                is_under_caption = is_inherited || self.is_themes_caption(block);
            }
            let zone = match content.zone(block, self.zones) {
                _ if is_under_caption => Zone::Slot,
                zone => zone,
            };
            let kind = self.kind_of(block, zone);
            if kind == Kind::Repeated && zone != Zone::Text && self.is_with_text(block) {
                self.repeated.push(block);
            }
            match self.reason_to_drop(block, kind, zone) {
                Some(rule) => self.dropped.push((block, rule)),
                None if self.has_separate_parts(block, kind, zone) => {
                    self.judge_children(block, is_under_caption)
                }
                None => {}
            }
        }
    }

    /// Whether a node shares its line with words of the page's own, beyond a date or a reading time.
    fn is_part_of_line(&self, node: Node<'a>) -> bool {
        let is_inline = |other: &Node<'a>| !other.tag().is_block() && !other.is(Tag::Br);
        let before = node
            .earlier_siblings()
            .take(NEIGHBOURS)
            .take_while(is_inline);
        let after = node.later_siblings().take(NEIGHBOURS).take_while(is_inline);
        let is_own = |other: Node<'a>| {
            self.content.weight(other).own > 1
                && !self.content.is_dropped(other)
                && !self.content.holds_heading(other)
                && !self.content.account_for(other).is_only_facts()
        };
        !node.tag().is_block() && before.chain(after).any(is_own)
    }

    /// Whether the children of a block that stays are judged one by one. A box of the author's is
    /// kept whole, with its repeated labels.
    fn has_separate_parts(&self, block: Node<'a>, kind: Kind, zone: Zone) -> bool {
        let content = self.content;
        let is_authors_box = kind == Kind::Authored
            && content.knows_theme
            && (content.weight(block).total() <= LINE_CHARS
                || content.writer_of(block) == Writer::Author);
        let is_list_item = zone == Zone::Margin
            && has_twin(block)
            && content.knows_theme
            && (kind == Kind::Links || content.is_below_heading(block));
        zone != Zone::Text
            && !is_list_item
            && !is_authors_box
            && !is_one_piece(block)
            && block.descendants().any(|inner| inner.tag().is_block())
    }

    fn kind_of(&self, block: Node<'a>, zone: Zone) -> Kind {
        let content = self.content;
        let weight = content.kept_weight(block);
        let cards = content.cards_in(block.index()..block.end());

        match () {
            _ if weight.total() == 0 && !content.is_menu_above_heading(block) => Kind::Wordless,
            _ if content.weights.has_code(block) => Kind::Authored,

            _ if markup::is_admonition(block) => Kind::Authored,
            _ if content.is_navigation(block) || self.is_row_of_sections(block) => Kind::Navigation,
            _ if markup::is_data_table(block) && content.is_below_heading(block) => Kind::Authored,
            _ if content.card_at(block).is_some() => Kind::Links,
            _ if self.is_about_page(block, zone) => Kind::Metadata,
            _ if self.has_authors_words(block, zone) => Kind::Authored,
            _ if !cards.is_empty()
                && (weight.own + weight.links > 0 || self.zones.text.is_empty()) =>
            {
                Kind::Links
            }
            _ if weight.own + weight.links == 0 => Kind::Repeated,
            // The author may open each page with a line such as "Part of <a>the forestry series</a>".
            _ if weight.theme > 0 && self.opens_text(block) && self.is_with_text(block) => {
                Kind::Authored
            }
            _ if weight.theme > weight.own + weight.links && !is_plain_block(block) => {
                Kind::Repeated
            }
            _ => Kind::Links,
        }
    }

    /// Whether a block is a byline or the like, or the name of the page's section above its heading.
    fn is_about_page(&self, block: Node<'a>, zone: Zone) -> bool {
        let (content, weight) = (self.content, self.content.weight(block));
        // The entries of a list of posts have dates too.
        let is_entry = weight.links > 0
            && zone == Zone::Margin
            && (has_twin(block) || self.zones.text.is_empty());
        let is_section_name = || {
            let (name, body) = (content.line(block), block.document().body());
            let is_in_menu =
                |text: Node<'a>| !content.root.contains(text) && text.trimmed_text() == name;
            !ends_sentence(&name)
                && !markup::opens_with_warning(block)
                && (!content.knows_theme || body.descendants().any(is_in_menu))
        };
        (!is_entry && content.is_metadata(block, content.writer_of(block)))
            || (!content.is_below_heading(block)
                && weight.total() <= LABEL_CHARS
                && is_section_name())
    }

    /// Whether a block has words that no rule explains, or links to sites that the theme does not.
    fn has_authors_words(&self, block: Node<'a>, zone: Zone) -> bool {
        let content = self.content;
        let account = content.account_for(block);
        let is_template = zone == Zone::Slot && content.writer_of(block) == Writer::Template;
        // A template's list of links may have a caption, or leave the current page's entry unlinked.
        let is_caption = is_template
            && 4 * account.unexplained <= account.links
            && account.unexplained <= LINE_CHARS;
        let leads_elsewhere = |link: Node<'a>| {
            content.weight(link).links > 0
                && link
                    .attr("href")
                    .is_some_and(|href| !self.theme.is_familiar(href))
        };
        (account.unexplained > 0 && !is_caption)
            || (account.links == 0 && account.facts > 0 && content.weight(block).own > 0)
            || content
                .descendants(block)
                .chain([block])
                .any(leads_elsewhere)
    }

    /// Whether a block stands where the author could have put it.
    fn is_with_text(&self, block: Node<'a>) -> bool {
        self.zones.is_beside_text(block)
            || self
                .content
                .text_box()
                .is_some_and(|it| block.parent() == Some(it))
    }

    /// Whether a block stands between the page's heading and its first paragraph.
    fn opens_text(&self, block: Node<'a>) -> bool {
        self.content.is_below_heading(block) && block.end() <= self.zones.text.start
    }

    /// Whether a box before the text is a table of contents set on one line.
    fn is_row_of_sections(&self, block: Node<'a>) -> bool {
        let mut hrefs = block.children().filter_map(|link| link.attr("href"));
        block.is(Tag::Div)
            && block.end() <= self.zones.text.start
            && self.content.weight(block).own == 0
            && hrefs.nth(1).is_some_and(|href| href.contains('#'))
    }

    /// Whether a heading after the text is unlike the author's: it repeats or is a stock phrase, and
    /// has a class where theirs have none, or lacks the id that theirs have.
    fn is_themes_caption(&self, heading: Node<'a>) -> bool {
        let content = self.content;
        let weight = content.weight(heading);
        if heading.attr("id").is_some()
            || heading.index() < self.zones.text.end
            || !content.follows_text(heading)
        {
            return false;
        }
        let is_authors = |other: &Node<'a>| {
            self.zones.text.contains(&other.index()) || content.weight(*other).own > 0
        };
        let mut earlier = content.headings().filter(|other| {
            other.index() < heading.index()
                && Some(*other) != content.heading
                && content.root.contains(*other)
        });
        let is_unlike = !heading.class().is_empty()
            || earlier
                .rfind(is_authors)
                .is_some_and(|own| own.attr("id").is_some());
        let is_stock = is_phrase(&content.line(heading), Phrase::RelatedCaption);
        match is_unlike {
            true => {
                is_stock || weight.theme == weight.total() || content.is_contents_title(heading)
            }
            false => is_stock && !self.has_own_peer(heading),
        }
    }

    /// Whether repeated text is the author's all the same. Plain sentences beside the page's own
    /// paragraphs stay however many pages have them, so that no other page can tip the result.
    fn is_repeated_by_author(&self, block: Node<'a>) -> bool {
        let content = self.content;
        let line = content.line(block);
        if (block.is(Tag::Blockquote) && !markup::is_notice(&line))
            || markup::opens_with_warning(block)
            || self.labels_own_text(block)
        {
            return true;
        }
        let is_with_text = self.is_with_text(block) || self.zones.text.is_empty();
        if !is_with_text || !content.is_below_heading(block) || markup::is_notice(&line) {
            return false;
        }
        let is_plain = is_plain_block(block) && !block.is(Tag::Text);
        let is_statement = (ends_sentence(&line) || line.ends_with([':', '：']))
            && !line.ends_with(['?', '？'])
            && hrefs(block).next().is_none();
        // A rule or a styled box ends the author's text. In `<body>`, a footer needs neither.
        let continues_text = || {
            let between = block.earlier_siblings().take(WIDGET_NODES);
            let mut between = between.take_while(|other| other.index() >= self.zones.text.end);
            between.all(is_plain_block)
                && block
                    .parent()
                    .is_some_and(|it| !matches!(it.tag(), Tag::Body | Tag::Td))
        };
        let is_optional = || {
            content.is_in_text_box(block)
                && !self.theme.is_on_every_page(block)
                && !content.is_list_of_links(block)
        };
        let is_in_section = || {
            let mut earlier = block
                .earlier_siblings()
                .take(WIDGET_NODES)
                .take_while(|it| is_plain_block(*it));
            earlier.any(|heading| heading.tag().is_heading() && self.has_own_peer(heading))
        };
        match is_plain {
            true => {
                self.opens_text(block)
                    || is_optional()
                    || (is_statement && continues_text())
                    || is_in_section()
                    || self.has_own_peer(block)
            }
            false => is_statement && is_optional(),
        }
    }

    /// Whether a repeated heading looks just like an earlier one with words of the page's own.
    fn has_own_peer(&self, heading: Node<'a>) -> bool {
        let mut earlier = heading.earlier_siblings().take(BOX_NODES);
        heading.tag().is_heading()
            && self.content.weight(heading).own == 0
            && earlier.any(|peer| {
                peer.is(heading.tag())
                    && peer.class() == heading.class()
                    && self.content.weight(peer).own > 0
            })
    }

    /// Whether a repeated heading or label names what follows it. If that goes, so does a heading.
    fn labels_own_text(&self, block: Node<'a>) -> bool {
        let content = self.content;
        let mut later = block.later_siblings().take(NEIGHBOURS);
        let next = later.find(|next| content.weight(*next).total() > 0);
        next.filter(|next| !content.is_dropped(*next) && !content.holds_heading(*next))
            .is_some_and(|next| {
                let weight = content.weight(next);
                match heading_of(block)
                    .is_some_and(|it| content.weight(it).total() == content.weight(block).total())
                {
                    true => {
                        weight.own + weight.links > 0
                            || (is_plain_block(next) && is_plain_block(block))
                    }
                    false => {
                        content.weight(block).total() <= LABEL_CHARS
                            && hrefs(block).next().is_none()
                            && block.parent().is_some_and(|it| !content.holds_heading(it))
                            && content.text_before(block).is_none()
                            && weight.own > 0
                            && !content.is_metadata(next, Writer::Template)
                    }
                }
            })
    }

    /// Whether a block without text shows only the theme's pictures, or in a slot only linked ones.
    fn is_ornament(&self, block: Node<'a>, zone: Zone) -> bool {
        let nodes = || block.descendants().take(WIDGET_NODES).chain([block]);
        let is_media = |node: &Node<'a>| {
            matches!(node.tag(), Tag::Img | Tag::Video | Tag::Audio | Tag::Iframe)
        };
        let is_linked = |node: Node<'a>| node.ancestors().take(NEIGHBOURS).any(|it| it.is(Tag::A));
        let is_slot = zone == Zone::Slot && self.content.writer_of(block) == Writer::Template;
        let mut media = nodes().filter(is_media).peekable();
        (media.peek().is_some()
            || (is_slot && nodes().any(|node| matches!(node.tag(), Tag::A | Tag::Hr))))
            && media.all(|it| self.theme.has_picture(it) || (is_slot && is_linked(it)))
    }
}

impl<'a> Content<'a> {
    pub(super) fn drop_margins(&mut self, theme: &Theme, zones: &Zones<'a>) {
        let mut margins = Margins {
            content: self,
            theme,
            zones,
            dropped: Vec::new(),
            repeated: Vec::new(),
        };
        margins.judge_children(self.root, false);
        let Margins {
            dropped, repeated, ..
        } = margins;
        for (node, rule) in dropped {
            self.leave_out(node, rule);
        }
        self.repeated = repeated;
    }

    /// The words of each repeated block beside the text, and whether it is kept.
    pub fn repeated_lines(&self) -> Vec<(String, bool)> {
        let line = |&block: &Node<'a>| (self.line(block), !self.is_dropped(block));
        self.repeated.iter().map(line).collect()
    }

    /// Keeps or drops each of those blocks for which `is_authors` knows better.
    pub fn settle_repeated(&mut self, is_authors: impl Fn(&str) -> Option<bool>) {
        for block in self.repeated.clone() {
            match is_authors(&self.line(block)) {
                Some(true) if self.dropped.rule(block.index()) == Some(Rule::Repeated) => {
                    self.dropped.set(block.index(), None)
                }
                Some(false) => self.leave_out(block, Rule::Repeated),
                _ => {}
            }
        }
    }

    pub(super) fn is_navigation(&self, block: Node<'a>) -> bool {
        self.is_menu_above_heading(block) || self.is_pager(block)
    }

    /// Whether a node is a box of links above the page's heading: a menu, a trail or a logo.
    pub(super) fn is_menu_above_heading(&self, node: Node<'a>) -> bool {
        let Some(heading) = self.heading.filter(|heading| node.end() <= heading.index()) else {
            return false;
        };
        let weight = self.weight(node);
        let is_box = node.tag().is_block()
            || (weight.own == 0 && heading.parent() == node.parent())
            || node
                .first_child()
                .is_some_and(|child| child.tag().is_heading());
        let is_logo = || {
            let mut pictures = node.descendants_among([Tag::Img]);
            !matches!(node.tag(), Tag::P | Tag::Figure)
                && pictures.any(|picture| picture.parent().is_some_and(|link| link.is(Tag::A)))
        };
        is_box
            && (weight.links > 0 || (weight.total() == 0 && is_logo()))
            && weight.own <= LINE_CHARS.min(weight.links + weight.theme)
            && !self.weights.has_code(node)
            && !markup::is_admonition(node)
            && !(node.is(Tag::P)
                && is_plain_block(node)
                && weight.own > LABEL_CHARS / 3
                && !self.line(node).contains(['»', '›', '>', '/', '|']))
    }

    /// Whether a box holds only links to neighbouring pages, with an arrow or a word such as "Next".
    fn is_pager(&self, node: Node<'a>) -> bool {
        let links = || node.descendants_among([Tag::A]);
        if node.end() - node.index() > WIDGET_NODES || !(1..=3).contains(&links().count()) {
            return false;
        }
        let says_where = |node: Node<'a>| {
            self.descendants(node)
                .filter_map(Node::as_text)
                .any(points_to_neighbour)
        };
        let own = self.weight(node).own;
        // The link may be the theme's label alone, with the other page's title in plain text after it.
        let is_titled = links().next().is_some_and(|link| {
            self.weight(link).theme > 0
                && self.weights.between(node.index(), link.index()).total() == 0
                && own < LINE_CHARS
                && says_where(link)
        });
        // Or each such label may have the title as a heading over it.
        let is_headed = || {
            let titles = self.descendants(node).filter(|it| it.tag().is_heading());
            let titles = Vec::from_iter(titles.map(|title| self.weight(title).own));

            links().all(says_where)
                && titles.len() == links().count()
                && titles.iter().sum::<u32>() == own
                && !self.holds_heading(node)
        };
        let is_prose = |inner: Node<'a>| match inner.tag() {
            Tag::Ul => is_plain_block(inner),
            tag => tag.is_heading() && self.title_link(inner).is_none(),
        };
        let has_relation =
            |link: Node<'a>| link.attr_has("rel", "prev") || link.attr_has("rel", "next");
        let is_styled = node.is(Tag::Table)
            || (node.tag().is_block() && !is_plain_block(node) && !node.is(Tag::Li));
        let is_labelled = || own <= LABEL_CHARS && (says_where(node) || links().any(has_relation));
        ((is_titled || (is_styled && is_labelled())) && !self.descendants(node).any(is_prose))
            || (is_styled && own <= 2 * LINE_CHARS && is_headed())
    }

    fn is_list_of_links(&self, list: Node<'a>) -> bool {
        let links = list
            .descendants_among([Tag::A])
            .map(|link| self.weight(link).total());
        list.is(Tag::Ul) && self.weight(list).total() == links.sum::<u32>()
    }

    /// Drops each heading of the theme's, such as "Contents" or "Comments", whose section has gone
    /// or holds only the theme's links.
    pub(super) fn drop_emptied_headings(&mut self) {
        let has_text = |node: &Node<'a>| self.weight(*node).total() > 0;
        let is_gone = |node: Node<'a>| {
            let has_picture = || {
                self.descendants(node)
                    .chain([node])
                    .any(|inner| inner.is(Tag::Img))
            };
            self.is_dropped(node) || (self.kept_weight(node).total() == 0 && !has_picture())
        };
        let mut emptied = Vec::new();
        for heading in self
            .headings()
            .filter(|heading| Some(*heading) != self.heading)
        {
            let (level, weight) = (heading.tag().heading_level(), self.weight(heading));
            let is_in_section = |next: &Node<'a>| {
                !next.tag().is_heading()
                    || (next.tag().heading_level() > level && !self.is_contents_title(heading))
            };
            let section = || heading.later_siblings().take_while(is_in_section);
            let is_repeated = weight.own + weight.links == 0;
            let has_id = heading.attr("id").is_some();
            if !section().all(|node| {
                is_gone(node)
                    || (is_repeated
                        && !has_id
                        && self.is_list_of_links(node)
                        && self.weight(node).links == 0)
            }) {
                continue;
            }
            let Some(first) = section().find(has_text) else {
                continue;
            };
            let is_over_contents = hrefs(first)
                .next()
                .is_some_and(|href| href.starts_with('#'));
            if is_repeated
                || (!has_id && (is_over_contents || !self.knows_theme))
                || self.is_contents_title(heading)
                || is_phrase(&self.line(heading), Phrase::RelatedCaption)
            {
                emptied.extend(section().filter(has_text).chain([heading]));
            }
        }
        for node in emptied {
            self.leave_out(node, Rule::Repeated);
        }
    }
}

/// Whether a text is how a link to the previous or the next page is labelled.
fn points_to_neighbour(text: &str) -> bool {
    let label = text.split([':', '：']).next().unwrap_or(text);
    let label = label.trim_matches(|c: char| !c.is_alphabetic());
    let (word, rest) = label.split_once(' ').unwrap_or((label, ""));
    text.trim_start().starts_with(['←', '«', '‹'])
        || is_phrase(label, Phrase::Neighbour)
        || (is_phrase(word, Phrase::Neighbour) && is_phrase(rest, Phrase::NeighbourKind))
}

#[cfg(test)]
mod tests {
    use crate::extract::content::testing::{LONG, kept_among};

    fn post(name: &str, before: &str, after: &str) -> String {
        let text = LONG.replace("hazel", name);
        format!(
            "<main><h1>{name}</h1><div class=b>By Ada Birch, 3 May 2024</div>{before}{text}{after}</main><div>Woods Ltd</div>"
        )
    }

    #[test]
    fn a_box_that_opens_every_page_keeps_what_is_said_there() {
        for (opening, kept) in [
            (
                "<div class=x>Height: <b># m</b><br>Soil: <b>loam</b></div>",
                "Height: 0 m Soil: loam",
            ),
            (
                "<div class=x><div>Height</div><div># m</div></div>",
                "Height 0 m",
            ),
            (
                "<section class=x><h4>In short</h4><ul><li>Grows # m</ul></section>",
                "In short Grows 0 m",
            ),
            (
                "<div class=x>Goes well with <a href=#.html>tree #</a></div>",
                "Goes well with tree 0",
            ),
            (
                "<p>We planted it on 1# June 2019.</p>",
                "We planted it on 10 June 2019.",
            ),
            ("<p>Felled: <b>1# June 2019</b></p>", "Felled: 10 June 2019"),
            (
                "<p>Planted on <time>1# June 2019</time> by the pond.</p>",
                "Planted on 10 June 2019 by the pond.",
            ),
        ] {
            let page = |number: usize, name: &str| {
                post(
                    name,
                    &opening
                        .replace("#.", &format!("t{number}."))
                        .replace('#', &number.to_string()),
                    "",
                )
            };
            let text = kept_among(8, page);
            assert!(
                text.starts_with(&format!("ash {kept} A coppiced")),
                "{text}"
            );
        }
    }

    #[test]
    fn a_closing_sentence_stays_however_many_pages_have_it() {
        for pages in 1..=8 {
            let closing = |number| {
                if number < pages {
                    "<p>Sheathe the axe before you walk.</p>"
                } else {
                    ""
                }
            };
            let text = kept_among(8, |number, name| post(name, "", closing(number)));
            assert!(
                text.ends_with("again. Sheathe the axe before you walk."),
                "{pages}: {text}"
            );
        }
    }

    #[test]
    fn facts_that_share_a_line_go_together() {
        for facts in [
            "<span>Posted on 1# May 2024</span><span>· 1# minute read</span>",
            "<time>1# de enero de 2025</time><span>- Lectura en 1# minutos</span><span>- 41# palabras</span>",
            "<small>Lesezeit: 1# Minuten</small> <small>41# Wörter</small>",
        ] {
            let text = kept_among(8, |number, name| {
                let (facts, text) = (
                    facts.replace('#', &number.to_string()),
                    LONG.replace("hazel", name),
                );
                format!("<main><header><h1>{name}</h1>{facts}</header>{text}</main>")
            });
            assert!(text.starts_with("ash A coppiced"), "{text}");
        }
    }

    #[test]
    fn related_links_under_a_heading_like_the_authors_own_stay() {
        for caption in ["Related articles", "Read next", "Mehr zum Thema"] {
            let text = kept_among(8, |_, name| {
                let felling =
                    format!("<h2>Felling the {name}</h2><p>The {name} falls in winter.</p>");
                let links = format!("<ul><li><a href={name}-2.html>Planting the {name}</a></ul>");
                post(name, "", &format!("{felling}<h2>{caption}</h2>{links}"))
            });
            assert!(
                text.ends_with(&format!("{caption} Planting the ash")),
                "{text}"
            );
        }
    }

    #[test]
    fn what_the_template_appends_goes() {
        for appended in [
            "<p>© 2024 Woods Ltd.</p>",
            "<p>Found a typo? <a href=/edit>Mend it</a>.</p>",
            "<hr><p>Made in a shed.</p>",
            "<p>Tags: <a href=/tags/@/>@</a></p>",
            "<div class=y><h3>Aus dem Wald</h3><a href=@-2.html>More on the @</a></div>",
            "<div class=y><span>900 words</span></div>",
            "<div class=y><div><h5>Sowing the @</h5><a href=@-1.html>← Previous</a></div><div><h5>Felling the @</h5><a href=@-2.html>Next →</a></div></div>",
            "<div class=y><a href=@-2.html>Next page</a><h4>Felling the @</h4></div>",
            "<section class=y><h3>Felling the @</h3><p><a href=@-2.html>Siguiente »</a></p></section>",
        ] {
            let text = kept_among(8, |_, name| post(name, "", &appended.replace('@', name)));
            assert!(text.ends_with("shoots again."), "{text}");
        }
    }
}
