//! The lines of a robots.txt, read as their author meant them.

use std::path::Path;

use encoding_rs::UTF_8;

use super::load::read_start;
use crate::diagnostics::error::{Error, Result};
use crate::html::decode;
use crate::text::is_among;
use crate::util::limits::ROBOTS_BYTES;
use crate::util::lines::with_line_feeds;

/// Each field's letters, and how many of them may be mistyped.
const FIELDS: [(&str, usize, Field); 6] = [
    ("useragent", 2, Field::UserAgent),
    ("allow", 1, Field::Allow),
    ("disallow", 2, Field::Disallow),
    ("noindex", 0, Field::Disallow),
    ("sitemap", 1, Field::Sitemap),
    ("contentsignal", 1, Field::ContentSignal),
];
/// Fields that some crawlers know, and that take a path but refuse nothing. In letters only.
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "cleanparam", "host", "license", "llms", "llmstxt", "llmsfulltxt", "llmcontent", "llmfullcontent",
    "contentusage", "schemamap",
];
const LONGEST_NAME: usize = 20;

#[derive(Debug, Default)]
pub struct RobotsFile {
    pub records: Vec<Record>,
    /// The lines that look like rules, and could not be read as any.
    pub unread: Vec<usize>,
    /// The encoding that it was read in, if that was a guess or lost bytes.
    pub doubtful_encoding: Option<&'static str>,
    /// Whether lines past [`ROBOTS_BYTES`] were left unread.
    pub is_truncated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    UserAgent,
    Allow,
    Disallow,
    Sitemap,
    ContentSignal,
}

#[derive(Debug)]
pub struct Record {
    /// Counted from 1.
    pub line: usize,
    pub field: Field,
    pub value: String,
    /// Whether its name or its colon is not as the standard has it.
    pub is_misspelled: bool,
}

impl RobotsFile {
    /// One that exists but cannot be read is an error: guessing could publish private pages.
    pub fn read(dir: &Path) -> Result<Self> {
        let path = dir.join("robots.txt");
        if path.symlink_metadata().is_err() || path.is_dir() {
            return Ok(Self::default());
        }
        let bytes = read_start(&path, ROBOTS_BYTES + 1)
            .map_err(|error| Error::io("read it (--no-robots ignores it)", &path, &error))?;
        Ok(Self::parse(&bytes))
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let decoded = decode(&bytes[..bytes.len().min(ROBOTS_BYTES)]);
        let is_doubtful = decoded.lossy || decoded.encoding.output_encoding() != UTF_8;
        let mut file = Self {
            doubtful_encoding: is_doubtful.then(|| decoded.encoding.name()),
            is_truncated: bytes.len() > ROBOTS_BYTES,
            ..Self::default()
        };
        let mut text = with_line_feeds(&decoded.text);
        if file.is_truncated {
            // Half a rule would match more than the whole one.
            text.truncate(text.rfind('\n').unwrap_or(0));
        }
        for (line, text) in (1..).zip(text.lines()) {
            let text = text.split('#').next().unwrap_or("");
            let text = text.trim_start_matches('\u{FEFF}').trim();
            let record = Record::parse(line, text);
            let looks_like_a_rule = |text: &str| text.to_ascii_lowercase().contains("allow:");
            let has_a_path = || {
                let mut words = text.split([':', ' ', '\t']).filter(|word| !word.is_empty());
                let is_extension = words.next().is_some_and(|name| is_among(name, EXTENSIONS));
                !is_extension
                    && words
                        .next()
                        .is_some_and(|word| word.starts_with('/') && !word.starts_with("//"))
            };
            let is_unread = match &record {
                Some(record) => looks_like_a_rule(&record.value),
                None => looks_like_a_rule(text) || has_a_path(),
            };
            file.unread.extend(is_unread.then_some(line));
            file.records.extend(record);
        }
        file
    }

    pub fn sitemaps(&self) -> Vec<String> {
        let named = self
            .of(Field::Sitemap)
            .filter(|record| !record.value.is_empty());
        named.map(|record| record.value.clone()).collect()
    }

    pub fn of(&self, field: Field) -> impl Iterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.field == field)
    }
}

impl Record {
    fn parse(line: usize, written: &str) -> Option<Self> {
        // A byte order mark that went through another encoding is a few letters, or question marks.
        let text = written.trim_start_matches(|c: char| !c.is_ascii() || c == '?');
        let in_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '-' | '_');
        let first_word = text.len() - text.trim_start_matches(in_name).len();
        let all_words = text.len() - text.trim_start_matches(|c| in_name(c) || c == ' ').len();
        let (name, field) = [first_word, all_words]
            .into_iter()
            .find_map(|end| Some((&text[..end], field_named(&text[..end])?)))?;
        let rest = text[name.len()..].trim_start();
        let value = rest.trim_start_matches([':', ';', '=', '：']).trim_start();
        // With no colon, several words are more likely a remark than a rule.
        if value.len() == rest.len() && value.contains(char::is_whitespace) {
            return None;
        }
        let standard = match field {
            Field::UserAgent => "user-agent",
            Field::Allow => "allow",
            Field::Disallow => "disallow",
            Field::Sitemap | Field::ContentSignal => name,
        };
        let is_standard = name.eq_ignore_ascii_case(standard) && rest.starts_with(':');
        Some(Self {
            line,
            field,
            value: value.to_owned(),
            is_misspelled: !is_standard || text.len() < written.len(),
        })
    }
}

fn field_named(name: &str) -> Option<Field> {
    let name = Some(name).filter(|name| name.len() <= LONGEST_NAME)?;
    let letters = crate::text::letters(name);
    let is_near = |(known, slips, _): &(&str, usize, Field)| {
        letters == *known || strsim::osa_distance(&letters, known) <= *slips
    };
    FIELDS.into_iter().find(is_near).map(|(.., field)| field)
}
