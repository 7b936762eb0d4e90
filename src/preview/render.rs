//! Markdown from a site, as HTML that runs nothing and loads nothing.

use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use url::Url;

/// Raw HTML becomes text, an image becomes its description, and only web links stay links.
pub fn inert_html(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    let mut open_links = Vec::new();
    let events = Parser::new_ext(markdown, options).map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            let (start, end) = link_tags(&dest_url);
            open_links.push(end);
            Event::InlineHtml(start.into())
        }
        Event::End(TagEnd::Link) => Event::InlineHtml(open_links.pop().unwrap_or("").into()),
        other => defused(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

fn link_tags(destination: &str) -> (String, &'static str) {
    match Url::parse(destination) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => {
            let href = url.as_str().replace('&', "&amp;").replace('"', "&quot;");
            let start = format!(r#"<a href="{href}" target="_blank" rel="noreferrer">"#);
            (start, "</a>")
        }
        _ => ("<span>".into(), "</span>"),
    }
}

fn defused(event: Event<'_>) -> Event<'_> {
    match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Event::Text(raw),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
        Event::Start(Tag::Image { .. }) => Event::InlineHtml(r#"<span class="image">"#.into()),
        Event::End(TagEnd::Image) => Event::InlineHtml("</span>".into()),
        // A footnote's label would become an id, and could take the place of one of the page's.
        Event::FootnoteReference(label) => Event::Text(format!("[{label}]").into()),
        Event::Start(Tag::FootnoteDefinition(label)) => Event::Text(format!("[{label}]").into()),
        Event::End(TagEnd::FootnoteDefinition) => Event::SoftBreak,
        // Alignment takes a style attribute, which the content security policy forbids.
        Event::Start(Tag::Table(columns)) => {
            Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
        }
        Event::Start(Tag::Heading { level, .. }) => {
            Event::Html(format!("<{}>", demoted(level)).into())
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(demoted(level))),
        other => other,
    }
}

/// The first two levels belong to the page around the text.
fn demoted(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6)
}

#[cfg(test)]
mod tests {
    use super::inert_html;

    #[test]
    fn raw_html_is_text() {
        assert_eq!(
            inert_html("<script>go()</script>\n\na <img src=x onerror=go()>"),
            "<pre><code>&lt;script&gt;go()&lt;/script&gt;\n</code></pre>\n\
             <p>a &lt;img src=x onerror=go()&gt;</p>\n"
        );
    }

    #[test]
    fn only_web_links_stay_links() {
        for link in ["javascript:go()", "JaVa&#9;Script:go()", "data:,x", "/api"] {
            let html = inert_html(&format!("[a]({link})"));
            assert_eq!(html, "<p><span>a</span></p>\n", "{link}");
        }
        assert_eq!(
            inert_html(r#"[a](<https://pots.test/"x?a&b> "title")"#),
            "<p><a href=\"https://pots.test/%22x?a&amp;b\" target=\"_blank\" rel=\"noreferrer\">a</a></p>\n"
        );
    }

    #[test]
    fn an_image_is_its_description() {
        assert_eq!(
            inert_html("![A jar](https://pots.test/jar.png)"),
            "<p><span class=\"image\">A jar</span></p>\n"
        );
    }

    #[test]
    fn no_id_or_style_comes_through() {
        let html = inert_html("# Top\n\nA[^status]\n\n[^status]: Note\n\n| a |\n|--:|\n| 1 |\n");
        assert!(html.contains("<h3>Top</h3>") && html.contains("<td>1</td>"));
        assert!(!html.contains("id=") && !html.contains("style="), "{html}");
    }
}
