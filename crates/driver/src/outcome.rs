//! How a job has ended. It refers to nothing, so it can be sent to another process.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use source::{Diagnostic, Sources};

use crate::reachability::INTERNAL_ERROR;
use crate::{Fault, MessageFormat};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// In the order of their places.
    pub messages: Vec<String>,
    pub error_count: usize,
    /// Whether the compiler itself failed, rather than refusing the program.
    pub has_internal_error: bool,
    /// A program or the units that were asked for are built.
    pub is_built: bool,
    /// The file that was written. A unit gives none.
    pub output: Option<PathBuf>,
    pub is_library: bool,
    /// Each phase that ran, and its time.
    pub timings: Vec<(String, Duration)>,
    /// The files and folders that were read, if the job asks for them.
    pub inputs: Vec<PathBuf>,
    /// From then on, a change to a file may be the work of the project's commands after the build.
    pub commands_start: Option<std::time::SystemTime>,
}

impl Outcome {
    /// That of a job that could not even be described.
    pub fn refused(fault: Fault, format: MessageFormat) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.add_fault(fault, format);
        outcome
    }

    pub(crate) fn add_fault(&mut self, fault: Fault, format: MessageFormat) {
        let sources = Sources::new();
        self.add(&fault.into_diagnostic(&sources), &sources, format);
    }

    pub(crate) fn add(
        &mut self,
        diagnostic: &Diagnostic,
        sources: &Sources,
        format: MessageFormat,
    ) {
        self.messages.push(format.render(diagnostic, sources));
        self.error_count += usize::from(diagnostic.is_error());
        self.has_internal_error |= diagnostic.message.starts_with(INTERNAL_ERROR);
    }
}
