//! Links x86-64 code into a Linux program, within the process.
//!
//! Its inputs are values that outlast a link, and their names are numbers. So linking again after an
//! edit reads no file and compares no text.
//!
//! It makes only the usual kind of program: one at a fixed address, from the compiler's own code and
//! shared libraries. Wherever it meets anything else, or a fault, it gives `None`. The system's
//! linker then takes over, with the object that [`relocatable`] writes, and explains the fault.

mod contents;
mod dynamic;
mod executable;
mod layout;
mod libraries;
mod needs;
mod objects;
mod parts;
mod reading;
mod relocatable;
mod selection;
mod stubs;
mod symbol_table;
mod symbols;

pub use executable::{Inputs, executable};
pub use libraries::SharedLibrary;
pub use objects::{Atom, Binding, Definition, Object, Reference, Relocation, Section, Target};
pub use relocatable::relocatable;
pub use symbols::{SymbolId, Symbols};
