//! Indexing, lengths, and the expressions that can be open arrays.

use ir::{Alias, BinaryOp, Value};
use model::{
    ArrayType, Constant, Conversion, Derived, Expr, ExprKind, Helper, StringKind, TypeId, TypeKind,
};

use crate::Lowerer;
use crate::coder::elements::OpenArray;
use crate::coder::memory::Place;
use crate::coder::{Coder, elements, integers, text};
use crate::flow::Flow;
use crate::places::Intent;
use crate::representation::{is_open_array, is_signed};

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
                    integers::check_index(&mut self.out, index, capacity);
                }
                string.part(self.out.ir.element(string.address, index, 1), 1)
            }
            TypeKind::String(kind) => {
                let string = match intent {
                    Intent::Read => self.scalar(base),
                    Intent::Write => {
                        let place = self.place(base);
                        text::make_unique(&mut self.out, place, base.ty)
                    }
                };
                let index = index(self);
                if checked {
                    let check = match kind {
                        StringKind::Ole => Helper::OleStringCheckIndex,
                        _ => Helper::StringCheckIndex,
                    };
                    self.out.helper(check, &[string, index]);
                }
                let (character, size) =
                    if kind.is_wide() { (TypeId::WIDE_CHAR, 2) } else { (TypeId::CHAR, 1) };
                let origin = self.out.ir.offset(string, -size);
                heap_element(&mut self.out, &self.flow, origin, index, character, Alias::Element)
            }
            TypeKind::DynArray(element) => {
                let (array, index) = (self.scalar(base), index(self));
                if checked {
                    self.out.helper(Helper::DynArrayCheckIndex, &[array, index]);
                }
                let is_cast = matches!(base.kind, ExprKind::Convert(..));
                let alias = if is_cast { Alias::Any } else { Alias::Element };
                heap_element(&mut self.out, &self.flow, array, index, element, alias)
            }
            _ => {
                let (array, index) = (self.open_array(base), index(self));
                if checked {
                    integers::check_index(&mut self.out, index, array.high);
                }
                let element = self.model.element(base.ty).unwrap_or(TypeId::VOID);
                heap_element(&mut self.out, &self.flow, array.first, index, element, Alias::Data)
            }
        }
    }

    /// An ordinal as a SizeInt.
    pub fn index(&mut self, index: &Expr) -> Value {
        let value = self.scalar(index);
        self.out.ir.resize(value, self.out.ir.size_type(), is_signed(self.model, index.ty))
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
            integers::check_range(&mut self.out, value, index.ty, array.low, array.high);
        }
        let value =
            self.out.ir.resize(value, self.out.ir.size_type(), is_signed(self.model, index.ty));
        let position = match self.out.ir.as_int(value) {
            Some(constant) => self.out.ir.size(constant.wrapping_sub(array.low as i64)),
            None if array.low == 0 => value,
            None => self.out.ir.binary_int(BinaryOp::Sub, value, array.low as i64),
        };
        elements::at(&mut self.out, whole, array, position)
    }

    pub fn length(&mut self, operand: &Expr) -> Value {
        match self.model.kind(operand.ty) {
            TypeKind::String(kind) if kind.is_short() => {
                let string = self.place(operand);
                text::short_length(&mut self.out, string)
            }
            &TypeKind::String(kind) => {
                let string = self.scalar(operand);
                text::long_length(&mut self.out, string, kind)
            }
            _ => {
                let high = self.open_array(operand).high;
                self.out.ir.binary_int(BinaryOp::Add, high, 1)
            }
        }
    }

    /// The elements of any array, or the characters of a short string.
    pub fn open_array(&mut self, expr: &Expr) -> OpenArray {
        if !is_open_array(self.model, expr.ty) {
            return self.elements_of(expr);
        }
        let element = self.model.element(expr.ty).unwrap_or(TypeId::VOID);
        match &expr.kind {
            ExprKind::Variable(variable) => {
                let first = self.variables.place(&mut self.out, *variable).address;
                // C passes no bound.
                let high = self
                    .variables
                    .bound(&mut self.out, *variable)
                    .unwrap_or_else(|| self.out.ir.size(i32::MAX.into()));
                OpenArray { first, high }
            }
            ExprKind::Convert(Conversion::OpenArray | Conversion::Reinterpret, operand) => {
                self.open_array(operand)
            }
            ExprKind::Slice { first, count } => {
                let (first, count) = (self.pointer(first), self.index(count));
                OpenArray { first, high: self.out.ir.binary_int(BinaryOp::Sub, count, 1) }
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
                let first = self.out.unsupported("this open array", TypeId::POINTER);
                elements::counted(&mut self.out, first, 0)
            }
        }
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
            0 => self.temporaries.scratch_bytes(&mut self.out, self.word, self.word).address,
            _ => {
                self.array_of(elements, self.model.derive(Derived::Vector(element, count))).address
            }
        };
        elements::counted(&mut self.out, first, count)
    }

    fn elements_of(&mut self, expr: &Expr) -> OpenArray {
        match self.model.kind(expr.ty) {
            TypeKind::DynArray(_) => {
                let first = self.scalar(expr);
                OpenArray { first, high: elements::header_word(&mut self.out, first, -1) }
            }
            TypeKind::String(kind) => {
                let (first, length) = if kind.is_short() {
                    let string = self.place(expr);
                    (
                        self.out.ir.offset(string.address, 1),
                        text::short_length(&mut self.out, string),
                    )
                } else {
                    let string = self.scalar(expr);
                    (string, text::long_length(&mut self.out, string, *kind))
                };
                OpenArray { first, high: self.out.ir.binary_int(BinaryOp::Sub, length, 1) }
            }
            _ => {
                let first = self.address(expr);
                let count = self.model.array(expr.ty).map_or(1, |array| array.count());
                elements::counted(&mut self.out, first, count)
            }
        }
    }
}

fn heap_element(
    out: &mut Coder,
    flow: &Flow,
    first: Value,
    index: Value,
    ty: TypeId,
    alias: Alias,
) -> Place {
    let (stride, align) = (out.model.size_of(ty), out.model.align_of(ty));
    let elements = Place::new(first, align, alias).volatile(flow.catches_once());
    elements.part(out.ir.element(first, index, stride), stride).typed(out.model, ty)
}
