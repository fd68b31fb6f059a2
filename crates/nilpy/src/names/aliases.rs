//! Assignments that only name a type, and so are never run.

use ruff_python_ast as ast;

use crate::names::Names;
use crate::tables::Global;

impl<'a> Names<'_, 'a> {
    /// `Grid = list[list[int]]`, which only annotations read.
    pub fn is_type_alias(&self, target: &ast::Expr, value: &'a ast::Expr) -> bool {
        let is_builtin = matches!(self.builtin_name(value), Some("int" | "float" | "str" | "bool"));
        let is_compound = value.is_subscript_expr() || value.is_bin_op_expr();
        let maker = value.as_call_expr().and_then(|call| self.builtin_name(&call.func));
        let is_enum = |it: &'a ast::ExprSubscript| {
            it.slice.is_string_literal_expr() && self.builtin_name(&it.value).is_none()
        };
        if maker == Some("TypeVar") || value.as_subscript_expr().is_some_and(is_enum) {
            return maker.is_some();
        }
        self.frames.last().is_some_and(|frame| frame.is_module)
            && target.is_name_expr()
            && (is_builtin || is_compound)
            && self.spells_type(value)
    }

    pub fn spells_type(&self, value: &'a ast::Expr) -> bool {
        match value {
            ast::Expr::BinOp(union) => {
                union.op == ast::Operator::BitOr && self.spells_type(&union.left)
            }
            ast::Expr::Subscript(generic) => self.spells_type(&generic.value),
            _ => {
                matches!(self.static_meaning(value), Some(Global::Template(_) | Global::Marker(_)))
            }
        }
    }
}
