//! Python evaluates from left to right, and the typed tree promises no order. So an operand is
//! first copied to a temporary wherever the order could show.

use model::{Callee, Conversion, Expr, ExprKind, Stmt, StmtKind, Storage};

use crate::builder::Builder;
use crate::types::Value;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Nothing in an expression can change it.
    Stable,
    Reads,
    /// It may raise or take time, but changes nothing.
    Raises,
    Acts,
}

impl Builder<'_> {
    pub fn effect(&self, expr: &Expr) -> Effect {
        let all = |floor: Effect, parts: &[&Expr]| {
            parts.iter().map(|part| self.effect(part)).fold(floor, Effect::max)
        };
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Zero | ExprKind::ClassRef(_) => Effect::Stable,
            ExprKind::Variable(variable) => match self.model[*variable].storage {
                Storage::Local | Storage::Parameter(_)
                    if !self.frame().volatile.contains(variable) =>
                {
                    Effect::Stable
                }
                _ => Effect::Reads,
            },
            ExprKind::Field(base, _) if self.model.is_record(base.ty) => self.effect(base),
            ExprKind::Field(base, _) | ExprKind::Deref(base) => all(Effect::Reads, &[base]),
            ExprKind::Convert(
                Conversion::Reinterpret | Conversion::Ordinal { .. } | Conversion::Real,
                operand,
            ) => self.effect(operand),
            ExprKind::ClassOf(operand) | ExprKind::Length(operand) => {
                all(Effect::Reads, &[operand])
            }
            ExprKind::Offset { pointer, count, .. } => all(Effect::Reads, &[pointer, count]),
            ExprKind::Unary { operand, .. } => all(Effect::Reads, &[operand]),
            ExprKind::Binary { left, right, .. }
            | ExprKind::Compare { left, right, .. }
            | ExprKind::AndThen(left, right)
            | ExprKind::OrElse(left, right) => all(Effect::Reads, &[left, right]),
            ExprKind::Conditional { condition, then, otherwise } => {
                all(Effect::Raises, &[condition, then, otherwise])
            }
            ExprKind::RecordOf(fields) => {
                all(Effect::Raises, &fields.iter().map(|(_, it)| it).collect::<Vec<_>>())
            }
            ExprKind::ArrayOf(elements) => {
                all(Effect::Raises, &elements.iter().collect::<Vec<_>>())
            }
            ExprKind::Call(call) => match call.callee {
                Callee::Direct(routine) if self.pure.contains(&routine) => {
                    all(Effect::Raises, &call.arguments.iter().collect::<Vec<_>>())
                }
                _ => Effect::Acts,
            },
            ExprKind::Sequence(statements, last) => statements
                .iter()
                .map(|each| self.statement_effect(each))
                .fold(self.effect(last), Effect::max),
            _ => Effect::Acts,
        }
    }

    fn statement_effect(&self, statement: &Stmt) -> Effect {
        match &statement.kind {
            StmtKind::Assign { target, value } if self.is_temporary(target) => {
                self.effect(value).max(Effect::Raises)
            }
            _ => Effect::Acts,
        }
    }

    fn is_temporary(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Variable(variable) => self.model[*variable].path.name.is_none(),
            ExprKind::Convert(Conversion::Reinterpret, operand) => self.is_temporary(operand),
            ExprKind::Field(record, _) => {
                self.model.is_record(record.ty) && self.is_temporary(record)
            }
            _ => false,
        }
    }

    /// Whether something keeps the value alive until its statement ends, whatever else runs.
    fn is_kept(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(_) => true,
            ExprKind::Convert(Conversion::Reinterpret, operand)
            | ExprKind::Sequence(_, operand) => self.is_kept(operand),
            ExprKind::RecordOf(_) => true,
            // A record is passed by its address.
            _ if self.model.is_managed(expr.ty) || self.model.is_record(expr.ty) => {
                self.effect(expr) == Effect::Stable
            }
            _ => true,
        }
    }

    /// Makes it safe to evaluate `values` in any order. With `pin`, they also stay alive while
    /// a callee runs that may overwrite the places that they came from.
    pub fn order(&mut self, values: &mut [Value], pin: bool) {
        let effects: Vec<Effect> = values.iter().map(|value| self.effect(&value.expr)).collect();
        for (index, value) in values.iter_mut().enumerate() {
            let later = effects[index + 1..].iter().copied().max().unwrap_or(Effect::Stable);
            let conflicts = match effects[index] {
                Effect::Stable => false,
                Effect::Reads => later == Effect::Acts,
                Effect::Raises => {
                    later == Effect::Acts
                        || later == Effect::Raises && !self.model.is_managed(value.expr.ty)
                }
                Effect::Acts => later > Effect::Stable,
            };
            if conflicts || pin && !self.is_kept(&value.expr) {
                *value = self.hold(value.clone());
            }
        }
    }

    pub fn ordered_pair(&mut self, left: Value, right: Value) -> (Value, Value) {
        let mut pair = [left, right];
        self.order(&mut pair, false);
        pair.into()
    }

    pub fn repeatable_pair(&mut self, left: Value, right: Value) -> (Value, Value) {
        let (left, right) = self.ordered_pair(left, right);
        (self.repeatable(left), self.repeatable(right))
    }

    /// Emits the statements that a value starts with, and returns the rest.
    pub fn hoist(&mut self, value: Value) -> Value {
        match value.expr.kind {
            ExprKind::Sequence(statements, last) => {
                self.emit_all(statements);
                Value::new(*last, value.ty).from(value.provenance)
            }
            _ => value,
        }
    }

    /// Evaluates a value now. It stays the same until a statement assigns to a variable.
    pub fn hold(&mut self, value: Value) -> Value {
        let value = self.hoist(value);
        if self.effect(&value.expr) == Effect::Stable { value } else { self.copy(value) }
    }

    /// Evaluates a value now. It stays the same, whatever is assigned afterwards.
    pub fn snapshot(&mut self, value: Value) -> Value {
        let value = self.hoist(value);
        let is_private = self.is_temporary(&value.expr) && !self.frame().is_suspending;
        if value.is_constant() || is_private { value } else { self.copy(value) }
    }

    /// A value that is cheap to read again, and the same until the next action.
    pub fn repeatable(&mut self, value: Value) -> Value {
        let value = self.hoist(value);
        if self.effect(&value.expr) <= Effect::Reads { value } else { self.copy(value) }
    }

    /// A new temporary that starts as `value`.
    pub fn copy(&mut self, value: Value) -> Value {
        let temporary = self.temporary(value.ty).from(value.provenance);
        self.assign(&temporary, value);
        temporary
    }

    pub fn copy_unless_constant(&mut self, value: Value) -> Value {
        if value.is_constant() { value } else { self.copy(value) }
    }

    /// Evaluates a value for its effects alone.
    pub fn discard(&mut self, value: Value) {
        let value = self.hoist(value);
        if self.effect(&value.expr) >= Effect::Raises {
            self.emit(StmtKind::Evaluate(value.expr));
        }
    }

    /// A result that the type of `value` decides, which is still evaluated.
    pub fn instead_of(&mut self, value: Value, result: Value) -> Value {
        self.sequence(|this| {
            this.discard(value);
            result
        })
    }
}
