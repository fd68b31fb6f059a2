//! Which instances are tracked by the collector of cycles: those that the types of their fields may
//! lead back to. An `object`, a function or an iterator may lead anywhere.

use model::{FieldId, Tracing, TypeId};
use rustc_hash::FxHashSet;

use crate::declarer::Declarer;
use crate::tables::Slot;
use crate::types::{ClassId, Ty};

impl Declarer<'_, '_> {
    /// Gives the class a tracer if it needs one. `own` are its fields, if it is still to be defined.
    pub fn weigh(&mut self, class: ClassId, own: &[FieldId]) {
        if !self.classes.mark_weighed(class) {
            return;
        }
        let held = self.held_types(class);
        if !self.may_lead_to(held, Some(class)) {
            return;
        }
        let items =
            self.method_of(Ty::Object(class), "_trace").filter(|_| self.types.is_final(class));
        let items = items.and_then(|defs| self.plain_function(defs[0]).ok());
        let tracing = Tracing {
            items: items.map(|it| self.functions[it].routine),
            has_destructor: !self.types.is_final(class) && self.member(class, "__del__").is_some(),
        };
        self.bodies.extend(
            self.model.add_tracer(self.types[class].ty, own, tracing).into_iter().collect(),
        );
    }

    /// The same for a closure. A generator has to be closed.
    pub fn weigh_closure(&mut self, closure: &model::Closure, is_generator: bool) {
        let held = closure.fields().iter().map(|&field| self.model[field].ty).collect();
        if self.may_lead_to(held, None) {
            let tracing = Tracing { items: None, has_destructor: is_generator };
            let tracer = self.model.add_tracer(closure.class(), closure.fields(), tracing);
            self.bodies.extend(tracer.into_iter().collect());
        }
    }

    fn held_types(&mut self, class: ClassId) -> Vec<TypeId> {
        self.complete_class(class);
        let has_items = self.method_of(Ty::Object(class), "_trace").is_some();
        let mut held = if has_items { self.types[class].arguments.clone() } else { Vec::new() };
        for owner in self.types.ancestry(class) {
            // The NamedTuple that a tuple was made from has only the same items.
            let is_tuple = self.types.container(Ty::Object(owner)) == Some("tuple");
            let fields =
                self.classes[owner].fields.iter().filter(|it| !is_tuple || it.0 != "_original");
            let slots = fields.map(|&(name, _)| Slot::Field(owner, name));
            held.extend(slots.filter_map(|slot| self.inference.slot_type(slot)));
        }
        // Only the module `collections` gives a dict a factory.
        let is_dict = self.types.container(Ty::Object(class)) == Some("dict");
        held.retain(|&ty| {
            !is_dict
                || self.modules.collections().is_some()
                || !matches!(self.types.required(ty), Ty::Callable(_))
                || self.types[class].arguments.contains(&ty)
        });
        held.into_iter().map(|ty| self.layout.stored(ty)).collect()
    }

    fn may_lead_to(&mut self, mut pending: Vec<TypeId>, goal: Option<ClassId>) -> bool {
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty) || !self.model.is_managed(ty) {
                continue;
            }
            let plain = self.model.borrowed(ty);
            match self.types.class_with(plain) {
                _ if self.layout.is_function_class(plain) => return true,
                Some(class) if !self.types.is_final(class) && !self.types.is_user_class(class) => {
                    return true;
                }
                Some(class) => {
                    for each in self.types.user_descendants(class).into_iter().chain([class]) {
                        if Some(each) == goal {
                            return true;
                        }
                        pending.extend(self.held_types(each));
                    }
                }
                None => {
                    let fields = self.model.definition(plain).map(|it| it.fields.flatten());
                    pending.extend(fields.into_iter().flatten().map(|it| self.model[it].ty));
                }
            }
        }
        false
    }
}
