//! The Pascal that compiled Python rests on: the unit `NilPython`, System, and perhaps SysUtils.

mod names;
#[cfg(test)]
mod tests;

use model::{Model, RoutineId, Symbol, TypeId, UnitId};

pub use names::{Native, NativeType, RootMethod};

/// The library's declarations, looked up once.
#[derive(Clone, Default)]
pub struct Runtime {
    unit: Option<UnitId>,
    routines: Vec<RoutineId>,
    types: Vec<Option<TypeId>>,
    exception: Option<TypeId>,
}

impl Runtime {
    /// An error is a routine that `unit`, which is to be `NilPython`, lacks.
    pub fn new(model: &Model, unit: UnitId) -> Result<Runtime, &'static str> {
        let routines =
            Native::HEADINGS.iter().map(|it| routine_in(model, unit, it.name).ok_or(it.name));
        let types = NativeType::ALL.iter().map(|name| type_in(model, unit, name));
        let routines = routines.collect::<Result<_, _>>()?;
        Ok(Runtime { unit: Some(unit), routines, types: types.collect(), exception: None })
    }

    pub fn add_sysutils(&mut self, model: &Model, unit: UnitId) {
        self.exception = type_in(model, unit, "Exception");
    }

    /// The unit `NilPython`.
    pub fn unit(&self) -> Option<UnitId> {
        self.unit
    }

    pub fn routine(&self, native: Native) -> RoutineId {
        self.routines[native as usize]
    }

    pub fn ty(&self, ty: NativeType) -> Option<TypeId> {
        self.types[ty as usize]
    }

    /// SysUtils.Exception, from which Python's exceptions descend in a program with Pascal code.
    pub fn exception(&self) -> Option<TypeId> {
        self.exception
    }
}

/// Special methods, and the Pascal method that each one is.
const PASCAL_NAMES: [(&str, RootMethod); 5] = [
    ("__init__", RootMethod::Create),
    ("__del__", RootMethod::Destroy),
    ("__eq__", RootMethod::Equals),
    ("__hash__", RootMethod::GetHashCode),
    ("__str__", RootMethod::ToString),
];

/// The name under which Pascal code sees a method.
pub fn pascal_name(name: &str) -> &str {
    PASCAL_NAMES
        .iter()
        .find(|(special, _)| *special == name)
        .map_or(name, |(_, method)| method.name())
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
