//! The text of a page that its Markdown copy lacks.

use super::Plan;
use crate::diagnostics::error::Result;
use crate::extract::Rule;
use crate::text::cut;

/// Enough of a text to find it in the page.
const SHOWN_CHARS: usize = 100;

impl Plan {
    /// How each text begins that a page's Markdown copy leaves out, after the reason for that.
    /// Both are for people. Empty for a page that cannot be read.
    pub fn text_left_out(&self, name: &str) -> Result<Vec<(&'static str, String)>> {
        let page = self.find(name)?;
        let read = || {
            self.site
                .reopen(page, |open| open.content.texts_left_out(SHOWN_CHARS))
        };
        let texts = self.pool.install(read).unwrap_or_default().into_iter();
        Ok(texts
            .map(|(rule, text)| (in_words(rule), cut(&text, SHOWN_CHARS)))
            .collect())
    }
}

fn in_words(rule: Rule) -> &'static str {
    match rule {
        Rule::Selector => "by a selector in llms.toml",
        Rule::Paywall => "behind the paywall",
        Rule::Unread => "hidden, a control or data-llms-ignore",
        Rule::Named => "marked as the theme's",
        Rule::Advert => "an advert",
        Rule::Metadata => "a date, author, tag or reading time",
        Rule::Repeated => "repeats on other pages",
        Rule::Links => "links around the text",
        Rule::Contents => "a table of contents",
        Rule::Withheld => "shows a page that is held back",
        Rule::Outside => "outside the content",
    }
}
