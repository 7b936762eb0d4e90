//! Searches of short runs of bytes, sixteen at a time.
//!
//! Most runs here are a word or a line, for which a call to `memchr` costs more than the search.

use std::ops::{Range, RangeInclusive};

use wide::u8x16;

const LANES: usize = 16;

/// Sixteen bytes under test.
#[derive(Clone, Copy)]
pub struct Bytes(u8x16);

/// The bytes that passed a test. Tests combine with `&`, `|` and `!`.
pub type Picks = u8x16;

impl Bytes {
    #[inline(always)]
    pub fn is(self, byte: u8) -> Picks {
        self.0.simd_eq(u8x16::splat(byte))
    }

    /// Compares each with the byte in the same place.
    #[inline(always)]
    pub fn equals(self, others: &[u8; LANES]) -> Picks {
        self.0.simd_eq(u8x16::from_array(*others))
    }

    #[inline(always)]
    pub fn is_any<const N: usize>(self, set: &[u8; N]) -> Picks {
        set.iter()
            .fold(u8x16::splat(0), |picks, &byte| picks | self.is(byte))
    }

    #[inline(always)]
    pub fn is_white(self) -> Picks {
        self.is_any(b" \n\t\r\x0c")
    }

    /// Picks what ends a run of ASCII words with single spaces between them.
    #[inline(always)]
    pub fn ends_plain_line(self, next: Self) -> Picks {
        !self.is_within(b' '..=b'~') | (self.is(b' ') & next.is(b' '))
    }

    #[inline(always)]
    pub fn is_within(self, range: RangeInclusive<u8>) -> Picks {
        let above = self.0 - u8x16::splat(*range.start());
        above.simd_eq(above.min(u8x16::splat(range.end() - range.start())))
    }
}

/// The position of the first byte that `stops` picks, or else one past the end or further.
#[inline(always)]
pub fn first_of_sixteen(bytes: &[u8; LANES], stops: impl Fn(Bytes) -> Picks) -> usize {
    let picks = stops(Bytes(u8x16::from_array(*bytes)));
    picks.to_bitmask().trailing_zeros() as usize
}

/// The position of the first byte that `stops` picks.
#[inline(always)]
pub fn find_byte(bytes: &[u8], stops: impl Fn(Bytes) -> Picks) -> Option<usize> {
    find_pair(bytes, |byte, _| stops(byte))
}

/// As [`find_byte`], where `stops` also sees the next byte, which after the last is 0.
#[inline(always)]
pub fn find_pair(bytes: &[u8], stops: impl Fn(Bytes, Bytes) -> Picks) -> Option<usize> {
    let first = |these: [u8; LANES], next: [u8; LANES]| {
        let picks = stops(
            Bytes(u8x16::from_array(these)),
            Bytes(u8x16::from_array(next)),
        );
        picks.to_bitmask().trailing_zeros() as usize
    };
    let mut rest = bytes;
    while let Some(&chunk) = rest.first_chunk::<{ LANES + 1 }>() {
        let ([these @ .., _], [_, next @ ..]) = (chunk, chunk);
        let at = first(these, next);
        if at < LANES {
            return Some(bytes.len() - rest.len() + at);
        }
        rest = &rest[LANES..];
    }
    // The last sixteen may overlap those before, which is quicker than telling how many are left.
    let last = (bytes.last_chunk()).map_or_else(|| padded(bytes), |&it| u128::from_le_bytes(it));
    let at =
        bytes.len().saturating_sub(LANES) + first(last.to_le_bytes(), (last >> 8).to_le_bytes());
    (at < bytes.len()).then_some(at)
}

/// The position of the last byte that `stops` picks, which must not pick 0.
#[inline(always)]
pub fn rfind_byte(mut bytes: &[u8], stops: impl Fn(Bytes) -> Picks) -> Option<usize> {
    let last = |these| {
        stops(Bytes(u8x16::from_array(these)))
            .to_bitmask()
            .checked_ilog2()
    };
    while let Some((before, &these)) = bytes.split_last_chunk() {
        if let Some(at) = last(these) {
            return Some(before.len() + at as usize);
        }
        bytes = before;
    }
    last(padded(bytes).to_le_bytes()).map(|at| at as usize)
}

/// How many bytes [`positions`] reads at a time.
pub const BLOCK: usize = 2 * LANES;

/// Each position in a range whose byte is picked. [`BLOCK`] more bytes must follow the range.
#[inline(always)]
pub fn positions(
    bytes: &[u8],
    range: Range<usize>,
    picks: impl Fn(Bytes) -> Picks,
) -> impl Iterator<Item = usize> {
    let (mut read, mut found) = (range.start, 0_u32);
    std::iter::from_fn(move || {
        while found == 0 {
            let block = bytes.get(read..).filter(|_| read < range.end)?;
            let halves = block.first_chunk::<BLOCK>()?.as_chunks().0;
            let bits = |half: usize| picks(Bytes(u8x16::from_array(halves[half]))).to_bitmask();
            (read, found) = (read + BLOCK, bits(0) | bits(1) << LANES);
        }
        let at = read - BLOCK + found.trailing_zeros() as usize;
        found &= found - 1;
        (at < range.end).then_some(at)
    })
}

/// Up to sixteen bytes and then zeros, by two reads that may overlap, as a loop would be slower.
#[inline(always)]
fn padded(bytes: &[u8]) -> u128 {
    let length = bytes.len();
    if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [head, tail] = [head, tail].map(u64::from_le_bytes);
        return u128::from(head) | u128::from(tail) << (8 * (length - 8));
    }
    if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [head, tail] = [head, tail].map(u32::from_le_bytes);
        return u128::from(u64::from(head) | u64::from(tail) << (8 * (length - 4)));
    }
    let placed = |at: usize| bytes.get(at).map_or(0, |&byte| u32::from(byte) << (8 * at));
    u128::from(placed(0) | placed(1) | placed(2))
}

/// As `trim_ascii`, but quick on the indentation that fills a generated page.
#[inline(always)]
pub fn trimmed(text: &str) -> &str {
    if text.as_bytes().get(1).is_some_and(|&second| second > b' ') {
        return text.trim_ascii();
    }
    match find_byte(text.as_bytes(), |byte| !byte.is_white()) {
        Some(start) => text[start..].trim_ascii_end(),
        None => "",
    }
}

/// An address without its query and its fragment.
#[inline]
pub fn path_of(href: &str) -> &str {
    let end = find_byte(href.as_bytes(), |byte| byte.is_any(b"#?"));
    &href[..end.unwrap_or(href.len())]
}

/// As `contains`, for an ASCII character.
#[inline]
pub fn has_byte(text: &str, wanted: u8) -> bool {
    find_byte(text.as_bytes(), |byte| byte.is(wanted)).is_some()
}

/// As `split_once`, for an ASCII character.
#[inline]
pub fn split_at_byte(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = find_byte(text.as_bytes(), |byte| byte.is(separator))?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_match_wherever_chunks_end() {
        for length in 0..=3 * LANES + 1 {
            let mut bytes = vec![b'a'; length];
            assert_eq!(find_byte(&bytes, |byte| byte.is_any(b"b\0")), None);
            let last = find_pair(&bytes, |_, next| next.is(0));
            assert_eq!(last, length.checked_sub(1));
            for at in (0..length).rev() {
                bytes[at] = b'b';
                assert_eq!(find_byte(&bytes, |byte| byte.is(b'b')), Some(at));
                let before = find_pair(&bytes, |byte, next| byte.is(b'a') & next.is(b'b'));
                assert_eq!(before, at.checked_sub(1));
            }
        }
    }

    #[test]
    fn finds_the_last_match_wherever_chunks_end() {
        for length in 0..=3 * LANES + 1 {
            let mut bytes = vec![b'a'; length];
            assert_eq!(rfind_byte(&bytes, |byte| byte.is(b'b')), None);
            for at in 0..length {
                bytes[at] = b'b';
                assert_eq!(rfind_byte(&bytes, |byte| byte.is(b'b')), Some(at));
            }
        }
    }

    #[test]
    fn gives_each_match_in_a_range_and_none_beyond() {
        let mut random = fastrand::Rng::with_seed(7);
        let bytes = Vec::from_iter((0..5 * BLOCK).map(|_| random.u8(..9)));
        for _ in 0..500 {
            let range = random.usize(..=4 * BLOCK)..random.usize(..=4 * BLOCK);
            let expected = range.clone().filter(|&at| bytes[at] == 0);
            assert!(positions(&bytes, range, |byte| byte.is(0)).eq(expected));
        }
    }

    #[test]
    fn a_range_holds_both_its_ends() {
        for range in [0..=0x1f, b'a'..=b'z', 0xd8..=0xff] {
            for byte in 0..=u8::MAX {
                let found = find_byte(&[byte], |bytes| bytes.is_within(range.clone()));
                assert_eq!(found.is_some(), range.contains(&byte));
            }
        }
    }
}
