//! Variables that are unused, never read, or read before anything sets them; results that are
//! never set. As in fpc, "before" is the order of the text, not of any path through it.

use model::{
    Body, Call, Callee, Conversion, Expr, ExprKind, Model, Node, ParameterMode, Receiver,
    RoutineFlags, StmtKind, Storage, Symbol, TypeId, UnitId, VarId,
};
use pascal_syntax::{Switches, Warning};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use crate::context::Context;

/// Where the source names variables. The tree also reads them unasked, and folds some away.
#[derive(Default)]
pub struct Mentions {
    named: FxHashSet<VarId>,
    /// Those in force at each use and declaration.
    switches: FxHashMap<Span, Switches>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
    /// Its address is taken, so anything may happen to it.
    Shared,
    /// It is passed as `var`.
    Update,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    is_read: bool,
    is_written: bool,
    /// The first read, if no write comes before it.
    early_read: Option<Span>,
}

struct Survey<'m> {
    model: &'m Model,
    usage: FxHashMap<VarId, Usage>,
    /// The body that is being read may end in `raise` or in a call that never returns, or holds
    /// assembler.
    is_opaque: bool,
}

impl Survey<'_> {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Expr(expr) => return self.expr(expr, Access::Read),
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Assign { target, value } => {
                    self.expr(value, Access::Read);
                    return self.expr(target, Access::Write);
                }
                StmtKind::Initialize(place) | StmtKind::Finalize(place) => {
                    return self.expr(place, Access::Shared);
                }
                StmtKind::SetMember { set: place, .. } | StmtKind::For { counter: place, .. } => {
                    self.expr(place, Access::Shared);
                }
                StmtKind::Assembler(block) => {
                    self.is_opaque = true;
                    block.variables().for_each(|it| self.touch(it, Access::Shared, statement.span));
                }
                StmtKind::Raise { .. } => self.is_opaque = true,
                _ => {}
            },
        }
        node.parts().into_iter().for_each(|part| self.visit(part));
    }

    fn expr(&mut self, expr: &Expr, access: Access) {
        let model = self.model;
        match &expr.kind {
            ExprKind::Variable(variable) => self.touch(*variable, access, expr.span),
            ExprKind::Field(base, _) if model.is_record(base.ty) => self.expr(base, access),
            ExprKind::Index { base, index, .. } => {
                self.expr(index, Access::Read);
                let is_inline = model.array(base.ty).is_some() || model.string(base.ty).is_some();
                self.expr(base, if is_inline { access } else { Access::Read });
            }
            ExprKind::Convert(Conversion::Reinterpret | Conversion::OpenArray, base) => {
                self.expr(base, access)
            }
            ExprKind::AddressOf(place) => self.expr(place, Access::Shared),
            ExprKind::MethodPointer { receiver, .. } if !model.is_class(receiver.ty) => {
                self.expr(receiver, Access::Shared);
            }
            ExprKind::Call(call) => self.call(call),
            _ => Node::Expr(expr).parts().into_iter().for_each(|part| self.visit(part)),
        }
    }

    fn call(&mut self, call: &Call) {
        let model = self.model;
        let (signature, receiver) = match &call.callee {
            Callee::Direct(routine) | Callee::Virtual(routine) => {
                (Some(&model[*routine].signature), model[*routine].receiver)
            }
            Callee::Pointer(pointer) => {
                self.expr(pointer, Access::Read);
                (model.procedure(pointer.ty).map(|it| &it.signature), Receiver::None)
            }
        };
        let routine = match call.callee {
            Callee::Direct(routine) => Some(&model[routine]),
            _ => None,
        };
        self.is_opaque |= routine.is_some_and(|it| it.flags().contains(RoutineFlags::NO_RETURN));
        // System's routines do not rely on what a string held.
        let is_system = routine.is_some_and(|it| it.path.unit == UnitId::SYSTEM);
        if let Some(value) = &call.receiver {
            self.expr(
                value,
                if matches!(receiver, Receiver::Address(_)) {
                    Access::Shared
                } else {
                    Access::Read
                },
            );
        }
        let mut parameters = signature.into_iter().flat_map(|signature| &signature.parameters);
        for argument in &call.arguments {
            let access = match parameters.next().map(|it| (it.mode, it.ty)) {
                Some((ParameterMode::Out, _) | (_, TypeId::VOID)) => Access::Shared,
                Some((ParameterMode::Var, _))
                    if is_system && model.string(argument.ty).is_some() =>
                {
                    Access::Shared
                }
                Some((ParameterMode::Var, _)) => Access::Update,
                _ => Access::Read,
            };
            self.expr(argument, access);
        }
    }

    fn touch(&mut self, variable: VarId, access: Access, span: Span) {
        let declared = &self.model[variable];
        // A managed result may arrive holding the caller's old value.
        let is_stale = || {
            matches!(declared.storage, Storage::Result)
                && self.model.is_managed(declared.ty)
                && !self.model.is_record(declared.ty)
        };
        let reads = access == Access::Read || (access == Access::Update && is_stale());
        let usage = self.usage.entry(variable).or_default();
        if reads && !usage.is_written {
            usage.early_read.get_or_insert(span);
        }
        usage.is_read |= access != Access::Write;
        usage.is_written |= access != Access::Read;
    }
}

impl Context<'_> {
    pub fn note_mention(&mut self, variable: VarId, span: Span) {
        if self.is_users_code() {
            self.mentions.named.insert(variable);
            self.note_switches(span);
        }
    }

    pub fn note_switches(&mut self, span: Span) {
        if self.is_users_code() {
            self.mentions.switches.insert(span, self.switches);
        }
    }

    /// Checks a body that has no errors. A program's variables count as its main block's
    /// `with_globals`, which is right if no routine can touch them.
    pub fn check_variables(&mut self, body: &Body, with_globals: bool) {
        if !self.is_users_code() {
            return;
        }
        let mut survey =
            Survey { model: self.model, usage: FxHashMap::default(), is_opaque: false };
        self.survey(&mut survey, body);
        let entries =
            if with_globals { self.model[self.unit()].scope.entries() } else { Vec::new() };
        for entry in entries {
            if let Symbol::Variable(variable) = entry.symbol
                && let global = &self.model[variable]
                && matches!(global.storage, Storage::Static)
                && global.initial.get().is_none()
                && global.aliases.is_empty()
                && !self.model.is_managed(global.ty)
            {
                self.judge_local(variable, survey.usage.get(&variable).copied());
            }
        }
    }

    fn survey(&mut self, survey: &mut Survey, body: &Body) {
        body.nested.iter().for_each(|nested| self.survey(survey, nested));
        // A nested routine runs after the text that follows it.
        survey.usage.values_mut().for_each(|usage| usage.early_read = None);
        survey.is_opaque = false;
        body.statements.iter().for_each(|statement| survey.visit(Node::Stmt(statement)));
        let usage = |variable: VarId| survey.usage.get(&variable).copied();
        for &local in &body.locals {
            self.judge_local(local, usage(local));
        }
        for &parameter in &body.parameters {
            let declared = &self.model[parameter];
            if matches!(declared.storage, Storage::Parameter(ParameterMode::Out))
                && self.model.ordinal(declared.ty).is_some()
            {
                self.judge_first_read(parameter, usage(parameter));
            }
        }
        let exempt = RoutineFlags::ASSEMBLER | RoutineFlags::NO_RETURN;
        let Some(result) =
            body.result.filter(|_| !self.model[body.routine].flags().intersects(exempt))
        else {
            return;
        };
        if usage(result).is_none() && !survey.is_opaque {
            let name = self.model.routine_name(body.routine);
            self.warn(
                Warning::ResultNotSet,
                body.end,
                format!("the result of `{name}` is never set"),
            );
        }
        self.judge_first_read(result, usage(result));
    }

    fn judge_local(&mut self, variable: VarId, usage: Option<Usage>) {
        let declared = &self.model[variable];
        let is_static = matches!(declared.storage, Storage::Static);
        let switches = self
            .mentions
            .switches
            .get(&declared.span)
            .copied()
            .or(is_static.then_some(self.switches));
        let Some((name, switches)) = declared.path.name.zip(switches) else { return };
        let name = self.model.text(name);
        // Holding a counted reference can be the whole point of a variable.
        let is_held =
            self.model.is_managed(declared.ty) && self.model.string(declared.ty).is_none();
        match usage {
            None if !self.mentions.named.contains(&variable) => {
                let message = format!("the variable `{name}` is never used");
                self.warn_under(switches, Warning::UnusedVariable, declared.span, message);
            }
            Some(Usage { is_read: false, .. }) if !is_held => {
                let message = format!("the variable `{name}` is set, but never read");
                self.warn_under(switches, Warning::UnreadVariable, declared.span, message);
            }
            _ if self.model.is_managed(declared.ty) => {}
            _ => self.judge_first_read(variable, usage),
        }
    }

    fn judge_first_read(&mut self, variable: VarId, usage: Option<Usage>) {
        let Some(span) = usage.and_then(|usage| usage.early_read) else { return };
        let declared = &self.model[variable];
        if let Some((name, &switches)) = declared.path.name.zip(self.mentions.switches.get(&span))
            && self.model.size_of(declared.ty) > 0
        {
            let message = format!("`{}` is read before anything sets it", self.model.text(name));
            self.warn_under(switches, Warning::UninitializedVariable, span, message);
        }
    }
}
