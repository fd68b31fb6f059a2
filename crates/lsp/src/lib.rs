//! The language server. It turns an editor's messages into questions for a
//! [`driver::analysis::Analysis`], and knows no types.
//!
//! One thread reads messages, and answers what needs no work: a cancellation, or a malformed message.
//! Another handles the rest in order. Edits are only noted, and analysed when a request or a pause comes.

mod capabilities;
mod documents;
mod features;
mod lines;
mod reports;
mod server;
mod transport;
mod uris;
mod view;
mod workspace;

use std::process::ExitCode;

/// Serves on standard input and output, until the editor says `exit` or goes away.
pub fn serve() -> Result<ExitCode, String> {
    let threads =
        driver::compiler_threads().map_err(|it| format!("cannot start a thread: {it}"))?;
    let (outbox, inbox) = transport::open(std::io::stdin(), std::io::stdout());
    let is_orderly = threads.install(move || server::run(outbox, &inbox));
    Ok(if is_orderly { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
