//! Finds where sentences end, and cuts text there.

use super::{first_chars, length};
use crate::text::scan::{Bytes, find_byte};
use crate::vocab::Phrase;

pub const DESCRIPTION_CHARS: usize = 160;
/// Longer titles are cut, so that one page cannot fill an index.
pub const TITLE_CHARS: usize = 200;
/// How far back the word before a mark is read, so that text without spaces takes linear time.
const LONGEST_WORD: usize = 16;
const CLOSERS: [char; 10] = ['"', '\'', ')', ']', '”', '’', '»', '）', '」', '』'];

/// Marks that end a sentence with no space after them.
fn is_full_stop(c: char) -> bool {
    matches!(c, '。' | '！' | '？' | '।' | '؟' | '۔' | '።')
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(CLOSERS)
        .ends_with(|c| matches!(c, '.' | '!' | '?' | '…') || is_full_stop(c))
}

/// The byte offset after each sentence of a line of text.
pub fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    // The full stops of other scripts all open with such a byte.
    let may_be_mark = |byte: Bytes| byte.is_any(b".!?") | byte.is_within(0xd8..=0xff);
    let mut from = 0;
    let candidates = std::iter::from_fn(move || {
        let at = from + find_byte(&text.as_bytes()[from..], may_be_mark)?;
        from = at + 1;
        Some((at, text[at..].chars().next()?))
    });
    let marks = candidates.filter(|&(_, c)| matches!(c, '.' | '!' | '?') || is_full_stop(c));
    marks.filter_map(move |(at, mark)| {
        let rest = text[at + mark.len_utf8()..].trim_start_matches(CLOSERS);
        let end = text.len() - rest.len();
        let word = last_word(&text[..at]);
        let is_abbreviation = || mark == '.' && is_abbreviation(word);
        // A sentence may open in lower case, with a name such as "npm", but not after "etc."
        let goes_on = || {
            (Phrase::EtCetera.all().contains(&word) || word.contains('.') || mark != '.')
                && rest.trim_start().starts_with(char::is_lowercase)
        };
        let is_end = is_full_stop(mark)
            || rest.is_empty()
            || (rest.starts_with(' ') && !is_abbreviation() && !goes_on());
        is_end.then_some(end)
    })
}

/// The letters and full stops that end a text, as the `e.g` of `(e.g`.
fn last_word(text: &str) -> &str {
    let letters = text.char_indices().rev().take(LONGEST_WORD);
    let letters = letters.take_while(|&(_, c)| c.is_alphanumeric() || matches!(c, '.' | '_'));
    letters.last().map_or("", |(start, _)| &text[start..])
}

/// Whether a full stop after this word is part of it: `Dr`, an initial, or initials such as `U.S`.
fn is_abbreviation(word: &str) -> bool {
    let is_letter = |part: &str| length(part) == 1 && part.starts_with(char::is_alphabetic);
    let is_known = |known: &&str| known.eq_ignore_ascii_case(word);
    (word.split('.').all(is_letter) && (word.contains('.') || word.starts_with(char::is_uppercase)))
        || Phrase::Abbreviation.all().iter().any(is_known)
}

/// At most `most` characters: whole sentences if the first fits, else whole words and "…".
pub fn cut(text: &str, most: usize) -> String {
    /// A shorter first sentence, such as "Hello!", says too little to stand alone.
    const LEAST_CHARS: usize = 20;
    let start = first_chars(text, most.max(1));
    if start.len() == text.len() {
        return text.to_owned();
    }
    let (before_last, limit) = (text.floor_char_boundary(start.len() - 1), start.len());
    if let Some(end) = sentence_ends(text)
        .take_while(|&end| end <= limit)
        .last()
        .filter(|&end| length(&text[..end]) >= LEAST_CHARS)
    {
        return text[..end].to_owned();
    }
    // Scripts without spaces are cut at a comma, or else anywhere.
    let pause = text[..limit]
        .rfind([' ', '，', '、', '；'])
        .filter(|&at| at > limit / 2);
    let kept = &text[..pause.unwrap_or(before_last)];
    // "e.g." and "Dr." say nothing without the word after them.
    let kept = match kept
        .trim_end_matches(',')
        .strip_suffix('.')
        .map(|rest| (rest, last_word(rest)))
    {
        Some((rest, word)) if is_abbreviation(word) => &rest[..rest.len() - word.len()],
        _ => kept,
    };
    format!(
        "{}…",
        kept.trim_end_matches([' ', ',', ';', ':', '-', '–', '—', '(', '“', '"'])
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sentence_ends_at_an_abbreviation() {
        for text in [
            "Ask a forester—e.g. Ada Birch—before you fell it.",
            "It was planted by “Dr. Birch” and [Prof. Ash].",
            "The U.S. Forest Service agrees, as Birch et al. (2019) show.",
            "Frag jemanden, z.B. Frau Birke.",
        ] {
            assert_eq!(Vec::from_iter(sentence_ends(text)), [text.len()], "{text}");
        }
        assert_eq!(sentence_ends("Edit main.c. Then build it.").count(), 2);
    }

    #[test]
    fn a_cut_leaves_no_abbreviation_dangling() {
        assert_eq!(
            cut("Ask someone who knows trees, e.g. Wilhelmina Birch", 38),
            "Ask someone who knows trees…"
        );
    }
}
