//! Expressions, including the initialisers of typed constants.

use std::sync::Arc;

use source::{Name, Span};

use super::{Ident, RoutineDecl, TypeExpr};
use crate::Switches;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// Those in force at the last token, as in fpc.
    pub switches: Arc<Switches>,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `42`, `$FF`, `&17`, `%101`. A sign is a separate [`ExprKind::Unary`]. A decimal number
    /// above `High(QWord)` is a [`ExprKind::Real`].
    Integer {
        value: u64,
        radix: Radix,
    },
    /// `1.5e3`, as written.
    Real(Name),
    /// `'text'#13^J`. `''` has no pieces.
    String(Vec<StringPiece>),
    Nil,
    /// `X`. `Self`, `Result`, `True`, `Exit` and `Break` are ordinary names.
    Name(Ident),
    /// The keyword in `string(X)` or `SizeOf(string)`.
    StringKeyword,
    /// The keyword in `file(X)`.
    FileKeyword,
    /// `inherited` or `inherited Name`. Arguments make a [`ExprKind::Call`] around it.
    Inherited(Option<Ident>),
    /// `Base.Name`
    Member {
        base: Box<Expr>,
        name: Ident,
    },
    /// `specialize A<B, C>`, or Delphi's `A<B, C>`. The base is a name, a member or `inherited`.
    Specialize {
        base: Box<Expr>,
        arguments: Vec<TypeExpr>,
    },
    /// `F(A, B)`, also a cast.
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    /// `X:8:2`, only as an argument.
    Formatted {
        value: Box<Expr>,
        width: Box<Expr>,
        precision: Option<Box<Expr>>,
    },
    /// `Name := X`, only as an argument of a Variant's method.
    Named {
        name: Ident,
        value: Box<Expr>,
    },
    /// What is between the commas of `V.Method(1, , 2)`.
    Omitted,
    /// `A[I, J]`
    Index {
        base: Box<Expr>,
        indices: Vec<Expr>,
    },
    /// `P^`
    Deref(Box<Expr>),
    /// `@X`. `@@P` is two of them.
    AddressOf(Box<Expr>),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// `A is not B` and `A not in B` are a `not` around the operation.
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `if Condition then A else B`
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `function(X: T): R begin ... end`. Its name is missing, and has the keyword's span.
    Routine(Arc<RoutineDecl>),
    /// `[A, B..C]`: a set or an array.
    Brackets(Vec<Expr>),
    /// `A..B`, only in brackets, an index list or a case label.
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
    },
    /// `(X)`. In an initialiser, it may be an array of one element.
    Parenthesized(Box<Expr>),
    /// `(A, B)` or `()`, only in an initialiser. `()` may also be an empty record.
    List(Vec<Expr>),
    /// `(A: 1; B: 2)`, only in an initialiser.
    Record(Vec<FieldValue>),
    Error,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Radix {
    Binary = 2,
    Octal = 8,
    Decimal = 10,
    Hexadecimal = 16,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum StringPiece {
    /// Quoted text, in the module's code page, with `''` made one quote.
    Bytes(Box<[u8]>),
    /// `#65`, `#$20AC` or `^A`. It is wide if it is above 255 or written with as many digits as
    /// such a code needs, like `#$0041`.
    Code { value: u32, is_wide: bool },
}

#[derive(Clone, Debug)]
pub struct FieldValue {
    pub name: Ident,
    pub value: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// `/`
    Divide,
    /// `div`
    IntDivide,
    Modulo,
    /// `**`
    Power,
    /// `><`
    SymmetricDifference,
    And,
    Or,
    Xor,
    /// MacPas's `&`, which always short-circuits.
    AndThen,
    /// MacPas's `|`, which always short-circuits.
    OrElse,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    In,
    Is,
    As,
}
