//! Joining and comparing text. The operands meet in the widest kind of string among them.

use model::{Constant, Expr, ExprKind, StringKind, TextForm, TypeId};
use pascal_syntax::ast::BinaryOp;
use source::Span;

use super::{Attempt, Operation, compare, holds};
use crate::dialect::Dialect;
use crate::expressions::text::{Form, Text, convert_text, declared_code_page, text_of};
use crate::reporting::Reporter;

pub(super) fn string_operation(
    dialect: Dialect,
    reporter: &mut Reporter,
    operation: Operation,
) -> Attempt {
    let texts =
        Text::of(dialect.model, operation.left.ty).zip(Text::of(dialect.model, operation.right.ty));
    let test = operation.comparison();
    let Some((a, b)) = texts.filter(|_| test.is_some() || operation.op == BinaryOp::Add) else {
        return operation.refuse();
    };
    if a.form == Form::Pointer && b.form == Form::Pointer {
        return operation.refuse();
    }
    let Operation { left, right, span, .. } = operation;
    if let Some(folded) = fold_text(dialect, reporter, test, &left, &right, span) {
        return Ok(folded);
    }
    let ty = common_string(dialect, (a, left.ty), (b, right.ty), test.is_none());
    let (left, right) =
        (string_part(dialect, reporter, left, ty), string_part(dialect, reporter, right, ty));
    if let Some(test) = test {
        return Ok(compare(test, left, right, span));
    }
    let mut parts = match left.kind {
        ExprKind::Concat(parts) => parts,
        _ => vec![left],
    };
    parts.push(right);
    Ok(Expr::new(ExprKind::Concat(parts), ty, span))
}

/// Narrow constants meet in the first code page that one of them names.
fn fold_text(
    dialect: Dialect,
    reporter: &mut Reporter,
    test: Option<model::Comparison>,
    left: &Expr,
    right: &Expr,
    span: Span,
) -> Option<Expr> {
    let (order, joined, ty) = match (text_of(dialect.model, left)?, text_of(dialect.model, right)?)
    {
        (Constant::Bytes(_), Constant::Bytes(_)) if !widens_literal(dialect, left.ty, right.ty) => {
            let named = [left.ty, right.ty]
                .into_iter()
                .find(|&ty| declared_code_page(dialect.model, ty).is_some());
            let [x, y] = [left, right].map(|side| {
                let side = named
                    .map_or(side.clone(), |ty| convert_text(dialect, reporter, side.clone(), ty));
                text_of(dialect.model, &side)
            });
            let (Constant::Bytes(x), Constant::Bytes(y)) = (x?, y?) else { return None };
            let joined = Constant::Bytes([&x[..], &y].concat().into());
            (x.cmp(&y), joined, named.unwrap_or(TypeId::STRING_LITERAL))
        }
        _ => {
            let (x, y) = (dialect.widened(left), dialect.widened(right));
            (x.cmp(&y), Constant::Wide([x, y].concat().into()), TypeId::WIDE_LITERAL)
        }
    };
    Some(test.map_or(Expr::constant(joined, ty, span), |test| {
        Expr::boolean(holds(test, Some(order)), span)
    }))
}

/// Where `string` is UnicodeString, a literal makes an operation wide.
fn widens_literal(dialect: Dialect, left: TypeId, right: TypeId) -> bool {
    dialect.string_type() == TypeId::UNICODE_STRING
        && [left, right].contains(&TypeId::STRING_LITERAL)
}

fn common_string(
    dialect: Dialect,
    left: (Text, TypeId),
    right: (Text, TypeId),
    is_joining: bool,
) -> TypeId {
    let both = [left, right];
    let any = |test: &dyn Fn(Form) -> bool| {
        both.iter().find(|(text, _)| test(text.form)).map(|&(_, ty)| ty)
    };
    if both.iter().any(|(text, _)| text.is_wide) || widens_literal(dialect, left.1, right.1) {
        return common_wide_string(dialect, both);
    }
    // A code page that a type names wins over the default one, on either side.
    let declared = both
        .iter()
        .map(|it| it.1)
        .find(|&ty| is_joining && declared_code_page(dialect.model, ty).is_some());
    if let Some(ansi) =
        declared.or_else(|| any(&|form| matches!(form, Form::String(StringKind::Ansi(_)))))
    {
        return ansi;
    }
    let has_long_strings = dialect.string_type() != TypeId::SHORT_STRING;
    let is_long = any(&|form| match form {
        Form::Pointer => has_long_strings || !is_joining,
        _ => matches!(form, Form::Array(None | Some(256..))),
    })
    .is_some();
    match dialect.string_type() {
        TypeId::SHORT_STRING if !is_long => TypeId::SHORT_STRING,
        _ if is_long || is_joining && any(&|form| form == Form::Literal).is_some() => {
            dialect.source_string()
        }
        _ => TypeId::SHORT_STRING,
    }
}

/// Where WideString is a BSTR, it is what a narrow string and wide characters meet in, unless
/// something asks for UnicodeString.
fn common_wide_string(dialect: Dialect, both: [(Text, TypeId); 2]) -> TypeId {
    let find = |kind| both.iter().find(|it| it.0.form == Form::String(kind)).map(|it| it.1);
    let asks_for_unicode = |&(text, ty): &(Text, TypeId)| match text.form {
        Form::Literal if ty == TypeId::WIDE_LITERAL => true,
        Form::Literal => dialect.string_type() == TypeId::UNICODE_STRING,
        Form::Pointer | Form::Array(_) => {
            text.is_wide && dialect.string_type() == TypeId::UNICODE_STRING
        }
        Form::String(_) | Form::Character => false,
    };
    match dialect.model.is_ole_string(TypeId::WIDE_STRING) {
        _ if find(StringKind::Unicode).is_some() => TypeId::UNICODE_STRING,
        true if both.iter().any(asks_for_unicode) => TypeId::UNICODE_STRING,
        true if both.iter().all(|it| it.0.form == Form::Character) => TypeId::UNICODE_STRING,
        true => find(StringKind::Ole).unwrap_or(TypeId::WIDE_STRING),
        false => find(StringKind::Wide).unwrap_or(TypeId::UNICODE_STRING),
    }
}

/// A string of the right kind takes part as it is, whatever its length or code page. Other
/// narrow text is taken to be in the module's.
fn string_part(dialect: Dialect, reporter: &mut Reporter, value: Expr, ty: TypeId) -> Expr {
    let family = |ty| TextForm::of(dialect.model, ty);
    match Text::of(dialect.model, value.ty).map(|text| text.form) {
        Some(Form::String(_)) if family(value.ty) == family(ty) => value,
        _ if ty == TypeId::ANSI_STRING => {
            convert_text(dialect, reporter, value, dialect.source_string())
        }
        _ => convert_text(dialect, reporter, value, ty),
    }
}
