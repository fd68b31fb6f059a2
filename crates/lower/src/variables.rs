//! Where variables live, and how nested routines reach those around them.
//!
//! A nested routine gets, as a last argument, the record that its parent shares with it. The
//! first word of that record links to the next one out. The record holds plain scalars themselves
//! and only the addresses of other variables, so that it can dissolve into registers once the
//! nested routines are inlined.

use ir::{Alias, Value};
use model::{LabelId, RoutineId, Storage, SystemField, VarId};
use rustc_hash::FxHashMap;

use crate::Lowerer;
use crate::frame::Frame;
use crate::places::Place;

#[derive(Clone, Copy)]
pub(crate) enum Cell {
    /// An address that holds throughout the routine.
    At(Value),
    Frame(u64),
    /// In the record that is shared with nested routines.
    Shared(u64),
}

#[derive(Clone, Copy)]
pub(crate) struct Home {
    pub cell: Cell,
    /// The cell holds the variable's address.
    pub is_indirect: bool,
    /// The variable is the caller's, and so may be any other variable too.
    pub is_borrowed: bool,
    /// Holds an open array's high bound, or an open string's capacity.
    pub bound: Option<Cell>,
}

impl Home {
    pub fn direct(cell: Cell) -> Home {
        Home { cell, is_indirect: false, is_borrowed: false, bound: None }
    }
}

#[derive(Default)]
pub(crate) struct Scope {
    pub routine: Option<RoutineId>,
    pub homes: FxHashMap<VarId, Home>,
    /// How nested routines find the variables that they use.
    pub exported: FxHashMap<VarId, Home>,
    pub shared: Frame,
    /// The shared `jmp_buf`, for each label that nested routines jump to.
    pub far_labels: Vec<(LabelId, u64)>,
    /// The parent's shared record.
    pub link: Option<Value>,
}

impl Lowerer<'_, '_> {
    pub fn variable(&mut self, variable: VarId) -> Place {
        let declaration = &self.model[variable];
        let align = self.model.align_of(declaration.ty);
        let address = match declaration.storage {
            Storage::Local | Storage::Parameter(_) | Storage::Result => {
                return self.local(variable);
            }
            Storage::ThreadLocal => {
                let symbol = self.emitter.variable(variable);
                self.ir.thread_local(symbol)
            }
            Storage::ResourceString => {
                let entry = self.emitter.variable(variable);
                let (entry, offset) = (
                    self.ir.symbol(entry),
                    self.emitter.system_offset(SystemField::CurrentValue) as i64,
                );
                self.ir.offset(entry, offset)
            }
            Storage::Static | Storage::ReadOnly | Storage::External(_) => {
                let symbol = self.emitter.variable(variable);
                self.ir.symbol(symbol)
            }
        };
        Place::local(address, align)
    }

    fn local(&mut self, variable: VarId) -> Place {
        let ty = self.model[variable].ty;
        let Some((home, level)) = self.home(variable) else {
            self.unsupported("using a variable of another routine here", ty);
            return self.scratch(ty);
        };
        let mut address = self.cell(home.cell, level);
        if home.is_indirect {
            address = self.load_own_pointer(address);
        }
        let align = self
            .model
            .align_of(self.model.element(ty).filter(|_| home.bound.is_some()).unwrap_or(ty));
        match home.is_borrowed {
            true => Place::new(address, align.min(self.pointee_alignment(ty)), Alias::Data)
                .typed(self.model, ty),
            false => Place::local(address, align),
        }
    }

    /// An open array's high bound or an open string's capacity, if the routine was given one.
    pub fn bound(&mut self, variable: VarId) -> Option<Value> {
        let address = self.bound_place(variable)?;
        Some(self.ir.load(self.ir.size_type(), address.address, address.access))
    }

    pub fn bound_place(&mut self, variable: VarId) -> Option<Place> {
        let (home, level) = self.home(variable)?;
        Some(Place::local(self.cell(home.bound?, level), self.word))
    }

    /// Also gives the index of the enclosing routine that declares it, if this one does not.
    fn home(&self, variable: VarId) -> Option<(Home, Option<usize>)> {
        if let Some(home) = self.scope.homes.get(&variable) {
            return Some((*home, None));
        }
        let mut scopes = self.family.enclosing.iter().enumerate();
        scopes.find_map(|(level, scope)| Some((*scope.exported.get(&variable)?, Some(level))))
    }

    pub fn cell(&mut self, cell: Cell, level: Option<usize>) -> Value {
        match cell {
            Cell::At(address) => address,
            Cell::Frame(offset) => self.frame.address(&mut self.ir, offset),
            Cell::Shared(offset) => {
                let frame = self.frame_at(level);
                self.ir.offset(frame, offset as i64)
            }
        }
    }

    fn frame_at(&mut self, level: Option<usize>) -> Value {
        let Some((level, link)) = level.zip(self.scope.link) else {
            return self.scope.shared.base(&mut self.ir);
        };
        (level + 1..self.family.enclosing.len()).fold(link, |frame, _| self.load_own_pointer(frame))
    }

    fn load_own_pointer(&mut self, address: Value) -> Value {
        self.ir.load(ir::Type::Ptr, address, Place::local(address, self.word).access)
    }

    /// What a call of `routine` passes as its parent's shared record.
    pub fn frame_for(&mut self, routine: RoutineId) -> Value {
        match self.model[routine].parent() {
            None => self.ir.null(),
            parent => {
                let level = self.family.enclosing.iter().position(|scope| scope.routine == parent);
                self.frame_at(level)
            }
        }
    }

    /// A shared cell that holds a pointer or a SizeInt.
    pub fn share(&mut self, value: Value) -> Cell {
        let cell = Cell::Shared(self.scope.shared.reserve(self.word, self.word));
        let place = Place::local(self.cell(cell, None), self.word);
        self.store(place, value);
        cell
    }

    /// Lets nested routines find one of this routine's variables.
    pub fn export(&mut self, variable: VarId) {
        let Some(mut home) = self.scope.homes.get(&variable).copied() else { return };
        if !matches!(home.cell, Cell::Shared(_)) {
            let address = self.cell(home.cell, None);
            (home.cell, home.is_indirect) = (self.share(address), true);
        }
        home.bound = self.bound(variable).map(|bound| self.share(bound));
        self.scope.exported.insert(variable, home);
    }
}
