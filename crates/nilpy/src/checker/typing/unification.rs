//! What a template's annotations say about its type parameters.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::declarer::type_arguments;
use crate::reader::Reader;
use crate::types::Ty;

impl<'a> Checker<'a> {
    /// Binds the type parameters in `pattern` so that it describes `ty`, as far as it can.
    pub fn unify(&mut self, pattern: &'a ast::Expr, ty: Ty) {
        match pattern {
            ast::Expr::Name(name) => self.bind_type_parameter(&name.id, ty),
            ast::Expr::StringLiteral(text) => {
                let quoted = self.syntax.expression(text.value.to_str());
                quoted.into_iter().for_each(|pattern| self.unify(pattern, ty));
            }
            _ if ty == Ty::None => {}
            ast::Expr::BinOp(optional) => self.unify(&optional.left, self.types.required(ty)),
            ast::Expr::Subscript(subscript) => {
                let head = self.names().builtin_name(&subscript.value).unwrap_or_default();
                let ty = if head == "Callable" { self.types.callable_for(ty) } else { ty };
                let (patterns, parts): (Vec<_>, _) = match (head, type_arguments(subscript)) {
                    ("Optional", [inner]) => (vec![inner], vec![self.types.required(ty)]),
                    ("type" | "Type", [inner]) => match ty {
                        Ty::Class(class) => (vec![inner], vec![Ty::Object(class)]),
                        _ => return,
                    },
                    ("Callable", [ast::Expr::Name(pack), result]) => {
                        let Ty::Callable(row) = ty else { return };
                        let (parameters, returned) = self.types.signature(row);
                        let parameters = self.types.tuple_type(&parameters);
                        self.bind_type_parameter(&pack.id, parameters);
                        (vec![result], vec![returned])
                    }
                    ("_Each" | "Iterable" | "Iterator" | "Generator" | "Sequence", [item, ..])
                    | (_, [item, ast::Expr::EllipsisLiteral(_)]) => {
                        let parts = self.attempt(|this| this.item_type(ty));
                        (vec![item], parts.into_iter().collect())
                    }
                    ("Callable", [ast::Expr::List(parameters), result]) => {
                        (parameters.iter().chain([result]).collect(), self.types.components(ty))
                    }
                    (_, patterns) if patterns.len() == self.types.components(ty).len() => {
                        (patterns.iter().collect(), self.types.components(ty))
                    }
                    _ => return,
                };
                patterns.into_iter().zip(parts).for_each(|(pattern, ty)| self.unify(pattern, ty));
            }
            _ => {}
        }
    }

    fn bind_type_parameter(&mut self, name: &str, ty: Ty) {
        let Some(index) = self.context.bindings.iter().position(|(it, _)| *it == name) else {
            return;
        };
        let bound = self.context.bindings[index].1;
        self.context.bindings[index].1 = self.declarer().common_type([bound, ty]);
    }
}
