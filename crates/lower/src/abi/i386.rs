//! The System V rules for i386: aggregates are copied onto the stack, and return through memory.

use model::{Model, TypeId};

use super::{Pieces, Rules, Transfer};

pub(super) struct Cdecl;

impl Rules for Cdecl {
    fn argument(&mut self, _: &Model, _: TypeId) -> Transfer {
        Transfer::Stack
    }

    /// Even for a record that holds a Double or an Int64.
    fn stack_align(&self, _: &Model, _: TypeId) -> u64 {
        4
    }

    fn result(&self, _: &Model, _: TypeId) -> Option<Pieces> {
        None
    }
}
