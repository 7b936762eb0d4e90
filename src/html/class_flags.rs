//! What an element's class list says about it, worked out once for each distinct list.
//!
//! A site has millions of elements and a few hundred class lists, and every step asks about them.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use foldhash::HashMap;

use super::class_hash::ClassHashes;
use crate::text::{find_word, has_word};
use crate::vocab::classes::{self, Hint};
use crate::vocab::constructs;

/// What a thread remembers at most, as some themes make up a class for each element.
const LISTS_KEPT: usize = 4096;
const LONGEST_KEPT: usize = 512;
const SHORT_BYTES: usize = 32;

/// Each is named after the list or the test in `vocab` that it stands for.
#[derive(Debug, Clone, Copy)]
pub enum ClassFlag {
    Chrome,
    MaybeChrome,
    HintOfAdmonition,
    HintOfTab,
    Control,
    Hidden,
    ForSomeMedia,
    AnchorMark,
    SourceLink,
    Source,
    Breadcrumbs,
    NoMenu,
    Search,
    Divider,
    Count,
    Date,
    Author,
    IconFont,
    Footnote,
    Part,
    InCode,
    CodeTitle,
    Preformatted,
    Row,
    Block,
    TabStrip,
    Admonition,
    KindOfAlert,
    Badge,
    Fact,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct ClassFlags {
    flags: u32,
    pub(super) hashes: ClassHashes,
}

impl ClassFlags {
    const NONE: Self = Self {
        flags: 0,
        hashes: ClassHashes::NONE,
    };

    /// As [`Self::of`], for a part of a page that has no NUL. A short list that came lately is
    /// known by its bytes as numbers, with no call and no branch on its length.
    #[inline(always)]
    pub fn of_part(page: &str, list: Range<usize>) -> Self {
        const RECENT_BITS: u32 = 9;
        type Short = [u64; SHORT_BYTES / 8];
        thread_local! {
            static RECENT: [Cell<(Short, ClassFlags)>; 1 << RECENT_BITS] =
                const { [const { Cell::new(([0; _], ClassFlags::NONE)) }; _] };
        }
        static MASKS: [[u8; SHORT_BYTES]; 2] = [[u8::MAX; _], [0; _]];
        let rest = page.as_bytes().get(list.start..).unwrap_or_default();
        let (Some(bytes), Some(padding)) = (
            rest.first_chunk::<SHORT_BYTES>(),
            SHORT_BYTES.checked_sub(list.len()),
        ) else {
            return Self::of(&page[list]);
        };
        let (words, masks) = (
            bytes.as_chunks().0,
            MASKS.as_flattened()[padding..].as_chunks().0,
        );
        let short: Short =
            std::array::from_fn(|at| u64::from_le_bytes(words[at]) & u64::from_le_bytes(masks[at]));
        let folded = short
            .iter()
            .fold(0, |all: u64, word| all.rotate_left(13) ^ word);
        let place = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - RECENT_BITS);
        let (known, flags) = RECENT.with(|recent| recent[place as usize].get());
        // `==` would pass the numbers through memory.
        let differences = known.into_iter().zip(short).map(|(known, own)| known ^ own);
        if differences.fold(0, |all, bits| all | bits) == 0 {
            return flags;
        }
        let flags = Self::of(&page[list]);
        RECENT.with(|recent| recent[place as usize].set((short, flags)));
        flags
    }

    #[inline(never)]
    pub fn of(list: &str) -> Self {
        thread_local! {
            static KNOWN: RefCell<HashMap<Box<str>, ClassFlags>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| {
            known.get(list).copied().unwrap_or_else(|| {
                let flags = Self::work_out(list);
                if known.len() == LISTS_KEPT {
                    known.clear();
                }
                known.extend((list.len() <= LONGEST_KEPT).then(|| (list.into(), flags)));
                flags
            })
        })
    }

    #[inline]
    pub fn has(self, wanted: ClassFlag) -> bool {
        self.flags & 1 << wanted as u32 != 0
    }

    #[inline(always)]
    pub fn has_any<const N: usize>(self, wanted: [ClassFlag; N]) -> bool {
        self.flags & wanted.iter().fold(0, |all, &one| all | 1 << one as u32) != 0
    }

    #[inline]
    pub fn hint(self) -> Option<Hint> {
        match () {
            _ if self.has(ClassFlag::Chrome) => Some(Hint::Chrome),
            _ if self.has(ClassFlag::MaybeChrome) => Some(Hint::MaybeChrome),
            _ if self.has(ClassFlag::HintOfAdmonition) => Some(Hint::Admonition),
            _ => self.has(ClassFlag::HintOfTab).then_some(Hint::Tab),
        }
    }

    #[cold]
    fn work_out(list: &str) -> Self {
        use ClassFlag::*;
        let any = |test: fn(&str) -> bool| list.split_ascii_whitespace().any(test);
        let word = |words| has_word(list, words);
        let hint = hint_of(list);
        let is_strip = list.contains(classes::CODE_GROUP) || word(constructs::TAB_STRIP_WORDS);
        #[rustfmt::skip]
        let findings = [
            (Chrome, hint == Some(Hint::Chrome)),
            (MaybeChrome, hint == Some(Hint::MaybeChrome)),
            (HintOfAdmonition, hint == Some(Hint::Admonition)),
            (HintOfTab, hint == Some(Hint::Tab)),
            (Control, any(classes::is_control)),
            (Hidden, any(classes::hides) && !any(classes::shows)),
            (ForSomeMedia, any(classes::is_for_some_media)),
            (AnchorMark, any(classes::marks_anchor)),
            (SourceLink, any(|class| class == classes::SOURCE_LINK)),
            (Source, word(classes::SOURCE)),
            (Breadcrumbs, word(classes::BREADCRUMBS)),
            (NoMenu, word(classes::NO_MENU)),
            (Search, word(classes::SEARCH)),
            (Divider, word(classes::DIVIDER)),
            (Count, word(classes::COUNT)),
            (Date, word(classes::DATE)),
            (Author, word(classes::AUTHOR)),
            (IconFont, any(constructs::is_icon_font)),
            (Footnote, word(constructs::FOOTNOTE_WORDS)),
            (Part, any(|class| constructs::part(class).is_some())),
            (InCode, any(|class| constructs::in_code(class).is_some())),
            (CodeTitle, word(constructs::CAPTION_WORDS) && word(constructs::CODE_WORDS)),
            (Preformatted, any(|class| constructs::PREFORMATTED.contains(&class))),
            (Row, any(constructs::is_row)),
            (Block, any(constructs::is_block)),
            (TabStrip, is_strip && !word(constructs::PANEL_WORDS)),
            (Admonition, any(constructs::is_admonition)),
            (KindOfAlert, names_kind_of_alert(list)),
            (Badge, word(constructs::BADGE_WORDS)),
            (Fact, word(classes::FACTS) && list.split_ascii_whitespace().all(classes::names_a_part)),
        ];
        let bit = |(found, holds): (ClassFlag, bool)| u32::from(holds) << found as u32;
        Self {
            flags: findings.into_iter().map(bit).sum(),
            hashes: ClassHashes::of(list),
        }
    }
}

/// The weightiest hint in a class list or an id: a sign of content outweighs a sign of chrome.
pub fn hint_of(names: &str) -> Option<Hint> {
    if names.is_empty() {
        return None;
    }
    if names.contains(classes::CODE_GROUP) {
        return Some(Hint::Tab);
    }
    let mut chrome = None;
    let mut names = names
        .split_ascii_whitespace()
        .filter(|name| classes::names_a_part(name));
    let content = names.find_map(|name| {
        if classes::names_an_advert(name) {
            chrome = Some(Hint::Chrome);
        }
        find_word(name, |word| match classes::hint(word)? {
            hint @ (Hint::Admonition | Hint::Tab) => Some(hint),
            hint => {
                chrome = chrome
                    .filter(|earlier| *earlier == Hint::Chrome)
                    .or(Some(hint));
                None
            }
        })
    });
    content.or(chrome)
}

/// Whether a class list names a box by a kind of alert, as `box box--warning` does and `text-warning`
/// does not. A mild word such as "info" has too many uses to count alone.
fn names_kind_of_alert(list: &str) -> bool {
    let names = list.split_ascii_whitespace();
    let mut names = names
        .filter(|name| classes::names_a_part(name) && !has_word(name, constructs::NO_BOX_WORDS));
    names.any(|name| {
        let counts =
            |kind: &&str| constructs::is_grave(kind) || has_word(list, constructs::BOX_WORDS);
        find_word(name, |word| {
            constructs::admonition_kind(word).filter(counts)
        })
        .is_some()
    })
}
