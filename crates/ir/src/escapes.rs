//! Finds the symbols whose addresses a whole program lets out of its sight.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{Definition, Frozen, Function, Item, Linkage, Operation, Symbol, Value, ValueKind};

/// More zeros than this are not worth their room in the file.
const LARGEST_NEW_CONSTANT_OF_ZEROS: u64 = 512;

/// The symbols that are used for more than to be read or called. Nothing can write to other data,
/// and no pointer can hold the address of another function.
pub struct Escapes<'a>(FxHashSet<&'a Symbol>);

impl<'a> Escapes<'a> {
    pub fn of(program: &'a [Arc<Frozen>]) -> Escapes<'a> {
        Escapes(program.iter().flat_map(|item| &item.flow().escaping).collect())
    }

    pub fn contains(&self, symbol: &Symbol) -> bool {
        self.0.contains(symbol)
    }

    /// Whether the item is a variable that nothing writes, not even a debugger, and that is worth
    /// making a constant.
    pub fn can_be_constant(&self, item: &Item) -> bool {
        item.as_data().is_some_and(|data| {
            let may_change =
                data.thread_local || data.debug.is_some() || self.contains(&item.symbol);
            let is_zeros = matches!(data.chunks(), [crate::Chunk::Zeros(_)]);
            let is_wasteful = is_zeros && data.size() > LARGEST_NEW_CONSTANT_OF_ZEROS;
            !(data.read_only || may_change || is_wasteful)
        })
    }
}

/// Those that one item lets escape.
pub(crate) fn escaping(item: &Item) -> FxHashSet<&Symbol> {
    let mut escaped = FxHashSet::default();
    if item.linkage == Linkage::Exported || !item.aliases.is_empty() {
        escaped.insert(&item.symbol);
    }
    match &item.definition {
        Definition::Function(function) => add_escapes(function, &mut escaped),
        _ => escaped.extend(item.references()),
    }
    escaped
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
