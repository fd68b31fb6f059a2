//! Numbers in the source. A large int is made when it is first needed, and then kept.

use ruff_python_ast as ast;

use crate::builder::{fold, small_integer};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::tables::Slot;
use crate::types::{Ty, Value};

/// The value of an expression of int literals, if 128 bits hold it.
fn evaluated(expr: &ast::Expr) -> Option<i128> {
    match expr {
        ast::Expr::NumberLiteral(literal) => literal.value.as_int()?.as_u64().map(i128::from),
        ast::Expr::UnaryOp(it) if it.op == ast::UnaryOp::USub => {
            evaluated(&it.operand)?.checked_neg()
        }
        ast::Expr::BinOp(it) => {
            evaluated(&it.right).and_then(|right| fold(it.op, evaluated(&it.left)?, right))
        }
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn constant_integer(&mut self, expr: &ast::Expr) -> Option<Value> {
        let value = evaluated(expr)?;
        let word =
            if self.is_unchecked() { i64::try_from(value).ok() } else { small_integer(value) };
        Some(match word {
            Some(word) => self.code.integer(word),
            None => self.large_literal(&value.to_string()),
        })
    }

    pub(super) fn number(&mut self, number: &ast::Number) -> Checked<Value> {
        match number {
            ast::Number::Int(value) => Ok(self.large_literal(&value.to_string())),
            ast::Number::Float(value) => Ok(self.code.float(*value)),
            ast::Number::Complex { .. } => self.unsupported("`complex`", "use a pair of floats"),
        }
    }

    fn large_literal(&mut self, digits: &str) -> Value {
        let name = self.model.text(self.model.names.intern(&format!("literal${digits}")));
        let kept = self.static_variable(Slot::Global(self.context.module, name), Ty::Int);
        self.code.native(Native::LargeLiteral, vec![kept, self.code.text(digits)])
    }
}
