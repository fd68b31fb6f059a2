//! Constants, places, and the conversions that cost nothing.

use model::{BinaryOp, Constant, Conversion, Expr, ExprKind, FieldId, Real, StmtKind, TypeId};

use crate::builder::Builder;
use crate::runtime::Native;
use crate::types::{ClassId, Ty, Value, retyped};

impl Builder<'_> {
    pub fn node(&mut self, kind: ExprKind, ty: Ty) -> Value {
        Value::new(Expr::new(kind, self.layout.stored(ty), self.at), ty)
    }

    pub fn zero(&mut self, ty: Ty) -> Value {
        self.node(ExprKind::Zero, ty)
    }

    pub fn none(&self) -> Value {
        Value::new(Expr::new(ExprKind::Zero, TypeId::POINTER, self.at), Ty::None)
    }

    pub fn boolean(&self, value: bool) -> Value {
        Value::new(Expr::boolean(value, self.at), Ty::Bool)
    }

    pub fn integer(&self, value: i64) -> Value {
        Value::new(Expr::integer(value.into(), TypeId::I64, self.at), Ty::Int)
    }

    pub fn float(&self, value: f64) -> Value {
        let real = Constant::Real(Real::from_double_bits(value.to_bits()));
        Value::new(Expr::constant(real, TypeId::DOUBLE, self.at), Ty::Float)
    }

    pub fn class_value(&mut self, class: ClassId) -> Value {
        self.node(ExprKind::ClassRef(self.types[class].ty), Ty::Class(class))
    }

    pub fn reinterpret(&mut self, value: Value, ty: Ty) -> Value {
        Value::new(retyped(value.expr, self.layout.stored(ty)), ty).from(value.provenance)
    }

    /// Widens a bool or an int, as arithmetic does. Any other value stays as it is.
    pub fn promote(&mut self, value: Value, to: Ty) -> Value {
        match (value.ty, to) {
            (Ty::Bool, Ty::Int | Ty::Float) => {
                let wide =
                    value.expr.converted(Conversion::Ordinal { checked: false }, TypeId::I64);
                self.promote(Value::new(wide, Ty::Int), to)
            }
            (Ty::Int, Ty::Float) => match value.expr.as_integer() {
                Some(number) => self.float(number as f64),
                None if self.is_small(&value.expr) => {
                    Value::new(value.expr.converted(Conversion::Real, TypeId::DOUBLE), to)
                }
                None => self.call_native(Native::IntegerAsFloat, vec![value]),
            },
            _ => value,
        }
    }

    pub fn assign(&mut self, place: &Value, value: Value) {
        let value = retyped(self.hoist(value).expr, place.expr.ty);
        self.emit(StmtKind::Assign { target: place.expr.clone(), value });
    }

    pub fn field_place(&self, owner: &Value, field: FieldId, ty: Ty) -> Value {
        Value::new(
            owner.expr.clone().wrap(self.model[field].ty, |base| ExprKind::Field(base, field)),
            ty,
        )
    }

    pub fn offset(&mut self, pointer: Value, count: Value) -> Value {
        let target = self.layout.stored(self.types.components(pointer.ty)[0]);
        let count =
            count.expr.converted(Conversion::Ordinal { checked: false }, self.model.size_int());
        let stride = self.model.size_of(target);
        self.node(
            ExprKind::Offset { pointer: Box::new(pointer.expr), count: Box::new(count), stride },
            pointer.ty,
        )
    }

    /// Adds to a counter, and returns what it was. It is too slow ever to get large.
    pub fn count_on(&mut self, counter: &Value, step: i64) -> Value {
        let current = Value::new(self.scratch(counter.expr.ty), Ty::Int);
        self.assign(&current, counter.clone());
        let (left, right) = (Box::new(current.expr.clone()), Box::new(self.integer(step).expr));
        let next = self.node(
            ExprKind::Binary { operator: BinaryOp::Add, left, right, checked: false },
            Ty::Int,
        );
        self.assign(counter, next);
        current
    }
}

pub fn address_of(reference: Expr) -> Value {
    let address = retyped(reference, TypeId::POINTER);
    Value::new(address.converted(Conversion::Ordinal { checked: false }, TypeId::I64), Ty::Int)
}
