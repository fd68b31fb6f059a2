//! Takes one module from the parser, and checks each declaration as it arrives.

use std::sync::Arc;

use model::{RoutineId, Scope, Stage, Unit, UnitId, Visibility};
use pascal_syntax::ast::{self, BlockKind, ModuleKind, Section};
use pascal_syntax::{
    Answer, Host, IncludeRequest, Mode, ModeSwitches, ModuleSettings, OpenScope, Question,
};
use source::{Diagnostic, FileId, Name, Span};

use super::loading::Loading;
use super::start_up::ModuleRecord;
use super::{BodySource, LoadedModule, UnitRequest};
use crate::Checker;
use crate::context::Context;
use crate::environment::{Environment, Module};
use crate::warnings::hints;

type Condition = fn(&ModuleSettings) -> bool;

/// The units that a module uses without saying so, and when it does.
const IMPLIED_UNITS: [(&str, Condition); 5] = [
    ("ObjPas", |settings| settings.has(ModeSwitches::OBJPAS)),
    ("MacPas", |settings| settings.mode == Mode::MacPas),
    ("Iso7185", |settings| settings.mode.is_iso_like()),
    ("ExtPas", |settings| settings.mode == Mode::ExtendedPascal),
    ("UUChar", |settings| settings.has(ModeSwitches::UNICODESTRINGS)),
];

/// A module between the parser's steps.
pub(super) struct ModuleState<'c> {
    pub file: FileId,
    /// Until the header comes, it stands in System.
    cx: Context<'c>,
    /// The name that it was asked for by; `None` for the main file.
    wanted: Option<Name>,
    pub allows_other_name: bool,
    pub is_library: bool,
    kind: Option<ModuleKind>,
    /// The units in its `uses` clauses.
    named: Vec<UnitId>,
    interface_imports: usize,
    initialize: Option<RoutineId>,
    finalize: Option<RoutineId>,
    main: Option<RoutineId>,
    has_syntax_error: bool,
}

impl<'c> ModuleState<'c> {
    pub fn new(
        checker: &'c Checker<'c>,
        file: FileId,
        wanted: Option<Name>,
        is_library: bool,
    ) -> Self {
        let (mode, features) = Default::default();
        let module = Module {
            unit: UnitId::SYSTEM,
            mode,
            features,
            code_page: None,
            imports: Default::default(),
            heading_files: Vec::new(),
        };
        ModuleState {
            file,
            cx: Context::new(checker, Environment::new(Arc::new(module))),
            wanted,
            allows_other_name: false,
            is_library,
            kind: None,
            interface_imports: 0,
            named: Vec::new(),
            initialize: None,
            finalize: None,
            main: None,
            has_syntax_error: false,
        }
    }

    /// A module too broken to have a header gets one here.
    pub fn unit(&mut self) -> UnitId {
        if self.kind.is_none() {
            self.begin(ModuleKind::Program, None, Span::NONE);
        }
        self.cx.unit()
    }

    /// System may name itself, which no interface can wait for.
    pub fn end_interface(&mut self) {
        if self.unit() != UnitId::SYSTEM {
            self.interface_imports = self.cx.env.module.imports.units().len();
        }
    }

    pub fn is_unit(&self) -> bool {
        self.kind == Some(ModuleKind::Unit)
    }

    fn begin(&mut self, kind: ModuleKind, name: Option<Name>, span: Span) {
        let model = self.cx.model;
        self.kind = Some(kind);
        if self.wanted == Some(model.names.fold(model[UnitId::SYSTEM].name)) {
            return;
        }
        let name = name.unwrap_or_else(|| model.names.intern("Program"));
        let unit = Unit { name, span, is_library: self.is_library, scope: Scope::default() };
        let module = Arc::make_mut(&mut self.cx.env.module);
        module.unit = model.add_unit(unit);
        module.imports.add(model, UnitId::SYSTEM);
    }

    fn check_header(&mut self, header: &ast::ModuleHeader) {
        let Some(wanted) = self.wanted else { return };
        let model = self.cx.model;
        match &header.name {
            Some(name) if header.kind == ModuleKind::Unit => {
                if name.whole.name != wanted && !name.whole.is_missing() && !self.allows_other_name
                {
                    let (found, wanted) = (model.text(name.whole.spelling), model.text(wanted));
                    let message = format!("the unit is used as `{wanted}`, but is named `{found}`");
                    self.cx.error(name.whole.span, message);
                }
            }
            _ => {
                let message = format!("`{}` is used as a unit, but is not one", model.text(wanted));
                self.cx.error(header.span, message);
            }
        }
    }

    fn adopt(&mut self, settings: &ModuleSettings) {
        let module = Arc::make_mut(&mut self.cx.env.module);
        module.mode = settings.mode;
        module.features = settings.mode_switches;
        module.code_page = settings.code_page;
    }

    pub fn import(&mut self, unit: UnitId) {
        if unit != self.cx.unit() {
            Arc::make_mut(&mut self.cx.env.module).imports.add(self.cx.model, unit);
        }
    }

    /// The unit is known by the name that was `found`, and by each ending of it down to `name`.
    fn import_named(&mut self, unit: UnitId, name: ast::Ident, found: &str) {
        let spelling = self.cx.model.text(name.spelling);
        let own = self.cx.model[self.cx.unit()].name;
        if name.name == self.cx.model.names.fold(own) {
            self.cx.error(name.span, format!("`{spelling}` is the name of this module itself"));
        } else if self.named.contains(&unit) || unit == UnitId::SYSTEM {
            self.cx.error(name.span, format!("the unit `{spelling}` is already in use"));
        }
        self.named.extend((name.span != Span::NONE).then_some(unit));
        self.import(unit);
        let endings = std::iter::successors(Some(found), |name| Some(name.split_once('.')?.1));
        for ending in endings.take_while(|ending| ending.len() >= spelling.len()) {
            Arc::make_mut(&mut self.cx.env.module).imports.add_name(self.cx.model, unit, ending);
        }
    }

    pub fn finish(mut self, settings: &ModuleSettings) {
        let unit = self.unit();
        if settings.is_interface_only {
            self.cx.leave_to_linker();
        } else if !self.has_syntax_error {
            self.cx.require_implementations();
        }
        self.cx.checker.globals.excuse(self.cx.mentions.variables());
        let kind = self.kind.unwrap_or(ModuleKind::Program);
        self.cx.checker.start_up.add_module(ModuleRecord {
            module: LoadedModule { unit, kind, file: self.file, settings: settings.clone() },
            imports: self.cx.env.module.imports.units().to_vec(),
            interface_imports: self.interface_imports,
            stage: Stage { unit, initialize: self.initialize, finalize: self.finalize },
            main: self.main,
        });
    }
}

pub(super) struct ModuleHost<'a, 'c> {
    pub loading: &'a mut Loading<'c>,
    pub module: &'a mut ModuleState<'c>,
}

impl ModuleHost<'_, '_> {
    fn import_implied(&mut self, settings: &ModuleSettings) {
        let model = self.module.cx.model;
        let own = self.module.unit();
        for (name, is_implied) in IMPLIED_UNITS {
            let is_own = name.eq_ignore_ascii_case(model.text(model[own].name));
            if is_implied(settings) && own != UnitId::SYSTEM && !is_own {
                let module = self.module.file;
                let request =
                    UnitRequest { name, path: None, span: Span::NONE, module, paths: &[] };
                self.loading.unit(&request).into_iter().for_each(|unit| self.module.import(unit));
            }
        }
    }
}

impl Host for ModuleHost<'_, '_> {
    fn header(&mut self, header: ast::ModuleHeader) {
        let name = header.name.as_ref().map(|name| name.whole);
        self.module.check_header(&header);
        self.module.begin(header.kind, name.map(|name| name.spelling), header.span);
        Arc::make_mut(&mut self.module.cx.env.module).heading_files = header.parameters;
        if let (ModuleKind::Unit, Some(name)) = (header.kind, name) {
            self.module.cx.record_hints(ast::Ident { span: header.span, ..name }, header.hints);
            self.loading.open(name.name);
        }
    }

    fn uses(&mut self, section: Section, units: Vec<ast::UsedUnit>, settings: &ModuleSettings) {
        if !self.module.has_syntax_error {
            self.module.cx.require_forward_types();
        }
        self.module.adopt(settings);
        self.import_implied(settings);
        for used in units.iter().filter(|used| !used.name.whole.is_missing()) {
            let name = used.name.whole;
            let request = UnitRequest {
                name: self.module.cx.model.text(name.spelling),
                path: used.path.as_deref(),
                span: name.span,
                module: self.module.file,
                paths: &settings.unit_paths,
            };
            if self.module.cx.is_users_code() {
                self.loading.origin = name.span;
            }
            if let Some((unit, found)) = self.loading.unit_in(&settings.namespaces, &request) {
                self.module.import_named(unit, name, &found);
                self.module.cx.under(used.switches, |cx| hints::heed_unit(cx, unit, name.span));
            }
        }
        let cx = &mut self.module.cx;
        cx.is_muted = self.loading.has_gap;
        cx.declaring.is_tentative = self.loading.has_gap;
        cx.declaring.enter_section(match section {
            Section::Interface => Visibility::Public,
            Section::Implementation => Visibility::Private,
        });
    }

    fn declaration(&mut self, declaration: ast::Declaration, settings: &ModuleSettings) {
        if settings.code_page != self.module.cx.env.module.code_page {
            self.module.adopt(settings);
        }
        self.module.cx.declare(&declaration);
    }

    fn block(&mut self, kind: BlockKind, body: Arc<ast::Body>) {
        let module = &mut *self.module;
        let (name, slot) = match kind {
            BlockKind::Initialization => ("$initialization", &mut module.initialize),
            BlockKind::Finalization => ("$finalization", &mut module.finalize),
            BlockKind::Main => ("$main", &mut module.main),
        };
        let cx = &mut module.cx;
        let routine = cx.block_routine(name, body.block.span);
        *slot = Some(routine);
        if !cx.declaring.is_tentative {
            let source = BodySource { header: None, body, env: cx.frozen_env() };
            cx.checker.sources.add(routine, Arc::new(source));
        }
    }

    fn include(&mut self, request: &IncludeRequest) -> Option<FileId> {
        self.loading.checker.loader.include(request)
    }

    fn ask(
        &mut self,
        question: Question,
        path: &[ast::Ident],
        open: &[OpenScope],
    ) -> Option<Answer> {
        super::conditionals::answer(&self.module.cx, question, path, open)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.module.has_syntax_error |= diagnostic.is_error();
        self.module.cx.model.diagnostics.push(diagnostic);
    }
}
