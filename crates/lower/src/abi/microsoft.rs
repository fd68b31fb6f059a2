//! Microsoft's rules for x86-64: an aggregate travels as an integer if it has the size of one, and
//! else by address. Each parameter has one of four registers, or a word of the stack.

use ir::Type;
use model::{Convention, Model, ProcedureContext, TypeId, TypeKind};

use super::leaves::{homogeneous, leaves};
use super::locations::{VECTORCALL_REGISTERS, is_vector};
use super::x86_64::is_aligned_as_vector;
use super::{Pieces, Rules, Transfer};
use crate::representation::scalar_type;

pub(super) struct Microsoft {
    /// Only Pascal is on the other side, so fpc's departures from Microsoft's rules hold.
    is_for_pascal: bool,
}

impl Microsoft {
    pub fn new(convention: Convention) -> Microsoft {
        Microsoft { is_for_pascal: matches!(convention, Convention::Register | Convention::Pascal) }
    }
}

impl Rules for Microsoft {
    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        match (self.result(model, ty), lone_float(model, ty)) {
            (Some(_), Some(float)) if self.is_for_pascal => Transfer::Pieces(whole(float)),
            (Some(pieces), _) => Transfer::Pieces(pieces),
            (None, _) if self.is_for_pascal => Transfer::Address,
            (None, _) => Transfer::AddressOfCopy,
        }
    }

    fn empty_argument(&mut self) -> Transfer {
        Transfer::Address
    }

    fn lends_constant(&self, _: &Model, _: TypeId) -> bool {
        true
    }

    fn lends_constant_to_c(&self) -> bool {
        true
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        if model.procedure(ty).is_some_and(|it| it.context == ProcedureContext::Nested) {
            return Some(Pieces::from_slice(&[(0, Type::Ptr), (8, Type::Ptr)]));
        }
        let size = model.size_of(ty);
        matches!(size, 1 | 2 | 4 | 8).then(|| whole(Type::int(size.max(4))))
    }

    fn returns_address(&self) -> bool {
        !self.is_for_pascal
    }
}

/// `vectorcall` adds vectors, and groups of up to four floats or vectors of one kind. A vector
/// takes the register of its position, and the groups share those that are then left.
pub(super) struct VectorCall {
    position: usize,
    /// Bit N is set if a parameter takes vector register N by its position.
    positioned: u32,
    /// How many registers the groups may yet take. It is known only after a first pass.
    spare: u32,
}

const PLAIN: Microsoft = Microsoft { is_for_pascal: false };

impl VectorCall {
    pub fn first_pass() -> VectorCall {
        VectorCall { position: 0, positioned: 0, spare: 0 }
    }

    pub fn second_pass(self) -> VectorCall {
        let spare = VECTORCALL_REGISTERS as u32 - self.positioned.count_ones();
        VectorCall { spare, ..VectorCall::first_pass() }
    }
}

impl Rules for VectorCall {
    fn scalar(&mut self, ty: Type) {
        if is_vector(ty) && self.position < VECTORCALL_REGISTERS {
            self.positioned |= 1 << self.position;
        }
        self.position += 1;
    }

    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        let has_register = self.position < VECTORCALL_REGISTERS;
        let transfer = match elements(model, ty) {
            Some((Type::F32x4, 1)) if has_register => Transfer::Pieces(whole(Type::F32x4)),
            Some((Type::F32x4, 1)) => Transfer::AddressOfCopy,
            Some((element, count)) if u32::from(count) <= self.spare => {
                self.spare -= u32::from(count);
                Transfer::Pieces(whole(match element {
                    Type::F32 => Type::F32Group(count),
                    Type::F64 => Type::F64Group(count),
                    _ => Type::F32x4Group(count),
                }))
            }
            Some(_) => Transfer::AddressOfCopy,
            None => { PLAIN }.argument(model, ty),
        };
        if let Transfer::Pieces(pieces) = &transfer {
            pieces.iter().for_each(|piece| self.scalar(piece.1));
        }
        transfer
    }

    fn empty_argument(&mut self) -> Transfer {
        Transfer::Address
    }

    fn lends_constant(&self, model: &Model, record: TypeId) -> bool {
        elements(model, record).is_none()
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        let Some((element, count)) = elements(model, ty) else { return PLAIN.result(model, ty) };
        Some((0..u64::from(count)).map(|index| (index * element.size(8), element)).collect())
    }

    fn returns_address(&self) -> bool {
        true
    }
}

fn whole(ty: Type) -> Pieces {
    Pieces::from_slice(&[(0, ty)])
}

/// The type of a record's only field, if that is a float or an array of one.
fn lone_float(model: &Model, ty: TypeId) -> Option<Type> {
    let [field] = model.definition(ty)?.fields.flatten()[..] else { return None };
    let inner = match model.kind(model[field].ty) {
        TypeKind::Array(array) if array.count() == 1 => array.element,
        _ => model[field].ty,
    };
    scalar_type(model, inner).filter(|it| it.is_float() && it.size(8) == model.size_of(ty))
}

/// The type and the number of the vector registers that a record fills.
fn elements(model: &Model, ty: TypeId) -> Option<(Type, u8)> {
    let size = model.size_of(ty);
    let is_of_vectors = matches!(size, 16 | 32 | 48 | 64) && is_aligned_as_vector(model, ty) && {
        let leaves = leaves(model, ty);
        let starts_vector = |start| leaves.iter().any(|leaf| leaf.0 == start);
        leaves.iter().all(|leaf| leaf.1.is_float()) && (0..size).step_by(16).all(starts_vector)
    };
    if is_of_vectors { Some((Type::F32x4, (size / 16) as u8)) } else { homogeneous(model, ty) }
}
