//! From a program's IR to the file that the user asked for.

mod settings;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use ir::Item;
use source::{Diagnostic, Span};
use target::Target;

pub use settings::{Board, Emit, Settings};

/// Where the back end's time went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub generating: Duration,
    pub linking: Duration,
    pub partitions: usize,
    /// How many of the partitions came from the cache.
    pub cached: usize,
}

/// Compiles a whole program, whose items may come in any order, and replaces `output` atomically.
pub fn produce(_items: &[Item], _: &Settings, _output: &Path) -> Result<Report, Diagnostic> {
    Err(Diagnostic::error(Span::NONE, "code generation is not implemented"))
}

/// The command that runs an executable, under emulation if need be. Add the program's arguments.
pub fn launcher(_: &Target, executable: &Path) -> Result<Command, Diagnostic> {
    Ok(Command::new(executable))
}

/// The Debian packages that must still be installed to build and run for a target.
pub fn missing_packages(_: &Target) -> Vec<&'static str> {
    Vec::new()
}
