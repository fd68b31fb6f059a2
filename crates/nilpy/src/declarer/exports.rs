//! A Python module as a Pascal unit, and a Python class's members as Pascal code finds them.

use model::{
    Accessor, Dispatch, Entry, Model, Property, PropertyId, RoutineId, Scope, Stage, Stored,
    Symbol, Visibility,
};
use source::Span;

use crate::LAYER;
use crate::bindings::Bindings;
use crate::declarer::Declarer;
use crate::loading::{ModuleId, span_in};
use crate::runtime::pascal_name;
use crate::tables::{DefId, Global, Member, Slot, Trait};
use crate::types::{ClassId, Ty};

impl<'a> Declarer<'_, 'a> {
    pub fn export(&mut self, module: ModuleId) -> Stage {
        self.program.is_open = true;
        let declared = &self.modules[module];
        let unit = declared.unit;
        let stage = Stage { unit, initialize: Some(declared.run), finalize: None };
        if !self.modules.mark_exported(module) {
            return stage;
        }
        let bindings = Bindings::of_module(self.modules[module].source.body);
        for (name, global) in self.modules.public_globals(module) {
            let span = self.global_span(module, &bindings, name, &global);
            if let Some(symbol) = self.exported_symbol(module, global) {
                enter(self.model, &self.model[unit].scope, name, span, symbol, Visibility::Public);
            }
        }
        self.layout.offer_conversions();
        stage
    }

    /// A class that is imported under its own name is declared in its own module.
    fn global_span(
        &self,
        module: ModuleId,
        bindings: &Bindings,
        name: &str,
        global: &Global,
    ) -> Span {
        let (module, range) = match *global {
            Global::Template(it) if self.types[it].node.name.as_str() == name => {
                (self.types[it].module, Some(self.types[it].node.name.range))
            }
            _ => (module, bindings.get(name)),
        };
        range.map_or(Span::NONE, |range| span_in(self.modules[module].source.file, range))
    }

    /// The library function that the unit `NilPython` imports under this name.
    pub fn exported_routine(&mut self, name: &str) -> Option<RoutineId> {
        let Global::Functions(defs) = self.modules.builtins().get(name)? else { return None };
        let def = Some(defs[0]).filter(|&def| self.defs[def].has(Trait::Export))?;
        self.plain_function(def).ok().map(|function| self.functions[function].routine)
    }

    /// A class is exported as its counted type, so Pascal's variables of it keep an object alive.
    fn exported_symbol(&mut self, module: ModuleId, global: Global<'a>) -> Option<Symbol> {
        match global {
            Global::Template(template) if self.types[template].parameters.is_empty() => {
                let class = self.attempt(|this| this.instantiate_class(template, Vec::new()))?;
                Some(Symbol::Type(self.model.counted(self.types[class].ty)))
            }
            Global::Functions(defs) if self.defs[defs[0]].module == module => {
                self.routine_of(defs[0]).map(Symbol::Routine)
            }
            Global::Variable(owner, name) if owner == module => {
                // Pascal may assign to any but a constant, whose name is in capitals.
                let slot = Slot::Global(module, name);
                match self
                    .places
                    .constant(slot)
                    .filter(|it| it.ty != Ty::Str && name.to_uppercase() == name)
                {
                    Some(constant) => Some(Symbol::Value(constant.expr.clone().into())),
                    None => {
                        self.modules.note_reassigned(module, name);
                        self.places.forget_constant(slot);
                        self.static_symbol(slot)
                    }
                }
            }
            _ => None,
        }
    }

    fn routine_of(&mut self, def: DefId) -> Option<RoutineId> {
        let function =
            (!self.is_template(def)).then(|| self.attempt(|this| this.plain_function(def)))?;
        function.map(|function| self.functions[function].routine)
    }

    fn static_symbol(&mut self, slot: Slot<'a>) -> Option<Symbol> {
        let stored = self.layout.stored(self.inference.slot_type(slot)?);
        Some(Symbol::Variable(self.places.variable(self.modules, slot, stored)))
    }

    /// Fills the class's table of members, and returns its properties.
    pub(super) fn publish_members(&mut self, class: ClassId) -> Vec<PropertyId> {
        let model = self.model;
        let Some(structure) =
            model.structure(self.types[class].ty).filter(|_| self.types.is_user_class(class))
        else {
            return Vec::new();
        };
        let (mut properties, span_of) = (Vec::new(), self.member_spans(class));
        for (name, member) in self.classes[class].members.clone() {
            let (symbol, visibility) = match member {
                Member::Methods(defs) => match self.routine_of(defs[0]) {
                    Some(routine) => (Symbol::Routine(routine), model[routine].visibility),
                    None => continue,
                },
                Member::Property { get, set } => {
                    match self.property(class, name, span_of(name), get, set) {
                        Some(property) => {
                            properties.push(property);
                            (Symbol::Property(property), model[property].visibility)
                        }
                        None => continue,
                    }
                }
            };
            let overrides = |it: RoutineId| matches!(model[it].dispatch, Dispatch::Override(_));
            let is_root_name =
                !self.types.pascal_members(self.types[ClassId::OBJECT].ty, name).is_empty();
            if !is_root_name || matches!(symbol, Symbol::Routine(it) if overrides(it)) {
                let span = span_of(name);
                enter(self.model, &structure.members, pascal_name(name), span, symbol, visibility);
            }
        }
        let fields = self.classes[class].fields.iter().map(|&(name, _)| Slot::Field(class, name));
        let slots: Vec<_> = fields
            .chain(self.classes[class].statics.iter().map(|&name| Slot::Static(class, name)))
            .collect();
        for slot in slots
            .into_iter()
            .filter(|slot| {
                self.types.pascal_members(self.types[ClassId::OBJECT].ty, slot.name()).is_empty()
            })
            .collect::<Vec<_>>()
        {
            let symbol = match slot {
                Slot::Field(..) => self
                    .inference
                    .slot_type(slot)
                    .map(|ty| Symbol::Field(self.model_field(slot, ty))),
                _ => self.static_symbol(slot),
            };
            if let Some(symbol) = symbol {
                let span = match symbol {
                    Symbol::Field(field) => model[field].span,
                    _ => span_of(slot.name()),
                };
                enter(
                    self.model,
                    &structure.members,
                    slot.name(),
                    span,
                    symbol,
                    Visibility::Public,
                );
            }
        }
        properties
    }

    /// It is published if TypInfo can read and write its type.
    fn property(
        &mut self,
        class: ClassId,
        name: &str,
        span: Span,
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
                span,
                ty,
                owner: Some(self.types[class].ty),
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

/// Of names that differ only in case, Pascal sees the first.
fn enter(
    model: &Model,
    scope: &Scope,
    name: &str,
    span: Span,
    symbol: Symbol,
    visibility: Visibility,
) {
    let (spelling, folded) = (model.names.intern(name), model.names.intern_folded(name));
    if scope.count_of(folded) == 0 {
        scope.insert(folded, Entry { symbol, spelling, span, visibility, position: 0 });
    }
}
