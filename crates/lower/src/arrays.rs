//! Elements and lengths of arrays and strings, and open arrays.
//!
//! A dynamic array or long string is nil, or points just past a header whose last word is the
//! array's high bound or the string's length. An open array is an address and a high bound.

use ir::{Access, Alias, BinaryOp, Comparison, Value};
use model::{ArrayType, Constant, Conversion, Derived, Expr, ExprKind, Helper, TypeId, TypeKind};

use crate::Lowerer;
use crate::places::{Intent, Place};
use crate::representation::{is_open_array, is_signed};

#[derive(Clone, Copy)]
pub(crate) struct OpenArray {
    pub first: Value,
    pub high: Value,
}

impl Lowerer<'_, '_> {
    pub fn element(&mut self, base: &Expr, index: &Expr, checked: bool, intent: Intent) -> Place {
        if let Some(array) = self.model.array(base.ty) {
            return self.static_element(base, array, index, checked);
        }
        // The index may reallocate what it indexes.
        let early = (index.has_effects() && !base.has_effects()).then(|| self.index(index));
        let index = |this: &mut Self| early.unwrap_or_else(|| this.index(index));
        match *self.model.kind(base.ty) {
            TypeKind::String(kind) if kind.is_short() => {
                let (string, index) = (self.place(base), index(self));
                if checked {
                    let capacity = self.capacity(base);
                    self.check_index(index, capacity);
                }
                string.part(self.ir.element(string.address, index, 1), 1)
            }
            TypeKind::String(kind) => {
                let string = match intent {
                    Intent::Read => self.scalar(base),
                    Intent::Write => self.unique_string(base),
                };
                let index = index(self);
                if checked {
                    self.helper(Helper::StringCheckIndex, &[string, index]);
                }
                let (character, size) =
                    if kind.is_wide() { (TypeId::WIDE_CHAR, 2) } else { (TypeId::CHAR, 1) };
                let origin = self.ir.offset(string, -size);
                self.heap_element(origin, index, character, Alias::Element)
            }
            TypeKind::DynArray(element) => {
                let (array, index) = (self.scalar(base), index(self));
                if checked {
                    self.helper(Helper::DynArrayCheckIndex, &[array, index]);
                }
                let is_cast = matches!(base.kind, ExprKind::Convert(..));
                self.heap_element(
                    array,
                    index,
                    element,
                    if is_cast { Alias::Any } else { Alias::Element },
                )
            }
            _ => {
                let (array, index) = (self.open_array(base), index(self));
                if checked {
                    self.check_index(index, array.high);
                }
                let element = self.model.element(base.ty).unwrap_or(TypeId::VOID);
                self.heap_element(array.first, index, element, Alias::Data)
            }
        }
    }

    /// An ordinal as a SizeInt.
    pub fn index(&mut self, index: &Expr) -> Value {
        let value = self.scalar(index);
        self.ir.resize(value, self.ir.size_type(), is_signed(self.model, index.ty))
    }

    fn heap_element(&mut self, first: Value, index: Value, ty: TypeId, alias: Alias) -> Place {
        let (stride, align) = (self.model.size_of(ty), self.model.align_of(ty));
        let elements = Place::new(first, align, alias).volatile(self.flow.catches_once());
        elements.part(self.ir.element(first, index, stride), stride).typed(self.model, ty)
    }

    fn static_element(
        &mut self,
        base: &Expr,
        array: ArrayType,
        index: &Expr,
        checked: bool,
    ) -> Place {
        let (whole, value) = (self.place(base), self.scalar(index));
        if checked {
            self.check_range(value, index.ty, array.low, array.high);
        }
        let value = self.ir.resize(value, self.ir.size_type(), is_signed(self.model, index.ty));
        let position = match self.ir.as_int(value) {
            Some(constant) => self.ir.size(constant.wrapping_sub(array.low as i64)),
            None if array.low == 0 => value,
            None => self.ir.binary_int(BinaryOp::Sub, value, array.low as i64),
        };
        self.element_of(whole, array, position)
    }

    /// The element at `position`, counted from 0.
    pub fn element_of(&mut self, whole: Place, array: ArrayType, position: Value) -> Place {
        let stride = self.model.size_of(array.element);
        match array.element_bits {
            Some(width) if u64::from(width) != stride * 8 => {
                let size = ((array.high - array.low + 1) as u64 * u64::from(width)).div_ceil(8);
                self.packed_element(whole, position, width, self.may_be_registers(whole, size))
            }
            _ => {
                let address = self.ir.element(whole.address, position, stride);
                whole.part(address, stride).typed(self.model, array.element)
            }
        }
    }

    fn check_index(&mut self, index: Value, high: Value) {
        let count = self.ir.binary_int(BinaryOp::Add, high, 1);
        let is_outside = self.ir.compare(Comparison::UGe, index, count);
        self.fail_if(is_outside, Helper::FailRangeCheck);
    }

    pub fn length(&mut self, operand: &Expr) -> Value {
        match self.model.kind(operand.ty) {
            TypeKind::String(kind) if kind.is_short() => {
                let string = self.place(operand);
                self.short_length(string)
            }
            TypeKind::String(_) => {
                let string = self.scalar(operand);
                self.header_word(string, 0)
            }
            _ => {
                let high = self.open_array(operand).high;
                self.ir.binary_int(BinaryOp::Add, high, 1)
            }
        }
    }

    /// The word before the elements, or `empty` for nil.
    fn header_word(&mut self, elements: Value, empty: i64) -> Value {
        let empty = self.ir.size(empty);
        self.unless_nil(elements, empty, |this| {
            let address = this.ir.offset(elements, -(this.word as i64));
            this.ir.load(
                this.ir.size_type(),
                address,
                Access::aligned(this.word).alias(Alias::Header),
            )
        })
    }

    /// The elements of any array, or the characters of a short string.
    pub fn open_array(&mut self, expr: &Expr) -> OpenArray {
        if !is_open_array(self.model, expr.ty) {
            return self.elements_of(expr);
        }
        let element = self.model.element(expr.ty).unwrap_or(TypeId::VOID);
        match &expr.kind {
            ExprKind::Variable(variable) => {
                let first = self.variable(*variable).address;
                // C passes no bound.
                let high = self.bound(*variable).unwrap_or_else(|| self.ir.size(i32::MAX.into()));
                OpenArray { first, high }
            }
            ExprKind::Convert(Conversion::OpenArray | Conversion::Reinterpret, operand) => {
                self.open_array(operand)
            }
            ExprKind::Slice { first, count } => {
                let (first, count) = (self.pointer(first), self.index(count));
                OpenArray { first, high: self.ir.binary_int(BinaryOp::Sub, count, 1) }
            }
            ExprKind::Sequence(statements, value) => {
                self.statements_of_expression(statements);
                self.open_array(value)
            }
            ExprKind::ArrayOf(elements) => self.listed_elements(elements, element),
            ExprKind::Constant(Constant::Bytes(text)) => {
                self.constant_elements(expr, element, text.len())
            }
            ExprKind::Constant(Constant::Wide(text)) => {
                self.constant_elements(expr, element, text.len())
            }
            ExprKind::Zero | ExprKind::Constant(_) => self.listed_elements(&[], element),
            _ => {
                let first = self.unsupported("this open array", TypeId::POINTER);
                self.counted_elements(first, 0)
            }
        }
    }

    fn counted_elements(&mut self, first: Value, count: u64) -> OpenArray {
        OpenArray { first, high: self.ir.size(count as i64 - 1) }
    }

    fn constant_elements(&mut self, text: &Expr, element: TypeId, count: usize) -> OpenArray {
        let ty = self.model.derive(Derived::Vector(element, count as u64));
        self.elements_of(&Expr { ty, ..text.clone() })
    }

    /// The list borrows its managed elements.
    pub fn listed_elements(&mut self, elements: &[Expr], element: TypeId) -> OpenArray {
        let count = elements.len() as u64;
        let first = match count {
            // Code that walks from the first element to the last needs a real address.
            0 => self.scratch_bytes(self.word, self.word).address,
            _ => {
                self.array_of(elements, self.model.derive(Derived::Vector(element, count))).address
            }
        };
        self.counted_elements(first, count)
    }

    fn elements_of(&mut self, expr: &Expr) -> OpenArray {
        match self.model.kind(expr.ty) {
            TypeKind::DynArray(_) => {
                let first = self.scalar(expr);
                OpenArray { first, high: self.header_word(first, -1) }
            }
            TypeKind::String(kind) => {
                let (first, length) = if kind.is_short() {
                    let string = self.place(expr);
                    (self.ir.offset(string.address, 1), self.short_length(string))
                } else {
                    let string = self.scalar(expr);
                    (string, self.header_word(string, 0))
                };
                OpenArray { first, high: self.ir.binary_int(BinaryOp::Sub, length, 1) }
            }
            _ => {
                let first = self.address(expr);
                self.counted_elements(
                    first,
                    self.model.array(expr.ty).map_or(1, |array| array.count()),
                )
            }
        }
    }

    /// Stores a new dynamic array of the type `ty` with copies of the elements.
    pub fn new_array(&mut self, target: Value, ty: TypeId, elements: OpenArray) {
        let (info, count) =
            (self.layout_info(ty), self.ir.binary_int(BinaryOp::Add, elements.high, 1));
        self.helper(Helper::DynArrayFromItems, &[target, info, elements.first, count]);
    }
}
