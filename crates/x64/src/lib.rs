//! Turns IR straight into x86-64 object code, for builds that are not optimised.
//!
//! One pass over a function gives each value a place for its whole life, and a second writes a few
//! instructions for each operation. What is rare is left to LLVM, whose code links with this: see
//! [`handles`].

mod calls;
mod data;
mod debug;
mod elf;
mod encoding;
mod floats;
mod frame;
mod function;
mod integers;
mod intrinsics;
mod lifetimes;
mod memory;
mod values;

use ir::{Convention, Conversion, Definition, Function, Item, Operation, Signature, Symbol};

pub use debug::{Placement, describe};
use elf::{Object, SectionId};

/// Larger frames, and more strictly aligned ones, take more than one instruction to set up.
const MAX_FRAME: u64 = 1 << 30;
const STACK_ALIGN: u64 = 16;

/// Whether [`generate`] takes the item. It has no assembler.
pub fn handles(item: &Item) -> bool {
    match &item.definition {
        Definition::Function(function) => handles_function(function),
        Definition::Data(_) | Definition::WeakImport | Definition::DebugType(_) => true,
    }
}

fn handles_function(function: &Function) -> bool {
    let is_plain = |it: &Signature| it.convention != Convention::Microsoft && it.results.len() <= 2;
    let frame = function.slots.iter().fold(0, |size, slot| slot.size.saturating_add(size));
    is_plain(&function.signature)
        && function.values.iter().all(|value| value.0 != ir::Type::F32x4)
        && frame < MAX_FRAME
        && function.slots.iter().all(|slot| slot.align <= STACK_ALIGN)
        && function.instructions().all(|instruction| match &instruction.operation {
            Operation::Assembly(_) | Operation::Convert(Conversion::FloatToUnsigned, _) => false,
            Operation::Allocate { align, .. } => u64::from(*align) <= STACK_ALIGN,
            Operation::Call(call) => is_plain(&call.signature),
            _ => true,
        })
}

/// An ELF object that defines the items, and imports the `weak` symbols weakly. For each
/// function that has debug information, it also gives what [`describe`] needs.
pub fn generate<'a>(
    items: impl Iterator<Item = &'a Item>,
    weak: impl Iterator<Item = &'a Symbol>,
) -> (Vec<u8>, Vec<Placement<'a>>) {
    let (mut object, mut placements) = (Object::new(SectionId::ThreadZeros), Vec::new());
    weak.for_each(|symbol| object.import_weakly(symbol));
    for item in items {
        let extent = match &item.definition {
            Definition::Function(function) => {
                let (extent, marks) = function::generate(&mut object, function);
                placements.extend(Placement::new(item, extent.size, marks));
                extent
            }
            Definition::Data(data) => data::generate(&mut object, data),
            Definition::DebugType(_) | Definition::WeakImport => continue,
        };
        for name in std::iter::once(&item.symbol).chain(&item.aliases) {
            object.define(name, extent, item.linkage);
        }
    }
    (object.into_bytes(), placements)
}
