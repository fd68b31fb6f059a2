//! Assignment, and operations that write their result straight to a variable.
//!
//! The value is evaluated first, unless finding the target calls a routine. One that is built in or
//! `inline` gives way to a call in the value, which may move the target.

use model::{
    Call, Callee, Constant, Conversion, Expr, ExprKind, ParameterMode, RoutineId, Storage, TypeId,
    TypeKind, UnitId, VarId,
};

use crate::lifetimes::{Counted, holds_interfaces};
use crate::places::{Intent, Place, is_place};
use crate::representation::{is_open_array, is_short_string};
use crate::{Lifetime, Lowerer};

#[derive(Clone, Copy)]
pub(crate) enum Destination<'t> {
    /// Not yet evaluated.
    Target(&'t Expr),
    Evaluated(Place, &'t Expr),
    /// Of this type. Nothing else refers to it.
    Temporary(Place, TypeId),
}

impl Destination<'_> {
    pub fn ty(self) -> TypeId {
        match self {
            Destination::Target(target) | Destination::Evaluated(_, target) => target.ty,
            Destination::Temporary(_, ty) => ty,
        }
    }
}

impl Lowerer<'_, '_> {
    pub fn assignment(&mut self, target: &Expr, value: &Expr) {
        self.note_stamping(target, value);
        let finds_target_first =
            target.has_effects() && (!value.has_effects() || self.model.makes_real_call(target));
        let destination = match finds_target_first {
            true => Destination::Evaluated(self.place_for(target, Intent::Write), target),
            false => Destination::Target(target),
        };
        self.assign(destination, value);
    }

    /// A class that is stored through a pointer makes an instance of any memory.
    fn note_stamping(&mut self, target: &Expr, mut value: &Expr) {
        while let ExprKind::Convert(_, operand) = &value.kind {
            value = operand;
        }
        let is_in_system = |routine: RoutineId| self.model[routine].path.unit == UnitId::SYSTEM;
        if matches!(target.kind, ExprKind::Deref(_))
            && self.model.referenced_class(value.ty).is_some()
            && !self.scope.routine.is_none_or(is_in_system)
        {
            self.emitter.notes().stamps_instances = true;
        }
    }

    pub fn resolve(&mut self, destination: Destination) -> Place {
        match destination {
            Destination::Target(target) => self.place_for(target, Intent::Write),
            Destination::Evaluated(place, _) | Destination::Temporary(place, _) => place,
        }
    }

    pub fn assign(&mut self, destination: Destination, value: &Expr) {
        let ty = destination.ty();
        let lingers = self.lingers(destination, value);
        let value = if lingers { value } else { self.without_idle_conversions(value) };
        let is_new = !lingers && self.is_produced(value);
        if is_new && self.can_produce_in(destination, value) {
            self.produce(value, destination);
        } else if is_short_string(self.model, ty) {
            self.assign_short_string(destination, value);
        } else if let Some(counted) = Counted::of(self.model, ty) {
            self.assign_counted(counted, destination, value, is_new);
        } else if self.is_scalar(ty) {
            let scalar = self.scalar(value);
            let (value, place) = (self.stored_float(scalar, value), self.resolve(destination));
            let value = self.fit(value, self.scalar_type(ty), false);
            // What is worked out from a constant must not be had ahead of the assignment.
            let is_veiled = self.ir.type_of(value).is_float()
                && self.ir.kind_of(scalar) != self.ir.kind_of(value)
                && matches!(
                    destination,
                    Destination::Target(Expr { kind: ExprKind::Variable(_), .. })
                );
            let must_stay = is_veiled || self.is_never_read(destination);
            let value = if must_stay { self.pinned(value) } else { value };
            self.store(place, value);
        } else if is_open_array(self.model, ty) {
            self.unsupported("assigning to an open array", ty);
        } else {
            self.assign_in_memory(destination, value);
        }
        if self.model.is_managed(ty) {
            self.fence();
        }
    }

    /// The value that such a variable gets is there only to see whether it can be had.
    fn is_never_read(&self, destination: Destination) -> bool {
        matches!(destination, Destination::Target(Expr { kind: ExprKind::Variable(variable), .. })
            if matches!(self.model[*variable].storage, Storage::Local)
                && self.model[*variable].path.name.is_some()
                && !self.family.usage.is_read(*variable))
    }

    /// If `moves`, the value's temporary gives up its reference to the target.
    fn assign_counted(
        &mut self,
        counted: Counted,
        destination: Destination,
        value: &Expr,
        moves: bool,
    ) {
        let ty = destination.ty();
        if is_empty(value) {
            let place = self.resolve(destination);
            self.manage(Lifetime::Finalize, ty, place.address);
        } else if moves {
            let (source, target) = (self.place(value), self.resolve(destination));
            let (new, old, nil) = (self.load(source, ty), self.load(target, ty), self.ir.null());
            self.store(source, nil);
            self.store(target, new);
            self.release(counted, ty, old);
        } else {
            let (value, target) = (self.scalar(value), self.resolve(destination));
            self.store_counted(counted, ty, target.address, value);
        }
    }

    /// Whether the value's temporary keeps a reference, as under fpc: that of a converted interface
    /// does, and that of a function's result unless the target is a plain local that the call does
    /// not name. Only an interface can tell, by when it is destroyed.
    fn lingers(&self, destination: Destination, value: &Expr) -> bool {
        let source = self.without_idle_conversions(value);
        let is_converted = !std::ptr::eq(source, value);
        let is_result =
            matches!(source.kind, ExprKind::Call(_)) && holds_interfaces(self.model, source.ty);
        match destination {
            Destination::Target(target) if is_converted && self.model.is_interface(target.ty) => {
                true
            }
            Destination::Target(target) => {
                let is_apart = |it| !self.family.usage.is_addressed(it) && !source.mentions(it);
                is_result
                    && !self.own_variable(target).is_some_and(is_apart)
                    && !self.can_produce_in(destination, source)
            }
            Destination::Evaluated(..) => is_result,
            Destination::Temporary(..) => false,
        }
    }

    /// The variable that an expression is, if no other routine's variable can be the same.
    pub fn own_variable(&self, expr: &Expr) -> Option<VarId> {
        let ExprKind::Variable(variable) = expr.kind else { return None };
        let storage = &self.model[variable].storage;
        matches!(
            storage,
            Storage::Local | Storage::Result | Storage::Parameter(ParameterMode::Value)
        )
        .then_some(variable)
    }

    fn assign_in_memory(&mut self, destination: Destination, value: &Expr) {
        let ty = destination.ty();
        let (size, is_managed) = (self.model.size_of(ty), self.model.is_managed(ty));
        if is_empty(value) && !is_managed {
            let target = self.resolve(destination);
            return self.zero_fill(target.address, size, target.access.align.into());
        }
        let (source, target) = (self.place(value), self.resolve(destination));
        match is_managed {
            true => self.assign_managed(ty, target.address, source.address),
            false if is_place(value) => self.move_bytes(target, source, size),
            false => self.copy_bytes(target, source, size),
        }
    }

    /// Whether the expression makes a new value, and needs a variable to put it in.
    pub fn is_produced(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(_) => {
                expr.ty != TypeId::VOID
                    && (!self.is_scalar(expr.ty) || self.model.is_managed(expr.ty))
            }
            ExprKind::Concat(_) | ExprKind::Convert(Conversion::DynArray, _) => true,
            ExprKind::Convert(Conversion::Text, operand) => {
                !self.model.is_character(expr.ty) && !self.is_same_text(operand.ty, expr.ty)
            }
            ExprKind::ArrayOf(_) => matches!(self.model.kind(expr.ty), TypeKind::DynArray(_)),
            _ => false,
        }
    }

    fn can_produce_in(&self, destination: Destination, value: &Expr) -> bool {
        let (size, needed) = (self.model.size_of(destination.ty()), self.model.size_of(value.ty));
        match (&value.kind, destination) {
            (ExprKind::Call(_), Destination::Temporary(..)) => size == needed,
            (ExprKind::Call(_), Destination::Target(target)) => {
                size == needed && self.is_unobserved(target, value)
            }
            (ExprKind::Call(_), Destination::Evaluated(..)) => false,
            // The runtime's operations allow for a destination that is also an operand.
            _ => size <= needed,
        }
    }

    /// Whether a function may build its result in `target`: neither it nor a handler can tell.
    fn is_unobserved(&self, target: &Expr, call: &Expr) -> bool {
        let is_blind = matches!(&call.kind, ExprKind::Call(call) if self.sees_only_values(call));
        let is_hidden = |variable| {
            (is_blind || self.family.usage.is_private(variable)) && !call.mentions(variable)
        };
        self.own_variable(target).is_some_and(is_hidden) && !self.flow.is_in_try()
    }

    /// A plain routine of System reaches the program's variables only through its arguments.
    fn sees_only_values(&self, call: &Call) -> bool {
        let is_value = |argument: &Expr| {
            self.is_scalar(argument.ty) && self.model.pointee(argument.ty).is_none()
        };
        matches!(call.callee, Callee::Direct(it) if self.model[it].path.unit == UnitId::SYSTEM)
            && call.receiver.is_none()
            && call.arguments.iter().all(is_value)
    }

    /// Evaluates an expression for which [`Self::is_produced`] holds.
    pub fn produce(&mut self, expr: &Expr, destination: Destination) {
        match &expr.kind {
            ExprKind::Call(call) => self.produce_result(call, expr.ty, destination),
            ExprKind::Concat(parts) => self.concatenate(parts, expr.ty, destination),
            ExprKind::Convert(Conversion::Text, operand) => {
                self.convert_text(operand, expr.ty, destination)
            }
            ExprKind::Convert(_, operand) => {
                let (elements, target) = (self.open_array(operand), self.resolve(destination));
                self.new_array(target.address, expr.ty, elements);
            }
            ExprKind::ArrayOf(elements) => {
                let element = self.model.element(expr.ty).unwrap_or(TypeId::VOID);
                let (elements, target) =
                    (self.listed_elements(elements, element), self.resolve(destination));
                self.new_array(target.address, expr.ty, elements);
            }
            _ => {}
        }
    }

    fn produce_result(&mut self, call: &Call, ty: TypeId, destination: Destination) {
        let place = self.resolve(destination);
        // A function that forgets to set such a result does not see an unrelated value.
        if matches!(destination, Destination::Temporary(..))
            && crate::representation::has_header(self.model, ty)
        {
            self.manage(Lifetime::Finalize, ty, place.address);
        }
        self.call(call, ty, Some(place));
    }

    /// Strips conversions between counted types that change nothing.
    fn without_idle_conversions<'t>(&self, mut expr: &'t Expr) -> &'t Expr {
        while let ExprKind::Convert(conversion, operand) = &expr.kind {
            let counted = |ty| Counted::of(self.model, ty);
            let is_idle = match conversion {
                Conversion::Text => self.is_same_text(operand.ty, expr.ty),
                Conversion::Reinterpret => {
                    counted(expr.ty).is_some() && counted(expr.ty) == counted(operand.ty)
                }
                _ => false,
            };
            if !is_idle {
                break;
            }
            expr = operand;
        }
        expr
    }
}

/// Nil, the empty string, or the zero value of any type.
pub(crate) fn is_empty(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Zero | ExprKind::Constant(Constant::Integer(0)) => true,
        ExprKind::Constant(Constant::Bytes(text)) => text.is_empty(),
        ExprKind::Constant(Constant::Wide(text)) => text.is_empty(),
        _ => false,
    }
}
