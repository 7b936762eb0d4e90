//! What an element's own markup says about whether it is content.

use super::class_names::{self, Hint, WARNING_OPENERS};
use crate::html::{Node, Tag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing speaks against it.
    Plain,
    /// Never read as text: scripts, controls, hidden text, anchor marks.
    Unread,
    /// Chrome, unless the page's content turns out to be inside it.
    Chrome,
    /// Chrome, unless it holds real prose.
    Trim,
}

pub fn judge(node: Node<'_>) -> Verdict {
    use Tag::*;
    let tag = node.tag();
    match tag {
        Script
            if node
                .attr("type")
                .is_some_and(|kind| kind.starts_with("math/tex")) =>
        {
            return Verdict::Plain;
        }
        Script | Style | Template | Svg | Select | Textarea | Dialog | Noembed | Noframes
        | Title | Canvas | Rp => return Verdict::Unread,
        Button if !is_heading_text(node) => return Verdict::Unread,
        _ => {}
    }
    let mut role = "";
    let mut id = "";
    for (name, value) in node.attributes() {
        match name {
            "data-llms-ignore" => return Verdict::Unread,
            "hidden" if value != "until-found" && !is_tab_panel(node) => return Verdict::Unread,
            "aria-hidden" if value == "true" && !is_tab_panel(node) => return Verdict::Unread,
            "style" if style_hides(value) && !is_tab_panel(node) => return Verdict::Unread,
            "role" => role = value,
            "id" => id = value,
            _ => {}
        }
    }
    if (class_hides(node) && !is_tab_panel(node)) || (tag == A && is_anchor_mark(node)) {
        return Verdict::Unread;
    }
    match (tag, role) {
        (_, "tablist" | "tabpanel" | "main" | "note" | "doc-endnotes") | (Main, _) => {
            Verdict::Plain
        }
        (_, "navigation" | "banner" | "contentinfo" | "search" | "dialog" | "menu" | "doc-toc")
        | (Search | Noscript, _) => Verdict::Chrome,
        (Nav | Aside | Footer, _) | (_, "complementary") => match hint_of(node.class()) {
            Some(Hint::Admonition | Hint::Tab) => Verdict::Plain,
            Some(Hint::Chrome) => Verdict::Chrome,
            _ if tag == Nav => Verdict::Chrome,
            _ if node
                .parent()
                .is_some_and(|p| matches!(p.tag(), Blockquote | Figure)) =>
            {
                Verdict::Plain
            }
            _ => Verdict::Trim,
        },
        (Form, _) => Verdict::Trim,
        (Div | Section | Header | Ul | Ol | P | Details | Table | Other, _) => {
            // The id of a section is usually its heading's text.
            let names_a_heading = || node.children().any(|child| child.tag().is_heading());
            let by_id = || hint_of(id).filter(|_| tag != Section && !names_a_heading());
            match hint_of(node.class()).or_else(by_id) {
                Some(Hint::Chrome) => Verdict::Chrome,
                Some(Hint::Trim) => Verdict::Trim,
                _ => Verdict::Plain,
            }
        }
        _ => Verdict::Plain,
    }
}

/// The weightiest hint in a class list: a sign of content outweighs a sign of chrome.
fn hint_of(names: &str) -> Option<Hint> {
    let mut chrome = None;
    let content = class_names::find_word(names, |word| match class_names::hint(word)? {
        hint @ (Hint::Admonition | Hint::Tab) => Some(hint),
        hint => {
            chrome = chrome
                .filter(|earlier| *earlier == Hint::Chrome)
                .or(Some(hint));
            None
        }
    });
    content.or(chrome)
}

/// Whether the author set the element apart as a note or warning.
pub fn is_admonition(node: Node<'_>) -> bool {
    hint_of(node.class()) == Some(Hint::Admonition)
        || matches!(node.attr("role"), Some("note" | "alert"))
}

pub fn opens_with_warning(node: Node<'_>) -> bool {
    let mut texts = node.descendants().filter_map(Node::as_text).map(str::trim);
    texts.find(|text| !text.is_empty()).is_some_and(|text| {
        WARNING_OPENERS.iter().any(|word| {
            text.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        })
    })
}

fn is_tab_panel(node: Node<'_>) -> bool {
    node.attr("role") == Some("tabpanel") || hint_of(node.class()) == Some(Hint::Tab)
}

/// An accordion's question is a button that fills its heading.
fn is_heading_text(button: Node<'_>) -> bool {
    button.parent().is_some_and(|parent| {
        (parent.tag().is_heading() || parent.is(Tag::Dt))
            && parent.children().all(|child| {
                child == button || child.as_text().is_some_and(|text| text.trim().is_empty())
            })
    })
}

pub fn style_hides(style: &str) -> bool {
    style
        .split(';')
        .filter_map(|rule| rule.split_once(':'))
        .any(|(property, value)| match property.trim() {
            "display" => value.trim_start().starts_with("none"),
            "visibility" => value.trim_start().starts_with("hidden"),
            _ => false,
        })
}

/// `hidden md:block` and `d-none d-md-block` show on a wide screen.
fn class_hides(node: Node<'_>) -> bool {
    let hidden = node.classes().any(|class| {
        class_names::hides(class)
            || class
                .rsplit_once(':')
                .is_some_and(|(_, last)| last == "sr-only")
    });
    let shows = |class: &str| {
        (class.contains(':') || class.starts_with("d-"))
            && ["block", "flex", "grid", "inline"]
                .iter()
                .any(|display| class.ends_with(display))
    };
    hidden && !node.classes().any(shows)
}

/// A link to its own heading, with a sign or a stock phrase for text.
fn is_anchor_mark(link: Node<'_>) -> bool {
    let Some(href) = link.attr("href").filter(|href| href.contains('#')) else {
        return false;
    };
    let has_words = |node: Node<'_>| {
        node.as_text()
            .is_some_and(|text| text.chars().any(char::is_alphanumeric))
    };
    let heading = link
        .ancestors()
        .take(3)
        .find(|node| node.tag().is_heading() || node.is(Tag::Dt));
    let is_named = link.classes().any(class_names::marks_anchor);
    if !link.descendants().any(has_words) {
        return is_named || (heading.is_some() && href.starts_with('#'));
    }
    // Some themes wrap the whole heading in such a link.
    is_named
        && heading.is_some_and(|heading| {
            heading
                .descendants_without(|node| node == link)
                .any(has_words)
        })
}
