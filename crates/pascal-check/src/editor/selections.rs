//! What stands before each dot, which decides what may follow it.

use model::{Model, TypeId, UnitId};
use pascal_syntax::ast::{Constraint, Ident};
use source::Span;

use super::recorder::is_repetition;
use crate::context::Context;
use crate::lookup::searched_type;
use crate::operand::Operand;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    Unit(UnitId),
    /// A type or a class reference.
    Type(TypeId),
    Value(TypeId),
    /// The type in the header of a method's implementation.
    Owner(TypeId),
}

pub struct Selection {
    /// The token after the dot, whether or not that is a name.
    pub name: Span,
    pub qualifier: Qualifier,
    /// It holds only for one instance of a generic.
    pub is_of_instance: bool,
}

impl Qualifier {
    pub fn of(model: &Model, subject: &Operand) -> Qualifier {
        let ty = searched_type(model, subject);
        match subject.as_expr() {
            Some(value) if value.ty == ty => Qualifier::Value(ty),
            _ => Qualifier::Type(ty),
        }
    }
}

pub fn record(cx: &mut Context, qualifier: Qualifier, name: Ident) {
    match qualifier {
        _ if !cx.recorder.is_on() => {}
        Qualifier::Value(TypeId::ERROR) | Qualifier::Type(TypeId::ERROR) => {}
        Qualifier::Value(ty) if cx.model.is_type_parameter(ty) => {
            record_bounds(cx, ty, Qualifier::Value, name);
        }
        Qualifier::Type(ty) if cx.model.is_type_parameter(ty) => {
            record_bounds(cx, ty, Qualifier::Type, name);
        }
        _ => {
            let selection =
                Selection { name: name.span, qualifier, is_of_instance: is_repetition(cx) };
            cx.recorder.write(|notes| notes.selections.push(selection));
            if let Qualifier::Type(ty) = qualifier
                && let Some(item) = cx.model.item_span(ty, name.name)
            {
                cx.recorder.name(name, item);
            }
        }
    }
}

/// A type parameter has the members that its constraints promise.
fn record_bounds(cx: &mut Context, ty: TypeId, qualify: fn(TypeId) -> Qualifier, name: Ident) {
    for constraint in cx.own_constraints(ty).unwrap_or_default().to_vec() {
        let bound = match constraint {
            Constraint::Type(syntax) => cx.attempt(|cx| cx.resolve_type(&syntax)),
            Constraint::Class | Constraint::Constructor => cx.model.root_class(),
            Constraint::Interface => cx.model.known_type(model::SystemType::IUnknown),
            Constraint::Record | Constraint::Unmanaged | Constraint::Constant(_) => None,
        };
        let Some(bound) = bound.filter(|&it| cx.model.structure(it).is_some()) else { continue };
        record(cx, qualify(bound), name);
        let members = cx.lookup().find_member(bound, name.name, |_| true);
        members.into_iter().for_each(|entries| cx.recorder.name(name, entries[0].span));
    }
}
