//! Makes a `def` a method of the shared class model: virtual, or the override of a Python or
//! Pascal method, whose signature it then takes.

use model::{
    Dispatch, Model, Receiver, Routine, RoutineFlags, RoutineId, RoutineKind, Symbol, Visibility,
};
use ruff_python_ast as ast;
use ruff_python_ast::comparable::ComparableExpr;

use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::pascal_name;
use crate::tables::{DefId, DefKind, Function, FunctionId, Member, Trait};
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
        if self.defs[base].has(Trait::Final) || self.is_template(base) {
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
        let name = self.defs[def].name();
        let keeps_defaults = match name {
            "__init__" => mine == theirs,
            _ => mine.iter().zip(&theirs).all(|(mine, theirs)| mine.is_some() || theirs.is_none()),
        };
        match keeps_defaults && self.is_alike(def, parameters, result, base) {
            true => Ok(Some(self.functions[base].routine)),
            false if name == "__init__" => Ok(None),
            false => self.check_unseen(def).map(|()| None),
        }
    }

    fn is_alike(&self, def: DefId, parameters: &[Ty], result: Ty, base: FunctionId) -> bool {
        let (own, other) = (&self.defs[def], &self.defs[self.functions[base].def]);
        self.functions[base].parameters.get(1..) == Some(parameters)
            && own.kind == other.kind
            && own.has(Trait::Getter) == other.has(Trait::Getter)
            && self.types.is_covariant(result, self.functions[base].result)
    }

    /// Python calls find an override that has a slot of its own, or none. Pascal code would miss it.
    fn check_unseen(&mut self, def: DefId) -> Checked<()> {
        let has_pascal_ancestor =
            self.defs[def].class.is_some_and(|it| !self.is_owned_by_references(it));
        if !self.program.is_exported && !has_pascal_ancestor || self.defs[def].generated.is_some() {
            return Ok(());
        }
        self.error_with(
            format!("`{}` does not match the method that it overrides", self.defs[def].name()),
            "keep its parameters, their types and its result type",
        )
    }

    /// A method with a type left open is not virtual, so Pascal code must have no reason to call it.
    pub(super) fn check_template_method(&mut self, class: ClassId, def: DefId) -> Checked<()> {
        let (name, ancestor) = (self.defs[def].name(), self.types.pascal_ancestor(class));
        let inherited = self.types.pascal_members(self.types[ancestor].ty, pascal_name(name));
        let is_virtual =
            |it: &Symbol| matches!(it, Symbol::Routine(it) if self.model[*it].is_virtual());
        let is_awaited = match name {
            "__init__" => self.program.is_exported,
            _ => ancestor != ClassId::OBJECT && inherited.iter().any(is_virtual),
        };
        if is_awaited
            && !self.defs[def].module.is_bundled()
            && self.types[class].arguments.is_empty()
        {
            return self.plain_function(def).map(drop);
        }
        self.overridden_function(class, def)
            .filter(|_| name != "__init__")
            .map_or(Ok(()), |_| self.check_unseen(def))
    }

    /// Whether a virtual call of the method that it overrides is a right call of this one.
    pub fn keeps_slot(&mut self, def: DefId) -> bool {
        let Some(class) = self.defs[def].class.filter(|_| !self.is_template(def)) else {
            return false;
        };
        let own = self.attempt(|this| this.plain_function(def));
        let Some((own, base)) = own.zip(self.overridden_function(class, def)) else { return false };
        let heading = |def: DefId| {
            let parameters = self.defs[def].node.parameters.iter().skip(1);
            parameters
                .map(|it| (it.name().as_str(), it.default().map(ComparableExpr::from)))
                .collect::<Vec<_>>()
        };
        let mut defaults = self.defs[def].node.parameters.iter().filter_map(|it| it.default());
        let Function { ref parameters, result, .. } = self.functions[own];
        heading(def) == heading(self.functions[base].def)
            && defaults.all(ast::Expr::is_literal_expr)
            && self.inference.wish(own).is_none()
            && self.is_alike(def, &parameters[1..], result, base)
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
