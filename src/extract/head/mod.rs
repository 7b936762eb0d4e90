//! What a page says about itself in `<title>`, `<meta>` and `<link>`.

mod llms_tags;
mod paywall;
mod progress;

use llms_tags::LlmsTags;
use paywall::Paywall;
use progress::Progress;

use crate::html::{Document, Node, Tag};
use crate::text::{Date, Readings, first_chars, one_line};
use crate::util::limits::{DESCRIPTION_CHARS, TITLE_CHARS};
use crate::vocab::names::STARTER_DESCRIPTIONS;

#[derive(Debug, Clone, Default)]
pub struct Head {
    pub title: String,
    pub site_name: String,
    pub description: String,
    /// The page's canonical link, as written.
    pub canonical: Option<String>,
    pub og_url: Option<String>,
    pub base_href: Option<String>,
    pub refresh: Option<Refresh>,
    pub noindex: bool,
    /// Whether only a tag inside the content says so.
    pub is_noindex_embedded: bool,
    /// By their names in lower case, the other meta tags that refuse: those of single agents, and `noai`.
    pub refusals: Vec<(String, Refusal)>,
    pub paywall: Option<Box<Paywall>>,
    /// The addresses of its AMP, print and mobile forms, and of its translations, until they are resolved.
    pub(super) twins: Vec<String>,
    pub(super) translations: Vec<String>,
    /// The address of the Markdown that the generator published for it.
    pub markdown: Option<String>,
    /// Whether `data-llms-ignore` covers the whole page.
    pub is_ignored: bool,
    pub llms: Option<Box<LlmsTags>>,
    /// Whether it shows no more than a word such as "Loading" until a script has run.
    pub is_blank: bool,
    pub loads_scripts: bool,
    /// Whether it runs any, loaded or its own.
    pub has_scripts: bool,
    /// Whether an earlier run added discovery links.
    pub has_our_links: bool,
    pub published: Option<Readings>,
    /// From `<meta>`; the `lang` attribute is read with the content.
    pub language: Option<String>,
}

/// What a robots tag or header forbids. `--list-noindex` lifts only the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    Noindex,
    Noai,
}

/// A meta refresh that names a URL.
#[derive(Debug, Clone)]
pub struct Refresh {
    pub url: String,
    /// Whether every reader is sent on promptly, with scripts or without.
    pub is_certain: bool,
}

impl Head {
    /// Reads the whole page, as one stray tag moves the rest of a head into the body.
    pub fn read(document: &Document) -> Self {
        let mut head = Self::default();
        let mut social = Social::default();
        let mut has_title = false;
        let mut progress = Progress::new(document);
        let mut next = 1;
        while let Some(node) = progress.next_from(next) {
            if node.is(Tag::Template) {
                next = node.end();
                continue;
            }
            next = node.index() + 1;
            progress.pass(node);
            match node.tag() {
                tag if !tag.belongs_in_head() => {}
                Tag::Title if !has_title => {
                    has_title = true;
                    head.title = line_within(&node.raw_text(), TITLE_CHARS);
                }
                Tag::Meta => head.read_meta(node, &progress, &mut social),
                Tag::Link
                    if head.canonical.is_none()
                        && node.attr_has("rel", "canonical")
                        && !progress.is_in_content(node) =>
                {
                    head.canonical = href(node);
                }
                Tag::Link if node.attr("data-llmsgen").is_some() => head.has_our_links = true,
                Tag::Link => head.read_other_form(node),
                Tag::Base if head.base_href.is_none() => head.base_href = href(node),
                Tag::Script if node.attr_has("type", "application/ld+json") => {
                    let json = node.first_child().and_then(Node::as_text).unwrap_or("");
                    head.published = head.published.or_else(|| published_in_json(json));
                    if json.contains(paywall::KEY) {
                        head.paywall.get_or_insert_default().read_json(json);
                    }
                }
                _ => {}
            }
        }
        let whole = [document.root(), document.body()];
        let mut names = whole.iter().flat_map(|node| node.attributes());
        // A near miss such as `data-llms-exclude` counts too.
        head.is_ignored =
            names.any(|(name, _)| name.starts_with("data-llm") && name != "data-llms-only");
        head.has_scripts = progress.has_scripts;
        (head.is_blank, head.loads_scripts) = (progress.is_blank(), progress.loads_scripts);
        if head.description.is_empty() {
            head.description = line_within(social.description, DESCRIPTION_CHARS);
        }
        head.description = with_typography(&head.description);
        if STARTER_DESCRIPTIONS
            .iter()
            .any(|stock| head.description.starts_with(stock))
        {
            head.description.clear();
        }
        if head.title.is_empty() {
            head.title = line_within(social.title, TITLE_CHARS);
        }
        head
    }

    fn read_meta<'a>(&mut self, meta: Node<'a>, progress: &Progress<'a>, social: &mut Social<'a>) {
        let is_llms = || {
            meta.attr("name")
                .is_some_and(|name| LlmsTags::is_meant(&name.trim().to_ascii_lowercase()))
        };
        let miswritten = || is_llms().then(|| meta.attr("value").unwrap_or(""));
        let Some(content) = meta.attr("content").or_else(miswritten) else {
            return;
        };
        if meta.attr("itemprop") == Some(paywall::KEY) && paywall::says_no(content) {
            let item = meta
                .ancestors()
                .find(|node| node.attr("itemscope").is_some());
            let is_writing =
                paywall::is_writing(item.and_then(|it| it.attr("itemtype")).unwrap_or(""));
            self.paywall.get_or_insert_default().is_whole |=
                is_writing && !item.is_some_and(is_card);
        }
        let is_in_content = progress.is_in_content(meta);
        for (attribute, key) in ["name", "property", "http-equiv", "itemprop"]
            .into_iter()
            .filter_map(|attribute| Some((attribute, meta.attr(attribute)?)))
            .filter(|&(attribute, _)| attribute != "itemprop" || progress.is_about_page(meta))
        {
            let is_pasted = is_in_content && attribute != "itemprop";
            match key.trim().to_ascii_lowercase().as_str() {
                key if is_pasted && (key == "description" || key.starts_with("og:")) => {}
                "description" if self.description.is_empty() => {
                    self.description = line_within(content, DESCRIPTION_CHARS)
                }
                key if LlmsTags::is_meant(key) => {
                    self.llms.get_or_insert_default().read(key, content)
                }
                "og:description" => social.description = content,
                "og:title" => social.title = content,
                "og:site_name" => self.site_name = line_within(content, TITLE_CHARS),
                "og:url" => self.og_url = Some(content.trim().to_owned()),
                "robots" => {
                    if forbids_indexing(content) {
                        self.is_noindex_embedded =
                            is_in_content && (self.is_noindex_embedded || !self.noindex);
                        self.noindex = true;
                    }
                    let noai = Refusal::of(content).filter(|refusal| *refusal == Refusal::Noai);
                    self.refusals
                        .extend(noai.map(|noai| ("robots".to_owned(), noai)));
                }
                "refresh" if self.refresh.is_none() && attribute == "http-equiv" => {
                    self.refresh = Refresh::parse(
                        content,
                        meta.ancestors().any(|node| node.is(Tag::Noscript)),
                    );
                }
                "content-language" => self.language = Some(content.trim().to_owned()),
                "article:published_time"
                | "datepublished"
                | "date"
                | "dc.date"
                | "dcterms.date"
                | "dcterms.created"
                | "dc.date.issued"
                | "og:published_time"
                | "og:article:published_time"
                | "pubdate" => {
                    self.published = self.published.or_else(|| Date::find_readings(content));
                }
                agent if attribute == "name" => {
                    (self.refusals).extend(Refusal::of(content).map(|it| (agent.to_owned(), it)))
                }
                _ => {}
            }
        }
    }

    fn read_other_form(&mut self, link: Node<'_>) {
        let is_alternate = link.attr_has("rel", "alternate") && !link.attr_has("rel", "stylesheet");
        if link.attr_has("rel", "amphtml") || (is_alternate && link.attr("media").is_some()) {
            self.twins.extend(href(link));
        } else if is_alternate && link.attr("hreflang").is_some() {
            self.translations.extend(href(link));
        } else if is_alternate && matches!(link.attr("type"), Some("text/markdown" | "text/plain"))
        {
            self.markdown = href(link);
        }
    }
}

impl Refusal {
    /// The greater of those in a list of directives.
    pub fn of(content: &str) -> Option<Self> {
        let mut words = content.split([',', ';', ' ']);
        (words
            .any(|word| word.trim().eq_ignore_ascii_case("noai"))
            .then_some(Self::Noai))
        .or(forbids_indexing(content).then_some(Self::Noindex))
    }
}

/// Whether an item of microdata is one of several in a list, and so about another page.
fn is_card(item: Node<'_>) -> bool {
    let mut others = item.earlier_siblings().chain(item.later_siblings()).take(8);
    item.is(Tag::Li)
        || others.any(|other| {
            other
                .attr("itemtype")
                .is_some_and(|it| Some(it) == item.attr("itemtype"))
        })
}

/// Open Graph values, which stand in where the page has no plain ones.
#[derive(Default)]
struct Social<'a> {
    title: &'a str,
    description: &'a str,
}

impl Refresh {
    /// Reads `5; url='/a'`, where all but the number and the address is optional.
    fn parse(content: &str, in_noscript: bool) -> Option<Self> {
        const PROMPT_SECONDS: f32 = 30.0;
        let rest = content
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let delay = content[..content.len() - rest.len()].trim();
        // Browsers ignore a refresh that does not begin with a number on its own.
        if delay.is_empty() || !rest.starts_with([' ', '\t', '\n', ';', ',']) {
            return None;
        }
        let delay = delay.parse().unwrap_or(0.0);
        let rest = rest.trim_start_matches([' ', '\t', '\n', ';', ',']);
        let after_key = rest
            .get(..3)
            .filter(|key| key.eq_ignore_ascii_case("url"))
            .map(|_| &rest[3..]);
        let url = after_key
            .and_then(|rest| rest.trim_start().strip_prefix('='))
            .unwrap_or(rest);
        let url = url.trim().trim_matches(['\'', '"']);
        (!url.is_empty()).then(|| Self {
            url: url.to_owned(),
            is_certain: delay < PROMPT_SECONDS && !in_noscript,
        })
    }
}

fn line_within(text: &str, most: usize) -> String {
    first_chars(&one_line(text), most).trim_end().to_owned()
}

fn href(node: Node<'_>) -> Option<String> {
    node.attr("href")
        .map(str::trim)
        .filter(|href| !href.is_empty())
        .map(str::to_owned)
}

/// `none` counts only on its own: `max-image-preview: none` forbids something else.
fn forbids_indexing(content: &str) -> bool {
    content.split([',', ';']).any(|directive| {
        directive.trim().eq_ignore_ascii_case("none")
            || directive
                .split_whitespace()
                .any(|word| word.eq_ignore_ascii_case("noindex"))
    })
}

/// A search for the key is enough, and works on the broken JSON that templates often write.
fn published_in_json(json: &str) -> Option<Readings> {
    let (_, after) = json.split_once("\"datePublished\"")?;
    let value = after.trim_start_matches([' ', '\n', '\t', ':', '"']);
    Date::find_readings(value.split(['"', '\n']).next()?)
}

/// Templates often escape a summary twice. Only dashes and quotes are mended, as an author who
/// writes `&lt;` means that.
fn with_typography(text: &str) -> String {
    const TYPOGRAPHY: [&str; 7] = [
        "&mdash;", "&ndash;", "&lsquo;", "&rsquo;", "&ldquo;", "&rdquo;", "&hellip;",
    ];
    let found = TYPOGRAPHY.iter().filter(|entity| text.contains(*entity));
    found.fold(text.to_owned(), |text, entity| {
        text.replace(entity, &htmlize::unescape(*entity))
    })
}
