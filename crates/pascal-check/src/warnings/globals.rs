//! The variables of a program, or of a unit's implementation. Any of its routines may use one, so
//! they are judged when all bodies have been checked.

use model::{LayerId, Model, Storage, VarId};
use parking_lot::Mutex;
use pascal_syntax::{Switches, Warning};
use rustc_hash::FxHashMap;
use source::{Diagnostic, Span};

use super::accesses::Usage;
use super::variables::{early_read, idleness};
use crate::Checker;
use crate::context::Context;
use crate::environment::Environment;
use crate::findings::Finding;

#[derive(Default)]
pub struct Globals(Mutex<FxHashMap<VarId, Dossier>>);

/// Each entry counts for as long as its layer is live, as an editor may replace a body.
#[derive(Default)]
struct Dossier {
    switches: Switches,
    uses: Vec<(LayerId, GlobalUse)>,
    excuses: Vec<LayerId>,
}

/// The sum of a variable's uses.
#[derive(Default)]
struct Global {
    usage: Usage,
    is_relied_on: bool,
    is_written_elsewhere: bool,
    /// Where a block of the module reads it before that sets it, and the switches there.
    early_read: Option<(Span, Switches)>,
}

/// What one body does to a variable.
#[derive(Clone)]
pub struct GlobalUse {
    pub(super) variable: VarId,
    pub(super) usage: Usage,
    /// Given if the body is a block of the module, and not a routine.
    pub(super) block_switches: Option<Switches>,
}

impl Context<'_> {
    /// These are named where no body shows what becomes of them.
    pub fn excuse(&self, variables: impl IntoIterator<Item = VarId>) {
        let judged = variables.into_iter().filter(|&it| may_be_judged(self.model, &self.env, it));
        judged.for_each(|variable| self.note(Finding::Excuse(variable)));
    }
}

impl Globals {
    pub fn declare(&self, variable: VarId, switches: Switches) {
        self.0.lock().insert(variable, Dossier { switches, ..Dossier::default() });
    }

    pub fn excuse(&self, layer: LayerId, variable: VarId) {
        self.0.lock().entry(variable).and_modify(|it| it.excuses.push(layer));
    }

    pub fn add(&self, layer: LayerId, usage: GlobalUse) {
        self.0.lock().entry(usage.variable).and_modify(|it| it.uses.push((layer, usage)));
    }
}

impl Dossier {
    /// `None` if the variable is excused.
    fn sum(&self, model: &Model) -> Option<Global> {
        let mut global = Global::default();
        for (_, each) in self.uses.iter().filter(|it| model.layers.is_live(it.0)) {
            let GlobalUse { usage, block_switches, .. } = *each;
            let read = usage.early_read.zip(block_switches);
            global.usage.is_read |= usage.is_read;
            global.usage.is_written |= usage.is_written;
            global.is_relied_on |= usage.early_read.is_some();
            global.is_written_elsewhere |= usage.is_written && read.is_none();
            global.early_read =
                global.early_read.into_iter().chain(read).min_by_key(|it| it.0.start);
        }
        self.excuses.iter().all(|&it| !model.layers.is_live(it)).then_some(global)
    }
}

impl Checker<'_> {
    /// The warnings about them, in no order. They hold only for a program without errors.
    pub fn judge_globals(&self) -> Vec<Diagnostic> {
        let (model, mut warnings) = (self.model, Vec::new());
        for (&variable, dossier) in self.globals.0.lock().iter() {
            let Some(global) = dossier.sum(model) else { continue };
            let declared = &model[variable];
            let name = declared.path.name.map_or("", |name| model.text(name));
            // To fpc, finalising a variable is a use.
            let is_managed = model.is_managed(declared.ty);
            let at_declaration = (declared.span, dossier.switches);
            let first_read = global.early_read.filter(|_| !global.is_written_elsewhere);
            let ((span, switches), (warning, message)) =
                match (idleness(model, variable, global.usage), first_read) {
                    (Some((Warning::UnreadVariable, _)), _) if is_managed => continue,
                    (Some(complaint), _) => (at_declaration, complaint),
                    _ if model.size_of(declared.ty) == 0 => continue,
                    (None, Some(read)) => (read, early_read(model, variable)),
                    (None, None) if global.usage.is_written || is_managed => {
                        continue;
                    }
                    (None, None) if global.is_relied_on => {
                        let message = format!("the variable `{name}` is read, but never set");
                        (at_declaration, (Warning::UnassignedVariable, message))
                    }
                    (None, None) => continue,
                };
            warnings.extend(switches.warning(warning, span, message));
        }
        warnings
    }
}

pub(super) fn may_be_judged(model: &Model, env: &Environment, variable: VarId) -> bool {
    let declared = &model[variable];
    matches!(declared.storage, Storage::Static) && declared.path.unit == env.module.unit
}
