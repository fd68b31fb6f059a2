//! Places in memory, and loads, stores and copies through them.

use ir::{Access, Alias, Type, Value};
use model::{FieldId, Model, TypeId};

use crate::coder::bit_fields::Bits;
use crate::coder::{Coder, bit_fields};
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

impl Coder<'_, '_> {
    /// Loads a pointer that the compiler laid out.
    pub fn load_pointer(&mut self, base: Value, offset: u64) -> Value {
        let address = self.ir.offset(base, offset as i64);
        self.ir.load(Type::Ptr, address, self.word)
    }

    pub fn field_of(&mut self, whole: Place, field: FieldId) -> Place {
        let position = self.model.field_position(field);
        let bits = position.bits.map(|(shift, width)| bit_fields::fixed(self, shift, width));
        let bits = bit_fields::in_register(self, whole, field).or(bits);
        let place = self.place_at(whole, position.offset).typed(self.model, self.model[field].ty);
        Place { bits, ..place }
    }

    pub fn place_at(&mut self, whole: Place, offset: u64) -> Place {
        whole.part(self.ir.offset(whole.address, offset as i64), offset)
    }

    pub fn load(&mut self, place: Place, ty: TypeId) -> Value {
        match place.bits {
            Some(bits) => bit_fields::load(self, place, bits, ty),
            None => self.ir.load(self.scalar_type(ty), place.address, place.access),
        }
    }

    pub fn store(&mut self, place: Place, value: Value) {
        match place.bits {
            Some(bits) => bit_fields::store(self, place, bits, value),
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

/// On ARM, fpc's code reads an integer at any address. LLVM would join two reads into one
/// instruction that cannot, if it trusted the pointer.
pub(crate) fn pointee_alignment(model: &Model, ty: TypeId) -> u64 {
    let is_lenient = model.target.cpu == target::Cpu::Arm32 && model.real(ty).is_none();
    if is_lenient { 1 } else { model.align_of(ty) }
}

fn joint_access(to: Place, from: Place) -> Access {
    let align = to.access.align.min(from.access.align);
    let is_volatile = to.access.volatile || from.access.volatile;
    Access::aligned(align.into()).volatile(is_volatile).alias(Alias::Any)
}
