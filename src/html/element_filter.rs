//! Tells in a few steps that none of some style rules picks an element, as holds for nearly all.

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
    tags: [bool; 256],
    attributes: u32,
}

impl Requirement {
    /// `None` if it picks any element.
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
        }
    }
}

impl ElementFilter {
    pub fn add(&mut self, rule: &super::StyleRule) {
        match rule.requirement {
            Some(Requirement::Class(hash)) => self.classes.insert(hash),
            // Inside `<svg>`, an element of any name is `Other`.
            Some(Requirement::Tag(tag)) => {
                (self.tags[tag as usize], self.tags[Tag::Other as usize]) = (true, true)
            }
            Some(Requirement::Attribute(bit)) => self.attributes |= bit,
            None => self.tags.fill(true),
        }
    }

    #[inline(always)]
    pub fn may_pick(&self, element: Node<'_>) -> bool {
        self.tags[element.tag() as usize]
            | (element.slot().name_bits & self.attributes != 0)
            | self.classes.may_meet(element)
    }
}
