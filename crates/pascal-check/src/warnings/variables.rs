//! Variables that are unused, never read, or read before anything sets them; results that are
//! never set. As in fpc, "before" is the order of the text, unless `-Oodfa` asks for every path.

use model::{Body, Model, Node, ParameterMode, RoutineFlags, Storage, VarId};
use pascal_syntax::{Switch, Switches, Warning};
use rustc_hash::FxHashMap;

use super::accesses::{Accesses, Usage};
use super::globals::may_be_judged;
use super::mentions::{Extent, Mentions};
use super::paths::Paths;
use super::{GlobalUse, milder};
use crate::context::Context;
use crate::findings::Finding;
use crate::reporting::Reporter;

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

/// fpc has a number for each kind of variable that has no value.
fn unset_warning(model: &Model, variable: VarId) -> Warning {
    let declared = &model[variable];
    let [plain, managed] = match declared.storage {
        Storage::Local => [Warning::UnsetLocal, Warning::UnsetManagedLocal],
        Storage::Result => [Warning::UnsetResult, Warning::UnsetManagedResult],
        _ => [Warning::UnsetVariable, Warning::UnsetManagedVariable],
    };
    if model.is_managed(declared.ty) { managed } else { plain }
}

pub(super) fn early_read(model: &Model, variable: VarId) -> (Warning, String) {
    let name = model[variable].path.name.map_or("", |name| model.text(name));
    (unset_warning(model, variable), format!("`{name}` is read before anything sets it"))
}

impl Context<'_> {
    /// Checks a body that has no errors.
    pub fn check_variables(&mut self, body: &Body, is_block: bool) {
        if !self.reporter.wants_warnings() {
            return;
        }
        let mut usages = Usages::default();
        let (model, switches, is_instance) =
            (self.model, self.switches, self.current_instance().is_some());
        let (mentions, reporter) = (&mut self.mentions, &mut self.reporter);
        Survey { model, switches, is_instance, mentions, reporter }.visit(&mut usages, body);
        let mentions = &self.mentions;
        let is_obscure = |&it: &VarId| {
            !usages.contains_key(&it) || mentions.has_dropped_use(it) || mentions.counts_as_used(it)
        };
        self.excuse(mentions.variables().filter(is_obscure));
        for (variable, usage) in
            usages.into_iter().filter(|it| may_be_judged(self.model, &self.env, it.0))
        {
            let switches = usage.early_read.and_then(|span| mentions.switches_at(span));
            let block_switches = is_block.then(|| switches.unwrap_or(self.switches));
            self.note(Finding::GlobalUse(GlobalUse { variable, usage, block_switches }));
        }
    }
}

/// Judges the variables of one body and of the routines nested in it.
struct Survey<'a, 'c> {
    model: &'c Model,
    switches: Switches,
    is_instance: bool,
    mentions: &'a mut Mentions,
    reporter: &'a mut Reporter<'c>,
}

impl Survey<'_, '_> {
    fn visit(&mut self, usages: &mut Usages, body: &Body) {
        body.nested.iter().for_each(|nested| self.visit(usages, nested));
        // A nested routine runs after the text that follows it.
        usages.values_mut().for_each(|usage| usage.early_read = None);
        let written = usages.iter().filter(|it| it.1.is_written).map(|it| *it.0);
        let paths = self.switches.has(Switch::FLOW_ANALYSIS).then(|| written.collect());
        let paths = paths.and_then(|written| Paths::through(self.model, body, written));
        let accesses = Accesses::of(self.model, body.statements.iter().map(Node::Stmt));
        for touch in &accesses.touches {
            usages.entry(touch.variable).or_default().add(touch);
            self.mentions.find_in_tree(touch);
        }
        if let Some(paths) = &paths {
            usages.iter_mut().for_each(|(&it, usage)| usage.early_read = paths.early_read(it));
        }
        let Some(&extent) = self.mentions.extents.get(&body.routine) else { return };
        let usage = |variable: VarId| usages.get(&variable).copied().unwrap_or_default();
        // Assembler may reach any local by its offset.
        let locals = body.locals.iter().filter(|_| !accesses.has_assembler);
        locals.for_each(|&local| self.judge_local(local, usage(local), extent.last));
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
        // fpc does not miss the result in an instance of a generic.
        let is_opaque = accesses.never_returns || accesses.has_assembler || self.is_instance;
        if !usages.contains_key(&result) && !self.mentions.is_named(result) && !is_opaque {
            self.warn_of_result(body, extent, Warning::ResultNotSet, "is never set");
        } else if paths.is_some_and(|paths| paths.may_leave_unset(result)) {
            let warning = unset_warning(self.model, result);
            self.warn_of_result(body, extent, warning, "is not set on every path");
        }
        self.judge_first_read(result, usage(result));
    }

    fn judge_local(&mut self, variable: VarId, usage: Usage, at_end: Switches) {
        let span = self.model[variable].span;
        let Some(switches) = self.mentions.switches_at(span) else { return };
        match idleness(self.model, variable, usage) {
            _ if self.mentions.has_dropped_use(variable) => {}
            // Its operators set it, and may be all that it is for.
            _ if self.model.is_custom_managed(self.model[variable].ty) => {}
            Some((Warning::UnusedVariable, _)) if self.mentions.is_named(variable) => {}
            Some(_) if self.mentions.counts_as_used(variable) => {}
            Some((warning, message)) => {
                self.reporter.warn(milder(warning, switches, at_end), warning, span, message)
            }
            None => self.judge_first_read(variable, usage),
        }
    }

    fn judge_first_read(&mut self, variable: VarId, usage: Usage) {
        if let Some(span) = usage.early_read
            && self.mentions.is_named(variable)
            && !self.model.is_custom_managed(self.model[variable].ty)
            && !self.mentions.has_dropped_use(variable)
            && self.model.size_of(self.model[variable].ty) > 0
        {
            let switches = self.mentions.switches_at(span).unwrap_or(self.switches);
            let (warning, message) = early_read(self.model, variable);
            self.reporter.warn(switches, warning, span, message);
        }
    }
    fn warn_of_result(&mut self, body: &Body, extent: Extent, warning: Warning, fault: &str) {
        let message = format!("the result of `{}` {fault}", self.model.routine_name(body.routine));
        self.reporter.warn(
            milder(warning, extent.first, extent.last),
            warning,
            extent.name,
            message,
        );
    }
}
