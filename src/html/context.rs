//! What is open around the next tag, in one byte, so that most tags are placed without a search.

use super::{Tag, tag_among};

const ANYWHERE: u8 = 1;
const BEFORE_BODY: u8 = 1 << 1;
/// Inside `<svg>` or `<math>`.
const FOREIGN: u8 = 1 << 2;
const IN_PARAGRAPH: u8 = 1 << 3;
const IN_LINK: u8 = 1 << 4;
/// With no list or the like open inside that item.
const IN_ITEM: u8 = 1 << 5;
/// These two hold only directly inside an element.
const IN_HEADING: u8 = 1 << 6;
const AMONG_PARTS: u8 = 1 << 7;

#[derive(Clone, Copy)]
pub(super) struct Context(u8);

/// How one kind of element acts on the context.
#[derive(Clone, Copy)]
struct Effect {
    keeps: u8,
    sets: u8,
    /// Where its start tag may close or imply other elements, or be out of place.
    troubled_by: u8,
}

static EFFECTS: [Effect; 256] = {
    let mut effects = [Effect::of(Tag::Other); 256];
    let mut at = 0;
    while at < Tag::NAMED.len() {
        effects[Tag::NAMED[at] as usize] = Effect::of(Tag::NAMED[at]);
        at += 1;
    }
    effects
};

impl Effect {
    #[rustfmt::skip]
    const fn of(tag: Tag) -> Self {
        const fn when(holds: bool, bit: u8) -> u8 {
            if holds { bit } else { 0 }
        }
        let of_its_kind = when(tag_among!(tag, A), IN_LINK)
            | when(tag_among!(tag, Li | Dd | Dt), IN_ITEM)
            | when(tag.is_heading(), IN_HEADING);
        let has_own_rules = tag.is_table_part() || tag.holds_choices() || tag_among!(
            tag,
            Html | Head | Body | Frame | Frameset | Image | Plaintext | Rb | Rtc | Rp | Rt | Button | Form | Nobr
        );
        Self {
            keeps: ANYWHERE | FOREIGN | IN_PARAGRAPH | IN_LINK
                | when(!tag_among!(tag, Body), BEFORE_BODY)
                | when(!tag.bounds_items(), IN_ITEM),
            sets: of_its_kind
                | when(tag_among!(tag, P), IN_PARAGRAPH)
                | when(tag_among!(tag, Svg | Math), FOREIGN)
                | when(tag.is_table_frame() || tag.holds_choices(), AMONG_PARTS),
            troubled_by: of_its_kind | BEFORE_BODY | FOREIGN | AMONG_PARTS
                | when(tag.closes_paragraph(), IN_PARAGRAPH)
                | when(has_own_rules, ANYWHERE),
        }
    }
}

impl Context {
    pub const START: Self = Self(ANYWHERE | BEFORE_BODY);

    #[inline]
    pub fn inside(self, tag: Tag) -> Self {
        let effect = EFFECTS[tag as usize];
        Self(self.0 & effect.keeps | effect.sets)
    }

    /// Whether the element can be opened here with no more ado. `false` says nothing.
    #[inline]
    pub fn takes(self, tag: Tag) -> bool {
        self.0 & EFFECTS[tag as usize].troubled_by == 0
    }

    /// As [`Self::takes`], for any text.
    #[inline]
    pub fn takes_text(self) -> bool {
        self.0 & (BEFORE_BODY | AMONG_PARTS) == 0
    }

    pub fn is_foreign(self) -> bool {
        self.0 & FOREIGN != 0
    }

    pub fn is_in_paragraph(self) -> bool {
        self.0 & IN_PARAGRAPH != 0
    }
}
