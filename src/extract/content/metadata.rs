//! Accounts for a block's text: which of it is a known fact about the page (its date, author, tags
//! or reading time), which belongs to links and cards, and which no rule explains.

use std::cell::LazyCell;

use super::Content;
use super::markup::is_dateline;
use super::sizes::{BOX_NODES, LABEL_CHARS, LINE_CHARS, PARAGRAPH_CHARS};
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::scan::{Bytes, find_byte};
use crate::text::{Date, ends_sentence, holds_phrase, is_phrase, length, letters, opens_with};
use crate::vocab::Phrase;

/// Who is likely to have written a line, going by where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    /// Among the author's paragraphs, each word must be a known one, as in "Last updated".
    Author,
    /// In a template, any label may stand beside a fact if it repeats or is short.
    Template,
}

/// What one run of text says.
#[derive(Debug, PartialEq, Eq)]
enum Statement {
    /// It names its kind: "Posted on 3 May 2024", "4 min read".
    Labelled,
    /// A date, a name or a count, with this many characters of other words.
    Bare(u32),
    Other,
}

/// A block's text by kind. Lengths are characters.
#[derive(Debug, Default)]
pub struct Account {
    pub facts: u32,
    /// Whether words or markup say what kind of fact it states.
    is_labelled: bool,
    /// Words outside links that no rule explains: the page's own, and the repeated ones.
    pub unexplained: u32,
    labels: u32,
    /// Text of links that is on this page only.
    pub links: u32,
}

impl Account {
    pub fn is_only_facts(&self) -> bool {
        self.facts > 0 && self.unexplained + self.links == 0
    }
}

impl<'a> Content<'a> {
    /// Reads no further than it takes to see that a block is prose.
    pub(super) fn account_for(&self, block: Node<'a>) -> Account {
        let mut account = Account::default();
        let mut next = block.index();
        while next < block.end() && account.unexplained <= PARAGRAPH_CHARS {
            let node = block.document().node(next);
            let weight = self.weight(node);
            next = node.end();
            if weight.total() == 0 || (node != block && self.is_dropped(node)) {
                continue;
            }
            if self.card_at(node).is_some() {
                account.links += weight.total();
            } else if weight.own <= LINE_CHARS / 2
                && weight.total() <= PARAGRAPH_CHARS
                && is_marked_as_fact(node)
            {
                account.facts += 1;
                account.is_labelled = true;
            } else if node.is(Tag::Text) || node.is(Tag::Pre) {
                let text = node.trimmed_text();
                let is_in_link = weight.links > 0 || node.parent().is_some_and(|it| it.is(Tag::A));
                match statement(text) {
                    _ if node.is(Tag::Pre) => account.unexplained += weight.own,
                    Statement::Labelled => {
                        (account.facts, account.is_labelled) = (account.facts + 1, true)
                    }
                    Statement::Bare(words) => {
                        account.facts += 1;
                        account.unexplained += words.min(weight.own);
                    }
                    _ if is_in_link => account.links += weight.links,
                    _ if !text.contains(char::is_alphanumeric) || self.is_title(text) => {}
                    _ if is_label(text) => account.is_labelled = true,
                    _ => {
                        account.unexplained += weight.own;
                        account.labels += weight.theme;
                    }
                }
            } else if node.is(Tag::A) && node.end() - node.index() > BOX_NODES {
                account.links += weight.links;
            } else {
                next = node.index() + 1;
            }
        }
        account
    }

    /// Whether a block states facts about the page and nothing else.
    pub(super) fn is_metadata(&self, block: Node<'a>, writer: Writer) -> bool {
        if self.weight(block).own > PARAGRAPH_CHARS || block.end() - block.index() > BOX_NODES {
            return false;
        }
        let account = self.account_for(block);
        let is_sentence = || ends_sentence(&self.line(block));
        let has_title = || {
            let mut inside = self.descendants(block);
            inside.any(|inner| inner.tag().is_heading() && self.weight(inner).own > 0)
        };
        account.facts > 0
            && match writer {
                Writer::Author => {
                    let opening = block
                        .descendants()
                        .chain([block])
                        .map(Node::trimmed_text)
                        .find(|text| !text.is_empty());
                    let is_announced = opening.is_some_and(is_label);
                    account.is_labelled
                        && account.unexplained == 0
                        && (account.labels + account.links == 0
                            || (is_announced && account.links <= LINE_CHARS / 2))
                }
                Writer::Template => {
                    account.links <= LINE_CHARS / 2
                        && (account.unexplained == 0
                            || (account.unexplained <= LABEL_CHARS
                                && !is_sentence()
                                && !has_title()))
                }
            }
    }

    /// Whether a text repeats the page's heading, as trails and licence boxes do.
    fn is_title(&self, text: &str) -> bool {
        self.heading.is_some_and(|heading| {
            let chars = self.weight(heading).total() as usize;
            length(text).abs_diff(chars) <= LABEL_CHARS as usize / 2
                && letters(text) == letters(&self.line(heading))
        })
    }
}

/// Whether an element's own markup calls it a date, an author or a tag.
fn is_marked_as_fact(node: Node<'_>) -> bool {
    let leads_to_tag = |href: &str| {
        let mut folders = href.trim_end_matches('/').rsplit(['/', '#']).skip(1);
        let folder = folders.find(|name| !name.is_empty());
        // A code host's `releases/tag/v1` is no tag page.
        folder.is_some_and(|name| is_phrase(name, Phrase::Taxonomy))
            && folders.next() != Some("releases")
    };
    node.is(Tag::Time)
        || node
            .class_flags()
            .has_any([ClassFlag::Date, ClassFlag::Author, ClassFlag::Fact])
        || node.attr_has("rel", "tag")
        || node.attr_has("rel", "author")
        || matches!(
            node.attr("itemprop"),
            Some("author" | "datePublished" | "dateModified" | "keywords")
        )
        || node.attr("href").is_some_and(leads_to_tag)
}

/// Whether a text only announces a fact, as "Tags:" and "Posted on" do.
fn is_label(text: &str) -> bool {
    [Phrase::Taxonomy, Phrase::Signed, Phrase::Updated]
        .into_iter()
        .any(|kind| is_phrase(text, kind))
        || opens_with(&[text, " "].concat(), Phrase::BylineOpener).is_some_and(has_few_words)
}

fn statement(text: &str) -> Statement {
    if length(text) > LINE_CHARS as usize {
        return Statement::Other;
    }
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let may_be_number = |byte: Bytes| byte.is_within(b'0'..=b'9') | byte.is_within(0x80..=0xff);
    let has_number = find_byte(text.as_bytes(), may_be_number)
        .is_some_and(|at| text[at..].contains(char::is_numeric));
    let lower = LazyCell::new(|| text.to_lowercase());
    let is_phrased =
        |kind| holds_phrase(&lower, kind) && !ends_sentence(text) && has_few_words(text);
    let name = opens_with(text, Phrase::Signed).filter(|name| name.starts_with(char::is_uppercase));
    let is_signed = name.is_some_and(|name| has_few_words(name) && !ends_sentence(name));
    let is_count = || is_phrase(&text.replace(char::is_numeric, ""), Phrase::ReadingUnit);
    if has_number && is_dateline(text) {
        let is_change = || {
            let label = text.split([',', ':', '：']).next().unwrap_or(text);
            is_phrased(Phrase::Updated) && holds_phrase(&label.to_lowercase(), Phrase::Updated)
        };
        let is_announced = opens_with(text, Phrase::BylineOpener).is_some_and(has_few_words);
        return match is_announced || is_signed || is_change() {
            true => Statement::Labelled,
            false if ends_sentence(text) && !has_few_words(text) => Statement::Other,
            false => Statement::Bare(Date::length_of_other_words(text) as u32),
        };
    }
    match () {
        _ if has_number && is_phrased(Phrase::ReadingTime) => Statement::Labelled,
        _ if is_signed || (has_number && is_count()) => Statement::Bare(0),
        _ => Statement::Other,
    }
}

/// Whether a text has too few words in lower case to be a clause. Names and numbers do not count.
fn has_few_words(text: &str) -> bool {
    let words = text.split_whitespace();
    words
        .filter(|word| word.starts_with(char::is_lowercase))
        .count()
        <= 3
}

#[cfg(test)]
mod tests {
    use super::Statement::*;
    use super::*;

    #[test]
    fn a_byline_is_told_from_a_sentence_with_a_date() {
        for (text, expected) in [
            ("Posted on 3 May 2024 by Ada Birch.", Labelled),
            ("By Ada Birch, 3 May 2024", Labelled),
            ("Last updated: 2024-05-03", Labelled),
            ("· 4 min read", Labelled),
            ("May 3, 2024", Bare(0)),
            ("1200 words", Bare(0)),
            ("Deadline: 3 May 2024", Bare(8)),
            ("We updated the old saw on 3 May 2024.", Other),
            ("By May 3, 2024 the oak had been felled.", Other),
            ("Posted workers must sign the form by 3 May 2024.", Other),
            ("Soak for 20 minutes", Other),
        ] {
            assert_eq!(statement(text), expected, "{text}");
        }
    }
}
