//! Instances of unfinished classes, and virtual methods that are hidden by mistake.

use model::{Routine, RoutineFlags, TypeId};
use pascal_syntax::Warning;
use pascal_syntax::ast::{self, RoutineFlags as Written};
use source::{Severity, Span};

use crate::context::Context;

impl Context<'_> {
    /// `class` is named where it is constructed.
    pub fn check_constructible(&mut self, class: TypeId, span: Span) {
        if !self.is_users_code() {
            return;
        }
        let (model, name) = (self.model, self.describe(class));
        let mut methods = model.slots(class).iter();
        if let Some(&method) =
            methods.find(|&&it| model[it].flags().contains(RoutineFlags::ABSTRACT))
        {
            let message = format!(
                "{name} is constructed, but its method `{}` is abstract",
                model.routine_name(method)
            );
            self.warn(Warning::ConstructingAbstract, span, message);
        }
        // As in fpc, this one is silent until asked for.
        let is_wanted = self.switches.severity(Warning::AbstractClass) == Some(Severity::Error);
        if is_wanted && model.heritage(class).is_some_and(|heritage| heritage.is_abstract) {
            self.warn(
                Warning::AbstractClass,
                span,
                format!("the abstract class {name} is constructed"),
            );
        }
    }

    /// `routine` is a new method of the class `owner`, and does not override.
    pub fn check_hiding(&mut self, routine: &Routine, header: &ast::RoutineDecl, owner: TypeId) {
        let flags = header.directives.flags;
        if flags.contains(Written::REINTRODUCE)
            || !self.is_users_code()
            || routine.receiver == model::Receiver::None
        {
            return;
        }
        let nearest = self.inherited_methods(owner, header.name.name).find(|it| !it.is_empty());
        let hidden = nearest.unwrap_or_default().into_iter().find(|&method| {
            let method = &self.model[method];
            let overloads =
                (method.declared_flags | routine.declared_flags).contains(RoutineFlags::OVERLOAD);
            method.is_virtual()
                && (!overloads || self.has_equal_types(&method.signature, &routine.signature))
        });
        if let Some(hidden) = hidden {
            let hidden = self.model.describe_routine(hidden);
            let message = format!(
                "this hides the virtual method `{hidden}`; say `override` or `reintroduce`"
            );
            self.warn(Warning::HiddenMethod, routine.span, message);
        }
    }
}
