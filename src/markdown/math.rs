//! Formulas as TeX between dollar signs, from whatever form the page holds them in.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::tex_sources::{self, DELIMITERS};
use super::{Converter, mathml, names};
use crate::extract::sizes::NEIGHBOURS;
use crate::html::{Document, Node, Tag};
use crate::text::scan::find_byte;
use crate::text::{has_word, one_line};

impl<'a> Converter<'_, 'a> {
    /// Writes the formula that an element holds in an attribute, if it does.
    pub(super) fn stated_formula(&mut self, node: Node<'a>) -> bool {
        let Some(tex) = tex_sources::in_attribute(node) else {
            return false;
        };
        let is_block = node.tag().is_block() || node.elements().chain([node]).any(is_displayed);
        let (tex, is_block) = tex_sources::undelimited(tex).unwrap_or((tex, is_block));
        self.formula(tex, is_block);
        true
    }

    /// Returns `false` if `node` turns out to hold no formula.
    pub(super) fn math(&mut self, node: Node<'a>) -> bool {
        let subtree = || std::iter::once(node).chain(node.descendants());
        let mut display = is_displayed(node) || node.is(Tag::Div);
        // Renderers set a formula several times over: for the eye, as MathML and as its source.
        let is_rendered =
            !node.tag().is_block() && !node.classes().any(|class| names::TEX.contains(&class));
        let math = is_rendered
            .then(|| subtree().find(|inner| inner.is(Tag::Math)))
            .flatten();
        let content = self.content;
        let is_number =
            |inner: Node<'a>| content.is_dropped(inner) || inner.has_class(names::EQUATION_NUMBER);
        let texts = || {
            node.descendants_without(is_number)
                .filter_map(Node::as_text)
        };
        let image = subtree().take(8).find(|inner| inner.is(Tag::Img));
        let title = || {
            subtree()
                .take(NEIGHBOURS)
                .find(|inner| inner.name() == "title")?
                .first_child()?
                .as_text()
        };
        let tex = if let Some(math) = math {
            display |= is_displayed(math);
            mathml::tex(math)
        } else if let Some(tex) = subtree()
            .take(NEIGHBOURS)
            .find_map(tex_sources::in_attribute)
            .or_else(title)
        {
            tex.to_owned()
        } else if let Some(image) = image.filter(|_| texts().all(|text| text.trim().is_empty())) {
            let alt = || image.attr("alt").unwrap_or("").to_owned();
            tex_sources::of_image(image).map_or_else(alt, |(tex, _)| tex)
        } else if node.is(Tag::Script) || node.has_class(names::TYPESET_MATH) {
            node.raw_text()
        } else {
            let text: String = texts().collect();
            let text = text.trim();
            match tex_sources::undelimited(text) {
                Some((tex, is_display)) => {
                    display = is_display;
                    tex.to_owned()
                }
                None if (node.is(Tag::Other) || text.contains(['\\', '^', '_', '=']))
                    && node.elements().all(is_number) =>
                {
                    text.to_owned()
                }
                None => return false,
            }
        };
        self.formula(&tex, display);
        !tex.trim().is_empty()
    }

    pub(super) fn formula(&mut self, tex: &str, is_displayed: bool) {
        if tex.trim().is_empty() {
            return;
        }
        if is_displayed && !self.out.is_flat() {
            let lines = tex.lines().map(str::trim).filter(|line| !line.is_empty());
            let mut block = String::from("$$");
            for line in lines {
                // At the start of a line, these would end the block for a Markdown parser.
                let is_marker =
                    line.starts_with(['-', '+', '*', '=', '>', '#', '`', '~']) && block.len() > 2;
                block.extend([if is_marker { " " } else { "\n" }, line]);
            }
            self.out.verbatim(&(block + "\n$$"));
        } else {
            self.out.inline.verbatim(&format!("${}$", one_line(tex)));
        }
    }

    /// Adds text. Where a script typesets the TeX in it, that TeX must not be escaped.
    #[inline]
    pub(super) fn text(&mut self, text: &str) {
        if !self.loads_math || find_byte(text.as_bytes(), |byte| byte.is_any(b"$\\")).is_none() {
            return self.out.inline.text(text);
        }
        let (mut done, mut from) = (0, 0);
        let mut is_unclosed = [false; DELIMITERS.len()];
        while let Some(start) = text[from..].find(['$', '\\']).map(|at| from + at) {
            from = start + 1;
            if text[..start].ends_with('\\') {
                continue;
            }
            let Some(kind) = DELIMITERS
                .iter()
                .position(|(open, ..)| text[start..].starts_with(open))
            else {
                continue;
            };
            let (open, close, is_displayed) = DELIMITERS[kind];
            let rest = &text[start + open.len()..];
            let found = if is_unclosed[kind] {
                None
            } else {
                rest.split_once(close)
            };
            is_unclosed[kind] = found.is_none();
            if let Some((tex, after)) =
                found.filter(|(tex, after)| open != "$" || !is_money(tex, after))
            {
                self.out.inline.text(&text[done..start]);
                self.formula(tex, is_displayed);
                done = text.len() - after.len();
                from = done;
            }
        }
        self.out.inline.text(&text[done..]);
    }
}

/// Whether a page names a library that typesets TeX.
pub fn is_loaded_by(document: &Document) -> bool {
    static LIBRARIES: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        let mut builder = AhoCorasick::builder();
        builder
            .ascii_case_insensitive(true)
            .build(names::MATH_LIBRARIES)
            .ok()
    });
    let nodes = document.root().descendants_among([Tag::Script, Tag::Link]);
    let mut sources = nodes.filter_map(|node| {
        (node.attr("src").or(node.attr("href"))).or(node.first_child().and_then(Node::as_text))
    });
    LIBRARIES
        .as_ref()
        .is_some_and(|names| sources.any(|source| names.is_match(source)))
}

/// Pandoc's rule, which tells `$x$` from `$5 or $6`.
fn is_money(between: &str, after: &str) -> bool {
    between.is_empty()
        || between.starts_with(char::is_whitespace)
        || between.ends_with(char::is_whitespace)
        || after.starts_with(|c: char| c.is_ascii_alphanumeric())
}

fn is_displayed(node: Node<'_>) -> bool {
    matches!(
        node.attr("display").or(node.attr("data-display")),
        Some("block" | "true")
    ) || has_word(node.class(), names::DISPLAY_WORDS)
        || node
            .attr("type")
            .is_some_and(|kind| kind.contains("mode=display"))
}
