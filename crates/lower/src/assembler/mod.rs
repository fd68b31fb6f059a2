//! x86 inline assembler: whole routines, and blocks among Pascal statements.
//!
//! A block may change every register but the stack and frame pointers, so each variable that it
//! names must be reachable from those two.

mod addresses;
mod registers;
mod routine;
mod text;

use ir::{Assembly, AssemblyOperand, Builder, Item, Signature, Symbol, Value};
use model::{
    AssemblerBlock, Body, Node, ParameterMode, Stmt, StmtKind, Storage, UnitId, VarId, any_in,
};

use crate::coder::Coder;
use crate::coder::memory::Place;
use crate::emitter::Emitter;
use crate::variables::{Cell, Variables};
pub(crate) use routine::lower_routine;
use text::{Home, Homes, Writer};

/// It is linked into every Windows program, and does nothing.
const IDLE_ROUTINE: &str = "wager_return";

/// Whether a body, or one nested in it, holds assembler. A label with an address is marked by some.
pub(crate) fn is_in(body: &Body) -> bool {
    let mut is_block = |node: Node| {
        matches!(
            node,
            Node::Stmt(Stmt { kind: StmtKind::Assembler(_), .. })
                | Node::Expr(model::Expr { kind: model::ExprKind::LabelAddress(_), .. })
        )
    };
    any_in(&body.statements, &mut is_block) || body.nested.iter().any(is_in)
}

pub(crate) fn lower_block(out: &mut Coder, variables: &mut Variables, block: &AssemblerBlock) {
    let (mut homes, mut copies) = (Homes::default(), Vec::new());
    for variable in block.variables() {
        if !homes.contains_key(&variable)
            && let Some(home) = variables.own_home(variable)
        {
            let (slot, offset) = expose(out, variables, (variable, home), &mut copies);
            homes.insert(variable, Home::Slot(slot, offset as i64));
        }
    }
    // LLVM leaves the callees' shadow space only in a function in which it sees a call.
    if out.model.target.is_windows() && block.has_call() {
        let idle = out.ir.symbol(Symbol::from(IDLE_ROUTINE));
        out.ir.call(idle, Signature::default(), &[]);
    }
    let mut writer = Writer::new(out.emitter, &mut out.ir, &homes, block);
    writer.lines(&block.lines);
    let clobbers = registers::changeable(out.model.target.cpu);
    let assembly = ir::Assembly { clobbers, ..writer.finish() };
    out.ir.assembly(assembly, &[]);
    for (original, copy, size) in copies {
        out.copy_bytes(original, copy, size);
    }
}

/// A routine that goes on to `destination` with whatever arguments it has, for export as `name`.
pub(crate) fn define_jump(emitter: &mut Emitter, name: &str, destination: Symbol) -> Symbol {
    let mut builder = Builder::new(Signature::default(), emitter.model.target.pointer_size);
    builder.attributes().naked = true;
    let operands = vec![AssemblyOperand::Constant(builder.symbol(destination))];
    builder.assembly(Assembly { text: "jmp ${0:c}".into(), operands, ..Assembly::default() }, &[]);
    let symbol = Symbol::from(format!("export:{name}"));
    emitter.define(Item::function(&symbol, emitter.unit_name(UnitId::SYSTEM), builder.finish()));
    symbol
}

/// The slot and the offset of what a variable's name means in assembler: its value, or its
/// address if it was passed by reference.
fn expose(
    out: &mut Coder,
    variables: &mut Variables,
    (variable, home): (VarId, crate::variables::Home),
    copies: &mut Vec<(Place, Place, u64)>,
) -> (Value, u64) {
    let declaration = &out.model[variable];
    let is_on_stack = matches!(declaration.storage, Storage::Parameter(ParameterMode::Value))
        && out.model.is_record(declaration.ty);
    match home.cell {
        _ if home.is_borrowed && is_on_stack => {
            let (size, align) =
                (out.model.size_of(declaration.ty), out.model.align_of(declaration.ty));
            let (original, copy) =
                (variables.place(out, variable), Place::local(out.ir.slot(size, align), align));
            out.copy_bytes(copy, original, size);
            copies.push((original, copy, size));
            (copy.address, 0)
        }
        Cell::At(address) if home.is_borrowed => {
            let pointer = out.ir.slot_for(ir::Type::Ptr);
            out.ir.store(pointer, address, out.word);
            (pointer, 0)
        }
        cell => variables.slot_of(out, cell),
    }
}
