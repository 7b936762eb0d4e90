//! Tells in a few steps that none of some style rules picks an element, as holds for nearly all.

use std::ops::Range;

use super::class_hash::{ClassHash, ClassSet};
use super::style_sheet::Outline;
use super::tree::name_bit;
use super::{Node, Tag};

/// One thing that an element needs for a selector to pick it.
#[derive(Debug, Clone, Copy)]
pub(super) enum Requirement {
    Class(ClassHash),
    Tag(Tag),
    /// By [`name_bit`].
    Attribute(u32),
}

pub struct ElementFilter {
    classes: ClassSet,
    attributes: u32,
    /// By tag, whether `reaches` has it.
    tags: [bool; 256],
    /// A rule for a bare tag, such as `.menu a`, holds in a small part of the page.
    reaches: Vec<(Tag, Range<usize>)>,
}

impl Requirement {
    /// `None` for a selector that ends in `*`, which is never followed.
    pub(super) fn of(outline: &Outline) -> Option<Self> {
        let class = outline.names.iter().find_map(|name| name.strip_prefix('.'));
        let attribute = outline
            .names
            .first()
            .map(|name| name.strip_prefix('[').unwrap_or("id"));
        (class.map(|class| Self::Class(ClassHash::of(class))))
            .or(outline.tag.as_deref().map(Tag::from_name).map(Self::Tag))
            .or(attribute.map(|name| Self::Attribute(name_bit(name.as_bytes()))))
    }
}

impl Default for ElementFilter {
    fn default() -> Self {
        Self {
            classes: ClassSet::default(),
            tags: [false; _],
            attributes: 0,
            reaches: Vec::new(),
        }
    }
}

impl ElementFilter {
    /// `reach` is the rule's on the page in question.
    pub fn add(&mut self, rule: &super::StyleRule, reach: Range<usize>) {
        match rule.requirement {
            _ if reach.is_empty() => {}
            Some(Requirement::Class(hash)) => self.classes.insert(hash),
            Some(Requirement::Tag(tag)) => {
                (self.tags[tag as usize], self.tags[Tag::Other as usize]) = (true, true);
                self.reaches.push((tag, reach));
            }
            Some(Requirement::Attribute(bit)) => self.attributes |= bit,
            None => {}
        }
    }

    #[inline(always)]
    pub fn may_pick(&self, element: Node<'_>) -> bool {
        (element.slot().name_bits & self.attributes != 0) | self.classes.may_meet(element)
            || (self.tags[element.tag() as usize] && self.is_reached(element))
    }

    fn is_reached(&self, element: Node<'_>) -> bool {
        let mut reaches = self.reaches.iter();
        // Inside `<svg>`, an element of any name is `Other`.
        element.is(Tag::Other)
            || reaches.any(|(tag, reach)| element.is(*tag) && reach.contains(&element.index()))
    }
}
