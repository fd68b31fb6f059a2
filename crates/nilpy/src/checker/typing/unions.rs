//! A union such as `int | str` is stored as an `object`, or as the base class of its members. For
//! a parameter or an annotated variable, the flow also keeps the members that tests have left.

use ruff_python_ast as ast;

use crate::builder::Flow;
use crate::checker::Checker;
use crate::types::Ty;

impl<'a> Checker<'a> {
    pub fn note_union(&mut self, name: &str, annotation: Option<&'a ast::Expr>, ty: Ty) {
        let is_open =
            matches!(self.types.required(ty), Ty::Object(class) if !self.types.is_final(class));
        let Some(annotation) = annotation.filter(|_| is_open && !self.context.in_library()) else {
            return;
        };
        let members = self.declarer().union_members(annotation);
        if members.iter().filter(|&&member| member != Ty::None).count() > 1 {
            self.code.frame_mut().flow.alternatives.insert(name.to_owned(), members);
        }
    }

    /// Notes in `flow` that `path` is none of the types `excluded`.
    pub fn exclude(&mut self, flow: &mut Flow<'a>, path: &str, excluded: &[Ty]) {
        let Some(members) = flow.alternatives.get_mut(path) else { return };
        members.retain(|&member| {
            !excluded.iter().any(|&ty| match (member, ty) {
                (Ty::Object(class), Ty::Object(base)) => self.types.is_subclass(class, base),
                _ => member == ty || (member, ty) == (Ty::Bool, Ty::Int),
            })
        });
        let rest = self.declarer().common_type(members.iter().copied());
        if !matches!(rest, Ty::OBJECT | Ty::Unknown | Ty::None) {
            flow.narrowed.insert(path.to_owned(), rest);
        }
    }

    /// The member of a union that is an instance of the builtin template `name`.
    pub fn union_member(&self, path: Option<&str>, name: &str) -> Option<Ty> {
        let members = self.code.frame().flow.alternatives.get(path?)?.iter().copied();
        let found: Vec<Ty> = members
            .filter(|&ty| {
                self.types.arguments_of(ty, name).is_some()
                    || name == "tuple" && matches!(ty, Ty::Tuple(_))
            })
            .collect();
        if let [only] = found[..] { Some(only) } else { None }
    }
}
