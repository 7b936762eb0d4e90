//! Finds the sentences that open a page's real content.

use super::excerpt::ExcerptTest;
use super::passages::{Passage, Passages, Setting};
use crate::extract::content::Content;
use crate::extract::content::markup::opens_with_warning;
use crate::extract::content::sizes::{LINE_CHARS, WIDGET_NODES};
use crate::extract::content::weights::Weight;
use crate::extract::nav::links::ResolvedLinks;
use crate::html::Tag;
use crate::text::{
    DESCRIPTION_CHARS, Date, cut, ends_sentence, holds_phrase, is_phrase, length, letters,
    opens_with, sentence_ends,
};
use crate::vocab::Phrase;

/// Spares, for when the first turns out to open other pages too.
const CANDIDATES: usize = 3;
/// Text below this many sections or characters is about a detail, not about the page.
const SECTIONS_SEARCHED: usize = 2;
const CHARS_SEARCHED: u32 = 1500;
/// This much of the first paragraph in a long description shows that it is a dump of the page.
const DUMPED_CHARS: usize = 24;
/// The least text for a description, in scripts with spaces and without.
const LEAST_WORDS: usize = 3;
const LEAST_UNSPACED_CHARS: usize = 8;
/// The least words in a sentence that ends in a colon.
const ANNOUNCEMENT_WORDS: usize = 7;
/// How leftover template code or Markdown, formulas and bare addresses begin.
const NOT_PROSE: [&str; 8] = ["{{", "{%", ":::", "##", "$$", "\\[", "http://", "https://"];

#[derive(Debug, Clone, Default)]
pub struct Opening {
    /// Descriptions in the page's own words, the best first.
    pub leads: Vec<String>,
    /// Whether the page's meta description is only its first text, cut off by the generator.
    pub meta_is_excerpt: bool,
    /// Whether its text opens by saying that it is yet to be written.
    pub is_placeholder: bool,
}

impl Opening {
    /// Nothing from the node `end` on counts.
    pub fn read(
        content: &Content<'_>,
        links: &ResolvedLinks,
        meta_description: &str,
        end: Option<usize>,
    ) -> Self {
        let mut opening = Self::default();
        let mut has_paragraph = false;
        let mut spares = Vec::new();
        let mut excerpt = ExcerptTest::new(meta_description);

        let passages = Passages::new(content, links)
            .take_while(|passage| end.is_none_or(|end| passage.block.index() < end))
            .filter(|passage| passage.setting < Setting::Teaser);
        let mut depth = Depth::default();
        for passage in passages.take(WIDGET_NODES) {
            if !depth.admits(&passage, content) {
                continue;
            }
            let may_describe = is_mostly_own(passage.weight)
                && (passage.setting == Setting::Body
                    || (passage.setting == Setting::Item && spares.len() < CANDIDATES));
            let may_be_placeholder = !has_paragraph && passage.setting <= Setting::Item;
            if !(may_describe || may_be_placeholder || excerpt.is_open()) {
                continue;
            }
            let text = passage.text(content, 4 * DESCRIPTION_CHARS);
            opening.is_placeholder |= !has_paragraph && is_phrase(&text, Phrase::Placeholder);
            has_paragraph |= passage.block.is(Tag::P);
            excerpt.feed(
                &text,
                passage.setting,
                content.heading == Some(passage.block),
            );
            if may_describe {
                let found = match passage.setting {
                    Setting::Body => &mut opening.leads,
                    _ => &mut spares,
                };
                found.extend(description_from(&passage, &text));
            }
            if opening.leads.len() == CANDIDATES {
                break;
            }
        }
        opening.leads.extend(spares);
        opening.leads.truncate(CANDIDATES);
        // A long description that holds the first paragraph is a dump of the page.
        let is_dump = |lead: &String| {
            let start: String = letters(lead).chars().take(DUMPED_CHARS).collect();
            letters(meta_description).contains(&start)
        };
        let is_long = meta_description.chars().count() > 2 * DESCRIPTION_CHARS;
        opening.meta_is_excerpt =
            excerpt.is_excerpt || (is_long && opening.leads.first().is_some_and(is_dump));
        opening
    }
}

/// How far down the page a reader has come.
#[derive(Default)]
struct Depth {
    sections: usize,
    chars: u32,
    follows_heading: bool,
}

impl Depth {
    /// Moves past a passage, and tells whether it is still in the page's opening. A heading such as
    /// "Description" opens the page anew.
    fn admits<'a>(&mut self, passage: &Passage<'a>, content: &Content<'a>) -> bool {
        let is_heading =
            passage.setting == Setting::Heading && !content.holds_heading(passage.block);
        if is_heading && is_phrase(&content.line(passage.block), Phrase::Overview) {
            *self = Self::default();
        }
        self.sections += usize::from(is_heading && !self.follows_heading);
        self.follows_heading = is_heading;
        let is_near = self.sections <= SECTIONS_SEARCHED && self.chars <= CHARS_SEARCHED;
        self.chars += match passage.setting {
            // A block of code takes room however short it is.
            Setting::Code => passage
                .weight
                .total()
                .clamp(2 * LINE_CHARS, CHARS_SEARCHED / 2),
            _ => passage.weight.own,
        };
        is_near
    }
}

fn is_mostly_own(weight: Weight) -> bool {
    weight.own * 5 >= weight.total() && weight.theme * 2 <= weight.total()
}

fn description_from(passage: &Passage<'_>, text: &str) -> Option<String> {
    let weight = passage.weight;
    let mut wide = text
        .chars()
        .filter(|c| *c >= '\u{0e00}' && c.is_alphabetic());
    let is_wide = !text.is_ascii() && wide.nth(LEAST_UNSPACED_CHARS - 1).is_some();
    let words = text
        .split_ascii_whitespace()
        .filter(|word| word.chars().any(char::is_alphabetic))
        .take(ANNOUNCEMENT_WORDS)
        .count();
    let openers = [
        Phrase::BylineOpener,
        Phrase::NoticeOpener,
        Phrase::SequelOpener,
    ];
    let first_word = text.split(' ').next().unwrap_or(text);
    let first_end = sentence_ends(text).next();
    let is_all_code = passage
        .block
        .children()
        .all(|child| matches!(child.tag(), Tag::Code | Tag::Tt | Tag::Math) || child.is_blank());
    if !(is_wide || words >= LEAST_WORDS)
        || is_all_code
        || NOT_PROSE.iter().any(|opener| text.starts_with(opener))
        || openers.iter().any(|&kind| opens_with(text, kind).is_some())
        || (first_word.ends_with([':', '!']) && opens_with_warning(passage.block))
        || is_licence_notice(&text[..first_end.unwrap_or(text.len())])
        || is_byline(text, first_end.is_some())
    {
        return None;
    }
    if let Some(announcement) = text.strip_suffix([':', '：']) {
        // The last sentence announces a list or some code, and says little without it.
        return match sentence_ends(text).last() {
            Some(end) => Some(cut(&text[..end], DESCRIPTION_CHARS)),
            None => (words >= ANNOUNCEMENT_WORDS || is_wide)
                .then(|| cut(&format!("{}…", announcement.trim_end()), DESCRIPTION_CHARS)),
        };
    }
    let is_sentence = first_end.is_some() || ends_sentence(text);
    // Without a full stop, only a paragraph of the author's plain words will do, such as a subtitle.
    let is_subtitle = passage.block.is(Tag::P)
        && weight.own > 2 * weight.links
        && (words > LEAST_WORDS || is_wide);
    (is_sentence || is_subtitle || length(text) > DESCRIPTION_CHARS)
        .then(|| cut(text, DESCRIPTION_CHARS))
}

fn is_licence_notice(first_sentence: &str) -> bool {
    holds_phrase(&first_sentence.to_lowercase(), Phrase::LicenceNotice)
}

/// A short line of names, dates and counts.
fn is_byline(text: &str, has_sentence: bool) -> bool {
    const FIELD_NAME_CHARS: usize = 20;
    const DATELINE_WORDS: usize = 7;
    const RELEASE_WORDS: usize = 6;
    let has_year = || {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        numbers.any(|number| {
            number.len() == 4 && (number.starts_with("19") || number.starts_with("20"))
        })
    };
    let is_signed =
        opens_with(text, Phrase::Signed).is_some_and(|name| name.starts_with(char::is_uppercase));
    let is_field = || {
        text.split_once(':')
            .is_some_and(|(name, value)| length(name) < FIELD_NAME_CHARS && !value.is_empty())
    };
    let is_release = || {
        let number = opens_with(text, Phrase::Release)
            .unwrap_or("")
            .trim_start_matches(['v', 'V']);
        number.starts_with(|c: char| c.is_ascii_digit()) && text.split(' ').count() < RELEASE_WORDS
    };
    let is_dateline = || {
        (!ends_sentence(text) || text.split(' ').count() <= DATELINE_WORDS)
            && Date::find(text).is_some()
    };
    length(text) < LINE_CHARS as usize
        && (is_signed
            || is_release()
            || holds_phrase(text, Phrase::ReadingTime)
            || is_dateline()
            || (!has_sentence && (text.contains(['·', '•', '|', '@']) || has_year() || is_field())))
}
