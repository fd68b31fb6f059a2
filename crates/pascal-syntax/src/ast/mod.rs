//! The syntax tree. It holds what was written, and no meaning: a cast is a call, and a named
//! type is an expression. An `Error` node has been reported already, and mutes the checker.

mod attributes;
mod declarations;
mod expressions;
mod modules;
mod routines;
mod statements;
mod types;

pub use attributes::*;
pub use declarations::*;
pub use expressions::*;
pub use modules::*;
pub use routines::*;
pub use statements::*;
pub use types::*;

use source::{Name, Span};

/// An identifier. A missing one has been reported, and has the name [`Name::EMPTY`].
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    /// In lower case, for lookup.
    pub name: Name,
    /// As written, without a leading `&`.
    pub spelling: Name,
    pub span: Span,
}

impl Ident {
    pub fn is_missing(self) -> bool {
        self.name == Name::EMPTY
    }
}
