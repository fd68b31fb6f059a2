//! Symbols, and the items that they name.

use std::fmt;
use std::sync::Arc;

use crate::{Alias, Data, DebugType, Function, Operation};

/// A link name, cheap to clone. Any text without a zero byte will do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(Arc<str>);

impl Symbol {
    pub fn new(name: impl Into<Arc<str>>) -> Symbol {
        Symbol(name.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Symbol {
    fn from(name: &str) -> Symbol {
        Symbol::new(name)
    }
}

impl From<String> for Symbol {
    fn from(name: String) -> Symbol {
        Symbol::new(name)
    }
}

impl From<&Symbol> for Symbol {
    fn from(symbol: &Symbol) -> Symbol {
        symbol.clone()
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linkage {
    /// Defined once in the program, with an address of its own.
    Unique,
    /// Copied into each partition that uses it, like a string literal. Its name must follow from
    /// its content, and a program may list it any number of times.
    Private,
    /// Unique, and visible from outside the program, like `main`.
    Exported,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Function(Function),
    Data(Data),
    /// How a debugger shows a type. It takes no room in the program.
    DebugType(DebugType),
    /// An import whose address is null when no library defines it.
    WeakImport,
}

/// A named piece of a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub symbol: Symbol,
    /// The unit that owns the item, which decides its partition.
    pub unit: Arc<str>,
    pub linkage: Linkage,
    /// Further link names.
    pub aliases: Vec<Symbol>,
    pub definition: Definition,
}

impl Item {
    /// A unique item.
    pub fn new(
        symbol: impl Into<Symbol>,
        unit: impl Into<Arc<str>>,
        definition: Definition,
    ) -> Item {
        let (symbol, unit) = (symbol.into(), unit.into());
        Item { symbol, unit, linkage: Linkage::Unique, aliases: Vec::new(), definition }
    }

    pub fn function(
        symbol: impl Into<Symbol>,
        unit: impl Into<Arc<str>>,
        function: Function,
    ) -> Item {
        Item::new(symbol, unit, Definition::Function(function))
    }

    pub fn data(symbol: impl Into<Symbol>, unit: impl Into<Arc<str>>, data: Data) -> Item {
        Item::new(symbol, unit, Definition::Data(data))
    }

    pub fn private(self) -> Item {
        Item { linkage: Linkage::Private, ..self }
    }

    pub fn exported(self) -> Item {
        Item { linkage: Linkage::Exported, ..self }
    }

    pub fn names(&self) -> impl Iterator<Item = &Symbol> {
        [&self.symbol].into_iter().chain(&self.aliases)
    }

    pub fn as_function(&self) -> Option<&Function> {
        match &self.definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn as_data(&self) -> Option<&Data> {
        match &self.definition {
            Definition::Data(data) => Some(data),
            _ => None,
        }
    }

    /// Takes back the promise that [`Alias::Element`] makes.
    pub fn let_elements_overlap_variables(&mut self) {
        let Definition::Function(function) = &mut self.definition else { return };
        for instruction in function.blocks.iter_mut().flat_map(|block| &mut block.instructions) {
            if let Operation::Load { access, .. } | Operation::Store { access, .. } =
                &mut instruction.operation
                && access.alias == Alias::Element
            {
                access.alias = Alias::Data;
            }
        }
    }

    /// Every symbol that the item's code or data names, with repeats.
    pub fn references(&self) -> impl Iterator<Item = &Symbol> {
        let code = self.as_function().into_iter().flat_map(Function::references);
        code.chain(self.as_data().into_iter().flat_map(Data::references))
    }
}
