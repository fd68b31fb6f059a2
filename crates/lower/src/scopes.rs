//! Variables that are declared among statements, and end with their scope.
//!
//! If the program can tell when one ends, it has a cleanup record of its own, so that a raise ends it
//! before a handler runs. Strings and their like only lie in the routine's frame, which a raise reaches later.

use ir::Value;
use model::{Expr, ExprKind, Helper, Stmt, StmtKind, TypeId, UnitId, VarId};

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
        let (after, taken) = (self.out.ir.new_block(), self.temporaries.open_scope());
        let landing = self.flow.landing(after);
        if let Some(id) = self.usage.closures.of_scope(statements) {
            let address = capsules::open(&mut self.out, &mut self.variables, self.usage, id);
            let leave = self.out.emitter.helper(Helper::CapsuleLeave);
            let leave = self.out.ir.symbol(leave);
            let record = Some(chain::push_cleanup(&mut self.out, leave, address));
            self.flow.open(Region::Scope(Ending { record, address, ty: None }));
        }
        self.statements(statements);
        self.temporaries.close_scope(&mut self.out, self.variables.frame(), taken);
        self.flow.fall_out(&mut self.out, landing);
    }

    pub fn declare(&mut self, variable: VarId, value: Option<&Expr>) {
        let (model, ty) = (self.model, self.model[variable].ty);
        let place = self.variables.place(&mut self.out, variable);
        if self.usage.closures.home(variable).is_some() {
            debug::describe_local(&mut self.out, &mut self.variables, variable, None);
        } else if model.is_managed(ty) {
            let is_observable = lifetimes::has_observable_end(model, ty);
            let step = if is_observable { Lifetime::Initialize } else { Lifetime::Finalize };
            if model.is_custom_managed(ty) {
                self.out.zero_fill(place.address, model.size_of(ty), 1);
            }
            lifetimes::manage(&mut self.out, step, ty, place.address);
            let record = is_observable.then(|| {
                let finalizer = finalizer(&mut self.out, ty);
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

fn finalizer(out: &mut Coder, ty: TypeId) -> Value {
    let name = format!("cleanup$scope:{}", lifetimes::shape(out.model, ty));
    let function = Coder::synthesize(out.emitter, 1, |out| {
        lifetimes::manage(out, Lifetime::Finalize, ty, out.ir.parameter(0));
        out.ir.attributes().cold = true;
    });
    let unit = out.emitter.unit_name(UnitId::SYSTEM);
    out.emitter.define(ir::Item::function(name.as_str(), unit, function).private());
    out.ir.symbol(name)
}
