//! Read, ReadLn and ReadStr: one call of a helper for each variable.

use model::{Expr, Helper, Stmt, StringKind, SystemType, TypeId, TypeKind};
use pascal_syntax::ast;

use super::bounds::capacity;
use super::formats::{Characters, Scalar, characters, member_table};
use super::number_text::store_number;
use super::packing::packed_bits;
use super::streams::Stream;
use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{are_equal, is_bit_field};

pub fn read(cx: &mut Context, call: Use) -> Expr {
    read_all(cx, call, false)
}

pub fn read_line(cx: &mut Context, call: Use) -> Expr {
    read_all(cx, call, true)
}

fn read_all(cx: &mut Context, call: Use, ends_line: bool) -> Expr {
    let is_file = |cx: &mut Context, first: &ast::Expr| {
        let first = cx.attempt(|cx| cx.evaluated(first));
        first.is_some_and(|first| matches!(cx.model.kind(first.ty), TypeKind::File(_)))
    };
    let given = call.arguments.first().filter(|first| is_file(cx, first));
    let mut file = given.map(|file| cx.evaluated(file));
    let targets = &call.arguments[usize::from(file.is_some())..];
    let mut stream = Stream::select(cx, &mut file, Helper::StandardInput, call.span);
    if let Some(record) = stream.record_type(cx, call, ends_line) {
        for target in targets {
            let target = cx.place(target);
            read_record(cx, &mut stream, target, record);
        }
    } else {
        read_items(cx, call, &mut stream, targets);
        stream.run(
            cx,
            if ends_line { Helper::FinishReadLine } else { Helper::FinishRead },
            Vec::new(),
            call.span,
        );
    }
    stream.finish(cx, call.span)
}

pub fn read_string(cx: &mut Context, call: Use) -> Expr {
    let span = call.span;
    let source = cx.evaluated(&call.arguments[0]);
    let source = match characters(cx.model, source.ty) {
        Some(Characters::Narrow) => source,
        Some(Characters::Wide) => cx.call_system(Helper::EncodeStringInput, vec![source], span),
        None => return unfit(cx.model, &mut cx.reporter, call, "a string", source.ty, source.span),
    };
    let raw = cx.system_type(SystemType::RawByteString, span);
    let (file, content) = (cx.temporary(TypeId::TEXT, span), cx.temporary(raw, span));
    let mut stream = Stream::new(cx, file);
    stream.statements.push(cx.assign(content.clone().into(), source.into()));
    stream.run(cx, Helper::OpenStringInput, vec![content], span);
    read_items(cx, call, &mut stream, &call.arguments[1..]);
    stream.finish(cx, span)
}

/// Only standard Pascal converts the record as an assignment would.
fn read_record(cx: &mut Context, stream: &mut Stream, target: Expr, record: TypeId) {
    let span = target.span;
    let is_equal = are_equal(cx.model, target.ty, record);
    if is_equal && packed_bits(cx.model, &target).is_none() {
        return stream.run(cx, Helper::ReadRecord, vec![target], span);
    }
    if !is_equal && !stream.is_iso && record != TypeId::ERROR {
        cx.reporter
            .expected(&format!("a variable of the type {}", cx.model.quoted(record)), &target);
        return;
    }
    let copy = cx.temporary(record, span);
    stream.run(cx, Helper::ReadRecord, vec![copy.clone()], span);
    stream.statements.push(cx.assign(target.into(), copy.into()));
}

fn read_items(cx: &mut Context, call: Use, stream: &mut Stream, targets: &[ast::Expr]) {
    for target in targets {
        let target = cx.place(target);
        cx.note_as_used(&target);
        if is_bit_field(cx.model, &target) && !cx.mode().is_iso_like() {
            cx.reporter.error(target.span, "a bit-packed field has no address to read into");
        }
        let is_pointer = cx.model.pointee(target.ty).is_some();
        cx.reporter
            .restrict(target.span, is_pointer.then_some("text cannot be read into a pointer"));
        let target = cx.stable_place(target, &mut stream.statements);
        match (Scalar::of(cx.model, target.ty), characters(cx.model, target.ty)) {
            (Some(scalar), _) if let Some(reader) = scalar.reader(stream.is_iso) => {
                read_scalar(cx, stream, target, scalar, reader)
            }
            (None, Some(characters)) => read_text(cx, stream, target, characters),
            _ => {
                unfit(
                    cx.model,
                    &mut cx.reporter,
                    call,
                    "variables that can be read from text",
                    target.ty,
                    target.span,
                );
            }
        }
    }
}

/// A failure to read is reported before the value's range is checked.
fn read_scalar(
    cx: &mut Context,
    stream: &mut Stream,
    target: Expr,
    scalar: Scalar,
    reader: Helper,
) {
    let span = target.span;
    let arguments = match scalar {
        Scalar::Enumeration(members) => vec![member_table(cx.model, members, span)],
        _ => Vec::new(),
    };
    let value = stream.call(cx, reader, arguments, span);
    let value = cx.stable_value(value, &mut stream.statements);
    stream.check(cx, span);
    stream.statements.push(store_number(cx, target, value));
}

fn read_text(cx: &mut Context, stream: &mut Stream, target: Expr, characters: Characters) {
    let span = target.span;
    let (helper, arguments) = match (cx.model.kind(target.ty), characters) {
        (TypeKind::Ordinal(_), Characters::Wide) => (Helper::ReadWideChar, Vec::new()),
        (TypeKind::Ordinal(_), _) if stream.is_iso => (Helper::ReadIsoChar, Vec::new()),
        (TypeKind::Ordinal(_), _) => (Helper::ReadChar, Vec::new()),
        (_, Characters::Wide) => (Helper::ReadUnicodeString, Vec::new()),
        (TypeKind::String(StringKind::Ansi(page)), _) => {
            let page = Expr::integer((*page).into(), TypeId::U16, span);
            let line =
                Expr { ty: target.ty, ..stream.call(cx, Helper::ReadAnsiString, vec![page], span) };
            return stream.statements.push(Stmt::assign(target, line));
        }
        (TypeKind::String(_), _) => {
            (Helper::ReadShortString, vec![capacity(cx.model, target.clone())])
        }
        (TypeKind::Pointer(_), _) => return stream.run(cx, Helper::ReadPChar, vec![target], span),
        _ => {
            let is_zero_based = cx.model.array(target.ty).is_none_or(|array| array.low == 0);
            return stream.run(
                cx,
                Helper::ReadCharArray,
                vec![target, Expr::boolean(is_zero_based, span)],
                span,
            );
        }
    };
    let value = stream.call(cx, helper, arguments, span);
    stream.statements.push(cx.assign(target.into(), value.into()));
}
