//! CSS selectors over the tree, by way of Servo's `selectors`.

use std::fmt;

use cssparser::ToCss;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector_list};
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorList};

use super::class_hash::ClassHash;
use super::{Node, Tag};

/// A comma-separated list of selectors.
#[derive(Debug, Clone)]
pub struct Selector(SelectorList<Dialect>);

impl Selector {
    /// Syntax that a static page cannot match, such as `:hover` or `::before`, is an error.
    pub fn parse(source: &str) -> Result<Self, String> {
        SelectorList::parse(
            &Dialect,
            &mut cssparser::Parser::new(source),
            ParseRelative::No,
        )
        .map(Self)
        .map_err(|_| format!("`{source}` is not a CSS selector that a static page can match"))
    }

    /// Tests nodes of one document. It remembers their positions, so `:nth-child` stays linear.
    pub fn matcher(&self) -> impl FnMut(Node<'_>) -> bool {
        let mut caches = SelectorCaches::default();
        move |node| {
            let mut context = MatchingContext::new(
                MatchingMode::Normal,
                None,
                &mut caches,
                QuirksMode::NoQuirks,
                NeedsSelectorFlags::No,
                MatchingForInvalidation::No,
            );
            is_element(&node) && matches_selector_list(&self.0, Element(node), &mut context)
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Dialect;

impl parser::SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = Unsupported;
    type PseudoElement = Unsupported;
}

impl parser::Parser<'_> for Dialect {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn allow_forgiving_selectors(&self) -> bool {
        false
    }
}

/// With what it would be as an element's name and as a class, which are quicker to compare.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Name(String, Tag, ClassHash);

impl Default for Name {
    fn default() -> Self {
        Self::from("")
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.to_owned(), Tag::from_name(name), ClassHash::of(name))
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl precomputed_hash::PrecomputedHash for Name {
    /// Only Bloom filters read it, and none is in use.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Unsupported {}

impl ToCss for Unsupported {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}

impl parser::PseudoElement for Unsupported {}

impl parser::NonTSPseudoClass for Unsupported {
    fn is_active_or_hover(&self) -> bool {
        match *self {}
    }

    fn is_user_action_state(&self) -> bool {
        match *self {}
    }
}

#[derive(Debug, Clone, Copy)]
struct Element<'a>(Node<'a>);

fn is_element(node: &Node<'_>) -> bool {
    !node.is(Tag::Text)
}

impl selectors::Element for Element<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.0.slot())
    }

    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.earlier_siblings().find(is_element).map(Self)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.0.later_siblings().find(is_element).map(Self)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.0.children().find(is_element).map(Self)
    }

    fn has_local_name(&self, name: &Name) -> bool {
        match self.0.tag() {
            Tag::Other => self.0.name() == name.0,
            tag => tag == name.1,
        }
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.name() == other.0.name()
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Name>,
        name: &Name,
        operation: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.0
            .attr(&name.0)
            .is_some_and(|value| operation.eval_str(value))
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.0.attr("id") == Some(&id.0)
    }

    fn has_class(&self, name: &Name, _: CaseSensitivity) -> bool {
        name.2.may_be_on(self.0) && self.0.has_class(&name.0)
    }

    fn is_link(&self) -> bool {
        self.0.is(Tag::A) && self.0.attr("href").is_some()
    }

    fn is_empty(&self) -> bool {
        self.0.first_child().is_none()
    }

    fn is_root(&self) -> bool {
        self.0.parent().is_none()
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    fn has_namespace(&self, _: &Name) -> bool {
        true
    }

    // The rest is about shadow trees, live states and style invalidation, which a file has none of.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_non_ts_pseudo_class(&self, _: &Unsupported, _: &mut MatchingContext<Dialect>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Unsupported, _: &mut MatchingContext<Dialect>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::Selector;

    #[test]
    fn picks_what_a_browser_picks() {
        let page = "<div id=a class='x y'><p>1</p> <p lang=en-GB>2</p><my-box>3</my-box></div><p>4";
        let document = crate::html::parse(page.to_owned()).unwrap();
        for (source, expected) in [
            ("P", "124"),
            ("#a > p:not([lang|=en]), my-box", "13"),
            (".x.y p + p", "2"),
            ("div ~ p", "4"),
            ("div:has(my-box) :nth-child(2)", "2"),
            ("[class^=y]", ""),
        ] {
            let selector = Selector::parse(source).unwrap();
            let mut matches = selector.matcher();
            let picked = document.root().descendants().filter(|node| matches(*node));
            assert_eq!(
                picked.map(|node| node.raw_text()).collect::<String>(),
                expected,
                "{source}"
            );
        }
    }

    #[test]
    fn refuses_what_could_never_match() {
        for source in [
            "",
            "p,",
            "a:hover",
            "p::before",
            ":is(p, :nope)",
            "div >",
            "p {",
        ] {
            assert!(Selector::parse(source).is_err(), "{source}");
        }
    }
}
