//! A code block's lines, out of whatever markup a highlighter gave them.

use super::names::{self, InCode};
use super::preformatted::{is_gutter, is_numbers};
use super::{Converter, code_info, preformatted};
use crate::extract::sizes::WIDGET_NODES;
use crate::extract::{Content, style_hides};
use crate::html::class_flags::ClassFlag;
use crate::html::{Node, Tag};
use crate::text::has_word;
use crate::text::scan::find_byte;

impl<'a> Converter<'_, 'a> {
    /// Tells a box of code from another that shares its class.
    pub(super) fn holds_only_lines(&self, node: Node<'a>) -> bool {
        let is_line = |child: Node<'a>| role_of(child).is_some() || child.is(Tag::Br);
        node.is(Tag::Div)
            && node.elements().all(is_line)
            && (node.has_class(names::DIAGRAM) || node.elements().next().is_some())
    }

    pub(super) fn code_block(&mut self, block: Node<'a>) {
        if is_second_colouring(block) {
            return;
        }
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        let mut lines = Lines {
            content: self.content,
            text,
            is_preformatted: !block.is(Tag::Code) || preformatted::keeps_lines(block),
            frame: Some(block).filter(|block| preformatted::has_box_for_each_line(*block)),
            has_added_newline: false,
            changes: Vec::new(),
        };
        lines.read(block);
        let title = self.code_title.take().or_else(|| code_info::title(block));
        let language = code_info::language(block);
        let is_diff = !lines.changes.is_empty() && language != Some("diff");
        let text = if is_diff {
            lines.with_signs()
        } else {
            lines.text
        };
        let code = without_blank_edges(if block.is(Tag::Code) {
            text.trim_end()
        } else {
            &text
        });
        // Templates indent a diagram's first line alone.
        let code = if language == Some("mermaid") {
            code.trim_start()
        } else {
            code
        };
        if language == Some("math") && !code.is_empty() {
            self.formula(code, true);
        } else if !code.is_empty() && !preformatted::is_notebook_prompt(code) {
            self.out
                .fence(&code_info::info(language, title.as_deref(), is_diff), code);
        }
        self.scratch = text;
    }
}

struct Lines<'c, 'a> {
    content: &'c Content<'a>,
    text: String,
    is_preformatted: bool,
    /// The block, if it is no `<pre>` and has a box for each line.
    frame: Option<Node<'a>>,
    /// An element ended the last line, so a newline right after it ends no other.
    has_added_newline: bool,
    /// The start and the sign of each line that is marked as added or removed.
    changes: Vec<(usize, char)>,
}

impl<'a> Lines<'_, 'a> {
    fn read(&mut self, parent: Node<'a>) {
        // White space between boxes is the template's, not the code's.
        let is_table =
            matches!(parent.tag(), Tag::Table | Tag::Tbody | Tag::Tr) || self.frame == Some(parent);
        for node in self.content.children(parent) {
            if let Some(text) = node.as_text() {
                if !is_table {
                    self.push(text);
                }
                continue;
            }
            let role = role_of(node);
            match node.tag() {
                Tag::Br if std::mem::take(&mut self.has_added_newline) => {}
                Tag::Br => self.text.push('\n'),
                Tag::Button | Tag::Script | Tag::Style | Tag::Svg | Tag::Template => {}
                _ if role == Some(InCode::Callout) || is_callout_number(node) => {
                    self.text.truncate(self.text.trim_end_matches(' ').len())
                }
                _ if role == Some(InCode::Aside) || is_unseen(node) => {}
                _ if role == Some(InCode::Number) && is_numbers(node) => {}
                Tag::Td if is_gutter(node) => {}
                _ if parent.is(Tag::Div) && self.content.flow(parent).is_row && is_gutter(node) => {
                }
                Tag::Div | Tag::P | Tag::Li | Tag::Tr | Tag::Pre => self.line(node),
                _ if role == Some(InCode::Line) || self.is_line(node) => self.line(node),
                _ => self.read(node),
            }
        }
    }

    /// Whether an inline element is shown as one line of the block.
    fn is_line(&self, node: Node<'a>) -> bool {
        let is_outermost = node
            .parent()
            .is_some_and(|outer| matches!(outer.tag(), Tag::Pre | Tag::Code));
        let touches_code = || {
            [node.previous_sibling(), node.next_sibling()]
                .into_iter()
                .flatten()
                .any(|other| other.is(Tag::Code))
        };
        // Some highlighters make each token a `<code>`, with a class for its colour.
        let are_alike = || {
            node.parent().is_some_and(|pre| {
                pre.children().take(WIDGET_NODES).all(|other| {
                    other.is_blank() || (other.is(Tag::Code) && other.class() == node.class())
                })
            })
        };
        is_outermost
            && (node.attr("data-line").is_some_and(|_| node.is(Tag::Span))
                || (node.is(Tag::Code) && touches_code() && are_alike())
                || (node.is(Tag::Span)
                    && self.is_at_line_start()
                    && self.content.flow(node).is_block))
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn push(&mut self, text: &str) {
        if !self.is_preformatted {
            for c in text.chars() {
                match c {
                    '\u{a0}' => self.text.push(' '),
                    _ if !c.is_ascii_whitespace() => self.text.push(c),
                    _ if self.text.is_empty() || self.text.ends_with([' ', '\n']) => {}
                    _ => self.text.push(' '),
                }
            }
            return;
        }
        let text = match std::mem::take(&mut self.has_added_newline) {
            true => text.strip_prefix('\n').unwrap_or(text),
            false => text,
        };
        if find_byte(text.as_bytes(), |byte| byte.is_any(b"\r\xc2")).is_none() {
            self.text.push_str(text);
        } else {
            let plain = |c| if c == '\u{a0}' { ' ' } else { c };
            self.text
                .extend(text.chars().filter(|c| *c != '\r').map(plain));
        }
    }

    fn line(&mut self, line: Node<'a>) {
        if !self.is_at_line_start() {
            self.text.push('\n');
        }
        let start = self.text.len();
        self.has_added_newline = false;
        if let Some(sign) = line.classes().find_map(names::diff_sign) {
            self.changes.push((start, sign));
        }
        self.read(line);
        if !self.text[start..].ends_with('\n') {
            self.text.push('\n');
            self.has_added_newline = true;
        }
    }

    /// The lines as a diff. A theme draws the signs by style, so the text lacks them.
    fn with_signs(&self) -> String {
        let mut diff = String::new();
        let mut start = 0;
        for line in self.text.split_inclusive('\n') {
            match self.changes.binary_search_by_key(&start, |&(at, _)| at) {
                Ok(found) if line.starts_with(self.changes[found].1) => {}
                Ok(found) => diff.push(self.changes[found].1),
                Err(_) if line == "\n" => {}
                Err(_) => diff.push(' '),
            }
            diff.push_str(line);
            start += line.len();
        }
        diff
    }
}

/// Whether a block repeats the one before it for the other colour scheme.
fn is_second_colouring(block: Node<'_>) -> bool {
    let before = block
        .earlier_siblings()
        .take(2)
        .find(|node| !node.is_blank());
    before.is_some_and(|twin| {
        twin.is(Tag::Pre)
            && twin.class() != block.class()
            && has_word(block.class(), names::SCHEME_WORDS)
            && twin.raw_text() == block.raw_text()
    })
}

/// The first class decides, as grammars use words like `line` among a token's further classes.
fn role_of(node: Node<'_>) -> Option<InCode> {
    if !node.has(ClassFlag::InCode) {
        return None;
    }
    let mut classes = node.classes();
    let first = names::in_code(classes.next()?);
    first.or_else(|| {
        classes
            .find_map(names::in_code)
            .filter(|role| *role != InCode::Line)
    })
}

/// The `(1)` that follows an empty callout mark, for readers without its style.
fn is_callout_number(node: Node<'_>) -> bool {
    node.is(Tag::B)
        && node
            .previous_sibling()
            .is_some_and(|mark| role_of(mark) == Some(InCode::Callout))
}

fn is_unseen(node: Node<'_>) -> bool {
    node.attributes().any(|(name, value)| match name {
        "data-llms-ignore" => true,
        "hidden" | "aria-hidden" | "style" if node.attr("data-llms-only").is_some() => false,
        "hidden" => true,
        "aria-hidden" => value == "true",
        "data-nosnippet" => is_numbers(node),
        "style" if value.contains("none") => {
            style_hides(node) || (value.contains("user-select") && is_numbers(node))
        }
        _ => false,
    })
}

fn without_blank_edges(code: &str) -> &str {
    let first = code.len() - code.trim_start().len();
    let last = code.trim_end().len();
    if last == 0 {
        return "";
    }
    let start = code[..first].rfind('\n').map_or(0, |at| at + 1);
    let end = code[last..].find('\n').map_or(code.len(), |at| last + at);
    &code[start..end]
}
