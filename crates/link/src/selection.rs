//! Finds what each name stands for, and which atoms the program needs.
//!
//! Atoms are placed in the order in which they are found, from the entry point on. That follows from
//! the code alone, and not from the order of the objects.

use object::elf;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::libraries::Offer;
use crate::{Atom, Binding, Definition, Inputs, Reference, Section, SymbolId, Target};

/// An index into [`Selection::atoms`].
pub type AtomId = u32;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Unknown,
    Defined {
        atom: AtomId,
        offset: u32,
        binding: Binding,
    },
    /// An index into [`Selection::imports`].
    Imported(u32),
    /// A weak import that no library has.
    Null,
}

pub struct Import<'a> {
    pub symbol: SymbolId,
    /// An index into the libraries.
    pub library: usize,
    pub offer: &'a Offer,
    pub is_weak: bool,
    pub is_called: bool,
    /// The program holds its address as a constant, which must then be its address for all.
    pub is_addressed: bool,
}

impl Import<'_> {
    pub fn is_variable(&self) -> bool {
        self.offer.kind == elf::STT_OBJECT
    }
}

pub struct Selection<'a> {
    /// Each with the first atom of its object.
    pub atoms: Vec<(&'a Atom, AtomId)>,
    /// The atoms that are needed, by section.
    pub placed: [Vec<AtomId>; Section::COUNT],
    pub imports: Vec<Import<'a>>,
    /// What shared libraries can find in the program.
    pub exports: Vec<(AtomId, &'a Definition)>,
    /// The symbols whose addresses are read from a table, with their places in it.
    pub indirect: FxHashMap<SymbolId, u64>,
    meanings: Vec<Meaning>,
    is_placed: Vec<bool>,
    weak: FxHashSet<SymbolId>,
    unvisited: Vec<AtomId>,
}

impl<'a> Selection<'a> {
    pub fn of(inputs: &Inputs<'a>) -> Option<Selection<'a>> {
        let (atoms, placed, imports, exports, indirect, is_placed, weak, unvisited) =
            Default::default();
        let meanings = vec![Meaning::Unknown; inputs.symbols.count()];
        let mut this = Selection {
            atoms,
            placed,
            imports,
            exports,
            indirect,
            meanings,
            is_placed,
            weak,
            unvisited,
        };
        let described = this.define(inputs)?;
        this.need(Target::Symbol(inputs.entry), Reference::Call, 0, inputs)?;
        let mentioned = inputs.libraries.iter().flat_map(|(library, _)| &library.mentions);
        let mut exported = FxHashSet::default();
        for &symbol in inputs.exports.iter().chain(mentioned) {
            if let Meaning::Defined { atom, binding: Binding::Visible, .. } = this.meaning(symbol)
                && exported.insert(symbol)
            {
                let mut definitions = this.atoms[atom as usize].0.definitions.iter();
                this.exports.push((atom, definitions.find(|it| it.symbol == symbol)?));
                this.place(atom);
            }
        }
        this.follow(inputs)?;
        this.unvisited = described;
        this.follow(inputs)?;
        Some(this)
    }

    pub fn meaning(&self, symbol: SymbolId) -> Meaning {
        self.meanings[symbol.index()]
    }

    pub fn is_placed(&self, atom: AtomId) -> bool {
        self.is_placed[atom as usize]
    }

    /// Gives the debug information that keeps what it names.
    fn define(&mut self, inputs: &Inputs<'a>) -> Option<Vec<AtomId>> {
        let mut described = Vec::new();
        for object in inputs.objects {
            let first = self.atoms.len() as AtomId;
            self.weak.extend(&object.weak);
            for (atom, id) in object.atoms.iter().zip(first..) {
                self.atoms.push((atom, first));
                self.is_placed.push(atom.section.is_debug());
                if atom.section.is_debug() {
                    self.placed[atom.section as usize].push(id);
                    described.extend(object.keeps_described.then_some(id));
                }
                atom.definitions.iter().try_for_each(|definition| self.add(id, definition))?;
            }
        }
        Some(described)
    }

    fn add(&mut self, atom: AtomId, definition: &Definition) -> Option<()> {
        let Definition { symbol, binding, offset, .. } = *definition;
        let meaning = &mut self.meanings[symbol.index()];
        match (*meaning, binding) {
            (_, Binding::Local) | (Meaning::Defined { .. }, Binding::Fallback) => {}
            (Meaning::Defined { binding: Binding::Repeatable, .. }, Binding::Repeatable) => {}
            (Meaning::Defined { binding, .. }, _) if binding != Binding::Fallback => return None,
            _ => *meaning = Meaning::Defined { atom, offset, binding },
        }
        Some(())
    }

    fn place(&mut self, atom: AtomId) {
        if !std::mem::replace(&mut self.is_placed[atom as usize], true) {
            self.placed[self.atoms[atom as usize].0.section as usize].push(atom);
            self.unvisited.push(atom);
        }
    }

    fn follow(&mut self, inputs: &Inputs<'a>) -> Option<()> {
        while let Some(id) = self.unvisited.pop() {
            let (atom, first) = self.atoms[id as usize];
            for relocation in &atom.relocations {
                self.need(relocation.target, relocation.kind, first, inputs)?;
            }
        }
        Some(())
    }

    fn need(
        &mut self,
        target: Target,
        kind: Reference,
        first: AtomId,
        inputs: &Inputs<'a>,
    ) -> Option<()> {
        let symbol = match target {
            Target::Symbol(symbol) => symbol,
            Target::Atom(number) => {
                self.place(first + number);
                return Some(());
            }
        };
        if kind == Reference::Indirect {
            let next = self.indirect.len() as u64;
            self.indirect.entry(symbol).or_insert(next);
        }
        if self.meaning(symbol) == Meaning::Unknown {
            self.meanings[symbol.index()] = self.import(symbol, inputs)?;
        }
        match self.meaning(symbol) {
            Meaning::Defined { atom, .. } => self.place(atom),
            Meaning::Imported(index) => {
                let import = &mut self.imports[index as usize];
                import.is_called |= kind == Reference::Call;
                import.is_addressed |= !matches!(kind, Reference::Call | Reference::Indirect);
                let is_routine = matches!(import.offer.kind, elf::STT_FUNC | elf::STT_GNU_IFUNC);
                let is_copied = import.is_variable() && import.offer.size > 0 && !import.is_called;
                let has_two_addresses = import.is_addressed && import.offer.is_protected;
                return ((is_routine || is_copied) && !has_two_addresses).then_some(());
            }
            Meaning::Unknown | Meaning::Null => {}
        }
        Some(())
    }

    fn import(&mut self, symbol: SymbolId, inputs: &Inputs<'a>) -> Option<Meaning> {
        let is_weak = self.weak.contains(&symbol);
        let mut libraries = inputs.libraries.iter().enumerate();
        let found = libraries.find_map(|(index, (it, _))| Some((index, it.offers.get(&symbol)?)));
        let Some((library, offer)) = found else {
            let is_absent = is_weak && !is_landmark(inputs.symbols.name(symbol));
            return is_absent.then_some(Meaning::Null);
        };
        self.imports.push(Import {
            symbol,
            library,
            offer,
            is_weak,
            is_called: false,
            is_addressed: false,
        });
        Some(Meaning::Imported(self.imports.len() as u32 - 1))
    }
}

/// Whether the system's linker defines the name by itself, for a place in the program.
fn is_landmark(name: &str) -> bool {
    let name = name.trim_start_matches('_');
    ["end", "etext", "edata", "DYNAMIC", "GLOBAL_OFFSET_TABLE_", "dso_handle"].contains(&name)
        || ["start_", "stop_"].iter().any(|it| name.starts_with(it))
        || ["_start", "_end"].iter().any(|it| name.ends_with(it))
}
