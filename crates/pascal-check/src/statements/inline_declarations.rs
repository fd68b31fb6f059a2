//! `var` and `const` among statements, and `for var`. A name holds from the end of its declaration
//! to the end of its list of statements, and so does the variable.

use std::sync::Arc;

use model::{Entry, Expr, Scope, Stmt, StmtKind, Storage, Symbol, TypeId, VarId};
use pascal_syntax::ast::{self, Ident};
use rustc_hash::FxHashMap;
use source::index::{Category, Wording};
use source::{Name, Span};

use super::inference;
use super::jumps::Region;
use crate::context::Context;
use crate::editor::record_vantage;
use crate::environment::Frame;
use crate::expressions::variable_node;

/// The statements of a list from its first declaration on.
pub(super) fn scope(cx: &mut Context, syntax: &[ast::Stmt]) -> Stmt {
    let span = syntax[0].span.to(syntax[syntax.len() - 1].span);
    // The routine's block is a statement in a list of its own.
    let extent = if cx.body.flow.depth == 2 { Extent::Routine } else { Extent::List };
    Declarer::run(cx, span, extent, |this| {
        for statement in syntax {
            let ast::StmtKind::Declare(declaration) = &statement.kind else {
                this.cx.statement(statement, &mut this.out);
                continue;
            };
            let (switches, is_dependent) = (this.cx.switches, this.cx.reporter.pass.is_dependent());
            this.cx.switches = *statement.switches;
            this.declaration(declaration, statement.span);
            this.cx.switches = switches;
            this.cx.reporter.pass.set_dependent(is_dependent);
        }
    })
}

/// The variable is not yet known where the loop says what it runs over.
pub(super) fn for_var(
    cx: &mut Context,
    name: Ident,
    ty: Option<&ast::TypeExpr>,
    syntax: &ast::Stmt,
) -> Stmt {
    let (written, whole) =
        (ty.map(|ty| cx.stored_type(ty)), ty.map_or(name.span, |ty| name.span.to(ty.span)));
    Declarer::run(cx, syntax.span, Extent::Loop, |this| {
        let kind = match &syntax.kind {
            ast::StmtKind::For { variable, from: first, to: last, is_downward, body } => {
                let (from, to) = (this.cx.argument(first), this.cx.argument(last));
                let [from, to] = [from, to].map(|it| this.cx.evaluate(it));
                let own = written.unwrap_or_else(|| {
                    inference::counter_type(this.cx, [(first, &from), (last, &to)])
                });
                this.variable(name, (own, ty), None, whole);
                let counter = this.cx.counter(variable);
                this.cx.for_loop(counter, (from.into(), to.into()), *is_downward, body)
            }
            ast::StmtKind::ForIn { variable, collection, body } => {
                let (mut items, span) = (this.cx.operand(collection), collection.span);
                let own = written.unwrap_or_else(|| inference::element_type(this.cx, &mut items));
                this.variable(name, (own, ty), None, whole);
                let variable = this.cx.place(variable);
                this.cx.for_in(variable, (items, span), body)
            }
            _ => return,
        };
        this.out.push(Stmt::new(kind, syntax.span));
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// The routine's own block, whose names may not hide those of its `var` sections.
    Routine,
    List,
    Loop,
}

/// Checks one scope.
struct Declarer<'d, 'c> {
    cx: &'d mut Context<'c>,
    span: Span,
    extent: Extent,
    names: FxHashMap<Name, Span>,
    out: Vec<Stmt>,
}

impl<'c> Declarer<'_, 'c> {
    fn run(
        cx: &mut Context<'c>,
        span: Span,
        extent: Extent,
        check: impl FnOnce(&mut Declarer<'_, 'c>),
    ) -> Stmt {
        let (env, enclosures) = (cx.env.clone(), cx.body.flow.enclosures.len());
        let mut declarer =
            Declarer { cx, span, extent, names: FxHashMap::default(), out: Vec::new() };
        check(&mut declarer);
        let Declarer { cx, out, .. } = declarer;
        cx.env = env;
        cx.body.flow.enclosures.truncate(enclosures);
        Stmt::new(StmtKind::Scope(out), span)
    }

    fn declaration(&mut self, syntax: &ast::InlineDecl, span: Span) {
        let written = syntax.ty.as_ref().map(|ty| self.cx.stored_type(ty));
        let mut value = syntax.value.as_ref().map(|value| match written {
            Some(ty) if is_listed(self.cx, value, ty) && syntax.is_constant => {
                self.cx.initializer(value, ty)
            }
            Some(ty) => self.cx.value_as(value, ty),
            None => inference::value(self.cx, value, syntax.is_constant),
        });
        let ty = written.or(value.as_ref().map(|it| it.ty)).unwrap_or(TypeId::ERROR);
        for &name in &syntax.names {
            match value.take() {
                Some(value) if syntax.is_constant => {
                    self.constant(name, value, written.is_some(), span)
                }
                value => self.variable(name, (ty, syntax.ty.as_ref()), value, span),
            }
        }
    }

    /// One whose value is known only when it runs is a variable that can only be read.
    fn constant(&mut self, name: Ident, mut value: Expr, is_typed: bool, span: Span) {
        if self.cx.reporter.pass.is_dependent() {
            value = Expr::error(value.span);
        } else if is_typed || value.as_constant().is_none() {
            let variable = self.add(name, value.ty, Some(value), span);
            value = variable_node(self.cx.model, variable, name.span).read_only();
        }
        self.cx.recorder.local(&self.cx.env, name, span, Category::Constant, Wording::Quote(span));
        self.enter(name, Symbol::Value(Arc::new(value)), span);
    }

    fn variable(
        &mut self,
        name: Ident,
        (ty, written): (TypeId, Option<&ast::TypeExpr>),
        value: Option<Expr>,
        span: Span,
    ) {
        let variable = self.add(name, ty, value, span);
        self.cx.note_switches(name.span);
        if self.cx.recorder.is_on() && !crate::editor::is_repetition(self.cx) {
            let (model, spelling) = (self.cx.model, self.cx.model.text(name.spelling));
            let wording = match written {
                Some(written) => Wording::Typed("var", written.span),
                None if ty == TypeId::ERROR => Wording::Quote(span),
                None => Wording::Made(format!("var {spelling}: {}", model.describe(ty)).into()),
            };
            self.cx.recorder.local(&self.cx.env, name, span, Category::Variable, wording);
        }
        self.enter(name, Symbol::Variable(variable), span);
    }

    fn add(&mut self, name: Ident, ty: TypeId, value: Option<Expr>, span: Span) -> VarId {
        let variable =
            self.cx.new_variable(self.cx.env.owner(), name.spelling, name.span, ty, Storage::Local);
        self.cx.body.locals.push(variable);
        self.out.push(Stmt::new(StmtKind::Declare(variable, value), span));
        if self.cx.model.is_managed(ty) {
            let region = self.cx.new_region(Region::Scope);
            self.cx.body.flow.enclosures.push(region);
        }
        variable
    }

    fn enter(&mut self, name: Ident, symbol: Symbol, declaration: Span) {
        if name.is_missing() {
            return;
        }
        let outer = || self.cx.lookup().with_scope(|scope| Some(scope.first(name.name)?.span));
        let rival = (self.extent == Extent::Routine).then(outer).flatten();
        if let Some(first) = self.names.insert(name.name, name.span).or(rival) {
            self.cx.reporter.for_certain(|it| it.duplicate(name, first));
        }
        let scope = Scope::default();
        scope.insert(
            name.name,
            Entry { span: name.span, ..Entry::predeclared(name.spelling, symbol) },
        );
        self.cx.env = self.cx.env.with(Frame::Names(Arc::new(scope)));
        if self.cx.recorder.is_on() && declaration.file == self.span.file {
            let end =
                crate::editor::end_of_gap(self.cx.model, self.span, self.extent == Extent::Loop);
            record_vantage(self.cx, Span { start: declaration.end.min(end), end, ..self.span });
        }
    }
}

/// Whether the value lists the parts of an array or a record, as that of a typed constant does.
fn is_listed(cx: &Context, value: &ast::Expr, ty: TypeId) -> bool {
    matches!(value.kind, ast::ExprKind::List(_) | ast::ExprKind::Record(_))
        || matches!(value.kind, ast::ExprKind::Parenthesized(_)) && cx.model.element(ty).is_some()
}
