//! Comparisons and short-circuit logic.

use ir::{BlockId, Type, Value};
use model::{Call, Callee, Code, Comparison, Expr, ExprKind, OrdinalKind, UnaryOp};

use crate::Lowerer;
use crate::representation::is_signed;

/// The IR's form of an operator, for signed integers, unsigned ones and floats.
fn forms(operator: Comparison) -> [ir::Comparison; 3] {
    use ir::Comparison::*;
    match operator {
        Comparison::Equal => [Eq, Eq, FEq],
        Comparison::NotEqual => [Ne, Ne, FNe],
        Comparison::Less => [SLt, ULt, FLt],
        Comparison::LessEqual => [SLe, ULe, FLe],
        Comparison::Greater => [SGt, UGt, FGt],
        Comparison::GreaterEqual => [SGe, UGe, FGe],
    }
}

impl Lowerer<'_, '_> {
    pub fn branch_on(&mut self, condition: &Expr, then: BlockId, otherwise: BlockId) {
        self.branch_avoiding(None, condition, then, otherwise);
    }

    /// No branch to `rare` is expected to be taken.
    fn branch_avoiding(
        &mut self,
        rare: Option<BlockId>,
        condition: &Expr,
        then: BlockId,
        otherwise: BlockId,
    ) {
        match &condition.kind {
            ExprKind::AndThen(left, right) | ExprKind::OrElse(left, right) => {
                let undecided = self.ir.new_block();
                match condition.kind {
                    ExprKind::AndThen(..) => self.branch_avoiding(rare, left, undecided, otherwise),
                    _ => self.branch_avoiding(rare, left, then, undecided),
                }
                self.ir.switch_to(undecided);
                self.guarded(|this| this.branch_avoiding(rare, right, then, otherwise));
            }
            ExprKind::Unary { operator: UnaryOp::Not, operand, .. } => {
                self.branch_avoiding(rare, operand, otherwise, then)
            }
            ExprKind::Call(call) if self.is_intrinsic(call, "rarely") => {
                self.branch_avoiding(Some(then), &call.arguments[0], then, otherwise);
            }
            _ => {
                let value = self.condition(condition);
                let expected =
                    rare.filter(|it| [then, otherwise].contains(it)).map(|it| it != then);
                self.ir.branch_expecting(value, then, otherwise, expected);
            }
        }
    }

    fn is_intrinsic(&self, call: &Call, name: &str) -> bool {
        let Callee::Direct(routine) = call.callee else { return false };
        matches!(self.model[routine].code(), Some(Code::Intrinsic(it)) if it == name)
    }

    /// A boolean expression as an `i1`.
    pub fn condition(&mut self, expr: &Expr) -> Value {
        match &expr.kind {
            ExprKind::Compare { operator, left, right } => self.compare(*operator, left, right),
            ExprKind::In { member, set } => self.membership(member, set),
            ExprKind::AndThen(..) | ExprKind::OrElse(..) => {
                let (result, after) = (self.ir.slot_for(Type::I8), self.ir.new_block());
                let outcomes = [self.ir.new_block(), self.ir.new_block()];
                self.branch_on(expr, outcomes[1], outcomes[0]);
                for (block, outcome) in outcomes.into_iter().zip(0..) {
                    self.ir.switch_to(block);
                    let outcome = self.ir.int(Type::I8, outcome);
                    self.ir.store(result, outcome, 1);
                    self.ir.jump(after);
                }
                self.ir.switch_to(after);
                let outcome = self.ir.load(Type::I8, result, 1);
                self.is_true(outcome)
            }
            _ => {
                let value = self.scalar(expr);
                self.is_true(value)
            }
        }
    }

    pub fn is_true(&mut self, value: Value) -> Value {
        match self.ir.as_int(value) {
            Some(constant) => self.ir.bool(constant != 0),
            None => self.ir.compare_int(ir::Comparison::Ne, value, 0),
        }
    }

    fn compare(&mut self, operator: Comparison, left: &Expr, right: &Expr) -> Value {
        if self.model.string(left.ty).is_some() {
            return self.compare_strings(operator, left, right);
        }
        if self.model.set(left.ty).is_some() {
            return self.compare_sets(operator, left, right);
        }
        if !self.is_scalar(left.ty) {
            let ((code, data), (other_code, other_data)) = (self.unpair(left), self.unpair(right));
            let same_code = self.ir.compare(ir::Comparison::Eq, code, other_code);
            let same_data = self.ir.compare(ir::Comparison::Eq, data, other_data);
            let is_same = self.ir.binary(ir::BinaryOp::And, same_code, same_data);
            return self.equality(operator, is_same);
        }
        let (mut a, mut b) = self.operands(left, right);
        let is_c_boolean = self.model.ordinal_kind(left.ty) == Some(OrdinalKind::CBoolean);
        if is_c_boolean {
            (a, b) = (self.is_true(a), self.is_true(b));
        }
        self.compare_scalars(operator, a, b, is_signed(self.model, left.ty) && !is_c_boolean)
    }

    pub fn compare_scalars(
        &mut self,
        operator: Comparison,
        a: Value,
        b: Value,
        signed: bool,
    ) -> Value {
        let form = if self.ir.type_of(a).is_float() { 2 } else { usize::from(!signed) };
        let (a, b) = self.pair_behind_guard(a, b);
        self.ir.compare(forms(operator)[form], a, b)
    }

    /// The result of `=` or `<>`.
    pub fn equality(&mut self, operator: Comparison, is_equal: Value) -> Value {
        if operator == Comparison::NotEqual { self.ir.not(is_equal) } else { is_equal }
    }
}
