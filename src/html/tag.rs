//! Element names, and the groups of them that the HTML standard defines.

use crate::text::scan::first_of_sixteen;

macro_rules! tags {
    ($($variant:ident $name:literal)*) => {
        /// What a node is. Custom elements, and those inside `<svg>` or `<math>`, are `Other`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Tag {
            Text,
            Other,
            $($variant,)*
        }

        impl Tag {
            pub(super) const NAMED: &[Self] = &[$(Self::$variant,)*];

            /// `name` is in lower case.
            pub fn from_name(name: &str) -> Self {
                match name {
                    $($name => Self::$variant,)*
                    _ => Self::Other,
                }
            }

            /// Empty for `Text` and `Other`.
            #[inline]
            pub const fn name(self) -> &'static str {
                static NAMES: [&str; 256] = {
                    let mut names = [""; 256];
                    $(names[Tag::$variant as usize] = $name;)*
                    names
                };
                NAMES[self as usize]
            }
        }

        /// By tag: `</name>` and then NULs, which the fast parser never meets in a page.
        static END_TAGS: [[u8; 16]; 256] = {
            let mut table = [[0; 16]; 256];
            $(
                let padded = concat!("</", $name, ">\0\0\0\0\0\0\0\0\0\0\0\0").as_bytes();
                table[Tag::$variant as usize] = *padded.first_chunk().unwrap();
            )*
            table
        };
    };
}

/// As `matches!`, by a table: the jump that a `match` makes is mispredicted on most nodes.
macro_rules! tag_among {
    ($tag:expr, $($variant:ident)|+) => {{
        static TABLE: [bool; 256] = {
            let mut table = [false; 256];
            $(table[$crate::html::Tag::$variant as usize] = true;)+
            table
        };
        TABLE[$tag as usize]
    }};
}
pub(crate) use tag_among;

tags! {
    A "a" Abbr "abbr" Address "address" Applet "applet" Area "area" Article "article"
    Aside "aside" Audio "audio" B "b" Base "base" Basefont "basefont" Bgsound "bgsound"
    Big "big" Blockquote "blockquote" Body "body" Br "br" Button "button" Canvas "canvas"
    Caption "caption" Center "center" Cite "cite" Code "code" Col "col" Colgroup "colgroup"
    Dd "dd" Del "del" Details "details" Dfn "dfn" Dialog "dialog" Dir "dir" Div "div" Dl "dl"
    Dt "dt" Em "em" Embed "embed" Fieldset "fieldset" Figcaption "figcaption" Figure "figure"
    Font "font" Footer "footer" Form "form" Frame "frame" Frameset "frameset" H1 "h1" H2 "h2"
    H3 "h3" H4 "h4" H5 "h5" H6 "h6" Head "head" Header "header" Hgroup "hgroup" Hr "hr"
    Html "html" I "i" Iframe "iframe" Image "image" Img "img" Input "input" Ins "ins" Kbd "kbd"
    Keygen "keygen" Label "label" Legend "legend" Li "li" Link "link" Listing "listing"
    Main "main" Mark "mark" Marquee "marquee" Math "math" Menu "menu" Meta "meta" Nav "nav"
    Nobr "nobr" Noembed "noembed" Noframes "noframes" Noscript "noscript" Object "object"
    Ol "ol" Optgroup "optgroup" Option "option" P "p" Param "param" Picture "picture"
    Plaintext "plaintext" Pre "pre" Q "q" Rb "rb" Rp "rp" Rt "rt" Rtc "rtc" Ruby "ruby" S "s"
    Samp "samp" Script "script" Search "search" Section "section" Select "select" Small "small"
    Source "source" Span "span" Strike "strike" Strong "strong" Style "style" Sub "sub"
    Summary "summary" Sup "sup" Svg "svg" Table "table" Tbody "tbody" Td "td"
    Template "template" Textarea "textarea" Tfoot "tfoot" Th "th" Thead "thead" Time "time"
    Title "title" Tr "tr" Track "track" Tt "tt" U "u" Ul "ul" Var "var" Video "video" Wbr "wbr"
    Xmp "xmp"
}

/// Most names fit in a number with the byte that ends them, and so are compared in one step.
impl Tag {
    /// The element whose name, in lower case and followed by a space or `>`, opens `markup`, and
    /// that name's length. `None` says nothing: the name may be long or unusual.
    #[inline]
    pub(super) fn at_start_of(markup: &[u8]) -> Option<(Self, usize)> {
        const BITS: u32 = 10;
        const fn place(name: u64) -> usize {
            (name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - BITS)) as usize
        }
        static BY_PLACE: [Tag; 1 << BITS] = {
            let mut table = [Tag::Other; 1 << BITS];
            let mut at = 0;
            while at < Tag::NAMED.len() {
                table[place(PACKED[Tag::NAMED[at] as usize])] = Tag::NAMED[at];
                at += 1;
            }
            table
        };
        let start = markup.first_chunk()?;
        let length = first_of_sixteen(start, |byte| byte.is_any(b" >"));
        let name = first_bytes(start, length)?;
        let tag = BY_PLACE[place(name)];
        (PACKED[tag as usize] == name).then_some((tag, length))
    }

    /// The length of this element's end tag, if that opens `markup`. `None` says nothing.
    #[inline]
    pub(super) fn end_tag_length(self, markup: &[u8]) -> Option<usize> {
        let (end_tag, length) = (&END_TAGS[self as usize], self.name().len() + "</>".len());
        let same = first_of_sixteen(markup.first_chunk()?, |byte| !byte.equals(end_tag));
        (same == length).then_some(length)
    }
}

/// By tag: its name as a number, or 0 if it does not fit.
static PACKED: [u64; 256] = {
    let mut table = [0; 256];
    let mut at = 0;
    while at < Tag::NAMED.len() {
        let (tag, mut packed) = (Tag::NAMED[at], [0; 8]);
        if let Some((start, _)) = packed.split_at_mut_checked(tag.name().len()) {
            start.copy_from_slice(tag.name().as_bytes());
        }
        table[tag as usize] = u64::from_le_bytes(packed);
        at += 1;
    }
    table
};

#[inline]
fn first_bytes(markup: &[u8], count: usize) -> Option<u64> {
    let eight = u64::from_le_bytes(*markup.first_chunk()?);
    (count < 8).then(|| eight & ((1 << (8 * count)) - 1))
}

#[rustfmt::skip]
impl Tag {
    /// 1 to 6 for a heading.
    pub const fn heading_level(self) -> Option<u8> {
        use Tag::*;
        Some(match self { H1 => 1, H2 => 2, H3 => 3, H4 => 4, H5 => 5, H6 => 6, _ => return None })
    }

    #[inline]
    pub const fn is_heading(self) -> bool {
        tag_among!(self, H1 | H2 | H3 | H4 | H5 | H6)
    }

    /// Whether a browser starts a new line, or a new cell, for the element.
    #[inline]
    pub const fn is_block(self) -> bool {
        self.closes_paragraph()
            || tag_among!(self, Body | Caption | Html | Legend | Tbody | Td | Tfoot | Th | Thead | Tr)
    }

    #[inline]
    pub(super) const fn closes_paragraph(self) -> bool {
        tag_among!(
            self,
            Address | Article | Aside | Blockquote | Center | Dd | Details | Dialog | Dir | Div | Dl
                | Dt | Fieldset | Figcaption | Figure | Footer | Form | H1 | H2 | H3 | H4 | H5 | H6
                | Header | Hgroup | Hr | Li | Listing | Main | Menu | Nav | Ol | P | Plaintext | Pre
                | Search | Section | Summary | Table | Ul | Xmp
        )
    }

    #[inline]
    pub(super) const fn is_void(self) -> bool {
        tag_among!(
            self,
            Area | Base | Basefont | Bgsound | Br | Col | Embed | Hr | Img | Input | Keygen | Link
                | Meta | Param | Source | Track | Wbr
        )
    }

    /// Whether all up to the element's end tag is text.
    #[inline]
    pub(super) const fn holds_raw_text(self) -> bool {
        tag_among!(self, Iframe | Noembed | Noframes | Script | Style | Textarea | Title | Xmp)
    }

    #[inline]
    pub const fn belongs_in_head(self) -> bool {
        tag_among!(
            self,
            Base | Basefont | Bgsound | Link | Meta | Noframes | Noscript | Script | Style | Template | Title
        )
    }

    /// Whether a browser reopens the element after a block has closed it.
    #[inline]
    pub(super) const fn is_formatting(self) -> bool {
        tag_among!(self, A | B | Big | Code | Em | Font | I | Nobr | S | Small | Strike | Strong | Tt | U)
    }

    /// The standard's "special" elements as html5ever has them, as far as they can be open.
    #[inline]
    pub(super) const fn is_special(self) -> bool {
        (self.is_block() && !tag_among!(self, Dialog | Legend | Search))
            || self.bounds_scope()
            || tag_among!(self, Button | Colgroup | Head | Noscript)
    }

    /// Whether an item inside the element leaves an item outside it open.
    #[inline]
    pub(super) const fn bounds_items(self) -> bool {
        self.is_special() && !tag_among!(self, Address | Div | P)
    }

    /// Whether end tags inside the element cannot close what is outside it.
    #[inline]
    pub(super) const fn bounds_scope(self) -> bool {
        tag_among!(self, Applet | Caption | Html | Marquee | Object | Select | Table | Td | Template | Th)
    }

    #[inline]
    pub(super) const fn is_table_part(self) -> bool {
        tag_among!(self, Caption | Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr)
    }

    #[inline]
    pub(super) const fn holds_choices(self) -> bool {
        tag_among!(self, Optgroup | Option | Select)
    }

    /// Whether the parser has to look at what follows the start tag.
    #[inline]
    pub(super) const fn opens_oddly(self) -> bool {
        self.is_void() | self.holds_raw_text() | tag_among!(self, Pre | Listing)
    }

    /// Whether only table parts may stand directly inside the element.
    #[inline]
    pub(super) const fn is_table_frame(self) -> bool {
        tag_among!(self, Colgroup | Table | Tbody | Tfoot | Thead | Tr)
    }
}
