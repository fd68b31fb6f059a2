//! The BSTRs in the first values of variables.
//!
//! COM may free or resize any BSTR that a variable holds, so each must come from its allocator.
//! The data start out pointing to literals. The program's first step copies those, and its last
//! frees what the same places then hold.

use ir::{Item, Symbol};
use model::{Helper, Model, Node, VarId};

use super::writer::{Address, Writer};
use crate::Emitter;
use crate::coder::Coder;

const STEPS: [Helper; 2] = [Helper::OleStringsRetain, Helper::OleStringsClear];

pub(super) fn starts_with_some(model: &Model, variable: VarId) -> bool {
    let is_one = &mut |node| matches!(node, Node::Expr(it) if model.is_ole_string(it.ty));
    model.is_ole_string(model::TypeId::WIDE_STRING)
        && model.is_managed(model[variable].ty)
        && model[variable].initial.get().is_some_and(|value| Node::Expr(value).any(is_one))
}

fn list_symbol(model: &Model, variable: VarId) -> Symbol {
    format!("{}$bstrs", model.variable_symbol(variable)).into()
}

/// The addresses of the places, and nil.
pub(super) fn define_list(emitter: &mut Emitter, variable: VarId, places: Vec<Address>) {
    let model = emitter.model;
    // The program's table comes last, when it is too late to reach more of the program.
    for helper in STEPS {
        emitter.helper(helper);
    }
    let mut out = Writer::padded(emitter);
    places.into_iter().for_each(|place| _ = out.pointer(place));
    out.null();
    let (data, unit) = (out.into_data(), emitter.unit_name(model[variable].path.unit));
    emitter.define(Item::data(list_symbol(model, variable), unit, data));
}

/// The routines that copy and free, if any of the variables needs them.
pub(super) fn step(
    emitter: &mut Emitter,
    variables: &[VarId],
    program: &str,
) -> Option<[Symbol; 2]> {
    let model = emitter.model;
    let holders = Vec::from_iter(variables.iter().filter(|&&it| starts_with_some(model, it)));
    let define = |helper: Helper| {
        let function = Coder::synthesize(emitter, 0, |out| {
            for &&variable in &holders {
                let list = out.ir.symbol(list_symbol(model, variable));
                out.helper(helper, &[list]);
            }
        });
        let symbol = Symbol::from(format!("{program}$variables${}", helper.name()));
        emitter.define(Item::function(&symbol, program, function));
        symbol
    };
    (!holders.is_empty()).then(|| STEPS.map(define))
}
