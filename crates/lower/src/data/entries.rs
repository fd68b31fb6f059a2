//! The ways into a program: its entry point, and what the system's loader can find in it.

use ir::{Builder, Item, Signature, Symbol, Type};
use model::{Definer, Helper, Offer};

use crate::{Demand, Emitter, LIBRARY_START, LIBRARY_STOP, PROGRAM_START};

/// The link name of System's routine through which a program shares its heap with its libraries.
const LEND_HEAP: &str = "WAGER_LEND_HEAP";

/// The link names that no code of ours mentions, but a PE file's tables and LLVM's own calls do.
const WINDOWS_ROOTS: [&str; 8] = [
    "WAGER_THREAD_EVENT",
    "WAGER_FRAME_HANDLER",
    "memcpy",
    "memmove",
    "memset",
    "memcmp",
    "memchr",
    "strlen",
];

/// Those of C's `main`.
const C_PARAMETERS: &[Type] = &[Type::I32, Type::Ptr, Type::Ptr];
/// Those of `DllMain`.
const DLL_PARAMETERS: &[Type] = &[Type::I64, Type::I32, Type::Ptr];

/// A routine that the system calls, and that passes its arguments and the table on to System.
struct Entry {
    name: &'static str,
    parameters: &'static [Type],
    helper: Helper,
    /// Whether the helper's result is its own.
    answers: bool,
}

pub(super) fn define(emitter: &mut Emitter, unit: &str, table: Symbol) {
    let Offer { is_library, exports, .. } = emitter.frontend.offer();
    let mut exports: Vec<_> = exports.into_iter().map(|it| it.name).collect();
    let is_windows = emitter.model.target.is_windows();
    let (parameters, helper) = match (is_windows, is_library) {
        (false, false) => (C_PARAMETERS, Helper::RunProgram),
        (false, true) => (C_PARAMETERS, Helper::StartLibrary),
        (true, false) => (&[][..], Helper::RunWindowsProgram),
        (true, true) => (DLL_PARAMETERS, Helper::EnterLibrary),
    };
    let name = if is_library { LIBRARY_START } else { PROGRAM_START };
    Entry { name, parameters, helper, answers: is_windows && is_library }
        .define(emitter, unit, table);
    if is_windows {
        for name in WINDOWS_ROOTS {
            if let Some(Definer::Routine(routine)) = emitter.frontend.link_name(name) {
                emitter.demand(Demand::Routine(routine));
            }
        }
    } else if !is_library {
        exports.push(LEND_HEAP.into());
    } else if let Some(stop) = emitter.helper_routine(Helper::StopLibrary) {
        emitter.export(LIBRARY_STOP.into(), Definer::Routine(stop));
    }
    for name in exports {
        if let Some(definer) = emitter.frontend.link_name(&name) {
            emitter.export(name, definer);
        }
    }
}

impl Entry {
    fn define(&self, emitter: &mut Emitter, unit: &str, table: Symbol) {
        let results: &[Type] = if self.answers { &[Type::I32] } else { &[] };
        let signature = Signature::new(self.parameters, results);
        let mut builder = Builder::new(signature, emitter.model.target.pointer_size);
        let mut arguments: Vec<_> =
            (0..self.parameters.len()).map(|index| builder.parameter(index)).collect();
        arguments.push(builder.symbol(table));
        let run = builder.symbol(emitter.helper(self.helper));
        let signature = Signature::new(&[self.parameters, &[Type::Ptr]].concat(), results);
        let answer = builder.call(run, signature, &arguments);
        builder.ret(&answer);
        emitter.define(Item::function(self.name, unit, builder.finish()).exported());
    }
}
