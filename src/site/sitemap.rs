//! The page URLs in a site's sitemaps, read from its folder.

#[cfg(test)]
mod tests;
mod xml;

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use percent_encoding::percent_decode_str;

use crate::html::charset;
use crate::util::limits::SITEMAP_BYTES;

const USUAL_NAMES: [&str; 3] = ["sitemap.xml", "sitemap_index.xml", "sitemap-index.xml"];

/// All of a site's sitemaps together.
#[derive(Debug, Default)]
pub struct Sitemap {
    /// As written, in order, each once.
    pub urls: Vec<String>,
    /// Why `urls` may be incomplete.
    pub problems: Vec<String>,
}

/// Reads the sitemaps with the usual names, those that robots.txt names, the files `inner`, and
/// their parts.
pub fn read(root: &Path, named_by_robots: &[String], inner: &[String]) -> Sitemap {
    let mut reader = SitemapQueue {
        root: root.canonicalize().unwrap_or_else(|_| root.to_owned()),
        ..SitemapQueue::default()
    };
    for name in USUAL_NAMES {
        if !reader.enqueue(name) {
            reader.enqueue(&format!("{name}.gz"));
        }
    }
    reader.follow(named_by_robots, "robots.txt");
    for name in inner {
        reader.enqueue(name);
    }
    while let Some((name, path)) = reader.queue.pop_front() {
        reader.read_file(&name, &path);
    }
    let mut sitemap = reader.sitemap;
    let mut seen = foldhash::HashSet::default();
    sitemap.urls.retain(|url| seen.insert(url.clone()));
    sitemap
}

#[derive(Default)]
struct SitemapQueue {
    root: PathBuf,
    queue: VecDeque<(String, PathBuf)>,
    queued: BTreeSet<PathBuf>,
    sitemap: Sitemap,
}

/// The file that a URL names.
struct Part {
    name: String,
    /// How many leading segments of the URL's path were taken for the base's.
    base_segments: usize,
}

impl SitemapQueue {
    fn read_file(&mut self, name: &str, path: &Path) {
        let bytes = match read_plain(path) {
            Ok(bytes) if bytes.len() <= SITEMAP_BYTES => bytes,
            Ok(_) => {
                let limit = SITEMAP_BYTES >> 20;
                return self.report(format!(
                    "{name} is past the sitemap size limit of {limit} MiB"
                ));
            }
            Err(error) => return self.report(format!("{name} cannot be read: {error}")),
        };
        let text = charset::decode(&bytes).text;
        if text.trim_start().starts_with("http") {
            // The protocol's other form: one URL to a line.
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            self.sitemap.urls.extend(lines.map(str::to_owned));
        } else {
            let mut entries = xml::Locations::default();
            if let Err(damage) = entries.read(&text) {
                self.report(format!("{name} is damaged: {damage}"));
            }
            self.sitemap.urls.append(&mut entries.pages);
            self.follow(&entries.sitemaps, name);
        }
    }

    fn follow(&mut self, urls: &[String], named_in: &str) {
        let parts: Vec<_> = urls
            .iter()
            .map(|url| self.find_part(url, named_in))
            .collect();
        // One file's URLs share a base. Without this, a lost `fr/sitemap.xml` would pass for the
        // `sitemap.xml` in the root.
        let base_segments = parts.iter().flatten().map(|part| part.base_segments).min();
        for (url, part) in urls.iter().zip(parts) {
            match part.filter(|part| Some(part.base_segments) == base_segments) {
                Some(part) => _ = self.enqueue(&part.name),
                None => self.report(format!(
                    "{named_in} names {url}, which is not in the folder"
                )),
            }
        }
    }

    /// The longest tail of the URL's path that is a file, or has a twin with or without `.gz`.
    fn find_part(&self, url: &str, named_in: &str) -> Option<Part> {
        let url = url::Url::parse("http://base.invalid/")
            .ok()?
            .join(url)
            .ok()?;
        let path = percent_decode_str(url.path()).decode_utf8().ok()?;
        let path = path.strip_suffix(".gz").unwrap_or(&path);
        let tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
        tails.enumerate().find_map(|(base_segments, tail)| {
            let name = [tail.to_owned(), format!("{tail}.gz")]
                .into_iter()
                .find(|name| self.locate(name).is_some())?;
            (base_segments == 0 || name != named_in).then_some(Part {
                name,
                base_segments,
            })
        })
    }

    /// Whether the file is there. Each is queued once, so indexes cannot loop.
    fn enqueue(&mut self, name: &str) -> bool {
        let Some(path) = self.locate(name) else {
            return false;
        };
        if self.queued.insert(path.clone()) {
            self.queue.push_back((name.to_owned(), path));
        }
        true
    }

    /// The real path, if it is a regular file inside the site's folder.
    fn locate(&self, name: &str) -> Option<PathBuf> {
        let path = self.root.join(name).canonicalize().ok()?;
        (path.starts_with(&self.root) && path.is_file()).then_some(path)
    }

    fn report(&mut self, problem: String) {
        if self.sitemap.problems.last() != Some(&problem) {
            self.sitemap.problems.push(problem);
        }
    }
}

/// A file's bytes, unpacked if it is gzipped, to one past the limit.
fn read_plain(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = super::load::read_start(path, SITEMAP_BYTES + 1)?;
    if !bytes.starts_with(b"\x1F\x8B") {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    MultiGzDecoder::new(&bytes[..])
        .take(SITEMAP_BYTES as u64 + 1)
        .read_to_end(&mut plain)?;
    Ok(plain)
}
