//! The annotations in a program are hints: inference starts from them, and widens what has to hold
//! more. What a hint leaves open is `Unknown`.

use ruff_python_ast as ast;

use crate::context::Context;
use crate::declarer::Declarer;
use crate::declarer::modules::is_refused_builtin;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::rewriting::last_name;
use crate::tables::{Global, Slot};
use crate::types::{TemplateId, Ty};

/// These name what a value can do, not what it is. Pascal code needs a type all the same.
const ABSTRACT: [&str; 11] = [
    "AbstractSet",
    "Any",
    "Callable",
    "Collection",
    "Hashable",
    "Iterable",
    "Mapping",
    "MutableMapping",
    "MutableSequence",
    "Reversible",
    "Sequence",
];

impl<'a> Declarer<'_, 'a> {
    pub fn hint(&mut self, annotation: &'a ast::Expr) -> Checked<Ty> {
        let reads_hints = !self.context.in_library();
        self.within(Context { reads_hints, ..self.context.clone() }, |this| {
            this.annotation(annotation)
        })
    }

    pub(super) fn says_nothing(&self, head: &'a ast::Expr) -> bool {
        let names = self.names();
        let is_protocol = |it: TemplateId| {
            let bases = self.types[it].node.bases().iter();
            bases
                .map(|it| it.as_subscript_expr().map_or(it, |it| &it.value))
                .any(|it| ["Protocol", "TypedDict"].contains(&last_name(it)))
        };
        match (head, names.static_meaning(head)) {
            (ast::Expr::Name(name), _) if names.is_type_variable(&name.id) => true,
            (ast::Expr::Name(name), None) => {
                names.is_variable(&name.id) || is_refused_builtin(&name.id)
            }
            (_, None) => true,
            _ if self.program.is_mixed => false,
            (_, Some(Global::Template(it))) if is_protocol(it) => true,
            _ => names.builtin_name(head).is_some_and(|it| ABSTRACT.contains(&it)),
        }
    }

    pub(super) fn no_type(&mut self, message: String) -> Checked<Ty> {
        if self.context.reads_hints { Ok(Ty::Unknown) } else { self.error(message) }
    }

    /// A union of containers would make each hold what the other does, so it says nothing.
    pub(super) fn union_of(&mut self, members: &[Ty]) -> Ty {
        let is_open = |&ty: &Ty| self.types.is_partial(ty) || self.types.container(ty).is_some();
        let count = members.iter().filter(|&&ty| ty != Ty::None).count();
        match self.context.reads_hints && !self.program.is_mixed {
            true if count > 1
                && (members.iter().any(is_open)
                    || self.join_all(members.iter().copied()).is_none()) =>
            {
                Ty::Unknown
            }
            _ => self.common_type(members.iter().copied()),
        }
    }

    /// Starts a slot from its hint. What Pascal code sees keeps exactly that type.
    pub fn hint_slot(&mut self, slot: Slot<'a>, ty: Ty) -> Checked<()> {
        let is_seen = self.program.is_exported && !matches!(slot, Slot::Local(..));
        if self.context.in_library() || is_seen && !self.types.is_partial(ty) {
            return self.annotate_slot(slot, ty);
        }
        self.widen_slot(slot, ty);
        Ok(())
    }
}
