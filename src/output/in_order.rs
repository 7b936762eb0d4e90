//! Parallel work whose results are needed in order, with few of them held at a time.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::error::Result;
use crate::sync::locked;

const MOST_WAITING: usize = 64;

/// Runs `make` on every item on all threads, and hands the results to `take` in the items' order.
/// Stops at the first error.
pub fn in_order<I: Sync, T: Send>(
    items: &[I],
    make: impl Fn(&I) -> Result<T> + Sync,
    take: impl FnMut(&I, T) -> Result<()> + Send,
) -> Result<()> {
    let next_to_make = AtomicUsize::new(0);
    let has_failed = AtomicBool::new(false);
    let waiting = Mutex::new(BTreeMap::new());
    let taker = Mutex::new(Taker {
        next: 0,
        take,
        result: Ok(()),
    });
    let drain = |taker: &mut Taker<_>| {
        let ready = |position: usize| locked(&waiting).remove(&position);
        taker.drain(items, ready);
        has_failed.store(taker.result.is_err(), Ordering::Relaxed);
    };
    rayon::broadcast(|_| {
        while !has_failed.load(Ordering::Relaxed) {
            let position = next_to_make.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(position) else {
                return;
            };
            let made = make(item);
            let backlog = {
                let mut waiting = locked(&waiting);
                waiting.insert(position, made);
                waiting.len()
            };
            // While another thread is taking, this one goes on making, up to a point.
            match taker.try_lock() {
                Ok(mut taker) => drain(&mut taker),
                Err(_) if backlog > MOST_WAITING => drain(&mut locked(&taker)),
                Err(_) => {}
            }
        }
    });
    let mut taker = taker.into_inner().unwrap_or_else(PoisonError::into_inner);
    drain(&mut taker);
    taker.result
}

struct Taker<F> {
    next: usize,
    take: F,
    result: Result<()>,
}

impl<F> Taker<F> {
    /// Takes results for as long as the next in order is `ready`.
    fn drain<I, T>(&mut self, items: &[I], ready: impl Fn(usize) -> Option<Result<T>>)
    where
        F: FnMut(&I, T) -> Result<()>,
    {
        while self.result.is_ok()
            && let Some(made) = ready(self.next)
        {
            self.result = made.and_then(|made| (self.take)(&items[self.next], made));
            self.next += 1;
        }
    }
}
