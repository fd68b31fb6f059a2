//! Source positions, and descriptions of types and variables for a debugger.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Definition, Item, SlotId, Symbol};

/// A place in one of a function's files. Line 0 is no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u16,
    /// An index into [`FunctionDebug::files`].
    pub file: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionDebug {
    /// The name as the source spells it, after that of a method's type.
    pub name: Arc<str>,
    /// The first is the file in which the routine begins.
    pub files: Vec<Arc<str>>,
    pub line: u32,
    pub variables: Vec<(SlotId, DebugVariable)>,
    /// The [`Shape::Record`] whose fields the routine can name without [`RECEIVER`].
    pub owner: Option<Symbol>,
}

/// The first and the last line of a part of a routine, in its first file.
pub type Lines = RangeInclusive<u32>;

impl FunctionDebug {
    /// The parts that variables are confined to, each with the index of the one around it, which comes first.
    pub fn blocks(&self) -> Vec<(Lines, Option<usize>)> {
        let mut parts: Vec<Lines> =
            self.variables.iter().filter_map(|it| it.1.lines.clone()).collect();
        parts.sort_by_key(|it| (*it.start(), std::cmp::Reverse(*it.end())));
        parts.dedup();
        let around =
            |index: usize| parts[..index].iter().rposition(|it| it.contains(parts[index].end()));
        (0..parts.len()).map(|index| (parts[index].clone(), around(index))).collect()
    }
}

/// What debuggers call `Self`.
pub const RECEIVER: &str = "this";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugVariable {
    pub name: Arc<str>,
    pub ty: Symbol,
    pub line: u32,
    /// Where its name means it, if not in all of its routine.
    pub lines: Option<Lines>,
    /// The number of a parameter, counting from 1.
    pub parameter: Option<u32>,
    /// The storage holds the variable's address, as for a `var` parameter.
    pub indirect: bool,
    /// Of global variables with one name, a debugger takes this one last.
    pub is_library: bool,
}

/// The values are DWARF's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Boolean = 2,
    Float = 4,
    Signed = 5,
    Unsigned = 7,
    Character = 8,
}

/// Each type is an item, and is named by that item's symbol. Sizes and offsets are in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugType {
    /// Empty if the source gives none.
    pub name: Arc<str>,
    pub size: u64,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar(Encoding),
    Enumeration(Vec<(Arc<str>, i64)>),
    /// `None` is an untyped pointer.
    Pointer(Option<Symbol>),
    /// A pointer to a routine.
    Code,
    Array {
        element: Symbol,
        low: i64,
        count: u64,
    },
    /// A pointer to elements from 0.
    Sequence {
        element: Symbol,
        stride: u64,
        bound: Bound,
    },
    /// A pointer to characters, after a word that holds their number; nil if empty.
    Text(Symbol),
    /// A byte that holds the number of characters, and then those.
    ShortText {
        length: Symbol,
        character: Symbol,
    },
    /// Bits, of which the first stands for the member `low`.
    Set {
        element: Symbol,
        low: u64,
        high: u64,
    },
    /// An instance of a class has no name of its own: that is the name of the pointer to it.
    Record {
        parent: Option<Symbol>,
        fields: Vec<DebugField>,
        is_instance: bool,
    },
}

/// Where a [`Shape::Sequence`] keeps its highest index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// In the word before the elements. The pointer is nil if there are none.
    BeforeElements,
    /// The same, but the debugger is not told. gdb fails on a bound that it has to read inside an
    /// element of another array, and Lazarus's debugger knows where to look.
    Untold,
    /// In the word after the pointer.
    AfterPointer,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugField {
    pub name: Arc<str>,
    pub offset: u64,
    /// For a bit field: its first bit at that offset, and its width.
    pub bits: Option<(u32, u32)>,
    pub ty: Symbol,
}

/// Lazarus's debugger reads types as fpc writes them only if the producer's name holds fpc's.
pub const PRODUCER: &str = "wager, for Free Pascal 3.2.2 code";

/// The two ways in which fpc writes DWARF. The values are the versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dialect {
    /// A string is a pointer to characters, which gdb can print.
    #[default]
    Dwarf2 = 2,
    /// A string is an array with a length, which only Lazarus's debugger can print.
    Dwarf3 = 3,
}

impl DebugType {
    /// The types that this one is made of.
    pub fn parts(&self) -> Vec<&Symbol> {
        match &self.shape {
            Shape::Scalar(_) | Shape::Enumeration(_) | Shape::Code => Vec::new(),
            Shape::Pointer(target) => target.iter().collect(),
            Shape::Array { element, .. }
            | Shape::Sequence { element, .. }
            | Shape::Text(element)
            | Shape::Set { element, .. } => vec![element],
            Shape::ShortText { length, character } => vec![length, character],
            Shape::Record { parent, fields, .. } => {
                parent.iter().chain(fields.iter().map(|field| &field.ty)).collect()
            }
        }
    }

    /// The name by which a program declares variables of the type.
    pub fn declared_name(&self) -> Option<&str> {
        let is_instance = matches!(self.shape, Shape::Record { is_instance: true, .. });
        Some(&*self.name).filter(|name| !name.is_empty() && !is_instance)
    }
}

impl Item {
    /// The types that the item's debug information names.
    pub fn debug_types(&self) -> Vec<&Symbol> {
        match &self.definition {
            Definition::Function(function) => {
                let variables = function.debug.iter().flat_map(|debug| &debug.variables);
                variables.map(|(_, variable)| &variable.ty).collect()
            }
            Definition::Data(data) => data.debug.iter().map(|variable| &variable.ty).collect(),
            Definition::DebugType(ty) => ty.parts(),
            Definition::WeakImport => Vec::new(),
        }
    }
}
