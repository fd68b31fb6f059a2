//! Instances that come into being unfinished: with abstract methods, or with no VMT.

use model::{RoutineFlags, RoutineId, RoutineKind, StructKind, Symbol, TypeId};
use pascal_syntax::{Warning, ast};
use source::Span;

use super::milder;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::environment::Frame;
use crate::lookup::Lookup;
use crate::operand::Operand;
use crate::reporting::Reporter;

/// `class` is named where it is constructed.
pub fn check_class(cx: &mut Context, class: TypeId, span: Span) {
    if !cx.reporter.wants_warnings() || may_be_implied(cx.lookup(), class) {
        return;
    }
    let (model, name) = (cx.model, cx.model.quoted(class));
    if let Some(&method) =
        model.slots(class).iter().find(|&&it| is_still_abstract(cx.dialect(), class, it))
    {
        let method = model.routine_name(method);
        let message = format!("{name} is constructed, but its method `{method}` is abstract");
        cx.reporter.warn(cx.switches, Warning::AbstractMethod, span, message);
    }
    if model.heritage(class).is_some_and(|heritage| heritage.is_abstract) {
        cx.reporter.warn(
            cx.switches,
            Warning::AbstractClass,
            span,
            format!("the abstract class {name} is constructed"),
        );
    }
}

/// Whether a bare `Create` would mean the class here. fpc does not look at those.
fn may_be_implied(lookup: Lookup, class: TypeId) -> bool {
    let has_no_self = lookup.current_method().is_some_and(|method| method.receiver.is_none());
    lookup.env.frames().any(|frame| match frame {
        Frame::With(Operand::Type(ty, _)) => *ty == class,
        Frame::Members(ty) => *ty == class && has_no_self,
        _ => false,
    })
}

/// A method of the same name and parameters stands in for it, even if it does not override.
fn is_still_abstract(dialect: Dialect, class: TypeId, id: RoutineId) -> bool {
    let (model, method) = (dialect.model, &dialect.model[id]);
    let Some(name) = method.path.name.filter(|_| method.flags().contains(RoutineFlags::ABSTRACT))
    else {
        return false;
    };
    let later = model.lineage(class).take_while(|it| Some(it.ty) != method.owner_type());
    !later.flat_map(|it| it.members.get(model.names.fold(name))).any(|entry| {
        matches!(entry.symbol, Symbol::Routine(it) if dialect.has_equal_types(&model[it].signature, &method.signature))
    })
}

/// Only a constructor gives an old-style object its VMT.
pub fn check_object(
    dialect: Dialect,
    reporter: &mut Reporter,
    ty: TypeId,
    syntax: &ast::Structure,
    span: Span,
) {
    let model = dialect.model;
    let methods =
        || model.lineage(ty).flat_map(|it| it.definition.get()).flat_map(|it| &it.methods);
    if model.struct_kind(ty) == Some(StructKind::Object)
        && methods().any(|&it| model[it].is_virtual())
        && methods().all(|&it| model[it].kind != RoutineKind::Constructor)
    {
        let message = format!("{} has virtual methods, but no constructor", model.quoted(ty));
        let switches = milder(Warning::NoConstructor, dialect.switches, syntax.end_switches);
        reporter.warn(switches, Warning::NoConstructor, span, message);
    }
}

/// A `New` or `Dispose` that names no constructor or destructor.
pub fn check_bare_allocation(
    dialect: Dialect,
    reporter: &mut Reporter,
    pointee: TypeId,
    span: Span,
) {
    if dialect.model.struct_kind(pointee) == Some(StructKind::Object)
        && dialect.model.object_has_vmt(pointee)
    {
        let object = dialect.model.quoted(pointee);
        let message = format!("{object} has a VMT, but no constructor or destructor is named here");
        reporter.warn(dialect.switches, Warning::BareAllocation, span, message);
    }
}
