//! Bounds the large pages that are open at once, so that memory does not grow with the threads.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::util::sync::locked;

/// A tree takes about five times its page's bytes. Smaller pages than this never wait.
pub const LARGE_BYTES: usize = 128 * 1024;
const OPEN_BYTES: usize = 4 * 1024 * 1024;
/// So many may be open however large they are, to keep two cores busy.
const LEAST_OPEN: usize = 2;

/// The sizes of the large pages that are open.
static OPEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());
static CLOSED: Condvar = Condvar::new();

/// Leave to hold one page's tree. A thread must not ask for another while it has one.
pub struct Permit(Option<usize>);

impl Permit {
    pub fn wait_for(bytes: usize) -> Self {
        if bytes < LARGE_BYTES {
            return Self(None);
        }
        let is_full = |open: &mut Vec<usize>| {
            open.len() >= LEAST_OPEN && open.iter().sum::<usize>() + bytes > OPEN_BYTES
        };
        let open = CLOSED.wait_while(locked(&OPEN), is_full);
        open.unwrap_or_else(PoisonError::into_inner).push(bytes);
        Self(Some(bytes))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if let Some(bytes) = self.0 {
            let mut open = locked(&OPEN);
            let own = open.iter().position(|&other| other == bytes);
            own.map(|at| open.swap_remove(at));
            CLOSED.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_than_two_huge_pages_are_open_at_once() {
        let count = Mutex::new((0, 0));
        let open_one = || {
            let _permit = Permit::wait_for(OPEN_BYTES);
            let mut now = locked(&count);
            *now = (now.0 + 1, now.1.max(now.0 + 1));
            drop(now);
            std::thread::yield_now();
            // A small page never waits.
            drop(Permit::wait_for(LARGE_BYTES - 1));
            locked(&count).0 -= 1;
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..20).for_each(|_| open_one()));
            }
        });
        assert!((1..=LEAST_OPEN).contains(&locked(&count).1));
    }
}
