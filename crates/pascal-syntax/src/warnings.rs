//! The warnings that `{$warn}` controls, and whether each is off, on or an error.

use source::Severity;

use crate::{Switch, Switches};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Warning {
    UnusedVariable,
    /// A variable that is assigned but never read.
    UnreadVariable,
    UninitializedVariable,
    /// A global variable that is read but never assigned.
    UnassignedVariable,
    ResultNotSet,
    Deprecated,
    Platform,
    Library,
    Experimental,
    Unimplemented,
    ConstructingAbstract,
    AbstractClass,
    HiddenMethod,
    ConstantRange,
    UnrelatedClasses,
    PointerSize,
    PointerStep,
    EnumerationOrder,
    MissingFields,
    Unreachable,
    EmptyRange,
    ZeroAsNil,
    OperandSize,
    /// A mistake that fpc does not notice.
    Overlooked,
    /// `{$warning}`
    UserWarning,
    /// `{$note}` and `{$hint}`
    UserNote,
    /// Any that has no name or number of its own.
    Other,
}

/// What `{$warn}` calls each: fpc's message numbers, and Delphi's names.
const NAMES: [(Warning, &[&str]); 26] = [
    (Warning::UnusedVariable, &["5025"]),
    (Warning::UnreadVariable, &["5027"]),
    (
        Warning::UninitializedVariable,
        &["5036", "5037", "5057", "5058", "5060", "5089", "5090", "5093", "5094"],
    ),
    (Warning::ResultNotSet, &["5033", "no_retval"]),
    (Warning::Deprecated, &["5043", "5066", "5074", "symbol_deprecated", "unit_deprecated"]),
    (Warning::Platform, &["5044", "5076", "symbol_platform", "unit_platform"]),
    (Warning::Library, &["5065", "5077", "symbol_library", "unit_library"]),
    (Warning::Experimental, &["5063", "5079", "symbol_experimental", "unit_experimental"]),
    (Warning::Unimplemented, &["5055", "5078", "symbol_unimplemented", "unit_unimplemented"]),
    (Warning::ConstructingAbstract, &["4046", "constructing_abstract"]),
    (Warning::AbstractClass, &["4122"]),
    (Warning::ConstantRange, &["4110", "3005", "bounds_error"]),
    (Warning::HiddenMethod, &["3057", "hidden_virtual"]),
    (Warning::UnrelatedClasses, &["4040"]),
    (Warning::PointerSize, &["4056"]),
    (Warning::PointerStep, &["4066"]),
    (Warning::EnumerationOrder, &["3031"]),
    (Warning::MissingFields, &["3177"]),
    (Warning::UnassignedVariable, &["5061"]),
    (Warning::Unreachable, &["6018"]),
    (Warning::EmptyRange, &["4125"]),
    (Warning::ZeroAsNil, &["4090", "zero_nil_compat"]),
    (Warning::OperandSize, &["7098", "7101"]),
    (Warning::Overlooked, &["overlooked"]),
    (Warning::UserWarning, &["2024"]),
    (Warning::UserNote, &["2025", "2026"]),
];

impl Warning {
    pub fn named(name: &str) -> Option<Warning> {
        let has_name = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        NAMES.iter().find(|row| has_name(row.1)).map(|row| row.0)
    }

    /// As in fpc, what cannot be a fault is a note, which `-Sew` lets pass.
    fn is_note(self) -> bool {
        matches!(
            self,
            Warning::UnusedVariable
                | Warning::UnreadVariable
                | Warning::UserNote
                | Warning::EnumerationOrder
        )
    }

    fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum WarningState {
    Off,
    On,
    Error,
}

/// The state of every [`Warning`]. All start on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub struct WarningStates {
    off: u32,
    errors: u32,
}

impl WarningStates {
    pub fn set(&mut self, warning: Warning, state: WarningState) {
        let bit_if = |wanted| if state == wanted { warning.bit() } else { 0 };
        self.off = self.off & !warning.bit() | bit_if(WarningState::Off);
        self.errors = self.errors & !warning.bit() | bit_if(WarningState::Error);
    }
}

impl Switches {
    /// How to report a warning here, or `None` to keep silent.
    pub fn severity(self, warning: Warning) -> Option<Severity> {
        let (muted_by, severity) = match warning.is_note() {
            true => (Switch::NO_NOTES, Severity::Note),
            false => (Switch::NO_WARNINGS, Severity::Warning),
        };
        if self.warnings.errors & warning.bit() != 0 {
            return Some(Severity::Error);
        }
        (self.warnings.off & warning.bit() == 0 && !self.has(muted_by)).then_some(severity)
    }
}
