//! Write, WriteLn and WriteStr: one call of a helper for each value.

use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, CODE_PAGE_UTF8, Expr, Helper, Model, Stmt, StmtKind,
    StringKind, TypeId, TypeKind,
};
use pascal_syntax::ast;

use super::bounds::count;
use super::formats::{Characters, Formatted, Scalar, characters};
use super::sequences::exact_place;
use super::streams::Stream;
use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::size_constant;

/// In the ISO modes: the width of an integer that is given none, and what stands for no width.
const ISO_INTEGER_WIDTH: i32 = 11;
const NO_ISO_WIDTH: i32 = -1;

pub fn write(cx: &mut Context, call: Use) -> Expr {
    write_all(cx, call, false)
}

pub fn write_line(cx: &mut Context, call: Use) -> Expr {
    write_all(cx, call, true)
}

fn write_all(cx: &mut Context, call: Use, ends_line: bool) -> Expr {
    let is_plain = |first: &&ast::Expr| !matches!(first.kind, ast::ExprKind::Formatted { .. });
    let mut first = call.arguments.first().filter(is_plain).map(|first| cx.evaluated(first));
    let rest = &call.arguments[usize::from(first.is_some())..];
    let mut stream = Stream::select(cx, &mut first, Helper::StandardOutput, call.span);
    if let Some(record) = stream.record_type(cx, call, ends_line) {
        cx.reporter.restrict(
            call.span,
            rest.is_empty().then_some("there is nothing to write to the typed file"),
        );
        for syntax in rest {
            let value = cx.argument(syntax);
            let value = exact_place(cx, value, record, &mut stream.statements);
            stream.run(cx, Helper::WriteRecord, vec![value], call.span);
        }
        return stream.finish(cx, call.span);
    }
    if let Some(value) = first {
        write_item(cx, call, &mut stream, Formatted { value, width: None, precision: None });
    }
    write_items(cx, call, &mut stream, rest);
    stream.run(
        cx,
        if ends_line { Helper::FinishWriteLine } else { Helper::FinishWrite },
        Vec::new(),
        call.span,
    );
    stream.finish(cx, call.span)
}

/// The text is gathered apart, because the target may be among the values.
pub fn write_string(cx: &mut Context, call: Use) -> Expr {
    let span = call.span;
    let target = cx.place(&call.arguments[0]);
    cx.note_as_used(&target);
    let (code_page, gathered) = match cx.model.string(target.ty) {
        Some(StringKind::Ansi(page)) if page != CODE_PAGE_NONE => (page, target.ty),
        Some(kind) if kind.is_wide() => (CODE_PAGE_UTF8, TypeId::ANSI_STRING),
        Some(_) => (CODE_PAGE_DEFAULT, TypeId::ANSI_STRING),
        None => {
            return unfit(
                cx.model,
                &mut cx.reporter,
                call,
                "a string variable",
                target.ty,
                target.span,
            );
        }
    };
    let (file, content) = (cx.temporary(TypeId::TEXT, span), cx.temporary(gathered, span));
    let mut stream = Stream::new(cx, file);
    let code_page = Expr::integer(code_page.into(), TypeId::U16, span);
    stream.run(cx, Helper::OpenStringOutput, vec![content.clone(), code_page], span);
    write_items(cx, call, &mut stream, &call.arguments[1..]);
    stream.run(cx, Helper::FinishWrite, Vec::new(), span);
    stream.statements.push(cx.assign(target.into(), content.clone().into()));
    stream.statements.push(Stmt::new(StmtKind::Finalize(content), span));
    stream.finish(cx, span)
}

fn write_items(cx: &mut Context, call: Use, stream: &mut Stream, items: &[ast::Expr]) {
    for syntax in items {
        let item = Formatted::check(cx, syntax);
        write_item(cx, call, stream, item);
    }
}

fn write_item(cx: &mut Context, call: Use, stream: &mut Stream, item: Formatted) {
    let span = item.value.span;
    if let Some(scalar) = Scalar::of(cx.model, item.value.ty) {
        let no_width = match scalar {
            Scalar::Signed | Scalar::Unsigned if stream.is_iso => ISO_INTEGER_WIDTH,
            Scalar::Boolean | Scalar::Real(_) if stream.is_iso => NO_ISO_WIDTH,
            _ => 0,
        };
        let arguments = item.arguments(cx, scalar, no_width);
        return stream.run(cx, scalar.writer(stream.is_iso), arguments, span);
    }
    let Some(helper) = text_helper(cx.model, &item.value, stream.is_iso) else {
        unfit(
            cx.model,
            &mut cx.reporter,
            call,
            "values that have a form as text",
            item.value.ty,
            span,
        );
        return;
    };
    let no_width = if helper == Helper::WriteIsoString { NO_ISO_WIDTH } else { 0 };
    let is_zero_based = cx.model.array(item.value.ty).is_none_or(|array| array.low == 0);
    let mut arguments =
        vec![item.value, item.width.unwrap_or_else(|| size_constant(cx.model, no_width, span))];
    if helper == Helper::WriteCharArray {
        arguments.push(Expr::boolean(is_zero_based, span));
    }
    stream.run(cx, helper, arguments, span);
}

fn text_helper(model: &Model, value: &Expr, is_iso: bool) -> Option<Helper> {
    let is_short_literal = || {
        value.ty == TypeId::STRING_LITERAL
            && count(model, value.clone()).as_integer().is_some_and(|n| n <= 255)
    };
    Some(match (model.kind(value.ty), characters(model, value.ty)) {
        (TypeKind::Variant { .. }, _) => Helper::WriteVariant,
        (_, None) => return None,
        (_, Some(Characters::Wide)) => Helper::WriteUnicodeString,
        _ if is_iso => Helper::WriteIsoString,
        (TypeKind::Ordinal(_), _) => Helper::WriteChar,
        (TypeKind::Pointer(_), _) => Helper::WritePChar,
        (TypeKind::String(kind), _) if kind.is_short() || is_short_literal() => {
            Helper::WriteShortString
        }
        (TypeKind::String(_), _) => Helper::WriteAnsiString,
        _ => Helper::WriteCharArray,
    })
}
