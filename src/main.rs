//! The `llmsgen` command: a thin layer over the library.

mod allocator;
mod cli;
#[cfg(feature = "preview")]
mod preview;

fn main() -> std::process::ExitCode {
    cli::run()
}
