//! The parts of statements and expressions, for passes that treat most nodes alike.

use crate::{Callee, Code, Expr, ExprKind, Model, Routine, RoutineFlags, Stmt, StmtKind};

#[derive(Clone, Copy)]
pub enum Node<'t> {
    Stmt(&'t Stmt),
    Expr(&'t Expr),
}

impl<'t> Node<'t> {
    /// Its direct parts, in the order in which they first run.
    pub fn parts(self) -> Vec<Node<'t>> {
        match self {
            Node::Stmt(statement) => statement_parts(statement),
            Node::Expr(Expr { kind: ExprKind::Sequence(before, value), .. }) => {
                block(before).chain([Node::Expr(value)]).collect()
            }
            Node::Expr(expr) => operands(expr).into_iter().map(Node::Expr).collect(),
        }
    }
}

impl Model {
    /// Whether the expression calls a routine that is neither built in nor `inline`.
    pub fn makes_real_call(&self, expr: &Expr) -> bool {
        let is_expanded = |routine: &Routine| {
            matches!(routine.code(), Some(Code::Intrinsic(_)))
                || routine.flags().contains(RoutineFlags::INLINE)
        };
        let mut pending = vec![Node::Expr(expr)];
        while let Some(node) = pending.pop() {
            if let Node::Expr(Expr { kind: ExprKind::Call(call), .. }) = node
                && !matches!(call.callee, Callee::Direct(it) if is_expanded(&self[it]))
            {
                return true;
            }
            pending.extend(node.parts());
        }
        false
    }
}

fn block(statements: &[Stmt]) -> impl Iterator<Item = Node<'_>> {
    statements.iter().map(Node::Stmt)
}

fn statement_parts(statement: &Stmt) -> Vec<Node<'_>> {
    use StmtKind::*;
    let (values, blocks): (Vec<&Expr>, Vec<&Vec<Stmt>>) = match &statement.kind {
        Block(body) => (vec![], vec![body]),
        Assign { target, value } => (vec![value, target], vec![]),
        Evaluate(value) | Initialize(value) | Finalize(value) => (vec![value], vec![]),
        SetMember { set, member, .. } => (vec![member, set], vec![]),
        If { condition, then, otherwise } => (vec![condition], vec![then, otherwise]),
        While { condition, body } => (vec![condition], vec![body]),
        Repeat { body, until } => return block(body).chain([Node::Expr(until)]).collect(),
        For { counter, from, to, body, .. } => (vec![from, to, counter], vec![body]),
        Case { selector, arms, otherwise } => {
            (vec![selector], arms.iter().map(|arm| &arm.body).chain([otherwise]).collect())
        }
        TryFinally { body, finally } => (vec![], vec![body, finally]),
        TryExcept { body, handlers, otherwise } => {
            let handlers = handlers.iter().map(|handler| &handler.body);
            (vec![], [body].into_iter().chain(handlers).chain(otherwise).collect())
        }
        Raise { object, address, frame } => {
            ([object].into_iter().chain(address).chain(frame).collect(), vec![])
        }
        Break | Continue | Exit | Fail | Label(_) | Goto(_) | Reraise | Assembler(_) => {
            return Vec::new();
        }
    };
    values.into_iter().map(Node::Expr).chain(blocks.into_iter().flat_map(|it| block(it))).collect()
}

fn operands(expr: &Expr) -> Vec<&Expr> {
    use ExprKind::*;
    match &expr.kind {
        Error | Constant(_) | Zero | Variable(_) | RoutineAddress(_) | LabelAddress(_) => vec![],
        ClassRef(_) | TypeInfo(_) | Sequence(..) => vec![],
        Field(only, _) | Deref(only) | AddressOf(only) | Convert(_, only) | ClassOf(only) => {
            vec![only]
        }
        Length(only) | Capacity(only) | Unary { operand: only, .. } => vec![only],
        MethodPointer { receiver, .. } => vec![receiver],
        Index { base: left, index: right, .. }
        | Offset { pointer: left, count: right, .. }
        | Binary { left, right, .. }
        | Compare { left, right, .. }
        | AndThen(left, right)
        | OrElse(left, right)
        | In { member: left, set: right }
        | Slice { first: left, count: right } => vec![left, right],
        Concat(parts) | ArrayOf(parts) => parts.iter().collect(),
        Call(call) => {
            let pointer = match &call.callee {
                Callee::Pointer(pointer) => Some(pointer),
                Callee::Direct(_) | Callee::Virtual(_) => None,
            };
            pointer.into_iter().chain(&call.receiver).chain(&call.arguments).collect()
        }
        SetOf(_, ranges) => {
            ranges.iter().flat_map(|(first, last)| [first].into_iter().chain(last)).collect()
        }
        RecordOf(fields) => fields.iter().map(|(_, value)| value).collect(),
        Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
    }
}
