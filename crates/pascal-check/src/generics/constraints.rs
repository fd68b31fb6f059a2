//! What a generic demands of its arguments.

use std::mem::discriminant;

use model::{Owner, StructKind, SystemType, TypeId, TypeKind};
use pascal_syntax::ast::{self, Constraint};
use source::{Diagnostic, Name, Span};

use super::{bind, is_open};
use crate::context::Context;
use crate::environment::Frame;

/// Whether a constraint promises a value, and not a class or an interface.
fn promises_value(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Record | Constraint::Unmanaged)
}

fn are_at_odds(constraints: &[Constraint]) -> bool {
    let clash = |pair: [&Constraint; 2]| match pair {
        [Constraint::Type(_), Constraint::Type(_)] => false,
        [Constraint::Interface, Constraint::Class | Constraint::Constructor]
        | [Constraint::Class | Constraint::Constructor, Constraint::Interface] => true,
        [first, second] => {
            discriminant(first) == discriminant(second)
                || promises_value(first) != promises_value(second)
        }
    };
    let mut all = constraints.iter().enumerate();
    all.any(|(index, later)| constraints[..index].iter().any(|earlier| clash([earlier, later])))
}

impl Context<'_> {
    /// Checks the list where a generic is declared.
    pub(super) fn check_type_parameters(&mut self, parameters: &[ast::TypeParameter]) {
        for (index, parameter) in parameters.iter().enumerate() {
            let name = parameter.name;
            if let Some(first) = parameters[..index].iter().find(|each| each.name.name == name.name)
            {
                self.reporter.duplicate(name, first.name.span);
            }
            if are_at_odds(&parameter.constraints) {
                self.reporter.error(name.span, "these constraints repeat or contradict each other");
            } else if !self.reporter.pass.is_draft() {
                let bindings = bind(
                    self.model,
                    &parameters[..index],
                    &self.placeholders(&parameters[..index]),
                );
                self.within(Frame::Names(bindings), |cx| cx.check_bounds(parameter));
            }
        }
    }

    /// The types among the constraints: any interfaces, and one class.
    fn check_bounds(&mut self, parameter: &ast::TypeParameter) {
        let model = self.model;
        let mut has_class = parameter.constraints.iter().any(|it| matches!(it, Constraint::Class));
        for constraint in &parameter.constraints {
            if matches!(constraint, Constraint::Constructor) && !self.mode().is_delphi() {
                self.reporter.error(
                    parameter.name.span,
                    "only Delphi mode has the constraint `constructor`",
                );
            }
            if let Constraint::Constant(syntax) = constraint {
                self.check_constant_type(syntax);
            }
            let Constraint::Type(syntax) = constraint else { continue };
            let bound = self.resolve_type(syntax);
            let fits = model.is_class(bound) || model.is_interface(bound);
            self.reporter.require_kind(bound, fits, "a class or an interface", syntax.span);
            if model.is_class(bound) && std::mem::replace(&mut has_class, true) {
                self.reporter
                    .error(syntax.span, "a parameter can be constrained to only one class");
            }
        }
    }

    /// The constraints of a parameter of the generic whose prototype is being checked.
    pub fn own_constraints(&self, ty: TypeId) -> Option<&[Constraint]> {
        let generic = self.declaring.generic.filter(|_| self.model.is_type_parameter(ty))?;
        let name = self.model.names.fold(self.model[ty].path.name.unwrap_or(Name::EMPTY));
        let mut parameters = self.generic(generic).syntax().parameters().iter();
        parameters.find(|it| it.name.name == name).map(|it| &it.constraints[..])
    }

    pub fn is_unconstrained(&self, ty: TypeId) -> bool {
        self.own_constraints(ty).is_some_and(<[_]>::is_empty)
    }

    /// Refuses a type parameter whose constraints do not promise a class or an interface or, if
    /// `wants_record`, a record.
    pub fn require_constraint(&mut self, ty: TypeId, wants_record: bool, span: Span) {
        let is_promised = |it: &Constraint| promises_value(it) == wants_record;
        if self.own_constraints(ty).is_some_and(|all| !all.iter().any(is_promised)) {
            let wanted = if wants_record { "a record" } else { "a class or an interface" };
            let message = format!("{} is not constrained to be {wanted}", self.model.quoted(ty));
            self.reporter.certain_error(span, message);
        }
    }

    pub(super) fn meets_constraints(
        &mut self,
        generic: u32,
        arguments: &[TypeId],
        span: Span,
    ) -> bool {
        let generic = self.generic(generic);
        let parameters = generic.syntax().parameters();
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            if let Some(first) = parameter.constraints.first()
                && parameter.constant_type().is_none()
            {
                self.require_constraint(argument, promises_value(first), span);
            }
        }
        if parameters.iter().all(|parameter| parameter.constraints.is_empty())
            || arguments.iter().any(|&argument| is_open(self.model, Owner::Type(argument)))
        {
            return true;
        }
        let env = generic.env.with(Frame::Names(bind(self.model, parameters, arguments)));
        let mut inner = Context::new(self.checker, self.layer, env);
        let is_delphi = self.mode().is_delphi() || inner.mode().is_delphi();
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            let is_forward = self.is_only_forward(argument);
            let unmet = parameter
                .constraints
                .iter()
                .find_map(|each| inner.unmet(each, argument, is_forward, is_delphi));
            if let Some(demand) = unmet {
                let (name, found) =
                    (self.model.text(parameter.name.spelling), self.model.quoted(argument));
                let message = format!("`{name}` must be {demand}, and {found} is not");
                self.reporter.report(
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
        is_delphi: bool,
    ) -> Option<String> {
        let model = self.model;
        let is_unknown = !is_forward
            && model.structure(argument).is_some()
            && model.heritage(argument).is_none();
        match constraint {
            Constraint::Class | Constraint::Constructor => {
                (!model.is_class(argument)).then(|| "a class".to_owned())
            }
            Constraint::Constant(_) => None,
            Constraint::Interface => {
                (!model.is_interface(argument)).then(|| "an interface".to_owned())
            }
            Constraint::Unmanaged => (model.is_complete(argument) && model.is_managed(argument))
                .then(|| "an unmanaged type".to_owned()),
            Constraint::Record => {
                let is_simple =
                    matches!(model.kind(argument), TypeKind::Ordinal(_) | TypeKind::Real(_));
                match is_delphi {
                    true => (!is_simple && !model.is_record(argument))
                        .then(|| "a record or a simple value".to_owned()),
                    false => (model.struct_kind(argument) != Some(StructKind::Record))
                        .then(|| "a record".to_owned()),
                }
            }
            Constraint::Type(syntax) => {
                let bound = self.resolve_type(syntax);
                let name = model.quoted(bound);
                if model.is_interface(bound) {
                    let is_root = model.is_interface(argument)
                        && model.known_type(SystemType::IUnknown) == Some(bound)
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
                    self.reporter.require_kind(
                        bound,
                        false,
                        "a class or an interface",
                        syntax.span,
                    );
                    None
                }
            }
        }
    }
}
