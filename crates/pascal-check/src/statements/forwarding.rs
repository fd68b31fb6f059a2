//! A function whose whole body is `Result := Name`, where `Name` is its own name and also that of
//! an overload with no parameters. fpc reads the result there, which nothing has set, so the
//! function gives whatever the stack held. Library code does this and means the call, which is as
//! good a value as any other.

use model::Symbol;
use pascal_syntax::ast::{self, ExprKind, StmtKind};

use crate::context::Context;

/// The block with the call written out, if it is such a body.
pub(super) fn with_intended_call(cx: &mut Context, block: &ast::Stmt) -> Option<ast::Stmt> {
    let StmtKind::Block(statements) = &block.kind else { return None };
    let mut statements = statements.iter().filter(|it| !matches!(it.kind, StmtKind::Empty));
    let (statement, None) = (statements.next()?, statements.next()) else { return None };
    let StmtKind::Assign { target, op: None, value } = &statement.kind else { return None };
    let (ExprKind::Name(written), ExprKind::Name(read)) = (&target.kind, &value.kind) else {
        return None;
    };
    let (model, frame) = (cx.model, cx.env.routines().next()?);
    let (routine, result) = (&model[frame.routine], frame.result?);
    let is_own = routine.path.name.map(|own| model.names.fold(own)) == Some(read.name);
    // A managed result starts with a value.
    if !is_own || !cx.mode().is_fpc() || model.is_managed(model[result].ty) {
        return None;
    }
    let meaning = |name| cx.lookup().find(name, |_| true).map(|it| it.symbol().clone());
    let is_overload = |symbol: &Symbol| {
        matches!(*symbol, Symbol::Routine(it) if it != frame.routine
            && model[it].path.owner == routine.path.owner
            && model[it].signature.parameters.is_empty()
            && model[it].signature.result == routine.signature.result)
    };
    let is_meant = matches!(meaning(written.name), Some(Symbol::Variable(it)) if it == result)
        && matches!(meaning(read.name), Some(Symbol::Routine(_)))
        && cx.lookup().find(read.name, |entry| is_overload(&entry.symbol)).is_some();
    if !is_meant {
        return None;
    }
    let name = model.text(read.spelling);
    let mistake = format!("`{name}` is the unset result here, so it is taken for `{name}()`");
    cx.reporter.overlook(*value.switches, value.span, mistake);
    let call = ExprKind::Call { callee: Box::new(value.clone()), arguments: Vec::new() };
    let value = ast::Expr { kind: call, ..value.clone() };
    let kind = StmtKind::Assign { target: target.clone(), op: None, value };
    let kind = StmtKind::Block(vec![ast::Stmt { kind, ..statement.clone() }]);
    Some(ast::Stmt { kind, ..block.clone() })
}
