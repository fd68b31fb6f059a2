//! Places: expressions that stand for memory, and loads and stores through them.

use ir::{Access, Alias, Value};
use model::{Conversion, Expr, ExprKind, FieldId, Model, TypeId};

use crate::Lowerer;
use crate::bit_fields::Bits;
use crate::representation::has_header;

/// Pointers are freely reinterpreted, so none is trusted to be aligned for vector instructions.
const TRUSTED_ALIGNMENT: u64 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub address: Value,
    pub access: Access,
    /// Set for an ordinal in a bit-packed record or array.
    pub bits: Option<Bits>,
}

/// Writing to a long string's element makes the string unique first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intent {
    Read,
    Write,
}

impl Place {
    pub fn new(address: Value, align: u64, alias: Alias) -> Place {
        let access = Access::aligned(align.min(TRUSTED_ALIGNMENT)).alias(alias);
        Place { address, access, bits: None }
    }

    /// A named variable, or a temporary.
    pub fn local(address: Value, align: u64) -> Place {
        Place::new(address, align, Alias::Variable)
    }

    /// The part at `address`, which lies a multiple of `step` bytes into this place.
    pub fn part(self, address: Value, step: u64) -> Place {
        let align = 1 << (step | u64::from(self.access.align)).trailing_zeros();
        Place { address, access: Access { align, ..self.access }, bits: None }
    }

    /// The pointer that a long string or a dynamic array is cannot be one of its elements' numbers.
    pub fn typed(self, model: &Model, ty: TypeId) -> Place {
        match self.access.alias {
            Alias::Data | Alias::Element if has_header(model, ty) => self.aliasing(Alias::Variable),
            _ => self,
        }
    }

    pub fn aliasing(self, alias: Alias) -> Place {
        Place { access: self.access.alias(alias), ..self }
    }

    pub fn volatile(self, volatile: bool) -> Place {
        Place { access: self.access.volatile(volatile), ..self }
    }
}

pub(crate) fn is_place(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Deref(_) => true,
        ExprKind::Index { .. } => true,
        ExprKind::Convert(Conversion::Reinterpret, inner) | ExprKind::Sequence(_, inner) => {
            is_place(inner)
        }
        _ => false,
    }
}

/// Whether two expressions are sure to be one place, and can be evaluated once for both.
pub(crate) fn is_same_place(a: &Expr, b: &Expr) -> bool {
    use ExprKind::*;
    match (&a.kind, &b.kind) {
        (Variable(a), Variable(b)) => a == b,
        (Constant(a), Constant(b)) => a == b,
        (Field(a, x), Field(b, y)) => x == y && is_same_place(a, b),
        (Deref(x), Deref(y)) => is_same_place(x, y),
        (Convert(c, x), Convert(d, y)) => c == d && a.ty == b.ty && is_same_place(x, y),
        (Index { base: a, index: x, .. }, Index { base: b, index: y, .. }) => {
            is_same_place(a, b) && is_same_place(x, y)
        }
        _ => false,
    }
}

impl Lowerer<'_, '_> {
    /// Where an expression's value is. One that is no place is put in a temporary.
    pub fn place(&mut self, expr: &Expr) -> Place {
        self.place_for(expr, Intent::Read)
    }

    pub fn address(&mut self, expr: &Expr) -> Value {
        self.place(expr).address
    }

    pub fn place_for(&mut self, expr: &Expr, intent: Intent) -> Place {
        match &expr.kind {
            ExprKind::Variable(variable) => self.variable(*variable),
            ExprKind::Field(base, field) => self.field(base, *field),
            ExprKind::Index { base, index, checked } => self.element(base, index, *checked, intent),
            ExprKind::Deref(pointer) => {
                if let Some(place) = expr.behind_volatile() {
                    return self.place_for(place, intent).volatile(true);
                }
                let (address, align) = (self.pointer(pointer), self.pointee_alignment(expr.ty));
                Place::new(address, align, Alias::Any).volatile(self.flow.catches())
            }
            ExprKind::Convert(Conversion::Reinterpret, operand) => {
                let place = self.place_for(operand, intent);
                let is_named = matches!(operand.kind, ExprKind::Variable(_))
                    && !has_header(self.model, operand.ty);
                if is_named || place.access.alias == Alias::Any {
                    place
                } else {
                    place.aliasing(Alias::Data)
                }
            }
            ExprKind::Sequence(statements, value) => {
                self.statements_of_expression(statements);
                self.place_for(value, intent)
            }
            _ => self.materialize(expr),
        }
    }

    /// On ARM, fpc's code reads an integer at any address. LLVM would join two reads into one
    /// instruction that cannot, if it trusted the pointer.
    pub fn pointee_alignment(&self, ty: TypeId) -> u64 {
        let is_lenient =
            self.model.target.cpu == target::Cpu::Arm32 && self.model.real(ty).is_none();
        if is_lenient { 1 } else { self.model.align_of(ty) }
    }

    fn field(&mut self, base: &Expr, field: FieldId) -> Place {
        let whole = if self.model.is_class(base.ty) {
            Place::local(self.scalar(base), self.word).volatile(self.flow.catches())
        } else {
            self.place(base)
        };
        self.field_of(whole, field)
    }

    pub fn field_of(&mut self, whole: Place, field: FieldId) -> Place {
        let position = self.model.field_position(field);
        let bits = position.bits.map(|(shift, width)| self.fixed_bits(shift, width));
        let bits = self.register_bits(whole, field).or(bits);
        let place = self.place_at(whole, position.offset).typed(self.model, self.model[field].ty);
        Place { bits, ..place }
    }

    pub fn place_at(&mut self, whole: Place, offset: u64) -> Place {
        whole.part(self.ir.offset(whole.address, offset as i64), offset)
    }

    pub fn load(&mut self, place: Place, ty: TypeId) -> Value {
        match place.bits {
            Some(bits) => self.load_bits(place, bits, ty),
            None => self.ir.load(self.scalar_type(ty), place.address, place.access),
        }
    }

    pub fn store(&mut self, place: Place, value: Value) {
        match place.bits {
            Some(bits) => self.store_bits(place, bits, value),
            None => self.ir.store(place.address, value, place.access),
        }
    }

    /// Copies between places that are disjoint or the same.
    pub fn copy_bytes(&mut self, to: Place, from: Place, size: u64) {
        let size = self.ir.size(size as i64);
        self.ir.memcpy(to.address, from.address, size, joint_access(to, from));
    }

    /// The same between any places. Real code slides a buffer's content by assigning a record.
    pub fn move_bytes(&mut self, to: Place, from: Place, size: u64) {
        let size = self.ir.size(size as i64);
        self.ir.memmove(to.address, from.address, size, joint_access(to, from));
    }

    pub fn zero_fill(&mut self, address: Value, size: u64, align: u64) {
        const FEW_WORDS: u64 = 4;
        if align >= self.word && size.is_multiple_of(self.word) && size <= FEW_WORDS * self.word {
            for offset in (0..size).step_by(self.word as usize) {
                let (word, nil) = (self.ir.offset(address, offset as i64), self.ir.null());
                self.ir.store(word, nil, self.word);
            }
        } else {
            let (zero, size) = (self.ir.int(ir::Type::I8, 0), self.ir.size(size as i64));
            self.ir.memset(address, zero, size, align.min(TRUSTED_ALIGNMENT));
        }
    }
}

fn joint_access(to: Place, from: Place) -> Access {
    let align = to.access.align.min(from.access.align);
    let is_volatile = to.access.volatile || from.access.volatile;
    Access::aligned(align.into()).volatile(is_volatile).alias(Alias::Any)
}
