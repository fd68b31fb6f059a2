//! The part of an implementation after its `uses` clause. It needs only interfaces, which no longer
//! change, so all are read at the same time.

use std::sync::Arc;

use pascal_syntax::{Bookmark, Parser};
use source::Span;

use super::host::{ModuleHost, ModuleState};
use super::known::{Implementation, Interface};
use crate::Checker;
use crate::declarations::Definitions;

/// An implementation that is still to come.
pub(super) struct Unfinished {
    pub interface: Arc<Interface>,
    /// The name in the user's `uses` that leads to it.
    pub origin: Span,
}

/// An implementation whose units are loaded.
pub(super) enum Reading<'c> {
    /// The inputs of a remembered one hold, up to this one.
    Remembered(Arc<Implementation>, usize),
    New(Box<(ModuleState<'c>, Bookmark)>),
}

pub(super) enum Outcome {
    /// With what it has to tell other units, if it is new.
    Read(Arc<Implementation>, Definitions),
    /// The remembered one no longer holds, and is retired.
    Stale,
}

impl<'c> Reading<'c> {
    pub fn finish(self, checker: &'c Checker<'c>, interface: &Interface) -> Outcome {
        let (model, identity) = (checker.model, &interface.identity);
        let (mut module, bookmark) = match self {
            Reading::New(state) => *state,
            Reading::Remembered(section, next) => {
                if !section.inputs[next..].iter().all(|it| it.holds(checker, identity.file)) {
                    model.layers.retire(section.layer);
                    return Outcome::Stale;
                }
                checker.replay(section.layer);
                return Outcome::Read(section, Definitions::default());
            }
        };
        let mut parser = Parser::resume(&model.names, &model.sources, &bookmark);
        parser.parse_implementation(&mut ModuleHost {
            loading: None,
            identity,
            module: &mut module,
        });
        let record = module.finish(parser.settings());
        let mut definitions = std::mem::take(&mut module.cx.declaring.definitions);
        let section = Arc::new(Implementation {
            layer: module.layer(),
            inputs: module.inputs,
            scope: module.cx.env.module.scope.clone(),
            bodies: std::mem::take(&mut definitions.bodies),
            record,
        });
        *interface.implementation.lock() = Some(section.clone());
        Outcome::Read(section, definitions)
    }
}
