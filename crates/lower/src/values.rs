//! Evaluates an expression to a scalar, or to memory.
//!
//! A managed value is always borrowed: from its variable, or from the temporary that the
//! operation which made it wrote to.

use ir::{Type, Value};
use model::{Constant, Expr, ExprKind, FieldId, ProcedureContext, RoutineId, TypeId};

use crate::assignment::{Destination, is_produced};
use crate::coder::memory::Place;
use crate::coder::{constants, elements};
use crate::methods::Method;
use crate::representation::{is_open_array, is_short_string};
use crate::{Demand, Lowerer, Table, closures, methods};

/// `TSome(nil)`, whose class fpc takes to be nil.
fn is_nil(instance: &Expr) -> bool {
    match &instance.kind {
        ExprKind::Convert(_, operand) => is_nil(operand),
        _ => instance.as_integer() == Some(0),
    }
}

impl Lowerer<'_, '_> {
    /// A method pointer's code and Self.
    fn bind(&mut self, receiver: &Expr, routine: RoutineId, dispatch: bool) -> (Value, Value) {
        if self.model[routine].is_anonymous() {
            let is_lent = matches!(receiver.kind, ExprKind::Variable(it)
                if matches!(self.model[it].storage, model::Storage::Parameter(model::ParameterMode::Var)));
            let value = if is_lent { self.address(receiver) } else { self.scalar(receiver) };
            return (
                closures::plain_entry(&mut self.out, routine, ProcedureContext::Method),
                value,
            );
        }
        let value = self.receiver(routine, receiver);
        (
            methods::code(&mut self.out, &self.flow, Method { routine, dispatch }, receiver, value),
            value,
        )
    }

    pub fn scalar(&mut self, expr: &Expr) -> Value {
        let ty = expr.ty;
        match &expr.kind {
            _ if is_produced(self.model, expr) => self.load_from(expr),
            ExprKind::Constant(value) => constants::scalar(&mut self.out, value, expr),
            ExprKind::Zero => self.out.ir.zero(self.out.scalar_type(ty)),
            &ExprKind::Variable(variable) if self.model[variable].initial.get().is_some() => {
                let value = self.load_from(expr);
                self.floats().veiled(value)
            }
            ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Deref(_) => {
                self.load_from(expr)
            }
            ExprKind::Index { .. } => self.load_from(expr),
            ExprKind::AddressOf(place) if is_open_array(self.model, place.ty) => {
                self.open_array(place).first
            }
            ExprKind::AddressOf(place) => self.address(place),
            ExprKind::Offset { pointer, count, stride } => {
                let (pointer, count) = (self.pointer(pointer), self.index(count));
                self.out.ir.element(pointer, count, *stride)
            }
            ExprKind::Unary { operator, operand, checked } => {
                self.unary(*operator, operand, *checked)
            }
            ExprKind::Binary { operator, left, right, checked } => {
                self.binary(*operator, left, right, *checked)
            }
            ExprKind::Compare { .. }
            | ExprKind::In { .. }
            | ExprKind::AndThen(..)
            | ExprKind::OrElse(..) => {
                let condition = self.condition(expr);
                self.out.truth(condition, ty)
            }
            ExprKind::Convert(conversion, operand) => self.convert(*conversion, operand, expr),
            ExprKind::Call(call) => match self.call(call, ty, None) {
                Some(value) => value,
                None => self.out.unsupported("using a procedure's result", ty),
            },
            &ExprKind::RoutineAddress(routine) if self.model[routine].code().is_none() => {
                self.out.ir.symbol(self.out.emitter.demand(Demand::Routine(routine)))
            }
            &ExprKind::RoutineAddress(routine) if self.model[routine].is_anonymous() => {
                closures::plain_entry(&mut self.out, routine, ProcedureContext::None)
            }
            ExprKind::RoutineAddress(routine) => self.out.routine_code(*routine),
            ExprKind::Closure(code) => self.closure(code),
            ExprKind::MethodPointer { receiver, method, dispatch } => {
                self.bind(receiver, *method, *dispatch).0
            }
            ExprKind::LabelAddress(label) => self.out.ir.symbol(self.model.label_symbol(*label)),
            ExprKind::ClassRef(class) => self.out.table(Table::Vmt(*class)),
            ExprKind::TypeInfo(described) => self.out.table(Table::TypeInfo(*described)),
            ExprKind::ClassOf(instance) if is_nil(instance) => self.out.ir.null(),
            ExprKind::ClassOf(instance) => {
                let value = self.reference(instance);
                methods::vmt_of(&mut self.out, &self.flow, value, instance.ty)
            }
            ExprKind::Length(operand) => self.length(operand),
            ExprKind::Capacity(string) => self.capacity(string),
            ExprKind::SetOf(..) => self.load_from(expr),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, [then, otherwise], self.out.scalar_type(ty), Self::scalar)
            }
            ExprKind::Sequence(statements, value) => {
                self.statements_of_expression(statements);
                self.scalar(value)
            }
            _ => self.out.unsupported("this expression", ty),
        }
    }

    pub fn pointer(&mut self, expr: &Expr) -> Value {
        let value = self.scalar(expr);
        self.out.ir.resize(value, Type::Ptr, false)
    }

    /// The scalar of a type that has one, and otherwise the address.
    pub fn reference(&mut self, expr: &Expr) -> Value {
        if self.out.is_scalar(expr.ty) { self.scalar(expr) } else { self.address(expr) }
    }

    pub fn load_from(&mut self, expr: &Expr) -> Value {
        let place = self.place(expr);
        self.out.load(place, expr.ty)
    }

    fn choose(
        &mut self,
        condition: &Expr,
        values: [&Expr; 2],
        ty: Type,
        evaluate: fn(&mut Self, &Expr) -> Value,
    ) -> Value {
        let (result, blocks) =
            (self.out.ir.slot_for(ty), [self.out.ir.new_block(), self.out.ir.new_block()]);
        let (after, align) = (self.out.ir.new_block(), ty.size(self.word).next_power_of_two());
        self.branch_on(condition, blocks[0], blocks[1]);
        for (block, value) in blocks.into_iter().zip(values) {
            self.out.ir.switch_to(block);
            let value = self.guarded(|this| evaluate(this, value));
            self.out.ir.store(result, value, align);
            self.out.ir.jump(after);
        }
        self.out.ir.switch_to(after);
        self.out.ir.load(ty, result, align)
    }

    /// Puts the value of an expression that is no place in memory.
    pub fn materialize(&mut self, expr: &Expr) -> Place {
        let ty = expr.ty;
        if is_produced(self.model, expr) {
            let place = self.temporaries.take(&mut self.out, self.variables.frame(), ty);
            self.produce(expr, Destination::Temporary(place, ty));
            return place;
        }
        match &expr.kind {
            ExprKind::SetOf(members, ranges) => self.set_of(members, ranges, ty),
            ExprKind::Convert(model::Conversion::Set, operand) => self.convert_set(operand, ty),
            _ if self.out.is_scalar(ty) => {
                let (value, place) =
                    (self.scalar(expr), self.temporaries.scratch(&mut self.out, ty));
                self.out.store(place, value);
                place
            }
            _ if is_open_array(self.model, ty) => {
                Place::new(self.open_array(expr).first, 1, ir::Alias::Data)
            }
            // From 3.3.1 on, Default runs Initialize for fpc's own managed records too.
            ExprKind::Zero
                if self.model.is_custom_managed(ty)
                    || self.model.library.is_main()
                        && crate::data::runs_initializer(self.model, ty) =>
            {
                self.temporaries.take_custom(&mut self.out, self.variables.frame(), ty)
            }
            ExprKind::Zero | ExprKind::Constant(Constant::Integer(0)) => {
                self.temporaries.zeroed(&mut self.out, ty)
            }
            ExprKind::Constant(value) => constants::in_memory(&mut self.out, value, expr),
            ExprKind::Binary { operator, left, right, .. } => {
                self.combine_sets(*operator, left, right)
            }
            ExprKind::RoutineAddress(routine) => {
                let code = self.out.routine_code(*routine);
                let frame = self.variables.frame_for(&mut self.out, *routine);
                self.temporaries.pair(&mut self.out, code, frame)
            }
            ExprKind::MethodPointer { receiver, method, dispatch } => {
                let (code, receiver) = self.bind(receiver, *method, *dispatch);
                self.temporaries.pair(&mut self.out, code, receiver)
            }
            ExprKind::ArrayOf(elements) => self.array_of(elements, ty),
            ExprKind::RecordOf(fields) => self.record_of(fields, ty),
            ExprKind::Conditional { condition, then, otherwise } => {
                let address = self.choose(condition, [then, otherwise], Type::Ptr, Self::address);
                Place::new(address, 1, ir::Alias::Any)
            }
            _ => {
                self.out.unsupported("this expression", ty);
                self.temporaries.scratch(&mut self.out, ty)
            }
        }
    }

    /// The two halves of such a value.
    pub fn unpair(&mut self, expr: &Expr) -> (Value, Value) {
        let first = self.place(expr);
        let second = self.out.place_at(first, self.word);
        (self.out.load(first, TypeId::POINTER), self.out.load(second, TypeId::POINTER))
    }

    pub fn array_of(&mut self, elements: &[Expr], ty: TypeId) -> Place {
        if elements.len() > 1 && elements.iter().all(|element| element.as_constant().is_some()) {
            let whole = Expr::new(ExprKind::ArrayOf(elements.to_vec()), ty, self.out.span);
            return constants::literal(&mut self.out, &whole);
        }
        let whole = self.temporaries.scratch(&mut self.out, ty);
        let Some(array) = self.model.array(ty) else { return whole };
        for (element, position) in elements.iter().zip(0..) {
            let position = self.out.ir.size(position);
            let place = elements::at(&mut self.out, whole, array, position);
            self.copy_value(place, array.element, element);
        }
        whole
    }

    fn record_of(&mut self, fields: &[(FieldId, Expr)], ty: TypeId) -> Place {
        let whole = self.temporaries.zeroed(&mut self.out, ty);
        self.fill_record(whole, fields);
        whole
    }

    fn fill_record(&mut self, whole: Place, fields: &[(FieldId, Expr)]) {
        for (field, value) in fields {
            let place = self.out.field_of(whole, *field);
            self.copy_value(place, self.model[*field].ty, value);
        }
    }

    /// Stores a value in fresh memory, with no change of reference counts.
    fn copy_value(&mut self, place: Place, ty: TypeId, value: &Expr) {
        match &value.kind {
            ExprKind::RecordOf(fields) => self.fill_record(place, fields),
            _ if self.out.is_scalar(ty) => {
                let value = self.scalar(value);
                self.out.store(place, value);
            }
            _ if is_short_string(self.model, ty) => {
                self.assign(Destination::Temporary(place, ty), value)
            }
            _ => {
                let source = self.place(value);
                self.out.copy_bytes(place, source, self.model.size_of(ty));
            }
        }
    }
}
