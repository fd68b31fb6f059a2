//! `TParameterLocations`: where a call of an interface's method has each parameter and the result.
//! They are known on x86-64. Elsewhere every list is empty.

use std::ops::Range;

use ir::Type;
use model::{Model, TypeId};
use target::Cpu;

use super::writer::{Address, Writer};
use crate::abi::locations::{Location, Locations};

// TypInfo's `TRegisterType`, and the bit that it has for a place in memory.
const INVALID: u8 = 0;
const INT: u8 = 1;
const FP: u8 = 2;
const MULTI_MEDIA: u8 = 4;
const REFERENCE: u8 = 0x80;

// Its `TSubRegister`.
const NONE: u8 = 0;
const LO: u8 = 1;
const DWORD: u8 = 4;
const QWORD: u8 = 5;
const SINGLE: u8 = 9;
const DOUBLE: u8 = 10;

const STACK_POINTER: u16 = 7;
const X87_TOP: u16 = 8;

/// A `TParameterLocation`.
struct Entry {
    kind: u8,
    part: u8,
    number: u16,
    offset: u64,
}

impl Entry {
    fn nowhere(kind: u8) -> Entry {
        Entry { kind, part: NONE, number: 0, offset: 0 }
    }

    /// `scalar` is all of a value of type `ty`, or one of its pieces.
    fn new(model: &Model, location: Location, scalar: Type, ty: TypeId) -> Entry {
        let (kind, part, number, offset) = match location {
            Location::Stack(offset) => (REFERENCE | INT, QWORD, STACK_POINTER, offset),
            Location::X87 => (FP, NONE, X87_TOP, 0),
            Location::Vector(number) => {
                let part = match scalar {
                    Type::F64 => DOUBLE,
                    Type::F32 if model.size_of(ty) == 4 => SINGLE,
                    _ => QWORD,
                };
                (MULTI_MEDIA, part, number as u16, 0)
            }
            Location::Integer(register) => {
                let part = match scalar {
                    Type::I32 if ty == TypeId::BOOLEAN => LO,
                    Type::I32 if model.size_of(ty) <= 4 => DWORD,
                    _ => QWORD,
                };
                (INT, part, register as u16, 0)
            }
        };
        Entry { kind, part, number, offset }
    }
}

pub(super) struct MethodLocations<'a> {
    signature: &'a ir::Signature,
    known: Option<Locations>,
}

impl<'a> MethodLocations<'a> {
    pub fn of(model: &Model, signature: &'a ir::Signature) -> Self {
        let known =
            (model.target.cpu == Cpu::X86_64).then(|| Locations::of(model.target, signature));
        MethodLocations { signature, known }
    }

    pub fn stack_size(&self) -> u64 {
        self.known.as_ref().map_or(0, |it| it.stack_size)
    }

    /// Of a parameter of type `ty`, which travels as these IR parameters.
    pub fn parameter(&self, out: &mut Writer, scalars: Range<usize>, ty: TypeId) -> Address {
        let model = out.model;
        let entries = self.known.as_ref().map(|known| {
            let entry = |index: usize| {
                Entry::new(model, known.parameters[index], self.signature.parameters[index].ty, ty)
            };
            or_else(scalars.map(entry).collect(), INVALID)
        });
        list(out, entries.unwrap_or_default())
    }

    /// `ty` is `None` for a result that returns through a parameter.
    pub fn result(&self, out: &mut Writer, ty: Option<TypeId>) -> Address {
        let model = out.model;
        let entries = self.known.as_ref().map(|known| {
            let scalars = known.results.iter().zip(&self.signature.results);
            let entries = scalars.filter_map(|(&at, it)| Some(Entry::new(model, at, it.ty, ty?)));
            or_else(entries.collect(), REFERENCE)
        });
        list(out, entries.unwrap_or_default())
    }
}

fn or_else(entries: Vec<Entry>, kind: u8) -> Vec<Entry> {
    if entries.is_empty() { vec![Entry::nowhere(kind)] } else { entries }
}

fn list(out: &mut Writer, entries: Vec<Entry>) -> Address {
    let mut list = Writer::padded_if_required(out.emitter);
    list.int(1, entries.len());
    for Entry { kind, part, number, offset } in entries {
        list.byte(kind).byte(part).int(2, number).word(offset);
    }
    list.finish()
}
