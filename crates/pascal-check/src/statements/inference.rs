//! The type of a variable that is declared with only a value. It is the type that Delphi gives the
//! value, which is not always the one that it is computed in.

use model::{Derived, Expr, ExprKind, Model, StringKind, TypeId, TypeKind};
use pascal_syntax::ast::{self, BinaryOp};

use crate::closures::reference_like;
use crate::context::Context;
use crate::expressions::value_range;
use crate::generics::is_argument_around;
use crate::operand::{Element, Operand};

/// The value in its inferred type. That of a constant stays as it is, if it is known.
pub(super) fn value(cx: &mut Context, syntax: &ast::Expr, is_constant: bool) -> Expr {
    let value = match cx.argument(syntax) {
        Operand::Address(it) if it.is_anonymous(cx.model) => {
            let ty = reference_like(cx, it.candidates[0]);
            return cx.coerce(Operand::Address(it), ty);
        }
        Operand::Brackets(elements, span) => match list_type(cx, &elements, is_constant) {
            Some(ty) => return cx.coerce(Operand::Brackets(elements, span), ty),
            None => cx.settle(Operand::Brackets(elements, span)),
        },
        // A generic copies a value of its parameter's type, even if that could be called.
        Operand::Value(value) if is_argument_around(cx.model, cx.env.owner(), value.ty) => value,
        operand @ Operand::Value(_)
            if !matches!(
                syntax.kind,
                ast::ExprKind::Call { .. } | ast::ExprKind::Conditional { .. }
            ) =>
        {
            cx.evaluate(operand)
        }
        // What a call or a cast gives is not called in turn.
        operand => cx.settle(operand),
    };
    if is_constant && value.as_constant().is_some() {
        return value;
    }
    let ty = type_of(cx, Some(syntax), &value);
    cx.coerce(value, ty)
}

fn type_of(cx: &mut Context, syntax: Option<&ast::Expr>, value: &Expr) -> TypeId {
    let (model, ty) = (cx.model, value.ty);
    let is_written = is_written_type(cx, syntax);
    let is_literal = value.as_constant().is_some() && !is_written;
    let is_call = syntax.is_some_and(|it| matches!(it.kind, ast::ExprKind::Call { .. }));
    let is_computed = !is_written
        && (is_call || matches!(value.kind, ExprKind::Concat(_) | ExprKind::Convert(..)));
    match model.kind(ty) {
        TypeKind::Ordinal(_) if model.is_integer(ty) => integer_type(cx, syntax, value),
        TypeKind::Real(kind) if is_literal && !kind.is_stored_as_integer() => TypeId::DOUBLE,
        TypeKind::String(kind) if kind.is_wide() && is_literal => TypeId::UNICODE_STRING,
        TypeKind::String(kind)
            if !kind.is_wide() && (is_literal || kind.is_short() && is_computed) =>
        {
            Some(cx.dialect().string_type())
                .filter(|&it| it != TypeId::SHORT_STRING)
                .unwrap_or(TypeId::ANSI_STRING)
        }
        TypeKind::String(StringKind::Open) => TypeId::SHORT_STRING,
        TypeKind::Nil => TypeId::POINTER,
        TypeKind::Set(set) if set.element == TypeId::VOID => {
            cx.reporter.no_type(value.span, "the type of empty brackets cannot be inferred")
        }
        TypeKind::Set(set) if model[ty].path.name.is_none() => {
            model.derive(Derived::Set(set.element))
        }
        &TypeKind::OpenArray { element, of_const: false } => {
            model.derive(Derived::DynArray(element))
        }
        TypeKind::Void | TypeKind::File(_) | TypeKind::OpenArray { .. } => {
            cx.reporter.expected("a value that a variable can hold", value).ty
        }
        _ => ty,
    }
}

/// Arithmetic is as wide as a pointer, but its result is an Integer unless an operand is wider.
fn integer_type(cx: &mut Context, syntax: Option<&ast::Expr>, value: &Expr) -> TypeId {
    let (model, mut leaves) = (cx.model, Vec::new());
    let holds = |ty, low, high| model.ordinal(ty).is_some_and(|it| it.covers(low, high));
    match syntax {
        Some(syntax) if is_arithmetic(syntax) => operands(cx, syntax, &mut leaves),
        _ if is_written_type(cx, syntax) => return value.ty,
        _ if value.as_constant().is_none() && model[value.ty].path.name.is_some() => {
            return value.ty;
        }
        _ => {}
    }
    let is_known = value.as_constant().is_some() || leaves.is_empty();
    let ranges: Vec<_> =
        leaves.iter().chain(is_known.then_some(value)).map(|it| value_range(model, it)).collect();
    let is_wide = leaves.iter().any(|it| model.size_of(it.ty) > 4);
    let suits = |&ty: &TypeId| ranges.iter().all(|it| it.is_some_and(|it| holds(ty, it.0, it.1)));
    let is_negated = matches!(
        syntax,
        Some(ast::Expr { kind: ast::ExprKind::Unary { op: ast::UnaryOp::Negate, .. }, .. })
    );
    let narrow = [TypeId::I32, TypeId::U32].into_iter().take(if is_negated { 1 } else { 2 });
    narrow.filter(|_| !is_wide).find(suits).unwrap_or(match model.size_of(value.ty) {
        8 => value.ty,
        _ => TypeId::I64,
    })
}

/// Whether it is a cast, a `Default`, or a call of a routine that declares its result.
fn is_written_type(cx: &mut Context, syntax: Option<&ast::Expr>) -> bool {
    let Some(ast::ExprKind::Call { callee, .. }) = syntax.map(|it| &it.kind) else { return false };
    !matches!(callee.kind, ast::ExprKind::Name(name)
        if cx.model.text(name.name) != "default" && cx.lookup().find(name.name, |_| true).is_some_and(|it| matches!(it.symbol(), model::Symbol::Intrinsic(_))))
}

fn is_arithmetic(syntax: &ast::Expr) -> bool {
    use ast::ExprKind::*;
    matches!(syntax.kind, Binary { .. } | Unary { .. } | Parenthesized(_) | Conditional { .. })
}

fn operands(cx: &mut Context, syntax: &ast::Expr, leaves: &mut Vec<Expr>) {
    use ast::ExprKind::*;
    match &syntax.kind {
        Binary { op: BinaryOp::ShiftLeft | BinaryOp::ShiftRight, left: only, .. }
        | Unary { operand: only, .. }
        | Parenthesized(only) => operands(cx, only, leaves),
        Binary { left, right, .. } | Conditional { then: left, otherwise: right, .. } => {
            operands(cx, left, leaves);
            operands(cx, right, leaves);
        }
        _ => {
            let leaf = cx.attempt(|cx| cx.evaluated(syntax)).unwrap_or(Expr::error(syntax.span));
            let ty = if leaf.as_constant().is_some() {
                integer_type(cx, Some(syntax), &leaf)
            } else {
                leaf.ty
            };
            leaves.push(Expr { ty, ..leaf });
        }
    }
}

/// The wider of the two bounds' types, and at least Integer.
pub(super) fn counter_type(cx: &mut Context, bounds: [(&ast::Expr, &Expr); 2]) -> TypeId {
    let [first, last] = bounds.map(|(syntax, value)| type_of(cx, Some(syntax), value));
    match cx.model.is_integer(first) && cx.model.is_integer(last) {
        true => widest(cx.model, [first, last]),
        false if cx.model[first].path.name.is_some() && first == last => first,
        false => crate::expressions::base_type(cx.model, first),
    }
}

fn widest(model: &Model, types: impl IntoIterator<Item = TypeId> + Clone) -> TypeId {
    let holds_all = |&ty: &TypeId| {
        let covers = |it| {
            model
                .ordinal(ty)
                .zip(model.ordinal(it))
                .is_some_and(|(own, it)| own.covers(it.low, it.high))
        };
        types.clone().into_iter().all(covers)
    };
    [TypeId::I32, TypeId::U32, TypeId::I64, TypeId::U64]
        .into_iter()
        .find(holds_all)
        .unwrap_or(TypeId::I64)
}

/// That of the elements of a list in brackets, unless that is a set of items, characters or ranges.
fn item_type(cx: &mut Context, elements: &[Element]) -> Option<TypeId> {
    let model = cx.model;
    let of_element = |it: &Element| match &it.first {
        _ if it.last.is_some() => None,
        Operand::Address(it) if it.is_anonymous(model) => {
            Some(reference_like(cx, it.candidates[0]))
        }
        Operand::Brackets(inner, _) => list_type(cx, inner, false),
        first => cx.attempt(|cx| cx.settle(first.clone())).map(|value| type_of(cx, None, &value)),
    };
    let types = elements.iter().map(of_element).collect::<Option<Vec<_>>>()?;
    match types.iter().find(|&&it| model.ordinal(it).is_none()) {
        Some(&first) if model.is_class(first) => model
            .lineage(first)
            .map(|it| it.ty)
            .find(|&it| types.iter().all(|&ty| model.descends_from(ty, it) || !model.is_class(ty))),
        Some(&first) => Some(first),
        None => model.is_integer(*types.first()?).then(|| widest(model, types)),
    }
}

/// A dynamic array. A constant list of small integers is a set, as it is in a `const` section.
fn list_type(cx: &mut Context, elements: &[Element], is_constant: bool) -> Option<TypeId> {
    let is_member = |it: &Element| {
        it.first.as_expr().and_then(Expr::as_integer).is_some_and(|it| (0..=255).contains(&it))
    };
    let element =
        item_type(cx, elements).filter(|_| !(is_constant && elements.iter().all(is_member)))?;
    Some(cx.model.derive(Derived::DynArray(element)))
}

/// That of the variable of `for..in`. The collection is settled as far as that needs.
pub(super) fn element_type(cx: &mut Context, collection: &mut Operand) -> TypeId {
    let model = cx.model;
    let value = match &*collection {
        &Operand::Type(ty, _) if !model.is_class(ty) => {
            return model.set(ty).map_or(ty, |set| set.element);
        }
        Operand::Brackets(elements, _) if let Some(ty) = item_type(cx, elements) => return ty,
        _ => cx.evaluate(collection.clone()),
    };
    let value = cx.concrete(value);
    *collection = value.clone().into();
    let enumerated = cx.attempt(|cx| cx.enumerated_type(&value)).flatten();
    enumerated.unwrap_or_else(|| match model.kind(value.ty) {
        TypeKind::Set(set) if model.is_integer(set.element) => TypeId::I32,
        TypeKind::Set(set) if set.element != TypeId::VOID => {
            crate::expressions::base_type(model, set.element)
        }
        TypeKind::String(kind) if kind.is_wide() => TypeId::WIDE_CHAR,
        TypeKind::String(_) => TypeId::CHAR,
        _ => model.element(value.ty).unwrap_or_else(|| {
            cx.reporter.expected("something with elements or a GetEnumerator", &value).ty
        }),
    })
}
