//! The command line.

mod arguments;
mod commands;
mod inputs;
mod junit;
mod new_project;
mod report;
mod request;
mod running;
mod status_line;
mod test_program;
mod watching;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // The process is about to end, which frees what it holds far more quickly.
    let mut compiler = ManuallyDrop::new(driver::Compiler::default());
    request::read().and_then(|it| commands::execute(it, &mut compiler)).unwrap_or_else(|message| {
        report::refusal(&message);
        ExitCode::from(report::ERROR_STATUS)
    })
}
