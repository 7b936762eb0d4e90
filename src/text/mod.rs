//! Lines, lengths, sentences, phrases and dates, for any script.

mod date;
mod literal;
mod phrases;
pub mod scan;
mod sentences;
mod tokens;

pub use date::{Date, Readings};
pub use literal::Literal;
pub use phrases::{
    find_word, has_word, holds_phrase, is_among, is_phrase, may_start_phrase, opens_with,
    prepare_phrases,
};
pub use sentences::{DESCRIPTION_CHARS, TITLE_CHARS, cut, ends_sentence, sentence_ends};
pub use tokens::{estimate_tokens, rounded_tokens};

use scan::{Bytes, find_byte, find_pair};

/// Collapses white space, and removes control and zero-width characters.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    push_collapsed(&mut line, text);
    line.truncate(line.trim_end().len());
    line
}

/// Whether a text is only ASCII words with single spaces between them, as [`one_line`] leaves them.
#[inline]
pub fn is_plain_line(text: &str) -> bool {
    plain_length(text) == text.len()
}

#[inline]
fn plain_length(text: &str) -> usize {
    find_pair(text.as_bytes(), Bytes::ends_plain_line).unwrap_or(text.len())
}

pub fn push_collapsed(line: &mut String, mut text: &str) {
    line.reserve(text.len());
    while !text.is_empty() {
        // Words with single spaces between them are copied at once.
        let plain = match text.as_bytes()[0].is_ascii_graphic() {
            true => plain_length(text),
            false => 0,
        };
        let (plain, rest) = text.split_at(plain);
        line.push_str(plain);
        let mut rest = rest.chars();
        match rest.next() {
            Some(c) if c.is_whitespace() => {
                rest = rest.as_str().trim_ascii_start().chars();
                let is_wrapped = c == '\n'
                    && line.ends_with(is_unspaced)
                    && rest.as_str().starts_with(is_unspaced);
                line.extend(
                    (!line.is_empty() && !line.ends_with(' ') && !is_wrapped).then_some(' '),
                );
            }
            Some(c)
                if !c.is_control()
                    && !matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}' | '\u{2060}') =>
            {
                line.push(c)
            }
            _ => {}
        }
        text = rest.as_str();
    }
}

/// Whether a character is Chinese or Japanese. A line's end between two of them is no space.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{30ff}' | '\u{31f0}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// At most this many characters from the start of a text.
pub fn first_chars(text: &str, most: usize) -> &str {
    if text.len() <= most {
        return text;
    }
    let mut rest = text.chars();
    most.checked_sub(1).and_then(|last| rest.nth(last));
    &text[..text.len() - rest.as_str().len()]
}

/// Text reduced so that spacing, punctuation and case do not matter.
pub fn letters(text: &str) -> String {
    if text.is_ascii() {
        let mut letters = vec![0; text.len()];
        let kept = ascii_letters(text, &mut letters).len();
        letters.truncate(kept);
        return String::from_utf8(letters).unwrap_or_default();
    }
    let mut letters = String::with_capacity(text.len());
    for c in text.chars() {
        // Unicode's tables are slow, so the usual dashes, quotes, ideographs and Hangul skip them.
        match c {
            'a'..='z' | '0'..='9' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' => {
                letters.push(c)
            }
            'A'..='Z' => letters.push(c.to_ascii_lowercase()),
            ..='\u{a9}' | '\u{2000}'..='\u{206f}' => {}
            _ if c.is_alphanumeric() => letters.extend(c.to_lowercase()),
            _ => {}
        }
    }
    letters
}

/// As [`letters`], for an ASCII text and into a buffer of its length or more.
#[inline]
fn ascii_letters<'b>(text: &str, buffer: &'b mut [u8]) -> &'b [u8] {
    /// 0 for all but letters and digits.
    static LOWER_CASE: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.to_ascii_lowercase() * byte.is_ascii_alphanumeric() as u8;
            byte += 1;
        }
        table
    };
    // Each byte is written, and then kept or not, as a branch here is often mispredicted.
    let mut kept = 0;
    for byte in text.bytes() {
        let letter = LOWER_CASE[usize::from(byte)];
        buffer[kept] = letter;
        kept += usize::from(letter != 0);
    }
    &buffer[..kept]
}

/// The characters of a text, for comparing with a threshold. One that stands for a syllable counts
/// twice, and one that stands for a word three times, so that equal lengths say about as much.
#[inline]
pub fn length(text: &str) -> usize {
    match find_byte(text.as_bytes(), |byte| byte.is_within(0x80..=0xff)) {
        None => text.len(),
        Some(ascii) => ascii + length_of_any(&text[ascii..]),
    }
}

fn length_of_any(text: &str) -> usize {
    let extra = |c| match c {
        '\u{3400}'..='\u{9fff}' => 2,
        '\u{3040}'..='\u{30ff}' | '\u{ac00}'..='\u{d7af}' => 1,
        _ => 0,
    };
    // In UTF-8 all of those open with such a byte, so other scripts need no decoding.
    let first = find_byte(text.as_bytes(), |byte| byte.is_within(0xe3..=0xed));
    let extras = first.map_or(0, |at| text[at..].chars().map(extra).sum());
    text.chars().count() + extras
}

/// A name in a path as words: `release-notes` reads "Release notes".
pub fn sentence_case(name: &str) -> String {
    let name = one_line(&name.replace(['-', '_'], " "));
    let mut letters = name.chars();
    letters.next().map_or(String::new(), |first| {
        first.to_uppercase().chain(letters).collect()
    })
}

/// A name without the emoji, arrows and counts that menus set around it.
pub fn without_ornaments(name: &str) -> &str {
    let is_ornament = |c: char| {
        matches!(
            c,
            ' ' | ':'
                | '：'
                | '>'
                | '|'
                | '·'
                | '•'
                | '»'
                | '«'
                | '›'
                | '‹'
                | '\u{200d}'
                | '\u{20e3}'
                | '\u{fe0f}'
        ) || matches!(c, '\u{2139}' | '\u{2190}'..='\u{2bff}' | '\u{e000}'..='\u{f8ff}' | '\u{1f000}'..='\u{1faff}')
    };
    let name = name
        .trim_start_matches(|c| is_ornament(c) || c == '/')
        .trim_end_matches(|c| c != '>' && is_ornament(c) || c == '/');
    let count = name
        .strip_suffix([')', '）', ']'])
        .and_then(|rest| rest.rsplit_once(['(', '（', '[']));
    let is_count = |number: &str| number.parse::<u16>().is_ok_and(|count| count < 1000);
    match count.filter(|(_, number)| is_count(number)) {
        Some((name, _)) => name.trim_end_matches(is_ornament),
        None => name.strip_suffix(" >").unwrap_or(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_of_a_text_are_those_by_unicode() {
        for c in '\0'..='\u{ffff}' {
            let expected = String::from_iter(c.to_lowercase().filter(|_| c.is_alphanumeric()));
            assert_eq!(letters(&c.to_string()), expected, "{c:?}");
            assert_eq!(letters(&format!("{c}é")), expected + "é", "{c:?}");
        }
    }

    #[test]
    fn the_first_characters_are_whole() {
        let starts = [0, 1, 2, 3, 4].map(|most| first_chars("aé窯", most));
        assert_eq!(starts, ["", "a", "aé", "aé窯", "aé窯"]);
    }
}
