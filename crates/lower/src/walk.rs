//! Searches the typed tree.

use model::{Callee, Expr, ExprKind, Stmt, StmtKind, VarId};

#[derive(Clone, Copy)]
pub(crate) enum Node<'t> {
    Expr(&'t Expr),
    Stmt(&'t Stmt),
}

type Test<'f, 't> = &'f mut dyn FnMut(Node<'t>) -> bool;

/// Whether `test` holds for any node of the statements. It sees parents before their children.
pub(crate) fn any_in<'t>(statements: &'t [Stmt], test: Test<'_, 't>) -> bool {
    statements.iter().any(|statement| any_in_statement(statement, test))
}

fn any_of<'t>(exprs: impl IntoIterator<Item = &'t Expr>, test: Test<'_, 't>) -> bool {
    exprs.into_iter().any(|expr| any_in_expr(expr, test))
}

fn any_in_statement<'t>(statement: &'t Stmt, test: Test<'_, 't>) -> bool {
    use StmtKind::*;
    test(Node::Stmt(statement))
        || match &statement.kind {
            Block(body) => any_in(body, test),
            Assign { target: a, value: b } | SetMember { set: a, member: b, .. } => {
                any_of([a, b], test)
            }
            Evaluate(expr) | Initialize(expr) | Finalize(expr) => any_in_expr(expr, test),
            If { condition, then, otherwise } => {
                any_in_expr(condition, test) || any_in(then, test) || any_in(otherwise, test)
            }
            While { condition, body } | Repeat { body, until: condition } => {
                any_in_expr(condition, test) || any_in(body, test)
            }
            For { counter, from, to, body, .. } => {
                any_of([counter, from, to], test) || any_in(body, test)
            }
            Case { selector, arms, otherwise } => {
                any_in_expr(selector, test)
                    || arms.iter().any(|arm| any_in(&arm.body, test))
                    || any_in(otherwise, test)
            }
            TryFinally { body, finally } => any_in(body, test) || any_in(finally, test),
            TryExcept { body, handlers, otherwise } => {
                any_in(body, test)
                    || handlers.iter().any(|handler| any_in(&handler.body, test))
                    || otherwise.iter().any(|otherwise| any_in(otherwise, test))
            }
            Raise { object, address, frame } => {
                any_of([object].into_iter().chain(address).chain(frame), test)
            }
            Break | Continue | Exit | Fail | Label(_) | Goto(_) | Reraise | Assembler(_) => false,
        }
}

pub(crate) fn any_in_expr<'t>(expr: &'t Expr, test: Test<'_, 't>) -> bool {
    use ExprKind::*;
    test(Node::Expr(expr))
        || match &expr.kind {
            Error | Constant(_) | Zero | Variable(_) | RoutineAddress(_) | LabelAddress(_) => false,
            ClassRef(_) | TypeInfo(_) => false,
            Field(a, _) | Deref(a) | AddressOf(a) | Convert(_, a) | ClassOf(a) | Length(a) => {
                any_in_expr(a, test)
            }
            Capacity(a) | Unary { operand: a, .. } | MethodPointer { receiver: a, .. } => {
                any_in_expr(a, test)
            }
            Index { base: a, index: b, .. }
            | Offset { pointer: a, count: b, .. }
            | Binary { left: a, right: b, .. }
            | Compare { left: a, right: b, .. }
            | AndThen(a, b)
            | OrElse(a, b)
            | In { member: a, set: b }
            | Slice { first: a, count: b } => any_in_expr(a, test) || any_in_expr(b, test),
            Concat(parts) | ArrayOf(parts) => any_of(parts, test),
            Call(call) => {
                matches!(&call.callee, Callee::Pointer(code) if any_in_expr(code, test))
                    || any_of(call.receiver.iter().chain(&call.arguments), test)
            }
            SetOf(_, ranges) => {
                ranges.iter().any(|(low, high)| any_of([low].into_iter().chain(high), test))
            }
            RecordOf(fields) => any_of(fields.iter().map(|field| &field.1), test),
            Conditional { condition, then, otherwise } => {
                any_of([&**condition, then, otherwise], test)
            }
            Sequence(statements, value) => any_in(statements, test) || any_in_expr(value, test),
        }
}

/// Whether evaluating the expression may change a variable.
pub(crate) fn has_effects(expr: &Expr) -> bool {
    any_in_expr(expr, &mut |node| {
        matches!(node, Node::Expr(Expr { kind: ExprKind::Call(_) | ExprKind::Sequence(..), .. }))
    })
}

pub(crate) fn mentions(expr: &Expr, variable: VarId) -> bool {
    any_in_expr(
        expr,
        &mut |node| matches!(node, Node::Expr(Expr { kind: ExprKind::Variable(used), .. }) if *used == variable),
    )
}
