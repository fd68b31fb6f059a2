//! The frame of a program, library or unit.

use source::Span;

use super::{Hints, Ident};

#[derive(Clone, Debug)]
pub struct ModuleHeader {
    pub kind: ModuleKind,
    /// Absent in a program without a header.
    pub name: Option<UnitName>,
    /// The names in `program P(Input, Output)`.
    pub parameters: Vec<Ident>,
    pub hints: Hints,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ModuleKind {
    Program,
    Library,
    Unit,
}

/// `Generics.Collections`
#[derive(Clone, Debug)]
pub struct UnitName {
    /// All parts as one name, with dots between them.
    pub whole: Ident,
    pub parts: Vec<Ident>,
}

#[derive(Clone, Debug)]
pub struct UsedUnit {
    pub name: UnitName,
    /// The path in `Name in 'path'`.
    pub path: Option<String>,
    pub switches: crate::Switches,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Section {
    Interface,
    /// Also the whole of a program or library.
    Implementation,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BlockKind {
    /// A unit's `initialization` or `begin`.
    Initialization,
    Finalization,
    /// The `begin` of a program or library.
    Main,
}
