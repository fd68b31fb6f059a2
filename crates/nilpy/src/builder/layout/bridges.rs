//! What joins Python's closures and Pascal's function references in the model.

use std::sync::Arc;

use model::{
    Entry, Owner, Path, ProcedureContext, ProcedureType, Routine, RoutineFlags, RoutineId,
    RoutineKind, Signature, Symbol, Type, TypeId, TypeKind, Visibility,
};
use rustc_hash::FxHashMap;
use source::Span;

use super::Layout;
use crate::LAYER;
use crate::types::Ty;

#[derive(Default)]
pub(super) struct Bridges {
    methods: FxHashMap<TypeId, (RoutineId, TypeId)>,
    /// What each operator converts from, and to.
    conversions: FxHashMap<RoutineId, [Ty; 2]>,
}

impl Layout<'_> {
    /// The abstract method of the bridges to a function reference, and the type of a pointer to it.
    pub fn bridge(&mut self, reference: TypeId, signature: &Signature) -> (RoutineId, TypeId) {
        if let Some(&known) = self.bridges.methods.get(&reference) {
            return known;
        }
        let (model, parent) = (self.model, self.library().function);
        let path = Path { arguments: [reference].into(), ..self.instance_path("bridge", &[]) };
        let pointer =
            ProcedureType { signature: signature.clone(), context: ProcedureContext::Method };
        let pointer =
            Type::new(TypeKind::Procedure(Arc::new(pointer)), Path { serial: 1, ..path.clone() });
        let method =
            model.add_closure_type(LAYER, path, parent, signature.clone(), &mut self.bodies);
        *self.bridges.methods.entry(reference).or_insert((method, model.add_type(LAYER, pointer)))
    }

    /// Gives the class of each `Callable` so far two implicit operators, for Pascal code: from a
    /// function reference with its signature, and to one.
    pub fn offer_conversions(&mut self) {
        let (model, name) = (self.model, self.model.names.intern("operator :="));
        for (callable, invoke) in self.invokers.clone() {
            let Some(class) = model[invoke].owner_type().and_then(|it| model.structure(it)) else {
                continue;
            };
            if class.members.count_of(name) > 0 {
                continue;
            }
            let path = |name, serial| {
                Path::new(model[invoke].path.unit, Owner::Type(class.ty), name, serial)
            };
            let reference = model.add_function_reference(LAYER, path(None, 1), false);
            model.define_function_reference(reference, model[invoke].signature.clone());
            let reference = Ty::Pascal(reference);
            for (serial, [from, to]) in (0..).zip([[reference, callable], [callable, reference]]) {
                let path = path(Some(model.names.intern("Implicit")), serial);
                let signature = self.model_signature([("function", from)].into_iter(), to);
                let operator = Routine {
                    kind: RoutineKind::Operator,
                    visibility: Visibility::Public,
                    ..Routine::synthesized(path, Span::NONE, signature, RoutineFlags::OVERLOAD)
                };
                let operator = model.add_routine(LAYER, operator);
                class.members.insert(name, Entry::predeclared(name, Symbol::Routine(operator)));
                self.bridges.conversions.insert(operator, [from, to]);
            }
        }
    }

    pub fn conversion(&self, operator: RoutineId) -> Option<[Ty; 2]> {
        self.bridges.conversions.get(&operator).copied()
    }
}
