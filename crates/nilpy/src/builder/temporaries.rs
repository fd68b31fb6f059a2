//! Variables without a name in the source, and the release of those that hold references.

use model::{Expr, ExprKind, StmtKind, Storage, TypeId, VarId};

use super::blocks::Mark;
use crate::builder::Builder;
use crate::types::{Ty, Value};

impl Builder<'_> {
    pub fn place_of(&self, variable: VarId) -> Expr {
        Expr::new(ExprKind::Variable(variable), self.model[variable].ty, self.at)
    }

    /// A variable of the routine at `depth`. A generator's lie in its closure.
    pub(super) fn storage(&mut self, depth: usize, name: &str, ty: TypeId) -> Expr {
        let (model, frame) = (self.model, &mut self.frames[depth]);
        if let Some(closure) = frame.closure.as_mut().filter(|_| frame.generator.is_some()) {
            return closure.keep(model, name, ty);
        }
        let variable = model.add_local(frame.body.routine, name, ty, Storage::Local);
        frame.body.locals.push(variable);
        Expr::new(ExprKind::Variable(variable), ty, self.at)
    }

    /// A variable that lies in the stack frame, even in a generator.
    pub fn scratch(&mut self, ty: TypeId) -> Expr {
        let variable = self.model.add_local(self.frame().body.routine, "", ty, Storage::Local);
        self.frame_mut().temporaries.push(variable);
        Expr::new(ExprKind::Variable(variable), ty, self.at)
    }

    pub fn temporary(&mut self, ty: Ty) -> Value {
        let stored = self.layout.stored(ty);
        let place = match self.frame().is_suspending {
            true => self.storage(self.depth(), "temporary", stored),
            false => self.scratch(stored),
        };
        if self.model.is_managed(stored) {
            self.release_later(place.clone());
        }
        Value::new(place, ty)
    }

    /// A variable that outlasts the loop's body.
    pub fn accumulator(&mut self, ty: Ty) -> Value {
        let stored = self.layout.stored(ty);
        Value::new(self.scratch(stored), ty)
    }

    /// The managed temporaries that an exception may have left unreleased.
    pub fn temporaries_since(&self, mark: Mark) -> Vec<Expr> {
        let made = self.frame().temporaries[mark.temporaries..].iter();
        made.map(|&it| self.place_of(it)).filter(|place| self.model.is_managed(place.ty)).collect()
    }

    /// The variable in which a handler gets its exception.
    pub fn handler_variable(&mut self, class: TypeId) -> VarId {
        let variable = self.model.add_local(self.frame().routine(), "", class, Storage::Local);
        self.frame_mut().body.locals.push(variable);
        variable
    }

    /// Has a managed variable released when the present statement ends.
    pub fn release_later(&mut self, place: Expr) {
        self.frame_mut().held.push(place);
    }

    /// Evaluates a value, and releases the other temporaries that were made since `mark`.
    pub fn outliving(&mut self, mark: Mark, value: Value) -> Value {
        let used = self.frame_mut().held.split_off(mark.held);
        let value = match value.ty {
            _ if value.is_constant() && used.is_empty() => return value,
            Ty::None | Ty::Unknown => {
                let nothing = self.zero(value.ty);
                self.discard(value);
                nothing
            }
            _ => self.copy(value),
        };
        used.into_iter().for_each(|place| self.emit(StmtKind::Finalize(place)));
        value
    }

    pub fn release_since(&mut self, mark: Mark) {
        let held = self.frame_mut().held.split_off(mark.held);
        if self.frame().flow.is_reachable {
            self.move_from(&held);
            held.into_iter().for_each(|place| self.emit(StmtKind::Finalize(place)));
        }
    }
}
