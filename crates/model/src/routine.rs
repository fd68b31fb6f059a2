//! Routines and their signatures.

use std::sync::OnceLock;

use source::{Name, Span};

use crate::{Expr, Model, Owner, Path, RoutineId, StructKind, TypeId, Visibility};

/// What stands for the name of a routine that has none.
pub const ANONYMOUS: &str = "(anonymous)";

#[derive(Clone, Debug)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// [`TypeId::VOID`] for a procedure. A constructor of a class returns its final Self, and
    /// one of an old-style object a pointer to it; both return nil after `Fail`. A record's
    /// constructor is a procedure.
    pub result: TypeId,
    pub convention: Convention,
    /// Takes C's `...` after the parameters.
    pub varargs: bool,
}

impl Signature {
    pub fn needs_no_arguments(&self) -> bool {
        self.parameters.iter().all(|parameter| parameter.default.is_some())
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub span: Span,
    /// [`TypeId::VOID`] if untyped; then an address is passed, whatever the mode.
    pub ty: TypeId,
    pub mode: ParameterMode,
    pub default: Option<Expr>,
    /// MacPas's `univ`: any type of the same size fits.
    pub is_universal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterMode {
    Value,
    Const,
    ConstRef,
    Var,
    Out,
}

impl ParameterMode {
    /// With a space after it, if there is one.
    pub fn keyword(self) -> &'static str {
        match self {
            ParameterMode::Value => "",
            ParameterMode::Const => "const ",
            ParameterMode::ConstRef => "constref ",
            ParameterMode::Var => "var ",
            ParameterMode::Out => "out ",
        }
    }

    /// Whether the routine may write to the caller's variable.
    pub fn is_variable(self) -> bool {
        matches!(self, ParameterMode::Var | ParameterMode::Out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// fpc's default.
    Register,
    Cdecl,
    Stdcall,
    Safecall,
    Pascal,
    /// That of Windows on x86-64, by name.
    Microsoft,
    MicrosoftCdecl,
    /// That of the other systems on x86-64. Only Windows tells it from the default.
    SystemV,
    SystemVCdecl,
    /// Microsoft's, with more in vector registers. Only Windows has it.
    VectorCall,
}

impl Convention {
    /// Whether an open array has no bound, and a final `array of const` stands for `...`.
    pub fn is_c(self) -> bool {
        matches!(self, Convention::Cdecl | Convention::MicrosoftCdecl | Convention::SystemVCdecl)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    Plain,
    Constructor,
    Destructor,
    ClassConstructor,
    ClassDestructor,
    Operator,
}

/// What a routine gets as Self.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// Nothing: global routines, static class methods, operators.
    None,
    /// A reference of this type, by value: a class instance, an interface, a `class of`.
    Value(TypeId),
    /// The address of a variable of this type: records, objects and what type helpers extend.
    Address(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    Static,
    /// Introduces a slot. All methods of interfaces do.
    Virtual,
    /// Takes over the slot of an ancestor's method.
    Override(RoutineId),
}

/// What `message` binds a method to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Number(u32),
    Text(Vec<u8>),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct RoutineFlags: u16 {
        const ABSTRACT = 1;
        const FINAL = 1 << 1;
        const OVERLOAD = 1 << 2;
        const INLINE = 1 << 3;
        const NO_INLINE = 1 << 4;
        const NO_RETURN = 1 << 5;
        const ASSEMBLER = 1 << 6;
        const NO_STACK_FRAME = 1 << 7;
        /// `compilerproc`: only System sees it by name.
        const HELPER = 1 << 8;
        /// `iocheck`: under `{$I+}` a call is followed by a check of IOResult.
        const IO_CHECK = 1 << 9;
        /// Declared with `class`.
        const CLASS = 1 << 10;
        /// A nested routine that stands in an expression.
        const ANONYMOUS = 1 << 11;
        /// An anonymous routine names the Self of the method around it.
        const USES_SELF = 1 << 12;
        /// It needs more than that of the routines around it.
        const USES_FRAME = 1 << 13;
        /// It can only be called, and only from its own unit.
        const LOCAL = 1 << 15;
    }
}

#[derive(Debug)]
pub struct Routine {
    pub path: Path,
    pub span: Span,
    pub kind: RoutineKind,
    pub receiver: Receiver,
    pub signature: Signature,
    pub dispatch: Dispatch,
    /// Those of the first declaration; [`Routine::flags`] adds the implementation's.
    pub declared_flags: RoutineFlags,
    pub visibility: Visibility,
    pub message: Option<Message>,
    /// Unset for abstract methods and those of interfaces. In a unit's interface it is set when all
    /// implementations are read, and a later implementation must agree with it.
    pub implementation: OnceLock<Implementation>,
}

/// All that other code may know of how a routine is implemented.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Implementation {
    pub code: Code,
    pub flags: RoutineFlags,
    /// Further link names, from `public name`, `alias` and `exports`.
    pub aliases: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    /// Ask [`crate::Frontend::check_body`].
    Body,
    External(External),
    /// `intrinsic 'name'`: lowering emits the operation in place of each call.
    Intrinsic(String),
}

/// A symbol that is defined elsewhere: by a link name in this program, or in a C library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct External {
    pub name: String,
    pub library: Option<String>,
    /// `index`: the number by which a DLL exports it.
    pub ordinal: Option<u16>,
    /// `weakexternal`: its address is nil if nothing defines it.
    pub is_weak: bool,
    /// How to report, here, that it needs a later C library than usual.
    pub if_newer: Option<source::Severity>,
}

impl Routine {
    /// A private routine without Self, whose body the compiler writes.
    pub fn synthesized(
        path: Path,
        span: Span,
        signature: Signature,
        flags: RoutineFlags,
    ) -> Routine {
        Routine {
            path,
            span,
            kind: RoutineKind::Plain,
            receiver: Receiver::None,
            signature,
            dispatch: Dispatch::Static,
            declared_flags: flags,
            visibility: Visibility::Private,
            message: None,
            implementation: Implementation { code: Code::Body, flags, aliases: Vec::new() }.into(),
        }
    }

    pub fn flags(&self) -> RoutineFlags {
        self.declared_flags | self.implementation.get().map(|done| done.flags).unwrap_or_default()
    }

    pub fn code(&self) -> Option<&Code> {
        self.implementation.get().map(|implementation| &implementation.code)
    }

    /// The type that it is a member of.
    pub fn owner_type(&self) -> Option<TypeId> {
        match self.path.owner {
            Owner::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The routine that it is nested in.
    pub fn parent(&self) -> Option<RoutineId> {
        match self.path.owner {
            Owner::Routine(parent) => Some(parent),
            _ => None,
        }
    }

    pub fn is_anonymous(&self) -> bool {
        self.declared_flags.contains(RoutineFlags::ANONYMOUS)
    }

    pub fn is_virtual(&self) -> bool {
        self.dispatch != Dispatch::Static
    }
}

impl Model {
    /// As spelled, without its owner.
    pub fn routine_name(&self, routine: RoutineId) -> &str {
        self[routine].path.name.map_or("", |name| self.text(name))
    }

    pub fn owner_kind(&self, routine: RoutineId) -> Option<StructKind> {
        self.struct_kind(self[routine].owner_type()?)
    }
}
