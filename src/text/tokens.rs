//! How many tokens a text takes, estimated without a tokenizer's vocabulary.
//!
//! A token mostly begins where the kind of character changes. So each character costs by its own
//! kind and by that of the one before it. The costs are a least-squares fit to OpenAI's `o200k_base`
//! on documentation in five languages and on source code.

#[derive(Clone, Copy)]
enum Kind {
    Space,
    LineBreak,
    Small,
    Capital,
    Digit,
    Mark,
    /// A Latin letter with an accent, or the like.
    Accented,
    /// A letter of Greek, Cyrillic, Arabic, an Indic script or the like.
    Alphabet,
    Kana,
    /// Also a Hangul syllable.
    Ideograph,
    Symbol,
    /// A further byte of a character, which is what stands before the next one.
    Rest,
}

/// In hundredths of a token. A row is the kind before, and a column the character's own.
#[rustfmt::skip]
const COSTS: [[u8; 12]; 7] = [
    [ 1,  57,  62,  89, 184, 130, 122, 19, 69, 72, 102, 0],
    [73,  34, 101, 130, 104,  96, 122, 19, 69, 72, 102, 0],
    [18, 123,   5,  59, 131,  76, 122, 19, 69, 72, 102, 0],
    [ 0, 146,   0,   5, 126,  70, 122, 19, 69, 72, 102, 0],
    [17, 107, 132, 116,  25,  89, 122, 19, 69, 72, 102, 0],
    [17,   0,  48,  88, 117,  17, 122, 19, 69, 72, 102, 0],
    // After anything but ASCII.
    [42,  48, 129,  99, 101, 133, 122, 19, 69, 72, 102, 0],
];

/// By a byte of UTF-8.
const KINDS: [Kind; 256] = {
    let (mut kinds, mut byte) = ([Kind::Mark; 256], 0);
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b' ' | b'\t' | b'\r' => Kind::Space,
            b'\n' => Kind::LineBreak,
            b'a'..=b'z' => Kind::Small,
            b'A'..=b'Z' => Kind::Capital,
            b'0'..=b'9' => Kind::Digit,
            0x80..=0xBF => Kind::Rest,
            0xC0..=0xCD => Kind::Accented,
            0xCE..=0xE1 => Kind::Alphabet,
            0xE3 => Kind::Kana,
            0xE4..=0xED => Kind::Ideograph,
            0xE2 | 0xEE.. => Kind::Symbol,
            _ => Kind::Mark,
        };
        byte += 1;
    }
    kinds
};

/// By two bytes as a little-endian number: the cost of the second.
static PAIR_COSTS: [u8; 1 << 16] = {
    let (mut costs, mut pair) = ([0; 1 << 16], 0);
    while pair < 1 << 16 {
        let (before, last_row) = (KINDS[pair % 256] as usize, COSTS.len() - 1);
        let row = if before < last_row { before } else { last_row };
        costs[pair] = COSTS[row][KINDS[pair / 256] as usize];
        pair += 1;
    }
    costs
};

/// About how many tokens a language model takes to read a text.
///
/// On a page of English, code or Chinese this is within 15% of OpenAI's `o200k_base`.
pub fn estimate_tokens(text: &str) -> usize {
    let cost = |pair: &[u8; 2]| usize::from(PAIR_COSTS[usize::from(u16::from_le_bytes(*pair))]);
    let first = text.bytes().next().map_or(0, |byte| cost(&[b'\n', byte]));
    // Every other pair, and then those between them, make quicker loops than all in turn.
    let pairs = |start: usize| {
        text.as_bytes()
            .get(start..)
            .unwrap_or_default()
            .as_chunks()
            .0
    };
    let sum = |start: usize| pairs(start).iter().map(cost).sum::<usize>();
    (first + sum(0) + sum(1)).div_ceil(100)
}

/// An estimate with no more digits than it deserves, as `12,000`.
pub fn rounded_tokens(tokens: usize) -> String {
    let unit = 10_usize.pow(tokens.checked_ilog10().unwrap_or(0).saturating_sub(1));
    let mut digits = (tokens.saturating_add(unit / 2) / unit * unit).to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_estimate_keeps_two_digits() {
        let rounded = [0, 7, 94, 125, 996, 12_499, 1_250_000].map(super::rounded_tokens);
        assert_eq!(
            rounded,
            ["0", "7", "94", "130", "1,000", "12,000", "1,300,000"]
        );
    }
}
