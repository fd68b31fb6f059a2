//! Records, objects, classes, interfaces and helpers: declaring one, member by member.

use std::sync::Arc;

use model::{
    Attributed, Definition, Model, Packing, Path, PropertyId, RoutineId, RoutineKind, Stage,
    StructKind, Structure, Symbol, Type, TypeId, TypeKind, Visibility,
};
use pascal_syntax::ast::{self, MemberKind, Operator, StructureKind};
use pascal_syntax::{RecordPacking, Switch};
use source::{Diagnostic, Span};

use super::attributes::{self, Attributes};
use super::publishing::refuse_published_members;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::editor::record_vantage;
use crate::environment::{Environment, Frame};
use crate::findings::Finding;
use crate::modules::TypeStage;
use crate::reporting::Reporter;
use crate::warnings::{construction, hiding};

/// What has been gathered for a type so far.
pub(super) struct Members<'s> {
    pub ty: TypeId,
    pub definition: Definition,
    pub resolutions: Vec<&'s ast::MethodResolution>,
    /// The interfaces that properties implement.
    pub delegates: Vec<(TypeId, PropertyId)>,
    /// That of the members before any section's keyword.
    default_visibility: Visibility,
}

impl Members<'_> {
    fn new(ty: TypeId, default_visibility: Visibility) -> Self {
        let (definition, resolutions, delegates) = Default::default();
        Members { ty, definition, resolutions, delegates, default_visibility }
    }

    fn visibility(&self, written: ast::Visibility) -> Visibility {
        match written {
            ast::Visibility::Default => self.default_visibility,
            ast::Visibility::StrictPrivate => Visibility::StrictPrivate,
            ast::Visibility::Private => Visibility::Private,
            ast::Visibility::StrictProtected => Visibility::StrictProtected,
            ast::Visibility::Protected => Visibility::Protected,
            ast::Visibility::Public => Visibility::Public,
            ast::Visibility::Published => Visibility::Published,
        }
    }
}

impl Context<'_> {
    pub fn new_structure(&self, kind: StructKind, path: Path) -> TypeId {
        self.model.add_type_with(self.layer, |ty| {
            Type::new(TypeKind::Struct(Arc::new(Structure::new(kind, ty))), path)
        })
    }

    pub fn structure_kind(&mut self, syntax: &ast::Structure) -> StructKind {
        match syntax.kind {
            StructureKind::Record => StructKind::Record,
            StructureKind::Object => StructKind::Object,
            StructureKind::Class => StructKind::Class,
            StructureKind::DispInterface => StructKind::Interface { counted: true },
            StructureKind::Interface => self.interface_kind(syntax),
            StructureKind::ClassHelper
            | StructureKind::RecordHelper
            | StructureKind::TypeHelper => StructKind::Helper,
        }
    }

    /// Its name is known from the start, so that its members can use it.
    pub(super) fn declare_structure(
        &mut self,
        name: ast::Ident,
        syntax: &ast::Structure,
        whole: &ast::TypeExpr,
    ) -> TypeId {
        let kind = self.structure_kind(syntax);
        let ty = self.forward_type(name, kind).unwrap_or_else(|| {
            let ty = self.new_structure(kind, self.env.path(name));
            self.enter(name, Symbol::Type(ty));
            ty
        });
        if self.env.routines().next().is_some() && kind != StructKind::Record {
            self.reporter.error(
                name.span,
                "an object, class, interface or helper cannot be local to a routine",
            );
        }
        self.define_structure(
            ty,
            syntax,
            &ast::TypeExpr { kind: ast::TypeKind::Error, span: name.span, ..*whole },
        );
        ty
    }

    pub(super) fn anonymous_structure(
        &mut self,
        syntax: &ast::Structure,
        whole: &ast::TypeExpr,
        path: Option<Path>,
    ) -> TypeId {
        let kind = self.structure_kind(syntax);
        if path.is_none() && kind != StructKind::Record {
            return self.reporter.no_type(
                whole.span,
                "an object, class, interface or helper needs a type declaration of its own",
            );
        }
        let ty = self.new_structure(kind, path.unwrap_or_else(|| self.anonymous_path()));
        self.define_structure(ty, syntax, whole);
        ty
    }

    /// Errors about the type as a whole point at `whole`, which also gives the switches.
    pub fn define_structure(&mut self, ty: TypeId, syntax: &ast::Structure, whole: &ast::TypeExpr) {
        let Some(structure) = self.model.structure(ty) else { return };
        let (outer_switches, outer_visibility) = (self.switches, self.declaring.visibility);
        self.switches = whole.switches;
        let corrected = attributes::without_false_guid(self, syntax);
        let syntax = corrected.as_ref().unwrap_or(syntax);
        let was_dependent = self.reporter.pass.is_dependent();
        let mut heritage = self.heritage(ty, syntax, whole.span);
        let has_open_ancestor = self.reporter.pass.set_dependent(was_dependent);
        if !heritage.publishes
            && self.is_pedantic()
            && !self.lookup().has_unknown_ancestor(ty)
            && heritage.parent.is_none_or(|it| !self.lookup().has_unknown_ancestor(it))
        {
            refuse_published_members(&mut self.reporter, &syntax.members);
        }
        let is_published = heritage.publishes && structure.kind == StructKind::Class;
        let mut members =
            Members::new(ty, if is_published { Visibility::Published } else { Visibility::Public });
        heritage.publishes |=
            syntax.members.iter().any(|it| it.visibility == ast::Visibility::Published);
        let _ = structure.heritage.set(heritage);
        attributes::settle_exposure(self, ty);
        members.definition.packing = self.packing(syntax);
        members.definition.least_align = self.switches.least_aligns.field.into();
        members.definition.written_align =
            syntax.alignment.as_ref().and_then(|it| self.written_alignment(it));
        members.definition.aligns_short_strings = self.mode() == pascal_syntax::Mode::MacPas;
        if let Some(extended) = self
            .model
            .extended_type(ty)
            .filter(|&it| it != TypeId::ERROR && !self.reporter.pass.is_draft())
        {
            let is_exported = self.declaring.section == Visibility::Public
                && outer_visibility >= Visibility::Public;
            self.add_helper(ty, extended, is_exported);
        }
        let inner =
            self.checker.with_bindings(self.env.with(Frame::Members(ty)), model::Owner::Type(ty));
        let outer_env = std::mem::replace(&mut self.env, inner);
        record_vantage(self, syntax.body);
        let unfinished = std::mem::take(&mut self.declaring.unfinished);
        let enclosing = self.declaring.enclosing_packing;
        if syntax.packing != ast::Packing::Unpacked {
            self.declaring.enclosing_packing = Some(members.definition.packing);
        }
        for member in &syntax.members {
            self.separately(|cx| cx.declare_member(&mut members, member));
        }
        self.declaring.enclosing_packing = enclosing;
        self.reporter.pass.set_dependent(has_open_ancestor);
        self.implement_interfaces(&mut members, syntax);
        self.schedule_class_constructor(&members);
        let _ = structure.definition.set(members.definition);
        if self.is_pedantic() && self.model.is_record(ty) {
            check_record_layout(self.dialect(), &mut self.reporter, ty, syntax, whole.span);
        }
        if self.reporter.wants_warnings() && !self.lookup().has_unknown_ancestor(ty) {
            hiding::check(self, ty, syntax);
            construction::check_object(self.dialect(), &mut self.reporter, ty, syntax, whole.span);
        }
        (self.env, self.switches) = (outer_env, outer_switches);
        (self.declaring.visibility, self.declaring.unfinished) = (outer_visibility, unfinished);
    }

    /// Declares the fields, constants and types among some members, on trial.
    pub fn declare_data_members(&mut self, ty: TypeId, syntax: &[ast::Member]) {
        let mut members = Members::new(ty, Visibility::Public);
        for member in syntax {
            if matches!(
                member.kind,
                MemberKind::Field(_) | MemberKind::Const(_) | MemberKind::Type(_)
            ) {
                self.declare_member(&mut members, member);
            }
        }
    }

    fn written_alignment(&mut self, syntax: &ast::Expr) -> Option<u64> {
        let bytes = u64::try_from(self.constant_integer(syntax)?).ok();
        let bytes = bytes.filter(|bytes| bytes.is_power_of_two() && *bytes <= 64);
        if bytes.is_none() {
            self.reporter.error(syntax.span, "an alignment is a power of two, up to 64");
        }
        bytes
    }

    /// Only a record packs bits.
    fn packing(&self, syntax: &ast::Structure) -> Packing {
        let is_record = syntax.kind == StructureKind::Record;
        match (syntax.packing, self.switches.record_packing) {
            (written, _) if is_record && self.dialect().is_bit_packed(written) => Packing::Bits,
            (ast::Packing::Packed | ast::Packing::BitPacked, _) => Packing::AtMost(1),
            _ if let Some(enclosing) = self.declaring.enclosing_packing => enclosing,
            (_, RecordPacking::Default) => Packing::Natural,
            (_, RecordPacking::Mac68k) => Packing::Mac68k,
            (_, RecordPacking::C) => Packing::C,
            (_, RecordPacking::Bytes(limit)) => Packing::AtMost(limit.into()),
        }
    }

    fn declare_member<'s>(&mut self, members: &mut Members<'s>, member: &'s ast::Member) {
        self.declaring.visibility = members.visibility(member.visibility);
        if let Some((span, complaint)) = misfit_member(self.model, &self.env, members.ty, member) {
            self.reporter.certain_error(span, complaint);
        }
        match &member.kind {
            MemberKind::Field(fields) if fields.kind != ast::VarKind::Plain => {
                Attributes::check(self, &fields.attributes);
                self.declare_variables(fields)
            }
            MemberKind::Field(fields) => {
                self.declare_fields(members.ty, fields, &mut members.definition.fields)
            }
            MemberKind::Variants(part) => {
                self.declare_variants(members.ty, part, &mut members.definition.fields)
            }
            MemberKind::Const(constant) => {
                Attributes::check(self, &constant.attributes);
                self.declare_constant(constant)
            }
            MemberKind::Type(declaration) => self.declare_type(declaration),
            MemberKind::EndOfTypes => self.end_nested_type_section(),
            MemberKind::Method(header) => self.declare_method(members, header),
            MemberKind::Property(syntax) => {
                let attributes = Attributes::check(self, &syntax.attributes);
                let Some(property) = self.declare_property(syntax, Some(members.ty)) else {
                    return;
                };
                attributes.attach(self, Attributed::Property(property));
                members.definition.properties.push(property);
                for interface in &syntax.implements {
                    let delegate = self.delegated_interface(interface, property, members);
                    members.delegates.extend(delegate.map(|interface| (interface, property)));
                }
            }
            MemberKind::Resolution(resolution) => members.resolutions.push(resolution),
        }
    }

    fn declare_method(&mut self, members: &mut Members, header: &Arc<ast::RoutineDecl>) {
        let attributes = Attributes::of_routine(self, header);
        let Some(method) = self.introduce_routine(header) else { return };
        attributes.attach(self, Attributed::Method(method));
        if header.directives.linkage.external.is_some() {
            let is_abstract = self.model.is_interface(members.ty);
            self.reporter.restrict(
                header.name.span,
                is_abstract.then_some("a method of an interface cannot be external"),
            );
            self.implement(method, header);
        }
        if !header.type_parameters.is_empty() {
            return;
        }
        if let Some(message) = &self.model[method].message {
            let mut earlier = members.definition.methods.iter().map(|&it| &self.model[it]);
            if let Some(first) = earlier.find(|it| it.message.as_ref() == Some(message)) {
                let error =
                    Diagnostic::error(header.name.span, "another method handles this message");
                self.reporter.report(error.with_label(first.span, "declared here"));
            }
        }
        members.definition.methods.push(method);
        if let Some(mark) = header.directives.enumerator {
            self.check_move_next(mark, method);
            self.enter_as(
                self.checker.known.marked_move_next,
                header.name,
                Symbol::Routine(method),
            );
        }
        let management = &mut members.definition.management;
        if let ast::RoutineKind::Operator(operator) = header.kind {
            management.follows_delphi |= header.signature.is_delphis_management(operator);
        }
        match header.kind {
            ast::RoutineKind::Operator(Operator::Assign) => management.assign = Some(method),
            ast::RoutineKind::Operator(Operator::Initialize) => {
                management.initialize = Some(method)
            }
            ast::RoutineKind::Operator(Operator::Finalize) => management.finalize = Some(method),
            ast::RoutineKind::Operator(Operator::AddRef) => management.add_ref = Some(method),
            ast::RoutineKind::Operator(Operator::Copy) => management.copy = Some(method),
            _ => {}
        }
    }

    fn schedule_class_constructor(&self, members: &Members) {
        let find = |kind: RoutineKind| -> Option<RoutineId> {
            members
                .definition
                .methods
                .iter()
                .copied()
                .find(|&method| self.model[method].kind == kind)
        };
        let (initialize, finalize) =
            (find(RoutineKind::ClassConstructor), find(RoutineKind::ClassDestructor));
        if initialize.or(finalize).is_some() && !self.reporter.pass.is_draft() {
            let stage = Stage { unit: self.unit(), initialize, finalize };
            self.note(Finding::TypeStage(TypeStage {
                ty: members.ty,
                position: self.env.position(),
                stage,
            }));
        }
    }

    /// An interface is counted if its parent is; without one, `{$interfaces}` decides.
    fn interface_kind(&mut self, syntax: &ast::Structure) -> StructKind {
        let parent =
            syntax.ancestors.first().and_then(|parent| self.attempt(|cx| cx.resolve_type(parent)));
        let inherited = parent
            .filter(|&it| self.model.is_interface(it))
            .and_then(|it| self.model.struct_kind(it));
        inherited.unwrap_or(StructKind::Interface {
            counted: !self.has_switch(Switch::CORBA_INTERFACES),
        })
    }
}

fn check_record_layout(
    dialect: Dialect,
    reporter: &mut Reporter,
    ty: TypeId,
    syntax: &ast::Structure,
    span: Span,
) {
    let model = dialect.model;
    let fields = model.definition(ty).map(|it| it.fields.fields.iter()).into_iter().flatten();
    let size: u128 = fields.map(|&field| u128::from(model.size_of(model[field].ty))).sum();
    if size >> (model.target.pointer_size * 8 - 1) != 0 {
        reporter.error(span, "the record is too large");
    } else if dialect.is_bit_packed(syntax.packing)
        && syntax.kind == StructureKind::Record
        && model.is_managed(ty)
    {
        reporter.error(span, "a bit-packed record cannot hold a reference-counted type");
    }
}

fn misfit_member(
    model: &Model,
    env: &Environment,
    ty: TypeId,
    member: &ast::Member,
) -> Option<(Span, &'static str)> {
    use ast::Visibility::{Protected, Published, StrictProtected};
    let (span, is_field) = match &member.kind {
        MemberKind::Field(fields) => (fields.span, fields.kind == ast::VarKind::Plain),
        MemberKind::Const(constant) => (constant.span, false),
        MemberKind::Type(declaration) => (declaration.name.span, false),
        MemberKind::Method(header) => (header.name.span, false),
        MemberKind::Property(property) => (property.name.span, false),
        _ => return None,
    };
    let is_local = model[ty].path.name.is_none() || env.routines().next().is_some();
    let complaint = match model.struct_kind(ty)? {
        StructKind::Record if is_local && !is_field => {
            "a local or anonymous record can only have fields"
        }
        StructKind::Record
            if matches!(member.visibility, Protected | StrictProtected | Published) =>
        {
            "the members of a record are private or public"
        }
        StructKind::Interface { .. } | StructKind::Helper if is_field => {
            "an interface or a helper cannot have fields"
        }
        _ => return None,
    };
    Some((span, complaint))
}
