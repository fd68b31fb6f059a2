//! Every warning, with the number and name by which `{$warn}` and `-vm` control it.

use source::Severity::{self, Hint, Note, Warning as Warn};
use source::{Diagnostic, Span};

use crate::{Switch, Switches};

struct Row {
    warning: Warning,
    number: u32,
    severity: Severity,
    /// Several rows may share one.
    name: Option<&'static str>,
}

macro_rules! warnings {
    (@name) => { None };
    (@name $name:literal) => { Some($name) };
    ($($(#[$doc:meta])* $number:literal $severity:ident $warning:ident $($name:literal)?,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Warning { $($(#[$doc])* $warning),* }

        const ROWS: &[Row] = &[$(Row {
            warning: Warning::$warning,
            number: $number,
            severity: $severity,
            name: warnings!(@name $($name)?),
        }),*];
    };
}

// The numbers and severities are fpc's, and the names Delphi's.
warnings! {
    2009 Warn UnknownMode,
    2010 Warn LateMode,
    2024 Warn UserWarning,
    2025 Note UserNote,
    2026 Hint UserHint,
    2042 Warn UnknownDirective,
    2057 Warn MacrosOff,
    2084 Warn Framework,
    2087 Warn UnknownWarning,
    3031 Note EnumerationOrder,
    /// `New` or `Dispose` of an object with a VMT, without its constructor or destructor.
    3042 Warn BareAllocation,
    3057 Warn HiddenMethod "hidden_virtual",
    3094 Warn UnknownConvention,
    3100 Warn NoConstructor,
    3141 Warn TruncatedConstant,
    3175 Warn SkippedFields,
    3177 Warn MissingFields,
    /// `Hi` and `Lo` give a byte in Borland's compilers, and half of the value here.
    4022 Warn WideHalf,
    4040 Warn UnrelatedClasses,
    4043 Warn TruncatedLiteral,
    4044 Warn AlwaysFalse "comparison_false",
    4045 Warn AlwaysTrue "comparison_true",
    4046 Warn AbstractMethod "constructing_abstract",
    4056 Warn PointerSize,
    4066 Warn PointerStep,
    4090 Warn ZeroAsNil "zero_nil_compat",
    4104 Warn ImplicitWidening "implicit_string_cast",
    4105 Warn ImplicitNarrowing "implicit_string_cast_loss",
    4106 Warn ExplicitWidening "explicit_string_cast",
    4107 Warn ExplicitNarrowing "explicit_string_cast_loss",
    4108 Warn NarrowedCharacter "cvt_narrowing_string_lost",
    4110 Warn ConstantRange "bounds_error",
    4122 Warn AbstractClass "constructing_abstract",
    4125 Warn EmptyRange,
    5025 Note UnusedVariable,
    /// A variable that is assigned but never read.
    5027 Note UnreadVariable,
    5033 Warn ResultNotSet "no_retval",
    5036 Warn UnsetLocal,
    5037 Warn UnsetVariable,
    5043 Warn Deprecated "symbol_deprecated",
    5044 Warn Platform "symbol_platform",
    5055 Warn Unimplemented "symbol_unimplemented",
    5059 Warn UnsetResult,
    /// A global variable that is read but never assigned.
    5061 Warn UnassignedVariable,
    5063 Warn Experimental "symbol_experimental",
    5065 Warn Library "symbol_library",
    5066 Warn DeprecatedWithReason "symbol_deprecated",
    5074 Warn DeprecatedUnit "unit_deprecated",
    5075 Warn DeprecatedUnitWithReason "unit_deprecated",
    5076 Warn PlatformUnit "unit_platform",
    5077 Warn LibraryUnit "unit_library",
    5078 Warn UnimplementedUnit "unit_unimplemented",
    5079 Warn ExperimentalUnit "unit_experimental",
    5089 Warn UnsetManagedLocal,
    5090 Warn UnsetManagedVariable,
    5093 Warn UnsetManagedResult,
    5095 Warn HiddenField,
    6018 Warn Unreachable,
    6060 Warn IncompleteCase,
    7098 Warn OperandAsLong,
    7101 Warn OperandAsByte,
    7141 Warn IdleSegment,
    /// A mistake that fpc does not notice.
    90001 Warn Overlooked "overlooked",
    90002 Warn DuplicateResource "duplicate_resource",
    90003 Warn NewerGlibc "newer_glibc",
}

/// The numbers from here on are wager's own.
const FIRST_OWN_NUMBER: u32 = 90001;

const OFF_BY_DEFAULT: [Warning; 3] =
    [Warning::IncompleteCase, Warning::ExplicitWidening, Warning::ExplicitNarrowing];

/// The names of warnings that only fpc gives.
const IDLE_NAMES: [&str; 2] = ["implicit_variants", "intf_raise_visibility"];

impl Warning {
    pub fn all() -> impl Iterator<Item = Warning> {
        ROWS.iter().map(|row| row.warning)
    }

    pub fn numbered(number: u32) -> Option<Warning> {
        Warning::all().find(|warning| warning.number() == number)
    }

    /// Those that a word in `{$warn}` stands for; `None` if it is neither a number nor a known name.
    pub fn called(word: &str) -> Option<Vec<Warning>> {
        if let Ok(number) = word.parse() {
            return Some(Vec::from_iter(Warning::numbered(number)));
        }
        let is_word = |name: &str| name.eq_ignore_ascii_case(word);
        let named = Vec::from_iter(Warning::all().filter(|it| it.name().is_some_and(is_word)));
        (!named.is_empty() || IDLE_NAMES.into_iter().any(is_word)).then_some(named)
    }

    pub fn number(self) -> u32 {
        self.row().number
    }

    pub fn name(self) -> Option<&'static str> {
        self.row().name
    }

    /// Whether fpc lacks it. Such a warning must not stop a build that fpc lets through.
    pub fn is_own(self) -> bool {
        self.number() >= FIRST_OWN_NUMBER
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum WarningState {
    Default,
    Off,
    On,
    Error,
}

/// The state of every [`Warning`], in two bits each, because every token carries them.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, Hash, Debug, serde::Serialize, serde::Deserialize,
)]
pub struct WarningStates([u8; ROWS.len().div_ceil(4)]);

impl WarningStates {
    pub fn set(&mut self, warning: Warning, state: WarningState) {
        let (byte, shift) = Self::position(warning);
        self.0[byte] = self.0[byte] & !(3 << shift) | (state as u8) << shift;
    }

    fn get(self, warning: Warning) -> WarningState {
        use WarningState::*;
        let (byte, shift) = Self::position(warning);
        [Default, Off, On, Error][usize::from(self.0[byte] >> shift & 3)]
    }

    fn position(warning: Warning) -> (usize, usize) {
        (warning as usize / 4, warning as usize % 4 * 2)
    }
}

impl Switches {
    /// How to report a warning here, or `None` to keep silent.
    pub fn severity(self, warning: Warning) -> Option<Severity> {
        match (self.warnings.get(warning), warning.row().severity) {
            (WarningState::Error, _) => Some(Severity::Error),
            (WarningState::Off, _) => None,
            (WarningState::Default, _) if OFF_BY_DEFAULT.contains(&warning) => None,
            (_, Warn) if self.has(Switch::NO_WARNINGS) => None,
            (_, Note) if self.has(Switch::NO_NOTES) => None,
            (_, severity) => Some(severity),
        }
    }

    /// The warning as a diagnostic, unless it is off here.
    pub fn warning(
        self,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) -> Option<Diagnostic> {
        Some(Diagnostic::numbered(self.severity(warning)?, warning.number(), span, message))
    }

    /// For one that is off unless a directive asks for it.
    pub fn turn_on_by_default(&mut self, warning: Warning) {
        if self.warnings.get(warning) == WarningState::Default {
            self.warnings.set(warning, WarningState::On);
        }
    }

    /// Whether this very warning is off, whatever its class is.
    pub fn is_off(self, warning: Warning) -> bool {
        self.warnings.get(warning) == WarningState::Off
    }

    /// The only hints are those that `{$hint}` gives.
    pub fn set_class(&mut self, class: Severity, is_on: bool) {
        match class {
            Warn => self.flags.set(Switch::NO_WARNINGS, !is_on),
            Note => self.flags.set(Switch::NO_NOTES, !is_on),
            Hint if is_on => self.warnings.set(Warning::UserHint, WarningState::Default),
            Hint => self.warnings.set(Warning::UserHint, WarningState::Off),
            Severity::Error => {}
        }
    }

    pub fn without(mut self, warnings: &[Warning]) -> Switches {
        warnings.iter().for_each(|&warning| self.warnings.set(warning, WarningState::Off));
        self
    }
}
