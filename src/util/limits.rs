//! Bounds on input, well above what real sites bring. A page past one is skipped with a warning.

use std::fmt;

const MIB: usize = 1024 * 1024;

pub const PAGE_BYTES: usize = 32 * MIB;
/// Chromium flattens its tree at this depth too.
pub const NESTING_DEPTH: usize = 512;
/// Misnested tags are cloned by the parser, so a page's size alone does not bound its tree.
pub const PAGE_NODES: usize = 4_000_000;
/// The standard parser compares each attribute of a tag with all before it.
pub const TAG_ATTRIBUTES: usize = 1000;
/// A clone of a misnested tag repeats its attributes.
pub const ATTRIBUTE_BYTES: usize = 128 * MIB;
/// Every relative address in the page repeats it.
pub const BASE_HREF_BYTES: usize = 2000;
/// A `<title>` or a site's name is cut here, long after the part that an index shows.
pub const TITLE_CHARS: usize = 1000;
/// As [`TITLE_CHARS`], for a meta description.
pub const DESCRIPTION_CHARS: usize = 10_000;
/// Cells of one table once its row and column spans are spread out.
pub const TABLE_CELLS: usize = 1_000_000;
/// The least that RFC 9309 asks a crawler to read.
pub const ROBOTS_BYTES: usize = 500 * 1024;
/// A file of a host's rules.
pub const HOST_RULES_BYTES: usize = 32 * MIB;
/// The most that the sitemap protocol allows.
pub const SITEMAP_BYTES: usize = 50 * MIB;
/// How much of a full file or a compressed twin is read to judge it.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// Levels of a data file, and of a menu's data with the files that it includes.
pub const DATA_DEPTH: usize = 48;
/// How much of a project's source or config is read.
pub const SOURCE_BYTES: usize = 32 * MIB;
/// What the aliases of one YAML file may copy.
pub const YAML_ALIAS_BYTES: usize = 8 * MIB;
pub const REDIRECT_HOPS: usize = 20;
/// How much is read of a file of ours for its title and the lines that follow it.
pub const OPENING_BYTES: usize = 8192;
/// How much may stand before a PDF's signature, or a page's doctype.
pub const SNIFFED_BYTES: usize = 1024;
/// How many folders above the site its project is looked for.
pub const PROJECT_DEPTH: usize = 5;
/// URLs beyond these add nothing to a vote on the base URL.
pub const BASE_VOTES: usize = 500;

/// The limit that a page went past.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    PageBytes,
    NestingDepth,
    PageNodes,
    TagAttributes,
    AttributeBytes,
    BaseHrefBytes,
    TableCells,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PageBytes => write!(f, "the page size limit of {} MiB", PAGE_BYTES / MIB),
            Self::NestingDepth => write!(f, "the nesting limit of {NESTING_DEPTH} elements"),
            Self::PageNodes => write!(f, "the limit of {PAGE_NODES} nodes in a page"),
            Self::TagAttributes => write!(f, "the limit of {TAG_ATTRIBUTES} attributes in a tag"),
            Self::AttributeBytes => write!(
                f,
                "the limit of {} MiB of attributes in a page",
                ATTRIBUTE_BYTES / MIB
            ),
            Self::BaseHrefBytes => write!(f, "the limit of {BASE_HREF_BYTES} bytes in <base href>"),
            Self::TableCells => write!(f, "the limit of {TABLE_CELLS} cells in a table"),
        }
    }
}
