//! Default, TypeInfo, TypeOf, GetTypeKind, IsManagedType and IsConstValue.

use model::{
    Constant, Expr, ExprKind, Members, Model, Real, StructKind, SystemType, TypeId, TypeKind,
};
use pascal_syntax::ast;

use super::{Subject, Use, unfit};
use crate::context::Context;
use crate::environment::{Environment, Frame};
use crate::warnings::hints;

/// The type that is named, or the type that a variable for the value would have.
fn asked_type(cx: &mut Context, syntax: &ast::Expr) -> TypeId {
    match cx.type_or_value(syntax) {
        Subject { value: Some(value), .. } => {
            cx.note_as_used(&value);
            cx.concrete(value).ty
        }
        Subject { ty, .. } => ty,
    }
}

/// A generic cannot know whether its argument has type information.
fn is_type_parameter(env: &Environment, syntax: &ast::Expr) -> bool {
    let ast::ExprKind::Name(name) = syntax.kind else { return false };
    env.frames().any(|it| matches!(it, Frame::Names(names) if names.count_of(name.name) > 0))
}

pub fn type_info(cx: &mut Context, call: Use) -> Expr {
    match asked_type(cx, &call.arguments[0]) {
        TypeId::ERROR => Expr::error(call.span),
        ty if cx.model.has_gaps(ty) && is_type_parameter(&cx.env, &call.arguments[0]) => {
            Expr::integer(0, TypeId::POINTER, call.span)
        }
        ty if cx.model.has_gaps(ty) => {
            cx.reporter.invalid(call.span, "an enumeration with gaps has no type information")
        }
        ty => Expr::new(ExprKind::TypeInfo(ty), TypeId::POINTER, call.span),
    }
}

pub fn type_kind(cx: &mut Context, call: Use) -> Expr {
    let ty = asked_type(cx, &call.arguments[0]);
    let tag = cx.model.type_tag(ty) as i128;
    Expr::integer(tag, cx.system_type(SystemType::TTypeKind, call.span), call.span)
}

pub fn is_managed(cx: &mut Context, call: Use) -> Expr {
    let ty = asked_type(cx, &call.arguments[0]);
    Expr::boolean(cx.model.is_complete(ty) && cx.model.is_managed(ty), call.span)
}

/// The value is not computed.
pub fn is_constant(cx: &mut Context, call: Use) -> Expr {
    let value = cx.value(&call.arguments[0]);
    cx.note_as_used(&value);
    if value.is_error() { value } else { Expr::boolean(value.as_constant().is_some(), call.span) }
}

/// The address of a VMT.
pub fn type_of(cx: &mut Context, call: Use) -> Expr {
    let (model, Subject { ty, value }) = (cx.model, cx.type_or_value(&call.arguments[0]));
    let has_table = model.is_class(ty)
        || (model.struct_kind(ty) == Some(StructKind::Object) && model.object_has_vmt(ty));
    match value {
        Some(class) if model.referenced_class(ty).is_some() => cx.cast(class, TypeId::POINTER),
        Some(instance) if has_table => instance.wrap(TypeId::POINTER, ExprKind::ClassOf),
        None if has_table => Expr::new(ExprKind::ClassRef(ty), TypeId::POINTER, call.span),
        _ => {
            unfit(model, &mut cx.reporter, call, "an object with a VMT", ty, call.arguments[0].span)
        }
    }
}

pub fn default(cx: &mut Context, call: Use) -> Expr {
    let (model, span) = (cx.model, call.span);
    let Subject { ty, value } = cx.type_or_value(&hints::unheeded(&call.arguments[0]));
    if let Some(value) = value {
        return cx.reporter.expected("a type", &value);
    }
    if model.struct_kind(ty) == Some(StructKind::Helper) || !model.is_complete(ty) {
        return unfit(model, &mut cx.reporter, call, "a type that has values", ty, span);
    }
    if holds_file(model, ty) && !cx.mode().is_delphi() {
        return unfit(model, &mut cx.reporter, call, "a type that holds no file", ty, span);
    }
    let zero = match model.kind(ty) {
        TypeKind::Real(kind) if !kind.is_stored_as_integer() => {
            Constant::Real(Real::from_integer(0))
        }
        TypeKind::String(kind) if kind.is_wide() => Constant::Wide([].into()),
        TypeKind::String(_) => Constant::Bytes([].into()),
        TypeKind::Set(_) => Constant::Set(Members::default()),
        TypeKind::Ordinal(_) | TypeKind::Real(_) | TypeKind::Pointer(_) => Constant::Integer(0),
        TypeKind::ClassRef(_) | TypeKind::Procedure(_) => Constant::Integer(0),
        _ if model.is_class(ty) || model.is_interface(ty) => Constant::Integer(0),
        _ => return Expr::new(ExprKind::Zero, ty, span),
    };
    Expr::constant(zero, ty, span)
}

pub fn holds_file(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::File(_) => true,
        TypeKind::Array(array) => holds_file(model, array.element),
        _ if model.is_record(ty) => model
            .lineage(ty)
            .filter_map(|structure| structure.definition.get())
            .flat_map(|definition| definition.fields.flatten())
            .any(|field| holds_file(model, model[field].ty)),
        _ => false,
    }
}
