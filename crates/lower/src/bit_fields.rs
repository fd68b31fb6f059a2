//! Ordinals in bit-packed records and arrays.
//!
//! One that lies within a byte is masked in place. The runtime handles the others a byte at a
//! time, so that no access goes past the end of the container.

use ir::{BinaryOp, Type, Value};
use model::TypeId;

use crate::Lowerer;
use crate::places::Place;
use crate::representation::is_signed;

#[derive(Clone, Copy)]
pub(crate) struct Bits {
    /// The first bit within the place's byte, as an `i8`.
    shift: Value,
    width: u32,
    is_within_byte: bool,
}

impl Lowerer<'_, '_> {
    pub fn fixed_bits(&mut self, shift: u32, width: u32) -> Bits {
        Bits {
            shift: self.ir.int(Type::I8, shift.into()),
            width,
            is_within_byte: shift + width <= 8,
        }
    }

    /// Element `index`, counted from 0, of an array of `width` bits each.
    pub fn packed_element(&mut self, array: Place, index: Value, width: u32) -> Place {
        let bit = self.ir.binary_int(BinaryOp::Mul, index, width.into());
        let byte = self.ir.binary_int(BinaryOp::LShr, bit, 3);
        let shift = self.ir.binary_int(BinaryOp::And, bit, 7);
        let shift = self.ir.resize(shift, Type::I8, false);
        let bits = Bits { shift, width, is_within_byte: 8u32.is_multiple_of(width) };
        Place { bits: Some(bits), ..array.part(self.ir.element(array.address, byte, 1), 1) }
    }

    pub fn load_bits(&mut self, place: Place, bits: Bits, ty: TypeId) -> Value {
        let low_bits = if bits.is_within_byte {
            let byte = self.ir.load(Type::I8, place.address, place.access);
            self.ir.binary(BinaryOp::LShr, byte, bits.shift)
        } else {
            let width = self.ir.int(Type::I8, bits.width.into());
            self.ask("LoadBits", &[place.address, bits.shift, width])
        };
        let signed = is_signed(self.model, ty);
        let unused = self.ir.type_of(low_bits).int_bits().unwrap_or(64) - bits.width;
        let at_top = self.ir.binary_int(BinaryOp::Shl, low_bits, unused.into());
        let extend = if signed { BinaryOp::AShr } else { BinaryOp::LShr };
        let value = self.ir.binary_int(extend, at_top, unused.into());
        self.ir.resize(value, self.scalar_type(ty), signed)
    }

    pub fn store_bits(&mut self, place: Place, bits: Bits, value: Value) {
        if !bits.is_within_byte {
            let width = self.ir.int(Type::I8, bits.width.into());
            return self.helper("StoreBits", &[place.address, bits.shift, width, value]);
        }
        let mask = self.ir.int(Type::I8, (1 << bits.width) - 1);
        let mask = self.ir.binary(BinaryOp::Shl, mask, bits.shift);
        let new = self.ir.resize(value, Type::I8, false);
        let new = self.ir.binary(BinaryOp::Shl, new, bits.shift);
        let old = self.ir.load(Type::I8, place.address, place.access);
        let changed = self.ir.binary(BinaryOp::Xor, old, new);
        let changed = self.ir.binary(BinaryOp::And, changed, mask);
        let merged = self.ir.binary(BinaryOp::Xor, old, changed);
        self.ir.store(place.address, merged, place.access);
    }
}
