//! One paragraph, heading or cell in the making.
//!
//! Whether a character needs escaping, or a `*` will be read as emphasis, depends on what follows
//! it. So text is gathered as it is, and corrected when the paragraph ends.

use super::emphasis::{self, Edit, Pair, Stress};
use super::escape::{self, Place};
use super::literals;
use crate::text::is_unspaced;

/// Markup around a run of text.
#[derive(Debug, PartialEq)]
pub enum Mark {
    Stress(Stress),
    /// An element that Markdown has no syntax for, such as `sup`.
    Html(&'static str),
    /// Holds what stands between the link's parentheses.
    Link(String),
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum Gap {
    #[default]
    None,
    Space,
    /// A line's end in the source, after a Chinese or Japanese character. Before another it is no space.
    Wrap,
    Break,
    /// A space that no break can replace, as after a bullet.
    Glue,
}

/// A mark is written only once text comes, so white space stays outside it and an empty one goes.
struct OpenMark {
    mark: Mark,
    start: Option<usize>,
    /// A link around several blocks is written on the first, and on the next after a picture.
    is_spent: bool,
    was_written: bool,
}

#[derive(Default)]
pub struct Paragraph {
    /// Text and markup, with `\n` for a line break.
    line: String,
    /// The places in `line` of text that might be read as markup.
    suspects: Vec<usize>,
    /// The places of its line breaks.
    breaks: Vec<usize>,
    pairs: Vec<Pair>,
    edits: Vec<Edit>,
    marks: Vec<OpenMark>,
    /// A code span not yet written: two that touch would be misread, so they become one.
    code: String,
    gap: Gap,
    has_words: bool,
    /// Whether the last character is Chinese or Japanese.
    ends_unspaced: bool,
    /// Where the last footnote reference ends.
    reference_end: Option<usize>,
}

impl Paragraph {
    pub fn is_empty(&self) -> bool {
        self.line.is_empty() && self.code.is_empty()
    }

    pub fn is_just(&self, text: &str) -> bool {
        let in_bold = self
            .line
            .strip_prefix("**")
            .and_then(|line| line.strip_suffix("**"));
        in_bold.unwrap_or(&self.line) == text && self.code.is_empty()
    }

    pub fn ends_in_break(&self) -> bool {
        self.gap == Gap::Break
    }

    /// Whether more text would touch the last.
    pub fn ends_in_word(&self) -> bool {
        self.gap == Gap::None && !self.is_empty()
    }

    pub fn space(&mut self) {
        if matches!(self.gap, Gap::None | Gap::Wrap) {
            self.gap = Gap::Space;
        }
    }

    pub fn line_break(&mut self) {
        if self.gap != Gap::Glue {
            self.gap = Gap::Break;
        }
    }

    pub fn glue(&mut self) {
        self.gap = Gap::Glue;
    }

    /// Adds text, with its white space collapsed as a browser does.
    pub fn text(&mut self, mut text: &str) {
        while let Some(first) = text.chars().next() {
            text = match first {
                _ if is_shown(first) => self.words(text),
                ' ' | '\n' | '\t' | '\r' | '\x0c' | '\u{a0}' => self.white_space(text, first),
                _ => &text[first.len_utf8()..],
            };
        }
    }

    /// Takes the white space that opens a text, and returns the rest.
    #[inline(always)]
    fn white_space<'t>(&mut self, text: &'t str, first: char) -> &'t str {
        let rest = text[first.len_utf8()..].trim_ascii_start();
        let ends_line = || text[..text.len() - rest.len()].contains('\n');
        match self.ends_unspaced && self.gap == Gap::None && ends_line() {
            true => self.gap = Gap::Wrap,
            false => self.space(),
        }
        rest
    }

    /// Takes the words that open a text, with single spaces between them, and returns the rest.
    #[inline(always)]
    fn words<'t>(&mut self, text: &'t str) -> &'t str {
        if self.gap == Gap::Wrap && text.starts_with(is_unspaced) {
            self.gap = Gap::None;
        }
        self.begin();
        if self.reference_end == Some(self.line.len()) && text.starts_with('(') {
            self.line.push('\\');
        }
        let mut end = 0;
        let (words, rest) = loop {
            end += escape::plain_length(&text.as_bytes()[end..]);
            let (words, rest) = text.split_at(end);
            let Some(c) = rest.chars().next().filter(|&c| is_shown(c)) else {
                break (words, rest);
            };
            self.suspects
                .extend(c.is_ascii().then_some(self.line.len() + end));
            end += c.len_utf8();
        };
        self.line.push_str(words);
        self.has_words = true;
        self.ends_unspaced = words.as_bytes().last() > Some(&0x7f) && words.ends_with(is_unspaced);
        rest
    }

    /// Adds Markdown that needs no escaping.
    pub fn verbatim(&mut self, markdown: &str) {
        self.begin();
        self.line.push_str(markdown);
    }

    pub fn code(&mut self, code: &str) {
        let is_written = |open: &OpenMark| open.start.is_some() || open.is_spent;
        if code.is_empty() {
            return;
        }
        if self.code.is_empty() || self.gap != Gap::None || !self.marks.iter().all(is_written) {
            self.begin();
        }
        self.code.push_str(code);
        self.has_words = true;
    }

    pub fn image(&mut self, alt: &str, target: &str) {
        let had_words = self.has_words;
        self.verbatim("![");
        let start = self.line.len();
        self.text(alt.trim());
        self.close_brackets(start, target);
        (self.gap, self.has_words) = (Gap::None, had_words);
    }

    pub fn footnote_reference(&mut self, label: &str) {
        self.begin();
        self.line.extend(["[^", label, "]"]);
        self.reference_end = Some(self.line.len());
    }

    /// Returns whether the mark has to be closed: one inside its own kind adds nothing.
    pub fn open(&mut self, mark: Mark) -> bool {
        let is_repeat = self.marks.iter().any(|open| match (&open.mark, &mark) {
            (Mark::Link(_), Mark::Link(_)) => true,
            (outer, inner) => outer == inner,
        });
        if !is_repeat {
            self.marks.push(OpenMark {
                mark,
                start: None,
                is_spent: false,
                was_written: false,
            });
        }
        !is_repeat
    }

    pub fn is_in_link(&self) -> bool {
        self.marks
            .iter()
            .any(|open| matches!(open.mark, Mark::Link(_)))
    }

    pub fn close(&mut self) {
        if let Some(mut open) = self.marks.pop() {
            self.write_end(&mut open);
        }
    }

    /// Writes all that waited for more content: a code span, white space, opening marks.
    #[inline(always)]
    fn begin(&mut self) {
        self.write_code();
        self.ends_unspaced = false;
        match std::mem::take(&mut self.gap) {
            _ if self.line.is_empty() => {}
            Gap::None => {}
            Gap::Space | Gap::Wrap | Gap::Glue => self.line.push(' '),
            Gap::Break => {
                self.breaks.push(self.line.len());
                self.line.push('\n');
            }
        }
        for open in self
            .marks
            .iter_mut()
            .filter(|open| open.start.is_none() && !open.is_spent)
        {
            let mut start = self.line.len();
            match open.mark {
                Mark::Stress(stress) => {
                    let touches = |last: &mut Pair| last.stress == stress && last.end() == start;
                    match self.pairs.pop_if(touches) {
                        Some(last) => {
                            self.line.truncate(last.close);
                            start = last.open;
                        }
                        None => self.line.push_str(stress.delimiter()),
                    }
                }
                Mark::Html(name) => self.line.extend(["<", name, ">"]),
                Mark::Link(_) => {
                    if self.line.ends_with('!') {
                        self.edits.push(Edit::backslash(start - 1));
                    }
                    self.line.push('[');
                }
            }
            open.start = Some(start);
        }
    }

    #[inline]
    fn write_code(&mut self) {
        if !self.code.is_empty() {
            literals::push_code_span(&mut self.line, &self.code);
            self.code.clear();
        }
    }

    fn write_end(&mut self, open: &mut OpenMark) {
        let Some(start) = open.start.take() else {
            return;
        };
        self.write_code();
        match &open.mark {
            &Mark::Stress(stress) => {
                self.pairs.push(Pair {
                    stress,
                    open: start,
                    close: self.line.len(),
                });
                self.line.push_str(stress.delimiter());
            }
            Mark::Html(name) => self.line.extend(["</", name, ">"]),
            Mark::Link(target) => {
                self.close_brackets(start, target);
                open.is_spent = std::mem::replace(&mut open.was_written, true) || self.has_words;
            }
        }
    }

    fn close_brackets(&mut self, start: usize, target: &str) {
        let first = self.suspects.partition_point(|&at| at < start);
        escape::unpaired_brackets(&self.line, &self.suspects[first..], &mut self.edits);
        // These are settled, and a link around this image must not count them again.
        let is_bracket = |at: &mut usize| matches!(self.line.as_bytes()[*at], b'[' | b']');
        self.suspects.extract_if(first.., is_bracket).for_each(drop);
        self.line.extend(["](", target, ")"]);
    }

    /// Writes the paragraph and starts the next. Marks that are still open carry over.
    pub fn drain_into(&mut self, out: &mut String, place: Place<'_>) {
        self.write_code();
        let mut marks = std::mem::take(&mut self.marks);
        for open in marks.iter_mut().rev() {
            self.write_end(open);
        }
        self.marks = marks;
        emphasis::repair(&self.line, &self.pairs, &mut self.edits);
        escape::inline(&self.line, &self.suspects, &self.pairs, &mut self.edits);
        debug_assert_eq!(self.breaks.len(), self.line.matches('\n').count());
        escape::for_place(
            &self.line,
            &self.breaks,
            &self.suspects,
            place,
            &mut self.edits,
        );
        escape::apply(&self.line, &self.breaks, &mut self.edits, place, out);
        self.clear();
    }

    pub fn clear(&mut self) {
        self.line.clear();
        self.suspects.clear();
        self.breaks.clear();
        self.pairs.clear();
        self.edits.clear();
        (self.gap, self.has_words, self.reference_end) = (Gap::None, false, None);
    }
}

/// Whether a character is neither white space that collapses, nor invisible.
#[inline(always)]
fn is_shown(c: char) -> bool {
    c.is_ascii_graphic() || (c > '\u{a0}' && !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}'))
}
