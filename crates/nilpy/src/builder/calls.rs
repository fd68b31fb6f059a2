//! Calls, and the values that cross them in Pascal's types. Strings cross as UTF-8 bytes.

use model::{
    Call, Callee, Conversion, Dispatch, Expr, ExprKind, Lifecycle, Model, OrdinalKind, Receiver,
    RoutineId, Stmt, StringKind, TypeId, TypeKind, VarId,
};

use crate::builder::{Builder, SMALL};
use crate::runtime::{Native, NativeType};
use crate::types::{Ty, Value, retyped};

impl Builder<'_> {
    /// Calls the unit `NilPython` with numbers and strings, which need at most be widened or
    /// made plain.
    pub fn native(&mut self, native: Native, values: Vec<Value>) -> Value {
        let parameters = &self.model[self.runtime.routine(native)].signature.parameters;
        self.sequence(|this| {
            let values = values.into_iter().zip(parameters);
            let values =
                values.map(|(value, parameter)| this.as_parameter(value, parameter.ty)).collect();
            this.call_native(native, values)
        })
    }

    fn as_parameter(&mut self, value: Value, to: TypeId) -> Value {
        let value = self.as_pascal_number(value, to);
        self.promote(value, self.types.python_type(to))
    }

    /// Only a TNumber can take a float that holds an int. Any other value stays as it is.
    pub fn as_pascal_number(&mut self, value: Value, to: TypeId) -> Value {
        if Some(to) == self.runtime.ty(NativeType::TNumber) {
            value
        } else {
            self.plain_float(value)
        }
    }

    /// Emits a call of a procedure without parameters.
    pub fn run_native(&mut self, native: Native) {
        let call = self.call_native(native, Vec::new());
        self.discard(call);
    }

    /// Each value has the Python type of its parameter.
    pub fn call_native(&mut self, native: Native, mut values: Vec<Value>) -> Value {
        debug_assert_eq!(values.len(), native.parameter_count(), "{native:?}");
        let routine = self.runtime.routine(native);
        let signature = &self.model[routine].signature;
        let result = self.types.python_type(signature.result);
        if result != Ty::None {
            self.pure.insert(routine);
        }
        self.sequence(|this| {
            if signature.parameters.iter().all(|parameter| !parameter.mode.is_variable()) {
                this.order(&mut values, false);
            }
            let call =
                this.call_routine(routine, Callee::Direct(routine), values, Lifecycle::Plain);
            this.result_of(call, result)
        })
    }

    /// The values are the receiver, if the routine has one, and then its arguments.
    pub fn call_routine(
        &mut self,
        routine: RoutineId,
        callee: Callee,
        values: Vec<Value>,
        lifecycle: Lifecycle,
    ) -> Expr {
        let (declared, mut values) = (&self.model[routine], values.into_iter());
        let receiver = match declared.receiver {
            Receiver::None => None,
            Receiver::Value(ty) if lifecycle != Lifecycle::Allocate => {
                values.next().map(|it| retyped(it.expr, ty))
            }
            _ => values.next().map(|it| it.expr),
        };
        let (arguments, takes_words) =
            (values.zip(&declared.signature.parameters), self.takes_words(routine));
        let arguments =
            arguments.map(|(value, parameter)| self.pascal_value(value, parameter.ty, takes_words));
        let call = Call { callee, receiver, arguments: arguments.collect(), lifecycle };
        Expr::new(ExprKind::Call(Box::new(call)), declared.signature.result, self.at)
    }

    /// A value of the matching Python type, as the Pascal type `to`. With `checked`, an int that
    /// does not fit raises OverflowError.
    pub fn pascal_value(&mut self, mut value: Value, to: TypeId, checked: bool) -> Expr {
        let model = self.model;
        if checked {
            value = self.as_word(value, to);
        }
        if is_stored_alike(model, value.expr.ty, to) {
            return retyped(value.expr, to);
        }
        match model.string(to).is_some_and(StringKind::is_wide) {
            true => as_text(model, self.recode(Native::ToWide, value.expr), to),
            false => value.expr.converted(conversion(value.ty), to),
        }
    }

    /// Whether the routine's ints are Pascal's.
    pub fn takes_words(&self, routine: RoutineId) -> bool {
        match self.model[routine].dispatch {
            _ if self.layout.is_unbounded(routine) => false,
            Dispatch::Override(base) => self.takes_words(base),
            _ => Some(self.model[routine].path.unit) != self.runtime.unit(),
        }
    }

    /// An int as the bits of the Pascal type `to`. Any other value stays as it is.
    pub fn as_word(&mut self, value: Value, to: TypeId) -> Value {
        let Some(range) = self.model.ordinal(to).filter(|_| value.ty == Ty::Int) else {
            return value;
        };
        match [range.low, range.high].map(i64::try_from) {
            _ if value.as_integer().is_some_and(|it| range.contains(it.into())) => value,
            [Ok(low), Ok(high)] => {
                self.native(Native::Within, vec![value, self.integer(low), self.integer(high)])
            }
            _ => self.native(Native::UnsignedWord, vec![value]),
        }
    }

    /// The int that the bits of the Pascal type `from` stand for. Any other value stays as it is.
    pub fn whole(&mut self, value: Value, from: TypeId) -> Value {
        let is_unsigned = self.model.ordinal(from).is_some_and(|it| it.low >= 0);
        match value.as_integer() {
            _ if value.ty != Ty::Int || self.model.size_of(from) < 8 => value,
            Some(constant) if SMALL.contains(&constant) && (constant >= 0 || !is_unsigned) => value,
            _ if is_unsigned => self.native(Native::IntegerOfUnsigned, vec![value]),
            _ => self.native(Native::IntegerOfWord, vec![value]),
        }
    }

    /// A parameter of the routine that is being checked.
    pub fn given(&mut self, parameter: VarId, ty: Ty) -> Value {
        let value = self.received(self.place_of(parameter), ty);
        match self.takes_words(self.frame().routine()) {
            true => self.whole(value, self.model[parameter].ty),
            false => value,
        }
    }

    /// Between UTF-8 and UTF-16. Pascal's own conversion depends on the units that a program uses.
    fn recode(&self, native: Native, text: Expr) -> Expr {
        let routine = self.runtime.routine(native);
        let signature = &self.model[routine].signature;
        let call = Call {
            callee: Callee::Direct(routine),
            receiver: None,
            arguments: vec![as_text(self.model, text, signature.parameters[0].ty)],
            lifecycle: Lifecycle::Plain,
        };
        Expr::new(ExprKind::Call(Box::new(call)), signature.result, self.at)
    }

    /// What a routine was given or has returned, as a value of the type `ty`.
    pub fn received(&mut self, expr: Expr, ty: Ty) -> Value {
        let (model, stored) = (self.model, self.layout.stored(ty));
        if is_stored_alike(model, expr.ty, stored) {
            return Value::new(retyped(expr, stored), ty);
        }
        let is_wide = model.string(expr.ty).is_some_and(StringKind::is_wide)
            || model.ordinal_kind(expr.ty) == Some(OrdinalKind::WideChar);
        let expr = match is_wide {
            true => self.recode(Native::FromWide, expr),
            false => expr.converted(conversion(ty), stored),
        };
        Value::new(retyped(expr, stored), ty)
    }

    pub fn received_as_declared(&mut self, expr: Expr) -> Value {
        let (from, value) = (expr.ty, self.types.python_type(expr.ty));
        let value = self.received(expr, value);
        self.whole(value, from)
    }

    pub fn result_of(&mut self, call: Expr, ty: Ty) -> Value {
        if ty == Ty::None {
            return self.none().after(vec![Stmt::evaluate(call)]);
        }
        let callee = if let ExprKind::Call(call) = &call.kind { Some(&call.callee) } else { None };
        let is_word = matches!(callee, Some(&(Callee::Direct(it) | Callee::Virtual(it))) if self.takes_words(it));
        let (from, value) = (call.ty, self.received(call, ty));
        if is_word { self.whole(value, from) } else { value }
    }

    pub fn call_procedure(&mut self, routine: RoutineId) -> Value {
        let call = Call {
            callee: Callee::Direct(routine),
            receiver: None,
            arguments: Vec::new(),
            lifecycle: Lifecycle::Plain,
        };
        self.result_of(Expr::new(ExprKind::Call(Box::new(call)), TypeId::VOID, self.at), Ty::None)
    }
}

/// Whether the two types differ at most in what they are called or point to.
fn is_stored_alike(model: &Model, left: TypeId, right: TypeId) -> bool {
    let is_bytes = |ty| matches!(model.string(ty), Some(StringKind::Ansi(_)));
    let is_reference = |ty| {
        model.is_class(ty) || matches!(model.kind(ty), TypeKind::ClassRef(_) | TypeKind::Pointer(_))
    };
    model.original(left) == model.original(right)
        || is_bytes(left) && is_bytes(right)
        || is_reference(left) && is_reference(right)
}

fn as_text(model: &Model, text: Expr, to: TypeId) -> Expr {
    match is_stored_alike(model, text.ty, to) {
        true => retyped(text, to),
        false => text.converted(Conversion::Text, to),
    }
}

fn conversion(ty: Ty) -> Conversion {
    match ty {
        Ty::Bool => Conversion::Truth,
        Ty::Float => Conversion::Real,
        Ty::Str => Conversion::Text,
        _ => Conversion::Ordinal { checked: false },
    }
}
