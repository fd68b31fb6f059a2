//! Evaluates an expression to a scalar, or to memory.
//!
//! A managed value is always borrowed: from its variable, or from the temporary that the
//! operation which made it wrote to.

use ir::{Type, Value};
use model::{Constant, Derived, Expr, ExprKind, FieldId, Real, TypeId};

use crate::assignment::Destination;
use crate::places::Place;
use crate::representation::{is_open_array, is_short_string};
use crate::{Demand, Lowerer, Table, data};

/// `TSome(nil)`, whose class fpc takes to be nil.
fn is_nil(instance: &Expr) -> bool {
    match &instance.kind {
        ExprKind::Convert(_, operand) => is_nil(operand),
        _ => instance.as_integer() == Some(0),
    }
}

impl Lowerer<'_, '_> {
    pub fn scalar(&mut self, expr: &Expr) -> Value {
        let ty = expr.ty;
        match &expr.kind {
            _ if self.is_produced(expr) => self.load_from(expr),
            ExprKind::Constant(value) => self.constant(value, expr),
            ExprKind::Zero => self.ir.zero(self.scalar_type(ty)),
            &ExprKind::Variable(variable) if self.model[variable].initial.get().is_some() => {
                let value = self.load_from(expr);
                self.veiled(value)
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
                self.ir.element(pointer, count, *stride)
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
                self.truth(condition, ty)
            }
            ExprKind::Convert(conversion, operand) => self.convert(*conversion, operand, expr),
            ExprKind::Call(call) => match self.call(call, ty, None) {
                Some(value) => value,
                None => self.unsupported("using a procedure's result", ty),
            },
            &ExprKind::RoutineAddress(routine) if self.model[routine].code().is_none() => {
                self.ir.symbol(self.emitter.demand(Demand::Routine(routine)))
            }
            ExprKind::RoutineAddress(routine) => self.routine_code(*routine),
            ExprKind::MethodPointer { receiver, method, dispatch } => {
                self.bind(receiver, *method, *dispatch).0
            }
            ExprKind::LabelAddress(label) => self.ir.symbol(self.model.label_symbol(*label)),
            ExprKind::ClassRef(class) => self.table(Table::Vmt(*class)),
            ExprKind::TypeInfo(described) => self.table(Table::TypeInfo(*described)),
            ExprKind::ClassOf(instance) if is_nil(instance) => self.ir.null(),
            ExprKind::ClassOf(instance) => {
                let value = self.reference(instance);
                self.vmt_of(value, instance.ty)
            }
            ExprKind::Length(operand) => self.length(operand),
            ExprKind::Capacity(string) => self.capacity(string),
            ExprKind::SetOf(..) => self.load_from(expr),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, [then, otherwise], self.scalar_type(ty), Self::scalar)
            }
            ExprKind::Sequence(statements, value) => {
                self.statements_of_expression(statements);
                self.scalar(value)
            }
            _ => self.unsupported("this expression", ty),
        }
    }

    pub fn pointer(&mut self, expr: &Expr) -> Value {
        let value = self.scalar(expr);
        self.ir.resize(value, Type::Ptr, false)
    }

    /// The scalar of a type that has one, and otherwise the address.
    pub fn reference(&mut self, expr: &Expr) -> Value {
        if self.is_scalar(expr.ty) { self.scalar(expr) } else { self.address(expr) }
    }

    pub fn load_from(&mut self, expr: &Expr) -> Value {
        let place = self.place(expr);
        self.load(place, expr.ty)
    }

    pub fn table(&mut self, table: Table) -> Value {
        let symbol = self.emitter.demand(Demand::Table(table));
        self.ir.symbol(symbol)
    }

    fn constant(&mut self, value: &Constant, expr: &Expr) -> Value {
        let ty = self.scalar_type(expr.ty);
        match value {
            Constant::Integer(value) if ty.is_float() => self.real(Real::from_integer(*value), ty),
            Constant::Integer(value) => self.ir.int(ty, *value as i64),
            Constant::Real(value) if ty.is_float() => self.real(*value, ty),
            Constant::Real(_) => self.unsupported("a real constant of this type", expr.ty),
            Constant::Set(members) => {
                let bytes =
                    self.model.set(expr.ty).map(|set| members.bytes(set)).unwrap_or_default();
                self.ir
                    .int(ty, bytes.iter().rev().fold(0, |bits, byte| bits << 8 | i64::from(*byte)))
            }
            Constant::Bytes(_) | Constant::Wide(_) => {
                match data::text_literal(self.emitter, expr) {
                    Some((symbol, offset)) => {
                        let literal = self.ir.symbol(symbol);
                        self.ir.offset(literal, offset)
                    }
                    None => self.ir.null(),
                }
            }
        }
    }

    pub fn real(&mut self, value: Real, ty: Type) -> Value {
        let bits = match ty {
            Type::F32 => value.single_bits().into(),
            Type::F64 => value.double_bits().into(),
            _ => value.extended_bits(),
        };
        self.ir.float(ty, bits)
    }

    fn choose(
        &mut self,
        condition: &Expr,
        values: [&Expr; 2],
        ty: Type,
        evaluate: fn(&mut Self, &Expr) -> Value,
    ) -> Value {
        let (result, blocks) = (self.ir.slot_for(ty), [self.ir.new_block(), self.ir.new_block()]);
        let (after, align) = (self.ir.new_block(), ty.size(self.word).next_power_of_two());
        self.branch_on(condition, blocks[0], blocks[1]);
        for (block, value) in blocks.into_iter().zip(values) {
            self.ir.switch_to(block);
            let value = self.guarded(|this| evaluate(this, value));
            self.ir.store(result, value, align);
            self.ir.jump(after);
        }
        self.ir.switch_to(after);
        self.ir.load(ty, result, align)
    }

    /// Puts the value of an expression that is no place in memory.
    pub fn materialize(&mut self, expr: &Expr) -> Place {
        let ty = expr.ty;
        if self.is_produced(expr) {
            let place = self.temporary(ty);
            self.produce(expr, Destination::Temporary(place, ty));
            return place;
        }
        match &expr.kind {
            ExprKind::SetOf(members, ranges) => self.set_of(members, ranges, ty),
            ExprKind::Convert(model::Conversion::Set, operand) => self.convert_set(operand, ty),
            _ if self.is_scalar(ty) => {
                let (value, place) = (self.scalar(expr), self.scratch(ty));
                self.store(place, value);
                place
            }
            _ if is_open_array(self.model, ty) => {
                Place::new(self.open_array(expr).first, 1, ir::Alias::Data)
            }
            ExprKind::Zero | ExprKind::Constant(Constant::Integer(0)) => self.zeroed(ty),
            ExprKind::Constant(value) => self.constant_in_memory(value, expr),
            ExprKind::Binary { operator, left, right, .. } => {
                self.combine_sets(*operator, left, right)
            }
            ExprKind::RoutineAddress(routine) => {
                let (code, frame) = (self.routine_code(*routine), self.frame_for(*routine));
                self.pair(code, frame)
            }
            ExprKind::MethodPointer { receiver, method, dispatch } => {
                let (code, receiver) = self.bind(receiver, *method, *dispatch);
                self.pair(code, receiver)
            }
            ExprKind::ArrayOf(elements) => self.array_of(elements, ty),
            ExprKind::RecordOf(fields) => self.record_of(fields, ty),
            ExprKind::Conditional { condition, then, otherwise } => {
                let address = self.choose(condition, [then, otherwise], Type::Ptr, Self::address);
                Place::new(address, 1, ir::Alias::Any)
            }
            _ => {
                self.unsupported("this expression", ty);
                self.scratch(ty)
            }
        }
    }

    pub fn zeroed(&mut self, ty: TypeId) -> Place {
        let place = self.scratch(ty);
        self.zero_fill(place.address, self.model.size_of(ty), place.access.align.into());
        place
    }

    fn constant_in_memory(&mut self, value: &Constant, expr: &Expr) -> Place {
        match value {
            // Nothing reads past a short string's length.
            Constant::Bytes(text) if is_short_string(self.model, expr.ty) => {
                let length = (self.model.size_of(expr.ty) - 1).min(text.len() as u64) as u8;
                self.literal(&Expr {
                    ty: self.model.derive(Derived::ShortString(length)),
                    ..expr.clone()
                })
            }
            _ => self.literal(expr),
        }
    }

    pub fn literal(&mut self, expr: &Expr) -> Place {
        let symbol = data::literal(self.emitter, expr);
        Place::local(self.ir.symbol(symbol), self.model.align_of(expr.ty))
    }

    /// A procedural value with a context.
    fn pair(&mut self, code: Value, context: Value) -> Place {
        let pair = self.scratch_bytes(2 * self.word, self.word);
        self.store(pair, code);
        let second = self.place_at(pair, self.word);
        self.store(second, context);
        pair
    }

    /// The two halves of such a value.
    pub fn unpair(&mut self, expr: &Expr) -> (Value, Value) {
        let first = self.place(expr);
        let second = self.place_at(first, self.word);
        (self.load(first, TypeId::POINTER), self.load(second, TypeId::POINTER))
    }

    pub fn array_of(&mut self, elements: &[Expr], ty: TypeId) -> Place {
        if elements.len() > 1 && elements.iter().all(|element| element.as_constant().is_some()) {
            return self.literal(&Expr::new(ExprKind::ArrayOf(elements.to_vec()), ty, self.span));
        }
        let whole = self.scratch(ty);
        let Some(array) = self.model.array(ty) else { return whole };
        for (element, position) in elements.iter().zip(0..) {
            let position = self.ir.size(position);
            let place = self.element_of(whole, array, position);
            self.copy_value(place, array.element, element);
        }
        whole
    }

    fn record_of(&mut self, fields: &[(FieldId, Expr)], ty: TypeId) -> Place {
        let whole = self.zeroed(ty);
        self.fill_record(whole, fields);
        whole
    }

    fn fill_record(&mut self, whole: Place, fields: &[(FieldId, Expr)]) {
        for (field, value) in fields {
            let place = self.field_of(whole, *field);
            self.copy_value(place, self.model[*field].ty, value);
        }
    }

    /// Stores a value in fresh memory, with no change of reference counts.
    fn copy_value(&mut self, place: Place, ty: TypeId, value: &Expr) {
        match &value.kind {
            ExprKind::RecordOf(fields) => self.fill_record(place, fields),
            _ if self.is_scalar(ty) => {
                let value = self.scalar(value);
                self.store(place, value);
            }
            _ if is_short_string(self.model, ty) => {
                self.assign(Destination::Temporary(place, ty), value)
            }
            _ => {
                let source = self.place(value);
                self.copy_bytes(place, source, self.model.size_of(ty));
            }
        }
    }
}
