//! The types that are declared with `reference to`.

use std::sync::OnceLock;

use model::{
    Definition, Dispatch, Entry, Heritage, Owner, Path, Receiver, Routine, RoutineFlags, RoutineId,
    RoutineKind, Signature, StructKind, Symbol, SystemType, TypeId, Visibility,
};
use pascal_syntax::{Switch, ast};
use source::Span;

use crate::context::Context;

/// It is made before its signature is read, which may name it.
pub fn new_reference(cx: &Context, path: Path) -> TypeId {
    let ty = cx.new_structure(StructKind::Interface { counted: true }, path);
    let heritage = Heritage {
        parent: cx.model.known_type(SystemType::IUnknown),
        publishes: cx.has_switch(Switch::TYPE_INFO),
        is_function_reference: true,
        ..Heritage::default()
    };
    cx.model.structure(ty).map(|structure| structure.heritage.set(heritage));
    ty
}

pub fn define_reference(cx: &mut Context, ty: TypeId, syntax: &ast::ProceduralType, span: Span) {
    let mut signature = cx.signature(&syntax.signature, true);
    cx.apply_convention(&mut signature, &syntax.directives, span);
    if signature.varargs {
        cx.reporter.error(span, "a function reference cannot take C's variable arguments");
    }
    add_invoke(cx, ty, signature);
}

/// An unnamed type that can hold the routine.
pub fn reference_like(cx: &Context, routine: RoutineId) -> TypeId {
    let ty = new_reference(cx, cx.anonymous_path());
    add_invoke(cx, ty, cx.model[routine].signature.clone());
    ty
}

fn add_invoke(cx: &Context, ty: TypeId, signature: Signature) {
    let (model, name) = (cx.model, cx.model.names.intern("Invoke"));
    let invoke = Routine {
        path: Path::new(cx.unit(), Owner::Type(ty), Some(name), 0),
        span: Span::NONE,
        kind: RoutineKind::Plain,
        receiver: Receiver::Value(ty),
        signature,
        dispatch: Dispatch::Virtual,
        declared_flags: RoutineFlags::empty(),
        visibility: Visibility::Public,
        message: None,
        implementation: OnceLock::new(),
    };
    let (invoke, Some(structure)) = (model.add_routine(cx.layer, invoke), model.structure(ty))
    else {
        return;
    };
    structure
        .members
        .insert(model.names.fold(name), Entry::predeclared(name, Symbol::Routine(invoke)));
    let _ = structure.definition.set(Definition { methods: vec![invoke], ..Definition::default() });
}
