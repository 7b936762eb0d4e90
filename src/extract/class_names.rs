//! What themes call their parts. Data only: [`super::chrome`] and others decide what follows.

/// What a word in a class or id says about its element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    /// Chrome, even with a lot of text in it.
    Chrome,
    /// Chrome unless it holds real prose, as authors use these words for their own boxes too.
    Trim,
    /// A note or warning that the author set apart.
    Admonition,
    /// Part of a tab group, which is content even while hidden.
    Tab,
}

#[rustfmt::skip]
pub fn hint(word: &str) -> Option<Hint> {
    Some(match word {
        "breadcrumb" | "breadcrumbs" | "crumbs" | "toc" | "tableofcontents" | "cookie" | "cookies"
        | "consent" | "comments" | "disqus" | "giscus" | "related" | "newsletter" | "pagination"
        | "pager" | "paginator" | "navbar" | "navheader" | "navfooter" | "sphinxsidebar"
        | "topbar" | "masthead" | "sidenav" | "prevnext" | "feedback" => Hint::Chrome,

        "nav" | "navigation" | "menu" | "sidebar" | "footer" | "share" | "sharing" | "social"
        | "byline" | "meta" | "author" | "authors" | "tags" | "edit" | "toolbar" | "subscribe"
        | "banner" | "announcement" | "skip" | "copyright" | "prev" | "previous" | "next"
        | "date" | "lastmod" | "updated" | "readtime" | "ads" | "advertisement" | "search"
        | "modal" | "dropdown" | "toplang" | "bottomlang" | "translations" | "switcher"
        | "license" => Hint::Trim,

        "admonition" | "callout" | "alert" | "note" | "notice" | "warning" | "caution" | "danger"
        | "important" | "tip" | "hint" | "attention" | "deprecated" | "footnote" | "footnotes"
        | "sidenote" | "marginnote" => Hint::Admonition,

        "tab" | "tabs" | "tabbed" | "tabpanel" | "tabitem" | "tabset" => Hint::Tab,
        _ => return None,
    })
}

/// Whether a class names its element, as against a state of the page or a utility's rule.
pub fn names_a_part(class: &str) -> bool {
    !class.contains([':', '[', '/'])
        && ![
            "has-",
            "no-",
            "with-",
            "without-",
            "language-",
            "highlight-",
            "tag-",
            "category-",
        ]
        .iter()
        .any(|prefix| class.starts_with(prefix))
}

/// Whole classes that leave an element out of print or off a wide screen.
pub fn is_for_some_media(class: &str) -> bool {
    matches!(
        class,
        "noprint" | "no-print" | "hidden-print" | "d-print-none" | "d-md-none" | "d-lg-none"
    ) || class.strip_suffix(":hidden").is_some_and(|media| {
        ["print", "md", "lg", "xl"]
            .iter()
            .any(|name| media.ends_with(name))
    })
}

/// Words for a box that a click reveals, or for its parent.
#[rustfmt::skip]
pub const REVEALED: &[&str] = &[
    "tab", "tabs", "tabbed", "tabpanel", "tabitem", "tabset", "tabcontent", "accordion",
    "collapsible", "spoiler", "answer", "faq",
];

/// Whole classes of links and labels that work the page, and say nothing about its subject.
#[rustfmt::skip]
pub fn is_control(class: &str) -> bool {
    matches!(
        class,
        "viewcode-link" | "viewcode-back" | "test-arrow" | "skip-link"
            | "skip-to-content" | "md-content__button" | "mw-editsection" | "edit-link" | "edit-page"
            | "edit-this-page" | "back-to-top" | "top-link" | "MathJax_Preview"
    )
}

pub fn is_back_to_top(text: &str) -> bool {
    let text = text.trim_matches(|c: char| !c.is_alphabetic());
    [
        "top",
        "back to top",
        "go to top",
        "to top",
        "top of page",
        "return to top",
    ]
    .iter()
    .any(|phrase| text.eq_ignore_ascii_case(phrase))
}

pub fn is_contents_title(text: &str) -> bool {
    let text = text.trim().trim_end_matches(':');
    [
        "contents",
        "table of contents",
        "on this page",
        "in this article",
        "topics",
    ]
    .iter()
    .any(|phrase| text.eq_ignore_ascii_case(phrase))
}

/// Whether a text is how a link to the previous or the next page is labelled.
pub fn points_to_neighbour(text: &str) -> bool {
    let label = text
        .split(':')
        .next()
        .unwrap_or(text)
        .trim_matches(|c: char| !c.is_alphabetic());
    let (word, rest) = label.split_once(' ').unwrap_or((label, ""));
    let is_one_of =
        |words: &[&str], text: &str| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    text.trim_start().starts_with(['←', '«', '‹'])
        || (is_one_of(&["previous", "prev", "next", "older", "newer"], word)
            && is_one_of(&["", "page", "post", "posts", "article", "chapter"], rest))
}

/// Whole classes that hide an element from the eye.
#[rustfmt::skip]
pub fn hides(class: &str) -> bool {
    matches!(
        class,
        "hidden" | "hide" | "d-none" | "is-hidden" | "invisible" | "sr-only" | "is-sr-only"
            | "visually-hidden" | "visuallyhidden" | "screen-reader-text" | "screen-reader-only"
    )
}

/// Whole classes of the link or sign that a generator puts beside a heading.
#[rustfmt::skip]
pub fn marks_anchor(class: &str) -> bool {
    matches!(
        class,
        "headerlink" | "header-anchor" | "heading-anchor" | "heading-link" | "header-link"
            | "hash-link" | "anchor" | "anchor-link" | "anchorjs-link" | "doc-anchor" | "permalink"
            | "zola-anchor" | "sl-anchor-link" | "anchor-heading" | "subheading-anchor"
    )
}

/// Words with which authors open a warning that is only a paragraph.
pub const WARNING_OPENERS: &[&str] = &[
    "warning",
    "note",
    "caution",
    "important",
    "danger",
    "attention",
    "deprecated",
    "⚠",
];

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
            u8::is_ascii_uppercase
        } else {
            u8::is_ascii_lowercase
        };
        let mut end = start
            + 1
            + bytes[start + 1..]
                .iter()
                .take_while(|byte| continues(byte))
                .count();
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
