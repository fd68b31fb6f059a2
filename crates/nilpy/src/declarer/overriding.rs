//! Makes a `def` a method of the shared class model: virtual, or the override of a Python or
//! Pascal method, whose signature it then takes.

use model::{
    Dispatch, Model, Receiver, Routine, RoutineFlags, RoutineId, RoutineKind, Symbol, Visibility,
};
use ruff_python_ast::comparable::ComparableExpr;

use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::pascal_name;
use crate::tables::{DefId, DefKind, FunctionId, Member, Trait};
use crate::types::{ClassId, Ty, Types};

impl Declarer<'_, '_> {
    pub(super) fn make_method(
        &mut self,
        def: DefId,
        parameters: &[Ty],
        result: Ty,
        routine: &mut Routine,
    ) -> Checked<()> {
        let (name, kind) = (self.defs[def].name(), self.defs[def].kind);
        let Some(class) = self.defs[def].class else { return Ok(()) };
        let is_static = self.types.is_final(class) || self.defs[def].has(Trait::Final);
        let base = self.types[class].parent.and_then(|parent| self.member(parent, name));
        if !self.context.in_library()
            && base.is_some_and(|it| {
                is_static
                    || self.defs[it.defs()[0]].has(Trait::Final)
                        && self.defs[it.defs()[0]].is_generic(self.types)
            })
        {
            return self.unsupported("overriding a generic method", "make the class generic");
        }
        if is_static && name != "__del__" {
            return Ok(());
        }
        if kind != DefKind::Method {
            routine.declared_flags |= RoutineFlags::CLASS;
        }
        if kind == DefKind::Function {
            return Ok(());
        }
        let receiver = routine.signature.parameters.remove(0).ty;
        (routine.receiver, routine.dispatch) = (Receiver::Value(receiver), Dispatch::Virtual);
        let is_accessor = self.defs[def].has(Trait::Getter) || self.defs[def].has(Trait::Setter);
        if !name.starts_with('_') && !is_accessor && !self.context.in_library() {
            routine.visibility = Visibility::Published;
        }
        let inherited = match self.overridden_function(class, def) {
            Some(base) => self.python_override(def, &parameters[1..], result, base)?,
            None if is_accessor => None,
            None => self.pascal_override(class, name, kind, &parameters[1..], result)?,
        };
        if let Some(inherited) = inherited {
            routine.dispatch = Dispatch::Override(inherited);
            routine.signature = self.model[inherited].signature.clone();
            routine.kind = self.model[inherited].kind;
            // fpcunit would run a published `SetUp` as a test.
            if self.model[inherited].visibility == Visibility::Protected {
                routine.visibility = Visibility::Protected;
            }
        }
        if name == "__init__" {
            (routine.kind, routine.signature.result) = (RoutineKind::Constructor, receiver);
        }
        Ok(())
    }

    pub(super) fn overridden_function(&mut self, class: ClassId, def: DefId) -> Option<FunctionId> {
        let base = match self.member(self.types[class].parent?, self.defs[def].name())? {
            Member::Methods(defs) => defs[0],
            Member::Property { set, .. } if self.defs[def].has(Trait::Setter) => set?,
            Member::Property { get, .. } => get,
        };
        if self.defs[base].has(Trait::Final) {
            return None;
        }
        self.plain_function(base).ok()
    }

    /// A call passes an argument for each parameter of the method that it sees.
    fn python_override(
        &mut self,
        def: DefId,
        parameters: &[Ty],
        result: Ty,
        base: FunctionId,
    ) -> Checked<Option<RoutineId>> {
        let base_def = self.functions[base].def;
        let defaults = |def: DefId| -> Vec<_> {
            let parameters = self.defs[def].node.parameters.iter();
            parameters
                .map(|it| {
                    it.default().map(|value| (it.name().as_str(), ComparableExpr::from(value)))
                })
                .collect()
        };
        let (mine, theirs) = (defaults(def), defaults(base_def));
        let keeps_defaults = match self.defs[def].name() {
            "__init__" => mine == theirs,
            _ => mine.iter().zip(&theirs).all(|(mine, theirs)| mine.is_some() || theirs.is_none()),
        };
        let is_alike = self.functions[base].parameters.get(1..) == Some(parameters)
            && keeps_defaults
            && self.defs[def].kind == self.defs[base_def].kind
            && self.defs[def].has(Trait::Getter) == self.defs[base_def].has(Trait::Getter)
            && self.types.is_covariant(result, self.functions[base].result);
        let inherited = self.functions[base].parameters.get(1..).unwrap_or_default();
        let only_adds = parameters.starts_with(inherited)
            && mine.iter().skip(theirs.len()).all(Option::is_some)
            && mine.len() > theirs.len()
            && self.defs[def].kind == DefKind::Method
            && keeps_defaults
            && self.types.is_covariant(result, self.functions[base].result);
        let name = self.defs[def].name();
        match is_alike {
            true => Ok(Some(self.functions[base].routine)),
            // It gets a slot of its own, which Pascal code would not know to call.
            false if only_adds && !self.program.is_mixed => Ok(None),
            false if name == "__init__" || self.defs[def].generated.is_some() => Ok(None),
            false => self.error_with(
                format!("`{name}` does not match the method that it overrides"),
                "keep its parameters, their types and its result type",
            ),
        }
    }

    fn pascal_override(
        &mut self,
        class: ClassId,
        name: &str,
        kind: DefKind,
        parameters: &[Ty],
        result: Ty,
    ) -> Checked<Option<RoutineId>> {
        let (model, wanted) = (self.model, pascal_name(name));
        let symbols =
            self.types.pascal_members(self.types[self.types.pascal_ancestor(class)].ty, wanted);
        let routines = symbols.into_iter().filter_map(|symbol| match symbol {
            Symbol::Routine(routine) => Some(routine),
            _ => None,
        });
        // A method that happens to be called `dispatch` has nothing to do with TObject's.
        let candidates: Vec<RoutineId> = routines
            .filter(|&it| {
                model[it].owner_type() != model.root_class() || model.routine_name(it) == wanted
            })
            .filter(|&it| model[it].is_virtual())
            .filter(|&it| {
                model[it].flags().contains(RoutineFlags::CLASS) == (kind == DefKind::ClassMethod)
            })
            .collect();
        let found = candidates
            .iter()
            .copied()
            .find(|&it| matches_pascal(self.model, self.types, it, parameters, result));
        match (found, candidates.first()) {
            (None, Some(&virtual_method)) if name != "__init__" && name != "__eq__" => {
                let hint = format!(
                    "annotate it as `{}`",
                    describe_pascal(self.model, self.types, virtual_method)
                );
                self.error_with(
                    format!("`{name}` does not match the Pascal method that it overrides"),
                    hint,
                )
            }
            _ => Ok(found),
        }
    }
}

fn matches_pascal(
    model: &Model,
    types: &Types,
    routine: RoutineId,
    parameters: &[Ty],
    result: Ty,
) -> bool {
    let declared = &model[routine];
    let theirs = &declared.signature.parameters;
    let their_result = match declared.kind {
        RoutineKind::Constructor => Ty::None,
        _ => types.python_type(declared.signature.result),
    };
    theirs.len() == parameters.len()
        && types.is_covariant(result, their_result)
        && theirs.iter().zip(parameters).all(|(their, &mine)| {
            let is_plain = !their.mode.is_variable() || matches!(mine, Ty::Pascal(_));
            is_plain && types.python_type(their.ty) == types.required(mine)
        })
}

fn describe_pascal(model: &Model, types: &Types, routine: RoutineId) -> String {
    let mut text = String::from("(self");
    for parameter in &model[routine].signature.parameters {
        let ty = types.python_type(parameter.ty);
        text += &format!(", {}: {}", model.text(parameter.name), types.describe(ty));
    }
    let result = types.python_type(model[routine].signature.result);
    format!("{text}) -> {}", types.describe(result))
}
