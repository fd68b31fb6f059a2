//! Functions and methods. A [`Def`] is a `def` statement, and a [`Function`] is one with all its
//! types known: the library's templates have one for each set of types that they are used with.

use model::{
    Code, Dispatch, Implementation, Owner, Path, Receiver, Routine, RoutineFlags, RoutineId,
    RoutineKind, Visibility,
};
use ruff_python_ast as ast;
use source::Span;

use crate::LAYER;
use crate::checker::{Checked, Checker, Context};
use crate::declarations::{ClassId, Module};
use crate::loading::ModuleId;
use crate::routines::Scan;
use crate::typing::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub usize);

/// What a function gets as its first parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefKind {
    Function,
    Method,
    ClassMethod,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    Static,
    Class,
    Getter,
    Setter,
    Abstract,
    /// The user's `@final`, which changes nothing.
    Sealed,
    /// Not virtual.
    Final,
    /// Runs none of the user's code, or too little to lose an argument that it borrows.
    Inline,
    /// Changes nothing that its caller can see.
    Pure,
    /// Pure, and returns a pointer: the call stands for what that points to.
    Place,
    /// Its arithmetic wraps, and its shifts are the machine's.
    Unchecked,
    /// The unit `NilPython` imports it by name.
    Export,
}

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

pub struct Def<'a> {
    pub node: &'a ast::StmtFunctionDef,
    pub module: ModuleId,
    pub class: Option<ClassId>,
    pub kind: DefKind,
    pub type_parameters: Vec<&'a str>,
    traits: Vec<Trait>,
    /// For a dataclass's method, the place of the class.
    pub generated: Option<Span>,
}

impl<'a> Def<'a> {
    pub fn name(&self) -> &'a str {
        &self.node.name
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

pub struct Function<'a> {
    pub def: DefId,
    pub context: Context<'a>,
    /// With `self` or `cls`.
    pub parameters: Vec<Ty>,
    pub result: Ty,
    pub routine: RoutineId,
    /// Whether it is one of several that the user's `def` stands for.
    pub is_instance: bool,
}

impl<'a> Checker<'a> {
    pub fn add_def(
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
            shared.filter(|(name, _)| class.is_some_and(|class| self.class_has(class, name)));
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
        let type_parameters = self.type_parameters(node.type_params.as_deref(), heading);
        if !type_parameters.is_empty() && class.is_some() {
            traits.push(Trait::Final);
        }
        self.defs.push(Def { node, module, class, kind, type_parameters, traits, generated });
        Ok(DefId(self.defs.len() - 1))
    }

    pub fn check_heading(&mut self, node: &ast::StmtFunctionDef) -> Checked<()> {
        if node.is_async {
            return self.unsupported("`async`", "use a generator");
        }
        if node.parameters.kwarg.is_some() {
            return self.unsupported("a `**` parameter", "name each parameter, or pass a dict");
        }
        if node.type_params.is_some() && !self.in_library() {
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
        let for_library = LIBRARY_DECORATORS.iter().filter(|_| self.in_library());
        match for_library.chain(for_methods).find(|(known, _)| *known == name) {
            Some(&(_, found)) => Ok(found),
            None => self.unsupported("this decorator on a method", "call a decorated function"),
        }
    }

    /// Where a function's annotations are resolved. Its own type parameters start unknown.
    pub fn def_context(&mut self, def: DefId) -> Context<'a> {
        let mut context = match self[def].class {
            Some(class) => self.class_context(class),
            None => Context::of(self[def].module),
        };
        context.bindings.extend(self[def].type_parameters.iter().map(|&name| (name, Ty::Unknown)));
        context.fixed_span = self[def].generated;
        context.origin = self.is_library(self[def].module).then(|| self.blame());
        context
    }

    /// The function that a `def` without type parameters declares.
    pub fn plain_function(&mut self, def: DefId) -> Checked<FunctionId> {
        if let Some(&function) = self.function_ids.get(&(def, Vec::new())) {
            return Ok(function);
        }
        let (node, context) = (self[def].node, self.def_context(def));
        let receiver = self.receiver_type(def);
        let parameters =
            self.within(context.clone(), |this| this.parameter_types(node, receiver))?;
        self.add_function(def, context, parameters, Vec::new())
    }

    pub fn receiver_type(&self, def: DefId) -> Option<Ty> {
        match self[def].kind {
            DefKind::Function => None,
            DefKind::Method => self[def].class.map(|class| self.instance_type(class)),
            DefKind::ClassMethod => self[def].class.map(Ty::Class),
        }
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
            if let Some(ast::Expr::Starred(pack)) = annotation.filter(|_| self.in_library()) {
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
        if let Some(&function) = self.function_ids.get(&(def, key.clone())) {
            return Ok(function);
        }
        let node = self[def].node;
        if key.iter().any(|&ty| self.depth(ty) > super::classes::NESTING_LIMIT) {
            return self.error(format!("the type arguments of `{}` grow without end", node.name));
        }
        let (result, routine) = self.within(context.clone(), |this| {
            let inherited =
                this[def].class.filter(|_| node.returns.is_none() && this[def].generated.is_some());
            let mut result = match inherited.and_then(|class| this.overridden_function(class, def))
            {
                Some(base) => this[base].result,
                None => this.result_type(node)?,
            };
            if this[def].has(Trait::Place) {
                result = Ty::Pointer(this.rows.intern(&[result]));
            }
            let routine = this.located(&node.name, |this| {
                let mut routine = this.static_routine(def, &parameters, result, &key);
                this.make_method(def, &parameters, result, &mut routine).map(|()| routine)
            })?;
            Ok((result, this.model.add_routine(LAYER, routine)))
        })?;
        let function = FunctionId(self.functions.len());
        let is_instance =
            self.is_generic(def) || !key.is_empty() && !self.is_library(self[def].module);
        self.functions.push(Function { def, context, parameters, result, routine, is_instance });
        self.function_ids.insert((def, key), function);
        self.unchecked.insert(routine, function);
        self.inference.has_changed |= is_instance;
        if (self[def].has(Trait::Pure) || self[def].has(Trait::Place)) && !self.may_insert(def) {
            self.pure.insert(routine);
        }
        Ok(function)
    }

    /// Reading a dict changes it if it is a `defaultdict`.
    fn may_insert(&self, def: DefId) -> bool {
        self[def].name() == "__getitem__"
            && self[def].class.is_some_and(|class| self[class].name == "dict")
            && self.collections().is_some()
    }

    pub fn collections(&self) -> Option<&Module<'a>> {
        self.modules.iter().find(|module| module.source.name == "python.collections")
    }

    fn static_routine(&mut self, def: DefId, parameters: &[Ty], result: Ty, key: &[Ty]) -> Routine {
        let (node, unit) = (self[def].node, self.unit());
        let owner = self[def].class.map_or(Owner::Unit(unit), |class| Owner::Type(self[class].ty));
        // The position tells overloads apart, and a property's two halves.
        let may_share_name =
            self.in_library() || self[def].has(Trait::Setter) || self[def].has(Trait::Getter);
        let serial = if may_share_name { node.name.range.start().into() } else { 0 };
        let path = Path::new(unit, owner, Some(self.model.names.intern(&node.name)), serial);
        let names = node.parameters.iter().map(|parameter| parameter.name().as_str());
        let mut flags = RoutineFlags::empty();
        flags
            .set(RoutineFlags::INLINE, self[def].has(Trait::Inline) || self[def].has(Trait::Place));
        let returns = node.returns.as_deref().and_then(|annotation| self.builtin_name(annotation));
        flags.set(RoutineFlags::NO_RETURN, matches!(returns, Some("NoReturn" | "Never")));
        let aliases =
            self[def].has(Trait::Export).then(|| node.name.to_string()).into_iter().collect();
        Routine {
            path: Path { arguments: self.tags(key), ..path },
            span: self.at,
            kind: RoutineKind::Plain,
            receiver: Receiver::None,
            signature: self.model_signature(names.zip(parameters.iter().copied()), result),
            dispatch: Dispatch::Static,
            declared_flags: flags,
            visibility: Visibility::Public,
            message: None,
            implementation: Implementation { code: Code::Body, flags, aliases }.into(),
        }
    }
}
