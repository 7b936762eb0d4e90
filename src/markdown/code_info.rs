//! A code block's language and title, from the block and the markup around it.

use super::Converter;
use super::names::{self, Part};
use crate::extract::sizes::LINE_CHARS;
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::{has_word, one_line};

impl<'a> Converter<'_, 'a> {
    /// Keeps the text of `node` for the code block below it, if it is that block's title.
    pub(super) fn take_code_title(&mut self, node: Node<'a>, part: Option<Part>) -> bool {
        let is_named = match node.tag() {
            _ if part == Some(Part::CodeTitle) => true,
            Tag::Figcaption => true,
            Tag::Div => node.has(ClassFlag::CodeTitle),
            _ => false,
        };
        let is_more = |inner: Node<'a>| {
            inner.is(Tag::Pre)
                || inner
                    .attr("href")
                    .is_some_and(|href| !href.starts_with('#'))
                || inner.attr("role") == Some("tab")
        };
        let is_title = is_named
            && !self.out.is_flat()
            && (node.tag().is_block() || self.out.inline.is_empty())
            && self.code_title.is_none()
            && self.content.weight(node).total() <= LINE_CHARS
            && !node.descendants().take(64).any(is_more)
            && self.code_after(node).is_some();
        if !is_title {
            return false;
        }
        self.code_title = Some(self.content.line(node)).filter(|title| !title.is_empty());
        true
    }

    pub(super) fn is_beside_code(&self, node: Node<'a>) -> bool {
        let mut siblings = node.parent().into_iter().flat_map(Node::elements).take(6);
        siblings.any(|sibling| sibling.is(Tag::Pre))
    }

    /// The `<pre>` that holds the first text after `node`, within its parent.
    fn code_after(&self, node: Node<'a>) -> Option<Node<'a>> {
        let nodes = node
            .later_siblings()
            .take(8)
            .filter(|next| !self.content.is_dropped(*next))
            .flat_map(|next| std::iter::once(next).chain(self.content.descendants(next)));
        let mut nodes = nodes.take(32).filter(|next| !next.is_blank());
        nodes
            .find(|next| matches!(next.tag(), Tag::Pre | Tag::Text))
            .filter(|next| next.is(Tag::Pre))
    }
}

/// The `<code>` in a block, the block, and the wrappers that hold nothing but it and its trim.
fn layers<'a>(block: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let is_wrapper = |outer: &Node<'a>| {
        use Tag::*;
        matches!(
            outer.tag(),
            Div | Figure | Td | Tr | Tbody | Table | Code | Other
        ) && outer.elements().nth(6).is_none()
            && !outer
                .elements()
                .any(|child| child.is(P) || child.tag().is_heading())
    };
    let code = block.elements().take(4).find(|child| child.is(Tag::Code));
    code.into_iter()
        .chain([block])
        .chain(block.ancestors().take(8).take_while(is_wrapper))
}

pub fn language<'a>(block: Node<'a>) -> Option<&'a str> {
    let named = layers(block).find_map(|layer| {
        let is_own = block.contains(layer);
        let by_prefix = || {
            let prefixes = if is_own {
                names::LANGUAGE_PREFIXES
            } else {
                names::WRAPPER_LANGUAGE_PREFIXES
            };
            layer.classes().find_map(|class| {
                prefixes
                    .iter()
                    .find_map(|prefix| class.strip_prefix(prefix))
            })
        };
        let by_attribute = || {
            let lang = layer
                .attr("lang")
                .filter(|lang| is_own && names::is_language(lang));
            names::LANGUAGE_ATTRIBUTES
                .iter()
                .find_map(|name| layer.attr(name))
                .or(lang)
        };
        let by_neighbour = || {
            let mut after = layer
                .classes()
                .skip_while(|class| !names::precedes_language(class));
            after.nth(1).filter(|class| {
                (is_own || layer.is(Tag::Figure))
                    && !names::precedes_language(class)
                    && class
                        .chars()
                        .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
            })
        };
        let by_name = || {
            let names =
                layer
                    .classes()
                    .filter_map(|class| match is_own || class == names::DIAGRAM {
                        true => Some(class),
                        false => class.strip_prefix(names::SHORT_LANGUAGE_PREFIX),
                    });
            names.into_iter().find(|name| names::is_language(name))
        };
        by_attribute()
            .filter(|name| !name.is_empty())
            .or_else(by_prefix)
            .or_else(by_name)
            .or_else(by_neighbour)
    })?;
    let is_in_name = |c: char| c.is_alphanumeric() || "+#-_./".contains(c);
    let name = named.split(|c| !is_in_name(c)).next()?;
    (!names::is_no_language(name)).then_some(name)
}

pub fn title(block: Node<'_>) -> Option<String> {
    let title = layers(block).take(3).find_map(|layer| {
        names::CODE_TITLE_ATTRIBUTES
            .iter()
            .find_map(|name| layer.attr(name))
            .filter(|_| !has_word(layer.class(), names::TAB_WORDS))
    });
    title
        .map(one_line)
        .filter(|title| !title.is_empty() && !names::is_language(title))
}

/// What follows the opening fence, in the form that most generators read.
pub fn info(language: Option<&str>, title: Option<&str>, is_diff: bool) -> String {
    let title = title.filter(|title| language.is_none_or(|name| !title.eq_ignore_ascii_case(name)));
    let mut info = match language {
        Some(language) if is_diff => format!("diff lang=\"{language}\""),
        None if is_diff => "diff".to_owned(),
        None if title.is_some() => "text".to_owned(),
        _ => language.unwrap_or("").to_owned(),
    };
    if let Some(title) = title {
        info.extend([" title=\"", &title.replace(['`', '"'], "'"), "\""]);
    }
    info
}
