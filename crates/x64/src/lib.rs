//! Turns IR straight into x86-64 object code, for builds that are not optimised.
//!
//! One pass over a function gives each value a place for its whole life, and a second writes a few
//! instructions for each operation. What is rare is left to LLVM, whose code links with this: see
//! [`handles`].

mod atoms;
mod calls;
mod data;
mod debug;
mod encoding;
mod floats;
mod frame;
mod function;
mod integers;
mod intrinsics;
mod lifetimes;
mod memory;
mod values;

use std::sync::Arc;

use ir::{Convention, Conversion, Definition, Function, Item, Linkage, Operation, Signature};
use link::{Binding, Object, Section, Symbols, Target};

use atoms::{Draft, Surroundings};
pub use debug::{DebugUnits, Description, types_named};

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

/// An object that defines the items, and what [`DebugUnits`] needs to describe them.
pub fn generate<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    symbols: &Symbols,
) -> (Object, Vec<Arc<Description>>) {
    let (mut atoms, mut weak, mut descriptions) = (Vec::new(), Vec::new(), Vec::new());
    for item in items {
        let (mut atom, constants) = match &item.definition {
            Definition::Function(function) => {
                let constants_atom = Target::Atom(atoms.len() as u32 + 1);
                let mut surroundings =
                    Surroundings { symbols, constants: Draft::default(), constants_atom };
                let (atom, marks) = function::generate(&mut surroundings, function);
                descriptions.extend(Description::of_routine(item, atom.size, marks));
                (atom, Some(surroundings.constants).filter(|it| !it.bytes.is_empty()))
            }
            Definition::Data(data) => {
                descriptions.extend(Description::of_variable(item, data));
                (data::generate(data, symbols), None)
            }
            Definition::DebugType(ty) => {
                descriptions.push(Description::of_type(item, ty));
                continue;
            }
            Definition::WeakImport => {
                weak.push(symbols.intern(item.symbol.as_str()));
                continue;
            }
        };
        let binding = match item.linkage {
            Linkage::Private => Binding::Repeatable,
            Linkage::Unique => Binding::Hidden,
            Linkage::Exported => Binding::Visible,
        };
        let size = u32::try_from(atom.size).unwrap_or(u32::MAX);
        let define = |name: &ir::Symbol| link::Definition {
            symbol: symbols.intern(name.as_str()),
            binding,
            offset: 0,
            size,
        };
        atom.definitions = item.names().map(define).collect();
        atoms.push(atom);
        atoms.extend(constants.map(|draft| draft.finish(Section::Constants, 8)));
    }
    let object = Object { atoms: atoms.into(), weak: weak.into(), keeps_described: false };
    (object, descriptions.into_iter().map(Arc::new).collect())
}
