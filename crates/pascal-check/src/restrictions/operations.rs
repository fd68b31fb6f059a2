//! Operators and intrinsics that could be applied, but may not be.

use model::{Call, Callee, Expr, ExprKind, Model, RoutineId, TypeId, TypeKind, UnitId};
use pascal_syntax::ast;

use crate::dialect::Dialect;
use crate::reporting::Reporter;

/// The functions of System that fpc treats as operators: they have no code and no address.
const BUILT_IN: [&str; 13] = [
    "Abs", "ArcTan", "Chr", "Cos", "Exp", "Frac", "Int", "Ln", "Round", "Sin", "Sqr", "Sqrt",
    "Trunc",
];

pub fn is_built_in_function(model: &Model, routine: RoutineId) -> bool {
    let declared = &model[routine];
    declared.path.owner == model::Owner::Unit(UnitId::SYSTEM)
        && BUILT_IN.contains(&model.routine_name(routine))
}

/// Whether a statement calls what only computes a value.
pub fn is_idle_call(model: &Model, call: &Call, syntax: &ast::Expr) -> bool {
    let Callee::Direct(routine) = call.callee else { return false };
    let ast::ExprKind::Call { callee, .. } = &syntax.kind else { return false };
    let (ast::ExprKind::Name(name) | ast::ExprKind::Member { name, .. }) = callee.kind else {
        return false;
    };
    let mut computing = BUILT_IN.iter().chain(&["Copy", "Hi", "Lo"]);
    model[routine].path.owner == model::Owner::Unit(UnitId::SYSTEM)
        && computing.any(|it| it.eq_ignore_ascii_case(model.text(name.name)))
}

/// Outside Borland's modes, an untyped pointer is no instance or class.
pub fn restrict_comparison(dialect: Dialect, reporter: &mut Reporter, left: &Expr, right: &Expr) {
    let model = dialect.model;
    let is_reference = |ty: TypeId| {
        model.structure(ty).is_some() || matches!(model.kind(ty), TypeKind::ClassRef(_))
    };
    let is_mixed = [(left, right), (right, left)].iter().any(|(a, b)| {
        model.is_untyped_pointer(a.ty) && a.as_integer() != Some(0) && is_reference(b.ty)
    });
    let is_procedure =
        |it: &Expr| model.procedure(it.ty).is_some_and(|it| !it.signature.needs_no_arguments());
    let is_uncalled = [(left, right), (right, left)].iter().any(|(a, b)| {
        b.as_integer() == Some(0) && is_procedure(a) && matches!(a.kind, ExprKind::Variable(_))
    });
    reporter.restrict(
        left.span,
        (is_uncalled && dialect.mode.is_delphi())
            .then_some("in Delphi mode this is a call; use `Assigned`"),
    );
    reporter.restrict(
        left.span,
        (is_mixed && dialect.mode.is_fpc())
            .then_some("in this mode a pointer is compared with a reference only after a cast"),
    );
}

/// What a statement may not write to, though it lies in memory.
pub fn restrict_place(model: &Model, reporter: &mut Reporter, place: &Expr) {
    let is_of_result = matches!(&place.kind, ExprKind::Index { base, .. } if model.string(base.ty).is_some() && matches!(base.kind, ExprKind::Call(_)));
    reporter.restrict(place.span, is_of_result.then_some("a function's result is not a variable"));
}
