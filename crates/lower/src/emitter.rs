//! Collects the items of one demand, and hands out the symbols of what they name.

use ir::{Definition, Item, Symbol};
use model::{
    Code, Definer, External, Helper, Model, RoutineId, Storage, SystemField, SystemType, TypeId,
    UnitId, VarId,
};
use source::{Diagnostic, Span};

use crate::debug::SourcePaths;
use crate::imports::{self, Powers};
use crate::{Demand, Lowered, Notes, Options, Program, Table, assembler};

pub(crate) struct Emitter<'a> {
    pub model: &'a Model,
    pub frontend: &'a dyn model::Frontend,
    pub options: Options,
    pub source_paths: SourcePaths<'a>,
    lowered: Lowered,
}

impl<'a> Emitter<'a> {
    pub fn new(Program { model, frontend, options, working_folder }: Program<'a>) -> Emitter<'a> {
        let source_paths = SourcePaths::new(&model.sources, working_folder);
        Emitter { model, frontend, options, source_paths, lowered: Lowered::default() }
    }

    pub fn finish(self) -> Lowered {
        self.lowered
    }

    pub fn define(&mut self, item: Item) {
        self.lowered.items.push(item);
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.lowered.notes
    }

    /// The name that an item of `unit` carries.
    pub fn unit_name(&self, unit: UnitId) -> &'a str {
        self.model.text(self.model[unit].name)
    }

    /// Asks for something to be generated, and gives its symbol.
    pub fn demand(&mut self, demand: Demand) -> Symbol {
        // A counted reference shares its class's tables.
        let demand = match demand {
            Demand::Table(Table::Vmt(ty)) => Demand::Table(Table::Vmt(self.model.borrowed(ty))),
            Demand::Table(Table::TypeInfo(ty)) => {
                Demand::Table(Table::TypeInfo(self.model.borrowed(ty)))
            }
            _ => demand,
        };
        self.lowered.demands.push(demand);
        demand.symbol(self.model)
    }

    /// The code of any routine. An abstract method's reports the error.
    pub fn routine(&mut self, routine: RoutineId) -> Symbol {
        let model = self.model;
        self.lowered.notes.powers.add(Powers::of_routine(model, routine));
        match model[routine].code() {
            Some(Code::External(external)) => {
                self.external(external, model[routine].path.unit, model[routine].span, false)
            }
            // It is generated with the routine around it.
            Some(_) if model[routine].parent().is_some() => model.routine_symbol(routine).into(),
            Some(_) => self.demand(Demand::Routine(routine)),
            None => self.helper(Helper::FailAbstractCall),
        }
    }

    /// The storage of a variable that is not local. A resource string's is its table entry.
    pub fn variable(&mut self, variable: VarId) -> Symbol {
        let model::Variable { storage, path, span, .. } = &self.model[variable];
        match storage {
            Storage::External(external) => self.external(external, path.unit, *span, true),
            _ => self.demand(Demand::Variable(variable)),
        }
    }

    /// The same, where the linker must fill the address in.
    pub fn linked_variable(&mut self, variable: VarId, span: Span) -> Symbol {
        let symbol = self.variable(variable);
        if ir::Import::of(&symbol).is_some() {
            self.error(span, "the address of a DLL's variable is not known until the program runs");
        }
        symbol
    }

    /// Makes a routine or a variable visible from outside a shared library.
    pub fn export(&mut self, name: String, definer: model::Definer) {
        let symbol = match definer {
            model::Definer::Routine(routine) => self.routine(routine),
            model::Definer::Variable(variable) => self.variable(variable),
        };
        let symbol = match (ir::Import::of(&symbol), definer) {
            (None, _) => symbol,
            (Some(_), Definer::Routine(_)) => assembler::define_jump(self, &name, symbol),
            (Some(_), Definer::Variable(variable)) => {
                let message = "a variable of another DLL cannot be exported";
                return self.error(self.model[variable].span, message);
            }
        };
        self.lowered.exports.push((name, symbol));
    }

    /// The code of one of System's routines.
    pub fn helper(&mut self, helper: Helper) -> Symbol {
        match self.helper_routine(helper) {
            Some(routine) => self.routine(routine),
            None => helper.name().into(),
        }
    }

    pub fn helper_routine(&self, helper: Helper) -> Option<RoutineId> {
        self.required(self.model.helper_routine(helper), helper.name())
    }

    pub fn system_type(&self, ty: SystemType) -> TypeId {
        self.required(self.model.known_type(ty), ty.name()).unwrap_or(TypeId::ERROR)
    }

    /// Where a field lies in one of System's records.
    pub fn system_offset(&self, field: SystemField) -> u64 {
        let field = self.required(self.model.known_field(field), field.name());
        field.map_or(0, |field| self.model.field_position(field).offset)
    }

    fn required<T>(&self, found: Option<T>, name: &str) -> Option<T> {
        if found.is_none() {
            self.error(Span::NONE, format!("unit System does not declare `{name}`"));
        }
        found
    }

    pub fn error(&self, span: Span, message: impl Into<String>) {
        self.model.diagnostics.defer(Diagnostic::error(span, message));
    }

    /// A link name that the program defines itself stands for its definition.
    fn external(
        &mut self,
        external: &External,
        unit: UnitId,
        span: Span,
        is_variable: bool,
    ) -> Symbol {
        if let Some(symbol) = imports::from_dll(self.model, external, is_variable) {
            self.lowered.notes.powers.add(Powers::of(self.model, external, unit));
            return imports::stand_in(external, unit).map_or(symbol, |it| self.helper(it));
        }
        let definer = self.frontend.link_name(&external.name);
        self.lowered.link_names.push((external.name.clone(), definer));
        let is_own = matches!(definer, Some(Definer::Routine(it)) if self.model[it].path.unit != UnitId::SYSTEM);
        if !is_own {
            self.lowered.notes.powers.add(Powers::of(self.model, external, unit));
        }
        match definer {
            Some(Definer::Routine(routine)) => return self.demand(Demand::Routine(routine)),
            Some(Definer::Variable(variable)) => return self.demand(Demand::Variable(variable)),
            None => {}
        }

        self.lowered.imports.push((external.clone(), span));
        let symbol = Symbol::from(external.name.as_str());
        if external.is_weak {
            let unit = self.unit_name(UnitId::SYSTEM);
            self.define(Item::new(&symbol, unit, Definition::WeakImport).private());
        }
        symbol
    }
}
