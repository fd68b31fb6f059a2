//! Addr, Ofs, Seg, Assigned, Slice, Aligned, Unaligned and Volatile.

use model::{
    Comparison, Conversion, Derived, Expr, ExprKind, Model, ProcedureContext, TypeId, TypeKind,
};
use pascal_syntax::Switch;

use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{is_bit_field, is_place};

/// Unlike `@X`, it is untyped whatever `{$T}` says.
pub fn address(cx: &mut Context, call: Use) -> Expr {
    let mut switches = cx.switches;
    switches.flags.remove(Switch::TYPED_ADDRESS);
    let operand = cx.operand(&call.arguments[0]);
    let address = cx.under(switches, |cx| cx.address_of(operand, call.span));
    cx.cast(address, TypeId::POINTER)
}

pub fn offset(cx: &mut Context, call: Use) -> Expr {
    let address = address(cx, call);
    cx.cast(address, cx.model.size_uint())
}

/// Memory is flat on every target.
pub fn segment(cx: &mut Context, call: Use) -> Expr {
    address(cx, call);
    Expr::integer(0, TypeId::I32, call.span)
}

/// A place is taken to be aligned unless its record is packed.
pub fn unchanged(cx: &mut Context, call: Use) -> Expr {
    cx.value(&call.arguments[0])
}

/// The same place, reached as untyped memory, of which no alignment is assumed.
pub fn unaligned(cx: &mut Context, call: Use) -> Expr {
    let value = cx.value(&call.arguments[0]);
    if !is_place(cx.model, &value) || is_bit_field(cx.model, &value) {
        return value;
    }
    let (ty, address) = (value.ty, value.wrap(TypeId::POINTER, ExprKind::AddressOf));
    crate::expressions::retyped(address.wrap(TypeId::VOID, ExprKind::Deref), ty)
}

pub fn volatile(cx: &mut Context, call: Use) -> Expr {
    let value = cx.value(&call.arguments[0]);
    if is_place(cx.model, &value) { value.volatile(cx.model) } else { value }
}

pub fn assigned(cx: &mut Context, call: Use) -> Expr {
    let (model, value) = (cx.model, cx.value(&call.arguments[0]));
    let is_reference = match model.kind(value.ty) {
        TypeKind::Nil | TypeKind::Pointer(_) | TypeKind::ClassRef(_) => true,
        TypeKind::DynArray(_) | TypeKind::Procedure(_) => true,
        _ => model.is_class(value.ty) || model.is_interface(value.ty),
    };
    let is_named = matches!(value.kind, ExprKind::ClassRef(_))
        && crate::generics::instance_around(model, cx.env.owner()).is_none();
    cx.reporter.restrict(
        value.span,
        is_named.then_some("expected a reference, found the name of a class"),
    );
    if !is_reference {
        return unfit(
            model,
            &mut cx.reporter,
            call,
            "a pointer or a reference",
            value.ty,
            value.span,
        );
    }
    match value.as_integer() {
        Some(address) => Expr::boolean(address != 0, call.span),
        None => is_not_nil(leading_pointer(model, value)),
    }
}

/// Of a method pointer, only the code counts.
fn leading_pointer(model: &Model, value: Expr) -> Expr {
    let context = model.procedure(value.ty).map(|procedure| procedure.context);
    if context.is_none_or(|context| context == ProcedureContext::None) {
        return value.converted(Conversion::Reinterpret, TypeId::POINTER);
    }
    value
        .wrap(model.pointer_to(TypeId::POINTER), ExprKind::AddressOf)
        .wrap(TypeId::POINTER, ExprKind::Deref)
}

pub fn is_not_nil(pointer: Expr) -> Expr {
    let right = Box::new(Expr::integer(0, pointer.ty, pointer.span));
    let operator = Comparison::NotEqual;
    pointer.wrap(TypeId::BOOLEAN, |left| ExprKind::Compare { operator, left, right })
}

/// The first elements of an array, as an open array.
pub fn slice(cx: &mut Context, call: Use) -> Expr {
    let array = cx.value(&call.arguments[0]);
    let count = Box::new(cx.size_argument(&call.arguments[1]));
    let Some(element) = cx.model.element(array.ty) else {
        return unfit(cx.model, &mut cx.reporter, call, "an array", array.ty, array.span);
    };
    let first = Box::new(first_element(cx.model, array));
    let ty = cx.model.derive(Derived::OpenArray(element));
    Expr::new(ExprKind::Slice { first, count }, ty, call.span)
}

/// The address of the elements of any kind of array.
pub fn first_element(model: &Model, array: Expr) -> Expr {
    match model.kind(array.ty) {
        TypeKind::DynArray(_) => array.converted(Conversion::Reinterpret, TypeId::POINTER),
        _ => array.wrap(TypeId::POINTER, ExprKind::AddressOf),
    }
}
