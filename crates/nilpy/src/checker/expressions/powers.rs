//! `a ** b` of two ints is an int, unless `b` is negative. Where the result goes on to be used as
//! a float, the operation is changed for one that can give either.

use model::Stmt;
use ruff_python_ast as ast;
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};

use crate::checker::Checker;
use crate::errors::Checked;
use crate::runtime::Native;
use crate::types::{Ty, Value};

fn subtracts(expr: &ast::Expr) -> bool {
    match expr {
        ast::Expr::UnaryOp(it) => it.op == ast::UnaryOp::USub,
        ast::Expr::BinOp(it) => {
            it.op == ast::Operator::Sub || subtracts(&it.left) || subtracts(&it.right)
        }
        _ => false,
    }
}

/// Looks for a difference that is assigned to a variable.
struct Subtractions<'n> {
    variable: Option<&'n str>,
    is_found: bool,
}

impl StatementVisitor<'_> for Subtractions<'_> {
    fn visit_stmt(&mut self, statement: &ast::Stmt) {
        if let ast::Stmt::Assign(it) = statement
            && let [ast::Expr::Name(target)] = &it.targets[..]
        {
            self.is_found |= self.variable == Some(&target.id) && subtracts(&it.value);
        }
        walk_stmt(self, statement);
    }
}

impl Checker<'_> {
    /// What comes before an int power whose exponent may be negative, and its operands.
    fn power_parts(&self, value: &Value) -> Option<(Vec<Stmt>, [Value; 2])> {
        let (before, operands) = self.code.operands_of(value, Native::PowerOfInteger)?;
        let operands = <[Value; 2]>::try_from(operands).ok()?;
        (operands[1].as_integer().is_none() && !self.context.in_library())
            .then_some((before, operands))
    }

    /// Whether an exponent, as in `10 ** -digits`, is likely enough to be negative that the power has
    /// to be a float that may hold an int.
    pub(super) fn may_be_negative(&self, exponent: &ast::Expr) -> bool {
        let mut finder = Subtractions {
            variable: exponent.as_name_expr().map(|it| it.id.as_str()),
            is_found: false,
        };
        match self.code.frame().def.filter(|_| finder.variable.is_some()) {
            Some(def) => finder.visit_body(&self.defs[def].node.body),
            None => finder.is_found = subtracts(exponent),
        }
        finder.is_found && !self.context.module.is_bundled()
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
