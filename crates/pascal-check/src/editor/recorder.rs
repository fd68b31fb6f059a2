//! Taking notes while one piece of source is checked. Outside an editor, each call is one test.

use std::sync::Arc;

use model::{LayerId, Model, Owner, RoutineId, Symbol, UnitId};
use pascal_syntax::Landmark;
use pascal_syntax::ast::{self, Ident, Section};
use pascal_syntax::outline::Outliner;
use pascal_syntax::words::{Piece, pieces};
use source::index::{Category, Declared, Kinship, Occurrence, Relation, Wording};
use source::{FileId, Span};

use super::notes::{Notes, SectionPlan};
use crate::Checker;
use crate::context::Context;
use crate::environment::Environment;
use crate::findings::Finding;
use crate::reporting::Pass;

/// It hands its notes in when it is dropped.
pub struct Recorder<'c> {
    checker: &'c Checker<'c>,
    layer: LayerId,
    pub(super) draft: Option<Box<Draft>>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub notes: Notes,
    /// It covers the expressions that were checked, in the file of the last.
    reached: Span,
    includes: Vec<FileId>,
    landmarks: Vec<Landmark>,
}

impl Draft {
    pub fn reach(&mut self, span: Span) {
        self.reached = if span.file == self.reached.file { span.to(self.reached) } else { span };
    }

    pub fn has_reached(&self, span: Span) -> bool {
        match span.file == self.reached.file {
            true => span.start < self.reached.end,
            false => !self.reached.is_none(),
        }
    }
}

/// Whether the source is checked for an instance, and so has been checked as a prototype before.
pub fn is_repetition(cx: &Context) -> bool {
    !cx.reporter.pass.is_prototype() && (cx.declaring.is_instance || cx.reporter.instance.is_some())
}

/// The present environment holds throughout the span.
pub fn record_vantage(cx: &mut Context, span: Span) {
    if cx.recorder.is_on() && !is_repetition(cx) && cx.reporter.pass != Pass::Draft {
        cx.recorder.write(|notes| notes.vantages.push((span, cx.env.clone())));
    }
}

/// Where the next word after some statements starts, or a `;` that `ends_at_semicolon`. A cursor
/// before that is still in their scope.
pub fn end_of_gap(model: &Model, statements: Span, ends_at_semicolon: bool) -> u32 {
    let rest = model.sources.bytes(statements.file).get(statements.end as usize..);
    let is_in_gap = |piece| match piece {
        Piece::Symbol(b';') => !ends_at_semicolon,
        piece => matches!(piece, Piece::Comment | Piece::Directive),
    };
    let next = pieces(rest.unwrap_or_default()).find(|it| !is_in_gap(it.0));
    statements.end + next.map_or(0, |it| it.1.start as u32)
}

/// The compiler makes up names, and those in a macro lie where it is used.
fn is_written(model: &Model, name: Ident) -> bool {
    let text = model.sources.text(name.span);
    let text = text.strip_prefix(b"&").unwrap_or(text);
    !text.is_empty() && text.eq_ignore_ascii_case(model.text(name.name).as_bytes())
}

impl<'c> Recorder<'c> {
    pub fn new(checker: &'c Checker<'c>, layer: LayerId) -> Self {
        Recorder { checker, layer, draft: checker.memory.serves_editor.then(Box::default) }
    }

    pub fn is_on(&self) -> bool {
        self.draft.is_some()
    }

    pub(super) fn write(&mut self, write: impl FnOnce(&mut Notes)) {
        if let Some(draft) = &mut self.draft {
            write(&mut draft.notes);
        }
    }

    /// A later note on the same name replaces this one, as when an overload is chosen.
    pub fn name(&mut self, name: Ident, declaration: Span) {
        if self.is_on() && is_written(self.checker.model, name) {
            self.occurrence(name.span, declaration);
        }
    }

    /// The overload that a name has turned out to mean. A property's name does not mean its accessor.
    pub fn choice(&mut self, name: Ident, routine: RoutineId) {
        let Model { names, .. } = self.checker.model;
        let chosen = &self.checker.model[routine];
        if self.is_on() && chosen.path.name.is_some_and(|it| names.fold(it) == name.name) {
            self.name(name, chosen.span);
        }
    }

    /// `inherited` alone names a method too.
    pub fn keyword(&mut self, span: Span, declaration: Span) {
        self.occurrence(span, declaration);
    }

    fn occurrence(&mut self, span: Span, declaration: Span) {
        self.write(|notes| notes.index.occurrences.push(Occurrence { span, declaration }));
    }

    pub fn symbol(&mut self, name: Ident, symbol: &Symbol, declaration: Span) {
        match *symbol {
            _ if !self.is_on() => {}
            Symbol::Unit(unit) => self.name(name, self.unit_span(unit)),
            _ => self.name(name, declaration),
        }
    }

    /// The span covers all parts of a dotted name.
    pub fn unit(&mut self, span: Span, unit: UnitId) {
        if !span.is_none() {
            self.occurrence(span, self.unit_span(unit));
        }
    }

    fn unit_span(&self, unit: UnitId) -> Span {
        self.checker.model[unit].name_span.get().copied().unwrap_or_default()
    }

    pub fn kinship(&mut self, later: Span, relation: Relation, earlier: Span) {
        if later != earlier {
            self.write(|notes| notes.index.kinships.push(Kinship { later, earlier, relation }));
        }
    }

    pub fn link_name(&mut self, declaration: Span) {
        self.write(|notes| notes.index.linked.push(declaration));
    }

    /// Ties a routine's second header to its first.
    pub fn implementation(&mut self, env: &Environment, id: RoutineId, header: &ast::RoutineDecl) {
        let (model, routine) = (self.checker.model, &self.checker.model[id]);
        if !self.is_on() || routine.span == header.name.span {
            return;
        }
        self.kinship(header.name.span, Relation::Completes, routine.span);
        if model[env.module.unit].is_library {
            return;
        }
        let written = header.signature.parameters.iter().flat_map(|group| &group.names);
        for (name, declared) in written.zip(&routine.signature.parameters) {
            if name.name == model.names.fold(declared.name) {
                self.kinship(name.span, Relation::Repeats, declared.span);
            }
        }
        self.type_parameters(&header.type_parameters, Owner::Routine(id));
    }

    /// Those that an implementation repeats.
    pub fn type_parameters(&mut self, written: &[ast::TypeParameter], prototype: Owner) {
        for &ast::TypeParameter { name, .. } in written {
            let bindings = self.checker.generics.bindings.read().get(&prototype).cloned();
            let Some(entry) = bindings.and_then(|scope| scope.first(name.name)) else { continue };
            match prototype {
                Owner::Routine(_) => self.kinship(name.span, Relation::Repeats, entry.span),
                _ => self.name(name, entry.span),
            }
        }
    }

    pub fn outline(&mut self, parent: Span, declarations: &[ast::Declaration]) {
        self.write(|notes| {
            let mut outliner = Outliner::new(&mut notes.index.outline, parent);
            declarations.iter().for_each(|it| outliner.declaration(it));
        });
    }

    pub fn handler_variable(&mut self, env: &Environment, name: Ident, ty: Span) {
        self.local(env, name, name.span.to(ty), Category::Variable, Wording::Typed("", ty));
    }

    /// A name that is declared among statements.
    pub fn local(
        &mut self,
        env: &Environment,
        name: Ident,
        whole: Span,
        category: Category,
        wording: Wording,
    ) {
        let (name, parent) = (name.span, self.named_routine(env));
        self.write(|it| it.index.outline.push(Declared { name, whole, parent, category, wording }));
    }

    pub fn anonymous_routine(&mut self, env: &Environment, routine: &ast::RoutineDecl) {
        let parent = self.named_routine(env);
        self.write(|it| Outliner::new(&mut it.index.outline, parent).anonymous_routine(routine));
    }

    fn named_routine(&self, env: &Environment) -> Span {
        let mut routines = env.routines().map(|it| &self.checker.model[it.routine]);
        routines.find(|it| !it.is_anonymous()).map(|it| it.span).unwrap_or_default()
    }

    pub fn module(&mut self, unit: UnitId, name: Ident, whole: Span) {
        let (name, parent) = (name.span, Span::NONE);
        self.checker.model[unit].name_span.get_or_init(|| name);
        let (category, wording) = (Category::Module, Wording::Quote(whole));
        self.write(|it| it.index.outline.push(Declared { name, whole, parent, category, wording }));
    }

    pub fn include(&mut self, file: FileId) {
        self.draft.iter_mut().for_each(|draft| draft.includes.push(file));
    }

    pub fn landmark(&mut self, landmark: Landmark) {
        let Some(draft) = &mut self.draft else { return };
        let index = &mut draft.notes.index;
        match landmark {
            Landmark::Inactive(span) => index.inactive.push(span),
            Landmark::Macro { name, whole } => {
                let (parent, category, wording) =
                    (Span::NONE, Category::Macro, Wording::Quote(whole));
                index.outline.push(Declared { name, whole, parent, category, wording });
            }
            Landmark::Expansion { usage, name } => self.occurrence(usage, name),
            _ => draft.landmarks.push(landmark),
        }
    }

    /// Whether an error lies in a body that can be checked on its own. What is said of the rest must not
    /// depend on such an error, as that body may be mended alone.
    pub fn is_in_body(&self, error: Span) -> bool {
        let mut landmarks = self.draft.iter().flat_map(|draft| &draft.landmarks);
        landmarks
            .any(|it| matches!(it, Landmark::Body(stretch) if stretch.span.reaches_start(error)))
    }

    /// Ends a section of the module in this file.
    pub fn section(&mut self, file: FileId, section: Section, env: &Environment) {
        let Some(draft) = &mut self.draft else { return };
        let mut plan = SectionPlan {
            unit: env.module.unit,
            section,
            files: [file].into_iter().chain(draft.includes.drain(..)).collect(),
            uses: Err(Span::NONE),
            end: Span::NONE,
            env: env.clone(),
            stretches: Vec::new(),
        };
        for landmark in std::mem::take(&mut draft.landmarks) {
            match landmark {
                Landmark::Uses(clause) => plan.uses = Ok(clause),
                Landmark::NoUses(token) => plan.uses = Err(token),
                Landmark::EndOfDeclarations(token) => plan.end = token,
                Landmark::Body(stretch) => plan.stretches.push(stretch),
                _ => {}
            }
        }
        draft.notes.plan = Some(plan.into());
    }
}

impl Drop for Recorder<'_> {
    fn drop(&mut self) {
        let Some(notes) = self.draft.take().map(|draft| draft.notes.finished()) else { return };
        if !notes.files.is_empty() {
            self.checker.note(self.layer, Finding::Notes(Arc::new(notes)));
        }
    }
}
