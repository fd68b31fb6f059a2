//! `[Weak]` and `[Unsafe]`: variables and fields that refer to an interface without counting.
//!
//! Naming one gives a view of the interface that it holds, so it is read like any other, and
//! cannot be passed as a variable. An assignment finds the variable again behind that view.

use model::{
    Call, Callee, Conversion, Derived, Expr, ExprKind, Helper, Lifecycle, Model, Property, Stmt,
    SystemType, TypeId, Uncounted, Visibility,
};
use pascal_syntax::ast;
use source::Span;

use crate::context::Context;
use crate::declarations::attributes::find_class;
use crate::expressions::retyped;
use crate::operand::Operand;

/// The first attribute that asks for it. On a type that counts no interface, none has an effect.
fn request(
    cx: &mut Context,
    attributes: &[ast::Attribute],
    ty: TypeId,
) -> Option<(Uncounted, Span)> {
    let model = cx.model;
    let mut parts = std::iter::successors(Some(ty), |&it| model.element(it)).take(MAX_DIMENSIONS);
    if attributes.is_empty() || !parts.any(|it| model.is_com_interface(it)) {
        return None;
    }
    let kinds = [
        (SystemType::WeakAttribute, Uncounted::Weak),
        (SystemType::UnsafeAttribute, Uncounted::Unsafe),
    ];
    attributes.iter().find_map(|attribute| {
        let (class, _) = find_class(cx, &attribute.class)?;
        let (_, kind) = kinds.into_iter().find(|it| model.known_type(it.0) == Some(class))?;
        Some((kind, attribute.span))
    })
}

/// A dynamic array may be its own element.
const MAX_DIMENSIONS: usize = 256;

/// The type that a variable or a field is stored as.
pub fn stored_type(cx: &mut Context, declaration: &ast::VarDecl, ty: TypeId) -> TypeId {
    let Some((kind, span)) = request(cx, &declaration.attributes, ty) else { return ty };
    if !cx.model.is_com_interface(ty) {
        let message = "an array always counts its interfaces; \
                       make it of records with this attribute on their field";
        return cx.reporter.no_type(span, message);
    }
    if declaration.absolute.is_some() {
        return cx.reporter.no_type(span, "an `absolute` variable cannot have this attribute");
    }
    cx.model.derive(Derived::Uncounted(kind, ty))
}

/// A constant parameter does not count anyway.
pub fn check_parameter(cx: &mut Context, group: &ast::Parameter, ty: TypeId) {
    if !matches!(group.mode, ast::ParameterMode::Const | ast::ParameterMode::ConstRef)
        && let Some((_, span)) = request(cx, &group.attributes, ty)
    {
        cx.reporter.error(span, "a parameter always counts its interface, unless it is `const`");
    }
}

pub fn check_result(cx: &mut Context, header: &ast::RoutineDecl, ty: TypeId) {
    if let Some((_, span)) = request(cx, &header.attributes, ty) {
        cx.reporter.error(span, "a function's result always counts its interface");
    }
}

/// Type data and interface tables would reach the variable as if it counted.
pub fn check_property(cx: &mut Context, property: &Property, syntax: &ast::PropertyDecl) {
    let mut accessors = property.read.iter().chain(&property.write);
    if (property.visibility == Visibility::Published || !syntax.implements.is_empty())
        && accessors.any(|it| cx.model.is_uncounted_accessor(it))
    {
        let message =
            "a published or `implements` property needs methods to reach a weak or unsafe field";
        cx.reporter.error(property.span, message);
    }
}

/// What the name of a variable or a field stands for.
pub fn view(model: &Model, operand: Operand) -> Operand {
    match operand {
        Operand::Value(place) | Operand::View(place) if model.uncounted(place.ty).is_some() => {
            Operand::View(read(model, place))
        }
        other => other,
    }
}

/// Any other place is left as it is.
pub fn read(model: &Model, place: Expr) -> Expr {
    match model.uncounted(place.ty) {
        Some((Uncounted::Weak, interface)) => {
            retyped(call(model, Helper::WeakTarget, place), interface)
        }
        Some((Uncounted::Unsafe, interface)) => retyped(place, interface),
        None => place,
    }
}

/// The variable that [`view`] made the operand from.
pub fn behind<'o>(model: &Model, operand: &'o Operand) -> Option<&'o Expr> {
    let Operand::View(Expr { kind: ExprKind::Convert(Conversion::Reinterpret, held), .. }) =
        operand
    else {
        return None;
    };
    let place = match &held.kind {
        ExprKind::Call(call) => call.arguments.first()?,
        _ => held,
    };
    model.uncounted(place.ty).map(|_| place)
}

/// `place := value`
pub fn write(cx: &mut Context, place: Expr, value: Operand) -> Stmt {
    let (kind, interface) = cx.model.uncounted(place.ty).unwrap_or((Uncounted::Unsafe, place.ty));
    let value = cx.coerce(value, interface);
    let stored = match kind {
        Uncounted::Weak => call(cx.model, Helper::WeakCell, value),
        Uncounted::Unsafe => value,
    };
    let stored = retyped(stored, place.ty);
    Stmt::assign(place, stored)
}

/// Both helpers take any COM interface as it is.
fn call(model: &Model, helper: Helper, argument: Expr) -> Expr {
    let span = argument.span;
    let Some(routine) = model.helper_routine(helper) else { return Expr::error(span) };
    let (callee, arguments) = (Callee::Direct(routine), vec![argument]);
    let call = Call { callee, receiver: None, arguments, lifecycle: Lifecycle::Plain };
    Expr::new(ExprKind::Call(Box::new(call)), model[routine].signature.result, span)
}
