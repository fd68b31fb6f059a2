//! Statements and assembler blocks.

use std::sync::Arc;

use source::{Name, Span};

use super::{BinaryOp, Expr, Ident, TypeExpr};
use crate::{AsmMode, Switches};

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// Those in force at the last token of an assignment or call, and the first of any other.
    pub switches: Arc<Switches>,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    /// A call, with or without arguments. MacPas's `return X` is `Exit(X)`.
    Expr(Expr),
    /// `A := B`, or with an operator, `A += B`.
    Assign {
        target: Expr,
        op: Option<BinaryOp>,
        value: Expr,
    },
    /// `var A, B: T`, `var A := 1` or `const A = 1`. It holds to the end of its list of statements.
    Declare(Box<InlineDecl>),
    /// `for var I := ...`: a loop, and the declaration of its variable.
    ForVar {
        name: Ident,
        ty: Option<Box<TypeExpr>>,
        statement: Box<Stmt>,
    },
    /// `begin ... end`
    Block(Vec<Stmt>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Case {
        selector: Expr,
        arms: Vec<CaseArm>,
        otherwise: Option<Vec<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    Repeat {
        body: Vec<Stmt>,
        until: Expr,
    },
    For {
        variable: Expr,
        from: Box<Expr>,
        to: Box<Expr>,
        is_downward: bool,
        body: Box<Stmt>,
    },
    ForIn {
        variable: Expr,
        collection: Expr,
        body: Box<Stmt>,
    },
    With {
        subjects: Vec<Expr>,
        body: Box<Stmt>,
    },
    /// A numeric label's name is its value in decimal.
    Goto(Ident),
    Labeled {
        label: Ident,
        statement: Box<Stmt>,
    },
    TryFinally {
        body: Vec<Stmt>,
        finally: Vec<Stmt>,
    },
    /// `except S end` has no handlers, and `S` is `otherwise`.
    TryExcept {
        body: Vec<Stmt>,
        handlers: Vec<Handler>,
        otherwise: Option<Vec<Stmt>>,
    },
    /// `raise`, `raise E` or `raise E at Address, Frame`.
    Raise {
        exception: Option<Expr>,
        address: Option<Box<Expr>>,
        frame: Option<Box<Expr>>,
    },
    Asm(AsmBlock),
    Error,
}

#[derive(Clone, Debug)]
pub struct InlineDecl {
    pub is_constant: bool,
    pub names: Vec<Ident>,
    /// If it is absent, the value's is inferred.
    pub ty: Option<TypeExpr>,
    pub value: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct CaseArm {
    /// Values and [`super::ExprKind::Range`]s.
    pub labels: Vec<Expr>,
    pub body: Stmt,
}

/// `on E: Exception do Body`
#[derive(Clone, Debug)]
pub struct Handler {
    pub variable: Option<Ident>,
    pub class: TypeExpr,
    pub body: Stmt,
}

/// `asm ... end ['rax']`, without comments and with conditionals resolved.
#[derive(Clone, Debug)]
pub struct AsmBlock {
    pub mode: AsmMode,
    pub tokens: Vec<AsmToken>,
    /// The registers in the closing list, in lower case, if there is a list.
    pub clobbers: Option<Vec<Ident>>,
}

#[derive(Clone, Debug)]
pub struct AsmToken {
    pub kind: AsmTokenKind,
    pub span: Span,
    /// Whether white space or a comment comes before it.
    pub is_spaced: bool,
}

#[derive(Clone, Debug)]
pub enum AsmTokenKind {
    /// Letters, digits and `_`. In `%eax`, `@loop` and `.L1`, a symbol comes before the word.
    Word(Ident),
    /// Letters and digits that start with a digit, as written: `10`, `0x1F`, `0FFh`. `$FF` is a
    /// symbol and a word.
    Number(Name),
    /// The text between single or double quotes. Backslashes are kept.
    String {
        quote: u8,
        bytes: Box<[u8]>,
    },
    /// Any other character, `;` included.
    Symbol(u8),
    LineBreak,
}
