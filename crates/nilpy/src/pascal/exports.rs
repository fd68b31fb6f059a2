//! A Python module as a Pascal unit, and a Python class's members as Pascal code finds them.

use model::{
    Accessor, Entry, ExprKind, Property, PropertyId, Scope, Stage, Stored, Symbol, Visibility,
};
use source::Span;

use crate::LAYER;
use crate::checker::Checker;
use crate::declarations::{ClassId, DefId, Global, Member};
use crate::loading::ModuleId;
use crate::typing::{Slot, Ty};

impl<'a> Checker<'a> {
    pub fn export(&mut self, module: ModuleId) -> Stage {
        self.program.is_open = true;
        let declared = &mut self.modules[module.0];
        let unit = declared.unit;
        let stage = Stage { unit, initialize: Some(declared.run), finalize: None };
        if std::mem::replace(&mut declared.is_exported, true) {
            return stage;
        }
        let mut globals: Vec<_> = declared
            .globals
            .clone()
            .into_iter()
            .filter(|(name, _)| !name.starts_with('_'))
            .collect();
        globals.sort_by_key(|(name, _)| *name);
        for (name, global) in globals {
            if let Some(symbol) = self.exported_symbol(module, global) {
                self.enter(&self.model[unit].scope, name, symbol, Visibility::Public);
            }
        }
        stage
    }

    /// A class is exported as its counted type, so Pascal's variables of it keep an object alive.
    fn exported_symbol(&mut self, module: ModuleId, global: Global<'a>) -> Option<Symbol> {
        match global {
            Global::Template(template) if self[template].parameters.is_empty() => {
                let class = self.attempt(|this| this.instantiate_class(template, Vec::new()))?;
                Some(Symbol::Type(self.model.counted(self[class].ty)))
            }
            Global::Functions(defs) if self[defs[0]].module == module => {
                self.routine_of(defs[0]).map(Symbol::Routine)
            }
            Global::Variable(owner, name) if owner == module => {
                // Pascal may assign to any but a constant, whose name is in capitals.
                let slot = Slot::Global(module, name);
                match self
                    .program
                    .constants
                    .get(&slot)
                    .filter(|it| it.ty != Ty::Str && name.to_uppercase() == name)
                {
                    Some(constant) => Some(Symbol::Value(constant.expr.clone().into())),
                    None => {
                        self.modules[module.0].sole_values.remove(name);
                        self.program.constants.remove(&slot);
                        self.static_symbol(slot)
                    }
                }
            }
            _ => None,
        }
    }

    fn routine_of(&mut self, def: DefId) -> Option<model::RoutineId> {
        let function = self.attempt(|this| this.plain_function(def));
        function.filter(|_| !self.is_template(def)).map(|function| self[function].routine)
    }

    fn static_symbol(&mut self, slot: Slot<'a>) -> Option<Symbol> {
        match self.static_variable(slot, self.slot_type(slot)?).expr.kind {
            ExprKind::Variable(variable) => Some(Symbol::Variable(variable)),
            _ => None,
        }
    }

    /// Of names that differ only in case, Pascal sees the first.
    fn enter(&self, scope: &Scope, name: &str, symbol: Symbol, visibility: Visibility) {
        let (spelling, folded) =
            (self.model.names.intern(name), self.model.names.intern_folded(name));
        if scope.count_of(folded) == 0 {
            scope.insert(
                folded,
                Entry { symbol, spelling, span: Span::NONE, visibility, position: 0 },
            );
        }
    }

    /// Fills the class's table of members, and returns its properties.
    pub fn publish_members(&mut self, class: ClassId) -> Vec<PropertyId> {
        let model = self.model;
        let Some(structure) = model.structure(self[class].ty).filter(|_| self.is_user_class(class))
        else {
            return Vec::new();
        };
        let mut properties = Vec::new();
        for (name, member) in self[class].members.clone() {
            let (symbol, visibility) = match member {
                Member::Methods(defs) => match self.routine_of(defs[0]) {
                    Some(routine) => (Symbol::Routine(routine), model[routine].visibility),
                    None => continue,
                },
                Member::Property { get, set } => match self.property(class, name, get, set) {
                    Some(property) => {
                        properties.push(property);
                        (Symbol::Property(property), model[property].visibility)
                    }
                    None => continue,
                },
            };
            let is_root_name = !self.pascal_members(self[ClassId::OBJECT].ty, name).is_empty();
            if !is_root_name
                || matches!(symbol, Symbol::Routine(it) if matches!(model[it].dispatch, model::Dispatch::Override(_)))
            {
                self.enter(&structure.members, Self::pascal_name(name), symbol, visibility);
            }
        }
        let fields = self[class].fields.iter().map(|&(name, _)| Slot::Field(class, name));
        let slots: Vec<_> = fields
            .chain(self[class].statics.iter().map(|&name| Slot::Static(class, name)))
            .collect();
        for slot in slots
            .into_iter()
            .filter(|slot| self.pascal_members(self[ClassId::OBJECT].ty, slot.name()).is_empty())
            .collect::<Vec<_>>()
        {
            let symbol = match slot {
                Slot::Field(..) => {
                    self.slot_type(slot).map(|ty| Symbol::Field(self.model_field(slot, ty)))
                }
                _ => self.static_symbol(slot),
            };
            symbol.into_iter().for_each(|symbol| {
                self.enter(&structure.members, slot.name(), symbol, Visibility::Public)
            });
        }
        properties
    }

    /// It is published if TypInfo can read and write its type.
    fn property(
        &mut self,
        class: ClassId,
        name: &str,
        get: DefId,
        set: Option<DefId>,
    ) -> Option<PropertyId> {
        let getter = self.routine_of(get)?;
        let ty = self.model[getter].signature.result;
        let is_plain = !self.model.is_counted_reference(ty)
            && !self.model.is_record(ty)
            && !name.starts_with('_');
        let write = set.and_then(|set| self.routine_of(set)).map(Accessor::Routine);
        Some(self.model.add_property(
            LAYER,
            Property {
                name: self.model.names.intern(name),
                span: self.model[getter].span,
                ty,
                owner: Some(self[class].ty),
                visibility: if is_plain { Visibility::Published } else { Visibility::Public },
                is_class: false,
                parameters: Vec::new(),
                index: None,
                read: Some(Accessor::Routine(getter)),
                write,
                stored: Stored::Constant(true),
                default: None,
                is_default: false,
            },
        ))
    }
}
