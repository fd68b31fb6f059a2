//! How a class implements the interfaces that it lists: by its methods, or through a property.

use model::{
    Accessor, Convention, InterfaceImplementation, PropertyId, RoutineFlags, RoutineId, TypeId, Via,
};
use pascal_syntax::ast;
use source::index::Relation;
use source::{Diagnostic, Name, Span};

use super::signatures::{has_same_modes, has_same_parameters};
use super::structures::Members;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::lookup::Lookup;

/// `procedure IFoo.Bar = Baz`
struct Renaming {
    interface: TypeId,
    method: ast::Ident,
    implementation: ast::Ident,
}

impl Context<'_> {
    pub(super) fn implement_interfaces(&mut self, members: &mut Members, syntax: &ast::Structure) {
        let (model, class) = (self.model, members.ty);
        let listed = model.heritage(class).map_or(&[][..], |heritage| &heritage.interfaces);
        let renamings: Vec<Renaming> =
            members.resolutions.iter().filter_map(|it| self.renaming(it, listed)).collect();
        let written =
            syntax.ancestors.iter().skip(syntax.ancestors.len().saturating_sub(listed.len()));
        for (&interface, written) in listed.iter().zip(written) {
            let delegate = members.delegates.iter().find(|&&(delegated, _)| delegated == interface);
            let via = match delegate {
                Some(&(_, property)) => {
                    if renamings.iter().any(|it| it.interface == interface) {
                        let message = "an interface that a property implements cannot have its \
                                       methods renamed";
                        self.reporter.error(model[property].span, message);
                    }
                    Via::Delegate(property)
                }
                None => {
                    let method = |&wanted| {
                        self.implementing(class, interface, wanted, &renamings, written.span)
                    };
                    Via::Methods(model.slots(interface).iter().map(method).collect())
                }
            };
            members.definition.implementations.push(InterfaceImplementation { interface, via });
        }
    }

    fn renaming(&mut self, syntax: &ast::MethodResolution, listed: &[TypeId]) -> Option<Renaming> {
        let interface = self.resolve_type(&syntax.interface);
        let is_listed = listed.iter().any(|&it| self.model.descends_from(it, interface));
        self.reporter
            .require_kind(
                interface,
                is_listed,
                "an interface that the class lists",
                syntax.interface.span,
            )
            .then_some(Renaming {
                interface,
                method: syntax.method,
                implementation: syntax.implementation,
            })
    }

    /// The method of `class` for one slot of `interface`.
    fn implementing(
        &mut self,
        class: TypeId,
        interface: TypeId,
        wanted: RoutineId,
        renamings: &[Renaming],
        span: Span,
    ) -> RoutineId {
        let model = self.model;
        let own_name = model.names.fold(model[wanted].path.name.unwrap_or(Name::EMPTY));
        let renamed = |interface: Option<TypeId>| {
            renamings
                .iter()
                .find(|it| Some(it.interface) == interface && it.method.name == own_name)
        };
        let is_listed =
            |owner: &TypeId| model.heritage(class).is_some_and(|it| it.interfaces.contains(owner));
        let renaming = renamed(Some(interface))
            .or_else(|| renamed(model[wanted].owner_type().filter(|it| !is_listed(it))));
        let found = renaming.and_then(|renaming| {
            fitting_method(
                self.lookup(),
                self.dialect(),
                class,
                renaming.implementation.name,
                wanted,
            )
        });
        if let Some((renaming, found)) = renaming.zip(found) {
            self.recorder.name(renaming.method, model[wanted].span);
            self.recorder.name(renaming.implementation, model[found].span);
        }
        // Only a method that the interface inherits falls back on its own name.
        let is_renamed = renaming.is_some() && model[wanted].owner_type() == Some(interface);
        found
            .or_else(|| {
                fitting_method(self.lookup(), self.dialect(), class, own_name, wanted)
                    .filter(|_| !is_renamed)
            })
            .inspect(|&it| {
                self.recorder.kinship(model[it].span, Relation::Overrides, model[wanted].span)
            })
            .unwrap_or_else(|| {
                let message = format!(
                    "{} does not implement `{}`",
                    model.quoted(class),
                    model.describe_routine(wanted)
                );
                if !self.lookup().has_unknown_ancestor(class) {
                    self.reporter.report(
                        Diagnostic::error(span, message)
                            .with_label(model[wanted].span, "declared here"),
                    );
                }
                wanted
            })
    }

    /// The interface after `implements`, if the property can stand for it.
    pub(super) fn delegated_interface(
        &mut self,
        syntax: &ast::TypeExpr,
        property: PropertyId,
        members: &Members,
    ) -> Option<TypeId> {
        let (model, interface) = (self.model, self.resolve_type(syntax));
        let property = &model[property];
        let is_listed =
            model.heritage(members.ty).is_some_and(|it| it.interfaces.contains(&interface));
        if !self.reporter.require_kind(
            interface,
            is_listed,
            "an interface that the class lists",
            syntax.span,
        ) {
            return None;
        }
        let complaint = if members.delegates.iter().any(|&(delegated, _)| delegated == interface) {
            "another property already implements this interface"
        } else if property.read.is_none()
            || !property.parameters.is_empty()
            || property.index.is_some()
        {
            "a property that implements an interface must be readable without an index"
        } else if property.write.is_some() {
            "a property that implements an interface cannot be writable"
        } else if matches!(property.read, Some(Accessor::Routine(getter)) if model[getter].signature.convention != Convention::Register)
        {
            "the getter of an implemented interface must have the default calling convention"
        } else if !model.descends_from(property.ty, interface)
            && model.implementor(property.ty, interface).is_none()
        {
            "the property's type does not implement this interface"
        } else {
            return Some(interface);
        };
        self.reporter.error(syntax.span, complaint);
        Some(interface)
    }
}

/// The search goes up the ancestors only past methods that say `overload`.
fn fitting_method(
    lookup: Lookup,
    dialect: Dialect,
    class: TypeId,
    name: Name,
    wanted: RoutineId,
) -> Option<RoutineId> {
    let (model, wanted) = (dialect.model, &dialect.model[wanted]);
    let fits = |&method: &RoutineId| {
        let (method, signature) = (&model[method], &model[method].signature);
        method.kind == wanted.kind
            && !method.declared_flags.contains(RoutineFlags::CLASS)
            && signature.convention == wanted.signature.convention
            && dialect.has_equal_types(signature, &wanted.signature)
            && has_same_modes(signature, &wanted.signature)
            && dialect.is_equal_or_unknown(signature.result, wanted.signature.result)
    };
    for ancestor in model.lineage(class) {
        let methods = lookup.own_methods(ancestor.ty, name, class);
        let is_inexact = |&method: &RoutineId| {
            !has_same_parameters(model, &model[method].signature, &wanted.signature)
        };
        let found = methods.iter().copied().filter(fits).min_by_key(is_inexact);
        let overloads =
            |&method: &RoutineId| model[method].declared_flags.contains(RoutineFlags::OVERLOAD);
        if found.is_some() || !(methods.is_empty() || methods.iter().any(overloads)) {
            return found;
        }
    }
    None
}
