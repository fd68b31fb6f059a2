//! A union such as `int | str` is stored as an `object`, or as the base class of its members. For
//! a parameter or an annotated variable, the flow also keeps the members that tests have left.

use ruff_python_ast as ast;

use crate::checker::{Checker, Context};
use crate::declarations::Global;
use crate::routines::Flow;
use crate::typing::Ty;

impl<'a> Checker<'a> {
    /// The annotation is valid, and so has no alias that mentions itself.
    fn union_members(&mut self, annotation: &'a ast::Expr) -> Vec<Ty> {
        let parts: Vec<&ast::Expr> = match annotation {
            ast::Expr::BinOp(union) => vec![&union.left, &union.right],
            ast::Expr::StringLiteral(text) => {
                self.syntax.expression(text.value.to_str()).into_iter().collect()
            }
            ast::Expr::Subscript(union) if self.builtin_name(&union.value) == Some("Union") => {
                union.slice.as_tuple_expr().map_or(vec![&*union.slice], |it| it.iter().collect())
            }
            _ => {
                if let Some(Global::Variable(module, name)) = self.static_meaning(annotation)
                    && let Some(&aliased) = self.modules[module.0].sole_values.get(name)
                    && !aliased.is_call_expr()
                {
                    return self.within(Context::of(module), |this| this.union_members(aliased));
                }
                return self.attempt(|this| this.annotation(annotation)).into_iter().collect();
            }
        };
        parts.into_iter().flat_map(|part| self.union_members(part)).collect()
    }

    pub fn note_union(&mut self, name: &str, annotation: Option<&'a ast::Expr>, ty: Ty) {
        let is_open = matches!(self.required(ty), Ty::Object(class) if !self.is_final(class));
        let Some(annotation) = annotation.filter(|_| is_open && !self.in_library()) else { return };
        let members = self.union_members(annotation);
        if members.iter().filter(|&&member| member != Ty::None).count() > 1 {
            self.frame_mut().flow.alternatives.insert(name.to_owned(), members);
        }
    }

    /// Notes in `flow` that `path` is none of the types `excluded`.
    pub fn exclude(&mut self, flow: &mut Flow<'a>, path: &str, excluded: &[Ty]) {
        let Some(members) = flow.alternatives.get_mut(path) else { return };
        members.retain(|&member| {
            !excluded.iter().any(|&ty| match (member, ty) {
                (Ty::Object(class), Ty::Object(base)) => self.is_subclass(class, base),
                _ => member == ty || (member, ty) == (Ty::Bool, Ty::Int),
            })
        });
        let rest = self.common_type(members.iter().copied());
        if !matches!(rest, Ty::OBJECT | Ty::Unknown | Ty::None) {
            flow.narrowed.insert(path.to_owned(), rest);
        }
    }

    /// The member of a union that is an instance of the builtin template `name`.
    pub fn union_member(&self, path: Option<&str>, name: &str) -> Option<Ty> {
        let members = self.frame().flow.alternatives.get(path?)?.iter().copied();
        let found: Vec<Ty> = members
            .filter(|&ty| {
                self.arguments_of(ty, name).is_some()
                    || name == "tuple" && matches!(ty, Ty::Tuple(_))
            })
            .collect();
        if let [only] = found[..] { Some(only) } else { None }
    }
}
