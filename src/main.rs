//! The `llmsgen` command: a thin layer over the library.

mod cli;
#[cfg(feature = "preview")]
mod preview;

/// Quicker than the system's with the many small blocks that pass between threads.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
