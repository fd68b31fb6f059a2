//! The names in expressions and annotations.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_text_size::Ranged;
use source::Span;

use crate::bindings::Bindings;

use crate::index::scopes::{Role, Scope};
use crate::index::{Callee, Indexer, Kind, Meaning};
use crate::loading::span_in;
use crate::types::Ty;

impl<'a> Indexer<'_, 'a> {
    pub(super) fn expression(&mut self, expr: &'a ast::Expr) -> Kind<'a> {
        let written = self.as_written(expr, self.span(expr));
        match (written, self.notes.type_at(self.span(expr))) {
            (Kind::Module(_) | Kind::Function(..), _) | (_, None) => written,
            (_, Some(ty)) => Kind::Value(ty),
        }
    }

    pub(super) fn annotation(&mut self, expr: &'a ast::Expr) -> Kind<'a> {
        let outer = std::mem::replace(&mut self.is_in_annotation, true);
        let kind = self.expression(expr);
        self.is_in_annotation = outer;
        kind
    }

    /// What the syntax alone says of an expression. `whole` is the call of it, or else itself.
    fn as_written(&mut self, expr: &'a ast::Expr, whole: Span) -> Kind<'a> {
        use ast::Expr as E;
        match expr {
            E::Name(name) if name.ctx.is_store() => self.bind_target(expr, None, Kind::Unknown),
            E::Name(name) => return self.mention(name, self.lookup(&name.id), whole),
            E::Attribute(it) => return self.attribute(it, whole),
            E::Call(call) => return self.call(call),
            E::Subscript(generic) if self.is_in_annotation => return self.applied(generic),
            E::BinOp(union) if self.is_in_annotation => {
                return match (self.expression(&union.left), self.expression(&union.right)) {
                    (Kind::Unknown, kind) | (kind, _) => kind,
                };
            }
            E::StringLiteral(text) if self.is_in_annotation => {
                let quoted = self.names.syntax.quoted(self.source, text);
                return quoted.map_or(Kind::Unknown, |inner| self.expression(inner));
            }
            E::StringLiteral(_) => return Kind::Value(Ty::Str),
            E::Lambda(lambda) => self.lambda(lambda),
            E::ListComp(ast::ExprListComp { generators, elt, .. })
            | E::SetComp(ast::ExprSetComp { generators, elt, .. })
            | E::Generator(ast::ExprGenerator { generators, elt, .. }) => {
                self.clauses(generators, &[elt]);
            }
            E::DictComp(it) => {
                let results: Vec<_> = it.key.as_deref().into_iter().chain([&*it.value]).collect();
                self.clauses(&it.generators, &results);
            }
            _ => walk_expr(self, expr),
        }
        Kind::Unknown
    }

    /// A name that is called means the overload that was chosen.
    fn mention(&mut self, name: impl Ranged, found: Option<Meaning<'a>>, whole: Span) -> Kind<'a> {
        let (model, defs, text) = (self.names.model, self.names.defs, self.text(name.range()));
        let chosen = self.notes.callees(whole).find_map(|callee| match callee {
            Callee::Pascal(it) if model.routine_name(it).eq_ignore_ascii_case(text) => {
                Some(model[it].span)
            }
            Callee::Python(it) if defs[it].module.is_library() && defs[it].name() == text => {
                let file = self.names.modules[defs[it].module].source.file;
                Some(span_in(file, defs[it].node.name.range))
            }
            _ => None,
        });
        self.refer(name, chosen.map(|it| self.catalogue.meaning(it)).or(found))
    }

    /// An attribute that has no declaration and yet is no error is built in.
    fn attribute(&mut self, attribute: &'a ast::ExprAttribute, whole: Span) -> Kind<'a> {
        let owner = self.expression(&attribute.value);
        let is_accepted =
            [whole, self.span(attribute)].iter().any(|&it| self.notes.is_accepted(it))
                || matches!(owner, Kind::Function(..)) && attribute.attr.as_str() == "setter";
        let found = self.member(owner, &attribute.attr);
        if found.is_some_and(|it| it.declaration == self.span(&attribute.attr)) {
            self.declare_field(&attribute.attr, None, Kind::Unknown);
        }
        self.mention(&attribute.attr, found.or(is_accepted.then_some(Meaning::BUILT_IN)), whole)
    }

    fn applied(&mut self, generic: &'a ast::ExprSubscript) -> Kind<'a> {
        let (head, name) =
            (self.expression(&generic.value), self.names.builtin_name(&generic.value));
        self.is_in_annotation = name != Some("Literal");
        let argument = self.expression(&generic.slice);
        self.is_in_annotation = true;
        match name {
            Some("ClassVar" | "Final" | "Optional" | "Type" | "type") => argument,
            _ => head,
        }
    }

    fn call(&mut self, call: &'a ast::ExprCall) -> Kind<'a> {
        let callee = self.as_written(&call.func, self.span(call));
        let arguments: Vec<_> = call.arguments.args.iter().map(|it| self.expression(it)).collect();
        for keyword in &call.arguments.keywords {
            if let Some(name) = &keyword.arg {
                self.refer(name, self.keyword(call, callee, name));
            }
            self.expression(&keyword.value);
        }
        match (callee, &arguments[..]) {
            (Kind::Function(file, node), _) => {
                let result = self.catalogue.results.get(&span_in(file, node.name.range));
                result.copied().unwrap_or(Kind::Unknown)
            }
            (Kind::Class(_) | Kind::Value(Ty::Object(_)), _) => callee,
            _ if self.names.builtin_name(&call.func) != Some("super") => Kind::Unknown,
            (_, &[Kind::Class(template), _]) => self.parent_of(template),
            _ => self.scopes.template().map_or(Kind::Unknown, |it| self.parent_of(it)),
        }
    }

    /// The parameter that a keyword names. A dataclass's are its fields.
    fn keyword(
        &self,
        call: &'a ast::ExprCall,
        callee: Kind<'a>,
        name: &'a str,
    ) -> Option<Meaning<'a>> {
        let (at, builtin) = (self.span(call), self.names.builtin_name(&call.func));
        let method = call.func.as_attribute_expr().map(|it| it.attr.as_str());
        if builtin == Some("replace") || method == Some("_replace") {
            return self.member(Kind::Value(self.notes.type_at(at)?), name);
        }
        let chosen = self.notes.callees(at).find_map(|callee| {
            let Callee::Python(def) = callee else { return None };
            let def = &self.names.defs[def];
            let file = self.names.modules[def.module].source.file;
            match def.class.filter(|_| def.generated.is_some()) {
                Some(class) => self.member(Kind::Value(Ty::Object(class)), name),
                None => parameter(Kind::Function(file, def.node), name),
            }
        });
        let is_built_in = builtin.is_some() || self.notes.is_accepted(at);
        (chosen.or_else(|| parameter(callee, name)))
            .or_else(|| parameter(self.member(callee, "__init__")?.kind, name))
            .or_else(|| is_built_in.then_some(Meaning::BUILT_IN))
            .or_else(|| self.member(callee, name))
    }

    fn lambda(&mut self, lambda: &'a ast::ExprLambda) {
        let mut bindings = Bindings::default();
        bindings.visit_expr(&lambda.body);
        if let Some(parameters) = &lambda.parameters {
            bindings.add_parameters(parameters);
            self.visit_parameters(parameters);
        }
        let (role, owner) = (Role::Function(Default::default()), self.scopes.owner());
        self.inside(Scope { role, bindings, owner }, |this| {
            for parameter in lambda.parameters.iter().flat_map(|list| list.iter()) {
                this.declare_parameter(parameter, Kind::Unknown);
            }
            this.expression(&lambda.body);
        });
    }

    /// An iterable sees only the targets before it.
    fn clauses(&mut self, clauses: &'a [ast::Comprehension], results: &[&'a ast::Expr]) {
        let [clause, rest @ ..] = clauses else {
            return results.iter().for_each(|it| self.visit_expr(it));
        };
        self.expression(&clause.iter);
        let mut bindings = Bindings::default();
        bindings.visit_expr(&clause.target);
        self.inside(Scope { role: Role::Block, bindings, owner: self.scopes.owner() }, |this| {
            [&clause.target].into_iter().chain(&clause.ifs).for_each(|it| this.visit_expr(it));
            this.clauses(rest, results);
        });
    }
}

fn parameter<'a>(function: Kind, name: &str) -> Option<Meaning<'a>> {
    let Kind::Function(file, node) = function else { return None };
    let found = node.parameters.find(name)?;
    Some(Meaning::plain(span_in(file, found.name().range)))
}
