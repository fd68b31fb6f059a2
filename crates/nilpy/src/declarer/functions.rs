//! Reads the heading of a `def`, and declares the routine of each function that it stands for.

use model::{
    Code, Dispatch, Implementation, Owner, Path, Receiver, Routine, RoutineFlags, RoutineKind,
    Visibility,
};
use ruff_python_ast as ast;

use crate::LAYER;
use crate::context::Context;
use crate::declarer::Declarer;
use crate::declarer::classes::NESTING_LIMIT;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::scan::Scan;
use crate::tables::{Def, DefId, DefKind, Defs, Function, FunctionId, Modules, Trait};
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
        if !type_parameters.is_empty() && class.is_some() {
            traits.push(Trait::Final);
        }
        Ok(self.defs.add(Def { node, module, class, kind, type_parameters, traits, generated }))
    }

    pub fn check_heading(&mut self, node: &ast::StmtFunctionDef) -> Checked<()> {
        if node.is_async {
            return self.unsupported("`async`", "use a generator");
        }
        if node.parameters.kwarg.is_some() {
            return self.unsupported("a `**` parameter", "name each parameter, or pass a dict");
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
        context.origin = self.defs[def].module.is_library().then(|| self.blame());
        context
    }

    /// The function that a `def` without type parameters declares.
    pub fn plain_function(&mut self, def: DefId) -> Checked<FunctionId> {
        if let Some(function) = self.functions.find(def, &[]) {
            return Ok(function);
        }
        let (node, context) = (self.defs[def].node, self.def_context(def));
        let receiver = self.defs[def].receiver_type(self.types);
        let parameters =
            self.within(context.clone(), |this| this.parameter_types(node, receiver))?;
        self.add_function(def, context, parameters, Vec::new())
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
            let implied = implied.filter(|_| node.name.as_str() == "__exit__");
            let annotation = parameter.annotation().or_else(|| self.syntax.expression(implied?));
            if let Some(ast::Expr::Starred(pack)) = annotation.filter(|_| self.context.in_library())
            {
                return self.annotation(&pack.value);
            }
            let Some(annotation) = annotation else {
                let name = parameter.name();
                let message = format!("parameter `{name}` needs a type annotation");
                return self.located(name, |this| {
                    this.error_with(message, format!("write `{name}: int`, say"))
                });
            };
            let ty = self.annotation(annotation)?;
            if parameter.is_variadic() { self.builtin_type("tuple", &[ty]) } else { Ok(ty) }
        });
        receiver.map(Ok).into_iter().chain(declared).collect()
    }

    pub fn result_type(&mut self, node: &'a ast::StmtFunctionDef) -> Checked<Ty> {
        match &node.returns {
            Some(annotation) => self.annotation(annotation),
            None if !Scan::of_body(&node.body).has_result => Ok(Ty::None),
            None => self.located(&node.name, |this| {
                let message = format!("`{}` needs a return annotation", node.name);
                this.error_with(message, "write `-> int`, say")
            }),
        }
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
        let node = self.defs[def].node;
        if key.iter().any(|&ty| self.types.depth(ty) > NESTING_LIMIT) {
            return self.error(format!("the type arguments of `{}` grow without end", node.name));
        }
        let (result, routine) = self.within(context.clone(), |this| {
            let inherited = this.defs[def]
                .class
                .filter(|_| node.returns.is_none() && this.defs[def].generated.is_some());
            let mut result = match inherited.and_then(|class| this.overridden_function(class, def))
            {
                Some(base) => this.functions[base].result,
                None => this.result_type(node)?,
            };
            if this.defs[def].has(Trait::Place) {
                result = this.types.pointer_to(result);
            }
            let routine = this.located(&node.name, |this| {
                let mut routine = this.static_routine(def, &parameters, result, &key);
                this.make_method(def, &parameters, result, &mut routine).map(|()| routine)
            })?;
            Ok((result, this.model.add_routine(LAYER, routine)))
        })?;
        let is_instance = self.defs[def].is_generic(self.types)
            || !key.is_empty() && !self.defs[def].module.is_library();
        let function = self
            .functions
            .add(key, Function { def, context, parameters, result, routine, is_instance });
        self.bodies.declare(routine, function);
        if is_instance {
            self.inference.note_change();
        }
        if (self.defs[def].has(Trait::Pure) || self.defs[def].has(Trait::Place))
            && !may_insert(self.types, self.modules, self.defs, def)
        {
            self.pure.insert(routine);
        }
        Ok(function)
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
