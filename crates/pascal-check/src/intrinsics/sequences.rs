//! SetLength, SetString, Copy, Insert, Delete and Concat, on strings and dynamic arrays.

use model::{
    Constant, Conversion, Derived, Expr, ExprKind, Helper, Model, Stmt, StringKind, TextForm,
    TypeId, TypeKind,
};
use pascal_syntax::{Switch, Switches, ast};
use source::Span;

use super::addresses::first_element;
use super::bounds::count;
use super::formats::{Characters, characters};
use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{after, are_equal, effects, is_place, size_constant};
use crate::operand::Operand;

const SEQUENCE: &str = "a string or a dynamic array";

fn type_info(ty: TypeId, span: Span) -> Expr {
    Expr::new(ExprKind::TypeInfo(ty), TypeId::POINTER, span)
}

fn is_dynamic(model: &Model, ty: TypeId) -> bool {
    matches!(model.kind(ty), TypeKind::DynArray(_))
}

pub fn set_length(cx: &mut Context, call: Use) -> Expr {
    let (model, span) = (cx.model, call.span);
    let target = cx.place(&call.arguments[0]);
    let mut lengths: Vec<Expr> =
        call.arguments[1..].iter().map(|each| cx.size_argument(each)).collect();
    let levels = std::iter::successors(Some(target.ty), |&ty| model.element(ty));
    let dimensions = levels.take(lengths.len()).take_while(|&ty| is_dynamic(model, ty)).count();
    let info = type_info(target.ty, span);
    match (model.string(target.ty), lengths.len()) {
        (Some(kind), 1) => {
            lengths.insert(0, target);
            if let StringKind::Ansi(code_page) = kind {
                lengths.push(Expr::integer(code_page.into(), TypeId::U16, span));
            }
            cx.call_system(kind.helpers().set_length, lengths, span)
        }
        (None, _) if dimensions == 0 => {
            unfit(model, &mut cx.reporter, call, SEQUENCE, target.ty, target.span)
        }
        (_, given) if given > dimensions => cx.reporter.invalid(
            span,
            format!("{} has fewer than {given} dimensions", model.quoted(target.ty)),
        ),
        (_, 1) => {
            cx.call_system(Helper::DynArrayResize, vec![target, info, lengths.remove(0)], span)
        }
        (_, given) => {
            let vector = model.derive(Derived::Vector(model.size_int(), given as u64));
            let lengths = first_element(model, Expr::new(ExprKind::ArrayOf(lengths), vector, span));
            let arguments = vec![target, info, size_constant(model, given as u64, span), lengths];
            cx.call_system(Helper::DynArraySetLength, arguments, span)
        }
    }
}

/// The string takes its variable's code page, which no signature could pass on.
pub fn set_string(cx: &mut Context, call: Use) -> Expr {
    let (model, span) = (cx.model, call.span);
    let target = cx.place(&call.arguments[0]);
    let source = cx.evaluated(&call.arguments[1]);
    let length = cx.size_argument(&call.arguments[2]);
    let Some(kind) = model.string(target.ty) else {
        return unfit(model, &mut cx.reporter, call, "a string", target.ty, target.span);
    };
    let is_wide = match characters(model, source.ty) {
        Some(characters) => matches!(characters, Characters::Wide),
        None => kind.is_wide() && source.ty != TypeId::POINTER,
    };
    let (character, form) = match is_wide {
        true => (TypeId::WIDE_CHAR, TextForm::WideCharArray),
        false => (TypeId::CHAR, TextForm::CharArray),
    };
    let Some(helper) = TextForm::of(model, target.ty).conversion_from(form) else {
        return unfit(model, &mut cx.reporter, call, "a string variable", target.ty, target.span);
    };
    let source = cx.coerce(source, model.pointer_to(character));
    let mut arguments = vec![target, source, length];
    let copies_bytes = matches!(kind, StringKind::Ansi(_)) && !is_wide;
    if !copies_bytes {
        arguments.push(Expr::boolean(false, span));
    }
    if let StringKind::Ansi(code_page) = kind {
        arguments.push(Expr::integer(code_page.into(), TypeId::U16, span));
    }
    cx.call_system(if copies_bytes { Helper::AnsiStringSetBytes } else { helper }, arguments, span)
}

pub fn copy(cx: &mut Context, call: Use) -> Expr {
    let (model, span) = (cx.model, call.span);
    let source = cx.evaluated(&call.arguments[0]);
    let greatest = model.ordinal(model.size_int()).map_or(0, |range| range.high);
    let [index, length] =
        [(1, 0), (2, greatest)].map(|(position, absent)| match call.arguments.get(position) {
            Some(given) => cx.size_argument(given),
            None => size_constant(model, absent, span),
        });
    if is_dynamic(model, source.ty) {
        let ty = source.ty;
        let arguments = vec![first_element(model, source), type_info(ty, span), index, length];
        return Expr { ty, ..cx.call_system(Helper::DynArrayPart, arguments, span) };
    }
    if let TypeKind::OpenArray { element, of_const: false } = *model.kind(source.ty)
        && !model.is_character(element)
    {
        let (ty, mut steps) = (model.derive(Derived::DynArray(element)), Vec::new());
        let (first, total) = match source.kind {
            ExprKind::Slice { first, count } => (*first, *count),
            _ => {
                let source = cx.stable_place(source, &mut steps);
                (first_element(model, source.clone()), count(model, source))
            }
        };
        let size = size_constant(model, model.size_of(element), span);
        let arguments = vec![first, total, size, type_info(ty, span), index, length];
        return after(steps, Expr { ty, ..cx.call_system(Helper::OpenArrayPart, arguments, span) });
    }
    let Some((ty, kind)) =
        copied_string(model, cx.switches, &source).and_then(|ty| Some((ty, model.string(ty)?)))
    else {
        return unfit(model, &mut cx.reporter, call, SEQUENCE, source.ty, source.span);
    };
    if call.arguments.len() == 1 {
        return cx.reporter.invalid(span, "`Copy` of a string needs an index");
    }
    let arguments = vec![cx.coerce(source, ty), index, length];
    Expr { ty, ..cx.call_system(kind.helpers().part, arguments, span) }
}

/// What is not a long string gives a short one, unless it may not fit.
fn copied_string(model: &Model, switches: Switches, source: &Expr) -> Option<TypeId> {
    let ty = source.ty;
    let is_long = match (model.kind(ty), source.as_constant()) {
        (_, Some(Constant::Bytes(text))) if ty == TypeId::STRING_LITERAL => text.len() > 255,
        (TypeKind::String(kind), _) if !kind.is_short() && ty != TypeId::WIDE_LITERAL => {
            return Some(ty);
        }
        (TypeKind::Variant { .. }, _) => return Some(TypeId::ANSI_STRING),
        (TypeKind::Array(array), _) => array.count() > 255,
        (TypeKind::OpenArray { .. }, _) => true,
        (TypeKind::Pointer(_), _) => switches.has(Switch::LONG_STRINGS),
        _ => false,
    };
    Some(match characters(model, ty)? {
        Characters::Wide => TypeId::UNICODE_STRING,
        Characters::Narrow if is_long => TypeId::ANSI_STRING,
        Characters::Narrow => TypeId::SHORT_STRING,
    })
}

pub fn delete(cx: &mut Context, call: Use) -> Expr {
    let span = call.span;
    let target = cx.place(&call.arguments[0]);
    let (index, length) =
        (cx.size_argument(&call.arguments[1]), cx.size_argument(&call.arguments[2]));
    match cx.model.string(target.ty) {
        Some(kind) => cx.call_system(kind.helpers().delete, vec![target, index, length], span),
        None if is_dynamic(cx.model, target.ty) => {
            let info = type_info(target.ty, span);
            cx.call_system(Helper::DynArrayDelete, vec![target, info, index, length], span)
        }
        None => unfit(cx.model, &mut cx.reporter, call, SEQUENCE, target.ty, target.span),
    }
}

pub fn insert(cx: &mut Context, call: Use) -> Expr {
    let (span, mut statements) = (call.span, Vec::new());
    let source = cx.argument(&call.arguments[0]);
    let target = cx.place(&call.arguments[1]);
    let index = cx.size_argument(&call.arguments[2]);
    match *cx.model.kind(target.ty) {
        TypeKind::String(kind) => {
            // Between code pages the bytes go in as they are.
            let is_ansi = |ty| matches!(cx.model.string(ty), Some(StringKind::Ansi(_)));
            let own = source.as_expr().map(|value| value.ty);
            let own = own.filter(|&own| is_ansi(own) && own != TypeId::STRING_LITERAL);
            let ty = match kind {
                StringKind::Short(_) | StringKind::Open => TypeId::SHORT_STRING,
                StringKind::Ansi(_) => own.unwrap_or(target.ty),
                _ => target.ty,
            };
            let source = cx.coerce(source, ty);
            cx.call_system(kind.helpers().insert, vec![source, target, index], span)
        }
        TypeKind::DynArray(element) => {
            let (items, length) = inserted_items(cx, source, target.ty, element, &mut statements);
            let info = type_info(target.ty, span);
            statements.push(cx.run(
                Helper::DynArrayInsert,
                vec![target, info, index, items, length],
                span,
            ));
            effects(statements, span)
        }
        _ => unfit(cx.model, &mut cx.reporter, call, SEQUENCE, target.ty, target.span),
    }
}

/// The address and number of what goes into a dynamic array: an array's elements, or one value.
fn inserted_items(
    cx: &mut Context,
    source: Operand,
    array: TypeId,
    element: TypeId,
    before: &mut Vec<Stmt>,
) -> (Expr, Expr) {
    let (model, span) = (cx.model, source.span());
    let source = match source {
        Operand::Brackets(..) if cx.fitter().can_coerce(&source, array) => {
            cx.coerce(source, array).into()
        }
        Operand::Routines(_) | Operand::Property(_)
            if model.called_signature(element).is_none() =>
        {
            cx.settle(source).into()
        }
        _ => source,
    };
    let is_array = |ty| model.element(ty).is_some_and(|own| are_equal(model, own, element));
    let Some(items) = source.as_expr().filter(|source| is_array(source.ty)).cloned() else {
        let item = exact_place(cx, source, element, before);
        return (item.wrap(TypeId::POINTER, ExprKind::AddressOf), size_constant(model, 1, span));
    };
    let items = match is_place(model, &items) {
        true => cx.stable_place(items, before),
        false => exact_place(cx, items.clone().into(), items.ty, before),
    };
    (first_element(model, items.clone()), count(model, items))
}

/// A value in memory with exactly the layout of `ty`, for a helper that takes its address.
pub fn exact_place(cx: &mut Context, value: Operand, ty: TypeId, before: &mut Vec<Stmt>) -> Expr {
    let value = cx.coerce(value, ty);
    let is_exact = value.ty == ty && super::packing::packed_bits(cx.model, &value).is_none();
    if is_exact && is_place(cx.model, &value) {
        return value;
    }
    let copy = cx.temporary(ty, value.span);
    before.push(Stmt::assign(copy.clone(), value));
    copy
}

pub fn concat(cx: &mut Context, call: Use) -> Expr {
    let parts: Vec<Operand> = call.arguments.iter().map(|syntax| concat_part(cx, syntax)).collect();
    let array =
        parts.iter().filter_map(Operand::as_expr).find(|part| is_dynamic(cx.model, part.ty));
    if let Some(ty) = array.map(|array| array.ty) {
        let parts = parts.into_iter().map(|part| cx.coerce(part, ty)).collect();
        return cx.concat_arrays(parts, ty, call.span);
    }
    let mut whole: Option<Expr> = None;
    for part in parts {
        let part = cx.settle(part);
        if characters(cx.model, part.ty).is_none() && !cx.model.is_variant(part.ty) {
            return unfit(
                cx.model,
                &mut cx.reporter,
                call,
                "strings or dynamic arrays",
                part.ty,
                part.span,
            );
        }
        whole = Some(match whole {
            Some(left) => cx.binary(ast::BinaryOp::Add, left.into(), part.into(), call.span),
            None => part,
        });
    }
    whole.unwrap_or_else(|| Expr::error(call.span))
}

fn concat_part(cx: &mut Context, syntax: &ast::Expr) -> Operand {
    match syntax.kind {
        ast::ExprKind::Brackets(_) => cx.operand(syntax),
        _ => cx.evaluated(syntax).into(),
    }
}

impl Context<'_> {
    /// A new dynamic array of the type `ty`, with the elements of all the parts.
    pub fn concat_arrays(&mut self, parts: Vec<Expr>, ty: TypeId, span: Span) -> Expr {
        let parts =
            parts.into_iter().map(|part| part.converted(Conversion::Reinterpret, TypeId::POINTER));
        let list = self.model.derive(Derived::OpenArray(TypeId::POINTER));
        let parts = Expr::new(ExprKind::ArrayOf(parts.collect()), list, span);
        Expr {
            ty,
            ..self.call_system(Helper::DynArrayJoined, vec![type_info(ty, span), parts], span)
        }
    }
}
