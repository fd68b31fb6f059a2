//! Finding a generic routine's type arguments from the arguments of a call.
//!
//! The types of the prototype's parameters are patterns, in which placeholders stand. Each is laid
//! over its argument's type, and what a placeholder covers is a *clue* to its meaning. Nothing is
//! refused here: an instance that does not fit its arguments fails as any routine would.

use model::{Model, Owner, Signature, TypeId, TypeKind};

use super::is_open;

/// How a clue may be overruled, the firmest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    /// No conversion can apply: it is a `var` argument's type, or a part of another type.
    Exact,
    /// A value, which may be widened.
    Value,
    /// With its value, if it is an ordinal.
    Constant(Option<i128>),
    Nil,
}

#[derive(Clone, Copy)]
struct Clue {
    placeholder: TypeId,
    ty: TypeId,
    firmness: Firmness,
}

pub(super) struct Deduction<'m> {
    model: &'m Model,
    clues: Vec<Clue>,
    /// The patterns being laid over, as one may mention itself.
    open: Vec<TypeId>,
}

impl<'m> Deduction<'m> {
    pub fn new(model: &'m Model) -> Self {
        Deduction { model, clues: Vec::new(), open: Vec::new() }
    }

    pub fn unify(&mut self, pattern: TypeId, ty: TypeId, firmness: Firmness) {
        let is_storable =
            !matches!(self.model.kind(ty), TypeKind::OpenArray { .. }) && ty != TypeId::VOID;
        if self.model.is_type_parameter(pattern) {
            self.clues.extend(is_storable.then_some(Clue { placeholder: pattern, ty, firmness }));
        } else if !self.open.contains(&pattern) {
            self.open.push(pattern);
            self.unify_parts(pattern, ty);
            self.open.pop();
        }
    }

    fn unify_parts(&mut self, pattern: TypeId, ty: TypeId) {
        let model = self.model;
        if let Some((pattern, instance)) = instances_alike(model, pattern, ty) {
            for (&pattern, &ty) in
                model[pattern].path.arguments.iter().zip(&model[instance].path.arguments)
            {
                self.unify(pattern, ty, Firmness::Exact);
            }
        } else if let Some(element) = model.element(pattern) {
            // One value is an open array too, and a literal one of characters.
            let alone = if ty == TypeId::STRING_LITERAL { TypeId::CHAR } else { ty };
            let is_open = matches!(model.kind(pattern), TypeKind::OpenArray { .. });
            match model.element(ty) {
                Some(own) => self.unify(element, own, Firmness::Exact),
                None if is_open && !matches!(model.kind(ty), TypeKind::Set(_) | TypeKind::Nil) => {
                    self.unify(element, alone, Firmness::Value)
                }
                None => {}
            }
        } else if let Some((pattern, ty)) = model.pointee(pattern).zip(model.pointee(ty)) {
            self.unify(pattern, ty, Firmness::Exact);
        } else if let Some(signature) = model.called_signature(ty) {
            self.unify_routine(pattern, signature);
        }
    }

    /// Lays a procedural type or a function reference over a routine's signature.
    pub fn unify_routine(&mut self, pattern: TypeId, signature: &Signature) {
        let Some(wanted) = self.model.called_signature(pattern) else { return };
        // A signature does not show an instance's constants, so fpc infers nothing from it.
        if self.model[pattern]
            .path
            .arguments
            .iter()
            .any(|&it| self.model.argument_value(it).is_some())
        {
            return;
        }
        for (wanted, own) in wanted.parameters.iter().zip(&signature.parameters) {
            self.unify(wanted.ty, own.ty, Firmness::Exact);
        }
        self.unify(wanted.result, signature.result, Firmness::Exact);
    }

    /// The firmest clue's type, or that of another clue which holds all its values.
    pub fn solve(&self, placeholder: TypeId) -> Option<TypeId> {
        let mut clues: Vec<_> =
            self.clues.iter().filter(|it| it.placeholder == placeholder).collect();
        clues.sort_by_key(|clue| match clue.firmness {
            Firmness::Constant(_) => Firmness::Constant(None),
            other => other,
        });
        let first = clues.first()?;
        let others = clues
            .iter()
            .filter(|it| first.firmness != Firmness::Exact && it.firmness != Firmness::Nil);
        let widen = |ty, clue: &&Clue| match clue.firmness {
            Firmness::Constant(Some(value))
                if self.model.ordinal(ty).is_some_and(|range| range.contains(value)) =>
            {
                ty
            }
            // A real constant takes the precision of a real value.
            Firmness::Constant(_)
                if first.firmness == Firmness::Value && self.model.real(ty).is_some() =>
            {
                ty
            }
            _ => widened(self.model, ty, clue.ty),
        };
        Some(others.fold(first.ty, widen))
    }
}

/// The instance that the pattern is or stands in, and one of the same generic that `ty` is, stands
/// in, descends from or implements.
fn instances_alike(model: &Model, pattern: TypeId, ty: TypeId) -> Option<(TypeId, TypeId)> {
    let around = |ty| match super::enclosing_instance(model, ty)? {
        Owner::Type(instance) => Some(instance),
        _ => None,
    };
    let pattern = around(pattern).filter(|&it| is_open(model, Owner::Type(it)))?;
    let origin = |ty: TypeId| (model[ty].path.owner, model[ty].path.name, model[ty].path.serial);
    let ancestors = model.lineage(ty).flat_map(|ancestor| {
        let interfaces = model.heritage(ancestor.ty).into_iter().flat_map(|it| &it.interfaces);
        let interfaces = interfaces.flat_map(|&interface| model.lineage(interface));
        [ancestor].into_iter().chain(interfaces).map(|structure| structure.ty)
    });
    let mut instances = [ty].into_iter().chain(ancestors).filter_map(around);
    Some((pattern, instances.find(|&instance| origin(instance) == origin(pattern))?))
}

/// A type for the values of `ty` and of `other`; `ty` if there is none.
fn widened(model: &Model, ty: TypeId, other: TypeId) -> TypeId {
    use TypeKind::{Ordinal, Real, String};
    let is_wider = match (model.kind(ty), model.kind(other)) {
        (Ordinal(own), Ordinal(theirs)) if model.is_integer(ty) && model.is_integer(other) => {
            return match (own.covers(theirs.low, theirs.high), theirs.covers(own.low, own.high)) {
                (true, _) => ty,
                (_, true) => other,
                _ => TypeId::integer(2 * u64::from(own.size.max(theirs.size)), true),
            };
        }
        (Ordinal(_), Real(_)) => model.is_integer(ty),
        (Ordinal(_), String(_)) => model.is_character(ty),
        (Real(_), Real(_)) => model.size_of(other) > model.size_of(ty),
        (String(own), String(theirs)) => {
            own.is_short() && !theirs.is_short() || !own.is_wide() && theirs.is_wide()
        }
        _ => {
            let common = model.lineage(ty).find(|it| model.descends_from(other, it.ty));
            return common.map_or(ty, |ancestor| ancestor.ty);
        }
    };
    if is_wider { other } else { ty }
}
