//! The part of a routine's stack that holds managed values, which must be released however the
//! routine is left.
//!
//! If any value is managed, the routine links a cleanup record that names the frame and a
//! function which finalises it. A raise calls that function, so no `try` is needed. Frames of one
//! shape share it.

use std::fmt::Write;

use ir::{BinaryOp, Item, Symbol, Type, Value};
use model::{Helper, Model, TypeId, UnitId};

use crate::lifetimes::shape;
use crate::{Lifetime, Lowerer};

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
        let offset = self.reserve(model.size_of(ty), model.align_of(ty));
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

    fn cleanup_name(&self, model: &Model) -> Symbol {
        let mut name = String::from("cleanup");
        for guarded in &self.guarded {
            let _ = match *guarded {
                Guarded::Value { offset, ty } => write!(name, "${offset}:{}", shape(model, ty)),
                Guarded::Block { address } => write!(name, "${address}:block"),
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

impl Lowerer<'_, '_> {
    /// Emits, where the frame's life begins, what only its complete content decides.
    pub fn open_frame(&mut self, mut frame: Frame) -> Option<Linked> {
        if frame.guarded.is_empty() {
            return None;
        }
        let base = frame.base(&mut self.ir);
        frame.fix_size(&mut self.ir);
        self.empty_frame(&mut frame);
        let cleanup = self.cleanup_function(&frame);
        let record = self.push_cleanup(cleanup, base);
        Some(Linked { record, base, cleanup, guarded: frame.guarded })
    }

    pub fn close_frame(&mut self, Linked { record, base, cleanup, guarded }: Linked) {
        self.pop_record(record);
        if self.optimizes() {
            self.release_guarded(base, &guarded);
        } else {
            self.ir.call(cleanup, ir::Signature::new(&[Type::Ptr], &[]), &[base]);
        }
    }

    fn empty_frame(&mut self, frame: &mut Frame) {
        let Some(&(start, _)) = frame.empty.first() else { return };
        let (address, size) = (frame.address(&mut self.ir, start), frame.size - start);
        self.zero_fill(address, size, 1 << (start | self.word.min(frame.align)).trailing_zeros());
        for (offset, ty) in std::mem::take(&mut frame.empty) {
            if crate::lifetimes::has_operators(self.model, ty) {
                let address = frame.address(&mut self.ir, offset);
                self.manage(Lifetime::Initialize, ty, address);
            }
        }
    }

    fn cleanup_function(&mut self, frame: &Frame) -> Value {
        let function = Lowerer::synthesize(self.emitter, 1, |cleanup| {
            cleanup.release_guarded(cleanup.ir.parameter(0), &frame.guarded);
            cleanup.ir.attributes().cold = true;
        });
        let (symbol, unit) =
            (frame.cleanup_name(self.model), self.emitter.unit_name(UnitId::SYSTEM));
        self.emitter.define(Item::function(&symbol, unit, function).private());
        self.ir.symbol(symbol)
    }

    fn release_guarded(&mut self, base: Value, guarded: &[Guarded]) {
        for &each in guarded {
            match each {
                Guarded::Value { offset, ty } => {
                    let address = self.ir.offset(base, offset as i64);
                    self.discard(ty, address);
                }
                Guarded::Block { address } => {
                    let block = self.load_pointer(base, address);
                    let is_taken = self.is_true(block);
                    self.when(is_taken, |this| this.helper(Helper::HeapFree, &[block]));
                }
                Guarded::Elements { address, high, element } => {
                    let (first, high) =
                        (self.load_pointer(base, address), self.ir.offset(base, high as i64));
                    let high = self.ir.load(self.ir.size_type(), high, self.word);
                    let count = self.ir.binary_int(BinaryOp::Add, high, 1);
                    self.manage_each(Lifetime::Finalize, element, first, count);
                }
            }
        }
    }
}
