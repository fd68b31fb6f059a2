//! Typed values, and the small pieces of tree that they are built from.

use model::{Comparison, Constant, Conversion, Expr, ExprKind, Real, Stmt, StmtKind, TypeId};

use crate::checker::{Checked, Checker};
use crate::runtime::NativeType;
use crate::typing::{ORIGIN, Ty};

/// The expression has the type that [`Checker::stored`] gives for `ty`.
#[derive(Clone, Debug)]
pub struct Value {
    pub expr: Expr,
    pub ty: Ty,
    /// If the value is narrowed: the same one with its declared type.
    pub wide: Option<Box<Value>>,
}

impl Value {
    pub fn new(expr: Expr, ty: Ty) -> Value {
        Value { expr, ty, wide: None }
    }

    /// The same value, evaluated after `statements`.
    pub fn after(self, mut statements: Vec<Stmt>) -> Value {
        if statements.is_empty() {
            return self;
        }
        let wide = self.wide.map(|wide| Box::new(wide.after(statements.clone())));
        let (stored, span) = (self.expr.ty, self.expr.span);
        let last = match self.expr.kind {
            ExprKind::Sequence(more, last) => {
                statements.extend(more);
                last
            }
            _ => Box::new(self.expr),
        };
        Value {
            expr: Expr::new(ExprKind::Sequence(statements, last), stored, span),
            ty: self.ty,
            wide,
        }
    }

    /// Undoes the narrowing of an optional, for what can take None too.
    pub fn widened(self) -> Value {
        match self.wide {
            Some(wide)
                if matches!(wide.ty, Ty::Optional(_)) && !matches!(self.ty, Ty::Object(_)) =>
            {
                *wide
            }
            _ => self,
        }
    }

    /// Also undoes the narrowing of an `object` to a number, which may be a bool.
    pub fn shown(self) -> Value {
        match self.wide {
            Some(wide) if wide.ty == Ty::OBJECT && self.ty.is_number() => *wide,
            _ => self.widened(),
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        self.expr.as_integer().filter(|_| self.ty == Ty::Int).map(|value| value as i64)
    }

    pub fn as_float(&self) -> Option<f64> {
        match self.expr.as_constant()? {
            Constant::Real(real) => Some(f64::from_bits(real.double_bits())),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<String> {
        let literal = match &self.expr.kind {
            _ if self.ty != Ty::Str => return None,
            ExprKind::Zero => return Some(String::new()),
            ExprKind::Convert(Conversion::Reinterpret, literal) => literal,
            _ => &self.expr,
        };
        match literal.as_constant()? {
            Constant::Bytes(bytes) => String::from_utf8(bytes.to_vec()).ok(),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        self.ty.is_number() && self.expr.as_constant().is_some() || self.as_text().is_some()
    }
}

/// The same bytes under another type.
pub fn retyped(expr: Expr, ty: TypeId) -> Expr {
    if expr.ty == ty { expr } else { expr.converted(Conversion::Reinterpret, ty) }
}

impl Checker<'_> {
    pub fn node(&mut self, kind: ExprKind, ty: Ty) -> Value {
        Value::new(Expr::new(kind, self.stored(ty), self.at), ty)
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

    /// A string's code page says whether it is all ASCII, and so can be indexed by bytes.
    pub fn text(&self, text: &str) -> Value {
        let ascii = self.program.runtime.ty(NativeType::AsciiString).filter(|_| text.is_ascii());
        let literal = match text {
            "" => Expr::new(ExprKind::Zero, TypeId::ANSI_STRING, self.at),
            _ => Expr::constant(
                Constant::Bytes(text.as_bytes().into()),
                ascii.unwrap_or(TypeId::ANSI_STRING),
                self.at,
            ),
        };
        Value::new(retyped(literal, TypeId::ANSI_STRING), Ty::Str)
    }

    pub fn reinterpret(&mut self, value: Value, ty: Ty) -> Value {
        Value::new(retyped(value.expr, self.stored(ty)), ty)
    }

    pub fn assign(&mut self, place: &Value, value: Value) {
        let value = retyped(self.hoist(value).expr, place.expr.ty);
        self.emit(StmtKind::Assign { target: place.expr.clone(), value });
    }

    pub fn not(&self, condition: Expr) -> Expr {
        if let Some(constant) = condition.as_integer() {
            return self.boolean(constant == 0).expr;
        }
        let operator = model::UnaryOp::Not;
        condition.wrap(TypeId::BOOLEAN, |operand| ExprKind::Unary {
            operator,
            operand,
            checked: false,
        })
    }

    pub fn both(&self, left: Expr, right: Expr) -> Expr {
        match left.as_integer() {
            Some(0) => left,
            Some(_) => right,
            None => left.wrap(TypeId::BOOLEAN, |left| ExprKind::AndThen(left, Box::new(right))),
        }
    }

    pub fn either(&self, left: Expr, right: Expr) -> Expr {
        match left.as_integer() {
            Some(0) => right,
            Some(_) => left,
            None => left.wrap(TypeId::BOOLEAN, |left| ExprKind::OrElse(left, Box::new(right))),
        }
    }

    pub fn compare_plain(&self, operator: Comparison, left: Expr, right: Expr) -> Expr {
        left.wrap(TypeId::BOOLEAN, |left| ExprKind::Compare {
            operator,
            left,
            right: Box::new(right),
        })
    }

    pub fn same_address(&self, left: Expr, right: Expr) -> Expr {
        self.compare_plain(
            Comparison::Equal,
            retyped(left, TypeId::POINTER),
            retyped(right, TypeId::POINTER),
        )
    }

    /// Both values have one type.
    pub fn choose(&mut self, condition: Expr, then: Value, otherwise: Value) -> Value {
        match condition.as_integer() {
            Some(0) => otherwise,
            Some(_) => then,
            None => {
                let (ty, condition) = (then.ty, Box::new(condition));
                let (then, otherwise) = (Box::new(then.expr), Box::new(otherwise.expr));
                self.node(ExprKind::Conditional { condition, then, otherwise }, ty)
            }
        }
    }

    pub fn is_none(&mut self, value: &Value) -> Expr {
        match value.ty {
            Ty::Optional(row) if !self.has_nil(self.rows.first(row)) => {
                let flag = self.record_field(value.ty, 0);
                self.not(
                    value
                        .expr
                        .clone()
                        .wrap(TypeId::BOOLEAN, |record| ExprKind::Field(record, flag)),
                )
            }
            ty if ty != Ty::None && self.admits_none(ty) => {
                self.same_address(value.expr.clone(), self.none().expr)
            }
            ty => self.boolean(ty == Ty::None).expr,
        }
    }

    pub fn tuple_of(&mut self, mut parts: Vec<Value>) -> Checked<Value> {
        let ty = self.tuple_type(&parts.iter().map(|part| part.ty).collect::<Vec<_>>());
        self.sequence(|this| {
            this.order(&mut parts, false);
            let fields = parts.into_iter().enumerate();
            let mut fields: Vec<_> =
                fields.map(|(n, part)| (this.record_field(ty, n), part.expr)).collect();
            fields.extend(this.origin_field(ty).map(|field| (field, this.zero(ORIGIN).expr)));
            Ok(this.node(
                if fields.is_empty() { ExprKind::Zero } else { ExprKind::RecordOf(fields) },
                ty,
            ))
        })
    }

    pub fn tuple_part(&mut self, tuple: Value, index: usize) -> Value {
        let (field, ty) = (self.record_field(tuple.ty, index), self.components(tuple.ty)[index]);
        self.node(ExprKind::Field(Box::new(tuple.expr), field), ty)
    }

    /// Evaluates a tuple. Each part can then be read any number of times, until the next action.
    pub fn tuple_parts(&mut self, tuple: Value) -> Vec<Value> {
        let (types, tuple) = (self.components(tuple.ty), self.hoist(tuple));
        if let ExprKind::RecordOf(fields) = tuple.expr.kind {
            let parts = fields.into_iter().zip(types);
            return parts.map(|((_, part), ty)| self.hold(Value::new(part, ty))).collect();
        }
        let tuple = self.repeatable(tuple);
        (0..types.len()).map(|index| self.tuple_part(tuple.clone(), index)).collect()
    }
}
