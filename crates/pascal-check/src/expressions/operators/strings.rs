//! Joining and comparing text. The operands meet in the widest kind of string among them.

use model::{Constant, Expr, ExprKind, StringKind, TypeId};
use pascal_syntax::ast::BinaryOp;
use source::Span;

use super::{Attempt, Operation, compare, holds};
use crate::context::Context;
use crate::expressions::text::{Form, Text};

impl Context<'_> {
    pub(super) fn string_operation(&mut self, operation: Operation) -> Attempt {
        let texts =
            Text::of(self.model, operation.left.ty).zip(Text::of(self.model, operation.right.ty));
        let test = operation.comparison();
        let Some((a, b)) = texts.filter(|_| test.is_some() || operation.op == BinaryOp::Add) else {
            return operation.refuse();
        };
        if a.form == Form::Pointer && b.form == Form::Pointer {
            return operation.refuse();
        }
        let Operation { left, right, span, .. } = operation;
        if let Some((x, y)) = self.text_of(&left).zip(self.text_of(&right)) {
            return Ok(self.fold_text(test, &x, &y, span));
        }
        let ty = self.common_string((a, left.ty), (b, right.ty), test.is_none());
        let (left, right) = (self.string_part(left, ty), self.string_part(right, ty));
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

    fn fold_text(
        &self,
        test: Option<model::Comparison>,
        x: &Constant,
        y: &Constant,
        span: Span,
    ) -> Expr {
        let (order, joined, ty) = match (x, y) {
            (Constant::Bytes(x), Constant::Bytes(y)) => {
                (x.cmp(y), Constant::Bytes([&x[..], y].concat().into()), TypeId::STRING_LITERAL)
            }
            _ => {
                let (x, y) = (self.widened(x), self.widened(y));
                (x.cmp(&y), Constant::Wide([x, y].concat().into()), TypeId::WIDE_LITERAL)
            }
        };
        test.map_or(Expr::constant(joined, ty, span), |test| {
            Expr::boolean(holds(test, Some(order)), span)
        })
    }

    fn common_string(
        &self,
        left: (Text, TypeId),
        right: (Text, TypeId),
        is_joining: bool,
    ) -> TypeId {
        let both = [left, right];
        let any = |test: &dyn Fn(Form) -> bool| {
            both.iter().find(|(text, _)| test(text.form)).map(|&(_, ty)| ty)
        };
        if both.iter().any(|(text, _)| text.is_wide) {
            let unicode = any(&|form| form == Form::String(StringKind::Unicode))
                .map(|_| TypeId::UNICODE_STRING);
            return unicode
                .or(any(&|form| form == Form::String(StringKind::Wide)))
                .unwrap_or(TypeId::UNICODE_STRING);
        }
        if let Some(ansi) = any(&|form| matches!(form, Form::String(StringKind::Ansi(_)))) {
            return ansi;
        }
        let is_long =
            any(&|form| matches!(form, Form::Pointer | Form::Array(None | Some(256..)))).is_some();
        match self.string_type() {
            TypeId::SHORT_STRING if !is_long => TypeId::SHORT_STRING,
            _ if is_long || is_joining && any(&|form| form == Form::Literal).is_some() => {
                TypeId::ANSI_STRING
            }
            _ => TypeId::SHORT_STRING,
        }
    }

    /// A string of the right kind takes part as it is, whatever its length or code page.
    fn string_part(&mut self, value: Expr, ty: TypeId) -> Expr {
        let family = |kind: StringKind| (kind.is_short(), kind.is_wide());
        match Text::of(self.model, value.ty).map(|text| text.form) {
            Some(Form::String(kind)) if Some(family(kind)) == self.model.string(ty).map(family) => {
                value
            }
            _ => self.convert_text(value, ty),
        }
    }
}
