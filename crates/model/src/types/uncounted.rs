//! The variables that `[Weak]` and `[Unsafe]` make: they refer to a COM interface, and do not
//! count. Each has a type of its own, which no expression that the program writes ever has.

use crate::{Accessor, Derived, Model, Selector, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uncounted {
    /// It holds a counted cell of System's, which is emptied when the instance is destroyed.
    Weak,
    /// It holds the interface as a plain pointer.
    Unsafe,
}

impl Model {
    /// The kind of such a variable's type, and the interface that it stands for.
    pub fn uncounted(&self, ty: TypeId) -> Option<(Uncounted, TypeId)> {
        match self[ty].derived {
            Some(Derived::Uncounted(kind, interface)) => Some((kind, interface)),
            _ => None,
        }
    }

    /// Whether a property reaches such a variable directly, which type data cannot express.
    pub fn is_uncounted_accessor(&self, accessor: &Accessor) -> bool {
        let ty = match accessor {
            Accessor::Field(_, path) | Accessor::Variable(_, path)
                if let Some(&Selector::Field(field)) = path.last() =>
            {
                self[field].ty
            }
            Accessor::Field(field, _) => self[*field].ty,
            Accessor::Variable(variable, _) => self[*variable].ty,
            Accessor::Routine(_) => return false,
        };
        self.uncounted(ty).is_some()
    }
}
