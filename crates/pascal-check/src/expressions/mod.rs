//! Expressions.

use model::{Expr, Model, RoutineId, Signature, Stmt, TypeId};
use pascal_syntax::ast;
use source::Span;

use crate::context::Context;
use crate::operand::Operand;

/// Whether two types are the same for `var` parameters, overrides and procedural types.
pub fn are_equal(_model: &Model, _left: TypeId, _right: TypeId) -> bool {
    todo!()
}
/// The same modes and equal types, parameter by parameter. Results are not compared.
pub fn have_equal_parameters(_model: &Model, _left: &Signature, _right: &Signature) -> bool {
    todo!()
}
/// The type of an integer literal of this value.
pub fn literal_type(_value: i128) -> TypeId {
    todo!()
}
/// Runs the statements; its type is `VOID`. It is what a procedure-like intrinsic yields.
pub fn effects(_statements: Vec<Stmt>, _span: Span) -> Expr {
    todo!()
}

#[allow(unused_variables)]
impl Context<'_> {
    /// What the syntax stands for, with nothing called or read yet.
    pub fn operand(&mut self, syntax: &ast::Expr) -> Operand {
        todo!()
    }
    /// Calls a named routine, reads a property, makes brackets a set and a class type a class reference.
    pub fn settle(&mut self, operand: Operand) -> Expr {
        todo!()
    }
    /// `operand`, then `settle`. A string literal has the type `STRING_LITERAL` or `WIDE_LITERAL`, a single character `CHAR` or `WIDE_CHAR`.
    /// A procedural variable stays uncalled.
    pub fn value(&mut self, syntax: &ast::Expr) -> Expr {
        todo!()
    }
    /// `value`, and in Delphi and TP modes a procedural variable without parameters is called.
    pub fn evaluated(&mut self, syntax: &ast::Expr) -> Expr {
        todo!()
    }
    /// `operand`, then `coerce`.
    pub fn value_as(&mut self, syntax: &ast::Expr, ty: TypeId) -> Expr {
        todo!()
    }
    /// Converts as an assignment does. Constants fold, to `Constant` nodes of the type `ty` (strings, PChars, character arrays and sets too; a GUID string to a `RecordOf`).
    pub fn coerce(&mut self, operand: impl Into<Operand>, ty: TypeId) -> Expr {
        todo!()
    }
    /// Whether `coerce` would succeed.
    pub fn can_coerce(&self, operand: &Operand, ty: TypeId) -> bool {
        todo!()
    }
    /// Converts as `T(X)` does: never range-checked.
    pub fn cast(&mut self, operand: impl Into<Operand>, ty: TypeId) -> Expr {
        todo!()
    }
    /// Gives a literal the type that a variable for it would have: `string` for a string literal.
    pub fn concrete(&mut self, expr: Expr) -> Expr {
        todo!()
    }
    /// A variable that may be written to, or an error.
    pub fn place(&mut self, syntax: &ast::Expr) -> Expr {
        todo!()
    }
    pub fn to_place(&mut self, operand: Operand) -> Expr {
        todo!()
    }
    /// Whether the expression lies in memory, writable or not.
    pub fn is_place(&self, expr: &Expr) -> bool {
        todo!()
    }
    /// Makes a place safe to evaluate many times, adding to `before` what must run first.
    pub fn stable_place(&mut self, place: Expr, before: &mut Vec<Stmt>) -> Expr {
        todo!()
    }
    /// Likewise for a value, which is copied to a temporary unless it is a constant.
    pub fn stable_value(&mut self, value: Expr, before: &mut Vec<Stmt>) -> Expr {
        todo!()
    }
    /// `@X`, for a variable, routine, method or label.
    pub fn address_of(&mut self, operand: Operand, span: Span) -> Operand {
        todo!()
    }
    /// A true constant's value, or an error.
    pub fn constant(&mut self, syntax: &ast::Expr) -> Expr {
        todo!()
    }
    /// A constant of any ordinal type, with that type.
    pub fn constant_ordinal(&mut self, syntax: &ast::Expr) -> Option<(i128, TypeId)> {
        todo!()
    }
    pub fn constant_integer(&mut self, syntax: &ast::Expr) -> Option<i128> {
        todo!()
    }
    /// A constant string or character.
    pub fn constant_text(&mut self, syntax: &ast::Expr) -> Option<Vec<u8>> {
        todo!()
    }
    /// An operator with all of Pascal's rules: promotion, folding, overloads.
    pub fn binary(&mut self, op: ast::BinaryOp, left: Operand, right: Operand, span: Span) -> Expr {
        todo!()
    }
    pub fn unary(&mut self, op: ast::UnaryOp, operand: Operand, span: Span) -> Expr {
        todo!()
    }
    /// A call of the declared operator that fits, if there is one.
    pub fn overloaded(
        &mut self,
        operator: ast::Operator,
        operands: &[Operand],
        span: Span,
    ) -> Option<Expr> {
        todo!()
    }
    /// `subject.name`
    pub fn member(&mut self, subject: Operand, name: ast::Ident) -> Operand {
        todo!()
    }
    /// `callee(arguments)`, with overloads and defaults. A constructor or destructor of an object variable gets its `Lifecycle`.
    pub fn call(&mut self, callee: Operand, arguments: Vec<Operand>, span: Span) -> Expr {
        todo!()
    }
    /// An argument for `call`.
    pub fn argument(&mut self, syntax: &ast::Expr) -> Operand {
        todo!()
    }
    /// Calls System's routine of this name, a `compilerproc` or not, overloaded or not. Values are coerced without
    /// range checks; a `var` argument is taken as the parameter's type, whatever its own. `iocheck` adds the check of IOResult.
    pub fn call_system(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        todo!()
    }
    /// The same for a known routine without a receiver.
    pub fn call_routine(&mut self, routine: RoutineId, arguments: Vec<Expr>, span: Span) -> Expr {
        todo!()
    }
}
