//! Parallel work whose results are needed in order, with few of them held at a time.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::error::Result;

/// Runs `make` on every item on all threads, and hands the results to `take` in the items' order.
/// Stops at the first error.
pub fn in_order<I: Sync, T: Send>(
    items: &[I],
    make: impl Fn(&I) -> Result<T> + Sync,
    take: impl FnMut(&I, T) -> Result<()> + Send,
) -> Result<()> {
    let next_to_make = AtomicUsize::new(0);
    let queue = Mutex::new(Queue {
        waiting: BTreeMap::new(),
        next: 0,
        take,
        result: Ok(()),
    });
    rayon::broadcast(|_| {
        loop {
            let position = next_to_make.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(position) else {
                return;
            };
            let made = make(item);
            let queue = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.waiting.insert(position, made);
            while let Some(made) = queue
                .waiting
                .remove(&queue.next)
                .filter(|_| queue.result.is_ok())
            {
                queue.result = made.and_then(|made| (queue.take)(&items[queue.next], made));
                queue.next += 1;
            }
            if queue.result.is_err() {
                return;
            }
        }
    });
    queue
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .result
}

struct Queue<T, F> {
    waiting: BTreeMap<usize, Result<T>>,
    next: usize,
    take: F,
    result: Result<()>,
}
