//! The Pascal scanner, directives, parser and syntax tree. This crate knows no types and does
//! no I/O: a [`Parser`] pushes what it reads to a [`Host`], and asks it for the rest.

pub mod ast;
mod host;
mod mode;
mod parser;
mod settings;
mod switches;

pub use host::{Answer, Host, IncludeRequest, OpenScope, Question};
pub use mode::{Mode, ModeSwitches};
pub use parser::Parser;
pub use settings::{AsmMode, CodePage, ModuleSettings, Options, SourcePath};
pub use switches::{CallingConvention, RecordPacking, Switch, Switches};
