//! Source positions, and descriptions of types and variables for a debugger.

use std::sync::Arc;

use crate::{SlotId, Symbol};

/// A place in one of a function's files. Line 0 is no place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u16,
    /// An index into [`FunctionDebug::files`].
    pub file: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionDebug {
    /// The name as the source spells it.
    pub name: Arc<str>,
    /// The first is the file that holds the heading.
    pub files: Vec<Arc<str>>,
    pub line: u32,
    pub variables: Vec<(SlotId, DebugVariable)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugVariable {
    pub name: Arc<str>,
    pub ty: DebugType,
    pub line: u32,
    /// The number of a parameter, counting from 1.
    pub parameter: Option<u32>,
    /// The storage holds the variable's address, as for a `var` parameter.
    pub indirect: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Signed,
    Unsigned,
    Boolean,
    Character,
    Float,
}

/// Sizes and offsets are in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DebugType {
    Scalar {
        name: Arc<str>,
        size: u64,
        encoding: Encoding,
    },
    Enumeration {
        name: Arc<str>,
        size: u64,
        members: Arc<[(Arc<str>, i64)]>,
    },
    /// `None` is an untyped pointer.
    Pointer(Option<Arc<DebugType>>),
    Array {
        element: Arc<DebugType>,
        low: i64,
        count: u64,
        size: u64,
    },
    /// A pointer to elements from 0, after a word that holds the highest index; nil if empty.
    DynamicArray(Arc<DebugType>),
    /// A pointer to elements from 0, then a word that holds the highest index.
    Slice(Arc<DebugType>),
    /// Bits, of which the first stands for the member `low`.
    Set {
        element: Arc<DebugType>,
        low: u64,
        high: u64,
        size: u64,
    },
    Record {
        name: Arc<str>,
        size: u64,
        fields: Arc<[DebugField]>,
    },
    /// The type that an item defines. This is how a type refers to itself.
    Named(Symbol),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugField {
    pub name: Arc<str>,
    pub offset: u64,
    /// For a bit field: its first bit at that offset, and its width.
    pub bits: Option<(u32, u32)>,
    pub ty: DebugType,
}

impl DebugType {
    /// Adds the symbols of the named types that this one mentions.
    pub fn collect_names<'a>(&'a self, names: &mut Vec<&'a Symbol>) {
        match self {
            DebugType::Named(symbol) => names.push(symbol),
            DebugType::Pointer(Some(inner))
            | DebugType::DynamicArray(inner)
            | DebugType::Slice(inner)
            | DebugType::Set { element: inner, .. }
            | DebugType::Array { element: inner, .. } => {
                inner.collect_names(names);
            }
            DebugType::Record { fields, .. } => {
                fields.iter().for_each(|field| field.ty.collect_names(names));
            }
            DebugType::Scalar { .. } | DebugType::Enumeration { .. } | DebugType::Pointer(None) => {
            }
        }
    }
}
