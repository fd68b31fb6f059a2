//! New, Dispose, Initialize and Finalize.

use model::{
    Call, Callee, Expr, ExprKind, FieldId, FieldList, Helper, Lifecycle, Model, RoutineKind, Stmt,
    StmtKind, StructKind, TypeId, TypeKind,
};
use pascal_syntax::{Mode, ModeSwitches, Switch, ast};
use source::Span;

use super::addresses::{first_element, is_not_nil};
use super::bounds::count;
use super::{Use, unfit};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::expressions::{effects, is_place, size_constant};
use crate::operand::{Operand, Subject};
use crate::reporting::Reporter;
use crate::warnings::construction;

/// `New(P)`, `New(P, Init(..))`, and both as functions of a pointer type.
pub fn new(cx: &mut Context, call: Use) -> Expr {
    match cx.operand(&call.arguments[0]) {
        Operand::Type(ty, _) => allocate(cx, call, ty),
        operand => {
            let target = cx.place_from(operand);
            if call.arguments.len() > 1 {
                cx.note_as_used(&target);
            }
            let value = match is_mac_instance(cx.model, cx.mode(), target.ty) {
                true => call_root_method(cx, Subject::Type(target.ty), "Create", call.span),
                false => allocate(cx, call, target.ty),
            };
            effects(vec![Stmt::assign(target, value)], call.span)
        }
    }
}

/// MacPas makes and frees its objects, which are instances of classes, with New and Dispose.
fn is_mac_instance(model: &Model, mode: Mode, ty: TypeId) -> bool {
    mode == Mode::MacPas && model.is_class(ty)
}

fn call_root_method(cx: &mut Context, subject: Subject, name: &str, span: Span) -> Expr {
    match cx.model.root_class().and_then(|root| cx.model.method_named(root, name)) {
        Some(method) => cx.call_on(subject, method, Vec::new(), span),
        None => cx.reporter.invalid(span, format!("System's TObject has no method `{name}`")),
    }
}

fn allocate(cx: &mut Context, call: Use, ty: TypeId) -> Expr {
    let (model, span) = (cx.model, call.span);
    let Some(pointee) = allocated_type(cx.dialect(), &mut cx.reporter, call, ty) else {
        return Expr::error(span);
    };
    let constructor = lifecycle_syntax(cx.dialect(), &mut cx.reporter, call, pointee);
    // A constructor starts from zeros, and an ISO file that is all zeros is one without a name.
    let is_zeroed = constructor.is_some() || cx.mode().is_iso_like();
    let helper = if is_zeroed { Helper::HeapAllocateZeroed } else { Helper::HeapAllocate };
    let block =
        cx.call_system(helper, vec![size_constant(model, model.size_of(pointee), span)], span);
    let block = cx.cast(block, ty);
    let tags = if constructor.is_none() { variant_tags(cx, call, pointee) } else { Vec::new() };
    if constructor.is_none() && tags.is_empty() && !model.is_managed(pointee) {
        return block;
    }
    let mut statements = Vec::new();
    let pointer = cx.stable_value(block, &mut statements);
    let object = pointer.clone().wrap(pointee, ExprKind::Deref);
    if model.is_managed(pointee) {
        statements.push(Stmt::new(StmtKind::Initialize(object.clone()), span));
    }
    for (field, value) in tags {
        let tag = object.clone().wrap(model[field].ty, |record| ExprKind::Field(record, field));
        statements.push(cx.assign(tag.into(), value.into()));
    }
    if let Some(constructor) = constructor {
        let condition =
            is_not_nil(lifecycle_call(cx, object.clone(), constructor, RoutineKind::Constructor));
        let mut otherwise = release(cx, pointer.clone(), pointee, span);
        otherwise.push(Stmt::assign(pointer.clone(), Expr::integer(0, ty, span)));
        let construction = StmtKind::If { condition, then: Vec::new(), otherwise };
        statements.push(guarded(cx, Stmt::new(construction, span), &pointer, &object));
    }
    pointer.wrap(ty, |pointer| ExprKind::Sequence(statements, pointer))
}

/// If the constructor raises, the object is freed.
fn guarded(cx: &mut Context, construction: Stmt, pointer: &Expr, object: &Expr) -> Stmt {
    let span = construction.span;
    if !cx.has_feature(ModeSwitches::EXCEPTIONS) || !cx.has_switch(Switch::IMPLICIT_EXCEPTIONS) {
        return construction;
    }
    let mut undo = release(cx, pointer.clone(), object.ty, span);
    undo.push(Stmt::new(StmtKind::Reraise, span));
    let (body, otherwise) = (vec![construction], Some(undo));
    Stmt::new(StmtKind::TryExcept { body, handlers: Vec::new(), otherwise }, span)
}

/// Standard Pascal's `New(P, A, B)` picks a variant at each level. These are the tag fields on
/// the way, with their values.
fn variant_tags(cx: &mut Context, call: Use, record: TypeId) -> Vec<(FieldId, Expr)> {
    let definition =
        cx.model.definition(record).filter(|_| takes_tags(cx.model, cx.mode(), record));
    let Some(mut list) = definition.map(|it| &it.fields) else { return Vec::new() };
    let mut tags = Vec::new();
    for syntax in &call.arguments[1..] {
        let Some((value, ty)) = cx.constant_ordinal(syntax) else { break };
        let is_chosen = |it: &&FieldList| it.labels.iter().any(|range| range.contains(&value));
        let Some(chosen) = list.variants.iter().find(is_chosen) else {
            cx.reporter.error(syntax.span, "the record has no variant with this label");
            break;
        };
        tags.extend(list.tag.map(|field| (field, Expr::integer(value, ty, syntax.span))));
        list = chosen;
    }
    tags
}

fn takes_tags(model: &Model, mode: Mode, pointee: TypeId) -> bool {
    (mode.is_iso_like() || mode == Mode::MacPas)
        && model.struct_kind(pointee) == Some(StructKind::Record)
}

pub fn dispose(cx: &mut Context, call: Use) -> Expr {
    let (span, mut statements) = (call.span, Vec::new());
    let pointer = cx.evaluated(&call.arguments[0]);
    if is_mac_instance(cx.model, cx.mode(), pointer.ty) {
        return call_root_method(cx, Subject::Value(pointer), "Free", span);
    }
    let Some(pointee) = allocated_type(cx.dialect(), &mut cx.reporter, call, pointer.ty) else {
        return Expr::error(span);
    };
    variant_tags(cx, call, pointee);
    let pointer = cx.stable_value(pointer, &mut statements);
    if let Some(destructor) = lifecycle_syntax(cx.dialect(), &mut cx.reporter, call, pointee) {
        let object = pointer.clone().wrap(pointee, ExprKind::Deref);
        statements.push(Stmt::evaluate(lifecycle_call(
            cx,
            object,
            destructor,
            RoutineKind::Destructor,
        )));
        statements.push(cx.run(Helper::HeapFree, vec![pointer], span));
    } else {
        statements.extend(release(cx, pointer, pointee, span));
    }
    effects(statements, span)
}

/// Only Borland's modes take an untyped pointer.
fn allocated_type(
    dialect: Dialect,
    reporter: &mut Reporter,
    call: Use,
    pointer: TypeId,
) -> Option<TypeId> {
    let is_lenient = dialect.mode.is_delphi() || dialect.mode == Mode::Tp;
    let pointee = dialect.model.pointee(pointer).filter(|&ty| ty != TypeId::VOID || is_lenient);
    if pointee.is_none() {
        unfit(dialect.model, reporter, call, "a typed pointer", pointer, call.arguments[0].span);
    }
    pointee
}

fn release(cx: &mut Context, pointer: Expr, pointee: TypeId, span: Span) -> Vec<Stmt> {
    let mut statements = Vec::new();
    if cx.model.is_managed(pointee) {
        let then = vec![Stmt::new(
            StmtKind::Finalize(pointer.clone().wrap(pointee, ExprKind::Deref)),
            span,
        )];
        let condition = is_not_nil(pointer.clone());
        statements.push(Stmt::new(StmtKind::If { condition, then, otherwise: Vec::new() }, span));
    }
    statements.push(cx.run(Helper::HeapFree, vec![pointer], span));
    statements
}

/// The call of a constructor or destructor that follows the pointer. Standard Pascal has the
/// tags of a variant record there instead; the whole record is allocated whatever they are.
fn lifecycle_syntax<'a>(
    dialect: Dialect,
    reporter: &mut Reporter,
    call: Use<'a>,
    pointee: TypeId,
) -> Option<&'a ast::Expr> {
    match (&call.arguments[1..], dialect.model.struct_kind(pointee)) {
        ([], _) => construction::check_bare_allocation(dialect, reporter, pointee, call.span),
        ([method], Some(StructKind::Object)) => return Some(method),
        _ if takes_tags(dialect.model, dialect.mode, pointee) => {}
        ([.., last], _) => {
            reporter.error(
                last.span,
                "only a pointer to an object takes a constructor or a destructor",
            );
        }
    }
    None
}

fn lifecycle_call(cx: &mut Context, object: Expr, syntax: &ast::Expr, kind: RoutineKind) -> Expr {
    let (callee, arguments) = match &syntax.kind {
        ast::ExprKind::Call { callee, arguments } => (&**callee, arguments.as_slice()),
        _ => (syntax, &[][..]),
    };
    let wanted = if kind == RoutineKind::Constructor { "a constructor" } else { "a destructor" };
    let (ast::ExprKind::Name(name) | ast::ExprKind::Member { name, .. }) = callee.kind else {
        return cx.reporter.invalid(callee.span, format!("expected {wanted}"));
    };
    let method = cx.member(object.into(), name);
    let arguments = arguments.iter().map(|argument| cx.argument(argument)).collect();
    let mut result = cx.call(method, arguments, syntax.span);
    if result.is_error() {
        return result;
    }
    let is_of_kind = |call: &&mut Call| match call.callee {
        Callee::Direct(routine) | Callee::Virtual(routine) => cx.model[routine].kind == kind,
        Callee::Pointer(_) => false,
    };
    match call_in(&mut result).filter(is_of_kind) {
        Some(call) if kind == RoutineKind::Destructor => call.lifecycle = Lifecycle::Destroy,
        Some(_) => {}
        None => return cx.reporter.invalid(callee.span, format!("expected {wanted}")),
    }
    result
}

fn call_in(expr: &mut Expr) -> Option<&mut Call> {
    match &mut expr.kind {
        ExprKind::Call(call) => Some(call),
        ExprKind::Convert(_, inner) | ExprKind::Sequence(_, inner) => call_in(inner),
        _ => None,
    }
}

pub fn initialize(cx: &mut Context, call: Use) -> Expr {
    manage(cx, call, StmtKind::Initialize, Helper::InitializeArray)
}

pub fn finalize(cx: &mut Context, call: Use) -> Expr {
    manage(cx, call, StmtKind::Finalize, Helper::FinalizeArray)
}

/// A second argument, or an open array, makes it work on a run of values.
fn manage(cx: &mut Context, call: Use, one: fn(Expr) -> StmtKind, many: Helper) -> Expr {
    let (model, span) = (cx.model, call.span);
    let target = cx.value(&call.arguments[0]);
    let (element, length) = match (call.arguments.get(1), model.kind(target.ty)) {
        (Some(length), _) => (target.ty, Some(cx.size_argument(length))),
        (None, TypeKind::OpenArray { element, .. }) => {
            (*element, Some(count(model, target.clone())))
        }
        (None, _) => (target.ty, None),
    };
    if !is_place(model, &target) {
        return cx.reporter.expected("a variable", &target);
    }
    let statement = match length {
        _ if !model.is_managed(element) => return effects(Vec::new(), span),
        None => Stmt::new(one(target), span),
        Some(length) => {
            let info = Expr::new(ExprKind::TypeInfo(element), TypeId::POINTER, span);
            let first = match element == target.ty {
                true => target.wrap(TypeId::POINTER, ExprKind::AddressOf),
                false => first_element(model, target),
            };
            cx.run(many, vec![first, info, length], span)
        }
    };
    effects(vec![statement], span)
}
