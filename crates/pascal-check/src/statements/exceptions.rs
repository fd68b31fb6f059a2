//! `try` and `raise`.

use std::sync::Arc;

use model::{Entry, Handler, Scope, StmtKind, Storage, Symbol, TypeId};
use pascal_syntax::ast;
use source::Span;

use super::jumps::{Enclosure, Region};
use crate::context::Context;
use crate::editor::record_vantage;
use crate::environment::Frame;

impl Context<'_> {
    pub(super) fn try_finally(&mut self, body: &[ast::Stmt], finally: &[ast::Stmt]) -> StmtKind {
        let body = self.in_region(Region::Try, |cx| cx.statements(body));
        StmtKind::TryFinally {
            body,
            finally: self.in_region(Region::Finally, |cx| cx.statements(finally)),
        }
    }

    pub(super) fn try_except(
        &mut self,
        body: &[ast::Stmt],
        handlers: &[ast::Handler],
        otherwise: Option<&[ast::Stmt]>,
    ) -> StmtKind {
        let body = self.in_region(Region::Try, |cx| cx.statements(body));
        let handlers = handlers
            .iter()
            .map(|handler| self.in_region(Region::Handler, |cx| cx.handler(handler)))
            .collect();
        let otherwise = otherwise
            .map(|otherwise| self.in_region(Region::Handler, |cx| cx.statements(otherwise)));
        StmtKind::TryExcept { body, handlers, otherwise }
    }

    fn handler(&mut self, syntax: &ast::Handler) -> Handler {
        let class = self.model.borrowed(self.resolve_type(&syntax.class));
        if !self.model.is_class(class) && class != TypeId::ERROR {
            self.reporter.error(
                syntax.class.span,
                format!("expected a class, found {}", self.model.quoted(class)),
            );
        }
        let scope = Scope::default();
        let variable = syntax.variable.map(|name| {
            self.note_namesake(name);
            self.recorder.handler_variable(&self.env, name, syntax.class.span);
            let variable = self.new_variable(
                self.env.owner(),
                name.spelling,
                name.span,
                class,
                Storage::Local,
            );
            scope.insert(
                name.name,
                Entry {
                    span: name.span,
                    ..Entry::predeclared(name.spelling, Symbol::Variable(variable))
                },
            );
            self.body.locals.push(variable);
            variable
        });
        let body = self.within(Frame::Names(Arc::new(scope)), |cx| {
            record_vantage(cx, syntax.body.span.to(syntax.class.span));
            cx.nested(&syntax.body)
        });
        Handler { class, variable, body }
    }

    pub(super) fn raise(
        &mut self,
        exception: &ast::Expr,
        address: Option<&ast::Expr>,
        frame: Option<&ast::Expr>,
    ) -> StmtKind {
        let object = self.evaluated(exception);
        let object = if self.model.is_class(object.ty) {
            object
        } else {
            self.reporter.expected("an instance of a class", &object)
        };
        let mut pointer = |syntax| self.value_as(syntax, TypeId::POINTER);
        StmtKind::Raise {
            object,
            address: address.map(&mut pointer),
            frame: frame.map(&mut pointer),
        }
    }

    pub(super) fn reraise(&mut self, span: Span) -> StmtKind {
        let is_open =
            |it: &Enclosure| matches!(it, Enclosure::Loop | Enclosure::Region(Region::Scope, _));
        let innermost = self.body.flow.enclosures.iter().rfind(|it| !is_open(it));
        if !matches!(innermost, Some(Enclosure::Region(Region::Handler, _))) {
            self.reporter
                .error(span, "`raise` without an exception belongs in an exception handler");
        }
        StmtKind::Reraise
    }
}
