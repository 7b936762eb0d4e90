//! Tells by a page's source whether the author wrote a line that other pages have too.

use super::front_matter;
use crate::text::{length, letters};

/// Texts are compared in runs of this many letters, as markup breaks up longer ones.
const RUN_LETTERS: usize = 12;

/// How many of a line's runs stand in `text`, which is only letters, and how many runs it has.
pub fn runs_in(text: &str, line: &str) -> (usize, usize) {
    let line: Vec<char> = letters(line).chars().collect();
    // An ideograph counts as several letters.
    let run = (RUN_LETTERS * line.len()).div_ceil(length(&String::from_iter(&line)).max(1));
    let runs = line.chunks_exact(run.max(1)).map(String::from_iter);
    let all = runs.len();
    (runs.filter(|run| text.contains(run)).count(), all)
}

/// The letters of a source. They only decide: none of them is published.
pub struct Authorship {
    body: String,
    whole: String,
    /// Whether a shortcode or an include may bring in words that the source lacks.
    has_templates: bool,
}

impl Authorship {
    pub fn of(source: &str) -> Self {
        let body = front_matter::split(source).body;
        Self {
            body: letters(body),
            whole: letters(source),
            has_templates: ["{{", "{%", "include::", "#+INCLUDE"]
                .iter()
                .any(|mark| body.contains(mark)),
        }
    }

    /// `None` if the source does not tell.
    pub fn is_authors(&self, line: &str) -> Option<bool> {
        let (found, all) = runs_in(&self.body, line);
        if 3 * found > 2 * all && all > 1 {
            return Some(true);
        }
        let tells = !self.has_templates && !self.body.is_empty() && all > 1;
        (tells && runs_in(&self.whole, line).0 == 0).then_some(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "Don’t open the kiln until it has cooled for a whole day and a night.";

    #[test]
    fn a_line_is_found_through_markup() {
        let source =
            "---\n---\nDon't open the **kiln** until it has cooled for a whole day and\na night.";
        assert_eq!(Authorship::of(source).is_authors(LINE), Some(true));
    }

    #[test]
    fn a_short_line_of_ideographs_is_long_enough_to_tell() {
        let source = Authorship::of("---\n---\n窑炉冷却**一天一夜**之后才能打开。");
        assert_eq!(
            source.is_authors("窑炉冷却一天一夜之后才能打开。"),
            Some(true)
        );
    }

    #[test]
    fn a_missing_line_is_the_themes_only_if_nothing_else_could_bring_it() {
        let verdict = |source: &str| Authorship::of(source).is_authors(LINE);
        assert_eq!(verdict("---\n---\nWedge well."), Some(false));
        assert_eq!(verdict("---\n---\nWedge well. {{< safety >}}"), None);
        assert_eq!(
            verdict(&format!("---\nnote: {LINE}\n---\nWedge well.")),
            None
        );
        assert_eq!(verdict("---\n---\n"), None);
    }
}
