//! The rules of a style sheet that hide, show or lay out elements. All others are passed over.

use std::ops::Range;
use std::sync::OnceLock;

use cssparser::{ParseError, Parser, Token};

use super::class_hash::{ClassExtents, ClassHash};
use super::element_filter::Requirement;
use super::{Node, Selector};

/// Nested rules multiply their selectors, so more than this many of one rule are not read.
const MOST_SELECTORS: usize = 256;

#[derive(Debug, Default)]
pub struct StyleSheet {
    /// In the order of the file.
    pub rules: Vec<StyleRule>,
    /// The addresses of the sheets that it imports for every screen.
    pub imports: Vec<String>,
}

/// One selector with one declaration.
#[derive(Debug)]
pub struct StyleRule {
    source: String,
    selector: OnceLock<Option<Selector>>,
    pub(super) requirement: Option<Requirement>,
    /// All that the selector names, on any element.
    classes: Vec<ClassHash>,
    pub outline: Outline,
    pub declaration: Declaration,
}

/// What a selector is made of. A name is `.class`, `#id` or `[attribute`.
#[derive(Debug, Default, Clone)]
pub struct Outline {
    /// Of the element that it picks.
    pub tag: Option<String>,
    pub names: Vec<String>,
    /// Of the elements around or before that one.
    pub outer_names: Vec<String>,
    /// Whether any of those stands before it.
    has_siblings: bool,
    /// Whether it holds only for some media, or in some state such as `:hover`.
    pub is_conditional: bool,
    pub specificity: [u16; 3],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Declaration {
    /// Else it sets `display`.
    pub is_visibility: bool,
    pub hides: bool,
    pub is_important: bool,
    pub flow: Flow,
}

/// How an element is laid out.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Flow {
    /// Whether it stands on lines of its own.
    pub is_block: bool,
    /// Whether each of its children is a box.
    pub is_row: bool,
}

impl StyleSheet {
    /// `is_conditional` says that the whole sheet holds only for some media.
    pub fn parse(css: &str, is_conditional: bool) -> Self {
        let mut sheet = Self::default();
        sheet.read_block(&mut Parser::new(css), &[], is_conditional);
        sheet
    }

    pub fn is_for_every_screen(media: &str) -> bool {
        let is_plain = |query: &str| matches!(query.trim(), "" | "all" | "screen" | "only screen");
        media.to_ascii_lowercase().split(',').any(is_plain)
    }

    /// `selectors` are those of the rule that the block belongs to.
    fn read_block(&mut self, input: &mut Parser<'_>, selectors: &[String], is_conditional: bool) {
        loop {
            input.skip_whitespace();
            let start = input.position();
            let opens_block = loop {
                match input.next() {
                    Ok(Token::CurlyBracketBlock) => break Some(true),
                    Ok(Token::Semicolon) => break Some(false),
                    Ok(_) => {}
                    Err(_) => break None,
                }
            };
            let text = input.slice_from(start).trim_end_matches(['{', ';']);
            match opens_block {
                Some(true) => self.read_rule(input, text, selectors, is_conditional),
                _ if text.starts_with('@') => self.imports.extend(import(text)),
                _ => self.add(selectors, text, is_conditional),
            }
            if opens_block.is_none() {
                return;
            }
        }
    }

    fn read_rule(
        &mut self,
        input: &mut Parser<'_>,
        prelude: &str,
        outer: &[String],
        is_conditional: bool,
    ) {
        let lower = prelude
            .starts_with('@')
            .then(|| prelude.to_ascii_lowercase());
        let (selectors, is_conditional) = match &lower {
            None => (nested(outer, prelude), is_conditional),
            Some(rule) if rule.contains("keyframes") => return,
            Some(rule) => {
                let is_plain = rule.starts_with("@layer")
                    || rule
                        .strip_prefix("@media")
                        .is_some_and(Self::is_for_every_screen);
                (outer.to_vec(), is_conditional || !is_plain)
            }
        };
        // The parser refuses blocks that nest too deep.
        _ = input.parse_nested_block(|block| {
            self.read_block(block, &selectors, is_conditional);
            Ok::<_, ParseError<()>>(())
        });
    }

    fn add(&mut self, selectors: &[String], declaration: &str, is_conditional: bool) {
        let Some(declaration) = declaration.split_once(':').and_then(Declaration::new) else {
            return;
        };
        self.rules.extend(selectors.iter().filter_map(|source| {
            let mut outline = Outline::of(source)?;
            outline.is_conditional |= is_conditional;
            let names = outline.names.iter().chain(&outline.outer_names);
            let classes = names.filter_map(|name| name.strip_prefix('.'));
            Some(StyleRule {
                requirement: Requirement::of(&outline),
                classes: classes.map(ClassHash::of).collect(),
                source: source.clone(),
                selector: OnceLock::new(),
                outline,
                declaration,
            })
        }));
    }
}

impl StyleRule {
    /// One of the classes that a page must have for it to apply.
    pub fn last_class(&self) -> Option<ClassHash> {
        self.classes.last().copied()
    }

    /// The nodes of a page outside which it picks none.
    #[inline]
    pub fn reach(&self, extents: &ClassExtents) -> Range<usize> {
        self.reach_within(self.classes.iter().map(|&class| extents.get(class)))
    }

    /// As [`Self::reach`], given the nodes that each of some names in its selector extends over.
    #[inline]
    pub fn reach_within(&self, extents: impl Iterator<Item = Range<usize>>) -> Range<usize> {
        let mut reach = 0..usize::MAX;
        for extent in extents {
            if extent.is_empty() {
                return 0..0;
            }
            reach.start = reach.start.max(extent.start);
            if !self.outline.has_siblings {
                reach.end = reach.end.min(extent.end);
            }
        }
        reach
    }

    /// Whether it applies to an element on every screen, as the page stands.
    pub fn applies_to(&self, element: Node<'_>) -> bool {
        let selector = || {
            self.selector
                .get_or_init(|| Selector::parse(&self.source).ok())
        };
        !self.outline.is_conditional && selector().as_ref().is_some_and(|it| it.matcher()(element))
    }
}

impl Declaration {
    /// Those in an element's own `style`.
    pub fn on(element: Node<'_>) -> impl Iterator<Item = Self> {
        element.style().filter_map(Self::new)
    }

    fn new((property, value): (&str, &str)) -> Option<Self> {
        let is_visibility = property.trim().eq_ignore_ascii_case("visibility");
        if !is_visibility && !property.trim().eq_ignore_ascii_case("display") {
            return None;
        }
        let keyword = Parser::new(value)
            .expect_ident()
            .map(|word| word.to_ascii_lowercase());
        let keyword = keyword.unwrap_or_default();
        Some(Self {
            is_visibility,
            hides: matches!(&*keyword, "none" | "hidden" | "collapse"),
            flow: Flow {
                is_block: matches!(
                    &*keyword,
                    "block" | "flex" | "grid" | "flow-root" | "list-item"
                ) || keyword.starts_with("table"),
                is_row: keyword.ends_with("flex") || keyword.ends_with("grid"),
            },
            is_important: value.contains('!'),
        })
    }
}

impl Outline {
    /// `None` if it picks a pseudo-element, such as `::before`.
    fn of(selector: &str) -> Option<Self> {
        let (mut outline, mut input) = (Self::default(), Parser::new(selector));
        let mut before = None;
        while let Ok(token) = input.next_including_whitespace().cloned() {
            let name = match (&token, before.replace(token.clone())) {
                (Token::Colon, Some(Token::Colon)) => return None,
                (Token::Ident(name), Some(Token::Colon))
                    if matches!(&**name, "before" | "after") =>
                {
                    return None;
                }
                (Token::Ident(name) | Token::Function(name), Some(Token::Colon)) => {
                    outline.is_conditional |= !matches!(&**name, "root" | "is" | "where");
                    continue;
                }
                (Token::Ident(class), Some(Token::Delim('.'))) => format!(".{class}"),
                (Token::IDHash(id), _) => format!("#{id}"),
                (Token::SquareBracketBlock, _) => {
                    let mut name = String::from("[");
                    _ = input.parse_nested_block(|inner| {
                        name += &inner.expect_ident()?.to_ascii_lowercase();
                        Ok::<_, ParseError<()>>(())
                    });
                    name
                }
                (Token::Ident(tag), _) => {
                    outline.tag = Some(tag.to_ascii_lowercase());
                    outline.specificity[2] = outline.specificity[2].saturating_add(1);
                    continue;
                }
                (Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~'), _) => {
                    outline.tag = None;
                    outline.has_siblings |= matches!(token, Token::Delim('+' | '~'));
                    outline.outer_names.append(&mut outline.names);
                    continue;
                }
                _ => continue,
            };
            let count = &mut outline.specificity[usize::from(!name.starts_with('#'))];
            *count = count.saturating_add(1);
            outline.names.push(name);
        }
        Some(outline)
    }
}

fn import(rule: &str) -> Option<String> {
    let mut input = Parser::new(rule.strip_prefix("@import")?);
    let address = input.expect_url_or_string().ok()?.to_string();
    let start = input.position();
    while input.next().is_ok() {}
    let media = input.slice_from(start);
    (StyleSheet::is_for_every_screen(media) || media.contains("layer")).then_some(address)
}

/// Each selector of a list, spelled out within each of the rule around it.
fn nested(outer: &[String], list: &str) -> Vec<String> {
    let mut own = Vec::new();
    _ = Parser::new(list).parse_comma_separated_ignoring_errors(|one| {
        one.skip_whitespace();
        let start = one.position();
        while one.next().is_ok() {}
        own.push(one.slice_from(start).trim());
        Ok::<_, ParseError<()>>(())
    });
    if outer.is_empty() {
        return own.into_iter().map(str::to_owned).collect();
    }
    let within = |outer: &String, own: &str| match own.contains('&') {
        true => own.replacen('&', outer, 1),
        false => format!("{outer} {own}"),
    };
    let all = outer
        .iter()
        .flat_map(|outer| own.iter().map(move |own| within(outer, own)));
    all.take(MOST_SELECTORS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each rule's selector, after `-` if it hides and `+` if it shows, and with `?` if it may not apply.
    fn rules(css: &str) -> Vec<String> {
        let brief = |rule: &StyleRule| {
            let sign = if rule.declaration.hides { "-" } else { "+" };
            let doubt = if rule.outline.is_conditional { "?" } else { "" };
            format!("{sign}{}{doubt}", rule.source)
        };
        StyleSheet::parse(css, false)
            .rules
            .iter()
            .map(brief)
            .collect()
    }

    #[test]
    fn reads_what_hides_and_what_shows() {
        let css = r#"@charset "utf-8"; /* .no{display:none} */ .a, p > #b{color:red;DISPLAY : None!important}
            .c::before{display:none} .d{content:"};";background:url(x;y);visibility:hidden}
            @media print{.e{display:none}} @media screen{@layer x{.f{display:none}}}
            .g{&:hover{display:flex} .h{display:none}} @keyframes k{to{display:none}}"#;
        assert_eq!(
            rules(css),
            [
                "-.a",
                "-p > #b",
                "-.d",
                "-.e?",
                "-.f",
                "+.g:hover?",
                "-.g .h"
            ]
        );
    }

    #[test]
    fn names_the_parts_of_a_selector() {
        let outline = Outline::of(r".faq#x > P.md\:a[data-b='1']").unwrap();
        assert_eq!(outline.tag.unwrap(), "p");
        assert_eq!(outline.names, [".md:a", "[data-b"]);
        assert_eq!(outline.outer_names, [".faq", "#x"]);
        assert_eq!(outline.specificity, [1, 3, 1]);
    }

    #[test]
    fn follows_imports_for_the_screen_only() {
        let css = "@import url(a.css); @import 'b.css' screen; @import 'c.css' print;";
        assert_eq!(StyleSheet::parse(css, false).imports, ["a.css", "b.css"]);
    }
}
