//! Finds what repeats at the start or end of a site's titles.

use foldhash::{HashMap, HashSet};

use crate::text::{length, letters};

#[rustfmt::skip]
const SEPARATORS: &[&str] = &[
    " | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", " « ", " › ", " / ", " // ", " ~ ", " -- ", " : ", "｜",
];
/// Too common inside a title to part it, unless the affix repeats all over the site.
const WEAK_SEPARATORS: &[&str] = &[": ", "|", "：", "::"];
/// What a template leaves at the ends when one side of its separator is empty.
const LOOSE_ENDS: [char; 6] = ['|', '–', '—', '·', '•', ' '];

const SIGNED_TITLES: usize = 5;

/// A title parted at one separator.
#[derive(Clone, Copy)]
struct Split<'t> {
    before: &'t str,
    after: &'t str,
    is_weak: bool,
}

fn splits(title: &str) -> impl Iterator<Item = Split<'_>> {
    let mut resume = 0;
    let starts = title
        .char_indices()
        .filter(|(_, c)| matches!(c, ' ' | ':' | '|' | '｜' | '：'));
    starts.filter_map(move |(at, _)| {
        let is_word = title
            .as_bytes()
            .get(at + 1)
            .is_some_and(u8::is_ascii_alphanumeric);
        if at < resume || (is_word && title[at..].starts_with(' ')) {
            return None;
        }
        let find = |separators: &[&'static str]| {
            separators
                .iter()
                .copied()
                .find(|separator| title[at..].starts_with(separator))
        };
        let strong = find(SEPARATORS);
        resume = at + strong.or_else(|| find(WEAK_SEPARATORS))?.len();
        Some(Split {
            before: title[..at].trim(),
            after: title[resume..].trim(),
            is_weak: strong.is_none(),
        })
    })
}

/// The parts of a title between its separators.
pub fn segments(title: &str) -> Vec<&str> {
    let mut segments = Vec::new();
    let mut rest = title.trim_matches(LOOSE_ENDS).trim_start_matches(":: ");
    while let Some(split) = splits(rest).find(|split| !split.is_weak) {
        segments.push(split.before);
        rest = split.after;
    }
    segments.push(rest);
    segments
}

/// What is left of a title that opens or ends with `name` and any sign or space.
fn without_name<'t>(title: &'t str, name: &str) -> Option<&'t str> {
    let is_joint = |c: char| LOOSE_ENDS.contains(&c) || matches!(c, '-' | '_' | ':' | '/');
    let before = || title.strip_suffix(name)?.strip_suffix(is_joint);
    let after = || title.strip_prefix(name)?.strip_prefix(is_joint);
    let rest = before().map(|rest| rest.trim_end_matches(is_joint));
    rest.or_else(|| Some(after()?.trim_start_matches(is_joint)))
        .filter(|rest| !rest.is_empty())
}

/// How many different titles each affix stands in.
#[derive(Default)]
pub struct Affixes<'t> {
    suffixes: HashMap<&'t str, usize>,
    prefixes: HashMap<&'t str, usize>,
    titles: usize,
    /// Known names of the site, as [`letters`]. They are affixes even where they stand once.
    names: Vec<String>,
    /// The site's name, where nearly all titles have it, though perhaps with no known separator.
    joined: Option<&'t str>,
}

impl<'t> Affixes<'t> {
    pub fn count(titles: impl Iterator<Item = &'t str>) -> Self {
        let titles: HashSet<&str> = titles.filter(|title| !title.is_empty()).collect();
        let mut affixes = Self {
            titles: titles.len(),
            ..Self::default()
        };
        for title in titles {
            for split in splits(title) {
                *affixes.suffixes.entry(split.after).or_default() += 1;
                // What comes before "::" in a reference is a namespace, and a part of the name.
                let is_scope = title.trim_start()[split.before.len()..].starts_with("::");
                *affixes.prefixes.entry(split.before).or_default() += usize::from(!is_scope);
            }
        }
        affixes
    }

    pub fn add_name(&mut self, name: &str) {
        self.names
            .extend(Some(letters(name)).filter(|name| !name.is_empty()));
    }

    /// The affix that most titles carry, which names the site, and their share in percent.
    pub fn site_wide(&self) -> Option<(&'t str, usize)> {
        let suffixes = self
            .suffixes
            .iter()
            .map(|(affix, count)| (*affix, *count, false));
        let prefixes = self
            .prefixes
            .iter()
            .map(|(affix, count)| (*affix, *count, true));
        let common = suffixes
            .chain(prefixes)
            .filter(|&(affix, count, is_prefix)| {
                !affix.is_empty() && 2 * count >= self.titles && self.is_common(count, is_prefix)
            });
        // A home page may hold the tagline without the name before it, so one title is slack.
        let most = common.clone().map(|(_, count, _)| count).max()?;
        let best = common
            .filter(|(_, count, _)| count + 1 >= most)
            .max_by_key(|&(affix, _, is_prefix)| (!is_prefix, length(affix), affix));
        best.map(|(affix, count, _)| (affix, 100 * count / self.titles))
    }

    /// `heading` is the page's own, and shows where its title ends.
    pub fn strip(&self, title: &'t str, heading: &str) -> &'t str {
        let heading = letters(heading);
        let is_heading = |text: &str| !heading.is_empty() && letters(text) == heading;
        let is_affix = |split: &Split<'_>, is_prefix: bool| {
            let (counts, affix, rest) = match is_prefix {
                true => (&self.prefixes, split.before, split.after),
                false => (&self.suffixes, split.after, split.before),
            };
            let count = counts.get(affix).copied().unwrap_or(0);
            // A book or an API reference inside the site signs its titles too.
            let is_signature = || !is_prefix && count >= SIGNED_TITLES && !is_heading(title);
            let is_known =
                || (count >= 2 && is_heading(rest)) || is_signature() || self.is_name(affix);
            !rest.is_empty()
                && (self.is_common(count, split.is_weak || is_prefix)
                    || (!split.is_weak && is_known()))
        };
        let rest = splits(title)
            .find(|split| is_affix(split, false))
            .map_or(title, |split| split.before);
        let is_done = rest != title && is_heading(rest);
        let prefix = splits(rest)
            .filter(|split| !is_done && is_affix(split, true))
            .last();
        let rest = prefix.map_or(rest, |split| split.after);
        let joined = self.joined.filter(|_| rest == title && !is_heading(title));
        joined
            .and_then(|name| without_name(title, name))
            .unwrap_or(rest)
            .trim_matches(LOOSE_ENDS)
            .trim_start_matches("- ")
            .trim_start_matches(":: ")
    }

    /// Learns whether nearly all titles have the site's name at one end, whatever joins it on.
    pub fn note_joined(&mut self, name: &'t str, titles: impl Iterator<Item = &'t str>) {
        let titles: HashSet<&str> = titles.filter(|title| *title != name).collect();
        let joined = titles.iter().filter_map(|title| without_name(title, name));
        let is_usual = titles.len() >= SIGNED_TITLES && 10 * joined.count() >= 9 * titles.len();
        self.joined = is_usual.then_some(name);
    }

    /// The suffix that a part of the site signs its titles with, in place of the site's name.
    pub fn signature(&self, title: &'t str) -> Option<&'t str> {
        let suffix = splits(title).filter(|split| !split.is_weak).last()?.after;
        let count = self.suffixes.get(suffix).copied().unwrap_or(0);
        (count >= SIGNED_TITLES && 2 * count < self.titles && !self.is_name(suffix))
            .then_some(suffix)
    }

    pub fn is_name(&self, text: &str) -> bool {
        self.names.contains(&letters(text))
    }

    /// Authors start titles alike more often than they end them alike, so a prefix needs more.
    fn is_common(&self, count: usize, needs_most: bool) -> bool {
        match needs_most {
            true => count >= 2 && 10 * count >= 6 * self.titles,
            false => {
                (count >= 2 && 2 * count >= self.titles) || (count >= 3 && 5 * count >= self.titles)
            }
        }
    }
}
