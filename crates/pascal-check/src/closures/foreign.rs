//! Another language's functions as function references. It has one type of each kind, so such a
//! function fits any reference whose arguments it can take, through a closure that converts them.

use std::sync::Arc;

use model::{
    Body, Convention, Expr, ExprKind, Model, Parameter, ParameterMode, Path, Routine, RoutineFlags,
    RoutineId, Signature, Stmt, StmtKind, Symbol, TypeId,
};
use source::Span;

use crate::context::Context;
use crate::environment::Frame;
use crate::expressions::variable_node;
use crate::fitting::{Fitter, any_value};
use crate::intrinsics::is_not_nil;
use crate::operand::{Operand, Subject};

/// Whether a routine can be called with what `wanted` is given, and gives what that must.
pub fn can_serve(fitter: &Fitter, own: &Signature, wanted: &Signature) -> bool {
    let is_value = |it: &Parameter| !it.mode.is_variable() && it.ty != TypeId::VOID;
    let arguments: Vec<_> = wanted.parameters.iter().map(|it| any_value(it.ty).into()).collect();
    wanted.parameters.iter().all(is_value)
        && fitter.accepts(own, &arguments)
        && (wanted.result == TypeId::VOID
            || own.result != TypeId::VOID
                && fitter.direct_fit(&any_value(own.result), wanted.result).is_some())
}

/// For the class of a function object: the operator that makes a function reference of one.
pub fn opener(model: &Model, class: TypeId) -> Option<RoutineId> {
    let members = &model.structure(class).filter(|_| model.is_class(class))?.members;
    members.get(model.names.intern("operator :=")).iter().find_map(|entry| match entry.symbol {
        Symbol::Routine(it) if model.is_function_reference(model[it].signature.result) => Some(it),
        _ => None,
    })
}

/// A function object as a function reference of its own signature. Any other value stays as it is.
pub fn opened(cx: &mut Context, value: Expr) -> Expr {
    let span = value.span;
    match opener(cx.model, value.ty) {
        Some(operator) => cx.call_chosen(operator, vec![value.into()], span),
        None => value,
    }
}

/// A function reference of the type that calls `source`, and is nil if that is.
pub fn adapted(cx: &mut Context, source: Expr, ty: TypeId) -> Expr {
    let (model, span, source) = (cx.model, source.span, opened(cx, source));
    let Some((own, wanted)) = model.called_signature(source.ty).zip(model.called_signature(ty))
    else {
        return Expr::error(span);
    };
    if cx.dialect().have_like_signatures(own, wanted) {
        return crate::expressions::retyped(source, ty);
    }
    let (name, mode) = (model.names.intern("Source"), ParameterMode::Value);
    let parameters =
        vec![Parameter { name, span, ty: source.ty, mode, default: None, is_universal: false }];
    let signature =
        Signature { parameters, result: ty, convention: Convention::Register, varargs: false };
    // As a parameter, the source is captured anew each time.
    let maker = synthesize(cx, signature, span, |cx, given, result| {
        let closure = synthesize(cx, wanted.clone(), span, |cx, arguments, result| {
            let arguments = arguments.into_iter().map(Operand::from).collect();
            let call = cx.call(given[0].clone().into(), arguments, span);
            match result {
                Some(result) => cx.assign(result.into(), call.into()),
                None => Stmt::evaluate(call),
            }
        });
        let result = result.expect("the maker is a function");
        let set = |value| vec![Stmt::assign(result.clone(), value)];
        let closure = cx.routine_value(closure, Subject::None, ty, span);
        let (then, otherwise) = (set(closure), set(Expr::new(ExprKind::Zero, ty, span)));
        Stmt::new(StmtKind::If { condition: is_not_nil(given[0].clone()), then, otherwise }, span)
    });
    cx.call_chosen(maker, vec![source.into()], span)
}

/// An anonymous routine of one statement, which is made from its parameters and its result.
fn synthesize(
    cx: &mut Context,
    signature: Signature,
    span: Span,
    statement: impl FnOnce(&mut Context, Vec<Expr>, Option<Expr>) -> Stmt,
) -> RoutineId {
    let (model, flags) = (cx.model, RoutineFlags::ANONYMOUS | RoutineFlags::USES_FRAME);
    let path = Path { name: Some(model.names.intern(model::ANONYMOUS)), ..cx.anonymous_path() };
    let routine = model.add_routine(cx.layer, Routine::synthesized(path, span, signature, flags));
    let frame = cx.routine_frame(routine, None);
    let (parameters, result) = (frame.parameters.clone(), frame.result);
    let (outer, node) = (std::mem::take(&mut cx.body), |it| variable_node(model, it, span));
    let statements = cx.within(Frame::Routine(Arc::new(frame)), |cx| {
        vec![statement(cx, parameters.iter().copied().map(node).collect(), result.map(node))]
    });
    let inner = std::mem::replace(&mut cx.body, outer);
    let (receiver, locals, nested, block, end) = (None, inner.locals, inner.nested, span, span);
    let body =
        Body { routine, receiver, parameters, result, locals, statements, nested, block, end };
    super::keep(cx, body);
    routine
}
