//! Makes a `def` a method of the shared class model: virtual, or the override of a Python or
//! Pascal method, whose signature it then takes.

use model::{
    Dispatch, Receiver, Routine, RoutineFlags, RoutineId, RoutineKind, Symbol, Visibility,
};
use ruff_python_ast::comparable::ComparableExpr;

use crate::checker::{Checked, Checker};
use crate::declarations::{ClassId, DefId, DefKind, FunctionId, Member, Trait};
use crate::runtime::RootMethod;
use crate::typing::Ty;

/// Special methods, and the Pascal method that each one is.
const PASCAL_NAMES: [(&str, RootMethod); 5] = [
    ("__init__", RootMethod::Create),
    ("__del__", RootMethod::Destroy),
    ("__eq__", RootMethod::Equals),
    ("__hash__", RootMethod::GetHashCode),
    ("__str__", RootMethod::ToString),
];

impl<'a> Checker<'a> {
    pub fn make_method(
        &mut self,
        def: DefId,
        parameters: &[Ty],
        result: Ty,
        routine: &mut Routine,
    ) -> Checked<()> {
        let (name, kind) = (self[def].name(), self[def].kind);
        let Some(class) = self[def].class else { return Ok(()) };
        let is_static = self.is_final(class) || self[def].has(Trait::Final);
        let base = self[class].parent.and_then(|parent| self.member(parent, name));
        if !self.in_library()
            && base.is_some_and(|it| {
                is_static || self[it.defs()[0]].has(Trait::Final) && self.is_generic(it.defs()[0])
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
        let is_accessor = self[def].has(Trait::Getter) || self[def].has(Trait::Setter);
        if !name.starts_with('_') && !is_accessor && !self.in_library() {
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

    /// The name under which Pascal code sees a method.
    pub fn pascal_name(name: &str) -> &str {
        PASCAL_NAMES
            .iter()
            .find(|(special, _)| *special == name)
            .map_or(name, |(_, method)| method.name())
    }

    pub fn overridden_function(&mut self, class: ClassId, def: DefId) -> Option<FunctionId> {
        let base = match self.member(self[class].parent?, self[def].name())? {
            Member::Methods(defs) => defs[0],
            Member::Property { set, .. } if self[def].has(Trait::Setter) => set?,
            Member::Property { get, .. } => get,
        };
        if self[base].has(Trait::Final) {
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
        let base_def = self[base].def;
        let defaults = |def: DefId| -> Vec<_> {
            let parameters = self[def].node.parameters.iter();
            parameters
                .map(|it| {
                    it.default().map(|value| (it.name().as_str(), ComparableExpr::from(value)))
                })
                .collect()
        };
        let (mine, theirs) = (defaults(def), defaults(base_def));
        let keeps_defaults = match self[def].name() {
            "__init__" => mine == theirs,
            _ => mine.iter().zip(&theirs).all(|(mine, theirs)| mine.is_some() || theirs.is_none()),
        };
        let is_alike = self[base].parameters.get(1..) == Some(parameters)
            && keeps_defaults
            && self[def].kind == self[base_def].kind
            && self[def].has(Trait::Getter) == self[base_def].has(Trait::Getter)
            && self.is_covariant(result, self[base].result);
        let inherited = self[base].parameters.get(1..).unwrap_or_default();
        let only_adds = parameters.starts_with(inherited)
            && mine.iter().skip(theirs.len()).all(Option::is_some)
            && mine.len() > theirs.len()
            && self[def].kind == DefKind::Method
            && keeps_defaults
            && self.is_covariant(result, self[base].result);
        let name = self[def].name();
        match is_alike {
            true => Ok(Some(self[base].routine)),
            // It gets a slot of its own, which Pascal code would not know to call.
            false if only_adds && !self.program.is_mixed => Ok(None),
            false if name == "__init__" || self[def].generated.is_some() => Ok(None),
            false => self.error_with(
                format!("`{name}` does not match the method that it overrides"),
                "keep its parameters, their types and its result type",
            ),
        }
    }

    fn is_covariant(&self, result: Ty, base: Ty) -> bool {
        match (self.required(result), self.required(base)) {
            (Ty::Object(class), Ty::Object(ancestor)) if !self.is_final(class) => {
                self.is_subclass(class, ancestor)
                    && (self.admits_none(base) || !matches!(result, Ty::Optional(_)))
            }
            _ => result == base,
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
        let (model, wanted) = (self.model, Self::pascal_name(name));
        let symbols = self.pascal_members(self[self.pascal_ancestor(class)].ty, wanted);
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
        let found =
            candidates.iter().copied().find(|&it| self.matches_pascal(it, parameters, result));
        match (found, candidates.first()) {
            (None, Some(&virtual_method)) if name != "__init__" && name != "__eq__" => {
                let hint = format!("annotate it as `{}`", self.describe_pascal(virtual_method));
                self.error_with(
                    format!("`{name}` does not match the Pascal method that it overrides"),
                    hint,
                )
            }
            _ => Ok(found),
        }
    }

    fn matches_pascal(&mut self, routine: RoutineId, parameters: &[Ty], result: Ty) -> bool {
        let declared = &self.model[routine];
        let theirs = &declared.signature.parameters;
        let their_result = match declared.kind {
            RoutineKind::Constructor => Ty::None,
            _ => self.python_type(declared.signature.result),
        };
        theirs.len() == parameters.len()
            && self.is_covariant(result, their_result)
            && theirs.iter().zip(parameters).all(|(their, &mine)| {
                let is_plain = !their.mode.is_variable() || matches!(mine, Ty::Pascal(_));
                is_plain && self.python_type(their.ty) == self.required(mine)
            })
    }

    fn describe_pascal(&mut self, routine: RoutineId) -> String {
        let model = self.model;
        let mut text = String::from("(self");
        for parameter in &model[routine].signature.parameters {
            let ty = self.python_type(parameter.ty);
            text += &format!(", {}: {}", model.text(parameter.name), self.describe(ty));
        }
        let result = self.python_type(model[routine].signature.result);
        format!("{text}) -> {}", self.describe(result))
    }

    /// The descendants of `class` that define a method of the same name.
    pub fn overriders(&self, def: DefId, class: ClassId) -> Vec<ClassId> {
        let mut found = self.descendants(class);
        found.retain(|&each| self.own_member(each, self[def].name()).is_some());
        found
    }

    /// The subclasses whose override has more parameters, and so a slot of its own.
    pub fn wider_overrides(&mut self, def: DefId, receiver: Ty) -> Vec<ClassId> {
        let (Ty::Object(class), false) = (receiver, self.is_library(self[def].module)) else {
            return Vec::new();
        };
        let count = self[def].node.parameters.len();
        let mut found = self.descendants(class);
        found.retain(|&each| match self.own_member(each, self[def].name()) {
            Some(Member::Methods(defs)) => self[defs[0]].node.parameters.len() > count,
            _ => false,
        });
        found
    }

    /// Whether a call of this method on a `class` may reach some other method.
    pub fn may_be_overridden(&self, def: DefId, class: ClassId) -> bool {
        self.program.is_open
            || self.is_library(self[def].module)
            || !self.overriders(def, class).is_empty()
    }
}
