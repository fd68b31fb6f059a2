//! Leads an error inside an instance back to the user's line that asked for the instance.

use model::{Model, Owner};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};

use super::{arguments_of, is_open, path_of};

/// Threads find the mentions of an instance in any order, so errors are traced only at the end.
#[derive(Default)]
pub struct Origins {
    /// For each instance, the units and instances that mention it, and where.
    mentions: Mutex<FxHashMap<Owner, FxHashSet<(Owner, Span)>>>,
    /// The instances that have an error, by its place and text.
    faults: Mutex<FxHashMap<(Span, String), Vec<Owner>>>,
}

fn is_library(model: &Model, owner: Owner) -> bool {
    match owner {
        Owner::Unit(unit) => model[unit].is_library,
        _ => path_of(model, owner).is_some_and(|path| model[path.unit].is_library),
    }
}

impl Origins {
    pub(super) fn add_mention(&self, instance: Owner, user: Owner, span: Span) {
        self.mentions.lock().entry(instance).or_default().insert((user, span));
    }

    pub fn add_fault(&self, model: &Model, instance: Owner, error: &Diagnostic) {
        if !is_open(model, instance) {
            let key = (error.span, error.message.clone());
            self.faults.lock().entry(key).or_default().push(instance);
        }
    }

    /// An error in the library's text moves to the user's line; one in the user's points there.
    pub fn trace(&self, model: &Model, error: &mut Diagnostic) {
        let faults = self.faults.lock();
        let Some(instances) = faults.get(&(error.span, error.message.clone())) else { return };
        let Some(origin) = self.first_origin(model, instances) else { return };
        let (span, text) = match is_library(model, instances[0]) {
            true => (std::mem::replace(&mut error.span, origin), "in this code of the generic"),
            false => (origin, "in the instance that is asked for here"),
        };
        error.labels.insert(0, source::Label { span, text: text.into() });
    }

    /// The first place, outside any generic, from which the user's code reaches one of these.
    fn first_origin(&self, model: &Model, instances: &[Owner]) -> Option<Span> {
        let mentions = self.mentions.lock();
        let (mut pending, mut seen, mut found) = (instances.to_vec(), FxHashSet::default(), vec![]);
        while let Some(instance) = pending.pop() {
            for &(user, span) in mentions.get(&instance).into_iter().flatten() {
                if arguments_of(model, user).is_empty() {
                    found.extend((!is_library(model, user)).then_some(span));
                } else if seen.insert(user) {
                    pending.push(user);
                }
            }
        }
        found.into_iter().min_by_key(|span| (model.sources.path(span.file), span.start, span.end))
    }
}
