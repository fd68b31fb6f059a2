//! Ordinals in bit-packed records and arrays.
//!
//! One that lies within a byte is masked in place. The runtime handles the others a byte at a
//! time, so that no access goes past the end of the container. On bare metal a container of whole
//! words may be a device's registers, which answer only to whole words.

use ir::{Alias, BinaryOp, Type, Value};
use model::{FieldId, Helper, Packing, TypeId};

use crate::Lowerer;
use crate::places::Place;
use crate::representation::is_signed;

#[derive(Clone, Copy)]
pub(crate) struct Bits {
    /// The first bit within the holder, or else within the place's byte, as an `i8`.
    shift: Value,
    width: u32,
    /// An integer that holds all of the bits, and how many bytes before the place it starts.
    holder: Option<(Type, u8)>,
    /// The bits are whole bytes, which only happen to be reached through a word.
    pub has_address: bool,
}

const WORD_BITS: u32 = 32;

impl Lowerer<'_, '_> {
    pub fn fixed_bits(&mut self, shift: u32, width: u32) -> Bits {
        let holder = (shift + width <= 8).then_some((Type::I8, 0));
        Bits { shift: self.ir.int(Type::I8, shift.into()), width, holder, has_address: false }
    }

    /// Whether a value of `size` bytes at this place may be registers.
    pub fn may_be_registers(&self, whole: Place, size: u64) -> bool {
        self.model.target.bare_metal
            && matches!(whole.access.alias, Alias::Any | Alias::Data)
            && size.is_multiple_of((WORD_BITS / 8).into())
    }

    /// Where a field lies within one word of a bit-packed record that may be registers.
    pub fn register_bits(&mut self, whole: Place, field: FieldId) -> Option<Bits> {
        let (model, position) = (self.model, self.model.field_position(field));
        let (owner, ty) = (model[field].owner, model[field].ty);
        let is_bit_packed = model.definition(owner).is_some_and(|it| it.packing == Packing::Bits);
        if !is_bit_packed || !self.may_be_registers(whole, model.size_of(owner)) {
            return None;
        }
        let whole_bytes = model.ordinal(ty).map(|_| (0, model.size_of(ty) as u32 * 8));
        let ((shift, width), before) = (position.bits.or(whole_bytes)?, position.offset as u8 % 4);
        let first = u32::from(before) * 8 + shift;
        (width < WORD_BITS && first + width <= WORD_BITS).then(|| {
            let shift = self.ir.int(Type::I8, first.into());
            Bits {
                shift,
                width,
                holder: Some((Type::I32, before)),
                has_address: position.bits.is_none(),
            }
        })
    }

    /// Element `index`, counted from 0, of an array of `width` bits each.
    pub fn packed_element(
        &mut self,
        array: Place,
        index: Value,
        width: u32,
        by_words: bool,
    ) -> Place {
        let unit = if by_words && WORD_BITS.is_multiple_of(width) { WORD_BITS } else { 8 };
        let bit = self.ir.binary_int(BinaryOp::Mul, index, width.into());
        let count = self.ir.binary_int(BinaryOp::LShr, bit, unit.ilog2().into());
        let shift = self.ir.binary_int(BinaryOp::And, bit, (unit - 1).into());
        let (shift, size) = (self.ir.resize(shift, Type::I8, false), u64::from(unit / 8));
        let holder = unit.is_multiple_of(width).then(|| (Type::int(size), 0));
        let bits = Bits { shift, width, holder, has_address: false };
        Place { bits: Some(bits), ..array.part(self.ir.element(array.address, count, size), size) }
    }

    pub fn load_bits(&mut self, place: Place, bits: Bits, ty: TypeId) -> Value {
        let low_bits = if let Some((holder, before)) = bits.holder {
            let address = self.ir.offset(place.address, -i64::from(before));
            let held = self.ir.load(holder, address, place.access);
            self.ir.binary(BinaryOp::LShr, held, bits.shift)
        } else {
            let width = self.ir.int(Type::I8, bits.width.into());
            self.ask(Helper::LoadBits, &[place.address, bits.shift, width])
        };
        let signed = is_signed(self.model, ty);
        let unused = self.ir.type_of(low_bits).int_bits().unwrap_or(64) - bits.width;
        let at_top = self.ir.binary_int(BinaryOp::Shl, low_bits, unused.into());
        let extend = if signed { BinaryOp::AShr } else { BinaryOp::LShr };
        let value = self.ir.binary_int(extend, at_top, unused.into());
        self.ir.resize(value, self.scalar_type(ty), signed)
    }

    pub fn store_bits(&mut self, place: Place, bits: Bits, value: Value) {
        let Some((holder, before)) = bits.holder else {
            let width = self.ir.int(Type::I8, bits.width.into());
            return self.helper(Helper::StoreBits, &[place.address, bits.shift, width, value]);
        };
        let mask = self.ir.int(holder, (1 << bits.width) - 1);
        let mask = self.ir.binary(BinaryOp::Shl, mask, bits.shift);
        let new = self.ir.resize(value, holder, false);
        let new = self.ir.binary(BinaryOp::Shl, new, bits.shift);
        let address = self.ir.offset(place.address, -i64::from(before));
        let old = self.ir.load(holder, address, place.access);
        let changed = self.ir.binary(BinaryOp::Xor, old, new);
        let changed = self.ir.binary(BinaryOp::And, changed, mask);
        let merged = self.ir.binary(BinaryOp::Xor, old, changed);
        self.ir.store(address, merged, place.access);
    }
}
