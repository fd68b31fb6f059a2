//! What a nested routine needs of the routines around it.

use rustc_hash::FxHashSet;
use source::Span;

use crate::{
    Body, Callee, Expr, ExprKind, LabelId, Model, Node, RoutineId, StmtKind, Storage, VarId, any_in,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outer {
    Variable(VarId),
    Routine(RoutineId),
    Label(LabelId),
}

impl Body {
    /// Self, the parameters, the result and the locals.
    pub fn variables(&self) -> impl Iterator<Item = VarId> {
        let variables = self.receiver.iter().chain(&self.parameters).chain(&self.result);
        variables.chain(&self.locals).copied()
    }

    /// It and those nested in it, at any depth. Each comes before those within it.
    pub fn family(&self) -> Vec<&Body> {
        std::iter::once(self).chain(self.nested.iter().flat_map(Body::family)).collect()
    }

    /// What it, or a routine within it, names of the routines around it, each at its first use.
    pub fn reach(&self, model: &Model) -> Vec<(Outer, Span)> {
        let family = self.family();
        let mut seen = FxHashSet::default();
        for body in &family {
            seen.insert(Outer::Routine(body.routine));
            seen.extend(body.variables().map(Outer::Variable));
        }
        let mut found = Vec::new();
        for body in &family {
            any_in(&body.statements, &mut |node| {
                let is_outer = |it: &(Outer, Span)| match it.0 {
                    Outer::Variable(variable) => matches!(
                        model[variable].storage,
                        Storage::Local | Storage::Parameter(_) | Storage::Result
                    ),
                    Outer::Routine(routine) => model[routine].parent().is_some(),
                    Outer::Label(label) => model[label]
                        .routine
                        .is_none_or(|owner| !seen.contains(&Outer::Routine(owner))),
                };
                let mut outer: Vec<_> = named_by(node).into_iter().filter(is_outer).collect();
                outer.retain(|it| seen.insert(it.0));
                found.extend(outer);
                false
            });
        }
        found
    }
}

fn named_by(node: Node) -> Vec<(Outer, Span)> {
    match node {
        Node::Expr(Expr { kind: ExprKind::Variable(variable), span, .. }) => {
            vec![(Outer::Variable(*variable), *span)]
        }
        Node::Expr(expr) => {
            Vec::from_iter(expr.named_routine().map(|it| (Outer::Routine(it), expr.span)))
        }
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::Goto(label) => vec![(Outer::Label(*label), statement.span)],
            StmtKind::Assembler(block) => {
                block.variables().map(|it| (Outer::Variable(it), statement.span)).collect()
            }
            _ => Vec::new(),
        },
    }
}

impl Expr {
    /// The routine that this very node calls directly, or takes the address of.
    pub fn named_routine(&self) -> Option<RoutineId> {
        match &self.kind {
            ExprKind::RoutineAddress(routine) => Some(*routine),
            ExprKind::MethodPointer { method, .. } => Some(*method),
            ExprKind::Call(call) => match call.callee {
                Callee::Direct(routine) => Some(routine),
                _ => None,
            },
            _ => None,
        }
    }
}
