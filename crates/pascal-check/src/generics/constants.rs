//! Constant parameters, as in `TBuffer<T; const Size: Integer>`.
//!
//! An argument is read before its generic is known, so a constant starts in its own type, and is
//! converted to its parameter's when the instance is asked for. In a prototype it has no value,
//! and what is made from it waits for an instance.

use model::{Constant, Expr, Model, Owner, Symbol, TypeId, TypeKind};
use pascal_syntax::Switch;
use pascal_syntax::ast::{self, ExprKind};
use source::{Diagnostic, Span};

use super::{bind, is_open};
use crate::context::Context;
use crate::environment::Frame;
use crate::lookup::Origin;

/// A text is part of the name of everything in the instance.
const MAX_TEXT: usize = 4096;

fn text_length(constant: &Constant) -> usize {
    match constant {
        Constant::Bytes(bytes) => bytes.len(),
        Constant::Wide(units) => units.len(),
        _ => 0,
    }
}

/// What a parameter's name means, given its argument.
pub(super) fn meaning(model: &Model, parameter: &ast::TypeParameter, argument: TypeId) -> Symbol {
    let span = parameter.name.span;
    match model.argument_value(argument) {
        Some((value, ty)) => Symbol::Value(Expr::constant(value.clone(), ty, span).into()),
        None if parameter.constant_type().is_some() => Symbol::Value(Expr::error(span).into()),
        None => Symbol::Type(argument),
    }
}

impl Context<'_> {
    /// The argument, if the syntax gives a constant and not a type.
    pub fn constant_argument(&mut self, syntax: &ast::TypeExpr) -> Option<TypeId> {
        let written = match &syntax.kind {
            ast::TypeKind::Constant(value) => value,
            ast::TypeKind::Named(name) if self.names_constant(name, syntax) => name,
            _ => return None,
        };
        let value = self.constant(written);
        Some(match (value.as_constant(), &written.kind) {
            (Some(constant), _) if text_length(constant) > MAX_TEXT => {
                let message = format!("a generic's argument has at most {MAX_TEXT} characters");
                self.reporter.no_type(value.span, message)
            }
            (Some(constant), _) if !value.is_error() => {
                self.model.constant_argument(constant, value.ty)
            }
            _ if !self.reporter.pass.is_draft() => TypeId::ERROR,
            (_, ExprKind::Name(name)) => self.placeholder(name.spelling),
            _ => self.placeholder(self.model.names.intern("a constant")),
        })
    }

    /// A type of the name comes first, unless a generic's parameter or a local constant hides it.
    fn names_constant(&mut self, name: &ast::Expr, whole: &ast::TypeExpr) -> bool {
        match &name.kind {
            ExprKind::Name(name) => {
                let lookup = self.lookup();
                let is_type = |entry: &model::Entry| lookup.is_type_entry(entry, 0);
                let is_value = |symbol: &Symbol| matches!(symbol, Symbol::Value(_));
                let nearest = lookup.find(name.name, |it| is_type(it) || is_value(&it.symbol));
                nearest.is_some_and(|found| {
                    is_value(found.symbol())
                        && (matches!(found.origin, Origin::Local)
                            || lookup.find(name.name, is_type).is_none())
                })
            }
            ExprKind::Member { .. } => {
                self.attempt(|cx| cx.resolve_type(whole)).is_none()
                    && self.attempt(|cx| cx.constant(name)).is_some()
            }
            _ => false,
        }
    }

    /// Checks the type of a constant parameter, where the generic is declared.
    pub(super) fn check_constant_type(&mut self, syntax: &ast::TypeExpr) {
        use TypeKind::{Ordinal, Parameter, Pointer, Real, Set, String};
        let ty = self.resolve_type(syntax);
        let fits = matches!(
            self.model.kind(ty),
            Ordinal(_) | Real(_) | String(_) | Set(_) | Pointer(_) | Parameter
        );
        self.reporter.require_kind(ty, fits, "a type that a true constant can have", syntax.span);
    }

    /// The arguments with each constant in its parameter's type; `None` after an error.
    pub(super) fn fitted_arguments(
        &mut self,
        generic: u32,
        arguments: &[TypeId],
        span: Span,
    ) -> Option<Vec<TypeId>> {
        let (model, generic) = (self.model, self.generic(generic));
        let (parameters, mut fitted) = (generic.syntax().parameters(), Vec::new());
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            let wanted = match (parameter.constant_type(), model.argument_value(argument)) {
                (Some(syntax), Some((value, own))) => {
                    let env = generic.env.with(Frame::Names(bind(model, parameters, &fitted)));
                    let mut inner = Context::new(self.checker, self.layer, env);
                    let ty = inner.attempt(|cx| cx.resolve_type(syntax))?;
                    fitted.push(self.converted(Expr::constant(value.clone(), own, span), ty)?);
                    continue;
                }
                (None, Some(_)) => "a type",
                (Some(_), None) if !model.is_type_parameter(argument) => "a constant",
                _ => {
                    fitted.push(argument);
                    continue;
                }
            };
            let (name, found) = (model.text(parameter.name.spelling), model.quoted(argument));
            let error = Diagnostic::error(span, format!("`{name}` must be {wanted}, not {found}"));
            self.reporter.report(error.with_label(parameter.name.span, "declared here"));
            return None;
        }
        Some(fitted)
    }

    /// A value that the type cannot hold is an error, whatever the switches say.
    fn converted(&mut self, value: Expr, ty: TypeId) -> Option<TypeId> {
        if is_open(self.model, Owner::Type(ty)) {
            return Some(ty);
        }
        let (mut switches, errors) = (self.switches, self.reporter.error_count);
        switches.flags.insert(Switch::RANGE_CHECKS);
        let value = self.under(switches, |cx| cx.coerce(value, ty));
        if value.is_error() || self.reporter.error_count > errors {
            return None;
        }
        // A string keeps the code page that the conversion gave it.
        let value = crate::expressions::as_tagged(self.model, &value);
        let argument = value.as_constant().map(|it| self.model.constant_argument(it, value.ty));
        if argument.is_none() {
            let message = format!("this is no constant of the type {}", self.model.quoted(ty));
            self.reporter.error(value.span, message);
        }
        argument
    }
}
