//! Matches text and class names against the vocabulary.

use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;

use super::{ascii_letters, length, letters};
use crate::vocab::{Phrase, recognised};

const LONGEST_PHRASE: usize = 60;

/// By the [`letters`] of each phrase, a bit for each of its kinds.
static REDUCED: LazyLock<HashMap<Vec<u8>, u128>> = LazyLock::new(|| {
    let mut reduced = HashMap::default();
    for (kind, phrase) in recognised() {
        *reduced.entry(letters(phrase).into_bytes()).or_default() |= 1 << kind as u8;
    }
    reduced
});

const START_LETTERS: usize = 6;
const START_WORDS: usize = 4096;

/// A Bloom filter of the first letters of each phrase, from none to [`START_LETTERS`].
static STARTS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut starts = vec![0; START_WORDS];
    for (kind, phrase) in recognised() {
        let letters = letters(phrase);
        for count in 0..=START_LETTERS {
            let (word, bit) = place_of_start(first_letters(&letters).take(count), kind);
            starts[word] |= bit;
        }
    }
    starts
});

/// Reads the vocabulary now, so that no thread has to wait for it at its first use.
pub fn prepare_phrases() {
    LazyLock::force(&REDUCED);
    LazyLock::force(&STARTS);
}

/// Whether a label, a title or a path segment is such a phrase, whatever its case and punctuation.
pub fn is_phrase(text: &str, kind: Phrase) -> bool {
    let is_known = |letters: &[u8]| {
        REDUCED
            .get(letters)
            .is_some_and(|kinds| kinds >> kind as u8 & 1 == 1)
    };
    match text.is_ascii() {
        _ if !may_start_phrase(text, kind) => false,
        true if text.len() < LONGEST_PHRASE => {
            is_known(ascii_letters(text, &mut [0; LONGEST_PHRASE]))
        }
        true => false,
        false => length(text) < LONGEST_PHRASE && is_known(letters(text).as_bytes()),
    }
}

/// `false` if no such phrase starts with the letters that open the text, as holds for most texts.
pub fn may_start_phrase(text: &str, kind: Phrase) -> bool {
    let (word, bit) = place_of_start(first_letters(text), kind);
    STARTS[word] & bit != 0
}

/// The start of a text's first word, past any numbers and marks. It ends at a letter beyond ASCII.
#[inline]
fn first_letters(text: &str) -> impl Iterator<Item = u8> {
    let word = text
        .bytes()
        .skip_while(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    word.take(START_LETTERS).take_while(u8::is_ascii_alphabetic)
}

/// The word and the bit in [`STARTS`] for some opening letters, in either case.
#[inline]
fn place_of_start(letters: impl Iterator<Item = u8>, kind: Phrase) -> (usize, u64) {
    let packed = letters.fold(kind as u64 + 1, |all, letter| {
        all << 8 | u64::from(letter | 0x20)
    });
    let hash = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    (hash as usize / 64 % START_WORDS, 1 << (hash % 64))
}

/// Whether such a phrase stands anywhere in the text, just as the vocabulary writes it.
pub fn holds_phrase(text: &str, kind: Phrase) -> bool {
    type Finders = HashMap<Phrase, OnceLock<Option<AhoCorasick>>>;
    static FINDERS: LazyLock<Finders> = LazyLock::new(|| {
        recognised()
            .map(|(kind, _)| (kind, OnceLock::new()))
            .collect()
    });
    // Only a search for the leftmost match looks at many bytes at once.
    let build = || {
        let mut builder = AhoCorasick::builder();
        builder
            .match_kind(MatchKind::LeftmostFirst)
            .build(kind.all())
            .ok()
    };
    let finder = FINDERS
        .get(&kind)
        .and_then(|finder| finder.get_or_init(build).as_ref());
    finder.is_some_and(|finder| finder.is_match(text))
}

/// As [`is_phrase`], for `names` that are only lower-case letters and digits.
pub fn is_among(text: &str, names: &[&str]) -> bool {
    names.contains(&letters(text).as_str())
}

/// What follows, if the text opens with such a phrase in either case.
pub fn opens_with(text: &str, kind: Phrase) -> Option<&str> {
    fn initial(text: &str) -> Option<char> {
        match text.chars().next()? {
            c if c.is_ascii() => Some(c.to_ascii_lowercase()),
            c => c.to_lowercase().next(),
        }
    }
    type ByInitial = HashMap<(Phrase, Option<char>), Vec<&'static str>>;
    static KNOWN: LazyLock<ByInitial> = LazyLock::new(|| {
        let mut known = ByInitial::default();
        for (kind, phrase) in recognised() {
            known
                .entry((kind, initial(phrase)))
                .or_default()
                .push(phrase);
        }
        known
    });
    KNOWN
        .get(&(kind, initial(text)))?
        .iter()
        .find_map(|phrase| {
            let mut rest = text.chars();
            let is_next = |c: char| {
                rest.next()
                    .is_some_and(|next| match next.is_ascii() && c.is_ascii() {
                        true => next.eq_ignore_ascii_case(&c),
                        false => next.to_lowercase().eq(c.to_lowercase()),
                    })
            };
            phrase.chars().all(is_next).then_some(rest.as_str())
        })
}

/// Calls `found` with each word of a class list or id, in lower case, until it returns a value.
/// Words part at punctuation and at the humps of camelCase.
#[inline]
pub fn find_word<T>(names: &str, mut found: impl FnMut(&str) -> Option<T>) -> Option<T> {
    let bytes = names.as_bytes();
    let mut start = 0;
    while start < bytes.len() {
        if !bytes[start].is_ascii_alphabetic() {
            start += 1;
            continue;
        }
        let is_capitals = bytes
            .get(start..start + 2)
            .is_some_and(|two| two.iter().all(u8::is_ascii_uppercase));
        let continues = if is_capitals {
            b'A'..=b'Z'
        } else {
            b'a'..=b'z'
        };
        let rest = bytes[start + 1..].iter();
        let mut end = start + 1 + rest.take_while(|byte| continues.contains(byte)).count();
        // The last capital in `VPBadge` opens the next word.
        if is_capitals && bytes.get(end).is_some_and(u8::is_ascii_lowercase) {
            end -= 1;
        }
        let word = &names[start..end];
        let result = match bytes[start].is_ascii_uppercase() {
            true => found(&word.to_ascii_lowercase()),
            false => found(word),
        };
        if result.is_some() {
            return result;
        }
        start = end;
    }
    None
}

pub fn has_word(names: &str, words: &[&str]) -> bool {
    find_word(names, |word| words.contains(&word).then_some(())).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_is_ruled_out_by_its_start() {
        for (kind, phrase) in recognised() {
            assert!(may_start_phrase(phrase, kind), "{phrase}");
            assert!(is_phrase(phrase, kind) || length(phrase) >= LONGEST_PHRASE);
        }
        assert!(may_start_phrase("RELATED: kilns", Phrase::RelatedCaption));
        assert!(may_start_phrase("3. (Comments)", Phrase::RelatedCaption));
        assert!(!may_start_phrase("Glazes", Phrase::RelatedCaption));
    }
}
