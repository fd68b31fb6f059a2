//! Turns Pascal syntax trees into typed trees: names, types, overloads and generics.
//!
//! Declarations are checked as they are parsed. Bodies are checked later, on any thread, each in
//! the environment that it was written in.
//!
//! A `Context` walks the syntax and builds the tree. What it only asks has types of its own, which
//! see no more than they need:
//!
//! | Type | It answers | It sees |
//! |---|---|---|
//! | `Dialect` | which types are alike, and how text is encoded | the mode and the switches |
//! | `Lookup` | what a name means, and who may see it | the environment |
//! | `Fitter` | what converts to what, and which overload wins | those two |
//! | `Reporter` | which messages are shown | the `Pass` |
//! | `Recorder` | nothing; it takes notes for an editor | the text |
//!
//! The library is held to the same Pascal as the user's code, but gets no warnings.

mod assembler;
mod bodies;
mod checker;
mod closures;
mod context;
mod declarations;
mod dialect;
pub mod editor;
mod environment;
mod expressions;
mod findings;
mod fitting;
mod generics;
mod intrinsics;
mod lookup;
mod memory;
mod modules;
mod operand;
mod reporting;
mod restrictions;
mod statements;
mod supplements;
mod trash;
mod warnings;

pub use checker::{Checker, Tables};
pub use memory::Memory;
pub use modules::*;
