//! Cloudflare Pages makes a `Link` header of a page's `preload`, `modulepreload` and `preconnect`
//! links, and sends it as Early Hints, unless `_headers` gives the page any `Link`.

use memchr::memmem;
use rayon::prelude::*;

use super::Layout;
use crate::site::read_start;
use crate::util::limits;

/// Whether any page may have such a link.
pub fn are_used(layout: &Layout) -> bool {
    let has_any =
        |file: &String| read_start(&layout.dir.join(file), limits::PAGE_BYTES).is_ok_and(has_hint);
    layout.pages.par_iter().any(has_any)
}

/// Matches more than Cloudflare does, which costs only a header of ours.
fn has_hint(mut page: Vec<u8>) -> bool {
    page.make_ascii_lowercase();
    let mut links = page
        .split(|&byte| byte == b'<')
        .filter(|tag| tag.starts_with(b"link"));
    links.any(|link| {
        ["preload", "preconnect"]
            .iter()
            .any(|word| memmem::find(link, word.as_bytes()).is_some())
    })
}
