//! Variables that are unused, never read, or read before anything sets them; results that are
//! never set. As in fpc, "before" is the order of the text, unless `-Oodfa` asks for every path.

use model::{Body, Model, Node, ParameterMode, RoutineFlags, Storage, VarId};
use pascal_syntax::{Switch, Switches, Warning};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use super::accesses::{Accesses, Usage};
use super::paths::Paths;
use crate::context::Context;

/// Where the source names variables. The tree also reads them unasked, and folds some away.
#[derive(Default)]
pub struct Mentions {
    pub named: FxHashSet<VarId>,
    /// Those in force at each use and declaration, by its start.
    switches: FxHashMap<(source::FileId, u32), Switches>,
}

impl Mentions {
    fn switches_at(&self, span: Span) -> Option<Switches> {
        self.switches.get(&(span.file, span.start)).copied()
    }
}

type Usages = FxHashMap<VarId, Usage>;

/// The complaint about a variable that nothing reads.
pub(super) fn idleness(model: &Model, variable: VarId, usage: Usage) -> Option<(Warning, String)> {
    let declared = &model[variable];
    let name = model.text(declared.path.name?);
    // Holding a counted reference can be the whole point of a variable.
    let is_held = model.is_managed(declared.ty) && model.string(declared.ty).is_none();
    match usage {
        Usage { is_read: true, .. } => None,
        Usage { is_written: false, .. } => {
            Some((Warning::UnusedVariable, format!("the variable `{name}` is never used")))
        }
        _ if is_held => None,
        _ => {
            Some((Warning::UnreadVariable, format!("the variable `{name}` is set, but never read")))
        }
    }
}

pub(super) fn early_read_message(name: &str) -> String {
    format!("`{name}` is read before anything sets it")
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
            self.mentions.switches.insert((span.file, span.start), self.switches);
        }
    }

    /// Checks a body that has no errors.
    pub fn check_variables(&mut self, body: &Body, is_main: bool) {
        if !self.is_users_code() {
            return;
        }
        let (mut usages, globals) = (Usages::default(), &self.checker.globals);
        self.survey(&mut usages, body);
        globals.excuse(self.mentions.named.iter().copied().filter(|it| !usages.contains_key(it)));
        for (variable, usage) in usages {
            let switches = usage.early_read.and_then(|span| self.mentions.switches_at(span));
            globals.add(variable, usage, is_main.then(|| switches.unwrap_or(self.switches)));
        }
    }

    fn survey(&mut self, usages: &mut Usages, body: &Body) {
        body.nested.iter().for_each(|nested| self.survey(usages, nested));
        // A nested routine runs after the text that follows it.
        usages.values_mut().for_each(|usage| usage.early_read = None);
        let written = usages.iter().filter(|it| it.1.is_written).map(|it| *it.0);
        let paths = self.has_switch(Switch::FLOW_ANALYSIS).then(|| written.collect());
        let paths = paths.and_then(|written| Paths::through(self.model, body, written));
        let accesses = Accesses::of(self.model, body.statements.iter().map(Node::Stmt));
        accesses.touches.iter().for_each(|it| usages.entry(it.variable).or_default().add(it));
        if let Some(paths) = &paths {
            usages.iter_mut().for_each(|(&it, usage)| usage.early_read = paths.early_read(it));
        }
        let usage = |variable: VarId| usages.get(&variable).copied().unwrap_or_default();
        body.locals.iter().for_each(|&local| self.judge_local(local, usage(local)));
        for &parameter in &body.parameters {
            let declared = &self.model[parameter];
            if matches!(declared.storage, Storage::Parameter(ParameterMode::Out))
                && self.model.ordinal(declared.ty).is_some()
            {
                self.judge_first_read(parameter, usage(parameter));
            }
        }
        let exempt = RoutineFlags::ASSEMBLER | RoutineFlags::NO_RETURN;
        let is_exempt = self.model[body.routine].flags().intersects(exempt);
        let Some(result) = body.result.filter(|_| !is_exempt) else { return };
        let is_opaque = accesses.never_returns || accesses.has_assembler;
        let fault = match paths {
            _ if !usages.contains_key(&result) && !is_opaque => Some("is never set"),
            Some(paths) if paths.may_leave_unset(result) => Some("is not set on every path"),
            _ => None,
        };
        if let Some(fault) = fault {
            let message =
                format!("the result of `{}` {fault}", self.model.routine_name(body.routine));
            self.warn(Warning::ResultNotSet, body.end, message);
        }
        self.judge_first_read(result, usage(result));
    }

    fn judge_local(&mut self, variable: VarId, usage: Usage) {
        let span = self.model[variable].span;
        let Some(switches) = self.mentions.switches_at(span) else { return };
        match idleness(self.model, variable, usage) {
            Some((Warning::UnusedVariable, _)) if self.mentions.named.contains(&variable) => {}
            Some((warning, message)) => self.warn_under(switches, warning, span, message),
            None => self.judge_first_read(variable, usage),
        }
    }

    fn judge_first_read(&mut self, variable: VarId, usage: Usage) {
        let Some(span) = usage.early_read else { return };
        let declared = &self.model[variable];
        if let Some(name) = declared.path.name
            && self.mentions.named.contains(&variable)
            && self.model.size_of(declared.ty) > 0
        {
            let switches = self.mentions.switches_at(span).unwrap_or(self.switches);
            let message = early_read_message(self.model.text(name));
            self.warn_under(switches, Warning::UninitializedVariable, span, message);
        }
    }
}
