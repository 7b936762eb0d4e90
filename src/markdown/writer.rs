//! Lays out blocks in one buffer: their markers, their indentation and the blank lines between.

use std::fmt::Write;

use super::containers::{Block, Container, Level, needs_blank_line};
use super::escape::Place;
use super::literals;
use super::paragraph::Paragraph;

/// Deeper containers are flattened, or each line of a page could grow by a thousand bytes.
const MOST_LEVELS: usize = 48;

pub struct Writer<'t> {
    pub inline: Paragraph,
    out: String,
    /// A first line that only repeats this is left out.
    title: &'t str,
    levels: Vec<Level>,
    /// How many of `levels` have been written.
    written: usize,
    /// How many containers are open past `MOST_LEVELS`.
    flattened: usize,
    prefix: String,
    last: Block,
    /// In a heading or a cell, blocks become parts of one line.
    is_flat: bool,
    /// Where the output ends if nothing follows the last rule.
    before_rule: Option<usize>,
}

impl<'t> Writer<'t> {
    pub fn new(title: &'t str, capacity: usize) -> Self {
        Self {
            inline: Paragraph::default(),
            out: String::with_capacity(capacity),
            title,
            levels: Vec::new(),
            written: 0,
            flattened: 0,
            prefix: String::new(),
            last: Block::Other,
            is_flat: false,
            before_rule: None,
        }
    }

    pub fn finish(mut self) -> String {
        self.end_block();
        self.out
            .truncate(self.before_rule.unwrap_or(self.out.len()));
        self.out
    }

    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    pub fn is_empty(&self) -> bool {
        self.out.is_empty() && self.inline.is_empty()
    }

    /// Ends the paragraph, if one has begun.
    #[inline]
    pub fn end_block(&mut self) {
        match self.is_flat || !self.inline.is_empty() {
            true => self.end_text(),
            false => self.inline.clear(),
        }
    }

    fn end_text(&mut self) {
        if self.is_flat {
            self.inline.line_break();
        } else if self.out.is_empty() && self.levels.is_empty() && self.inline.is_just(self.title) {
            self.inline.clear();
        } else {
            self.start(Block::Paragraph);
            self.inline.drain_into(
                &mut self.out,
                Place::Lines {
                    prefix: &self.prefix,
                },
            );
            self.out.push('\n');
        }
    }

    /// Two breaks in a row part paragraphs.
    pub fn line_break(&mut self) {
        match self.inline.ends_in_break() {
            true => self.end_block(),
            false => self.inline.line_break(),
        }
    }

    /// Starts one line, which [`Self::end_heading`] or [`Self::end_cell`] ends.
    pub fn start_flat(&mut self) {
        self.end_block();
        self.is_flat = true;
    }

    pub fn end_heading(&mut self, level: u8) {
        self.is_flat = false;
        if !self.inline.is_empty() {
            self.start(Block::Closed);
            self.out.extend(std::iter::repeat_n('#', level.into()));
            self.out.push(' ');
            self.inline.drain_into(&mut self.out, Place::Heading);
            self.out.push('\n');
        }
    }

    pub fn end_cell(&mut self, cells: &mut String) {
        self.is_flat = false;
        self.inline.drain_into(cells, Place::Cell);
    }

    /// A rule parts things, so one at either end of the page goes.
    pub fn rule(&mut self) {
        self.end_block();
        if !self.is_flat && !self.out.is_empty() && self.before_rule.is_none() {
            let end = self.out.len();
            self.start(Block::Closed);
            // In an item, dashes would join its bullet or underline its text.
            self.out.push_str(if self.levels.is_empty() {
                "---\n"
            } else {
                "___\n"
            });
            self.before_rule = self.levels.is_empty().then_some(end);
        }
    }

    pub fn fence(&mut self, info: &str, code: &str) {
        self.end_block();
        if self.is_flat {
            for line in code.lines() {
                self.inline.code(line);
                self.inline.line_break();
            }
            return;
        }
        let fence = std::iter::repeat_n('`', (literals::longest_backtick_run(code) + 1).max(3));
        self.start(Block::Closed);
        self.out.extend(fence.clone());
        self.out.extend([info, "\n"]);
        self.continue_with(code);
        self.out.push_str(&self.prefix);
        self.out.extend(fence);
        self.out.push('\n');
    }

    /// A block that is Markdown already, such as a table.
    pub fn verbatim(&mut self, lines: &str) {
        self.end_block();
        self.start(Block::Other);
        let (first, rest) = lines.split_once('\n').unwrap_or((lines, ""));
        self.out.extend([first, "\n"]);
        self.continue_with(rest);
    }

    fn continue_with(&mut self, lines: &str) {
        if self.prefix.is_empty() && !lines.is_empty() {
            return self
                .out
                .extend([lines.strip_suffix('\n').unwrap_or(lines), "\n"]);
        }
        for line in lines.split_terminator('\n') {
            let prefix = if line.is_empty() {
                self.prefix.trim_end()
            } else {
                &self.prefix
            };
            self.out.extend([prefix, line, "\n"]);
        }
    }

    pub fn open(&mut self, container: Container) {
        self.end_block();
        if self.is_flat {
            match &container {
                Container::Item {
                    number: Some(number),
                    ..
                } => self.inline.verbatim(&format!("{number}.")),
                Container::Item { opening, .. } => {
                    self.inline.verbatim(opening.as_deref().unwrap_or("-"))
                }
                _ => return,
            }
            return self.inline.glue();
        }
        if self.levels.len() == MOST_LEVELS {
            self.flattened += 1;
            return;
        }
        let has_other_marker = match container {
            Container::List { start, .. } => {
                let plain = Block::List {
                    is_ordered: start.is_some(),
                    has_other_marker: false,
                };
                self.last == plain && self.written == self.levels.len()
            }
            Container::Terms { .. } => false,
            _ => self.levels.last().is_some_and(|list| list.has_other_marker),
        };
        self.levels.push(Level {
            container,
            outer_prefix: 0,
            has_other_marker,
        });
    }

    pub fn close(&mut self) {
        self.end_block();
        if self.is_flat {
            return;
        }
        if self.flattened > 0 {
            self.flattened -= 1;
            return;
        }
        let Some(level) = self.levels.pop() else {
            return;
        };
        if self.written > self.levels.len() {
            self.written = self.levels.len();
            self.prefix.truncate(level.outer_prefix);
            self.last = match level.container {
                Container::List { start, .. } => Block::List {
                    is_ordered: start.is_some(),
                    has_other_marker: level.has_other_marker,
                },
                Container::Terms { .. } => Block::List {
                    is_ordered: false,
                    has_other_marker: false,
                },
                Container::Quote => Block::Quote,
                _ => Block::Other,
            };
        }
    }

    /// Writes all that comes before the first character of a block.
    fn start(&mut self, block: Block) {
        let (written, new) = self.levels.split_at(self.written);
        if !self.out.is_empty() && needs_blank_line(written, new, self.last, block) {
            self.out.extend([self.prefix.trim_end(), "\n"]);
        }
        self.out.push_str(&self.prefix);
        let count = self.levels.len();
        for (at, level) in self.levels.iter_mut().enumerate().skip(self.written) {
            let is_innermost = at + 1 == count;
            level.outer_prefix = self.prefix.len();
            let start = self.out.len();
            match &level.container {
                Container::List { .. } | Container::Terms { .. } => {}
                Container::Quote => {
                    self.out.push_str("> ");
                    self.prefix.push_str("> ");
                }
                Container::Footnote(label) => {
                    self.out.extend(["[^", label, "]: "]);
                    self.prefix.push_str("    ");
                }
                Container::Item { number, opening } => {
                    if let Some(number) = number {
                        _ = write!(self.out, "{number}");
                    }
                    self.out.push_str(match (number, level.has_other_marker) {
                        (None, false) => "- ",
                        (None, true) => "* ",
                        (_, false) => ". ",
                        (_, true) => ") ",
                    });
                    self.prefix
                        .extend(std::iter::repeat_n(' ', self.out.len() - start));
                    match opening {
                        Some(opening) if block == Block::Paragraph && is_innermost => {
                            self.out.extend([opening, " "])
                        }
                        Some(opening) => self.out.extend([
                            opening,
                            "\n",
                            self.prefix.trim_end(),
                            "\n",
                            &self.prefix,
                        ]),
                        None => {}
                    }
                }
            }
        }
        (self.written, self.last, self.before_rule) = (self.levels.len(), block, None);
    }
}
