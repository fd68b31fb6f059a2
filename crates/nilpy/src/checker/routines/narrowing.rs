//! Narrowing: the types that tests and assignments give to names, and where two paths meet.

use ruff_python_ast as ast;

use crate::builder::{Effect, Flow, either, path_of};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::runtime::Native;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub fn merge(&mut self, flows: impl IntoIterator<Item = Flow<'a>>) -> Flow<'a> {
        let mut reached = flows.into_iter().filter(|flow| flow.is_reachable);
        let Some(mut merged) = reached.next() else { return Flow::unreachable() };
        for flow in reached {
            merged.bound.retain(|name| flow.bound.contains(name));

            merged.narrowed.retain(|path, ty| {
                let joined =
                    flow.narrowed.get(path).and_then(|&other| self.declarer().join(*ty, other));
                *ty = joined.unwrap_or(*ty);
                joined.is_some()
            });
        }
        merged
    }

    pub fn rejoin(&mut self, flows: impl IntoIterator<Item = Flow<'a>>) {
        self.code.frame_mut().flow = self.merge(flows);
    }

    /// Notes that `path`, of the type `declared`, now holds a value of the type `given`.
    pub fn note_assignment(&mut self, path: String, declared: Ty, given: Ty) {
        let narrowed = match (self.types.required(declared), given) {
            (Ty::OBJECT, _) | (_, Ty::Unknown) => None,
            (Ty::Float, Ty::Int) if !self.context.in_library() => Some(Ty::Int),
            (Ty::Object(base), Ty::Object(class)) if self.types.is_subclass(class, base) => {
                Some(given)
            }
            (required, _) => Some(required).filter(|_| !self.types.admits_none(given)),
        };
        self.code.frame_mut().note_assignment(path, narrowed.filter(|&ty| ty != declared));
    }

    /// Gives what `expr` reads its narrower type. A call may have changed anything but a local
    /// since it was tested, so such a value is tested again.
    pub fn narrowed(&mut self, expr: &ast::Expr, value: Value) -> Checked<Value> {
        let known = &self.code.frame().flow.narrowed;
        let ty =
            (!known.is_empty()).then(|| path_of(expr)).flatten().and_then(|path| known.get(&path));
        let Some(&ty) = ty.filter(|&&ty| ty != value.ty) else { return Ok(value) };
        // A float that may be either an int or None is only known not to be None.
        let is_vague =
            ty == Ty::Int && value.ty != Ty::Float && self.types.required(value.ty) == Ty::Float;
        let ty = if is_vague { Ty::Float } else { ty };
        if matches!(ty, Ty::Optional(_)) || !self.fits(ty, value.ty) {
            return Ok(value);
        }
        let is_stable = self.code.effect(&value.expr) == Effect::Stable;
        let wide = Some(Box::new(value.clone()));
        let narrow = self.sequence(|this| match (value.ty, ty) {
            (Ty::Optional(_), _) => this.checked_narrowing(value, ty),
            _ if is_stable => this.narrow(value, ty),
            (Ty::Float, _) => Ok(value),
            _ => this.checked_narrowing(value, ty),
        })?;
        Ok(Value { wide, ..narrow })
    }

    pub fn checked_narrowing(&mut self, value: Value, ty: Ty) -> Checked<Value> {
        let value = self.code.repeatable(value);
        let mut holds = self.has_type(&value, ty)?;
        if ty == Ty::Float {
            let is_int = self.has_type(&value, Ty::Int)?;
            holds = either(holds, is_int);
        }
        let failure = self.code.native(Native::FailNarrowing, Vec::new());
        self.when(self.code.not(holds), |this| this.code.discard(failure));
        self.narrow(value, ty)
    }
}
