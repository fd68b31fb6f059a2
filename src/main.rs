//! The command line.

mod arguments;
mod commands;
mod report;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    arguments::read().and_then(commands::execute).unwrap_or_else(|message| {
        report::usage_error(&message);
        ExitCode::from(report::USAGE_STATUS)
    })
}
