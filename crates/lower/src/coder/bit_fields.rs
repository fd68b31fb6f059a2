//! Ordinals in bit-packed records and arrays.
//!
//! One that lies within a byte is masked in place. The runtime handles the others a byte at a
//! time, so that no access goes past the end of the container. On bare metal a container of whole
//! words may be a device's registers, which answer only to whole words.

use ir::{Alias, BinaryOp, Type, Value};
use model::{FieldId, Helper, Model, Packing, TypeId};

use crate::coder::Coder;
use crate::coder::memory::Place;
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

pub(crate) fn fixed(out: &mut Coder, shift: u32, width: u32) -> Bits {
    let holder = (shift + width <= 8).then_some((Type::I8, 0));
    Bits { shift: out.ir.int(Type::I8, shift.into()), width, holder, has_address: false }
}

/// Whether a value of `size` bytes at this place may be registers.
pub(crate) fn may_be_registers(model: &Model, whole: Place, size: u64) -> bool {
    model.target.is_bare_metal()
        && matches!(whole.access.alias, Alias::Any | Alias::Data)
        && size.is_multiple_of((WORD_BITS / 8).into())
}

/// Where a field lies within one word of a bit-packed record that may be registers.
pub(crate) fn in_register(out: &mut Coder, whole: Place, field: FieldId) -> Option<Bits> {
    let (model, position) = (out.model, out.model.field_position(field));
    let (owner, ty) = (model[field].owner, model[field].ty);
    let is_bit_packed = model.definition(owner).is_some_and(|it| it.packing == Packing::Bits);
    if !is_bit_packed || !may_be_registers(out.model, whole, model.size_of(owner)) {
        return None;
    }
    let whole_bytes = model.ordinal(ty).map(|_| (0, model.size_of(ty) as u32 * 8));
    let ((shift, width), before) = (position.bits.or(whole_bytes)?, position.offset as u8 % 4);
    let first = u32::from(before) * 8 + shift;
    (width < WORD_BITS && first + width <= WORD_BITS).then(|| {
        let shift = out.ir.int(Type::I8, first.into());
        Bits {
            shift,
            width,
            holder: Some((Type::I32, before)),
            has_address: position.bits.is_none(),
        }
    })
}

/// Element `index`, counted from 0, of an array of `width` bits each.
pub(crate) fn element(
    out: &mut Coder,
    array: Place,
    index: Value,
    width: u32,
    by_words: bool,
) -> Place {
    let unit = if by_words && WORD_BITS.is_multiple_of(width) { WORD_BITS } else { 8 };
    let bit = out.ir.binary_int(BinaryOp::Mul, index, width.into());
    let count = out.ir.binary_int(BinaryOp::LShr, bit, unit.ilog2().into());
    let shift = out.ir.binary_int(BinaryOp::And, bit, (unit - 1).into());
    let (shift, size) = (out.ir.resize(shift, Type::I8, false), u64::from(unit / 8));
    let holder = unit.is_multiple_of(width).then(|| (Type::int(size), 0));
    let bits = Bits { shift, width, holder, has_address: false };
    Place { bits: Some(bits), ..array.part(out.ir.element(array.address, count, size), size) }
}

pub(crate) fn load(out: &mut Coder, place: Place, bits: Bits, ty: TypeId) -> Value {
    let low_bits = if let Some((holder, before)) = bits.holder {
        let address = out.ir.offset(place.address, -i64::from(before));
        let held = out.ir.load(holder, address, place.access);
        out.ir.binary(BinaryOp::LShr, held, bits.shift)
    } else {
        let width = out.ir.int(Type::I8, bits.width.into());
        out.ask(Helper::LoadBits, &[place.address, bits.shift, width])
    };
    let signed = is_signed(out.model, ty);
    let unused = out.ir.type_of(low_bits).int_bits().unwrap_or(64) - bits.width;
    let at_top = out.ir.binary_int(BinaryOp::Shl, low_bits, unused.into());
    let extend = if signed { BinaryOp::AShr } else { BinaryOp::LShr };
    let value = out.ir.binary_int(extend, at_top, unused.into());
    out.ir.resize(value, out.scalar_type(ty), signed)
}

pub(crate) fn store(out: &mut Coder, place: Place, bits: Bits, value: Value) {
    let Some((holder, before)) = bits.holder else {
        let width = out.ir.int(Type::I8, bits.width.into());
        return out.helper(Helper::StoreBits, &[place.address, bits.shift, width, value]);
    };
    let mask = out.ir.int(holder, (1 << bits.width) - 1);
    let mask = out.ir.binary(BinaryOp::Shl, mask, bits.shift);
    let new = out.ir.resize(value, holder, false);
    let new = out.ir.binary(BinaryOp::Shl, new, bits.shift);
    let address = out.ir.offset(place.address, -i64::from(before));
    let old = out.ir.load(holder, address, place.access);
    let changed = out.ir.binary(BinaryOp::Xor, old, new);
    let changed = out.ir.binary(BinaryOp::And, changed, mask);
    let merged = out.ir.binary(BinaryOp::Xor, old, changed);
    out.ir.store(address, merged, place.access);
}
