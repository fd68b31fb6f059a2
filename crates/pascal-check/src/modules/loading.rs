//! Loading a program. One thread follows the `uses` clauses, depth first, and reads the interfaces.
//! The others read each implementation as soon as the units that it uses are loaded. So units may
//! use each other in their implementations, and no file is parsed twice.
//!
//! A section that an earlier compilation has read is taken over, if its inputs still hold.

use std::collections::VecDeque;
use std::sync::Arc;

use model::{LayerId, UnitId};
use parking_lot::Mutex;
use pascal_syntax::ast::ModuleKind;
use pascal_syntax::{Options, Parser};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, FileId, Name, Span};

use super::host::{ModuleHost, ModuleState};
use super::inputs::{Input, Use};
use super::known::{Identity, Implementation, Interface};
use super::reading::{Outcome, Reading, Unfinished};
use super::start_up::ModuleRecord;
use super::{ForeignModule, FoundUnit, LoadedModule, UnitRequest};
use crate::Checker;
use crate::declarations::Definitions;
use crate::reporting::trace_to;

/// How loading ended. Errors in the source are no matter here.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub enum Loaded {
    /// With the number of sections that could not be taken over.
    Whole { read: usize },
    /// A unit could not be loaded, which is reported. Much else is then muted or may be untrue, so
    /// only the errors so far count.
    WithGap,
    /// An implementation disagrees with what its interface was told before. That is retired now,
    /// so the next attempt reads it anew.
    Outdated,
    /// The memory is of a System that this program cannot use, and so is all that it holds.
    OtherSystem,
}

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
    unfinished: VecDeque<Unfinished>,
    /// The implementations that are read, with what each has to tell other units.
    finished: Vec<(Arc<Implementation>, Definitions)>,
    /// The name in the user's `uses` that leads to the library unit being read.
    origin: Span,
    /// A unit could not be loaded, so that unknown names are no news.
    pub has_gap: bool,
    /// While System is loaded: an earlier compilation has read it, so it must be taken over.
    must_remember: bool,
    /// The interfaces that an earlier compilation has read.
    taken_over: FxHashSet<LayerId>,
    read_count: usize,
}

impl Checker<'_> {
    /// Declares a program, a library or a unit, with all the units that it uses.
    pub fn load_program(&self, file: FileId, options: Options) -> Loaded {
        let identity =
            Identity { file, wanted: None, allows_other_name: false, is_library: false, options };
        self.load(file, |loading| loading.interface(identity))
    }

    /// Declares a program in another language, after the units that options imply.
    pub fn load_foreign_program(&self, file: FileId, implied_units: &[String]) -> Loaded {
        self.load(file, |loading| {
            let units = implied_units.iter().filter_map(|name| loading.unit(&implied(name, file)));
            let imports = [UnitId::SYSTEM].into_iter().chain(units).collect();
            loading.declare_foreign(file, ModuleKind::Program, imports)
        })
    }

    fn load(&self, file: FileId, main: impl FnOnce(&mut Loading) -> Option<UnitId>) -> Loaded {
        let (units, unfinished, finished, origin, has_gap, taken_over, read_count) =
            Default::default();
        let must_remember = !self.memory.units.is_empty();
        let mut loading = Loading {
            checker: self,
            units,
            unfinished,
            finished,
            origin,
            has_gap,
            must_remember,
            taken_over,
            read_count,
        };
        // Any declaration may need one of the helpers in System's implementation.
        _ = loading.unit(&implied("System", file));
        loading.read_implementations();
        if loading.finished.is_empty() {
            return if must_remember { Loaded::OtherSystem } else { Loaded::Whole { read: 0 } };
        }
        loading.must_remember = false;
        loading.publish();
        let main = main(&mut loading);
        loading.read_implementations();
        loading.publish();
        let (read, has_gap) = (loading.read_count, loading.has_gap);
        let sections: Vec<_> = loading.finished.into_iter().map(|(section, _)| section).collect();
        let is_whole = sections.iter().all(|section| self.model.layers.is_live(section.layer));
        self.sources.complete(sections);
        self.generics.templates.complete(self.model);
        main.into_iter().for_each(|main| self.start_up.put_in_order(main));
        if !is_whole {
            return Loaded::Outdated;
        }
        if has_gap && self.model.diagnostics.has_errors() && !self.memory.serves_editor {
            return Loaded::WithGap;
        }
        self.check_prototype_bodies();
        Loaded::Whole { read }
    }
}

/// Delphi puts its units in scopes: `System.SysUtils` is SysUtils.
fn without_delphis_scope(name: &str) -> Option<&str> {
    const SCOPES: [&str; 4] = ["System", "Data", "Vcl", "Winapi"];
    let (scope, rest) = name.split_once('.')?;
    SCOPES.iter().any(|it| it.eq_ignore_ascii_case(scope)).then_some(rest)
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
                    // An editor shows the error in each file that names the unit.
                    if !self.checker.memory.serves_editor {
                        self.units.insert(name, Progress::Missing);
                    }
                    diagnostic
                }
            },
        };
        self.has_gap = true;
        let origin = Some(self.origin).filter(|&it| it != request.span && !request.span.is_none());
        self.checker.model.diagnostics.push(trace_to(origin.unwrap_or_default(), failure));
        None
    }

    /// As [`Self::unit`], but a name that is no unit's may follow one of the namespaces, or
    /// lose Delphi's. Also gives the name that was found.
    pub fn follow(&mut self, used: &Use, user: &Identity) -> Option<(UnitId, String)> {
        let (namespaces, request) = (&used.namespaces, &used.request(user.file));
        if !user.is_library {
            self.origin = used.span;
        }
        let longer = namespaces.iter().map(|namespace| format!("{namespace}.{}", request.name));
        let exists =
            |name: &String| self.checker.loader.has_unit(&UnitRequest { name, ..*request });
        let plain = without_delphis_scope(request.name).filter(|_| request.path.is_none());
        let others: Vec<String> = longer.chain(plain.map(str::to_owned)).collect();
        let has_others = !others.is_empty();
        let mut names = std::iter::once(request.name.to_owned()).chain(others);
        let found = has_others.then(|| names.find(exists)).flatten();
        let name = found.unwrap_or_else(|| request.name.to_owned());
        Some((self.unit(&UnitRequest { name: &name, ..*request })?, name))
    }

    fn declare(&mut self, name: Name, found: FoundUnit, has_path: bool) -> Option<UnitId> {
        self.open(name);
        let unit = match found {
            FoundUnit::Foreign(file) => self.declare_foreign(file, ModuleKind::Unit, Vec::new()),
            FoundUnit::Pascal { file, options, is_library, companion } => {
                let allows_other_name = has_path || options.allows_other_unit_name;
                let wanted = Some(name);
                let unit = self.interface(Identity {
                    file,
                    wanted,
                    allows_other_name,
                    is_library,
                    options,
                })?;
                if let Some(companion) = companion.and_then(|name| self.unit(&implied(name, file)))
                {
                    self.checker.start_up.add_companion(unit, companion);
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

    fn interface(&mut self, identity: Identity) -> Option<UnitId> {
        let (model, origin) = (self.checker.model, self.origin);
        let interface = match self.remembered_interface(&identity) {
            Some(interface) => interface,
            None if self.must_remember => return None,
            None => self.read_interface(identity, origin),
        };
        let unit = interface.unit;
        if interface.handover.is_unit() {
            self.units.insert(model.names.fold(model[unit].name), Progress::Declared(unit));
        }
        self.unfinished.push_back(Unfinished { interface, origin });
        Some(unit)
    }

    fn remembered_interface(&mut self, identity: &Identity) -> Option<Arc<Interface>> {
        let model = self.checker.model;
        let interface = self.checker.memory.units.find(model, identity)?;
        let (text, rest) = interface.inputs.split_first()?;
        let holds = text.holds(self.checker, identity.file) && {
            if interface.handover.is_unit() {
                self.open(model.names.fold(model[interface.unit].name));
            }
            self.all_hold(rest, identity)
        };
        if !holds || !model.layers.is_live(interface.layer) {
            model.layers.retire(interface.layer);
            return None;
        }
        self.checker.replay(interface.layer);
        self.taken_over.insert(interface.layer);
        Some(interface)
    }

    fn all_hold(&mut self, inputs: &[Input], user: &Identity) -> bool {
        inputs.iter().all(|input| match input {
            Input::Unit(used, unit, name) => {
                self.follow(used, user).is_some_and(|found| found.0 == *unit && found.1 == *name)
            }
            _ => input.holds(self.checker, user.file),
        })
    }

    fn read_interface(&mut self, identity: Identity, origin: Span) -> Arc<Interface> {
        let model = self.checker.model;
        self.read_count += 1;
        let mut module = ModuleState::of_interface(self.checker, identity.file);
        module.cx.reporter.origin = if identity.is_library { origin } else { Span::NONE };
        let mut parser =
            Parser::new(&model.names, &model.sources, identity.file, &identity.options);
        let host =
            &mut ModuleHost { loading: Some(self), identity: &identity, module: &mut module };
        let decisive = parser.parse_interface(host);
        let layer = module.layer();
        let (unit, mut inputs, handover) = module.into_handover(&identity);
        if let Some(Input::Text { length, .. }) = inputs.first_mut() {
            *length = decisive;
        }
        let (bookmark, implementation, last_use) = (parser.into_bookmark(), None.into(), 0.into());
        let interface = Arc::new(Interface {
            identity,
            layer,
            unit,
            inputs,
            bookmark,
            handover,
            implementation,
            last_use,
        });
        self.checker.memory.units.add(interface.clone());
        interface
    }

    fn read_implementations(&mut self) {
        let checker = self.checker;
        while !self.unfinished.is_empty() {
            let (outcomes, mut serials) = (Mutex::new(Vec::new()), 0..);
            rayon::in_place_scope(|scope| {
                while let Some(unfinished) = self.unfinished.pop_front() {
                    let Some(reading) = self.read_uses(&unfinished) else { continue };
                    let (outcomes, serial) = (&outcomes, serials.next());
                    scope.spawn(move |_| {
                        let outcome = reading.finish(checker, &unfinished.interface);
                        outcomes.lock().push((serial, unfinished, outcome));
                    });
                }
            });
            let mut outcomes = outcomes.into_inner();
            outcomes.sort_unstable_by_key(|outcome| outcome.0);
            for (_, unfinished, outcome) in outcomes {
                match outcome {
                    Outcome::Read(section, definitions) => self.add(section, definitions),
                    Outcome::Stale => self.unfinished.push_back(unfinished),
                }
            }
        }
    }

    fn read_uses(&mut self, Unfinished { interface, origin }: &Unfinished) -> Option<Reading<'c>> {
        let (model, identity) = (self.checker.model, &interface.identity);
        self.origin = *origin;
        let remembered = interface.implementation.lock().clone();
        if let Some(section) = remembered.filter(|it| model.layers.is_live(it.layer)) {
            let last_use = section.inputs.iter().rposition(|it| matches!(it, Input::Unit(..)));
            let count = last_use.map_or(0, |index| index + 1);
            if self.all_hold(&section.inputs[..count], identity)
                && model.layers.is_live(section.layer)
            {
                return Some(Reading::Remembered(section, count));
            }
            model.layers.retire(section.layer);
        }
        if self.must_remember {
            return None;
        }
        self.read_count += 1;
        let mut module = ModuleState::of_implementation(self.checker, interface);
        module.cx.reporter.origin = if identity.is_library { *origin } else { Span::NONE };
        let mut parser = Parser::resume(&model.names, &model.sources, &interface.bookmark);
        parser.parse_uses(&mut ModuleHost { loading: Some(self), identity, module: &mut module });
        Some(Reading::New(Box::new((module, parser.into_bookmark()))))
    }

    fn add(&mut self, section: Arc<Implementation>, definitions: Definitions) {
        let mut record = section.record.clone();
        let variants = record.module.settings.names_variant.then(|| self.variants(&record.module));
        let is_new = |unit: &UnitId| *unit != record.module.unit && !record.imports.contains(unit);
        record.imports.extend(variants.flatten().filter(is_new));
        self.checker.start_up.add_module(record);
        self.finished.push((section, definitions));
    }

    /// The user's Variants work without `uses Variants`, where the library is at hand.
    fn variants(&mut self, module: &LoadedModule) -> Option<UnitId> {
        let (model, request) = (self.checker.model, implied("Variants", module.file));
        let is_known = self.units.contains_key(&model.names.intern_folded(request.name));
        let is_wanted =
            !model[module.unit].is_library && (is_known || self.checker.loader.has_unit(&request));
        self.origin = Span::NONE;
        is_wanted.then(|| self.unit(&request))?
    }

    /// Lets all units see what the implementations so far have to tell.
    fn publish(&mut self) {
        let model = self.checker.model;
        for (section, definitions) in &mut self.finished {
            definitions.publish(model, &self.taken_over);
            model.set_whole_scope(section.record.module.unit, section.scope.clone());
        }
    }
}
