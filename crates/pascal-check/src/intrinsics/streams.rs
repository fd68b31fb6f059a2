//! The file that a Read or a Write works on, and the checks of `{$I+}`.

use model::{Expr, ExprKind, FileKind, Helper, Stmt, TypeId, TypeKind};
use pascal_syntax::{ModeSwitches, Switch};
use source::Span;

use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{effects, size_constant};

/// The statements of one Read or Write, as they are gathered.
pub struct Stream {
    /// Safe to evaluate many times.
    file: Expr,
    pub statements: Vec<Stmt>,
    pub is_iso: bool,
}

impl Stream {
    pub fn new(cx: &mut Context, file: Expr) -> Stream {
        let mut statements = Vec::new();
        let file = cx.stable_place(file, &mut statements);
        Stream { file, statements, is_iso: cx.has_feature(ModeSwitches::ISOIO) }
    }

    /// On the first argument if that is a file, which is then taken out, or else on the file
    /// whose address the helper `standard` gives.
    pub fn select(
        cx: &mut Context,
        first: &mut Option<Expr>,
        standard: Helper,
        span: Span,
    ) -> Stream {
        let given = first.take_if(|first| matches!(cx.model.kind(first.ty), TypeKind::File(_)));
        let file = given.unwrap_or_else(|| {
            cx.call_system(standard, Vec::new(), span).wrap(TypeId::TEXT, ExprKind::Deref)
        });
        Stream::new(cx, file)
    }

    /// The type of a typed file's records, `None` for a text file, and an error for the rest.
    pub fn record_type(&self, cx: &mut Context, call: Use, by_lines: bool) -> Option<TypeId> {
        let wanted = if by_lines { "a text file" } else { "a text file or a typed file" };
        match *cx.model.kind(self.file.ty) {
            TypeKind::File(FileKind::Text) => None,
            TypeKind::File(FileKind::Typed(record)) if !by_lines && record != TypeId::VOID => {
                Some(record)
            }
            _ => Some(
                unfit(cx.model, &mut cx.reporter, call, wanted, self.file.ty, self.file.span).ty,
            ),
        }
    }

    /// A call of a helper that takes the file first.
    pub fn call(
        &self,
        cx: &mut Context,
        helper: Helper,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        arguments.insert(0, self.file.clone());
        cx.call_system(helper, arguments, span)
    }

    pub fn run(&mut self, cx: &mut Context, helper: Helper, arguments: Vec<Expr>, span: Span) {
        let call = self.call(cx, helper, arguments, span);
        self.statements.push(Stmt::evaluate(call));
    }

    pub fn check(&mut self, cx: &mut Context, span: Span) {
        self.statements.extend(cx.io_check(span));
    }

    /// Helpers do nothing once one has failed, so one check serves all since the last.
    pub fn finish(mut self, cx: &mut Context, span: Span) -> Expr {
        self.check(cx, span);
        effects(self.statements, span)
    }
}

impl Context<'_> {
    /// What follows an operation on a file under `{$I+}`.
    pub fn io_check(&mut self, span: Span) -> Option<Stmt> {
        self.has_switch(Switch::IO_CHECKS).then(|| self.run(Helper::CheckIo, Vec::new(), span))
    }

    /// The buffer variable `F^` of standard Pascal.
    pub fn file_window(&mut self, file: Expr, span: Span) -> Expr {
        let (ty, address) = match *self.model.kind(file.ty) {
            TypeKind::File(FileKind::Text) => {
                (TypeId::CHAR, self.call_system(Helper::TextWindow, vec![file], span))
            }
            TypeKind::File(FileKind::Typed(record)) => {
                let size = size_constant(self.model, self.model.size_of(record), span);
                (record, self.call_system(Helper::RecordWindow, vec![file, size], span))
            }
            _ => return self.reporter.expected("a text file or a typed file", &file),
        };
        address.wrap(ty, ExprKind::Deref)
    }
}
