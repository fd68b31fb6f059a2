//! The model's field or static variable for each slot. A slot has one for each type that inference
//! has given it, and the last pass uses only the last.

use std::sync::{Arc, OnceLock};

use model::{Field, FieldId, Model, Owner, Path, Storage, TypeId, VarId, Variable, Visibility};
use rustc_hash::FxHashMap;
use source::Span;

use crate::LAYER;
use crate::tables::{Classes, Modules, Site, Slot};
use crate::types::{Types, Value};

pub struct Places<'a> {
    model: &'a Model,
    types: Arc<Types<'a>>,
    fields: FxHashMap<(Slot<'a>, TypeId), FieldId>,
    variables: FxHashMap<(Slot<'a>, TypeId), VarId>,
    /// The globals whose one value is a constant.
    constants: FxHashMap<Slot<'a>, Value>,
    /// The variables that the last pass has named.
    used: Vec<VarId>,
}

impl<'a> Places<'a> {
    pub fn new(model: &'a Model, types: Arc<Types<'a>>) -> Places<'a> {
        let (fields, variables, constants, used) = Default::default();
        Places { model, types, fields, variables, constants, used }
    }

    pub fn has_field(&self, slot: Slot<'a>, ty: TypeId) -> bool {
        self.fields.contains_key(&(slot, ty))
    }

    pub fn field(&mut self, classes: &Classes, slot: Slot<'a>, ty: TypeId) -> FieldId {
        let (Slot::Field(class, name) | Slot::Static(class, name)) = slot else {
            unreachable!("only classes have fields")
        };
        *self.fields.entry((slot, ty)).or_insert_with(|| {
            let mention = classes[class].fields.iter().find(|(known, _)| *known == name);
            let field = Field {
                name: self.model.names.intern(name),
                span: mention.map_or(Span::NONE, |&(_, span)| span),
                ty,
                owner: self.types[class].ty,
                visibility: Visibility::Public,
                position: OnceLock::new(),
            };
            self.model.add_field(LAYER, field)
        })
    }

    pub fn variable(&mut self, modules: &Modules, slot: Slot<'a>, ty: TypeId) -> VarId {
        if let Some(&variable) = self.variables.get(&(slot, ty)) {
            return variable;
        }
        let variable = Variable {
            path: self.path(modules, slot),
            span: Span::NONE,
            ty,
            storage: Storage::Static,
            initial: OnceLock::new(),
            aliases: Vec::new(),
        };
        let variable = self.model.add_variable(LAYER, variable);
        self.variables.insert((slot, ty), variable);
        variable
    }

    pub fn note_used(&mut self, variable: VarId) {
        if !self.used.contains(&variable) {
            self.used.push(variable);
        }
    }

    pub fn used(&self) -> &[VarId] {
        &self.used
    }

    fn path(&self, modules: &Modules, slot: Slot<'a>) -> Path {
        let name = Some(self.model.names.intern(slot.name()));
        let in_unit = |unit, serial| Path::new(unit, Owner::Unit(unit), name, serial);
        match slot {
            Slot::Global(module, _) => in_unit(modules[module].unit, 0),
            Slot::Local(Site(place, _), _) => {
                let module = modules.iter().find(|module| module.source.file == place.file);
                in_unit(module.expect("a site lies in a module").unit, place.start + 1)
            }
            Slot::Field(class, _) | Slot::Static(class, _) => {
                let ty = self.types[class].ty;
                Path::new(self.model[ty].path.unit, Owner::Type(ty), name, 0)
            }
            Slot::Given(..) | Slot::Result(_) | Slot::Parameter(..) | Slot::Outcome(_) => {
                unreachable!("it has no storage")
            }
        }
    }

    pub fn constant(&self, global: Slot<'a>) -> Option<&Value> {
        self.constants.get(&global)
    }

    pub fn set_constant(&mut self, global: Slot<'a>, value: Value) {
        self.constants.insert(global, value);
    }

    pub fn forget_constant(&mut self, global: Slot<'a>) {
        self.constants.remove(&global);
    }
}
