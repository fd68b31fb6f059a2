//! The surroundings of the syntax that is being checked.

use source::Span;

use crate::loading::ModuleId;
use crate::types::{ClassId, Ty, Types};

/// What becomes of an operation that CPython is sure to raise an exception for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// It is an error.
    Refuses,
    /// It raises, as it may well not be reached with these types.
    Warns,
    /// It raises, and something is there to catch that.
    Raises,
}

/// Where names are looked up, and where errors are shown.
#[derive(Clone)]
pub struct Context<'a> {
    pub module: ModuleId,
    /// A template's type parameters.
    pub bindings: Vec<(&'a str, Ty)>,
    /// The place of all syntax that does not lie in the module's file.
    pub fixed_span: Option<Span>,
    /// The user's code that a library template is checked for.
    pub origin: Option<Span>,
    /// False for annotations and default values, which see no function's variables.
    pub sees_locals: bool,
    pub strictness: Strictness,
    /// Whether annotations are only where inference starts, and so need not spell a type.
    pub reads_hints: bool,
}

impl<'a> Context<'a> {
    pub fn of(module: ModuleId) -> Self {
        Context {
            module,
            bindings: Vec::new(),
            fixed_span: None,
            origin: None,
            sees_locals: false,
            strictness: Strictness::Refuses,
            reads_hints: false,
        }
    }

    /// Where the annotations of a class that Python declares are resolved.
    pub fn of_class(types: &Types<'a>, class: ClassId) -> Self {
        let template = &types[types[class].template.expect("Python declares it")];
        let parameters = template.parameters.iter().copied();
        let mut bindings: Vec<_> = parameters.zip(types[class].arguments.iter().copied()).collect();
        bindings.push(("Self", types.instance_type(class)));
        Context { bindings, ..Context::of(template.module) }
    }

    pub fn in_library(&self) -> bool {
        self.module.is_library()
    }

    pub fn type_binding(&self, name: &str) -> Option<Ty> {
        self.bindings.iter().find(|(bound, _)| *bound == name).map(|&(_, ty)| ty)
    }
}
