//! Finds the symbols whose addresses a whole program lets out of its sight.

use rustc_hash::FxHashSet;

use crate::{Definition, Function, Item, Linkage, Operation, Symbol, Value, ValueKind};

/// More zeros than this are not worth their room in the file.
const LARGEST_NEW_CONSTANT_OF_ZEROS: u64 = 512;

/// The symbols that are used for more than to be read or called. Nothing can write to other data,
/// and no pointer can hold the address of another function.
pub struct Escapes(FxHashSet<Symbol>);

impl Escapes {
    pub fn of(program: &[Item]) -> Escapes {
        let mut escaped = FxHashSet::default();
        for item in program {
            if item.linkage == Linkage::Exported || !item.aliases.is_empty() {
                escaped.insert(&item.symbol);
            }
            match &item.definition {
                Definition::Function(function) => add_escapes(function, &mut escaped),
                _ => escaped.extend(item.references()),
            }
        }
        Escapes(escaped.into_iter().cloned().collect())
    }

    pub fn contains(&self, symbol: &Symbol) -> bool {
        self.0.contains(symbol)
    }

    /// Makes a constant of each variable that nothing writes, unless a debugger might.
    pub fn freeze_unwritten(&self, program: &mut [Item]) {
        for item in program {
            if let Definition::Data(data) = &mut item.definition
                && !(data.read_only || data.thread_local || data.debug.is_some())
                && !self.contains(&item.symbol)
            {
                let is_zeros = matches!(data.chunks(), [crate::Chunk::Zeros(_)]);
                data.read_only = !is_zeros || data.size() <= LARGEST_NEW_CONSTANT_OF_ZEROS;
            }
        }
    }
}

fn add_escapes<'a>(function: &'a Function, escaped: &mut FxHashSet<&'a Symbol>) {
    let symbol = |(_, kind): &'a (_, ValueKind)| match kind {
        ValueKind::Symbol(symbol, _) => Some(symbol),
        _ => None,
    };
    // For each value, the symbol that it points into.
    let mut roots: Vec<_> = function.values.iter().map(symbol).collect();
    for block in function.reverse_postorder() {
        let block = function.block(block);
        for instruction in &block.instructions {
            let operands;
            let used: &[Value] = match &instruction.operation {
                Operation::Load { .. } => &[],
                Operation::Offset { base, .. } => {
                    roots[instruction.results[0].index()] = roots[base.index()];
                    &[]
                }
                Operation::Copy { to, .. } => std::slice::from_ref(to),
                Operation::Call(call) => &call.arguments,
                Operation::Assembly(_) => return escaped.extend(function.references()),
                other => {
                    operands = other.operands();
                    &operands
                }
            };
            escaped.extend(used.iter().filter_map(|value| roots[value.index()]));
        }
        escaped.extend(block.terminator.operands().iter().filter_map(|value| roots[value.index()]));
    }
}
