//! Loading a program: every interface first, depth first, then the implementations. So units may
//! use each other in their implementations, and no file is parsed twice.

use std::collections::VecDeque;

use model::UnitId;
use pascal_syntax::ast::ModuleKind;
use pascal_syntax::{Options, Parser};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Label, Name, Span};

use super::host::{ModuleHost, ModuleState};
use super::start_up::ModuleRecord;
use super::{ForeignModule, FoundUnit, LoadedModule, UnitRequest};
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
    unfinished: VecDeque<(Parser<'c>, ModuleState<'c>, Span)>,
    /// The name in the user's `uses` that leads to the library unit being read.
    pub origin: Span,
    /// A unit could not be loaded, so that unknown names are no news.
    pub has_gap: bool,
}

impl Checker<'_> {
    /// Declares a program, a library or a unit, with all the units that it uses.
    pub fn load_program(&self, file: FileId, options: Options) {
        let Some(mut loading) = self.load_system(file) else { return };
        let main = loading.parse_interface(&options, ModuleState::new(self, file, None, false));
        loading.parse_implementations();
        self.start_up.put_in_order(main);
        self.check_prototype_bodies();
    }

    /// Declares a program in another language, after the units that options imply.
    pub fn load_foreign_program(&self, file: FileId, implied_units: &[String]) {
        let Some(mut loading) = self.load_system(file) else { return };
        let implied = implied_units.iter().filter_map(|name| loading.unit(&implied(name, file)));
        let imports = [UnitId::SYSTEM].into_iter().chain(implied).collect();
        let main = loading.declare_foreign(file, ModuleKind::Program, imports);
        loading.parse_implementations();
        main.into_iter().for_each(|main| self.start_up.put_in_order(main));
    }

    fn load_system(&self, main: FileId) -> Option<Loading<'_>> {
        let (units, unfinished, origin) = Default::default();
        let mut loading = Loading { checker: self, units, unfinished, origin, has_gap: false };
        loading.unit(&implied("System", main)).map(|_| loading)
    }
}

fn implied(name: &str, module: FileId) -> UnitRequest<'_> {
    UnitRequest { name, path: None, span: Span::NONE, module, paths: &[] }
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
                Ok(found) => return self.declare(name, found, request.path.is_some()),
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

    /// As [`Self::unit`], but a name that is no unit's may follow one of the namespaces. Also gives
    /// the name that was found.
    pub fn unit_in(
        &mut self,
        namespaces: &[String],
        request: &UnitRequest,
    ) -> Option<(UnitId, String)> {
        let longer = namespaces.iter().map(|namespace| format!("{namespace}.{}", request.name));
        let exists =
            |name: &String| self.checker.loader.has_unit(&UnitRequest { name, ..*request });
        let mut names = std::iter::once(request.name.to_owned()).chain(longer);
        let found = (!namespaces.is_empty()).then(|| names.find(exists)).flatten();
        let name = found.unwrap_or_else(|| request.name.to_owned());
        Some((self.unit(&UnitRequest { name: &name, ..*request })?, name))
    }

    fn declare(&mut self, name: Name, found: FoundUnit, has_path: bool) -> Option<UnitId> {
        self.open(name);
        let unit = match found {
            FoundUnit::Foreign(file) => self.declare_foreign(file, ModuleKind::Unit, Vec::new()),
            FoundUnit::Pascal { file, options, is_library, sequel } => {
                let mut module = ModuleState::new(self.checker, file, Some(name), is_library);
                module.allows_other_name = has_path || options.allows_other_unit_name;
                let unit = self.parse_interface(&options, module);
                if let Some(sequel) = sequel.and_then(|name| self.unit(&implied(name, file))) {
                    self.checker.start_up.add_sequel(unit, sequel);
                }
                Some(unit)
            }
        };
        self.has_gap |= unit.is_none();
        self.units.insert(name, unit.map_or(Progress::Missing, Progress::Declared));
        unit
    }

    fn declare_foreign(
        &mut self,
        file: FileId,
        kind: ModuleKind,
        mut imports: Vec<UnitId>,
    ) -> Option<UnitId> {
        let checker = self.checker;
        let mut load =
            |request: &UnitRequest| self.unit(request).inspect(|&unit| imports.push(unit));
        let ForeignModule { stage, main } =
            checker.loader.foreign(file, kind == ModuleKind::Program, &mut load)?;
        let module = LoadedModule { unit: stage.unit, kind, file, settings: Default::default() };
        checker.start_up.add_module(ModuleRecord {
            module,
            imports,
            interface_imports: 0,
            stage,
            main,
        });
        Some(stage.unit)
    }

    /// Notes that the interface of the unit called `name` has begun.
    pub fn open(&mut self, name: Name) {
        self.units.insert(name, Progress::Open);
    }

    fn parse_interface(&mut self, options: &Options, mut module: ModuleState<'c>) -> UnitId {
        let model = self.checker.model;
        let mut parser = Parser::new(&model.names, &model.sources, module.file, options);
        self.parse(&mut module, |host| parser.parse_interface(host));
        let unit = module.unit();
        if module.is_unit() {
            module.end_interface();
            self.units.insert(model.names.fold(model[unit].name), Progress::Declared(unit));
        }
        self.unfinished.push_back((parser, module, self.origin));
        unit
    }

    fn parse_implementations(&mut self) {
        while let Some((mut parser, mut module, origin)) = self.unfinished.pop_front() {
            self.origin = origin;
            self.parse(&mut module, |host| parser.parse_implementation(host));
            if parser.settings().names_variant {
                self.import_variants(&mut module);
            }
            module.finish(parser.settings());
        }
    }

    /// Reads one section. An error in the library's also names the user's line that needs it.
    fn parse(&mut self, module: &mut ModuleState<'c>, read: impl FnOnce(&mut ModuleHost<'_, 'c>)) {
        let (diagnostics, origin) = (&self.checker.model.diagnostics, self.origin);
        let (earlier, mut index) = (diagnostics.error_count(), 0..);
        read(&mut ModuleHost { loading: self, module });
        if module.is_library && !origin.is_none() {
            diagnostics.amend_errors(|error| {
                if index.next() >= Some(earlier) && error.labels.iter().all(|it| it.span != origin)
                {
                    error.labels.push(Label { span: origin, text: "this unit needs it".into() });
                }
            });
        }
    }

    /// The user's Variants work without `uses Variants`, where the library is at hand.
    fn import_variants(&mut self, module: &mut ModuleState<'c>) {
        let (model, request) = (self.checker.model, implied("Variants", module.file));
        let is_wanted = !model[module.unit()].is_library;
        let is_known = self.units.contains_key(&model.names.intern_folded(request.name));
        if is_wanted && (is_known || self.checker.loader.unit(&request).is_ok()) {
            self.unit(&request).into_iter().for_each(|unit| module.import(unit));
        }
    }
}
