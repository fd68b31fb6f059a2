//! A reference that is copied from a variable whose life then ends is moved instead. The two
//! variables exchange their pointers, so the release that follows takes the target's former value.

use model::{Conversion, Expr, ExprKind, StmtKind, Storage, TypeId, VarId};

use crate::builder::{Builder, Effect};
use crate::types::{Ty, Value, retyped};

impl Builder<'_> {
    /// Makes a move of the last statement, if it copies one of the variables that are `ending`.
    pub(super) fn move_from(&mut self, ending: &[Expr]) {
        if let Some(StmtKind::Assign { target, value }) =
            self.frame().block.last().map(|it| &it.kind)
            && let Some(source) = self.movable(target, value)
            && ending
                .iter()
                .any(|it| matches!(it.kind, ExprKind::Variable(variable) if variable == source))
        {
            let target = target.clone();
            self.frame_mut().block.pop();
            self.exchange(target, source);
        }
    }

    /// No local outlives `return`, unless a `finally` block is still to run.
    pub fn store_result(&mut self, target: Expr, value: Expr) {
        let value = self.hoist(Value::new(value, Ty::Unknown)).expr;
        match self.movable(&target, &value).filter(|_| self.frame().open_guards == 0) {
            Some(source) => self.exchange(target, source),
            None => self.emit(StmtKind::Assign { target, value }),
        }
    }

    /// The local that `value` is, if it and `target` own their references alike.
    fn movable(&self, target: &Expr, value: &Expr) -> Option<VarId> {
        let model = self.model;
        let source = match &value.kind {
            ExprKind::Convert(Conversion::Reinterpret, operand) => {
                return self.movable(target, operand);
            }
            ExprKind::Variable(source) if matches!(model[*source].storage, Storage::Local) => {
                *source
            }
            _ => return None,
        };
        let types = [target.ty, model[source].ty];
        let is_instance = |&ty: &TypeId| {
            model.is_counted_reference(ty) && model.is_counted_class(model.borrowed(ty))
        };
        let are_alike = types == [TypeId::ANSI_STRING; 2] || types.iter().all(is_instance);
        (are_alike && self.effect(target) <= Effect::Reads).then_some(source)
    }

    fn exchange(&mut self, target: Expr, source: VarId) {
        let source = self.place_of(source);
        let [target, source] = [target, source].map(|it| retyped(it, TypeId::POINTER));
        let former = self.scratch(TypeId::POINTER);
        for (target, value) in [(&former, &target), (&target, &source), (&source, &former)] {
            self.emit(StmtKind::Assign { target: target.clone(), value: value.clone() });
        }
    }
}
