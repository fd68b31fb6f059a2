//! Function references.
//!
//! The variables that closures capture lie in a *capsule*, a counted block that the routine or the
//! scope which declares them opens at its start. A nested routine that becomes a closure gets its
//! capsule in place of its parent's frame, and each capsule refers to the next one out that is needed.
//!
//! A capsule also has a word for each of its closures, which points to an interface's table. The
//! function reference is that word's address, so making one allocates nothing. A closure that
//! captures nothing lies in the program's data. A procedural value gets a capsule of its own.
//!
//! A capsule that cannot outlive its opener lies on the stack. Unless the opener alone shows that,
//! it takes the optimisation of the whole program.

mod adapters;
pub(crate) mod capsules;
mod escapes;
mod plan;

use ir::Value;
use model::{Expr, ExprKind, ProcedureContext};

pub(crate) use adapters::plain_entry;
pub(crate) use escapes::{Flows, note_flows};
pub(crate) use plan::{CapsuleId, Link, Plan, declared_in};

use crate::Lowerer;
use crate::assignment::Destination;
use crate::coder::lifetimes::{self, Counted};
use escapes::Holder;

/// The words of System's `TCapsule`.
const HEADER_WORDS: u64 = 2;

/// Whether a `Closure` of this procedural value needs a new capsule.
pub(crate) fn binds(code: &Expr) -> bool {
    !matches!(code.kind, ExprKind::RoutineAddress(_))
}

impl Lowerer<'_, '_> {
    /// The closure of a routine. It borrows its capsule.
    pub fn closure(&mut self, code: &Expr) -> Value {
        let ExprKind::RoutineAddress(routine) = code.kind else { unreachable!("it binds nothing") };
        let plan = &self.usage.closures;
        match plan.link(routine) {
            Some(Link::Capsule(id)) => {
                let capsule = self.variables.capsule(&mut self.out, id);
                self.out.ir.offset(capsule, plan[id].entry_offset(routine) as i64)
            }
            _ => adapters::lone_closure(&mut self.out, routine),
        }
    }

    /// Makes a closure that holds a procedural value, after the word of its table.
    pub fn bind_closure(&mut self, code: &Expr, destination: Destination) {
        let (model, word) = (self.model, self.word);
        let is_method =
            model.procedure(code.ty).is_some_and(|it| it.context != ProcedureContext::None);
        let (address, context) = match is_method {
            true => self.unpair(code),
            false => (self.pointer(code), self.out.ir.null()),
        };
        let kept = escapes::counted_receiver(model, code);
        let (entry, size) = (HEADER_WORDS * word, (HEADER_WORDS + 3) * word);
        let finish =
            lifetimes::finalizer(&mut self.out, kept.map(|ty| (entry + 2 * word, ty)), None);
        let holder = Holder::binding(self.usage.root, code);
        let capsule = capsules::allocate(&mut self.out, holder, (size, word), finish);
        let table = adapters::bound_table(&mut self.out, code.ty, entry);
        for (value, index) in [table, address, context].into_iter().zip(0..) {
            let place = self.out.ir.offset(capsule, (entry + index * word) as i64);
            self.out.ir.store(place, value, word);
            if let (2, Some(ty)) = (index, kept) {
                lifetimes::manage(&mut self.out, crate::Lifetime::Retain, ty, place);
            }
        }
        let (ty, target) = (destination.ty(), self.resolve(destination));
        let (old, new) = (self.out.load(target, ty), self.out.ir.offset(capsule, entry as i64));
        self.out.store(target, new);
        lifetimes::release(&mut self.out, Counted::Interface, ty, old);
    }
}
