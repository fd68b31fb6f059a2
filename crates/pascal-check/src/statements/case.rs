//! `case`, over ordinals and over strings.

use model::{CaseArm, Constant, Expr, Stmt, StmtKind, TypeId};
use pascal_syntax::ast::{self, BinaryOp};
use source::{Diagnostic, Span};

use super::coverage;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::expressions::{base_type, have_one_base, text_of, truth};
use crate::reporting::Reporter;

/// The values that one label covers, both ends included.
struct Covered<T> {
    low: T,
    high: T,
    span: Span,
}

fn ends(label: &ast::Expr) -> (&ast::Expr, Option<&ast::Expr>) {
    match &label.kind {
        ast::ExprKind::Range { low, high } => (low, Some(high)),
        _ => (label, None),
    }
}

impl Context<'_> {
    pub(super) fn case(
        &mut self,
        selector: &ast::Expr,
        arms: &[ast::CaseArm],
        otherwise: Option<&[ast::Stmt]>,
    ) -> StmtKind {
        let selector = self.evaluated(selector);
        let selector = match self.model.kind(selector.ty) {
            model::TypeKind::String(_) if self.mode().is_fpc() || self.mode().is_iso_like() => {
                return self.string_case(selector, arms, otherwise);
            }
            model::TypeKind::String(_) => {
                self.reporter.invalid(selector.span, "in this mode `case` does not take a string")
            }
            model::TypeKind::Variant { .. } => self.coerce(selector, TypeId::I64),
            model::TypeKind::Ordinal(_) if self.model.is_boolean(selector.ty) => {
                truth(self.model, selector, TypeId::BOOLEAN)
            }
            model::TypeKind::Ordinal(_) => selector,
            _ => self.reporter.expected("an ordinal or a string", &selector),
        };
        let mut covered = Vec::new();
        let mut check_arm = |arm: &ast::CaseArm| {
            let first = covered.len();
            covered.extend(
                arm.labels.iter().filter_map(|label| self.ordinal_label(label, selector.ty)),
            );
            let ranges = covered[first..]
                .iter()
                .map(|label: &Covered<i128>| (label.low, label.high))
                .collect();
            CaseArm { ranges, body: self.nested(&arm.body) }
        };
        let arms: Vec<CaseArm> = arms.iter().map(&mut check_arm).collect();
        check_disjoint(&mut self.reporter, covered);
        let otherwise = match otherwise.map(|written| self.statements(written)) {
            Some(otherwise) => {
                coverage::check_else(self, &selector, &arms, &otherwise);
                otherwise
            }
            None => coverage::without_else(self, &selector, &arms),
        };
        StmtKind::Case { selector, arms, otherwise }
    }

    /// Clipped to what the selector's bytes can hold; `None` if nothing is left.
    fn ordinal_label(&mut self, label: &ast::Expr, ty: TypeId) -> Option<Covered<i128>> {
        let (low, high) = ends(label);
        let low = self.label_value(low, ty);
        let high = high.map_or(low, |high| self.label_value(high, ty));
        let (low, high, range) = (low?, high?, self.model.ordinal(ty)?);
        if low > high {
            self.reporter
                .error(label.span, "the range is empty: its lower bound is above its upper");
        }
        let stored = model::Ordinal::integer(range.size, range.is_signed());
        let (low, high) = if low == high {
            (stored.wrap(low), stored.wrap(low))
        } else {
            (low.max(stored.low), high.min(stored.high))
        };
        (low <= high).then_some(Covered { low, high, span: label.span })
    }

    fn label_value(&mut self, syntax: &ast::Expr, ty: TypeId) -> Option<i128> {
        let value = self.constant(syntax);
        let value = if have_one_base(self.model, value.ty, ty) {
            value
        } else {
            self.coerce(value, base_type(self.model, ty))
        };
        let range = self.model.ordinal(ty)?;
        self.check_constant_in(value.as_integer()?, range, syntax.span);
        value.as_integer()
    }

    /// The comparisons find the number of the arm, and an ordinal `case` runs it.
    fn string_case(
        &mut self,
        selector: Expr,
        arms: &[ast::CaseArm],
        otherwise: Option<&[ast::Stmt]>,
    ) -> StmtKind {
        let (span, mut steps, mut covered) = (selector.span, Vec::new(), Vec::new());
        let selector = self.concrete(selector);
        let selector = self.stable_value(selector, &mut steps);
        let chosen = self.temporary(TypeId::I32, span);
        let choose =
            |number| Stmt::assign(chosen.clone(), Expr::integer(number, TypeId::I32, span));
        let (mut search, mut checked) = (Vec::new(), Vec::new());
        for (arm, number) in arms.iter().zip(1..) {
            for label in &arm.labels {
                let condition = self.string_test(&selector, label, &mut covered);
                let then = vec![choose(number), Stmt::new(StmtKind::Break, span)];
                search.push(Stmt::new(
                    StmtKind::If { condition, then, otherwise: Vec::new() },
                    label.span,
                ));
            }
            checked.push(CaseArm { ranges: vec![(number, number)], body: self.nested(&arm.body) });
        }
        check_disjoint(&mut self.reporter, covered);
        search.push(choose(0));
        steps.push(Stmt::new(
            StmtKind::Repeat { body: search, until: Expr::boolean(true, span) },
            span,
        ));
        let otherwise = self.statements(otherwise.unwrap_or_default());
        steps.push(Stmt::new(StmtKind::Case { selector: chosen, arms: checked, otherwise }, span));
        StmtKind::Block(steps)
    }

    fn string_test(
        &mut self,
        selector: &Expr,
        label: &ast::Expr,
        covered: &mut Vec<Covered<Vec<u16>>>,
    ) -> Expr {
        let ((low, high), span) = (ends(label), label.span);
        let (low, high) = (self.constant(low), high.map(|high| self.constant(high)));
        let units = |value: &Expr| match text_of(self.model, value)? {
            Constant::Bytes(bytes) => {
                Some(bytes.iter().copied().map(u16::from).collect::<Vec<u16>>())
            }
            Constant::Wide(units) => Some(units.to_vec()),
            _ => None,
        };
        match (units(&low), units(high.as_ref().unwrap_or(&low))) {
            (Some(low), Some(high)) if low > high => {
                self.reporter.error(span, "the range is empty: its lower bound is above its upper")
            }
            (Some(low), Some(high)) => covered.push(Covered { low, high, span }),
            (None, _) => return self.reporter.expected("a string constant", &low),
            (_, None) => return self.reporter.expected("a string constant", &high.unwrap_or(low)),
        }
        let (low, high) = (
            label_for(self.dialect(), selector, low),
            high.map(|it| label_for(self.dialect(), selector, it)),
        );
        let mut test =
            |op, bound: Expr| self.binary(op, selector.clone().into(), bound.into(), span);
        let Some(high) = high else { return test(BinaryOp::Equal, low) };
        let (above, below) = (test(BinaryOp::GreaterEqual, low), test(BinaryOp::LessEqual, high));
        self.binary(BinaryOp::AndThen, above.into(), below.into(), span)
    }
}

fn check_disjoint<T: Ord + Clone>(reporter: &mut Reporter, mut labels: Vec<Covered<T>>) {
    labels.sort_by(|a, b| a.low.cmp(&b.low));
    for pair in labels.windows(2).filter(|pair| pair[1].low <= pair[0].high) {
        let (mut first, mut second) = (pair[0].span, pair[1].span);
        if first.start > second.start {
            std::mem::swap(&mut first, &mut second);
        }
        reporter.report(
            Diagnostic::error(second, "duplicate case label")
                .with_label(first, "already covered here"),
        );
    }
}

/// A wide label is narrowed for a narrow selector, where a comparison would widen the selector.
fn label_for(dialect: Dialect, selector: &Expr, label: Expr) -> Expr {
    match dialect.model.string(selector.ty) {
        Some(kind) if !kind.is_wide() => dialect.narrowed(label),
        _ => label,
    }
}
