//! The "Copy as Markdown" button. In the page it is a link, which `script.js` turns into a button.

mod spot;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::LazyLock;

pub use spot::Spot;

use super::inject::AsciiView;
use crate::config::{BaseUrl, ButtonWords, encode_path};
use crate::html::added::BUTTON_TAG;
use crate::util::paths::BUTTON_SCRIPT;

pub const SCRIPT: &str = include_str!("script.js");

static WORDS: LazyLock<BTreeMap<String, ButtonWords>> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).unwrap_or_default());

/// Whether a text opens as every version of the script does.
pub fn is_script(text: &str) -> bool {
    text.lines().next() == SCRIPT.lines().next()
}

/// One page's button.
pub struct Button {
    /// `None` for the corner.
    pub spot: Option<Spot>,
    /// All in ASCII, so that it fits any charset.
    attributes: String,
    link: String,
    script: String,
}

impl Button {
    /// `copy` is the path of the page's copy, and `given` are the owner's words by language.
    pub fn new(
        spot: Option<Spot>,
        base: &BaseUrl,
        copy: &str,
        language: &str,
        given: &BTreeMap<String, ButtonWords>,
    ) -> Self {
        let tags = [language, language.split('-').next().unwrap_or(""), "en"];
        let tables = tags.iter().flat_map(|tag| {
            let given = given.iter().find(|(key, _)| key.eq_ignore_ascii_case(tag));
            given
                .map(|(_, words)| words)
                .into_iter()
                .chain(WORDS.get(*tag))
        });
        let word = |key: fn(&ButtonWords) -> &Option<String>| {
            escaped(
                tables
                    .clone()
                    .find_map(|words| key(words).as_deref())
                    .unwrap_or(""),
            )
        };
        let words = [
            ("copy", word(|it| &it.copy)),
            ("copied", word(|it| &it.copied)),
            ("open", word(|it| &it.open)),
            ("more", word(|it| &it.more)),
            ("prompt", word(|it| &it.prompt)),
        ];
        // Without the host, so that they work on a preview of the site too.
        let url = |path: &str| encode_path(&format!("{}{path}", base.plain_path()));
        Self {
            spot,
            attributes: words
                .map(|(key, word)| format!(" data-{key}=\"{word}\""))
                .concat(),
            link: format!(
                "<a href=\"{}\" type=\"text/markdown\">{}</a>",
                url(copy),
                word(|it| &it.view)
            ),
            script: format!(
                "<script src=\"{}\" defer=\"\"></script>",
                url(BUTTON_SCRIPT)
            ),
        }
    }

    /// The page, which has no button yet, with this one.
    pub fn add_to(&self, page: Vec<u8>) -> Vec<u8> {
        let view = AsciiView::of(&page);
        let beside =
            (self.spot.as_ref()).and_then(|spot| Some((spot.offset(&view.text)?, spot.is_block)));
        let Some((at, is_block)) =
            beside.or_else(|| Some((spot::corner_offset(&view.text)?, true)))
        else {
            return page;
        };
        let Self {
            attributes,
            link,
            script,
            ..
        } = self;
        let corner = if beside.is_none() {
            " data-corner=\"\""
        } else {
            ""
        };
        let link = if is_block {
            &format!("<p>{link}</p>")
        } else {
            link
        };
        let markup = format!(
            "<{BUTTON_TAG} data-llmsgen=\"\" data-pagefind-ignore=\"\" data-markdown-ignore=\"\"{corner}{attributes}>{link}{script}</{BUTTON_TAG}>"
        );
        view.with_inserted(at, &markup)
    }
}

fn escaped(text: &str) -> String {
    let mut ascii = String::new();
    for c in htmlize::escape_all_quotes(text).chars() {
        match c {
            ' '..='~' => ascii.push(c),
            _ => _ = write!(ascii, "&#{};", u32::from(c)),
        }
    }
    ascii
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_language_has_every_word() {
        assert!(super::WORDS.contains_key("en"));
        for (language, it) in super::WORDS.iter() {
            let all = [
                &it.copy, &it.copied, &it.view, &it.more, &it.open, &it.prompt,
            ];
            let with_gaps = all.map(|word| word.as_ref().map(|word| word.contains("{}")));
            let expected = [false, false, false, false, true, true].map(Some);
            assert_eq!(with_gaps, expected, "{language}");
        }
    }
}
