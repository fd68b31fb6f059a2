//! Loading a program: every interface first, depth first, then the implementations. So units may
//! use each other in their implementations, and no file is parsed twice.

use std::collections::VecDeque;

use model::UnitId;
use pascal_syntax::{Options, Parser};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Name, Span};

use super::host::{ModuleHost, ModuleState};
use super::{FoundUnit, UnitRequest};
use crate::Checker;

#[derive(Clone, Copy)]
enum Progress {
    /// Its interface is being parsed.
    Open,
    Declared(UnitId),
    Missing,
}

pub(super) struct Loading<'c> {
    pub checker: &'c Checker<'c>,
    units: FxHashMap<Name, Progress>,
    unfinished: VecDeque<(Parser<'c>, ModuleState<'c>)>,
    /// A unit could not be loaded, so that unknown names are no news.
    pub has_gap: bool,
}

impl Checker<'_> {
    /// Declares a program, a library or a unit, with all the units that it uses.
    pub fn load_program(&self, file: FileId, options: Options) {
        let (units, unfinished) = Default::default();
        let mut loading = Loading { checker: self, units, unfinished, has_gap: false };
        let system =
            UnitRequest { name: "System", path: None, span: Span::NONE, module: file, paths: &[] };
        if loading.unit(&system).is_none() {
            return;
        }
        let main = loading.parse_interface(&options, ModuleState::new(self, file, None, false));
        loading.parse_implementations();
        self.start_up.put_in_order(main);
    }
}

impl<'c> Loading<'c> {
    /// The unit, with its interface declared; `None` after an error.
    pub fn unit(&mut self, request: &UnitRequest) -> Option<UnitId> {
        let name = self.checker.model.names.intern_folded(request.name);
        let failure = match self.units.get(&name) {
            Some(Progress::Declared(unit)) => return Some(*unit),
            Some(Progress::Missing) => return None,
            Some(Progress::Open) => {
                let message = format!("the interface of `{}` ends up using itself", request.name);
                Diagnostic::error(request.span, message)
                    .with_hint("move one of the uses in the circle to an implementation section")
            }
            None => match self.checker.loader.unit(request) {
                Ok(found) => return Some(self.declare(name, found)),
                Err(diagnostic) => {
                    self.units.insert(name, Progress::Missing);
                    diagnostic
                }
            },
        };
        self.has_gap = true;
        self.checker.model.diagnostics.push(failure);
        None
    }

    fn declare(&mut self, name: Name, found: FoundUnit) -> UnitId {
        let unit = match found {
            FoundUnit::Foreign(unit) => unit,
            FoundUnit::Pascal { file, options, is_library } => {
                self.open(name);
                let module = ModuleState::new(self.checker, file, Some(name), is_library);
                self.parse_interface(&options, module)
            }
        };
        self.units.insert(name, Progress::Declared(unit));
        unit
    }

    /// Notes that the interface of the unit called `name` has begun.
    pub fn open(&mut self, name: Name) {
        self.units.insert(name, Progress::Open);
    }

    fn parse_interface(&mut self, options: &Options, mut module: ModuleState<'c>) -> UnitId {
        let model = self.checker.model;
        let mut parser = Parser::new(&model.names, &model.sources, module.file, options);
        parser.parse_interface(&mut ModuleHost { loading: self, module: &mut module });
        let unit = module.unit();
        if module.is_unit() {
            self.units.insert(model.names.fold(model[unit].name), Progress::Declared(unit));
        }
        self.unfinished.push_back((parser, module));
        unit
    }

    fn parse_implementations(&mut self) {
        while let Some((mut parser, mut module)) = self.unfinished.pop_front() {
            parser.parse_implementation(&mut ModuleHost { loading: self, module: &mut module });
            module.finish(parser.settings());
        }
    }
}
