//! `a ** b` of two ints is an int, unless `b` is negative. Where the result goes on to be used as
//! a float, the operation is changed for one that can give either.

use model::Stmt;
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::signs::Signs;
use crate::types::Value;

impl Checker<'_> {
    /// What comes before an int power whose exponent may be negative, and its operands.
    fn power_parts(&self, value: &Value) -> Option<(Vec<Stmt>, [Value; 2])> {
        let (before, operands) = self.code.operands_of(value, Native::PowerOfInteger)?;
        let operands = <[Value; 2]>::try_from(operands).ok()?;
        (operands[1].as_integer().is_none() && !self.context.in_library())
            .then_some((before, operands))
    }

    /// Whether an exponent may be negative, so that the power has to be a float that may hold an int.
    pub(super) fn may_be_negative(&self, exponent: &ast::Expr) -> bool {
        let frame = self.code.outermost();
        let (parameters, body) = match frame.def.map(|def| self.defs[def].node) {
            Some(node) => (Some(&*node.parameters), &node.body[..]),
            None => (None, self.module().source.body),
        };
        let is_negated = exponent.as_unary_op_expr().is_some_and(|it| it.op == ast::UnaryOp::USub);
        !self.context.module.is_bundled()
            && !self.program.is_exported
            && !Signs { parameters, body }.is_natural(exponent)
            || is_negated && !self.context.in_library()
    }

    /// For an operand that is about to become a plain float. Any other value stays as it is.
    pub(super) fn power_as_float(&mut self, value: Value) -> Checked<Value> {
        let Some((before, operands)) = self.power_parts(&value) else { return Ok(value) };
        Ok(self.code.native(Native::PowerAsFloat, operands.into()).after(before))
    }

    /// For a float that may hold an int. Any other value stays as it is.
    pub fn power_as_number(&mut self, value: Value) -> Checked<Value> {
        let Some((before, [base, exponent])) = self.power_parts(&value) else { return Ok(value) };
        let base = self.int_as_float(base)?;
        Ok(self.binary(ast::Operator::Pow, base, exponent)?.after(before))
    }
}
