//! What checking has found out so far. A table's entries may be read freely, and change only
//! through its methods.

mod bodies;
mod classes;
mod dataclasses;
mod functions;
mod inference;
mod initializers;
mod modules;
mod places;
mod program;
mod shapes;

pub use bodies::Bodies;
pub use classes::{Clash, Classes, Member, Progress};
pub use dataclasses::{DataField, Dataclass, ORDERINGS, derived_orderings};
pub use functions::{
    Def, DefId, DefKind, Defs, Function, FunctionId, Functions, Trait, head, takes_any,
};
pub use inference::{Inference, Site, Slot};
pub use initializers::may_lack;
pub use modules::{Global, Module, Modules, add_procedure};
pub use places::Places;
pub use program::Program;
pub use shapes::{Shape, Shapes};
