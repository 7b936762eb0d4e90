//! One index's text to its links, and to the faults that show without the site.

use foldhash::HashMap;
use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};
use url::Url;

use super::mojibake;
use crate::diagnostics::finding::{Finding, Rule, quoted};
use crate::diagnostics::rules;
use crate::util::lines::{markdown_events, with_line_feeds};

#[derive(Debug, Default)]
pub struct Index {
    pub links: Vec<Link>,
    pub findings: Vec<Finding>,
    pub has_summary: bool,
    pub chars: usize,
    /// What its `Base URL:` line names, where relative links start.
    pub base: Option<Url>,
    /// How many blocks and items in its sections are no links.
    pub prose: usize,
}

#[derive(Debug)]
pub struct Link {
    pub href: String,
    pub text: String,
    pub line: usize,
    /// Whether it is what a section's item lists, and no link in prose or notes.
    pub is_entry: bool,
}

/// Reads any text as the index `file`. Touches no file, and never panics.
pub fn read_index(file: &str, text: &str) -> Index {
    let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
    let mut parser = IndexParser {
        file,
        ..IndexParser::default()
    };
    for (event, source, line) in markdown_events(&text) {
        parser.take(event, source, line);
    }
    parser.close_section();
    if !parser.has_begun {
        parser.report(&rules::MISSING_TITLE, 1, "The file is empty.");
    }
    for (position, line) in text.lines().enumerate() {
        if let Some(garbled) = mojibake::find(line) {
            let message = format!(
                "{} looks like text read in the wrong encoding.",
                quoted(garbled)
            );
            parser.report(&rules::MOJIBAKE, position + 1, message);
        }
    }
    Index {
        chars: text.chars().count(),
        ..parser.index
    }
}

#[derive(Default)]
struct IndexParser<'f> {
    file: &'f str,
    index: Index,
    /// How many elements are open.
    depth: usize,
    has_begun: bool,
    has_title: bool,
    heading: Option<String>,
    in_link: bool,
    section: Option<Section>,
    section_lines: HashMap<String, usize>,
    /// The open list items of a section, the innermost last.
    items: Vec<Item>,
}

struct Section {
    name: String,
    line: usize,
    is_empty: bool,
}

#[derive(Default)]
struct Item {
    line: usize,
    link: Option<usize>,
    before: String,
    after: String,
}

impl IndexParser<'_> {
    fn report(&mut self, rule: &Rule, line: usize, message: impl Into<String>) {
        self.index
            .findings
            .push(rule.at(self.file, Some(line), message));
    }

    fn take(&mut self, event: Event<'_>, source: &str, line: usize) {
        match event {
            Event::Start(tag) => {
                if self.depth == 0 {
                    self.open_block(&tag, source, line);
                }
                self.depth += 1;
                match tag {
                    Tag::Item if self.section.is_some() => self.items.push(Item {
                        line,
                        ..Item::default()
                    }),
                    Tag::Link {
                        link_type: LinkType::Email,
                        dest_url,
                        ..
                    } => self.open_link(format!("mailto:{dest_url}"), line),
                    Tag::Link { dest_url, .. } => self.open_link(dest_url.into_string(), line),
                    _ => {}
                }
            }
            Event::End(tag) => {
                self.depth = self.depth.saturating_sub(1);
                match tag {
                    TagEnd::Heading(level) => self.close_heading(level, line),
                    TagEnd::Item => self.close_item(),
                    TagEnd::Link => self.in_link = false,
                    _ => {}
                }
            }
            Event::Text(text) | Event::Code(text) => self.push_text(&text),
            Event::SoftBreak | Event::HardBreak => self.push_text(" "),
            _ => {}
        }
    }

    fn open_block(&mut self, tag: &Tag<'_>, source: &str, line: usize) {
        let trimmed = source.trim();
        if matches!(tag, Tag::HtmlBlock) && trimmed.starts_with("<!--") && trimmed.ends_with("-->")
        {
            return;
        }
        let opening = || quoted(trimmed.lines().next().unwrap_or(""));
        if !self.has_begun && tag.to_end() != TagEnd::Heading(HeadingLevel::H1) {
            let message = format!("The file begins with {}, not with a title.", opening());
            self.report(&rules::MISSING_TITLE, line, message);
        }
        self.has_begun = true;
        if self.section.is_none() && matches!(tag, Tag::Paragraph | Tag::BlockQuote(_)) {
            self.read_base(source, line);
        }
        match (tag, &mut self.section) {
            (Tag::Heading { .. }, _) => self.heading = Some(String::new()),
            (Tag::BlockQuote(_), None) => self.index.has_summary = true,
            (_, None) => {}
            (Tag::List(_), Some(section)) => section.is_empty = false,
            (Tag::Paragraph, Some(section)) if section.is_empty => self.index.prose += 1,
            (_, Some(_)) => {
                self.index.prose += 1;
                let message = format!("{} is in a section, but is no list item.", opening());
                self.report(&rules::TEXT_IN_SECTION, line, message);
            }
        }
    }

    fn read_base(&mut self, block: &str, first_line: usize) {
        for (line, text) in (first_line..).zip(block.lines()) {
            let named = text
                .trim()
                .strip_prefix("Base URL:")
                .filter(|_| self.index.base.is_none());
            let Some(address) = named.and_then(|rest| rest.split_whitespace().next()) else {
                continue;
            };
            let address = address.trim_matches(['<', '>', '`']);
            self.index.base = Url::parse(address).ok().filter(Url::has_host);
            if self.index.base.is_none() && address.starts_with("http") {
                let message = format!("The base URL {} is no valid URL.", quoted(address));
                self.report(&rules::BAD_URL, line, message);
            }
        }
    }

    fn open_link(&mut self, href: String, line: usize) {
        let position = self.index.links.len();
        let is_entry = self
            .items
            .last_mut()
            .is_some_and(|item| *item.link.get_or_insert(position) == position);
        self.index.links.push(Link {
            href,
            text: String::new(),
            line,
            is_entry,
        });
        self.in_link = true;
    }

    fn push_text(&mut self, text: &str) {
        let link = self.index.links.last_mut().filter(|_| self.in_link);
        let place = match (&mut self.heading, link, self.items.last_mut()) {
            (Some(heading), ..) => heading,
            (_, Some(link), _) if link.is_entry => &mut link.text,
            (.., Some(item)) if item.link.is_some() => &mut item.after,
            (.., Some(item)) => &mut item.before,
            _ => return,
        };
        place.push_str(text);
    }

    fn close_heading(&mut self, level: HeadingLevel, line: usize) {
        let Some(name) = self.heading.take() else {
            return;
        };
        let shown = quoted(&name);
        match level {
            HeadingLevel::H1 if self.has_title => self.report(
                &rules::EXTRA_TITLE,
                line,
                format!("{shown} is a second title."),
            ),
            HeadingLevel::H1 => {
                self.has_title = true;
                if name.trim().is_empty() {
                    self.report(&rules::MISSING_TITLE, line, "The title is empty.");
                }
            }
            HeadingLevel::H2 => {
                self.close_section();
                let first = *self.section_lines.entry(name.clone()).or_insert(line);
                if first != line {
                    self.report(
                        &rules::DUPLICATE_SECTION,
                        line,
                        format!("The section {shown} is also on line {first}."),
                    );
                }
                self.section = Some(Section {
                    name,
                    line,
                    is_empty: true,
                });
            }
            _ if self.section.is_none() => {}
            _ => self.report(
                &rules::SUB_HEADING,
                line,
                format!("{shown} is a heading below the level of a section."),
            ),
        }
    }

    fn close_section(&mut self) {
        match self.section.take() {
            Some(Section { name, line, .. }) if name.trim().is_empty() => {
                self.report(&rules::EMPTY_SECTION, line, "This section has no name.")
            }
            Some(Section {
                name,
                line,
                is_empty: true,
            }) => self.report(
                &rules::EMPTY_SECTION,
                line,
                format!("The section {} lists nothing.", quoted(&name)),
            ),
            _ => {}
        }
    }

    fn close_item(&mut self) {
        let Some(item) = self.items.pop() else {
            return;
        };
        let Some(link) = item.link.and_then(|link| self.index.links.get(link)) else {
            self.index.prose += 1;
            let (rule, fault) = match item.before.contains("](") {
                true => (&rules::BAD_URL, "has a link that Markdown cannot read"),
                false => (&rules::ITEM_WITHOUT_LINK, "has no link"),
            };
            let message = format!("The item {} {fault}.", quoted(item.before.trim()));
            return self.report(rule, item.line, message);
        };
        let after = item.after.trim();
        let is_optional = self
            .section
            .as_ref()
            .is_some_and(|section| section.name == "Optional");
        let (rule, fault) = if link.text.trim().is_empty() {
            (&rules::ITEM_FORM, "has no title")
        } else if !item.before.trim().is_empty() {
            (&rules::ITEM_FORM, "does not begin its item")
        } else if !after.is_empty() && !after.starts_with(':') {
            (&rules::ITEM_FORM, "has no colon before its notes")
        } else if matches!(after, "" | ":") && !is_optional {
            (&rules::MISSING_DESCRIPTION, "has no description")
        } else {
            return;
        };
        let message = format!("The link to {} {fault}.", quoted(&link.href));
        self.report(rule, item.line, message);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_mix_of_markup_gives_findings_on_lines_of_the_file() {
        let pieces = [
            "# ", "## ", "- ", "> ", "[", "]", "(", ")", "![", "<", ">", "\n", "\r", "  ", "é",
            "Ã©", "```", "a: ", "===", "\0",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String = (0..40)
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            let lines = 1..=text.matches(['\n', '\r']).count() + 1;
            for finding in read_index("llms.txt", &text).findings {
                assert!(
                    finding.line.is_some_and(|line| lines.contains(&line)),
                    "{text:?}"
                );
                assert!(!finding.message.contains('\n'), "{text:?}");
            }
        }
    }
}
