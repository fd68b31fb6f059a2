//! Functions and methods. A [`Def`] is a `def` statement, and a [`Function`] is one with all its
//! types known: the library's templates have one for each set of types that they are used with.

use std::ops::Index;

use model::RoutineId;
use ruff_python_ast as ast;
use rustc_hash::FxHashMap;
use source::Span;

use crate::context::{Context, Strictness};
use crate::errors::Checked;
use crate::loading::ModuleId;
use crate::types::{ClassId, Ty, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(usize);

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

pub struct Def<'a> {
    pub node: &'a ast::StmtFunctionDef,
    pub module: ModuleId,
    pub class: Option<ClassId>,
    pub kind: DefKind,
    pub type_parameters: Vec<&'a str>,
    pub traits: Vec<Trait>,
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

    /// Whether it is the library's, and each call decides the types of its parameters.
    pub fn is_template(&self) -> bool {
        let mut parameters =
            self.node.parameters.iter().skip(usize::from(self.kind != DefKind::Function));
        self.module.is_library() && (!self.type_parameters.is_empty() || parameters.any(takes_any))
    }

    pub fn has_annotations(&self) -> bool {
        self.node.returns.is_some()
            || self.node.parameters.iter().any(|it| it.annotation().is_some())
    }

    pub fn receiver_type(&self, types: &Types) -> Option<Ty> {
        match self.kind {
            DefKind::Function => None,
            DefKind::Method => self.class.map(|class| types.instance_type(class)),
            DefKind::ClassMethod => self.class.map(Ty::Class),
        }
    }
}

pub struct Function<'a> {
    pub def: DefId,
    pub context: Context<'a>,
    /// With `self` or `cls`.
    pub parameters: Vec<Ty>,
    pub result: Ty,
    pub routine: RoutineId,
    /// Tells a template's functions apart. It is empty for the *plain* one, which has the annotated
    /// types. Only that can be virtual, or be seen from Pascal.
    pub key: Vec<Ty>,
    /// Whether it has other types than are annotated. The annotations in it then say nothing.
    pub is_loose: bool,
}

impl Function<'_> {
    pub fn is_plain(&self) -> bool {
        self.key.is_empty()
    }
}

#[derive(Default)]
pub struct Defs<'a>(Vec<Def<'a>>);

impl<'a> Defs<'a> {
    pub fn add(&mut self, def: Def<'a>) -> DefId {
        self.0.push(def);
        DefId(self.0.len() - 1)
    }

    /// Those at the module's top level.
    pub fn functions_of(&self, module: ModuleId) -> Vec<DefId> {
        let all = (0..self.0.len()).map(DefId);
        all.filter(|&def| self[def].module == module && self[def].class.is_none()).collect()
    }
}

impl<'a> Index<DefId> for Defs<'a> {
    type Output = Def<'a>;

    fn index(&self, id: DefId) -> &Def<'a> {
        &self.0[id.0]
    }
}

#[derive(Default)]
pub struct Functions<'a> {
    functions: Vec<Function<'a>>,
    ids: FxHashMap<(DefId, Vec<Ty>), FunctionId>,
    counts: FxHashMap<DefId, usize>,
    /// What the annotations say of each parameter.
    declared: FxHashMap<DefId, Checked<Vec<Ty>>>,
}

impl<'a> Functions<'a> {
    pub fn add(&mut self, function: Function<'a>) -> FunctionId {
        let id = FunctionId(self.functions.len());
        self.ids.insert((function.def, function.key.clone()), id);
        *self.counts.entry(function.def).or_default() += 1;
        self.functions.push(function);
        id
    }

    pub fn find(&self, def: DefId, key: &[Ty]) -> Option<FunctionId> {
        self.ids.get(&(def, key.to_vec())).copied()
    }

    pub fn count_of(&self, def: DefId) -> usize {
        self.counts.get(&def).copied().unwrap_or(0)
    }

    pub fn declared(&self, def: DefId) -> Option<Checked<Vec<Ty>>> {
        self.declared.get(&def).cloned()
    }

    pub fn set_declared(&mut self, def: DefId, types: Checked<Vec<Ty>>) {
        self.declared.insert(def, types);
    }

    pub fn set_routine(&mut self, function: FunctionId, result: Ty, routine: RoutineId) {
        (self.functions[function.0].result, self.functions[function.0].routine) = (result, routine);
    }

    pub fn set_strictness(&mut self, function: FunctionId, strictness: Strictness) {
        self.functions[function.0].context.strictness = strictness;
    }

    /// Those that there are now.
    pub fn ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        (0..self.functions.len()).map(FunctionId)
    }
}

impl<'a> Index<FunctionId> for Functions<'a> {
    type Output = Function<'a>;

    fn index(&self, id: FunctionId) -> &Function<'a> {
        &self.functions[id.0]
    }
}

/// The name that an annotation starts with.
pub fn head(annotation: Option<&ast::Expr>) -> &str {
    let name = annotation.map(|it| it.as_subscript_expr().map_or(it, |subscript| &subscript.value));
    name.and_then(ast::Expr::as_name_expr).map_or("", |name| name.id.as_str())
}

/// Whether a library parameter has whatever type its argument has.
pub fn takes_any(parameter: ast::AnyParameterRef) -> bool {
    parameter.annotation().is_none() || head(parameter.annotation()) == "_Each"
}
