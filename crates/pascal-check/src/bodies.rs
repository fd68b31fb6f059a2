//! Checking a routine's body: its variables, its local declarations, then its statements.

use std::sync::Arc;

use model::{
    Body, Convention, Definer, Entry, Expr, Helper, Owner, ParameterMode, Path, Receiver,
    RoutineFlags, RoutineId, RoutineKind, Scope, Stmt, Storage, Symbol, TypeId, UnitId, VarId,
    Variable, Visibility,
};
use pascal_syntax::{ModeSwitches, ast};
use source::{Name, Span};

use crate::context::Context;
use crate::editor::record_vantage;
use crate::environment::{Frame, RoutineFrame};
use crate::expressions::variable_node;
use crate::statements::Flow;

const MAX_FRAME_SIZE: u128 = i32::MAX as u128;

/// What has been gathered for the innermost routine so far.
#[derive(Default)]
pub struct BodyState {
    pub locals: Vec<VarId>,
    pub nested: Vec<Body>,
    /// What runs before the first statement: the initialisers of local variables.
    pub prologue: Vec<Stmt>,
    pub flow: Flow,
    temporaries: u32,
}

impl Context<'_> {
    /// Checks a body that stands in the present environment; a method's must already hold the
    /// frames of its type. `header` is absent for a module's blocks.
    pub fn check_body(
        &mut self,
        routine: RoutineId,
        header: Option<&ast::RoutineDecl>,
        body: &ast::Body,
    ) -> Body {
        let frame = Arc::new(self.routine_frame(routine, header));
        let (receiver, result, parameters) =
            (frame.receiver, frame.result, frame.parameters.clone());
        header.into_iter().for_each(|header| self.note_extent(routine, header, body));
        let outer = std::mem::take(&mut self.body);
        let (records, checked) = self.within(Frame::Routine(frame.clone()), |cx| {
            record_vantage(cx, extent(header, body));
            cx.declare_locals(&body.locals);
            (custom_managed(cx.model, &cx.body.locals), cx.routine_block(&body.block))
        });
        let BodyState { locals, nested, prologue: mut statements, .. } =
            std::mem::replace(&mut self.body, outer);
        statements.extend(checked);
        if !records.is_empty() && !matches!(body.block.kind, ast::StmtKind::Asm(_)) {
            let scope = model::StmtKind::Scope(records.into_iter().chain(statements).collect());
            statements = vec![Stmt::new(scope, body.block.span)];
        }
        if self.may_run_in_foreign_thread(routine, body) {
            let meet = self.call_system(Helper::MeetThread, Vec::new(), body.block.span);
            statements.insert(0, Stmt::evaluate(meet));
        }
        let size = locals
            .iter()
            .map(|&local| u128::from(self.model.size_of(self.model[local].ty)))
            .sum::<u128>();
        if size > MAX_FRAME_SIZE {
            self.reporter
                .error(self.model[routine].span, "the local variables take more than 2 GB");
        }
        statements.extend(
            frame.exit_label.get().map(|&end| Stmt::new(model::StmtKind::Label(end), body.end)),
        );
        let (block, end) = (body.block.span, body.end);
        let body =
            Body { routine, receiver, parameters, result, locals, statements, nested, block, end };
        if self.model[routine].parent().is_none() {
            crate::closures::check_captures(self.model, &mut self.reporter, &body);
        }
        body
    }

    /// Whether C can call it, from a thread that System has not prepared. The runtime's own
    /// routines see to that themselves.
    fn may_run_in_foreign_thread(&self, id: RoutineId, body: &ast::Body) -> bool {
        let routine = &self.model[id];
        let is_for_c = routine.signature.convention != Convention::Register
            && routine.receiver == Receiver::None;
        (is_for_c || self.checker.link_names.is_exported(Definer::Routine(id)))
            && routine.path.unit != UnitId::SYSTEM
            && !self.model.target.is_bare_metal()
            && !routine.flags().intersects(RoutineFlags::ASSEMBLER | RoutineFlags::NO_STACK_FRAME)
            && !matches!(body.block.kind, ast::StmtKind::Asm(_))
    }

    pub fn routine_frame(
        &mut self,
        routine: RoutineId,
        header: Option<&ast::RoutineDecl>,
    ) -> RoutineFrame {
        let (model, scope) = (self.model, Scope::default());
        let declared = &model[routine];
        let add = |spelling: Name, span: Span, ty: TypeId, storage: Storage, is_named: bool| {
            let variable = self.new_variable(Owner::Routine(routine), spelling, span, ty, storage);
            let name = model.names.fold(spelling);
            if is_named && scope.count_of(name) == 0 {
                let (symbol, visibility) = (Symbol::Variable(variable), Visibility::Public);
                scope.insert(name, Entry { symbol, spelling, span, visibility, position: 0 });
            }
            variable
        };
        // The implementation may give the parameters other names than the declaration.
        let written = header.iter().flat_map(|header| &header.signature.parameters);
        let mut written = written.flat_map(|parameter| &parameter.names);
        let parameters = declared.signature.parameters.iter().map(|parameter| {
            let (name, span) =
                written.next().map_or((parameter.name, parameter.span), |n| (n.spelling, n.span));
            add(name, span, parameter.ty, Storage::Parameter(parameter.mode), true)
        });
        let parameters = parameters.collect();
        let receiver = match declared.receiver {
            Receiver::None => None,
            Receiver::Value(ty) => Some((ty, ParameterMode::Value)),
            Receiver::Address(ty) => Some((ty, ParameterMode::Var)),
        };
        let receiver = receiver.map(|(ty, mode)| {
            add(model.names.intern("Self"), declared.span, ty, Storage::Parameter(mode), true)
        });
        let ty = declared.signature.result;
        let result = (ty != TypeId::VOID && declared.kind != RoutineKind::Constructor).then(|| {
            let own_name = header.and_then(|header| header.result_name).map(|name| name.spelling);
            let is_named = own_name.is_some() || self.has_feature(ModeSwitches::RESULT);
            let name = own_name.unwrap_or_else(|| model.names.intern("Result"));
            let span = header.and_then(|it| it.result_name).map_or(declared.span, |it| it.span);
            let result = add(name, span, ty, Storage::Result, is_named);
            let usual = model.names.intern_folded("Result");
            if self.has_feature(ModeSwitches::RESULT) && scope.count_of(usual) == 0 {
                let entry = Entry::predeclared(usual, Symbol::Variable(result));
                scope.insert(usual, Entry { span: declared.span, ..entry });
            }
            result
        });
        RoutineFrame {
            routine,
            scope,
            receiver,
            result,
            parameters,
            is_block: header.is_none(),
            exit_label: Default::default(),
        }
    }

    pub fn new_variable(
        &self,
        owner: Owner,
        name: Name,
        span: Span,
        ty: TypeId,
        storage: Storage,
    ) -> VarId {
        let path = Path::new(self.unit(), owner, Some(name), 0);
        let (initial, aliases) = Default::default();
        self.model.add_variable(self.layer, Variable { path, span, ty, storage, initial, aliases })
    }

    /// A nameless local variable of the innermost routine.
    pub fn temporary(&mut self, ty: TypeId, span: Span) -> Expr {
        self.body.temporaries += 1;
        let path = Path::new(self.unit(), self.env.owner(), None, self.body.temporaries);
        let (storage, initial, aliases) = (Storage::Local, Default::default(), Vec::new());
        let variable = self
            .model
            .add_variable(self.layer, Variable { path, span, ty, storage, initial, aliases });
        self.body.locals.push(variable);
        variable_node(self.model, variable, span)
    }
}

/// Such locals begin one by one, as inline ones do: if an `Initialize` raises, those before it end.
fn custom_managed(model: &model::Model, locals: &[VarId]) -> Vec<Stmt> {
    let records = locals
        .iter()
        .filter(|&&it| model[it].path.name.is_some() && model.is_custom_managed(model[it].ty));
    records.map(|&it| Stmt::new(model::StmtKind::Declare(it, None), model[it].span)).collect()
}

/// A body that lies in another file than its header is taken to fill that file.
fn extent(header: Option<&ast::RoutineDecl>, body: &ast::Body) -> Span {
    match header.map_or(body.block.span, |header| header.span) {
        first if first.file == body.end.file => first.to(body.end),
        _ => Span { start: 0, ..body.end },
    }
}
