//! `NameOf`: a name as its declaration spells it.

use model::{Constant, Expr, TypeId};
use pascal_syntax::{ModeSwitches, ast};
use source::{Diagnostic, Name};

use super::Use;
use crate::context::Context;
use crate::lookup::searched_type;
use crate::operand::Operand;

pub fn name_of(cx: &mut Context, call: Use) -> Expr {
    if !cx.has_feature(ModeSwitches::NAMEOF) {
        let error = Diagnostic::error(call.span, "`NameOf` is not allowed in this mode");
        cx.reporter.report(error.with_hint("add `{$modeswitch nameof}`"));
    }
    let subject = &call.arguments[0];
    let Some(spelling) = declared_spelling(cx, subject) else {
        return cx.reporter.invalid(subject.span, "`NameOf` takes a name");
    };
    if cx.operand(subject).is_error() {
        return Expr::error(call.span);
    }
    let text = cx.model.text(spelling).as_bytes();
    Expr::constant(Constant::Bytes(text.into()), TypeId::STRING_LITERAL, call.span)
}

fn declared_spelling(cx: &mut Context, syntax: &ast::Expr) -> Option<Name> {
    let (written, entries) = match &syntax.kind {
        ast::ExprKind::Specialize { base, .. } => return declared_spelling(cx, base),
        ast::ExprKind::Name(name) => {
            (name, cx.lookup().find(name.name, |_| true).map(|it| it.entries))
        }
        ast::ExprKind::Member { base, name } => {
            let entries = match cx.attempt(|cx| cx.operand(base)) {
                Some(Operand::Unit(unit, _)) => {
                    Some(cx.lookup().qualified_entries(unit, name.name))
                }
                Some(Operand::Type(ty, _))
                    if let Some(item) = cx
                        .model
                        .items(ty)
                        .into_iter()
                        .find(|it| cx.model.names.fold(it.0) == name.name) =>
                {
                    return Some(item.0);
                }
                Some(owner) => {
                    let is_type = matches!(owner, Operand::Type(..));
                    let owner =
                        if is_type { Some(owner) } else { cx.attempt(|cx| cx.postfix_base(owner)) };
                    owner.and_then(|it| {
                        cx.lookup().find_member(searched_type(cx.model, &it), name.name, |_| true)
                    })
                }
                None => None,
            };
            (name, entries)
        }
        _ => return None,
    };
    Some(entries.and_then(|it| Some(it.first()?.spelling)).unwrap_or(written.spelling))
}
