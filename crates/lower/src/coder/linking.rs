//! How code refers to other items: System's helpers, other routines, and tables.

use ir::Value;
use model::{Helper, RoutineId, SystemType, TypeId};
use smallvec::SmallVec;

use crate::abi::{Abi, Return};
use crate::coder::Coder;
use crate::{Demand, Table};

impl Coder<'_, '_> {
    /// Calls a routine of System that does not return.
    pub fn fail_if(&mut self, condition: Value, failure: Helper) {
        self.call_failure_if(condition, |out| out.helper(failure, &[]));
    }

    pub fn call_failure_if(&mut self, condition: Value, fail: impl FnOnce(&mut Self)) {
        let (failed, passed) = (self.ir.new_block(), self.ir.new_block());
        self.ir.branch_unlikely(condition, failed, passed);
        self.ir.switch_to(failed);
        fail(self);
        self.ir.unreachable();
        self.ir.switch_to(passed);
    }

    /// What the runtime needs to know to manage a value of the type.
    pub fn layout_info(&mut self, ty: TypeId) -> Value {
        self.table(Table::InitInfo(ty))
    }

    /// Calls a routine of System with its IR arguments.
    pub fn helper(&mut self, helper: Helper, arguments: &[Value]) {
        if let Some(routine) = self.emitter.helper_routine(helper) {
            self.call_plain(routine, arguments);
        }
    }

    /// The same for a function.
    pub fn ask(&mut self, helper: Helper, arguments: &[Value]) -> Value {
        let routine = self.emitter.helper_routine(helper);
        let result = routine.and_then(|routine| self.call_plain(routine, arguments));
        result.unwrap_or_else(|| self.ir.null())
    }

    /// Calls a routine whose IR arguments are all scalars, and gives its scalar result.
    pub fn call_plain(&mut self, routine: RoutineId, arguments: &[Value]) -> Option<Value> {
        let Abi { signature, result, .. } = Abi::of_routine(self.model, routine);
        let (given, taken) = (arguments.len(), signature.parameters.len());
        assert!(
            given == taken,
            "`{}` takes {taken} arguments, not {given}",
            self.model.routine_name(routine)
        );
        let fitted = arguments.iter().zip(&signature.parameters);
        let fitted: SmallVec<[Value; 6]> =
            fitted.map(|(value, parameter)| self.fit(*value, parameter.ty, false)).collect();
        let code = self.routine_code(routine);
        let results = self.ir.call(code, signature, &fitted);
        let ty = self.scalar_type(self.model[routine].signature.result);
        matches!(result, Return::Scalar).then(|| self.fit_result(results[0], ty, false))
    }

    pub fn routine_code(&mut self, routine: RoutineId) -> Value {
        let symbol = self.emitter.routine(routine);
        self.ir.symbol(symbol)
    }

    /// A slot for one of System's records.
    pub fn system_slot(&mut self, record: SystemType) -> Value {
        let ty = self.emitter.system_type(record);
        self.ir.slot(self.model.size_of(ty), self.model.align_of(ty))
    }

    pub fn table(&mut self, table: Table) -> Value {
        let symbol = self.emitter.demand(Demand::Table(table));
        self.ir.symbol(symbol)
    }
}
