//! Routines: headers, parameters, directives and bodies.

use std::sync::Arc;

use bitflags::bitflags;
use source::{Name, Span};

use super::{Attribute, TypeParameter, UnaryOp};
use super::{BinaryOp, Declaration, Expr, Hints, Ident, Linkage, Stmt, TypeExpr};
use crate::{CallingConvention, Switches};

/// A routine or method, declared or implemented.
#[derive(Clone, Debug)]
pub struct RoutineDecl {
    pub attributes: Vec<Attribute>,
    pub kind: RoutineKind,
    /// Whether `class` comes first.
    pub is_class: bool,
    /// The types before the name: `TOuter<T>.TInner` in `TOuter<T>.TInner.Run`.
    pub owner: Vec<PathSegment>,
    /// An operator's name is its symbol or word, as written.
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub signature: Signature,
    /// `R` in `operator + (A, B: T) R: T`.
    pub result_name: Option<Ident>,
    pub directives: RoutineDirectives,
    /// Absent in an interface section or a type, and if forward, external or intrinsic.
    pub body: Option<Arc<Body>>,
    /// The header.
    pub span: Span,
    pub switches: Switches,
}

#[derive(Clone, Debug)]
pub struct PathSegment {
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RoutineKind {
    Procedure,
    /// Its implementation may leave out the parameters and the result type in some modes.
    Function,
    Constructor,
    Destructor,
    Operator(Operator),
}

/// What an operator declaration overloads. `+` and `-` with one parameter are unary. Delphi's
/// logical and bitwise names stand for the same operator.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operator {
    Unary(UnaryOp),
    Binary(BinaryOp),
    /// `:=` or `Implicit`
    Implicit,
    Explicit,
    Inc,
    Dec,
    Enumerator,
    Initialize,
    Finalize,
    AddRef,
    Copy,
    Assign,
}

#[derive(Clone, Default, Debug)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// Whether parentheses were written, even empty ones.
    pub has_parentheses: bool,
    pub result: Option<TypeExpr>,
}

impl Signature {
    /// Whether it is that of `Assign`, of `Initialize` with `out`, or of an operator on Self.
    pub fn is_delphis_management(&self, operator: Operator) -> bool {
        match (operator, self.parameters.first()) {
            (Operator::Assign, _) | (Operator::Initialize | Operator::Finalize, None) => true,
            (Operator::Initialize, Some(first)) => first.mode == ParameterMode::Out,
            _ => false,
        }
    }
}

/// `const A, B: T = Default`
#[derive(Clone, Debug)]
pub struct Parameter {
    pub attributes: Vec<Attribute>,
    pub mode: ParameterMode,
    pub names: Vec<Ident>,
    /// Absent if untyped.
    pub ty: Option<TypeExpr>,
    pub default: Option<Expr>,
    /// MacPas's `univ`: any type of the same size fits.
    pub is_univ: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ParameterMode {
    Value,
    Const,
    ConstRef,
    Var,
    Out,
}

#[derive(Clone, Default, Debug)]
pub struct RoutineDirectives {
    pub flags: RoutineFlags,
    /// Only if written. Otherwise [`Switches::calling_convention`] holds.
    pub convention: Option<CallingConvention>,
    pub linkage: Linkage,
    /// `message 1` or `message 'name'`
    pub message: Option<Box<Expr>>,
    pub dispid: Option<Box<Expr>>,
    /// The name in `enumerator MoveNext`.
    pub enumerator: Option<Ident>,
    /// The name in `intrinsic 'abs'`, in lower case.
    pub intrinsic: Option<Name>,
    pub hints: Hints,
}

bitflags! {
    /// The routine directives that take no operand.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct RoutineFlags: u32 {
        const ABSTRACT = 1 << 0;
        /// Also set if the body is an `asm` block.
        const ASSEMBLER = 1 << 1;
        const COMPILER_PROC = 1 << 2;
        const FINAL = 1 << 3;
        const FORWARD = 1 << 4;
        const INLINE = 1 << 5;
        const INTERRUPT = 1 << 6;
        const IO_CHECK = 1 << 7;
        const NO_INLINE = 1 << 8;
        const NO_RETURN = 1 << 9;
        const NO_STACK_FRAME = 1 << 10;
        const OVERLOAD = 1 << 11;
        const OVERRIDE = 1 << 12;
        const REINTRODUCE = 1 << 13;
        const STATIC = 1 << 14;
        /// `varargs`, or MacPas's `...` parameter.
        const VARARGS = 1 << 15;
        /// `virtual` or `dynamic`
        const VIRTUAL = 1 << 16;
/// Kylix's `local`: only its own module can call it.
const LOCAL = 1 << 17;
    }
}

#[derive(Clone, Debug)]
pub struct Body {
    pub locals: Vec<Declaration>,
    /// A [`super::StmtKind::Block`], or an [`super::StmtKind::Asm`] in an assembler routine.
    pub block: Stmt,
    /// The closing `end`.
    pub end: Span,
    pub end_switches: Switches,
}
