//! Python computes with floating-point traps masked, and Pascal with its own settings. A program
//! that is all Python masks them once. In a mixed one, each Python routine that Pascal can call
//! masks them until it is left, and each call into Pascal unmasks them.

use crate::checker::Checker;
use crate::errors::Checked;
use crate::runtime::{Native, NativeType};
use crate::types::{Ty, Value};

impl Checker<'_> {
    fn is_guarded(&self) -> bool {
        self.program.is_mixed && !self.model.target.is_bare_metal() && !self.context.in_library()
    }

    fn switches_traps(&self) -> bool {
        self.program.is_mixed && self.model.target.cpu.is_x86() && !self.context.in_library()
    }

    /// Gives the routine a local whose initialisation masks, and whose finalisation restores.
    pub fn mask_float_traps(&mut self) {
        if let Some(guard) =
            self.code.runtime.ty(NativeType::TInPython).filter(|_| self.is_guarded())
        {
            self.code.scratch(guard);
        }
    }

    /// For a handler, which an exception may have reached straight from Pascal code.
    pub fn remask_float_traps(&mut self) {
        if self.switches_traps() {
            self.code.run_native(Native::MaskTraps);
        }
    }

    /// Makes a call, with Pascal's traps in force if it may reach Pascal code.
    pub fn crossing(
        &mut self,
        may_cross: bool,
        values: Vec<Value>,
        call: impl FnOnce(&mut Self, Vec<Value>) -> Checked<Value>,
    ) -> Checked<Value> {
        if !may_cross || !self.switches_traps() {
            return call(self, values);
        }
        let values = values
            .into_iter()
            .map(|it| if matches!(it.ty, Ty::Pascal(_)) { it } else { self.code.hold(it) })
            .collect();
        self.code.run_native(Native::UnmaskTraps);
        let result = call(self, values).map(|result| self.code.hold(result));
        self.code.run_native(Native::MaskTraps);
        result
    }
}
