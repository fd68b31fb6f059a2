//! Variables that are declared among statements, and end with their scope.
//!
//! If the program can tell when one ends, it has a cleanup record of its own, so that a raise ends it
//! before a handler runs. Strings and their like only lie in the routine's frame, which a raise reaches later.

use ir::{BlockId, Value};
use model::{Expr, ExprKind, Helper, Stmt, StmtKind, TypeId, VarId};

use crate::assignment::Destination;
use crate::closures::capsules;
use crate::coder::{Coder, chain, lifetimes};
use crate::flow::Region;
use crate::{Lifetime, Lowerer, debug};

/// What a scope does as it is left.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    /// The cleanup record that does the same for a raise.
    record: Option<Value>,
    address: Value,
    /// Nothing for a capsule.
    ty: Option<TypeId>,
}

impl Ending {
    pub fn emit(self, out: &mut Coder) {
        self.record.into_iter().for_each(|record| chain::pop_record(out, record));
        match self.ty {
            Some(ty) => lifetimes::manage(out, Lifetime::Finalize, ty, self.address),
            None => out.helper(Helper::CapsuleLeave, &[self.address]),
        }
    }
}

impl Lowerer<'_, '_> {
    pub fn scope(&mut self, statements: &[Stmt]) {
        let [opening, start, after] = [(); 3].map(|_| self.out.ir.new_block());
        let (landing, outer) = (self.flow.landing(after), self.temporaries.open_scope());
        // A goto could pass by the record of its temporaries.
        if !self.usage.has_labels {
            self.flow.open(Region::Lingering(Vec::new()));
        }
        self.out.ir.jump(opening);
        self.out.ir.switch_to(start);
        if let Some(id) = self.usage.closures.of_scope(statements) {
            let address = capsules::open(&mut self.out, &mut self.variables, self.usage, id);
            let leave = self.out.emitter.helper(Helper::CapsuleLeave);
            let leave = self.out.ir.symbol(leave);
            let record = Some(chain::push_cleanup(&mut self.out, leave, address));
            self.flow.open(Region::Scope(Ending { record, address, ty: None }));
        }
        self.statements(statements);
        let lingering = self.temporaries.close_scope(outer);
        let outermost = self.flow.fall_out(&mut self.out, landing);
        self.out.ir.switch_to(opening);
        match outermost {
            Some(Region::Lingering(exits)) => self.release_lingering(lingering, start, exits),
            _ => self.out.ir.jump(start),
        }
        self.out.ir.switch_to(after);
    }

    /// As in Delphi, a temporary holds an interface no longer than its scope lasts. Only at the end
    /// of that is it known whether there are any, so this fills in its start and its ways out.
    fn release_lingering(
        &mut self,
        lingering: Vec<(u64, TypeId)>,
        start: BlockId,
        exits: Vec<[BlockId; 2]>,
    ) {
        let out = &mut self.out;
        let linked = (!lingering.is_empty()).then(|| {
            let (frame, release) = (
                self.variables.frame().base(&mut out.ir),
                lifetimes::finalizer(out, lingering, None),
            );
            (chain::push_cleanup(out, release, frame), release, frame)
        });
        out.ir.jump(start);
        for [exit, next] in exits {
            out.ir.switch_to(exit);
            if let Some((record, release, frame)) = linked {
                chain::pop_record(out, record);
                out.ir.call(release, ir::Signature::new(&[ir::Type::Ptr], &[]), &[frame]);
            }
            out.ir.jump(next);
        }
    }

    pub fn declare(&mut self, variable: VarId, value: Option<&Expr>) {
        let (model, ty) = (self.model, self.model[variable].ty);
        let place = self.variables.place(&mut self.out, variable);
        if self.usage.closures.home(variable).is_some() {
            debug::show_declared(&mut self.out, &self.variables, variable, place.address);
        } else if model.is_managed(ty) {
            let is_observable = lifetimes::has_observable_end(model, ty);
            let step = if is_observable { Lifetime::Initialize } else { Lifetime::Finalize };
            if model.is_custom_managed(ty) {
                self.out.zero_fill(place.address, model.size_of(ty), 1);
            }
            lifetimes::manage(&mut self.out, step, ty, place.address);
            let record = is_observable.then(|| {
                let finalizer = lifetimes::finalizer(&mut self.out, [(0, ty)], None);
                chain::push_cleanup(&mut self.out, finalizer, place.address)
            });
            self.flow.open(Region::Scope(Ending { record, address: place.address, ty: Some(ty) }));
        }
        match value.map(|value| (value, construction(value))) {
            Some((value, Some((made, steps)))) if value.ty == ty => {
                self.variables.settle(made, place.address);
                self.statements_of_expression(steps);
            }
            Some((value, _)) => self.assign(Destination::Temporary(place, ty), value),
            None => {}
        }
    }

    pub fn declare_temporary(&mut self, temporary: VarId) {
        let place =
            self.temporaries.take(&mut self.out, self.variables.frame(), self.model[temporary].ty);
        self.variables.settle(temporary, place.address);
    }
}

/// The temporary that a value is built in, and the statements that build it.
fn construction(value: &Expr) -> Option<(VarId, &[Stmt])> {
    let ExprKind::Sequence(steps, made) = &value.kind else { return None };
    match (&steps.first()?.kind, &made.kind) {
        (StmtKind::Declare(first, None), ExprKind::Variable(made)) if first == made => {
            Some((*made, &steps[1..]))
        }
        _ => None,
    }
}
