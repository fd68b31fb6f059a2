//! What a piece of expression syntax stands for, before its context says what is wanted.

use model::{Expr, LabelId, PropertyId, RoutineId, TypeId, UnitId};
use pascal_syntax::ast::Ident;
use smallvec::SmallVec;
use source::Span;

#[derive(Clone, Debug)]
pub enum Operand {
    /// A value; a variable if the expression is a place.
    Value(Expr),
    /// A place that was reached by reading a property, and so may not be changed.
    View(Expr),
    Type(TypeId, Span),
    Unit(UnitId, Span),
    Label(LabelId, Span),
    /// An index into the table of intrinsics.
    Intrinsic(u32, Span),
    /// Routines that are named, but not yet called.
    Routines(Box<Routines>),
    /// The same after `@`. The procedural type that is wanted picks among them.
    Address(Box<Routines>),
    /// A property that is not yet read or written.
    Property(Box<PropertyUse>),
    /// A Variant's member, not yet read, written or called.
    LateBound(Box<LateBound>),
    /// `[...]`: a set or an array.
    Brackets(Vec<Element>, Span),
    /// An `if` expression, whose branches take the type that is wanted.
    Choice(Box<Choice>),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub condition: Expr,
    pub branches: [Operand; 2],
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Routines {
    pub name: Ident,
    /// The nearest declarations come first.
    pub candidates: SmallVec<[RoutineId; 4]>,
    pub subject: Subject,
}

impl Routines {
    /// An anonymous routine is always the only candidate.
    pub fn is_anonymous(&self, model: &model::Model) -> bool {
        model[self.candidates[0]].is_anonymous()
    }
}

/// What a member is taken from.
#[derive(Clone, Debug)]
pub enum Subject {
    None,
    /// An instance, a class reference, or any value that a helper extends.
    Value(Expr),
    /// The Self of the enclosing method, not written out.
    Implicit(Expr),
    /// Self after `inherited`: calls do not dispatch.
    Inherited(Expr),
    Type(TypeId),
}

#[derive(Clone, Debug)]
pub struct PropertyUse {
    pub property: PropertyId,
    pub subject: Subject,
    /// Those written in brackets so far.
    pub indices: Vec<Operand>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct LateBound {
    pub subject: Expr,
    pub name: Ident,
    /// `None` for one that is left out.
    pub arguments: Vec<Option<Operand>>,
    /// Those of the last arguments.
    pub names: Vec<Ident>,
    /// The arguments stand in brackets.
    pub is_indexed: bool,
}

/// `A` or `A..B`, in brackets.
#[derive(Clone, Debug)]
pub struct Element {
    pub first: Operand,
    pub last: Option<Expr>,
}

impl Operand {
    pub fn error(span: Span) -> Operand {
        Operand::Value(Expr::error(span))
    }

    pub fn is_error(&self) -> bool {
        match self {
            Operand::Type(ty, _) => *ty == TypeId::ERROR,
            Operand::Brackets(elements, _) => elements.iter().any(|each| each.first.is_error()),
            Operand::Choice(choice) => choice.branches.iter().any(Operand::is_error),
            _ => self.as_expr().is_some_and(Expr::is_error),
        }
    }

    pub fn as_expr(&self) -> Option<&Expr> {
        match self {
            Operand::Value(expr) | Operand::View(expr) => Some(expr),
            _ => None,
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Operand::Value(expr) | Operand::View(expr) => expr.span,
            Operand::Type(_, span)
            | Operand::Unit(_, span)
            | Operand::Label(_, span)
            | Operand::Intrinsic(_, span)
            | Operand::Brackets(_, span) => *span,
            Operand::Routines(routines) | Operand::Address(routines) => routines.name.span,
            Operand::Property(property) => property.span,
            Operand::LateBound(member) => member.name.span,
            Operand::Choice(choice) => choice.span,
        }
    }
}

impl From<Expr> for Operand {
    fn from(expr: Expr) -> Operand {
        Operand::Value(expr)
    }
}

impl Subject {
    pub fn into_expr(self) -> Option<Expr> {
        match self {
            Subject::Value(expr) | Subject::Implicit(expr) | Subject::Inherited(expr) => Some(expr),
            Subject::None | Subject::Type(_) => None,
        }
    }

    pub fn as_expr(&self) -> Option<&Expr> {
        match self {
            Subject::Value(expr) | Subject::Implicit(expr) | Subject::Inherited(expr) => Some(expr),
            Subject::None | Subject::Type(_) => None,
        }
    }
}
