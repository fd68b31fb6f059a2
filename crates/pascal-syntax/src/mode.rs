//! Language modes, and the features that each turns on.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Fpc,
    ObjFpc,
    Delphi,
    DelphiUnicode,
    Tp,
    Iso,
    ExtendedPascal,
    MacPas,
}

const MODE_NAMES: [(&str, Mode); 9] = [
    ("fpc", Mode::Fpc),
    ("default", Mode::Fpc),
    ("objfpc", Mode::ObjFpc),
    ("delphi", Mode::Delphi),
    ("delphiunicode", Mode::DelphiUnicode),
    ("tp", Mode::Tp),
    ("iso", Mode::Iso),
    ("extendedpascal", Mode::ExtendedPascal),
    ("macpas", Mode::MacPas),
];

impl Mode {
    /// The mode that `{$mode NAME}` or `-MNAME` selects.
    pub fn named(name: &str) -> Option<Mode> {
        MODE_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|row| row.1)
    }

    pub fn is_delphi(self) -> bool {
        matches!(self, Mode::Delphi | Mode::DelphiUnicode)
    }

    /// Whether it is one of Free Pascal's own two modes.
    pub fn is_fpc(self) -> bool {
        matches!(self, Mode::Fpc | Mode::ObjFpc)
    }

    pub fn is_iso_like(self) -> bool {
        matches!(self, Mode::Iso | Mode::ExtendedPascal)
    }

    /// The features that the mode starts with.
    pub fn switches(self) -> ModeSwitches {
        use ModeSwitches as M;
        let modern = M::PCHARTOSTRING | M::INITFINAL | M::HINTDIRECTIVE | M::PROPERTIES;
        let objects = M::CLASS | M::OBJPAS | M::RESULT | M::OUT | M::DEFAULTPARAMETERS;
        let borland = M::CLASSICPROCVARS | M::DUPLICATELOCALS;
        let standard = M::NESTEDPROCVARS | M::NONLOCALGOTO | M::ISOUNARYMINUS;
        match self {
            Mode::Fpc => modern | M::ALLOWINLINE | M::NESTEDCOMMENTS | M::REPEATFORWARD | M::CVAR,
            Mode::ObjFpc => Mode::Fpc.switches() | objects | M::EXCEPTIONS | M::MULTILINESTRINGS,
            Mode::Delphi => {
                let pointers = M::POINTERTOPROCVAR | M::AUTODEREF;
                let types = M::ANSISTRINGS | M::ADVANCEDRECORDS | M::ARRAYOPERATORS;
                let classic = modern | objects | borland | pointers | types;
                let closures = M::ANONYMOUSFUNCTIONS | M::FUNCTIONREFERENCES;
                let literals = M::MULTILINESTRINGS | M::UNDERSCOREISSEPARATOR;
                let declarations = M::PREFIXEDATTRIBUTES | M::INLINEVARS | M::MANAGEDRECORDS;
                let expressions = M::STATEMENTEXPRESSIONS | M::NEGATEDOPERATORS | M::NAMEOF;
                let recent = closures | literals | declarations | expressions;
                classic | recent | M::ALLOWINLINE | M::EXCEPTIONS
            }
            Mode::DelphiUnicode => Mode::Delphi.switches() | M::SYSTEMCODEPAGE | M::UNICODESTRINGS,
            Mode::Tp => borland,
            Mode::Iso | Mode::ExtendedPascal => {
                borland | standard | M::ISOIO | M::ISOPROGRAMPARAS | M::ISOMOD
            }
            Mode::MacPas => standard | M::CVAR | M::MACPROCVARS | M::ALLOWINLINE,
        }
    }
}

bitflags! {
    /// The features of `{$modeswitch}`, each under the name that the directive takes.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
    pub struct ModeSwitches: u64 {
        const CLASS = 1 << 0;
        const OBJPAS = 1 << 1;
        const RESULT = 1 << 2;
        const PCHARTOSTRING = 1 << 3;
        const CVAR = 1 << 4;
        const NESTEDCOMMENTS = 1 << 5;
        const CLASSICPROCVARS = 1 << 6;
        const MACPROCVARS = 1 << 7;
        const REPEATFORWARD = 1 << 8;
        const POINTERTOPROCVAR = 1 << 9;
        const AUTODEREF = 1 << 10;
        const INITFINAL = 1 << 11;
        const ANSISTRINGS = 1 << 12;
        const OUT = 1 << 13;
        const DEFAULTPARAMETERS = 1 << 14;
        const HINTDIRECTIVE = 1 << 15;
        const DUPLICATELOCALS = 1 << 16;
        const PROPERTIES = 1 << 17;
        const ALLOWINLINE = 1 << 18;
        const EXCEPTIONS = 1 << 19;
        const NESTEDPROCVARS = 1 << 20;
        const NONLOCALGOTO = 1 << 21;
        const ADVANCEDRECORDS = 1 << 22;
        const ISOUNARYMINUS = 1 << 23;
        const SYSTEMCODEPAGE = 1 << 24;
        const FINALFIELDS = 1 << 25;
        /// `Char` is WideChar, and with long strings on, `string` is UnicodeString.
        const UNICODESTRINGS = 1 << 26;
        const TYPEHELPERS = 1 << 27;
        const ISOIO = 1 << 28;
        const ISOPROGRAMPARAS = 1 << 29;
        const ISOMOD = 1 << 30;
        const ARRAYOPERATORS = 1 << 31;
        const ANONYMOUSFUNCTIONS = 1 << 32;
        const FUNCTIONREFERENCES = 1 << 33;
        const PREFIXEDATTRIBUTES = 1 << 34;
        const IMPLICITFUNCTIONSPECIALIZATION = 1 << 35;
        const MULTIHELPERS = 1 << 36;
        const MULTILINESTRINGS = 1 << 37;
        const UNDERSCOREISSEPARATOR = 1 << 38;
        const ARRAYTODYNARRAY = 1 << 39;
        /// `var` and `const` among statements, and `for var`.
        const INLINEVARS = 1 << 40;
        /// `if` as an expression.
        const STATEMENTEXPRESSIONS = 1 << 41;
        /// `is not` and `not in`.
        const NEGATEDOPERATORS = 1 << 42;
        const NAMEOF = 1 << 43;
        /// Delphi's spelling of a record's management operators, and `const [ref]`.
        const MANAGEDRECORDS = 1 << 44;
    }
}

impl ModeSwitches {
    /// The feature that `{$modeswitch NAME}` or `-MNAME` selects.
    pub fn named(name: &str) -> Option<ModeSwitches> {
        ModeSwitches::from_name(&name.to_ascii_uppercase())
    }
}
