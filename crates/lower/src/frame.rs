//! The part of a routine's stack that holds managed values, which must be released however the
//! routine is left.
//!
//! If any value is managed, the routine links a cleanup record that names the frame and a
//! function which finalises it. A raise calls that function, so no `try` is needed. Frames of one
//! shape share it.

use std::fmt::Write;

use ir::{Item, Symbol, Type, Value};
use model::{Helper, Model, TypeId, UnitId};

use crate::Lifetime;
use crate::coder::elements::OpenArray;
use crate::coder::lifetimes::{has_operators, shape};
use crate::coder::{Coder, chain, lifetimes};

/// Something in the frame that holds references.
#[derive(Clone, Copy)]
pub(crate) enum Guarded {
    Value {
        offset: u64,
        ty: TypeId,
    },
    /// The routine's own copy of an open array: where its address and its high bound are.
    Elements {
        address: u64,
        high: u64,
        element: TypeId,
    },
    /// Where the address of a block of the heap is, or nil.
    Block {
        address: u64,
    },
    /// A value that is alive only while the byte at `flag` is set.
    Flagged {
        flag: u64,
        offset: u64,
        ty: TypeId,
    },
    /// Where the address of the routine's capsule is.
    Capsule {
        address: u64,
    },
}

#[derive(Default)]
pub(crate) struct Frame {
    base: Option<Value>,
    size: u64,
    align: u64,
    guarded: Vec<Guarded>,
    /// The guarded values that start empty, as opposed to parameters.
    empty: Vec<(u64, TypeId)>,
}

impl Frame {
    /// Gives the offset of new room.
    pub fn reserve(&mut self, size: u64, align: u64) -> u64 {
        let offset = self.size.next_multiple_of(align.max(1));
        (self.size, self.align) = (offset.saturating_add(size), self.align.max(align));
        offset
    }

    /// Room for a managed value that starts empty. All such room comes last in a frame.
    pub fn reserve_managed(&mut self, model: &Model, ty: TypeId) -> u64 {
        let offset = self.reserve(model.size_of(ty), model.storage_align(ty));
        self.guard(Guarded::Value { offset, ty });
        self.empty.push((offset, ty));
        offset
    }

    /// The same, for a value that is released before the variables are.
    pub fn reserve_temporary(&mut self, model: &Model, ty: TypeId) -> u64 {
        let offset = self.reserve_managed(model, ty);
        self.guarded.rotate_right(1);
        offset
    }

    /// Room for a temporary that is not alive at first.
    pub fn reserve_flagged(&mut self, model: &Model, ty: TypeId) -> (u64, u64) {
        let (flag, offset) =
            (self.reserve(1, 1), self.reserve(model.size_of(ty), model.storage_align(ty)));
        self.empty.push((flag, TypeId::U8));
        self.guarded.insert(0, Guarded::Flagged { flag, offset, ty });
        (flag, offset)
    }

    pub fn guard(&mut self, guarded: Guarded) {
        self.guarded.push(guarded);
    }

    pub fn base(&mut self, ir: &mut ir::Builder) -> Value {
        *self.base.get_or_insert_with(|| ir.slot(0, 1))
    }

    pub fn address(&mut self, ir: &mut ir::Builder, offset: u64) -> Value {
        let base = self.base(ir);
        ir.offset(base, offset as i64)
    }

    /// Once nothing more will be reserved.
    pub fn fix_size(&self, ir: &mut ir::Builder) {
        if let Some(base) = self.base {
            ir.resize_slot(base, self.size, self.align);
        }
    }

    /// Emits, where the frame's life begins, what only its complete content decides.
    pub fn open(mut self, out: &mut Coder) -> Option<Linked> {
        if self.guarded.is_empty() {
            return None;
        }
        let base = self.base(&mut out.ir);
        self.fix_size(&mut out.ir);
        self.make_empty(out);
        let cleanup = self.cleanup_function(out);
        let record = chain::push_cleanup(out, cleanup, base);
        Some(Linked { record, base, cleanup, guarded: self.guarded })
    }

    fn make_empty(&mut self, out: &mut Coder) {
        let Some(&(start, _)) = self.empty.first() else { return };
        let (address, size) = (self.address(&mut out.ir, start), self.size - start);
        out.zero_fill(address, size, 1 << (start | out.word.min(self.align)).trailing_zeros());
        for (offset, ty) in std::mem::take(&mut self.empty) {
            if has_operators(out.model, ty) {
                let address = self.address(&mut out.ir, offset);
                lifetimes::manage(out, Lifetime::Initialize, ty, address);
            }
        }
    }

    fn cleanup_function(&self, out: &mut Coder) -> Value {
        let function = Coder::synthesize(out.emitter, 1, |out| {
            release_guarded(out, out.ir.parameter(0), &self.guarded);
            out.ir.attributes().cold = true;
        });
        let (symbol, unit) = (self.cleanup_name(out.model), out.emitter.unit_name(UnitId::SYSTEM));
        out.emitter.define(Item::function(&symbol, unit, function).private());
        out.ir.symbol(symbol)
    }

    fn cleanup_name(&self, model: &Model) -> Symbol {
        let mut name = String::from("cleanup");
        for guarded in &self.guarded {
            let _ = match *guarded {
                Guarded::Value { offset, ty } => write!(name, "${offset}:{}", shape(model, ty)),
                Guarded::Block { address } => write!(name, "${address}:block"),
                Guarded::Flagged { flag, offset, ty } => {
                    write!(name, "${flag}?{offset}:{}", shape(model, ty))
                }
                Guarded::Capsule { address } => write!(name, "${address}:capsule"),
                Guarded::Elements { address, high, element } => {
                    write!(name, "${address}..{high}:{}", shape(model, element))
                }
            };
        }
        name.into()
    }
}

/// A frame whose cleanup record is linked.
pub(crate) struct Linked {
    record: Value,
    base: Value,
    cleanup: Value,
    guarded: Vec<Guarded>,
}

impl Linked {
    pub fn close(self, out: &mut Coder) {
        let Linked { record, base, cleanup, guarded } = self;
        chain::pop_record(out, record);
        if out.optimizes() {
            release_guarded(out, base, &guarded);
        } else {
            out.ir.call(cleanup, ir::Signature::new(&[Type::Ptr], &[]), &[base]);
        }
    }
}

pub(crate) fn release_guarded(out: &mut Coder, base: Value, guarded: &[Guarded]) {
    for &each in guarded {
        match each {
            Guarded::Value { offset, ty } => {
                let address = out.ir.offset(base, offset as i64);
                lifetimes::discard(out, ty, address);
            }
            Guarded::Flagged { flag, offset, ty } => {
                let flag = out.ir.offset(base, flag as i64);
                let is_alive = out.ir.load(Type::I8, flag, 1);
                let is_alive = out.is_true(is_alive);
                out.when(is_alive, |out| {
                    let (dead, address) =
                        (out.ir.zero(Type::I8), out.ir.offset(base, offset as i64));
                    out.ir.store(flag, dead, 1);
                    lifetimes::discard(out, ty, address);
                });
            }
            Guarded::Capsule { address } => {
                let capsule = out.load_pointer(base, address);
                out.helper(Helper::CapsuleLeave, &[capsule]);
            }
            Guarded::Block { address } => {
                let block = out.load_pointer(base, address);
                let is_taken = out.is_true(block);
                out.when(is_taken, |out| out.helper(Helper::HeapFree, &[block]));
            }
            Guarded::Elements { address, high, element } => {
                let (first, high) =
                    (out.load_pointer(base, address), out.ir.offset(base, high as i64));
                let high = out.ir.load(out.ir.size_type(), high, out.word);
                lifetimes::manage_all(out, Lifetime::Finalize, element, OpenArray { first, high });
            }
        }
    }
}
