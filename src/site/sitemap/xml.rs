//! The `<loc>`s of one sitemap or sitemap index.

use quick_xml::Reader;
use quick_xml::events::Event;

/// The depth of a `<loc>` in `<urlset><url>`. Those of images and videos lie deeper.
const LOC_DEPTH: usize = 3;

#[derive(Default)]
pub struct Locations {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
}

impl Locations {
    /// Adds the document's entries. At damage it says what is wrong, and keeps those before it.
    pub fn read(&mut self, xml: &str) -> Result<(), String> {
        let mut reader = Reader::from_str(xml);
        // Templates often forget to escape a URL.
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        let mut depth = 0_usize;
        let mut is_index = None;
        let mut loc_name = String::new();
        // With its entities, which are decoded once it is whole.
        let mut loc: Option<String> = None;
        loop {
            match (
                reader.read_event().map_err(|error| error.to_string())?,
                &mut loc,
            ) {
                (Event::Start(tag), _) => {
                    depth += 1;
                    let name = tag.name().into_inner();
                    if depth == 1 {
                        let local_name = tag.local_name().into_inner();
                        is_index = Some(match local_name {
                            "urlset" => false,
                            "sitemapindex" => true,
                            // A feed may serve as a sitemap, but has only the newest pages, so it vouches for none.
                            "rss" | "feed" | "RDF" => return Ok(()),
                            _ => return Err(format!("it opens with <{name}>, not <urlset>")),
                        });
                        loc_name = name.replace(local_name, "loc");
                    } else if depth == LOC_DEPTH && name == loc_name {
                        loc = Some(String::new());
                    }
                }
                (Event::End(_), _) => {
                    depth = depth.saturating_sub(1);
                    if let Some(loc) = loc.take().filter(|loc| !loc.trim().is_empty()) {
                        let list = if is_index == Some(true) {
                            &mut self.sitemaps
                        } else {
                            &mut self.pages
                        };
                        list.push(htmlize::unescape_attribute(loc.trim()).into_owned());
                    }
                }
                (Event::Text(text), Some(loc)) => loc.push_str(&text.into_inner()),
                (Event::CData(text), Some(loc)) => {
                    loc.push_str(&text.into_inner().replace('&', "&amp;"))
                }
                (Event::GeneralRef(name), Some(loc)) => loc.extend(["&", &name.into_inner(), ";"]),
                (Event::Eof, _) if is_index.is_none() => return Err("it has no <urlset>".into()),
                (Event::Eof, _) if depth > 0 => return Err("it is cut short".into()),
                (Event::Eof, _) => return Ok(()),
                _ => {}
            }
        }
    }
}
