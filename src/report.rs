//! Tells the user how a compilation went. A closed pipe is no reason to fail.

use std::io::{IsTerminal, Write, stderr, stdout};

use driver::{Fault, MessageFormat, Outcome};

use crate::arguments::{Format, Options};

pub const ERROR_STATUS: u8 = 1;
pub const INTERNAL_ERROR_STATUS: u8 = 70;

pub fn print(text: &str) {
    _ = writeln!(stdout(), "{text}");
}

/// An error that comes before any source is read.
pub fn refusal(message: &str) {
    _ = writeln!(stderr(), "error: {message}");
}

pub fn format(options: &Options) -> MessageFormat {
    let is_colored = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    match options.message_format {
        Format::Human => MessageFormat::Human { is_colored },
        Format::Fpc => MessageFormat::Fpc,
        Format::Json => MessageFormat::Json,
    }
}

/// Prints why a job could not be described, and gives the exit status.
pub fn fault(fault: Fault, options: &Options, is_stdout_free: bool) -> u8 {
    outcome(&Outcome::refused(fault, format(options)), options, is_stdout_free);
    ERROR_STATUS
}

/// Prints the messages. Those for other tools go to standard output, unless that is reserved for
/// a program that is about to run. Gives the exit status of a failure.
pub fn outcome(outcome: &Outcome, options: &Options, is_stdout_free: bool) -> Option<u8> {
    let is_for_tools = options.message_format != Format::Human && is_stdout_free;
    let mut stream: Box<dyn Write> =
        if is_for_tools { Box::new(stdout()) } else { Box::new(stderr()) };
    for message in &outcome.messages {
        _ = writeln!(stream, "{message}");
    }
    let errors = outcome.error_count;
    if errors > 0 && options.message_format == Format::Fpc {
        _ = writeln!(stream, "Fatal: There were {errors} errors compiling module, stopping");
    }
    for (phase, time) in outcome.timings.iter().filter(|_| options.timings) {
        _ = writeln!(stderr(), "{:8.1} ms  {phase}", time.as_secs_f64() * 1e3);
    }
    (errors > 0).then_some(if outcome.has_internal_error {
        INTERNAL_ERROR_STATUS
    } else {
        ERROR_STATUS
    })
}
