//! Variables of every storage class, and labels.

use std::sync::OnceLock;

use source::{Name, Span};

use crate::{Expr, External, ParameterMode, Path, RoutineId, TypeId};

#[derive(Debug)]
pub struct Variable {
    /// A local's owner is its routine.
    pub path: Path,
    pub span: Span,
    pub ty: TypeId,
    pub storage: Storage,
    /// The first value of a static variable, for which [`Expr::is_static`] holds. Unset, it is zero.
    pub initial: OnceLock<Box<Expr>>,
    /// Further link names, from `public name`, `cvar` and `exports`.
    pub aliases: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Storage {
    Local,
    /// Whatever the mode, [`crate::ExprKind::Variable`] is the variable itself, not its address.
    /// Self is `Value`, or `Var` for [`crate::Receiver::Address`].
    Parameter(ParameterMode),
    Result,
    Static,
    /// A typed constant that the program may not assign to.
    ReadOnly,
    ThreadLocal,
    External(Box<External>),
    /// An AnsiString in the run-time table that translations update.
    ResourceString,
}

impl Variable {
    /// Whether it lives as long as the program, at an address that the linker knows.
    pub fn has_fixed_address(&self) -> bool {
        matches!(
            self.storage,
            Storage::Static | Storage::ReadOnly | Storage::External(_) | Storage::ResourceString
        )
    }
}

#[derive(Debug)]
pub struct Label {
    pub name: Name,
    pub span: Span,
    /// The routine that declares it; `None` for a unit's or a program's label.
    pub routine: Option<RoutineId>,
}
