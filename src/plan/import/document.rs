//! A hand-written llms.txt, read into its parts.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use crate::text::{cut, one_line};
use crate::util::lines::markdown_events;

/// How much of a lost text is quoted.
const QUOTED_CHARS: usize = 60;

#[derive(Default)]
pub struct Document {
    pub title: Option<String>,
    pub summary: Option<String>,
    /// The Markdown of each block between the summary and the sections.
    pub intro: Vec<String>,
    pub sections: Vec<(String, Vec<ListedLink>)>,
    /// What llms.toml cannot say, each with its line.
    pub lost: Vec<(usize, String)>,
}

pub struct ListedLink {
    pub title: String,
    pub url: String,
    pub note: String,
    pub line: usize,
}

/// An event, with its source and its line.
type Step<'t> = (Event<'t>, &'t str, usize);

impl Document {
    /// `text` has LF line ends.
    pub fn read(text: &str) -> Self {
        let (mut document, mut block, mut depth) = (Self::default(), Vec::new(), 0);
        for (event, source, line) in markdown_events(text) {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
            block.push((event, source, line));
            if depth == 0 {
                document.take_block(&std::mem::take(&mut block));
            }
        }
        document
    }

    fn take_block(&mut self, block: &[Step<'_>]) {
        let (opening, source, line) = &block[0];
        let is_head = self.sections.is_empty();
        match opening {
            Event::Start(Tag::Heading { level, .. }) => match (level, self.plain(block)) {
                (HeadingLevel::H1, text) if is_head && self.title.is_none() => {
                    self.title = Some(text)
                }
                (HeadingLevel::H2, text) if !text.is_empty() => {
                    self.sections.push((text, Vec::new()))
                }
                (_, text) => self.lose(*line, "The heading", &text),
            },
            Event::Start(Tag::BlockQuote(_))
                if is_head && self.summary.is_none() && self.intro.is_empty() =>
            {
                self.summary = Some(self.plain(block))
            }
            _ if is_head => self.intro.push(source.trim_end().to_owned()),
            Event::Start(Tag::List(_)) => {
                let is_item = |step: &Step<'_>| matches!(step.0, Event::Start(Tag::Item));
                for item in block[1..].chunk_by(|_, next| !is_item(next)) {
                    self.take_item(item);
                }
            }
            Event::Rule => {}
            _ => self.lose(*line, "The text", source),
        }
    }

    /// An item of an inner list counts like any other.
    fn take_item(&mut self, item: &[Step<'_>]) {
        let line = item[0].2;
        let link = item
            .iter()
            .enumerate()
            .find_map(|(at, step)| match &step.0 {
                Event::Start(Tag::Link { dest_url, .. }) => Some((at, dest_url.to_string())),
                _ => None,
            });
        let start = link.as_ref().map_or(item.len(), |(start, _)| *start);
        let before = self.plain(&item[..start]);
        if !before.is_empty() {
            self.lose(line, "The text", &before);
        }
        let Some((_, url)) = link else {
            return;
        };
        let is_end = |step: &Step<'_>| matches!(step.0, Event::End(TagEnd::Link));
        let end = item.iter().position(is_end).unwrap_or(item.len());
        let (title, note) = (self.plain(&item[start + 1..end]), self.plain(&item[end..]));
        let note = (note.strip_prefix([':', '：']))
            .or_else(|| {
                ["- ", "– ", "— "]
                    .iter()
                    .find_map(|dash| note.strip_prefix(dash))
            })
            .unwrap_or(&note);
        let note = note.trim().to_owned();
        if let Some((_, entries)) = self.sections.last_mut() {
            entries.push(ListedLink {
                title,
                url,
                note,
                line,
            });
        }
    }

    /// The words alone, as titles and notes in llms.toml are not Markdown.
    fn plain(&mut self, steps: &[Step<'_>]) -> String {
        let mut text = String::new();
        for (event, source, line) in steps {
            match event {
                Event::Text(words) | Event::InlineHtml(words) => text += words,
                Event::Code(words) => {
                    text += words;
                    self.lose(*line, "The formatting of", source);
                }
                Event::Start(Tag::Emphasis | Tag::Strong) => {
                    self.lose(*line, "The formatting of", source)
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    self.lose(*line, "The link inside a text, to", dest_url)
                }
                Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => {
                    text.push(' ')
                }
                _ => {}
            }
        }
        one_line(&text)
    }

    fn lose(&mut self, line: usize, what: &str, text: &str) {
        let text = cut(&one_line(text), QUOTED_CHARS);
        self.lost.push((line, format!("{what} \"{text}\"")));
    }
}
