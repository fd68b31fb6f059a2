//! The values of typed constants and initialised variables. The type tells what parentheses mean.

use model::{
    Constant, Expr, ExprKind, FieldId, Model, OrdinalKind, ProcedureContext, Storage, StringKind,
    StructKind, Symbol, TypeId, TypeKind,
};
use pascal_syntax::ast::{self, ExprKind as Syntax};
use pascal_syntax::{Mode, Warning};
use source::Span;

use crate::context::Context;
use crate::editor::selections::{self, Qualifier};
use crate::warnings::text;

impl Context<'_> {
    pub fn initializer(&mut self, syntax: &ast::Expr, ty: TypeId) -> Expr {
        let (model, span) = (self.model, syntax.span);
        if let Some(complaint) =
            misfit_initializer(model, self.mode(), syntax, ty).filter(|_| self.is_pedantic())
        {
            return self.reporter.invalid(span, complaint);
        }
        match (&syntax.kind, model.kind(ty)) {
            (_, TypeKind::Error | TypeKind::Parameter) => Expr::error(span),

            (Syntax::List(items), TypeKind::Array(_) | TypeKind::DynArray(_))
            | (Syntax::Brackets(items), TypeKind::DynArray(_)) => self.array_value(items, ty, span),
            (Syntax::Parenthesized(item), TypeKind::Array(_) | TypeKind::DynArray(_)) => {
                self.array_value(std::slice::from_ref(item), ty, span)
            }
            (Syntax::Record(fields), _) if model.is_record(ty) => {
                self.record_value(fields, ty, span)
            }
            (Syntax::List(items), _) if items.is_empty() && model.is_record(ty) => {
                self.record_value(&[], ty, span)
            }
            (Syntax::List(_) | Syntax::Record(_), _) => self
                .reporter
                .invalid(span, format!("this is not a value of the type {}", model.quoted(ty))),
            _ => self.simple_value(syntax, ty),
        }
    }

    fn simple_value(&mut self, syntax: &ast::Expr, ty: TypeId) -> Expr {
        let (model, span) = (self.model, syntax.span);
        let mut operand = self.initial_operand(syntax, ty);
        // Only a long string follows the translation of a resource string.
        if let Some(Expr { kind: ExprKind::Variable(variable), .. }) = operand.as_expr()
            && matches!(model[*variable].storage, Storage::ResourceString)
            && model.string(ty).is_some_and(StringKind::is_short)
            && let Some(text) = model[*variable].initial.get()
        {
            operand = Expr::clone(text).into();
        }
        if let Some(text) = operand.as_expr().filter(|_| model.element(ty) == Some(TypeId::CHAR)) {
            operand = self.dialect().narrowed(text.clone()).into();
        }
        let length = match operand.as_expr().and_then(Expr::as_constant) {
            Some(Constant::Bytes(text)) => text.len(),
            Some(Constant::Wide(text)) if model.element(ty) == Some(TypeId::WIDE_CHAR) => {
                text.len()
            }
            _ => 0,
        };
        let is_stray_item =
            model.ordinal(ty).zip(operand.as_expr()).is_some_and(|(range, item)| {
                matches!(range.kind, OrdinalKind::Enum(_))
                    && item.ty != ty
                    && item.as_integer().is_some_and(|it| !range.contains(it))
            });
        let value = self.under(*syntax.switches, |cx| {
            text::check_length(
                cx.dialect(),
                &mut cx.reporter,
                Warning::TruncatedConstant,
                operand.as_expr(),
                ty,
            );
            cx.coerce(operand, ty)
        });
        let context = model.procedure(ty).map(|it| it.context);
        let is_instance = model.is_class(ty) || model.is_interface(ty);
        let complaint = match value.kind {
            ExprKind::RoutineAddress(routine)
                if model[routine].parent().is_some()
                    && context == Some(ProcedureContext::Nested) =>
            {
                "a constant cannot hold a nested routine, which needs a frame"
            }
            _ if !value.is_static(model) => "this value is not known before the program runs",
            _ if value.is_error() || !self.is_pedantic() => return value,
            ExprKind::MethodPointer { ref receiver, .. }
                if !matches!(receiver.kind, ExprKind::ClassRef(_)) =>
            {
                "a constant method pointer is nil, or a class method"
            }
            _ if is_instance && value.as_integer().is_some_and(|address| address != 0) => {
                "the only constant instance is nil"
            }
            _ if is_stray_item => "the item is outside the range",
            _ if model.array(ty).is_some_and(|array| length as u64 > array.count()) => {
                "the text is longer than the array"
            }
            _ => return value,
        };
        self.reporter.invalid(span, complaint)
    }

    fn array_value(&mut self, items: &[ast::Expr], ty: TypeId, span: Span) -> Expr {
        let element = self.model.element(ty).unwrap_or(TypeId::ERROR);
        let elements: Vec<Expr> =
            items.iter().map(|item| self.initializer(item, element)).collect();
        match self.model.array(ty).map(|array| array.count()) {
            Some(count) if count != elements.len() as u64 => {
                let message =
                    format!("the array has {count} elements, but {} are given", elements.len());
                self.reporter.invalid(span, message)
            }
            _ => Expr::new(ExprKind::ArrayOf(elements), ty, span),
        }
    }

    fn record_value(&mut self, values: &[ast::FieldValue], ty: TypeId, span: Span) -> Expr {
        let mut fields: Vec<(FieldId, Expr)> = Vec::with_capacity(values.len());
        for ast::FieldValue { name, value } in values {
            let symbol = self.model.lineage(ty).find_map(|owner| owner.members.first(name.name));
            selections::record(self, Qualifier::Value(ty), *name);
            symbol.iter().for_each(|entry| self.recorder.name(*name, entry.span));
            let Some(Symbol::Field(field)) = symbol.map(|entry| entry.symbol) else {
                self.unknown_member(ty, *name);
                return Expr::error(span);
            };
            let last = fields.last().map(|&(last, _)| last);
            if !is_next_field(self.model, ty, last, field) {
                self.check_field_order(last, field, ty, name.span);
            }
            fields.push((field, self.initializer(value, self.model[field].ty)));
        }
        let last = self
            .model
            .definition(ty)
            .filter(|it| {
                it.fields.variants.is_empty()
                    && self.model.struct_kind(ty) == Some(StructKind::Record)
            })
            .and_then(|it| it.fields.fields.last());
        if last.zip(fields.last()).is_some_and(|(&last, given)| last != given.0) {
            let closing = Span { start: span.end - 1, ..span };
            self.reporter.warn(
                self.switches,
                Warning::MissingFields,
                closing,
                "the last fields get no value, so they are zero",
            );
        }
        Expr::new(ExprKind::RecordOf(fields), ty, span)
    }

    /// Fields come in the order in which they lie. Only Delphi lets a record's be skipped.
    fn check_field_order(&mut self, last: Option<FieldId>, field: FieldId, ty: TypeId, span: Span) {
        let model = self.model;
        let start = |field: FieldId| {
            let position = model.field_position(field);
            u128::from(position.offset) * 8
                + position.bits.map_or(0, |(first, _)| u128::from(first))
        };
        let width = |field: FieldId| match model.field_position(field).bits {
            Some((_, width)) => u128::from(width),
            None => u128::from(model.size_of(model[field].ty)) * 8,
        };
        let end = last.map_or(0, |last| start(last) + width(last));
        let name = model.text(model[field].name);
        if !self.is_pedantic() || !model.is_complete(ty) {
            return;
        }
        if start(field) < end {
            return self.reporter.error(span, format!("the field `{name}` is out of order"));
        }
        let own = model.definition(ty).map_or(&[][..], |definition| &definition.fields.fields);
        let skipped =
            own.iter().find(|&&it| width(it) > 0 && (end..start(field)).contains(&start(it)));
        let Some(&skipped) = skipped.filter(|_| model.struct_kind(ty) == Some(StructKind::Record))
        else {
            return;
        };
        let skipped = model.text(model[skipped].name);
        match self.mode().is_delphi() {
            true => self.reporter.warn(
                self.switches,
                Warning::SkippedFields,
                span,
                format!("the field `{skipped}` is skipped, so it is zero"),
            ),
            false => self.reporter.error(
                span,
                format!("the field `{skipped}` needs a value before `{name}` gets one"),
            ),
        }
    }
}

/// Whether the type declares `field` just after `last`. That settles their order with no layout.
fn is_next_field(model: &Model, ty: TypeId, last: Option<FieldId>, field: FieldId) -> bool {
    let own = model.definition(ty).map_or(&[][..], |definition| &definition.fields.fields);
    match last {
        None => own.first() == Some(&field),
        Some(last) => own.windows(2).any(|pair| pair == [last, field]),
    }
}

/// What the type rules out, by the form of the value alone.
fn misfit_initializer(
    model: &Model,
    mode: Mode,
    syntax: &ast::Expr,
    ty: TypeId,
) -> Option<&'static str> {
    let is_delphi = mode.is_delphi();
    Some(match (&syntax.kind, model.kind(ty)) {
        (Syntax::Brackets(_), TypeKind::Array(_)) => {
            "the elements of a static array are written in parentheses"
        }
        (Syntax::Brackets(_), TypeKind::DynArray(_)) if !is_delphi => {
            "in this mode the elements of a dynamic array are written in parentheses"
        }
        (Syntax::List(_) | Syntax::Parenthesized(_), TypeKind::DynArray(_)) if is_delphi => {
            "in this mode the elements of a dynamic array are written in brackets"
        }
        _ if model.struct_kind(ty) == Some(StructKind::Object)
            && mode.is_fpc()
            && model.object_has_vmt(ty) =>
        {
            "in this mode an object with a VMT cannot be a constant"
        }
        _ => return None,
    })
}
