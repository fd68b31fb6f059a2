//! Function references and anonymous routines.
//!
//! An anonymous routine is a nested one that is checked where it stands. It is then an
//! [`Operand::Address`], and the type that is wanted decides what becomes of it.

mod captures;
pub mod foreign;
mod types;

use model::{Code, Expr, ExprKind, Implementation, Outer, Path, RoutineFlags, RoutineId, TypeId};
use pascal_syntax::ast;
use source::{Diagnostic, Span};

pub use captures::check_captures;
pub use types::{define_reference, new_reference, reference_like};

use crate::context::Context;
use crate::declarations::attributes;
use crate::expressions::variable_node;
use crate::operand::{Operand, Routines, Subject};
use crate::reporting::Pass;

pub fn anonymous_routine(cx: &mut Context, header: &ast::RoutineDecl) -> Operand {
    let Some(body) = header.body.as_ref().filter(|_| cx.body.flow.is_in_statements) else {
        return cx.reporter.invalid(header.span, "an anonymous routine is no constant").into();
    };
    attributes::check_parameters(cx, &header.signature.parameters);
    let spelling = cx.model.names.intern(model::ANONYMOUS);
    let (path, switches) = (Path { name: Some(spelling), ..cx.anonymous_path() }, cx.switches);
    let routine = cx.new_routine(header, path);
    cx.recorder.anonymous_routine(&cx.env, header);
    let checked = cx.check_body(routine, Some(header), body);
    cx.switches = switches;
    let flags = needs_of(cx, &checked);
    let _ = cx.model[routine].implementation.set(Implementation {
        code: Code::Body,
        flags,
        aliases: Vec::new(),
    });
    keep(cx, checked);
    let name = ast::Ident { spelling, ..header.name };
    let candidates = smallvec::smallvec![routine];
    Operand::Address(Box::new(Routines { name, candidates, subject: Subject::None }))
}

fn keep(cx: &mut Context, body: model::Body) {
    if cx.reporter.pass != Pass::Attempt {
        cx.body.nested.push(body);
    }
}

/// A closure within it would find Self in a capsule, which a method cannot reach.
fn needs_of(cx: &Context, body: &model::Body) -> RoutineFlags {
    let this = cx.lookup().current_method().and_then(|method| method.receiver);
    match body.reach(cx.model)[..] {
        [] => RoutineFlags::empty(),
        [(Outer::Variable(only), _)]
            if Some(only) == this && body.closures(cx.model).is_empty() =>
        {
            RoutineFlags::USES_SELF
        }
        _ => RoutineFlags::USES_FRAME,
    }
}

/// An anonymous routine as a method pointer of the type.
pub fn as_method(cx: &Context, method: RoutineId, ty: TypeId, span: Span) -> Expr {
    let uses_self = cx.model[method].flags().contains(RoutineFlags::USES_SELF);
    let this = cx.lookup().current_method().and_then(|it| it.receiver).filter(|_| uses_self);
    let receiver = this
        .map_or(Expr::integer(0, TypeId::POINTER, span), |it| variable_node(cx.model, it, span));
    receiver.wrap(ty, |receiver| ExprKind::MethodPointer { receiver, method, dispatch: false })
}

/// Reports why an anonymous routine is no value of `ty`, which is VOID if no type is asked for.
pub fn refuse(cx: &mut Context, routine: RoutineId, ty: TypeId) -> Expr {
    let (model, span) = (cx.model, cx.model[routine].span);
    let has_signature = |it: &model::ProcedureType| {
        cx.dialect().have_like_signatures(&model[routine].signature, &it.signature)
    };
    let error = match ty {
        TypeId::ERROR => return Expr::error(span),
        TypeId::VOID => Diagnostic::error(
            span,
            "an anonymous routine must be called, or given a procedural type",
        ),
        _ if model.procedure(ty).is_some_and(has_signature) => {
            let message =
                format!("{} cannot hold a routine that captures variables", model.quoted(ty));
            Diagnostic::error(span, message).with_hint("declare the type with `reference to`")
        }
        _ => {
            let (wanted, found) = (model.quoted(ty), model.describe_routine(routine));
            let error = Diagnostic::error(
                span,
                format!("incompatible types: expected {wanted}, found `{found}`"),
            );
            match model.invoke_of(ty) {
                Some(invoke) => error.with_hint(format!(
                    "it must be a `{}`",
                    model.describe_heading(&model[invoke].signature)
                )),
                None => error,
            }
        }
    };
    cx.reporter.report(error);
    Expr::error(span)
}
