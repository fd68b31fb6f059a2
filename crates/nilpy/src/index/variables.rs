//! Variables, fields and parameters. Each is declared where it is first bound.

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};
use source::Span;
use source::index::Category;

use crate::index::scopes::Role;
use crate::index::{Indexer, Kind};
use crate::tables::Slot;
use crate::types::Ty;

impl<'a> Indexer<'_, 'a> {
    /// `statement` is the assignment, if the target is all that one assigns.
    pub(super) fn bind_target(
        &mut self,
        target: &'a ast::Expr,
        statement: Option<&'a ast::Stmt>,
        kind: Kind<'a>,
    ) {
        if let ast::Expr::Name(name) = target {
            return self.bind_variable(&name.id, name.range, statement, kind);
        }
        self.expression(target);
        if let ast::Expr::Attribute(field) = target
            && self.catalogue.meanings.contains_key(&self.span(&field.attr))
        {
            self.declare_field(&field.attr, statement, kind);
        }
    }

    pub(super) fn bind_variable(
        &mut self,
        name: &'a str,
        range: TextRange,
        statement: Option<&'a ast::Stmt>,
        kind: Kind<'a>,
    ) {
        self.scopes.note_binding(name, range);
        let span = self.span(range);
        if self.binding(name) != Some(span) {
            self.refer(range, self.lookup(name));
            return;
        }
        let scope = self.scopes.find(name, true).map(|(scope, _)| scope);
        let (category, ty) = match scope.map(|it| &it.role) {
            Some(Role::Class(_)) => self.attribute_of_class(name),
            Some(_) => (Category::Variable, self.notes.type_at(span)),
            None => self.global_variable(name, statement),
        };
        let parent = scope.map_or(Span::NONE, |it| it.owner);
        let text = self.variable_text(range, statement, ty);
        let whole = statement.map_or(range, Ranged::range);
        self.declare(range, whole, parent, category, text, ty.map_or(kind, Kind::Value));
        self.note_override(name, span);
    }

    pub(super) fn declare_field(
        &mut self,
        name: &'a ast::Identifier,
        statement: Option<&'a ast::Stmt>,
        kind: Kind<'a>,
    ) {
        let Some(template) = self.scopes.template() else { return };
        let parent = self.span(&self.names.types[template].node.name);
        let (_, ty) = self.attribute_of_class(name);
        let text = self.variable_text(name.range, statement, ty);
        let whole = statement.map_or(name.range, Ranged::range);
        self.declare(
            name.range,
            whole,
            parent,
            Category::Field,
            text,
            ty.map_or(kind, Kind::Value),
        );
    }

    pub(super) fn declare_parameter(&mut self, parameter: ast::AnyParameterRef, kind: Kind<'a>) {
        let (name, parent) = (parameter.name().range, self.scopes.owner());
        let ty = self.notes.type_at(self.span(name));
        let text = self.parameter_text(parameter, kind, ty);
        let kind = ty.map_or(kind, Kind::Value);
        self.declare(name, parameter.range(), parent, Category::Parameter, text, kind);
    }

    /// One instance of a generic class does not speak for the others.
    fn attribute_of_class(&self, name: &'a str) -> (Category, Option<Ty>) {
        let types = self.names.types;
        let class = self.scopes.template().and_then(|it| self.catalogue.instances.get(&it));
        let Some(&class) = class.filter(|&&it| types[it].arguments.is_empty()) else {
            return (Category::Field, None);
        };
        let [own, shared] = [Slot::Field(class, name), Slot::Static(class, name)]
            .map(|slot| self.inference.slot_type(slot));
        match types.is_enum(class) && shared.is_some() {
            true => (Category::Item, shared),
            false => (Category::Field, own.or(shared)),
        }
    }

    fn global_variable(
        &self,
        name: &'a str,
        statement: Option<&'a ast::Stmt>,
    ) -> (Category, Option<Ty>) {
        let ty = self.inference.slot_type(Slot::Global(self.names.context.module, name));
        let value = statement.and_then(ast::Stmt::as_assign_stmt).map(|it| &*it.value);
        let maker = value.and_then(|it| self.names.builtin_name(&it.as_call_expr()?.func));
        let is_sole = self.names.module().sole_values.contains_key(name);
        let category = match value {
            _ if maker == Some("TypeVar") => Category::TypeParameter,
            Some(value) if self.spells_type(value) => Category::Type,
            _ if is_sole && name.to_uppercase() == name => Category::Constant,
            _ => Category::Variable,
        };
        (category, ty)
    }

    /// The checker takes an alias for no value, unlike `Color["RED"]`.
    pub(super) fn spells_type(&self, value: &'a ast::Expr) -> bool {
        self.scopes.owner().is_none()
            && !self.notes.is_accepted(self.span(value))
            && self.names.spells_type(value)
    }
}
