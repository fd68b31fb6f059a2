//! Routines of System whose code depends on the type of an argument as it was written.

use model::{Code, Constant, Expr, FileKind, Helper, RealKind, RoutineId, TypeId, TypeKind};
use source::Span;

use crate::context::Context;
use crate::expressions::{
    effects, is_ordinal_currency, retyped, size_constant, truncated_currency,
};

/// The helper that opens a typed file, and whether it takes a name.
const FILE_OPENERS: [(&str, Helper, bool); 4] = [
    ("reset_typed", Helper::ResetRecords, false),
    ("rewrite_typed", Helper::RewriteRecords, false),
    ("reset_iso", Helper::ResetIsoRecords, true),
    ("rewrite_iso", Helper::RewriteIsoRecords, true),
];

/// These compute in their argument's own real type. Each has a helper for Single and for Double.
const REAL_OPERATIONS: [(&str, [Helper; 2]); 5] = [
    ("abs", [Helper::AbsOfSingle, Helper::AbsOfDouble]),
    ("sqr", [Helper::SqrOfSingle, Helper::SqrOfDouble]),
    ("sqrt", [Helper::SqrtOfSingle, Helper::SqrtOfDouble]),
    ("trunc", [Helper::TruncOfSingle, Helper::TruncOfDouble]),
    ("round", [Helper::RoundOfSingle, Helper::RoundOfDouble]),
];

pub fn substitute(
    cx: &mut Context,
    routine: RoutineId,
    arguments: &[&Expr],
    span: Span,
) -> Option<Expr> {
    let model = cx.model;
    let Some(Code::Intrinsic(name)) = model[routine].code() else { return None };
    let first = *arguments.first()?;
    if is_ordinal_currency(model, first.ty) && first.as_constant().is_none() {
        match name.as_str() {
            "trunc" => return Some(truncated_currency(cx, first.clone())),
            "round" => {
                return Some(cx.call_system(Helper::RoundOfCurrency, vec![first.clone()], span));
            }
            _ => {}
        }
    }
    if matches!(name.as_str(), "trunc" | "round")
        && model.target.has_ordinal_counts()
        && model.is_integer(first.ty)
    {
        return Some(cx.cast(first.clone(), TypeId::I64));
    }
    if let Some(&(_, helpers)) = REAL_OPERATIONS.iter().find(|row| row.0 == name)
        && first.ty != model.widest_real()
    {
        return in_own_precision(cx, routine, helpers, first, span);
    }
    if let ("set_text_buffer", &[_, buffer]) = (name.as_str(), arguments) {
        let size = size_constant(model, model.size_of(buffer.ty), span);
        return Some(cx.call_system(
            Helper::UseTextBuffer,
            vec![first.clone(), buffer.clone(), size],
            span,
        ));
    }
    let &(_, helper, takes_name) = FILE_OPENERS.iter().find(|row| row.0 == name)?;
    let TypeKind::File(FileKind::Typed(record)) = *model.kind(first.ty) else { return None };
    let mut passed = vec![first.clone(), size_constant(model, model.size_of(record), span)];
    if takes_name {
        let none = Expr::constant(Constant::Bytes([].into()), TypeId::STRING_LITERAL, span);
        passed.push(arguments.get(1).map_or(none, |&name| name.clone()));
    }
    let open = cx.run(helper, passed, span);
    Some(effects([Some(open), cx.io_check(span)].into_iter().flatten().collect(), span))
}

/// The result of Abs, Sqr or Sqrt has the argument's very type, so that of a date is a date.
fn in_own_precision(
    cx: &mut Context,
    routine: RoutineId,
    [of_single, of_double]: [Helper; 2],
    argument: &Expr,
    span: Span,
) -> Option<Expr> {
    let model = cx.model;
    let kind = model.real(argument.ty)?;
    let helper = match kind {
        _ if model.real(model.widest_real()) == Some(kind) => routine,
        RealKind::Single => model.helper_routine(of_single)?,
        RealKind::Double => model.helper_routine(of_double)?,
        _ => return None,
    };
    let signature = &model[helper].signature;
    let plain = signature.parameters.first()?.ty;
    if model.real(plain) != Some(kind) || helper == routine && plain == argument.ty {
        return None;
    }
    let call = cx.call_routine(helper, vec![retyped(argument.clone(), plain)], span);
    Some(if signature.result == plain { retyped(call, argument.ty) } else { call })
}
