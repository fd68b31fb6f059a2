//! What follows `read`, `write` and `stored`: a method, or a field or a fixed part of one.

use std::ops::ControlFlow;

use model::{
    Accessor, Entries, ParameterMode, Property, Receiver, RoutineId, Selector, Symbol, TypeId,
};
use pascal_syntax::Switch;
use pascal_syntax::ast::{self, ExprKind, Ident};

use crate::context::Context;
use crate::dialect::Dialect;
use crate::editor::selections::{self, Qualifier};
use crate::lookup::Lookup;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Read,
    Write,
    Stored,
}

fn is_of_instance(property: &Property, role: Role) -> bool {
    property.owner.is_some() && !property.is_class && role != Role::Stored
}

impl Context<'_> {
    pub(super) fn accessor(
        &mut self,
        syntax: &ast::Expr,
        property: &Property,
        role: Role,
    ) -> Option<Accessor> {
        if let ExprKind::Name(name) = syntax.kind {
            let methods = accessor_methods(self.lookup(), name, property.owner);
            if !methods.is_empty() {
                return self.choose_accessor(&methods, name, property, role).map(Accessor::Routine);
            }
        }
        let (accessor, ty) = self.data_accessor(syntax, property.owner)?;
        let ty = self.model.uncounted(ty).map_or(ty, |(_, interface)| interface);
        let fits = match role {
            Role::Stored => self.model.is_boolean(ty),
            _ => is_part_of(self.dialect(), ty, property.ty),
        };
        self.depend_on(&Symbol::Type(ty));
        if property.is_class && matches!(accessor, Accessor::Field(..)) {
            self.reporter.error(syntax.span, "a class property cannot use a field of the instance");
        } else if is_of_instance(property, role) && matches!(accessor, Accessor::Variable(..)) {
            self.reporter.error(syntax.span, "only a class property can use a class variable");
        } else if role != Role::Stored && !property.parameters.is_empty() {
            self.reporter
                .error(syntax.span, "an array property needs methods to read and write it");
        } else if !fits && !self.model.is_unknown(property.ty) {
            let wanted =
                self.model.quoted(if role == Role::Stored { TypeId::BOOLEAN } else { property.ty });
            self.reporter.require_kind(ty, fits, &wanted, syntax.span);
        }
        Some(accessor)
    }

    fn choose_accessor(
        &mut self,
        methods: &[RoutineId],
        name: Ident,
        property: &Property,
        role: Role,
    ) -> Option<RoutineId> {
        let model = self.model;
        let value_type = |method: RoutineId| match role {
            Role::Write => model[method].signature.parameters.last().map(|it| it.ty),
            _ => Some(model[method].signature.result),
        };
        let fitting = methods
            .iter()
            .copied()
            .filter(|&method| can_access(self.dialect(), method, property, role));
        let chosen = fitting.min_by_key(|&method| {
            (
                model[method].owner_type() != model[methods[0]].owner_type(),
                value_type(method) != Some(property.ty),
            )
        });
        methods.iter().for_each(|&method| self.depend_on(&Symbol::Routine(method)));
        self.recorder.name(name, model[chosen.unwrap_or(methods[0])].span);
        let spelling = model.text(name.spelling);
        match chosen.map(|method| &model[method]) {
            None => self.reporter.error(
                name.span,
                format!("the signature of `{spelling}` does not fit this property"),
            ),
            Some(method) if property.is_class && method.receiver != Receiver::None => {
                self.reporter.error(
                    name.span,
                    format!("a class property needs `{spelling}` to be a static class method"),
                );
            }
            Some(method) if is_of_instance(property, role) && method.receiver == Receiver::None => {
                self.reporter.error(
                    name.span,
                    format!("only a class property can use the static `{spelling}`"),
                );
            }
            Some(_) => {}
        }
        chosen
    }

    fn data_accessor(
        &mut self,
        syntax: &ast::Expr,
        owner: Option<TypeId>,
    ) -> Option<(Accessor, TypeId)> {
        let (mut accessor, selectors, ty) = match &syntax.kind {
            ExprKind::Name(name) => return self.data_root(*name, owner),
            ExprKind::Member { base, name } => {
                let (accessor, ty) = self.data_accessor(base, owner)?;
                self.reporter
                    .require_kind(ty, self.model.is_record(ty), "a record or an object", base.span)
                    .then_some(())?;
                selections::record(self, Qualifier::Value(ty), *name);
                let Some(field) = self.model.field_named(ty, self.model.text(name.name)) else {
                    self.unknown_member(ty, *name);
                    return None;
                };
                self.recorder.name(*name, self.model[field].span);
                (accessor, vec![Selector::Field(field)], self.model[field].ty)
            }
            ExprKind::Index { base, indices } => {
                let (accessor, mut ty) = self.data_accessor(base, owner)?;
                let selectors = indices.iter().map(|index| self.index_selector(index, &mut ty));
                (accessor, selectors.collect::<Option<_>>()?, ty)
            }
            ExprKind::Error => return None,
            _ => {
                self.reporter.error(syntax.span, "expected a method, a field or a part of a field");
                return None;
            }
        };
        if let Accessor::Field(_, path) | Accessor::Variable(_, path) = &mut accessor {
            path.extend(selectors);
        }
        Some((accessor, ty))
    }

    /// Steps from the array type `ty` to its element.
    fn index_selector(&mut self, syntax: &ast::Expr, ty: &mut TypeId) -> Option<Selector> {
        let array = self.model.array(*ty);
        self.reporter.require_kind(*ty, array.is_some(), "a static array", syntax.span);
        let (array, (index, _)) = (array?, self.constant_ordinal(syntax)?);
        if !(array.low..=array.high).contains(&index) {
            self.reporter.error(syntax.span, "the index is outside the array");
        }
        *ty = array.element;
        Some(Selector::Index(index))
    }

    fn data_root(&mut self, name: Ident, owner: Option<TypeId>) -> Option<(Accessor, TypeId)> {
        let mut nearest = None;
        search_accessors(self.lookup(), name, owner, &mut |entries| {
            nearest = entries.into_iter().next();
            ControlFlow::Break(())
        });
        nearest.iter().for_each(|entry| self.recorder.name(name, entry.span));
        match (nearest.map(|entry| entry.symbol), owner) {
            (Some(Symbol::Field(field)), _) => {
                return Some((Accessor::Field(field, Vec::new()), self.model[field].ty));
            }
            (Some(Symbol::Variable(variable)), _) => {
                self.note_mention(variable, name.span);
                return Some((Accessor::Variable(variable, Vec::new()), self.model[variable].ty));
            }
            (Some(_), _) => self.reporter.error(name.span, "expected a method or a field"),
            (None, Some(owner)) if self.lookup().has_unknown_ancestor(owner) => {}
            (None, Some(owner)) => self.unknown_member(owner, name),
            (None, None) => self.unknown_name(name),
        }
        None
    }
}

/// Shows `visit` what `name` may mean: members for a type's property, or else anything. A helper's
/// property cannot use the members of the type that it extends.
fn search_accessors(
    lookup: Lookup,
    name: Ident,
    owner: Option<TypeId>,
    visit: &mut dyn FnMut(Entries) -> ControlFlow<()>,
) {
    let _ = match owner {
        Some(owner) => lookup.search_lineage(owner, owner, name.name, visit),
        None => lookup.search(name.name, &mut |found| visit(found.entries)),
    };
}

fn accessor_methods(lookup: Lookup, name: Ident, owner: Option<TypeId>) -> Vec<RoutineId> {
    let mut methods = Vec::new();
    search_accessors(lookup, name, owner, &mut |entries| {
        for entry in entries {
            match entry.symbol {
                Symbol::Routine(method) => methods.push(method),
                Symbol::Generic(_) => {}
                _ => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    });
    methods
}

/// Equal to `whole`, or a subrange of it that is stored in the same way.
fn is_part_of(dialect: Dialect, part: TypeId, whole: TypeId) -> bool {
    let ranges = dialect.model.ordinal(part).zip(dialect.model.ordinal(whole));
    dialect.is_equal_or_unknown(part, whole)
        || ranges.is_some_and(|(part, whole)| {
            (part.kind, part.size) == (whole.kind, whole.size) && whole.covers(part.low, part.high)
        })
}

/// An accessor takes the property's parameters, then its index, then the value to write.
fn can_access(dialect: Dialect, method: RoutineId, property: &Property, role: Role) -> bool {
    let signature = &dialect.model[method].signature;
    let mut given = signature.parameters.iter();
    let is_lax = role == Role::Write && dialect.switches.has(Switch::VAR_PROPERTY_SETTERS);
    let passes_alike = |given: ParameterMode, wanted: ParameterMode| {
        let is_value = |mode| matches!(mode, ParameterMode::Value | ParameterMode::Const);
        is_lax || given == wanted || is_value(given) && is_value(wanted)
    };
    let declared = if role == Role::Stored { &[][..] } else { &property.parameters };
    let takes_parameters = declared.iter().all(|wanted| {
        given.next().is_some_and(|it| {
            is_part_of(dialect, wanted.ty, it.ty) && passes_alike(it.mode, wanted.mode)
        })
    });
    let takes_index = property.index.as_ref().is_none_or(|index| {
        given.next().is_some_and(|it| dialect.is_equal_or_unknown(it.ty, index.ty))
    });
    let fits_value = match role {
        Role::Read => is_part_of(dialect, property.ty, signature.result),
        Role::Stored => dialect.model.is_boolean(signature.result),
        Role::Write => given.next().is_some_and(|it| {
            is_part_of(dialect, property.ty, it.ty)
                && passes_alike(it.mode, ParameterMode::Value)
                && signature.result == TypeId::VOID
        }),
    };
    takes_parameters && takes_index && fits_value && given.all(|it| it.default.is_some())
}
