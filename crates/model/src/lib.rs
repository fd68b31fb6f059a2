//! What a program means, in no language's syntax: types, symbols, constants, layout and the
//! typed tree. Front ends fill a [`Model`]; lowering reads it.
//!
//! Every table is filled through `&self`, so units and bodies are checked on all cores. An index
//! depends on thread timing and on earlier compilations, and must never reach a symbol name or an
//! output order.

mod assembler;
mod attributes;
mod builtin;
mod closure;
mod constant;
mod counted;
mod describe;
mod frontend;
mod layers;
mod layout;
mod path;
mod reach;
mod references;
mod routine;
mod scope;
mod structure;
mod system;
mod table;
mod tables;
mod tracing;
mod tree;
mod types;
mod variable;
mod vmt;
mod walk;

pub use assembler::*;
pub use attributes::*;
pub use closure::*;
pub use constant::*;
pub use frontend::*;
pub use layers::*;
pub use layout::*;
pub use path::*;
pub use reach::*;
pub use routine::*;
pub use scope::*;
pub use structure::*;
pub use system::*;
pub use table::*;
pub use tables::*;
pub use tracing::Tracing;
pub use tree::*;
pub use types::*;
pub use variable::*;
pub use vmt::*;
pub use walk::*;
