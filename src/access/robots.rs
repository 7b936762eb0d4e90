//! robots.txt, by RFC 9309. A rule that nearly works is obeyed too, as its owner believes in it.
//!
//! The `robotstxt` crate is not used: its parser counts the excess of a long line in characters
//! and slices by bytes, which can panic, and its matcher reads the file again for every URL.

mod patterns;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use url::{Position, Url};

use super::agents::product_token;
use crate::diagnostics::warning::{Code, Warning, first_few};
use crate::site::robots_file::{Field, Record, RobotsFile};
use crate::util::limits::ROBOTS_BYTES;
use crate::vocab::names::AI_CRAWLERS;
use patterns::Patterns;

const LINES_NAMED: usize = 10;

/// The rules that apply to one agent.
#[derive(Debug, Default)]
pub struct Robots {
    patterns: Patterns,
    /// By the number that `patterns` gives back.
    rules: Vec<(Verdict, Rule)>,
    warnings: Vec<Warning>,
}

/// A line of robots.txt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    /// Counted from 1.
    pub line: usize,
    /// As in `Disallow: /admin/`.
    pub text: String,
    pattern: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Allow,
    Disallow,
}

/// A run of `User-agent` lines, and the rules below it.
#[derive(Default)]
struct Group<'f> {
    /// Empty for the rules above the first such line.
    agents: Vec<&'f str>,
    rules: Vec<&'f Record>,
}

/// The lines that are not as the standard has them, by what came of that.
#[derive(Default)]
struct Slips {
    obeyed: BTreeSet<usize>,
    ignored: BTreeSet<usize>,
    maybe_misread: BTreeSet<usize>,
}

impl Robots {
    /// Keeps the groups of `agent` if it has any, else those of `*`. `hosts` are the site's.
    pub fn new(file: &RobotsFile, agent: Option<&str>, hosts: &[&str]) -> Robots {
        let groups = groups(file);
        let is_ours = |group: &Group<'_>| agent.is_some_and(|ours| group.names(ours));
        let has_own = groups.iter().any(is_ours);
        let obeyed = groups.iter().filter(|group| match has_own {
            _ if group.agents.is_empty() => true,
            true => is_ours(group),
            false => group.agents.iter().any(|name| product_token(name) == "*"),
        });

        let (mut robots, mut slips) = (Robots::default(), Slips::default());
        slips.ignored.extend(&file.unread);
        let misspelled = file
            .of(Field::UserAgent)
            .filter(|record| record.is_misspelled);
        slips.obeyed.extend(misspelled.map(|record| record.line));
        for group in obeyed {
            for record in group.rules.iter().filter(|record| !record.value.is_empty()) {
                let is_orphan = group.agents.is_empty();
                // To block the whole site on a guess would leave nothing to list.
                let is_safe = |pattern: &String| !(is_orphan && covers_all(pattern));
                let meant = meant_patterns(&record.value, hosts);
                if meant.is_empty() || !meant.iter().all(is_safe) {
                    slips.ignored.insert(record.line);
                    continue;
                }
                if is_orphan || record.is_misspelled || meant != [record.value.as_str()] {
                    slips.obeyed.insert(record.line);
                }
                if !record.value.is_ascii() {
                    slips.maybe_misread.insert(record.line);
                }
                meant.iter().for_each(|pattern| robots.add(record, pattern));
            }
        }
        robots.warnings = slips.warnings(file);
        let for_all = refusing_signals(file).find(|(_, path, _)| covers_all(path));
        robots.warnings.extend(for_all.map(|(record, _, signal)| {
            let message = format!(
                "Content-Signal on line {} of robots.txt says {signal}, while llms.txt offers the site to language models. Make sure that both are meant.",
                record.line
            );
            Warning::new(Code::AiRefused, message)
        }));
        robots
    }

    /// The rules for each AI crawler that the file names, and the paths that Content-Signal refuses to all.
    pub fn for_ai(file: &RobotsFile, hosts: &[&str]) -> Vec<(&'static str, Robots)> {
        let (groups, mut seen) = (groups(file), BTreeSet::new());
        let named = AI_CRAWLERS.iter().filter(|agent| {
            let own = (0..groups.len()).filter(|&at| groups[at].names(agent));
            let own: Vec<usize> = own.collect();
            // Crawlers that share their groups share their rules.
            !own.is_empty() && seen.insert(own)
        });
        let mut all: Vec<_> = named
            .map(|&agent| (agent, Self::new(file, Some(agent), hosts)))
            .collect();
        let mut signalled = Robots::default();
        for (record, path, _) in refusing_signals(file).filter(|(_, path, _)| !covers_all(path)) {
            signalled.add(record, path);
        }
        all.extend((!signalled.is_empty()).then_some(("AI crawlers", signalled)));
        all
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// `url_path` is percent-encoded, and begins with `/`.
    pub fn deciding_rule(&self, url_path: &str) -> Option<&(Verdict, Rule)> {
        self.rules.get(self.patterns.longest_match(url_path)?)
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn add(&mut self, record: &Record, pattern: &str) {
        let (verdict, field) = match record.field {
            Field::Allow => (Verdict::Allow, "Allow"),
            Field::ContentSignal => (Verdict::Disallow, "Content-Signal"),
            _ => (Verdict::Disallow, "Disallow"),
        };
        self.patterns
            .insert(pattern, verdict == Verdict::Allow, self.rules.len());
        let value = match record.field {
            Field::ContentSignal => &record.value,
            _ => pattern,
        };
        let rule = Rule {
            line: record.line,
            text: format!("{field}: {value}"),
            pattern: pattern.to_owned(),
        };
        self.rules.push((verdict, rule));
    }
}

impl Rule {
    pub fn covers_all(&self) -> bool {
        covers_all(&self.pattern)
    }

    /// Whether it spells out the file of one page.
    pub fn names_a_page(&self) -> bool {
        let pattern = self.pattern.trim_end_matches('$');
        (pattern.ends_with(".html") || pattern.ends_with(".htm")) && !pattern.contains('*')
    }
}

impl Group<'_> {
    /// `Bot*` is taken for every agent whose name begins so.
    fn names(&self, agent: &str) -> bool {
        self.agents.iter().any(|name| {
            let name = product_token(name);
            match name.strip_suffix('*').filter(|start| !start.is_empty()) {
                Some(start) => {
                    (agent.get(..start.len())).is_some_and(|ours| ours.eq_ignore_ascii_case(start))
                }
                None => name.eq_ignore_ascii_case(agent),
            }
        })
    }
}

impl Slips {
    fn warnings(&self, file: &RobotsFile) -> Vec<Warning> {
        let about = |code, lines: &BTreeSet<usize>, message: &str| {
            let message = format!(
                "robots.txt, line {}: {message}",
                first_few(lines, LINES_NAMED)
            );
            (!lines.is_empty()).then(|| Warning::new(code, message))
        };
        let form = "Write one rule to a line, as \"Disallow: /path\", below a line such as \"User-agent: *\".";
        let ignored = format!("this is no valid rule for this site, and was ignored. {form}");
        let obeyed =
            format!("this was obeyed as it seems to be meant, but crawlers may ignore it. {form}");
        let misread = file.doubtful_encoding.and_then(|encoding| {
            let message = format!("the file is not valid UTF-8 and was read as {encoding}, so this rule may block nothing. Save the file as UTF-8, or percent-encode the path.");
            about(Code::RobotsCharset, &self.maybe_misread, &message)
        });
        let truncated = file.is_truncated.then(|| {
            let message = format!(
                "robots.txt went past the size limit of {} KiB, and its later rules were ignored.",
                ROBOTS_BYTES / 1024
            );
            Warning::new(Code::Limit, message)
        });
        let warnings = [
            truncated,
            misread,
            about(Code::RobotsRule, &self.ignored, &ignored),
            about(Code::RobotsSpelling, &self.obeyed, &obeyed),
        ];
        warnings.into_iter().flatten().collect()
    }
}

fn groups(file: &RobotsFile) -> Vec<Group<'_>> {
    let (mut groups, mut open) = (Vec::new(), Group::default());
    for record in &file.records {
        match record.field {
            Field::UserAgent => {
                if !open.rules.is_empty() {
                    groups.push(std::mem::take(&mut open));
                }
                open.agents.extend(record.value.split(','));
            }
            Field::Allow | Field::Disallow => open.rules.push(record),
            Field::Sitemap | Field::ContentSignal => {}
        }
    }
    groups.push(open);
    groups
}

/// The patterns that a rule's value stands for. None, if it is a URL on another host.
fn meant_patterns(value: &str, hosts: &[&str]) -> Vec<String> {
    let words: Vec<&str> = value
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let is_list = value.contains([' ', '\t']) && words.iter().all(|word| word.starts_with('/'));
    let value = value.trim_matches(['"', '\'']);
    match Url::parse(value).ok().filter(Url::has_host) {
        Some(url) => {
            let bare = |host: &str| host.trim_start_matches("www.").to_owned();
            let is_own = hosts
                .iter()
                .any(|host| url.host_str().map(bare) == Some(bare(host)));
            Vec::from_iter(is_own.then(|| url[Position::BeforePath..].to_owned()))
        }
        None if is_list => words.into_iter().map(str::to_owned).collect(),
        None if value.is_empty() => Vec::new(),
        None if value.starts_with(['/', '*']) => vec![value.to_owned()],
        None => vec![format!("/{}", value.trim_start_matches("./"))],
    }
}

fn covers_all(pattern: &str) -> bool {
    matches!(pattern.trim_end_matches('*'), "" | "/")
}

/// Each Content-Signal that says no to AI, with its path, if it has one, and what it says.
fn refusing_signals(file: &RobotsFile) -> impl Iterator<Item = (&Record, &str, &'static str)> {
    file.of(Field::ContentSignal).filter_map(|record| {
        let signals = record.value.replace(' ', "").to_ascii_lowercase();
        let mut refusals = ["ai-input=no", "ai-train=no"].into_iter();
        let path = record
            .value
            .split_whitespace()
            .next()
            .filter(|word| word.starts_with('/'));
        Some((
            record,
            path.unwrap_or(""),
            refusals.find(|no| signals.contains(no))?,
        ))
    })
}
