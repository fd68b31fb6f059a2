//! The pieces of a program that are generated only when something names them.

use ir::Symbol;
use model::{LayerId, Model, Owner, RoutineId, TypeId, VarId};

use crate::Table;
use crate::debug::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Demand {
    /// A routine that is not nested, with those nested in it.
    Routine(RoutineId),
    /// A variable that lives as long as the program or a thread.
    Variable(VarId),
    /// A VMT, type information, or other data about a type.
    Table(Table),
    /// A routine that is specialised for one managed type.
    Lifetime(Lifetime, TypeId),
    /// All of `Class.Create(..)`, as one routine.
    Factory(Factory),
    /// How a debugger shows a type.
    DebugType(TypeId, View),
}

/// It takes the constructor's arguments, with the class in place of Self.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Factory {
    pub(crate) constructor: RoutineId,
    pub(crate) class: TypeId,
}

/// What can be done to a variable of a managed type. Each routine takes the variable's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lifetime {
    /// Makes it empty, whatever it held.
    Initialize,
    /// Releases what it holds, and leaves it empty.
    Finalize,
    /// Follows a copy of its bytes.
    Retain,
    /// Assigns to it from the address that is the second argument.
    Assign,
    /// Of a class: releases the fields of an instance, the inherited ones too.
    FinalizeFields,
}

impl Demand {
    /// The layers of what it names. Those need all that lowering it reads, other than a body.
    pub fn layers(self, model: &Model) -> [LayerId; 2] {
        match self {
            Demand::Routine(routine) => [model.layer_of(routine); 2],
            Demand::Variable(variable) => [model.layer_of(variable); 2],
            Demand::Table(table) => [model.layer_of(table.ty()); 2],
            Demand::Lifetime(_, ty) | Demand::DebugType(ty, _) => [model.layer_of(ty); 2],
            Demand::Factory(it) => [model.layer_of(it.constructor), model.layer_of(it.class)],
        }
    }

    /// Whether it comes from the library alone. An instance of a generic counts as the program's.
    pub fn is_library(self, model: &Model) -> bool {
        let path = match self {
            Demand::Routine(routine) => &model[routine].path,
            Demand::Variable(variable) => &model[variable].path,
            Demand::Table(table) => &model[table.ty()].path,
            Demand::Lifetime(_, ty) | Demand::DebugType(ty, _) => &model[ty].path,
            Demand::Factory(factory) => &model[factory.class].path,
        };
        let mut outwards = std::iter::successors(Some(path), |path| match path.owner {
            Owner::Unit(_) => None,
            Owner::Type(ty) => Some(&model[ty].path),
            Owner::Routine(routine) => Some(&model[routine].path),
        });
        model[path.unit].is_library && outwards.all(|path| path.arguments.is_empty())
    }

    pub(crate) fn symbol(self, model: &Model) -> Symbol {
        match self {
            Demand::Routine(routine) => model.routine_symbol(routine).into(),
            Demand::Variable(variable) => model.variable_symbol(variable).into(),
            Demand::DebugType(ty, view) => (model.type_symbol(ty) + view.suffix()).into(),
            Demand::Factory(Factory { constructor, class }) => {
                let class = model.type_symbol(class);
                format!("{}$new${class}", model.routine_symbol(constructor)).into()
            }
            Demand::Table(table) => table.symbol(model),
            Demand::Lifetime(step, ty) => format!("{}${step:?}", model.type_symbol(ty)).into(),
        }
    }
}
