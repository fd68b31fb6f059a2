//! x86 inline assembler: whole routines, and blocks among Pascal statements.
//!
//! A block may change every register but the stack and frame pointers, so each variable that it
//! names must be reachable from those two.

mod registers;
mod routine;
mod text;

use ir::Value;
use model::{AssemblerBlock, Body, Node, ParameterMode, Stmt, StmtKind, Storage, VarId, any_in};

use crate::Lowerer;
use crate::places::Place;
use crate::variables::Cell;
pub(crate) use routine::lower_routine;
use text::{Home, Homes, Writer};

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

impl Lowerer<'_, '_> {
    pub fn assembler(&mut self, block: &AssemblerBlock) {
        let (mut homes, mut copies) = (Homes::default(), Vec::new());
        for variable in block.variables() {
            if !homes.contains_key(&variable) && self.scope.homes.contains_key(&variable) {
                let (slot, offset) = self.expose(variable, &mut copies);
                homes.insert(variable, Home::Slot(slot, offset as i64));
            }
        }
        let mut writer = Writer::new(self.emitter, &mut self.ir, &homes, block);
        writer.lines(&block.lines);
        let clobbers = registers::changeable(self.model.target.cpu);
        let assembly = ir::Assembly { clobbers, ..writer.finish() };
        self.ir.assembly(assembly, &[]);
        for (original, copy, size) in copies {
            self.copy_bytes(original, copy, size);
        }
    }

    /// The slot and the offset of what a variable's name means in assembler: its value, or its
    /// address if it was passed by reference.
    fn expose(&mut self, variable: VarId, copies: &mut Vec<(Place, Place, u64)>) -> (Value, u64) {
        let (home, declaration) = (self.scope.homes[&variable], &self.model[variable]);
        let is_on_stack = matches!(declaration.storage, Storage::Parameter(ParameterMode::Value))
            && self.model.is_record(declaration.ty);
        match home.cell {
            _ if home.is_borrowed && is_on_stack => {
                let (size, align) =
                    (self.model.size_of(declaration.ty), self.model.align_of(declaration.ty));
                let (original, copy) =
                    (self.variable(variable), Place::local(self.ir.slot(size, align), align));
                self.copy_bytes(copy, original, size);
                copies.push((original, copy, size));
                (copy.address, 0)
            }
            Cell::Frame(offset) => (self.frame.base(&mut self.ir), offset),
            Cell::Shared(offset) => (self.scope.shared.base(&mut self.ir), offset),
            Cell::At(address) if home.is_borrowed => {
                let pointer = self.ir.slot_for(ir::Type::Ptr);
                self.ir.store(pointer, address, self.word);
                (pointer, 0)
            }
            Cell::At(slot) => (slot, 0),
        }
    }
}
