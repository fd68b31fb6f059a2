//! Modules, classes and functions: everything that has a name outside a function's body.

mod classes;
mod dataclasses;
mod enums;
mod functions;
mod generics;
mod imports;
mod initializers;
mod members;
mod modules;
mod overriding;
mod program;
mod unassigned;

pub use classes::{Class, ClassId, Template, TemplateId};
pub use functions::{Def, DefId, DefKind, Function, FunctionId, Trait};
pub use members::Member;
pub use modules::{Global, Module};
pub use program::Program;

/// Lets the checker be indexed by the indices of its tables.
macro_rules! indexed {
    ($($id:ident => $table:ident: $entry:ident;)*) => {$(
        impl<'a> std::ops::Index<$id> for crate::checker::Checker<'a> {
            type Output = $entry<'a>;

            fn index(&self, id: $id) -> &$entry<'a> {
                &self.$table[id.0]
            }
        }

        impl<'a> std::ops::IndexMut<$id> for crate::checker::Checker<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $entry<'a> {
                &mut self.$table[id.0]
            }
        }
    )*};
}

indexed! {
    TemplateId => templates: Template;
    ClassId => classes: Class;
    DefId => defs: Def;
    FunctionId => functions: Function;
}
