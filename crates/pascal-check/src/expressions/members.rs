//! `Subject.Name`: the members of values, types and units.

use model::{Expr, ExprKind, FieldId, Model, OrdinalKind, Symbol, TypeId};
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::{self, Ident};
use source::Span;

use super::calls::is_array_constructor;
use super::names::Meaning;
use super::places::is_place;
use crate::context::Context;
use crate::editor::selections::{self, Qualifier};
use crate::lookup::searched_type;
use crate::operand::{LateBound, Operand, Subject};

impl Context<'_> {
    pub fn member(&mut self, subject: Operand, name: Ident) -> Operand {
        self.select(subject, name, &[])
    }

    pub fn select(&mut self, subject: Operand, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let mut meaning = Meaning::new(type_arguments);
        let subject = match subject {
            Operand::Unit(unit, _) => {
                selections::record(self, Qualifier::Unit(unit), name);
                let _ = meaning.add(self.checker, self.lookup().qualified_entries(unit, name.name));
                if meaning.is_empty() {
                    self.unknown_in(unit, name);
                }
                return self.meaning(meaning, Subject::None, name);
            }
            Operand::Type(ty, span)
                if self.model.text(name.name) == "create"
                    && is_array_constructor(self.lookup(), ty, name) =>
            {
                self.recorder.name(name, Span::NONE);
                return self.coerce(Operand::Brackets(Vec::new(), span), ty).into();
            }
            Operand::Type(ty, _) => match enumeration_item(self.model, ty, name) {
                Some(item) => {
                    selections::record(self, Qualifier::Type(ty), name);
                    return item.into();
                }
                None => subject,
            },
            _ => self.subject_value(subject, name),
        };
        self.restrict_member(&subject, name);
        let ty = searched_type(self.model, &subject);
        selections::record(self, Qualifier::of(self.model, &subject), name);
        let _ = self
            .lookup()
            .search_members(ty, name.name, &mut |entries| meaning.add(self.checker, entries));
        if meaning.is_empty() && self.model.is_variant(ty) {
            let (subject, arguments) = (self.settle(subject), Vec::new());
            let member =
                LateBound { subject, name, arguments, names: Vec::new(), is_indexed: false };
            return Operand::LateBound(Box::new(member));
        }
        if meaning.is_empty() && matches!(subject, Operand::Type(..)) {
            let _ = meaning.add(
                self.checker,
                self.lookup().type_parameter_of(ty, name.name).into_iter().collect(),
            );
        }
        if meaning.is_empty()
            && let Some(entries) = self
                .lookup()
                .overlooked_members(ty, name.name)
                .or_else(|| overlooked_record_members(self.model, &subject, name))
        {
            let (spelling, owner) = (self.model.text(name.spelling), self.model.quoted(ty));
            self.reporter.overlook(
                self.switches,
                name.span,
                format!("`{spelling}` is not a public member of {owner}"),
            );
            let _ = meaning.add(self.checker, entries);
        }
        if meaning.is_empty() {
            self.unknown_member(ty, name);
        }
        self.member_meaning(meaning, subject, name)
    }

    /// The methods that a call of a function reference, or of its descendant, chooses from.
    pub(super) fn invoke_member(&mut self, reference: Expr, span: Span) -> Operand {
        let spelling = self.model.names.intern("Invoke");
        let name = Ident { name: self.model.names.fold(spelling), spelling, span };
        let mut meaning = Meaning::new(&[]);
        for ancestor in self.model.lineage(reference.ty) {
            let _ = meaning.add(self.checker, ancestor.members.get(name.name));
        }
        self.member_meaning(meaning, reference.into(), name)
    }

    /// `@Class.Method` may name a method that is not visible.
    pub(super) fn addressed_member(&mut self, base: &ast::Expr, name: Ident) -> Operand {
        let subject = self.qualifier(base, name);
        if let Operand::Type(ty, _) = subject
            && self.lookup().find_member(ty, name.name, |_| true).is_none()
            && let Some(owner) =
                self.model.lineage(ty).find(|it| it.members.count_of(name.name) > 0)
            && matches!(owner.members.get(name.name)[0].symbol, Symbol::Routine(_))
        {
            let mut meaning = Meaning::new(&[]);
            let _ = meaning.add(self.checker, owner.members.get(name.name));
            return self.member_meaning(meaning, subject, name);
        }
        self.member(subject, name)
    }

    /// What stands before a dot is called if it is a function, and in Delphi mode dereferenced.
    fn subject_value(&mut self, subject: Operand, name: Ident) -> Operand {
        let is_invoke = self.model.text(name.name) == "invoke"
            && subject.as_expr().is_some_and(|it| self.model.is_interface(it.ty));
        let subject = if is_invoke { subject } else { self.postfix_base(subject) };
        let ty = searched_type(self.model, &subject);
        let is_helped = || self.lookup().find_member(ty, name.name, |_| true).is_some();
        let is_address =
            subject.as_expr().is_some_and(|it| matches!(it.kind, ExprKind::AddressOf(_)));
        match self.model.pointee(ty) {
            Some(target)
                if self.has_feature(ModeSwitches::AUTODEREF)
                    && self.model.structure(target).is_some()
                    && !is_helped() =>
            {
                self.settle(subject).wrap(target, ExprKind::Deref).into()
            }
            // `@X` has the helper of Pointer, whatever `{$T}` says.
            Some(_) if is_address && !is_helped() => {
                super::retyped(self.settle(subject), TypeId::POINTER).into()
            }
            _ if matches!(ty, TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL | TypeId::NIL) => {
                let literal = self.settle(subject);
                self.concrete(literal).into()
            }
            // The bound of an array has a nameless range for its type.
            _ if self.model[ty].path.name.is_none()
                && let Some(range) =
                    self.model.ordinal(ty).filter(|_| self.model.is_integer(ty)) =>
            {
                let is_signed = TypeId::integer(range.size.into(), true);
                let fits = self.model.ordinal(is_signed).is_some_and(|it| it.contains(range.high));
                self.coerce(subject, TypeId::integer(range.size.into(), fits)).into()
            }
            _ => subject,
        }
    }

    /// A value or a view, for `.`, `[]`, `^` or `with` to apply to.
    pub fn postfix_base(&mut self, operand: Operand) -> Operand {
        let is_view = matches!(operand, Operand::View(_) | Operand::Property(_));
        let value = self.settle(operand);
        // Only Borland's modes call an interface that has members of its own.
        let has_members =
            self.model.is_interface(value.ty) && !self.model.is_function_reference(value.ty);
        let is_called = !has_members || self.dialect().has_classic_procedures();
        let value = if is_called { self.call_if_function(value) } else { value };
        if is_view && is_place(self.model, &value) {
            Operand::View(value)
        } else {
            Operand::Value(value)
        }
    }

    pub(super) fn member_meaning(
        &mut self,
        meaning: Meaning,
        subject: Operand,
        name: Ident,
    ) -> Operand {
        let (subject, is_view) = match subject {
            Operand::Type(..) => (Subject::Type(searched_type(self.model, &subject)), false),
            Operand::View(value) => {
                let is_view = self.model.is_record(value.ty);
                (Subject::Value(value), is_view)
            }
            other => (Subject::Value(self.settle(other)), false),
        };
        match self.meaning(meaning, subject, name) {
            Operand::Value(field @ Expr { kind: ExprKind::Field(..), .. }) if is_view => {
                Operand::View(field)
            }
            operand => operand,
        }
    }

    /// A field needs an instance, except where only its type counts, as in SizeOf.
    pub(super) fn field(&mut self, subject: Subject, field: FieldId, span: Span) -> Operand {
        let declared = &self.model[field];
        let instance = match subject.into_expr() {
            Some(instance) if self.model.structure(instance.ty).is_some() => instance,
            _ if self.body.flow.is_unevaluated => {
                let nil = Expr::integer(0, self.model.pointer_to(declared.owner), span);
                nil.wrap(declared.owner, ExprKind::Deref)
            }
            _ => {
                let name = self.model.text(declared.name);
                return self
                    .reporter
                    .invalid(span, format!("the field `{name}` needs an instance"))
                    .into();
            }
        };
        let span = instance.span.to(span);
        Expr::new(ExprKind::Field(Box::new(instance), field), declared.ty, span).into()
    }
}

pub fn enumeration_item(model: &Model, ty: TypeId, name: Ident) -> Option<Expr> {
    let OrdinalKind::Enum(enumeration) = model.ordinal_kind(ty)? else { return None };
    let mut items = model[enumeration].members.get()?.iter();
    let (_, value) = items.find(|(spelling, _)| model.names.fold(*spelling) == name.name)?;
    Some(Expr::integer(*value, ty, name.span))
}

/// Through a record's own name, fpc hides only its methods.
fn overlooked_record_members(
    model: &Model,
    subject: &Operand,
    name: Ident,
) -> Option<model::Entries> {
    let &Operand::Type(ty, ..) = subject else { return None };
    let is_record = model.struct_kind(ty) == Some(model::StructKind::Record);
    let mut entries = model.structure(ty).filter(|_| is_record)?.members.get(name.name);
    entries.retain(|it| !matches!(it.symbol, model::Symbol::Routine(_)));
    (!entries.is_empty()).then_some(entries)
}
