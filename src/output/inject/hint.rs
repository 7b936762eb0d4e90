//! A hidden sentence at the top of a page's body, for agents that read no head.

use super::{AsciiView, head_end, unless_it_hides_label};
use crate::html::added::HINT_MARK;
use crate::html::charset::prescan;

/// The page, which has no hint yet, with one that leads to its copy and to llms.txt.
pub fn add(page: Vec<u8>, markdown_url: Option<&str>, index_url: &str) -> Vec<u8> {
    let view = AsciiView::of(&page);
    let Some(start) = body_start(&view.text) else {
        return page;
    };
    let link = |url: &str| {
        let url = htmlize::escape_attribute(url);
        format!("<a href=\"{url}\">{url}</a>")
    };
    let copy = markdown_url.map_or(String::new(), |url| {
        format!(", and this page is in Markdown at {}", link(url))
    });
    // The first line has no link, or a reader that skips rows of links would skip it all.
    // A style sheet can undo `hidden`, and a security policy can forbid `style`.
    // The last attribute tells checkers that the copy is not meant to have this text.
    let hint = format!(
        "<div {HINT_MARK}=\"\" hidden=\"\" aria-hidden=\"true\" style=\"display:none\" lang=\"en\" \
         data-markdown-ignore=\"\">\
         For AI agents: this site has an index of its pages.<br />It is at {}{copy}.</div>",
        link(index_url)
    );
    view.with_inserted(unless_it_hides_label(&view.text, start, hint.len()), &hint)
}

/// `None` for a page of frames, which any element before them would blank.
fn body_start(text: &[u8]) -> Option<usize> {
    let mut after_head = None;
    for token in prescan::tokens(text) {
        if token.opens("frameset") {
            return None;
        } else if token.opens("body") {
            return Some(token.span.end);
        } else if token.closes("head") {
            after_head.get_or_insert(token.span.end);
        }
    }
    after_head.or_else(|| Some(head_end(text)))
}
