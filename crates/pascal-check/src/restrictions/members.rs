//! Members that could be reached, but may not be.

use model::{Model, Property, TypeId, Visibility};
use pascal_syntax::ast::Ident;
use source::Span;

use crate::context::Context;
use crate::dialect::Dialect;
use crate::lookup::searched_type;
use crate::operand::{Operand, Routines, Subject};
use crate::reporting::Reporter;

impl Context<'_> {
    pub fn restrict_property(&mut self, property: &Property, subject: &Subject, span: Span) {
        let has_instance =
            subject.as_expr().is_some_and(|it| self.model.referenced_class(it.ty).is_none());
        let is_lacking = !has_instance
            && !property.is_class
            && property.owner.is_some()
            && !self.body.flow.is_unevaluated;
        self.reporter.restrict(span, is_lacking.then_some("this property needs an instance"));
    }

    /// In another unit, a descendant reaches protected members only through values of its own
    /// unit's classes.
    pub fn restrict_member(&mut self, subject: &Operand, name: Ident) {
        let (model, through) = (self.model, searched_type(self.model, subject));
        let is_of_unknown = model.is_function_reference(through)
            && model
                .parent(through)
                .is_some_and(|it| model.member(it, model.text(name.name)).is_some());
        self.reporter.restrict(
            name.span,
            is_of_unknown.then_some("a function reference can only be called"),
        );
        let is_object_type = subject.as_expr().is_none() && !model.is_class(through);
        let is_foreign = |ty: TypeId| {
            model[ty].path.unit != self.unit()
                && !self.checker.generics.is_made_by(model, ty, self.unit())
        };
        let is_exempt = |ty| {
            model.extended_type(ty).is_some()
                || crate::generics::enclosing_instance(model, ty).is_some()
                || model.descends_from(through, ty)
                || is_object_type
        };
        if !model.lineage(through).all(|it| is_foreign(it.ty)) || self.env.types().any(is_exempt) {
            return;
        }
        let mut entries =
            model.lineage(through).flat_map(|it| it.members.get(name.name)).peekable();
        let is_protected = entries.peek().is_some()
            && entries.all(|it| {
                it.visibility <= Visibility::Protected
                    && (subject.as_expr().is_some()
                        || matches!(it.symbol, model::Symbol::Routine(_)))
            });
        let is_seen = || {
            self.lookup()
                .find_member(through, name.name, |_| true)
                .is_some_and(|found| found[0].visibility <= Visibility::Protected)
        };
        if is_protected && is_seen() {
            let (name_text, owner) = (model.text(name.spelling), model.quoted(through));
            self.reporter
                .error(name.span, format!("`{name_text}` is a protected member of {owner}"));
        }
    }
}

pub fn restrict_type_subject(model: &Model, reporter: &mut Reporter, ty: TypeId, span: Span) {
    let is_record = model.is_record(ty);
    reporter.restrict(span, is_record.then_some("`with` needs a variable, not its type"));
}

/// Delphi's modes take the code of a method from its class, not from an instance.
pub fn restrict_code_address(
    dialect: Dialect,
    reporter: &mut Reporter,
    routines: &Routines,
    ty: TypeId,
) {
    let model = dialect.model;
    let method = &model[routines.candidates[0]];
    let is_bound = routines.subject.as_expr().is_some_and(|it| model.is_class(it.ty))
        && matches!(method.receiver, model::Receiver::Value(own) if model.is_class(own));
    let is_refused = is_bound && model.pointee(ty).is_some() && dialect.mode.is_delphi();
    reporter
        .restrict(routines.name.span, is_refused.then_some("a method's code is `@TClass.Method`"));
}
