//! The parser's two steps.

use source::{Diagnostic, FileId, Names, Sources, Span};

use crate::{Host, ModuleSettings, Options};

/// Parses one module in two steps, so that units can use each other.
pub struct Parser<'a> {
    _names: &'a Names,
    settings: ModuleSettings,
}

impl<'a> Parser<'a> {
    pub fn new(names: &'a Names, _: &'a Sources, _: FileId, _: &Options) -> Self {
        Parser { _names: names, settings: ModuleSettings::default() }
    }

    /// Parses the header and, in a unit, the interface section.
    pub fn parse_interface(&mut self, host: &mut dyn Host) {
        host.report(Diagnostic::error(Span::NONE, "the grammar is not written yet"));
    }

    /// Parses the rest.
    pub fn parse_implementation(&mut self, _: &mut dyn Host) {}

    pub fn settings(&self) -> &ModuleSettings {
        &self.settings
    }
}
