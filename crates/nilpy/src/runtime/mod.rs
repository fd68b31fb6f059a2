//! The Pascal that compiled Python rests on: the unit `NilPython`, System, and perhaps SysUtils.

mod names;

use model::{Model, RoutineId, Symbol, TypeId, UnitId};

use crate::runtime::names::Home;

pub use names::{Native, NativeType, RootMethod};

#[cfg(test)]
mod tests;

/// The library's declarations, looked up once.
#[derive(Default)]
pub struct Runtime {
    unit: Option<UnitId>,
    routines: Vec<Option<RoutineId>>,
    types: Vec<Option<TypeId>>,
    exception: Option<TypeId>,
}

impl Runtime {
    pub fn new(model: &Model, unit: Option<UnitId>, sysutils: Option<UnitId>) -> Runtime {
        let routines =
            Native::HEADINGS.iter().map(|heading| routine_in(model, unit?, heading.name));
        let types = NativeType::ALL.iter().map(|&(home, name)| match home {
            Home::System => model.system_type(name),
            Home::NilPython => type_in(model, unit?, name),
        });
        let exception = sysutils.and_then(|unit| type_in(model, unit, "Exception"));
        Runtime { unit, routines: routines.collect(), types: types.collect(), exception }
    }

    /// The unit `NilPython`.
    pub fn unit(&self) -> Option<UnitId> {
        self.unit
    }

    pub fn routine(&self, native: Native) -> Option<RoutineId> {
        *self.routines.get(native as usize)?
    }

    pub fn ty(&self, ty: NativeType) -> Option<TypeId> {
        *self.types.get(ty as usize)?
    }

    /// SysUtils.Exception, which only a program with Pascal code has.
    pub fn exception(&self) -> Option<TypeId> {
        self.exception
    }
}

fn symbol_in(model: &Model, unit: UnitId, name: &str) -> Option<Symbol> {
    model[unit].scope.first(model.names.intern_folded(name)).map(|entry| entry.symbol)
}

fn routine_in(model: &Model, unit: UnitId, name: &str) -> Option<RoutineId> {
    match symbol_in(model, unit, name)? {
        Symbol::Routine(routine) => Some(routine),
        _ => None,
    }
}

fn type_in(model: &Model, unit: UnitId, name: &str) -> Option<TypeId> {
    match symbol_in(model, unit, name)? {
        Symbol::Type(ty) => Some(ty),
        _ => None,
    }
}
