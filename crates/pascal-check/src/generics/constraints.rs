//! What a generic demands of its arguments.

use model::{Owner, StructKind, TypeId, TypeKind};
use pascal_syntax::ast::{self, Constraint};
use source::{Diagnostic, Span};

use super::is_open;
use crate::context::Context;
use crate::environment::Frame;

impl Context<'_> {
    /// Checks the list where a generic is declared.
    pub(super) fn check_type_parameters(&mut self, parameters: &[ast::TypeParameter]) {
        for (index, parameter) in parameters.iter().enumerate() {
            let name = parameter.name;
            if let Some(first) = parameters[..index].iter().find(|each| each.name.name == name.name) {
                self.duplicate(name, first.name.span);
            }
            let count = |wanted: fn(&Constraint) -> bool| {
                parameter.constraints.iter().filter(|&each| wanted(each)).count()
            };
            let records = count(|each| matches!(each, Constraint::Record));
            if (records > 0 && parameter.constraints.len() > 1)
                || count(|each| matches!(each, Constraint::Class)) > 1
                || count(|each| matches!(each, Constraint::Constructor)) > 1
            {
                self.error(name.span, "these constraints repeat or contradict each other");
            }
        }
    }

    pub(super) fn meets_constraints(&mut self, generic: u32, arguments: &[TypeId], span: Span) -> bool {
        let generic = self.generic(generic);
        let parameters = generic.syntax.parameters();
        if parameters.iter().all(|parameter| parameter.constraints.is_empty())
            || arguments.iter().any(|&argument| is_open(self.model, Owner::Type(argument)))
        {
            return true;
        }
        let env = generic.env.with(Frame::Names(self.bind(parameters, arguments)));
        let mut inner = Context::new(self.checker, env);
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            let unmet = parameter.constraints.iter().find_map(|each| inner.unmet(each, argument));
            if let Some(demand) = unmet {
                let (name, found) = (self.model.text(parameter.name.spelling), self.describe(argument));
                let message = format!("`{name}` must be {demand}, and {found} is not");
                self.report(Diagnostic::error(span, message).with_label(parameter.name.span, "constrained here"));
                return false;
            }
        }
        true
    }

    /// What the constraint demands, if the argument falls short.
    fn unmet(&mut self, constraint: &Constraint, argument: TypeId) -> Option<String> {
        let model = self.model;
        match constraint {
            Constraint::Class | Constraint::Constructor => {
                (!model.is_class(argument)).then(|| "a class".to_owned())
            }
            Constraint::Record => {
                let is_value = matches!(model.kind(argument), TypeKind::Ordinal(_) | TypeKind::Real(_))
                    || model.struct_kind(argument) == Some(StructKind::Record);
                (!is_value).then(|| "a record or a simple value".to_owned())
            }
            Constraint::Type(syntax) => {
                let bound = self.resolve_type(syntax);
                let name = self.describe(bound);
                if model.is_interface(bound) {
                    (!self.supports(argument, bound)).then(|| format!("a type that supports {name}"))
                } else if model.is_class(bound) {
                    let fits = model.descends_from(argument, bound) || self.is_forward_class(argument);
                    (!fits).then(|| format!("{name} or a descendant of it"))
                } else {
                    self.require_kind(bound, false, "a class or an interface", syntax.span);
                    None
                }
            }
        }
    }

    /// Nothing is known yet of its ancestors.
    fn is_forward_class(&self, ty: TypeId) -> bool {
        self.model.is_class(ty) && self.model.heritage(ty).is_none()
    }

    fn supports(&self, ty: TypeId, interface: TypeId) -> bool {
        let model = self.model;
        model.descends_from(ty, interface)
            || model.implementor(ty, interface).is_some()
            || (model.structure(ty).is_some() && model.heritage(ty).is_none())
    }
}
