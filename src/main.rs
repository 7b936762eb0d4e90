//! The `llmsgen` command: a thin layer over the library.

mod cli;
#[cfg(feature = "preview")]
mod preview;

/// Parsing makes many small allocations on every thread, which this serves faster than libc does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
