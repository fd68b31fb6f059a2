//! Values that are tested at run time for the narrower type that their use needs.

use crate::checker::Checker;
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::types::{Ty, Types, Value};

impl Checker<'_> {
    /// The value of an optional, which raises if it is None. Any other value stays as it is.
    pub fn present(
        &mut self,
        value: Value,
        failure: impl FnOnce(&Types) -> Option<Failure>,
    ) -> Checked<Value> {
        if !matches!(value.ty, Ty::Optional(_)) {
            return Ok(value);
        }
        let failure =
            failure(&self.types).unwrap_or_else(|| Failure::of_type("this value is None".into()));
        let provenance = value.provenance;
        let present = self.sequence(|this| {
            let (value, failure) = (this.code.repeatable(value), this.raising(failure)?);
            let is_none = this.code.is_none(&value);
            this.when(is_none, |this| this.code.discard(failure));
            Ok(this.code.unwrap(value))
        });
        Ok(present?.from(provenance))
    }

    /// The same, with a message that has `{}` for the name of None's type.
    pub fn present_for(&mut self, value: Value, message: &str) -> Checked<Value> {
        self.present(value, |types| Failure::about(types, Ty::None, message))
    }

    /// Whether a value that does not convert to `to` may be of that type all the same.
    pub fn may_be(&mut self, value: &Value, to: Ty) -> bool {
        let (from, inner) = (self.types.required(value.ty), self.types.required(to));
        let is_wider = match (from, inner) {
            (Ty::Float, Ty::Int) => !value.is_constant(),
            (Ty::Object(base), Ty::Object(class)) if self.types.is_subclass(class, base) => {
                base != class
            }
            _ => from == Ty::OBJECT,
        };
        !self.fits(value.ty, to) && (is_wider || from != value.ty && self.fits(from, to))
    }

    /// Converts a value, or else tests it, and raises TypeError if it has another type.
    pub fn demand(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let is_basic = |this: &Self, ty| Failure::about(&this.types, ty, "").is_some();
        let is_hopeless = self.may_raise()
            && is_basic(self, value.ty)
            && matches!(to, Ty::Int | Ty::Float | Ty::Str)
            && !self.fits(value.ty, to);
        if !self.may_be(&value, to) && !is_hopeless {
            return self.coerce(value, to);
        }
        match to {
            Ty::Int => self.call_library("_as_index", vec![value]),
            Ty::Float => self.call_library("_as_real", vec![value]),
            Ty::Optional(_) => {
                let (inner, absent) = (self.types.required(to), self.code.zero(to));
                let present =
                    |this: &mut Self, it| this.demand(it, inner).and_then(|it| this.coerce(it, to));
                self.by_presence(value, |_| Ok(absent), present)
            }
            _ => self.sequence(|this| {
                let (value, wanted) =
                    (this.code.hold(value), this.code.text(&this.types.runtime_name(to)));
                let failure = this.call_library("_wrong_type", vec![value.clone(), wanted])?;
                if is_hopeless && !this.may_be(&value, to) {
                    let nothing = this.code.zero(to);
                    return Ok(this.code.instead_of(failure, nothing));
                }
                let tested = match this.types.required(value.ty) {
                    Ty::OBJECT => to,
                    own if this.fits(own, to) => own,
                    _ => to,
                };
                let holds = this.has_type(&value, tested)?;
                this.when(this.code.not(holds), |this| this.code.discard(failure));
                this.narrow(value, tested).and_then(|it| this.coerce(it, to))
            }),
        }
    }

    /// A value where the library takes an int.
    pub fn as_index(&mut self, value: Value) -> Checked<Value> {
        let value = match self.declarer().method_of(value.ty, "__index__") {
            Some(_) => self.call_method(value, "__index__", Vec::new())?,
            None => self.code.promote(value, Ty::Int),
        };
        self.demand(value, Ty::Int)
    }
}
