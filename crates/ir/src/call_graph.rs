//! Finds the code of a whole program that a fault can interrupt, and what is read afterwards.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    BlockId, Escapes, Frozen, Function, Instruction, Intrinsic, Item, Operation, Symbol,
    Terminator, ValueKind,
};

pub struct CallGraph<'a> {
    functions: FxHashMap<&'a Symbol, &'a Frozen>,
    /// What an indirect call may reach.
    addressed: Vec<&'a Symbol>,
}

impl<'a> CallGraph<'a> {
    /// `entries` are called only to start the program, though through a table.
    pub fn of(
        program: &'a [Arc<Frozen>],
        escapes: &Escapes,
        entries: &FxHashSet<Symbol>,
    ) -> CallGraph<'a> {
        let functions: FxHashMap<_, _> = program
            .iter()
            .filter(|it| it.as_function().is_some())
            .map(|it| (&it.symbol, &**it))
            .collect();
        let symbols = functions.keys().copied();
        let addressed =
            symbols.filter(|it| escapes.contains(it) && !entries.contains(it)).collect();
        CallGraph { functions, addressed }
    }

    /// The functions that may be called from the body of a `try`.
    pub fn called_in_tries(&self) -> FxHashSet<&'a Symbol> {
        let calls = self.functions.values().flat_map(|function| &function.flow().callees_in_tries);
        self.reached_from(calls.map(Option::as_ref).collect())
    }

    /// What is named by code that may run after a fault that nothing handles: finalisation, exit
    /// procedures and destructors, all of which are called through pointers.
    pub fn named_at_exit(&self) -> FxHashSet<&'a Symbol> {
        let reached = self.reached_from(vec![None]).into_iter();
        reached.flat_map(|symbol| self.functions[symbol].named()).collect()
    }

    /// `None` stands for an indirect call.
    fn reached_from(&self, mut pending: Vec<Option<&'a Symbol>>) -> FxHashSet<&'a Symbol> {
        let (mut reached, mut addressed) = (FxHashSet::default(), &self.addressed[..]);
        while let Some(callee) = pending.pop() {
            match callee {
                None => pending.extend(std::mem::take(&mut addressed).iter().copied().map(Some)),
                Some(symbol) => {
                    if let Some(function) = self.functions.get(symbol)
                        && reached.insert(symbol)
                    {
                        pending.extend(function.flow().callees.iter().map(Option::as_ref));
                    }
                }
            }
        }
        reached
    }
}

/// Every link name of each function, with the function's index in the program.
pub(crate) fn function_names(program: &[Item]) -> impl Iterator<Item = (&Symbol, usize)> {
    let functions = program.iter().enumerate().filter(|it| it.1.as_function().is_some());
    functions.flat_map(|(index, item)| item.names().map(move |name| (name, index)))
}

/// The symbol that each call names, or `None` for an indirect one.
pub(crate) fn callees<'a>(
    function: &'a Function,
    instructions: impl Iterator<Item = &'a Instruction>,
) -> impl Iterator<Item = Option<&'a Symbol>> {
    instructions.filter_map(|instruction| match &instruction.operation {
        Operation::Call(call) => Some(match function.kind_of(call.callee) {
            ValueKind::Symbol(symbol, _) => Some(symbol),
            _ => None,
        }),
        _ => None,
    })
}

impl Function {
    /// Those between a `SetJump` and the `EndTry` of its buffer.
    pub fn blocks_in_tries(&self) -> FxHashSet<BlockId> {
        let bodies = self.blocks.iter().filter_map(|block| match block.terminator {
            Terminator::SetJump { buffer, first, .. } => Some((first, buffer)),
            _ => None,
        });
        let (mut pending, mut seen): (Vec<_>, _) = (bodies.collect(), FxHashSet::default());
        while let Some((id, buffer)) = pending.pop() {
            let ends = |it: &Instruction| matches!(&it.operation, Operation::Intrinsic(Intrinsic::EndTry, ended) if ended[0] == buffer);
            let block = self.block(id);
            if seen.insert((id, buffer)) && !block.instructions.iter().any(ends) {
                pending
                    .extend(block.terminator.successors().into_iter().map(|next| (next, buffer)));
            }
        }
        seen.into_iter().map(|(block, _)| block).collect()
    }
}
