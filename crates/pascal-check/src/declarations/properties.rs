//! Properties, new and declared again.

use model::{
    Constant, Expr, Model, Property, PropertyId, RealKind, Stored, StructKind, Symbol, TypeId,
    Visibility,
};
use pascal_syntax::ast;
use source::index::Relation;

use super::accessors::Role;
use super::publishing::check_published;
use crate::context::Context;
use crate::reporting::Reporter;

/// What RTTI holds for `nodefault`.
const NO_DEFAULT: i32 = i32::MIN;

impl Context<'_> {
    pub(super) fn declare_property(
        &mut self,
        syntax: &ast::PropertyDecl,
        owner: Option<TypeId>,
    ) -> Option<PropertyId> {
        self.switches = syntax.switches;
        self.record_hints(syntax.name, syntax.hints);
        let mut property = match &syntax.ty {
            Some(ty) => self.new_property(syntax, ty),
            None => self.inherited_property(syntax.name, owner).inspect(|it| {
                self.recorder.kinship(syntax.name.span, Relation::Repeats, it.span)
            })?,
        };
        (property.name, property.span) = (syntax.name.spelling, syntax.name.span);
        (property.owner, property.visibility) = (owner, self.declaring.visibility);
        self.depend_on(&Symbol::Type(property.ty));
        check_specifiers(self.model, &mut self.reporter, syntax, owner);
        self.apply_specifiers(&mut property, syntax);
        super::uncounted::check_property(self, &property, syntax);
        let is_reflected = owner.is_some_and(|it| {
            self.model.is_interface(it) && self.model.heritage(it).is_some_and(|it| it.publishes)
        });
        let is_unfit = is_reflected && !property.parameters.is_empty() && !self.mode().is_delphi();
        self.reporter.restrict(
            property.span,
            is_unfit.then_some("under {$M+} an interface cannot have an array property"),
        );
        if property.visibility == Visibility::Published {
            check_published(self.dialect(), &mut self.reporter, &mut property, syntax.ty.is_none());
        }
        let property = self.model.add_property(self.layer, property);
        self.enter(syntax.name, Symbol::Property(property));
        let known = &self.checker.known;
        if syntax.is_default {
            self.check_default_property(property);
            // Indexing reaches it from anywhere.
            let visibility = std::mem::replace(&mut self.declaring.visibility, Visibility::Public);
            self.enter_as(known.default_property, syntax.name, Symbol::Property(property));
            self.declaring.visibility = visibility;
        }
        if let Some(mark) = syntax.enumerator {
            self.check_current(mark, property);
            self.enter_as(known.marked_current, syntax.name, Symbol::Property(property));
        }
        Some(property)
    }

    fn new_property(&mut self, syntax: &ast::PropertyDecl, ty: &ast::TypeExpr) -> Property {
        super::attributes::check_parameters(self, &syntax.parameters);
        Property {
            name: syntax.name.spelling,
            span: syntax.name.span,
            parameters: self.parameters(&syntax.parameters, true),
            ty: self.value_type(ty),
            owner: None,
            visibility: Visibility::Public,
            is_class: syntax.is_class,
            index: None,
            read: None,
            write: None,
            stored: Stored::Constant(true),
            default: None,
            is_default: false,
        }
    }

    fn inherited_property(&mut self, name: ast::Ident, owner: Option<TypeId>) -> Option<Property> {
        let model = self.model;
        let ancestors = owner.into_iter().flat_map(|owner| model.lineage(owner).skip(1));
        let mut entries = ancestors.filter_map(|ancestor| ancestor.members.first(name.name));
        let inherited = entries.find_map(|entry| match entry.symbol {
            Symbol::Property(property) => Some(model[property].clone()),
            _ => None,
        });
        if inherited.is_none()
            && !owner.is_some_and(|owner| self.lookup().has_unknown_ancestor(owner))
        {
            let spelling = model.text(name.spelling);
            self.reporter.error(
                name.span,
                format!("no ancestor has a property `{spelling}`, so this one needs a type"),
            );
        }
        inherited
    }

    fn apply_specifiers(&mut self, property: &mut Property, syntax: &ast::PropertyDecl) {
        if let Some(index) = &syntax.index {
            property.index = Some(self.property_index(index));
        }
        if let Some(read) = &syntax.read {
            property.read = self.accessor(read, property, Role::Read);
        }
        if let Some(write) = &syntax.write {
            property.write = self.accessor(write, property, Role::Write);
        }
        if let Some(stored) = &syntax.stored {
            if property.is_class {
                self.reporter.error(stored.span, "a class property is never stored");
            }
            property.stored = self.stored(stored, property);
        }
        if let Some(value) = &syntax.default_value {
            property.default = self.default_value(value, property);
        }
        if syntax.no_default {
            property.default = Some(NO_DEFAULT);
        }
        property.is_default |= syntax.is_default;
    }

    fn property_index(&mut self, syntax: &ast::Expr) -> Expr {
        match self.constant_ordinal(syntax) {
            Some((value, _)) if i32::try_from(value).is_err() && u32::try_from(value).is_err() => {
                self.reporter.invalid(syntax.span, "a property's index must fit in 32 bits")
            }
            Some((value, ty)) if self.model.is_integer(ty) => {
                Expr::integer((value as i32).into(), TypeId::I32, syntax.span)
            }
            Some((value, ty)) => Expr::integer(value, ty, syntax.span),
            None => Expr::error(syntax.span),
        }
    }

    fn stored(&mut self, syntax: &ast::Expr, property: &Property) -> Stored {
        match self.attempt(|cx| cx.constant(syntax)) {
            Some(value) if value.as_integer().is_some() => {
                Stored::Constant(self.coerce(value, TypeId::BOOLEAN).as_integer() != Some(0))
            }
            _ => self
                .accessor(syntax, property, Role::Stored)
                .map_or(Stored::Constant(true), Stored::Ask),
        }
    }

    /// As the 32 bits that RTTI holds.
    fn default_value(&mut self, syntax: &ast::Expr, property: &Property) -> Option<i32> {
        if self.model.is_unknown(property.ty) {
            return None;
        }
        let value = self.constant(syntax);
        let value = self.coerce(value, property.ty);
        match (value.as_constant(), self.model.set(property.ty)) {
            _ if value.is_error() => return None,
            _ if !property.parameters.is_empty() => {}
            (Some(Constant::Integer(value)), _) => return Some(*value as i32),
            (Some(Constant::Real(value)), _)
                if self.model.real(property.ty) == Some(RealKind::Single) =>
            {
                return Some(value.single_bits() as i32);
            }
            (Some(Constant::Set(members)), Some(set)) if set.size <= 4 => {
                return Some(
                    members
                        .bytes(set)
                        .iter()
                        .rev()
                        .fold(0, |bits, &byte| bits << 8 | i32::from(byte)),
                );
            }
            _ => {}
        }
        self.reporter.error(syntax.span, "this kind of property cannot have a default value");
        None
    }

    fn check_current(&mut self, mark: ast::Ident, property: PropertyId) {
        let complaint = if self.model.text(mark.name) != "current" {
            "a property can only be marked `enumerator Current`"
        } else if self.model[property].read.is_none() {
            "the current value of an enumerator must be readable"
        } else if self
            .lookup()
            .with_scope(|scope| scope.count_of(self.checker.known.marked_current))
            > 0
        {
            "another property is already marked `enumerator Current`"
        } else {
            return;
        };
        self.reporter.error(mark.span, complaint);
    }

    fn check_default_property(&mut self, property: PropertyId) {
        let property = &self.model[property];
        if property.parameters.is_empty() {
            self.reporter.error(property.span, "only an array property can be the default");
        } else if self
            .lookup()
            .with_scope(|scope| scope.count_of(self.checker.known.default_property))
            > 0
        {
            self.reporter.error(property.span, "the type already has a default property");
        }
    }
}

/// Which specifiers a property needs and may have depends on where it is declared.
fn check_specifiers(
    model: &Model,
    reporter: &mut Reporter,
    syntax: &ast::PropertyDecl,
    owner: Option<TypeId>,
) {
    let kind = owner.and_then(|owner| model.struct_kind(owner));
    let is_in_interface = matches!(kind, Some(StructKind::Interface { .. }));
    let is_streamed =
        syntax.stored.is_some() || syntax.default_value.is_some() || syntax.no_default;
    let complaint = if is_in_interface {
        return;
    } else if syntax.ty.is_some() && syntax.read.is_none() && syntax.write.is_none() {
        "a property needs `read` or `write`"
    } else if syntax.dispid.is_some() || syntax.is_read_only || syntax.is_write_only {
        "`dispid`, `readonly` and `writeonly` belong in a dispinterface"
    } else if is_streamed && kind == Some(StructKind::Record) {
        "a property of a record is never stored, and has no default value"
    } else {
        return;
    };
    reporter.certain_error(syntax.name.span, complaint);
}
