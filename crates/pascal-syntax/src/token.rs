//! Tokens, and the words that the grammar knows.

use source::{Name, Span};

use crate::ast::Ident;
use crate::{Mode, ModeSwitches, ModuleSettings, Switches};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// [`Kind::Identifier`] for a word that is not reserved in this mode.
    pub kind: Kind,
    /// The word that an identifier spells, if the grammar knows it. Otherwise `kind`.
    pub word: Kind,
    pub name: Name,
    /// Of a word or a real number.
    pub spelling: Name,
    /// An integer's value, or a string's index in the scanner.
    pub value: u64,
    pub span: Span,
    pub switches: Switches,
}

impl Token {
    pub fn new(kind: Kind, span: Span, switches: Switches) -> Token {
        let (name, spelling) = (Name::EMPTY, Name::EMPTY);
        Token { kind, word: kind, name, spelling, value: 0, span, switches }
    }

    pub fn ident(&self) -> Ident {
        Ident { name: self.name, spelling: self.spelling, span: self.span }
    }
}

/// The modes in which a word cannot be an identifier.
#[derive(Clone, Copy)]
pub enum Reserved {
    Always,
    Never,
    OutsideIso,
    InFpcModes,
    InMacPas,
    With(ModeSwitches),
}

impl Reserved {
    pub fn holds(self, settings: &ModuleSettings) -> bool {
        match self {
            Reserved::Always => true,
            Reserved::Never => false,
            Reserved::OutsideIso => !settings.mode.is_iso_like(),
            Reserved::InFpcModes => settings.mode.is_fpc(),
            Reserved::InMacPas => settings.mode == Mode::MacPas,
            Reserved::With(switch) => settings.has(switch),
        }
    }
}

macro_rules! kinds {
    (
        classes { $($class:ident $description:literal)* }
        symbols { $($symbol:ident $text:literal)* }
        $($reserved:expr => [$($word:ident)*])*
    ) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Kind {
            $($class,)*
            $($symbol,)*
            $($($word,)*)*
        }

        /// Each word is spelled as its kind is named.
        pub const WORDS: &[(&str, Kind, Reserved)] =
            &[$($((stringify!($word), Kind::$word, $reserved),)*)*];

        impl Kind {
            /// How an error message names it.
            pub fn describe(self) -> String {
                match self {
                    $(Kind::$class => $description.into(),)*
                    $(Kind::$symbol => concat!("`", $text, "`").into(),)*
                    word => format!("`{word:?}`").to_lowercase(),
                }
            }
        }
    };
}

kinds! {
    classes {
        Identifier "a name"
        Binary "a number"
        Octal "a number"
        Decimal "a number"
        Hexadecimal "a number"
        Real "a number"
        Text "a string"
        Invalid "an invalid token"
        EndOfFile "the end of the file"
    }
    symbols {
        Plus "+" Minus "-" Star "*" Slash "/" Power "**" Caret "^" AtSign "@" Ampersand "&" Bar "|"
        Equal "=" NotEqual "<>" Less "<" LessEqual "<=" Greater ">" GreaterEqual ">="
        ShiftLeft "<<" ShiftRight ">>" SymmetricDifference "><"
        Assign ":=" PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/="
        OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]"
        Dot "." DotDot ".." Ellipsis "..." Comma "," Colon ":" Semicolon ";"
    }
    Reserved::Always => [
        And Array Begin Case Const Div Do Downto Else End File For Function Goto If In Label Mod
        Nil Not Of Or Packed Procedure Program Record Repeat Set Then To Type Until Var While With
        Xor
    ]
    Reserved::OutsideIso => [
        Asm BitPacked Constructor Destructor Exports Implementation Inherited Interface Library
        Object Otherwise ResourceString Shl Shr String ThreadVar Unit Uses
    ]
    Reserved::InFpcModes => [Operator]
    Reserved::InMacPas => [Return Univ]
    Reserved::With(ModeSwitches::CLASS) => [As Class DispInterface Is]
    Reserved::With(ModeSwitches::EXCEPTIONS) => [Except Finally Raise Try]
    Reserved::With(ModeSwitches::INITFINAL) => [Finalization Initialization]
    Reserved::With(ModeSwitches::PROPERTIES) => [Property]
    Reserved::Never => [
        Absolute Abstract Alias Align AsmName Assembler At C CompilerProc ConstRef CVar Default Delayed
        Deprecated DispId Dynamic Enumerator Experimental Export External Far Far16 Final Forward
        Generic Helper Implements Index Inline Interrupt Intrinsic IoCheck Local Message Name Near
        Nested NoDefault NoInline NoReturn NoStackFrame On Out Overload Override Platform Private
        Protected Public Published Read ReadOnly Reference Reintroduce Resident RtlProc Sealed
        Section Specialize Static Stored Strict Unimplemented Unmanaged VarArgs Virtual WeakExternal Write
        WriteOnly
    ]
}
