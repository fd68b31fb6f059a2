//! Attributes: `[Name(Arguments)]` before a declaration.

use source::Span;

use super::Expr;

#[derive(Clone, Debug)]
pub struct Attribute {
    /// The name of a class, perhaps without its `Attribute`.
    pub class: Expr,
    pub arguments: Vec<Expr>,
    /// `[Result: Name]`, before a function.
    pub is_of_result: bool,
    pub span: Span,
}
