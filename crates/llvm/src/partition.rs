//! A part of a program that is compiled on its own. Its code follows from this value alone, so its
//! hash can name it in a cache.

use ir::{Attributes, Definition, Frozen, Item, Signature, Symbol};

#[derive(Clone, Default, Hash)]
pub struct Partition<'a> {
    pub members: Vec<Member<'a>>,
    /// What is known of the symbols that members name and no member defines. Any may be left out,
    /// but for weak ones.
    pub declarations: Vec<(&'a Symbol, Declaration<'a>)>,
}

#[derive(Clone, Copy, Hash)]
pub struct Member<'a> {
    pub item: &'a Frozen,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Defined here, and perhaps used elsewhere.
    Shared,
    /// Defined here, and used nowhere else.
    Local,
    /// Defined elsewhere, and shown here so that it can be inlined or folded.
    Borrowed,
}

#[derive(Clone, Copy, Debug, Hash)]
pub enum Declaration<'a> {
    Weak,
    Function(&'a Signature, Attributes),
    Data { size: u64, align: u64, read_only: bool, thread_local: bool },
}

impl<'a> Declaration<'a> {
    pub fn of(item: &'a Item) -> Option<Declaration<'a>> {
        match &item.definition {
            Definition::Function(function) => {
                Some(Declaration::Function(&function.signature, function.attributes))
            }
            Definition::Data(data) => Some(Declaration::Data {
                size: data.size(),
                align: data.align,
                read_only: data.read_only && !data.changes_unseen,
                thread_local: data.thread_local,
            }),
            Definition::WeakImport => Some(Declaration::Weak),
            Definition::DebugType(_) => None,
        }
    }
}
