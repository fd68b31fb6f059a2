//! Attributes and `{$RTTI}`.
//!
//! `[Name(Arguments)]` is checked as `NameAttribute.Create(Arguments)`. Those of types and their
//! members are kept for the type data. Delphi allows others, which nothing can read.

use std::sync::Arc;

use model::{
    Attribute, Attributed, Callee, Constant, Exposure, ExprKind, Model, RoutineId, RoutineKind,
    StructKind, SystemType, TypeId, Visibilities,
};
use pascal_syntax::ast::{self, Declaration, MemberKind};
use source::Diagnostic;

use crate::context::Context;
use crate::operand::Operand;
use crate::warnings::hints;

/// The attributes of one declaration. They are checked before it, whose name may hide a constant.
#[derive(Default)]
pub(super) struct Attributes {
    own: Vec<Attribute>,
    /// By the place of the parameter.
    of_parameters: Vec<(usize, Attribute)>,
}

impl Attributes {
    pub fn check(cx: &mut Context, written: &[ast::Attribute]) -> Attributes {
        let stray = written.iter().find(|it| it.is_of_result);
        stray.inspect(|it| cx.reporter.error(it.span, "only a function has a result"));
        Attributes { own: check_all(cx, written), ..Attributes::default() }
    }

    /// A generic's may name its type parameters, so they wait for [`check_instance`].
    pub fn of_routine(cx: &mut Context, header: &ast::RoutineDecl) -> Attributes {
        match header.type_parameters.is_empty() {
            true => Attributes::of_header(cx, header),
            false => Attributes::default(),
        }
    }

    fn of_header(cx: &mut Context, header: &ast::RoutineDecl) -> Attributes {
        let mut attributes = Attributes::default();
        let (of_result, own): (Vec<_>, _) =
            header.attributes.iter().cloned().partition(|it| it.is_of_result);
        match header.signature.result {
            Some(_) => drop(check_all(cx, &of_result)),
            None => drop(Attributes::check(cx, &of_result)),
        }
        attributes.own = check_all(cx, &own);
        let mut first = 0;
        for group in &header.signature.parameters {
            for attribute in Attributes::check(cx, &group.attributes).own {
                let places = first..first + group.names.len();
                attributes.of_parameters.extend(places.map(|place| (place, attribute.clone())));
            }
            first += group.names.len();
        }
        attributes
    }

    pub fn attach(&self, cx: &Context, target: Attributed) {
        if cx.reporter.pass.is_draft() {
            return;
        }
        self.own.iter().for_each(|attribute| target.add(cx.model, attribute.clone()));
        if let Attributed::Method(method) = target {
            for (place, attribute) in &self.of_parameters {
                Attributed::Parameter(method, *place).add(cx.model, attribute.clone());
            }
        }
    }
}

/// A type's attributes are checked after it, so that they can name it.
pub fn attach_to_type(cx: &mut Context, declaration: &ast::TypeDecl, ty: TypeId) {
    use ast::TypeKind::{File, Named, String};
    let Some(first) = declaration.attributes.first() else { return };
    let attributes = Attributes::check(cx, &declaration.attributes);
    if matches!(declaration.ty.kind, Named(_) | String { length: None } | File(None)) {
        let error = Diagnostic::error(first.span, "another name for a type cannot have attributes");
        cx.reporter.report(error.with_hint("make it a type of its own, with `= type`"));
    } else if !cx.model.is_unknown(ty) && cx.model.layer_of(ty) == cx.layer {
        attributes.attach(cx, Attributed::Type(ty));
    }
}

/// Checks those that no type data hold. A method's implementation only repeats its declaration.
pub(super) fn check_unread(cx: &mut Context, declaration: &Declaration) {
    match declaration {
        Declaration::Const(constant) => Attributes::check(cx, &constant.attributes),
        Declaration::Var(variables) => Attributes::check(cx, &variables.attributes),
        Declaration::Property(property) => Attributes::check(cx, &property.attributes),
        Declaration::Routine(header) if header.owner.is_empty() => {
            Attributes::of_routine(cx, header)
        }
        _ => return,
    };
}

/// No type data list a generic routine's instances.
pub fn check_instance(cx: &mut Context, header: &ast::RoutineDecl) {
    Attributes::of_header(cx, header);
}

/// Those of a procedural type, an anonymous routine or an array property, which nothing can read.
pub fn check_parameters(cx: &mut Context, groups: &[ast::Parameter]) {
    groups.iter().for_each(|group| drop(Attributes::check(cx, &group.attributes)));
}

fn check_all(cx: &mut Context, written: &[ast::Attribute]) -> Vec<Attribute> {
    let check = |it: &ast::Attribute| {
        cx.separately(|cx| cx.under(*it.class.switches, |cx| check_one(cx, it)))
    };
    written.iter().filter_map(check).collect()
}

fn check_one(cx: &mut Context, syntax: &ast::Attribute) -> Option<Attribute> {
    let class = class_of(cx, &syntax.class)?;
    let outer = std::mem::take(&mut cx.body);
    let arguments: Vec<_> = syntax.arguments.iter().map(|it| cx.argument(it)).collect();
    let (name, spelling) = (cx.model.names.intern("create"), cx.model.names.intern("Create"));
    let create = ast::Ident { name, spelling, span: syntax.span };
    let constructors = cx.member(Operand::Type(class, syntax.span), create);
    let call = cx.call(constructors, arguments.clone(), syntax.span);
    let temporaries = std::mem::replace(&mut cx.body, outer).locals;
    if call.is_error() {
        return None;
    }
    let constructor = constructor_of(cx, &call)?;
    let ExprKind::Call(made) = &call.kind else { return None };
    let mut passed = made.arguments.clone();
    for (written, value) in std::iter::zip(&arguments, &mut passed) {
        if !is_constant(cx.model, written) && !value.is_static(cx.model) {
            cx.reporter.error(written.span(), "an attribute's argument must be a constant");
            return None;
        }
        if let Some(text @ Constant::Bytes(_)) = written.as_expr().and_then(|it| it.as_constant())
            && cx.model.string(value.ty).is_some_and(|kind| kind.is_short())
        {
            *value = model::Expr::constant(text.clone(), TypeId::SHORT_STRING, value.span);
        }
    }
    Some(Attribute { constructor, call, arguments: passed, temporaries })
}

fn is_constant(model: &Model, operand: &Operand) -> bool {
    match operand {
        Operand::Type(..) => true,
        Operand::Brackets(elements, _) => elements.iter().all(|it| {
            is_constant(model, &it.first) && it.last.iter().all(|last| last.is_static(model))
        }),
        _ => operand.as_expr().is_some_and(|it| it.is_static(model)),
    }
}

/// Delphi lets an attribute do with TObject's constructor, and fpc does not.
fn constructor_of(cx: &mut Context, call: &model::Expr) -> Option<RoutineId> {
    let called = match &call.kind {
        ExprKind::Call(call) => match call.callee {
            Callee::Direct(routine) | Callee::Virtual(routine) => Some(routine),
            Callee::Pointer(_) => None,
        },
        _ => None,
    };
    let complaint = match called.filter(|&it| cx.model[it].kind == RoutineKind::Constructor) {
        None => "an attribute's `Create` must be a constructor",
        Some(it)
            if cx.model[it].owner_type() == cx.model.root_class() && !cx.mode().is_delphi() =>
        {
            "in this mode, an attribute's class must declare its constructor `Create`"
        }
        constructor => return constructor,
    };
    cx.reporter.error(call.span, complaint);
    None
}

fn is_attribute_class(model: &Model, ty: TypeId) -> bool {
    model.known_type(SystemType::TCustomAttribute).is_some_and(|it| model.descends_from(ty, it))
}

fn as_type(name: &ast::Expr) -> ast::TypeExpr {
    let kind = ast::TypeKind::Named(Box::new(name.clone()));
    ast::TypeExpr { kind, span: name.span, switches: *name.switches }
}

fn with_suffix(model: &Model, name: &ast::Expr) -> Option<ast::Expr> {
    let mut longer = name.clone();
    let mut last = &mut longer;
    while let ast::ExprKind::Specialize { .. } = last.kind {
        let ast::ExprKind::Specialize { base, .. } = &mut last.kind else { return None };
        last = base;
    }
    let (ast::ExprKind::Name(name) | ast::ExprKind::Member { name, .. }) = &mut last.kind else {
        return None;
    };
    name.spelling = model.names.intern(&format!("{}Attribute", model.text(name.spelling)));
    name.name = model.names.fold(name.spelling);
    Some(longer)
}

/// The name with `Attribute` after it is preferred. It reports nothing.
pub fn find_class(cx: &mut Context, name: &ast::Expr) -> Option<(TypeId, ast::TypeExpr)> {
    let mut names = with_suffix(cx.model, name).into_iter().chain([name.clone()]);
    names.find_map(|name| {
        let syntax = as_type(&name);
        let ty = cx.attempt(|cx| cx.resolve_type(&syntax))?;
        is_attribute_class(cx.model, ty).then_some((ty, syntax))
    })
}

fn class_of(cx: &mut Context, name: &ast::Expr) -> Option<TypeId> {
    let syntax = find_class(cx, name).map_or_else(|| as_type(name), |found| found.1);
    let ty = cx.resolve_type(&syntax);
    hints::heed_type(cx, &syntax);
    if let (
        ast::ExprKind::Name(written) | ast::ExprKind::Member { name: written, .. },
        ast::TypeKind::Named(whole),
    ) = (&name.kind, &syntax.kind)
        && cx.model[ty].path.name.is_some_and(|it| cx.model.names.fold(it) != written.name)
        && let Some(declaration) = cx.outer_type_declaration(whole)
    {
        cx.recorder.name(*written, declaration);
    }
    let fits = is_attribute_class(cx.model, ty);
    let wanted = "a descendant of `TCustomAttribute`";
    (cx.reporter.require_kind(ty, fits, wanted, name.span) && fits).then_some(ty)
}

/// In `interface [Name] procedure`, the name may be an attribute's and not a GUID's. Gives the
/// interface with that attribute on its first member.
pub(super) fn without_false_guid(
    cx: &mut Context,
    syntax: &ast::Structure,
) -> Option<ast::Structure> {
    let is_name = |it: &&ast::Expr| {
        matches!(it.kind, ast::ExprKind::Name(_) | ast::ExprKind::Member { .. })
            && cx.has_feature(pascal_syntax::ModeSwitches::PREFIXEDATTRIBUTES)
    };
    let class = syntax.guid.as_ref().filter(is_name)?.clone();
    if cx.attempt(|cx| cx.constant_text(&class)).flatten().is_some() {
        return None;
    }
    find_class(cx, &class)?;
    let mut syntax = ast::Structure { guid: None, ..syntax.clone() };
    let attributes = match &mut syntax.members.first_mut()?.kind {
        MemberKind::Method(header) => &mut Arc::make_mut(header).attributes,
        MemberKind::Property(property) => &mut property.attributes,
        _ => return None,
    };
    let span = class.span;
    attributes
        .insert(0, ast::Attribute { class, arguments: Vec::new(), is_of_result: false, span });
    Some(syntax)
}

/// Without `{$RTTI}` a class follows its parent. `INHERIT` adds to what the parent has.
pub(super) fn settle_exposure(cx: &Context, ty: TypeId) {
    let model = cx.model;
    let is_class = model.struct_kind(ty) == Some(StructKind::Class);
    let inherited = model.parent(ty).filter(|_| is_class).and_then(|it| model.exposure(it));
    let own = cx.switches.rtti.map(|rtti| {
        let base = inherited.filter(|_| rtti.inherits).unwrap_or_default();
        Exposure {
            fields: Visibilities(base.fields.0 | rtti.fields),
            methods: Visibilities(base.methods.0 | rtti.methods),
            properties: Visibilities(base.properties.0 | rtti.properties),
        }
    });
    if let Some(exposure) = own.or(inherited) {
        model.set_exposure(ty, exposure);
    }
}
