//! Turns Pascal syntax trees into typed trees: names, types, overloads and generics.
//!
//! Declarations are checked as they are parsed. Bodies are checked later, on any thread, each in
//! the environment that it was written in.

mod assembler;
mod bodies;
mod checker;
mod context;
mod declarations;
mod environment;
mod expressions;
mod findings;
mod generics;
mod intrinsics;
mod lookup;
mod memory;
mod modules;
mod operand;
mod restrictions;
mod statements;
mod trash;
mod warnings;

pub use checker::Checker;
pub use memory::Memory;
pub use modules::*;
