//! Takes one section of a module from the parser, and checks each declaration as it arrives.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use model::{LayerId, RoutineId, Scope, Stage, Unit, UnitId, Visibility};
use pascal_syntax::ast::{self, BlockKind, ModuleKind, Section};
use pascal_syntax::{
    Answer, Host, IncludeRequest, Landmark, Mode, ModeSwitches, ModuleSettings, OpenScope,
    Question, Switches,
};
use source::{Diagnostic, FileId, Name, Span};

use super::inputs::{Input, Use};
use super::known::{Identity, Interface};
use super::loading::Loading;
use super::start_up::ModuleRecord;
use super::{BodySource, LoadedModule};
use crate::Checker;
use crate::context::Context;
use crate::declarations::{DeclarationState, Definitions};
use crate::environment::{Environment, Module};
use crate::reporting::{Pass, trace_to};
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

/// What an interface leaves for its implementation.
pub(super) struct Handover {
    module: Arc<Module>,
    declaring: DeclarationState,
    switches: Switches,
    heading: Heading,
}

impl Handover {
    pub fn is_unit(&self) -> bool {
        self.heading.kind == Some(ModuleKind::Unit)
    }
}

/// What is known of a module, other than its declarations.
#[derive(Clone, Default)]
struct Heading {
    kind: Option<ModuleKind>,
    /// The units in its `uses` clauses.
    named: Vec<UnitId>,
    interface_imports: usize,
    syntax_errors: Vec<Span>,
}

/// A section that is being read.
pub(super) struct ModuleState<'c> {
    pub file: FileId,
    /// Until the header comes, it stands in System.
    pub cx: Context<'c>,
    pub inputs: Vec<Input>,
    heading: Heading,
    initialize: Option<RoutineId>,
    finalize: Option<RoutineId>,
    main: Option<RoutineId>,
}

impl<'c> ModuleState<'c> {
    fn new(checker: &'c Checker<'c>, file: FileId, module: Module) -> Self {
        let env = Environment::new(Arc::new(module));
        ModuleState {
            file,
            cx: Context::new(checker, checker.model.layers.open(), env),
            inputs: vec![Input::text(checker, file)],
            heading: Heading::default(),
            initialize: None,
            finalize: None,
            main: None,
        }
    }

    pub fn of_interface(checker: &'c Checker<'c>, file: FileId) -> Self {
        let (mode, features, serials, imports) = Default::default();
        let (unit, scope) = (UnitId::SYSTEM, checker.model[UnitId::SYSTEM].scope.clone());
        let (code_page, heading_files, has_gap) = Default::default();
        let module = Module {
            unit,
            scope,
            serials,
            mode,
            features,
            code_page,
            imports,
            has_gap,
            heading_files,
        };
        ModuleState::new(checker, file, module)
    }

    pub fn of_implementation(checker: &'c Checker<'c>, interface: &Interface) -> Self {
        let Handover { module, declaring, switches, heading } = &interface.handover;
        let module = Module {
            scope: Arc::new(Scope::continuing(module.scope.clone())),
            serials: Arc::new(AtomicU32::new(module.serials.load(Ordering::Relaxed))),
            ..Module::clone(module)
        };
        let mut state = ModuleState::new(checker, interface.identity.file, module);
        checker.model.layers.need(state.layer(), interface.layer);
        (state.heading, state.cx.switches) = (heading.clone(), *switches);
        state.cx.declaring = declaring.clone();
        state
    }

    pub fn layer(&self) -> LayerId {
        self.cx.layer
    }

    /// A module too broken to have a header gets one here.
    pub fn into_handover(mut self, identity: &Identity) -> (UnitId, Vec<Input>, Handover) {
        if self.heading.kind.is_none() {
            self.begin(identity, ModuleKind::Program, None, Span::NONE);
        }
        self.keep_if_sound();
        self.cx.recorder.section(self.file, Section::Interface, &self.cx.env);
        let ModuleState { cx, inputs, mut heading, .. } = self;
        let (unit, module, mut declaring) = (cx.unit(), cx.env.module, cx.declaring);
        // System may name itself, which no interface can wait for.
        if heading.kind == Some(ModuleKind::Unit) && unit != UnitId::SYSTEM {
            heading.interface_imports = module.imports.units().len();
        }
        declaring.unimplemented.retain(|&it| cx.model[it].implementation.get().is_none());
        declaring.definitions = Definitions::of_promised(&declaring.unimplemented);
        (unit, inputs, Handover { module, declaring, switches: cx.switches, heading })
    }

    /// Errors that follow from others are not reported, but count here.
    fn keep_if_sound(&self) {
        let Context { reporter, env, .. } = &self.cx;
        if reporter.error_count > 0 || reporter.pass.is_muted() || env.module.has_gap {
            self.cx.model.layers.retire_afterwards(self.layer());
        }
    }

    fn begin(&mut self, identity: &Identity, kind: ModuleKind, name: Option<Name>, span: Span) {
        let model = self.cx.model;
        self.heading.kind = Some(kind);
        if identity.wanted == Some(model.names.fold(model[UnitId::SYSTEM].name)) {
            return;
        }
        let name = name.unwrap_or_else(|| model.names.intern("Program"));
        let unit = model.add_unit(self.layer(), Unit::new(name, span, identity.is_library));
        let module = Arc::make_mut(&mut self.cx.env.module);
        (module.unit, module.scope) = (unit, model[unit].scope.clone());
        module.imports.add(model, UnitId::SYSTEM);
        self.cx.reporter.unit = unit;
    }

    fn check_header(&mut self, identity: &Identity, header: &ast::ModuleHeader) {
        let Some(wanted) = identity.wanted else { return };
        let model = self.cx.model;
        match &header.name {
            Some(name) if header.kind == ModuleKind::Unit => {
                if name.whole.name != wanted
                    && !name.whole.is_missing()
                    && !identity.allows_other_name
                {
                    let (found, wanted) = (model.text(name.whole.spelling), model.text(wanted));
                    let message = format!("the unit is used as `{wanted}`, but is named `{found}`");
                    self.cx.reporter.error(name.whole.span, message);
                }
            }
            _ => {
                let message = format!("`{}` is used as a unit, but is not one", model.text(wanted));
                self.cx.reporter.error(header.span, message);
            }
        }
    }

    fn adopt(&mut self, settings: &ModuleSettings) {
        let module = Arc::make_mut(&mut self.cx.env.module);
        module.mode = settings.mode;
        module.features = settings.mode_switches;
        module.code_page = settings.code_page;
    }

    fn import(&mut self, unit: UnitId) {
        self.cx.model.layers.need(self.layer(), self.cx.model.layer_of(unit));
        if unit != self.cx.unit() {
            Arc::make_mut(&mut self.cx.env.module).imports.add(self.cx.model, unit);
        }
    }

    /// The unit is known by `name`, by the name that was `found`, and by the endings between them.
    fn import_named(&mut self, unit: UnitId, name: ast::Ident, found: &str) {
        let spelling = self.cx.model.text(name.spelling);
        let own = self.cx.model[self.cx.unit()].name;
        if name.name == self.cx.model.names.fold(own) {
            self.cx
                .reporter
                .error(name.span, format!("`{spelling}` is the name of this module itself"));
        } else if self.heading.named.contains(&unit) || unit == UnitId::SYSTEM {
            self.cx.reporter.error(name.span, format!("the unit `{spelling}` is already in use"));
        }
        self.heading.named.extend((name.span != Span::NONE).then_some(unit));
        self.import(unit);
        let endings = std::iter::successors(Some(found), |name| Some(name.split_once('.')?.1));
        for ending in endings.take_while(|ending| ending.len() >= spelling.len()).chain([spelling])
        {
            Arc::make_mut(&mut self.cx.env.module).imports.add_name(self.cx.model, unit, ending);
        }
    }

    /// Ends an implementation.
    pub fn finish(&mut self, settings: &ModuleSettings) -> ModuleRecord {
        if settings.is_interface_only {
            self.cx.leave_to_linker();
        } else if self.heading.syntax_errors.iter().all(|&it| self.cx.recorder.is_in_body(it)) {
            self.cx.require_implementations();
        }
        self.cx.excuse(self.cx.mentions.variables());
        self.keep_if_sound();
        self.cx.recorder.section(self.file, Section::Implementation, &self.cx.env);
        let (unit, kind) = (self.cx.unit(), self.heading.kind.unwrap_or(ModuleKind::Program));
        ModuleRecord {
            module: LoadedModule { unit, kind, file: self.file, settings: settings.clone().into() },
            imports: self.cx.env.module.imports.units().to_vec(),
            interface_imports: self.heading.interface_imports,
            stage: Stage { unit, initialize: self.initialize, finalize: self.finalize },
            main: self.main,
        }
    }
}

pub(super) struct ModuleHost<'a, 'c> {
    /// Absent once the `uses` clauses are read.
    pub loading: Option<&'a mut Loading<'c>>,
    pub identity: &'a Identity,
    pub module: &'a mut ModuleState<'c>,
}

impl ModuleHost<'_, '_> {
    fn follow(&mut self, used: Use) -> Option<(UnitId, String)> {
        let Some((unit, found)) = self.loading.as_mut()?.follow(&used, self.identity) else {
            Arc::make_mut(&mut self.module.cx.env.module).has_gap = true;
            return None;
        };
        self.module.inputs.push(Input::Unit(used, unit, found.clone()));
        Some((unit, found))
    }

    /// Only the user's modules get one, so the library is the same in every program.
    fn import_supplement(&mut self, unit: UnitId, settings: &ModuleSettings) {
        let cx = &self.module.cx;
        let closures = ModeSwitches::FUNCTIONREFERENCES | ModeSwitches::ANONYMOUSFUNCTIONS;
        if settings.mode_switches.intersects(closures)
            && !self.identity.is_library
            && cx.model[unit].is_library
            && let Some(name) = cx.checker.loader.supplement(cx.model.text(cx.model[unit].name))
            && let Some((supplement, _)) = self.follow(Use::implied(name))
        {
            Arc::make_mut(&mut self.module.cx.env.module).imports.add_supplement(unit, supplement);
            self.module.import(supplement);
        }
    }

    fn import_implied(&mut self, settings: &ModuleSettings) {
        let (model, own) = (self.module.cx.model, self.module.cx.unit());
        for (name, is_implied) in IMPLIED_UNITS {
            let is_own = name.eq_ignore_ascii_case(model.text(model[own].name));
            if is_implied(settings)
                && own != UnitId::SYSTEM
                && !is_own
                && let Some((unit, _)) = self.follow(Use::implied(name))
            {
                self.module.import(unit);
            }
        }
    }
}

impl Host for ModuleHost<'_, '_> {
    fn header(&mut self, header: ast::ModuleHeader) {
        let name = header.name.as_ref().map(|name| name.whole);
        self.module.check_header(self.identity, &header);
        self.module.begin(self.identity, header.kind, name.map(|name| name.spelling), header.span);
        Arc::make_mut(&mut self.module.cx.env.module).heading_files = header.parameters;
        let cx = &mut self.module.cx;
        name.into_iter().for_each(|name| cx.recorder.module(cx.env.module.unit, name, header.span));
        if let (ModuleKind::Unit, Some(name), Some(loading)) =
            (header.kind, name, &mut self.loading)
        {
            self.module.cx.record_hints(ast::Ident { span: header.span, ..name }, header.hints);
            loading.open(name.name);
        }
    }

    fn uses(&mut self, section: Section, units: Vec<ast::UsedUnit>, settings: &ModuleSettings) {
        if self.module.heading.syntax_errors.is_empty() {
            self.module.cx.require_forward_types();
        }
        self.module.adopt(settings);
        self.import_implied(settings);
        for used in units.iter().filter(|used| !used.name.whole.is_missing()) {
            let name = used.name.whole;
            let found = self.follow(Use {
                name: self.module.cx.model.text(name.spelling).into(),
                path: used.path.clone(),
                span: name.span,
                paths: settings.unit_paths.clone(),
                namespaces: settings.namespaces.clone(),
            });
            if let Some((unit, found)) = found {
                self.module.import_named(unit, name, &found);
                self.import_supplement(unit, settings);
                self.module.cx.recorder.unit(name.span, unit);
                self.module.cx.under(used.switches, |cx| hints::heed_unit(cx, unit, name.span));
            }
        }
        let cx = &mut self.module.cx;
        let has_gap = self.loading.as_ref().is_some_and(|loading| loading.has_gap);
        cx.reporter.pass =
            if has_gap && !cx.checker.memory.serves_editor { Pass::Draft } else { Pass::Code };
        cx.declaring.enter_section(match section {
            Section::Interface => Visibility::Public,
            Section::Implementation => Visibility::Private,
        });
    }

    fn declaration(&mut self, declaration: ast::Declaration, settings: &ModuleSettings) {
        if settings.code_page != self.module.cx.env.module.code_page {
            self.module.adopt(settings);
        }
        self.module.cx.recorder.outline(Span::NONE, std::slice::from_ref(&declaration));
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
        if !cx.reporter.pass.is_draft() {
            let source = BodySource { header: None, body, env: cx.env.frozen() };
            cx.declaring.definitions.bodies.insert(routine, Arc::new(source));
        }
    }

    fn include(&mut self, request: &IncludeRequest) -> Option<FileId> {
        let checker = self.module.cx.checker;
        let file = checker.loader.include(request)?;
        let (name, from, paths) = (request.name.into(), request.from, request.paths.into());
        let inputs = [Input::Include { name, from, paths, file }, Input::text(checker, file)];
        self.module.inputs.extend(inputs);
        self.module.cx.recorder.include(file);
        Some(file)
    }

    fn build_fact(&mut self, name: &str) -> String {
        let value = self.module.cx.checker.loader.build_fact(name);
        self.module.inputs.push(Input::BuildFact { name: name.into(), value: value.clone() });
        value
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
        self.module.heading.syntax_errors.extend(diagnostic.is_error().then_some(diagnostic.span));
        let cx = &self.module.cx;
        cx.checker.report(cx.layer, trace_to(cx.reporter.origin, diagnostic));
    }

    fn wants_landmarks(&self) -> bool {
        self.module.cx.recorder.is_on()
    }

    fn landmark(&mut self, landmark: Landmark) {
        self.module.cx.recorder.landmark(landmark);
    }
}
