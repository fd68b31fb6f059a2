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
            if let Some(first) = parameters[..index].iter().find(|each| each.name.name == name.name)
            {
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

    pub(super) fn meets_constraints(
        &mut self,
        generic: u32,
        arguments: &[TypeId],
        span: Span,
    ) -> bool {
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
            let is_forward = self.is_only_forward(argument);
            let unmet = parameter
                .constraints
                .iter()
                .find_map(|each| inner.unmet(each, argument, is_forward));
            if let Some(demand) = unmet {
                let (name, found) =
                    (self.model.text(parameter.name.spelling), self.describe(argument));
                let message = format!("`{name}` must be {demand}, and {found} is not");
                self.report(
                    Diagnostic::error(span, message)
                        .with_label(parameter.name.span, "constrained here"),
                );
                return false;
            }
        }
        true
    }

    /// What the constraint demands, if the argument falls short. A type whose header is being read
    /// gets the benefit of the doubt; one that `is_forward` has no ancestors but the root.
    fn unmet(
        &mut self,
        constraint: &Constraint,
        argument: TypeId,
        is_forward: bool,
    ) -> Option<String> {
        let model = self.model;
        let is_unknown = !is_forward
            && model.structure(argument).is_some()
            && model.heritage(argument).is_none();
        match constraint {
            Constraint::Class | Constraint::Constructor => {
                (!model.is_class(argument)).then(|| "a class".to_owned())
            }
            Constraint::Record => {
                let is_value =
                    matches!(model.kind(argument), TypeKind::Ordinal(_) | TypeKind::Real(_))
                        || model.struct_kind(argument) == Some(StructKind::Record);
                (!is_value).then(|| "a record or a simple value".to_owned())
            }
            Constraint::Type(syntax) => {
                let bound = self.resolve_type(syntax);
                let name = self.describe(bound);
                if model.is_interface(bound) {
                    let is_root = model.is_interface(argument)
                        && model.system_type("IUnknown") == Some(bound)
                        && model.heritage(argument).is_none();
                    let fits = is_unknown
                        || is_root
                        || model.descends_from(argument, bound)
                        || model.implementor(argument, bound).is_some();
                    (!fits).then(|| format!("a type that supports {name}"))
                } else if model.is_class(bound) {
                    let fits = model.descends_from(argument, bound) || is_unknown;
                    (!fits).then(|| format!("{name} or a descendant of it"))
                } else {
                    self.require_kind(bound, false, "a class or an interface", syntax.span);
                    None
                }
            }
        }
    }
}
