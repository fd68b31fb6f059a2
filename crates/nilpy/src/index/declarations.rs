//! The walk over statements, and the outline of what they declare.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_pattern, walk_stmt};
use ruff_text_size::TextRange;
use source::Span;
use source::index::{Category, Declared, Kinship, Relation, Wording};

use crate::bindings::{Bindings, captured_name};
use crate::index::scopes::{Role, Scope};
use crate::index::wording::documented;
use crate::index::{Indexer, Kind, Meaning};

impl<'a> Visitor<'a> for Indexer<'_, 'a> {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        use ast::Stmt as S;
        match statement {
            S::FunctionDef(node) => self.function(node),
            S::ClassDef(node) => self.class(node),
            S::Import(it) => it.names.iter().for_each(|alias| self.import(alias)),
            S::ImportFrom(it) => self.import_from(it),
            S::Assign(it) => {
                let kind = match self.spells_type(&it.value) {
                    true => self.annotation(&it.value),
                    false => self.expression(&it.value),
                };
                it.targets.iter().for_each(|it| self.bind_target(it, Some(statement), kind));
            }
            S::AnnAssign(it) => {
                let kind = self.annotation(&it.annotation);
                it.value.iter().for_each(|value| self.visit_expr(value));
                self.bind_target(&it.target, Some(statement), kind);
            }
            S::Global(ast::StmtGlobal { names, .. })
            | S::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                for name in names {
                    if statement.is_global_stmt() {
                        self.scopes.note_global(name);
                    }
                    self.refer(name, self.lookup(name));
                }
            }
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        self.expression(expr);
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(handler) = handler;
        let kind = handler.type_.as_ref().map_or(Kind::Unknown, |it| self.expression(it));
        let Some(name) = &handler.name else { return self.visit_body(&handler.body) };
        let mut bindings = Bindings::default();
        bindings.add(name, name.range);
        self.inside(Scope { role: Role::Block, bindings, owner: self.scopes.owner() }, |this| {
            this.bind_variable(name, name.range, None, kind);
            this.visit_body(&handler.body);
        });
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        if let Some(name) = captured_name(pattern) {
            self.bind_variable(name, name.range, None, Kind::Unknown);
        }
        let ast::Pattern::MatchClass(it) = pattern else { return walk_pattern(self, pattern) };
        let class = self.expression(&it.cls);
        for keyword in &it.arguments.keywords {
            self.refer(&keyword.attr, self.member(class, &keyword.attr));
        }
        self.visit_pattern_arguments(&it.arguments);
    }
}

impl<'a> Indexer<'_, 'a> {
    pub(super) fn module(&mut self) {
        let source = &self.names.module().source;
        let title = match source.id.is_library() {
            true => source.name.trim_start_matches("python."),
            false => &source.name,
        };
        let name = self.span(TextRange::default());
        self.index.outline.push(Declared {
            name,
            whole: Span { end: self.source.len() as u32, ..name },
            parent: Span::NONE,
            category: Category::Module,
            wording: Wording::Made(documented(format!("module {title}"), source.written).into()),
        });
        self.visit_body(source.written);
    }

    fn class(&mut self, node: &'a ast::StmtClassDef) {
        node.decorator_list.iter().for_each(|it| self.visit_decorator(it));
        node.bases().iter().for_each(|base| _ = self.annotation(base));
        for keyword in node.keywords() {
            keyword.arg.iter().for_each(|name| _ = self.refer(name, Some(Meaning::BUILT_IN)));
            self.expression(&keyword.value);
        }
        let types = self.names.types;
        let mut templates = types.templates_of(self.names.context.module).into_iter();
        let template = templates.find(|&it| types[it].node.name.range == node.name.range);
        let class = template.and_then(|it| self.catalogue.instances.get(&it));
        let is_enum = class.is_some_and(|&class| types.is_enum(class));
        let category = if is_enum { Category::Enumeration } else { Category::Class };
        let text = documented(self.class_heading(node), &node.body);
        let kind = template.map_or(Kind::Unknown, Kind::Class);
        self.define(&node.name, node.range, category, text, kind);
        let (bindings, owner) = (Bindings::default(), self.span(&node.name));
        let scope = Scope { role: Role::Class(template), bindings, owner };
        self.inside(scope, |this| this.visit_body(&node.body));
    }

    fn function(&mut self, node: &'a ast::StmtFunctionDef) {
        node.decorator_list.iter().for_each(|it| self.visit_decorator(it));
        let (owner, is_member) = (self.span(&node.name), self.scopes.is_class_body());
        let mut kinds = Vec::new();
        for parameter in node.parameters.iter() {
            parameter.default().into_iter().for_each(|it| self.visit_expr(it));
            let kind = parameter.annotation().map(|it| self.annotation(it));
            kinds.push(kind.filter(|_| !parameter.is_variadic()).unwrap_or(Kind::Unknown));
        }
        if let Some((first, template)) = kinds.first_mut().zip(self.scopes.template())
            && is_member
            && !is_decorated(node, "staticmethod")
        {
            *first = Kind::Class(template);
        }
        if let Some(result) = node.returns.as_deref().map(|it| self.annotation(it)) {
            self.catalogue.results.insert(owner, result);
        }
        let category = match node.name.as_str() {
            _ if !is_member => Category::Routine,
            _ if is_decorated(node, "property") || is_decorated(node, "setter") => {
                Category::Property
            }
            "__init__" => Category::Constructor,
            _ => Category::Method,
        };
        let text = documented(self.function_heading(node), &node.body);
        self.define(&node.name, node.range, category, text, Kind::Function(owner.file, node));
        let (role, bindings) = (Role::Function(Default::default()), Bindings::of_function(node));
        self.inside(Scope { role, bindings, owner }, |this| {
            node.parameters
                .iter()
                .zip(kinds)
                .for_each(|(it, kind)| this.declare_parameter(it, kind));
            this.visit_body(&node.body);
        });
    }

    /// Declares a name even if its scope has it already, as a property's setter does.
    pub(super) fn define(
        &mut self,
        name: &'a ast::Identifier,
        whole: TextRange,
        category: Category,
        text: String,
        kind: Kind<'a>,
    ) {
        self.scopes.note_binding(name, name.range);
        self.declare(name.range, whole, self.scopes.owner(), category, text, kind);
        let later = self.span(name);
        match self.binding(name).map(|it| self.catalogue.meaning(it).declaration) {
            Some(earlier) if earlier != later && !earlier.is_none() => {
                self.index.kinships.push(Kinship { later, earlier, relation: Relation::Repeats });
            }
            _ => self.note_override(name, later),
        }
    }

    pub(super) fn note_override(&mut self, name: &'a str, later: Span) {
        if self.scopes.is_class_body()
            && let Some(earlier) = self.overridden(name, later)
        {
            self.index.kinships.push(Kinship { later, earlier, relation: Relation::Overrides });
        }
    }

    pub(super) fn declare(
        &mut self,
        name: TextRange,
        whole: TextRange,
        parent: Span,
        category: Category,
        text: String,
        kind: Kind<'a>,
    ) {
        if name.is_empty() {
            return;
        }
        let meaning = Meaning { declaration: self.span(name), kind };
        self.catalogue.meanings.insert(meaning.declaration, meaning);
        self.refer(name, Some(meaning));
        let (name, whole, wording) =
            (self.span(name), self.span(whole), Wording::Made(text.into()));
        self.index.outline.push(Declared { name, whole, parent, category, wording });
    }
}

fn is_decorated(node: &ast::StmtFunctionDef, wanted: &str) -> bool {
    node.decorator_list.iter().any(|decorator| match &decorator.expression {
        ast::Expr::Attribute(it) => it.attr.as_str() == wanted,
        other => other.as_name_expr().is_some_and(|it| it.id == wanted),
    })
}
