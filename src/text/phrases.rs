//! Matches text and class names against the vocabulary.

use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::{HashMap, HashSet};

use super::{length, letters};
use crate::vocab::{Phrase, recognised};

const LONGEST_PHRASE: usize = 60;

/// Each phrase as its [`letters`].
static REDUCED: LazyLock<HashSet<(Phrase, String)>> = LazyLock::new(|| {
    recognised()
        .map(|(kind, phrase)| (kind, letters(phrase)))
        .collect()
});

/// Reads the vocabulary now, so that no thread has to wait for it at its first use.
pub fn prepare_phrases() {
    LazyLock::force(&REDUCED);
}

/// Whether a label, a title or a path segment is such a phrase, whatever its case and punctuation.
pub fn is_phrase(text: &str, kind: Phrase) -> bool {
    length(text) < LONGEST_PHRASE && REDUCED.contains(&(kind, letters(text)))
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
        text.chars().next()?.to_lowercase().next()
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
                    .is_some_and(|next| next.to_lowercase().eq(c.to_lowercase()))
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
