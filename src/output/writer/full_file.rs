//! Streams pages into llms-full.txt, and into numbered parts past the size cap.

use super::Writer;
use crate::diagnostics::error::Result;
use crate::output::store::Stream;
use crate::output::{FileChange, PageText};
use crate::text::estimate_tokens;

const PIECE_BYTES: usize = 256 * 1024;

pub struct FullFile<'w> {
    writer: &'w Writer<'w>,
    /// The first part's path.
    path: &'w str,
    open: Option<Part<'w>>,
    pub finished: Vec<FileChange>,
    /// Whether a single page was larger than the cap.
    pub went_over: bool,
    /// Those of all that was pushed.
    pub tokens: usize,
}

struct Part<'w> {
    path: String,
    stream: Stream<'w>,
    bytes: usize,
    tokens: usize,
    /// What ends it if another follows.
    pointer: String,
    /// Text not yet handed to the stream, which writes each piece at once.
    pending: String,
}

impl<'w> FullFile<'w> {
    pub fn new(writer: &'w Writer<'w>, path: &'w str) -> Self {
        Self {
            writer,
            path,
            open: None,
            finished: Vec::new(),
            went_over: false,
            tokens: 0,
        }
    }

    pub fn push_page(&mut self, page: &PageText) -> Result<()> {
        self.push(&[&page.head_in_full(), &page.body], page.tokens_in_full())
    }

    /// The pieces stay together in one part.
    pub fn push(&mut self, pieces: &[&str], tokens: usize) -> Result<()> {
        let most = self.writer.settings.full_max_bytes;
        let room = most.saturating_sub(1 + pieces.iter().map(|piece| piece.len()).sum::<usize>());
        if let Some(part) =
            (self.open.as_mut()).filter(|part| part.bytes + part.pointer.len() > room)
        {
            let pointer = std::mem::take(&mut part.pointer);
            part.push(&pointer)?;
            part.tokens += estimate_tokens(&pointer);
            self.close()?;
        }
        let (part, lead) = match &mut self.open {
            Some(part) => (part, "\n"),
            empty => {
                let path = part_path(self.path, self.finished.len() + 1);
                let stream = self.writer.store.stream(&path)?;
                let part = Part {
                    path,
                    stream,
                    bytes: 0,
                    tokens: 0,
                    pointer: pointer(self.writer, self.path, self.finished.len() + 2),
                    pending: String::new(),
                };
                (empty.insert(part), self.writer.byte_order_mark())
            }
        };
        part.push(lead)?;
        pieces.iter().try_for_each(|piece| part.push(piece))?;
        part.tokens += tokens;
        self.tokens += tokens;
        self.went_over |= part.bytes > most;
        Ok(())
    }

    pub fn close(&mut self) -> Result<()> {
        if let Some(mut part) = self.open.take() {
            part.stream.push(part.pending.as_bytes())?;
            let change = part.stream.finish(self.writer.settings.config.force)?;
            self.finished.push(
                self.writer
                    .insist(&part.path, change, part.bytes, part.tokens)?,
            );
        }
        Ok(())
    }
}

/// Each part leads to the next, so that the index needs to know only the first.
fn pointer(writer: &Writer<'_>, first: &str, number: usize) -> String {
    let url = writer.site.addresses.base.join(&part_path(first, number));
    format!("\nContinued in <{url}>\n")
}

impl Part<'_> {
    fn push(&mut self, text: &str) -> Result<()> {
        self.bytes += text.len();
        self.pending.push_str(text);
        if self.pending.len() >= PIECE_BYTES {
            self.stream.push(self.pending.as_bytes())?;
            self.pending.clear();
        }
        Ok(())
    }
}

fn part_path(first: &str, number: usize) -> String {
    match number {
        1 => first.to_owned(),
        _ => format!("{}-{number}.txt", first.trim_end_matches(".txt")),
    }
}
