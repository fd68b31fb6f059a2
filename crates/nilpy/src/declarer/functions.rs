//! Reads the heading of a `def`, and declares the routine of each function that it stands for.

use model::{
    Code, Dispatch, Implementation, Owner, Path, Receiver, Routine, RoutineFlags, RoutineKind,
    Visibility,
};
use ruff_python_ast as ast;

use crate::LAYER;
use crate::context::{Context, Strictness};
use crate::declarer::Declarer;
use crate::declarer::classes::NESTING_LIMIT;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::scan::Scan;
use crate::tables::{Def, DefId, DefKind, Defs, Function, FunctionId, Modules, Slot, Trait};
use crate::types::{ClassId, Ty, Types};

const DECORATORS: [(&str, Trait); 5] = [
    ("final", Trait::Sealed),
    ("staticmethod", Trait::Static),
    ("classmethod", Trait::Class),
    ("property", Trait::Getter),
    ("abstractmethod", Trait::Abstract),
];

/// On a class, the last two apply to all its methods.
const LIBRARY_DECORATORS: [(&str, Trait); 6] = [
    ("final", Trait::Final),
    ("inline", Trait::Inline),
    ("place", Trait::Place),
    ("export", Trait::Export),
    ("pure", Trait::Pure),
    ("unchecked", Trait::Unchecked),
];

impl<'a> Declarer<'_, 'a> {
    pub(super) fn add_def(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        class: Option<ClassId>,
    ) -> Checked<DefId> {
        self.located(&node.name, |this| this.check_heading(node))?;
        let mut traits = Vec::new();
        for decorator in &node.decorator_list {
            traits.push(
                self.located(decorator, |this| this.decorator(&decorator.expression, class))?,
            );
        }
        let shared = LIBRARY_DECORATORS[4..].iter();
        let shared =
            shared.filter(|(name, _)| class.is_some_and(|class| self.types.class_has(class, name)));
        traits.extend(shared.map(|&(_, shared)| shared));
        let kind = match class {
            Some(_) if traits.contains(&Trait::Class) => DefKind::ClassMethod,
            Some(_) if !traits.contains(&Trait::Static) => DefKind::Method,
            _ => DefKind::Function,
        };
        if kind != DefKind::Function
            && node.parameters.posonlyargs.len() + node.parameters.args.len() == 0
        {
            return self.error(format!("`{}` needs `self` as its first parameter", node.name));
        }
        let (module, generated) = (self.context.module, self.context.fixed_span);
        let heading = node.parameters.iter().filter_map(|it| it.annotation());
        let type_parameters = self.names().type_parameters(node.type_params.as_deref(), heading);
        if !type_parameters.is_empty() && class.is_some() && module.is_library() {
            traits.push(Trait::Final);
        }
        Ok(self.defs.add(Def { node, module, class, kind, type_parameters, traits, generated }))
    }

    pub fn check_heading(&mut self, node: &ast::StmtFunctionDef) -> Checked<()> {
        if node.is_async {
            return self.unsupported("`async`", "use a generator");
        }

        if node.type_params.is_some() && !self.context.in_library() {
            return self.unsupported("this syntax", "Python 3.11 has `TypeVar`");
        }
        Ok(())
    }

    fn decorator(&mut self, expr: &'a ast::Expr, class: Option<ClassId>) -> Checked<Trait> {
        let name = match expr {
            ast::Expr::Attribute(attribute) if attribute.attr.as_str() == "setter" => {
                return Ok(Trait::Setter);
            }
            ast::Expr::Attribute(attribute) => attribute.attr.as_str(),
            _ => expr.as_name_expr().map_or("", |name| name.id.as_str()),
        };
        let for_methods = DECORATORS.iter().filter(|_| class.is_some());
        let for_library = LIBRARY_DECORATORS.iter().filter(|_| self.context.in_library());
        match for_library.chain(for_methods).find(|(known, _)| *known == name) {
            Some(&(_, found)) => Ok(found),
            None => self.unsupported("this decorator on a method", "call a decorated function"),
        }
    }

    /// Where a function's annotations are resolved. Its own type parameters start unknown.
    pub fn def_context(&self, def: DefId) -> Context<'a> {
        let mut context = match self.defs[def].class {
            Some(class) => Context::of_class(self.types, class),
            None => Context::of(self.defs[def].module),
        };
        context
            .bindings
            .extend(self.defs[def].type_parameters.iter().map(|&name| (name, Ty::Unknown)));
        context.fixed_span = self.defs[def].generated;
        context.origin = self.defs[def].module.is_bundled().then(|| self.blame());
        if !self.defs[def].has_annotations() && !self.defs[def].module.is_library() {
            context.strictness = Strictness::Warns;
        }
        context
    }

    /// What the annotations say of each parameter, with `self` or `cls`.
    pub fn declared_types(&mut self, def: DefId) -> Checked<Vec<Ty>> {
        if let Some(types) = self.functions.declared(def) {
            return types;
        }
        let (node, receiver) = (self.defs[def].node, self.defs[def].receiver_type(self.types));
        let types = self.within(self.def_context(def), |this| this.parameter_types(node, receiver));
        self.functions.set_declared(def, types.clone());
        types
    }

    /// Whether it has no plain function, as its calls decide some of its types.
    pub fn is_template(&mut self, def: DefId) -> bool {
        let is_open = |this: &mut Self| {
            this.declared_types(def)
                .is_ok_and(|types| types.iter().any(|&it| this.types.is_partial(it)))
        };
        self.defs[def].is_template() || !self.defs[def].module.is_library() && is_open(self)
    }

    /// The function with the types that are annotated.
    pub fn plain_function(&mut self, def: DefId) -> Checked<FunctionId> {
        if let Some(function) = self.functions.find(def, &[]) {
            return Ok(function);
        }
        if !self.defs[def].module.is_library() && self.is_template(def) {
            let message = format!(
                "Pascal code is to call `{}`, whose types are not all known",
                self.defs[def].name()
            );
            return self.error_with(message, "annotate each of its parameters in full");
        }
        let parameters = self.declared_types(def)?;
        self.add_function(def, self.def_context(def), parameters, Vec::new())
    }

    pub fn parameter_types(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        receiver: Option<Ty>,
    ) -> Checked<Vec<Ty>> {
        let declared = node.parameters.iter().enumerate().skip(receiver.iter().len());
        let declared = declared.map(|(index, parameter)| {
            // `with` decides what these are.
            let implied = ["type[BaseException] | None", "BaseException | None", "object"];
            let implied =
                implied.get(if parameter.is_variadic() { 2 } else { index.wrapping_sub(1) });
            let implied = match node.name.as_str() {
                "__eq__" | "__ne__" => Some(&"object"),
                name => implied.filter(|_| name == "__exit__"),
            };
            let annotation = parameter.annotation().or_else(|| self.syntax.expression(implied?));
            if let Some(ast::Expr::Starred(pack)) = annotation.filter(|_| self.context.in_library())
            {
                return self.annotation(&pack.value);
            }
            match (annotation.map_or(Ok(Ty::Unknown), |it| self.hint(it))?, parameter.is_variadic())
            {
                (ty, true)
                    if node.parameters.kwarg.is_some() && index + 1 == node.parameters.len() =>
                {
                    self.builtin_type("dict", &[Ty::Str, ty])
                }
                (ty, true) if annotation.is_some() => self.builtin_type("tuple", &[ty]),
                (ty, _) => Ok(ty),
            }
        });
        receiver.map(Ok).into_iter().chain(declared).collect()
    }

    /// What its result starts as. One that is not a generator may return an iterator of any class.
    pub fn result_type(&mut self, node: &'a ast::StmtFunctionDef, is_loose: bool) -> Checked<Ty> {
        let Some(annotation) = &node.returns else {
            let is_procedure =
                self.context.in_library() || ["__init__", "__del__"].contains(&node.name.as_str());
            return Ok(if is_procedure { Ty::None } else { Ty::Unknown });
        };
        let ty = self.hint(annotation)?;
        let is_any_iterator = self.types.arguments_of(ty, "Iterator").is_some()
            && !self.context.in_library()
            && !self.program.is_mixed
            && !Scan::of_body(&node.body).has_yield;
        Ok(if is_loose && ty != Ty::None || is_any_iterator { Ty::Unknown } else { ty })
    }

    /// `key` tells a template's functions apart, and is empty for any other.
    pub fn add_function(
        &mut self,
        def: DefId,
        context: Context<'a>,
        parameters: Vec<Ty>,
        key: Vec<Ty>,
    ) -> Checked<FunctionId> {
        if let Some(function) = self.functions.find(def, &key) {
            return Ok(function);
        }
        let (node, is_library) = (self.defs[def].node, self.defs[def].module.is_library());
        if key.iter().any(|&ty| self.types.depth(ty) > NESTING_LIMIT) {
            return self.error(format!("the type arguments of `{}` grow without end", node.name));
        }
        let is_loose = !is_library && self.declared_types(def)? != parameters;
        let mut result = self.within(context.clone(), |this| this.result_type(node, is_loose))?;
        if self.defs[def].has(Trait::Place) {
            result = self.types.pointer_to(result);
        }
        let is_hash = node.name.as_str() == "__hash__";
        let (result, routine) = (if is_hash { Ty::Int } else { result }, self.module().run);
        let function = self.functions.add(Function {
            def,
            context,
            parameters,
            result,
            routine,
            key,
            is_loose,
        });
        if !is_library {
            let is_promised = self.program.is_mixed
                && self.functions[function].is_plain()
                && node.returns.is_some();
            match is_hash || is_promised && !self.types.is_partial(result) {
                true => self.inference.settle(Slot::Result(function), result),
                false => self.inference.set_type(Slot::Result(function), result),
            }
        }
        self.declare_routine(function, result, is_library).map(|()| function)
    }

    /// Follows a change in the result that is inferred.
    pub fn refresh(&mut self, function: FunctionId) {
        let result = self.inference.slot_type(Slot::Result(function));
        if let Some(result) = result.filter(|&it| it != self.functions[function].result) {
            let _ = self.declare_routine(function, result, false);
        }
    }

    /// Whether a method matches what it overrides is told only once its result is final.
    pub(super) fn declare_routine(
        &mut self,
        function: FunctionId,
        result: Ty,
        is_final: bool,
    ) -> Checked<()> {
        let Function { def, ref context, ref parameters, ref key, .. } = self.functions[function];
        let (context, parameters, key) = (context.clone(), parameters.clone(), key.clone());
        let (is_library, name) = (self.defs[def].module.is_library(), self.defs[def].name());
        let (routine, outcome) = self.within(context, |this| {
            this.located(&this.defs[def].node.name, |this| {
                let mut routine = this.static_routine(def, &parameters, result, &key);
                let mut make =
                    |this: &mut Self| this.make_method(def, &parameters, result, &mut routine);
                let outcome = match is_library || key.is_empty() {
                    true if is_final => make(this),
                    true => this.attempt(make).map_or(Ok(()), Ok),
                    false => Ok(()),
                };
                (this.model.add_routine(LAYER, routine), outcome)
            })
        });

        self.functions.set_routine(function, result, routine);
        self.bodies.declare(routine, function);
        let is_for_pascal =
            self.program.is_mixed && key.is_empty() && !self.defs[def].module.is_bundled();
        if !is_for_pascal || name == "__hash__" {
            let is_range = self.defs[def].class.is_some_and(|it| self.types[it].name == "range");
            self.layout.note_unbounded(
                routine,
                is_library && !is_range && ["__len__", "ord"].contains(&name),
            );
        }
        if (self.defs[def].has(Trait::Pure) || self.defs[def].has(Trait::Place))
            && !may_insert(self.types, self.modules, self.defs, def)
        {
            self.pure.insert(routine);
        }
        outcome
    }

    fn static_routine(&mut self, def: DefId, parameters: &[Ty], result: Ty, key: &[Ty]) -> Routine {
        let (node, unit) = (self.defs[def].node, self.module().unit);
        let owner = self.defs[def]
            .class
            .map_or(Owner::Unit(unit), |class| Owner::Type(self.types[class].ty));
        // The position tells overloads apart, and a property's two halves.
        let may_share_name = self.context.in_library()
            || self.defs[def].has(Trait::Setter)
            || self.defs[def].has(Trait::Getter);
        let serial = if may_share_name { node.name.range.start().into() } else { 0 };
        let path = Path::new(unit, owner, Some(self.model.names.intern(&node.name)), serial);
        let names = node.parameters.iter().map(|parameter| parameter.name().as_str());
        let mut flags = RoutineFlags::empty();
        flags.set(
            RoutineFlags::INLINE,
            self.defs[def].has(Trait::Inline) || self.defs[def].has(Trait::Place),
        );
        let returns =
            node.returns.as_deref().and_then(|annotation| self.names().builtin_name(annotation));
        flags.set(RoutineFlags::NO_RETURN, matches!(returns, Some("NoReturn" | "Never")));
        let aliases =
            self.defs[def].has(Trait::Export).then(|| node.name.to_string()).into_iter().collect();
        Routine {
            path: Path { arguments: self.layout.tags(key), ..path },
            span: self.at,
            kind: RoutineKind::Plain,
            receiver: Receiver::None,
            signature: self.layout.model_signature(names.zip(parameters.iter().copied()), result),
            dispatch: Dispatch::Static,
            declared_flags: flags,
            visibility: Visibility::Public,
            message: None,
            implementation: Implementation { code: Code::Body, flags, aliases }.into(),
        }
    }
}

/// Reading a dict changes it if it is a `defaultdict`.
fn may_insert<'a>(types: &Types, modules: &Modules<'a>, defs: &Defs<'a>, def: DefId) -> bool {
    defs[def].name() == "__getitem__"
        && defs[def].class.is_some_and(|class| types[class].name == "dict")
        && modules.collections().is_some()
}
