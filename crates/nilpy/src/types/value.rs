//! An expression of the typed tree, with its Python type.

use model::{Constant, Conversion, Expr, ExprKind, Stmt, TypeId};

use crate::types::Ty;

/// The expression has the type that the layout gives for `ty`.
#[derive(Clone, Debug)]
pub struct Value {
    pub expr: Expr,
    pub ty: Ty,
    /// If the value is narrowed: the same one with its declared type.
    pub wide: Option<Box<Value>>,
    pub provenance: Provenance,
}

/// Where else a container may be held, and so would have to change its type with it.
#[derive(Clone, Copy, Debug, Default)]
pub enum Provenance {
    /// In anything that the statement has read.
    #[default]
    Statement,
    /// In what these entries of the log of reads name.
    Reads(usize, usize),
    /// Nowhere, as it has just been made.
    Fresh,
}

impl Value {
    pub fn new(expr: Expr, ty: Ty) -> Value {
        Value { expr, ty, wide: None, provenance: Provenance::Statement }
    }

    pub fn from(self, provenance: Provenance) -> Value {
        Value { provenance, ..self }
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
            provenance: self.provenance,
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
            _ => self.declared_optional(),
        }
    }

    /// A call may have put None where a narrowed reference was.
    pub fn declared_optional(self) -> Value {
        match self.wide {
            Some(wide) if matches!(wide.ty, Ty::Optional(_)) => *wide,
            _ => self,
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
