//! What a closure may capture. It can outlive the call that made it, so it cannot have what is
//! only lent to that call.

use model::{
    Body, Model, Node, Outer, Stmt, StmtKind, Storage, StringKind, TypeKind, VarId, any_in,
};
use rustc_hash::FxHashSet;
use source::Diagnostic;

use crate::reporting::Reporter;

/// Takes a body that is not nested: only then is it known which routines within it are closures.
pub fn check_captures(model: &Model, reporter: &mut Reporter, root: &Body) {
    if root.nested.is_empty() {
        return;
    }
    let (closures, family) = (FxHashSet::from_iter(root.closures(model)), root.family());
    let is_self = |variable| family.iter().any(|body| body.receiver == Some(variable));
    let (mut reported, mut captured) = (FxHashSet::default(), FxHashSet::default());
    for body in family.iter().filter(|body| closures.contains(&body.routine)) {
        for (outer, span) in body.reach(model) {
            captured.insert(outer);
            let (name, what, hint) = match outer {
                Outer::Variable(variable) => match lent_kind(model, variable) {
                    Some(what) if !is_self(variable) => {
                        (model[variable].path.name, what, "capture a local variable in its place")
                    }
                    _ => continue,
                },
                Outer::Routine(routine) => (
                    model[routine].path.name,
                    "a nested routine",
                    "make that an anonymous routine too, and capture a variable that holds it",
                ),
                Outer::Label(label) => {
                    (Some(model[label].name), "a label", "raise an exception to leave a closure")
                }
            };
            let name = name.map_or("", |name| model.text(name));
            let error = Diagnostic::error(
                span,
                format!("a closure cannot capture `{name}`, which is {what}"),
            );
            if reported.insert(span) {
                reporter.for_certain(|it| it.report(error.with_hint(hint)));
            }
        }
    }
    if !captured.is_empty() {
        family.iter().for_each(|body| refuse_in_assembler(model, reporter, body, &captured));
    }
}

/// Assembler names a variable by its place in the frame, and a captured one has none.
fn refuse_in_assembler(
    model: &Model,
    reporter: &mut Reporter,
    body: &Body,
    captured: &FxHashSet<Outer>,
) {
    any_in(&body.statements, &mut |node| {
        if let Node::Stmt(Stmt { kind: StmtKind::Assembler(block), span, .. }) = node
            && let Some(variable) =
                block.variables().find(|&it| captured.contains(&Outer::Variable(it)))
        {
            let name = model[variable].path.name.map_or("", |name| model.text(name));
            let message = format!("assembler cannot reach `{name}`, which a closure captures");
            let error = Diagnostic::error(*span, message).with_hint("use a copy of it here");
            reporter.for_certain(|it| it.report(error));
        }
        false
    });
}

fn lent_kind(model: &Model, variable: VarId) -> Option<&'static str> {
    let declared = &model[variable];
    Some(match (&declared.storage, model.kind(declared.ty)) {
        (Storage::Result, _) => "the result of the function around it",
        (Storage::Parameter(mode), _) if mode.is_variable() => "a variable parameter",
        (Storage::Parameter(_), TypeKind::OpenArray { .. }) => "an open array",
        (Storage::Parameter(_), TypeKind::String(StringKind::Open)) => "an open string",
        (Storage::Parameter(_), TypeKind::Void) => "an untyped parameter",
        _ => return None,
    })
}
