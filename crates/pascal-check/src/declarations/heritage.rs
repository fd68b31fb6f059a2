//! What the header of a structured type says: its parent, interfaces, GUID or extended type.

use model::{Heritage, Model, StructKind, SystemType, TypeId, TypeKind};
use pascal_syntax::Switch;
use pascal_syntax::ast::{self, StructureKind};
use source::Span;

use crate::context::Context;
use crate::expressions::parse_guid;
use crate::findings::Finding;
use crate::reporting::Reporter;

impl Context<'_> {
    pub(super) fn heritage(&mut self, ty: TypeId, syntax: &ast::Structure, span: Span) -> Heritage {
        let model = self.model;
        let mut heritage = Heritage {
            is_sealed: syntax.is_sealed,
            is_abstract: syntax.is_abstract,
            ..Heritage::default()
        };
        if syntax.is_sealed && syntax.is_abstract {
            self.reporter.error(span, "a type cannot be both abstract and sealed");
        }
        for (index, ancestor) in syntax.ancestors.iter().enumerate() {
            let named = self.resolve_type(ancestor);
            let named = model.structure(named).map_or(named, |structure| structure.ty);
            self.require_constraint(named, false, ancestor.span);
            if model.is_class(ty) && (index > 0 || model.is_interface(named)) {
                self.list_interface(&mut heritage.interfaces, named, ancestor.span);
            } else if index > 0 {
                self.reporter.error(ancestor.span, "only a class can name more than one ancestor");
            } else if can_descend(model, &mut self.reporter, ty, named, ancestor.span) {
                heritage.parent = Some(named);
            } else {
                self.note(Finding::Orphan(ty));
            }
        }
        heritage.parent = heritage.parent.or_else(|| default_parent(model, ty, syntax.kind));
        let inherits_information =
            heritage.parent.and_then(|it| model.heritage(it)).is_some_and(|it| it.publishes);
        let is_corba = model.struct_kind(ty) == Some(StructKind::Interface { counted: false });
        let can_publish = !is_corba || model.library.is_main();
        heritage.publishes =
            inherits_information || self.has_switch(Switch::TYPE_INFO) && can_publish;
        if syntax.kind == StructureKind::DispInterface {
            heritage.is_dispatched = true;
            self.number_dispatch_members(syntax);
            if self.is_pedantic() {
                self.check_dispatch_interface(syntax, span);
            }
        }
        if let Some(guid) = &syntax.guid {
            self.identify_interface(&mut heritage, ty, guid);
        }
        if model.struct_kind(ty) == Some(StructKind::Helper) {
            let helped = syntax.helped.as_ref();
            let extended =
                helped.map(|helped| self.helped_type(helped, syntax.kind, heritage.parent));
            heritage.extended = Some(extended.unwrap_or(TypeId::ERROR));
        }
        heritage
    }

    fn list_interface(&mut self, listed: &mut Vec<TypeId>, interface: TypeId, span: Span) {
        if !self.reporter.require_kind(
            interface,
            self.model.is_interface(interface),
            "an interface",
            span,
        ) {
            return;
        }
        if self.model.definition(interface).is_none() {
            self.reporter.error(
                span,
                format!("{} is not completely defined yet", self.model.quoted(interface)),
            );
        } else if !listed.contains(&interface) {
            listed.push(interface);
        } else if !self.declaring.is_instance {
            self.reporter.error(span, format!("{} is listed twice", self.model.quoted(interface)));
        }
    }

    /// A COM interface has a GUID; a CORBA one may have any text.
    fn identify_interface(&mut self, heritage: &mut Heritage, ty: TypeId, syntax: &ast::Expr) {
        let Some(text) = self.constant_text(syntax) else { return };
        heritage.guid = parse_guid(&text);
        let text = String::from_utf8_lossy(&text).into_owned();
        let is_counted =
            self.model.struct_kind(ty) == Some(StructKind::Interface { counted: true });
        if is_counted && heritage.guid.is_none() && !text.is_empty() {
            self.reporter
                .error(syntax.span, "a GUID has the form '{00000000-0000-0000-0000-000000000000}'");
        }
        heritage.id_text = Some(if is_counted { text.to_ascii_uppercase() } else { text });
    }

    fn helped_type(
        &mut self,
        syntax: &ast::TypeExpr,
        kind: StructureKind,
        parent: Option<TypeId>,
    ) -> TypeId {
        let (model, ty) = (self.model, self.resolve_type(syntax));
        let is_record = model.struct_kind(ty) == Some(StructKind::Record);
        let is_extensible =
            !matches!(
                model.kind(ty),
                TypeKind::Procedure(_) | TypeKind::File(_) | TypeKind::Error | TypeKind::Parameter
            ) && !matches!(model.struct_kind(ty), Some(StructKind::Helper | StructKind::Object));
        // Delphi spells a type helper `record helper`.
        let takes_simple = self.mode().is_delphi();
        let (fits, wanted) = match kind {
            StructureKind::ClassHelper => (model.is_class(ty), "a class"),
            StructureKind::RecordHelper => (
                is_record || (takes_simple && is_extensible && model.structure(ty).is_none()),
                "a record",
            ),
            _ => (is_extensible, "a type that a helper can extend"),
        };
        if !self.reporter.require_kind(ty, fits, wanted, syntax.span) {
            return TypeId::ERROR;
        }
        if let Some(inherited) = parent.and_then(|parent| model.extended_type(parent))
            && !std::iter::successors(Some(ty), |&it| model[it].copy_of).any(|it| it == inherited)
            && !model.descends_from(ty, inherited)
        {
            self.reporter.require_kind(
                ty,
                false,
                &format!("{}, which the parent extends", model.quoted(inherited)),
                syntax.span,
            );
        }
        if parent.is_some() && kind == StructureKind::RecordHelper && self.mode().is_delphi() {
            self.reporter.error(syntax.span, "in Delphi mode a record helper has no parent");
        }
        ty
    }
}

fn default_parent(model: &Model, ty: TypeId, kind: StructureKind) -> Option<TypeId> {
    let root = match (kind, model.struct_kind(ty)?) {
        (StructureKind::DispInterface, _) => model.known_type(SystemType::IDispatch),
        (_, StructKind::Interface { counted: true }) => model.known_type(SystemType::IUnknown),
        (_, StructKind::Class) => model.root_class(),
        _ => None,
    };
    root.filter(|&root| root != ty)
}

fn can_descend(
    model: &Model,
    reporter: &mut Reporter,
    ty: TypeId,
    parent: TypeId,
    span: Span,
) -> bool {
    let (fits, wanted) = match model.struct_kind(ty) {
        Some(StructKind::Class) => (model.is_class(parent), "a class"),
        Some(StructKind::Interface { .. }) => (model.is_interface(parent), "an interface"),
        Some(StructKind::Helper) => {
            (model.struct_kind(parent) == Some(StructKind::Helper), "a helper")
        }
        _ => (model.struct_kind(parent) == Some(StructKind::Object), "an object"),
    };
    if !reporter.require_kind(parent, fits, wanted, span) {
        return false;
    }
    let complaint = match model.heritage(parent) {
        None => "is not completely defined yet",
        Some(heritage) if heritage.is_sealed => "is sealed, so it can have no descendants",
        Some(_) => return true,
    };
    let message = format!("{} {complaint}", model.quoted(parent));
    match parent == ty {
        true => reporter.certain_error(span, message),
        false => reporter.error(span, message),
    }
    false
}
