//! Str and Val.

use model::{Conversion, Expr, Helper, Stmt};

use super::formats::{Formatted, Scalar, characters, member_table};
use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{effects, size_constant};

pub fn str(cx: &mut Context, call: Use) -> Expr {
    let model = cx.model;
    let source = Formatted::check(cx, &call.arguments[0]);
    let target = cx.place(&call.arguments[1]);
    cx.note_as_used(&target);
    let Some(scalar) = Scalar::of(model, source.value.ty) else {
        return unfit(
            model,
            &mut cx.reporter,
            call,
            "a number, a boolean or an enumeration",
            source.value.ty,
            source.value.span,
        );
    };
    let is_text = model.string(target.ty).is_some() || model.array(target.ty).is_some();
    if !is_text || characters(model, target.ty).is_none() {
        return unfit(model, &mut cx.reporter, call, "a string variable", target.ty, target.span);
    }
    let arguments = source.arguments(cx, scalar, 0);
    let text = cx.call_system(scalar.text_maker(), arguments, call.span);
    effects(vec![cx.assign(target.into(), text.into())], call.span)
}

pub fn val(cx: &mut Context, call: Use) -> Expr {
    let (model, span) = (cx.model, call.span);
    let source = val_source(cx, call);
    let target = cx.place(&call.arguments[1]);
    let code = cx.temporary(model.size_int(), span);
    let (helper, detail) = match Scalar::of(model, target.ty) {
        Some(Scalar::Signed) => {
            (Helper::ValSigned, Some(size_constant(model, model.size_of(target.ty), span)))
        }
        Some(Scalar::Unsigned) => (Helper::ValUnsigned, None),
        Some(Scalar::Real(_)) => (Helper::ValFloat, None),
        Some(Scalar::Currency) => (Helper::ValCurrency, None),
        Some(Scalar::Enumeration(members)) => {
            (Helper::ValEnumeration, Some(member_table(model, members, span)))
        }
        _ => {
            return unfit(
                model,
                &mut cx.reporter,
                call,
                "a number or an enumeration",
                target.ty,
                target.span,
            );
        }
    };
    let arguments = [Some(source), detail, Some(code.clone())].into_iter().flatten().collect();
    let value = cx.call_system(helper, arguments, span);
    let mut statements = vec![store_number(cx, target, value)];
    if let Some(report) = call.arguments.get(2).map(|report| cx.place(report)) {
        if !model.is_integer(report.ty) {
            return unfit(
                model,
                &mut cx.reporter,
                call,
                "an integer for the error's position",
                report.ty,
                report.span,
            );
        }
        let code = cx.cast(code, report.ty);
        statements.push(Stmt::assign(report, code));
    }
    effects(statements, span)
}

fn val_source(cx: &mut Context, call: Use) -> Expr {
    let (model, source) = (cx.model, cx.evaluated(&call.arguments[0]));
    if characters(model, source.ty).is_none() && !model.is_variant(source.ty) {
        return unfit(model, &mut cx.reporter, call, "a string", source.ty, source.span);
    }
    if model.string(source.ty).is_some_and(|kind| kind.is_short()) {
        return source;
    }
    cx.call_system(Helper::ValSource, vec![source], call.span)
}

/// Assigns what a helper has read, in its widest type, to a number or an enumeration.
pub fn store_number(cx: &mut Context, target: Expr, value: Expr) -> Stmt {
    let value = match Scalar::of(cx.model, target.ty) {
        Some(Scalar::Enumeration(_)) => {
            value.converted(Conversion::Ordinal { checked: false }, target.ty)
        }
        _ => cx.coerce(value, target.ty),
    };
    Stmt::assign(target, value)
}
