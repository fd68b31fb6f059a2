//! The command line.

mod arguments;
mod commands;
mod inputs;
mod junit;
mod new_project;
mod report;
mod request;
mod status_line;
mod test_program;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    request::read().and_then(commands::execute).unwrap_or_else(|message| {
        report::refusal(&message);
        ExitCode::from(report::ERROR_STATUS)
    })
}
