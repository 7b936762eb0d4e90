//! The command's allocator, which is quicker than the system's with the many small blocks that pass
//! between threads.

use llmsgen::{Config, Progress};

/// With more threads than this, the memory that they have freed is a third of a large site's peak.
const FEW_THREADS: usize = 4;
/// A smaller site's peak is too low to be worth the time.
const MANY_PAGES: usize = 20_000;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// On a large site, has freed memory go back to the system at once, and not a second later.
pub fn adapt(config: &Config, progress: Progress) {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = || config.threads.filter(|&it| it > 0).unwrap_or_else(cores);
    if progress.done == 1 && progress.total > MANY_PAGES && threads() > FEW_THREADS {
        #[cfg(feature = "mimalloc")]
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    }
}
