//! Parallel work on pages whose results are needed in order, with few of them held at a time.

use rayon::prelude::*;

use crate::diagnostics::error::Result;
use crate::extract::PageId;
use crate::site::Site;

/// About how much text a batch has. Two batches are held at a time.
const BATCH_CHARS: usize = 4 << 20;
/// What a page holds besides its text.
const PAGE_CHARS: usize = 256;

/// Runs `make` on every page on all threads. `take` gets the results in order, those of one batch
/// while the next is being made. Stops at its first error.
pub fn in_batches<T: Send>(
    site: &Site,
    mut pages: &[PageId],
    make: impl Fn(PageId) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let mut made: Vec<T> = Vec::new();
    while !(pages.is_empty() && made.is_empty()) {
        let mut chars = 0;
        let has_room = |page: &&PageId| {
            let has_room = chars < BATCH_CHARS;
            chars += site.pages[**page].facts.text_chars as usize + PAGE_CHARS;
            has_room
        };
        let (batch, rest) = pages.split_at(pages.iter().take_while(has_room).count());
        let make_next = || {
            batch
                .par_iter()
                .with_max_len(16)
                .map(|&page| make(page))
                .collect()
        };
        let (taken, next) = rayon::join(|| made.into_iter().try_for_each(&mut take), make_next);
        taken?;
        (made, pages) = (next, rest);
    }
    Ok(())
}
