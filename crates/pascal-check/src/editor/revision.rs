//! Checking one edited body in place of the old one, with the rest of the program left as it is.

use std::sync::Arc;

use model::{LayerId, RoutineId};
use pascal_syntax::ast::{self, BlockKind, Section, StmtKind};
use pascal_syntax::{
    Answer, Host, IncludeRequest, Landmark, ModuleSettings, OpenScope, Question, Stretch,
};
use source::{Diagnostic, FileId, Span};

use super::{Desk, SectionPlan};
use crate::context::Context;
use crate::modules::{BodySource, conditionals};

/// A body whose text may be replaced. That of a generic is not, as all instances share it.
#[derive(Clone)]
pub struct Revisable {
    pub routine: RoutineId,
    pub stretch: Stretch,
    source: Arc<BodySource>,
}

fn covers(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

fn is_assembler(body: &ast::Body) -> bool {
    matches!(body.block.kind, StmtKind::Asm(_))
}

impl Revisable {
    /// The body of the section that holds all of a span, if only one does.
    pub fn around(desk: Desk, plan: &SectionPlan, span: Span) -> Option<Revisable> {
        let stretch = plan.stretches.iter().find(|it| covers(it.span, span))?.clone();
        let (_, bodies) = desk.0.sources.bodies_of(plan.unit)?;
        let (&routine, source) =
            bodies.iter().find(|it| covers(stretch.span, it.1.body.block.span))?;
        (!is_assembler(&source.body)).then(|| Revisable {
            routine,
            stretch,
            source: source.clone(),
        })
    }

    /// The routine's header, or nothing for a module's block.
    pub fn header(&self) -> Span {
        self.source.header.as_ref().map_or(Span::NONE, |header| header.span)
    }

    /// Checks the new text, and gives the place of its `end`; see [`Stretch::parse`]. If it fails,
    /// the findings so far mean nothing.
    pub fn revise(&self, Desk(checker): Desk, file: FileId, layer: LayerId) -> Option<Span> {
        let (model, BodySource { header, env, .. }) = (checker.model, &*self.source);
        let mut host = BodyHost(Context::new(checker, layer, env.clone()));
        let text = (&model.names, &model.sources);
        let body = self.stretch.parse(text, file, header.clone(), &mut host)?;
        let body = Some(Arc::new(body)).filter(|it| !is_assembler(it))?;
        host.0
            .recorder
            .outline(header.as_ref().map_or(Span::NONE, |it| it.name.span), &body.locals);
        let source = BodySource { header: header.clone(), body, env: env.clone() };
        checker.check_source(self.routine, layer, &source);
        Some(source.body.end)
    }
}

/// A body declares nothing to its module. One that includes a file is refused in any case.
struct BodyHost<'c>(Context<'c>);

impl Host for BodyHost<'_> {
    fn header(&mut self, _: ast::ModuleHeader) {}

    fn uses(&mut self, _: Section, _: Vec<ast::UsedUnit>, _: &ModuleSettings) {}

    fn declaration(&mut self, _: ast::Declaration, _: &ModuleSettings) {}

    fn block(&mut self, _: BlockKind, _: Arc<ast::Body>) {}

    fn include(&mut self, _: &IncludeRequest) -> Option<FileId> {
        None
    }

    fn build_fact(&mut self, _: &str) -> String {
        String::new()
    }

    fn ask(
        &mut self,
        question: Question,
        path: &[ast::Ident],
        open: &[OpenScope],
    ) -> Option<Answer> {
        conditionals::answer(&self.0, question, path, open)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.0.checker.report(self.0.layer, diagnostic);
    }

    fn landmark(&mut self, landmark: Landmark) {
        self.0.recorder.landmark(landmark);
    }
}
