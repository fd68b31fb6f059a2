//! Joining and comparing text. The operands meet in the widest kind of string among them.

use model::{Constant, Expr, ExprKind, StringKind, TypeId};
use pascal_syntax::ast::BinaryOp;
use source::Span;

use super::{Attempt, Operation, compare, holds};
use crate::context::Context;
use crate::expressions::text::{Form, Text, declared_code_page};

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
        if let Some(folded) = self.fold_text(test, &left, &right, span) {
            return Ok(folded);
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

    /// Narrow constants meet in the first code page that one of them names.
    fn fold_text(
        &mut self,
        test: Option<model::Comparison>,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Option<Expr> {
        let (order, joined, ty) = match (self.text_of(left)?, self.text_of(right)?) {
            (Constant::Bytes(_), Constant::Bytes(_)) if !self.widens_literal(left.ty, right.ty) => {
                let named = [left.ty, right.ty]
                    .into_iter()
                    .find(|&ty| declared_code_page(self.model, ty).is_some());
                let [x, y] = [left, right].map(|side| {
                    let side = named.map_or(side.clone(), |ty| self.convert_text(side.clone(), ty));
                    self.text_of(&side)
                });
                let (Constant::Bytes(x), Constant::Bytes(y)) = (x?, y?) else { return None };
                let joined = Constant::Bytes([&x[..], &y].concat().into());
                (x.cmp(&y), joined, named.unwrap_or(TypeId::STRING_LITERAL))
            }
            _ => {
                let (x, y) = (self.widened(left), self.widened(right));
                (x.cmp(&y), Constant::Wide([x, y].concat().into()), TypeId::WIDE_LITERAL)
            }
        };
        Some(test.map_or(Expr::constant(joined, ty, span), |test| {
            Expr::boolean(holds(test, Some(order)), span)
        }))
    }

    /// Where `string` is UnicodeString, a literal makes an operation wide.
    fn widens_literal(&self, left: TypeId, right: TypeId) -> bool {
        self.string_type() == TypeId::UNICODE_STRING
            && [left, right].contains(&TypeId::STRING_LITERAL)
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
        if both.iter().any(|(text, _)| text.is_wide) || self.widens_literal(left.1, right.1) {
            let unicode = any(&|form| form == Form::String(StringKind::Unicode))
                .map(|_| TypeId::UNICODE_STRING);
            return unicode
                .or(any(&|form| form == Form::String(StringKind::Wide)))
                .unwrap_or(TypeId::UNICODE_STRING);
        }
        // A code page that a type names wins over the default one, on either side.
        let declared = both
            .iter()
            .map(|it| it.1)
            .find(|&ty| is_joining && declared_code_page(self.model, ty).is_some());
        if let Some(ansi) =
            declared.or_else(|| any(&|form| matches!(form, Form::String(StringKind::Ansi(_)))))
        {
            return ansi;
        }
        let has_long_strings = self.string_type() != TypeId::SHORT_STRING;
        let is_long = any(&|form| match form {
            Form::Pointer => has_long_strings || !is_joining,
            _ => matches!(form, Form::Array(None | Some(256..))),
        })
        .is_some();
        match self.string_type() {
            TypeId::SHORT_STRING if !is_long => TypeId::SHORT_STRING,
            _ if is_long || is_joining && any(&|form| form == Form::Literal).is_some() => {
                self.source_string()
            }
            _ => TypeId::SHORT_STRING,
        }
    }

    /// A string of the right kind takes part as it is, whatever its length or code page. Other
    /// narrow text is taken to be in the module's.
    fn string_part(&mut self, value: Expr, ty: TypeId) -> Expr {
        let family = |kind: StringKind| (kind.is_short(), kind.is_wide());
        match Text::of(self.model, value.ty).map(|text| text.form) {
            Some(Form::String(kind)) if Some(family(kind)) == self.model.string(ty).map(family) => {
                value
            }
            _ if ty == TypeId::ANSI_STRING => self.convert_text(value, self.source_string()),
            _ => self.convert_text(value, ty),
        }
    }
}
