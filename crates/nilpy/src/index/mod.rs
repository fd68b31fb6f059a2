//! The index of names, for editors.
//!
//! The checker gives up a statement at its first error, and never sees dead code or a generic
//! function that nothing calls. So the index has its own walk over the syntax, after all checking.
//! Scopes follow from the syntax. The owner of an attribute has the type that the checker has
//! [noted](Notes), or else the class that an annotation or a call names.

mod declarations;
mod expressions;
mod imports;
mod members;
mod notes;
mod scopes;
mod variables;
mod wording;

use model::Dispatch;
use ruff_python_ast as ast;
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;
use source::index::{Index, Occurrence};
use source::{FileId, Span};

use crate::bindings::Bindings;
use crate::context::Context;
use crate::index::scopes::Scopes;
use crate::loading::{Import, span_in};
use crate::names::Names;
use crate::tables::{Classes, Functions, Inference};
use crate::types::{ClassId, TemplateId, Ty};

pub use notes::{Callee, Notes};

/// As much of an expression's meaning as it takes to find its attributes and its keywords.
#[derive(Clone, Copy)]
enum Kind<'a> {
    Unknown,
    Module(Import),
    /// The class, or an instance of it.
    Class(TemplateId),
    Function(FileId, &'a ast::StmtFunctionDef),
    Value(Ty),
}

#[derive(Clone, Copy)]
struct Meaning<'a> {
    declaration: Span,
    kind: Kind<'a>,
}

impl Meaning<'_> {
    const BUILT_IN: Self = Meaning::plain(Span::NONE);

    const fn plain(declaration: Span) -> Self {
        Meaning { declaration, kind: Kind::Unknown }
    }
}

/// What checking has left behind.
#[derive(Clone, Copy)]
pub struct Findings<'c, 'a> {
    pub names: Names<'c, 'a>,
    pub classes: &'c Classes<'a>,
    pub functions: &'c Functions<'a>,
    pub inference: &'c Inference<'a>,
    pub notes: &'c Notes,
}

/// What the walks over all modules share.
#[derive(Default)]
struct Catalogue<'a> {
    /// For each module, in the order of loading.
    globals: Vec<Bindings<'a>>,
    /// What the body of each class binds.
    members: FxHashMap<TemplateId, Bindings<'a>>,
    /// One instance of each template that has any.
    instances: FxHashMap<TemplateId, ClassId>,
    /// The name of a method, and that of the Pascal method that it overrides.
    overridden: FxHashMap<Span, Span>,
    /// By the name that binds it. One that `import` binds is declared elsewhere.
    meanings: FxHashMap<Span, Meaning<'a>>,
    /// By the name of the function.
    results: FxHashMap<Span, Kind<'a>>,
}

impl<'a> Catalogue<'a> {
    fn new(Findings { names, functions, .. }: Findings<'_, 'a>) -> Catalogue<'a> {
        let (model, types, mut catalogue) = (names.model, names.types, Catalogue::default());
        for source in names.modules.iter().map(|module| &module.source) {
            catalogue.globals.push(Bindings::of_module(source.written));
            let templates = types.templates_of(source.id).into_iter();
            let members = templates.map(|it| (it, Bindings::of_body(&types[it].node.body)));
            catalogue.members.extend(members);
        }
        for class in (0..).map_while(|n| types.nth_class(n)) {
            if let Some(template) = types[class].template {
                catalogue.instances.entry(template).or_insert(class);
            }
        }
        for routine in functions.ids().map(|it| functions[it].routine) {
            // Kin share their name, as `__init__` and `Create` do not.
            if let Dispatch::Override(base) = model[routine].dispatch
                && model.routine_name(base).eq_ignore_ascii_case(model.routine_name(routine))
            {
                catalogue.overridden.insert(model[routine].span, model[base].span);
            }
        }
        catalogue
    }

    fn meaning(&self, binding: Span) -> Meaning<'a> {
        self.meanings.get(&binding).copied().unwrap_or(Meaning::plain(binding))
    }
}

/// One walk over one module.
struct Indexer<'c, 'a> {
    names: Names<'c, 'a>,
    classes: &'c Classes<'a>,
    inference: &'c Inference<'a>,
    notes: &'c Notes,
    catalogue: &'c mut Catalogue<'a>,
    index: &'c mut Index,
    scopes: Scopes<'a>,
    source: &'a str,
    is_in_annotation: bool,
}

impl Findings<'_, '_> {
    pub fn index(self) -> Index {
        let Findings { names, classes, inference, notes, .. } = self;
        let (mut catalogue, mut index) = (Catalogue::new(self), Index::default());
        for module in names.modules.iter().map(|module| &module.source) {
            let context = Context::of(module.id);
            let source = std::str::from_utf8(names.model.sources.bytes(module.file));
            let mut walk = |index: &mut Index| {
                let mut indexer = Indexer {
                    names: Names { context: &context, ..names },
                    classes,
                    inference,
                    notes,
                    catalogue: &mut catalogue,
                    index,
                    scopes: Scopes::default(),
                    source: source.unwrap_or_default(),
                    is_in_annotation: false,
                };
                indexer.module();
            };
            // A name may be used above its declaration, so a first walk only learns meanings.
            if !module.id.is_library() {
                walk(&mut Index::default());
            }
            walk(&mut index);
        }
        index.finish();
        index
    }
}

impl<'a> Indexer<'_, 'a> {
    fn span(&self, node: impl Ranged) -> Span {
        span_in(self.names.module().source.file, node.range())
    }

    fn text(&self, node: impl Ranged) -> &'a str {
        &self.source[node.range()]
    }

    /// The parser makes up an empty name where one is missing.
    fn refer(&mut self, name: impl Ranged, meaning: Option<Meaning<'a>>) -> Kind<'a> {
        let span = self.span(name);
        let Some(meaning) = meaning.filter(|_| span.start < span.end) else { return Kind::Unknown };
        self.index.occurrences.push(Occurrence { span, declaration: meaning.declaration });
        meaning.kind
    }
}
