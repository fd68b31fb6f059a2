//! The types that are declared with `reference to`.

use model::{Path, RoutineId, TypeId};
use pascal_syntax::{Switch, ast};
use source::Span;

use crate::context::Context;
use crate::declarations::attributes;

/// It is made before its signature is read, which may name it.
pub fn new_reference(cx: &Context, path: Path) -> TypeId {
    cx.model.add_function_reference(cx.layer, path, cx.has_switch(Switch::TYPE_INFO))
}

pub fn define_reference(cx: &mut Context, ty: TypeId, syntax: &ast::ProceduralType, span: Span) {
    attributes::check_parameters(cx, &syntax.signature.parameters);
    let mut signature = cx.signature(&syntax.signature, true);
    cx.apply_convention(&mut signature, &syntax.directives, span);
    if signature.varargs {
        cx.reporter.error(span, "a function reference cannot take C's variable arguments");
    }
    cx.model.define_function_reference(ty, signature);
}

/// An unnamed type that can hold the routine.
pub fn reference_like(cx: &Context, routine: RoutineId) -> TypeId {
    let ty = new_reference(cx, cx.anonymous_path());
    cx.model.define_function_reference(ty, cx.model[routine].signature.clone());
    ty
}
