//! What is known at a point in a function: whether it is reached, which variables are assigned,
//! and the narrower types that tests and assignments have given to names and attribute chains.

use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::types::Ty;

#[derive(Clone)]
pub struct Flow<'a> {
    pub is_reachable: bool,
    pub bound: FxHashSet<&'a str>,
    pub narrowed: FxHashMap<String, Ty>,
}

impl Default for Flow<'_> {
    fn default() -> Self {
        let (bound, narrowed) = Default::default();
        Flow { is_reachable: true, bound, narrowed }
    }
}

impl Flow<'_> {
    pub fn unreachable() -> Self {
        Flow { is_reachable: false, ..Flow::default() }
    }

    /// Forgets what is known of `path`, and of all that is reached through it.
    pub fn forget(&mut self, path: &str) {
        self.narrowed.retain(|known, _| {
            !known
                .strip_prefix(path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
                && !known.contains(&format!("[{path}]"))
        });
    }
}

/// `a.b[i]` as text, if the expression is such a chain.
pub fn path_of(expr: &ast::Expr) -> Option<String> {
    match expr {
        ast::Expr::Name(name) => Some(name.id.to_string()),
        ast::Expr::Named(named) => path_of(&named.target),
        ast::Expr::Attribute(attribute) => {
            Some(format!("{}.{}", path_of(&attribute.value)?, attribute.attr))
        }
        ast::Expr::Subscript(item) => {
            let index = match &*item.slice {
                ast::Expr::NumberLiteral(number) => number.value.as_int()?.to_string(),
                ast::Expr::StringLiteral(text) => format!("{:?}", text.value.to_str()),
                ast::Expr::UnaryOp(last) if last.op == ast::UnaryOp::USub => {
                    format!("-{}", last.operand.as_number_literal_expr()?.value.as_int()?)
                }
                index => path_of(index)?,
            };
            Some(format!("{}[{index}]", path_of(&item.value)?))
        }
        _ => None,
    }
}
