//! Reading, assigning and deleting names, whose types are inferred from all their assignments.

use model::StmtKind;

use crate::builder::{Effect, Variable};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::rewriting::written;
use crate::tables::{Global, Slot};
use crate::types::{Provenance, Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn variable(&mut self, name: &'a str) -> Checked<Variable<'a>> {
        self.variable_at(self.code.depth(), name)
    }

    fn variable_at(&mut self, depth: usize, name: &'a str) -> Checked<Variable<'a>> {
        let frame = &self.code.frames()[depth];
        if let Some(found) = frame.variable(name) {
            return Ok(found.clone());
        }
        if frame.scan.is_local(name) || depth == 0 {
            let slot = Slot::Local(frame.key, name);
            let ty = self.declarer().known_type(slot);
            return Ok(self.declare_local(depth, name, ty));
        }
        let outer = self.variable_at(depth - 1, name)?;
        if outer.is_own && !self.code.frames()[depth - 1].flow.bound.contains(name) {
            self.inference.require_flag(outer.slot);
        }
        Ok(self.code.capture_variable(depth, name, outer))
    }

    fn local_slot(&self, depth: usize, name: &'a str) -> Option<Slot<'a>> {
        (!self.context.in_library()).then_some(Slot::Local(self.code.frames()[depth].key, name))
    }

    fn declare_local(&mut self, depth: usize, name: &'a str, ty: Ty) -> Variable<'a> {
        let slot = self.local_slot(depth, name);
        let has_flag = slot.is_some_and(|slot| self.inference.is_flagged(slot));
        self.code.add_local(depth, name, ty, slot, has_flag)
    }

    pub(super) fn bind_parameter(
        &mut self,
        name: &'a str,
        value: Value,
        slot: Option<Slot<'a>>,
    ) -> Checked<()> {
        if let Some(slot) = slot {
            self.declarer().widen_slot(slot, value.ty);
        }
        if !self.code.frame().scan.is_reassigned(name) {
            self.code.bind_fixed(name, value, slot);
            return Ok(());
        }
        let start = self.inference.reads().len();
        slot.into_iter().for_each(|slot| self.inference.note_read(slot));
        self.assign_name(name, value.from(Provenance::Reads(start, start + 1)))
    }

    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.code.open_scope();
        let (statements, result) = self.block(check);
        self.code.close_scope(statements);
        result
    }

    pub fn read_variable(&mut self, name: &'a str) -> Checked<Value> {
        let variable = self.variable(name)?;
        variable.slot.into_iter().for_each(|slot| self.inference.note_read(slot));
        if !self.code.frame().flow.bound.contains(name) {
            if variable.is_own {
                self.inference.require_flag(variable.slot);
            }
            if let Some(flag) = variable.flag {
                let failure = if variable.is_own { "_unbound" } else { "_unbound_outside" };
                let failure = self.call_library(failure, vec![self.code.text(written(name))])?;
                self.when(self.code.not(flag.value.expr), |this| this.code.discard(failure));
            }
        }
        // A silent pass goes on at once with what it has just learnt.
        let latest = variable.slot.and_then(|it| self.inference.slot_type(it));
        let latest = latest.filter(|&it| it != variable.value.ty && self.inference.is_running());
        let mut value = latest.map_or(variable.value, |ty| self.code.accumulator(ty));
        value.expr.span = self.code.at();
        Ok(value)
    }

    pub fn variable_slot(&mut self, name: &'a str) -> Option<Slot<'a>> {
        if self.names().is_variable(name) {
            let declared = self.code.frame().variable(name).map(|it| it.slot);
            return declared
                .or_else(|| self.code.owner_of(name).map(|depth| self.local_slot(depth, name)))?;
        }
        match self.names().global(name)? {
            Global::Variable(module, name) => Some(Slot::Global(module, name)),
            _ => None,
        }
    }

    /// The type that a name has so far, which guides the checking of its next value.
    pub fn declared_type(&mut self, name: &'a str) -> Option<Ty> {
        let inferred = self.variable_slot(name).and_then(|slot| self.inference.slot_type(slot));
        inferred.or_else(|| self.code.frame().variable(name).map(|it| it.value.ty))
    }

    pub fn annotate_name(&mut self, name: &'a str, ty: Ty) -> Checked<()> {
        let depth = self.code.depth();
        if self.code.frame().is_module {
            let slot = Slot::Global(self.context.module, name);
            return self.declarer().hint_slot(slot, ty);
        }
        if let Some(slot) = self.local_slot(depth, name) {
            return self.declarer().hint_slot(slot, ty);
        }
        if !self.code.frame().has_own_variable(name) {
            self.declare_local(depth, name, ty);
        }
        Ok(())
    }

    pub fn assign_name(&mut self, name: &'a str, value: Value) -> Checked<()> {
        let given = value.ty;
        // In the library, `_` takes what is not wanted, of whatever type.
        if name == "_"
            && self.context.in_library()
            && self.declared_type(name).is_some_and(|ty| !self.fits(given, ty))
        {
            self.code.discard(value);
            return Ok(());
        }
        // A call may have put None in a field since it was tested, and a local can take that.
        let may_be_none = value.wide.as_ref().filter(|wide| {
            matches!(wide.ty, Ty::Optional(_)) && self.code.effect(&wide.expr) != Effect::Stable
        });
        let held = may_be_none.filter(|_| !self.context.in_library()).map_or(given, |wide| wide.ty);
        let place = match self.names().is_variable(name) {
            true => self.assignable_variable(name, held)?,
            false => self.assignable_global(name, &value)?,
        };
        let value = match place.slot {
            Some(slot) => {
                self.fit(slot, value, place.value.ty).map(|it| self.as_shared(slot, it))?
            }
            None => self.fit_as(name, value, place.value.ty)?,
        };
        self.code.assign(&place.value, value);
        self.release_other_webs(name, &place.value)?;
        self.code.set_flag(&place, true);
        if !self.names().is_variable(name)
            && let Some(global) = self.variable_slot(name)
        {
            self.mark_global(global, true);
        }
        self.code.frame_mut().flow.bound.insert(name);
        let declared = place.slot.and_then(|it| self.inference.slot_type(it));
        self.note_assignment(name.to_owned(), declared.unwrap_or(place.value.ty), given);
        Ok(())
    }

    /// The value that the name had goes, whichever web it was in.
    fn release_other_webs(&mut self, name: &'a str, place: &Value) -> Checked<()> {
        let names = self.code.frame().scan.assigned.keys().copied();
        let mut others: Vec<_> =
            names.filter(|&it| it != name && written(it) == written(name)).collect();
        others.sort_unstable();
        for other in others {
            let (slot, is_local) = (self.variable_slot(other), self.names().is_variable(other));
            let Some(ty) = slot.and_then(|it| self.inference.slot_type(it)) else { continue };
            if !self.code.layout.is_managed(ty) || ty == Ty::Str {
                continue;
            }
            let other = match slot {
                Some(slot) if !is_local => self.static_variable(slot, ty),
                _ => match self.variable(other)? {
                    it if it.is_own && it.value.expr.ty != place.expr.ty => it.value,
                    _ => continue,
                },
            };
            self.code.emit(StmtKind::Finalize(other.expr));
        }
        Ok(())
    }

    fn assignable_variable(&mut self, name: &'a str, given: Ty) -> Checked<Variable<'a>> {
        let depth = self.code.depth();
        let is_known = self.code.frame().variable(name).is_some();
        if !is_known && self.code.frame().scan.is_local(name) {
            let ty = self
                .local_slot(depth, name)
                .map_or(given, |slot| self.declarer().widen_slot(slot, given));
            return Ok(self.declare_local(depth, name, ty));
        }
        self.variable(name)
    }

    fn assignable_global(&mut self, name: &'a str, value: &Value) -> Checked<Variable<'a>> {
        let Some(Global::Variable(module, name)) = self.names().global(name) else {
            return self.error(format!("`{name}` is not a variable that can be assigned here"));
        };
        let slot = Slot::Global(module, name);
        let ty = self.declarer().widen_slot(slot, value.ty);
        let is_sole = self.modules[module].sole_values.contains_key(name);
        if is_sole && ty == value.ty && value.is_constant() {
            self.places.set_constant(slot, value.clone());
        } else {
            self.places.forget_constant(slot);
        }
        Ok(Variable::with_slot(self.static_variable(slot, ty), Some(slot)))
    }

    pub fn delete_name(&mut self, name: &'a str) -> Checked<()> {
        if !self.names().is_variable(name) {
            return match self.variable_slot(name) {
                Some(slot) => self.delete_global(slot),
                None => self.declarer().undefined(name),
            };
        }
        let variable = self.variable(name)?;
        if variable.is_in_cell() {
            self.inference.require_flag(variable.slot);
        }
        let empty = self.code.zero(variable.value.ty);
        self.code.assign(&variable.value, empty);
        self.code.set_flag(&variable, false);
        self.code.frame_mut().flow.bound.remove(name);
        self.note_assignment(name.to_owned(), Ty::None, Ty::None);
        Ok(())
    }
}
