//! Routines of System whose code depends on the type of an argument as it was written.

use model::{Code, Constant, Expr, FileKind, RealKind, RoutineId, TypeId, TypeKind};
use source::Span;

use crate::context::Context;
use crate::expressions::effects;

/// The helper that opens a typed file, and whether it takes a name.
const FILE_OPENERS: [(&str, &str, bool); 4] = [
    ("reset_typed", "ResetRecords", false),
    ("rewrite_typed", "RewriteRecords", false),
    ("reset_iso", "ResetIsoRecords", true),
    ("rewrite_iso", "RewriteIsoRecords", true),
];

/// These compute in their argument's own real type.
const REAL_OPERATIONS: [&str; 5] = ["abs", "sqr", "sqrt", "trunc", "round"];

pub fn substitute(
    cx: &mut Context,
    routine: RoutineId,
    arguments: &[&Expr],
    span: Span,
) -> Option<Expr> {
    let model = cx.model;
    let Some(Code::Intrinsic(name)) = model[routine].code() else { return None };
    let first = *arguments.first()?;
    if REAL_OPERATIONS.contains(&name.as_str()) && first.ty != model.widest_real() {
        let suffix = match model.real(first.ty)? {
            RealKind::Single => "OfSingle",
            RealKind::Double if model.widest_real() != TypeId::DOUBLE => "OfDouble",
            _ => return None,
        };
        let helper =
            model.helper(&format!("{name}{suffix}")).filter(|&helper| helper != routine)?;
        return Some(cx.call_routine(helper, vec![first.clone()], span));
    }
    if let ("set_text_buffer", &[_, buffer]) = (name.as_str(), arguments) {
        let size = cx.size(model.size_of(buffer.ty), span);
        return Some(cx.call_system(
            "UseTextBuffer",
            vec![first.clone(), buffer.clone(), size],
            span,
        ));
    }
    let &(_, helper, takes_name) = FILE_OPENERS.iter().find(|row| row.0 == name)?;
    let TypeKind::File(FileKind::Typed(record)) = *model.kind(first.ty) else { return None };
    let mut passed = vec![first.clone(), cx.size(model.size_of(record), span)];
    if takes_name {
        let none = Expr::constant(Constant::Bytes([].into()), TypeId::STRING_LITERAL, span);
        passed.push(arguments.get(1).map_or(none, |&name| name.clone()));
    }
    let open = cx.run(helper, passed, span);
    Some(effects([Some(open), cx.io_check(span)].into_iter().flatten().collect(), span))
}
