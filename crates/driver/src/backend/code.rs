//! The code of one piece of a program, in the form in which it waits for the link.

use std::sync::Arc;

use ir::{Definition, Frozen, Item, Linkage, Symbol};
use link::{Object, Symbols};
use x64::Description;

#[derive(Clone, Default)]
pub struct Code {
    /// What is left to LLVM.
    pub items: Box<[Arc<Frozen>]>,
    pub(super) object: Object,
    pub(super) descriptions: Box<[Arc<Description>]>,
}

impl Code {
    /// With `quick`, the items become machine code at once if the quick back end can take them all.
    /// That takes a tenth of the memory.
    pub fn new(items: Vec<Item>, is_library: bool, quick: Option<&Symbols>) -> Code {
        // Its code takes an address as a constant, but a weak import may be absent at run time.
        let is_plain =
            |item: &Item| x64::handles(item) && item.definition != Definition::WeakImport;
        let Some(symbols) = quick.filter(|_| items.iter().all(is_plain)) else {
            // A copy has no spare room.
            return Code::of_items(
                items.iter().map(|it| Frozen::new(it.clone(), is_library).into()).collect(),
            );
        };
        let (object, descriptions) = x64::generate(&items, symbols);
        Code { items: Box::default(), object, descriptions: descriptions.into() }
    }

    pub fn of_items(items: Vec<Arc<Frozen>>) -> Code {
        Code { items: items.into(), ..Code::default() }
    }

    pub fn has_assembler(&self) -> bool {
        self.items.iter().any(|item| item.as_function().is_some() && item.outline().has_assembly)
    }

    /// Makes symbols visible outside the program, each also by another name.
    pub fn export(all: &mut [Arc<Code>], exports: &[(&str, &Symbol)], symbols: &Symbols) {
        for &(name, symbol) in exports {
            let ids = [symbol.as_str(), name].map(|it| symbols.intern(it));
            // What is exported is reached last.
            for code in all.iter_mut().rev() {
                if let Some(object) = code.object.exporting(ids[0], ids[1]) {
                    Arc::make_mut(code).object = object;
                    break;
                }
                let is_it = |item: &Arc<Frozen>| {
                    item.symbol == *symbol && !matches!(item.definition, Definition::DebugType(_))
                };
                if let Some(index) = code.items.iter().position(is_it) {
                    let item = &mut Arc::make_mut(code).items[index];
                    *item = item.changed(|item| export(item, name.into())).into();
                    break;
                }
            }
        }
    }
}

fn export(item: &mut Item, alias: Symbol) {
    item.linkage = Linkage::Exported;
    if item.names().all(|name| *name != alias) {
        item.aliases.push(alias);
    }
}
