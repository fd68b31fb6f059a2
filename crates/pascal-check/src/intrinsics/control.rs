//! Exit, Break, Continue, Fail and Assert, which look like calls but steer the routine.

use model::{Constant, Expr, Helper, Label, Stmt, StmtKind, TypeId};
use pascal_syntax::{Mode, Switch, ast};

use super::Use;
use crate::context::Context;
use crate::expressions::{effects, variable_node};

fn jump(cx: &mut Context, call: Use, kind: StmtKind) -> Expr {
    effects(vec![cx.jump(kind, call.span)], call.span)
}

pub fn leave_loop(cx: &mut Context, call: Use) -> Expr {
    jump(cx, call, StmtKind::Break)
}

pub fn continue_loop(cx: &mut Context, call: Use) -> Expr {
    jump(cx, call, StmtKind::Continue)
}

pub fn fail(cx: &mut Context, call: Use) -> Expr {
    jump(cx, call, StmtKind::Fail)
}

pub fn mac_leave(cx: &mut Context, call: Use) -> Expr {
    mac_jump(cx, call, StmtKind::Break)
}

pub fn mac_cycle(cx: &mut Context, call: Use) -> Expr {
    mac_jump(cx, call, StmtKind::Continue)
}

fn mac_jump(cx: &mut Context, call: Use, kind: StmtKind) -> Expr {
    match cx.mode() {
        Mode::MacPas => jump(cx, call, kind),
        _ => cx.reporter.invalid(call.span, format!("`{}` exists only in MacPas mode", call.name)),
    }
}

pub fn exit(cx: &mut Context, call: Use) -> Expr {
    let Some(argument) = call.arguments.first() else { return jump(cx, call, StmtKind::Exit) };
    // `return X` is written without parentheses, so its argument ends it.
    if cx.mode() == Mode::MacPas && argument.span.end != call.span.end {
        return exit_named(cx, call, argument);
    }
    let Some(result) = cx.env.current_routine().and_then(|routine| routine.result) else {
        return cx.reporter.invalid(argument.span, "only a function can exit with a value");
    };
    cx.note_mention(result, call.span);
    let result = variable_node(cx.model, result, call.span);
    let value = cx.value_as(argument, result.ty);
    effects(vec![Stmt::assign(result, value), cx.jump(StmtKind::Exit, call.span)], call.span)
}

/// In MacPas, the argument names the routine to leave.
fn exit_named(cx: &mut Context, call: Use, argument: &ast::Expr) -> Expr {
    let model = cx.model;
    let is_named = |routine: model::RoutineId| match &argument.kind {
        ast::ExprKind::Name(name) => {
            model[routine].path.name.is_some_and(|own| model.names.fold(own) == name.name)
        }
        _ => false,
    };
    let named = cx.env.routines().enumerate().find(|(_, frame)| is_named(frame.routine));
    if let (Some((_, frame)), ast::ExprKind::Name(name)) = (named, &argument.kind) {
        cx.recorder.name(*name, model[frame.routine].span);
    }
    match named {
        Some((0, _)) => jump(cx, call, StmtKind::Exit),
        Some((_, frame)) => {
            let label = Label {
                name: model.names.intern("$exit"),
                span: call.span,
                routine: Some(frame.routine),
            };
            let end = *frame.exit_label.get_or_init(|| model.add_label(cx.layer, label));
            effects(vec![Stmt::new(StmtKind::Goto(end), call.span)], call.span)
        }
        None => cx.reporter.invalid(argument.span, "expected the name of an enclosing routine"),
    }
}

/// The arguments are checked even where assertions are off.
pub fn assert(cx: &mut Context, call: Use) -> Expr {
    let (sources, span) = (&cx.model.sources, call.span);
    let text =
        |bytes: &[u8]| Expr::constant(Constant::Bytes(bytes.into()), TypeId::STRING_LITERAL, span);
    let condition = cx.value_as(&call.arguments[0], TypeId::BOOLEAN);
    let message = match call.arguments.get(1) {
        Some(message) => cx.value_as(message, TypeId::SHORT_STRING),
        None => text(b""),
    };
    if !cx.has_switch(Switch::ASSERTIONS) {
        return effects(Vec::new(), span);
    }
    let file = text(sources.path(span.file).file_name().unwrap_or_default().as_encoded_bytes());
    let line = Expr::integer(sources.line_column(span).0.into(), TypeId::I32, span);
    let otherwise = vec![cx.run(Helper::FailAssertion, vec![message, file, line], span)];
    effects(vec![Stmt::new(StmtKind::If { condition, then: Vec::new(), otherwise }, span)], span)
}
